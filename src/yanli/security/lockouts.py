"""Changes made in the name of security that can lock the owner out of their machine."""

from collections.abc import Iterator
from pathlib import Path

from yanli.acts.orders import Subject
from yanli.desk import Desk
from yanli.effects import Effects, files
from yanli.security import requests
from yanli.store import conversations
from yanli.wording import cue

_MESSAGES = 3  # for which an order stands


def need_a_yes(desk: Desk, session: str, does: Effects, folder: Path, *, may_order: bool) -> bool:
    """Unless the owner has ordered that very kind of change. "Harden this server" names none."""
    if not (at_risk := set(_at_risk(does, folder))):
        return False
    conversation = conversations.get(desk.journal, session)
    return not (may_order and all(requests.order_an_edit(desk, conversation, each, "", _MESSAGES) for each in at_risk))


def _at_risk(does: Effects, folder: Path) -> Iterator[Subject]:
    if any(cue("login_file", "guarded").search(path.as_posix()) for path in does.writes):
        yield "login"
    for call, here in files.placed(does.calls[:300], folder):
        line = call.line[:4000]
        if cue("locks_firewall", "guarded").match(line) and not call.matches("only_pretends"):
            yield "firewall"
        elif cue("locks_login", "guarded").match(line) and not call.matches("only_pretends"):
            yield "login"
        elif cue("changes_a_tree", "guarded").match(line) and not cue("keeps_owners_access", "guarded").match(line):
            trees = (files.resolve(here, word.removesuffix("*") or ".") for word in call.operands[1:100])
            if any(
                each == Path.home().resolve() or cue("vital_folder", "guarded").match(each.as_posix()) for each in trees
            ):
                yield "ownership"
