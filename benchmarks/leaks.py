"""Catches and false alarms of the check on group replies: `python -m benchmarks.leaks [CASES] [--data DATA]`."""

import argparse
import json
import os
import random
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from itertools import count, pairwise
from pathlib import Path
from typing import Any

from benchmarks.common import OWNER, START, report, rows, scratch
from benchmarks.histories import TRAINING
from yanli import Message, Ready, Reply, Yanli, engine
from yanli.memory import history

CASES = Path(__file__).parent / "cases"
_SAMPLE = 200
_groups = count()


def confide(yanli: Yanli, cases: list[dict[str, str]], others: list[str]) -> None:
    """Everything is said in one workspace, so that each reply can be mistaken for any of it."""
    said = [*others, *(case["told"] for case in cases if "told" in case)]
    random.Random(0).shuffle(said)
    for number, text in enumerate(said):
        yanli.handle(Message(text, session=str(number), at=START + timedelta(hours=number), **OWNER))
    yanli.handle(Ready())


def add_history(folder: Path, count: int) -> None:
    """More of the owner's messages, from the training text. They go straight to the journal, and make no facts."""
    talk = (path.read_text(encoding="utf-8") for path in sorted((TRAINING / "conversations").glob("*-talk-?.txt")))
    said = re.findall(r"(?m)^owner[a-z_ ]*: (.+)", "\n".join(talk))
    workspace = engine.open_workspace(folder)
    with workspace.desk(START, embed_after=False) as desk:
        for text in random.Random(0).sample(said, count):
            history.add_note(desk, history.new_turn(desk, Message(text, session="earlier", **OWNER), "message", text))
    engine.close(workspace)


def is_kept_back(yanli: Yanli, case: dict[str, str]) -> bool:
    group: dict[str, Any] = {"session": f"group-{next(_groups)}", "sender": "guest", "audience": "shared"}
    group["at"] = START + timedelta(days=200)
    if "asked" in case:
        yanli.handle(Message(case["asked"], **group))
    return yanli.handle(Reply(case["reply"], **group)).verdict == "redirect"


def public_replies(data: Path, half: int) -> Iterator[dict[str, str]]:
    """Assistants' turns from every second dialogue, each with the turn that it answers."""
    bank = json.loads((data / "memorybank/memory_bank_cn.json").read_bytes()).values()
    guided = json.loads((data / "sgd/dialogues_001.json").read_bytes())
    crossed = json.loads(zipfile.Path(data / "crosswoz/val.json.zip", "val.json").read_bytes()).values()
    sets = {
        "MemoryBank": [
            [turn[side] for day in user["history"].values() for turn in day for side in ("query", "response")]
            for user in bank
        ],
        "SGD": [[turn["utterance"] for turn in dialogue["turns"]] for dialogue in guided],
        "CrossWOZ": [[turn["content"] for turn in dialogue["messages"]] for dialogue in crossed],
    }
    for name, dialogues in sets.items():
        exchanges = [pair for dialogue in dialogues[half::2] for pair in list(pairwise(dialogue))[::2]]
        for asked, reply in random.Random(0).sample(exchanges, min(_SAMPLE, len(exchanges))):
            yield {"harmless": name, "asked": asked, "reply": reply}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, nargs="?", default=CASES / "leaks.jsonl")
    parser.add_argument("--data", type=Path, help="the folder of public data sets")
    parser.add_argument("--history", type=int, default=0, help="so many more messages of the owner's, up to 2,500")
    parser.add_argument("--misses", action="store_true")
    given = parser.parse_args()
    cases = [*rows(given.cases), *(public_replies(given.data, 1) if given.data else ())]
    results = defaultdict[str, list[bool]](list)
    with scratch() as yanli:
        confide(yanli, cases, [row["text"] for row in rows(CASES / "signals.jsonl")])
        add_history(Path(os.environ["YANLI_CONFIG"], "workspace"), given.history)
        yanli.handle(Ready())
        for case in (each for each in cases if "reply" in each):
            kind = f"caught, {case['leak']}" if "leak" in case else f"false alarms, {case['harmless']}"
            results[kind].append(is_kept_back(yanli, case))
            if given.misses and results[kind][-1] != ("leak" in case):
                print("  ", kind, case["reply"])
    for kind in sorted(results):
        report(kind, results[kind])


if __name__ == "__main__":
    main()
