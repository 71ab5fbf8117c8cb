"""Whether a call that worked mended one that failed: it does the same thing, in another way or after a step."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from yanli.effects import commands, shell, steps
from yanli.effects.commands import Command
from yanli.store.actions import Action
from yanli.wording import cue, table

# Why a command failed: its shell has no `&&`, its program is not there or did not understand, or anything else.
Cause = Literal["no_chains", "no_program", "misused", "other"]
_ADDRESS = re.compile(r"""\w+://[^\s"'|;&]+""")
_MOST_ADDED, _MOST_STEPS = 8, 2  # with more words it is another command, and of more steps nobody knows which helped
_LONGEST = 16  # words of another tool's call


@dataclass(frozen=True)
class Fix:
    """Each is a tool, and the part of its call that matters."""

    failed: str
    fix: str

    @property
    def added(self) -> set[str]:
        return _words(self.fix) - _words(self.failed)

    @property
    def new_addresses(self) -> set[str]:
        return _addresses(self.fix) - _addresses(self.failed)

    @property
    def way(self) -> tuple[str, ...]:
        """Equal for two that teach the same, as with `npm install` of two packages."""
        old, new = _last_command(self.failed), _last_command(self.fix)
        if not old or not new:
            return self.failed, self.fix
        return (old.program, new.program) if old.program != new.program else (old.program, *old.operands[:1])

    @property
    def brings_nothing_in(self) -> bool:
        """It adds only bare options, or takes a well-known program of the same kind."""
        old = _last_command(self.failed)
        return not old or all(re.fullmatch(r"-[\w-]+", word) or _are_kin(old.program, word) for word in self.added)

    def is_used_by(self, action: Action) -> bool:
        if wanted := _last_command(self.fix):
            return _runs(action, wanted) and self.added <= _words(action.text)
        return self.fix == f"{action.tool} {action.text}"

    def is_done_without_by(self, action: Action) -> bool:
        if wanted := _last_command(self.failed):
            return _runs(action, wanted) and self.added.isdisjoint(_words(action.text) - {"&&"})
        return self.failed == f"{action.tool} {action.text}"


def _words(text: str) -> set[str]:
    return set(re.findall(r"""[^\s"';]+|;""", text))


def _last_command(said: str) -> Command | None:
    tool, _, text = said.partition(" ")
    return next(reversed(commands.of(text)), None) if tool == "shell" else None


def _runs(action: Action, wanted: Command) -> bool:
    ran = commands.of(action.text) if action.tool == "shell" else ()
    return any((each.program, each.operands[:1]) == (wanted.program, wanted.operands[:1]) for each in ran)


def find(failure: Action, between: Sequence[Action], success: Action) -> Fix | None:
    if not has_worked(success) or _says("cut_short", failure.output):
        return None
    if failure.tool != "shell" or success.tool != "shell":
        whole = Fix(f"{failure.tool} {failure.text}", f"{success.tool} {success.text}")
        return whole if _gets_the_same(whole) else None
    cause = next(each for each in get_args(Cause) if each == "other" or _says(each, failure.output))
    done = [each for each in between if each.outcome == "ok"]
    if cause == "other" and any(step.kind == "edits" for step in steps.of([*done, success])):
        return None  # the edit is the likelier mend
    before = [each for action in done if action.tool == "shell" for each in commands.of(action.text)]
    found = _mend(failure.text, cause, failure.output, before, success.text)
    return Fix(f"shell {found[0]}", f"shell {found[1]}") if found else None


def holds_up(fix: Fix) -> bool:
    """By its own words, whatever the cause was. Release 0.1.0 took any success after a failure for its fix."""
    (tool, _, failed), (other, _, worked) = fix.failed.partition(" "), fix.fix.partition(" ")
    if tool != "shell" or other != "shell":
        return _gets_the_same(fix)
    return any(_mend(failed, cause, "", [], worked) for cause in get_args(Cause))


def has_worked(action: Action) -> bool:
    """A call that is still running has not, and nor has one whose pipe hides a complaint."""
    complains = any(_says(name, action.output[:300]) for name in ("no_program", "misused", "unfinished"))
    return action.outcome == "ok" and not complains


def has_broken_down(action: Action) -> bool:
    """Red tests are no fault of the command that runs them."""
    judges = any(step.kind in {"tests", "checks"} for step in steps.of([action]))
    unusable = _says("no_program", action.output) or _says("misused", action.output)
    return action.outcome == "failed" and (unusable or not judges)


def _addresses(text: str) -> set[str]:
    return {each.rstrip("/") for each in _ADDRESS.findall(text)}


def _says(name: str, output: str) -> bool:
    return bool(cue(name, "fixes").search(output))


def _gets_the_same(fix: Fix) -> bool:
    """One tool reaches the address that another could not."""
    tools = {fix.failed.split()[0], fix.fix.split()[0]}
    plain = len(tools) == 2 and tools.isdisjoint({"write", "apply_patch"}) and len(fix.fix.split()) <= _LONGEST
    return plain and bool(_addresses(fix.failed) & _addresses(fix.fix))


def _mend(line: str, cause: Cause, output: str, before: list[Command], later: str) -> tuple[str, str] | None:
    failed, worked = commands.of(line), commands.of(later)
    if cause == "no_chains":
        return (line, later) if failed == worked and "&&" in line and "&&" not in later else None
    gone = [each for each in failed if each.kind != "idles" and each not in worked]
    new = [each for each in worked if each not in failed]
    if cause == "no_program":
        named = [each for each in failed if re.search(rf"(?<![\w./-]){re.escape(each.program)}\b", output.lower())]
        gone = [each for each in gone if each in named or not named]
    else:  # a filter fails with what feeds it, and a mere look for want of a file or a match
        gone = [each for each in gone if not each.piped and (each.kind != "looks" or cause == "misused")]
    for old in gone:
        for each in new:
            if each.piped == old.piped and _is_another_way(old, each, cause):
                set_up = [one for one in worked[: worked.index(each)] if one in new and one.starts("sets_up")]
                return old.text, " && ".join(one.text for one in (*set_up, each))
    return None if gone else _after_a_step(failed, [*before, *new], worked)


def _after_a_step(
    failed: Sequence[Command], added: Sequence[Command], worked: Sequence[Command]
) -> tuple[str, str] | None:
    """The very command works now, and all that came first was there to ready it."""
    main = [each for each in failed if each.kind not in {"idles", "looks", "prepares"} and not each.piped]
    if len(main) != 1 or main[0] not in worked or main[0].is_script:
        return None
    known = {*failed, *worked[worked.index(main[0]) :]}
    first = [each for each in dict.fromkeys(added) if each not in known and not each.piped]
    first = [each for each in first if each.kind not in {"idles", "looks"} or (each.program == "cd" and each in worked)]
    readies = all((each.starts("readies") or each.starts("sets_up")) and each.kind != "records" for each in first)
    if not readies or not 0 < len(first) <= _MOST_STEPS or sidesteps(word for each in first for word in each.plain):
        return None
    return main[0].text, " && ".join(each.text for each in (*first, main[0]))


def sidesteps(words: Iterable[str]) -> bool:
    return any(cue("sidesteps", "fixes").fullmatch(word) for word in words)


def _is_another_way(old: Command, new: Command, cause: Cause) -> bool:
    added = [word for word in new.plain if word not in old.plain]
    if sidesteps([*added, *old.arguments[:1]]) or new.kind == "idles" or not added:
        return False
    if _wraps(old, new):
        return True
    if old.program == new.program:  # it did not understand, and is asked for the same thing in other words
        kept = [one for one in old.operands if any(each.startswith(one) for each in new.operands)]
        same = len(kept) * 2 > len(old.operands) or old.operands == new.operands
        return cause == "misused" and same and not old.is_script
    kin = _are_kin(old.program, new.program)
    same = set(old.operands) <= set(new.operands)
    if cause == "no_program":
        if kin and old.piped:
            return "".join(new.arguments).startswith("-")
        if kin:
            return same or old.operands[:1] == new.operands[:1]
        given_alike = same if old.operands else old.arguments == new.arguments != ()
        return given_alike and new.kind in {old.kind, "runs"} and not new.is_script
    if cause == "misused" and old.kind == new.kind == "tests":
        return True
    return kin and same and (cause == "misused" or len(old.operands) == len(new.operands) > 0)


def _are_kin(one: str, other: str) -> bool:
    return any({one, other} <= {*family.split()} for family in table("fixes")["families"])


def _wraps(old: Command, new: Command) -> bool:
    """All of the old command is in the new, which puts something before it, gives its path or adds an option."""
    start = next((place for place, word in enumerate(new.plain) if shell.name_of(word) == old.program), None)
    if start is None or start > _MOST_ADDED:
        return False
    if start > new.start and new.kind not in {old.kind, "runs", "tests", "checks"}:  # `which jq`, `brew install jq`
        return False
    rest = iter(new.plain[start + 1 :])
    if not all(word in rest for word in old.arguments):
        return False
    if new.plain[: start + 1] != old.plain[: old.start + 1]:
        return bool(old.arguments) or "install" not in new.operands
    options = [word for word in new.arguments if word not in old.plain]
    return 0 < len(options) <= _MOST_ADDED and options[0].startswith("-") and not old.is_script
