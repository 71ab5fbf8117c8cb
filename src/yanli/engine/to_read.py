"""Which turns a language model reads next, and when. It has a budget of its own, and knows nothing of jobs."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from yanli import thresholds as t
from yanli.desk import Desk
from yanli.events import Event, Tick
from yanli.initiative.manners import DAY, midnight
from yanli.reading.model import prompt
from yanli.store import readings, turns
from yanli.store.readings import Reading, Waiting
from yanli.store.turns import Turn
from yanli.text import size

_WORTH_A_CALL = 200  # bytes of a reply that comes after its message has been read


@dataclass(frozen=True)
class Due:
    at: float
    waiting: Sequence[Waiting]  # of one host, agent and audience
    room: int  # tokens for its turns


def add_message(desk: Desk, event: Event[object], turn: Turn, after: str) -> None:
    """`after` is the reply that it follows."""
    telling = prompt.is_telling(turn.text, after)
    readings.wait(desk.journal, turn, event.host, event.agent, desk.clock, telling=telling)


def add_reply(desk: Desk, event: Event[object], turn: Turn, request: Turn | None) -> None:
    """It goes to the model that read its message. Only one that took long is a reason for a call."""
    if request and turn.sender == "owner":
        late = not readings.is_waiting(desk.journal, request.number) and size(turn.text) >= _WORTH_A_CALL
        readings.wait(desk.journal, turn, event.host, event.agent, desk.clock, telling=late)


def next_for(desk: Desk, tick: Tick) -> Due | None:
    """Live talk comes before history."""
    recent = readings.since(desk.journal, desk.clock - t.READ_WITHIN)
    running = readings.running(desk.journal)
    busy = {each.host for each in running}
    groups: dict[object, list[Waiting]] = defaultdict(list)
    for each in readings.waiting(desk.journal):
        if each.host is None:
            free = not any(reading.history for reading in running)
        else:
            free = each.host not in busy and (tick.reads_all or each.host == tick.host)
        if free and tick.host not in busy and (each.host is None or desk.settings.reading_tokens_per_day):
            groups[each.host, each.agent, "" if each.private else each.session].append(each)
    found = [due for group in groups.values() if (due := _due(desk, tick, group, recent))]
    return min(found, key=lambda due: (max(due.at, desk.clock), due.waiting[0].host is None), default=None)


def _due(desk: Desk, tick: Tick, group: Sequence[Waiting], recent: Sequence[Reading]) -> Due | None:
    sessions = {each.session for each in group if each.telling}
    if not (group := [each for each in group if each.session in sessions]):
        return None
    retry = _retry_at([each for each in recent if each.host == (group[0].host or tick.host)])
    if group[0].host is None:
        return Due(retry, group, t.READ_AT_ONCE)
    left = desk.settings.reading_tokens_per_day - spent_today(desk)
    room = min(t.READ_AT_ONCE, left - t.BESIDE_THE_TURNS)
    tomorrow = 0 if room >= t.READ_AT_LEAST or not spent_today(desk) else midnight(desk) + DAY
    return Due(max(_ripe_at(group, recent), retry, tomorrow), group, room)


def _ripe_at(group: Sequence[Waiting], recent: Sequence[Reading]) -> float:
    """A quiet conversation is read soon if the messages so far have paid for the calls, and else gathers more."""
    messages = sum(each.is_message for each in group)
    if messages >= t.RUNS_LONG:
        return 0
    last = {each.session: each for each in group}
    quiet = min(0 if each.closed else each.said + t.QUIET for each in last.values())
    calls = [each for each in recent if each.status == "ok" and not each.history]
    paid_for = messages + sum(each.messages for each in calls) >= t.MESSAGES_A_CALL * len(calls)
    return quiet if paid_for else max(quiet, next(each.said for each in group if each.telling) + t.GATHERS_FOR)


def failures(recent: Sequence[Reading]) -> list[Reading]:
    """Those since the last good answer, newest first."""
    ended = (each for each in recent if each.status not in {"running", "void"})
    return list(takewhile(lambda each: each.status != "ok", ended))


def _retry_at(recent: Sequence[Reading]) -> float:
    failed = failures(recent)
    return failed[0].started + min(DAY, t.QUIET * 3.0 ** len(failed[:9])) if failed else 0


def take(desk: Desk, waiting: Sequence[Waiting], room: int) -> list[Turn]:
    """The oldest exchanges that fit, and at least one."""
    taken: list[Turn] = []
    for turn in filter(None, (turns.get(desk.journal, each.turn) for each in waiting)):
        if taken and turn.role == "message" and room <= t.AN_EXCHANGE:
            break
        taken.append(turn)
        room -= prompt.tokens_in(prompt.shortened(turn)) + t.BESIDE_A_TURN
    return taken


def spent_today(desk: Desk) -> int:
    return sum(each.tokens for each in readings.since(desk.journal, midnight(desk)) if not each.history)


def spent(desk: Desk) -> dict[str, int]:
    """For `status`."""
    month = readings.since(desk.journal, desk.clock - 30 * DAY)
    return {
        "calls_today": sum(each.started >= midnight(desk) for each in month),
        "tokens_today": spent_today(desk),
        "budget": desk.settings.reading_tokens_per_day,
        "calls": len(month),
        "tokens": sum(each.tokens for each in month),
        "waiting": sum(each.is_message and each.telling for each in readings.waiting(desk.journal)),
    }
