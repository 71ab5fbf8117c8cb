"""Which group the owner means."""

import re

from yanli.acts.sharing import Fit
from yanli.desk import Desk
from yanli.events import Message
from yanli.store import shares
from yanli.store.shares import Group
from yanli.text import clean, clip, one_line, quote

_TITLE = 60


def note(desk: Desk, event: Message) -> None:
    if event.audience == "shared" and not event.imported:
        chat = one_line(clean(event.chat or "")) or event.session
        title = clip(one_line(desk.redact(clean((event.chat_name or "")[:1000]))), _TITLE)
        shares.note_group(desk.journal, event.session, chat, title, by_owner=event.sender == "owner")


def named(desk: Desk, name: str, here: str | None) -> tuple[list[Group], Fit]:
    """The groups that a name may mean, said in the group `here` or in private. With none, the one `here`.

    Anybody can give a group a title, so a title is sure only where the owner has written.
    """
    every, fit_of = shares.groups(desk.journal), desk.reader.sharing.fit_of_group
    present = [each for each in every if each.chat == here]
    if not name:
        return (present, Fit.SURE) if present else (every, Fit.NONE)
    if called := [each for each in every if each.chat == name or fit_of(name, each.called) == Fit.SURE]:
        return called, Fit.SURE if len(called) == 1 else Fit.LOOSE
    fits = {each: max(fit_of(name, _title(each)), min(fit_of(name, each.called), Fit.LOOSE)) for each in every}
    if not (best := max(fits.values(), default=Fit.NONE)):
        return present or every, Fit.NONE
    found = [each for each in every if fits[each] == best]
    return found, best if len(found) == 1 and found[0].attended else Fit.LOOSE


def addressed(desk: Desk, to: str) -> str | None:
    """The group that a tool's address such as "telegram:-100" or "#team" surely is."""
    found = [
        each.chat
        for each in shares.groups(desk.journal)
        if _last_part(each.chat) == _last_part(to) or (to.startswith("#") and each.title == to)
    ]
    return found[0] if len(found) == 1 else None


def _last_part(address: str) -> str:
    return re.split(r"[:/]", address.lower())[-1]


def _title(group: Group) -> str:
    """Where a host gives none, it may have named the conversation."""
    return group.title or _last_part(group.chat)


def label(group: Group) -> str:
    name = group.title or group.called
    return f"{quote(name)} ({group.chat})" if name else group.chat


def label_of(desk: Desk, chat: str) -> str:
    return next((label(each) for each in shares.groups(desk.journal) if each.chat == chat), chat)
