"""The files that a call would leave empty, though nothing in it says "delete"."""

import os
import re
from pathlib import Path

from yanli.effects import files
from yanli.effects.shell import Call
from yanli.wording import cue

_PORT = re.compile("/dev/(?:tcp|udp)/")  # bash opens a connection, and no file


def by_command(call: Call, calls: list[Call], folder: Path) -> list[str]:
    """`calls` are all those of its command."""
    if call.overwrites and _prints_nothing(call):
        refilled = {name for each in calls[:300] for name in each.appends}  # that is an overwrite, in two steps
        return [name for name in call.overwrites if name not in refilled and not _PORT.match(name)]
    if call.piped and call.program in {"tee", "cat"}:
        outputs = [
            *call.overwrites,
            *(word for word in call.operands if call.program == "tee" and word in call.emptied),
        ]
        sources = [each for each in calls[:300] if not each.piped and each.emptied == call.emptied]
        if outputs and sources and all(map(_prints_nothing, sources)) and (call.program == "tee" or not call.words):
            return outputs
    if call.program == "tee" and "/dev/null" in call.reads and {"-a", "--append"}.isdisjoint(call.words):
        return call.operands
    if _edits_to_nothing(call):
        return [word for word in call.operands if files.has_content(files.resolve(folder, word))]
    if cue("interpreter", "commands").match(call.program):
        return by_code(" ".join([*call.words, call.given]), folder) or _own_input(call, folder)
    return _own_input(call, folder)


def _prints_nothing(call: Call) -> bool:
    copies_nothing = call.line == "cat" and call.reads == ("/dev/null",)
    return copies_nothing or (not call.given and call.matches("empties"))


def _edits_to_nothing(call: Call) -> bool:
    """Told to print only what its script says, and with a script that prints nothing."""
    flags = "".join(word[1:].partition(".")[0] for word in call.words if re.match(r"-[a-zE]{1,5}\b", word))
    flags += "i" * ("--in-place" in call.words) + "n" * (not {"--quiet", "--silent"}.isdisjoint(call.words))
    if call.program in {"sed", "gsed"} and {"i", "n"} <= set(flags) and "f" not in flags:
        return not any(re.search(r"(?<![a-zA-Z.])[gI\d]*[pP][gI\d]*\s*(?:[;}\n]|$)", word) for word in call.operands)
    if call.program == "perl" and {"i", "n"} <= set(flags) and "p" not in flags:
        return not re.search(r"\b(?:print|say)", call.line)
    return call.matches("empties_operands")


def _own_input(call: Call, folder: Path) -> list[str]:
    """The shell empties a file as the pipeline starts, before any program in it has read the file."""
    inputs, outputs = [*call.reads], [*call.emptied]
    if call.program == "dd":
        inputs += [word[3:] for word in call.words if word.startswith("if=")]
        outputs += [word[3:] for word in call.words if word.startswith("of=") and "notrunc" not in call.line]
    elif not cue("reads_no_operand", "commands").match(call.program):
        inputs += call.operands[:100]
    if not outputs:
        return []
    read = [files.resolve(folder, name) for name in inputs]
    written = {name: files.resolve(folder, name) for name in outputs if name != os.devnull}
    return [name for name, file in written.items() if any(files.is_matched(file, each) for each in read)]


def by_code(code: str, folder: Path) -> list[str]:
    """A program that writes nothing over a file, or opens one for writing before it has read it."""
    names = [found[found.lastindex or 0] for found in cue("emptying_code", "commands").finditer(code[:20_000])]
    return [name for name in names[:20] if files.has_content(files.resolve(folder, name))]
