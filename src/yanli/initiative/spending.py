"""What Yanli has cost."""

from yanli.desk import Desk
from yanli.initiative import manners
from yanli.store import jobs


def figures(desk: Desk) -> dict[str, int]:
    month = jobs.runs_since(desk.journal, desk.clock - 30 * manners.DAY)
    today = [run for run in month if run.started >= manners.midnight(desk)]
    return {
        "today": len(today),
        "capped": sum(run.capped for run in today),
        "cap": desk.settings.runs_per_day,
        "month": len(month),
        "tokens": sum(run.tokens for run in month),
    }
