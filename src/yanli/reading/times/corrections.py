"""Changing a time that is already set: "不对，六点五十", "an hour later", "only on weekdays"."""

from dataclasses import replace
from datetime import datetime, time, timedelta

from yanli.acts.times import Moment
from yanli.reading.cues import times as cues
from yanli.reading.times import clocks, moments, repeats, rules, which_day
from yanli.reading.times import words as time_words
from yanli.store import schedules
from yanli.store.schedules import Rule


def corrected(old: Moment, words: str, now: datetime) -> Moment | None:
    """What the words do not restate is kept: the day, the time of day, its half of the day, the repetition.

    None if they name no time to come. Raises `YanliError` for a repetition that cannot be kept.
    """
    due, named, shift = old.at, moments.moment(words, now), moments.length(words)
    said = time_words.of(words)
    if said.unread:
        return None
    if any(each.way == "later" for each in said.lengths):  # than it was, and not than now
        named = None
    timed = bool(old.timed or (named and named.timed))
    if shift and not named and not moments.repetition(words):  # "an hour later"
        at = due - shift if cues.EARLIER.search(words) else due + shift
        repeat = old.repeat and repeats.shifted(old.repeat, due, at)
    elif old.repeat or moments.repetition(words):
        at, repeat = due, repeats.changed(old.repeat or schedules.DAILY, words, due, now)
    elif said.this_time and named:  # "same time tomorrow"
        return Moment(datetime.combine(named.at, due.time(), now.tzinfo), old.timed)
    elif not named or (named.timed and not moments.names_a_time(words)) or said.zone:  # "in ten minutes"
        return named
    else:
        clock = moments.clock_near(words, due.time()) if old.timed else named.at.time() if named.timed else None
        if clock and not old.timed and due.date() > now.date() and not moments.names_a_day(words):
            # "At 10" alone is the next ten o'clock, which may be tonight's. On a later day it is in the morning.
            clock = next((time(*divmod(each.likeliest % clocks.DAY, 60)) for each in clocks.named(said)), clock)
        is_past_midnight = any(each.minutes[0] >= clocks.DAY for each in clocks.named(said))
        day = named.at if moments.names_a_day(words) else due + timedelta(is_past_midnight and due.hour > 4)
        kept = datetime.combine(day, clock or due.time(), now.tzinfo)
        return Moment(kept if kept > now else named.at, timed)
    coming = schedules.next_after(repeat, now) if repeat else at
    return Moment(coming, timed, repeat) if coming and coming > now else None


def narrowed(schedule: str, words: str, now: datetime) -> str | None:
    """The series on fewer days, or with an end: "周末就不用了", "only on weekdays", "until Friday".

    None if the words narrow nothing, or would leave nothing. "Not this weekend" is a skip, and narrows nothing.
    """
    rule, (_, start, end) = schedules.rule_of(schedule), schedules.parts(schedule)
    for clause in cues.BETWEEN_CLAUSES.split(moments.in_figures(words)):
        if not cues.PAUSES.search(clause) and (last := repeats.end_in(schedule, clause, now)):
            end = last
        else:
            rule = _on_fewer_days(rule, clause, now) or rule
    if rule.on and not start and schedules.interval(rule.beat):  # or each day that is left out would move its beat
        start = schedules.next_after(rule.beat, now)
    new = schedules.joined(str(rule), start, end)
    is_narrower = (rule, end) != (schedules.rule_of(schedule), schedules.parts(schedule)[2])
    return new if is_narrower and schedules.next_after(new, now) else None


def _on_fewer_days(rule: Rule, clause: str, now: datetime) -> Rule | None:
    named, china = which_day.named(time_words.find(clause)), which_day.follows_china(clause, now)
    names_a_date = any(each.said.keys() - {"weekday", "weekend", "working", "off"} for each in named)
    if names_a_date or cues.NOT_ALWAYS.search(clause):
        return None
    if cues.LEAVES_OUT.search(clause):
        return rules.without_days(rule, clause, china)
    if not named or not cues.ONLY.search(clause):
        return None
    if china and not rule.on and all(each.said.get("working") == time_words.WORKING_DAY for each in named):
        return replace(rule, on="workdays")
    return rules.only_days(rule, rules.weekdays_of(named))
