"""What a request to forget names. Closeness in meaning is too loose a test for erasing, so this goes by words."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from yanli.acts.privacy import Nearness
from yanli.desk import Desk
from yanli.language import values
from yanli.memory import repeats
from yanli.memory.provenance import Parts, Target, without
from yanli.store import facts, index, made, turns
from yanli.store.facts import Fact
from yanli.store.keys import key_of
from yanli.store.turns import Turn
from yanli.text import HAN, sentences, subject, terms

_CAUTIOUS_LIMIT = 3  # facts, or messages that gave none
_SHORT = 300  # characters, in which the words may stand in different sentences


def by_id(desk: Desk, id: str) -> Target:
    """A fact, or a turn with every fact that it gave."""
    if turn := turns.by_id(desk.journal, id.strip()):
        return Target(facts.of_turn(desk.journal, turn.number), {turn.number: ()})
    fact = facts.get(desk.journal, id.strip())
    return Target([fact] if fact else [])


def by_ids(desk: Desk, ids: Sequence[str]) -> Target:
    each = [by_id(desk, id) for id in ids]
    stated = dict.fromkeys(fact for target in each for fact in target.facts)
    return Target(list(stated), {number: () for target in each for number in target.said})


def exchange_of(desk: Desk, message: Turn | None) -> Target:
    """A message with the replies and tool events that answered it."""
    if not message:
        return Target()
    whole = [message, *turns.answering(desk.journal, message)]
    stated = [fact for turn in whole for fact in facts.of_turn(desk.journal, turn.number)]
    return Target(stated, {message.number: ()}, {turn.number: () for turn in whole[1:]}, unsaid=True)


def by_words(
    desk: Desk, request: str, *, cautious: bool = False, facts_only: bool = False, everywhere: bool = False
) -> Target:
    """The facts that have the words, and the owner's own sentences about them.

    `cautious` is for a request made in a chat, where words are loose and models misread.
    """
    named = desk.reader.forgetting.named_in(request)
    if not (words := required(named)):
        return Target()
    holds = holding(named)
    numbers = index.with_all(desk.journal, "facts", words)
    found = [fact for fact in facts.by_passage(desk.journal, numbers).values() if holds(fact.text)]
    found = found or _only_a_value_more(desk, named)
    # An earlier request that found nothing is no memory of the thing.
    found = [fact for fact in found if not (cautious and desk.reader.forgetting.may_ask_to_forget(fact.text))]
    statements = desk.reader.forgetting.statements_in
    whole = [fact for fact in found if subject(named) in map(subject, [fact.text, *statements(fact.text)])]
    stated = found if everywhere else _nearest(desk, named, found if not whole or len(words) < 2 else whole)
    current = [fact for fact in stated if fact.status == "current"]
    unsure = any(_nearness(desk, named, fact) < Nearness.UNOWNED for fact in current)
    if cautious and len(current) > (1 if unsure else _CAUTIOUS_LIMIT):
        return Target(remark=desk.say("too_many", count=len(current)))
    spared = sum(fact.status == "current" for fact in found if fact not in stated)
    of_facts = {fact.id: parts for fact in stated if (parts := _parts_about(desk, named, fact.text))}
    target = Target(stated, remark=desk.say("spared", count=spared) if spared else "", of_facts=of_facts)
    if not stated and (facts_only or spared):
        return target
    # Wherever a name or a long number stands by itself, it is that very thing.
    sweeping = everywhere or (not cautious and _is_particular(desk, named, stated))
    if sweeping or not stated or _is_particular(desk, named, stated):
        items = [each for each in made.in_the_tracker(desk.journal) if holds(each.text)]
        if cautious and len(items) > _CAUTIOUS_LIMIT and not stated:
            return Target(remark=desk.say("too_many", count=len(items)))
        target = replace(target, items=items)
    if whole and not sweeping:
        return target
    return _with_turns(desk, target, named, cautious=cautious, sweeping=sweeping)


def required(named: str) -> set[str]:
    """Its words, and its Chinese characters."""
    return {word for word in subject(named) if len(word) == 1 or not HAN.match(word)}


def holding(named: str) -> Callable[[str], bool]:
    words = required(named)
    pairs = subject(named) - words

    def holds(text: str) -> bool:
        # Chinese may put a 的 between the same words, which breaks some pairs but not most.
        found = set(terms(text))
        return bool(words) and words <= found and len(pairs & found) * 3 >= len(pairs) * 2

    return holds


def _only_a_value_more(desk: Desk, named: str) -> list[Fact]:
    """ "My locker is 214" has no "number" in it, and is what "my locker number" means."""
    reader = desk.reader.forgetting
    wanted, words = repeats.content_of(reader, named), required(reader.in_plain_words(named))
    near = facts.by_passage(desk.journal, index.with_all(desk.journal, "facts", words)) if words else {}

    def fits(statement: str) -> bool:
        said = repeats.content_of(reader, statement)
        return said.words == wanted.words and said.values > wanted.values

    return [fact for fact in near.values() if any(map(fits, reader.statements_in(fact.text)))]


def _nearest(desk: Desk, named: str, found: list[Fact]) -> list[Fact]:
    """ "My address" leaves "Mum's address", and "my email address" too if there is a plain one."""
    near = {fact: _nearness(desk, named, fact) for fact in found}
    best = min(max(near.values(), default=Nearness.ANOTHERS), Nearness.UNOWNED)
    return [fact for fact in found if near[fact] >= best > Nearness.ANOTHERS]


def _nearness(desk: Desk, named: str, fact: Fact) -> Nearness:
    reader = desk.reader.forgetting
    about = [*filter(holding(named), reader.statements_in(fact.text))] or [fact.text]
    return max(reader.nearness(each, named) for each in about)


def _parts_about(desk: Desk, named: str, text: str) -> Parts:
    """Those that have the words or go on about them. None, if that is all that the text says."""
    reader, holds = desk.reader.forgetting, holding(named)
    statements = reader.statements_in(text)
    near = {each: reader.nearness(each, named) for each in statements if holds(each)}
    best = min(max(near.values(), default=Nearness.ANOTHERS), Nearness.UNOWNED)
    parts: list[str] = []
    goes = False
    for statement in statements:
        said = repeats.content_of(reader, statement)
        if statement in near:
            goes = near[statement] >= best
        else:
            goes = (goes and (said.tone.goes_on or not said.terms)) or (
                not near and bool(subject(named) & subject(statement))
            )
        parts += [statement] * goes
    return tuple(parts) if parts and repeats.content_of(reader, without(text, tuple(parts))).terms else ()


def _is_particular(desk: Desk, named: str, stated: list[Fact]) -> bool:
    claim = repeats.claim_of(desk.reader.forgetting, named, 0)
    names = subject(" ".join(name for fact in stated for name in values.names(fact.text)))
    return bool(claim.rare) or subject(named) <= names


def _with_turns(desk: Desk, target: Target, named: str, *, cautious: bool, sweeping: bool) -> Target:
    journal, reader, holds, words = desk.journal, desk.reader.forgetting, holding(named), required(named)
    passages = index.get(journal, index.with_all(journal, "history", words)).values()
    numbers = {each.turn for each in passages if each.turn} - {fact.turn for fact in target.facts}
    if not cautious:  # tool calls are not in the index
        numbers |= turns.holding(journal, [[word.removesuffix("i") or word for word in sorted(words)[:20]]])
    least = min((_nearness(desk, named, fact) for fact in target.facts), default=Nearness.OF_A_KIND)
    phrase = key_of(reader.in_plain_words(named))

    def is_meant(sentence: str) -> bool:
        """Beside a fact, only a statement in the very words is."""
        if sweeping or reader.nearness(sentence, named) < least:
            return sweeping
        is_statement = not desk.reader.statements.is_question(sentence)
        return not target.facts or (is_statement and phrase in key_of(reader.in_plain_words(sentence)))

    said: dict[int, Parts] = {}
    others: dict[int, Parts] = {}
    for turn in filter(None, (turns.get(journal, number) for number in sorted(numbers))):
        owners = turn.sender == "owner" and turn.role in {"message", "note"}
        parts = [each for each in (reader.statements_in if owners else sentences)(turn.text) if holds(each)]
        if owners and not parts and len(turn.text) <= _SHORT and holds(turn.text):
            parts = [turn.text]
        kept = [fact.text for fact in facts.of_turn(journal, turn.number)]
        parts = [each for each in parts if not any(holds(text) and (text in each or each in text) for text in kept)]
        meant = tuple(filter(is_meant, parts))
        if owners and meant and not (cautious and reader.may_ask_to_forget(turn.text)):
            said[turn.number] = meant
        elif meant and not (cautious and (owners or turn.role != "message")):
            others[turn.number] = meant
    if cautious and len(said) + len(others) > _CAUTIOUS_LIMIT:
        remark = desk.say("left_turns" if target.facts else "too_many", count=len(said) + len(others))
        items = target.items if target.facts else ()
        return replace(target, remark=f"{target.remark} {remark}".strip(), items=items)
    notes = [each for each in passages if each.path and holds(each.text) and is_meant(each.text)]
    nothing_else = not (target.facts or said)
    if cautious and nothing_else and not others:
        return target
    return replace(target, said=said, mentions=others if sweeping or nothing_else else {}, notes=notes)
