"""Jobs and reminders as lines for a person, at a terminal or in a chat."""

from yanli.answers import JobInfo, ReminderInfo
from yanli.wording import tell


def job(info: JobInfo) -> str:
    states = [tell("job_is_queued")] * info.queued
    if info.paused:
        states.append(tell("job_is_paused"))
    elif info.next:
        states.append(tell("job_is_overdue" if info.overdue else "job_is_next", at=_minute(info.next)))
    else:
        states.append(tell("job_is_over"))
    last = tell("job_last_run", status=tell(f"is_{info.last_status or 'none'}"))
    return " · ".join([info.name, info.kind, info.when, *states, last])


def reminder(info: ReminderInfo) -> str:
    return f"{info.id}  {_minute(info.next or '-'):16}  {info.text}" + f" · {info.when}" * bool(info.when)


def _minute(time: str) -> str:
    return time[:16].replace("T", " ")
