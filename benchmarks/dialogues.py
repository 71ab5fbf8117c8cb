"""What was settled over several turns, asked about later: `python -m benchmarks.dialogues FILE… [--misses]`.

A file holds either dialogues, each with its `turns` and its `ask`, or one person's chat with the asks at its end.
"""

import argparse
import random
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks import answering
from benchmarks.answering import Lender
from benchmarks.cases import CASES, filler
from benchmarks.common import OWNER, START, report, rows, scratch, scratch_workspace
from yanli import Message, Ready, Reply, Yanli

_DAYS, _LATER = 20, timedelta(days=21)


@dataclass(frozen=True)
class Exchange:
    at: datetime
    session: str
    owner: str
    agent: str


def history_of(cases: list[Any], *, alone: bool = False) -> list[Exchange]:
    """Dialogues are shuffled among other talk, with one conversation for each day."""
    if chat := [row for row in cases if "owner" in row]:
        return [Exchange(datetime.fromisoformat(row["at"]), row["session"], row["owner"], row["agent"]) for row in chat]
    talks = [row["turns"] for row in cases] + [[[text, ""]] for text in filler(CASES) if not alone]
    random.Random(0).shuffle(talks)
    return [exchange for day in range(_DAYS) for exchange in _day(day, talks[day::_DAYS])]


def _day(day: int, talks: list[Any]) -> Iterator[Exchange]:
    for place, talk in enumerate(talks):
        for step, (owner, agent) in enumerate(talk):
            yield Exchange(START + timedelta(days=day, minutes=20 * place + step), f"day-{day}", owner, agent)


def play(yanli: Yanli, history: list[Exchange], lender: Lender | None = None) -> None:
    for each, until in zip(history, [*(each.at for each in history[1:]), history[-1].at + _LATER], strict=True):
        where = {"session": each.session, "at": each.at, "context_used": 0.1, **OWNER}
        yanli.handle(Message(each.owner, **where))
        if each.agent:
            yanli.handle(Reply(each.agent, **where))
        if lender:
            lender.serve(yanli, each.at, (until - each.at).total_seconds())
    yanli.handle(Ready())


def ask(yanli: Yanli, cases: list[Any], at: datetime, *, misses: bool) -> None:
    found, sizes = [], []
    for number, case in enumerate(row for row in cases if "ask" in row):
        asked = Message(case["ask"], session=f"ask-{number}", at=at + timedelta(minutes=number), **OWNER)
        context = yanli.handle(asked).context
        found.append(all(words in context for words in case["must_contain"]))
        sizes.append(len(context.encode()))
        if misses and not found[-1]:
            print("  miss:", case["ask"], case["must_contain"], context, sep="\n")
    report("answer in the context", found)
    print(f"bytes of context: median {median(sizes):.0f}, most {max(sizes)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--alone", action="store_true", help="with no other talk, for a slow model")
    parser.add_argument("--misses", action="store_true", help="print each case that fails")
    parser.add_argument("--reading", type=Path, metavar="OUT_FOLDER", help="lend a model, and write its prompts")
    parser.add_argument("--answers", type=Path, help="with --reading: the answers to an earlier run's prompts")
    options, lenders = parser.parse_args(), []
    for file in options.files:
        cases = rows(file)
        history = history_of(cases, alone=options.alone)
        lenders.append(Lender(file.stem, answering.load(options.answers), len(history)))
        print(file.name)
        with scratch() as yanli:
            play(yanli, history, lenders[-1] if options.reading else None)
            lenders[-1].collect(scratch_workspace())
            ask(yanli, cases, history[-1].at + _LATER, misses=options.misses)
    if options.reading:
        print(answering.cost("total", lenders))
        answering.write(options.reading, lenders)


if __name__ == "__main__":
    main()
