"""What the owner asks in a chat to have forgotten: hidden at once, and erased after a day unless they undo it."""

from collections.abc import Sequence
from dataclasses import replace

from yanli.acts import Act, Unclear
from yanli.acts.privacy import ForgetLast, ForgetThat, PrivacyScene, Unforget
from yanli.conduct import proposing
from yanli.desk import Desk
from yanli.initiative import profile
from yanli.memory import forget
from yanli.memory.forget import Target
from yanli.store import acts as stored
from yanli.store import conversations, hidden, off_record, turns
from yanli.store.hidden import Hidden
from yanli.store.off_record import MARK
from yanli.store.turns import Turn
from yanli.text import quote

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
                told.append(_hide(desk, turn, forget.exchange_of(desk, before)) or desk.say("nothing_removed"))
        elif isinstance(act, ForgetThat):
            target, note = forget.carefully(desk, act.about, facts_only=act.facts_only)
            done = _hide(desk, turn, target)
            missed = not done
            told.append(f"{done} {note}".strip() or desk.say("nothing_removed"))
    return told, missed


def _hide(desk: Desk, request: Turn, target: Target) -> str:
    known = profile.load(desk)
    if not (records := forget.take_out(desk, target)):
        return ""
    erase_copies(desk)
    left = profile.load(desk).turns
    answers = {name: (known.answers[name], n) for name, n in known.turns.items() if name in known.answers.keys() - left}
    hidden.add(desk.journal, request.session, desk.clock, replace(records, answers=answers))
    paths = ", ".join(sorted({each["path"] for each in records.passages})) if request.private else ""
    told = desk.say("hid", what=_listed(desk, records.texts, request.private))
    return f"{told} {desk.say('still_in_notes', paths=paths)}" if paths else told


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


def erase_copies(desk: Desk) -> None:
    """What was forgotten may stand in the profile, and so in our copy of SOUL.md."""
    profile.catch_up(desk, only_erasing=True)
    proposing.from_drift(desk)
