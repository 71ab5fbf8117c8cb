"""How soon notes can be found by keyword, and what messages cost meanwhile: `python -m benchmarks.indexing`."""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from statistics import median, quantiles

import apsw
import psutil

from benchmarks.common import OWNER
from benchmarks.histories import TRAINING, message
from yanli.text import language_of

OURS = [sys.executable, "-m", "yanli"]
LAST_WORD = "shelfmark"  # of every note
WARM_UP, PAUSE = 10, 0.05


@cache
def sentences(language: str) -> list[str]:
    lines = (
        line for path in sorted((TRAINING / "messages").glob("*.txt")) for line in path.read_text("utf-8").split("\n")
    )
    return [
        line for line in lines if 20 < len(line.encode()) < 120 and line[0] != "=" and language_of(line) == language
    ]


def write_notes(folder: Path, count: int) -> None:
    """Each has a heading and six paragraphs, about 1.2 KB. Half are Chinese."""
    for number in range(count):
        chance = random.Random(number)
        paragraphs = [" ".join(chance.choices(sentences("zh" if number % 2 else "en"), k=4)) for _ in range(6)]
        (shelf := folder / str(number % 50)).mkdir(parents=True, exist_ok=True)
        text = "\n\n".join([f"# Note {number}", *paragraphs, LAST_WORD])
        (shelf / f"note{number}.md").write_text(text, encoding="utf-8")


def searchable(workspace: Path) -> int:
    """How many notes the keyword index has. A `search` would set about indexing them itself, so this asks SQLite."""
    try:
        with closing(apsw.Connection(str(workspace / ".yanli/journal.sqlite"), apsw.SQLITE_OPEN_READONLY)) as journal:
            return int(journal.execute("SELECT count(*) FROM history_words(?)", (LAST_WORD,)).get)
    except apsw.Error:  # it is yet to be made
        return 0


@contextmanager
def running(program: list[str], command: str, workspace: Path) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(
        [*program, command, "--workspace", str(workspace)], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def until_searchable(program: list[str], notes: Path, count: int) -> tuple[float, float]:
    """Seconds from the start of `yanli index` with a new journal: on the clock, and on the processor."""
    with tempfile.TemporaryDirectory(dir=notes.parent) as folder:
        (workspace := Path(folder) / "workspace").mkdir()
        notes.rename(workspace / "vault")
        started = time.perf_counter()
        with running(program, "index", workspace) as index:
            while (ended := psutil.Process(index.pid).status() == "zombie") | (searchable(workspace) < count):
                if ended:
                    assert searchable(workspace) == count, "`yanli index` has ended early"
                    break
                time.sleep(max(0.02, (time.perf_counter() - started) / 200))
            taken = time.perf_counter() - started, sum(psutil.Process(index.pid).cpu_times()[:2])
        (workspace / "vault").rename(notes)
    return taken


def race(entrants: dict[str, tuple[list[str], int]], root: Path, rounds: int) -> dict[str, tuple[float, float]]:
    """In turns, so that a busy moment slows them alike. Returns the medians."""
    taken: dict[str, list[tuple[float, float]]] = {name: [] for name in entrants}
    for _ in range(rounds):
        for name, (program, count) in entrants.items():
            if not (notes := root / f"notes-{count}").exists():
                write_notes(notes, count)
            taken[name].append(until_searchable(program, notes, count))
    return {name: (median(t for t, _ in each), median(t for _, t in each)) for name, each in taken.items()}


def compare(root: Path, other: str, rounds: int) -> None:
    entrants = {
        f"{name}, {count}": (program, count)
        for count in (1, 600)
        for name, program in (("this", OURS), ("other", [other]))
    }
    taken = race(entrants, root, rounds)
    for place, kind in enumerate(("clock", "processor")):
        ours_one, others_one, ours, others = (each[place] for each in taken.values())
        print(f"600 notes, {kind}: {ours:.2f} s beside {others:.2f} s, {others / ours:.1f} times as fast.", end=" ")
        print(f"Less the {ours_one:.2f} s and {others_one:.2f} s that one note takes,", end=" ")
        print(f"{(others - others_one) / (ours - ours_one):.1f} times", flush=True)


def grow(root: Path, sizes: list[int]) -> None:
    taken = race({str(count): (OURS, count) for count in sizes}, root, 1)
    for count in sizes:
        each = [
            seconds / count / (first / sizes[0])
            for seconds, first in zip(taken[str(count)], taken[str(sizes[0])], strict=True)
        ]
        print(f"{count:,} notes: {taken[str(count)][0]:.1f} s.", end=" ")
        print(f"For each note, beside {sizes[0]:,}: clock {each[0]:.2f}, processor {each[1]:.2f}", flush=True)


def ask(bridge: subprocess.Popen[bytes], **event: object) -> float:
    """Milliseconds until the answer."""
    assert bridge.stdin and bridge.stdout
    started = time.perf_counter()
    bridge.stdin.write(json.dumps(event | OWNER).encode() + b"\n")
    bridge.stdin.flush()
    answer = json.loads(bridge.stdout.readline())
    assert "error" not in answer and ("context" not in answer or not answer["warnings"]), answer
    return 1000 * (time.perf_counter() - started)


def meanwhile(root: Path, count: int, messages: int) -> None:
    """A twin with no notes takes each message too, which shows how much of a change is the machine's."""
    workspace, numbers = root / "live", iter(range(10**6))
    write_notes(root / "arriving", count)
    with running(OURS, "bridge", workspace) as bridge, running(OURS, "bridge", root / "twin") as twin:

        def talk(goes_on: Callable[[int], bool]) -> list[list[float]]:
            taken: list[list[float]] = [[], []]
            while goes_on(len(taken[0])):
                said = message(next(numbers))
                for times, each in zip(taken, (bridge, twin), strict=True):
                    times.append(ask(each, event="message", text=said.text, session=said.session))
                    time.sleep(PAUSE)
            return taken

        for each in (bridge, twin):
            ask(each, event="ready")
        talk(lambda sent: sent < WARM_UP)
        phases = {"before": talk(lambda sent: sent < messages)}
        (root / "arriving").rename(workspace / "vault")
        with running(OURS, "index", workspace) as index:
            phases["beside keywords"] = talk(lambda _: searchable(workspace) < count and index.poll() is None)
            phases["beside vectors"] = talk(lambda sent: sent < messages and index.poll() is None)
    for name, (ours, twins) in phases.items():
        if len(ours) > 1:
            middle, slow = median(ours), quantiles(ours, n=20, method="inclusive")[-1]
            print(f"{len(ours)} messages {name}: median {middle:.0f} ms, 95th percentile {slow:.0f} ms.", end=" ")
            print(f"Beside before {middle / median(phases['before'][0]):.2f},", end=" ")
            print(f"and beside the twin {middle / median(twins):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--other", metavar="PROGRAM", help="the `yanli` of another release, to compare with")
    parser.add_argument("--rounds", type=int, default=5, help="of that comparison")
    parser.add_argument("--sizes", nargs="*", type=int, default=[600, 5000, 50_000], help="notes")
    parser.add_argument("--beside", type=int, default=5000, help="notes that are indexed beside the messages, or 0")
    parser.add_argument("--messages", type=int, default=100, help="before the indexing, and beside the vectors")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["YANLI_CONFIG"] = folder
        if options.other:
            compare(Path(folder), options.other, options.rounds)
        if options.sizes:
            grow(Path(folder), options.sizes)
        if options.beside:
            meanwhile(Path(folder), options.beside, options.messages)
    print(f"Load average {psutil.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
