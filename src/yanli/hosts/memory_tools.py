"""Yanli's own tools, for a model to call. Each returns the text that the model reads.

The signatures are the tools' schemas, so what is not a parameter here is out of a model's reach.
"""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any, Literal

from yanli import engine
from yanli import events as e
from yanli.answers import SearchAnswer, ToolResultAnswer
from yanli.desk import Desk
from yanli.engine.workspace import Workspace
from yanli.memory import forget
from yanli.security import holds
from yanli.store import facts
from yanli.text import clean

_MOST_HITS = 50


@dataclass(frozen=True)
class MemoryTools:
    workspace: Workspace
    agent: str
    session: str
    sender: e.Sender

    def handle(self, event: Callable[..., e.Event[e.AnswerT]], /, *text: Any, **fields: Any) -> e.AnswerT:
        who = {"agent": self.agent, "session": self.session, "sender": self.sender, "audience": "private"}
        return engine.handle(self.workspace, event(*text, **who | fields))

    def search(self, query: str, limit: int = 10) -> str:
        return hits_as_json(self.handle(e.Search, query, limit=min(limit, _MOST_HITS)))

    def remember(self, text: str) -> str:
        self.workspace.meaning.load()
        answer = self.handle(e.Remember, text, by_agent=True)
        return "\n".join([answer.note, *(f"{each.id} {each.text}" for each in answer.captured)])

    def forget(self, text: str) -> str:
        with self.workspace.desk(thorough=True) as desk:
            named = forget.by_id(desk, clean(text))
            if _would_lift_a_hold(desk, named if named.facts else forget.matching(desk, clean(text))):
                return desk.say("chat_tool_forget_held")
        answer = self.handle(e.Forget, fact=text) if named.facts else self.handle(e.Forget, text, cautious=True)
        return answer.note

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

    def propose(self, path: str, new: str, evidence: str, saving: str, check: str, old: str = "") -> str:
        return self.handle(e.Propose, path=path, old=old, new=new, evidence=evidence, saving=saving, check=check).note


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def hits_as_json(answer: SearchAnswer) -> str:
    return as_json([{k: v for k, v in vars(hit).items() if v and k not in {"score", "ref"}} for hit in answer.hits])


def result_to_read(answer: ToolResultAnswer, output: str) -> str:
    """Any tool's output as the model is to read it: marked if it is from outside, and with a known fix."""
    return "\n\n".join(filter(None, [answer.output or output, answer.context and f"Yanli: {answer.context}"]))


def _would_lift_a_hold(desk: Desk, target: forget.Target) -> bool:
    """A hold goes with the turn that made it, and erasing spreads to a fact's other values and to its repeats."""
    reached = list(target.facts)
    for fact in reached:  # which grows
        linked = [*facts.predecessors(desk.journal, fact.id), facts.get(desk.journal, fact.successor)]
        reached += [each for each in linked if each and each not in reached]
    passages = [*target.passages, *(each for fact in reached for each in forget.matching(desk, fact.text).passages)]
    erased = {fact.turn for fact in reached} | {passage.turn for passage in passages if passage.turn}
    return any(hold.turn in erased for hold in holds.every(desk))
