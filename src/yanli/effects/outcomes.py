"""How a tool call went. Its exit status does not always say."""

import re

from yanli.effects import shell, steps
from yanli.store.actions import Action, Outcome
from yanli.text import both_ends, clip
from yanli.wording import cue

_ANSWER, _KEPT = 400, 600  # characters
_PARTICULARS = re.compile(r"\w+://\S+|(?<!\w)[~.]*/\S+|\b(?:0x)?[0-9a-f]{8,}\b|\b\d+(?:[.:]\d+)*")


def _shows(name: str, output: str) -> bool:
    return bool(cue(name, "outputs").search(output))


def of(action: Action, ok: bool, output: str) -> Outcome:
    web = action.tool != "shell" or "://" in action.text
    may_be_a_wall = not ok or (len(output) < 400 and action.tool != "read" and not re.search("40[13]", output))
    if web and may_be_a_wall and _shows("walled", output):
        return "walled"
    if ok:
        failed = _says_so(action, output) or (action.tool == "shell" and _failed_quietly(action, output))
        return "ok" if not failed else "refused" if _shows("refused", output) else "failed"
    if action.outcome == "refused" or _shows("refused", output):
        return "refused"
    return "ok" if action.tool == "shell" and _found_nothing(action, output) else "failed"


def _found_nothing(action: Action, output: str) -> bool:
    """A search that finds nothing exits with 1, and has not failed."""
    searched = any(step.starts("search_command") for step in steps.of([action])[-1:])
    silent = bool(cue("no_output", "outputs").fullmatch(output[:200]))
    return searched and silent and steps.are_all(action, "idles", "looks", "edits")


def _says_so(action: Action, output: str) -> bool:
    """`curl` exits with 0 on the service's error. What a call only looked at may hold anybody's."""
    acted = any(step.kind in {"handles", "runs"} for step in steps.of([action]))
    return acted and len(output) < _ANSWER and _shows("says_failed", output)


def _failed_quietly(action: Action, output: str) -> bool:
    """`make | tail` exits as `tail` does. So the last line that gives a verdict decides."""
    kinds = {step.kind for step in steps.of([action])}
    signs = ["tests_failed"] if "tests" in kinds else []
    if kinds - {"idles", "looks", "edits"} and shell.hides_status(steps.script(action.text)):
        # Any other program may well print errors that are not its own.
        signs += ["crashed", "errors"] if kinds & {"tests", "checks"} else ["crashed"]
    for line in reversed(output.splitlines()[-200:] if signs else []):
        if any(_shows(sign, line[:500]) for sign in signs):
            return True
        if _shows("passed", line[:500]):
            break
    return False


def kept(action: Action, output: str) -> str:
    """Its start and end. A second line has the last count of tests, which a commit's hook may print anywhere."""
    lines = [] if action.tool in {"read", "write", "fetch"} else [line[:200] for line in output.splitlines()[-400:]]
    counts = (place for place in reversed(range(len(lines))) if _has_tally(lines[place]))
    if (place := next(counts, None)) is None:
        return both_ends(output, _KEPT)
    return f"{both_ends(output, _KEPT)}\n{' ; '.join(lines[max(0, place - 1) : place + 3])}"


def _has_tally(line: str) -> bool:
    return any(word in line.lower() for word in ("pass", "ok", "fail", "通")) and _shows("tally", line)


def shows_tests_passed(action: Action) -> bool:
    """Whatever started them."""
    count = action.output.partition("\n")[2]
    return action.outcome == "ok" and bool(count) and not _shows("tests_failed", count)


def passed(test: Action) -> bool:
    """`pytest || true` always succeeds, so its output has to say so."""
    if test.outcome != "ok" or (_shows("no_tests", test.output) and not shows_tests_passed(test)):
        return False
    forced = steps.of([test])[-1].kind == "idles" and shell.hides_status(steps.script(test.text))
    return not forced or _shows("passed", test.output)


def signature(output: str) -> str:
    """The line that names the error, without the paths and numbers that differ each time."""
    lines = [line for line in output.splitlines()[-200:] if line.strip()]
    named = next((line for line in reversed(lines) if _shows("error_line", line[:500])), lines[-1] if lines else "")
    return clip(" ".join(_PARTICULARS.sub("_", named[:500].lower()).split()), 160)
