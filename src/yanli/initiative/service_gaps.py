"""Whether anything is there to run a job or to send a reminder. The owner hears of a gap as they make one."""

from yanli.desk import Desk
from yanli.initiative import manners
from yanli.initiative.scheduler import HOST_RUNS_JOBS

_GONE_AFTER = 2 * 3600  # seconds; `yanli heartbeat` may be an hourly line in cron
_HOST_GONE_AFTER = manners.DAY  # a gateway that wakes with its machine may get a message before its next tick


def note_tick(desk: Desk, *, works: bool, delivers: bool) -> None:
    """Of a heartbeat that will come again by itself."""
    for name, does in (("steady tick", True), ("worker", works), ("courier", delivers)):
        if does:
            manners.mark(desk, name)


def for_a_job(desk: Desk) -> str:
    """What is missing, with the fix. Empty if nothing is."""
    return _gap(desk, "worker")


def for_a_reminder(desk: Desk) -> str:
    return _gap(desk, "courier")


def _gap(desk: Desk, needed: str) -> str:
    hosted = HOST_RUNS_JOBS.get(desk.journal)

    def is_there(name: str) -> bool:
        seen = manners.last(name).get(desk.journal)
        return seen is not None and desk.clock - seen < (_HOST_GONE_AFTER if hosted else _GONE_AFTER)

    if is_there(needed):
        return ""
    if hosted:
        return desk.say("gateway_is_down")
    lacks_a_setting = not desk.settings.notify_command if needed == "courier" else is_there("steady tick")
    fix = desk.say(f"set_up_{needed}" if lacks_a_setting else "install_heartbeat")
    return f"{desk.say(f'no_{needed}')} {fix}"
