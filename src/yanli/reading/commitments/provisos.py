"""The event or condition that a reminder waits on. It stands last in the reminder's text, in brackets."""

import re
from datetime import datetime
from typing import Literal

from yanli import thresholds
from yanli.acts.initiative import ComeUp, CommitmentScene
from yanli.reading.clauses import clauses, is_question
from yanli.reading.commitments import edits
from yanli.reading.commitments.topics import topic
from yanli.reading.cues import common
from yanli.reading.cues import reminders as cues
from yanli.reading.times import moments, phrases, repeats
from yanli.store.items import Item
from yanli.text import HAN, fold, size, terms

Kind = Literal["event", "unless", "if"]  # "unless" waits on something that may yet happen, and is then not needed
_LONGEST = 120  # characters
_BESIDES = 3  # words


def cut(request: str, ask: tuple[int, int], now: datetime) -> tuple[str, str]:
    """The request without its proviso, and the proviso."""
    for start, end in _spans(request, ask, now):
        words = request[start:end].strip(" ,，")
        if len(words) <= _LONGEST and (
            topic(_without_marks(words)) or _gist(words)[0] or common.NEGATION.search(words)
        ):
            is_all = start >= ask[1] and not topic(request[ask[1] : start] + request[end:]) and HAN.search(words)
            return (request, "") if is_all and kind(words) == "event" else (request[:start] + request[end:], words)
    return request, ""


def _spans(request: str, ask: tuple[int, int], now: datetime) -> list[tuple[int, int]]:
    found = []
    for mark in cues.OPENS_A_PROVISO.finditer(request):
        start, is_condition = mark.start(), mark["condition"] or mark["condition_zh"]
        stop = cues.ENDS_A_PROVISO.pattern.search(request, mark.end())
        end = stop.end() if stop else len(request)
        if any(first < start + bool(mark["beside"]) and mark.end() < last for first, last in phrases.find(request)):
            continue  # "the Friday before Christmas", "周一到周五"
        is_asked = cues.ASKS_WHETHER.search(request[:start]) and not common.NEXT_TIME.match(request, start)
        if is_asked or (mark["beside"] and moments.length(request[:start][-20:])):
            continue
        if mark["beside"] and moments.ahead(request[: mark.end()][-30:]):  # "the night before I go"
            continue
        if start < ask[0]:
            if mark["condition_zh"]:  # its subject and its time may come first: 周五前李姐要是没回
                start -= len(re.split("[,，。；;!！ ]", request[:start])[-1])
            opens_a_clause = not topic(cues.POLITE.sub(" ", re.split("[,.;!?，。；]", request[:start])[-1]))
            between = request[end : ask[0]]
            is_near = not topic(cues.POLITE.sub(" ", between)) and not re.search("[.!。！]", between)
            if (is_near or is_condition) and (opens_a_clause or not mark["beside"]):
                found.append((start, min(end, ask[0])))
        elif not topic(request[ask[1] : start]):  # between the asking and the thing
            thing = cues.ENDS_BEFORE_THE_THING.pattern.search(request, mark.end())
            found.append((start, min(end, thing.end()) if thing and not mark["condition_zh"] else end))
        elif is_condition or not repeats.names_any(request[:start], now):
            found.append((start, end))
    if (last := cues.CLOSES_A_PROVISO.search(request[: ask[0]][-_LONGEST:])) and HAN.search(last[0]):
        start = request.rindex(last[0], 0, ask[0])
        is_marked = re.search("的[话話]$|就", request[start : ask[0]]) or repeats.names_any(last[0], now)
        says_when = moments.length(moments.closing(fold(last[0]))) and not cues.AFTER_AN_EVENT.search(last[0])
        end = start + len(last[0])
        says_when = says_when or any(span[0] <= start and end <= span[1] for span in phrases.find(request))
        says_when = says_when or phrases.is_only_a_time(last[0])
        found += [(start, end)] if (is_marked if last["condition"] else not says_when) else []
    return found


def kind(proviso: str) -> Kind:
    mark = cues.OPENS_A_PROVISO.search(proviso)
    is_condition = (mark and (mark["condition"] or mark["condition_zh"])) or proviso.endswith(("的话", "的話"))
    is_negated = common.NEGATION.search(proviso)
    if re.search("unless|除非", fold(proviso)) or (is_negated and (is_condition or not mark)):
        return "unless"
    return "if" if is_condition else "event"


def of(text: str) -> str:
    """The proviso in a reminder's text. One that begins "下次…" may be its own."""
    last = cues.ITS_PROVISO.search(text)
    if last and (cues.OPENS_A_PROVISO.search(last["words"]) or cues.CLOSES_A_PROVISO.search(last["words"])):
        return last["words"]
    return text if HAN.match(text) and cues.OPENS_A_PROVISO.match(text) else ""


def come_up(text: str, scene: CommitmentScene) -> list[ComeUp]:
    """Sure where the message says that the very thing is happening, and a guess where it is about to."""
    waiting = [
        (item, proviso) for item in scene.items() if _may_come_up(item, scene.now) and (proviso := of(item.text))
    ]
    said = [each for each in clauses(cues.A_PATH.sub(" ", text)) if not cues.NOT_NOW.search(each)] if waiting else []
    said += [cues.A_PATH.sub(" ", text)] if said and len(clauses(text)) == 2 and size(text) < _LONGEST else []
    found = []
    for item, proviso in waiting:
        fits = [fit for each in said if kind(proviso) != "unless" and (fit := _fit(proviso, item, each))]
        if fits:
            always = (mark := common.NEXT_TIME.search(proviso)) and mark["always"]
            found.append(ComeUp(words=text, item=item.id, sure="sure" in fits, stays=bool(always)))
    return found


def _may_come_up(item: Item, now: datetime) -> bool:
    """ "When I get to the office on Friday" is not about Thursday."""
    is_the_day = edits.due_of(item, now).date() == now.date()
    return item.kind == "reminder" and not item.nudges and is_the_day


def _fit(proviso: str, item: Item, clause: str) -> Literal["sure", "guess"] | None:
    words = _without_marks(proviso)
    (happens, things), (happening, named) = _gist(words[:5] if proviso == item.text else words), _gist(clause)
    share = len(things & named) / len(things) if things else float(bool(happens & happening))
    besides = sum(1 if word.isascii() else 0.5 for word in named - things)  # Chinese is counted in pairs
    if share < thresholds.ABOUT_AN_OCCASION:
        return None
    if happens == {"mention"}:
        return "sure" if share >= thresholds.IS_THE_OCCASION else None
    if besides > _BESIDES or (cues.ASKS_HOW.search(clause) and not clause.startswith("what")):
        return None
    done, moves = _deeds(clause, things), happens & {"arrive", "go", "leave", "finish"}
    if not happens:  # a deed that has no other name, so the clause has to open with it
        is_it = _first_word(clause) == _first_word(words)
        return None if share < 1 or not (is_it or "go" in done) else "sure" if is_it and besides <= 1 else "guess"
    same = happens & done or ("go" in happens and "arrive" in done)
    is_later = moves and cues.LATER_ON.search(clause)
    if same and share >= thresholds.IS_THE_OCCASION and not is_later and (things or not is_question(clause)):
        return "sure"
    is_near = done & ({"arrive", "go"} if moves else {"seek"} if "book" in happens else set())
    return "guess" if (same or is_near) and share >= thresholds.IS_THE_OCCASION else None


def _deeds(clause: str, things: set[str]) -> set[str]:
    """What the clause itself asks for or reports: "deploy it", and not "fix the deploy script"."""
    words, found = fold(clause).strip(), set()
    for verb in cues.HAPPENINGS.finditer(words):
        before = words[: verb.start()]
        others = _gist(cues.LEADS_UP_TO_IT.sub(" ", cues.POLITE.sub(" ", before)))[1] - things
        is_a_deed = things or cues.FOLLOWS_A_DEED.match(words[verb.end() :])
        if is_a_deed and not others and not cues.MAKES_IT_A_NOUN.search(before):
            found.add(str(verb.lastgroup))
    return found


def _first_word(words: str) -> list[str]:
    return terms(cues.LEADS_UP_TO_IT.sub(" ", cues.POLITE.sub(" ", moments.without(fold(words)))))[:1]


def _without_marks(proviso: str) -> str:
    return re.sub("的?[时時]候?$|[之以]?[前后後]$|的[话話]$", "", cues.OPENS_A_PROVISO.sub(" ", proviso)).strip()


def _gist(words: str) -> tuple[set[str], set[str]]:
    """What happens, and to what. The several names of one thing count as one."""
    words = fold(words).strip()
    places = {str(each.lastgroup) for each in cues.PLACES.finditer(re.sub(r"\bwork(?:ing)? on\b", "", words))}
    happens = {str(each.lastgroup) for each in cues.HAPPENINGS.finditer(words)}
    rest = topic(cues.PLACES.sub(" ", cues.HAPPENINGS.sub(" ", words)), cues.ANY_OCCASION)
    return happens, places | {word for word in rest if len(word) > 1 or not places}
