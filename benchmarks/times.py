"""Times written by other people, sent as reminders: `python -m benchmarks.times FILE… [--half N] [--misses]`.

A file is JioNLP's `test/test_time_parser.py`, a `.tsv` of Hinglish-TOP, or JSON lines with the fields of `Case`.
"""

import argparse
import ast
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from pathlib import Path

from benchmarks.common import OWNER, report, rows, scratch, scratch_workspace
from yanli import Message

_LABELS = Path(__file__).parent / "cases" / "times.tsv"
_CHINA = timezone(timedelta(hours=8))
_TUESDAY = "2027-03-09T10:00+08:00"


@dataclass(frozen=True)
class Case:
    text: str
    at: str
    right: list[list[str]]  # spans in which the first reminder may fall, each as its first and last minute. None: []
    repeats: bool = False


def hinglish_top(file: Path) -> Iterator[Case]:
    """The requests that have a label, which is found by their checksum."""
    labels = dict(line.split("\t", 1) for line in _LABELS.read_text(encoding="utf-8").splitlines()[1:])
    for text in dict.fromkeys(_untokenised(line.split("\t")[0]) for line in file.read_text("utf-8").splitlines()):
        if label := labels.get(f"{zlib.crc32(text.encode()):08x}"):
            spans, repeats = label.split("\t")
            right = [[each.split("/")[0], each.split("/")[-1]] for each in spans.split(",") if each]
            yield Case(text, _TUESDAY, right, repeats == "yes")


def _untokenised(text: str) -> str:
    text = re.sub(r"(?<=\d) ([:./]) (?=\d)", r"\1", text).replace(" ' ", "'")
    return re.sub(r"\b([ap])\. (m)", r"\1.\2", re.sub(r" ([,.?!])", r"\1", text), flags=re.IGNORECASE)


def jionlp(file: Path) -> Iterator[Case]:
    """Its points and spans that are still to come. One that names its year is said a year before."""
    tree = ast.parse(file.read_text(encoding="utf-8"))
    stamps = dict(re.findall(r"(_ts_\d) = (\d+)", file.read_text(encoding="utf-8")))
    for row in (each.elts for each in ast.walk(tree) if isinstance(each, ast.List) and len(each.elts) == 3):
        if not isinstance(row[1], ast.Name) or not isinstance(row[2], ast.Dict):
            continue
        text, answer = ast.literal_eval(row[0]), ast.literal_eval(row[2])
        if answer.get("type") not in {"time_point", "time_span"} or not answer["time"][0].startswith("20"):
            continue
        first, last = answer["time"][0][:16], answer["time"][1][:16].replace("inf", answer["time"][0][:10])
        at = datetime.fromtimestamp(int(stamps[row[1].id]), _CHINA)
        if re.match(r"\d{4}|[\d零〇一二三四五六七八九]{2,4}年(?![半多之以前后内])", text):
            at = datetime.fromisoformat(first).replace(tzinfo=_CHINA, hour=10) - timedelta(365)
        if first > f"{at:%Y-%m-%d %H:%M}":
            yield Case(f"{text}提醒我给老王打电话", at.isoformat(), [[first, last]])


def first_reminder(case: Case) -> tuple[str, bool] | None:
    """When it is due, and whether it repeats."""
    with scratch() as yanli:
        yanli.handle(Message(case.text, session="a", at=datetime.fromisoformat(case.at), **OWNER))
        tracker = scratch_workspace() / "notes/areas/proactive-tracker.md"
        text = tracker.read_text(encoding="utf-8") if tracker.exists() else ""
    lines = re.findall(r"(?m)^- \[ \] .*\[→ [^\]]*?(\d{4}-\d\d-\d\d \d\d:\d\d)(.*)", text)
    return min(((due, "repeat" in rest) for due, rest in lines), default=None)


def verdict(case: Case, found: tuple[str, bool] | None) -> str:
    if not found:
        return "not set" if case.right else "right"
    in_time = any(first <= found[0] and found[0][: len(last)] <= last for first, last in case.right)
    return "right" if in_time and found[1] == case.repeats else "wrong"


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.times", description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--half", type=int, choices=(0, 1), help="only those whose words have an even or odd checksum")
    parser.add_argument("--misses", action="store_true")
    given = parser.parse_args()
    for file in given.files:
        reader = {".py": jionlp, ".tsv": hinglish_top}.get(file.suffix)
        verdicts = []
        for case in reader(file) if reader else (Case(**row) for row in rows(file)):
            if given.half in {None, zlib.crc32(case.text.removesuffix("提醒我给老王打电话").encode()) % 2}:
                verdicts.append(verdict(case, found := first_reminder(case)))
                if given.misses and verdicts[-1] != "right":
                    print(f"  {verdicts[-1]}: {case.text} at {case.at[:16]}: {found}, and not {case.right}")
        for name in ("right", "wrong", "not set"):
            report(f"{file.name}, {name}", [each == name for each in verdicts])


if __name__ == "__main__":
    main()
