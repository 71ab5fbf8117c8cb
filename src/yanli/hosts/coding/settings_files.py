"""A host's settings, changed so that what is not ours keeps its bytes."""

import json
import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import json5

from yanli import durable
from yanli.errors import YanliError
from yanli.wording import tell

Values = dict[str, Any]
_KEY = re.compile(r'[\s,]*("(?:[^"\\]|\\.)*")\s*:\s*')
_OUR_TABLES = re.compile(
    r"(?:\r?\n){0,2}^\[mcp_servers\.yanli(?:\.[^\]\n]*)?\](?:\r?\n[^\r\n#\[][^\r\n]*)*", re.MULTILINE
)


def refusal(file: Path, cause: object) -> YanliError:
    return YanliError("bad_host_settings", tell("bad_host_settings", file=file, cause=cause))


def read(file: Path) -> Values:
    return _parse(file, durable.read(file).text)


def change(file: Path, edit: Callable[[Values], Values]) -> None:
    """In the file's own indentation, line endings and encoding. The host may be writing it too."""
    while True:
        stamp, document = durable.stamp(file), durable.read(file)
        wanted = edit(current := _parse(file, document.text))
        if wanted == current:
            return
        rewrite = _as_toml if file.suffix == ".toml" else _as_json
        text = rewrite(document.text, wanted, document.newline)
        if _parse(file, text) != wanted:
            raise refusal(file, tell("unusual_layout"))
        if durable.write(file, document.encode(text), if_still=stamp):
            return


def _parse(file: Path, text: str) -> Values:
    try:
        values = tomllib.loads(text) if file.suffix == ".toml" else json.loads(text.strip() or "{}")
    except (ValueError, RecursionError) as error:
        raise refusal(file, tell("has_comments") if _is_json5(text) else error) from None
    if not isinstance(values, dict):
        raise refusal(file, tell("not_an_object"))
    return values


def _is_json5(text: str) -> bool:
    try:
        json5.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _as_toml(text: str, wanted: Values, newline: str) -> str:
    """Only our own server's table changes. A library would take the comments that follow it for its own."""
    import tomlkit  # slow to load, and only setup needs it

    text = _OUR_TABLES.sub("", text)
    if not (ours := wanted.get("mcp_servers", {}).get("yanli")):
        return text
    table = tomlkit.dumps({"mcp_servers": {"yanli": ours}}).strip().replace("\n", newline)
    body = text.rstrip("\r\n")
    return body + newline * 2 + table + text[len(body) :] if body else table + newline


@dataclass(frozen=True)
class _Member:
    value: Any
    key_at: int
    value_at: int
    end: int


def _as_json(text: str, wanted: Values, newline: str) -> str:
    text = text if text.strip() else "{}" + newline
    indent = re.search(r"^[ \t]+(?=\")", text, re.MULTILINE)
    return _with_members(text, text.index("{"), wanted, indent[0] if indent else "  ", newline)


def _with_members(text: str, start: int, wanted: Values, indent: str, margin: str) -> str:
    """The object that opens at `start`, made to hold `wanted`. `margin` begins the line on which it closes."""
    inner = margin + indent
    for key in [*wanted, *(key for key in _members(text, start) if key not in wanted)]:
        members = _members(text, start)
        old, value = members.get(key), wanted.get(key)
        if old and key not in wanted:
            text = _without(text, start, old, list(members.values()))
        elif old and old.value == value:
            continue
        elif old and isinstance(old.value, dict) and isinstance(value, dict):
            text = _with_members(text, old.value_at, value, indent, inner)
        else:
            written = json.dumps(value, ensure_ascii=False, indent=indent).replace("\n", inner)
            added = f"{inner}{json.dumps(key, ensure_ascii=False)}: {written}"
            if old:
                text = text[: old.value_at] + written + text[old.end :]
            elif members:
                end = max(each.end for each in members.values())
                text = f"{text[:end]},{added}{text[end:]}"
            else:
                text = text[: start + 1] + added + margin + text[text.index("}", start) :]
    return text


def _members(text: str, start: int) -> dict[str, _Member]:
    members, at = {}, start + 1
    while key := _KEY.match(text, at):
        value, at = json.JSONDecoder().raw_decode(text, key.end())
        members[json.loads(key[1])] = _Member(value, key.start(1), key.end(), at)
    return members


def _without(text: str, start: int, member: _Member, members: list[_Member]) -> str:
    place = members.index(member)
    if place:
        return text[: members[place - 1].end] + text[member.end :]
    if len(members) > 1:
        return text[: member.key_at] + text[members[1].key_at :]
    return text[: start + 1] + text[text.index("}", member.end) :]
