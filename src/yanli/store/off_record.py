"""Which conversations are off the record. Of their messages the journal has only a mark, to keep the order."""

from dataclasses import dataclass, field
from typing import Any, Literal

from yanli.store.journal import Journal
from yanli.store.state import Slot

MARK = "[off the record]"
EVERYWHERE = Slot("incognito", False)  # set from the terminal, for every conversation
_SESSIONS = Slot[dict[str, dict[str, Any]]]("off the record", {})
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
    marks = list(dict.fromkeys([*known.marks, *filter(None, [mark])]))
    _delete_marks(journal, marks[:-_MARKS_KEPT])
    _SESSIONS.set(journal, _SESSIONS.get(journal) | {session: vars(Standing(mode, clock, marks[-_MARKS_KEPT:]))})


def end(journal: Journal, session: str) -> None:
    sessions = _SESSIONS.get(journal)
    if session in sessions:
        _delete_marks(journal, sessions[session]["marks"])
        _SESSIONS.set(journal, {name: each for name, each in sessions.items() if name != session})


def tidy(journal: Journal, clock: float) -> None:
    for session, each in _SESSIONS.get(journal).items():
        if each["mode"] != "conversation" and each["at"] < clock - _LIFE:
            end(journal, session)


def _delete_marks(journal: Journal, numbers: list[int]) -> None:
    """A hold that was spoken in one stays."""
    for number in numbers:
        journal.rows("DELETE FROM acts WHERE turn = ?", number)
        journal.rows("DELETE FROM turns WHERE number = ? AND text = ?", number, MARK)
