"""Which conversations are off the record. Of their messages the journal has only a mark, to keep the order."""

from dataclasses import dataclass, field
from typing import Any, Literal

from yanli.store import acts
from yanli.store.journal import Journal
from yanli.store.state import Slot

MARK = "[off the record]"
EVERYWHERE = Slot("incognito", False)  # set from the terminal, for every conversation
_SESSIONS = Slot[dict[str, dict[str, Any]]]("off the record", {})
# From when until when a conversation was incognito, or with None every one. The end is None for as long as it lasts.
_TIMES = Slot[list[tuple[str | None, float, float | None]]]("incognito times", [])
_MARKS_KEPT = 2  # a "yes" must be seen not to follow the question that it would approve
_LIFE = 86_400

Mode = Literal[
    "",
    "message",  # the last message, and what answers it
    "next",  # and the message after it
    "conversation",  # until it is ended or reset
    "secret",  # the last message gave one, which only the process that heard it can keep out of the answers
]


@dataclass(frozen=True)
class Standing:
    mode: Mode = ""
    at: float = 0.0
    marks: list[int] = field(default_factory=list)  # turns


def get(journal: Journal, session: str) -> Standing:
    return Standing(**_SESSIONS.get(journal).get(session, {}))


def put(journal: Journal, session: str, mode: Mode, clock: float, mark: int | None = None) -> None:
    known = get(journal, session)
    if not (mode or known.mode):
        return
    _note_time(journal, session, clock, on=mode == "conversation")
    marks = list(dict.fromkeys([*known.marks, *filter(None, [mark])]))
    _delete_marks(journal, marks[:-_MARKS_KEPT])
    _SESSIONS.set(journal, _SESSIONS.get(journal) | {session: vars(Standing(mode, clock, marks[-_MARKS_KEPT:]))})


def put_everywhere(journal: Journal, clock: float, *, on: bool) -> None:
    EVERYWHERE.set(journal, on)
    _note_time(journal, None, clock, on=on)


def _note_time(journal: Journal, session: str | None, clock: float, *, on: bool) -> None:
    times = _TIMES.get(journal)
    begun = next((each for each in times if each[0] == session and each[2] is None), None)
    if on != bool(begun):
        others = [each for each in times if each is not begun]
        _TIMES.set(journal, [*others, (session, begun[1], clock) if begun else (session, clock, None)])


def was_incognito(journal: Journal, session: str | None, clock: float) -> bool:
    """Even if no hook ran at the time. With no `session`, whether any conversation was."""
    times = _TIMES.get(journal)
    return any(
        (not session or each in {session, None}) and since <= clock <= (until or clock) for each, since, until in times
    )


def copy_times(source: Journal, target: Journal) -> None:
    known = _TIMES.get(target)
    if ended := [each for each in _TIMES.get(source) if each[2] and each not in known]:
        _TIMES.set(target, [*known, *ended])


def carry_over(source: Journal, target: Journal) -> None:
    """To the journal that takes its place: what is incognito stays so, and no import brings in what was."""
    copy_times(source, target)
    for session, since, _ in (each for each in _TIMES.get(source) if each[2] is None):
        if session is None:
            put_everywhere(target, since, on=True)
        else:
            put(target, session, "conversation", since)


def end(journal: Journal, session: str, clock: float) -> None:
    sessions = _SESSIONS.get(journal)
    if session in sessions:
        _note_time(journal, session, clock, on=False)
        _delete_marks(journal, sessions[session]["marks"])
        _SESSIONS.set(journal, {name: each for name, each in sessions.items() if name != session})


def tidy(journal: Journal, clock: float) -> None:
    for session, each in _SESSIONS.get(journal).items():
        if each["mode"] != "conversation" and each["at"] < clock - _LIFE:
            end(journal, session, clock)


def _delete_marks(journal: Journal, numbers: list[int]) -> None:
    """Only the marks go. A hold that was made in one of those messages stays."""
    for number in numbers:
        acts.drop(journal, number)
        journal.rows("DELETE FROM turns WHERE number = ? AND text = ?", number, MARK)
