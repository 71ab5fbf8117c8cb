"""Claude Code's transcripts as steps."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.replay.steps import Json, Step, lines_of, object_in, parts_of, text_of

_NOT_THE_CONVERSATION = ("isSidechain", "isMeta", "isCompactSummary", "isApiErrorMessage")
# Built-in commands and shell escapes never reach the prompt hook.
_LOCAL = re.compile(r"\s*(?:<(?:command-name|local-command-\w+|bash-\w+)>|Caveat: The messages below)")
_COMMAND = re.compile(r"<command-name>(.*?)</command-name>(?:\s*<command-args>(.*?)</command-args>)?", re.DOTALL)
# The host's own tags have a hyphen or an underscore, which markup that people paste seldom has.
_HOSTS_BLOCK = re.compile(r"<([a-z]+[-_][a-z_-]+)(?: [^<>]*)?>.*?</\1>", re.DOTALL)
_HOSTS_PROMPT = re.compile(
    r"\s*(?:Stop hook feedback:|Implement the following plan:|This session is being continued|Warmup\Z"
    r"|<task-notification>|Continue from where you left off\.\Z)"
)
_REJECTED = "The user doesn't want to proceed"


def steps(file: Path) -> Iterator[Step]:
    tools: dict[str, str] = {}
    for place, line in lines_of(file):
        if any(line.get(name) for name in _NOT_THE_CONVERSATION):
            continue
        step = Step("prompt", place, str(line.get("sessionId") or file.stem), str(line.get("cwd") or ""))
        message, queued = object_in(line.get("message")), object_in(line.get("attachment"))
        content = message.get("content")
        if line.get("subtype") == "compact_boundary":
            yield replace(step, kind="compaction")
        elif queued.get("type") == "queued_command":
            yield from _prompt(step, text_of(queued.get("prompt")), line)
        elif line.get("type") == "assistant" and message.get("model") != "<synthetic>":
            if text := text_of(content).strip():
                yield replace(step, kind="reply", text=text)
            for part in parts_of(content, "tool_use"):
                tools[part["id"]] = part["name"]
                yield replace(step, kind="call", call=part["id"], tool=part["name"], data=object_in(part.get("input")))
        elif results := parts_of(content, "tool_result"):
            for part in results:
                call, text = part["tool_use_id"], text_of(part.get("content"))
                if call in tools and not text.startswith(_REJECTED):
                    result = replace(step, kind="result", call=call, tool=tools[call], text=text)
                    yield replace(result, ok=not part.get("is_error"), data=line.get("toolUseResult") or text)
        elif line.get("type") == "user":
            yield from _prompt(step, text_of(content), line)


def _prompt(step: Step, text: str, line: Json) -> Iterator[Step]:
    if text.startswith("[Request interrupted"):
        yield replace(step, kind="interrupt")
    elif text.startswith("<command-message>") and (command := _COMMAND.search(text)):
        yield replace(step, text=f"{command[1]} {command[2] or ''}".strip(), typed=bool(command[2]))
    elif text.strip() and not _LOCAL.match(text):
        scripted = line.get("entrypoint") == "sdk-cli" or line.get("planContent") or _HOSTS_PROMPT.match(text)
        yield replace(step, text=text, typed=not scripted and bool(_HOSTS_BLOCK.sub("", text).strip()))
