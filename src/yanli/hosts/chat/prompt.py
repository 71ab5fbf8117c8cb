"""Reading what the owner types, and showing what falls due while they do not."""

import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from types import ModuleType

from yanli import durable

_PROMPT, _GOES_ON = "> ", "… "
_TICK_SECONDS = 10


def piped_line() -> str:
    """Bytes, because a pipe's encoding is not the console's. Raises EOFError at the end."""
    if not (line := sys.stdin.buffer.readline()):
        raise EOFError
    return durable.decode(line).text


class Prompt:
    def __init__(self, due: Callable[[], str], show: Callable[[str], None]) -> None:
        self._due, self._show = due, show
        self._readline = _line_editing()

    def read(self) -> str:
        """One message. A line that ends in a backslash goes on. Raises EOFError on Ctrl-D."""
        typed = threading.Event()
        watcher = threading.Thread(target=self._watch, args=(typed,), name="yanli-notices")
        watcher.start()
        try:
            lines = [input(_PROMPT)]
            while lines[-1] == "\\" or lines[-1].endswith(" \\"):  # but not a Windows folder
                lines[-1:] = [lines[-1][:-1].rstrip(), input(_GOES_ON)]
            return "\n".join(lines)
        finally:
            typed.set()
            watcher.join()

    def _watch(self, typed: threading.Event) -> None:
        while not typed.wait(_TICK_SECONDS):
            if notices := self._due():
                print("\a", flush=True)
                self._show(notices)
                print(_PROMPT, self._readline.get_line_buffer() if self._readline else "", sep="", end="", flush=True)


def _line_editing() -> ModuleType | None:
    """Windows has no readline, and its console edits lines itself."""
    with suppress(ImportError):
        import readline

        if sys.platform != "win32" and "libedit" not in (readline.__doc__ or ""):
            readline.parse_and_bind("set enable-bracketed-paste on")  # so that a paste is one message
        return readline
    return None
