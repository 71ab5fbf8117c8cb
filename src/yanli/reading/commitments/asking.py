"""A request for a reminder. It has a "when" and a "what", and the "what" may hold times of its own."""

import re
from dataclasses import replace
from datetime import datetime

from yanli import thresholds
from yanli.acts import Act, Unclear
from yanli.acts.initiative import CommitmentScene, Remind
from yanli.acts.times import Moment
from yanli.errors import YanliError
from yanli.reading.clauses import clauses, is_question
from yanli.reading.commitments.topics import topic
from yanli.reading.cues import Cue, common
from yanli.reading.cues import commitments as cues
from yanli.reading.cues import times as time_cues
from yanli.reading.labels import Chances
from yanli.reading.times import dates, moments, repeats
from yanli.text import HAN, fold


def read(text: str, chances: Chances, scene: CommitmentScene) -> list[Act]:
    if not meant(cues.REMIND, text) and not _asks_for_a_word(text, chances, scene.now):
        return []
    said = scene.said if scene.said and not topic(text) and topic(scene.said.brief) else None
    earlier = said.brief if said else ""
    if scene.reply and is_question(earlier) and not moments.names_a_time(earlier):  # they had asked when it is
        earlier = f"{earlier} {scene.reply.brief}"
    found: list[Act] = []
    first = ""
    for request in _each_request(text, scene.now):
        words, event = _when_in(request, earlier, scene.now)
        words = f"{_shared_day(first, words, scene.now)} {words}" if first else words
        first = first or words
        try:
            times, question = _moments(words, event, scene.now), "reminder_when"
        except YanliError:
            times, question = [], "reminder_how_often"
        reminder = Remind(words=request, when=None, about=said.number if said else None)
        if times:
            found += [replace(reminder, when=each) for each in times]
        elif chances["remind"] >= thresholds.REMIND_WITHOUT_A_TIME:
            found += [reminder] if said or topic(request) else []
            found.append(Unclear(words=request, question=question))
    return found


def parts(text: str) -> list[str]:
    """Its clauses, cut again before "and", each with what follows it, so that they join up into the text."""
    starts, end = [0], 0
    for clause in clauses(text):
        start = text.index(clause, end)
        starts += [start] if end else []
        end = start + len(clause)
    whole = (text[start:stop] for start, stop in zip(starts, [*starts[1:], None], strict=True))
    return [part for each in whole for part in re.split("(?<= )(?=and )", each)]


def meant(cue: Cue, text: str) -> re.Match[str] | None:
    """The cue, if it asks for something. What comes before it in its clause may show that it is only mentioned."""
    if not (found := cue.search(text)):
        return None
    start = text.rfind(clauses(text[: found.end()])[-1], 0, found.end())
    mention = cues.ONLY_MENTIONS.search(text[start:])
    inside_a_reminder = cue is not cues.REMIND and cues.REMIND.search(text[start : found.start()])
    return None if inside_a_reminder or (mention and start + mention.start() < found.end()) else found


def _the_ask(text: str) -> re.Match[str] | None:
    return cues.REMIND.search(text) or cues.A_WORD.search(text)


def _asks_for_a_word(text: str, chances: Chances, now: datetime) -> bool:
    if chances["remind"] < max(thresholds.REMIND, chances["request"]) or not meant(cues.A_WORD, text):
        return False
    if time_cues.STARTING.search(text) or common.FROM_NOW_ON.search(text):  # "from tomorrow, call me Robin"
        return bool(moments.names_a_time(text) or moments.repetition(text))
    return repeats.names_any(text, now)


def _each_request(text: str, now: datetime) -> list[str]:
    """A message may ask for several reminders."""
    requests = [""]
    for part in parts(text):
        asked = _the_ask(requests[0]) and topic(requests[-1]) and repeats.names_any(requests[-1], now)
        if asked and _asks_anew(part, now):
            requests.append("")
        requests[-1] += part
    return [each.removeprefix("and ").strip(" ,，;；") for each in requests]


def _asks_anew(part: str, now: datetime) -> bool:
    if not repeats.names_any(part, now) or not topic(part):
        return False
    opens_with_time = moments.opening(cues.FILLER.sub("", fold(part)).removeprefix("然后").removeprefix("然後"))
    is_a_deed = (HAN.search(part) or " to " in part) and not cues.A_STATEMENT.search(part)
    return bool(cues.REMIND.search(part) or (opens_with_time and is_a_deed))


def _shared_day(first: str, words: str, now: datetime) -> str:
    """A later request that names only a time of day takes the first one's day."""
    if moments.names_a_day(words, now.date()) or moments.repetition(words):
        return ""
    daily = time_cues.DAILY.search(first)
    return daily[0] if daily else _day_in(first, now)


def _day_in(text: str, now: datetime) -> str:
    return next((each.phrase for each in dates.find(text, now.date()) if each.last >= now.date()), "")


def _moments(words: str, event: str, now: datetime) -> list[Moment]:
    """`event` is what the words may count back from."""
    if (ahead := moments.ahead(words)) and not moments.repetition(event) and not moments.names_a_day(words, now.date()):
        named = moments.moment(event, now)
        if not named:
            return []
        at = named.at - ahead
        if own := moments.moment(words, now.replace(hour=0, minute=0)) if ahead.days else None:  # "the night before"
            at = datetime.combine(at, (own.at + ahead).time(), at.tzinfo)
        return [Moment(at, named.timed or bool(own))] if at > now else []
    each_time = (repeats.read(each, now) for each in moments.one_by_one(f"{event} {words}" if ahead else words))
    return [each for each in each_time if each]


def _when_in(request: str, earlier: str, now: datetime) -> tuple[str, str]:
    """The words that say when, and those about the thing itself. `earlier` is what the request points back to."""
    lead_in, when, what = _split(moments.in_figures(request), now)
    lead_in = f"{fold(earlier)}, {lead_in}"
    event = f"{lead_in} {what}"
    if moments.ahead(when):
        return when, event
    if not repeats.names_any(when, now):
        return f"{when} {what}" if repeats.names_any(what, now) else f"{lead_in} {when}", ""
    has_day, has_clock = moments.names_a_day(when, now.date()), moments.names_a_time(when)
    repeat, closing = moments.repetition(when), moments.closing(what)
    if not has_day and not repeat and moments.repetition(closing):
        return f"{when} {closing}", ""
    # The clock in "to call mum at 5" is the reminder's. In "that the party is at 7" it is not.
    deed_alone = not cues.A_STATEMENT.search(what) and not moments.names_a_day(what, now.date())
    if not has_clock and deed_alone and closing and what.removesuffix(closing).endswith(("at ", "by ")):
        when = f"{when} at {closing}"
    if repeat and not time_cues.WEEKLY.search(when):  # "every Sunday to plan for the next week" has no end
        ends = (found[0] for cue in (time_cues.LASTING, time_cues.ENDING) if (found := cue.search(what)))
        return " ".join([when, *(end for end in ends if not moments.names_a_time(end))]), ""
    # "The flight is on Friday, remind me at 4am" means that day. "…at 8pm to pack" may mean tonight.
    named = None if has_day or repeat else moments.moment(when, now)
    on_that_day = has_clock and named and (not topic(what) or named.at.date() != now.date())
    return f"{_day_in(lead_in, now)} {when}" if on_that_day else when, ""


def _split(request: str, now: datetime) -> tuple[str, str, str]:
    """The clauses before the one that asks, the words for the time that stand next to the asking, and the rest."""
    every = list(clauses(time_cues.NAMES_THE_THING.sub(" ", request)))
    place, ask = next(((n, ask) for n, each in enumerate(every) if (ask := _the_ask(each))), (0, None))
    if not ask:  # a further request in the same message
        return "", moments.opening(request) or request, ""
    before, after = ask.string[: ask.end()], ask.string[ask.end() :]
    if HAN.search(ask[0]):
        after = after or (every.pop(place + 1) if every[place + 1 :] else "")  # people part these with a space
        cut = len(moments.opening(after))
    else:
        cut = what.start() if (what := cues.WHAT_BEGINS.search(after)) else len(after)
    if moments.names_a_day(before, now.date()) and moments.names_a_day(after[:cut], now.date()):
        cut = 0  # 周五提醒我周六有聚会
    alone = [each for each in every if each is not ask.string and not topic(each)]
    earlier, later = ([each for each in side if each not in alone] for side in (every[:place], every[place + 1 :]))
    return ", ".join(earlier), "; ".join([before + after[:cut], *alone]), ", ".join([after[cut:], *later])
