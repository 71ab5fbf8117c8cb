"""The statements of a PowerShell script. Most of them are expressions, which bash's grammar would take for programs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from yanli.wording import cue

_NOT_CODE = re.compile(r"""<<-?[ ]?["']?(\w+)[\s\S]*?(?:\n\1\b|\Z)|"[^"]*+"|'[^']*+'|(?<!\S)\#[^\n]*""")
_TOKEN = re.compile(
    r"""(?P<skipped>[ \t\r,]+|`\r?\n|<\#[\s\S]*?(?:\#>|\Z)|\#[^\n]*|[\d*]?>&\d)
      | (?P<opens>[@$]?\(|@?\{) | (?P<closes>[)}]) | (?P<ends>&&|\|\||[;\n]) | (?P<pipes>\|) | (?P<to>[\d*]?>>?)
      | (?P<assigns>\$[\w:]+[ ]*=(?!=)) | @(?P<mark>["'])\r?\n(?P<here>[\s\S]*?)(?:\n(?P=mark)@|\Z)
      | '(?P<single>(?:[^']|'')*+)'? | "(?P<double>(?:[^"`]|""|`[\s\S])*+)"?
      | (?P<bare>(?:\$\{[^}]{1,80}\}|[^\s,;|(){}>&"'])++|&)""",
    re.VERBOSE,
)
_VARIABLE = re.compile(r"\$(\w+)(?![\w:.\[])|\$\{(\w+)\}")
_WITH_VALUE = re.compile(
    r"-(?:(?:literal|file|destination)?path|destination|filter|include|exclude|erroraction|ea|encoding|value"
    r"|itemtype|name|outfile|uri|depth)",
    re.IGNORECASE,
)
_WORKED_OUT = "$(…)"
_DEEPEST = 20


@dataclass
class Statement:
    words: list[str] = field(default_factory=list)
    piped: bool = False
    overwrites: list[str] = field(default_factory=list)
    appends: list[str] = field(default_factory=list)
    is_a_value: bool = False
    assigns: str = ""


def is_script(command: str) -> bool:
    return bool(cue("powershell", "commands").search(_NOT_CODE.sub('""', command)))


def statements(script: str, depth: int = 0) -> Iterator[Statement]:
    """Those that run something, or write a value to a file. A variable that is set once, to a text, is filled in."""
    names = [name.lower() for name in re.findall(r"\$(\w+)[ ]*(?:[-+]?=|in\b)", script)]
    known: dict[str, str] = {}
    around, now, into = list[Statement](), Statement(), None

    def filled(text: str) -> str:
        return _VARIABLE.sub(lambda used: known.get((used[1] or used[2]).lower(), used[0]), text)[:100_000]

    def ended(now: Statement) -> Iterator[Statement]:
        if now.assigns and names.count(now.assigns) == 1 and (value := _value_of(now)):
            known[now.assigns] = value
        if now.is_a_value and (now.overwrites or now.appends):
            yield Statement(["echo", *now.words], overwrites=now.overwrites, appends=now.appends)
        elif now.words and not now.is_a_value:
            yield now

    for token in _TOKEN.finditer(script):
        if token["opens"]:
            now.is_a_value |= not now.words
            now.words += [_WORKED_OUT] * token["opens"].endswith("(")
            yield from ended(now) if token["opens"] == "{" and not now.piped else ()
            around.append(Statement() if token["opens"] == "{" and not now.piped else now)
            now = Statement(piped=now.piped)
        elif token["closes"] or token["ends"] or token["pipes"]:
            yield from ended(now)
            now = around.pop() if token["closes"] and around else Statement(piped=bool(token["pipes"]))
        elif token["to"]:
            into = now.appends if ">>" in token["to"] else now.overwrites
        elif token["assigns"] and not now.words:
            now.assigns = token["assigns"].strip("$ =").lower()
        elif not token["skipped"]:
            text = token["here"] or token["double"] or token["bare"] or token["assigns"] or ""
            for inner in re.findall(r"\$\(([^()]{1,500})\)", text)[:20] if depth < _DEEPEST else ():
                yield from statements(inner, depth + 1)
            word = token["single"] or filled(text)
            if into is not None:
                into += [word] * (word.lower() not in {"$null", "nul", "/dev/null"})
                into = None
            elif now.words == ["&"] and not now.is_a_value:
                now.words = [word]
            elif now.words or word.lower() != "return":
                now.is_a_value |= not now.words and not (token["bare"] and cue("starts_a_call", "commands").match(text))
                now.words.append(word)
    for unclosed in (now, *reversed(around)):
        yield from ended(unclosed)


def _value_of(statement: Statement) -> str:
    first, *rest = statement.words or [""]
    if statement.is_a_value:
        return "" if rest or _WORKED_OUT in first else first
    return "\\".join(arguments(rest)[0]) if first.lower() == "join-path" else ""


def arguments(words: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """The paths that a command is given, and its other named values. Any shell's flags are left out."""
    paths, named, name = [], {}, ""
    for word in words:
        if name and not name.endswith(("-path", "literalpath", "filepath")):
            named[name[1:]] = word
        elif not word.startswith("-"):
            paths.append(word)
        name = word.lower() if not name and _WITH_VALUE.fullmatch(word) else ""
    return paths, named
