"""A language model looks over what waits for the brief. The brief never waits for the model."""

import json
import zlib

from yanli.acts.unasked import DropNotice, Outgoing, RewordNotice
from yanli.answers import Work
from yanli.desk import Desk
from yanli.engine import batches, to_read
from yanli.events import Tick
from yanli.initiative import brief, manners
from yanli.reading.model import outgoing, prompt
from yanli.store import notices, readings, turns
from yanli.store.journal import new_id
from yanli.store.readings import Reading
from yanli.store.turns import Turn

_KINDS = {"agenda", "overdue", "follow_up", "pattern"}
_NOTICES, _MESSAGES, _SEARCHED = 10, 60, 600
_AN_ANSWER = 300  # tokens


def offer(desk: Desk, tick: Tick) -> Work | None:
    """One call a day at most, and none unless something waits. A provider is shown only talk that it has seen."""
    journal = desk.journal
    if not brief.is_near(desk) or not manners.is_time_for(desk, "look", 0.5) or readings.running(journal):
        return None
    if not (shown := _gather(desk, tick)).notices:
        return None
    text = desk.redact(outgoing.write(shown, desk.language, desk.now))
    tokens = prompt.tokens_in(text)
    if to_read.spent_today(desk) + tokens + _AN_ANSWER > desk.settings.reading_tokens_per_day:
        return None
    manners.mark(desk, "look")
    seal = json.dumps([[notice.id for notice in shown.notices], [turn.number for turn in shown.said], _stamp(shown)])
    reading = readings.add(journal, Reading(new_id(), desk.clock, tick.host, False, "[]", 0, tokens, seal))
    return Work(reading.id, "completion", text, tick.host)


def _gather(desk: Desk, tick: Tick) -> Outgoing:
    journal = desk.journal
    waiting = [notice for notice in notices.in_state(journal, "waiting") if notice.kind in _KINDS and notice.turn]
    if not (waiting := [notice for notice in waiting if brief.can_wait(desk, notice)]):
        return Outgoing([], [])
    seen = readings.seen_by(journal, tick.host, desk.clock - 60 * manners.DAY)

    def may_see(turn: Turn | None) -> bool:
        if not turn or turn.role != "message" or turn.sender != "owner":
            return False
        return bool(turn.private) and (tick.reads_all or turn.number in seen) and batches.is_readable(desk, turn)

    told = [notice for notice in waiting if may_see(turns.get(journal, notice.turn))][:_NOTICES]
    sources = [turn for notice in told if (turn := turns.get(journal, notice.turn))]
    leading = [each for turn in sources for each in turns.spoken_before(journal, turn, 4) if may_see(each)]
    later = turns.with_owner_after(journal, min(turn.number for turn in sources), _SEARCHED) if sources else []
    topic = desk.reader.commitments.topic
    words = {word for notice in told for word in topic(notice.text)}
    likeliest = sorted(filter(may_see, later), key=lambda turn: (bool(words & topic(turn.brief)), turn.number))
    return Outgoing(told, sorted({*sources, *leading, *likeliest[-_MESSAGES:]}, key=lambda turn: turn.number))


def _stamp(shown: Outgoing) -> int:
    told = [(notice.id, notice.text, notice.state, notice.since) for notice in shown.notices]
    return zlib.crc32(repr([told, [turn.text for turn in shown.said]]).encode())


def finish(desk: Desk, reading: Reading, output: object, *, trusted: bool) -> None:
    """Nothing changes if the answer is unusable, or if anything that was shown has been sent, changed or forgotten."""
    journal, (ids, numbers, stamp) = desk.journal, json.loads(reading.shown)
    told = [notice for id in ids if (notice := notices.get(journal, id))]
    shown = Outgoing(told, [turn for number in numbers if (turn := turns.get(journal, number))])
    checked = outgoing.read(output, shown, desk.is_clean) if trusted and _stamp(shown) == stamp else None
    readings.change(journal, reading.id, status="ok" if checked else "void", shown="")
    for act in checked.acts if checked else ():
        if isinstance(act, DropNotice):
            notices.change(journal, act.notice, state="closed")
        elif isinstance(act, RewordNotice):
            notices.change(journal, act.notice, text=act.words)
            sources = outgoing.sources_of(next(notice for notice in told if notice.id == act.notice), shown)
            notices.note_sources(journal, act.notice, [turn.number for turn in sources])
