"""When the owner may be disturbed, and how much may be spent unasked."""

from datetime import datetime, time

from yanli.desk import Desk
from yanli.store import jobs, notices
from yanli.store.journal import Journal
from yanli.store.notices import Notice
from yanli.store.state import Slot

DAY = 86_400
MOST_FAILURES = 5  # in a row
FAILED_RUNS = Slot[int]("failed_runs", 0)
NO_WEEKLY_QUESTION = Slot[bool]("no weekly question", False)
BEGAN = Slot[float | None]("began", None)
_TOLD_OF_CAP = Slot[bool]("told of cap", False)
_DISMISSALS = Slot[dict[str, int]]("dismissals", {})  # by kind of notice
_UNASKED = ("overdue", "follow_up", "pattern", "idea", "question")


def is_quiet(desk: Desk) -> bool:
    start, _, end = desk.settings.quiet_hours.partition("-")
    now = f"{desk.now:%H:%M}"
    return start <= now < end if start <= end else not end <= now < start


def midnight(desk: Desk) -> float:
    return datetime.combine(desk.now.date(), time(), desk.now.tzinfo).timestamp()


def note_first_event(desk: Desk) -> None:
    if BEGAN.get(desk.journal) is None:
        BEGAN.set(desk.journal, desk.clock)


def last(name: str) -> Slot[float | None]:
    return Slot(f"last {name}", None)


def mark(desk: Desk, name: str) -> None:
    last(name).set(desk.journal, desk.clock)


def is_time_for(desk: Desk, name: str, days: float) -> bool:
    """Whether so long has passed since `mark`, or since the workspace's first event."""
    since = last(name).get(desk.journal) or BEGAN.get(desk.journal) or desk.clock
    return desk.clock - since >= days * DAY


def has_been_still(journal: Journal, seconds: float) -> bool:
    """Whether no heartbeat has run for so long, by this machine's clock."""
    since = last("tick").get(journal) or BEGAN.get(journal)
    return since is not None and datetime.now().timestamp() - since >= seconds


def is_halted(desk: Desk) -> bool:
    return FAILED_RUNS.get(desk.journal) >= MOST_FAILURES


def may_spend(desk: Desk) -> bool:
    """Whether there is room for one more background run. Ask only with work in hand: a refusal is reported."""
    if is_halted(desk):
        return False
    cap = desk.settings.runs_per_day
    if sum(run.capped for run in jobs.runs_between(desk.journal, midnight(desk), desk.clock + DAY)) < cap:
        return True
    if cap and not _TOLD_OF_CAP.get(desk.journal):
        _TOLD_OF_CAP.set(desk.journal, True)
        notices.add(desk.journal, "health", desk.say("cap_reached", count=cap))
    return False


def spent(desk: Desk) -> dict[str, int]:
    """What Yanli has cost."""
    month = jobs.runs_between(desk.journal, desk.clock - 30 * DAY, desk.clock + DAY)
    today = [run for run in month if run.started >= midnight(desk)]
    return {
        "today": len(today),
        "capped": sum(run.capped for run in today),
        "cap": desk.settings.runs_per_day,
        "month": len(month),
        "tokens": sum(run.tokens for run in month),
    }


def is_welcome(desk: Desk, notice: Notice) -> bool:
    """From the second dismissal of a kind, each one doubles the gap between notices of that kind."""
    unasked = notice.kind in _UNASKED and not notice.since  # a snoozed one was asked for
    dismissals = _DISMISSALS.get(desk.journal).get(notice.kind, 0) if unasked else 0
    return dismissals < 2 or is_time_for(desk, notice.kind, 2 ** min(dismissals + 1, 7))


def note_answer(desk: Desk, kind: str, *, dismissed: bool) -> None:
    counts = _DISMISSALS.get(desk.journal)
    _DISMISSALS.set(desk.journal, counts | {kind: max(0, counts.get(kind, 0) + (1 if dismissed else -1))})
