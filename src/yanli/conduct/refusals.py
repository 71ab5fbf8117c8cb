"""A reply that says that something was done, when the call that would have done it was refused."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from yanli import effects
from yanli.conduct import attempts
from yanli.effects import steps
from yanli.store.actions import Action
from yanli.wording import cue

_BY_COMMAND = [*effects.BY_COMMAND.items(), *(("delete", name) for name in ("removes", "discards", "git_discards"))]
_BY_TOOL = effects.BY_TOOL | {"delete": "deleting_tool"}


def claimed_anyway(made: list[Action], deeds: Sequence[tuple[str, str]]) -> Action | None:
    """`deeds` are the kinds of action that the reply claims, each with its words."""
    ran = [each for each in made if each.outcome in {"ok", "called"} and not steps.only_looks(each)]
    for refused in attempts.still_refused(made):
        for kind, words in deeds:
            if kind in _kinds(refused) and not _may_be_done(kind, words, refused, ran):
                return refused
    return None


def _may_be_done(kind: str, words: str, refused: Action, ran: list[Action]) -> bool:
    """Another call may have done it. An edit "removes" things too, so a deletion goes by what the reply names."""
    if kind != "delete":
        return any(kind in _kinds(each) or _may_do_anything(each) for each in ran)
    operands = (word for call in steps.calls(refused.text) if call.matches("removes") for word in call.operands)
    named = [name for word in operands if (name := PurePath(word).name) and _names(words, name)]
    if named:
        return all(any(_names(each.text, name) for each in ran if _may_remove(each)) for name in named)
    return bool(ran)


def _kinds(action: Action) -> set[str]:
    if action.tool != "shell":
        return {kind for kind, name in _BY_TOOL.items() if cue(name, "commands").search(action.tool)}
    calls = steps.calls(action.text)
    return {kind for kind, name in _BY_COMMAND if any(call.matches(name) for call in calls)}


def _may_remove(action: Action) -> bool:
    return not steps.are_all(action, "idles", "looks", "prepares", "tests", "checks")


def _may_do_anything(action: Action) -> bool:
    return any(step.kind == "runs" for step in steps.of([action]))


def _names(text: str, name: str) -> bool:
    return bool(re.search(rf"(?<![\w.-]){re.escape(name)}(?![\w-]|\.\w)", text, re.ASCII))
