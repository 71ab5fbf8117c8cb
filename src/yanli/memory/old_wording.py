"""After an edit, the old wording must not pass for current wherever else it was said."""

from collections.abc import Sequence
from dataclasses import replace

from yanli.desk import Desk
from yanli.language import values
from yanli.memory import capture, forget, history, matching, recall, work
from yanli.memory.provenance import Cut, without
from yanli.store import conversations, facts, hidden, index, turns
from yanli.store.facts import Fact
from yanli.store.keys import key_of
from yanli.store.turns import Turn
from yanli.text import both_ends, sentences, subject_words

_LIVE = 30  # conversations whose task may be a repeat of it


def put_away(desk: Desk, old: Fact, new: Fact) -> None:
    """The owner's own sayings go out of sight at once. The agent's echoes take a search, so `upkeep` sees to those."""
    journal, source = desk.journal, turns.get(desk.journal, old.turn)
    if source and any(each.status == "current" for each in facts.of_turn(journal, source.number)):
        forget.leave_out(desk, source, (old.text,))
    for turn, parts in _said_again(desk, old):
        forget.leave_out(desk, turn, parts)
        for conversation in () if without(turn.text, parts) else conversations.newest(journal, _LIVE):
            if conversation.task == turn.number:
                conversations.save(journal, work.restated(conversation, turn.number, new.turn))
    for note in facts.notes_from(journal, [old.id]):
        if note.status == "current" and _is_outdated(note.text, old, new):
            capture.supersede(desk, note, new, sure=False)  # it may say more besides
    hidden.RETIRED.set(journal, [*hidden.RETIRED.get(journal), old.id])


def _said_again(desk: Desk, fact: Fact) -> list[tuple[Turn, tuple[str, ...]]]:
    """A repeat gives no fact of its own, so only its words lead to it."""
    # A repeat may lack the words that a key leaves out, such as "remember".
    words = [each for each in matching.required(fact.text) if fact.mentions > 1 and key_of(each) in fact.key]
    passages = index.get(desk.journal, index.with_all(desk.journal, "history", words) if words else ())
    found = []
    for number in sorted({each.turn for each in passages.values() if each.turn and each.turn > fact.turn}):
        turn = turns.get(desk.journal, number)
        if turn and turn.sender == "owner" and turn.role != "reply":
            own = [each.text for each in facts.of_turn(desk.journal, number)]
            said = desk.reader.forgetting.statements_in(turn.text)
            parts = [each for each in said if f" {key_of(each)} " in f" {fact.key} "]
            if key_of(" ".join(parts)) == fact.key and not any(part in text for part in parts for text in own):
                found.append((turn, tuple(parts)))
    return found


def echoes(cuts: Sequence[Cut], old: Fact, new: Fact) -> list[Cut]:
    """Of all that came from the old wording, the agent's sentences that the edit has made untrue."""
    replies = (cut for cut in cuts if cut.turn.role == "reply" and cut.turn.number < new.turn)
    said = ((cut.turn, cut.parts or sentences(cut.turn.text)) for cut in replies)
    found = (Cut(turn, tuple(each for each in parts if _is_outdated(each, old, new))) for turn, parts in said)
    return [cut for cut in found if cut.parts]


def _is_outdated(text: str, old: Fact, new: Fact) -> bool:
    """It has a word that the edit took out. If the edit only added words, it has to have all the old ones."""
    had, has, said = ({*subject_words(each), *values.find(each)} for each in (old.text, new.text, text))
    return bool(said & had - has) if had - has else had < has and had <= said


def as_edited(desk: Desk, turn: Turn | None) -> Turn | None:
    """With the owner's edits of its facts in its brief. It is then private, and not what the model saw them write."""
    if not turn:
        return None
    text = turn.text
    for fact in facts.of_turn(desk.journal, turn.number):
        if new := edit_of(desk, fact):
            text = text.replace(fact.text, new.text) if fact.text in text else new.text
    return turn if text == turn.text else replace(turn, brief=both_ends(text, history.BRIEF), private=True, role="note")


def edit_of(desk: Desk, fact: Fact) -> Fact | None:
    """What holds in its place, if it was an edit that replaced it."""
    later = facts.get(desk.journal, fact.successor) if fact.status == "replaced" else None
    return recall.current_form(desk, later) if later and later.origin == "edit" else None
