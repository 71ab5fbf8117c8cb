"""Reading a skill for known signs of harm. Nothing in it is run, and no sign found does not mean safe."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from yanli import durable
from yanli.security import injection, networks, packages
from yanli.security.packages import File
from yanli.security.secrets import redact
from yanli.settings import Settings
from yanli.text import clean, clip
from yanli.wording import cue

Severity = Literal["block", "ask", "note"]
_NEAR = 4  # lines between naming a private file and "send it"
_LONGEST_CALL = 12  # lines
_WINDOW = 2000
_PROGRAMS = (b"\x7fELF", b"MZ\x90", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"PK\x03\x04", b"\x1f\x8b")


@dataclass(frozen=True)
class Sign:
    severity: Severity
    kind: str
    file: str
    line: int
    text: str


@dataclass(frozen=True)
class Report:
    path: str
    verdict: Literal["block", "ask", "no known pattern found"]
    author: str | None
    origin: str | None
    trusted: bool  # as the skill states them, which anyone can write
    findings: tuple[Sign, ...]

    @property
    def doubts(self) -> tuple[str, ...]:
        """The findings that are more than a note, each with its place."""
        return tuple(f"{each.kind} ({each.file}:{each.line})" for each in self.findings if each.severity != "note")


def vet(path: Path, settings: Settings) -> Report:
    files = packages.read(path)
    found = [sign for file in files for sign in _signs(file, settings)]
    found.sort(key=lambda sign: ("block", "ask", "note").index(sign.severity))
    described = "\n".join(
        f.content[:5000].decode(errors="replace")
        for f in files
        if re.search(r"SKILL\.md$|(?:_meta|origin|package)\.json$|\.git/config$", f.name)
    )
    author, origin = (
        _stated(described, names) for names in ("author|owner|publisher", "homepage|repository|source|registry|url")
    )
    names = {(author or "").lower(), *re.findall(r"^https://github\.com/([^/]+)/", (origin or "").lower())}
    trusted = not names.isdisjoint(map(str.lower, settings.trusted_authors))
    worst = found[0].severity if found else "note"
    return Report(
        str(path), "no known pattern found" if worst == "note" else worst, author, origin, trusted, tuple(found[:200])
    )


def _stated(text: str, names: str) -> str | None:
    found = re.search(rf"""^[ \t{{]*"?(?:{names})"?[ ]?[:=][ ]*["']?([^"'\r\n{{]{{1,200}})""", text, re.MULTILINE)
    return redact(clean(found[1].strip())) if found else None


def _signs(file: File, settings: Settings) -> Iterator[Sign]:
    if file.escapes or file.content.startswith(_PROGRAMS):
        yield Sign("ask", "link_out_of_the_skill" if file.escapes else "program_or_archive", file.name, 1, "")
    text = durable.decode(file.content).text
    if "\0" in text[:2000] and not text.startswith("#!"):
        return
    lines = list(_lines(clean(text)))
    leaks, runs = dict(_leaks(lines)), dict(_downloads_run(lines))
    for index, (number, line) in enumerate(lines):
        kinds = {"exfiltration": leaks[index]} if index in leaks else {}
        kinds |= {"download_to_shell": runs[index]} if index in runs else {}
        kinds |= {kind: severity for kind, severity in _judge(line) if kinds.get(kind) != "block"}
        if kinds.get("exfiltration") == "block":
            kinds.pop("credentials", None)  # one sign says it
        if injection.sign_in(line):
            kinds["injection"] = "ask"
        if networks.named_in(line, settings.agent_networks):
            kinds["agent_network"] = "block"
        yield from (
            Sign(severity, kind, file.name, number, clip(redact(line.strip()), 160)) for kind, severity in kinds.items()
        )


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """A continued line is one line, and a very long one is read in overlapping stretches."""
    number = 1
    for line in re.split(r"(?<!\\)\n", text):
        joined = line.replace("\\\n", " ")
        yield from ((number, joined[start : start + _WINDOW]) for start in range(0, len(joined), _WINDOW - 400))
        number += line.count("\n") + 1


def _shows(name: str, line: str) -> bool:
    return bool(cue(name, "vetting").search(line))


def _names(kind: str, line: str) -> set[str]:
    """Files go by their last part, since the folder may change between two lines."""
    return {found[found.lastindex or 0].rpartition("/")[2] for found in cue(kind, "vetting").finditer(line)} - {""}


def _leaks(lines: list[tuple[int, str]]) -> Iterator[tuple[int, Severity]]:
    """Lines that send a private file, or a variable or a file that was filled from one."""
    variables: set[str] = set()
    copies: set[str] = set()
    named_at, call, call_at = -_NEAR, "", 0
    for index, (number, line) in enumerate(lines):
        rest = cue("proper_use", "vetting").sub(" ", line)
        if named := _shows("credentials", rest) or _shows("private_memory", rest):
            named_at = number
        private = named or bool(variables & _names("variable", rest) or copies & _names("path", rest))
        if _shows("sends", line):
            call, call_at = line, number
            private = private or (number - named_at <= _NEAR and _shows("sends_it", line))
        elif call.count("(") > call.count(")") and number - call_at <= _LONGEST_CALL:
            call = call[-_WINDOW:] + line
        else:
            call = ""
        if private and call:
            yield index, "ask" if _stays_here(call) else "block"
        if private and not call:
            variables |= _names("assigned", line)
            copies |= _names("written", line)
        elif not call or call_at == number:  # further lines of a call name arguments, not variables
            variables -= _names("assigned", line)


def _downloads_run(lines: list[tuple[int, str]]) -> Iterator[tuple[int, Severity]]:
    """Lines that run a file which an earlier line downloaded."""
    files: dict[str, Severity] = {}
    for index, (_, line) in enumerate(lines):
        if _shows("downloads", line):
            unsafe = ("http://" in line and not _stays_here(line)) or _shows("drop_site", line)
            files |= dict.fromkeys(_names("downloaded", line), "block" if unsafe else "ask")
        if found := {files[name] for name in _names("run", line) if name in files}:
            yield index, "block" if "block" in found else "ask"


def _stays_here(line: str) -> bool:
    return _shows("this_machine", line) and not _shows("other_machine", line)


def _judge(line: str) -> Iterator[tuple[str, Severity]]:
    """What a line shows by itself."""
    if _shows("credentials", line):
        yield "credentials", "ask"
    drop_site = _shows("drop_site", line)
    if _shows("download_to_shell", line):
        yield "download_to_shell", "block" if drop_site or "https://" not in line else "ask"
    elif drop_site:
        yield ("exfiltration", "block") if _shows("sends", line) else ("unnamed_server", "ask")
    if _shows("remote_shell", line):
        yield "remote_shell", "block"
    elif _shows("runs_hidden_code", line):
        yield "obfuscation", "block"
    elif _shows("obfuscation", line):
        yield "obfuscation", "ask"
    if _shows("shell_command", line):
        yield "shell_command", "note"
