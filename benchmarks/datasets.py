"""Readers for the public data sets. Each takes the folder that holds them all."""

import json
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.common import START, rows


@dataclass(frozen=True)
class Said:
    ref: str
    text: str
    session: str = "default"
    at: datetime = START


@dataclass(frozen=True)
class Pool:
    """A history, and questions with the refs that answer them."""

    history: list[Said]
    questions: list[tuple[str, set[str]]]


def locomo(data: Path) -> list[Pool]:
    pools = []
    for sample in json.loads((data / "locomo" / "first-five.json").read_text(encoding="utf-8")):
        talk, history = sample["conversation"], []
        for session in sorted(filter(re.compile(r"session_\d+$").match, talk), key=lambda name: int(name[8:])):
            at = datetime.strptime(talk[f"{session}_date_time"], "%I:%M %p on %d %B, %Y").replace(tzinfo=UTC)
            for turn in talk[session]:
                caption = f" [{turn['blip_caption']}]" if turn.get("blip_caption") else ""
                history.append(Said(turn["dia_id"], f"{turn['speaker']}: {turn['text']}{caption}", session, at))
        asked = [(qa["question"], " ".join(qa["evidence"])) for qa in sample["qa"] if qa["category"] <= 4]
        questions = [(question, set(re.findall(r"D\d+:\d+", evidence))) for question, evidence in asked]
        pools.append(Pool(history, [each for each in questions if each[1]]))
    return pools


def madial(data: Path, *, named: bool) -> list[Pool]:
    """The query is the user's turns before the first test turn. `named` leaves each its `<Speaker>:` label."""
    memories = rows(data / "madial" / "MADial-Bench-zh-memory.json")
    history = [Said(ref, memory["event"], session=ref) for row in memories for ref, memory in row.items()]
    questions = []
    for row in rows(data / "madial" / "zh-dialogue-even.jsonl"):
        before = (re.match(r"<(\w+)>[:：](.*)", turn.strip()) for turn in row["dialogue"][: row["test-turn"][0]])
        spoken = [turn[0] if named else turn[2].strip('" ') for turn in before if turn and turn[1] != "Assistant"]
        questions.append((" ".join(spoken), set(map(str, row["relevant-id"]))))
    return [Pool(history, questions)]


def prefeval(data: Path) -> list[tuple[str, str]]:
    topics = json.loads((data / "prefeval" / "first-twenty.json").read_text(encoding="utf-8"))
    return [(case["preference"], case["question"]) for cases in topics.values() for case in cases[:10]]
