"""What the agent has learnt of running things in a project. These are its own commands, and never a tool's output."""

from collections import Counter
from collections.abc import Iterable, Iterator

from yanli.conduct import fixes, lessons
from yanli.desk import Desk
from yanli.effects import commands, projects, shell, steps
from yanli.effects.commands import Command
from yanli.store import actions, turns
from yanli.store.actions import Action
from yanli.wording import cue

_CALLS = 60  # of each conversation
_COMMAND, _FIX = 80, 140  # characters. Half a command is of no use, so a longer one is left out


def traps(desk: Desk, project: str) -> list[tuple[str, str]]:
    """What failed here and what worked instead, newest first."""
    found = []
    for each in lessons.of_project(desk, project):
        (tool, _, failed), (other, _, fix) = each.failed.partition(" "), each.fix.partition(" ")
        if tool == other == "shell" and len(fix) <= _FIX and _is_harmless(desk, fix):
            found.append((failed, fix))
    return found


def working_commands(desk: Desk, project: str, sessions: Iterable[str], failing: Iterable[str]) -> list[str]:
    """The usual way to run each kind of test, check and build. `sessions` are newest first."""
    counts: Counter[tuple[tuple[str, ...], str]] = Counter()
    broken = set(failing)
    for action in (each for session in sessions for each in reversed(actions.latest(desk.journal, session, _CALLS))):
        for job, text in _checks_in(action):
            if fixes.has_broken_down(action) and (job, text) not in counts:
                broken.add(text)
            elif fixes.has_worked(action) and _was_the_owners(desk, action, project):
                counts[job, text] += 1
    usual: dict[tuple[str, ...], str] = {}
    for (job, text), count in counts.most_common():
        names_a_file = any(cue("a_file", "fixes").search(word) for word in commands.of(text)[-1].operands)
        if text not in broken and (count > 1 or not names_a_file) and _is_harmless(desk, text):
            usual.setdefault(job, text)
    return list(usual.values())


def _checks_in(action: Action) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each with the job that it does, and after the commands that set its scene."""
    ready: list[Command] = []
    for each in commands.of(action.text) if action.tool == "shell" and "<<" not in action.text else ():
        if each.starts("sets_up") or each.starts("enters_a_part"):
            ready.append(each)
        elif not each.piped and not each.is_script and each.kind in {"tests", "checks"}:
            text = " && ".join(one.text for one in (*ready, each))
            if len(text) <= _COMMAND and not fixes.sidesteps(each.plain):
                named = cue("a_check", "fixes").findall(each.text.lower()) or [each.program]
                yield ("tests",) if each.kind == "tests" else tuple(named[:1]), text


def _was_the_owners(desk: Desk, action: Action, project: str) -> bool:
    turn = turns.get(desk.journal, action.request)
    return bool(turn and turn.private and turn.sender == "owner" and projects.same(turn.project, project))


def _is_harmless(desk: Desk, command: str) -> bool:
    """It comes before anything has been asked, so it names no address, hides nothing and removes nothing."""
    hidden = any(call.program == shell.UNKNOWN for call in steps.calls(command))
    return not (hidden or cue("not_for_a_briefing", "fixes").search(command) or desk.suspect(command))
