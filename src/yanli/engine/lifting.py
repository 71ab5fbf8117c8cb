"""Listing the holds and lifting one, outside any conversation."""

from dataclasses import dataclass

from yanli.desk import Desk
from yanli.errors import YanliError
from yanli.memory import capture, scope
from yanli.security import hold_wording, holds
from yanli.store import notices, permissions
from yanli.store.permissions import Hold
from yanli.wording import tell


@dataclass(frozen=True)
class Listed:
    hold: Hold
    what: str
    where: str
    until: str


def listed(desk: Desk) -> list[Listed]:
    """Newest first."""
    return [
        Listed(hold, hold_wording.what(desk, hold), _where(desk, hold), hold_wording.until(desk, hold))
        for hold in holds.every(desk)
    ]


def _where(desk: Desk, hold: Hold) -> str:
    places = [desk.say("hold_in_conversation", name=hold.session)] if hold.session else []
    places += [desk.say("hold_in_named_project", name=scope.name_of(hold.project))] if hold.project else []
    return desk.say("hold_and").join(places) or desk.say("hold_everywhere")


def lift(desk: Desk, id: str) -> Hold:
    """The caller has made sure that the owner asks, and not an agent."""
    if not (hold := permissions.holds.get(desk.journal, id)):
        raise YanliError("not_found", tell("no_such_hold", id=repr(id)))
    permissions.holds.delete(desk.journal, id)
    notices.close_about(desk.journal, id)
    capture.take_back(desk, hold)
    return hold
