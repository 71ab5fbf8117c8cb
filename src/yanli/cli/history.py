"""`yanli import`."""

import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Annotated

import typer
from tqdm import tqdm

from yanli.cli.common import AsJson, Folder, folder_of, opened, print_json
from yanli.cli.memory import catch_up
from yanli.errors import YanliError
from yanli.host_events import ImportAnswer
from yanli.hosts.history import importing
from yanli.hosts.history.entries import Entry, Troubles, oldest_first
from yanli.wording import tell


def import_(
    sources: Annotated[
        list[str] | None, typer.Argument(metavar="HOST|PATH", help="A host, or a file or folder. Default: every host.")
    ] = None,
    workspace: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Learn from earlier conversations. It is safe to repeat. Example: yanli import claude-code"""
    usual, troubles = importing.usual_places(), Troubles()
    if missing := next((each for each in sources or () if each not in usual and not _path(each).exists()), None):
        raise YanliError("not_found", tell("import_missing", path=_path(missing), hosts=", ".join(usual)))
    places = [place for each in sources or usual for place in usual.get(each) or [_path(each)]]
    # Oldest first, so that a correction comes after what it corrects.
    found = oldest_first(entry for place in places for entry in importing.read(place, troubles))
    answers = _store(found, workspace)

    passed_over = sum((Counter(each.passed_over) for each in answers), Counter[str](troubles.passed_over))
    senders = ", ".join(f"{name} ({count})" for name, count in troubles.unknown_senders.most_common(10))
    notes = [tell("import_unreadable", path=path, cause=cause) for path, cause in troubles.unreadable.items()]
    notes += [tell(f"passed_over_{reason}", count=count, senders=senders) for reason, count in (+passed_over).items()]
    figures = {name: sum(getattr(each, name) for each in answers) for name in ("turns", "facts", "known")}
    figures["conversations"] = len({each.session for each in found})
    if as_json:
        print_json(figures | {"passed_over": +passed_over, "notes": notes})
    else:
        nothing = tell("import_nothing", where=", ".join(map(str, places)))
        print(tell("imported", **figures) if found or passed_over.keys() - {"other_files"} else nothing)
        print(*notes, sep="\n", end="\n" * bool(notes), file=sys.stderr)
    raise typer.Exit(1 if troubles.unreadable else 0)


def _path(given: str) -> Path:
    return Path(given).expanduser()


def _store(found: list[Entry], workspace: Path | None) -> list[ImportAnswer]:
    home_of, by_home, answers = importing.homes(), defaultdict(list), []
    for entry in found:
        by_home[workspace or home_of(entry)].append(entry)
    for home, entries in by_home.items():
        with opened(home, create=True) as memory:
            memory.meaning.load()
            with tqdm(total=len(entries), desc=tell("importing"), unit="", disable=None) as bar:
                answers.append(importing.store(memory, folder_of(home), entries, bar.update))
            catch_up(memory)
    return answers
