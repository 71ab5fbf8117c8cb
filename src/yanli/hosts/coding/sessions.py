"""One hook's payload, and the conversation that it belongs to."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from yanli import engine
from yanli.engine.workspace import Workspace
from yanli.events import AnswerT, Event
from yanli.hosts.coding import logins, processes, transcripts
from yanli.hosts.coding.catalog import Host
from yanli.hosts.coding.starters import Starter
from yanli.wire import Json


@dataclass(frozen=True)
class Session:
    host: Host
    workspace: Workspace
    home: Path  # the workspace's folder
    payload: Json
    started_in: str  # the folder, where the host's environment names it
    starter: Starter
    ref: str
    windows: dict[str, float]  # by conversation, since only some of Claude Code's payloads give the size
    compacting: set[str]  # the conversations that the owner is compacting by hand
    attended: bool = False  # somebody is at Claude Code's screen
    pid: int = 0  # of the hook's process

    def text(self, name: str) -> str:
        value = self.payload.get(name)
        return value if isinstance(value, str) else ""

    @property
    def key(self) -> str:
        return f"{self.host.name}:{self.text('session_id') or 'default'}"

    @property
    def private(self) -> bool:
        """Otherwise anyone may have written the prompt, and anyone may read what is printed."""
        return self.starter in {"owner", "job"}

    @property
    def can_ask(self) -> bool:
        """Whether `ask` surely brings the host's own prompt. CodeBuddy and Codex run the command on it."""
        prompts = self.text("permission_mode") in {"default", "acceptEdits", "plan", "auto"}
        is_helper = bool(self.text("agent_id"))  # which may work in the background
        return self.host.name == "claude-code" and self.attended and prompts and not is_helper

    @property
    def login(self) -> logins.Login:
        """This process may have been started by another host, or from another shell, so the hook's variables count."""
        env = (self.pid and processes.variables(self.pid, self.host.programs)) or os.environ
        model = self.text("model").removeprefix("custom-local:")
        return logins.Login(self.host, logins.provider_of(self.host, env, self.payload), env, model)

    def handle(self, event: Callable[..., Event[AnswerT]], /, *text: Any, **fields: Any) -> AnswerT:
        """Nothing is saved of another program's run, which may be serving an incognito conversation."""
        folder = self.text("cwd") or self.started_in
        usual = {
            "session": self.key,
            "agent": self.host.name,
            "folder": folder or None,
            "project": project_of(folder, self.started_in, self.home),
            "sender": {"owner": "owner", "job": "system"}.get(self.starter, "guest"),
            "audience": "private" if self.private else "shared",
            "incognito": not self.private,
        }
        return engine.handle(self.workspace, event(*text, **usual | fields))

    def context_used(self) -> float:
        """From 0 to 1, or negative if the transcript cannot be read."""
        told = self.payload.get("context_window")
        if isinstance(told, dict) and isinstance(size := told.get("context_window_size"), int) and size > 0:
            self.windows[self.key] = size
        if not (usage := transcripts.usage(self.text("transcript_path"))):
            return -1.0
        window = usage.window or self.windows.get(self.key) or self.host.window_of(self.text("model"))
        return usage.tokens / window


def project_of(folder: str, started_in: str, workspace: Path) -> str | None:
    """The repository, else the folder that the host was started in. A folder that is no one's project gives None."""
    if not folder:
        return None
    # Editors spell a drive as `c:`, and terminals as `C:`.
    folder, started_in = (each[0].upper() + each[1:] if each[1:2] == ":" else each for each in (folder, started_in))
    here, home = Path(folder), Path.home()
    if not here.is_absolute():  # a transcript from another system
        return folder
    if here in {home, workspace, here.parent} or here.parent in {home / "WorkBuddy", home / "WorkBuddy AI"}:
        return None  # WorkBuddy makes a new folder there for each task
    inner = (each for each in (here, *here.parents) if not home.is_relative_to(each))
    root = next((each for each in inner if (each / ".git").exists()), None)
    within = started_in and Path(started_in) != home and here.is_relative_to(started_in)
    return str(root or (Path(started_in) if within else here))
