"""When a ban ends by itself: "today" and "until Friday" do, "until I say so on Friday" does not."""

import re
from datetime import datetime

from yanli.reading import ends
from yanli.reading.clauses import clauses
from yanli.reading.cues import common
from yanli.reading.cues import permissions as cues
from yanli.reading.times import dates, moments
from yanli.store.permissions import Hold, Until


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


def end_of(hold: Hold) -> datetime | None:
    """For a hold that was stored without its end. A number of days was no limit then."""
    limit = time_limit(hold.text)
    return end(hold.text, "never" if limit and limit["days"] else hold.until, datetime.fromisoformat(hold.at))


def is_standing(sentence: str) -> bool:
    return bool(common.FROM_NOW_ON.search(sentence) or cues.FOR_GOOD.search(sentence))


def time_limit(sentence: str) -> re.Match[str] | None:
    """In "don't delete what I wrote today", the day belongs to the thing and not to the ban."""
    limit, ban = cues.TIME_LIMIT.search(sentence), cues.FORBIDS.search(sentence)
    if not limit or not ban or is_standing(sentence) or cues.part(cues.NOT_ITS_END, "begins", sentence):
        return None
    if limit.start() < ban.start():
        start = limit.end() if limit.start() == 0 else limit.start()  # "Today, don't…"
        return limit if len(clauses(sentence[start : ban.end()])) <= 1 else None
    return None if cues.NOT_ITS_END.search(sentence[ban.end() : limit.start()]) else limit
