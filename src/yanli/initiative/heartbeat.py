"""The checklist. Code looks at each item, and a model is called only for work that was found."""

from yanli.answers import Work
from yanli.desk import Desk
from yanli.initiative import (
    agenda,
    agenda_lines,
    checklist,
    ideas,
    manners,
    nudges,
    own_trackers,
    patterns,
    promises,
    runs,
    scheduler,
    second_look,
    workdays,
)
from yanli.store import conversations, notices


def beat(desk: Desk, *, takes_work: bool, brief_reach: float | None) -> tuple[list[Work], dict[str, int]]:
    """The work to run, and how much each check found. `brief_reach` is given when the brief is about to go."""
    manners.mark(desk, "tick")
    for lost in runs.give_up_on_lost(desk):
        promises.report(desk, lost, None)
    notices.tidy(desk.journal, desk.settled - 30 * manners.DAY)
    second_look.close_what_is_past(desk)
    own_trackers.follow(desk)
    workdays.warn(desk)
    agenda_lines.follow(desk)
    for entry in (coming := agenda.take_due(desk)):
        second_look.raise_entry(desk, entry)
    repeated = patterns.look(desk)
    groups = checklist.follow(desk)
    jobs = scheduler.due(desk) if takes_work else []
    raised, promised = nudges.raise_due(desk, takes_work=takes_work, brief_reach=brief_reach)
    drafts = ideas.prepare(desk) if takes_work else []
    full = [each for each in conversations.newest(desk.journal, 10, desk.clock - manners.DAY) if each.buffered]
    found = {
        "overdue": sum(item.kind not in {"decision", "pattern"} for item in raised),
        "agenda": len(coming),
        "patterns": len(repeated),
        "decisions": sum(item.kind == "decision" for item in raised),
        "checklist": groups,
        "jobs": len(jobs),
        "context": len(full),
        "surprise": len(drafts),
        "question": bool(brief_reach) and ideas.ask_weekly(desk),
    }
    return [*jobs, *promised, *drafts], found
