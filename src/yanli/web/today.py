"""The Today page with its Agenda and Activity tabs, and the buttons of entries and items."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice

from yanli import engine
from yanli.desk import FAULTS, Desk
from yanli.engine import to_read
from yanli.engine.workspace import Workspace
from yanli.events import Agenda, Inbox, Reminders
from yanli.initiative import agenda as entries
from yanli.initiative import job_list, manners, service_gaps
from yanli.memory import session_state
from yanli.security import approvals, holds
from yanli.store import agenda as stored
from yanli.store import browse, conversations, facts, items
from yanli.store.items import Item
from yanli.web import chart, guessing, hooks
from yanli.web.actions import OWNER, Form, Outcome
from yanli.web.asking import Asked, Values

_CHART_DAYS, _LIVE_DAYS, _COMING_DAYS = 30, 7, 14
_MOST_TASKS = 6
_FOLLOWED = {"reminder", "promise", "task", "decision"}  # ideas and offers are answered in the inbox


@dataclass(frozen=True)
class Trouble:
    name: str  # in the wording, after "web_trouble_"
    detail: str = ""  # with the fix. If there is none, the wording has the fix
    host: str = ""
    is_a_fault: bool = False  # and not only something that is yet to be set up


def today(desk: Desk, asked: Asked) -> Values:
    journal, day = desk.journal, desk.now.date()
    recent = conversations.newest(journal, 50, desk.clock - _LIVE_DAYS * manners.DAY)
    live = ((each, [said for _, said in session_state.standing(desk, each)]) for each in recent if each.task)
    return {
        "troubles": _troubles(desk),
        "coming": entries.between(desk, day, day + timedelta(_COMING_DAYS)),
        "tracked": _followed_up(desk),
        "approvals": len(approvals.live(desk, "waiting")),
        "notices": browse.some_notices(journal, range(3), desk.clock, snoozed=False),
        "hold_count": len(holds.every(desk)),
        "guesses": len(guessing.open_guesses(desk)),
        "live": [(each, standing) for each, standing in islice(live, _MOST_TASKS) if standing],
    }


def _troubles(desk: Desk) -> list[Trouble]:
    hosts = hooks.of_connected_hosts()
    faults = FAULTS.get(desk.journal).items()
    found = [Trouble("fault", f"{name}: {problem}", is_a_fault=True) for name, problem in faults]
    found += [] if hosts else [Trouble("no_host")]
    found += [Trouble("silent_host", host=host.title) for host in hosts if not any(host.fired.values())]
    if manners.is_halted(desk):
        found.append(Trouble("halted", is_a_fault=True))
    elif gap := job_list.hindrance(desk):
        found.append(Trouble("no_worker", gap))
    elif any(item.timed for item in _followed_up(desk)) and (gap := service_gaps.for_a_reminder(desk)):
        found.append(Trouble("no_courier", gap))
    return found


def _followed_up(desk: Desk) -> list[Item]:
    followed = (each for each in items.still_open(desk.journal) if each.kind in _FOLLOWED)
    return sorted(followed, key=lambda item: (item.due is None, item.due or 0))


def agenda(desk: Desk, asked: Asked) -> Values:
    coming = [each for each in entries.coming(desk) if each.status == "open"]
    listed: dict[str, Sequence[object]] = {"entries": coming, "items": _followed_up(desk)}
    show = asked.filter_among(listed)
    return {"page": asked.page_of(listed[show]), "show": show, "filters": listed}


def activity(desk: Desk, asked: Asked) -> Values:
    dates = [str(desk.now.date() - timedelta(back)) for back in reversed(range(_CHART_DAYS))]
    days = browse.activity(desk.journal, dates)
    return {
        "days": days,
        "chart": chart.draw(days),
        "fact_count": facts.count(desk.journal, *facts.TIERS),
        "pinned_count": facts.count(desk.journal, "rule", "form"),
        "spent": manners.spent(desk),
        "read": to_read.spent(desk),
        "hosts": hooks.of_connected_hosts(),
    }


def change_entry(workspace: Workspace, form: Form) -> Outcome:
    verb = form.one_of("tick", "remove", "move", "undo")
    with workspace.desk() as desk:
        entry = stored.get(desk.journal, form.id)
    if not entry or (entry.status == "off") != (verb == "undo"):
        return Outcome("not_found", failed=True)
    if verb == "move":
        day, time = form.fields.get("day", ""), form.fields.get("time", "")
        engine.handle(workspace, Agenda("move", entry=entry.id, start=day, time=time, **OWNER))
        return Outcome("move", f"{day} {time} · {entry.text}")
    engine.handle(workspace, Agenda("confirm" if verb == "undo" else "cancel", entry=entry.id, **OWNER))
    if verb == "undo":
        return Outcome("back", entry.text)
    return Outcome(verb, entry.text, undo=entry.id, undo_at="/agenda")


def change_item(workspace: Workspace, form: Form) -> Outcome:
    verb = form.one_of("tick", "skip", "remove", "end_series", "move", "undo")
    if verb in {"remove", "end_series"}:
        engine.handle(workspace, Inbox("end", notice=form.id, **OWNER))
    elif verb == "move":
        when = "T".join(filter(None, (form.fields.get("day"), form.fields.get("time"))))
        engine.handle(workspace, Reminders("move", item=form.id, when=when, **OWNER))
    else:
        engine.handle(workspace, Reminders("reopen" if verb == "undo" else "done", item=form.id, **OWNER))
    with workspace.desk() as desk:
        item = items.get(desk.journal, form.id)
    if not item:
        return Outcome("not_found", failed=True)
    if item.status == "dismissed":
        return Outcome("ended", item.text, undo=item.id)
    if item.status == "done":
        return Outcome("tick", item.text, undo=item.id, undo_at="/items")
    if verb == "undo" or not item.due:
        return Outcome("back", item.text)
    return Outcome(verb, f"{desk.local(item.due):%Y-%m-%d %H:%M} · {item.text}")
