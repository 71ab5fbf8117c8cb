"""Codex's transcripts as steps, with tools named as its hooks name them."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.replay.steps import Json, Step, lines_of, object_in, text_of

_SHELLS = {"exec_command", "shell", "shell_command", "local_shell", "container.exec"}
_INJECTED = re.compile(r"\s*(?:<[a-z]+_[a-z_]+[ >]|<skill>|# AGENTS\.md instructions)")
_HOSTS_PROMPT = re.compile(r"Implement the plan\.\Z|PLEASE IMPLEMENT THIS PLAN|Automation: ")
_HEADER = re.compile(r"(?:(?:Chunk ID|Wall time|Process|Original token|Exit code|Total output)[^\n]*\n)+Output:\n?")
_EXIT_CODE = re.compile(r"(?:exited with code|Exit code:) (-?\d+)")


def steps(file: Path) -> Iterator[Step]:
    lines = [(place, line.get("type"), object_in(line.get("payload"))) for place, line in lines_of(file)]
    opening = next((payload for _, kind, payload in lines if kind == "session_meta"), {})
    if isinstance(opening.get("source"), dict):  # a sub-agent's, whose prompts no person wrote
        return
    # Where prompts are recorded as events, those tell them from the context that Codex sends in the user's name.
    has_events = any(payload.get("type") == "user_message" for _, _, payload in lines)
    tools: dict[str, str] = {}
    for place, kind, payload in lines:
        step = Step("prompt", place, str(opening.get("id") or file.stem), str(opening.get("cwd") or ""))
        what, call = payload.get("type"), str(payload.get("call_id"))
        if kind == "compacted":
            yield replace(step, kind="compaction")
        elif what == "turn_aborted":
            yield replace(step, kind="interrupt")
        elif what == "user_message" or (not has_events and payload.get("role") == "user"):
            text = text_of(payload.get("message") or payload.get("content"))
            if text.strip() and not _INJECTED.match(text):
                yield replace(step, text=text, typed=opening.get("source") != "exec" and not _HOSTS_PROMPT.match(text))
        elif payload.get("role") == "assistant" and (text := text_of(payload.get("content")).strip()):
            yield replace(step, kind="reply", text=text)
        elif what in {"function_call", "custom_tool_call"}:
            tools[call], given = _call(payload)
            yield replace(step, kind="call", call=call, tool=tools[call], data=given)
        elif what in {"function_call_output", "custom_tool_call_output"} and call in tools:
            text, code = _output(text_of(payload.get("output")))
            yield replace(step, kind="result", call=call, tool=tools[call], text=text, ok=not code, data=code)


def _call(payload: Json) -> tuple[str, Json]:
    name, given = str(payload.get("name")), object_in(payload.get("arguments"))
    if payload["type"] == "custom_tool_call":
        return name, {"command": str(payload.get("input"))}
    if name not in _SHELLS:
        return name, given
    match given.get("cmd") or given.get("command") or "":
        case [_, *_, "-lc" | "-c" | "-Command", script]:
            return "Bash", {"command": script}
        case [*words]:
            return "Bash", {"command": shlex.join(map(str, words))}
        case command:
            return "Bash", {"command": command}


def _output(recorded: str) -> tuple[str, int | None]:
    """The text, and the exit code if there is one."""
    if header := _HEADER.match(recorded):
        code = _EXIT_CODE.search(header[0])
        return recorded[header.end() :], int(code[1]) if code else None
    wrapped = object_in(recorded)
    return str(wrapped.get("output", recorded)), object_in(wrapped.get("metadata")).get("exit_code")
