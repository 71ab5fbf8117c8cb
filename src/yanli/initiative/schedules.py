"""A schedule as someone typed it, in figures or in words."""

import re
from datetime import datetime, timedelta
from zoneinfo import available_timezones

from cronsim import CronSim, CronSimError

from yanli.acts.times import MORNING
from yanli.desk import Desk
from yanli.store import schedules
from yanli.wording import tell

_CRON = re.compile(r"[\d*,/-]+(?: [\w*,/#-]+){3,5}")
_LUNAR = re.compile(r"\S+ \S+ (?:\d\d?|L)(?:,\d\d?|,L)* (?:\*|\d\d?(?:,\d\d?)*) \*")


def parse(desk: Desk, text: str) -> str:
    """The stored form of what someone typed, in figures or in words."""
    text, now = " ".join(text.split()), desk.now
    rule, start, end = schedules.parts(text)
    if start or end:
        return schedules.joined(schedules.parts(parse(desk, rule))[0], start, end)
    if (more := schedules.rule_of(text)).beat != text and _is_in_figures(more.beat):
        return _with_more(desk, more)
    if every := schedules.EVERY.fullmatch(text.lower()):
        schedule = f"every {int(every[1])}{every[2]}"
        if (schedules.interval(schedule) or 0) < 60:
            raise schedules.refusal(text, tell("interval_too_short"))
        return schedule
    if _CRON.fullmatch(text):
        try:
            if len(text.split()) != 5:
                raise CronSimError(tell("cron_fields"))
            next(CronSim(text, now))
        except (CronSimError, StopIteration) as error:
            raise schedules.refusal(text, str(error).lower() or tell("cron_never")) from None
        return text
    if re.match(r"\d{4}-\d\d-\d\d", text):
        return _one_time(text, now)
    if found := desk.reader.times.repeating(text, now):
        return found
    if named := desk.reader.times.moment(text, now):
        return named.at.isoformat(timespec="seconds")
    raise schedules.refusal(text, tell("no_time_named"))


def _is_in_figures(beat: str) -> bool:
    return bool(_CRON.fullmatch(beat) or schedules.interval(beat))


def _with_more(desk: Desk, rule: schedules.Rule) -> str:
    """Only its form is checked, so that a series comes back from the Markdown in any year."""
    if rule.lunar and not _LUNAR.fullmatch(rule.beat):
        raise schedules.refusal(str(rule), tell("lunar_fields"))
    if rule.zone and rule.zone not in available_timezones():
        raise schedules.refusal(str(rule), tell("schedule_zone", zone=rule.zone))
    parse(desk, " ".join([*rule.beat.split()[:2], "* * *"]) if rule.lunar else rule.beat)
    if not schedules.next_after(str(rule), desk.now):
        raise schedules.refusal(str(rule), tell("cron_never"))
    return str(rule)


def _one_time(text: str, now: datetime) -> str:
    try:
        at = datetime.fromisoformat(text if len(text) > 10 else f"{text}T{MORNING}")
    except ValueError as error:
        raise schedules.refusal(text, str(error)) from None
    at = at.replace(tzinfo=at.tzinfo or now.tzinfo)
    if not now < at < now + timedelta(36_500):
        raise schedules.refusal(text, tell("time_passed") if at <= now else tell("time_too_far"))
    return at.isoformat(timespec="seconds")
