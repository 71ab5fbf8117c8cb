"""Whether Yanli is really working inside OpenClaw."""

import re
import shutil
from collections.abc import Iterator
from typing import Any

from yanli import durable
from yanli.hosts import owners, pulse
from yanli.hosts.changes import Check
from yanli.hosts.openclaw import config, exposure, install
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
_OLD_HABITS = re.compile(r"WAL Protocol|Working Buffer Protocol|WAL ?协议", re.IGNORECASE)


def run() -> Iterator[Check]:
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
    yield from _hooks()
    yield from _owners(current)
    yield from exposure.leaks(current)
    for id, name in read_record(IDLE_JOBS).items():
        fix = tell("add_job_again", id=id)
        yield Check("job", False, tell("only_prompts", name=name), fix)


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
    for workspace in config.workspaces(config.read()):
        for file in (workspace / "AGENTS.md", workspace / "SOUL.md"):
            for number, line in enumerate(durable.read(file).text.splitlines(), 1):
                if line.startswith("#") and _OLD_HABITS.search(line):
                    yield f"{file}:{number}"
