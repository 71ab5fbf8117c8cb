"""Whom and what a text is about."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from yanli.language.meaning import Meaning
from yanli.store.subjects import Kind, Subject
from yanli.store.turns import Turn


@dataclass(frozen=True)
class Introduced:
    name: str
    kind: Kind
    others: tuple[str, ...] = ()  # its other names. A relation is one such as "@mother"


class SubjectReader(Protocol):
    def introduced(self, meaning: Meaning, text: str, *, at_work: bool) -> list[Introduced]: ...

    def as_named(self, name: str) -> Introduced | None: ...

    def named_in(self, text: str, known: Sequence[Subject]) -> list[Subject]: ...

    def understood_subject(self, words: str, run: Sequence[Turn], known: Sequence[Subject]) -> Subject | None: ...

    def leaves_out_who(self, text: str) -> bool: ...

    def means_this_project(self, text: str) -> bool: ...

    def spellings(self, name: str) -> list[str]: ...

    def aliases_in(self, text: str) -> list[str]: ...
