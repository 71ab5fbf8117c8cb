"""What came just before a message, which a short one leans on."""

from datetime import datetime, timedelta

from yanli.desk import Desk
from yanli.store import turns
from yanli.store.turns import Turn
from yanli.text import sentences
from yanli.wording import cue

_FRESH = timedelta(hours=3)


def by_owner(desk: Desk, turn: Turn) -> Turn | None:
    last = next((each for each in _before(desk, turn) if each.role == "message"), None)
    return last if last and last.sender == "owner" and desk.now - datetime.fromisoformat(last.at) < _FRESH else None


def by_agent(desk: Desk, turn: Turn) -> Turn | None:
    """None also where the host does not pass replies on."""
    return next((each for each in _before(desk, turn)[:1] if each.role == "reply"), None)


def questions(reply: Turn) -> list[str]:
    return [each for each in sentences(reply.text[-2000:]) if cue("question").search(each)]


def _before(desk: Desk, turn: Turn) -> list[Turn]:
    latest = turns.latest(desk.journal, turn.session, 40)
    return [each for each in latest if each.number < turn.number and each.role in {"message", "reply"}]
