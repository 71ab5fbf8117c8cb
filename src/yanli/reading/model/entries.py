"""A model's answer as entries, and the turns that each cites."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from yanli import thresholds
from yanli.acts.revisions import Batch, Chat, Line
from yanli.reading.model import grounding, prompt
from yanli.text import clean, one_line

KINDS = ("notes", "junk", "confirm", "reminders", "agenda", "ask_first", "work")
_LONGEST, _MOST = 200_000, 40  # characters of an answer, and entries of one kind
_NEAR = 4  # turns
_THOUGHT = re.compile(r"\A.*</think(?:ing)?>", re.DOTALL)


class RefusedError(Exception):
    """An entry fails the check."""


def require(holds: object, reason: str) -> None:
    if not holds:
        raise RefusedError(reason)


def parse(output: object, kinds: Sequence[str] = KINDS) -> dict[str, list[Any]] | None:
    """None unless it holds the object that was asked for. Words around it, and fences, are passed over."""
    if not isinstance(output, str) or len(output) > _LONGEST:
        return None
    output = _THOUGHT.sub("", output)
    try:
        answer = json.JSONDecoder(strict=False).raw_decode(output, output.index("{"))[0]
    except (ValueError, RecursionError):
        return None
    if answer and not answer.keys() & set(kinds):
        return None
    return {kind: listed(answer.get(kind))[:_MOST] for kind in kinds}


def listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


@dataclass(frozen=True)
class Entry:
    fields: Mapping[str, Any]

    def text(self, name: str) -> str:
        value = self.fields.get(name)
        return one_line(clean(value)) if isinstance(value, str) else ""

    def labels(self, name: str) -> list[str]:
        given = (each for each in listed(self.fields.get(name))[:_MOST] if isinstance(each, int | str))
        return [str(each).strip("[] ") for each in given]

    def flag(self, name: str) -> bool:
        return self.fields.get(name) is True

    def cited(self, batch: Batch) -> tuple[Chat, list[Line]]:
        """The lines that it cites, oldest first, with the chat of the last."""
        numbers = {label for label in self.labels("from") if label.isdigit()}
        found = [(chat, line) for chat in batch.chats.values() for line in chat.lines if str(line.number) in numbers]
        require(len(found) == len(numbers) and any(line.new for _, line in found), "it cites no turn that it read")
        found.sort(key=lambda pair: pair[1].turn.number)
        return found[-1][0], [line for _, line in found]


def completed(text: str, chat: Chat, cited: Sequence[Line], besides: Sequence[grounding.Words] = ()) -> list[Line]:
    """With the nearest line for each name or number that the cited ones lack. Refuses one that is nowhere."""
    lines, besides = list(cited), [*besides, grounding.words_of(prompt.project_of(chat))]
    nearest = sorted(chat.lines, key=lambda line: abs(line.number - cited[-1].number + 0.5))
    for particular in sorted(grounding.particulars(text)):
        if not any(words.has(particular) for words in [*map(grounding.of_line, lines), *besides]):
            lines += [line for line in nearest if grounding.of_line(line).has(particular)][:1]
            require(grounding.of_line(lines[-1]).has(particular), f"{particular!r} is in none of the turns")
    return sorted(lines, key=lambda line: line.turn.number)


def with_what_they_answer(chat: Chat, cited: Sequence[Line]) -> list[Line]:
    answered = {line.number - 1 for line in cited if line.is_owners}
    before = [line for line in chat.lines if line.number in answered and not line.is_owners and line not in cited]
    return sorted([*cited, *before], key=lambda line: line.turn.number)


def with_their_subject(text: str, chat: Chat, cited: Sequence[Line]) -> list[Line]:
    """Models cite the turn that settles a thing, and leave out the one just before that says what it is."""
    lines = list(cited)
    near = {each.number - back for each in cited for back in range(1, _NEAR + 1)}
    for line in (each for each in reversed(chat.lines) if each.number in near):
        have = list(map(grounding.of_line, lines))
        gained = grounding.share_in(text, [*have, grounding.of_line(line)]) - grounding.share_in(text, have)
        if gained >= thresholds.ADDS_TO_A_NOTE:
            lines.append(line)
    return sorted(lines, key=lambda line: line.turn.number)


def borne_out(text: str, chat: Chat, cited: Sequence[Line]) -> list[Line]:
    """The lines that a new reminder or entry rests on. Refuses words that nobody said, or that came from outside."""
    lines = completed(text, chat, cited)
    require(grounding.share_in(text, map(grounding.of_line, lines)) >= thresholds.GROUNDED, "nobody said that")
    require(not grounding.origins(text, chat, lines).outside, "it came from outside")
    return lines
