"""A tool call before it runs, its result before the model reads it, and Yanli's own tools."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from . import bridge, turns
from .bridge import Failed, Json, say

_NAMES = {"terminal": "shell", "read_file": "read", "write_file": "write"}
# These touch only Hermes' own notes and lists, or are memory already.
_PASSED_OVER = {"memory", "todo", "clarify", "yanli_search", "yanli_remember", "yanli_forget"}
_LONGEST = 1_000_000


def _as_yanlis(tool: str, given: Json) -> tuple[str, Json]:
    if tool == "patch" and given.get("mode") == "patch":
        return "apply_patch", given
    if tool == "process" and isinstance(given.get("data"), str):  # typed into a running shell
        return "shell", {"command": given["data"]}
    if tool == "search_files":
        return "ls" if given.get("target") == "files" else "grep", {"path": "."} | given
    if tool == "patch":
        return "write", {key.removesuffix("_string"): value for key, value in given.items()}
    return _NAMES.get(tool, tool), given


def _folder(tool: str, task: str) -> Json:
    """A `cd` lasts from one command to the next."""
    from tools.approval import get_current_session_key
    from tools.terminal_tool import get_session_cwd

    folder = get_session_cwd((tool == "terminal" and get_current_session_key("")) or task)
    return {"folder": folder} if folder else {}


def check(tool_name: str, args: Json, task_id: str, tool_call_id: str, **_: Any) -> Json | None:
    """Hermes runs a call whose hook fails, so nothing is raised here."""
    os.environ["YANLI_SPEAKER"] = "guest"  # any host that the agent starts is not the owner's
    if tool_name in _PASSED_OVER:
        return None
    turn = turns.current()
    try:
        tool, given = _as_yanlis(tool_name, args)
        answer = turn.ask("tool_call", call=tool_call_id, tool=tool, input=given, **_folder(tool_name, task_id))
    except Exception as error:
        cause = f" {error}" if turn.is_the_owners else ""
        return None if bridge.is_removed() else {"action": "block", "message": say("guard_failed", "") + cause}
    # Hermes' own prompt is not used for a `confirm`: a guest can answer it, and `--yolo` skips it.
    if answer["verdict"] != "allow":
        return {"action": "block", "message": say("call_refused", turn.text, reason=answer["instruction"])}
    if answer["approved"]:
        turn.approved.add(tool_call_id)
    return None


def run(tool_name: str, args: Json, tool_call_id: str, next_call: Callable[[], Any], **_: Any) -> Any:
    """Hermes does not ask again about a call that the owner has approved. The next call, it asks about as before."""
    approved = turns.current().approved
    if tool_call_id not in approved or tool_name not in {"terminal", "execute_code"}:
        return next_call()
    from tools import approval

    approved.remove(tool_call_id)
    session, granted = approval.get_current_session_key(), approval._session_approved
    rule = approval.detect_dangerous_command(args["command"])[1] if tool_name == "terminal" else tool_name
    if not rule or approval.is_approved(session, rule):
        return next_call()
    approval.approve_session(session, rule)
    try:
        return next_call()
    finally:
        granted.get(session, set()).discard(rule)


def scan(tool_name: str, result: Any, tool_call_id: str, status: str, **_: Any) -> str | None:
    """Most results are JSON, with the text in one field."""
    if tool_name in _PASSED_OVER or not isinstance(result, str):
        return None
    fields: Json = {}
    with suppress(ValueError, TypeError):
        fields = {**json.loads(result)}
    name = next((each for each in ("output", "content") if fields.get(each) and isinstance(fields[each], str)), None)
    output = fields[name] if name else result
    ok = status == "ok" and not fields.get("exit_code")
    answer = turns.current().ask("tool_result", call=tool_call_id, ok=ok, output=output[:_LONGEST])
    if not tool_call_id or not (answer["output"] or answer["context"]):  # with no id, a script is reading it
        return None
    to_read = (answer["output"] or output) + (f"\n\nYanli: {answer['context']}" if answer["context"] else "")
    return json.dumps(fields | {name: to_read}, ensure_ascii=False) if name else to_read


def register_ours(ctx: Any) -> None:
    for name, schema in json.loads((bridge.HERE / "tools.json").read_text(encoding="utf-8")).items():
        handler = partial(_use, name, schema["parameters"]["properties"])
        ctx.register_tool(f"yanli_{name}", "yanli", schema | {"name": f"yanli_{name}"}, handler)


def _use(tool: str, allowed: Json, args: Json, **_: Any) -> str:
    """Only what the schema names is passed on, so the model cannot say who is speaking."""
    turn = turns.current()
    fields = {name: value for name, value in args.items() if name in allowed and value}
    fixed: dict[str, Json] = {
        "remember": {"by_agent": True},
        "forget": {"asked_in": turn.ref},
        "remind": {"action": "add" if fields else "list"},
    }
    try:
        answer = turn.ask("reminders" if tool == "remind" else tool, bridge.SLOW, **fields | fixed.get(tool, {}))
    except Failed as error:
        answer = {"error": str(error)}
    return json.dumps({name: value for name, value in answer.items() if name != "id"}, ensure_ascii=False)
