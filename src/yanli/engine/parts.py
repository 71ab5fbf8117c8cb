"""The order in which the owner's message is read for each part, and in which the parts apply its acts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from yanli.acts import Act, Unclear
from yanli.acts.permissions import Agree, Approve, Lift, Waive
from yanli.acts.privacy import ForgetLast, ForgetThat, OnRecord, Unforget
from yanli.desk import FAULTS, Desk, Remark
from yanli.engine import sharing, to_read
from yanli.events import Message
from yanli.initiative import agenda_talk, onboarding
from yanli.initiative import applying as initiative
from yanli.memory import applying as memory
from yanli.memory import asked, groups
from yanli.reading import commitments, needs, permissions, privacy, profile, statements, voice
from yanli.reading import sharing as requests_to_share
from yanli.reading.agenda import message as coming
from yanli.reading.agenda import questions
from yanli.reading.utterance import Piece, Utterance
from yanli.security import applying as security
from yanli.store import acts as stored
from yanli.store import turns
from yanli.store.facts import Fact
from yanli.store.state import Slot
from yanli.store.turns import Turn
from yanli.text import one_line

_GRAVE = (Agree, Approve, Lift, Waive, ForgetThat, ForgetLast, Unforget, OnRecord)
ACTED_ON = Slot[int | None]("acted on", None)  # the last message that Yanli itself did something about


@dataclass(frozen=True)
class Outcome:
    kept: Sequence[Fact] = ()
    remarks: Sequence[Remark] = ()  # for the model
    warnings: Sequence[str] = ()  # for the owner

    def then(self, other: "Outcome") -> "Outcome":
        return Outcome([*self.kept, *other.kept], [*self.remarks, *other.remarks], [*self.warnings, *other.warnings])


def read(desk: Desk, event: Message, turn: Turn, said: Utterance, *, permitting: bool = True) -> list[Act]:
    """Only the owner's words are acts. Old history only states things, and what is off the record guards and asks."""
    if event.sender != "owner":
        return []
    agenda = agenda_talk.scene(desk, turn)  # its entries are loaded once, if a reader asks for them
    if event.imported:
        if desk.off_record:
            return []
        stated = statements.read(desk.meaning, said, memory.scene(desk, turn))
        return [*stated, *coming.read(desk.meaning, said, agenda)]
    found = needs.read(said)
    if event.private:
        with desk.failing_open("reading of questions"):
            found += questions.read(desk.meaning, said, agenda)
    if not desk.off_record and not privacy.only_forgot(said):
        with desk.failing_open("reading of facts"):
            found += statements.read(desk.meaning, said, memory.scene(desk, turn))
    if permitting:
        with desk.failing_open("reading of holds"):
            scene = security.scene(desk, turn)
            found += in_own_voice(said, lambda words: permissions.read(words, scene))
    if desk.off_record:
        return found
    with desk.failing_open("reading of sharing"):
        found = sharing.without_requests([*found, *requests_to_share.read(said)])
    in_hand = cache(lambda: initiative.scene(desk, turn))  # made inside a reader's guard, since that may fail too
    with desk.failing_open("reading of commitments"):
        found += commitments.read(said, in_hand(), found)
    if not privacy.only_forgot(said):
        with desk.failing_open("reading of the agenda"):
            found += coming.read(desk.meaning, said, agenda_talk.with_talk(desk, turn, agenda, in_hand()), found)
    if event.private and not event.project:
        with desk.failing_open("reading of answers"):
            found += profile.read(desk.meaning, said, onboarding.scene(desk, turn), found)
    return found


def in_own_voice(said: Utterance, read: Callable[[Utterance], list[Act]]) -> list[Act]:
    """What loosens or erases counts only if it is read again without the words that may be somebody else's."""
    acts = read(said)
    grave = [each for each in acts if isinstance(each, _GRAVE)]
    if not grave or (own := voice.surely_own(said.text)) == said.own:
        return acts
    unread = dict.fromkeys(said.chances, 0.0)  # the classifiers saw the other words too
    pieces = (Piece(one_line(own), unread, by_model=False),)
    again = [replace(each, words="") for each in read(replace(said, own=own, pieces=pieces))]
    doubted = [each for each in grave if replace(each, words="") not in again]
    asks = any(isinstance(each, ForgetThat | ForgetLast) for each in doubted)
    return [*(each for each in acts if each not in doubted), *[Unclear(words="", question="forget_unclear")] * asks]


def apply(desk: Desk, event: Message, turn: Turn, said: Utterance, acts: Sequence[Act]) -> Outcome:
    """A part that fails takes back its own writes, and the others go on."""
    stored.add(desk.journal, turn.number, acts, desk.meaning.reader)
    turns.mark_read(desk.journal, turn)
    kept: list[Fact] = []
    with desk.failing_open("facts"):
        kept = memory.keep_facts(desk, event, turn, acts)
    warnings = memory.follow(desk, event, turn, acts, needs.query(said))
    groups.note(desk, event)
    remarks: list[Remark] = []
    with desk.failing_open("agenda"):
        remarks = agenda_talk.apply(desk, turn, acts)
    if event.sender != "owner" or event.imported:
        return Outcome(kept)
    to_read.add_message(desk, event, turn, said.after)

    remarks += [Remark("tracked", desk.say(each.question)) for each in acts if isinstance(each, Unclear)]
    with desk.failing_open("holds"):
        for_the_model, blocked = security.apply(desk, turn, acts)
        remarks += for_the_model
        warnings += blocked
    if not desk.off_record:
        with desk.failing_open("sharing"):
            for_the_agent, for_the_owner = sharing.apply(desk, event, turn, said, acts, kept)
            remarks, warnings = remarks + for_the_agent, warnings + for_the_owner
        with desk.failing_open("initiative"):
            remarks += initiative.apply(desk, turn, acts)
        if any(each.section == "tracked" for each in remarks):
            ACTED_ON.set(desk.journal, turn.number)
        with desk.failing_open("onboarding"):
            told, withheld = onboarding.apply(desk, turn, acts, groups_see=event.groups_see_profile)
            asked.keep_answers(desk, event, withheld, kept)
            remarks += told
    faults = FAULTS.get(desk.journal)
    failed = [part for part in ("facts", "holds", "sharing") if {part, f"reading of {part}"} & {*faults}]
    return Outcome(kept, remarks, [*warnings, *(desk.say(f"{part}_failed") for part in failed)])
