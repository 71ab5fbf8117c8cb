"""Where each host keeps its settings, and how it differs from the others."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from yanli import durable
from yanli.hosts.records import at

_HOOKS = (
    *("SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop", "SubagentStart"),
    *("PreCompact", "PostCompact", "SessionEnd"),
)
_USUAL_WINDOW = 200_000
# A job has nobody to grant it the web. Codex has no tool that fetches a page, and its search is of a cache by default.
_PRINTING = ("-p", "--permission-mode", "acceptEdits", "--allowedTools", "WebSearch", "WebFetch")
_CODEX_ONLINE = ("-c", "web_search=live", "-c", "sandbox_workspace_write.network_access=true")


@dataclass(frozen=True)
class Host:
    name: str
    title: str
    folders: tuple[str, ...]  # under the home folder; the first that exists counts
    variable: str = ""  # of the environment, which moves that folder
    file: str = "settings.json"
    programs: tuple[str, ...] = ()
    headless: tuple[str, ...] = ()  # arguments with which a prompt is read from standard input
    hooks: tuple[str, ...] = _HOOKS
    small_model: str = ""  # of its maker's, for the reading

    @property
    def folder(self) -> Path:
        if moved := self.variable and os.environ.get(self.variable):
            return Path(moved).expanduser()
        candidates = [Path.home() / name for name in self.folders]
        return next((each for each in candidates if each.is_dir()), candidates[0])

    @property
    def settings_file(self) -> Path:
        return self.folder / self.file

    @property
    def is_buddy(self) -> bool:
        """WorkBuddy embeds CodeBuddy's command-line program."""
        return self.name.endswith("buddy")

    @property
    def skill_folders(self) -> tuple[str, ...]:
        return (str(self.folder / "skills"), *([str(Path.home() / ".agents/skills")] if self.name == "codex" else []))

    def window_of(self, model: str) -> int:
        """In tokens, where no payload or transcript says. CodeBuddy lists it for the owner's own models."""
        with suppress(ValueError, TypeError):
            return int(at(self.own_model(model), "maxInputTokens") or _USUAL_WINDOW)
        return _USUAL_WINDOW

    def own_model(self, model: str) -> object:
        """Its entry, if the owner added that model to CodeBuddy."""
        with suppress(OSError, ValueError, TypeError):
            listed = json.loads(durable.read(self.folder / "models.json").text) if self.is_buddy else []
            for each in at(listed, "models") or listed:
                if at(each, "id") == model.removeprefix("custom-local:"):
                    return each
        return None


HOSTS = {
    host.name: host
    for host in (
        Host("workbuddy", "WorkBuddy", (".workbuddy", ".workbuddy-ai")),
        Host(
            "codebuddy",
            "CodeBuddy",
            (".codebuddy",),
            "CODEBUDDY_CONFIG_DIR",
            programs=("codebuddy", "codebuddy-headless"),
            headless=_PRINTING,
            small_model="fast-model",
        ),
        Host(
            "claude-code",
            "Claude Code",
            (".claude",),
            "CLAUDE_CONFIG_DIR",
            programs=("claude",),
            headless=_PRINTING,
            hooks=(*_HOOKS, "PostToolUseFailure"),
            small_model="haiku",
        ),
        Host(
            "codex",
            "Codex",
            (".codex",),
            "CODEX_HOME",
            file="hooks.json",
            programs=("codex",),
            headless=("exec", "--skip-git-repo-check", "--sandbox", "workspace-write", *_CODEX_ONLINE, "-"),
            small_model="gpt-6-luna",
        ),
    )
}
