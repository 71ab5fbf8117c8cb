"""One call of a coding host's own model, with the owner's login: no tools, no hooks and no saved transcript."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from yanli import durable
from yanli.answers import Work
from yanli.errors import YanliError
from yanli.events import WorkResult
from yanli.hosts import launching, mentions
from yanli.hosts.coding import starters, transcripts
from yanli.hosts.coding.catalog import HOSTS, Host
from yanli.hosts.records import at, read_record
from yanli.text import clip, one_line

_SECONDS = 300
_INSTRUCTIONS = "Do as the message says, and answer in the form that it asks for."
_OF_A_LOGIN = re.compile(r"ANTHROPIC_|CLAUDE_CODE_(USE|OAUTH)_")
_VARIABLES = {
    f"CODEBUDDY_DISABLE_{name}": "1" for name in ("AUTO_MEMORY", "SYSTEM_REMINDER_MD", "TRACE_COLLECTOR", "FILE_LOGS")
}
_NO_TOOLS: dict[str, object] = {
    **dict.fromkeys(("tool_mode", "multi_agent_version", "apply_patch_tool_type")),
    "experimental_supported_tools": [],
    "supports_search_tool": False,
}
_CODEX_FEATURES = (
    *("hooks", "shell_tool", "unified_exec", "plugins", "apps", "multi_agent", "goals", "view_image", "memories"),
    *("image_generation", "sleep_tool", "tool_suggest", "browser_use", "computer_use"),
)
_CODEX_SETTINGS = (
    *('web_search="disabled"', 'model_reasoning_effort="low"', "project_doc_max_bytes=0", "notify=[]"),
    *("skills.include_instructions=false", "include_permissions_instructions=false"),
    *("include_environment_context=false", 'history.persistence="none"'),
    "tools.experimental_request_user_input.enabled=false",
)


@dataclass(frozen=True)
class Login:
    host: Host
    provider: str  # empty for the one that the host's own settings name
    env: Mapping[str, str] = field(repr=False)
    model: str = ""  # of the conversation, for where the small one cannot be had

    @property
    def name(self) -> str:
        """The `host` of its events, so that no provider reads what only another has seen."""
        return f"{self.host.name}:{self.provider}" if self.provider else self.host.name

    def ask(self, work: Work) -> WorkResult:
        has_small = self.provider in {"", "openai"} or self.host.name == "claude-code"  # where it is an alias
        for model in [*([self.host.small_model] if has_small else []), self.model]:
            try:
                text, tokens = _call(self, model, work.prompt)
                return WorkResult(work=work.id, output=text, tokens=tokens, model=model or self.host.name)
            except YanliError as error:
                cause = error.message
            except (OSError, ValueError, subprocess.TimeoutExpired) as error:
                cause = type(error).__name__ if isinstance(error, subprocess.TimeoutExpired) else str(error)
                break
        return WorkResult(work=work.id, ok=False, output=f"{self.host.title}: {clip(one_line(cause), 300)}")


def usual(host: Host) -> Login | None:
    """As its own settings have it, away from any conversation. None if its program is not here."""
    try:
        model = str(at(json.loads(durable.read(host.settings_file).text), "model") or "") if host.is_buddy else ""
    except (OSError, ValueError):
        model = ""
    login = Login(host, provider_of(host, os.environ, {"model": model}), os.environ, model)
    return login if program_of(host, os.environ) else None


def of_claude_as_a_runner(model: str) -> Login | None:
    """If its settings name a provider or a key. OpenClaw starts it with those for a turn, and without for a plugin."""
    host = HOSTS["claude-code"]
    try:
        settings = json.loads(durable.read(host.settings_file).text)
        if not (at(settings, "apiKeyHelper") or any(map(_OF_A_LOGIN.match, at(settings, "env") or ()))):
            return None
    except (OSError, ValueError, TypeError):
        return None
    # As in a turn, the gateway's own keys are not the runner's.
    return Login(host, "", {name: value for name, value in os.environ.items() if not _OF_A_LOGIN.match(name)}, model)


def provider_of(host: Host, env: Mapping[str, str], payload: Mapping[str, Any]) -> str:
    """Each host can be pointed at another provider for one conversation."""
    if host.name == "codex":
        return transcripts.opening(str(payload.get("transcript_path")), "model_provider")
    if host.is_buddy:
        model = str(payload.get("model") or "").removeprefix("custom-local:")
        return model if host.own_model(model) else ""
    clouds = (name for name in ("BEDROCK", "VERTEX", "FOUNDRY") if env.get(f"CLAUDE_CODE_USE_{name}"))
    return next(clouds, "").lower() or urlsplit(env.get("ANTHROPIC_BASE_URL", "")).netloc.rpartition("@")[2]


def program_of(host: Host, env: Mapping[str, str]) -> str | None:
    """Setup noted the path, since a service's PATH is short."""
    names = [read_record(f"{host.name}-setup").get("program") or "", *host.programs]
    return next(filter(None, (shutil.which(name, path=env.get("PATH")) for name in names)), None)


def _call(login: Login, model: str, prompt: str) -> tuple[str, int]:
    """The answer, and the tokens that it took."""
    if not (program := program_of(login.host, login.env)):
        raise FileNotFoundError(f"`{login.host.programs[0]}` is not on PATH")
    arguments, read = _WAYS[login.host.name]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:  # which has no project's instructions
        folder = Path(name)
        command = [program, *arguments(login, program, folder), *(["--model", model] if model else [])]
        done = _run(login, command, folder, mentions.as_text(prompt))
    text, tokens, ok = read(done.stdout)
    if done.returncode or not ok:
        raise YanliError("host_failed", text or done.stderr[-300:] or f"exit status {done.returncode}")
    return mentions.as_written(text), tokens


def _run(login: Login, command: list[str], folder: Path, given: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        input=given,
        cwd=folder,
        env=starters.for_a_fresh_start(login.env) | _VARIABLES,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=_SECONDS,
        creationflags=launching.NO_WINDOW,
    )


def _for_claude(login: Login, program: str, folder: Path) -> list[str]:
    return [*_printing(), "--safe-mode", "--effort", "low"]


def _for_codebuddy(login: Login, program: str, folder: Path) -> list[str]:
    """Only leaving the owner's settings out stops its hooks."""
    return [*_printing(), "--setting-sources", "local", "--max-turns", "1"]


def _printing() -> list[str]:
    bare = ["--tools", "", "--strict-mcp-config", "--no-session-persistence"]
    return ["-p", *bare, "--system-prompt", _INSTRUCTIONS, "--output-format", "json"]


def _for_codex(login: Login, program: str, folder: Path) -> list[str]:
    (instructions := folder / "instructions.md").write_text(_INSTRUCTIONS, encoding="utf-8")
    file = Path(login.env.get("CODEX_HOME") or login.host.folder) / "config.toml"
    servers = tomllib.loads(durable.read(file).text).get("mcp_servers", {})
    settings = [
        *_CODEX_SETTINGS,
        *(f"features.{name}=false" for name in _CODEX_FEATURES),  # `--disable` fails on one that a release lacks
        f"mcp_servers={{{','.join(f'{_quoted(name)}={{enabled=false}}' for name in servers)}}}",
        f"model_instructions_file={_quoted(str(instructions))}",
        *([f"model_provider={_quoted(login.provider)}"] if login.provider else []),
    ]
    # Its catalog gives each model tools that no setting takes away.
    if models := at(
        transcripts.parsed(_run(login, [program, "debug", "models", "--bundled"], folder).stdout), "models"
    ):
        (catalog := folder / "models.json").write_text(json.dumps({"models": [each | _NO_TOOLS for each in models]}))
        settings.append(f"model_catalog_json={_quoted(str(catalog))}")
    flags = ["exec", "--skip-git-repo-check", "--ephemeral", "--sandbox", "read-only", "--json"]
    return [*flags, *(word for setting in settings for word in ("-c", setting))]


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _read_result(printed: str) -> tuple[str, int, bool]:
    """Claude Code prints its result alone, or like CodeBuddy at the end of a list of all messages."""
    try:
        messages = json.loads(printed)
    except ValueError:
        return printed[-300:], 0, False
    result = messages[-1] if isinstance(messages, list) and messages else messages
    counts = ("input_tokens", "output_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
    text = at(result, "result")
    return str(text or at(result, "errors") or ""), _sum(result, counts), bool(text) and not at(result, "is_error")


def _read_events(printed: str) -> tuple[str, int, bool]:
    events = [event for line in printed.split("\n") if (event := transcripts.parsed(line))]
    said = [str(at(event, "item", "text")) for event in events if at(event, "item", "type") == "agent_message"]
    last = events[-1] if events else {}
    if said and last.get("type") == "turn.completed":
        return said[-1], _sum(last, ("input_tokens", "output_tokens")), True
    return str(at(last, "error", "message") or ""), 0, False


def _sum(result: object, names: tuple[str, ...]) -> int:
    return sum(count for name in names if isinstance(count := at(result, "usage", name), int))


_WAYS: dict[str, tuple[Callable[[Login, str, Path], list[str]], Callable[[str], tuple[str, int, bool]]]] = {
    "claude-code": (_for_claude, _read_result),
    "codebuddy": (_for_codebuddy, _read_result),
    "codex": (_for_codex, _read_events),
}
