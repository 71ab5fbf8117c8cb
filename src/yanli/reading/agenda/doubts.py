"""Whether later talk puts an entry in doubt. It is read loosely, since a doubt changes nothing and only holds back."""

from collections.abc import Sequence
from datetime import date, datetime

from yanli import thresholds
from yanli.acts.unasked import Exchange
from yanli.language.scripts import simplified
from yanli.reading.agenda import remarks
from yanli.reading.agenda.remarks import Remark, things_in, things_of, words_of
from yanli.reading.clauses import is_question
from yanli.reading.cues import agenda as cues
from yanli.reading.cues import reminders as reminder_cues
from yanli.store.agenda import Entry
from yanli.store.turns import Turn
from yanli.text import overlap


def put_in_doubt(entry: Entry, later: Sequence[Exchange]) -> list[Turn]:
    """The messages in which, or in whose replies, it may have changed, since it was last given its own day."""
    found: list[Turn] = []
    for talk in sorted(later, key=lambda each: each.message.number):
        if entry.repeat or not _shared(entry, things_in(talk.text)):
            continue
        now = datetime.fromisoformat(talk.message.at)
        said, answered = (remarks.split(text.replace("’", "'"), now) for text in (talk.message.brief, talk.answer))
        about = [each for each in (*said, *answered) if _shared(entry, things_of(each))]
        # One may name it and the other say what became of it: "that's off", or "they moved it".
        other = answered[:1] if any(each in about for each in said) else said
        if about and any(_tells_of_a_change(entry, each) for each in (*about, *other)):
            found.append(talk.message)
        elif any(_has_its_day(entry, each) for each in (*said, *answered)):
            if any(_has_its_day(entry, each) and _names(entry, each) for each in about):
                found = []  # it has been given its own day again
        elif any(_names(entry, each) and _has_another_day(entry, each, now.date()) for each in about):
            found.append(talk.message)
    return found


def tells_of(entry: Entry, talk: Exchange) -> bool:
    now = datetime.fromisoformat(talk.message.at)
    texts = (each for each in (talk.message.brief, talk.answer) if _shared(entry, things_in(each)))
    return any(_names(entry, each) or _is_its_day(entry, each) for text in texts for each in remarks.split(text, now))


def _is_its_day(entry: Entry, remark: Remark) -> bool:
    return bool(_shared(entry, things_of(remark))) and _has_its_day(entry, remark)


def _shared(entry: Entry, things: frozenset[str]) -> set[str]:
    """Much happens to one mother, and there are many meetings."""
    own = things_in(entry.text)
    common = {each for each in own if cues.SIGNS["family"].fullmatch(each) or cues.OCCASION.fullmatch(each)}
    return set(own & things) if own & things - common or own <= things else set()


def _names(entry: Entry, remark: Remark) -> bool:
    shared = _shared(entry, things_of(remark))
    is_most = shared and overlap(things_in(entry.text), things_of(remark)) >= thresholds.NAMES_AN_ENTRY
    return bool(is_most or any(map(cues.SIGNS["occasion"].fullmatch, shared)))


def _tells_of_a_change(entry: Entry, remark: Remark) -> bool:
    """Not to a reminder, and not the move that gave it its day."""
    last = [(clause, day) for clause in remark for day in clause.days if day in remarks.days_meant(remark)][-1:]
    is_known = any(day.first == entry.first and cues.MOVED.search(each.text[: day.end]) for each, day in last)
    if is_known or reminder_cues.A_REMINDER.search(words_of(remark).lower()):
        return False
    told = (simplified(each.text) for each in remark if not is_question(each.text.strip()))
    return any((cues.OFF.search(each) or cues.UPSET.search(each)) and not cues.NOT_SO.search(each) for each in told)


def _has_its_day(entry: Entry, remark: Remark) -> bool:
    return any(each.first and entry.first <= each.first <= entry.last for each in remarks.days_meant(remark))


def _has_another_day(entry: Entry, remark: Remark, today: date) -> bool:
    """An earlier day with no hour is one on which to get ready for it."""
    after = today if entry.time and remarks.hour_meant(remark) else entry.last
    return any(each.first and each.first > after and not each.vague for each in remarks.days_meant(remark))
