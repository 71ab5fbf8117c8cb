"""How soon notes can be found by keyword, and what messages cost meanwhile: `python -m benchmarks.indexing`."""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from statistics import median

import apsw
import numpy as np
import psutil

from benchmarks.common import OWNER
from benchmarks.histories import TRAINING, message
from yanli.models import catalog
from yanli.settings import models_folder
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
    """Each has a heading and six paragraphs, about 1.2 KB, and then its last word. Half are Chinese."""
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
            process = psutil.Process(index.pid)
            while searchable(workspace) < count:
                assert process.status() != "zombie" or searchable(workspace) == count, "`yanli index` ended early"
                time.sleep(max(0.02, (time.perf_counter() - started) / 200))
            taken = time.perf_counter() - started, sum(process.cpu_times()[:2])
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
    entrants = {"ours, 1": (OURS, 1), "other, 1": ([other], 1), "ours": (OURS, 600), "other": ([other], 600)}
    race({"ours": (OURS, 2), "other": ([other], 2)}, root, 1)  # leaves their bytecode compiled, as installing does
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


def say(bridge: subprocess.Popen[bytes], number: int) -> float:
    time.sleep(PAUSE)
    return ask(bridge, event="message", text=message(number).text, session=message(number).session)


@contextmanager
def warm_bridge(workspace: Path) -> Iterator[subprocess.Popen[bytes]]:
    with running(OURS, "bridge", workspace) as bridge:
        ask(bridge, event="ready")
        for number in range(WARM_UP):
            say(bridge, number)
        yield bridge


def meanwhile(root: Path, count: int, messages: int) -> None:
    """Two workspaces with no notes take the same messages: a twin at the same moments, and one alone afterwards."""
    workspace, taken = root / "live", list[tuple[str, float, float]]()
    write_notes(root / "arriving", count)
    with warm_bridge(root / "twin") as twin, warm_bridge(workspace) as bridge:
        (root / "arriving").rename(workspace / "vault")
        with running(OURS, "index", workspace) as index:
            while sum(each[0] == "vectors" for each in taken) < messages and index.poll() is None:
                phase, number = "keywords" if searchable(workspace) < count else "vectors", WARM_UP + len(taken)
                taken.append((phase, say(bridge, number), say(twin, number)))
    with warm_bridge(root / "alone") as alone:
        usual = [say(alone, WARM_UP + place) for place in range(len(taken))]
    for phase in ("keywords", "vectors"):
        rows = np.array([(*each[1:], ms) for each, ms in zip(taken, usual, strict=True) if each[0] == phase])
        for name, part in (("median", 50), ("95th percentile", 95)) if len(rows) else ():
            ours, twins, usually = np.percentile(rows, part, axis=0)
            print(f"{len(rows)} messages beside {phase}, {name}: {ours:.0f} ms,", end=" ")
            print(f"{ours / usually:.2f} of their time alone and {ours / twins:.2f} of the twin's")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--other", metavar="PROGRAM", help="the `yanli` of another release, to compare with")
    parser.add_argument("--rounds", type=int, default=5, help="of that comparison")
    parser.add_argument("--sizes", nargs="*", type=int, default=[600, 5000, 50_000], help="notes")
    parser.add_argument("--beside", type=int, default=5000, help="notes that are indexed beside the messages, or 0")
    parser.add_argument("--messages", type=int, default=100, help="beside the vectors")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["YANLI_CONFIG"] = folder
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        print("With the models" if catalog.is_installed(catalog.EMBEDDER, models_folder()) else "Without the models")
        if options.other:
            compare(Path(folder), options.other, options.rounds)
        if options.sizes:
            grow(Path(folder), options.sizes)
        if options.beside:
            meanwhile(Path(folder), options.beside, options.messages)
    print(f"Load average {psutil.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
