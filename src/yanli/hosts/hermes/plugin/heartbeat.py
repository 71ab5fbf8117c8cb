"""What happens between turns: notices, jobs and the model's reading."""

import asyncio
import json
import logging
import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context, copy_context
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from . import bridge, speakers
from .bridge import Failed, Json

log = logging.getLogger(__name__)

SKILLS = [str(bridge.HERE.parents[1] / "skills")]
_JOB_SECONDS, _READING_SECONDS, _SEND_SECONDS = 1800, 300, 60
# Hermes' runner of jobs marks its whole process as unattended, so it gets one of its own.
_RUN_JOB = """
import json, sys
from cron.scheduler import run_job
ok, _, answer, error = run_job({"id": "yanli", "name": "Yanli", "prompt": json.load(sys.stdin)})
with open(sys.argv[1], "w") as file:
    json.dump({"ok": ok, "output": answer.replace("[SILENT]", "NO_REPLY") if ok else error}, file)
"""

_models: dict[str, Context] = {}  # by `host`: a turn's context, in which Hermes calls that turn's model
_one_job = threading.Lock()  # jobs run in turn, and never hold up a reminder


def lend_model(host: str) -> None:
    _models[host] = copy_context()


def start(ctx: Any) -> None:
    def beat() -> None:
        if _gateway():
            bridge.warm_up()
        while True:
            time.sleep(bridge.SETUP["tick_seconds"])
            try:
                _beat(ctx)
            except Exception as error:  # the next one tries again
                log.warning("A heartbeat failed: %s", error)

    threading.Thread(target=beat, name="yanli-heartbeat", daemon=True).start()


def _aside(event: str, **fields: Any) -> Json:
    return bridge.ask(event, bridge.SLOW, session="yanli:tick", sender="system", **fields)


def _beat(ctx: Any) -> None:
    if bridge.is_removed():
        return
    if _gateway() and speakers.owners_chat():  # with no chat to send to, the heartbeat is left to others
        answer = _aside("tick", host="hermes", takes_completions=False, skill_folders=SKILLS)
        for work in answer["work"]:
            threading.Thread(target=_report, args=(work, _do_job), daemon=True).start()
        if notices := [each["id"] for each in answer["notices"]]:
            _aside("delivered", notices=notices, ok=tell_owner(answer["digest"]))
    for host, context in list(_models.items()):
        for work in _aside("reading", host=host)["work"]:
            threading.Thread(target=context.copy().run, args=(_report, work, partial(_read, ctx)), daemon=True).start()


def _report(work: Json, do: Callable[[Json], Json]) -> None:
    try:
        result = do(work)
    except Exception as error:
        result = {"ok": False, "output": str(error)}
    with suppress(Failed):  # Yanli gives up on it in time
        _aside("work_result", work=work["id"], **result)


def _read(ctx: Any, work: Json) -> Json:
    done = ctx.llm.complete([{"role": "user", "content": work["prompt"]}], timeout=_READING_SECONDS, purpose="yanli")
    return {"output": done.text, "tokens": done.usage.total_tokens, "model": done.model}


def _do_job(work: Json) -> Json:
    if work["kind"] == "system_event":
        return {"ok": tell_owner(re.sub(r"\[yanli-run:\w+\]", "", work["prompt"]).strip())}
    with _one_job, TemporaryDirectory() as folder:
        result = Path(folder) / "result.json"
        command, prompt = [sys.executable, "-P", "-c", _RUN_JOB, str(result)], json.dumps(work["prompt"]).encode()
        done = subprocess.run(command, input=prompt, capture_output=True, timeout=_JOB_SECONDS)
        if not result.exists():
            return {"ok": False, "output": done.stderr.decode(errors="replace")[-500:]}
        return dict(json.loads(result.read_text()))


# Plugins are given no way to send or to begin a turn, so these reach the gateway as Hermes' own tools do.


def _gateway() -> Any:
    module = sys.modules.get("gateway.run")
    return module and getattr(module, "_gateway_runner_ref", lambda: None)()


def tell_owner(text: str) -> bool:
    from gateway.session import SessionSource

    if not (gateway := _gateway()) or not (route := speakers.owners_chat()):
        return False
    source = SessionSource.from_dict(route)
    if not (adapter := gateway._adapter_for_source(source)):
        return False
    sending = asyncio.run_coroutine_threadsafe(adapter.send(source.chat_id, text), gateway._gateway_loop)
    try:
        return bool(sending.result(_SEND_SECONDS).success)
    except Exception as error:
        log.warning("The owner was not reached: %s", error)
        return False


def begin_turn(source: Any, text: str) -> None:
    """It waits for the turn that is running."""
    from gateway.platforms.base import MessageEvent

    gateway = _gateway()
    queued = gateway._adapter_for_source(source).handle_message(MessageEvent(text, source=source, internal=True))
    asyncio.run_coroutine_threadsafe(queued, gateway._gateway_loop).result(_SEND_SECONDS)
