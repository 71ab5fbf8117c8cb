"""Who started a coding host, and so whose words its prompts are. docs/hosts.md lists the signs."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

from yanli.hosts.coding import processes, search_server, transcripts
from yanli.hosts.coding.catalog import Host
from yanli.hosts.coding.processes import HostProcess
from yanli.settings import config_folder
from yanli.text import digest
from yanli.wire import Json

Starter = Literal[
    "owner",
    "job",  # Yanli's own background work
    "plugin",  # OpenClaw, whose plugin sees this turn and its tool calls, and knows who is speaking
    "openclaw",  # in any other way
    "agent",  # from its shell
    "program",
]
SPEAKER = "YANLI_SPEAKER"
_OF_OPENCLAW = ("OPENCLAW_CLI", "OPENCLAW_SHELL", "OPENCLAW_SERVICE_MARKER", "OPENCLAW_MCP_TOKEN", "YANLI_PLUGIN")
# What each host sets for the commands that its agent runs. Claude Code sets it for its hooks too.
_OF_SHELLS = {"claude-code": "CLAUDE_CODE_CHILD_SESSION", "codex": "CODEX_THREAD_ID", "codebuddy": "CODEBUDDY"}
SIGNS = (*_OF_OPENCLAW, *_OF_SHELLS.values(), "CLAUDECODE", SPEAKER, "YANLI_UNATTENDED")
_OF_A_CONVERSATION = re.compile(
    r"CLAUDECODE|CLAUDE_(?:PID|ENV_FILE)|(?:CLAUDE|CODEBUDDY|CODEX)_\w*"
    r"(?:SESSION|THREAD|CHILD|MESSAG|REQUEST_ID|ENTRYPOINT|PROJECT_DIR|SSE_PORT|SERVICE_PROXY)\w*"
)
_ENVELOPE = re.compile(r"Conversation info(?:: ⟦openclaw:| \(untrusted metadata\))")
_CLAUDES_APPS = re.compile(
    r"cli|claude-(?:vscode|desktop.*|coworker.*)|local-agent|(?:ssh-)?remote(?:_desktop|_mobile)?"
)
_CODEXS_APPS = re.compile(r"codex(?:_cli_rs|-tui|_vscode.*|\w*_desktop| .+)|jetbrains.*|zed|xcode", re.IGNORECASE)


def of(host: Host, env: Mapping[str, str], hook: int | None, payload: Json) -> Starter:
    """`env` and `hook` are the hook's variables and process id. With no sign of another program, it is the owner."""
    is_its_hook = host.name == "codex" or "CLAUDE_CODE_ENTRYPOINT" in env or "CODEBUDDY_PROJECT_DIR" in env
    is_its_tool = payload.get("hook_event_name") == search_server.HOOK
    process = processes.find(hook, host.programs) if hook and (is_its_hook or is_its_tool) else None
    client = _codexs_client(env, payload) if host.name == "codex" else ""
    if client == "openclaw" or any(map(env.get, _OF_OPENCLAW)) or is_from_openclaw(payload.get("prompt")):
        # Only these two runners pass their own tools' calls to the plugin.
        claude = host.name == "claude-code" and process and any("mcp__openclaw__" in word for word in process.words)
        return "plugin" if env.get("YANLI_PLUGIN") and (claude or client == "openclaw") else "openclaw"
    if _is_in_an_agents_shell(host, env, process):
        return "agent"
    said = env.get(SPEAKER, "").strip().lower()
    if said not in {"", "owner"}:
        return "program"
    if env.get("YANLI_UNATTENDED"):
        return "job"
    return (
        "owner" if said or (process and process.by_a_person) or _has_a_screen(host, env, process, client) else "program"
    )


def is_an_agents_command(env: Mapping[str, str]) -> bool:
    """For `yanli` itself, which an agent may reach through a script that the guards cannot read."""
    return any(map(env.get, (*_OF_SHELLS.values(), "OPENCLAW_SHELL"))) or env.get(SPEAKER) == "guest"


def for_a_fresh_start(env: Mapping[str, str]) -> dict[str, str]:
    """A hook's variables, less those that tie a host to its conversation. Should a hook fire, no owner speaks."""
    return {name: value for name, value in env.items() if not _OF_A_CONVERSATION.fullmatch(name)} | {SPEAKER: "guest"}


def is_attended(env: Mapping[str, str]) -> bool:
    """Claude Code's own screen, or an app's. `claude -p` has none, even where the owner typed it."""
    entry = env.get("CLAUDE_CODE_ENTRYPOINT", "")
    return env.get("CLAUDE_CODE_SESSION_ATTENDED") == "1" if entry == "cli" else is_an_app("claude-code", entry)


def is_from_openclaw(prompt: object) -> bool:
    return isinstance(prompt, str) and bool(_ENVELOPE.match(prompt))


def is_an_app(host: str, name: str) -> bool:
    """Whether Claude Code's entry point, or Codex's client, is one that a person types into."""
    return bool((_CODEXS_APPS if host == "codex" else _CLAUDES_APPS).fullmatch(name))


def _codexs_client(env: Mapping[str, str], payload: Json) -> str:
    path = str(payload.get("transcript_path"))
    return env.get("CODEX_INTERNAL_ORIGINATOR_OVERRIDE") or transcripts.opening(path, "originator")


def _is_in_an_agents_shell(host: Host, env: Mapping[str, str], process: HostProcess | None) -> bool:
    own = _OF_SHELLS["codebuddy" if host.is_buddy else host.name]
    if any(env.get(name) and (name != own or (process and name in process.inherited)) for name in _OF_SHELLS.values()):
        return True
    # Older releases set only this. With a port beside it, it comes from an editor's terminal.
    return host.name != "claude-code" and bool(env.get("CLAUDECODE")) and "CLAUDE_CODE_SSE_PORT" not in env


def _has_a_screen(host: Host, env: Mapping[str, str], process: HostProcess | None, client: str) -> bool:
    words = set(process.words[1:]) if process else set()
    if host.name == "claude-code":
        entry, attended = env.get("CLAUDE_CODE_ENTRYPOINT", "cli"), env.get("CLAUDE_CODE_SESSION_ATTENDED")
        return attended != "0" if entry == "cli" else is_an_app(host.name, entry)
    if host.name == "codex":
        # A resumed conversation's transcript names the client that began it, so the process comes first.
        if process and "app-server" not in words:
            return words.isdisjoint({"exec", "e", "review", "mcp-server"})
        return is_an_app(host.name, client) if client else not process
    if host.name == "workbuddy" or env.get("CODEBUDDY_HOST") in {"workbuddy-desktop", "web-ui"}:
        return True
    headless = any(re.fullmatch(r"-p|--(?:print|acp|serve|(?:in|out)put-format)(?:=.*)?", word) for word in words)
    return not headless and not env.get("CODEBUDDY_CODE_ENTRYPOINT", "").startswith("sdk")


# A transcript does not always show who started its host, so `yanli import` is left an empty file for each such run.


def _mark(session: str) -> Path:
    return config_folder() / "not-the-owner" / digest(session, 32)


def note_as_anothers(session: str) -> None:
    with suppress(OSError):
        _mark(session).parent.mkdir(parents=True, exist_ok=True)
        _mark(session).touch()


def was_anothers(session: str) -> bool:
    return _mark(session).exists()
