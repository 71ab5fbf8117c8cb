"""The hooks around a tool call, and Yanli's own tools."""

import re
from contextlib import suppress
from dataclasses import asdict

from yanli import events as e
from yanli import host_events as h
from yanli.hosts.memory_tools import as_json, hits_as_json, result_to_read
from yanli.hosts.openclaw.sessions import Session
from yanli.text import clip
from yanli.wire import Json

_NAMES = {"exec": "shell", "bash": "shell", "web_fetch": "fetch", "edit": "write"}
# The actions of the `message` tool that put words before others, and those that bring back what others wrote.
_POSTS = {
    *("send", "broadcast", "reply", "thread-reply", "thread-create", "edit"),
    *("sendWithEffect", "sendAttachment", "upload-file"),
}
_READS = {
    *("read", "search", "reactions", "list-pins", "thread-list", "event-list", "download-file"),
    *("member-info", "channel-info", "channel-list"),
}
_INNER = "tool_search_code:"  # begins the id of a call that is made through `tool_call`


def _is_passed_over(name: str) -> bool:
    """`tool_call` only wraps another tool, and our own tools' results are memory already."""
    return name in {"tool_call", "tool_search", "tool_describe", "yanli_search", "yanli_remember", "yanli_forget"}


def before(session: Session, payload: Json, request: Json) -> Json | None:
    name, given = str(payload.get("toolName")), payload.get("params") or {}
    if _is_passed_over(name):
        return None
    if name == "message":
        name, given = _of_message(given)
    if name == "process" and isinstance(given.get("data") or given.get("text"), str):  # typed into a running shell
        name, given = "shell", {"command": given.get("data") or given.get("text")}
    call, buttons = str(payload.get("toolCallId") or ""), bool(payload.get("buttons"))
    answer = session.handle(e.ToolCall, call=call, tool=_NAMES.get(name, name), input=given, host_asks=buttons)
    if not answer.may_run:
        return {"result": {"block": True, "blockReason": f"Yanli refused this call. {answer.instruction}"}}
    session.calls.append(call)
    if answer.verdict == "allow":
        return None
    asked = {"title": "Yanli", "description": clip("\n".join(each.reason for each in answer.findings), 500)}
    limits = {"timeoutMs": 600_000, "timeoutBehavior": "deny", "allowedDecisions": ["allow-once", "deny"]}
    return {"result": {"requireApproval": asked | limits}}


def _of_message(given: Json) -> tuple[str, Json]:
    action = str(given.get("action") or "send")
    if action not in _POSTS:
        return "read_messages" if action in _READS else "message", given
    several = given.get("targets")
    to = " ".join(map(str, several)) if isinstance(several, list) else given.get("target") or given.get("to")
    words = (given.get(name) for name in ("message", "text", "content", "caption"))
    return "send", given | {"to": to, "text": "\n".join(each for each in words if isinstance(each, str)) or None}


def after(session: Session, payload: Json, request: Json) -> Json | None:
    """The result of a tool that was called through `tool_call` reaches the model as that wrapper's."""
    if payload.get("toolName") != "tool_call" and _is_passed_over(str(payload.get("toolName"))):
        return None
    call = str(payload.get("toolCallId") or "")
    if payload.get("toolName") == "tool_call":
        inner = f"{_INNER}{re.sub(r'[^A-Za-z0-9_.:-]+', '_', call)[:120]}:"
        if seen := next((each for each in session.inner_results if each[0].startswith(inner)), None):
            session.inner_results.remove(seen)
            return seen[1]
        call = next((each for each in session.calls if each.startswith(inner)), call)
    with suppress(ValueError):
        session.calls.remove(call)
    ok = not (payload.get("isError") or payload.get("exitCode") or payload.get("status") in {"error", "failed"})
    output = str(payload.get("output") or "")[:1_000_000]
    answer = session.handle(e.ToolResult, call=call, ok=ok, output=output)
    return {"result": result_to_read(answer, output)} if answer.output or answer.context else None


def after_on_a_runner(session: Session, payload: Json, request: Json) -> None:
    """Claude Code and Codex only report their own tools' results. Those are scanned, but cannot be wrapped."""
    call = str(payload.get("toolCallId"))
    if call in session.calls and (changed := after(session, payload, request)) and call.startswith(_INNER):
        session.inner_results.append((call, changed))


def search(session: Session, payload: Json, request: Json) -> Json:
    return {"result": hits_as_json(session.handle(e.Search, payload.get("query")))}


def remember(session: Session, payload: Json, request: Json) -> Json:
    return {"result": session.handle(e.Remember, payload.get("text"), by_agent=True).note}


def forget(session: Session, payload: Json, request: Json) -> Json:
    return {"result": session.handle(h.AgentForgets, payload.get("text"), ref=session.message[1] or "").note}


def jobs(session: Session, payload: Json, request: Json) -> Json:
    names = ("action", "name", "prompt", "schedule", "kind", "check_file", "check_output")
    answer = session.handle(e.Jobs, **{name: payload[name] for name in names if payload.get(name)})
    return {"result": as_json(asdict(answer))}


def remind(session: Session, payload: Json, request: Json) -> Json:
    given = {name: payload[name] for name in ("text", "when") if payload.get(name)}
    return {"result": as_json(asdict(session.handle(e.Reminders, "add" if given else "list", **given)))}


def propose(session: Session, payload: Json, request: Json) -> Json:
    names = ("path", "old", "new", "evidence", "saving", "check")
    return {"result": session.handle(e.Propose, **{name: payload.get(name) or "" for name in names}).note}
