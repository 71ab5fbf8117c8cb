"""The record of what the agent tried for each request."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from yanli.conduct import steps
from yanli.desk import Desk
from yanli.events import ToolCall, ToolResult
from yanli.store import actions
from yanli.store.actions import Action, Outcome
from yanli.store.conversations import Conversation
from yanli.store.journal import new_id
from yanli.text import both_ends, clean, clip, quote
from yanli.wording import cue

# Flags, numbers and retries do not make a new approach.
_NOISE = re.compile(r"(?<!\S)(?:-\S*|[\d.]+[smh]?|sudo|timeout|sleep|time|nohup|env|&&|;|\d?>&\d)(?!\S)|[\"']")
_PARTICULARS = re.compile(r"\w+://\S+|(?<!\w)[~.]*/\S+|\b(?:0x)?[0-9a-f]{8,}\b|\b\d+(?:[.:]\d+)*")


def note_call(desk: Desk, call: ToolCall, conversation: Conversation, turn: int, *, refused: bool) -> None:
    main = next((call.input[key] for key in ("command", "path", "url") if key in call.input), None)
    text = desk.redact(clean(" ".join(_texts(call.input if main is None else main))))
    if call.tool == "shell":  # on one line, its commands must still be told apart
        text = " ; ".join(filter(str.strip, text.replace("\\\n", " ").splitlines()))
    text = both_ends(text, 400)
    approach = " ".join([call.tool, *(_NOISE.sub(" ", text) if call.tool == "shell" else text.lower()).split()])
    action = Action(
        new_id(),
        call.session,
        clean(call.call),
        conversation.last_message,
        turn,
        desk.clock,
        clean(call.tool),
        text,
        clean(approach),
    )
    actions.add(desk.journal, replace(action, outcome="refused") if refused else action)


def _texts(value: Any, depth: int = 0) -> Iterator[str]:
    if isinstance(value, Mapping | list | tuple) and depth < 4:
        for each in value.values() if isinstance(value, Mapping) else value:
            yield from _texts(each, depth + 1)
    elif isinstance(value, str | int | float):
        yield str(value)[:20_000]


def pending(made: list[Action], result: ToolResult) -> Action | None:
    """The call that this result belongs to."""
    return next((each for each in reversed(made) if each.call == clean(result.call) and not each.result), None)


def note_result(desk: Desk, action: Action, result: ToolResult, turn: int) -> Action:
    output = desk.redact(
        clean(result.output if len(result.output) < 40_000 else f"{result.output[:20_000]}\n{result.output[-20_000:]}")
    )
    outcome = _outcome(action, result.ok, output)
    changes: dict[str, Any] = {"outcome": outcome, "output": both_ends(output, 600), "result": turn}
    changes["error"] = "" if outcome == "ok" else signature(output)
    actions.change(desk.journal, action.id, **changes)
    return replace(action, **changes)


def _outcome(action: Action, ok: bool, output: str) -> Outcome:
    web = action.tool != "shell" or "://" in action.text
    if (
        web
        and cue("walled").search(output)
        and (not ok or (len(output) < 400 and action.tool != "read" and not re.search("40[13]", output)))
    ):
        return "walled"
    if ok:
        return "failed" if steps.failed_quietly(action, output) else "ok"
    if action.outcome == "refused" or cue("refused").search(output):
        return "refused"
    return "ok" if steps.found_nothing(action, output) else "failed"


def signature(output: str) -> str:
    """The line that names the error, without the paths and numbers that differ each time."""
    lines = [line for line in output.splitlines()[-200:] if line.strip()]
    named = next((line for line in reversed(lines) if cue("error_line").search(line[:500])), lines[-1] if lines else "")
    return clip(" ".join(_PARTICULARS.sub("_", named[:500].lower()).split()), 160)


def only_looks(action: Action) -> bool:
    return steps.are_all(action, "idles", "looks")


def refusal_stands(made: list[Action]) -> bool:
    """A refusal is lifted when that very call is let through, as after the owner's approval."""
    last = {(each.tool, each.text): each.outcome for each in made if each.outcome != "called"}
    return "refused" in last.values()


def approaches(made: Iterable[Action]) -> list[Action]:
    """The last try of each."""
    return list({each.approach: each for each in made if not steps.are_all(each, "idles")}.values())


def describe(action: Action) -> str:
    failure = f" → {quote(action.output, 100)}" if action.outcome != "ok" and action.output else ""
    return f"{action.tool} {quote(action.text, 120)}{failure}"
