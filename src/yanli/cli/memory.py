"""The commands that read and change the memory."""

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from typing import Annotated

import typer

from yanli import engine
from yanli.cli.common import OWNER, AsJson, Folder, Yes, at_a_terminal, opened, print_json, run_by_an_agent
from yanli.engine import commands, erasing, forgetting, indexing
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
from yanli.events import Forget, Ready, Remember, Search
from yanli.memory import long_term
from yanli.store import index as passages
from yanli.text import clip, one_line
from yanli.wording import tell


def remember(
    words: Annotated[list[str], typer.Argument(metavar="TEXT", help="What to keep, in any language.")],
    workspace: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Keep a fact or a rule. Example: yanli remember "my locker is number 214" """
    with opened(workspace, create=True) as memory:
        memory.meaning.load()
        answer = engine.handle(memory, Remember(" ".join(words), **OWNER))
    if as_json:
        print_json(asdict(answer))
    else:
        print(*(f"{fact.id}  {fact.text}" for fact in answer.captured), answer.note, sep="\n")
    raise typer.Exit(0 if answer.captured else 1)


def search(
    words: Annotated[list[str], typer.Argument(metavar="TEXT", help="Words or a question. It may name a day.")],
    workspace: Folder = None,
    limit: Annotated[int, typer.Option(min=1, help="The most hits to show.")] = 10,
    as_json: AsJson = False,
) -> None:
    """Search facts, past turns and your Markdown files. Example: yanli search "what did we decide last Tuesday" """
    with opened(workspace) as memory:
        with suppress(YanliError), _progress("indexing_notes") as progress:  # no background outlives this command
            indexing.read_for(memory.unlocked_desk(), math.inf, commands.FOR_THE_LOCK, progress)
        answer = engine.handle(memory, Search(" ".join(words), limit=limit, **OWNER))
    if as_json:
        return print_json(asdict(answer))
    for hit in answer.hits:
        marks = [hit.at[:10], hit.source, hit.fact, tell("hit_outdated") if hit.outdated else None]
        print(f"{clip(one_line(hit.text), 300)}\n    {' · '.join(filter(None, marks))}")
    return None if answer.hits else print(tell("no_hits"))


def forget(
    words: Annotated[list[str] | None, typer.Argument(metavar="TEXT", help="Some of its words, or its id.")] = None,
    fact: Annotated[str | None, typer.Option(metavar="ID", help="The id of the fact or turn to forget.")] = None,
    undo: Annotated[
        bool, typer.Option("--undo", help="Bring back what you last forgot in a chat, within a day.")
    ] = False,
    everywhere: Annotated[
        bool, typer.Option("--everywhere", help="Also erase every other sentence that has the words.")
    ] = False,
    keep: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Spare a listed record; repeat it for more.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List what would go, and erase nothing.")] = False,
    workspace: Folder = None,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Erase something for good, with all that came from it. Example: yanli forget "my locker number" """
    if undo:
        with opened(workspace) as memory:
            note = commands.undo_forget(memory)
        return print_json({"note": note}) if as_json else print(note)
    text = " ".join(words or [])
    if not text and not fact:
        raise YanliError("bad_field", tell("forget_what"))
    with opened(workspace) as memory:
        with memory.desk(thorough=True) as desk:
            id = fact or (text if forgetting.is_an_id(desk, text) else None)
        event = Forget(None if id else text, fact=id, everywhere=everywhere, keep=tuple(keep or ()), **OWNER)
        event = replace(event, cautious=run_by_an_agent())
        reach = erasing.plan(memory, event)
        going = erasing.listed(reach)
        with memory.journal.transaction(write=False):
            copies = [str(file) for file in erasing.copies_of(memory.journal)]
        if not as_json:
            _show(going, copies)
        if dry_run:
            note = " ".join(filter(None, [tell("forget_dry_run" if going else "nothing_removed"), reach.target.remark]))
            listing = {"forgotten": [], "note": note, "records": [asdict(each) for each in going], "copies": copies}
            return print_json(listing) if as_json else print(note)
        if going and at_a_terminal() and not (yes or as_json):
            typer.confirm(tell("forget_confirm"), abort=True)
        answer = erasing.erase(memory, event, reach)
    return print_json(asdict(answer)) if as_json else print(answer.note)


def _show(going: list[erasing.Listed], copies: list[str]) -> None:
    for each in going:
        kind = tell(f"goes_{each.kind}") if each.whole else tell("goes_part", kind=tell(f"goes_{each.kind}"))
        marks = " · ".join(filter(None, [kind, each.at[:10], clip(one_line(each.place), 60), each.id]))
        print(f"{marks}\n    {clip(one_line(each.text), 300)}")
    if going and copies:
        print(tell("forget_copies"), *(f"    {file}" for file in copies), sep="\n")


def index(workspace: Folder = None) -> None:
    """Bring the search index and MEMORY.md up to date. Example: yanli index"""
    with opened(workspace, create=True) as memory:
        semantic = catch_up(memory)
    print(tell("indexed" if semantic else "indexed_keywords"))


def catch_up(memory: Workspace) -> bool:
    """Returns whether search is semantic."""
    desk = memory.unlocked_desk()
    with _progress("indexing_notes") as progress:
        indexing.read_all(desk, progress)
    with memory.desk(embed_after=False) as desk:
        long_term.promote(desk)
        waiting = passages.count_unembedded(desk.journal)
    memory.meaning.load()
    with _progress("indexing", waiting) as progress:
        indexing.embed_all(desk, progress)
    return engine.handle(memory, Ready()).semantic


@contextmanager
def _progress(label: str, total: int | None = None) -> Iterator[Callable[[int], object]]:
    if not sys.stderr.isatty():
        yield int
        return
    from tqdm import tqdm

    with tqdm(total=total, desc=tell(label), unit="", delay=1, leave=False) as bar:
        yield bar.update
