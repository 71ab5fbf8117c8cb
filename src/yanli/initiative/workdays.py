"""What happens when the calendar of China's working days runs out."""

from datetime import timedelta

from yanli.desk import Desk
from yanli.initiative import tracker
from yanli.store import calendars, jobs, notices, schedules
from yanli.store.state import Slot

_WARNED_OF = Slot[int]("unknown workdays", 0)  # a year
_WARNING = timedelta(7)  # before that year begins


def warn(desk: Desk) -> None:
    """A series on them goes on, so the owner is told what it then follows."""
    year = (desk.now + _WARNING).year
    if _WARNED_OF.get(desk.journal) == year:
        return
    series = [each.repeat or "" for each in tracker.still_open(desk, "reminder")]
    series += [job.schedule for job in jobs.every(desk.journal) if not job.paused]
    if any(schedules.rule_of(each).needs_chinas_days for each in series) and year > calendars.last_known_year():
        _WARNED_OF.set(desk.journal, year)
        notices.add(desk.journal, "health", desk.say("workdays_run_out", year=year))
