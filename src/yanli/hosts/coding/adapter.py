"""A hook's payload in, and the host's own kind of answer out. Nothing is raised: each hook fails its own way."""

import json
import logging
import re
import sys
import time
from collections import deque
from contextlib import suppress
from functools import partial
from pathlib import Path

from yanli import durable, engine, wire
from yanli import host_events as h
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError, explain
from yanli.hosts import pulse
from yanli.hosts.coding import client, hooks, search_server, starters
from yanli.hosts.coding.catalog import HOSTS
from yanli.hosts.coding.sessions import Session
from yanli.hosts.readings import Readings
from yanli.hosts.records import at, default_workspace
from yanli.settings import load_settings, settings_file
from yanli.text import language_of
from yanli.wire import Json
from yanli.wording import say

log = logging.getLogger(__name__)

_BEAT_SECONDS = 45  # longer than OpenClaw's and the daemon's, so that either keeps the heartbeat to itself
_MAY_BE_DUE = {"SessionStart", "Stop", "PreCompact", "SessionEnd"}  # after these hooks, a reading may be due
_MAY_RESUME = 30  # seconds. A headless host quits after every turn, and may be back for the next
_HOOK = re.compile(rb'"hook_event_name"\s*:\s*"(\w+)"')


class Adapter:
    def __init__(self, readings: Readings | None = None) -> None:
        self._readings = readings
        self._searches: deque[tuple[str, object]] = deque(maxlen=20)  # that the owner's agents are about to make
        self._open: dict[Path, Workspace] = {}
        self._named: dict[str, tuple[Path, str]] = {}  # what a hook's folder means, under settings with this stamp
        self._windows: dict[str, float] = {}
        self._compacting: set[str] = set()
        self._beaten = time.monotonic()

    def answer(self, call: list[str], payload: bytes) -> bytes:
        """The exit status as one digit, then what to print."""
        name, folder, project, signs, ref = call
        if name not in HOSTS:
            return f"1yanli: there is no host {name[:40]!r}. Use one of: {', '.join(HOSTS)}.\n".encode(errors="replace")
        given: Json = {}
        env = dict(line.partition("=")[::2] for line in signs.split("\n") if line)
        starter = None
        try:
            if len(payload) > client.LARGEST:
                raise YanliError("too_large", "The hook's payload is over the limit of 32 MB.")
            given = wire.read_line(payload)
            if not isinstance(hook := given.get("hook_event_name"), str):
                raise YanliError("bad_field", "The payload has no `hook_event_name`. Pass on the host's own JSON.")
            if hook not in hooks.HANDLERS:
                return b"0"
            pid = int(env.get("pid", 0))
            starter = self._vouched(name, given, starters.of(HOSTS[name], env, pid, given))
            home = self._home(folder)
            seen = starters.is_attended(env)
            kept = self._windows, self._compacting
            session = Session(HOSTS[name], self._open[home], home, given, project, starter, ref, *kept, seen, pid)
            pulse.note(name, "hooks", hook)
            if hook == "UserPromptSubmit" and starter != "owner":
                starters.note_as_anothers(session.key)
                pulse.note(name, "starters", starter)
            printed = _printed(hooks.respond(hook, session))
            self._have_read(hook, session)
            return printed
        except YanliError as error:
            cause = error.message
        except OSError as error:
            cause = explain(error, Path(error.filename or folder)).message
        except Exception as error:
            log.exception("A hook failed")
            cause = f"Yanli failed with {type(error).__name__}. {client.run_folder()} has the log."
        starter = starter or starters.of(HOSTS[name], env, None, given)
        if starter == "plugin":
            return b"0"
        return _failed(given, payload, cause if starter in {"owner", "job"} else "")

    def _have_read(self, hook: str, session: Session) -> None:
        """What was left unread when the last resident ended is caught up on in the same way."""
        if not self._readings or session.starter != "owner" or hook not in _MAY_BE_DUE:
            return
        login = session.login
        look = partial(self._readings.look, session.workspace, login.name, login.ask)
        if hook in {"PreCompact", "SessionEnd"}:
            look(session.key, after=_MAY_RESUME if hook == "SessionEnd" else 0)
        else:
            look(going_on=session.key)

    def _vouched(self, host: str, given: Json, starter: starters.Starter) -> starters.Starter:
        """The search tool cannot tell an editor's Codex from a bot's. The hook before the call can."""
        hook, search = given["hook_event_name"], (host, at(given, "tool_input", "query"))
        if hook == "PreToolUse" and given.get("tool_name") == hooks.SEARCH and starter == "owner":
            self._searches.append(search)
        elif hook == search_server.HOOK and search in self._searches:
            self._searches.remove(search)
            return "owner" if starter == "program" else starter
        return starter

    def _home(self, folder: str) -> Path:
        """Opens the workspace. This process may outlive a change of settings."""
        stamp = durable.stamp(settings_file())
        if folder not in self._named or self._named[folder][1] != stamp:
            home = Path(folder) if folder else default_workspace()
            self._open.setdefault(home, engine.open_workspace(home)).settings = load_settings()
            self._named[folder] = home, stamp
        return self._named[folder][0]

    def warm_up(self) -> None:
        """The models serve every workspace. The first hook reports what is wrong with the settings."""
        with suppress(YanliError), engine.Yanli(default_workspace()) as yanli:
            yanli.handle(h.LoadModels(wait=False))

    def is_due(self) -> bool:
        return time.monotonic() - self._beaten > _BEAT_SECONDS

    def beat(self) -> None:
        self._beaten = time.monotonic()
        for workspace in list(self._open.values()):
            with suppress(YanliError):
                engine.handle(workspace, h.TickIfStill(seconds=_BEAT_SECONDS))

    def close(self) -> None:
        if self._readings:
            self._readings.finish()
        for workspace in self._open.values():
            engine.close(workspace)


def _failed(given: Json, payload: bytes, cause: str) -> bytes:
    """A call that cannot be checked is refused, the owner hears of a message that was not saved, and the rest go on.

    With no `cause`, others may read what is printed, so they are told of nothing but a refusal.
    """
    named = _HOOK.search(payload)
    hook = given.get("hook_event_name") or (named and named[1].decode())
    if hook == "PreToolUse":
        return _printed(hooks.refusal(f"{say('guard_failed', 'en')} {cause}".strip()))
    if not cause:
        return b"0"
    if hook == "UserPromptSubmit":
        told = f"Yanli: {say('not_saved', language_of(str(given.get('prompt'))[:500]), cause=cause)}"
        return _printed(hooks.context_for(hook, told) | {"systemMessage": told})
    return f"1yanli: {cause}\n".encode(errors="replace")


def _printed(answer: Json | str | None) -> bytes:
    escaped = sys.platform == "win32"  # where PowerShell may pass what is printed through a code page
    text = answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=escaped) if answer else ""
    return b"0" + text.encode(errors="replace")
