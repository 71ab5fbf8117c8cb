"""Whether anything acknowledged is lost when writers are killed at random: `python -m benchmarks.soak [--kills 1000]`.

Several processes write to one workspace, and each is replaced when it is killed, so that kills fall in recovery too.
They are forked, which Windows cannot do, so that the time goes into writing and not into starting Python.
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
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from typing import Any, NoReturn

from benchmarks.common import OWNER, START
from yanli import Compaction, Forget, Message, Ready, Remember, Reply, Tick, Yanli, YanliError
from yanli.language import meaning
from yanli.store import files, index
from yanli.store.journal import Journal

OWN_NOTES = "# Memory\n\n- The boiler was serviced by Paper Kite\n"
NAME = re.compile(r"w\d+n\d+x")
KINDS = {"fact": 4, "remember": 2, "message": 3, "reply": 3, "forget": 1, "tick": 1, "compaction": 1}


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


def write(workspace: Path, receipts: int, writer: int, seed: int) -> NoReturn:
    """Notes each event before it is sent, and again when it is acknowledged."""
    chance, remembered = random.Random(f"{seed} {writer}"), list[str]()
    yanli = Yanli(workspace)
    for number in itertools.count():
        [kind], name = chance.choices(list(KINDS), list(KINDS.values())), f"w{writer}n{number}x"
        if kind == "forget" and remembered:
            name = remembered.pop()
        os.write(receipts, f"sent {kind} {name}\n".encode())
        try:
            yanli.handle(event(kind, name, writer, chance.choice([0.1, 0.9, 0.9])))
        except YanliError as error:
            if error.code != "busy":
                raise
            os.write(receipts, f"busy {kind} {name}\n".encode())
        else:
            os.write(receipts, f"done {kind} {name}\n".encode())
            remembered += [name] if kind == "remember" else []
    raise AssertionError


def start(workspace: Path, receipts: int, writer: int, seed: int) -> int:
    if child := os.fork():
        return child
    try:
        signal.alarm(600)  # should this script be killed itself
        meaning.shared.cache_clear()  # its thread did not come along
        write(workspace, receipts, writer, seed)
    except BaseException:
        traceback.print_exc()
        os._exit(1)


def pause(receipts: Path, chance: random.Random) -> None:
    """For up to ten events, however fast the machine is, and then for a part of one."""
    wanted, deadline = receipts.stat().st_size + chance.randrange(400), time.monotonic() + 10
    while receipts.stat().st_size < wanted and time.monotonic() < deadline:
        time.sleep(0.005)
    time.sleep(chance.uniform(0, 0.03))


def problems(workspace: Path, receipts: list[list[str]]) -> dict[str, int]:
    with Yanli(workspace) as yanli:
        yanli.handle(Ready())
    with closing(Journal(workspace)) as journal, journal.transaction():
        sound = journal.is_intact() and index.is_intact(journal) and not files.stale(journal)
        turns, facts = (
            Counter(NAME.findall(" ".join(text for (text,) in journal.rows(f"SELECT text FROM {table}"))))
            for table in ("turns", "facts WHERE status = 'current'")
        )
    markdown = {file: file.read_text(encoding="utf-8") for file in workspace.rglob("*.md")}
    logs = Counter(NAME.findall("".join(markdown[file] for file in workspace.glob("memory/2*.md"))))
    anywhere = {*NAME.findall("".join(markdown.values())), *turns, *facts}
    done = {kind: {name for state, each, name in receipts if (state, each) == ("done", kind)} for kind in KINDS}
    doomed = {name for _, kind, name in receipts if kind == "forget"}
    stated = (done["fact"] | done["remember"]) - doomed
    said = stated | done["message"] | done["reply"]
    return {
        "facts lost": sum(not facts[name] for name in stated),
        "turns lost from the journal": sum(not turns[name] for name in said),
        "turns lost from the logs": sum(not logs[name] for name in said),
        "stored twice": sum(max(facts[name], turns[name], logs[name]) > 1 for name in said),
        "forgotten and back": len(done["forget"] & anywhere),
        "owner's notes changed": not markdown[workspace / "MEMORY.md"].startswith(OWN_NOTES),
        "journal or index unsound": not sound,
    }


def soak(folder: Path, kills: int, writers: int, seed: int) -> dict[str, int]:
    chance, workspace, died = random.Random(seed), folder / "workspace", 0
    with Yanli(folder / "warm") as yanli:  # compiles the patterns once, for every writer
        for kind in [*KINDS] * 2:
            yanli.handle(event(kind, "w0n0x", 0, 0.9))
    workspace.mkdir()
    (workspace / "MEMORY.md").write_text(OWN_NOTES, encoding="utf-8")
    with (folder / "receipts").open("ab") as file:
        running = []
        for writer in range(kills + writers - 1):
            if writer < kills:
                running.append(start(workspace, file.fileno(), writer, seed))
            if writer >= writers - 1:
                pause(folder / "receipts", chance)
                os.kill(victim := running.pop(chance.randrange(len(running))), signal.SIGKILL)
                died += os.waitstatus_to_exitcode(os.waitpid(victim, 0)[1]) != -signal.SIGKILL
    receipts = [line.split() for line in (folder / "receipts").read_text(encoding="utf-8").splitlines()]
    states = Counter(state for state, _, _ in receipts)
    inside = states["sent"] - states["done"] - states["busy"]
    print(f"{kills} kills, {inside} inside an event; {states['done']} acknowledged, {states['busy']} refused as busy")
    return problems(workspace, receipts) | {"writers that failed": died, "nothing was written": not states["done"]}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--writers", type=int, default=3, help="at a time")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the workspace")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["YANLI_CONFIG"] = os.environ["YANLI_MODELS"] = folder
        found = soak(options.keep or Path(folder), options.kills, options.writers, options.seed)
    print(*(f"{name}: {count:d}" for name, count in found.items()), sep="\n")
    return 1 if any(found.values()) else 0


if __name__ == "__main__":
    sys.exit(main())
