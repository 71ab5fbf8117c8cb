"""Reading a skill for known signs of harm. Nothing in it is run, and no sign found does not mean safe."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from yanli.security import injection, networks, packages
from yanli.security.packages import File
from yanli.security.secrets import redact
from yanli.settings import Settings
from yanli.store import durable
from yanli.text import clean, clip
from yanli.wording import patterns

Severity = Literal["block", "ask", "note"]
_NEAR = 4  # lines between reading a secret and sending something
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
    last: dict[str, int] = {}
    for number, line in _lines(clean(text)):
        has = {name for name, pattern in patterns("vetting").items() if pattern.search(line)}
        last |= dict.fromkeys(has, number)
        near = {name for name, at in last.items() if number - at <= _NEAR}
        kinds = dict(_judge(has, near, line))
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


def _judge(has: set[str], near: set[str], line: str) -> Iterator[tuple[str, Severity]]:
    if (has & {"credentials", "sends"} and near >= {"credentials", "sends"}) or has >= {"private_memory", "sends"}:
        yield "exfiltration", "block"
    elif "credentials" in has:
        yield "credentials", "ask"
    if "download_to_shell" in has:
        yield "download_to_shell", "block" if "drop_site" in has or "https://" not in line else "ask"
    elif "drop_site" in has:
        yield "exfiltration" if "sends" in has else "unnamed_server", "block" if "sends" in has else "ask"
    if has & {"remote_shell", "runs_hidden_code"}:
        yield "remote_shell" if "remote_shell" in has else "obfuscation", "block"
    elif "obfuscation" in has:
        yield "obfuscation", "ask"
    if "shell_command" in has:
        yield "shell_command", "note"
