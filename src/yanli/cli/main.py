"""The `yanli` command."""

import io
import logging
import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from yanli import wire
from yanli.cli import language
from yanli.cli.common import print_json
from yanli.errors import YanliError, explain

# Each command with its module, in the order of the help.
COMMANDS = {
    "setup": "setup",
    **dict.fromkeys(("remember", "search", "forget"), "memory"),
    "incognito": "incognito",
    "share": "share",
    "why": "why",
    **dict.fromkeys(("status", "doctor"), "health"),
    "ui": "ui",
    "chat": "chat",
    **dict.fromkeys(("heartbeat", "inbox", "remind", "onboard", "daemon"), "initiative"),
    **dict.fromkeys(("agenda", "calendars"), "agenda"),
    "jobs": "jobs",
    **dict.fromkeys(("proposals", "migrate-tool"), "conduct"),
    **dict.fromkeys(("approve", "holds", "vet", "audit", "install-policy"), "security"),
    "undo": "undo",
    "import": "history",
    "read": "read",
    **dict.fromkeys(("export", "backup", "restore"), "copies"),
    "index": "memory",
    **dict.fromkeys(("owner", "uninstall"), "setup"),
    "bridge": "bridge",
    "hook": "hook",
    "mcp": "mcp",
}


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"yanli {version('yanli')}")
        raise typer.Exit


def about(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Makes your AI agent remember, follow through and act unasked."""


def build(wanted: str | None = None) -> typer.Typer:
    """A command that is named is loaded alone, which keeps it quick and the bridge small."""
    app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback()(about)
    for name in [wanted] if wanted in COMMANDS else COMMANDS:
        module = import_module(f"yanli.cli.{COMMANDS[name]}")
        if name == "jobs":
            app.add_typer(module.app, name=name)
        else:
            function = getattr(module, "import_" if name == "import" else name.replace("-", "_"))
            app.command(name, hidden=name == "install-policy")(function)
    return app


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows pipes default to a code page
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    logging.basicConfig(format="yanli: %(message)s")
    try:
        language.choose()
        if sys.argv[1:2] == ["bridge"] and import_module("yanli.cli.bridge").serve_if_plain(sys.argv[2:]):
            return
        command = typer.main.get_command(build(sys.argv[1] if len(sys.argv) > 1 else None))
        language.word_help(command)
        command(prog_name="yanli")
    except (YanliError, OSError) as caught:
        error = caught if isinstance(caught, YanliError) else explain(caught, Path(caught.filename or "."))
        if "--json" in sys.argv:
            print_json(wire.write_error(error))
        sys.exit(f"yanli: {error.message}")
