"""`yanli import`."""

import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Annotated

import typer
from tqdm import tqdm

from yanli.cli.memory import catch_up
from yanli.cli.shared import AsJson, Folder, folder_of, opened, print_json
from yanli.errors import YanliError
from yanli.hosts.history import importing
from yanli.hosts.history.entries import Entry, Troubles
from yanli.wording import tell


def import_(
    sources: Annotated[
        list[str] | None, typer.Argument(metavar="[HOST or PATH]...", help="Default: every host's own folder.")
    ] = None,
    workspace: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Learn from earlier conversations. It is safe to repeat. Example: yanli import claude-code"""
    usual, troubles = importing.usual_places(), Troubles()
    places = [usual.get(each) or Path(each).expanduser() for each in sources or usual]
    if missing := next((each for each in places if each not in usual.values() and not each.exists()), None):
        raise YanliError("not_found", tell("import_missing", path=missing, hosts=", ".join(usual)))
    # Oldest first, so that a correction comes after what it corrects.
    found = sorted((entry for place in places for entry in importing.read(place, troubles)), key=lambda each: each.at)
    counts = _store(found, workspace)

    notes = [tell("import_unreadable", path=path, cause=cause) for path, cause in troubles.unreadable.items()]
    notes += [tell("import_torn", count=troubles.torn)] if troubles.torn else []
    notes += [tell("import_no_owner", count=troubles.unknown_senders)] if troubles.unknown_senders else []
    notes += [tell("import_scripted", count=troubles.scripted)] if troubles.scripted else []
    figures = {name: counts[name] for name in ("turns", "facts", "known")}
    figures["conversations"] = len({each.session for each in found})
    if as_json:
        print_json(figures | {"notes": notes})
    else:
        print(tell("imported", **figures) if found else tell("import_nothing", where=", ".join(map(str, places))))
        print(*notes, sep="\n", end="\n" * bool(notes), file=sys.stderr)
    raise typer.Exit(1 if troubles.unreadable else 0)


def _store(found: list[Entry], workspace: Path | None) -> Counter[str]:
    home_of, by_home, counts = importing.homes(), defaultdict(list), Counter[str]()
    for entry in found:
        by_home[workspace or home_of(entry)].append(entry)
    for home, entries in by_home.items():
        with opened(home, create=True) as memory:
            memory.meaning.load()
            with tqdm(total=len(entries), desc=tell("importing"), unit="", disable=None) as bar:
                counts.update(vars(importing.store(memory, folder_of(home), entries, bar.update)))
            catch_up(memory)
    return counts
