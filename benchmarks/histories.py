"""Long histories for the speed benchmark, made from the training text."""

import random
from dataclasses import replace
from datetime import timedelta
from functools import cache
from itertools import groupby
from pathlib import Path

import numpy as np

from benchmarks.common import OWNER, START
from benchmarks.datasets import Said
from yanli import Message, engine
from yanli.acts.memory import MemoryScene, Query, State
from yanli.desk import Desk, log_of
from yanli.memory import capture, history
from yanli.reading import statements, utterance
from yanli.store import facts, files, turns
from yanli.store.keys import key_of

TRAINING = Path(__file__).parent.parent / "training"
PER_DAY = 300


@cache
def _lines() -> tuple[list[str], list[str]]:
    """Every message, and the short ones that carry no signal."""
    labels, every, plain = "", [], []
    for path in sorted((TRAINING / "messages").glob("*.txt")):
        for line in filter(None, path.read_text(encoding="utf-8").splitlines()):
            if line.startswith("== "):
                labels = line
            elif "resume" not in labels:
                every.append(line)
                plain += [line] if labels in {"== none", "== task"} and len(line.encode()) < 25 else []
    return every, plain


def _halves(number: int) -> list[str]:
    chance = random.Random(number)
    return [chance.choice(lines) for lines in _lines()]


def message(number: int) -> Said:
    """A line joined to a short one, so that few messages are repeats."""
    return Said(f"m{number}", " ".join(_halves(number)), f"talk-{number // 30}", START + timedelta(number / PER_DAY))


def write_in_bulk(folder: Path, count: int, known: dict[str, State]) -> None:
    """The first `count` messages, a day to a transaction. As events, 200,000 would take most of an hour.

    This is the one place that goes round the public interface. The models read each half once, into `known`:
    a message gets its first half's labels and the sum of both halves' vectors. No fact replaces another.
    """
    workspace = engine.open_workspace(folder)
    workspace.meaning.load()
    for _, day in groupby(range(count), lambda number: message(number).at.date()):
        numbers, previous = list(day), dict[str, int | None]()
        with workspace.desk(message(numbers[0]).at) as desk:
            for number in numbers:
                said, halves = message(number), _halves(number)
                known |= {half: _read(desk, half) for half in halves if half not in known}
                read = _joined(said.text, *(known[half] for half in halves))
                previous[said.session] = _write(replace(desk, now=said.at), said, read, previous.get(said.session))
            files.mark_stale(desk.journal, log_of(desk.at))
    engine.close(workspace)


def _read(desk: Desk, text: str) -> State:
    """With no kinds if it states nothing."""
    said = utterance.listen(desk.meaning, text)
    acts = statements.read(desk.meaning, said, MemoryScene(desk.now))
    nothing = State(words=text, kinds=(), tier="passing", reach="project", vector=said.vector)
    return next((each for each in acts if isinstance(each, State)), nothing)


def _joined(text: str, first: State, second: State) -> State:
    if first.vector is None or second.vector is None:
        return replace(first, words=text)
    total = len(first.words) * first.vector + len(second.words) * second.vector
    return replace(first, words=text, vector=total / np.linalg.norm(total))


def _write(desk: Desk, said: Said, read: State, previous: int | None) -> int | None:
    event = Message(**vars(said), **OWNER)
    turn = turns.add(desk.journal, history.new_turn(desk, event, "message", said.text))
    last = history.make_searchable(desk, turn, previous)
    history.save_vector(desk, turn, Query(said.text, read.vector))
    if read.kinds and not facts.with_key(desk.journal, key_of(read.words)):
        capture.keep_all(desk, turn, [read])
    return last
