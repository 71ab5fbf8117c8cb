"""What each group may know: its lines for the context, for search and for the leak check."""

from collections.abc import Sequence
from dataclasses import dataclass

from yanli.answers import Hit
from yanli.desk import Desk, Remark
from yanli.memory import recall
from yanli.store import facts, shares, subjects
from yanli.store.facts import Fact
from yanli.store.shares import Grant
from yanli.store.vectors import Vector
from yanli.text import quote, size, subject

_SHOWN = 1500  # bytes
_EMBEDDED = 30  # lines that a search compares by meaning


@dataclass(frozen=True)
class Known:
    grant: Grant
    fact: Fact
    text: str  # the part of the fact that is shared


def words_of(grant: Grant, fact: Fact) -> str:
    """Empty if the fact no longer has them."""
    text = fact.text[grant.start : grant.stop]
    return text if shares.checksum(text) == grant.checksum else ""


def with_who(desk: Desk, fact: Fact | None, text: str) -> str:
    """ "她青霉素过敏" would mislead without it."""
    reader = desk.reader.subjects
    if not fact or not reader.leaves_out_who(text):
        return text
    named = reader.named_in(fact.text.partition(text)[0], subjects.every(desk.journal))
    who = named[0].name if len(named) == 1 else "" if named else fact.about
    return f"{text} ({who})" if who else text


def still_holds(desk: Desk, fact: Fact, text: str) -> bool:
    """A correction is new words, which the owner has not shared. A rewording that says the same changes nothing."""
    now = recall.current_form(desk, fact)
    return bool(now and (now == fact or desk.reader.sharing.still_says(now.text, text)))


def known(desk: Desk, chat: str | None) -> list[Known]:
    """By one group, or by any."""
    found = []
    for grant in shares.standing(desk.journal, chat):
        fact = facts.get(desk.journal, grant.fact)
        if fact and (text := words_of(grant, fact)) and still_holds(desk, fact, text):
            found.append(Known(grant, fact, with_who(desk, fact, text)))
    return found


def known_in(desk: Desk, session: str) -> list[Known]:
    return known(desk, shares.chat_of(desk.journal, session))


def remarks(desk: Desk, session: str, message: str) -> list[Remark]:
    found, room = [], _SHOWN
    for each in _by_words(known_in(desk, session), message):
        doubted = each.fact.status == "current" and len(recall.versions(desk, each.fact)) > 1
        text = f"{each.fact.at[:10]} {quote(each.text)}" + f" [→ {desk.say('maybe_outdated')}]" * doubted
        if (room := room - size(text)) < 0:
            break
        found.append(Remark("shared_here", text))
    return found


def hits(desk: Desk, session: str, query: str, vector: Vector | None) -> list[Hit]:
    lines = _by_words(known_in(desk, session), query)[:_EMBEDDED]
    vectors = desk.meaning.embed([each.text for each in lines]) if lines else None
    cosines = [0.0] * len(lines) if vectors is None or vector is None else (vectors @ vector).tolist()
    gist = desk.reader.posts.gist
    return [
        Hit(each.text, "owner", each.fact.at, round(1 + cosine, 4))
        for each, cosine in zip(lines, cosines, strict=True)
        if cosine >= recall.STRONG
        or subject(each.text) & subject(query)
        or gist(each.text).matters & gist(query).matters
    ]


def _by_words(lines: Sequence[Known], query: str) -> list[Known]:
    words = subject(query)
    return sorted(lines, key=lambda each: (len(subject(each.text) & words), each.fact.said), reverse=True)
