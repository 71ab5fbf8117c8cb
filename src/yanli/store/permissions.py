"""What waits for the owner's approval, and what the owner has forbidden."""

from dataclasses import dataclass
from typing import Literal

from yanli.store.journal import Journal
from yanli.store.table import Table

Until = Literal[
    "never",  # a standing rule, until the owner says that it is allowed
    "told",  # a go-ahead, or an order to do it
    "ordered",  # an order to do it
    "asked",  # the owner approves each time
    "guessed",  # the same, or an order to do it: the reader was not sure that a hold was meant
    "next",  # the owner's next message
]
# Marks in a hold's target.
FORCED = "--force"  # alone: a forced push
ADDED = "--new"  # alone: an install that names a package
POSTS = "--posts"  # alone: what others will read, and no deployment
MAIL = "--mail"  # alone: e-mail, and no chat message
CODE = "--code"  # alone: any file but prose
TO = "--to"  # between the words for what a message carries and those for whom it goes to
EXCEPT = "--except"  # first: every call that has none of the words
VAGUE = "…"  # last: a call with none of the words may be meant too, so the owner is asked


@dataclass(frozen=True)
class Approval:
    id: str
    session: str
    action: str  # a hash of the tool and its input, and one of the scripts that it runs
    text: str
    asked: float  # or when it was granted
    state: Literal["waiting", "granted", "refused", "used"] = "waiting"
    turn: int | None = None
    covers: str = ""  # hashes of the things that it is about, for a call in other words
    place: str = ""  # where the call would run and what would go, for the owner alone


@dataclass(frozen=True)
class Hold:
    id: str
    text: str  # the owner's sentence
    at: str
    action: str  # a kind of effect
    target: str  # words of which a call must have one; empty for any call
    session: str | None  # None for every conversation
    project: str | None
    until: Until
    turn: int | None = None
    ends: float | None = None  # when it ends by itself, in Unix time
    during: str = ""  # the only days on which it holds, as cron counts them ("60"), or the only hours ("21:00-07:00")

    @property
    def in_brief(self) -> str:
        """What it blocks, for where the owner's own sentence may not be kept."""
        return f"{self.action} {self.target}".strip()


def parts_of(target: str) -> tuple[str, str]:
    """What, and to whom."""
    things, _, people = target.partition(TO)
    return things.strip(), people.strip()


approvals, holds = Table("approvals", Approval), Table("holds", Hold)


def is_first_since(journal: Journal, session: str, message: int, since: int | None) -> bool:
    """Whether the owner said nothing else in the conversation after that turn, on the record or off it."""
    where = "session = ? AND number > ? AND number != ? AND role = 'message' AND sender = 'owner'"
    return not journal.value(f"SELECT 1 FROM turns WHERE {where} LIMIT 1", session, since or 0, message)


def reply_before(journal: Journal, session: str, message: int) -> str:
    """The end of what the owner had just read when they wrote."""
    spoken = "((role IN ('message', 'reply') AND brief != '') OR (role = 'message' AND sender = 'owner'))"
    query = f"SELECT role, text FROM turns WHERE session = ? AND number < ? AND {spoken} ORDER BY number DESC LIMIT 1"
    return next((text[-20_000:] for role, text in journal.rows(query, session, message) if role == "reply"), "")
