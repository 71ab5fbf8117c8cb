"""What the reader hands to the four parts, and the scenes that they hand to the reader. No prose is read here."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Act:
    """One thing that an utterance does. A guess never approves, lifts, erases, retires or interrupts.

    Acts are stored, so they name other records by id: forgetting a record must leave no copy of it here.
    A field with `repr=False` is not stored.
    """

    words: str  # the words that it rests on
    sure: bool = True


@dataclass(frozen=True, kw_only=True)
class Unclear(Act):
    """The words could mean several things, so the agent is told to ask."""

    question: str  # a key in the wording
    sure: bool = False
