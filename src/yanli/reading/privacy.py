"""What the owner wants forgotten, or not saved."""

import re
from collections.abc import Mapping

from yanli import thresholds
from yanli.acts import Act, Unclear
from yanli.acts.privacy import (
    AsksToForget,
    ForgetLast,
    ForgetThat,
    Nearness,
    OffRecord,
    OnRecord,
    PrivacyScene,
    Tone,
    Unforget,
)
from yanli.language import values
from yanli.reading import labels, statements, voice, yes_no
from yanli.reading.clauses import clauses, is_question, sentences
from yanli.reading.cues import common
from yanli.reading.cues import privacy as cues
from yanli.reading.labels import Chances
from yanli.reading.permissions import orders
from yanli.reading.utterance import Utterance
from yanli.text import fold, remembered, subject, subject_words, without_middle

# These two are markup. The tag in backticks is only being talked about.
_PRIVATE = re.compile(r"(?<!`)<private>([\s\S]*?)(?:</private>|\Z)", re.IGNORECASE)
_COMMAND = re.compile(r"/(?:yanli[ :])?incognito(?:@\w+)?(?: (on|off))?\b", re.IGNORECASE)
_ENDS = 2000  # characters at each end of a message, where such a request stands
_CLAUSES = 3  # at each end, for the classifier
_REASON = 3  # words
_LONG = 600  # characters. A longer message may be a document about memory, so only its ends count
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
    return _read(said.own[:_ENDS], said.chances, scene, by_model=any(each.by_model for each in said.pieces))


@remembered
def _by_wording(text: str) -> Chances:
    return labels.blend(labels.by_wording(labels.grams(text), "privacy"))


def _read(own: str, chances: Chances, scene: PrivacyScene, *, by_model: bool = False) -> list[Act]:
    own = own.replace("’", "'")
    if command := _COMMAND.match(own):
        ends = fold(command[1] or "") == "off"
        return [OnRecord(words=command[0]) if ends else OffRecord(words=command[0], lasts="conversation")]
    if _undoes(own, chances, scene):
        return [Unforget(words=own)]
    parts = clauses(fold(own).replace(":", ","))  # what it is about often follows a colon
    by_clause = {part: _by_wording(part[:_SHORT]) for part in {*parts[:_CLAUSES], *parts[-_CLAUSES:]}}
    saving, forgetting = _saving(own, chances, by_clause, scene, by_model=by_model), _forgetting(own, chances, scene)
    # The classifiers may take one request for both. Asking would only muddle what was done.
    return [*saving, *(act for act in forgetting if not (saving and isinstance(act, Unclear | AsksToForget)))]


def _says_no_more(request: re.Match[str]) -> bool:
    rest = f"{request.string[: request.start()]} {request.string[request.end() :]}"
    return not subject(common.COURTESY.sub(" ", rest))


def _is_out_of_date(request: re.Match[str]) -> bool:
    """ "Forget my locker number, I've moved": all that follows is that it no longer holds, with no new value."""
    before, after = request.string[: request.start()], request.string[request.end() :]
    is_a_reason = len(clauses(after)) == 1 and len(subject_words(after)) <= _REASON and cues.NO_LONGER_SO.search(after)
    return bool(is_a_reason) and not (subject(common.COURTESY.sub(" ", before)) or values.find(after))


def _may_mean_it(request: re.Match[str]) -> bool:
    """Beside a new task or question, "forget my idea" means to disregard it. Otherwise the agent has to ask."""
    rest = clauses(f"{request.string[: request.start()]}, {request.string[request.end() :]}")
    return not any(is_question(each) or orders.is_a_task(each) for each in rest)


def _saving(
    own: str, whole: Chances, by_clause: Mapping[str, Chances], scene: PrivacyScene, *, by_model: bool
) -> list[Act]:
    """The likeliest clause is enough for one message, but not for a conversation."""

    def chance(label: str) -> float:
        return max(found[label] for found in (whole, *by_clause.values()))

    mode = cues.INCOGNITO.search(own)
    if mode and mode["ends"]:
        at_once = not mode.start() and not _says_no_more(mode)
        return [OnRecord(words=mode[0], at_once=at_once)] if scene.incognito else []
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
    # By wording, "this one is for the record" looks the same. The tuned model needs no word against keeping.
    against = bool(cues.AGAINST_KEEPING.search(own))
    unsaved = against and any(_is_against_saving(part, each) for part, each in by_clause.items())
    if len(own) <= _LONG and (by_model or against):
        unsaved = unsaved or _is_against_saving(own, whole) or incognito >= thresholds.OFF_RECORD
    return [OffRecord(words="", sure=False)] if unsaved and not statements.is_asked(own) else []


def _is_against_saving(text: str, chances: Chances) -> bool:
    """To the classifiers, "this is not your task" has the shape of such a request."""
    bar = thresholds.OFF_RECORD if cues.ABOUT_THE_RECORD.search(text) else thresholds.OFF_RECORD_IN_OTHER_WORDS
    return chances["unsaved"] >= bar


def _forgetting(own: str, chances: Chances, scene: PrivacyScene) -> list[Act]:
    if (last := cues.FORGET_LAST.search(own)) and (not last["loosely"] or _says_no_more(last)):
        return [ForgetLast(words=last[0])]
    named = cues.FORGET.search(own)
    if named and (not named.lastgroup or _says_no_more(named) or _is_out_of_date(named)):
        doubtful = bool(named.lastgroup) and chances["forget"] < thresholds.MAYBE_FORGET
        return [ForgetThat(words=named[0], about=named[named.lastindex or 0], facts_only=doubtful)]
    if len(own) > _SHORT or cues.NOT_SAVED.search(own):
        return []
    if chances["unsay"] >= thresholds.FORGET and scene.follows_the_owner:
        return [ForgetLast(words=own)]
    if scene.asked_what_to_forget and yes_no.is_yes(own):
        return [AsksToForget(words="")]
    if max(chances["unsay"], chances["forget"]) < thresholds.MAYBE_FORGET and not (named and _may_mean_it(named)):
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


def nearness(text: str, named: str) -> Nearness:
    """How well a text that has its words fits a request for "my address". Any fits a request that names no owner."""
    mine = common.FIRST_PERSON.match(named)
    if not mine or fold(named).startswith(("we", "our", "我们", "我們")):
        return Nearness.UNOWNED
    if _people(text) - _people(named):
        return Nearness.ANOTHERS
    thing = fold(named[mine.end() :]).strip(" 的") or "\0"
    before, found, after = fold(text).partition(thing)
    if not found:  # its words stand apart
        return Nearness.OWN_OF_A_KIND if common.FIRST_PERSON.search(text) else Nearness.OF_A_KIND
    phrase = cues.ENDS_A_PHRASE.sub("", before[-30:])
    owners = list(common.FIRST_PERSON.finditer(phrase))
    if subject(phrase[owners[-1].end() if owners else 0 :]) or cues.SAYS_WHICH.match(after):
        return Nearness.OWN_OF_A_KIND if owners else Nearness.OF_A_KIND
    return Nearness.OWN if owners else Nearness.UNOWNED


def _people(text: str) -> set[str]:
    return {word for each in common.SOMEONE_ELSE.finditer(text) for word in subject(each[0].partition("'")[0])}


def may_ask_to_forget(text: str) -> bool:
    return len(text) <= _SHORT and bool(cues.ABOUT_FORGETTING.search(text.replace("’", "'")))


def statements_in(text: str) -> list[str]:
    """Its sentences, and their clauses that could be sentences. Each stands in the text as it is."""
    return [part for sentence in sentences(text) for part in cues.NEW_STATEMENT.split(sentence) if part]


def in_plain_words(text: str) -> str:
    """Without the words that could be about anything, and with one word for every way of liking."""
    return cues.A_LIKING.sub(" like ", cues.SAYS_LITTLE.sub(" ", text))


def without_people(text: str) -> str:
    """A name stays."""
    return common.SOMEONE_ELSE.sub(lambda person: person[0] if "'" in person[0] else " ", text)


def tone(sentence: str) -> Tone:
    of_oneself = bool(common.FIRST_PERSON.search(sentence))
    return Tone(
        of_oneself=of_oneself or bool(common.SOMEONE_ELSE.search(sentence)),
        of_a_person=bool(cues.OF_A_PERSON.search(sentence)) and not of_oneself,
        builds_on=bool(cues.BUILDS_ON.search(sentence)),
        asks=is_question(sentence),
        goes_on=bool(cues.GOES_ON.search(sentence)),
        sensitive=" ".join(each[0] for each in common.SENSITIVE.finditer(sentence)),
    )
