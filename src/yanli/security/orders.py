"""What the owner tells the agent to do now, clause by clause."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from yanli.desk import Desk
from yanli.store import turns
from yanli.store.turns import Turn
from yanli.text import sentences
from yanli.wording import cue, patterns


@dataclass(frozen=True)
class Order:
    action: str
    clause: str


@lru_cache(maxsize=8)  # each ban in a message asks about the whole message again
def clauses(text: str) -> tuple[str, ...]:
    parts = (part for sentence in sentences(text) for part in cue("order_break").split(sentence))
    return tuple(part.strip() for part in parts if re.search(r"\w", part))


def is_a_task(clause: str) -> bool:
    return not cue("forbids").search(clause) and any(cue("order_of_work").match(clause, at) for at in _starts(clause))


def direct(text: str) -> Iterator[str]:
    """The clauses that are meant for now: not asked, denied, put off, dictated or reported."""
    for sentence in sentences(text):
        if not cue("order_not_for_now").search(sentence) and not cue("dictation").search(sentence):
            yield from (clause for clause in clauses(sentence) if not cue("order_negated").search(clause))


@lru_cache(maxsize=8)
def given(text: str) -> tuple[Order, ...]:
    """The verb opens its clause, and is no noun there: "push it", but not "push failed"."""
    return tuple(
        Order(action, clause)
        for clause in direct(text)
        if not cue("order_to_the_owner").search(clause)
        for action, verb in patterns("deeds").items()
        if opens(verb, clause)
    )


def opens(verb: re.Pattern[str], clause: str) -> bool:
    found = (verb.match(clause, at) for at in _starts(clause))
    return any(each and cue("order_after_its_verb").match(clause, each.end()) for each in found)


def _starts(clause: str) -> Iterator[int]:
    """Where a verb may stand: at the start, after each word that leads in to it, and after an "and"."""
    joins = [] if cue("order_is_a_statement").match(clause) else list(cue("order_and").finditer(clause[:200]))
    at = -1
    for start in (0, *(each.end() for each in joins)):
        if start > at:
            yield (at := start)
        while lead := cue("order_lead_in").match(clause, at):
            yield (at := lead.end())


def agreed_to(desk: Desk, turn: Turn, text: str) -> list[Order]:
    """A bare yes to "Shall I send it?" is an order to send it."""
    if not is_only_a_yes(text):
        return []
    last = "".join(sentences(reply_before(desk, turn))[-1:])
    offer = cue("order_offered").search(last[-300:])
    return list(given(offer["deed"])) if offer and not cue("order_offers_a_choice").search(last) else []


def is_only_a_yes(text: str) -> bool:
    rest = cue("consent_filler").sub("", cue("grants").sub("", text))
    return bool(cue("grants").search(text)) and not re.search(r"[\w?？]", rest)


def reply_before(desk: Desk, message: Turn) -> str:
    """What the owner had just read when they wrote."""
    before = (each for each in turns.latest(desk.journal, message.session, 100) if each.number < message.number)
    last = next((each for each in before if each.role in {"reply", "message"}), None)
    return last.text[-20_000:] if last and last.role == "reply" else ""


def is_first_since(desk: Desk, message: Turn, since: int | None) -> bool:
    """Whether the owner has said nothing else in this conversation after that turn."""
    between = turns.latest(desk.journal, message.session, 100, since or 0)
    return not any(
        each.role == "message" and each.sender == "owner" and each.number != message.number for each in between
    )
