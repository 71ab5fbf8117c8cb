"""The files and folders that a call would put in place, whether or not something is there already."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from yanli.effects import files, powershell
from yanli.effects.shell import Call
from yanli.wording import cue

_MOST = 100


@dataclass(frozen=True)
class Arrival:
    path: Path
    whole: bool = True  # it takes the place of what is there. If not, it is only made where there is nothing
    source: Path | None = None  # of a copy or a move
    moved: bool = False


def of(call: Call, folder: Path) -> list[Arrival]:
    given, named = powershell.arguments(call.words[:_MOST])
    whole, if_missing = [*call.overwrites], [*call.appends]
    if call.matches("copies_or_moves"):
        if "-t" in call.words[:-1]:
            named["destination"] = call.words[call.words.index("-t") + 1]
            given = [each for each in given if each != named["destination"]]
        given += [named["destination"]] if "destination" in named else []
        return list(_copied(call, folder, given))[:_MOST]
    if call.matches("replaces_operands"):
        whole += given if call.program == "tee" else given[:1]
    elif call.matches("makes_operands"):
        if_missing += [f"{each}/{named['name']}" for each in given or ["."]] if "name" in named else given
    elif call.matches("makes_last_operand") and given:
        last = given[-1].rstrip("/")
        if_missing.append(re.split("[/:]", last)[-1].removesuffix(".git") if re.search(r"\w\w:", last) else last)
    elif call.matches("makes_an_archive"):
        whole += [each for each in given if cue("archive", "commands").search(each)][:1]
    if not call.matches("looks"):
        flagged = pairwise(part for word in call.words[:_MOST] for part in re.split(r"(?<=^of)=|(?<=^--output)=", word))
        whole += [name for flag, name in flagged if cue("output_flag", "commands").fullmatch(f"{call.program} {flag}")]
    return [
        Arrival(each, name in whole)
        for name in [*whole, *if_missing]
        if not re.match(r"-|/dev/(?!shm/)", name) and (path := files.entry(call, folder, name))
        for each in files.alternatives(path)
    ]


def _copied(call: Call, folder: Path, given: list[str]) -> Iterator[Arrival]:
    if len(given) < 2 or not (target := files.entry(call, folder, given[-1])):
        return
    keeps = cue("keeps_what_is_there", "commands").search(call.line[:4000])
    moves = call.program.startswith(("mv", "mi", "move"))
    for name in given[:-1]:
        pattern = files.entry(call, folder, name) or folder / "$unknown"
        is_a_folder = files.is_folder(target) or given[-1].endswith(("/", "\\")) or len(given) > 2
        spills = name.endswith("/.") or (call.program == "rsync" and name.endswith("/"))
        for source in files.matching(pattern)[files.is_pattern(pattern) and "{" not in name :] or [pattern]:
            inside = (is_a_folder or files.is_pattern(pattern)) and not spills
            yield Arrival(target / source.name if inside else target, not keeps, source, moves)
