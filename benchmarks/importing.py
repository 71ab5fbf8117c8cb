"""Run `yanli import` on real transcripts, and compare what it stored with what the people typed.

FOLDER is the replay's. The replay's readers, which share no code with the importer, say which prompts were typed.
Only counts are printed. The local models are left out, since they do not decide what is stored.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from itertools import pairwise
from pathlib import Path

import apsw

from benchmarks.replay import openclaw
from benchmarks.replay.steps import Step
from benchmarks.replay.transcripts import Person, people_in, steps_of

_APART = 2  # seconds between a prompt and its turn, whose time is kept to the second
_TELLING = 80  # characters of a reply, which a model does not write twice by chance
_WORD = re.compile(r"[a-z0-9]+|[^\x00-\x7f]")
# How the oldest releases name the sender of a direct message.
_DIRECT = re.compile(r"^\[WhatsApp (\+\d+) |^System: .* DM (?:from|\|) ([^\s:]+)", re.MULTILINE)
_HOSTS_WORDS = re.compile(
    r"<ide_\w+>|<system-reminder>|^# Context from my IDE|\(untrusted metadata\)|^\[message_id: |^\[Queued messages"
    r"|\AImplement the following plan:",
    re.MULTILINE,
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.importing", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--part", choices=["tune", "held"], default="tune")
    parser.add_argument("--person", action="append", help="only these, of the chosen part")
    given = parser.parse_args()
    if not (given.folder / "transcripts.tsv").is_file():
        parser.error(f"{given.folder} has no transcripts.tsv")
    total = Counter[str]()
    for person in people_in(given.folder):
        if person.part == given.part and person.name in (given.person or [person.name]):
            total.update(counts := measure(person))
            print(person.name, json.dumps(counts), flush=True)
    print("total", json.dumps(total), f"found: {100 * total['found'] / max(1, total['typed']):.1f}")


def measure(person: Person) -> dict[str, int]:
    typed = _typed(person)
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        # The person has told Yanli who they are on each channel, as the import asks.
        owners = {named[1] or named[2] for step in typed if (named := _DIRECT.search(step.text))}
        owners |= {openclaw.sender(step.text) for step in typed if step.marks} - {""}
        (home / "settings.toml").write_text(f"owners = {json.dumps([f'chat:{each}' for each in owners])}")
        env = os.environ | {"HOME": name, "YANLI_CONFIG": name, "YANLI_MODELS": os.devnull}
        files = map(str, person.formats)
        command = [sys.executable, "-m", "yanli", "import", "--json", "--workspace", str(home / "w"), *files]
        answer = json.loads(subprocess.run(command, env=env, capture_output=True).stdout)
        with closing(apsw.Connection(str(home / "w/.yanli/journal.sqlite"))) as journal:
            said = "FROM turns WHERE role IN ('message', 'reply') ORDER BY session, number"
            turns = list(journal.execute(f"SELECT role, sender, unixepoch(at), text {said}"))
    stored = [(at, text) for role, sender, at, text in turns if (role, sender) == ("message", "owner")]
    found, left = _paired(typed, stored)
    exchanges = Counter(
        (asked[3], reply[3])
        for asked, reply in pairwise(turns)
        if (asked[0], reply[0]) == ("message", "reply") and len(reply[3]) >= _TELLING
    )
    again = sum(any(text == other and abs(at - then) <= _APART for then, other in found) for at, text in left)
    return {
        "typed": len(typed),
        "found": len(found),
        "doubled": again,
        "exchanges stored twice": sum(exchanges.values()) - len(exchanges),
        "not typed": len(left) - again,
        "with the host's words": sum(bool(_HOSTS_WORDS.search(text)) for _, text in stored),
    } | {f"passed over: {reason}": count for reason, count in answer["passed_over"].items()}


def _typed(person: Person) -> list[Step]:
    """Each at the time on its own line, which the replay moves. Claude Code stamps a resumed message anew."""
    by_id: dict[object, Step] = {}
    for step in (each for each in steps_of(person) if each.typed):
        with step.place.file.open("rb") as file:
            file.seek(step.place.offset)
            line = json.loads(file.readline())
        at = datetime.fromisoformat(line["timestamp"]).timestamp()
        by_id.setdefault(line.get("uuid") or step.place, replace(step, place=replace(step.place, at=at)))
    return list(by_id.values())


def _paired(
    typed: list[Step], stored: list[tuple[float, str]]
) -> tuple[list[tuple[float, str]], list[tuple[float, str]]]:
    """The turns that are a typed prompt, by their time and words, and the rest."""
    found, left = [], sorted(stored)
    for step in typed:
        words = set(_WORD.findall(step.text.lower()))
        for turn in (each for each in left if abs(step.place.at - each[0]) <= _APART):
            own = set(_WORD.findall(turn[1].lower()))
            if 2 * len(own & words) >= len(own):  # a secret in it has been replaced
                found.append(turn)
                left.remove(turn)
                break
    return found, left


if __name__ == "__main__":
    main()
