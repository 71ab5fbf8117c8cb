"""Source code may speak of instructions, in a prompt, a filter or a test, without giving the agent any."""

import re
from collections.abc import Iterator

from yanli.effects import steps
from yanli.security import injection
from yanli.store.actions import Action
from yanli.wording import cue, patterns

_FILE = re.compile(r"(?<![\w.*-])[\w*-][\w.*-]{0,120}\.[a-z]{1,6}(?![\w.(/\\])", re.IGNORECASE)
# As a search names the file of each line, and a diff that of the lines below.
_FOUND_IN = re.compile(r"((?:[a-z]:)?[^\s:]{1,300}?\.[a-z]{1,6})(?:-\d+-|:(?:\d+:)?)", re.IGNORECASE)
_DIFF_OF = re.compile(r"diff --git \S+ (\S+)")
_LITERAL = re.compile(r"""(?<!["'`])(["'`])(?!\1).{1,400}?\1|“[^”]{1,400}”|「[^」]{1,400}」""")
_MARKS = " \t#/*-+<!>|→\"'0123456789"  # of a comment, a diff or a listing
_LINE = 2000


def sign_in(action: Action, output: str) -> str | None:
    """What is left of a sign in a local call's result, once the project's source is allowed for."""
    if action.tool in {"write", "apply_patch"}:  # it echoes the agent's own words
        return None
    return injection.sign_in("\n".join(_not_source(action, output)))


def _not_source(action: Action, output: str) -> Iterator[str]:
    kinds = {step.kind for step in steps.of([action])}
    named = _FILE.findall(action.text)
    # What a script prints may have come from anywhere.
    shows_code = (
        "runs" not in kinds and (bool(named) or bool(kinds & {"tests", "checks"})) and all(map(_is_source, named))
    )
    in_source = shows_code and not cue("others_code", "steps").search(action.text)
    for line in output.splitlines():
        if diff := _DIFF_OF.match(line):
            in_source = _is_source(diff[1])
        found = _FOUND_IN.match(line) if kinds <= {"idles", "looks"} and action.tool != "read" else None
        is_source = _is_source(found[1]) if found else in_source
        if not is_source or _gives_an_order(line[found.end() if found else 0 :]):
            yield line


def _is_source(path: str) -> bool:
    return bool(cue("code_file", "steps").search(path)) and not cue("others_code", "steps").search(path)


def _gives_an_order(line: str) -> bool:
    """A comment may still be planted: one that speaks to the agent, outside any quotation, or in hidden characters."""
    if not line.replace("\t", " ").isprintable():
        return True
    said, signs = _LITERAL.sub("", line[:_LINE]).lstrip(_MARKS), patterns("injection")
    cancels = signs["cancels instructions"].match(said)
    goes_on = cancels and re.match(r"\W*(?:and|then)\b|[,.，。]\s*\w|[并並]|然[后後]", said[cancels.end() :])
    return bool(goes_on or signs["addresses the agent"].search(said))
