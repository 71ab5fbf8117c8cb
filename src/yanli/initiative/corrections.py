"""A new name or time zone, said after the first was written down."""

from dataclasses import replace

from yanli.desk import Desk
from yanli.initiative import introductions, profile, reminders, schedules, tracker
from yanli.language import timezone
from yanli.reading.times import moments as times
from yanli.store.turns import Turn
from yanli.wording import cue


def hear(desk: Desk, turn: Turn, own: str) -> dict[str, str]:
    """Returns the answers that changed."""
    known = profile.load(desk)
    said = {} if len(own) > 200 or cue("question").search(own) else {"name": _name(own), "timezone": _zone(own)}
    new = {name: value for name, value in said.items() if value and known.answers.get(name, value) != value}
    if new:
        turns = known.turns | dict.fromkeys(new, turn.number)
        profile.write(desk, replace(known, answers=known.answers | new, turns=turns))
    if "timezone" in new:
        _keep_to_the_clock(desk)
    return new


def _name(own: str) -> str | None:
    found = next(filter(None, map(cue("renames").match, introductions.clauses(own))), None)
    name = (found["en"] or found["zh"]) if found else ""
    return name if name and times.without(name) == name.casefold() else None  # "call me Friday"


def _zone(own: str) -> str | None:
    if cue("not_for_good").search(own):
        return None
    for clause in introductions.clauses(own):
        clause = cue("not_this_zone").sub("", clause)
        if (moved := cue("moved_zone").search(clause)) and (zone := timezone.named_in(clause[moved.end() :])):
            return str(zone)
    return None


def _keep_to_the_clock(desk: Desk) -> None:
    """ "Every day at eight" is at eight in the new place. A single reminder keeps its moment."""
    there = desk.now.astimezone(timezone.owners_zone(desk.settings, desk.journal.workspace) or desk.now.tzinfo)
    for item in reminders.still_open(desk):
        if item.repeat and item.timed and (coming := schedules.next_after(item.repeat, there)):
            tracker.change(desk, item, due=coming.timestamp())
