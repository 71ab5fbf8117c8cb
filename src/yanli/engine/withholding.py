"""What an import must not store: secrets, what was off the record, and what the owner has had forgotten."""

from collections.abc import Sequence
from dataclasses import dataclass

from yanli import events as e
from yanli.acts import Act
from yanli.acts.privacy import ForgetLast, ForgetThat, OffRecord, PrivacyScene, Unforget
from yanli.desk import Desk
from yanli.engine import parts, screening
from yanli.engine.off_record import is_ruled_out
from yanli.engine.screening import mode_after
from yanli.language.meaning import Meaning
from yanli.memory.forget import gist_mark
from yanli.reading import envelopes, privacy, utterance
from yanli.reading.clauses import clauses
from yanli.security import secrets
from yanli.store import facts, off_record
from yanli.store.keys import key_of
from yanli.store.off_record import Mode
from yanli.text import clean, sentences, subject, subject_words

_SECRETS = 20  # the newest, which are removed from later turns without a label


@dataclass(frozen=True)
class Past:
    """A turn of a transcript."""

    event: e.Message | e.Reply
    text: str  # as live capture would have stored it
    sent: str = ""  # with its envelopes
    has_private: bool = False  # what answers it may repeat the part that was left out

    @property
    def role(self) -> str:
        return "reply" if isinstance(self.event, e.Reply) else "message"

    @property
    def is_owners(self) -> bool:
        return self.role == "message" and self.event.sender == "owner"

    @property
    def clock(self) -> float:
        return self.event.at.timestamp() if self.event.at else 0.0


def without_secrets(conversation: Sequence[e.Message | e.Reply]) -> list[Past]:
    """A password may be known only by the question before it, which live capture may have had alone."""
    cleaned: list[Past] = []
    known: list[str] = []
    question, answered = "", list[str]()
    for event in conversation:
        with secrets.also_removing(known[-_SECRETS:]):
            if isinstance(event, e.Reply):
                question = secrets.redact(envelopes.without_our_block(clean(event.text)))
                cleaned.append(Past(event, question))
                continue
            given = screening.unwrap(event)
        answered = secrets.answering(question, given.text, again=bool(answered))
        known += [*answered, *given.secrets]
        question = ""
        sent = secrets.without(given.sent, answered)
        public = privacy.without_private(sent)
        cleaned.append(Past(given.event, envelopes.unwrap(public), public, public != sent))
    return cleaned


def scene(mode: Mode, *, is_first: bool, hid: bool = False) -> PrivacyScene:
    return PrivacyScene(mode in {"next", "conversation"}, not is_first, False, lambda: [] if hid else None)


def mode_of(was: Mode, acts: Sequence[Act]) -> Mode:
    return mode_after(was if was == "conversation" else "", acts) or ("message" if was == "next" else "")


def _requests(meaning: Meaning, text: str, scene: PrivacyScene) -> list[Act]:
    """As in a live turn, the tuned model says how far a request reaches."""
    if not (glanced := privacy.glance(text, scene)):
        return []
    read = parts.in_own_voice(utterance.listen(meaning, text), lambda said: privacy.read(said, scene))
    return [*[OffRecord(words="")] * bool(mode_after("", glanced)), *read]


def asked_not_to_keep(meaning: Meaning, conversation: Sequence[Past]) -> set[int]:
    """The places of what the owner took off the record or took back in so many words, whether or not we heard it."""
    withheld, hidden = set[int](), list[set[int]]()
    mode: Mode = ""
    said: list[int] = []
    for place, turn in enumerate(conversation):
        if turn.is_owners:
            acts = _requests(meaning, turn.text, scene(mode, is_first=not said, hid=bool(hidden)))
            mode = mode_of(mode, acts)
            for act in acts:
                if isinstance(act, ForgetLast):
                    hidden.append(set(said[-1:]))
                elif isinstance(act, ForgetThat) and (words := subject(act.about)):
                    hidden.append({n for n in range(place) if words <= subject(conversation[n].text)})
                elif isinstance(act, Unforget):
                    hidden.pop()
            said.append(place)
        if mode in {"next", "conversation"} or (mode and turn.is_owners):
            withheld.add(place)
    return withheld.union(*hidden)


def is_barred(desk: Desk, turn: Past) -> bool:
    """By what the journal and the settings know."""
    if is_ruled_out(desk, turn.event) or off_record.was_incognito(desk.journal, turn.event.session, turn.clock):
        return True
    if not facts.any_forgotten(desk.journal):
        return False
    begins = turn.text[:20_000]
    telling = [part for part in {*sentences(begins), *clauses(begins)} if len(subject_words(part)) > 1]
    marks = {key_of(turn.text), *map(key_of, telling), *map(gist_mark, telling)}
    return any(facts.is_forgotten(desk.journal, mark) for mark in marks)
