"""Events and answers as JSON."""

import json
import math
import re
from dataclasses import MISSING, asdict, fields
from datetime import datetime
from typing import Any

from yanli import events
from yanli.errors import YanliError

Json = dict[str, Any]

LONGEST_LINE, DEEPEST, MOST_TOKENS = 32 * 2**20, 100, 500_000
_TOKEN = re.compile(rb'"[^"]*"?|(?P<opens>[\[{])|(?P<closes>[\]}])|,')

EVENTS: dict[str, type[events.Event[Any]]] = {
    "message": events.Message,
    "reply": events.Reply,
    "tool_call": events.ToolCall,
    "tool_result": events.ToolResult,
    "compaction": events.Compaction,
    "recover": events.Recover,
    "reset": events.Reset,
    "tick": events.Tick,
    "delivered": events.Delivered,
    "work_result": events.WorkResult,
    "approval": events.Approval,
    "propose": events.Propose,
    "proposals": events.Proposals,
    "jobs": events.Jobs,
    "inbox": events.Inbox,
    "reminders": events.Reminders,
    "agenda": events.Agenda,
    "remember": events.Remember,
    "forget": events.Forget,
    "ready": events.Ready,
    "search": events.Search,
}


def read_line(line: bytes) -> Json:
    if len(line) > LONGEST_LINE:
        raise YanliError("too_large", "The line is over the limit of 32 MB. Send the text in parts.")
    if 0 in line[:4]:
        raise YanliError("bad_json", "The line is in UTF-16 or UTF-32, or is not text. Send UTF-8.")
    _check_shape(line)
    try:
        request = json.loads(line.decode("utf-8-sig"), parse_constant=_finite, parse_float=_finite)
    except UnicodeDecodeError as error:
        raise YanliError("bad_json", f"The line is not UTF-8 at byte {error.start}. Send UTF-8.") from None
    except ValueError as error:
        raise YanliError("bad_json", f"The line is not JSON ({error}). Send one object a line.") from None
    if not isinstance(request, dict):
        raise YanliError("bad_json", "The line is not a JSON object. Send one object a line.")
    return request


def _finite(number: str) -> float | None:
    """NaN and Infinity are not JSON; JavaScript writes them as null too."""
    return value if math.isfinite(value := float(number)) else None


def _check_shape(line: bytes) -> None:
    """Before parsing, since a parsed value takes some twenty times the room of its text."""
    if line.count(b"[") + line.count(b"{") <= DEEPEST and len(line) <= MOST_TOKENS:
        return
    depth = 0
    for count, token in enumerate(_TOKEN.finditer(line.replace(b"\\\\", b"").replace(b'\\"', b""))):
        depth += {"opens": 1, "closes": -1}.get(token.lastgroup or "", 0)
        if depth > DEEPEST:
            raise YanliError("bad_json", f"The line's JSON is nested over the limit of {DEEPEST} levels. Flatten it.")
        if count > MOST_TOKENS:
            problem = f"The line has over the limit of {MOST_TOKENS:,} strings, brackets and commas."
            raise YanliError("too_large", f"{problem} Send it in parts.")


def id_in(line: bytes) -> Json:
    """The `id` of a line that was refused whole, if it comes first, so that its sender need not wait."""
    found = re.match(rb'\s*\{\s*"id"\s*:\s*(-?[1-9]\d{0,17}|0|"[ !#-\[\]-~]{0,200}")\s*,', line[:300])
    return {"id": json.loads(found[1])} if found else {}


def read_event(request: Json) -> events.Event[Any]:
    name = request.get("event")
    if not isinstance(name, str) or name not in EVENTS:
        found = "is missing" if name is None else f"cannot be {str(name)[:40]!r}"
        raise YanliError("unknown_event", f"`event` {found}. Use one of: {', '.join(EVENTS)}.")
    given = {}
    for field in fields(EVENTS[name]):
        if (value := request.get(field.name)) is not None:
            given[field.name] = _convert(field.name, value)
        elif field.default is MISSING and field.default_factory is MISSING:
            raise YanliError("bad_field", f"A `{name}` event needs `{field.name}`.")
    return EVENTS[name](**given)


def _convert(name: str, value: Any) -> Any:
    if name == "at" and isinstance(value, str):
        try:
            return datetime.fromisoformat(value)
        except ValueError:
            return value  # the event's own check names the right form
    if name in {"ref", "call"} and type(value) is int:  # chat services number their messages
        return str(value)
    return tuple(value) if isinstance(value, list) else value


def write_answer(answer: Any) -> Json:
    return asdict(answer)


def write_error(error: YanliError) -> Json:
    return {"error": {"code": error.code, "message": error.message}}
