"""What a message does to the memory."""

from collections.abc import Sequence
from dataclasses import replace

from yanli.acts import Act
from yanli.acts.memory import Foreign, MemoryScene, Query, Resume, State
from yanli.acts.permissions import Lift
from yanli.desk import Desk
from yanli.events import Message
from yanli.memory import capture, daily_log, history, recall, recovery, scope, work
from yanli.store import conversations, facts, index, turns
from yanli.store.facts import Fact
from yanli.store.keys import key_of
from yanli.store.permissions import holds
from yanli.store.state import Slot
from yanli.store.turns import Turn
from yanli.store.vectors import Vector
from yanli.text import clean, keywords

_TOLD_OF_LANGUAGE = Slot("told of language", False)
_NEAR, _RECENT = 3, 80  # earlier facts that a statement is compared with


def scene(desk: Desk, turn: Turn) -> MemoryScene:
    def may_change(fact: Fact) -> bool:
        """A note that stands for other facts changes with them."""
        return fact.said <= desk.clock and scope.holds_in(fact, turn.project) and not fact.stands_for_others

    def near(text: str, vector: Vector | None) -> list[Fact]:
        """A model's notes crowd out none of the owner's own facts."""
        found = [each.fact for each in recall.related_facts(desk, text, vector, _NEAR)]
        if notes := [fact for fact in found if fact.mark]:
            wider = recall.related_facts(desk, text, vector, 3 * _NEAR)
            found = [*[each.fact for each in wider if not each.fact.mark][:_NEAR], *notes]
        return list(filter(may_change, found))

    def recent() -> list[Fact]:
        return list(filter(may_change, facts.newest(desk.journal, _RECENT)))

    def closeness(among: Sequence[Fact], vector: Vector) -> dict[str, float]:
        ids = index.of_facts(desk.journal, [fact.id for fact in among])
        return {ids[passage]: each for passage, each in desk.vectors.closeness("facts", vector, ids).items()}

    latest = facts.of_session(desk.journal, turn.session, 1) or facts.newest(desk.journal, 1)
    last = next(filter(may_change, latest), None)
    before = turns.last_from_owner(desk.journal, before=turn.number)
    just_said = bool(last and before and before[0].number == last.turn)
    return MemoryScene(desk.now, last, just_said, near, recent, closeness)


def keep_facts(desk: Desk, event: Message, turn: Turn, acts: Sequence[Act]) -> list[Fact]:
    if event.imported:
        acts = [each for each in acts if not facts.is_forgotten(desk.journal, key_of(each.words))]
    lifted = filter(None, (holds.get(desk.journal, each.hold) for each in acts if isinstance(each, Lift)))
    for hold in [*lifted, *holds.where(desk.journal, "ends <= ? AND until != 'guessed'", desk.settled)]:
        capture.take_back(desk, hold)
    return capture.keep_all(desk, turn, acts, agent=event.agent)


def follow(desk: Desk, event: Message, turn: Turn, acts: Sequence[Act], query: Query) -> list[str]:
    """Bring the log and the conversation up to this message. Returns what the owner should be told."""
    history.save_vector(desk, turn, query)
    daily_log.add(desk, turn)
    known = conversations.get(desk.journal, event.session)
    now = replace(known, last_message=turn.number, sent_back=[], outside=False, folder=event.folder)
    # Injected instructions stay in the history, so only the owner's next word ends the caution.
    now = replace(now, flagged=now.flagged and (event.sender != "owner" or not turn.text))
    if event.sender_name and event.sender == "guest":
        present = dict.fromkeys([*now.present, clean(event.sender_name)[:60]])
        now = replace(now, present=list(present)[-100:])
    if not event.imported and event.sender != "system":
        now = replace(now, active=desk.clock, project=event.project, agent=event.agent)
        now = recovery.note_message(now, turn, acts, has_substance=_has_substance(event, acts, query))
        now = work.after_message(desk, now, turn, acts, query.leans)
    conversations.save(desk.journal, now)
    if any(isinstance(each, Foreign) for each in acts) and not _TOLD_OF_LANGUAGE.get(desk.journal):
        _TOLD_OF_LANGUAGE.set(desk.journal, True)
        return [desk.say("unknown_language")]
    return []


def _has_substance(event: Message, acts: Sequence[Act], query: Query) -> bool:
    """Whether a message gives its conversation something to come back to, as "hi" does not."""
    if event.sender != "owner" or any(isinstance(each, Resume) and each.sure for each in acts):
        return False
    return any(isinstance(each, State) for each in acts) or len(keywords(query.text)) > 2
