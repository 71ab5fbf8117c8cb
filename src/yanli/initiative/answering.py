"""The owner's answer to a notice, in a chat."""

import re
from collections.abc import Mapping
from datetime import datetime

from yanli.desk import Desk
from yanli.initiative import inbox, just_said, manners, settling, topics
from yanli.reading.times import moments as times
from yanli.store import items, notices
from yanli.store.notices import Note
from yanli.store.turns import Turn
from yanli.text import fold
from yanli.wording import cue

_LABELS = {"decline": "dismiss", "snooze": "snooze", "accept": "accept"}


def hear(desk: Desk, turn: Turn, own: str, chances: Mapping[str, float], just: list[Note]) -> list[str]:
    """`just` is what the owner has been told since their last message."""
    if len(own) > 80:
        return []
    if named := cue("by_name").match(own):
        action, chosen = named.lastgroup or "", _named(desk, own[named.end() :], just)
    elif _asks_again(desk, own):
        lately = notices.last_told(desk.journal, desk.clock - manners.DAY) if cue("once_more").search(own) else []
        action, chosen = "snooze", [note for note in just or lately if note.kind in {"commitment", "overdue"}]
    else:
        action, chosen = _bare(desk, turn, own, chances, just)
    return [inbox.answer(desk, note, action, own) for note in chosen]


def short_answer(own: str, chances: Mapping[str, float]) -> str | None:
    """The kind of answer, in any words. A message with a subject or a purpose of its own is none."""
    if word := bare_word(own):
        return word
    asks = cue("question").search(own) or max(chances["task"], chances["request"]) >= 0.5
    if asks or cue("farewell").search(own) or len(topics.topic(topics.besides(own, "accept", "snooze"))) > 1:
        return None
    return next((word for word, label in _LABELS.items() if chances[label] >= 0.7), None)


def bare_word(own: str) -> str | None:
    """The kind of answer, if the message holds nothing else but times and courtesies."""
    kinds, rest = [], fold(own)
    for kind in ("decline", "snooze", "accept", "plain_no"):
        rest, count = cue(kind).subn(" ", rest)
        kinds += [kind] if count else []
    more = cue("courtesy").sub("", times.without(rest)) or cue("question").search(own)
    return None if more or not kinds or {"accept", "plain_no"} <= {*kinds} else kinds[0]


def _asks_again(desk: Desk, own: str) -> bool:
    return bool(cue("remind").search(own) and not topics.has_subject(own) and times.moment(own, desk.now))


def _named(desk: Desk, words: str, just: list[Note]) -> list[Note]:
    if about := topics.topic(topics.besides(words, "a_reminder")):
        told = notices.in_state(desk.journal, "delivered")
        return [note for note in told if topics.overlap(about, topics.topic(note.text)) > 0.5]
    return _numbered(desk, words, just) or just


def _numbered(desk: Desk, words: str, just: list[Note]) -> list[Note]:
    numbers = [] if times.moment(words, desk.now) else re.findall(r"(?<![\d:])[1-9](?![\d:])", fold(words))
    return [just[int(n) - 1] for n in numbers if int(n) <= len(just)]


def _bare(desk: Desk, turn: Turn, own: str, chances: Mapping[str, float], just: list[Note]) -> tuple[str, list[Note]]:
    if len(just) == 1 and just[0].kind in {"commitment", "overdue"} and settling.says_done(own, just[0].text):
        return "accept", just if _still_stands(desk, turn, just[0]) else []
    word = short_answer(own, chances) if just else None
    numbered = _numbered(desk, own, just)
    standing = [note for note in numbered or just if _still_stands(desk, turn, note)]
    if word == "snooze":
        return word, standing
    if word == "decline":  # "no need" is about this once, so it ends nothing that repeats
        return "dismiss", [note for note in standing if not _repeats(desk, note) and (numbered or len(just) == 1)]
    # "Ok" acknowledges a reminder and "no" is not about it. They answer only an offer.
    offers = [note for note in standing if note.kind == "pattern" or (note.item == "halted" and word == "accept")]
    if word == "accept":
        return word, standing if numbered else offers if len(offers) == 1 else []
    return "dismiss", offers if word and len(offers) == 1 else []


def _still_stands(desk: Desk, turn: Turn, note: Note) -> bool:
    """A bare word answers the last question. The agent may have asked another since, or put the offer itself."""
    reply = just_said.by_agent(desk, turn)
    asked = just_said.questions(reply) if reply and datetime.fromisoformat(reply.at).timestamp() >= note.since else []
    return not asked or (note.kind == "pattern" and bool(cue("offers_to_automate").search(asked[-1])))


def _repeats(desk: Desk, note: Note) -> bool:
    item = items.get(desk.journal, note.item)
    return note.kind == "job" or bool(item and item.repeat and item.kind != "pattern")
