"""One `yanli bridge` for the whole process, started when first needed and again if it dies or is upgraded."""

import itertools
import json
import os
import re
import subprocess
import threading
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

Json = dict[str, Any]

HERE = Path(__file__).parent
SETUP: Json = json.loads((HERE / "setup.json").read_text(encoding="utf-8"))  # written by `yanli setup`
IN_A_TURN, SLOW, _FOR_MODELS = 15, 90, 5  # seconds

_lock = threading.Lock()
_numbers = itertools.count()
_child: subprocess.Popen[bytes] | None = None
_waiting: dict[int, Future[Json]] = {}  # of that child
_release = 0.0  # which it runs


class Failed(Exception):
    """Yanli gave no answer, or an error. The text is the cause."""


def is_removed() -> bool:
    """Yanli is gone, and not only broken: its package was uninstalled, or the folder of its Python deleted."""
    return not (Path(SETUP["installed"]).exists() and Path(SETUP["command"][0]).parent.exists())


def say(key: str, like: str, **values: object) -> str:
    """In the language of the text `like`."""
    return str(SETUP["wording"][key]["zh" if re.search("[\u4e00-\u9fff]", like) else "en"]).format(**values)


def ask(event: str, seconds: float = IN_A_TURN, /, **fields: Any) -> Json:
    try:
        answer = _send({"event": event, **fields}).result(seconds)
    except TimeoutError:
        raise Failed("`yanli bridge` did not answer in time.") from None
    except OSError as error:
        raise Failed(f"`yanli bridge` did not start: {error}.") from None
    if "error" in answer:
        raise Failed(answer["error"]["message"])
    return answer


def warm_up() -> None:
    """Without its models Yanli reads a message by keywords, and a short run may have only the one."""
    if not _child:
        with suppress(Failed):
            ask("ready", _FOR_MODELS, session="yanli:tick")


def _send(request: Json) -> Future[Json]:
    global _child, _waiting, _release
    with _lock:
        release = Path(SETUP["installed"]).stat().st_mtime
        if not _child or _child.poll() is not None or release != _release:
            if _child and _child.stdin:  # after an upgrade, the old one finishes what it has and exits
                with suppress(OSError):
                    _child.stdin.close()
            _child, _waiting, _release = _start(), {}, release
            threading.Thread(target=_listen, args=(_child.stdout, _waiting), daemon=True).start()
        number = next(_numbers)
        answer = _waiting[number] = Future[Json]()
        assert _child.stdin
        _child.stdin.write(json.dumps({"id": number} | request, default=str).encode() + b"\n")
        _child.stdin.flush()
    return answer


def _start() -> subprocess.Popen[bytes]:
    """It exits when its input closes. A session of its own keeps the terminal's Ctrl-C from it."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")} | SETUP["env"]
    with (HERE / "bridge.log").open("ab") as log:
        pipe = subprocess.PIPE
        return subprocess.Popen(SETUP["command"], env=env, stdin=pipe, stdout=pipe, stderr=log, start_new_session=True)


def _listen(lines: IO[bytes], waiting: dict[int, Future[Json]]) -> None:
    for line in lines:
        with suppress(ValueError, KeyError):
            answer = json.loads(line)
            waiting.pop(answer["id"]).set_result(answer)
    while waiting:
        waiting.popitem()[1].set_result({"error": {"message": f"`yanli bridge` stopped. See {HERE / 'bridge.log'}."}})
