"""The owner's own calendars, whose entries are read and never changed."""

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from yanli import durable
from yanli.desk import Desk
from yanli.errors import YanliError
from yanli.settings import config_folder
from yanli.store import agenda, notices
from yanli.store.agenda import Entry
from yanli.text import clean, clip, one_line
from yanli.wording import tell

_LONGEST = 160


@dataclass(frozen=True)
class Calendar:
    id: str
    source: str  # a file's whole path, or a feed's address, which is a secret
    workspace: str

    @property
    def is_a_feed(self) -> bool:
        return self.source.startswith(("http://", "https://"))

    @property
    def name(self) -> str:
        """What may be shown of it."""
        return (
            re.split("[/?#]", self.source.partition("://")[2])[0].rpartition("@")[2] if self.is_a_feed else self.source
        )


def list_file() -> Path:
    """Beside the settings, where no backup, export or synced folder takes a feed's address along."""
    return config_folder() / "calendars.json"


def _every() -> list[Calendar]:
    try:
        listed = json.loads(durable.read(list_file()).text or "[]")
        return [Calendar(**{name: str(value) for name, value in each.items()}) for each in listed]
    except (ValueError, TypeError, AttributeError):
        raise YanliError("bad_settings", tell("calendars_unreadable", path=list_file())) from None


def of(workspace: Path) -> list[Calendar]:
    return [each for each in _every() if each.workspace == str(workspace.resolve())]


def save(workspace: Path, calendars: Iterable[Calendar]) -> None:
    others = [each for each in _every() if each.workspace != str(workspace.resolve())]
    durable.make_private_folder(config_folder())
    with durable.replacing(list_file(), private=True) as file:
        file.write(json.dumps([asdict(each) for each in (*others, *calendars)], indent=2).encode())


def put(desk: Desk, calendar: str, found: Iterable[Entry]) -> None:
    """In place of what that calendar had. Each entry's id need only tell it from the others there."""
    gone = {each.id: each for each in agenda.of_calendars(desk.journal) if each.calendar == calendar}
    for new in {each.id: each for each in (_as_ours(desk, calendar, each) for each in found)}.values():
        if not gone.pop(new.id, None):
            agenda.add(desk.journal, new)
    for id in gone:
        notices.close_about(desk.journal, id)
        agenda.delete(desk.journal, id)


def _as_ours(desk: Desk, calendar: str, entry: Entry) -> Entry:
    """Anyone who can send an invitation can word its title. One that is changed or moved is a new entry."""
    text = desk.redact(one_line(clean(entry.text[:2000])))
    text = desk.say("entry_withheld") if desk.suspect(text) else clip(text, _LONGEST) or desk.say("entry_untitled")
    told = f"{calendar}\n{entry.id}\n{text}\n{entry.day} {entry.time} {entry.end_time} {entry.last_day}"
    id = hashlib.sha256(told.encode(errors="replace")).hexdigest()[:12]
    return replace(entry, id=id, text=text, at=desk.at, calendar=calendar)
