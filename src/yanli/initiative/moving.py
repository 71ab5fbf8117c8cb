"""Moving a reminder: straight after asking for it, or by name."""

import re
from dataclasses import replace
from datetime import datetime

from yanli.desk import Desk
from yanli.errors import YanliError
from yanli.initiative import choosing, reminders, schedules, timing, topics, tracker
from yanli.reading.times import moments as times
from yanli.store import notices
from yanli.store.items import Item
from yanli.store.turns import Turn
from yanli.text import fold
from yanli.wording import cue


def hear(desk: Desk, turn: Turn, own: str) -> list[str]:
    if len(own) > 120 or cue("only_mentions").search(own):
        return []
    text = cue("rather_than").sub(" ", fold(own))
    turning = [*cue("to_the_new_time").finditer(text)][-1:]
    old, new = (text[: turning[0].start()], text[turning[0].end() :]) if turning else ("", text)
    if not timing.names_any(new := re.sub(r"(?:^ ?|(?<=it )|(?<=that ))(?=\d\d?\W*$)", "at ", new), desk.now):
        old, new = "", text
    if not timing.names_any(new, desk.now) and not times.length(new):
        return []
    meant = _meant(desk, turn, own, old, new)
    if len(meant) > 1:
        return [choosing.ask_which(desk, meant)]
    try:
        moved = [each for item in meant if (each := _moved(desk, item, new))]
    except YanliError:
        return [desk.say("bad_repeat")]
    for item in moved:
        tracker.change(desk, item, due=item.due, timed=item.timed, repeat=item.repeat, text=f"{item.text} / {own}")
        notices.close_about(desk.journal, item.id)
    return reminders.confirm(desk, turn, moved)


def _meant(desk: Desk, turn: Turn, own: str, old: str, new: str) -> list[Item]:
    name = topics.besides(own, "moves", "only_changing", "remind", "a_reminder")
    moves = reminders.is_meant(own, "moves")
    asks = cue("remind").search(own)
    if asks:  # for a new one, unless it says otherwise
        moves = bool(cue("says_instead").search(cue("rather_than").sub("", own)))
    if moves and (asks or cue("a_reminder").search(own)):
        return choosing.meant(desk, turn, name, old, reminders.still_open(desk))
    just_set = reminders.just_set(desk, turn)[-1:]
    if not just_set or not topics.topic(name) <= topics.topic(just_set[0].text):
        return []
    item = just_set[0]
    # A bare time is the answer to "when?", unless the reminder had one already.
    lacked = not timing.names_any(item.text, desk.now) or (not item.timed and times.names_a_time(new))
    corrects = moves or cue("changed").search(own) or cue("rather_than").search(own)
    another = cue("one_more").search(own) or (asks and times.counts_back(own))
    return just_set if not another and (corrects or (lacked and not cue("question").search(own))) else []


def _moved(desk: Desk, item: Item, words: str) -> Item | None:
    due = desk.local(item.due or desk.clock)
    named, shift = times.moment(words, desk.now), times.length(words)
    if shift and not named and not times.repetition(words):  # "an hour later"
        due += -shift if cue("earlier").search(words) else shift
        named, words = times.Moment(due, bool(item.timed)), f"{due:%Y-%m-%d %I:%M%p}" if item.timed else f"{due:%F}"
    timed = bool(item.timed or (named and named.timed))
    if item.repeat or times.repetition(words):
        repeat = schedules.changed(item.repeat or schedules.DAILY, words, due, desk.now)
        coming = schedules.next_after(repeat, desk.now)
        return replace(item, due=coming.timestamp(), timed=timed, repeat=repeat) if coming else None
    if not named:
        return None
    at, has_day = named.at, times.names_a_day(words, desk.now.date())
    if not timing.names_any(item.text, desk.now) or (named.timed and not times.names_a_time(words)):
        return replace(item, due=at.timestamp(), timed=timed)  # nothing of the old time is worth keeping
    clock = (times.clock_near(words, due.time()) if item.timed else at.time()) if named.timed else due.time()
    kept = datetime.combine(at if has_day else due, clock or at.time(), desk.now.tzinfo)
    return replace(item, due=(kept if kept > desk.now else at).timestamp(), timed=timed)
