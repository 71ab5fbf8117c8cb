"""Evidence that each host's hooks really run, for `yanli doctor` and the review page."""

import time
from contextlib import suppress
from datetime import datetime
from typing import Literal

from yanli.hosts.changes import Check
from yanli.hosts.records import read_record, write_record
from yanli.wording import tell

Kind = Literal["hooks", "direct_messages", "starters", "models", "turns", "ticks"]


def note(host: str, kind: Kind, name: str) -> None:
    with suppress(OSError):  # a full disk is reported where the message is saved
        record = read_record(f"{host}-health")
        times = record.get(kind, {})
        if abs(time.time() - times.get(name, 0)) > (300 if name == "tick" or kind == "ticks" else 5):
            newest = sorted((times | {name: time.time()}).items(), key=lambda each: -each[1])
            write_record(f"{host}-health", record | {kind: dict(newest[:100])})


def note_tick(workspace: object) -> None:
    """By a program that runs the workspace's jobs and delivers its reminders."""
    note("workspaces", "ticks", str(workspace))


def last_tick(workspace: object) -> float:
    return last("workspaces", "ticks").get(str(workspace), 0)


def last(host: str, kind: Kind) -> dict[str, float]:
    return dict(read_record(f"{host}-health").get(kind, {}))


def check(name: str, fired: float | None) -> Check:
    when = fired and datetime.fromtimestamp(fired).astimezone().isoformat(" ", "seconds")
    return Check(name, True, tell("last_fired", when=when) if when else tell("not_fired"))
