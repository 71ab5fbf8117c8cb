"""An order for one case lifts a hold for that case."""

from yanli.acts.permissions import Waive
from yanli.desk import Desk
from yanli.effects import Effects, steps
from yanli.security import breaches, targets
from yanli.security.breaches import Breach
from yanli.store import actions, acts, conversations
from yanli.store.permissions import VAGUE, Hold, parts_of


def cover(desk: Desk, session: str, hold: Hold, breach: Breach, does: Effects) -> bool:
    """Only the message that the agent is working on counts."""
    request = conversations.get(desk.journal, session).last_message
    orders = [each for each in acts.of_kind(desk.journal, request, Waive) if each.hold == hold.id and each.sure]
    orders = [each for each in orders if not _has_reached_them(desk, session, request, each.target, does)]
    fits = any((each.names_it or breach == "possible") and breaches.is_the_case(each.target, does) for each in orders)
    return fits and (hold.action == "change" or not _is_done(desk, session, request, does))


def _has_reached_them(desk: Desk, session: str, request: int | None, case: str, does: Effects) -> bool:
    """ "Email the landlord" is about one person, so once that is done it covers nobody else."""
    people = parts_of(case)[1]
    who = people.removesuffix(VAGUE).strip()
    if who == people or not who.isascii() or who.endswith("s") or not does.to or targets.is_among(case, does.to):
        return False
    made = actions.of_request(desk.journal, session, request)
    return any(each.outcome == "ok" and each.tool == "send" and targets.is_among(who, each.text) for each in made)


def _is_done(desk: Desk, session: str, request: int | None, does: Effects) -> bool:
    """ "Push it this once" is one push."""
    approach = steps.approach("shell", steps.on_one_line(does.text)) if does.calls else None
    made = actions.of_request(desk.journal, session, request)
    return any(each.outcome == "ok" and each.approach == approach for each in made)
