"""Setup's last step: prove on a real bridge, in a scratch workspace, that memory survives."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from yanli.errors import YanliError
from yanli.hosts import launching
from yanli.wording import tell


def run() -> None:
    rule, question, task, progress = (tell(f"sample_{name}") for name in ("rule", "question", "task", "progress"))
    with tempfile.TemporaryDirectory(prefix="yanli-check-") as folder:
        with _bridge(folder) as bridge:
            _send(bridge, "message", "monday", rule)
        print(tell("check_said", rule=rule))
        with _bridge(folder) as bridge:
            context = _send(bridge, "message", "tuesday", question)["context"]
            _show(tell("check_asked", question=question), context, rule)
            _send(bridge, "message", "tuesday", task)
            _send(bridge, "reply", "tuesday", progress)
            _send(bridge, "compaction", "tuesday")
            context = _send(bridge, "message", "tuesday", "ok")["context"]
            _show(tell("check_compacted"), context, rule, task, progress)


@contextmanager
def _bridge(folder: str) -> Iterator[subprocess.Popen[bytes]]:
    command = launching.command("bridge", "--workspace", folder)
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as bridge:
        try:
            yield bridge
        finally:
            bridge.kill()


def _send(bridge: subprocess.Popen[bytes], event: str, session: str, text: str = "") -> Any:
    assert bridge.stdin and bridge.stdout
    request = {"event": event, "session": session, "text": text, "sender": "owner", "audience": "private"}
    bridge.stdin.write(json.dumps(request | {"context_used": 0.65}).encode() + b"\n")
    bridge.stdin.flush()
    answer = json.loads(bridge.stdout.readline() or '{"error": {"message": "The bridge stopped; see above."}}')
    if "error" in answer:
        raise YanliError("check_failed", tell("check_failed", cause=answer["error"]["message"]))
    return answer


def _show(step: str, context: str, *expected: str) -> None:
    print(tell("check_shows", step=step), *(f"   | {line}" for line in context.splitlines()), sep="\n")
    if missing := [text for text in expected if text not in context]:
        raise YanliError("check_failed", tell("check_missing", text=repr(missing[0])))
