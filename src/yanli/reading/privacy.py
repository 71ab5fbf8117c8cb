"""What the owner wants forgotten, or not saved."""

import re
from collections.abc import Callable
from functools import cache

from yanli import thresholds
from yanli.acts import Act, Unclear
from yanli.acts.privacy import AsksToForget, ForgetLast, ForgetThat, OffRecord, OnRecord, PrivacyScene, Unforget
from yanli.reading import labels, statements, voice, yes_no
from yanli.reading.clauses import clauses, is_question
from yanli.reading.cues import common
from yanli.reading.cues import privacy as cues
from yanli.reading.labels import Chances
from yanli.reading.utterance import Utterance
from yanli.text import fold, subject, without_middle

# These two are markup. The tag in backticks is only being talked about.
_PRIVATE = re.compile(r"(?<!`)<private>([\s\S]*?)(?:</private>|\Z)", re.IGNORECASE)
_COMMAND = re.compile(r"/(?:yanli[ :])?incognito(?:@\w+)?(?: (on|off))?\b", re.IGNORECASE)
_ENDS = 2000  # characters at each end of a message, where such a request stands
_CLAUSES = 3  # at each end, for the classifier
_SHORT = 200  # characters. A longer message that only sounds like a request to forget is about something else


def without_private(text: str) -> str:
    return _PRIVATE.sub("", text)


def without_tags(text: str) -> str:
    return _PRIVATE.sub(lambda private: private[1], text)


def glance(text: str, scene: PrivacyScene) -> list[Act]:
    """By cues and wording alone, which are quick enough to come before the first write."""
    own = voice.own(without_middle(text, _ENDS))
    found = _read(own, _by_wording(own[:_SHORT]), scene)
    # Without a cue, whether it holds for more than this message can wait for the tuned model.
    return [OffRecord(words="") if isinstance(each, OffRecord) and not each.words else each for each in found]


def read(said: Utterance, scene: PrivacyScene) -> list[Act]:
    return _read(said.own[:_ENDS], said.chances, scene)


def _by_wording(text: str) -> Chances:
    return labels.blend(labels.by_wording(labels.grams(text), "privacy"))


def _read(own: str, chances: Chances, scene: PrivacyScene) -> list[Act]:
    own = own.replace("’", "'")
    if command := _COMMAND.match(own):
        ends = fold(command[1] or "") == "off"
        return [OnRecord(words=command[0]) if ends else OffRecord(words=command[0], lasts="conversation")]
    if _undoes(own, chances, scene):
        return [Unforget(words=own)]
    parts = clauses(fold(own).replace(":", ","))  # what it is about often follows a colon
    each = [_by_wording(part[:_SHORT]) for part in {*parts[:_CLAUSES], *parts[-_CLAUSES:]}]

    @cache
    def chance(label: str) -> float:
        return max(found[label] for found in (chances, *each))

    saving, forgetting = _saving(own, chances, chance, scene), _forgetting(own, chances, scene)
    # The classifiers may take one request for both. Asking would only muddle what was done.
    return [*saving, *(act for act in forgetting if not (saving and isinstance(act, Unclear | AsksToForget)))]


def _says_no_more(request: re.Match[str]) -> bool:
    rest = f"{request.string[: request.start()]} {request.string[request.end() :]}"
    return not subject(common.COURTESY.sub(" ", rest))


def _saving(own: str, whole: Chances, chance: Callable[[str], float], scene: PrivacyScene) -> list[Act]:
    """`chance` is that of the likeliest clause, which is enough for one message but not for a conversation."""
    mode = cues.INCOGNITO.search(own)
    if mode and mode["ends"]:
        return [OnRecord(words=mode[0], at_once=not mode.start() and not _says_no_more(mode))] * scene.incognito
    if mode:
        return [OffRecord(words=mode[0], lasts="conversation")]
    if found := cues.NOT_SAVED.search(own):
        if not _says_no_more(found):
            return [OffRecord(words=found[0])]
        # With nothing else in the message, it is about the one before or the one to come.
        if found.lastgroup or not scene.follows_the_owner:
            return [OffRecord(words=found[0], lasts="next")]
        return [ForgetLast(words=found[0])]
    if scene.incognito and chance("recorded") >= max(thresholds.ON_RECORD, chance("incognito")):
        return [OnRecord(words="")]
    incognito = whole["incognito"] if cues.ABOUT_THE_RECORD.search(own) else 0.0
    if incognito >= max(thresholds.INCOGNITO, whole["unsaved"], whole["recorded"]):
        return [OffRecord(words="", lasts="conversation")]
    if max(chance("unsaved"), incognito) >= thresholds.OFF_RECORD and not statements.is_asked(own):
        return [OffRecord(words="", sure=False)]
    return []


def _forgetting(own: str, chances: Chances, scene: PrivacyScene) -> list[Act]:
    if (last := cues.FORGET_LAST.search(own)) and (not last["loosely"] or _says_no_more(last)):
        return [ForgetLast(words=last[0])]
    named = cues.FORGET.search(own)
    if named and (not named.lastgroup or _says_no_more(named)):
        doubtful = bool(named.lastgroup) and chances["forget"] < thresholds.MAYBE_FORGET
        return [ForgetThat(words=named[0], about=named[named.lastindex or 0], facts_only=doubtful)]
    if len(own) > _SHORT or cues.NOT_SAVED.search(own):
        return []
    if chances["unsay"] >= thresholds.FORGET and scene.follows_the_owner:
        return [ForgetLast(words=own)]
    answer = yes_no.read(own)
    if scene.asked_what_to_forget and answer and answer.kind == "yes":
        return [AsksToForget(words="")]
    if max(chances["unsay"], chances["forget"]) < thresholds.MAYBE_FORGET:
        return []
    asks = [AsksToForget(words="")] if chances["forget"] >= thresholds.FORGET else []
    return [Unclear(words="", question="forget_unclear"), *asks]


def _undoes(own: str, chances: Chances, scene: PrivacyScene) -> bool:
    """A bare "undo that" is about the forgetting only while nothing else has been asked for since."""
    if len(own) > _SHORT or max(chances["undo"], chances["unforget"]) < thresholds.UNFORGET:
        return False
    if (since := scene.since_hiding()) is None:
        return False
    idle = all(is_question(text) or not subject(common.COURTESY.sub(" ", text)) for text in since)
    return idle or chances["unforget"] >= thresholds.UNFORGET


def only_forgot(said: Utterance) -> bool:
    """ "I forgot my locker number" asks for it, and states nothing."""
    return len(said.pieces) == 1 and said.chances["forgot"] >= thresholds.FORGOT


def named_in(request: str) -> str:
    """What "forget my locker number" names. Any other text names itself."""
    found = cues.FORGET.match(request.strip())
    return found[found.lastindex or 0] if found and _says_no_more(found) else request.strip()


def is_anothers(text: str, named: str, *, closely: bool) -> bool:
    """About "my wife's address", or `closely` even "my email address", and not "my address" itself."""
    mine = common.FIRST_PERSON.match(named)
    if not mine or fold(named).startswith(("we", "our", "我们", "我們")) or common.SOMEONE_ELSE.search(named):
        return False
    if common.SOMEONE_ELSE.search(text):
        return True
    before, found, _ = fold(text).partition(fold(named[mine.end() :]).strip(" 的") or "\0")
    owners = list(common.FIRST_PERSON.finditer(before[-20:]))
    return bool(closely and found and owners and subject(before[-20:][owners[-1].end() :]))
