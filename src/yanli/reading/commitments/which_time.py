"""Which of the times in a request is the reminder's. Where none is, there is none."""

import re
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from yanli.acts.initiative import Looseness
from yanli.acts.times import Moment
from yanli.reading.commitments import provisos, requests
from yanli.reading.commitments.requests import Request
from yanli.reading.commitments.topics import topic
from yanli.reading.cues import common
from yanli.reading.cues import reminders as cues
from yanli.reading.cues import times as time_cues
from yanli.reading.times import moments, repeats
from yanli.text import HAN, fold, one_line

_A_NAP = timedelta(hours=4)  # "wake me at 3" is this afternoon only if that is so near


@dataclass(frozen=True)
class When:
    words: str
    event: str = ""  # what the words count from
    borrowed: bool = False  # from a clause that does not ask for anything

    @property
    def loose(self) -> Looseness:
        if self.borrowed or cues.VAGUE_DAY.search(self.words):
            return "day"
        if not is_exact(self.words):
            return "hour"
        return "" if cues.HALF_OF_THE_DAY.search(self.words) or moments.length(self.words) else "half"


def of(request: Request, earlier: str, now: datetime) -> When:
    """`earlier` is what the request points back to."""
    lead_in, when, what, proviso = (
        time_cues.NAMES_THE_THING.sub(" ", moments.in_figures(each))
        for each in (", ".join(filter(None, [earlier, request.lead_in])), request.when, request.what, request.proviso)
    )
    if request.noun:
        when = _for_an_alarm(when, what if is_rung(request) else "", now)
    if cues.AFTER_AN_EVENT.search(f"{when} {proviso}".strip()):
        return When(f"{when} {proviso}".strip(), lead_in)
    if moments.ahead(when):
        return When(when, f"{lead_in} {what}")
    is_unset = not repeats.names_any(when.partition(";")[0], now)
    if moments.ahead(what) and is_unset:  # "about the exam an hour before, it's at 2"
        return When(" and ".join(requests.aheads_in(what)), requests.without_lengths(f"{lead_in} {what} {when}"))
    if (said := _in_the_proviso(proviso, now)) and not moments.names_a_day(when):
        day = moments.day_in(said, now) if moments.names_an_hour(when) and moments.names_an_hour(said) else ""
        when = f"{day or said} {when}"
    if repeats.names_any(when, now):
        words = _next_to_the_asking(when, what, now)
    elif proviso or provisos.of(request.what.strip()):
        return When(requests.closing(what) if provisos.kind(proviso) != "event" else "")
    elif repeats.names_any(what, now):
        words = f"{when} {what}"
    else:
        coming = _coming(lead_in, now)
        only_today = topic(what) and not moments.names_a_time(coming) and _is_today(coming, now)
        return When("" if only_today else f"{coming} {when}", borrowed=True)
    words = _on_waking(words, request, now)
    day = _day_from(lead_in, words, request, now)
    return When(
        f"on {day} {words}" if day.isascii() and day else f"{day} {words}",
        borrowed=bool(day) and not cues.THAT_DAY.search(request.words),
    )


def is_rung(request: Request) -> bool:
    """An alarm or a timer, which needs no subject."""
    noun = cues.THE_NOUN.search(request.noun)
    return bool(noun and noun.lastgroup)


def read(when: When, now: datetime) -> list[Moment]:
    """Raises `YanliError` for a repetition that cannot be kept."""
    words, event = one_line(when.words), one_line(when.event)  # a gap would part a day from its hour
    if cues.AFTER_AN_EVENT.search(words) and not moments.counts_from_its_own(words):
        named, length = moments.moment(_coming(event, now), now), moments.length(words)
        return [replace(named, at=named.at + length)] if named and length else []
    if len(several := requests.aheads_in(words)) > 1:
        return [moment for each in several for moment in read(When(each, event), now)]
    if (ahead := moments.ahead(words)) and not moments.repetition(event) and not moments.names_a_day(words):
        named = moments.moment(event, now)
        if not named:  # "an hour before my workout at 6" holds its own time
            return [*filter(None, [moments.moment(words, now)])] if not ahead.days else []
        at = named.at - ahead
        if own := moments.moment(words, now.replace(hour=0, minute=0)) if ahead.days else None:  # "the night before"
            at = datetime.combine(at, (own.at + ahead).time(), at.tzinfo)
        return [Moment(at, named.timed or bool(own))] if at > now else []
    each_time = (repeats.read(each, now) for each in moments.one_by_one(f"{event}, {words}" if ahead else words))
    return [each for each in each_time if each]


def with_shared_day(first: When, later: When, now: datetime) -> When:
    """A later request that names only a time of day takes the day of the one before."""
    words = later.words
    if moments.names_a_day(words) or moments.repetition(words) or not moments.names_a_time(words):
        return later
    daily = time_cues.DAILY.search(first.words) or time_cues.WORKDAYS.search(first.words)
    return replace(later, words=f"{daily[0] if daily else moments.day_in(first.words, now)} {words}")


def _for_an_alarm(when: str, what: str, now: datetime) -> str:
    """ "For 7" is at seven, and "for 25 minutes" is in 25 minutes."""
    when = cues.FOR_AN_HOUR.sub("at", when)
    if repeats.names_any(when, now) or moments.ahead(when) or cues.AFTER_AN_EVENT.search(when):
        return when
    return _as_a_delay(f"{when} {what}") or when


def _in_the_proviso(proviso: str, now: datetime) -> str:
    """ "By Wednesday" says when to look. "When I book the flight for June" does not."""
    if not proviso or common.NEXT_TIME.search(proviso):
        return ""
    if provisos.kind(proviso) != "event":
        proviso = cues.A_DAYS_LUNCH.sub("at lunch", proviso)
        days = [start for start, end in _says_when(proviso, now) if moments.names_a_day(proviso[start:end])]
        if len(days) > 1:  # "it is due on Monday, if it isn't here by Tuesday": the thing's own day comes first
            return proviso[days[-1] :]
        return proviso if repeats.names_any(proviso, now) else _as_a_delay(proviso)
    return " ".join(proviso[start:end] for start, end in _says_when(proviso, now))


def _says_when(words: str, now: datetime) -> list[tuple[int, int]]:
    """Where its times are, without those that say which thing is meant."""
    runs = requests.times_in(words, now)
    return [(start, end) for start, end in runs if not words.startswith("for", start) and words[end : end + 1] != "的"]


def _as_a_delay(words: str) -> str:
    """The length in "三天没回" or "a 20 minute timer" counts from now."""
    length = next(iter(requests.lengths_in(words)), "")
    return length and (f"过{length}" if HAN.search(length) else f"in {length.removeprefix('for ')}")


def is_exact(words: str) -> bool:
    """They name the hour, and not only a day or a part of one."""
    length = moments.length(words)
    return moments.names_an_hour(words) or bool(length and length < timedelta(1))


def _next_to_the_asking(when: str, what: str, now: datetime) -> str:
    """With what the end of the request adds to it."""
    repeat, closing = moments.repetition(when), moments.closing(what)
    has_day = moments.names_a_day(when)
    is_a_deed = not cues.A_STATEMENT.search(re.sub(r"^ *to \w+", "", what))
    if not has_day and not repeat and moments.repetition(closing):
        return f"{when} {closing}"
    # The clock in "to call mum at 5" is the reminder's. In "that the party is at 7" it is not.
    at_a_clock = closing and what.removesuffix(closing).endswith(("at ", "by "))
    if not moments.names_a_time(when) and is_a_deed and at_a_clock and not moments.names_a_day(what):
        when = f"{when} at {closing}"
    clock_follows = not moments.names_a_time(when.partition(";")[0])  # "on Monday, 9 am"
    if not has_day and not repeat and (clock_follows or (is_a_deed and _is_its_day(what, closing, now))):
        when = f"{when} {closing}"
    if repeat and not time_cues.WEEKLY.search(when):  # "every Sunday to plan for the next week" has no end
        ends = (found[0] for cue in (time_cues.LASTING, time_cues.ENDING) if (found := cue.search(what)))
        return " ".join([when, *(end for end in ends if not moments.names_a_time(end))])
    return when


def _is_its_day(what: str, closing: str, now: datetime) -> bool:
    """ "At 5 to call mum tomorrow" is tomorrow. "At 5 to book a table for tomorrow" is today."""
    is_a_day = moments.names_a_day(closing) and not moments.names_a_time(closing)
    return is_a_day and what.lstrip().startswith("to ") and not {"for", "about", "by", "before"} & {*what.split()}


def _on_waking(words: str, request: Request, now: datetime) -> str:
    if not cues.WAKES.search(request.words) and not (is_rung(request) and not topic(request.what)):
        return words
    named = moments.moment(words, now) if When(words).loose == "half" else None
    return f"{words} in the morning" if named and named.at.hour > 12 and named.at - now > _A_NAP else words


def _day_from(lead_in: str, words: str, request: Request, now: datetime) -> str:
    """ "Noor swims on Thursday, remind me to collect her at 6" is that day. "…at 8pm to pack" may be tonight."""
    if not lead_in or moments.names_a_day(words) or moments.repetition(words):
        return ""
    coming, named = _coming(lead_in, now), moments.moment(words, now)
    if not named or not moments.names_a_time(words):
        return ""
    if named.at.date() == now.date() and topic(request.what) and not cues.THAT_DAY.search(request.words):
        event = moments.moment(coming, now) if is_exact(coming) else None
        too_late = event and event.at.time() < named.at.time() and not cues.POINTS_BACK.search(request.what)
        if too_late or cues.GETS_READY.search(request.what):
            return ""
    repeats_on = time_cues.WEEKLY.search(coming) and not moments.names_a_time(coming)
    return coming if repeats_on else moments.day_in(coming, now)


def _coming(lead_in: str, now: datetime) -> str:
    """Its clauses that are not about the past. "I booked it for Friday" is about both."""
    kept = []
    for clause in lead_in.replace("，", ",").split(","):
        ahead = [
            clause[start:end] for start, end in requests.times_in(clause, now) if clause[start:].startswith("for ")
        ]
        kept += ahead if cues.IS_PAST.search(clause) and not moments.length(clause) else [clause]
    return fold(",".join(kept))


def _is_today(text: str, now: datetime) -> bool:
    named = moments.moment(text, now)
    return bool(named and named.at.date() == now.date())
