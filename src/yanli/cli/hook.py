"""`yanli hook`. Hosts reach the client through `__main__`, which is quicker; this gives the help and the errors."""

from typing import Annotated

import typer

from yanli.hosts.coding import client
from yanli.hosts.coding.catalog import HOSTS


def hook(
    host: Annotated[str, typer.Argument(metavar="HOST", help=f"One of {', '.join(HOSTS)}.")],
    workspace: Annotated[
        str | None, typer.Option(metavar="DIR", help="The workspace. Default: the one that setup chose.")
    ] = None,
    config: Annotated[str | None, typer.Option(metavar="DIR", help="The settings' folder, as in YANLI_CONFIG.")] = None,
    models: Annotated[
        str | None, typer.Option(metavar="DIR", help="The search model's folder, as in YANLI_MODELS.")
    ] = None,
) -> None:
    """Answer one hook on standard input. Hosts run this for you. Example: yanli hook codex < payload.json"""
    raise typer.Exit(client.run(host, workspace, config, models))
