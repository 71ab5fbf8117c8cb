"""`yanli incognito`."""

from enum import StrEnum
from typing import Annotated

import typer

from yanli.cli.common import Folder, opened
from yanli.engine import commands


class Switch(StrEnum):
    on = "on"
    off = "off"


def incognito(
    switch: Annotated[Switch, typer.Argument(help="Whether to go off the record.")] = Switch.on,
    session: Annotated[str | None, typer.Option(metavar="KEY", help="One conversation's key. Default: all.")] = None,
    workspace: Folder = None,
) -> None:
    """Go off the record, until you turn it off. Example: yanli incognito off"""
    with opened(workspace) as memory:
        print(commands.incognito(memory, session, on=switch == Switch.on))
