"""A rule that the owner speaks becomes a block that only the owner lifts."""

from dataclasses import replace
from datetime import datetime

from yanli.acts.permissions import Forbid
from yanli.desk import Desk
from yanli.effects import projects
from yanli.events import Message
from yanli.store import changes, notices, turns
from yanli.store.journal import new_id
from yanli.store.permissions import VAGUE, Hold, holds
from yanli.store.state import Slot
from yanli.store.turns import Turn

# Seconds for which a hold of one conversation also binds sub-agents: any hold, and one that waits for an order.
_REACHES_HELPERS, _TASK_REACHES_HELPERS = 1800, 4 * 3600
_MET = Slot[dict[str, str]]("holds met", {})  # by hold, the conversation in which it last stopped a call


def every(desk: Desk) -> list[Hold]:
    """Newest first."""
    return holds.where(desk.journal, "ends IS NULL OR ends > ? ORDER BY rowid DESC", desk.clock)


def in_force(desk: Desk, session: str, project: str | None, *, helper: bool = False) -> list[Hold]:
    """A helper may be working for any conversation, so what was lately said in one holds for it too."""
    return [
        hold
        for hold in every(desk)
        if (not (project and hold.project) or projects.same(hold.project, project))
        and (hold.session in {None, session} or (helper and hold.until != "guessed" and _is_recent(desk, hold)))
    ]


def is_its_time(desk: Desk, hold: Hold) -> bool:
    if "-" not in hold.during:
        return not hold.during or f"{desk.now:%w}" in hold.during
    (start, _, end), now = hold.during.partition("-"), f"{desk.now:%H:%M}"
    return start <= now < end if start < end else not end <= now < start


def _is_recent(desk: Desk, hold: Hold) -> bool:
    age = desk.clock - datetime.fromisoformat(hold.at).timestamp()
    is_of_a_task = hold.until == "ordered" or (hold.until == "told" and hold.action == "send")
    return age < (_TASK_REACHES_HELPERS if is_of_a_task else _REACHES_HELPERS)


def shown(desk: Desk, event: Message) -> list[Hold]:
    """In a shared chat they are enforced all the same, but their words are private. A guess is no rule to show."""
    if not event.private or desk.settings.guard_holds == "off":
        return []
    return [hold for hold in in_force(desk, event.session, event.project) if hold.until != "guessed"]


def end_passing(desk: Desk, session: str) -> None:
    """A new message ends the holds that lasted until it."""
    for hold in holds.where(desk.journal, "(until = 'next' AND session = ?) OR ends <= ?", session, desk.settled):
        holds.delete(desk.journal, hold.id)


def called_for(desk: Desk, turn: Turn, act: Forbid) -> Hold:
    target, until = act.target, act.until
    if not act.sure and until == "next":
        target = VAGUE
    elif not act.sure:
        until = "guessed"
    session = turn.session if act.here or not act.sure else None
    project = None if act.everywhere or act.action == "anything" else turn.project
    ends = act.ends.timestamp() if act.ends else None
    terms = act.action, target, session, project, until
    return Hold(new_id(), act.words, desk.at, *terms, turn.number, ends, act.during)


def add(desk: Desk, turn: Turn, act: Forbid) -> Hold | None:
    """None if it stood already."""
    hold = called_for(desk, turn, act)
    same = next((old for old in every(desk) if is_same(old, hold)), None)
    if same and not changes.is_removed(desk.journal, same.id):
        note_met(desk, same, turn.session)
        if same.ends and (not hold.ends or hold.ends > same.ends):
            holds.change(desk.journal, same.id, ends=hold.ends)
        return None
    if same:  # another machine has lifted it, and is to hear that it was said again
        holds.delete(desk.journal, same.id)
        notices.close_about(desk.journal, same.id)
    return holds.add(desk.journal, hold)


def confirm(desk: Desk, guess: Hold) -> Hold:
    """The owner says that it was meant. It then blocks, in every conversation, until their go-ahead."""
    hold = replace(guess, until="told", session=None)
    holds.delete(desk.journal, guess.id)  # a guess has no line in the file of holds, and adding gives it one
    return next((old for old in every(desk) if is_same(old, hold)), None) or holds.add(desk.journal, hold)


def is_same(one: Hold, other: Hold) -> bool:
    meanings = {(each.action, each.target, each.session, each.until, each.during) for each in (one, other)}
    return len(meanings) == 1 and projects.same(one.project, other.project)


def note_met(desk: Desk, hold: Hold, session: str) -> None:
    """The owner's go-ahead may come in the conversation where the hold was met."""
    met = _MET.get(desk.journal) | {hold.id: session}
    _MET.set(desk.journal, dict(list(met.items())[-50:]))


def is_at_issue(desk: Desk, hold: Hold, session: str) -> bool:
    said = turns.get(desk.journal, hold.turn)
    return session in {said and said.session, _MET.get(desk.journal).get(hold.id)}
