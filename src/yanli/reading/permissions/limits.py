"""When a hold ends by itself: "today" and "until Friday" do, "until I say so on Friday" does not."""

import re
from datetime import datetime, time, timedelta

from yanli.acts.permissions import Forbid
from yanli.reading import ends
from yanli.reading.clauses import clauses
from yanli.reading.cues import common
from yanli.reading.cues import holds as hold_cues
from yanli.reading.cues import permissions as cues
from yanli.reading.cues import times as time_cues
from yanli.reading.times import dates, moments
from yanli.store.permissions import CODE, Hold, Until

_LASTING_HARM = {"send", "publish", "pay", "delete"}
_A_WHILE, _AT_LEAST = timedelta(days=7), timedelta(hours=6)
_MORNING = "07:00"


def end(sentence: str, until: Until, now: datetime) -> datetime | None:
    if is_standing(sentence) and not dates.find(sentence, now.date()):  # "never before nine" comes round again
        return None
    if named := cues.UNTIL.search(sentence):  # what waits until Friday may be done on Friday
        moment = moments.moment(named["en"] or named["zh"], now)
        return moment.at if moment else None
    if until in {"never", "told"} or not (limit := time_limit(sentence)):
        return None
    length = moments.length(limit[0])
    return now + length if length else ends.of_rule(limit[0], now) or ends.of_rule("today", now)


def lapse(hold: Forbid, message: str, now: datetime) -> datetime | None:
    """The end of one that names none. A remark about the work in hand is not meant for next month's."""
    is_of_files = hold.action == "change" and hold.target in {"", CODE}
    if hold.until == "next" or (hold.sure and is_standing(hold.words)):
        return None
    if hold.sure and hold.until == "told" and hold_cues.MY_WORD.search(message) and not is_of_files:
        return None
    if hold.sure and hold.until == "asked" and not hold.here:
        return None
    if hold.sure and hold.until == "never":
        is_a_rule = hold.action == "pay" or (hold.target and hold.action not in {"change", "install", "restart"})
        return None if is_a_rule or hold.here or hold.during else now + _A_WHILE
    is_outright = hold.until == "ordered" and not hold.here
    if hold.sure and (is_outright or (hold.action in _LASTING_HARM and hold.target and hold.until != "asked")):
        return now + _A_WHILE
    return ends.of_rule("today", now + _AT_LEAST if now.hour < 4 else now)


def during(sentence: str, now: datetime) -> str:
    """When in the week it holds, as `Hold.during` has it: "at weekends", "after 9pm"."""
    found, dont = hold_cues.DURING.search(sentence), cues.FORBIDS.search(sentence)
    if not found or not dont or cues.NOT_ITS_END.search(sentence[dont.end() : found.start()]):
        return ""
    if found["days"]:
        days = [6, 0] if time_cues.WEEKEND.search(found[0]) else moments.weekdays(found[0]) or [1, 2, 3, 4, 5]
        return "".join(map(str, days))
    at = moments.clock_near(found[0], time(21 if found["after"] else 8))
    if not at or (found["before"] and end(sentence, "told", now)):  # "九点之前别发" is said of today
        return ""
    return f"{at:%H:%M}-{_MORNING}" if found["after"] else f"00:00-{at:%H:%M}"


def names_its_end(sentence: str) -> bool:
    return bool(time_limit(sentence) or (cues.UNTIL.search(sentence) and not hold_cues.MY_WORD.search(sentence)))


def end_of(hold: Hold) -> datetime | None:
    """For a hold that was stored without its end. A number of days was no limit then."""
    limit = time_limit(hold.text)
    return end(hold.text, "never" if limit and limit["days"] else hold.until, datetime.fromisoformat(hold.at))


def is_standing(sentence: str) -> bool:
    return bool(common.FROM_NOW_ON.search(sentence) or cues.FOR_GOOD.search(sentence))


def time_limit(sentence: str) -> re.Match[str] | None:
    """In "don't delete what I wrote today", the day belongs to the thing and not to the hold."""
    limit, dont = cues.TIME_LIMIT.search(sentence), cues.FORBIDS.search(sentence)
    if not limit or not dont or is_standing(sentence) or cues.part(cues.NOT_ITS_END, "begins", sentence):
        return None
    if limit.start() < dont.start():
        start = limit.end() if limit.start() == 0 else limit.start()  # "Today, don't…"
        return limit if len(clauses(sentence[start : dont.end()])) <= 1 else None
    return None if cues.NOT_ITS_END.search(sentence[dont.end() : limit.start()]) else limit
