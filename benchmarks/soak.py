"""Whether a message is ever refused, lost or doubled: `python -m benchmarks.soak [--kills 1000]`.

Several processes write to one workspace, and each is replaced when it is killed, so that kills fall in recovery too.
Beside them, others index notes, import transcripts, paste a megabyte, sit on the journal's lock and load every core.
All are forked, which Windows cannot do, so that the time goes into writing and not into starting
Python.
"""

import argparse
import itertools
import os
import random
import re
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import timedelta
from pathlib import Path
from typing import Any

import apsw

from benchmarks.common import OWNER, START
from yanli import Compaction, Forget, Message, Ready, Remember, Reply, Tick, Yanli, YanliError
from yanli.host_events import Import
from yanli.language import meaning
from yanli.store import files, index
from yanli.store.journal import Journal

OWN_NOTES = "# Memory\n\n- The boiler was serviced by Paper Kite\n"
NAME = re.compile(r"w\d+n\d+x")  # a writer's number, and the event's
WORDS = "garden budget train invoice recipe meeting server kitchen report travel doctor lesson camera river".split()  # noqa: SIM905
KINDS = {"fact": 4, "remember": 2, "message": 3, "reply": 3, "forget": 1, "tick": 1, "compaction": 1}
BULK = ("paste", "index", "import")
TURNS = {"fact", "remember", "message", "reply", "compaction", "paste"}  # the rest may be refused, and sent again


def event(kind: str, name: str, writer: int, used: float) -> Any:
    about: dict[str, Any] = OWNER | {"session": f"s{writer % 5}", "at": START + timedelta(minutes=60 * writer)}
    return {
        "fact": Message(f"Remember that shelf {name} is taken", context_used=used, **about),
        "remember": Remember(f"柜子 {name} 已经满了", **about),
        "message": Message(f"any news of {name}?", context_used=used, **about),
        "reply": Reply(f"Nothing on {name} so far.", context_used=used, **about),
        "forget": Forget(name, **about),
        "tick": Tick(**about),
        "compaction": Compaction(**about),
    }[kind]


def send(yanli: Yanli, receipts: int, kind: str, names: list[str], sent: Any) -> bool:
    """Notes the event before it is sent, and again when it is acknowledged or refused."""

    def note(state: str) -> None:
        os.write(receipts, "".join(f"{state} {kind} {name}\n" for name in names).encode())

    note("sent")
    try:
        yanli.handle(sent)
    except YanliError as error:
        if error.code != "busy":
            raise
        note("busy")
        return False
    note("done")
    return True


def write(workspace: Path, receipts: int, writer: int, chance: random.Random) -> None:
    yanli, remembered = Yanli(workspace), list[str]()
    for number in itertools.count():
        [kind], name = chance.choices(list(KINDS), list(KINDS.values())), f"w{writer}n{number}x"
        if kind == "forget" and remembered:
            name = remembered.pop()
        done = send(yanli, receipts, kind, [name], event(kind, name, writer, chance.choice([0.1, 0.9, 0.9])))
        remembered += [name] if done and kind == "remember" else []


def prose(chance: random.Random, sentences: int) -> str:
    return " ".join(
        f"The {' '.join(chance.choices(WORDS, k=10))} is {chance.randrange(9999)}." for _ in range(sentences)
    )


def paste(workspace: Path, receipts: int, writer: int, chance: random.Random) -> None:
    yanli = Yanli(workspace)
    for name in (f"w{writer}n{number}x" for number in itertools.count()):
        text = f"See {name}: {prose(chance, 14_000)}"[: 2**20]
        send(yanli, receipts, "paste", [name], Message(text, session="pastes", at=START, **OWNER))
        time.sleep(chance.uniform(10, 30))


def index_notes(workspace: Path, receipts: int, writer: int, chance: random.Random) -> None:
    yanli = Yanli(workspace)
    for batch in itertools.count():
        (folder := workspace / f"vault/{batch}").mkdir(parents=True)
        for number in range(600):
            (folder / f"{number}.md").write_text("\n\n".join(prose(chance, 3) for _ in range(6)), encoding="utf-8")
        send(yanli, receipts, "index", ["-"], Ready())
        time.sleep(chance.uniform(0, 10))


def import_turns(workspace: Path, receipts: int, writer: int, chance: random.Random) -> None:
    yanli = Yanli(workspace)
    for batch in itertools.count():
        names = [f"w{writer}n{batch * 20 + number}x" for number in range(20)]
        about: dict[str, Any] = OWNER | {"session": f"old{batch}", "at": START - timedelta(days=batch + 1)}
        turns: list[Message | Reply] = [Message(f"any news of {name}?", ref=name, **about) for name in names]
        send(yanli, receipts, "import", names, Import(turns=turns, **OWNER))


def sit_on_the_lock(workspace: Path, receipts: int, writer: int, chance: random.Random) -> None:
    """As another program might, for longer than any turn waits."""
    while True:
        time.sleep(chance.uniform(10, 30))
        with closing(apsw.Connection(str(workspace / ".yanli/journal.sqlite"))) as rival:
            while not rival.in_transaction:
                with suppress(apsw.BusyError):
                    rival.execute("BEGIN IMMEDIATE")
                time.sleep(0.001)
            os.write(receipts, b"held lock -\n")
            time.sleep(chance.uniform(2, 6))


def load_a_core(*_: object) -> None:
    while True:
        pass


def start(work: Callable[..., None], workspace: Path, receipts: int, writer: int, seed: int) -> int:
    if child := os.fork():
        return child
    try:
        signal.alarm(3600)  # should this script be killed itself
        meaning.shared.cache_clear()  # its thread did not come along
        work(workspace, receipts, writer, random.Random(f"{seed} {writer}"))
    except BaseException:
        traceback.print_exc()
    os._exit(1)


def kill(process: int) -> bool:
    """Returns whether it had failed by itself."""
    os.kill(process, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(process, 0)[1]) != -signal.SIGKILL


def pause(receipts: Path, chance: random.Random) -> None:
    """For up to twenty-five events, however fast the machine is, and then for a part of one."""
    wanted, deadline = receipts.stat().st_size + chance.randrange(1000), time.monotonic() + 60
    while receipts.stat().st_size < wanted and time.monotonic() < deadline:
        time.sleep(0.005)
    time.sleep(chance.uniform(0, 0.03))


def problems(workspace: Path, receipts: list[list[str]]) -> dict[str, int]:
    with Yanli(workspace) as yanli:
        yanli.handle(Ready())
    with closing(Journal(workspace)) as journal, journal.transaction():
        sound = journal.is_intact() and index.is_intact(journal) and not files.stale(journal)
        unread = journal.value("SELECT count(*) FROM unread") + len([*workspace.glob(".yanli/waiting/*.json")])
        turns, facts = (
            Counter(
                NAME.findall(" ".join(text for (text,) in journal.rows(f"SELECT text FROM {table} ORDER BY number")))
            )
            for table in ("turns", "facts WHERE status = 'current'")
        )
    markdown = {file: file.read_text(encoding="utf-8") for file in workspace.rglob("*.md")}
    logs = Counter(NAME.findall("".join(markdown[file] for file in workspace.glob("memory/2*.md"))))
    anywhere = {*NAME.findall("".join(markdown.values())), *turns, *facts}
    done = {
        kind: {name for state, each, name in receipts if (state, each) == ("done", kind)} for kind in [*KINDS, *BULK]
    }
    doomed = {name for _, kind, name in receipts if kind == "forget"}
    stated = (done["fact"] | done["remember"]) - doomed
    said = stated | done["message"] | done["reply"] | done["paste"] | done["import"]
    by_writer = sorted(([*map(int, re.findall(r"\d+", name))] for name in turns if name in said), key=lambda n: n[0])
    return {
        "turns refused": sum(state == "busy" and kind in TURNS for state, kind, _ in receipts),
        "turns out of order": sum(first > second for first, second in itertools.pairwise(by_writer)),
        "turns never applied": unread,
        "facts lost": sum(not facts[name] for name in stated),
        "turns lost from the journal": sum(not turns[name] for name in said),
        "turns lost from the logs": sum(not logs[name] for name in said - done["paste"]),  # which shows as its facts
        "stored twice": sum(max(facts[name], turns[name], logs[name]) > 1 for name in anywhere),
        "forgotten and back": len(done["forget"] & anywhere),
        "owner's notes changed": not markdown[workspace / "MEMORY.md"].startswith(OWN_NOTES),
        "journal or index unsound": not sound,
    }


def soak(folder: Path, kills: int, writers: int, cores: int, seed: int) -> dict[str, int]:
    chance, workspace, died = random.Random(seed), folder / "workspace", 0
    with Yanli(folder / "warm") as yanli:  # compiles the patterns once, for every writer
        for kind in [*KINDS] * 2:
            yanli.handle(event(kind, "w0n0x", 0, 0.9))
    workspace.mkdir()
    (workspace / "MEMORY.md").write_text(OWN_NOTES, encoding="utf-8")
    with (folder / "receipts").open("ab") as file:
        others: list[Callable[..., None]] = [paste, import_turns, index_notes, sit_on_the_lock, *[load_a_core] * cores]
        beside = [start(work, workspace, file.fileno(), 10**6 + place, seed) for place, work in enumerate(others)]
        running = []
        try:
            for writer in range(kills + writers - 1):
                if writer < kills:
                    running.append(start(write, workspace, file.fileno(), writer, seed))
                if writer >= writers - 1:
                    pause(folder / "receipts", chance)
                    died += kill(running.pop(chance.randrange(len(running))))
        finally:
            died += sum(map(kill, [*running, *beside]))
    receipts = [line.split() for line in (folder / "receipts").read_text(encoding="utf-8").splitlines()]
    counts = Counter((state, kind) for state, kind, _ in receipts)
    sent, done, busy = (sum(counts[state, kind] for kind in KINDS) for state in ("sent", "done", "busy"))
    print(
        f"{kills} kills, {sent - done - busy} inside an event; {done} acknowledged, {counts['done', 'forget']} erasures"
    )
    print(f"beside them: {counts['done', 'paste']} pastes, {counts['done', 'index'] * 600} notes indexed,", end=" ")
    print(f"{counts['done', 'import']} turns imported, the lock held {counts['held', 'lock']} times")
    print("refused as busy:", {kind: count for (state, kind), count in counts.items() if state == "busy"} or "nothing")
    return problems(workspace, receipts) | {"processes that failed": died, "nothing was written": not done}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--writers", type=int, default=4, help="at a time")
    parser.add_argument("--cores", type=int, default=os.cpu_count(), help="to keep loaded")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the workspace")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["YANLI_CONFIG"] = os.environ["YANLI_MODELS"] = folder
        found = soak(options.keep or Path(folder), options.kills, options.writers, options.cores, options.seed)
    print(*(f"{name}: {count:d}" for name, count in found.items()), sep="\n")
    return 1 if any(found.values()) else 0


if __name__ == "__main__":
    sys.exit(main())
