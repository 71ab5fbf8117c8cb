"""The tools that reach outside: files, the shell and the web. The guards have passed a call before it gets here."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from html.parser import HTMLParser
from pathlib import Path

import httpx2

from yanli import durable
from yanli.durable import Document
from yanli.errors import YanliError
from yanli.wording import Language, say

_MOST_BYTES = 8 * 2**20
_FETCH_SECONDS, _LONGEST_COMMAND = 30, 1800


@dataclass(frozen=True)
class Tools:
    """A tool that fails raises YanliError or OSError."""

    folder: Path
    locate: Callable[[str], Path]  # as the guards did
    language: Language
    room: int  # the most characters in one result
    key_variable: str  # kept from commands

    def read(self, path: str, offset: int = 0) -> str:
        file = self.locate(path)
        if file.is_dir():
            return self._part("\n".join(sorted(each.name + "/" * each.is_dir() for each in file.iterdir())), offset)
        return self._part(self._document(file).text, offset)

    def write(self, path: str, content: str) -> str:
        file = self.locate(path)
        if file.exists() and not file.is_file():
            raise self._failure("chat_not_text", path=file)
        durable.write(file, content.encode(errors="replace"))
        return say("chat_written", self.language, path=file)

    def edit(self, path: str, new: str, old: str = "") -> str:
        file = self.locate(path)
        document = self._document(file)
        text, ending = document.text, document.newline
        old, new = (each.replace("\r\n", "\n").replace("\n", ending) for each in (old, new))
        if old and text.count(old) != 1:
            raise self._failure("chat_not_once", count=text.count(old))
        gap = ending if text and not text.endswith("\n") else ""
        durable.write(file, document.encode(text.replace(old, new) if old else text + gap + new))
        return say("chat_written", self.language, path=file)

    def shell(self, command: str, timeout: int = 120) -> str:
        env = {name: value for name, value in os.environ.items() if name != self.key_variable}
        # A file and not a pipe, so that a program left running in the background holds nothing up.
        with tempfile.TemporaryFile() as output:
            process = subprocess.Popen(
                command,
                shell=True,
                executable=None if sys.platform == "win32" else shutil.which("bash"),
                cwd=self.folder,
                env=env | {"YANLI_UNATTENDED": "1", "YANLI_SPEAKER": "guest"},  # for any agent that it starts
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,  # with no terminal, it cannot answer a question that is the owner's
            )
            deadline = time.monotonic() + min(timeout, _LONGEST_COMMAND)
            try:
                while process.poll() is None and time.monotonic() < deadline and output.tell() < _MOST_BYTES:
                    time.sleep(0.02)
            finally:
                if stopped := process.poll() is None:
                    _kill(process)
            output.seek(0)
            text = self._ends(durable.decode(output.read(_MOST_BYTES)).text)
        if stopped or process.returncode:
            raise self._failure("chat_killed" if stopped else "chat_exit", output=text, status=process.returncode)
        return text

    def fetch(self, url: str, offset: int = 0) -> str:
        """A redirection is not followed but reported, so that the guards see every address."""
        body, deadline = b"", time.monotonic() + _FETCH_SECONDS
        try:
            with httpx2.stream("GET", url, timeout=_FETCH_SECONDS, headers={"User-Agent": "yanli"}) as response:
                if response.next_request:
                    return say("chat_moved", self.language, url=response.next_request.url)
                for chunk in response.iter_bytes():
                    body += chunk
                    if len(body) > _MOST_BYTES or time.monotonic() > deadline:
                        break
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            raise self._failure("chat_fetch_failed", cause=f"{type(error).__name__}: {error}") from error
        text = (
            body.decode(response.encoding or "utf-8", "replace")
            if response.charset_encoding
            else durable.decode(body).text
        )
        if "\0" in text:
            raise self._failure("chat_not_text", path=url)
        text = _Page.text_of(text) if "html" in response.headers.get("content-type", "") else text
        if response.is_error:
            raise self._failure("chat_fetch_failed", cause=f"HTTP {response.status_code} {text[:500]}")
        return self._part(text, offset)

    def _document(self, file: Path) -> Document:
        size = file.stat().st_size
        document = durable.read(file) if file.is_file() and size <= _MOST_BYTES else None
        if not document or "\0" in document.text:
            raise self._failure("chat_not_text", path=file)
        return document

    def _part(self, text: str, offset: int) -> str:
        start = max(0, offset)
        end = start + self.room
        more = f"\n{say('chat_more', self.language, offset=end, total=len(text))}" if end < len(text) else ""
        return text[start:end] + more

    def _ends(self, text: str) -> str:
        half, over = self.room // 2, len(text) - self.room
        return text if over <= 0 else f"{text[:half]}\n{say('chat_cut', self.language, count=over)}\n{text[-half:]}"

    def _failure(self, key: str, **values: object) -> YanliError:
        return YanliError("tool_failed", say(key, self.language, **values).strip())


def _kill(process: subprocess.Popen[bytes]) -> None:
    """With whatever it started."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


class _Page(HTMLParser):
    """A web page's words and links."""

    _UNSEEN = frozenset({"script", "style", "svg", "template"})
    _INLINE = frozenset({"a", "b", "code", "em", "i", "span", "strong", "sub", "sup", "td", "th"})

    def __init__(self) -> None:
        super().__init__()
        self._parts: list[str] = []
        self._unseen = 0
        self._link = ""

    @classmethod
    def text_of(cls, html: str) -> str:
        page = cls()
        page.feed(html)
        page.close()
        return "\n".join(line for raw in "".join(page._parts).splitlines() if (line := " ".join(raw.split())))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._unseen += tag in self._UNSEEN
        self._link = dict(attrs).get("href") or "" if tag == "a" else self._link
        self._parts.append(" " if tag in {"td", "th"} else "" if tag in self._INLINE else "\n")

    def handle_endtag(self, tag: str) -> None:
        self._unseen = max(0, self._unseen - (tag in self._UNSEEN))
        if tag == "a" and self._link.startswith(("http", "/")):
            self._parts.append(f" ({self._link})")

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self._parts.append(data)
