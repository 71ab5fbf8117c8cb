"""A folder of transcripts as people, each with one list of steps in order of time."""

import csv
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.replay import claude, codex, openclaw
from benchmarks.replay.steps import Step

_READERS = {"claude": claude.steps, "codex": codex.steps, "openclaw": openclaw.steps}


@dataclass(frozen=True)
class Person:
    name: str
    part: str
    language: str
    utc_offset: float  # in hours
    formats: dict[Path, str]  # by transcript


def people_in(folder: Path) -> list[Person]:
    people: dict[str, Person] = {}
    with (folder / "transcripts.tsv").open(encoding="utf-8", newline="") as listing:
        for row in csv.DictReader(listing, delimiter="\t"):
            new = Person(row["person"], row["part"], row["language"], float(row["utc_offset"]), {})
            file = folder.absolute() / row["repo"] / row["commit"] / row["path"]
            people.setdefault(new.name, new).formats[file] = row["format"]
    return sorted(people.values(), key=lambda person: person.name)


def steps_of(person: Person) -> list[Step]:
    """A resumed session, or a later commit of one, repeats earlier lines. Each is played once."""
    distinct: dict[tuple[object, ...], Step] = {}
    for file, format in person.formats.items():
        for step in _without_commentary(_READERS[format](file)):
            distinct.setdefault((step.kind, step.place.at, step.call or step.text), step)
    return list(_spaced(sorted(distinct.values(), key=lambda step: step.place.at)))


def _without_commentary(steps: Iterable[Step]) -> list[Step]:
    """Hooks see only the text that ends a turn: none between tool calls, and none of a turn that was cut short."""
    kept: list[Step] = []
    turn_ends = True
    for step in reversed(list(steps)):
        if step.kind != "interrupt" and (step.kind != "reply" or turn_ends):
            kept.append(step)
        if step.kind != "compaction":
            turn_ends = step.kind in {"prompt", "reset"}
    return kept[::-1]


def _spaced(steps: Iterable[Step]) -> Iterator[Step]:
    """No two prompts share a second, since a line of memory names its source by the second."""
    now, last_prompt = 0.0, 0
    for step in steps:
        now = max(now, step.place.at)
        if step.kind == "prompt":
            now = max(now, last_prompt + 1)
            last_prompt = int(now)
        yield replace(step, place=replace(step.place, at=now))
