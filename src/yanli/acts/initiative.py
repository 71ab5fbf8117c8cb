"""What a message or a reply means for commitments and notices."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, Protocol

from yanli.acts import Act
from yanli.acts.times import Moment
from yanli.store.items import Item
from yanli.store.jobs import Job
from yanli.store.notices import Notice
from yanli.store.turns import Turn
from yanli.store.vectors import Vector

Response = Literal["accept", "snooze", "dismiss", "end"]
# What the owner left open about a time, and the agent may settle: the day, the hour, or the half of the day.
Looseness = Literal["day", "hour", "half", ""]


@dataclass(frozen=True, kw_only=True)
class Remind(Act):
    text: str = field(repr=False)  # what it is to say, which may quote the message before
    when: Moment | None  # None if it waits for an event; or if no time was understood, and an `Unclear` goes with it
    loose: Looseness = ""


@dataclass(frozen=True, kw_only=True)
class ComeUp(Act):
    """The event that a reminder waits for is at hand."""

    item: str
    stays: bool  # it was asked for every time


@dataclass(frozen=True, kw_only=True)
class MoveReminder(Act):
    item: str
    when: Moment


@dataclass(frozen=True, kw_only=True)
class RewordReminder(Act):
    """The owner did not say what it is for, and the agent has."""

    item: str
    text: str = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class SkipReminder(Act):
    """One that repeats is left out once."""

    item: str
    resumes: datetime
    pauses: datetime | None = None  # where the days left out are further off than its next time


@dataclass(frozen=True, kw_only=True)
class StopReminder(Act):
    item: str


@dataclass(frozen=True, kw_only=True)
class WhichReminder(Act):
    """One of these is to be moved or stopped, so the agent is told to ask which."""

    items: tuple[str, ...]
    sure: bool = False


@dataclass(frozen=True, kw_only=True)
class Settle(Act):
    """The thing itself was done, has arrived or is off."""

    item: str


@dataclass(frozen=True, kw_only=True)
class Watch(Act):
    schedule: str | None
    about: int | None = None  # the turn that holds its subject, if its own words lean on that


@dataclass(frozen=True, kw_only=True)
class StopWatch(Act):
    job: str


@dataclass(frozen=True, kw_only=True)
class BringBack(Act):
    ended: str  # the id of an item or a job


@dataclass(frozen=True, kw_only=True)
class AnswerNotice(Act):
    notice: str
    response: Response
    when: Moment | None = None  # the end of a snooze, or the schedule for an offer that is accepted


@dataclass(frozen=True, kw_only=True)
class FollowUp(Act):
    """The statement with these words is a decision that is worth a question later."""

    begins: datetime | None = None  # if it takes effect on a later day


@dataclass(frozen=True, kw_only=True)
class Request(Act):
    """Something that the owner may come to ask for again and again."""

    vector: Vector | None = field(repr=False, compare=False)


@dataclass(frozen=True, kw_only=True)
class Promise(Act):
    when: Moment | None
    leans: bool  # "I'll tell you when I know" is about what was asked
    waits: bool = False  # on something that may never happen: "if it goes above 850"


@dataclass(frozen=True, kw_only=True)
class KeepPromise(Act):
    """The agent says that this is done."""


@dataclass(frozen=True)
class Ended:
    """A reminder or a job that the owner has ended, and may bring back."""

    id: str
    text: str
    notice: str | None  # through which it was ended
    turn: int | None  # the message that ended it


@dataclass(frozen=True)
class CommitmentScene:
    now: datetime
    private: bool
    said: Turn | None  # the owner's last message, if it is recent
    reply: Turn | None  # the agent's reply that this message answers
    just_set: Sequence[Item]  # the reminders that `said` set or moved
    just_told: Sequence[Notice]  # what the owner has been told since their last message
    last_told: Callable[[], Sequence[Notice]]  # the latest digest that has not been answered
    delivered: Callable[[], Sequence[Notice]]  # every notice that has not been answered
    items: Callable[[], Sequence[Item]]  # the open ones, newest first
    watches: Callable[[], Sequence[Job]]
    ended: Callable[[], Sequence[Ended]]  # newest first
    in_question: Sequence[Item] = ()  # the reminders of which `said` meant one, and the agent was to ask which
    numbered: Callable[[], Mapping[int, Notice]] = dict  # what is unanswered of the last numbered list of notices
    replies: Sequence[Turn] = ()  # the agent's latest in this conversation


@dataclass(frozen=True)
class ReplyScene:
    """What a reply that confirms a change may be about."""

    now: datetime
    asked: str  # the owner's message
    items: Sequence[Item]  # the open reminders and promises
    in_hand: Sequence[Item]  # those that the message before it set or changed
    used_a_tool: bool
    reply_before: str = ""  # which the owner may be answering
    changed_the_agenda: bool = False  # the owner's message did, so the reply may tell of that


class CommitmentReader(Protocol):
    """For the words of items and jobs, and for what a run has to say."""

    def topic(self, text: str) -> frozenset[str]: ...

    def nearest(self, among: Iterable[Item], text: str) -> list[Item]: ...

    def for_a_tool(self, text: str, when: str, now: datetime) -> Remind: ...

    def waits_for_an_event(self, text: str) -> bool: ...

    def is_the_same(self, one: str, other: str, *, or_more: bool = False) -> bool: ...

    def wants_a_reminder(self, message: str, reply: str) -> bool: ...

    def in_reply(
        self, reply: str, asked: str, pending: Sequence[tuple[Item, Looseness]], now: datetime
    ) -> list[Act]: ...

    def amended(self, reply: str, scene: ReplyScene) -> list[Act]: ...

    def snoozed_until(self, words: str, now: datetime) -> Moment | None: ...

    def is_nudge(self, text: str) -> bool: ...

    def asks_for_work(self, text: str) -> bool: ...

    def is_silent(self, output: str) -> bool: ...
