"""Whether Yanli is really working inside OpenClaw."""

import re
import shutil
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from yanli import durable
from yanli.hosts import owners, pulse
from yanli.hosts.changes import Check
from yanli.hosts.openclaw import agents, config, exposure, install, profiles, routes
from yanli.hosts.openclaw.background import IDLE_JOBS
from yanli.hosts.records import at, read_record
from yanli.wording import tell

HOOKS = (
    "before_dispatch",
    "before_prompt_build",
    "before_tool_call",
    "before_agent_finalize",
    "after_compaction",
    "before_reset",
    "tick",
)
_TICK_LATE, _TURNS_KEPT = 600, 7 * 86_400  # seconds
_RUNNERS = {"openclaw", "codex", "claude-cli"}
_OLD_HABITS = re.compile(r"WAL Protocol|Working Buffer Protocol|WAL ?协议", re.IGNORECASE)


def run() -> Iterator[Check]:
    for profile in profiles.meant():
        with profiles.selected(profile):
            named = "" if config.profile() == "default" else f" ({config.profile()})"
            found = [replace(each, name=f"{each.name}{named}") for each in _of_profile()]
        yield from found
    for name in profiles.unconnected():
        yield Check("OpenClaw", True, tell("profile_left", name=name), tell("connect_profile", name=name), warning=True)
    yield from _hooks()
    yield from _unticked()


def _of_profile() -> Iterator[Check]:
    current = config.read()
    plugins = current.get("plugins") or {}
    entry = at(plugins, "entries", "yanli") or {}
    allowed = "yanli" in (plugins.get("allow") or ["yanli"]) and "yanli" not in (plugins.get("deny") or [])
    if not install.plugin_is_current():
        yield Check("plugin", False, tell("plugin_missing"), tell("set_up_openclaw"))
    elif not (entry.get("enabled") and allowed and plugins.get("enabled", True)):
        fix = tell("check_plugin_settings")
        yield Check("plugin", False, tell("plugin_off"), fix)
    elif not shutil.which((at(entry, "config", "command") or [""])[0]):
        yield Check("plugin", False, tell("plugin_python_gone"), tell("set_up_openclaw"))
    else:
        yield Check("plugin", True, tell("plugin_on"))
    for name, default in (("allowConversationAccess", False), ("allowPromptInjection", True)):
        if not (entry.get("hooks") or {}).get(name, default):
            fix = tell("allow_hooks", name=name)
            yield Check("access", False, tell("hooks_dropped", name=name), fix)
    if entry and (denied := [name for name in install.READING_GRANTS if not at(entry, "llm", name)]):
        yield Check("access", False, tell("model_not_lent", name=denied[0]), tell("set_up_openclaw"))
    yield from _agents(current)
    yield from _owners(current)
    yield from exposure.leaks(current)
    for id, name in read_record(config.record_name(IDLE_JOBS)).items():
        fix = tell("add_job_again", id=id)
        yield Check("job", False, tell("only_prompts", name=name), fix)


def _agents(current: dict[str, Any]) -> Iterator[Check]:
    """What is enforced for each, which depends on what runs its turns."""
    memories, runners = install.memories() if agents.reported() else {}, agents.runners()
    shares = read_record("sharing").get("how") == "all"
    for agent, own in agents.reported().items():
        memory, runner = memories[own], runners.get(agent)
        kind = "none" if not runner else runner.replace("-", "_") if runner in _RUNNERS else "other"
        told = [tell("agent_memory", folder=memory), tell(f"agent_runner_{kind}", runner=runner)]
        if not routes.to_owner(agent, at(current, "commands", "ownerAllowFrom") or []):
            told.append(tell("agent_no_route"))
        if apart := shares and memory != next(iter(memories.values())):
            told.append(tell("agent_apart"))
        fix = tell("run_this", command="yanli setup --share") if apart else ""
        yield Check(tell("agent_name", agent=agent), True, " ".join(told), fix, warning=apart or kind == "other")
    command = at(current, "plugins", "entries", "yanli", "config", "command") or []
    at_setup = command[-1] if command[-2:-1] == ["--workspace"] else None
    if memories and at_setup and Path(at_setup) not in memories.values():
        yield Check("workspace", True, tell("agent_moved", folder=at_setup), tell("agent_moved_fix"), warning=True)


def _unticked() -> Iterator[Check]:
    for folder, turn in pulse.last("openclaw", "turns").items():
        if pulse.last_tick(folder) < turn - _TICK_LATE and time.time() - turn < _TURNS_KEPT and Path(folder).is_dir():
            yield Check("heartbeat", False, tell("not_ticked", folder=folder), tell("not_ticked_fix", folder=folder))


def _hooks() -> Iterator[Check]:
    fired = pulse.last("openclaw", "hooks")
    for hook in HOOKS:
        yield pulse.check(f"hook {hook}", fired.get(hook))
    if "agent_end" not in fired and "before_prompt_build" not in fired and "before_tool_call" in fired:
        yield Check("hooks", False, tell("prompts_unseen"), tell("set_up_openclaw"))


def _owners(current: dict[str, Any]) -> Iterator[Check]:
    named = at(current, "commands", "ownerAllowFrom") or []
    seen = [identity.partition(":") for identity in pulse.last("openclaw", "direct_messages")]
    unowned = install.unowned_channels(current)
    for channel in sorted({channel for channel, _, _ in seen} | config.channels(current).keys()):
        senders = [sender for where, _, sender in seen if where == channel]
        fix = tell("run_owner")
        if senders and not any(owners.is_owner(channel, sender, named) for sender in senders):
            detail = tell("no_owner_wrote", senders=", ".join(senders[:5]))
            yield Check(f"owner on {channel}", False, detail, fix)
        elif channel in unowned and not senders:
            yield Check(f"owner on {channel}", True, tell("owner_unknown", fix=fix))
        else:
            yield Check(f"owner on {channel}", True, tell("owner_known"))


def copied_habits() -> Iterator[str]:
    """Places where the prompt-only skill's instructions were pasted in. They are the owner's to remove."""
    for workspace in agents.known().values():
        for file in (workspace / "AGENTS.md", workspace / "SOUL.md"):
            for number, line in enumerate(durable.read(file).text.splitlines(), 1):
                if line.startswith("#") and _OLD_HABITS.search(line):
                    yield f"{file}:{number}"
