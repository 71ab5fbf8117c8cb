"""Just before the owner is interrupted: is it still open, by what has been said since?"""

from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise

from yanli import thresholds as t
from yanli.acts.unasked import Exchange
from yanli.desk import Desk
from yanli.initiative import agenda, manners, tracker
from yanli.store import acts, facts, items, notices, turns
from yanli.store import agenda as entries
from yanli.store.agenda import Entry
from yanli.store.items import Item
from yanli.store.notices import Notice
from yanli.store.turns import Turn
from yanli.text import clip

_LOOKED_AT = 400  # turns
_FRESH_IN_MIND = 4 * 3600  # seconds
# Seconds for which a reminder can still be snoozed, and a series stopped, without naming it.
_ANSWERABLE, _SERIES_ANSWERABLE = 12 * 3600, 48 * 3600
_HEEDED = {"MoveEntry", "DropEntry", "Settle", "StopReminder", "SkipReminder", "MoveReminder", "Remind", "AnswerNotice"}


def talk_since(desk: Desk, turn: int | None, clock: float = 0) -> list[Exchange]:
    """The owner's messages after that turn and that time, in any conversation, each with its reply."""
    talk = sorted(turns.with_owner_after(desk.journal, turn or 0, _LOOKED_AT), key=lambda each: each.session)
    found = []
    for message, after in pairwise([*talk, None]):
        if message and message.role == "message" and _clock(message) >= clock:
            reply = after if after and after.role == "reply" and after.session == message.session else None
            found.append(Exchange(message, reply))
    return found


def _clock(made: Turn | Item) -> float:
    return datetime.fromisoformat(made.at).timestamp()


def is_over(desk: Desk, item: Item) -> bool:
    """Of a decision or of promised work. A reminder is closed at the time, so that the owner is told."""
    reader = desk.reader.unasked
    if item.kind == "decision" and (fact := facts.get(desk.journal, item.source)) and fact.status != "current":
        return True
    is_work = item.kind == "promise" and not desk.reader.commitments.is_nudge(item.text)
    if item.repeat or not (is_work or item.kind == "decision") or not item.turn:
        return False
    later = talk_since(desk, item.turn)
    if item.kind == "decision":
        return any(reader.tells_how_it_went(item.text, each, _clock(each.message) - _clock(item)) for each in later)
    first = min((each.message.number for each in later), default=0)
    kept = (each for each in later if reader.keeps(item.text, each, is_next=each.message.number == first))
    return any(not each.reply or "Promise" not in acts.kinds_of(desk.journal, each.reply.number) for each in kept)


def is_on_their_mind(desk: Desk, item: Item) -> bool:
    """Then telling it again would be nagging. Whoever has written since a reminder came has seen it."""
    told = [notice.since for notice in notices.about(desk.journal, item.id) if notice.state == "delivered"]
    later = talk_since(desk, item.turn, max(told)) if told else []
    return any(item.kind != "task" or desk.reader.unasked.speaks_of(item.text, each.message.brief) for each in later)


def raise_entry(desk: Desk, entry: Entry) -> None:
    """Unless it is done, in doubt or fresh in mind. "Fitting it" is sent with the talk that says what is fitted."""
    later = talk_after(desk, entry)
    doubts = unheeded_changes(desk, entry, later)
    if _is_better_left(desk, entry, later, doubts):
        return
    journal, reader, topic = desk.journal, desk.reader.unasked, desk.reader.commitments.topic
    said, text = turns.get(journal, entry.turn), agenda.line(desk, entry)
    leads = [said] if said and reader.is_a_fragment(entry.text) else []
    if said and leads and reader.leans(said.brief) and len(topic(said.brief) - topic(entry.text)) < 2:
        earlier = turns.owners_messages(journal, said.session, 0, said.number, 2)
        leads = [each for each in reversed(earlier) if _clock(said) - _clock(each) < t.QUIET]
    about = [entry.text, *(each.brief for each in leads)]
    may_be_done = said and entry.kind in {"deadline", "renewal"}
    if may_be_done and any(reader.reports_done(words, each.message.brief) for each in later for words in about):
        return
    if leads == [said] and reader.is_a_stump(entry.text) and entry.dated_in == entry.turn:
        text = agenda.when(desk, entry)
    doubts = doubts[-1:]
    text += _quoted(desk, "you_had_said", leads) + _quoted(desk, "entry_may_have_changed", doubts)
    notices.add(journal, "agenda", text, item=entry.id, turn=entry.turn)
    for notice in notices.about(journal, entry.id) if leads or doubts else ():
        notices.note_sources(journal, notice.id, [each.number for each in (*leads, *doubts)])


def talk_after(desk: Desk, entry: Entry) -> list[Exchange]:
    """Since it was first spoken of. This is slow, so it is loaded once for all that is asked of an entry."""
    return talk_since(desk, min(entry.turn, entry.dated_in or entry.turn)) if entry.turn else []


def unheeded_changes(desk: Desk, entry: Entry, later: Sequence[Exchange]) -> list[Turn]:
    """The owner's messages since which it may have moved or be off, though nothing was changed."""
    found = desk.reader.unasked.put_in_doubt(entry, _private(entry, later))
    unheeded = (turn for turn in found if _HEEDED.isdisjoint(acts.kinds_of(desk.journal, turn.number)))
    return [turn for turn in unheeded if not desk.suspect(turn.brief)]


def _private(entry: Entry, later: Sequence[Exchange]) -> list[Exchange]:
    """The private part of the talk, since the entry was given its day."""
    return [each for each in later if each.message.private and each.message.number > (entry.dated_in or 0)]


def _is_better_left(desk: Desk, entry: Entry, later: Sequence[Exchange], doubts: Sequence[Turn]) -> bool:
    """It is fresh in mind or in doubt. A pasted text alone does not silence it, since that may be a scam."""

    def is_own(turn: Turn) -> bool:
        return "ConfirmEntry" not in acts.kinds_of(desk.journal, turn.number)

    since = max(manners.midnight(desk), desk.clock - _FRESH_IN_MIND)
    just_now = (each for each in _private(entry, later) if _clock(each.message) >= since and is_own(each.message))
    return any(desk.reader.unasked.tells_of(entry, each) for each in just_now) or any(map(is_own, doubts))


def _quoted(desk: Desk, key: str, said: list[Turn]) -> str:
    """With their day, from which a "tomorrow" in them counts."""
    if not said:
        return ""
    day = agenda.day_in_words(desk, desk.local(_clock(said[-1])).date())
    return desk.say(key, day=day, words=" / ".join(clip(each.brief, 100) for each in said))


def close_what_is_over(desk: Desk) -> None:
    """Of the notices that have waited for the brief, or for a turn to go along with."""
    for notice in notices.in_state(desk.journal, "waiting", "offered"):
        item = items.get(desk.journal, notice.item)
        if _has_passed(desk, item.source if item else notice.item) or _was_overtaken(desk, notice):
            notices.change(desk.journal, notice.id, state="closed")
        elif item and not notice.since and not notice.timed and is_over(desk, item):
            tracker.close(desk, item, "done")


def close_what_is_past(desk: Desk) -> None:
    """A notice that was told leaves the inbox after its day, unless something is still to be done or read."""
    for notice in notices.in_state(desk.journal, "delivered"):
        if notice.since < manners.midnight(desk) and _is_past(desk, notice):
            notices.change(desk.journal, notice.id, state="closed")


def _is_past(desk: Desk, notice: Notice) -> bool:
    if notice.kind == "agenda" and (entry := entries.get(desk.journal, notice.item)):
        last = entry.raised if entry.repeat else str(entry.last)
        return entry.status != "open" or (last or "") < desk.at[:10]
    item = items.get(desk.journal, notice.item) if notice.kind in {"commitment", "overdue", "waiting"} else None
    if not item or (item.kind != "reminder" and not desk.reader.commitments.is_nudge(item.text)):
        return False
    age = desk.clock - notice.since
    return age > _SERIES_ANSWERABLE if item.repeat else item.status != "open" and age > _ANSWERABLE


def _was_overtaken(desk: Desk, notice: Notice) -> bool:
    """An entry's notice waits for the brief, and the owner may speak of it meanwhile."""
    entry = entries.get(desk.journal, notice.item) if notice.kind == "agenda" and not notice.since else None
    later = talk_after(desk, entry) if entry else []
    if not entry or not any(_clock(each.message) >= desk.clock - _FRESH_IN_MIND for each in later):
        return False
    return _is_better_left(desk, entry, later, unheeded_changes(desk, entry, later))


def _has_passed(desk: Desk, id: str | None) -> bool:
    """Whether this is an entry of the agenda, and is off or behind us."""
    if not (entry := entries.get(desk.journal, id)) or (entry.repeat and entry.status == "open"):
        return False
    ends = f"{entry.last} {(entry.end_time or entry.time) if entry.last == entry.first and entry.time else '24:00'}"
    return entry.status != "open" or ends < f"{desk.now:%Y-%m-%d %H:%M}"


def was_just_told(desk: Desk, notice: Notice) -> bool:
    """A promise may be kept in the chat while its run is under way. A job that trips a guard may do so at each run."""
    if notice.kind == "job" and not notice.since and (item := items.get(desk.journal, notice.item)):
        return is_over(desk, item)
    if notice.kind != "security" or notice.item or notice.since:
        return False
    told = notices.in_state(desk.journal, "delivered")
    return any(each.text == notice.text and desk.clock - each.since < t.SAME_WARNING for each in told)
