"""An order for one case lifts a hold for that case."""

from yanli.acts.permissions import Waive
from yanli.desk import Desk
from yanli.effects import Effects, steps
from yanli.security import breaches
from yanli.security.breaches import Breach
from yanli.store import actions, acts, conversations
from yanli.store.permissions import Hold


def cover(desk: Desk, session: str, hold: Hold, breach: Breach, does: Effects) -> bool:
    """Only the message that the agent is working on counts."""
    request = conversations.get(desk.journal, session).last_message
    orders = [each for each in acts.of_kind(desk.journal, request, Waive) if each.hold == hold.id and each.sure]
    fits = any((each.names_it or breach == "possible") and breaches.is_the_case(each.target, does) for each in orders)
    return fits and (hold.action == "change" or not _is_done(desk, session, request, does))


def _is_done(desk: Desk, session: str, request: int | None, does: Effects) -> bool:
    """ "Push it this once" is one push."""
    approach = steps.approach("shell", steps.on_one_line(does.text)) if does.calls else None
    made = actions.of_request(desk.journal, session, request)
    return any(each.outcome == "ok" and each.approach == approach for each in made)
