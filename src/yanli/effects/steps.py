"""What a recorded tool call did, step by step: `sed -i … && pytest | tail` edits, tests and looks."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, get_args

from yanli.effects import shell
from yanli.effects.shell import Call
from yanli.store.actions import Action
from yanli.wording import cue

# A command is of the first kind whose pattern it matches. What "runs" could be doing anything.
Kind = Literal["edits", "idles", "looks", "prepares", "records", "handles", "tests", "checks", "runs"]
_LINE_BREAK = " ; "


@dataclass(frozen=True)
class Step:
    action: Action
    text: str
    kind: Kind

    @property
    def ok(self) -> bool:
        return self.action.outcome == "ok"

    @property
    def edits_code(self) -> bool:
        return self.edits_behaviour and self.has("code_file")

    @property
    def edits_behaviour(self) -> bool:
        """A change to the README undoes no test."""
        return self.kind == "edits" and (self.has("code_file") or not self.has("prose_file"))

    def has(self, pattern: str) -> bool:
        return bool(cue(pattern, "steps").search(self.text))

    def starts(self, pattern: str) -> bool:
        return bool(cue(pattern, "steps").match(self.text))


def on_one_line(command: str) -> str:
    """As an action's text holds it. `script` gives the lines back."""
    return _LINE_BREAK.join(filter(str.strip, command.replace("\\\n", " ").splitlines()))


def script(text: str) -> str:
    """Here-documents, comments and loops parse only with their line breaks."""
    return text.replace(_LINE_BREAK, "\n")


@lru_cache(maxsize=256)  # judging one reply asks about each action several times
def calls(text: str) -> tuple[Call, ...]:
    """Those in an action's text. A long one lacks its middle, which the parser takes as any broken line."""
    return tuple(shell.calls(script(text)))


def of(made: Iterable[Action]) -> list[Step]:
    return [step for action in made for step in _of_one(action)]


def _of_one(action: Action) -> list[Step]:
    if action.tool in {"write", "apply_patch"}:
        return [Step(action, action.text, "edits")]
    if action.tool != "shell":
        return [Step(action, action.text, "looks" if cue("reading_tool", "steps").fullmatch(action.tool) else "runs")]
    return [Step(action, *_described(call)) for call in calls(action.text)]


def _described(call: Call) -> tuple[str, Kind]:
    # An argument with a space, such as a commit's message, names no command, file or redirection.
    words = [word for word in call.words if " " not in word and "\n" not in word and ">" not in word]
    text = " ".join([call.path or call.program, *words, *(f"> {file}" for file in call.overwrites + call.appends)])
    return text, next(kind for kind in get_args(Kind) if kind == "runs" or cue(kind, "steps").match(text))


def kind_of(command: str) -> Kind:
    """Of the innermost program that one command starts."""
    return next((_described(call)[1] for call in reversed(calls(command))), "idles")


def shows_nothing(command: str) -> bool:
    """`true` or `echo ok` is no check of anything. `[ -f x ]` is one, though it starts no program."""
    return "[" not in command and all(_described(call)[1] == "idles" for call in shell.calls(command))


def are_all(action: Action, *kinds: Kind) -> bool:
    return all(step.kind in kinds for step in _of_one(action))


def only_looks(action: Action) -> bool:
    return are_all(action, "idles", "looks")


def approach(tool: str, text: str) -> str:
    """Equal for repeats: flags, numbers, pauses and wrappers do not make a new approach."""
    if tool != "shell":
        return " ".join([tool, *text.lower().split()])
    words = [tool]
    for call in calls(text):
        if call.program != "sleep":
            words += [call.path, *call.operands, *call.given.split(), *call.overwrites, *call.appends]
    return " ".join(word for word in words if word and not word.rstrip("smh").replace(".", "").isdigit())
