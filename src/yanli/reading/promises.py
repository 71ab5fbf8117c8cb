"""What the agent promises in a reply, and its word that it has kept a promise."""

from datetime import datetime

from yanli.acts import Act
from yanli.acts.initiative import KeepPromise, Promise
from yanli.acts.times import Moment
from yanli.errors import YanliError
from yanli.reading.clauses import sentences
from yanli.reading.commitments.jobs import asks_for_work
from yanli.reading.commitments.topics import topic
from yanli.reading.cues import Cue
from yanli.reading.cues import promises as cues
from yanli.reading.cues import reminders as reminder_cues
from yanli.reading.cues import times as time_cues
from yanli.reading.cues import unasked as unasked_cues
from yanli.reading.times import moments, repeats
from yanli.store.schedules import DAILY
from yanli.text import both_ends, fold


def read(reply_text: str, request_text: str, promise_part: str, claim_part: str, now: datetime) -> list[Act]:
    """The two parts are those of the reply that look like a promise and like a claim to be done. Each may be empty."""
    if not (promise_part or claim_part) or _is_ghostwritten(reply_text, request_text):
        return []
    if not promise_part:
        return [KeepPromise(words=claim_part)]
    if cues.A_DRAFT.search(promise_part):
        return []
    request = both_ends(request_text, 400)
    # After "OK", what follows is mostly the owner's own words said back, so the agent has to undertake it outright.
    doer = cues.UNDERTAKES if cues.ACKNOWLEDGES.match(promise_part) else cues.A_DOER
    undertaken = (each for each in sentences(promise_part) if _is_undertaken(fold(each), doer))
    found = (_promise(sentence, request, now) for sentence in undertaken)
    return [*sorted(filter(None, found), key=lambda each: each.when is None)[:1]]


def _is_undertaken(words: str, doer: Cue) -> bool:
    """To advise the owner, to agree to a way of doing things or to stand by is to undertake nothing."""
    if cues.A_MANNER.search(words):
        return False
    is_for_the_owner = cues.ADVISES.search(words) or cues.UP_TO_THE_OWNER.search(words)
    return bool(cues.UNDERTAKES.search(words) or (doer.search(words) and not is_for_the_owner))


def _promise(sentence: str, request: str, now: datetime) -> Promise | None:
    """Only work for later is one."""
    words, when = fold(sentence), _when(sentence, now)
    if when and when.repeat:
        is_promise = _is_a_new_routine(when, request)
    elif cues.A_SETTING.search(words):
        is_promise = False
    elif when:
        is_promise = True
    else:
        is_for_later = cues.REPORTS_BACK.search(words) or moments.names_a_day(words)
        is_promise = bool(is_for_later and cues.UNDERTAKES.search(words)) and not (
            cues.RIGHT_NOW.search(words) or cues.UP_TO_THE_OWNER.search(words)
        )
    about = topic(sentence, unasked_cues.OF_ANY_MATTER, cues.REPORTS_BACK)
    names_its_subject = len(about) > 1 and (len(about) > 4 or not about.isdisjoint(topic(request)))
    waits = bool(cues.ON_A_CONDITION.search(words))
    return Promise(words=sentence, when=when, leans=not names_its_subject, waits=waits) if is_promise else None


def _when(sentence: str, now: datetime) -> Moment | None:
    words = time_cues.NAMES_THE_THING.sub(" ", sentence)
    try:
        return repeats.read(words, now)
    except YanliError:  # it is kept once, at least
        return moments.moment(words, now)


def _is_a_new_routine(when: Moment, request: str) -> bool:
    """And not a change to one that runs already. "Every day" alone is one only if the owner asked for that."""
    asks = cues.ASKS_FOR_A_DELIVERY.search(request) or reminder_cues.REMIND.search(request) or asks_for_work(request)
    if asks and moments.repetition(request):
        return True
    return (when.timed or when.repeat != DAILY) and not cues.ADJUSTS.search(request)


def _is_ghostwritten(reply: str, request: str) -> bool:
    """The "I" of a draft or a translation is not the agent."""
    if any(found["letter"] for found in cues.A_DRAFT.finditer(reply[:20_000])):
        return True
    return bool(cues.ASKS_FOR_WORDS.search(both_ends(request, 400)) and not cues.WILL_WRITE.search(reply[:200]))
