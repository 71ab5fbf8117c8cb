"""The files whose content decides what a call does: its scripts, and whatever they source, import or run."""

import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from yanli.effects import files, shell
from yanli.effects.shell import Call
from yanli.wording import cue

_MOST_FILES, _MOST_NAMES, _LONGEST = 200, 3000, 100_000
_MOST_OUTPUTS = 20
_RECIPES = {
    **dict.fromkeys(("make", "gmake"), ("GNUmakefile", "makefile", "Makefile")),
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun"), ("package.json",)),
    "just": ("justfile", "Justfile"),
}
_NAME = re.compile(r"[\w.*~/-]{2,200}")
_PYTHON_IMPORT = re.compile(r"\b(?:from[ ]+([\w.]+)[ ]+)?import[ ]+\(?\s*([\w., ]{1,300})")
_NODE_ENDINGS = (".js", ".mjs", ".cjs", ".ts", "/index.js")


def fingerprint(calls: Sequence[Call], folder: Path) -> str:
    """Changes when any of those files does. Empty if there is none."""
    waiting, digests = list(_given_to(calls, folder)), dict[Path, str]()
    for path, here in waiting:  # which grows
        if path in digests or len(digests) >= _MOST_FILES:
            continue
        with suppress(OSError), path.open("rb") as file:
            start = file.read(_LONGEST)
            file.seek(0)
            digests[path] = hashlib.file_digest(file, "sha256").hexdigest()
            if b"\0" not in start:
                waiting += _named_in(start.decode(errors="replace"), path, here)
    return hashlib.sha256(repr(sorted(digests.items())).encode()).hexdigest() if digests else ""


def data_files(calls: Sequence[Call], folder: Path) -> list[Path]:
    """Those that a program's arguments or its script name, and that it may therefore write."""
    named = [
        (" ".join([*call.words, call.given]), here) for call, here in files.placed(calls[:30], folder) if _runs(call)
    ]
    for path, here in list(_given_to(calls[:30], folder))[:5]:
        with suppress(OSError), path.open(encoding="utf-8", errors="replace") as file:
            named.append((file.read(_LONGEST), here))
    names = ((name, here) for text, here in named for name in dict.fromkeys(_NAME.findall(text[:_LONGEST])))
    outputs = ((name, here) for name, here in names if cue("output_file", "commands").fullmatch(name))
    return [files.resolve(here, name) for name, here in islice(outputs, _MOST_OUTPUTS)]


def _runs(call: Call) -> bool:
    return not call.remote and (runs_files(call) or call.path.startswith("./"))


def _given_to(calls: Sequence[Call], folder: Path, beside: Path | None = None) -> Iterator[tuple[Path, Path]]:
    """Each file with the folder that it is run in. `beside` is the folder of the script that holds these calls."""
    # Then a file that is only printed may be the commands, or the list of what to delete.
    is_fed = any(
        each.program == shell.UNKNOWN or each.indirect or (each.piped and runs_files(each)) or "$(" in each.line
        for each in calls
    )
    for call, here in files.placed(calls[:300], folder):
        names = [call.path] if re.search(r"[/\\]|\.(?:bat|cmd|ps1)$", call.path) else []
        names += call.reads if runs_files(call) or is_fed else ()
        if is_fed and call.program in {"cat", "type", "get-content"}:
            names += call.operands
        if call.program in _RECIPES:
            inside = [word for word in call.operands[:3] if word.endswith((".mk", "akefile"))]
            names += [
                *inside,
                *(f"{each}/{name}" for each in (".", *call.operands[:3]) for name in _RECIPES[call.program]),
            ]
        for name in names:
            yield from ((path, here) for path in _found(name, here, beside))
        if runs_files(call):
            yield from ((path, here) for path in _scripts_of(call, here, beside))


def runs_files(call: Call) -> bool:
    return any(cue(name, "commands").match(call.program) for name in ("shell_program", "interpreter", "database"))


def _scripts_of(call: Call, here: Path, beside: Path | None) -> Iterator[Path]:
    """The first file that it is given, unless that is data, and any script that its arguments or inline code name."""
    inline = not {"-c", "-e", "-m"}.isdisjoint(call.words) and "sh" not in call.program
    if not inline and not cue("database", "commands").match(call.program) and "awk" not in call.program:
        yield from next(filter(None, (_found(word, here, beside) for word in call.operands[:3])), [])
    words = list(call.words)
    modules = [f"import {words[n + 1]}" for n, word in enumerate(words[:-1]) if word == "-m"]
    yield from _mentioned("\n".join([*words, call.given, *modules]), here, beside)


def _named_in(text: str, script: Path, here: Path) -> Iterator[tuple[Path, Path]]:
    if script.suffix in {"", ".env"} or script.suffix.endswith("sh"):
        yield from _given_to(shell.calls(text), here, script.parent)
    yield from ((path, here) for path in _mentioned(text, here, script.parent))


def _mentioned(text: str, here: Path, beside: Path | None) -> Iterator[Path]:
    """In any language: a name counts if a script of that name is there."""
    for name in list(dict.fromkeys(_NAME.findall(text)))[:_MOST_NAMES]:
        if cue("script_file", "commands").search(name):
            yield from _found(name, here, beside)
        elif name.startswith(("./", "../")):
            yield from filter(_starts_itself, _found(name, here, beside))
            yield from (path for end in (*_NODE_ENDINGS, ".rb") for path in _found(name + end, here, beside))
    for package, names in _PYTHON_IMPORT.findall(text)[:_MOST_FILES]:
        for name in ["", *re.findall(r"[\w.]+", names)]:
            module = "../" * package.startswith("..") + f"{package}.{name}".strip(".").replace(".", "/")
            for end in (".py", "/__init__.py", "/__main__.py") if module else ():
                yield from _found(module + end, here, beside)


def _found(name: str, here: Path, beside: Path | None) -> list[Path]:
    """What a variable holds is not known, but `$DIR/lib.sh` is mostly beside the script."""
    plain = re.sub(r"^.*(?:[)}`]|\$\w+)/", "", name)
    names = dict.fromkeys([name, plain, *([plain.partition("/")[2]] if beside else [])])
    tried = (
        files.resolve(folder, each)
        for folder in dict.fromkeys([here, beside or here])
        for each in names
        if re.search(r"[$~*?{]", each) or os.path.isfile(f"{folder}/{each}") or os.path.isabs(each)  # noqa: PTH113, PTH117
    )
    return [path for each in tried for path in files.matching(each) if files.has_content(path)]


def _starts_itself(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return file.read(2) == b"#!"
    return False
