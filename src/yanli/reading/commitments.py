"""Reminders, watches and answers to notices."""

from collections.abc import Sequence

from yanli.acts import Act
from yanli.acts.initiative import CommitmentScene, HeardCommitment
from yanli.reading.utterance import Utterance


def read(said: Utterance, scene: CommitmentScene, earlier: Sequence[Act]) -> list[Act]:
    """`earlier` is what the other readers have found in the message."""
    own = " ".join(said.own.split()) if len(said.own) < 2000 else ""
    return [HeardCommitment(words="", own=own, chances=said.chances, vector=said.vector)]
