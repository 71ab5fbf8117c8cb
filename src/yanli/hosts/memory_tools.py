"""Yanli's own tools, for a model to call. Each returns the text that the model reads.

The signatures are the tools' schemas, so what is not a parameter here is out of a model's reach.
"""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any, Literal

from yanli import engine
from yanli import events as e
from yanli import host_events as h
from yanli.answers import SearchAnswer, ToolResultAnswer
from yanli.engine.workspace import Workspace

_MOST_HITS, _LONGEST = 50, 1_000_000


@dataclass(frozen=True)
class MemoryTools:
    workspace: Workspace
    agent: str
    session: str
    sender: e.Sender
    request: str | None = None  # the ref of the message in hand, where Yanli sees the messages
    host: str = ""

    def handle(self, event: Callable[..., e.Event[e.AnswerT]], /, *text: Any, **fields: Any) -> e.AnswerT:
        who = {"agent": self.agent, "session": self.session, "sender": self.sender, "audience": "private"}
        return engine.handle(self.workspace, event(*text, host=self.host, **who | fields))

    def redact(self, text: str) -> str:
        """For the adapter's own use. It is not offered to the model."""
        return self.handle(h.Redact, text[:_LONGEST])

    def search(self, query: str, limit: int = 10) -> str:
        return hits_as_json(self.handle(e.Search, query, limit=min(limit, _MOST_HITS)))

    def remember(self, text: str) -> str:
        self.handle(h.LoadModels)
        answer = self.handle(e.Remember, text, by_agent=True)
        return "\n".join([answer.note, *(f"{each.id} {each.text}" for each in answer.captured)])

    def forget(self, text: str) -> str:
        return self.handle(h.AgentForgets, text, ref=self.request).note

    def jobs(
        self,
        action: Literal["add", "list", "run", "pause", "resume", "remove", "history"] = "list",
        name: str = "",
        prompt: str = "",
        schedule: str = "",
        check_file: str = "",
        check_output: str = "",
    ) -> str:
        checks = {"check_file": check_file or None, "check_output": check_output or None}
        return as_json(asdict(self.handle(e.Jobs, action, name=name, prompt=prompt, schedule=schedule, **checks)))

    def remind(self, text: str = "", when: str = "") -> str:
        return as_json(asdict(self.handle(e.Reminders, "add" if text or when else "list", text=text, when=when)))

    def propose(self, path: str, new: str, evidence: str, saving: str, check: str, old: str = "") -> str:
        return self.handle(e.Propose, path=path, old=old, new=new, evidence=evidence, saving=saving, check=check).note


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def hits_as_json(answer: SearchAnswer) -> str:
    return as_json([{k: v for k, v in vars(hit).items() if v and k not in {"score", "ref"}} for hit in answer.hits])


def result_to_read(answer: ToolResultAnswer, output: str) -> str:
    """Any tool's output as the model is to read it: marked if it is from outside, and with a known fix."""
    return "\n\n".join(filter(None, [answer.output or output, answer.context and f"Yanli: {answer.context}"]))
