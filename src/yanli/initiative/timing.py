"""When a reminder is wanted. A request has a "when" and a "what", and the "what" may hold times of its own."""

import re
from dataclasses import dataclass
from datetime import datetime

from yanli.initiative import schedules, topics
from yanli.reading.times import dates
from yanli.reading.times import moments as times
from yanli.text import HAN, fold
from yanli.wording import cue


@dataclass(frozen=True)
class Timing:
    at: datetime
    timed: bool = False  # a time of day was named
    repeat: str | None = None


def read(words: str, now: datetime) -> Timing | None:
    named = times.moment(words, now)
    if (repeat := schedules.repeating(words, now)) and (first := schedules.next_after(repeat, now)):
        return Timing(first, times.names_a_time(words), repeat)
    return Timing(named.at, named.timed) if named else None


def the_ask(text: str) -> re.Match[str] | None:
    return cue("remind").search(text) or cue("a_word").search(text)


def words_for(request: str, now: datetime, earlier: str = "") -> str:
    """The words that say when. `earlier` is what was said before, for a request that points back to it."""
    lead_in, when, what = _split(fold(request), now)
    lead_in = f"{fold(earlier)}, {lead_in}"
    if times.counts_back(when):
        return _counted_back(when, f"{lead_in} {what}", now)
    if not names_any(when, now):
        return f"{when} {what}" if names_any(what, now) else f"{lead_in} {when}"
    has_day, has_clock = times.names_a_day(when, now.date()), times.names_a_time(when)
    repeats = times.repetition(when)
    if not has_day and not repeats and (repeat := cue("ends_with_repeat").search(what)):
        return f"{when} {repeat[0]}"
    if not has_clock and (clock := cue("ends_with_clock").search(what)) and _is_deed_alone(what, now):
        when = f"{when} {clock[0]}"
    if repeats and not cue("weekly", "times").search(when):  # "every Sunday to plan for the next week" has no end
        ends = (cue(name, "times").search(what) for name in ("lasting", "ending"))
        return " ".join([when, *(end[0] for end in ends if end and re.search("day|week|month|[天周週月]", end[0]))])
    # "The flight is on Friday, remind me at 4am" means that day. "…at 8pm to pack" may mean tonight.
    named = None if has_day or repeats else times.moment(when, now)
    on_that_day = has_clock and named and (not topics.has_subject(what) or named.at.date() != now.date())
    return f"{day_in(lead_in, now)} {when}" if on_that_day else when


def names_any(words: str, now: datetime) -> bool:
    return bool(times.moment(words, now) or times.repetition(words) or cue("too_fine", "times").search(words))


def day_in(text: str, now: datetime) -> str:
    return next((each.phrase for each in dates.find(text, now.date()) if each.last >= now.date()), "")


def _is_deed_alone(what: str, now: datetime) -> bool:
    """The clock in "to call mum at 5" is the reminder's. In "that the party is at 7" it is not."""
    return not cue("a_statement").search(what) and not times.names_a_day(what, now.date())


def _counted_back(when: str, event: str, now: datetime) -> str:
    if times.repetition(event) or times.names_a_day(when, now.date()):
        return f"{event} {when}"
    named = times.moment(event, now)
    if not named:
        return when
    return f"{named.at:%Y-%m-%d} {f'{named.at:%I:%M%p}' if named.timed and not times.names_a_time(when) else ''} {when}"


def _split(request: str, now: datetime) -> tuple[str, str, str]:
    """The clauses before the one that asks, the words for the time that stand next to the asking, and the rest."""
    clauses = cue("clause_end").split(cue("names_the_thing").sub(" ", request))
    place, ask = next(((n, ask) for n, each in enumerate(clauses) if (ask := the_ask(each))), (0, None))
    if not ask:
        return "", request, ""
    before, after = ask.string[: ask.end()], ask.string[ask.end() :]
    cut = _opening_time(after) if HAN.search(ask[0]) else _before_what(after)
    if times.names_a_day(before, now.date()) and times.names_a_day(after[:cut], now.date()):
        cut = 0  # 周五提醒我周六有聚会
    alone = [each for each in clauses if each is not ask.string and not topics.has_subject(each)]
    earlier, later = ([each for each in part if each not in alone] for part in (clauses[:place], clauses[place + 1 :]))
    return ", ".join(earlier), " ".join([before, after[:cut], *alone]), ", ".join([after[cut:], *later])


def _before_what(text: str) -> int:
    what = cue("what_begins").search(text)
    return what.start() if what else len(text)


def _opening_time(text: str) -> int:
    """How far the words for a time go, at the start of a text."""
    end = 0
    for found in cue("time_words", "times").finditer(text):
        if not cue("between_times").fullmatch(text[end : found.start()]):
            break
        end = found.end()
    return end


def each_request(own: str, now: datetime) -> list[str]:
    """A message may ask for several reminders. One that names no day takes the first one's."""
    if (both := cue("two_times").search(own)) and fold(both[0]) in words_for(own, now):
        return [own.replace(both[0], both[which]) for which in ("first", "second")]
    ask, requests = the_ask(own), [""]
    for clause in re.split(r"(?<=[,，;；。])|(?<=\. )|(?= and )", own):
        bare = re.sub(r"^\W*(?:and |then |also |然[后後]|再|[还還]有)*", "", clause)
        whole = the_ask(requests[-1]) and topics.has_subject(requests[-1]) and names_any(requests[-1], now)
        if ask and whole and _asks_anew(bare, now):
            asking = "" if the_ask(bare) else ask[0] if HAN.search(ask[0]) else f"{ask[0]} "
            day = "" if times.names_a_day(bare, now.date()) or times.repetition(bare) else _days_of(requests[0], now)
            requests.append(f"{day} {asking}{bare}")
        else:
            requests[-1] += clause
    return [each.strip(" ,，;；") for each in requests]


def _asks_anew(clause: str, now: datetime) -> bool:
    if not names_any(clause, now) or not topics.has_subject(clause):
        return False
    opens_with_time = _opening_time(fold(clause)) and (HAN.search(clause) or " to " in clause)
    return bool(cue("remind").search(clause) or (opens_with_time and not cue("a_statement").search(clause)))


def _days_of(request: str, now: datetime) -> str:
    when = words_for(request, now)
    daily = cue("daily", "times").search(when)
    return daily[0] if daily else day_in(when, now)
