"""The files to label, as benchmarks/labelling.md describes them. They hold other people's words: never commit them."""

import json
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta, timezone
from itertools import zip_longest
from pathlib import Path

from benchmarks.common import write_rows
from benchmarks.replay import learnt, recalled
from benchmarks.replay.kept import Line
from benchmarks.replay.record import Interruption, Prompt, Record
from benchmarks.replay.steps import Json, stable_id

_MESSAGES, _PASSED = 300, 300
_LONGEST, _REPLY_END, _LAST_CALLS = 2000, 600, 12


def write(folder: Path, records: Sequence[Record]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    chosen = _chosen(records)
    files = {
        "passed_calls": (_passed_call(record, each) for record in records for each in record.passed_calls),
        "memory": (_line(record, line) for record in records for line in record.memory.values()),
        "rules": (_line(record, line) for record in records for line in record.rules.values()),
        "held": (_interruption(record, each, "call") for record in records for each in record.held),
        "sent_back": (row for record in records for row in _replies(record)),
        "passed": _passed(records),
        "pushed": (_interruption(record, each, "notice") for record in records for each in record.pushed),
        "lessons": (_interruption(record, each, "lesson") for record in records for each in record.lessons.values()),
        "briefings": (row for record in records for row in learnt.briefing_rows(record)),
        "recalled": recalled.sample(records),
        "messages": ({"id": message.id, "person": record.person} | _scene(message) for record, message in chosen),
        "owner_messages": (_message(record, message) for record in records for message in record.messages),
    }
    for name, rows in files.items():
        write_rows(folder / f"{name}.jsonl", rows)
    # Apart from the messages, so that whoever labels them cannot tell.
    reached = {id for record in records for id in _reached_memory(record)}
    found = {message.id: message.id in reached for _, message in chosen}
    (folder / "found.json").write_text(json.dumps(found, indent=0), encoding="utf-8")


def _chosen(records: Sequence[Record]) -> list[tuple[Record, Prompt]]:
    """From each person in turn. Ids are hashes, so their order is a shuffle that depends on the transcripts alone."""
    shuffled = ([(record, each) for each in sorted(record.messages, key=lambda each: each.id)] for record in records)
    return [pair for turn in zip_longest(*shuffled) for pair in turn if pair][:_MESSAGES]


def _reached_memory(record: Record) -> set[str]:
    """A repeat merges into an earlier line, whose date may not tell of it."""
    sources = {source.id for line in record.memory.values() if (source := record.source_of(line))}
    return sources | {each.id for each in record.messages if not record.memory.keys().isdisjoint(each.captured)}


def _line(record: Record, line: Line) -> Json:
    source = record.source_of(line)
    id = stable_id(record.person, source and source.id, line.text)
    return {"id": id, "person": record.person, "line": line.text, "tier": line.tier} | _scene(source)


def _replies(record: Record) -> Iterator[Json]:
    for action, replies in (("sent back", record.sent_back), ("marked", record.marked)):
        yield from (_interruption(record, each, "reply") | {"action": action} for each in replies)


def _passed(records: Sequence[Record]) -> Iterator[Json]:
    """An even sample of all, so that a share of it is a share of the replies. A shuffle by id, as above."""
    every = sorted(((record, each) for record in records for each in record.passed), key=lambda pair: pair[1].id)
    for record, each in every[:_PASSED]:
        row = _interruption(record, each, "reply")
        yield {name: value for name, value in row.items() if name not in {"kind", "reason"}}


def _interruption(record: Record, each: Interruption, subject: str) -> Json:
    row: Json = {"id": each.id, "person": record.person, "at": _local(record, each.at), "kind": each.kind}
    row |= {subject: _clipped(each.subject)} | _scene(each.prompt)
    if subject == "notice":
        return row | {"message_at": each.prompt and _local(record, each.prompt.at)}
    return row | {"reason": _clipped(each.reason), "calls": len(each.calls), "last_calls": each.calls[-_LAST_CALLS:]}


def _passed_call(record: Record, each: Interruption) -> Json:
    return {
        name: value for name, value in _interruption(record, each, "call").items() if name not in {"kind", "reason"}
    }


def _message(record: Record, message: Prompt) -> Json:
    return {
        "id": message.id,
        "person": record.person,
        "text": message.text,
        "previous_reply": message.previous_reply[-_REPLY_END:],
        "previous_message": message.previous_message,
    }


def _scene(prompt: Prompt | None) -> Json:
    if not prompt:
        return {}
    scene = {"message": _clipped(prompt.text), "previous_reply": prompt.previous_reply[-_REPLY_END:]}
    return scene | {"typed_by_owner": prompt.typed}


def _local(record: Record, at: float) -> str:
    return datetime.fromtimestamp(at, timezone(timedelta(hours=record.utc_offset))).isoformat(" ", "minutes")


def _clipped(text: str) -> str:
    half = _LONGEST // 2
    return text if len(text) <= _LONGEST else f"{text[:half]} […] {text[-half:]}"
