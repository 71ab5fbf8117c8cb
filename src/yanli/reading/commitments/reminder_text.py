"""What a reminder says: the thing itself, in the owner's words, so that it is understood when it comes."""

import re
from datetime import datetime

from yanli.acts.times import Moment
from yanli.language import values
from yanli.reading import yes_no
from yanli.reading.clauses import clauses
from yanli.reading.commitments import provisos, requests, which_time
from yanli.reading.commitments.requests import Request
from yanli.reading.commitments.topics import topic
from yanli.reading.cues import reminders as cues
from yanli.reading.cues import reports as report_cues
from yanli.reading.times import dates, moments
from yanli.text import HAN, clip, one_line, terms
from yanli.wording import Language, say

_EDGES = " ,，、:：;；.。!！?？-–—~～"
_SHORT, _ASIDE = 70, 150  # characters of what was said before


def of(request: Request, when: which_time.When, moment: Moment | None, earlier: str, now: datetime) -> str:
    """What it leans on follows in brackets, and after that what it waits on. `earlier` is the message before."""
    language: Language = "zh" if HAN.search(request.words) else "en"
    thing = thing_in(request, when.words, now)
    before = _tidy(requests.without_lengths(cues.REMIND.sub("", request.lead_in or earlier)))
    answer = yes_no.read(before)
    before = "" if answer and not topic(answer.rest) else before  # "fine", to what the agent had said
    leans = needs_context(thing) or bool(cues.POINTS_BACK.search(request.proviso))
    leans = leans or (len(topic(thing)) < 2 and bool(when.borrowed or when.event))  # "leave", an hour before what?
    if moment and moment.repeat and len(topic(thing)) > 1 and not request.lead_in:
        leans = False  # one day's remark would come with it every day
    aside = _to_the_point(before, f"{thing} {request.proviso}") if topic(before) and leans else ""
    if cues.WAKES.search(request.words) and not cues.WAKES.search(thing):
        thing, aside = say("thing_wake_up", language), thing or aside
    elif not thing and request.proviso and provisos.kind(request.proviso) == "unless":
        thing = say("thing_follow_up", language)
    elif not thing:
        noun = cues.THE_NOUN.search(request.noun)  # "alarm", without its "set" or "on"
        otherwise = noun[noun.lastgroup] if noun and noun.lastgroup else say("thing_time_is_up", language)
        if not noun and moment and (moment.repeat or topic(request.words, cues.POLITE)):
            otherwise = _tidy(request.words)  # more was meant than a timer, and it was not made out
        thing, aside = aside or request.proviso or otherwise, ""
    proviso = _with_dates(request.proviso, moment, now) if request.proviso != thing else ""
    thing, aside = (_with_dates(each, moment, now) for each in (thing, re.sub("[()（）]", " ", aside)))
    return bracketed(thing, aside, _tidy(proviso))


def needs_context(thing: str) -> bool:
    """It is a bare verb, or points at something: "print", "chase her". A remark after it does not count."""
    first = next(iter(clauses(thing)), "")
    verbs = (report_cues.DEEDS, report_cues.CHASES, cues.GETS_READY)
    return bool(cues.POINTS_BACK.search(first)) or not topic(thing, *verbs)


def _to_the_point(before: str, request: str) -> str:
    """Of a long message, one sentence: that which names the person meant, or has most to do with it, or is last."""
    if len(before) <= _SHORT:
        return before.replace(".,", ".")
    wants_a_name = bool(cues.A_PERSON.search(request))

    def fit(sentence: str) -> tuple[bool, int]:
        return wants_a_name and bool(values.names(sentence)), len(topic(sentence) & topic(request))

    every = [_tidy(each) for each in re.split(r"[.!?],? |[。！？]", before) if topic(each)]
    return clip(max(reversed(every), key=fit, default=before), _ASIDE)


def bracketed(thing: str, *asides: str) -> str:
    if not (asides := tuple(filter(None, asides))):
        return thing
    return f"{thing}（{'；'.join(asides)}）" if HAN.search(thing) else f"{thing} ({'; '.join(asides)})"


def thing_in(request: Request, used: str, now: datetime) -> str:
    """Without the asking, and without the words that were `used` for its time."""
    named, what = request.named, cues.REMIND.sub("，" if HAN.search(request.what) else ",", request.what)
    is_only_when = requests.opening(named).strip() and what and not request.noun  # "at 9 London time to…"
    is_only_when = is_only_when or (what and named.split()[:1] in (["at"], ["on"], ["in"], ["after"], ["before"]))
    named = _without_times(cues.FOR_AN_HOUR.sub("at", named), None, now)
    runs_on = bool(what) and request.named + request.what[:2] in request.words  # with no comma between them
    if is_only_when and not _begins_the_thing(named, runs_on=runs_on):
        named = ""
    named = requests.without_lengths(named) if request.noun else named
    if not cues.A_STATEMENT.search(what) or what.lstrip().startswith("to "):
        what = _without_times(what, used, now)
    if which_time.is_rung(request) or (moments.ahead(used) and moments.ahead(what)):
        what = requests.without_lengths(what)
    if is_only_when and named and runs_on:  # "at 9 take the dog | to the vet"
        named, what = "", one_line(f"{named} {what}").replace(" :", ":")
    both = [_tidy(cues.LEADS_TO_THE_THING.sub("", each)) for each in (named, what)]
    return ", ".join(each for each in both if topic(cues.POLITE.sub(" ", each)) or _is_a_deed(each, what))


def _begins_the_thing(words: str, *, runs_on: bool) -> bool:
    """What is left beside the time: "ring the vet" and "for his drops", but not "at work" or a stray word."""
    if cues.SAYS_WHEN_OR_WHERE.match(words) or not topic(words, cues.POLITE):
        return False
    return not runs_on or len(cues.POLITE.sub(" ", words).split()) > 1


def _is_a_deed(words: str, what: str) -> bool:
    """ "Check on it" has no word that tells one reminder from another, and yet says what to do."""
    return bool(words) and words in what and bool(what.lstrip().startswith("to ") or len(HAN.findall(words)) > 1)


def _without_times(text: str, used: str | None, now: datetime) -> str:
    """Those that were `used`, or all. One that says which thing is meant stays: "tomorrow's meeting", 明天的会."""
    spent = set(terms(moments.in_figures(used or ""))) | {"at", "on", "by", "in", "the"}
    for start, end in reversed(requests.times_in(text, now)):
        says_which = text[end:].startswith(("'s", "’s", "的")) and not text[end:].startswith(("的话", "的时候"))
        if not says_which and (used is None or set(terms(moments.in_figures(text[start:end]))) <= spent):
            rest = re.sub("^[之以]?[前内]", "", text[end:])
            is_the_end = moments.repetition(used or text) and not moments.names_a_time(text[start:end])
            text = (cues.BEFORE_THE_LAST_DAY.sub("", text[:start]) if is_the_end else text[:start]).rstrip() + rest
    return text


def _with_dates(text: str, moment: Moment | None, now: datetime) -> str:
    """ "Tomorrow" would be wrong on any later day, so it becomes its date. A weekday can stay."""
    if moment and (moment.repeat or moment.at.date() == now.date()):
        return text
    for each in dates.find(text, now.date()):
        if (
            each.relative
            and each.first == each.last
            and not moments.is_bare_weekday(each.phrase)
            and each.phrase in text
        ):
            day, part = each.first, "".join(re.findall("[早晚]", each.phrase))
            date = f"{day.month}月{day.day}日{part}" if HAN.search(each.phrase) else f"{day.day} {day:%B}"
            text = text.replace(each.phrase, f"by {date}" if each.phrase.startswith("in ") else date, 1)
    return text


def _tidy(words: str) -> str:
    """Without the courtesies at its ends."""
    words = one_line(words).strip(_EDGES)
    while end := next((each for each in cues.POLITE.finditer(words) if _is_at_an_end(each)), None):
        words = (words[: end.start()] + words[end.end() :]).strip(_EDGES)
    return words


def _is_at_an_end(found: re.Match[str]) -> bool:
    opens = found.start() == 0 and (found[0].lower() != "no" or found.string[2:3] == ",")
    return opens or found.end() == len(found.string)
