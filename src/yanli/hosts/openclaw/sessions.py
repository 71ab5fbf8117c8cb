"""What one of OpenClaw's hooks knows and a later one needs."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from yanli import engine
from yanli.bridge import Workspaces
from yanli.engine.workspace import Workspace
from yanli.events import AnswerT, Event
from yanli.hosts.openclaw.speakers import Speaker
from yanli.wire import Json

_RUNS = 20  # whose replies may still be on their way out
_CALLS = 100


@dataclass(frozen=True)
class Replacement:
    text: str  # what is to go out in the reply's place
    again: str | None = None  # a send-back that the host has yet to act on


@dataclass
class Session:
    key: str
    workspaces: Workspaces
    folder: str | None = None  # of its memory
    own_folder: str | None = None  # where its tools run, and its personality is kept
    speaker: Speaker = field(default=Speaker("guest", "shared"))
    host: str = "openclaw"  # and after a colon the model of its last turn, as provider/name
    run: str | None = None
    running: bool = False
    active: float = 0.0
    message: tuple[str, str | None] = ("", None)  # the text and ref of the run's message
    name: str | None = None  # of its sender
    dispatched: Json = field(default_factory=dict)
    window: float = 0.0
    context_used: float | None = None
    parent: str | None = None
    inherits_incognito: bool = False  # from the conversation that started it, or the sub-agent that it hears from
    calls: deque[str] = field(default_factory=lambda: deque(maxlen=_CALLS))  # allowed, and with no result yet
    # What the model is to read of calls made through a wrapper, until the wrapper's own result comes.
    inner_results: deque[tuple[str, Json]] = field(default_factory=lambda: deque(maxlen=_RUNS))
    on_a_runner: bool = False  # Claude Code or Codex answered last. They keep the system prompt that they began with
    judged: bool = False  # whether the reply to the last prompt has been judged
    # By run, because the next run can begin before the last one's reply has gone out.
    replacements: dict[str | None, Replacement | None] = field(default_factory=dict)
    replaced: deque[str] = field(default_factory=lambda: deque(maxlen=_RUNS))  # deliveries, whose rest is dropped

    def replace_reply(self, replacement: Replacement | None) -> None:
        self.replacements[self.run] = replacement
        if len(self.replacements) > _RUNS:
            del self.replacements[next(iter(self.replacements))]

    @property
    def workspace(self) -> Workspace:
        return self.workspaces.get(self.folder)

    def handle(self, event: Callable[..., Event[AnswerT]], /, *text: Any, **fields: Any) -> AnswerT:
        usual = {"session": self.key, "agent": f"openclaw:{agent_of(self.key)}", "folder": self.own_folder}
        incognito = {"incognito": self.inherits_incognito or is_incognito(self.key)}
        return engine.handle(
            self.workspace, event(*text, host=self.host, **usual | incognito | vars(self.speaker) | fields)
        )


def is_incognito(session: str) -> bool:
    """The host keeps that word for such threads."""
    return "incognito-" in session.lower()


def agent_of(session: str) -> str:
    return [*session.split(":"), "main"][1]


def text_of(message: object) -> str:
    content = message.get("content") if isinstance(message, dict) else message
    if isinstance(content, list):
        return "\n".join(part["text"] for part in content if isinstance(part, dict) and part.get("type") == "text")
    return content if isinstance(content, str) else ""
