"""Gathering what a language model is to read, and finding out afterwards whether that still stands."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import astuple
from typing import TypeVar

from yanli.acts.replies import FollowsOutside
from yanli.acts.revisions import Batch, Chat, Line, Result
from yanli.desk import Desk
from yanli.initiative import tracker
from yanli.memory import recall, scope, session_state
from yanli.reading.model import prompt
from yanli.security import outside
from yanli.store import actions, acts, agenda, changes, conversations, facts, items, traces, turns
from yanli.store.agenda import Entry
from yanli.store.facts import Fact
from yanli.store.items import Item
from yanli.store.off_record import MARK
from yanli.store.turns import Turn
from yanli.text import both_ends, size

Record = TypeVar("Record", Fact, Item, Entry)

_BEFORE = 2  # turns that are shown so that the first new one can be understood
_LOOKED_BACK, _RESULTS = 2000, 200  # turns in which tool results are looked for, and the most that are kept
_RETOLD_FOR = 3  # messages, in whose replies something from outside may come back in other words
_A_PASTE = 60  # bytes
_KNOWN, _RELATED, _REMINDERS, _ENTRIES = 30, 3, 10, 12


def is_readable(desk: Desk, turn: Turn) -> bool:
    """Not what is off the record, nor a turn whose line the owner has changed or deleted."""
    stated = facts.of_turn(desk.journal, turn.number)
    touched = changes.get(desk.journal, turn.id).edition or any(fact.status == "removed" for fact in stated)
    return bool(turn.brief) and turn.text != MARK and not touched


def gather(desk: Desk, new: Sequence[Turn], *, history: bool) -> Batch:
    """Slow, so call it with the journal unlocked."""
    by_chat: dict[object, list[Turn]] = defaultdict(list)
    for turn in new:
        since = conversations.get(desk.journal, turn.session).since
        shown = by_chat[turn.session, turn.project, turn.number > since]
        shown += [*reversed(_answered(desk, turn, shown, since)), turn]
    chats = _chats(desk, by_chat.values(), {turn.number for turn in new})
    private = all(turn.private for turn in new)
    known = _known(desk, [line for chat in chats.values() for line in chat.lines if line.new], private=private)
    open_ = filter(tracker.is_ours, tracker.still_open(desk, "reminder")) if private and not history else ()
    said = agenda.own(desk.journal, desk.now.date()) if private and not history else []
    coming = sorted((each for each in said if each.status == "open"), key=lambda each: bool(each.repeat))[:_ENTRIES]
    reminders = _labelled("r", list(open_)[:_REMINDERS])
    return Batch(chats, _labelled("k", known), reminders, history, _labelled("a", coming))


def _answered(desk: Desk, turn: Turn, shown: Sequence[Turn], since: int) -> list[Turn]:
    """The turns just before it that are not shown yet, newest first."""
    found: list[Turn] = []
    for each in turns.spoken_before(desk.journal, turn, _BEFORE):
        apart = each.number <= since < turn.number or each.private > turn.private
        if each in shown or apart or not is_readable(desk, each):
            break
        found.append(each)
    return found


def _chats(desk: Desk, shown: Iterable[Sequence[Turn]], new: Set[int]) -> dict[str, Chat]:
    chats, count = dict[str, Chat](), 0
    for place, said in enumerate(shown):
        results = _results(desk, said)
        lines, fresh, seen = [], 0, 0  # for how many more messages something from outside is fresh
        for turn in said:
            count += 1
            recent = any(each.outside and seen < each.turn.number < turn.number for each in results)
            recent = recent or bool(acts.of_kind(desk.journal, turn.number, FollowsOutside))
            foreign = turn.sender != "owner" or (turn.role == "message" and size(prompt.pasted(turn)) >= _A_PASTE)
            fresh = _RETOLD_FOR if foreign or recent else fresh - (turn.role == "message")
            seen = turn.number
            stated = [fact for fact in facts.of_turn(desk.journal, turn.number) if fact.status == "current"]
            lines.append(Line(count, turn, turn.number in new, foreign or (turn.role == "reply" and fresh > 0), stated))
        label = chr(ord("A") + place % 26) * (1 + place // 26)
        chats[label] = Chat(lines, results, _summary(desk, said[-1]))
    return chats


def _results(desk: Desk, said: Sequence[Turn]) -> list[Result]:
    found = []
    made = actions.made_in(desk.journal, said[0].session, said[0].number - _LOOKED_BACK)
    earlier = [each for each in made if each.turn < said[0].number][-_RESULTS // 10 :]
    for action in [*earlier, *(each for each in made if said[0].number < each.turn < said[-1].number)]:
        if turn := turns.get(desk.journal, action.result):
            verdict = traces.verdict_of(desk.journal, turn.number)
            found.append(Result(turn, outside.comes_from_outside(action) or bool(verdict and verdict.findings)))
    return sorted(found, key=lambda each: each.outside)[-_RESULTS:]


def _summary(desk: Desk, last: Turn) -> list[str]:
    conversation = conversations.get(desk.journal, last.session)
    summary = session_state.summary_of(desk, conversation) if last.number > conversation.since else None
    hidden = conversation.private and not last.private
    return [] if not summary or hidden else list(filter(None, (summary.task, *summary.decided, summary.stands)))


def _known(desk: Desk, lines: Sequence[Line], *, private: bool) -> list[Fact]:
    """What the local reader kept of these turns, and the nearest older facts. A group's provider gets none of those."""
    own = [fact for line in lines for fact in line.stated if fact.guessed or fact.tier != "passing"]
    numbers, scores = {line.turn.number for line in lines}, dict[Fact, float]()
    for turn in (line.turn for line in lines if private and prompt.is_telling(line.turn.text)):
        query = both_ends(turn.text, 300)
        vector = desk.meaning.embed_one(query) if turn.role == "message" else None
        for each in recall.related_facts(desk, query, vector, 2 * _RELATED):
            fits = scope.holds_in(each.fact, turn.project) and not scope.is_persona(each.fact)
            shown = each.fact.worded_in in {None, each.fact.id}  # or else its note is
            if fits and shown and each.fact.turn not in numbers and each.score >= recall.STRONG:
                weight = 0.5 if each.fact.tier == "passing" and not each.fact.guessed else 1
                scores[each.fact] = max(scores.get(each.fact, 0), weight * each.score)
    room = min(_KNOWN - len(own[: _KNOWN // 2]), _RELATED * sum(line.is_owners for line in lines))
    related = sorted(scores, key=scores.__getitem__, reverse=True)[:room]
    return sorted([*related, *own[: _KNOWN - len(related)]], key=lambda fact: (fact.said, fact.turn))


def _labelled(letter: str, records: Sequence[Record]) -> dict[str, Record]:
    """By their words, so that a model cannot hit one by counting, and the same words always get the same label."""
    return {f"{letter}{zlib.crc32(each.text.encode()) % 10_000}": each for each in records}


def _stamp(value: object) -> int:
    return zlib.crc32(repr(value).encode())


def _stamp_of(record: Fact | Item | Entry) -> int:
    return _stamp(astuple(record))


def _stamp_of_words(chats: Iterable[Chat]) -> int:
    return _stamp([([line.turn.text for line in chat.lines], chat.summary) for chat in chats])


def sealed(batch: Batch) -> str:
    """Ids and checksums, and none of the words."""
    records: dict[str, Fact | Item | Entry] = {**batch.known, **batch.reminders, **batch.agenda}
    return json.dumps(
        {
            "chats": [[line.turn.number for line in chat.lines] for chat in batch.chats.values()],
            "words": _stamp_of_words(batch.chats.values()),
            "records": {label: [each.id, _stamp_of(each)] for label, each in records.items()},
        }
    )


def reopened(desk: Desk, seal: str, new: Set[int], *, history: bool) -> Batch | None:
    """Without the facts and reminders that have changed. None if anything that it quoted has been forgotten."""
    journal, stored = desk.journal, json.loads(seal)
    shown = [[turn for number in chat if (turn := turns.get(journal, number))] for chat in stored["chats"]]
    if not all(said and all(is_readable(desk, turn) for turn in said) for said in shown):
        return None
    chats = _chats(desk, shown, new)
    found = {
        label: facts.get(journal, id) or items.get(journal, id) or agenda.get(journal, id)
        for label, (id, _) in stored["records"].items()
    }
    if not all(found.values()) or _stamp_of_words(chats.values()) != stored["words"]:
        return None
    same = {label: each for label, each in found.items() if each and _stamp_of(each) == stored["records"][label][1]}
    known = {label: each for label, each in same.items() if isinstance(each, Fact)}
    reminders = {label: each for label, each in same.items() if isinstance(each, Item)}
    coming = {label: each for label, each in same.items() if isinstance(each, Entry)}
    return Batch(chats, known, reminders, history, coming)
