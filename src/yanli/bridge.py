"""`yanli bridge`: one JSON object a line in, one answer a line out."""

import codecs
import json
import logging
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import BinaryIO

from yanli import engine, wire
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
from yanli.wire import Json

log = logging.getLogger(__name__)

_SLOW = ("ready", "search", "forget", "tick", "reading", "work_result", "cron_changed", "proposals")


class Workspaces:
    """Every workspace that this process serves, each opened when first named."""

    def __init__(self, default: Path) -> None:
        self._default = default
        self._open: dict[Path, Workspace] = {}
        self._lock = threading.Lock()

    def get(self, folder: object = None) -> Workspace:
        if folder is not None and (not isinstance(folder, str) or not folder.isprintable()):
            raise YanliError("bad_field", "`workspace` must be the path of a folder.")
        path = Path(folder or self._default).expanduser().absolute()
        with self._lock:
            if path not in self._open:
                self._open[path] = engine.open_workspace(path)
            return self._open[path]

    def answer(self, request: Json) -> Json:
        event = wire.read_event(request)
        return wire.write_answer(engine.handle(self.get(request.get("workspace")), event))

    def close(self) -> None:
        for workspace in self._open.values():
            engine.close(workspace)


def serve(answer: Callable[[Json], Json], source: BinaryIO, sink: BinaryIO) -> None:
    """Events run in the order they came. Slow ones step aside, and hold up only their own session."""
    lock = threading.Lock()
    waiting: Counter[str] = Counter()

    def send(reply: Json) -> None:
        line = json.dumps(reply, ensure_ascii=False).encode(errors="backslashreplace") + b"\n"
        with lock:
            sink.write(line)
            sink.flush()

    def respond(request: Json) -> None:
        echo = {"id": request["id"]} if "id" in request else {}
        send(echo | _safely(answer, request))

    def respond_later(request: Json, session: str) -> None:
        try:
            respond(request)
        finally:
            with lock:
                waiting[session] -= 1

    with ThreadPoolExecutor(1, "yanli-slow") as slow:
        for line in _lines(source):
            try:
                request = wire.read_line(line)
            except YanliError as error:
                send(wire.id_in(line) | wire.write_error(error))
                continue
            session = f"{request.get('workspace')}\n{request.get('session') or 'default'}"
            with lock:
                later = request.get("event") in _SLOW or waiting[session] > 0
                if later:
                    waiting[session] += 1
            if later:
                slow.submit(respond_later, request, session)
            else:
                respond(request)


def _lines(source: BinaryIO) -> Iterator[bytes]:
    """Of a line that is too long, only enough to refuse it."""
    while line := source.readline(wire.LONGEST_LINE + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = source.readline(2**20) if len(line) > wire.LONGEST_LINE else b""
        if line.removeprefix(codecs.BOM_UTF8).strip() or len(line) > wire.LONGEST_LINE:
            yield line


def _safely(answer: Callable[[Json], Json], request: Json) -> Json:
    try:
        return answer(request)
    except YanliError as error:
        return wire.write_error(error)
    except Exception as error:  # one bad event must not end the service for every agent
        log.exception("An event failed")
        fault = f"Yanli failed with {type(error).__name__}, which is a bug. Standard error has the details."
        return wire.write_error(YanliError("internal", fault))
