"""Whether anything is there to run a job or to send a reminder. The owner hears of a gap as they make one."""

from yanli.desk import Desk
from yanli.initiative import manners
from yanli.initiative.scheduler import HOST_RUNS_JOBS

_GONE_AFTER = 2 * 3600  # seconds; `yanli heartbeat` may be an hourly line in cron
_HOST_GONE_AFTER = manners.DAY  # a gateway that wakes with its machine may get a message before its next tick
_HOST_LATE_AFTER = 600


def note_tick(desk: Desk, *, works: bool, delivers: bool) -> None:
    """Of a heartbeat that will come again by itself."""
    for name, does in (("steady tick", True), ("worker", works), ("courier", delivers)):
        if does:
            manners.mark(desk, name)


def for_a_job(desk: Desk) -> str:
    """What is missing, with the fix. Empty if nothing is."""
    return _gap(desk, "worker")


def for_the_jobs(desk: Desk) -> str:
    """For a list of jobs. Whoever reads one is not in a chat, so a gateway has had time to tick."""
    if HOST_RUNS_JOBS.get(desk.journal):
        return "" if _is_there(desk, "worker", _HOST_LATE_AFTER) else desk.say("gateway_runs_no_jobs")
    if _is_there(desk, "worker", _GONE_AFTER):
        return ""
    return f"{desk.say('nothing_runs_jobs')} {_fix(desk, 'worker')}"


def for_a_reminder(desk: Desk) -> str:
    return _gap(desk, "courier")


def _gap(desk: Desk, needed: str) -> str:
    if HOST_RUNS_JOBS.get(desk.journal):
        return "" if _is_there(desk, needed, _HOST_GONE_AFTER) else desk.say("gateway_is_down")
    return "" if _is_there(desk, needed, _GONE_AFTER) else f"{desk.say(f'no_{needed}')} {_fix(desk, needed)}"


def _is_there(desk: Desk, name: str, within: float) -> bool:
    seen = manners.last(name).get(desk.journal)
    return seen is not None and desk.clock - seen < within


def _fix(desk: Desk, needed: str) -> str:
    if needed == "courier":
        lacks_a_setting = not desk.settings.notify_command
    else:
        lacks_a_setting = _is_there(desk, "steady tick", _GONE_AFTER)
    return desk.say(f"set_up_{needed}" if lacks_a_setting else "install_heartbeat")
