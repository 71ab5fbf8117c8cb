"""`yanli ui`."""

import threading
import webbrowser
from contextlib import suppress
from typing import Annotated

import typer

from yanli.cli.common import Folder, at_a_terminal, opened, run_by_an_agent
from yanli.wording import tell


def ui(
    workspace: Folder = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, show_default=False, help="The port to listen on. Default: any free one.")
    ] = 0,
    no_open: Annotated[bool, typer.Option("--no-open", help="Print the address, and open no browser.")] = False,
) -> None:
    """Open the review page, to see and correct what Yanli remembers and does. Example: yanli ui --port 8765"""
    from yanli.web import app, server  # these would slow `yanli --help`
    from yanli.web.gate import Gate

    may_approve = at_a_terminal() and not run_by_an_agent()
    with opened(workspace) as memory, server.listen(port) as listener:
        gate = Gate(listener.getsockname()[1])
        site = app.build(memory, gate, may_approve=may_approve)
        limits = [] if may_approve else [tell("web_no_terminal")]
        with suppress(KeyboardInterrupt):
            print(tell("web_address", address=gate.address), *limits, tell("web_stop"), sep="\n", flush=True)
            if not no_open:  # a text browser would block
                threading.Thread(target=webbrowser.open, args=[gate.address_for_one_use()], daemon=True).start()
            server.serve(site, listener)
