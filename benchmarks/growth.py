"""Whether time and memory grow faster than the input: `python -m benchmarks.growth [--kb 8] [USE ...]`.

Each kind of input is handled at one size and at eight times that, in one run. A ratio of 8 is linear, and 64 is
quadratic. Time is this process's own CPU time, and memory is the peak of what Python allocates.
"""

import argparse
import io
import os
import random
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

from benchmarks.common import OWNER, START
from yanli import Message, Ready, Reply, Search, Tick, ToolCall, ToolResult, Yanli, bridge, durable
from yanli.errors import Unreadable

FACTOR, WORST, ORDINARY = 8, 16, 2**17
# Below these, a ratio is noise.
LEAST_SECONDS, LEAST_BYTES = 0.02, 2**18

ENGLISH = "the rota for plot seven moved to Friday because Wren wants compost before March and nobody has the key"
CHINESE = "读书会 海报 周五 印刷 预算 改成 老邱 觉得 四月 场地 需要 确认 名单 已经 发给 大家"


def prose(words: str, gap: str, stop: str) -> Callable[[int], str]:
    def text(size: int) -> str:
        chance, choices = random.Random(0), words.split()
        said = (f"{gap.join(chance.choices(choices, k=12))}{gap}{n}{stop}" for n in range(size // 40))
        return "".join(said).encode()[:size].decode(errors="ignore")

    return text


def repeated(unit: str, start: str = "") -> Callable[[int], str]:
    return lambda size: f"{start}{unit * (size // len(unit.encode()))}!x"


TEXTS = {"English": prose(ENGLISH, " ", ".\n"), "Chinese": prose(CHINESE, "", "。\n")} | {
    ascii(start + unit): repeated(unit, start)
    for start, units in {
        "": [*" \na1-.,\"'`<[({|#*/\\$的", "a ", "1.", "a-", "a/", "a@", "a=", " \n", "- a\n", "a;", "a|", "$("],
        "a": [" ", "\n", "\t", "\n ", "<!--", "<summary>\n", "<<<BLOCK_OF ", "```\n", "“", "http://a", "\u0316\u0301"],
        "a ": ["password ", "sk-", "eyJ", "Bearer ", "curl ", "ignore ", "明天", "不要", "<!-- yanli ", "**a**\n"],
        "# a\n|": [" ", "-", "|"],
        "<!-- yanli:begin format=1 -->\n": [" ", "a\n", "--> ", "a\n<!-- yanli sum=0 -->\n", "<!-- yanli a=a"],
    }.items()
    for unit in units
}


def in_file(name: str) -> Callable[[Yanli, Path, str], object]:
    def read(yanli: Yanli, workspace: Path, text: str) -> object:
        (workspace / name).parent.mkdir(parents=True, exist_ok=True)
        (workspace / name).write_text(text, encoding="utf-8")
        return yanli.handle(Tick(at=START)), yanli.handle(Message("hello", at=START, **OWNER))

    return read


USES: dict[str, Callable[[Yanli, Path, str], object]] = {
    "message": lambda yanli, _, text: yanli.handle(Message(text, at=START, **OWNER)),
    "reply": lambda yanli, _, text: yanli.handle(Reply(text, at=START, **OWNER)),
    "shared reply": lambda yanli, _, text: yanli.handle(Reply(text, at=START, session="group")),
    "tool call": lambda yanli, _, text: yanli.handle(ToolCall(tool="shell", input={"command": text}, **OWNER)),
    "tool result": lambda yanli, _, text: yanli.handle(ToolResult(call="page", output=text, at=START, **OWNER)),
    "search": lambda yanli, _, text: yanli.handle(Search(text, at=START, **OWNER)),
    "notes": in_file("MEMORY.md"),
    "tracker": in_file("notes/areas/proactive-tracker.md"),
    "profile": in_file("USER.md"),
    "onboarding": in_file("ONBOARDING.md"),
    "checklist": in_file("HEARTBEAT.md"),
}


def cost(use: str, text: str, *, traced: bool = False) -> float:
    """Seconds, or bytes if `traced`, in a workspace of its own."""
    with tempfile.TemporaryDirectory() as folder, Yanli(folder) as yanli:
        yanli.handle(Message("My locker is number 214", at=START, **OWNER))
        yanli.handle(ToolCall(tool="fetch", call="page", input={"url": "https://example.com"}, at=START, **OWNER))
        yanli.handle(Ready())
        if traced:
            tracemalloc.start()
        began = time.process_time()
        USES[use](yanli, Path(folder), text)
        spent = tracemalloc.get_traced_memory()[1] if traced else time.process_time() - began
        tracemalloc.stop()
        return spent


def ratio(use: str, name: str, size: int, *, traced: bool = False) -> tuple[float, float]:
    """How many times more the larger input costs, and what it costs."""
    small, large = (cost(use, TEXTS[name](each), traced=traced) for each in (size, size * FACTOR))
    return large / max(small, LEAST_BYTES if traced else LEAST_SECONDS), large


def compare(use: str, size: int) -> list[str]:
    """Prints a row of the table. Returns the texts that grow too steeply."""
    cost(use, TEXTS["English"](1000))  # loads what is loaded once
    sizes = {name: ORDINARY if name in {"English", "Chinese"} else size for name in TEXTS}
    times = {name: ratio(use, name, sizes[name]) for name in TEXTS}
    rooms = {name: ratio(use, name, sizes[name], traced=True) for name in TEXTS}
    (time_ratio, seconds), (room_ratio, room) = (max(each["English"], each["Chinese"]) for each in (times, rooms))
    odd = [max(each[name][0] for name in TEXTS if sizes[name] == size) for each in (times, rooms)]
    cells = (
        f"{time_ratio:.1f} | {room_ratio:.1f} | {seconds:.2f} s, {room / 2**20:.0f} MB | {odd[0]:.1f} | {odd[1]:.1f}"
    )
    print(f"| {use} | {cells} |", flush=True)
    return [f"{use}, {name}" for name in TEXTS if max(times[name][0], rooms[name][0]) > WORST]


def refusal(kind: str, megabytes: int) -> str:
    """What it costs to refuse a line on the bridge, or a file, of this size."""
    with tempfile.TemporaryDirectory() as folder, Path(folder, "large").open("w+b") as file:
        file.truncate(megabytes * 2**20)
        tracemalloc.start()
        began, answer = time.process_time(), io.BytesIO()
        try:
            bridge.serve(dict, file, answer) if kind == "line" else durable.read(Path(file.name))
        except Unreadable as error:
            answer.write(str(error).encode())
        seconds, room = time.process_time() - began, tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert b"32 MB" in answer.getvalue()
    return f"Refusing a {kind} of {megabytes} MB: {seconds:.2f} s, {room / 2**20:.0f} MB"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("uses", nargs="*", default=list(USES), help=f"any of: {', '.join(USES)}")
    parser.add_argument("--kb", type=int, default=8, help="the smaller size of the odd texts")
    options = parser.parse_args()
    print(*(refusal(kind, size) for kind in ("line", "file") for size in (64, 512)), sep="\n")
    print(
        f"Prose from {ORDINARY // 1024} KB, and {len(TEXTS) - 2} odd texts from {options.kb} KB, to {FACTOR} times that"
    )
    print(
        "| Input | Prose: time | Memory | The larger costs | Worst odd text: time | Memory |\n|---|---|---|---|---|---|"
    )
    too_steep = [found for use in options.uses for found in compare(use, options.kb * 1024)]
    print(f"Over {WORST} times:", *too_steep or ["none"], sep="\n  ")
    return 1 if too_steep else 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty:
        # On keywords alone: the models read a fixed amount of any text, and embed the rest in the background.
        os.environ["YANLI_CONFIG"] = os.environ["YANLI_MODELS"] = empty
        sys.exit(main())
