"""What a tool call does, step by step: `sed -i … && pytest | tail` edits, tests and looks."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args

from yanli.store.actions import Action
from yanli.wording import cue

# A command is of the first kind whose cue it matches. What "runs" could be doing anything.
Kind = Literal["edits", "idles", "looks", "prepares", "records", "handles", "tests", "checks", "runs"]

_COMMAND = re.compile(r"""(?:"[^"]*"|'[^']*'|\\.|[^;&|])+""")
_QUOTED = re.compile(r""""[^"]*"|'[^']*'""")
_HERE_DOCUMENT = re.compile(r"""<<-? ?['"]?(\w+)['"]?([^;]*);.*?(?: \1\b|$)""")
_DISCARDED = re.compile(r"\d?>&\d|[\d&]?>>? ?/dev/null")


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
        return self.edits_behaviour and bool(cue("code_file").search(self.text))

    @property
    def edits_behaviour(self) -> bool:
        """A change to the README undoes no test."""
        prose = cue("prose_file").search(self.text) and not cue("code_file").search(self.text)
        return self.kind == "edits" and not prose


def of(made: Iterable[Action]) -> list[Step]:
    return [step for action in made for step in _of_one(action)]


def _of_one(action: Action) -> list[Step]:
    if action.tool in {"write", "apply_patch"}:
        return [Step(action, action.text, "edits")]
    if action.tool != "shell":
        return [Step(action, action.text, "looks" if cue("reading_tool").fullmatch(action.tool) else "runs")]
    line = _DISCARDED.sub("", _HERE_DOCUMENT.sub(r"\2", action.text))
    commands = (cue("command_prefix").sub("", each.strip(" ()")) for each in _COMMAND.findall(line))
    return [_of_command(action, each) for each in commands if each]


def _of_command(action: Action, command: str) -> Step:
    if not cue("runs_quoted").match(command):  # a commit's message names no command, file or redirection
        command = _QUOTED.sub(lambda quoted: "" if re.search("[ >]", quoted[0]) else quoted[0], command)
    kind = next(each for each in get_args(Kind) if each == "runs" or cue(f"command_{each}").match(command))
    return Step(action, command, kind)


def are_all(action: Action, *kinds: Kind) -> bool:
    return all(step.kind in kinds for step in _of_one(action))


def found_nothing(action: Action, output: str) -> bool:
    """A search that finds nothing exits with 1, and has not failed."""
    taken = _of_one(action)
    return (
        bool(taken and cue("search_command").match(taken[-1].text) and cue("no_output").fullmatch(output[:200]))
        and action.tool == "shell"
        and are_all(action, "idles", "looks", "edits")
    )


def failed_quietly(action: Action, output: str) -> bool:
    """`make | tail` exits as `tail` does. So the last line that gives a verdict decides."""
    kinds = {step.kind for step in _of_one(action)} if action.tool == "shell" else set()
    signs = ["output_tests_failed"] if "tests" in kinds else []
    if cue("hides_exit").search(_QUOTED.sub("", action.text)) and kinds - {"idles", "looks", "edits"}:
        # Any other program may well print errors that are not its own.
        signs += ["output_crashed", "output_errors"] if kinds & {"tests", "checks"} else ["output_crashed"]
    for line in (each[:500] for each in reversed(output.splitlines()[-200:] if signs else [])):
        if any(cue(sign).search(line) for sign in signs):
            return True
        if cue("output_passed").search(line):
            break
    return False
