"""Making a turn, saving it, and cutting it into passages for search."""

from datetime import date

from yanli.acts.memory import Query
from yanli.acts.times import TimeReader
from yanli.desk import Desk, log_of
from yanli.effects import projects
from yanli.events import Event, Sender
from yanli.memory import days
from yanli.store import files, index, turns, vectors
from yanli.store.index import Passage
from yanli.store.journal import new_line_id
from yanli.store.state import Slot
from yanli.store.turns import Role, Turn
from yanli.store.vectors import Vector
from yanli.text import both_ends, pieces, terms

PASSAGE = 700
BRIEF = 480
_AT_ONCE = 16_000  # characters of a turn that are indexed under one lock
_UNFINISHED = Slot[dict[str, tuple[int, int]]]("long turns", {})  # by turn: where to go on, and its last passage


def new_turn(desk: Desk, event: Event[object], role: Role, text: str, sender: Sender | None = None) -> Turn:
    """A turn not yet journalled. The daily log shows the owner's side of things, not guests' or heartbeats'."""
    sender = sender or event.sender
    return Turn(
        number=0,
        id=new_line_id(),
        session=event.session,
        role=role,
        sender=sender,
        private=event.private,
        project=projects.name_of(event.project),
        at=desk.at,
        ref=None if role == "note" else getattr(event, "ref", None),
        text=text,
        brief=both_ends(text, BRIEF),
        log=log_of(desk.at) if sender == "owner" and role != "tool" else None,
    )


def make_searchable(desk: Desk, turn: Turn, previous: int | None) -> int | None:
    """Returns the passage that the conversation's next one follows. Of a long turn, the rest is left to `go_on`."""
    return _add_from(desk, turn, 0, previous)


def is_behind(desk: Desk) -> bool:
    return bool(_UNFINISHED.get(desk.journal))


def go_on(desk: Desk) -> bool:
    """One short step in a long turn. Returns whether there is more."""
    for number, (start, previous) in list(_UNFINISHED.get(desk.journal).items())[:1]:
        turn, last = turns.get(desk.journal, int(number)), index.get(desk.journal, [previous]).get(previous)
        if turn and last and last.turn == turn.number:  # or it was forgotten meanwhile
            _add_from(desk, turn, start, previous)
        else:
            _note_progress(desk, int(number), None)
    return is_behind(desk)


def _add_from(desk: Desk, turn: Turn, start: int, previous: int | None) -> int | None:
    end = start + _AT_ONCE
    for marks in (["\n"], ["。", ". "], [" ", "，"]):  # the best place to stop at
        if end < len(turn.text) and (gap := max(turn.text.rfind(mark, end - PASSAGE, end) for mark in marks)) > 0:
            end = gap + 1
            break
    for part in pieces(turn.text[start:end], PASSAGE):
        previous = add_passage(desk, Passage(0, part, turn.at, turn=turn.number, previous=previous))
    _note_progress(desk, turn.number, (end, previous) if end < len(turn.text) and previous else None)
    return previous


def _note_progress(desk: Desk, turn: int, reached: tuple[int, int] | None) -> None:
    known = _UNFINISHED.get(desk.journal)
    if reached or str(turn) in known:
        _UNFINISHED.set(desk.journal, {name: each for name, each in (known | {str(turn): reached}).items() if each})


def save_vector(desk: Desk, turn: Turn, query: Query) -> None:
    """A short message was embedded for recall, and need not be again."""
    passages = index.of(desk.journal, "turn", turn.number)
    if query.vector is not None and len(passages) == 1:
        vectors.save(desk.journal, "history", passages[0].number, query.vector)


def add_passage(desk: Desk, passage: Passage, vector: Vector | None = None) -> int:
    """Without a vector, the passage is embedded later, in the background."""
    number = index.add(desk.journal, passage, terms_of(desk.reader.times, passage))
    if vector is not None:
        vectors.save(desk.journal, "facts" if passage.fact else "history", number, vector)
    return number


def terms_of(times: TimeReader, passage: Passage) -> list[str]:
    return terms(passage.text) + days.index_terms(times, passage.text, date.fromisoformat(passage.at[:10]))


def add_note(desk: Desk, turn: Turn) -> Turn:
    """Journal something that is not part of a conversation's flow."""
    turn = turns.add(desk.journal, turn)
    make_searchable(desk, turn, None)
    return turn


def add_own_note(desk: Desk, session: str, text: str, project: str | None, at: str) -> Turn:
    """A private turn for words that came in no message: a line that was edited, or a model's note."""
    files.mark_stale(desk.journal, log_of(at))
    return add_note(
        desk, Turn(0, new_line_id(), session, "note", "owner", True, project, at, None, text, text, log_of(at))
    )


def remove(desk: Desk, turn: Turn) -> None:
    index.remove(desk.journal, index.of(desk.journal, "turn", turn.number))
    turns.delete(desk.journal, turn.number)
    files.mark_stale(desk.journal, turn.log or log_of(turn.at))
