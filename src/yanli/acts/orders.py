"""What the owner has ordered removed or edited. It is read when a call needs their word, and is not stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

Deed = Literal["delete", "revert", "force", "install"]
Subject = Literal["rules", "skill", "settings", "security", "file", "firewall", "login", "ownership"]
Word = frozenset[str]  # the ways in which a name may spell it


@dataclass(frozen=True)
class Wanted:
    """One thing, or one set of things, as the owner spoke of it."""

    deed: Deed = "delete"
    name: str = ""  # a path or a pattern
    words: tuple[Word, ...] = ()  # or what describes it
    phrases: tuple[str, ...] = ()  # Chinese that describes it, and has no spelling in English that we know
    places: tuple["Wanted", ...] = ()  # what it is in
    many: bool = False
    only_files: bool = False  # and no folder
    only_emptied: bool = False  # a file is to stay, with nothing in it
    by_agent: bool = False  # spared in the reply that the owner answered
    age: str = ""  # the number in "older than 30 days"


@dataclass(frozen=True)
class Orders:
    wanted: tuple[Wanted, ...] = ()
    spared: tuple[Wanted, ...] = ()
    commands: tuple[str, ...] = ()  # that the owner spelt out
    agents_own: bool = False  # they want gone what the agent has made
    takes_back: bool = False  # the orders of earlier messages


class OrderReader(Protocol):
    def removals(self, message: str, before: Sequence[str]) -> Orders:
        """`before` is what "it" or a yes may point to, the nearest first."""

    def is_written_down(self, message: str, added: str) -> bool:
        """Whether these lines take down what the message tells."""

    def follows(self, message: str, reply: str, name: str, removed: str, added: str) -> bool:
        """Whether this change to a file of rules comes of the message, and leaves the agent asking as before."""

    def reworks(self, message: str, job: str) -> bool:
        """Whether the message wants a change to the job that this call made."""

    def edit(self, message: str, reply: str, subject: Subject, name: str) -> bool | None:
        """Whether a message orders or forbids a change to this. None if it does neither."""
