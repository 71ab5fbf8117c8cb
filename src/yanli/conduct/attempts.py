"""The record of what the agent tried for each request."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from yanli.desk import Desk
from yanli.effects import outcomes, steps
from yanli.effects.steps import Step
from yanli.events import ToolCall, ToolResult
from yanli.store import actions
from yanli.store.actions import Action
from yanli.store.conversations import Conversation
from yanli.store.journal import new_id
from yanli.text import both_ends, clean, quote, without_middle


def note_call(desk: Desk, call: ToolCall, conversation: Conversation, turn: int, *, refused: bool) -> None:
    main = next((call.input[key] for key in ("command", "path", "file_path", "file", "url") if key in call.input), None)
    text = desk.redact(clean(" ".join(_texts(call.input if main is None else main))))
    text = both_ends(steps.on_one_line(text) if call.tool == "shell" else text, 400)
    action = Action(
        new_id(),
        call.session,
        clean(call.call),
        conversation.last_message,
        turn,
        desk.clock,
        clean(call.tool),
        text,
        clean(steps.approach(call.tool, text)),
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
    output = desk.redact(clean(without_middle(result.output, 20_000)))
    outcome = outcomes.of(action, result.ok, output)
    changes: dict[str, Any] = {"outcome": outcome, "output": outcomes.kept(action, output), "result": turn}
    changes["error"] = "" if outcome == "ok" else outcomes.signature(output)
    actions.change(desk.journal, action.id, **changes)
    return replace(action, **changes)


def refusal_stands(made: list[Action]) -> bool:
    return bool(still_refused(made))


def still_refused(made: list[Action]) -> list[Action]:
    """A refusal is lifted when that very call is let through, as after the owner's approval."""
    last = {(each.tool, each.text): each for each in made if each.outcome != "called"}
    return [each for each in last.values() if each.outcome == "refused"]


def taken(made: Iterable[Action]) -> list[Step]:
    """The steps that did something, and whose result we have seen."""
    return [step for step in steps.of(made) if step.kind != "idles" and step.action.outcome != "called"]


def last_failure(made: Iterable[Action]) -> Step | None:
    """Looking at something after a failure does not mend it, and nor does making a folder."""
    seen = taken(made)
    acts = [step for step in seen if step.kind != "looks"]
    if not seen or (not acts and any(step.ok for step in seen)):
        return None
    last = ([step for step in acts if step.kind != "prepares"] or acts or seen)[-1]
    return None if last.ok else last


def approaches(made: Iterable[Action]) -> list[Action]:
    """The last try of each."""
    return list({each.approach: each for each in made if not steps.are_all(each, "idles")}.values())


def describe(action: Action) -> str:
    failure = f" → {quote(action.output, 100)}" if action.outcome != "ok" and action.output else ""
    return f"{action.tool} {quote(action.text, 120)}{failure}"
