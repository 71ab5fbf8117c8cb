"""Play a chat with the heartbeat running, and write what Yanli sent as rows to label.

Each line of a FILE has `at`, `session`, `owner` and `agent`. No model is lent, and background runs are scripted.
"""

import argparse
import hashlib
import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from benchmarks.common import OWNER, rows, scratch, scratch_workspace, write_rows
from yanli import Delivered, Message, Ready, Reply, Tick, WorkResult, Yanli
from yanli.answers import Notice, Work
from yanli.hosts import digests
from yanli.store import items
from yanli.store.journal import Journal
from yanli.text import CLOSE, one_line

_TICK, _AFTER = timedelta(minutes=30), timedelta(days=1)


@dataclass(frozen=True)
class Sent:
    at: datetime
    notices: Sequence[Notice]

    @property
    def text(self) -> str:
        return re.sub(r"-\w{8}\.md", ".md", digests.as_text(self.notices))  # a draft's name has a random id

    @property
    def kind(self) -> str:
        return "asked for" if all(each.kind in {"commitment", "job"} for each in self.notices) else "unasked"


def play(yanli: Yanli, workspace: Path, chat: Sequence[Any]) -> list[Sent]:
    times = [datetime.fromisoformat(row["at"]) for row in chat]
    sent: list[Sent] = []
    with closing(Journal(workspace)) as journal:
        for row, at, until in zip(chat, times, [*times[1:], times[-1] + _AFTER], strict=True):
            where = {"session": row["session"], "at": at, "context_used": 0.1, **OWNER}
            yanli.handle(Message(row["owner"], **where))
            if row["agent"]:
                yanli.handle(Reply(row["agent"], **where))
            yanli.handle(Ready())
            for now in _ticks(journal, at, until):
                sent += _tick(yanli, now, until)
    return sent


def _ticks(journal: Journal, now: datetime, until: datetime) -> Iterator[datetime]:
    """A host ticks twice a minute. To save time these are on each half hour, and whenever an item is due."""
    while True:
        with journal.transaction(write=False):
            due = [each.due for each in items.still_open(journal) if each.due and each.due > now.timestamp()]
        step = _TICK.total_seconds()
        now = datetime.fromtimestamp(min([(now.timestamp() // step + 1) * step, *due]), now.tzinfo)
        if now > until:
            return
        yield now


def _tick(yanli: Yanli, at: datetime, until: datetime) -> Iterator[Sent]:
    answer = yanli.handle(Tick(at=at, sender="system", takes_completions=False))
    if answer.notices:
        yanli.handle(Delivered(at=at, sender="system", notices=tuple(each.id for each in answer.notices)))
        yield Sent(at, answer.notices)
    for work in answer.work:
        yanli.handle(WorkResult(at=at, sender="system", work=work.id, output=_output(work)))
    if answer.work and (later := at + timedelta(minutes=1)) <= until:  # or the owner's message comes first
        yield from _tick(yanli, later, until)


def _output(work: Work) -> str:
    """A watch sees no change, a draft is what was asked for, and other work is done."""
    prompt = work.prompt.rpartition(CLOSE)[2].strip()
    if "NO_CHANGE" in prompt:
        return "NO_CHANGE"
    return f"⟦{re.split('[:：]', prompt.splitlines()[0], maxsplit=1)[-1].strip()}⟧" if "NO_REPLY" in prompt else "⟦…⟧"


def diary(chat: Sequence[Any], sent: Sequence[Sent]) -> str:
    """The talk, with what Yanli sent set off in its place."""
    lines = []
    for row in chat:
        answer = f"  → {one_line(row['agent'])}" if row["agent"] else ""
        lines.append((datetime.fromisoformat(row["at"]), 1, f"{one_line(row['owner'])}{answer}"))
    lines += [
        (each.at, 0, "YANLI" + "".join(f"\n    | {line}".rstrip() for line in each.text.split("\n"))) for each in sent
    ]
    return "".join(f"{at:%a %m-%d %H:%M}  {text}\n" for at, _, text in sorted(lines, key=lambda line: line[:2]))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fortnight", description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--samples", type=Path, required=True, metavar="OUT_FOLDER", help="for the rows and diaries")
    given, samples = parser.parse_args(), []
    given.samples.mkdir(parents=True, exist_ok=True)
    for file in given.files:
        chat = rows(file)
        with scratch() as yanli:
            sent = play(yanli, scratch_workspace(), chat)
        name = f"{file.stem}.txt"
        (given.samples / name).write_text(diary(chat, sent), encoding="utf-8")
        for each in sent:
            id = hashlib.sha256(f"{name} {each.at} {each.text}".encode()).hexdigest()[:12]
            samples.append(
                {"id": id, "diary": name, "at": f"{each.at:%a %m-%d %H:%M}", "kind": each.kind, "message": each.text}
            )
        unasked = sum(each.kind == "unasked" for each in sent)
        print(f"{file.name}: {len(chat)} messages of the owner's; {len(sent)} sent, {unasked} of them unasked")
    write_rows(given.samples / "sent.jsonl", samples)


if __name__ == "__main__":
    main()
