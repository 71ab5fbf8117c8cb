"""What the owner tells the agent to do now, clause by clause."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from yanli.acts.permissions import Order
from yanli.reading import yes_no
from yanli.reading.clauses import clauses, sentences
from yanli.reading.cues import Cue, common
from yanli.reading.cues import permissions as cues
from yanli.reading.permissions import nouns
from yanli.reading.times import moments
from yanli.reading.utterance import Utterance
from yanli.text import HAN, clip

LONGEST_SENTENCE = 300  # characters. No more of one is read at a time, which keeps reading linear
_LONG_MESSAGE = 1400
_QUOTES = frozenset(':："“「')


class Deed(NamedTuple):
    action: str
    clause: str


def read(said: Utterance, reply: str) -> list[Order]:
    """In a long message, an order is its first sentence or its last."""
    text = said.own
    if is_long(text):
        ends = dict.fromkeys(sentences(text)[at] for at in (0, -1))
        text = "\n".join(sentence for sentence in ends if len(sentence) <= LONGEST_SENTENCE)
    found = [Order(words=deed.clause, action=deed.action, target=target_of(deed)) for deed in given(text)]
    return found or [
        Order(words=clip(text, LONGEST_SENTENCE), action=deed.action, target=target_of(deed), offered=True)
        for deed in agreed_to(text, reply)
    ]


def is_long(message: str) -> bool:
    return len(message) > _LONG_MESSAGE


def target_of(deed: Deed) -> str:
    """The words that say what and where. In Chinese they may be in the last lead-in: "把通知发到群里"."""
    starts = [*_lead_ins(deed.clause, 0)][-2:]
    start = starts[0] if cues.DESTINATION.match(deed.clause, starts[0]) else starts[-1]
    return " ".join(nouns.words(deed.action, deed.clause[start:]))


@lru_cache(maxsize=8)  # each hold in a message asks about the whole message again
def given(text: str) -> tuple[Deed, ...]:
    return tuple(
        Deed(action, clause)
        for clause in direct(text)
        for action, verb in cues.DEEDS.items()
        if opens(verb, clause) and not moments.names_a_time(clause)
    )


def is_a_plain_yes(text: str) -> bool:
    return yes_no.is_bare_yes(text) and not cues.RESERVED.search(text)


def agreed_to(answer: str, reply: str) -> tuple[Deed, ...]:
    """A bare yes to "Shall I send it?" is an order to send it."""
    if not is_a_plain_yes(answer):
        return ()
    question = "".join(sentences(reply)[-1:])[-LONGEST_SENTENCE:]
    is_a_choice = cues.part(cues.JOIN, "choice", question) or cues.part(cues.RESERVED, "spares", question)
    offer = cues.OFFER.search(question)
    return given(offer["deed"]) if offer and not is_a_choice else ()


def parts(sentence: str) -> list[str]:
    """Its clauses, but the commas in "don't delete, send or publish it" part nothing."""
    joined: list[str] = []
    for clause in clauses(sentence):
        last, verbs = verbs_in(joined[-1]) if joined else [], verbs_in(clause)
        follows_a_verb = last and last[-1][1] == len(joined[-1]) and not HAN.search(clause)
        if follows_a_verb and verbs and (cues.part(cues.JOIN, "choice", clause) or verbs[0][:2] == (0, len(clause))):
            joined[-1] += f", {clause}"
        else:
            joined.append(clause)
    return joined


def verbs_in(text: str) -> list[tuple[int, int, str]]:
    """Where each kind of action is first named."""
    return sorted((*found.span(), action) for action, verb in cues.DEEDS.items() if (found := verb.search(text)))


def for_now(text: str) -> Iterator[str]:
    """The clauses that are not asked, put off, dictated or reported."""
    for sentence in sentences(text):
        if not cues.NOT_FOR_NOW.search(sentence) and not cues.REPORTED.search(sentence):
            yield from parts(sentence)


def direct(text: str) -> Iterator[str]:
    """Of those, the ones that are not negated either, and could lead to a call."""
    for clause in for_now(text):
        negated = cues.FORBIDS.search(clause) or common.NEGATION.search(cues.ASIDE.sub(" ", clause))
        if not negated and not cues.ONLY_TALK.search(clause):
            yield clause


def opens(verb: Cue, clause: str, part: str | int = 0) -> bool:
    """Whether the clause orders this: the verb opens it, and is no noun there."""
    found = (verb.match(clause, at) for at in _starts(clause))
    return any(each and each[part] and cues.AFTER_A_VERB.match(clause, each.end()) for each in found)


def is_a_task(clause: str) -> bool:
    """Whether it orders work that may change something."""
    return not cues.FORBIDS.search(clause) and any(not verb["looks"] for verb in _work(clause))


def starts_with(cue: Cue, clause: str) -> bool:
    return any(cue.match(clause, at) for at in _lead_ins(clause, 0))


def without_lead_in(clause: str) -> str:
    """ "OK, you can now" goes. "把通知" stays, since it names a thing."""
    places = [*_lead_ins(clause, 0)]
    names_a_thing = (at for at in places if cues.DESTINATION.match(clause, at) and HAN.match(clause, at))
    return clause[next(names_a_thing, places[-1]) :]


def _work(clause: str) -> list[re.Match[str]]:
    return [verb for at in _lead_ins(clause, 0) if (verb := cues.WORK.match(clause, at))]


@lru_cache(maxsize=8)  # each verb asks
def _starts(clause: str) -> frozenset[int]:
    """Where the verb of an order may stand: at the start, and after an "and" that follows some other order."""
    starts = set(_lead_ins(clause, 0))
    for join in cues.JOIN.finditer(clause[:LONGEST_SENTENCE]) if _work(clause) else ():
        before = clause[: join.start()]
        # "Write a script to commit and push" only speaks of them, as does a quotation.
        if any(start not in starts for start, _, _ in verbs_in(before)) or not _QUOTES.isdisjoint(before):
            break
        starts.update(_lead_ins(clause, join.end()))
    return frozenset(starts)


def _lead_ins(clause: str, at: int) -> Iterator[int]:
    """This place, and the place after each word that leads in to a verb."""
    yield at
    while at < LONGEST_SENTENCE and (lead := cues.LEAD_IN.match(clause, at)):
        yield (at := lead.end())
