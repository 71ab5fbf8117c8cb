"""Speaking the owner's language at the terminal."""

import locale
import os
from contextlib import suppress
from typing import Any

from yanli.cli.common import folder_of, opened
from yanli.errors import YanliError
from yanli.settings import load_settings
from yanli.store.journal import Journal
from yanli.wording import speak, spoken, table, tell


def choose() -> None:
    """The settings decide, else what the owner has written so far, else the system. Opening a workspace asks it."""
    system = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    with suppress(ValueError):
        system = system or locale.getlocale()[0]  # Windows says "Chinese (Simplified)_China"
    speak("zh" if (system or "").lower().startswith(("zh", "chinese")) else "en")
    with suppress(YanliError, OSError):  # the command reports these, if they concern it
        if setting := load_settings().language:
            speak("zh" if setting == "zh" else "en")
        elif Journal(folder_of(None)).path.exists():
            with opened(None):
                pass


def word_help(command: Any) -> None:
    """Help is written in English beside the code, and `data/help.toml` has it in Chinese."""
    summary, _, example = (command.help or "").partition(" Example: ")
    command.help = _worded(summary) + (f"\n\n\b\n{tell('example', command=example.strip())}" if example else "")
    command.short_help = _worded(summary)
    for parameter in command.params:
        parameter.help = parameter.help and _worded(parameter.help)
    for each in getattr(command, "commands", {}).values():
        word_help(each)


def _worded(english: str) -> str:
    return str(table("help").get(english, english)) if spoken() == "zh" else english
