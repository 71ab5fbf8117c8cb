"""`yanli bridge`."""

import sys
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from yanli.bridge import Workspaces, serve
from yanli.cli.common import Folder, folder_of
from yanli.errors import YanliError
from yanli.hosts.openclaw import plugin_copy
from yanli.hosts.openclaw.adapter import Adapter
from yanli.hosts.programs import Programs
from yanli.store.journal import hurried


class Speaks(StrEnum):
    OPENCLAW = "openclaw"
    NONE = "none"


def bridge(
    workspace: Folder = None,
    host: Annotated[Speaks, typer.Option(help="For OpenClaw's plugin: take its hooks, not events.")] = Speaks.NONE,
) -> None:
    """Serve events as JSON lines on standard input and output. Example: yanli bridge --workspace DIR"""
    workspaces = Workspaces(folder_of(workspace))
    answers, sys.stdout = sys.stdout.buffer, sys.stderr  # a stray print would corrupt the stream
    if host == Speaks.OPENCLAW:
        plugin_copy.refresh()
    try:
        with suppress(YanliError), hurried(0), workspaces.get().desk():  # the first event reports what is wrong
            pass
        answer = Adapter(workspaces).answer if host == Speaks.OPENCLAW else Programs(workspaces).answer
        with suppress(BrokenPipeError):
            serve(answer, sys.stdin.buffer, answers)
    finally:
        workspaces.close()


def serve_if_plain(arguments: list[str]) -> bool:
    """To parse options, typer loads pydantic, and the bridge would hold those 8 MB for as long as its host runs."""
    match arguments:
        case ["--workspace", folder] if folder:
            bridge(Path(folder))
        case ["--host", "openclaw", "--workspace", folder] if folder:
            bridge(Path(folder), Speaks.OPENCLAW)
        case _:
            return False
    return True
