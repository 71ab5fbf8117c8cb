"""A language model reads the turns that wait: handing out the prompt, and applying what passes the check."""

import json
import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace

from yanli import events as e
from yanli import thresholds as t
from yanli.acts import Act
from yanli.acts.permissions import Forbid, Order
from yanli.acts.revisions import READER, AskFirst, ReviseEntry, ReviseReminder
from yanli.answers import Work
from yanli.desk import Desk
from yanli.engine import batches, brief_reading, revisions, to_read
from yanli.errors import YanliError
from yanli.initiative import agenda_talk, reminders
from yanli.memory import long_term, revising
from yanli.reading.model import check, prompt
from yanli.security import holds
from yanli.store import acts as stored
from yanli.store import notices, readings, turns
from yanli.store.journal import DISK_FAULTS, new_id
from yanli.store.readings import Reading, Status
from yanli.text import clean, clip, one_line, quote

_TRIES, _TOLD_AFTER = 3, 5  # unusable answers before turns are given up, and failures in a row before a notice
_JUDGED_BY = 10  # a model's last answers


def on_tick(desk: Desk, tick: e.Tick) -> tuple[list[Work], float | None]:
    """The next reading, or else the seconds until there is one. A fault here does not stop the heartbeat."""
    for session in tick.ended:
        readings.close(desk.journal, clean(session))
    readings.drop_before(desk.journal, desk.settled - t.READ_WITHIN)
    for lost in (each for each in readings.running(desk.journal) if _is_late(desk, each)):
        _fail(desk, lost, "lost")
    if not (tick.takes_work if tick.takes_completions is None else tick.takes_completions):
        return [], None
    try:
        return _offer(desk, tick)
    except (YanliError, *DISK_FAULTS):
        raise
    except Exception as error:
        logging.getLogger(__name__).exception("Preparing a reading failed")
        desk.note_fault("reading", desk.say("part_failed", error=type(error).__name__))
        return [], None


def _is_late(desk: Desk, reading: Reading) -> bool:
    return abs(desk.clock - reading.started) > t.ANSWER_WITHIN


def _offer(desk: Desk, tick: e.Tick) -> tuple[list[Work], float | None]:
    while (due := to_read.next_for(desk, tick)) and due.at <= desk.clock:
        first, taken = due.waiting[0], to_read.take(desk, due.waiting, due.room)
        if unreadable := [turn.number for turn in taken if not batches.is_readable(desk, turn)]:
            readings.drop(desk.journal, unreadable)
            continue
        with desk.journal.let_go() as unlocked:
            batch = batches.gather(replace(desk, journal=unlocked), taken, history=first.host is None)
            text = desk.redact(prompt.write(batch, desk.language, desk.now))
        numbers, seal = [turn.number for turn in taken], batches.sealed(batch)
        again = to_read.next_for(desk, tick)
        if not again or again.waiting[0] != first or not batches.reopened(desk, seal, set(numbers), history=False):
            return [], 0.0  # another process has taken it, or had some of it forgotten
        host, messages = tick.host if first.host is None else first.host, sum(turn.role == "message" for turn in taken)
        reading = Reading(
            new_id(), desk.clock, host, batch.history, json.dumps(numbers), messages, prompt.tokens_in(text), seal
        )
        return [Work(readings.add(desk.journal, reading).id, "completion", text, host, first.agent)], None
    if look := brief_reading.offer(desk, tick):
        return [look], None
    return [], due.at - desk.clock if due else None


def finish(desk: Desk, reading: Reading, result: e.WorkResult) -> None:
    """A bad or late answer changes nothing, and its turns are offered again."""
    journal, new = desk.journal, json.loads(reading.turns)
    if reading.status != "running":
        return None
    written = prompt.tokens_in(result.output[:200_000]) if isinstance(result.output, str) else 0
    tokens = min(result.tokens, 2**40) or (reading.tokens + written) * result.ok
    reading = replace(reading, model=clip(one_line(desk.redact(clean(result.model[:500]))), 60))
    readings.change(journal, reading.id, tokens=tokens, model=reading.model)
    if not result.ok or _is_late(desk, reading):
        cause = "" if result.ok or not isinstance(result.output, str) else desk.redact(clean(result.output[:2000]))
        return _fail(desk, reading, "lost" if result.ok else "failed", clip(one_line(cause), 200))
    if reading.is_of_notices:
        return brief_reading.finish(desk, reading, result.output, trusted=_is_trusted(desk, reading))

    batch = batches.reopened(desk, reading.shown, set(new), history=reading.history)
    with journal.let_go():
        checked = check.read(desk.meaning, result.output, batch, desk.now, desk.is_clean) if batch else None
    if (now := readings.get(journal, reading.id)) and now.status != "running":
        return None
    if not batch or batch != batches.reopened(desk, reading.shown, set(new), history=reading.history):
        return readings.change(journal, reading.id, status="void", shown="")
    if not checked:
        readings.count_try(journal, new, _TRIES)
        readings.change(journal, reading.id, refused=1)
        return _fail(desk, reading, "unusable")

    was_trusted = _is_trusted(desk, reading)
    readings.change(journal, reading.id, status="ok", shown="", passed=len(checked.acts), refused=checked.refused)
    waiting = readings.waiting(journal)
    readings.drop(journal, new)
    desk.note_fault("reading", None)
    if was_trusted and not _is_trusted(desk, reading):
        notices.add(journal, "health", desk.say("model_distrusted", model=reading.model or reading.host or "?"))
    may_retire = _is_trusted(desk, reading) and checked.refused <= t.REFUSED_SHARE * (len(checked.acts) + 1)
    with revisions.recording(desk, reading.id, batch):
        revising.apply(desk, checked.acts, reading.model, may_retire=may_retire)
        _apply_beyond_memory(desk, checked.acts, may_retire=may_retire)
    if not any(each.said > desk.clock - t.QUIET and not each.closed for each in waiting):
        long_term.promote(desk)  # no conversation has a prompt cache to lose
    return None


def _is_trusted(desk: Desk, reading: Reading) -> bool:
    last = readings.answered_by(desk.journal, reading.host, reading.model, _JUDGED_BY)
    refused, passed = sum(each.refused for each in last), sum(each.passed for each in last)
    return refused < t.REFUSED_AT_LEAST or refused <= t.REFUSED_SHARE * (refused + passed)


def _fail(desk: Desk, reading: Reading, status: Status, cause: str = "") -> None:
    readings.change(desk.journal, reading.id, status=status, shown="")
    problem = desk.say("reading_unusable" if status == "unusable" else "reading_failed")
    desk.note_fault("reading", f"{problem} ({cause})" if cause else problem)
    recent = [each for each in readings.since(desk.journal, desk.clock - t.READ_WITHIN) if each.host == reading.host]
    if len(to_read.failures(recent)) == _TOLD_AFTER:
        notices.add(desk.journal, "health", desk.say("reading_keeps_failing", problem=problem))


def _apply_beyond_memory(desk: Desk, acts: Sequence[Act], *, may_retire: bool) -> None:
    for act in acts:
        if isinstance(act, ReviseReminder) and (may_retire or not act.item) and reminders.revise(desk, act):
            stored.add(desk.journal, act.turn.number, [act], READER)
        elif isinstance(act, ReviseEntry) and agenda_talk.revise(desk, act, may_retire=may_retire):
            stored.add(desk.journal, act.turn.number, [act.change], READER)
        elif isinstance(act, AskFirst) and not _was_seen_to(desk, act):
            hold = Forbid(
                words=act.words, sure=act.standing, action=act.action, target=act.target, until="asked", here=False
            )
            holds.add(desk, act.turn, hold)
            stored.add(desk.journal, act.turn.number, [act], READER)
            if act.standing:
                told = desk.say("will_ask_first", words=quote(act.words, 200))
                notices.add(desk.journal, "security", told, turn=act.turn.number)


def _was_seen_to(desk: Desk, act: AskFirst) -> bool:
    """The local reader made a hold of that message, or the owner has ordered the deed since."""
    since = turns.owners_messages(desk.journal, act.turn.session, act.turn.number - 1, None, 200)
    kinds = {Forbid.__name__} if act.standing else {Forbid.__name__, Order.__name__}
    understood = (each for turn in since for each in stored.of_turn(desk.journal, turn.number))
    return any(each.kind in kinds and each.details.get("action") == act.action for each in understood)


@dataclass(frozen=True)
class Cost:
    messages: int
    calls: int
    tokens: int


def cost_of_history(desk: Desk) -> Cost:
    """Of reading what no model has read. An estimate."""
    unread = _history(desk)
    of_turns = sum(prompt.tokens_in(prompt.shortened(turn)) + t.BESIDE_A_TURN for turn in unread)
    groups = {"" if turn.private else turn.session for turn in unread}
    calls = of_turns // (t.READ_AT_ONCE - t.AN_EXCHANGE) + len(groups)
    return Cost(sum(turn.role == "message" for turn in unread), calls, of_turns + calls * t.BESIDE_THE_TURNS)


def queue_history(desk: Desk) -> None:
    for turn in _history(desk):
        readings.wait(desk.journal, turn, None, None, turn.clock, telling=True)


def _history(desk: Desk) -> list[turns.Turn]:
    """Without the conversations that are only small talk."""
    found = filter(None, (turns.get(desk.journal, number) for number in readings.never_read(desk.journal)))
    unread = [turn for turn in found if batches.is_readable(desk, turn)]
    sessions = {turn.session for turn in unread if turn.role == "message" and prompt.is_telling(turn.text)}
    return [turn for turn in unread if turn.session in sessions]
