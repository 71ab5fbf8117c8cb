"""Forgetting begins here, by every door, and `upkeep` finishes it.

What the owner asks for in a chat is hidden at once, and erased after a day unless they undo it.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from yanli.acts import Act, Unclear
from yanli.acts.privacy import ForgetLast, ForgetThat, PrivacyScene, Unforget
from yanli.conduct import proposing
from yanli.desk import Desk
from yanli.initiative import profile
from yanli.memory import forget, matching, provenance
from yanli.memory.provenance import Reach, Target
from yanli.store import acts as stored
from yanli.store import conversations, hidden, off_record, turns
from yanli.store.hidden import Hidden, Records
from yanli.store.keys import key_of
from yanli.store.off_record import MARK
from yanli.store.turns import Turn
from yanli.text import quote

_AT_ONCE = 1000  # turns. A host cannot wait while more are looked through, so their repeats follow in the background
_QUOTED, _QUOTE = 3, 60  # how many texts the owner is told of, and how much of each


def scene(desk: Desk, session: str, now: int | None = None) -> PrivacyScene:
    """`now` is the message's turn, once it has one."""

    def since_hiding() -> list[str] | None:
        last = _last_hidden(desk, session)
        later = _from_owner(desk, session, now, last.records.after) if last else None
        return None if later is None else [each.text for each in later]

    before = _before(desk, session, now)
    asked = stored.of_kind(desk.journal, before.number, Unclear) if before else []
    return PrivacyScene(
        incognito=off_record.get(desk.journal, session).mode in {"next", "conversation"},
        follows_the_owner=bool(before),
        asked_what_to_forget=any(each.question == "forget_unclear" for each in asked),
        since_hiding=since_hiding,
    )


def _from_owner(desk: Desk, session: str, now: int | None, after: int) -> list[Turn]:
    """Newest first."""
    return turns.owners_messages(desk.journal, session, after, now, 20)


def _before(desk: Desk, session: str, now: int | None) -> Turn | None:
    return next(iter(_from_owner(desk, session, now, conversations.get(desk.journal, session).since)[:1]), None)


def _last_hidden(desk: Desk, session: str) -> Hidden | None:
    """That of this conversation, or else of any."""
    every = hidden.every(desk.journal)
    return next((each for each in every if each.session == session), next(iter(every), None))


def apply(desk: Desk, turn: Turn, acts: Sequence[Act]) -> tuple[list[str], bool]:
    """Returns what the owner is told, and whether something that they named was not found."""
    told, missed = [], False
    for act in dict.fromkeys(replace(each, words="") for each in acts):
        if isinstance(act, Unforget):
            told.append(undo(desk, _last_hidden(desk, turn.session), private=turn.private))
        elif isinstance(act, ForgetLast):
            before = _before(desk, turn.session, turn.number)
            if before and before.text == MARK:
                told.append(desk.say("never_saved"))
            else:
                reach = plan(desk, partial(matching.exchange_of, message=before), in_a_turn=True)
                told.append(_hide(desk, turn, reach) or desk.say("nothing_removed"))
        elif isinstance(act, ForgetThat):
            reach = plan(
                desk,
                partial(matching.by_words, request=act.about, cautious=True, facts_only=act.facts_only),
                in_a_turn=True,
            )
            missed = not reach
            told.append(f"{_hide(desk, turn, reach)} {reach.target.remark}".strip() or desk.say("nothing_removed"))
    return told, missed


def plan(desk: Desk, choose: Callable[[Desk], Target], *, in_a_turn: bool = False) -> Reach:
    """All that would go. The journal is unlocked while it is looked through."""
    with desk.journal.let_go() as journal:
        reading = replace(desk, journal=journal)
        far = not in_a_turn or turns.last_number(journal) < _AT_ONCE
        return provenance.trace(reading, choose(reading), far=far)


def _hide(desk: Desk, request: Turn, reach: Reach) -> str:
    if not reach:
        return ""
    records = take_out(desk, reach, for_good=False)
    _end_undoing(desk, reach)
    hidden.add(desk.journal, request.session, desk.clock, records)
    told = desk.say("hid", what=_listed(desk, records.texts, request.private))
    return " ".join([told, *still_in_notes(desk, reach if request.private else None)])


def erase(
    desk: Desk, reach: Reach, *, id: str = "", words: str = "", cautious: bool = False, everywhere: bool = False
) -> list[str]:
    """For good. `id` and `words` are the request, which may name what only waits to be undone, or only a copy holds.

    Returns the ids of what it found waiting.
    """
    records = take_out(desk, reach, for_good=True)
    ended = _end_undoing(desk, reach, id, words)
    wanted = replace(records.wanted, words="" if cautious else words, everywhere=everywhere)
    if reach or wanted.words:
        hidden.add(desk.journal, "", hidden.FOR_GOOD, replace(records, wanted=wanted))
    return ended


def take_out(desk: Desk, reach: Reach, *, for_good: bool) -> Records:
    """What is forgotten may stand in the profile too, and so in our copy of SOUL.md."""
    known, cuts = profile.load(desk), {cut.turn.number: cut for cut in reach.cuts}
    said = {name: (known.answers[name], turn) for name, turn in known.turns.items() if name in known.answers}
    gone = {name: (value, n) for name, (value, n) in said.items() if n in cuts and provenance.gave(cuts[n], value)}
    records = forget.take_out(desk, reach, for_good=for_good)
    if gone:
        profile.save(desk, replace(known, turns=known.turns | dict.fromkeys(gone, 0)))  # an answer goes with its turn
        profile.catch_up(desk, only_erasing=True)
        proposing.from_drift(desk)
    return replace(records, answers=gone)


def _end_undoing(desk: Desk, reach: Reach, id: str = "", words: str = "") -> list[str]:
    """What waits to be undone is erased if it would bring this back."""
    ids, keys = {id, *reach.ids}, {fact.key for fact in reach.facts}
    holds = matching.holding(desk.reader.forgetting.named_in(words))
    ended = []
    for each in hidden.every(desk.journal):
        wanted = each.records.wanted
        if (
            ids & {*wanted.facts, *wanted.cuts}
            or keys & set(map(key_of, wanted.facts.values()))
            or any(map(holds, wanted.texts))
        ):
            hidden.make_final(desk.journal, each.id)
            ended.append(each.id)
    return ended


def is_an_id(desk: Desk, text: str) -> bool:
    """Of a fact or a turn, be it hidden or not."""
    waiting = (each.records.wanted for each in hidden.every(desk.journal))
    return bool(matching.by_id(desk, text)) or any(text.strip() in each.facts | each.cuts for each in waiting)


def still_in_notes(desk: Desk, reach: Reach | None) -> list[str]:
    paths = sorted({note.path for note in reach.notes if note.path}) if reach else []
    return [desk.say("still_in_notes", paths=", ".join(paths))] if paths else []


def undo(desk: Desk, last: Hidden | None, *, private: bool = True) -> str:
    if not last:
        return desk.say("nothing_hidden")
    forget.put_back(desk, last.records)
    if answers := last.records.answers:
        known = profile.load(desk)
        values = {name: value for name, (value, _) in answers.items()} | known.answers
        said = {name: turn for name, (_, turn) in answers.items()} | known.turns
        profile.write(desk, replace(known, answers=values, turns=said))
    hidden.erase(desk.journal, last.id)
    return desk.say("unhid", what=_listed(desk, last.records.texts, private))


def _listed(desk: Desk, texts: Sequence[str], private: bool) -> str:
    """A group is told only how many."""
    if not private:
        return desk.say("so_many_records", count=len(texts))
    return ", ".join([*(quote(text, _QUOTE) for text in texts[:_QUOTED]), *["…"] * (len(texts) > _QUOTED)])
