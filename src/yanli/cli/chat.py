"""`yanli chat`."""

from typing import Annotated

import typer

from yanli.cli.common import Folder, opened


def chat(
    workspace: Folder = None,
    resume: Annotated[bool, typer.Option("--resume", "-r", help="Go on with the last conversation.")] = False,
    model: Annotated[
        str, typer.Option(metavar="PROVIDER:NAME", help="The model. Default: `model` in the settings.")
    ] = "",
    url: Annotated[str, typer.Option("--url", metavar="URL", help="The model's address, if not the usual one.")] = "",
) -> None:
    """Talk to Yanli's own agent. Example: yanli chat --model deepseek:deepseek-flash"""
    from yanli.hosts.chat import terminal  # the model libraries take over a second to load

    with opened(workspace, create=True) as memory:
        raise typer.Exit(terminal.run(memory, resume=resume, model=model, url=url))
