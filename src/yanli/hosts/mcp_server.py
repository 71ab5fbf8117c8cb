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
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
from yanli.hosts.memory_tools import MemoryTools, as_json
from yanli.memory import block, context, recovery
from yanli.security import holds
from yanli.store import conversations, facts, turns
from yanli.text import clean, quote
from yanli.wording import say

_NOTES = 20


class _Tools(MemoryTools):
    def recover(self, topic: str = "") -> str:
        asking = e.Message("", session=self.session, sender="owner", audience="private")
        self.workspace.meaning.load()
        with self.workspace.desk(thorough=True) as desk:
            page = block.Block(desk, desk.settings.recovery_bytes, ("holds", *recovery.SECTIONS))
            held = (block.Item(hold.id, quote(hold.text, 200)) for hold in holds.shown(desk, asking))
            page.fill("holds", held, page.room // 8)
            notes = facts.of_session(desk.journal, self.session, _NOTES)
            page.fill("from_state", (block.of_fact(desk, note) for note in notes), page.room // 3)
            source = recovery.where_we_were(desk, asking, conversations.get(desk.journal, self.session))
            recovery.fill(desk, page, asking, source, turns.last_number(desk.journal) + 1)
            return f"{context.for_work(desk, clean(topic))}\n{page.text()}".strip()

    def inbox(self, action: Literal["list", "snooze"] = "list", notice: str = "", until: str = "") -> str:
        self.handle(e.Tick, sender="system", takes_work=False)  # there may be no heartbeat but this
        return as_json(asdict(self.handle(e.Inbox, action, notice=notice, until=until)))

    def proposals(self) -> str:
        return as_json([asdict(each) for each in self.handle(e.Proposals).proposals])


def build(workspace: Workspace) -> MCPServer:
    with workspace.desk() as desk:
        language = desk.language
    server = MCPServer(
        "yanli", instructions=say("mcp_instructions", language), version=version("yanli"), log_level="WARNING"
    )
    tools = _Tools(workspace, "mcp", "mcp", "owner")
    # As the agent's own, its jobs count towards the daily cap, and the owner's jobs are not for it to change.
    own = replace(tools, sender="system")
    forget = (own if os.environ.get("YANLI_UNATTENDED") else tools).forget  # in a job, no owner has asked for it
    for tool in (tools.search, tools.remember, forget, tools.recover, own.jobs, tools.inbox, tools.proposals):
        name = tool.__name__
        hints = ToolAnnotations(
            read_only_hint=name in {"search", "recover", "proposals"},
            destructive_hint=name in {"forget", "jobs"},
            open_world_hint=False,
        )
        description = say(f"chat_tool_{name}", language)
        server.add_tool(_explaining(tool), description=description, annotations=hints, structured_output=False)
    return server


def _explaining(tool: Callable[..., str]) -> Callable[..., str]:
    """The SDK passes on the text of its own ToolError only."""

    @wraps(tool)
    def call(**arguments: Any) -> str:
        try:
            return tool(**arguments)
        except YanliError as error:
            raise ToolError(error.message) from error

    return call
