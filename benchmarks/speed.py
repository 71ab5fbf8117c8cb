"""The cost of a message, beside peers and as history grows: `python -m benchmarks.speed [--peers mem0]`."""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from benchmarks import histories, systems
from benchmarks.common import OWNER
from benchmarks.histories import TRAINING, message
from benchmarks.systems import SYSTEMS, System
from yanli import Message, Ready, Reply, Search, Tick, ToolCall, ToolResult, Yanli
from yanli.acts.memory import State

WARM_UP, TIMED = 20, 300
QUESTIONS = {
    "English": ("what did we decide about the database?", "when is my sister's birthday?", "which port does it use?"),
    "Chinese": ("数据库最后定的是哪个？", "我妈的生日是什么时候？", "测试环境用哪个端口？"),
}
AS_EVENTS = 2000  # the newest of each history; older ones are written in bulk


class History:
    """A workspace, and how many messages it has had, so that a kept one goes on from where it was."""

    def __init__(self, folder: Path, size: int, known: dict[str, State]) -> None:
        self.size, self.folder, self._count = size, folder, folder / "count"
        if not self._count.exists():
            os.environ["YANLI_CONFIG"] = str(folder)
            older = max(0, size - AS_EVENTS)
            histories.write_in_bulk(folder / "workspace", older, known)
            system = systems.yanli(folder)
            system.load([message(number) for number in range(older, size)])
            system.close()
            self._count.write_text(str(size), encoding="utf-8")

    def take(self, count: int) -> range:
        first = int(self._count.read_text(encoding="utf-8"))
        self._count.write_text(str(first + count), encoding="utf-8")
        return range(first, first + count)


class Times:
    """Milliseconds by name. Other programs stretch the time on the clock much more than the time on the processor."""

    def __init__(self) -> None:
        self._taken: dict[str, list[tuple[float, float]]] = defaultdict(list)

    @contextmanager
    def of(self, name: str) -> Iterator[None]:
        clock, processor = time.perf_counter(), time.process_time()
        yield
        self._taken[name].append((1000 * (time.perf_counter() - clock), 1000 * (time.process_time() - processor)))

    def show(self, base: str) -> None:
        taken = {name: np.array(each[WARM_UP:]) for name, each in self._taken.items()}
        print(f"Medians, with their ratio to {base}. Load average {psutil.getloadavg()[0]:.1f}")
        for name, each in sorted(taken.items()):
            medians = np.median(each, axis=0)
            ratios, slow = medians / np.median(taken[base], axis=0), np.percentile(each[:, 0], 95)
            clock, processor = (f"{ms:.1f} ms ({ratio:.2f})" for ms, ratio in zip(medians, ratios, strict=True))
            print(f"  {name}: clock {clock}, processor {processor}, 95th percentile {slow:.1f} ms", flush=True)


def new_texts(count: int) -> list[str]:
    return [message(random.randrange(10**7, 10**8)).text for _ in range(count)]


def race(entrants: dict[str, tuple[System, range]]) -> None:
    """All take each message, in a random order, so that a busy moment or a cold cache slows them alike."""
    times = Times()
    for place, text in enumerate(new_texts(WARM_UP + TIMED)):
        for name in random.sample(list(entrants), len(entrants)):
            system, numbers = entrants[name]
            said = replace(message(numbers[place]), text=text)
            with times.of(name):
                system.turn(said)
    times.show(next(iter(entrants)))


def other_events(history: History) -> None:
    """Each kind of event beside a message."""
    lines = [path.read_text(encoding="utf-8") for path in sorted((TRAINING / "replies").glob("*.txt"))]
    answers = [line for line in "\n".join(lines).splitlines() if line and not line.startswith("== ")]
    times = Times()
    with Yanli(history.folder / "workspace") as yanli:
        yanli.handle(Ready())
        for said in map(message, history.take(WARM_UP + TIMED)):
            where: dict[str, Any] = OWNER | {"session": said.session, "at": said.at}
            command = f"curl -s https://example.invalid/{said.ref} | jq .items"
            for event in (
                Message(said.text, context_used=0.1, **where),
                ToolCall(tool="shell", input={"command": command}, **where),
                ToolResult(output=" ".join(random.sample(answers, 20)), **where),
                Reply(random.choice(answers), **where),
                Tick(**where),
            ):
                with times.of(type(event).__name__):
                    yanli.handle(event)
            with times.of("Tick, idle"):
                yanli.handle(Tick(**where))
            for language, questions in QUESTIONS.items():
                with times.of(f"Search, {language}"):
                    yanli.handle(Search(random.choice(questions), **where))
    print(f"{history.size:,} messages.", end=" ")
    times.show("Message")


def resident_megabytes(history: History, models: dict[str, str]) -> float:
    """The most that a bridge holds while it takes messages, tool calls, replies, ticks and searches."""
    command = [sys.executable, "-m", "yanli", "bridge", "--workspace", str(history.folder / "workspace")]
    events: list[dict[str, Any]] = [{"event": "ready"}]
    for place, said in enumerate(map(message, history.take(100))):
        turn: list[dict[str, Any]] = [
            {"event": "message", "text": said.text},
            {"event": "tool_call", "tool": "shell", "input": {"command": "ls | wc -l"}},
            {"event": "tool_result", "output": said.text},
            {"event": "reply", "text": said.text},
        ]
        turn += [] if place % 5 else [{"event": "tick"}, {"event": "search", "query": said.text}]
        events += [each | {"session": said.session, "at": said.at.isoformat()} for each in turn]
    most = 0
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=os.environ | models) as bridge:
        assert bridge.stdin and bridge.stdout
        for event in events:
            bridge.stdin.write(json.dumps(event | OWNER).encode() + b"\n")
            bridge.stdin.flush()
            answer = json.loads(bridge.stdout.readline())
            assert "error" not in answer, answer
            most = max(most, psutil.Process(bridge.pid).memory_info().rss)
    return most / 10**6


def messages(root: Path, kept: list[History], peers: list[str]) -> None:
    entrants = {
        f"yanli, {each.size:,} messages": (systems.yanli(each.folder), each.take(WARM_UP + TIMED)) for each in kept
    }
    size = kept[0].size
    with tempfile.TemporaryDirectory(dir=root) as folder:
        for name in peers:
            system = SYSTEMS[name](Path(folder) / name)
            system.load([message(number) for number in range(size)])
            entrants[f"{name}, {size:,} messages"] = (system, range(size, size + WARM_UP + TIMED))
        race(entrants)
        for system, _ in entrants.values():
            system.close()


def main() -> None:
    names = ["messages", "events", "memory"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs="+", type=int, default=[2000, 20_000], help="messages of history")
    parser.add_argument("--peers", nargs="+", choices=["mem0", "mempalace"], default=[])
    parser.add_argument("--keep", type=Path, help="a folder that keeps the histories for another run")
    parser.add_argument("--only", nargs="*", choices=names, default=names)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        root, known = options.keep or Path(scratch), dict[str, State]()
        os.environ["YANLI_CONFIG"] = scratch
        kept = [History(root / str(size), size, known) for size in options.sizes]
        if "messages" in options.only:
            messages(root, kept, options.peers)
        for history in kept if "events" in options.only else ():
            other_events(history)
        for history in kept if "memory" in options.only else ():
            full, bare = (resident_megabytes(history, each) for each in ({}, {"YANLI_MODELS": str(root / "none")}))
            print(f"bridge, {history.size:,} messages: {full:.0f} MB with the models, {bare:.0f} MB without")


if __name__ == "__main__":
    main()
