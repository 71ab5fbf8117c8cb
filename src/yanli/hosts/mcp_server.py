"""`yanli mcp`. Every caller is a model, so nothing here approves, accepts or speaks in the owner's name."""

import os
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import wraps
from importlib.metadata import version
from typing import Any, Literal

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from yanli import events as e
from yanli import host_events as h
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
from yanli.hosts.coding import client, starters
from yanli.hosts.coding.catalog import HOSTS
from yanli.hosts.memory_tools import MemoryTools, as_json
from yanli.wording import say


class _Tools(MemoryTools):
    def recover(self, topic: str = "") -> str:
        return self.handle(h.Briefing, topic)

    def inbox(self, action: Literal["list", "snooze"] = "list", notice: str = "", until: str = "") -> str:
        self.handle(h.OwnTick, sender="system", takes_work=False)  # there may be no heartbeat but this
        return as_json(asdict(self.handle(e.Inbox, action, notice=notice, until=until)))

    def proposals(self) -> str:
        return as_json([asdict(each) for each in self.handle(e.Proposals).proposals])


def build(workspace: Workspace) -> MCPServer:
    tools = _Tools(workspace, "mcp", "mcp", "owner")
    for_others = _starter() not in {"owner", "job"}
    language = tools.handle(h.Status).language
    server = MCPServer(
        "yanli", instructions=say("mcp_instructions", language), version=version("yanli"), log_level="WARNING"
    )
    # As the agent's own, its jobs count towards the daily cap, and the owner's jobs are not for it to change.
    own = replace(tools, sender="system")
    asked = own if os.environ.get("YANLI_UNATTENDED") else tools  # in a job, no owner has asked for it
    of_memory = (tools.search, tools.remember, asked.forget, tools.recover)
    for tool in (*of_memory, asked.remind, own.jobs, tools.inbox, tools.proposals):
        name = tool.__name__
        hints = ToolAnnotations(
            read_only_hint=name in {"search", "recover", "proposals"},
            destructive_hint=name in {"forget", "jobs"},
            open_world_hint=False,
        )
        description = say(f"chat_tool_{name}", language)
        run = _explaining(tool, say("private_here", language) if for_others else "")
        server.add_tool(run, description=description, annotations=hints, structured_output=False)
    return server


def _starter() -> starters.Starter:
    """A host hands its servers much the same variables as its hooks."""
    env = client.signs()
    name = "claude-code" if "CLAUDECODE" in env else "codebuddy" if "CODEBUDDY_PROJECT_DIR" in env else "codex"
    return starters.of(HOSTS[name], env, os.getpid(), {})


def _explaining(tool: Callable[..., str], refusal: str) -> Callable[..., str]:
    """The SDK passes on the text of its own ToolError only."""

    @wraps(tool)
    def call(**arguments: Any) -> str:
        if refusal:
            raise ToolError(refusal)
        try:
            return tool(**arguments)
        except YanliError as error:
            raise ToolError(error.message) from error

    return call
