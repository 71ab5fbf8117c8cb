"""The transcripts of Claude Code, CodeBuddy, WorkBuddy and Codex. Each line shows by its shape whose it is."""

import os
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import takewhile
from pathlib import Path
from typing import Any

from yanli.errors import YanliError
from yanli.hosts.coding import starters
from yanli.hosts.coding.hooks import NO_MESSAGE
from yanli.hosts.history.entries import Entry, Troubles, moment, words_in
from yanli.hosts.openclaw import agents, config
from yanli.hosts.records import at

_COPYING = timedelta(seconds=1)
_HOSTS_OWN = ("isMeta", "isSidechain", "isCompactSummary", "isApiErrorMessage")
_BUDDYS_OWN = ("isCompactInternal", "isSummary", "isMeta", "skipRun", "isSubAgent")


def entries(file: Path, lines: Iterable[dict[str, Any]], troubles: Troubles) -> list[Entry]:
    if "subagents" in file.parts:  # the prompts there are an agent's
        return []
    buddy = "workbuddy" if any(part.startswith(".workbuddy") for part in file.parts) else "codebuddy"
    found: list[Entry] = []
    opening: dict[str, Any] = {}
    began, is_fork = None, False
    clients: set[str] = set()  # as the transcript names them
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
            codexs = "codex_exec" if opening.get("source") == "exec" else opening.get("originator")
            clients.add(str(line.get("entrypoint") or codexs or ""))
    if found and not _is_the_owners(found, clients, troubles):
        troubles.not_the_owners += 1
        return []
    return _without_copies(found, began) if began and is_fork else found


def _without_copies(found: list[Entry], forked: datetime) -> list[Entry]:
    """A fork of a Codex conversation opens with all of that one's turns, under new ids and the time of the fork."""
    copied = takewhile(lambda each: each.at <= forked + _COPYING, found)
    return found[max((place + 1 for place, each in enumerate(copied) if each.role == "reply"), default=0) :]


def _is_the_owners(found: list[Entry], clients: set[str], troubles: Troubles) -> bool:
    """A run of OpenClaw's never is. Its own transcripts say who spoke, and hold nothing that was incognito."""
    first = found[0]
    if starters.was_anothers(first.session) or "openclaw" in clients:
        return False
    if all(starters.is_an_app(first.agent, name) for name in clients):
        return True
    if _is_openclaws(first.folder) or any(starters.is_from_openclaw(each.text) for each in found):
        return False
    scripted = any(name and not starters.is_an_app(first.agent, name) for name in clients)
    if not scripted or os.environ.get(starters.SPEAKER) == "owner":
        return True
    troubles.scripted += 1
    return False


def _is_openclaws(folder: str) -> bool:
    homes = [config.state_folder(), *agents.reported().values()]
    with suppress(YanliError, OSError):
        homes += config.workspaces(config.read())
    return ".openclaw" in Path(folder).parts or any(Path(folder).is_relative_to(each) for each in homes)


def _message_in(line: dict[str, Any], buddy: str, opening: dict[str, Any]) -> tuple[str, object]:
    kind = line.get("type")
    if kind in ("user", "assistant") and not any(map(line.get, _HOSTS_OWN)):
        return "claude-code", line.get("message")
    if kind == "message" and at(line, "providerData", "agent") != "compact":
        return buddy, None if any(at(line, "providerData", name) for name in _BUDDYS_OWN) else line
    if kind == "response_item" and not isinstance(opening.get("source"), dict):  # a sub-agent's is an object
        return "codex", line.get("payload")
    return "", None
