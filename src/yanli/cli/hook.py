"""`yanli hook`. Hosts reach the client through `__main__`, which is quicker; this gives the help and the errors."""

from typing import Annotated

import typer

from yanli.hosts.coding import client
from yanli.hosts.coding.catalog import HOSTS


def hook(
    host: Annotated[str, typer.Argument(metavar="HOST", help=", ".join(HOSTS))],
    workspace: Annotated[str | None, typer.Option(metavar="DIR", help="Default: the one that setup chose.")] = None,
    config: Annotated[str | None, typer.Option(metavar="DIR", help="As YANLI_CONFIG.")] = None,
    models: Annotated[str | None, typer.Option(metavar="DIR", help="As YANLI_MODELS.")] = None,
) -> None:
    """Answer one of a host's hooks, read from standard input. Example: yanli hook codex < payload.json"""
    raise typer.Exit(client.run(host, workspace, config, models))
