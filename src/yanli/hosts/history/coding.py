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
from yanli.hosts.history.entries import Entry, Reason, Troubles, calls_in, moment, words_in
from yanli.hosts.openclaw import agents, config
from yanli.hosts.records import at

_COPYING = timedelta(seconds=1)
_HOSTS_OWN = ("isMeta", "isSidechain", "isCompactSummary", "isApiErrorMessage")
_BUDDYS_OWN = ("isCompactInternal", "isSummary", "isMeta", "skipRun", "isSubAgent")


def entries(file: Path, lines: Iterable[dict[str, Any]], troubles: Troubles) -> list[Entry]:
    if "subagents" in file.parts:  # the prompts there are an agent's
        troubles.passed_over["subagents"] += 1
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
        last_reply = found[-1].text if found and found[-1].role == "reply" else ""
        if isinstance(summary, str) and last_reply and last_reply in summary:
            found.pop()
        host, message = _message_in(line, buddy)
        role, text, when = at(message, "role"), words_in(at(message, "content")), moment(line.get("timestamp"))
        calls = calls_in([message]) + calls_in(at(message, "content"))
        is_prompt = role == "user" and bool(text)
        if is_prompt and (NO_MESSAGE.match(text) or line.get("planContent")):  # a plan is the agent's own
            troubles.passed_over["automatic"] += 1
        elif not when:
            troubles.passed_over["undated"] += is_prompt
        elif is_prompt or calls or (text and role == "assistant"):
            session = f"{host}:{line.get('sessionId') or opening.get('id') or file.stem}"
            id = str(line.get("uuid") or line.get("id") or f"{session}:{number}")
            folder = str(line.get("cwd") or opening.get("cwd") or "")
            text = text if role in ("user", "assistant") else ""
            kind: Any = "message" if is_prompt else "reply"
            found.append(Entry(session, id, when, kind, text, host, folder=folder, calls=calls))
            codexs = "codex_exec" if opening.get("source") == "exec" else opening.get("originator")
            clients.add(str(line.get("entrypoint") or codexs or ""))
    if isinstance(opening.get("source"), dict):  # as it is only for a sub-agent of Codex's
        troubles.passed_over["subagents"] += 1
        return []
    if found and (reason := _why_not_the_owners(found, clients)):
        troubles.passed_over[reason] += 1
        return []
    return _without_copies(found, began) if began and is_fork else found


def _without_copies(found: list[Entry], forked: datetime) -> list[Entry]:
    """A fork of a Codex conversation opens with all of that one's turns, under new ids and the time of the fork."""
    copied = takewhile(lambda each: each.at <= forked + _COPYING, found)
    return found[max((place + 1 for place, each in enumerate(copied) if each.role == "reply"), default=0) :]


def _why_not_the_owners(found: list[Entry], clients: set[str]) -> Reason | None:
    """A run of OpenClaw's never is. Its own transcripts say who spoke, and hold nothing that was incognito."""
    first = found[0]
    if starters.was_anothers(first.session) or "openclaw" in clients:
        return "not_the_owners"
    if all(starters.is_an_app(first.agent, name) for name in clients):
        return None
    if _is_openclaws(first.folder) or any(starters.is_from_openclaw(each.text) for each in found):
        return "not_the_owners"
    scripted = any(name and not starters.is_an_app(first.agent, name) for name in clients)
    return "scripted" if scripted and os.environ.get(starters.SPEAKER) != "owner" else None


def _is_openclaws(folder: str) -> bool:
    homes = [config.state_folder(), *agents.reported().values()]
    with suppress(YanliError, OSError):
        homes += config.workspaces(config.read())
    return ".openclaw" in Path(folder).parts or any(Path(folder).is_relative_to(each) for each in homes)


def _message_in(line: dict[str, Any], buddy: str) -> tuple[str, object]:
    kind = line.get("type")
    if kind in ("user", "assistant") and not any(map(line.get, _HOSTS_OWN)):
        return "claude-code", line.get("message")
    if at(line, "attachment", "commandMode") == "prompt" and not any(map(line.get, _HOSTS_OWN)):
        # Typed while the agent was at work. Other sessions and channels queue their messages in the same way.
        typed = at(line, "attachment", "origin", "kind") in (None, "human") and not at(line, "attachment", "isMeta")
        return "claude-code", {"role": "user", "content": at(line, "attachment", "prompt")} if typed else None
    if kind in ("message", "function_call") and at(line, "providerData", "agent") != "compact":
        return buddy, None if any(at(line, "providerData", name) for name in _BUDDYS_OWN) else line
    if kind == "response_item":
        return "codex", line.get("payload")
    return "", None
