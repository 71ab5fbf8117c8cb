"""What a message does to the agenda, and what the agent is told of it. In a group, it is told nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from functools import cache, partial
from itertools import islice, takewhile
from typing import Any

from yanli.acts import Act
from yanli.acts import agenda as a
from yanli.acts.initiative import CommitmentScene
from yanli.acts.revisions import ReviseEntry
from yanli.desk import Desk, Remark
from yanli.events import Message
from yanli.initiative import agenda, agenda_lines, entry_reminders, reminders, tracker
from yanli.store import agenda as stored
from yanli.store import notices, schedules, turns
from yanli.store.agenda import Entry
from yanli.store.journal import new_id
from yanli.store.turns import Turn
from yanli.text import quote

_USUAL_LENGTH = timedelta(hours=1)
_MOST_SHOWN, _MOST_OF_A_SERIES = 20, 3


def scene(desk: Desk, turn: Turn | Message) -> a.AgendaScene:
    """Without the talk just before it, as for old history, no "it" means an entry."""
    entries = cache(lambda: agenda.coming(desk))
    return a.AgendaScene(desk.now, bool(turn.project), entries, may_change=partial(_may_change, desk, turn))


def with_talk(desk: Desk, turn: Turn, alone: a.AgendaScene, talk: CommitmentScene) -> a.AgendaScene:
    def is_in_a_talk() -> bool:
        return bool(turns.owners_messages(desk.journal, turn.session, 0, turn.number, 1))

    told = [note.item for note in talk.just_told]
    return replace(alone, said=talk.said, reply=talk.reply, just_told=told, is_in_a_talk=is_in_a_talk)


def _may_change(desk: Desk, turn: Turn | Message, entry: Entry) -> bool:
    """A group has meetings of its own, and is told of no change, so it changes only what was said there."""
    if turn.private:
        return True
    source = turns.get(desk.journal, entry.turn)
    return bool(source and not source.private and source.session == turn.session)


def apply(desk: Desk, turn: Turn, acts: Sequence[Act]) -> list[Remark]:
    if acts:
        agenda_lines.follow(desk)
    told = [remark for act in acts for remark in _apply(desk, turn, act)]
    return list(dict.fromkeys(told)) if turn.private else []


def _apply(desk: Desk, turn: Turn, act: Act) -> Iterator[Remark]:
    if isinstance(act, a.Expect) and (entry := expect(desk, turn, act)) and act.sure:
        told = "entry_noted" if agenda.will_be_told(desk, entry) else "entry_noted_too_late"
        yield Remark("agenda", desk.say(told, entry=_shown(desk, entry)))
        yield from _clashes(desk, entry)
    elif isinstance(act, a.MoveEntry) and (entry := move(desk, turn, act)):
        told = "entry_moved" if agenda.will_be_told(desk, entry) else "entry_moved_too_late"
        yield Remark("agenda", desk.say(told, entry=_shown(desk, entry)))
        yield from (Remark("tracked", reminders.confirmation(desk, each)) for each in entry_reminders.of(desk, entry))
        yield from _clashes(desk, entry)
    elif isinstance(act, a.DropEntry) and (entry := stored.get(desk.journal, act.entry)):
        drop(desk, entry)
        yield Remark("agenda", desk.say("entry_dropped", entry=_shown(desk, entry)))
    elif isinstance(act, a.WhichEntry):
        among = [_shown(desk, each) for each in agenda.coming(desk) if each.id in act.entries]
        yield Remark("agenda", desk.say("which_entry", listed="; ".join(among[:5])))
    elif isinstance(act, a.ConfirmEntry) and (entry := stored.get(desk.journal, act.entry)):
        yield Remark("agenda", desk.say("confirm_entry", entry=_shown(desk, entry)))
    elif isinstance(act, a.AskEntry):
        yield from (Remark("agenda", _shown(desk, each)) for each in agenda.coming(desk) if each.id == act.entry)
    elif isinstance(act, a.AskAgenda):
        yield from (Remark("agenda", each) for each in _answer(desk, act))


def expect(desk: Desk, turn: Turn, act: a.Expect) -> Entry | None:
    """None if it adds nothing to the entry that stands for it."""
    known = stored.get(desk.journal, act.again)
    if known and known.status == "open":
        if not act.sure or not act.when.time or known.time or known.calendar or not _may_change(desk, turn, known):
            return None
        return move(desk, turn, a.MoveEntry(words=act.words, entry=known.id, when=act.when))
    if known and not act.sure:
        return None
    if known:
        stored.delete(desk.journal, known.id)  # the guess gives way
    status: stored.Status = "open" if act.sure else "guessed"
    entry = Entry(new_id(), act.kind, act.text, desk.at, "", repeat=act.repeat, status=status)
    return stored.add(desk.journal, replace(entry, turn=act.about or turn.number, **_dated(turn, act.when)))


def move(desk: Desk, turn: Turn, act: a.MoveEntry) -> Entry | None:
    if entry := stored.get(desk.journal, act.entry):
        # Whoever moves a thing takes it to be real, unless it is still some time in a week.
        status = entry.status if act.when.last_day else "open"
        agenda.change(desk, entry.id, at=desk.at, status=status, **_dated(turn, act.when))
        entry_reminders.move(desk, entry, stored.get(desk.journal, act.entry) or entry)
    return stored.get(desk.journal, act.entry)


def _dated(turn: Turn, when: a.When) -> dict[str, Any]:
    hours = {name: f"{each:%H:%M}" if (each := getattr(when, name)) else None for name in ("time", "end_time")}
    return hours | {"day": str(when.day), "last_day": when.last_day and str(when.last_day), "dated_in": turn.number}


def drop(desk: Desk, entry: Entry) -> None:
    if entry.status == "guessed":
        stored.delete(desk.journal, entry.id)
    else:
        agenda.change(desk, entry.id, status="off")
        entry_reminders.end(desk, entry)


def revise(desk: Desk, act: ReviseEntry, *, may_retire: bool) -> bool:
    """On a model's word, so the owner is told of a change to what they had. Returns whether anything changed."""
    change, said = act.change, replace(desk, now=datetime.fromisoformat(act.turn.at).astimezone(desk.now.tzinfo))
    if isinstance(change, a.Expect):
        # The local reader may have made one of it, which the owner may have moved or called off since.
        topic, today = desk.reader.commitments.topic, desk.now.date()
        every = [*stored.own(desk.journal, today), *stored.not_over(desk.journal, today)]
        near = (each for each in every if each.turn == change.about or each.first == change.when.day)
        same = next((each for each in near if topic(each.text) & topic(change.text)), None)
        if same and same.status != "guessed":
            return False
        return bool(expect(said, act.turn, replace(change, again=same.id if same else None)))
    if not may_retire or not (entry := stored.get(desk.journal, change.entry)):
        return False
    if not _may_change(desk, act.turn, entry):
        return False
    if isinstance(change, a.MoveEntry):
        told, entry = "entry_moved_later", move(said, act.turn, change) or entry
    else:
        told = "entry_dropped_later"
        drop(desk, entry)
    notices.add(desk.journal, "health", desk.say(told, line=agenda.line(desk, entry)), turn=entry.turn)
    return True


def _shown(desk: Desk, entry: Entry) -> str:
    note = "entry_of_a_calendar" if entry.calendar else "entry_guessed" if entry.status == "guessed" else None
    return f"{agenda.when(desk, entry)} {quote(entry.text, 160)}{desk.say(note) if note else ''}"


def _clashes(desk: Desk, new: Entry) -> Iterator[Remark]:
    others = [each for each in agenda.between(desk, new.first, new.last) if each.id != new.id and _clash(new, each)]
    for other in others[:3]:
        yield Remark("agenda", desk.say("entry_clashes", entry=_shown(desk, other)))


def _clash(one: Entry, other: Entry) -> bool:
    """Their hours overlap, or one is an appointment during the other, a trip, and they were not told of together."""
    kinds = {one.kind, other.kind}
    if kinds - {"appointment", "trip"}:
        return False
    if one.time and other.time and not (one.last_day or other.last_day):
        (start, end), (other_start, other_end) = _hours(one), _hours(other)
        return start < other_end and other_start < end
    return "trip" in kinds and (one.turn != other.turn or not one.turn)


def _hours(entry: Entry) -> tuple[datetime, datetime]:
    start = datetime.fromisoformat(f"{entry.day} {entry.time}")
    return start, datetime.fromisoformat(f"{entry.day} {entry.end_time}") if entry.end_time else start + _USUAL_LENGTH


def _answer(desk: Desk, asked: a.AskAgenda) -> list[str]:
    """The entries and reminders of those days, in order."""
    first, last = asked.first, asked.last
    entries = agenda.between(desk, first, last, guesses=True)
    found = [(f"{each.day} {each.time or ''}", _shown(desk, each)) for each in entries]
    for at, text in _reminders(desk, first, last):
        when = f"{agenda.day_in_words(desk, at.date())} {at:%H:%M}"
        found.append((f"{at:%Y-%m-%d %H:%M}", desk.say("agenda_reminder", when=when, text=quote(text, 160))))
    if not found and asked.sure:
        days = dict.fromkeys(agenda.day_in_words(desk, each) for each in (first, last))
        return [desk.say("agenda_is_clear", days=" – ".join(days))]
    more = [desk.say("agenda_has_more", count=len(found) - _MOST_SHOWN)] if found[_MOST_SHOWN:] else []
    return [*(text for _, text in sorted(found)[:_MOST_SHOWN]), *more]


def _reminders(desk: Desk, first: date, last: date) -> Iterator[tuple[datetime, str]]:
    start = datetime.combine(first, time(), desk.now.tzinfo)
    for item in tracker.still_open(desk, "reminder"):
        if item.due and (due := desk.local(item.due)).date() <= last:
            times = [due] if due >= start else []
            if item.repeat:
                later = (each for each in schedules.slots(item.repeat, due, max(due, start)) if each > due)
                within = takewhile(lambda each: each.date() <= last, (each for each in later if each >= start))
                times += islice(within, _MOST_OF_A_SERIES - len(times))
            yield from ((each, item.text) for each in times)
