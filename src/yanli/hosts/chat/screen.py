"""Where the agent's work is shown, and where the owner is asked."""

import sys
from contextlib import suppress

from yanli.text import clean

_YES = {"y", "yes", "是", "是的", "好", "确认", "批准", "同意"}


class Screen:
    """An unattended run has this one: nobody sees it, and nobody can be asked."""

    can_ask = False

    def stream(self, text: str) -> None:
        """A piece of what the model is saying."""

    def deliver(self, said: str, final: str) -> None:
        """`said` has been streamed, and `final` is what the engine let out."""

    def note(self, text: str) -> None:
        """A line of Yanli's own."""

    def confirm(self, question: str) -> bool:
        return False


class Terminal(Screen):
    """Into a pipe go the final replies alone, and the rest goes to standard error.

    Everything is cleaned first, or a web page could redraw the question that the owner is answering.
    """

    def __init__(self) -> None:
        self.can_ask = sys.stdin.isatty()
        self._live = sys.stdout.isatty()
        self._mid_line = False

    def stream(self, text: str) -> None:
        if self._live and text:
            print(clean(text), end="", flush=True)
            self._mid_line = not text.endswith("\n")

    def deliver(self, said: str, final: str) -> None:
        self._end_line()
        if rest := final.removeprefix(said).strip() if self._live else final:
            print(clean(rest), flush=True)

    def note(self, text: str) -> None:
        self._end_line()
        print(f"· {clean(text)}", file=sys.stderr, flush=True)

    def confirm(self, question: str) -> bool:
        self._end_line()
        _drop_typing()
        print(clean(question), end=" ", file=sys.stderr, flush=True)
        return sys.stdin.readline().strip().lower() in _YES

    def _end_line(self) -> None:
        if self._mid_line:
            print(flush=True)
        self._mid_line = False


def _drop_typing() -> None:
    """What was typed before the question is no answer to it."""
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        with suppress(termios.error):
            termios.tcflush(sys.stdin, termios.TCIFLUSH)
