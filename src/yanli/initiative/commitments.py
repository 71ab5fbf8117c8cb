"""What the owner asks to be reminded of or to have watched, what the agent promises, and what settles them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import pairwise

from yanli.answers import Finding
from yanli.desk import Desk, Remark
from yanli.initiative import job_list, schedules, tracker
from yanli.language import dates, times, values
from yanli.store import items, jobs, turns
from yanli.store.facts import Fact
from yanli.store.items import Item, Kind
from yanli.store.journal import new_id
from yanli.store.turns import Turn
from yanli.text import clip, fold, one_line, subject, terms
from yanli.wording import cue

_REVIEW_AFTER, _WATCH = timedelta(7), "every 8h"
Chances = Mapping[str, float]


def hear_request(desk: Desk, turn: Turn, own: str, chances: Chances) -> list[Remark]:
    """`own` is what the owner said in their own voice."""
    if cue("stop_reminding").search(own) or cue("only_mentions").search(own):
        return []
    if (cue("watch").search(own) and chances["watch"] >= 0.05) or chances["watch"] >= max(0.7, chances["remind"]):
        job = job_list.add(desk, job_list.new(desk, own, times.repetition(own) or _WATCH, "watch", turn.number))
        return [Remark("tracked", desk.say("watching", schedule=job.schedule))]
    if changed := _change_reminder(desk, turn, own, chances):
        return changed
    if not cue("remind").search(own) and not (chances["remind"] >= 0.7 and _asks_for_a_word(own)):
        return []
    timed = times.moment(own, desk.now) or times.repetition(own)
    if not timed and chances["remind"] < 0.2:
        return []
    if not timed and (written := [value for value, kind in values.find(own).items() if kind in {"date", "time"}]):
        return [Remark("tracked", desk.say("bad_time", time=written[0]))]
    made = [_add(desk, "reminder", part, turn) for part in _each_reminder(desk, own)]
    return [Remark("tracked", desk.say("reminder_set", when=tracker.when(desk, item))) for item in made]


def _asks_for_a_word(own: str) -> bool:
    called = cue("calls_me").search(own) and not cue("something_made").search(own)
    return bool(called or cue("has_me_act").search(own))


def _each_reminder(desk: Desk, own: str) -> list[str]:
    """Clauses that each ask, with a time, are separate reminders. One that names no day takes the first one's."""
    if both := cue("two_times").search(own):
        return [own.replace(both[0], both[which]) for which in ("first", "second")]
    asks = [part.strip() for part in re.split(r"[,，;；。]|\. | and (?=remind)", own) if cue("remind").search(part)]
    if len(asks) < 2 or not all(times.moment(part, desk.now) for part in asks):
        return [own]
    day = "".join(f"{period.phrase} " for period in dates.find(asks[0], desk.now.date())[:1])
    return [part if dates.find(part, desk.now.date()) else day + part for part in asks]


def _add(desk: Desk, kind: Kind, text: str, turn: Turn) -> Item:
    text = clip(one_line(text), 400)
    repeat, named = times.repetition(text), times.moment(text, desk.now)
    tomorrow = datetime.combine(desk.now.date() + timedelta(1), times.MORNING, desk.now.tzinfo)
    due = (repeat and schedules.next_after(repeat, desk.now)) or (named.at if named else tomorrow)
    if repeat and schedules.interval(repeat) and (first := times.moment(text.replace("every other ", ""), desk.now)):
        due = first.at
    timed = bool(named and named.timed)
    for old in items.still_open(desk.journal):
        if (old.kind, fold(old.text), old.due) == (kind, fold(text), due.timestamp()):
            return old
    return tracker.add(desk, Item(new_id(), kind, text, desk.at, due.timestamp(), timed, repeat, turn=turn.number))


def just_set(desk: Desk, turn: Turn) -> Item | None:
    """The reminder that the message before this one asked for."""
    before = [each.number for each in turns.latest(desk.journal, turn.session, 20) if each.role == "message"][1:2]
    return next(
        (each for each in items.still_open(desk.journal, 5) if each.turn in before and each.kind == "reminder"), None
    )


def _change_reminder(desk: Desk, turn: Turn, own: str, chances: Chances) -> list[Remark]:
    """Moving or dropping one: straight after asking for it, or by name."""
    takes_back = cue("takes_back").match(own)
    if len(own) > 60 or not (takes_back or chances["correction"] >= 0.5 or cue("changed").search(own)):
        return []
    reminders = [each for each in items.still_open(desk.journal) if each.kind == "reminder"]
    by_name = cue("a_reminder").search(own) and not cue("remind").search(own) and topic(own)
    item = nearest(reminders, own) if by_name else just_set(desk, turn)
    if item and takes_back:
        tracker.close(desk, item, "dismissed")
        return [Remark("tracked", desk.say("dismissed", text=item.text))]
    named = times.moment(re.sub(r"make (?:it|that) (?=\d)", "at ", own), desk.now)
    if not item or not named or item.repeat or not item.due or _adds_subject(own, item):
        return []
    old = desk.local(item.due)
    day = named.at.date() if dates.find(own, desk.now.date()) else old.date()
    due = datetime.combine(day, named.at.time() if named.timed else old.time(), desk.now.tzinfo)
    moved = replace(item, due=max(due, named.at).timestamp() if due <= desk.now else due.timestamp())
    tracker.change(desk, item, due=moved.due, timed=item.timed or named.timed, text=f"{item.text} / {own}")
    return [Remark("tracked", desk.say("reminder_set", when=tracker.when(desk, moved)))]


def _adds_subject(own: str, item: Item) -> bool:
    return any(len(word) > 1 for word in topic(own) - topic(item.text))


def hear_decisions(desk: Desk, stated: Iterable[Fact]) -> None:
    for fact in stated:
        weighty = fact.tier != "passing" or "proper_noun" in fact.kinds or len(topic(fact.text)) > 2
        fresh = fact.at == desk.at and not cue("only_now").search(fact.text)
        if (
            "decision" in fact.kinds
            and ("draft_change" not in fact.kinds or cue("decided").search(fact.text))
            and weighty
            and fresh
        ):
            due = (desk.now + _REVIEW_AFTER).timestamp() + 1
            tracker.add(desk, Item(new_id(), "decision", fact.text, desk.at, due, turn=fact.turn, source=fact.id))


def hear_promise(desk: Desk, reply: Turn, asked: Turn | None, promise: str) -> Finding | None:
    """A promise is tracked, unless a reminder or a live job already stands behind it."""
    if cue("dictation").search(promise) or (
        cue("no_promise").search(promise) and not (times.moment(promise, desk.now) or times.repetition(promise))
    ):
        return None
    about = topic(promise)
    if len(about) < 2 and asked:  # "I'll tell you when I know" is about what was asked
        promise, about = f"{promise} ({clip(asked.brief, 150)})", about | topic(asked.brief)
    live = [job for job in jobs.every(desk.journal) if not job.paused and not job.failures and _will_run(desk, job)]
    waiting = [each for each in items.still_open(desk.journal) if each.kind == "reminder" and each.due]
    just_made = asked and asked.number in {*(job.turn for job in live), *(each.turn for each in waiting)}
    backing = [*(f"{job.name} {job.prompt}" for job in live), *desk.journal.get("host jobs", [])]
    if just_made or any(_overlap(about, topic(text)) >= 0.5 for text in [*backing, *(each.text for each in waiting)]):
        return None
    earlier = (each for each in items.still_open(desk.journal) if each.kind == "promise" and each.due)
    for each in earlier:
        if about and about == topic(each.text):
            tracker.close(desk, each, "done")  # the new one takes its place
    item = _add(desk, "promise", promise, reply)
    return Finding("promises", desk.say("promise_tracked", when=tracker.when(desk, item)))


def _will_run(desk: Desk, job: jobs.Job) -> bool:
    return next(schedules.slots(job.schedule, datetime.fromisoformat(job.slot), desk.now), None) is not None


def settle(desk: Desk, turn: Turn, text: str, kinds: tuple[Kind, ...]) -> Item | None:
    """Close the open item that this report is about."""
    waiting = [each for each in items.still_open(desk.journal) if each.kind in kinds and each.turn != turn.number]
    item = nearest([each for each in waiting if not each.repeat], text)
    if item:
        tracker.close(desk, item, "done")
    return item


def reports_settled(own: str, chances: Chances) -> bool:
    if cue("question").search(own) or cue("not_yet").search(own):
        return False
    return chances["settled"] >= (0.05 if cue("settled").search(own) else 0.5)


def nearest(among: list[Item], text: str) -> Item | None:
    """A shared verb is not enough, and "the water bill" is not "the electricity bill"."""
    about = _things(text)
    fitting = [each for each in among if not _differ(text, each.text)]
    best = max(fitting, key=lambda each: _overlap(about, _things(each.text)), default=None)
    return best if best and _overlap(about, _things(best.text)) >= 0.3 else None


@lru_cache(maxsize=600)
def _things(text: str) -> set[str]:
    return {word for word in topic(text) if not cue("a_verb").match(word)}


def _differ(one: str, other: str) -> bool:
    ours, theirs = ([word for word in terms(text) if word.isascii() and word in _things(text)] for text in (one, other))
    qualified = {noun for word, noun in pairwise(ours) if word not in theirs}
    return any(noun in qualified and word not in ours for word, noun in pairwise(theirs))


def topic(text: str) -> set[str]:
    """What a commitment is about: its words, less those for times, asking and reporting."""
    bare = cue("about_nothing").sub(" ", values.pattern().sub(_unless_a_time, fold(text)))
    words = subject(bare)
    return {word for word in words if len(word) > 1} or words


def _unless_a_time(value: re.Match[str]) -> str:
    return " " if value.lastgroup in {"date", "weekday", "time", "number"} else value[0]


def _overlap(one: set[str], other: set[str]) -> float:
    return len(one & other) / max(1, min(len(one), len(other)))
