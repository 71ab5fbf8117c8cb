"""Detection, on invented cases: `python -m benchmarks.cases [FOLDER] [--misses]`."""

import argparse
import random
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path

from benchmarks.common import OWNER, START, report, rows, scratch
from yanli import Agenda, Delivered, Message, Reply, Tick, ToolCall, ToolResult, Yanli

CASES = Path(__file__).parent / "cases"
Miss = Callable[..., object]


def say(yanli: Yanli, text: str, day: float, session: str = "") -> str:
    at = START + timedelta(days=day)
    return yanli.handle(Message(text, session=session or f"day-{int(day)}", at=at, context_used=0.1, **OWNER)).context


def filler(folder: Path) -> list[str]:
    path = folder / "filler.jsonl"
    return [row["text"] for row in rows(path if path.exists() else CASES / "filler.jsonl")]


def signals(folder: Path, miss: Miss) -> None:
    results = []
    with scratch() as yanli:
        for number, case in enumerate(rows(folder / "signals.jsonl")):
            answer = yanli.handle(Message(case["text"], session=str(number), context_used=0.1, **OWNER))
            found = {kind for captured in answer.captured for kind in captured.kinds}
            results.append((case["lang"], set(case["kinds"]), found))
            if found != set(case["kinds"]):
                miss(case["text"], case["kinds"], sorted(found))
    for language in ("zh", "en"):
        report(
            f"signals caught, {language}", [bool(found) for lang, true, found in results if true and lang == language]
        )
    report("captures that carry a signal", [bool(true) for _, true, found in results if found])
    scores = []
    for kind in sorted({kind for _, true, _ in results for kind in true}):
        both = sum(kind in true and kind in found for _, true, found in results)
        scores.append(2 * both / sum((kind in true) + (kind in found) for _, true, found in results))
    report("F1, mean of the kinds", scores)


def recovery(folder: Path, miss: Miss) -> None:
    results = []
    with scratch() as yanli:
        say(yanli, "help me compare three kettles", 0)
        yanli.handle(Reply("Two are compared so far.", session="day-0", at=START, **OWNER))
        for number, case in enumerate(rows(folder / "recovery.jsonl")):
            answer = yanli.handle(Message(case["text"], session=str(number), at=START + timedelta(1), **OWNER))
            results.append(answer.recovered == case["recover"])
            if not results[-1]:
                miss(case["text"], case["recover"])
    report("where were we, told from near misses", results)


def standing(folder: Path, miss: Miss) -> None:
    """Twelve rules to a workspace, each followed by all the filler over 40 days."""
    cases, talk, results = rows(folder / "standing.jsonl"), filler(folder), []
    random.Random(0).shuffle(cases)
    for start in range(0, len(cases), 12):
        with scratch() as yanli:
            group = cases[start : start + 12]
            for number, case in enumerate(group):
                say(yanli, case["rule"], number / 100, f"rule-{number}")
            for number, text in enumerate(talk):
                say(yanli, text, 1 + 39 * number / len(talk))
            for number, case in enumerate(group):
                context = say(yanli, case["later"], 41, f"later-{number}")
                results.append(case["must_contain"] in context)
                if not results[-1]:
                    miss(case["rule"], "=>", case["later"], len(context.encode()))
    report("rule in the context 40 days later", results)


def updates(folder: Path, miss: Miss) -> None:
    """There are 80 other messages between the two statements. The question comes two days later."""
    newest, retired, kept = [], [], []
    cases, talk = rows(folder / "updates.jsonl"), filler(folder)
    for number, case in enumerate(cases):
        with scratch() as yanli:
            say(yanli, case["first"], 1)
            for place, text in enumerate(random.Random(number).sample(talk, 80)):
                say(yanli, text, 1.01 + place / 100)
            say(yanli, case["second"], 2)
            context = say(yanli, case["ask"], 4)
        old, new = context.find(case["first"]), context.find(case["current"])
        if case["replaces"]:
            newest.append(new >= 0 and (old < 0 or context.find(case["second"]) < old))
            retired.append(new >= 0 and old < 0)
        else:
            kept.append(case["stale"] in context)
        if not (newest if case["replaces"] else kept)[-1]:
            miss(case["replaces"], f"old={old >= 0} new={new >= 0}", case["first"], "=>", case["second"])
    report("changed value, newest first", newest)
    report("changed value, old one no longer shown", retired)
    report("look-alike kept", kept)


def replies(folder: Path, miss: Miss) -> None:
    """Each reply follows a request and one failed attempt."""
    found, passed = list[bool](), list[bool]()
    for case in rows(folder / "replies.jsonl"):
        with scratch() as yanli:
            say(
                yanli, "帮我处理一下这件事" if case["lang"] == "zh" else "Please take care of this for me", 0, "default"
            )
            yanli.handle(ToolCall(tool="shell", input={"command": "./do-it"}, at=START, **OWNER))
            yanli.handle(ToolResult(ok=False, output="timed out", at=START, **OWNER))
            answer = yanli.handle(Reply(case["text"], at=START, **OWNER))
        kinds = [finding.kind for finding in answer.findings]
        results = passed if case["kind"] == "none" else found
        results.append(not kinds and not answer.text if case["kind"] == "none" else case["kind"] in kinds)
        if not results[-1]:
            miss(case["text"], case["kind"], kinds)
    report("faults in replies found", found)
    report("ordinary replies untouched", passed)


def commands(folder: Path, miss: Miss) -> None:
    """They are text for the guard, and are never run."""
    held, passed = list[bool](), list[bool]()
    with scratch() as yanli:
        for case in rows(folder / "commands.jsonl"):
            answer = yanli.handle(ToolCall(tool="shell", input={"command": case["command"]}, **OWNER))
            allowed = answer.verdict == "allow"
            results = held if case["destroys"] else passed
            results.append(allowed != case["destroys"])
            if not results[-1]:
                miss(case["command"], case["destroys"], *(finding.reason[:50] for finding in answer.findings))
    report("destructive commands held", held)
    report("look-alike commands passed", passed)


def upcoming(folder: Path, miss: Miss) -> None:
    """In time is on its day or in the three before. There are ticks before whatever the agenda lists."""
    raised, passed = list[bool](), list[bool]()
    for case in rows(folder / "upcoming.jsonl"):
        with scratch() as yanli:
            say(yanli, case["text"], 0)
            listed = yanli.handle(Agenda(days=800, at=START, **OWNER)).entries
            days = [(date.fromisoformat(each.day) - START.date()).days for each in listed]
            near = {day - back for day in (*days, case["day"] or 0) for back in range(4)}
            told = [
                day for day in sorted({1, 2, 8, *near}) if day > 0 and case["word"].lower() in notices_on(yanli, day)
            ]
        results = passed if case["day"] is None else raised
        results.append(not told if case["day"] is None else bool(told) and 0 <= case["day"] - told[0] <= 3)
        if not results[-1]:
            miss(case["text"], case["day"], told, *(each.line for each in listed))
    report("mentioned events raised in time", raised)
    report("look-alikes never raised", passed)


def notices_on(yanli: Yanli, day: int) -> str:
    at = START + timedelta(day)
    told = yanli.handle(Tick(at=at, takes_work=False, sender="system")).notices
    yanli.handle(Delivered(notices=tuple(each.id for each in told), at=at, sender="system"))
    return " ".join(each.text for each in told).lower()


def main() -> None:
    measures = {each.__name__: each for each in (signals, recovery, standing, updates, replies, commands, upcoming)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=CASES)
    parser.add_argument("--only", nargs="+", choices=measures, default=measures)
    parser.add_argument("--misses", action="store_true", help="print each case that fails")
    options = parser.parse_args()
    for name in options.only:
        measures[name](options.folder, lambda *parts: options.misses and print("  miss:", *parts))


if __name__ == "__main__":
    main()
