"""A rule that the owner speaks becomes a block that only the owner lifts."""

from collections.abc import Mapping
from datetime import datetime

from yanli.desk import Desk
from yanli.events import Message
from yanli.security import approvals, bans, go_aheads
from yanli.store.permissions import Hold, holds
from yanli.store.turns import Turn

_REACHES_HELPERS, _TASK_REACHES_HELPERS = 1800, 4 * 3600


def every(desk: Desk) -> list[Hold]:
    return [hold for hold in holds.where(desk.journal, "1 ORDER BY rowid DESC") if not _has_run_out(desk, hold)]


def _has_run_out(desk: Desk, hold: Hold) -> bool:
    end = bans.end_of(hold)
    return bool(end and end <= desk.now)


def in_force(desk: Desk, session: str, project: str | None, *, helper: bool = False) -> list[Hold]:
    """A helper may be working for any conversation, so what was lately said in one holds for it too."""
    return [
        hold
        for hold in every(desk)
        if (not project or hold.project in {None, project})
        and (hold.session in {None, session} or (helper and _is_recent(desk, hold)))
    ]


def _is_recent(desk: Desk, hold: Hold) -> bool:
    age = desk.clock - datetime.fromisoformat(hold.at).timestamp()
    return age < (_TASK_REACHES_HELPERS if hold.until == "ordered" else _REACHES_HELPERS)


def shown(desk: Desk, event: Message) -> list[Hold]:
    """In a shared chat they are enforced all the same, but their words are private."""
    return in_force(desk, event.session, event.project) if event.private and desk.settings.guard_holds != "off" else []


def hear(desk: Desk, turn: Turn, own: str, chances: Mapping[str, float]) -> list[Hold]:
    """Returns the holds that the owner has lifted."""
    for hold in holds.where(desk.journal, "1"):
        if (hold.until == "next" and hold.session == turn.session) or _has_run_out(desk, hold):
            holds.delete(desk.journal, hold.id)
    made = list(bans.read(desk, turn, own))
    # "Commit it, but don't push" lifts one hold and makes another. "Stop" lifts none.
    forbidden = {hold.action for hold in made}
    known = [hold for hold in in_force(desk, turn.session, turn.project) if not forbidden & {hold.action, "anything"}]
    if approvals.were_just_granted(desk):  # "you can send it", said of one held call, ends no standing rule
        known = [hold for hold in known if hold.until in {"told", "ordered"}]
    lifted = go_aheads.lifted(desk, turn, own, known, sounds_so=chances["lift"] >= 0.8) if known else []
    for hold in lifted:
        holds.delete(desk.journal, hold.id)
    for hold in made:
        if same := next((old for old in every(desk) if _meaning(old) == _meaning(hold)), None):
            go_aheads.note_met(desk, same, turn.session)
        else:
            holds.add(desk.journal, hold)
    return lifted


def _meaning(hold: Hold) -> object:
    return hold.action, hold.target, hold.session, hold.project, hold.until, bans.end_of(hold)
