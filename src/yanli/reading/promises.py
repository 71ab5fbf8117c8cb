"""What the agent promises in a reply, and its word that it has kept a promise."""

from datetime import datetime

from yanli.acts import Act
from yanli.acts.initiative import KeepPromise, Promise
from yanli.errors import YanliError
from yanli.reading.commitments.topics import topic
from yanli.reading.cues import commitments as cues
from yanli.reading.cues import times as time_cues
from yanli.reading.times import moments, repeats
from yanli.text import both_ends


def read(reply_text: str, request_text: str, promise_part: str, claim_part: str, now: datetime) -> list[Act]:
    """The two parts are those of the reply that look like a promise and like a claim to be done. Each may be empty."""
    if not (promise_part or claim_part) or _is_ghostwritten(reply_text, request_text):
        return []
    if not promise_part:
        return [KeepPromise(words=claim_part)]
    words = time_cues.NAMES_THE_THING.sub(" ", promise_part)
    try:
        when = repeats.read(words, now)
    except YanliError:  # it is kept once, at least
        when = moments.moment(words, now)
    if cues.A_DRAFT.search(promise_part) or (not when and cues.NO_PROMISE.search(promise_part)):
        return []
    return [Promise(words=promise_part, when=when, leans=len(topic(promise_part)) < 2)]


def _is_ghostwritten(reply: str, request: str) -> bool:
    """The "I" of a draft or a translation is not the agent."""
    if any(found["letter"] for found in cues.A_DRAFT.finditer(reply[:20_000])):
        return True
    return bool(cues.ASKS_FOR_WORDS.search(both_ends(request, 400)) and not cues.WILL_WRITE.search(reply[:200]))
