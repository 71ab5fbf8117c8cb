"""What the owner wants forgotten, or not saved."""

from yanli.acts import Act
from yanli.acts.privacy import AsksToForget, ForgetThat, PrivacyScene
from yanli.memory.forget import spoken_request
from yanli.reading.cues import privacy as cues
from yanli.reading.utterance import Utterance


def read(said: Utterance, scene: PrivacyScene) -> list[Act]:
    """A message with one of these acts states no fact and starts nothing."""
    about = spoken_request(said.text)
    return [ForgetThat(words="", about=about)] if about else []


def mentions(said: Utterance) -> list[Act]:
    return [AsksToForget(words="")] if cues.SPEAKS_OF_FORGETTING.search(said.own) else []
