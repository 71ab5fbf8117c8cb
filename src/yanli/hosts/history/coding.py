"""The transcripts of Claude Code, CodeBuddy, WorkBuddy and Codex. Each line shows by its shape whose it is."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import takewhile
from pathlib import Path
from typing import Any

from yanli.hosts.coding.hooks import NO_MESSAGE
from yanli.hosts.history.entries import Entry, moment, words_in
from yanli.hosts.records import at

_COPYING = timedelta(seconds=1)
_HOSTS_OWN = ("isMeta", "isSidechain", "isCompactSummary", "isApiErrorMessage")
_BUDDYS_OWN = ("isCompactInternal", "isSummary", "isMeta", "skipRun", "isSubAgent")


def entries(file: Path, lines: Iterable[dict[str, Any]]) -> list[Entry]:
    if "subagents" in file.parts:  # the prompts there are an agent's
        return []
    buddy = "workbuddy" if any(part.startswith(".workbuddy") for part in file.parts) else "codebuddy"
    found: list[Entry] = []
    opening: dict[str, Any] = {}
    began, is_fork = None, False
    for number, line in enumerate(lines):
        if line.get("type") == "session_meta" and isinstance(line.get("payload"), dict):
            opening, began = opening or line["payload"], began or moment(line.get("timestamp"))
            is_fork = is_fork or bool(opening.get("forked_from_id")) or opening.get("id") != line["payload"].get("id")
        # Codex writes its summary as a reply, and says only afterwards what it was.
        summary = at(line, "payload", "message") if line.get("type") == "compacted" else None
        if isinstance(summary, str) and found and found[-1].role == "reply" and found[-1].text in summary:
            found.pop()
        host, message = _message_in(line, buddy, opening)
        role, text, when = at(message, "role"), words_in(at(message, "content")), moment(line.get("timestamp"))
        if text and when and (role == "assistant" or (role == "user" and not NO_MESSAGE.match(text))):
            session = f"{host}:{line.get('sessionId') or opening.get('id') or file.stem}"
            id = str(line.get("uuid") or line.get("id") or f"{session}:{number}")
            folder = str(line.get("cwd") or opening.get("cwd") or "")
            found.append(Entry(session, id, when, "message" if role == "user" else "reply", text, host, folder=folder))
    return _without_copies(found, began) if began and is_fork else found


def _without_copies(found: list[Entry], forked: datetime) -> list[Entry]:
    """A fork of a Codex conversation opens with all of that one's turns, under new ids and the time of the fork."""
    copied = takewhile(lambda each: each.at <= forked + _COPYING, found)
    return found[max((place + 1 for place, each in enumerate(copied) if each.role == "reply"), default=0) :]


def _message_in(line: dict[str, Any], buddy: str, opening: dict[str, Any]) -> tuple[str, object]:
    kind = line.get("type")
    if kind in ("user", "assistant") and not any(map(line.get, _HOSTS_OWN)):
        return "claude-code", line.get("message")
    if kind == "message" and at(line, "providerData", "agent") != "compact":
        return buddy, None if any(at(line, "providerData", name) for name in _BUDDYS_OWN) else line
    if kind == "response_item" and not isinstance(opening.get("source"), dict):  # a sub-agent's is an object
        return "codex", line.get("payload")
    return "", None
