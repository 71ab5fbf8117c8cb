"""A language model that answers from a file, so that a benchmark's prompts can be answered elsewhere.

A first run with no answers writes the prompts. A second takes a file with an `id` and an `answer` on each line.
"""

import hashlib
import json
import re
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from benchmarks.common import rows, write_rows
from yanli import Ready, Tick, WorkResult, Yanli
from yanli.effects import projects
from yanli.reading.model import entries
from yanli.reading.model.prompt import tokens_in
from yanli.store import facts, readings, turns
from yanli.store.facts import Fact
from yanli.store.journal import Journal
from yanli.text import without_middle

_OWNERS_TURN = re.compile(r"^\[\d+\] owner.{0,40}", re.MULTILINE)
_EACH_END = 2000  # characters of a source turn


def load(file: Path | None) -> dict[str, str]:
    """An answer may be the model's text, or the object itself."""
    given = {row["id"]: row["answer"] for row in (rows(file) if file else ())}
    return {id: each if isinstance(each, str) else json.dumps(each, ensure_ascii=False) for id, each in given.items()}


def _id_of(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:12]


@dataclass
class Lender:
    """Call `serve` in each pause of one workspace's talk, and `collect` at its end."""

    name: str
    answers: dict[str, str]
    messages: int = 0  # the owner's, by which the cost is divided
    prompts: list[dict[str, str]] = field(default_factory=list)
    notes: list[dict[str, Any]] = field(default_factory=list)
    answered: int = 0
    tokens: int = 0
    refused: int = 0

    def serve(self, yanli: Yanli, start: datetime, seconds: float) -> None:
        """Every reading that falls due within so many seconds."""
        waited = 0.0
        yanli.handle(Ready())
        while waited <= seconds:
            at = start + timedelta(seconds=waited)
            tick = yanli.handle(Tick(at=at, sender="system", takes_work=False, takes_completions=True, reads_all=True))
            for work in tick.work:
                # One token, since a budget that ran out would make the batches depend on the answers.
                yanli.handle(WorkResult(at=at, work=work.id, output=self._answer(work.prompt), tokens=1))
                yanli.handle(Ready())
            if not tick.work and tick.read_in is None:
                return
            waited += 0 if tick.work else (tick.read_in or 0) + 1

    def _answer(self, prompt: str) -> str:
        id = _id_of(self.name, _OWNERS_TURN.findall(prompt))
        self.prompts.append({"id": id, "prompt": prompt})
        answer = self.answers.get(id, "")
        usable = entries.parse(answer) is not None
        self.answered += usable
        self.tokens += tokens_in(prompt) + tokens_in(answer)
        return answer if usable else "{}"  # or its turns would come again, in other batches

    def collect(self, workspace: Path) -> None:
        with closing(Journal(workspace)) as journal, journal.transaction(write=False):
            written = [fact for fact in facts.newest_of_any_status(journal, -1) if fact.mark]
            self.notes = [self._sample(journal, note) for note in reversed(written)]
            self.refused = sum(each.refused for each in readings.since(journal, 0))

    def _sample(self, journal: Journal, note: Fact) -> dict[str, Any]:
        ids = note.sources.split(",")
        sources = [turn for id in ids if (turn := turns.by_id(journal, id))]
        drawn_on = filter(None, (facts.get(journal, id) for id in ids))
        return {
            "id": _id_of(self.name, note.at, note.text),
            "person": self.name,
            "at": note.at,
            "note": note.text,
            "mark": note.mark,
            "tier": note.tier,
            "project": note.project and projects.folder_of(note.project),
            "turns": [
                {"by": "agent" if each.role == "reply" else each.sender, "text": without_middle(each.text, _EACH_END)}
                for each in sources
            ],
            "facts": [fact.text for fact in drawn_on if fact.turn not in {each.number for each in sources}],
        }


def cost(name: str, lenders: Sequence[Lender]) -> str:
    messages, calls = sum(each.messages for each in lenders), sum(len(each.prompts) for each in lenders)
    tokens, answered = sum(each.tokens for each in lenders), sum(each.answered for each in lenders)
    notes, refused = sum(len(each.notes) for each in lenders), sum(each.refused for each in lenders)
    return (
        f"{name}: {messages} messages, {calls} calls ({answered} answered), {messages / max(1, calls):.1f} messages a"
        f" call, about {tokens / max(1, messages):.0f} tokens a message; {notes} notes, {refused} entries refused"
    )


def write(folder: Path, lenders: Sequence[Lender]) -> None:
    """They hold other people's words: never commit them."""
    folder.mkdir(parents=True, exist_ok=True)
    write_rows(folder / "prompts.jsonl", (row for each in lenders for row in each.prompts))
    write_rows(folder / "notes.jsonl", (row for each in lenders for row in each.notes))
