"""What later talk says of something that is about to be raised, and what is worth preparing for."""

from collections.abc import Sequence
from datetime import datetime

from yanli import thresholds
from yanli.acts.unasked import Exchange
from yanli.language import values
from yanli.reading.agenda.doubts import put_in_doubt as put_in_doubt
from yanli.reading.agenda.doubts import tells_of as tells_of
from yanli.reading.clauses import clauses
from yanli.reading.commitments import reports
from yanli.reading.commitments.topics import topic
from yanli.reading.cues import common
from yanli.reading.cues import promises as promise_cues
from yanli.reading.cues import unasked as cues
from yanli.reading.times import moments
from yanli.store.agenda import Entry
from yanli.store.items import Item
from yanli.text import overlap, size, subject

_SHORT, _AN_ANSWER = 60, 30  # bytes: of a message that only asks after something, and of a reply that gives it
_FEW_WORDS = 3


def _shared(text: str, said: str) -> frozenset[str]:
    return topic(text, cues.OF_ANY_MATTER) & topic(said, cues.OF_ANY_MATTER)


def speaks_of(text: str, message: str) -> bool:
    shared = _shared(text, message)
    names_it = not shared.isdisjoint(subject(" ".join(values.names(text))))
    return (
        names_it or len(shared) > 1 or (bool(shared) and overlap(topic(text), topic(message)) >= thresholds.SPEAKS_OF)
    )


def tells_how_it_went(decision: str, later: Exchange, seconds_later: float) -> bool:
    """In its first days, talk of a decision is only the carrying out of it."""
    said = later.message.brief
    if cues.AN_OUTCOME.search(said) and _shared(decision, said):
        return True
    return seconds_later >= thresholds.HAS_BEEN_TRIED and speaks_of(decision, said)


def keeps(promise: str, later: Exchange, *, is_next: bool) -> bool:
    """The owner has asked after it and got an answer, the agent has come back to it, or it is no longer wanted.

    A bare "any luck?" is about it only if that `is_next` after the promise.
    """
    said = later.message.brief
    is_about_it = speaks_of(promise, said) or bool(size(said) <= _SHORT and _shared(promise, said))
    if is_about_it and promise_cues.NO_LONGER_WANTED.search(said):
        return True
    is_about_it = is_about_it or bool(is_next and promise_cues.ASKS_AFTER_IT.search(said))
    answers = size(later.answer) >= _AN_ANSWER and not promise_cues.NOT_YET.search(later.answer)
    return answers and (is_about_it or len(_shared(promise, later.answer)) > 1)


def reports_done(text: str, message: str) -> bool:
    return any(reports.settles(clause, text) for clause in clauses(message))


def is_a_fragment(text: str) -> bool:
    return is_a_stump(text) or (len(topic(text)) <= _FEW_WORDS and leans(text))


def is_a_stump(text: str) -> bool:
    return bool(cues.A_STUMP.search(text))


def is_prepared_for(entry: Entry, said: str, later: Sequence[Exchange]) -> bool:
    """The agent was asked at the time, or the present, the list or the outline has been talked of since."""
    about = [said, *(each.text for each in later if _shared(entry.text, each.text))]
    is_a_day_trip = entry.kind == "trip" and any(map(cues.A_DAY_TRIP.search, about))
    return bool(is_a_day_trip or cues.ASKS_TO_PREPARE.search(said)) or any(map(cues.PREPARATIONS.search, about))


def leans(text: str) -> bool:
    return bool(cues.A_LOOSE_END.search(text))


def is_overdue(reminder: Item, now: datetime) -> bool:
    """It is to chase somebody, and names a day for the thing that is now past."""
    if not cues.AWAITS.search(reminder.text):
        return False
    asked = datetime.fromisoformat(reminder.at)
    due = moments.moment(f"on {moments.day_in(reminder.text, asked)}", asked)
    return bool(due and due.at.date() < now.date())


def takes_up_a_draft(message: str) -> bool:
    return bool(cues.THE_DRAFT.search(message))


def needs_preparing(entry: Entry) -> bool:
    is_work = entry.kind == "deadline" and cues.A_PIECE_OF_WORK.search(entry.text)
    is_weighty = is_work or cues.WEIGHTY.search(entry.text) or entry.kind not in {"appointment", "deadline"}
    if entry.kind == "trip":
        is_a_stay = entry.last_day or cues.A_STAY.search(entry.text)
        is_weighty = bool(is_a_stay) and not cues.ANOTHERS_TRIP.search(entry.text)
    return bool(is_weighty) and not is_a_fragment(entry.text)


def is_a_plan(statement: str) -> bool:
    return bool(cues.A_PLAN.search(statement)) and not common.NEGATION.search(statement)
