"""Requests that the owner keeps making, in any wording, and the schedule that would spare them asking."""

import statistics
from collections import defaultdict
from itertools import pairwise

import numpy as np

from yanli import thresholds
from yanli.desk import Desk
from yanli.initiative import manners, tracker
from yanli.store import items, jobs, requests
from yanli.store.index import WIDTH
from yanli.store.items import Item
from yanli.store.journal import new_id
from yanli.store.requests import Request

_KEPT, _DAYS, _TIMES = 1500, 60, 3
_NIGHT = 4 * 3600  # asking again in the small hours belongs to the day before


def look(desk: Desk) -> list[Item]:
    if not requests.any_unsorted(desk.journal):
        return []
    asked = requests.newest(desk.journal, _KEPT, desk.clock - _DAYS * manners.DAY)
    vectors = np.array([np.zeros(WIDTH, np.float32) if each.vector is None else each.vector for each in asked])
    words = [desk.reader.commitments.topic(each.text) for each in asked]
    groups: dict[int, list[int]] = defaultdict(list)
    grown = set()
    for place, request in enumerate(asked):
        pattern = request.pattern
        if pattern is None:
            cosines = np.einsum("ij,j->i", vectors[:place], vectors[place]).tolist()
            shared = [len(words[place] & other) / max(1, len(words[place] | other)) for other in words[:place]]
            # 1 is just alike enough. A request has to be like a group as a whole, or groups would drift.
            alike = [
                (c + s / 2) / thresholds.SAME_REQUEST if c else s / thresholds.SAME_REQUEST_BY_WORDS
                for c, s in zip(cosines, shared, strict=True)
            ]
            scores = {key: sum(alike[n] for n in members) / len(members) for key, members in groups.items()}
            best = max(scores, key=scores.__getitem__, default=None)
            pattern = best if best is not None and scores[best] >= 1 else request.turn
            requests.sort_into(desk.journal, request.turn, pattern)
            grown.add(pattern)
        groups[pattern].append(place)
    return [item for pattern in sorted(grown) if (item := _offer(desk, [asked[place] for place in groups[pattern]]))]


def _offer(desk: Desk, group: list[Request]) -> Item | None:
    days = {desk.local(each.said - _NIGHT).date(): each for each in reversed(group)}  # each with its first request
    if len(days) < _TIMES:
        return None
    known = [*items.still_open(desk.journal), *items.closed(desk.journal, 5000)]
    offered = [each for each in known if each.kind == "pattern"]
    about = [desk.reader.commitments.topic(each.text) for each in group]
    covering = [*(each.text for each in offered), *(job.prompt for job in jobs.every(desk.journal))]
    if {each.turn for each in offered} & {each.turn for each in group} or any(
        desk.reader.commitments.topic(text) in about for text in covering
    ):
        return None
    # The fullest wording makes the best prompt.
    last = max(group[-_TIMES:], key=lambda each: len(desk.reader.commitments.topic(each.text)))
    schedule = _schedule(desk, sorted(days.values(), key=lambda each: each.said))
    return tracker.add(desk, Item(new_id(), "pattern", last.text, desk.at, desk.clock, repeat=schedule, turn=last.turn))


def _schedule(desk: Desk, group: list[Request]) -> str:
    moments = [desk.local(each.said) for each in group]
    days = statistics.median(b.said - a.said for a, b in pairwise(group)) / manners.DAY
    hour = statistics.median_low(each.hour for each in moments)
    weekday = statistics.mode(each.isoweekday() % 7 for each in reversed(moments))
    return f"0 {hour} {min(28, moments[-1].day) if days > 20 else '*'} * {weekday if 4 < days <= 20 else '*'}"
