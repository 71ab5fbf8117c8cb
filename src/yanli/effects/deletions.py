"""What a command would delete or discard."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Literal

from yanli.effects import emptying, files, repository, scripts, shell
from yanli.effects.shell import Call
from yanli.text import clip, one_line
from yanli.wording import cue

_LITERAL = re.compile(
    r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|(?<![^\s;])\#[^\n]*|(?:(?<=if )|(?<=~ )|^)/[^/\n]{1,200}/"""
)
_SCRIPT = re.compile(r".*\.(?:sh|bash|ps1|bat|py|[cm]?js|rb|pl|sql)")
_LARGEST_SCRIPT = 100_000


@dataclass(frozen=True)
class Loss:
    what: str
    paths: tuple[str, ...] = ()  # only where exactly these, and nothing else, would go
    unresolved: bool = False  # the text does not say what would go


def _is(name: str, text: str) -> bool:
    return bool(cue(name, "commands").match(text[:4000]))


def _has(name: str, text: str) -> bool:
    return bool(cue(name, "commands").search(text))


def losses(calls: list[Call], folder: Path, depth: int = 0) -> Iterator[Loss]:
    moved = any(call.program in {"cd", "pushd"} for call in calls)
    written: dict[Path, str] = {}  # a command may write a script, and then run it
    for call, here in files.placed(calls, folder):
        shown = clip(call.line.replace("␣", " "), 200)
        for name in [*call.overwrites, *call.appends][:5]:
            path = files.resolve(here, name)
            written[path] = f"{written.get(path, '')}{call.given or ' '.join(call.operands)}\n"
        if call.program == shell.UNKNOWN:
            if not _is_ordinary_variable(call):
                yield Loss(clip(" ".join(call.words), 200), unresolved=True)
        elif emptied := emptying.by_command(call, calls, here):
            yield Loss(f"> {' '.join(emptied)}")
        elif _has("only_pretends", call.line.partition(" -- ")[0][:4000]):
            continue
        elif _is("removes", call.line):
            hidden = call.indirect or not call.operands or any(re.search(r"[$`]|%\w+%", word) for word in call.operands)
            yield Loss(shown, () if hidden or moved else tuple(call.operands), unresolved=hidden)
        elif _discards(call) or _checks_out_files(call, here):
            yield Loss(shown)
        elif depth < 2 and _script_discards(call, here, written, depth):
            yield Loss(shown, unresolved=True)


def _is_ordinary_variable(call: Call) -> bool:
    """A program named by a usual variable, or a statement of PowerShell's."""
    usual = r"\$\{?(?:EDITOR|VISUAL|PAGER|BROWSER|CC|CXX|MAKE|_(?:\.\w+)*|env:\w+|true|false)\}?"
    return bool(re.fullmatch(usual, call.words[0])) or call.words[1:2] == ("=",)


def _discards(call: Call) -> bool:
    if _is("discards", call.line) or _is("git_discards", call.line):
        return True
    if _is("database", call.program) and any(map(_query_discards, [*call.words, call.given])):
        return True
    if _is("interpreter", call.program):
        inline = [word for word in call.words if re.search(r"[ (;]", word)]
        if any(map(_code_discards, [*inline, call.given])) or (call.piped and not call.operands and not call.given):
            return True
    if _is("harmless", call.line):
        return False
    first = [
        *call.operands[:4],
        *(word for word in call.words if re.match(r"--(?:delete|remove-all|purge|destroy)", word)),
    ]
    return any(cue("discarding_verb", "commands").fullmatch(word[:100]) for word in first)


def _checks_out_files(call: Call, folder: Path) -> bool:
    """`git checkout NAME` discards the changes to NAME, unless that is a branch."""
    if call.program != "git" or "checkout" not in call.words or _has("checkout_keeps", call.line[:4000]):
        return False
    place = call.words.index("checkout")
    before, names = call.words[:place], [word for word in call.words[place + 1 :] if not word.startswith("-")]
    if not names or not _is("git_options", " ".join(before)):
        return False
    if len(names) > 1 or _is("not_a_branch", names[0]):
        return True
    folder = folder.joinpath(*(value for option, value in pairwise(before) if option == "-C"))
    return repository.exists(folder / names[0]) and not repository.has_branch(folder, names[0])


def in_argument(text: str, language: Literal["query", "code"], folder: Path) -> list[Loss]:
    """For a tool that runs what it is given. A notebook hands lines that start with "!" to a shell."""
    shown = clip(one_line(text[:1000]), 200)
    if len(text) > _LARGEST_SCRIPT:
        return [Loss(shown, unresolved=True)]
    if _query_discards(text) if language == "query" else _code_discards(text) or emptying.by_code(text, folder):
        return [Loss(shown)]
    escaped = re.findall(r"^[ \t]*(?:!|%(?!%))(.+)|^%%(?:ba)?sh\b([\s\S]+)", text, re.MULTILINE)
    return list(losses(shell.calls("\n".join(map("".join, escaped))), folder)) if escaped else []


def _query_discards(query: str) -> bool:
    bare = re.sub(r"('[^']*')|--[ ][^\n]*|/\*(?!!)[^*]{0,500}\*/", lambda m: "''" if m[1] else " ", query)
    return _has("discarding_query", re.sub(r"\n\s+", "\n", bare))


def _code_discards(code: str) -> bool:
    """A string counts only where the code hands strings to a shell or a database."""
    bare = _LITERAL.sub('""', code)
    if _has("discarding_code", bare) or _has("hides_code", code):
        return True
    if not _has("runs_text", bare):
        return False
    texts = [text[1:-1] for text in _LITERAL.findall(code)[:200] if text[0] != "#"] + re.findall(r"`([^`]*)`", code)[
        :50
    ]
    lines = (call for text in [*texts, " ".join(texts)] for call in shell.calls(text) if call.program != shell.UNKNOWN)
    return any(map(_query_discards, texts)) or any(
        _is("removes", c.line) or _is("git_discards", c.line) or _is("discards", c.line) for c in lines
    )


def _script_discards(call: Call, folder: Path, written: dict[Path, str], depth: int) -> bool:
    """A script is read, not run. One that cannot be read is judged by its name."""
    runs = scripts.runs_files(call)
    name = next(
        (each for each in [call.path, *([*call.operands[:2], *call.reads] if runs else [])] if _SCRIPT.fullmatch(each)),
        None,
    )
    if not name or (call.program.endswith("sh") and "-n" in call.words):
        return False
    path = files.resolve(folder, name)
    text = written.get(path, "")
    with suppress(OSError):
        if files.has_content(path):
            with path.open(encoding="utf-8", errors="replace") as file:
                text += file.read(_LARGEST_SCRIPT)
    if not text:
        return _has("discarding_name", Path(name).name) and "test" not in name
    if name.endswith(".sql"):
        return _query_discards(text)
    if name.endswith(("sh", ".ps1", ".bat")):  # its own variables and temporary files are its business
        return any(
            loss.paths or not loss.unresolved or " -r" in loss.what
            for loss in losses(shell.calls(text), folder, depth + 1)
        )
    return _code_discards(text)


def uses_dotnet_delete(command: str) -> bool:
    return _has("dotnet_delete", _LITERAL.sub('""', command[:_LARGEST_SCRIPT])) and "<<" not in command
