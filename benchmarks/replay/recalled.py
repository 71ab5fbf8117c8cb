"""The lines that were recalled for the owner's messages, each with enough of its conversation to judge it by."""

from collections.abc import Iterator, Sequence

from benchmarks.replay.record import Prompt, Record
from benchmarks.replay.steps import Json, stable_id
from yanli.text import both_ends
from yanli.wording import say

_SAMPLE, _EARLIER = 300, 6
# These are shown whatever the message says, and are no recall.
_STANDING = ("holds", "group_rules", "briefing", "skills", "notices", "onboarding", "recovered")


def sample(records: Sequence[Record]) -> list[Json]:
    """Ids are hashes, so their order is a shuffle."""
    return sorted((row for record in records for row in _rows(record)), key=lambda row: row["id"])[:_SAMPLE]


def lines_in(context: str) -> Iterator[tuple[str, str]]:
    """Each with its heading."""
    standing = {say(key, language) for key in _STANDING for language in ("en", "zh")}
    heading = ""
    for row in context.split("\n"):
        if row.startswith("## "):
            heading = row[3:]
        elif row.startswith("- ") and heading not in standing:
            yield heading, row[2:]


def _rows(record: Record) -> Iterator[Json]:
    for place, prompt in enumerate(record.prompts):
        for heading, line in lines_in(prompt.context) if prompt.typed else ():
            yield {
                "id": stable_id(prompt.id, line),
                "person": record.person,
                "in_view": _in_view(record.prompts[:place], prompt),
                "message": both_ends(prompt.text, 600),
                "heading": heading,
                "line": line,
            }


def _in_view(earlier: Sequence[Prompt], prompt: Prompt) -> list[str]:
    same = [each for each in earlier if each.stretch == prompt.stretch][-_EARLIER:]
    return [
        f"{speaker}: {both_ends(text, 200)}"
        for each, after in zip(same, [*same, prompt][1:], strict=True)
        for speaker, text in (("owner", each.text), ("agent", after.previous_reply))
    ]
