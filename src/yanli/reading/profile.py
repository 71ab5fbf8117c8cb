"""What the owner says of themselves, sorted into the twelve answers."""

from collections.abc import Sequence

from yanli.acts import Act
from yanli.acts.profile import HeardProfile, ProfileScene
from yanli.language.meaning import Meaning
from yanli.reading.utterance import Utterance


def read(meaning: Meaning, said: Utterance, scene: ProfileScene, earlier: Sequence[Act]) -> list[Act]:
    """`earlier` is what the other readers have found in the message."""
    own = " ".join(said.own.split()) if len(said.own) < 2000 else ""
    return [HeardProfile(words="", own=own, chances=said.chances)]
