"""The holds as lines of Markdown. A file can add a hold. It never changes or lifts one, whoever wrote in it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from yanli.desk import Desk, Keeper
from yanli.effects import projects
from yanli.store import changes, files, notices, sections, turns
from yanli.store.off_record import MARK
from yanli.store.permissions import Hold, Until, holds
from yanli.store.sections import Entry
from yanli.text import clean, clip

FILE = "notes/areas/holds.md"  # the journal's triggers mark it stale, by this name
_LASTING: tuple[Until, ...] = ("never", "told", "ordered", "asked")


def _listed(desk: Desk) -> list[Hold]:
    return [
        hold
        for hold in holds.where(desk.journal, "1 ORDER BY at, id")
        if hold.until in _LASTING and not hold.text.startswith(MARK) and not changes.is_removed(desk.journal, hold.id)
    ]


def _terms(hold: Hold) -> dict[str, str]:
    terms = {name: getattr(hold, name) for name in ("at", "action", "target", "session", "project", "until", "during")}
    terms["ends"] = hold.ends and datetime.fromtimestamp(hold.ends, UTC).isoformat()
    return {name: value for name, value in terms.items() if value}


def _rows(desk: Desk) -> list[str]:
    listed = (sections.line(each.text, each.id, _terms(each)) for each in _listed(desk))
    return [sections.fixed(desk.say("holds_kept")), *listed]


def _merge(desk: Desk, entries: list[Entry], _deleted: set[str]) -> None:
    for entry in entries:
        if hold := holds.get(desk.journal, entry.id):
            if (project := projects.widened(hold.project, entry.provenance.get("project", ""))) != hold.project:
                holds.change(desk.journal, hold.id, project=project)
        elif not changes.is_removed(desk.journal, entry.id):
            with suppress(KeyError, ValueError, OverflowError):
                holds.add(desk.journal, _hold_in(desk, entry))
    found = {entry.id: entry.provenance for entry in entries}
    if not all(_is_shown(each, found.get(each.id, {})) for each in _listed(desk)):
        files.mark_stale(desk.journal, FILE)


def _is_shown(hold: Hold, told: Mapping[str, str]) -> bool:
    """Machines may know different marks of one repository, and need not write over each other for that."""
    there = told.get("project", "")
    is_known_there = hold.project and projects.covers(there, hold.project)
    return _terms(replace(hold, project=there) if is_known_there else hold) == told


def _hold_in(desk: Desk, entry: Entry) -> Hold:
    """The journal was lost, or the file came from another machine."""
    told = {name: clean(value)[:2000] for name, value in entry.provenance.items()}
    action, target = told["action"], told.get("target", "")
    at = told["at"] if datetime.fromisoformat(told["at"]).tzinfo else desk.at
    ends = datetime.fromisoformat(told["ends"]).astimezone(UTC).timestamp() if "ends" in told else None
    until: Until = next((each for each in _LASTING if each == told.get("until")), "never")
    text = clip(desk.redact(clean(entry.text)), 2000)
    if entry.edited or desk.suspect(text):  # it would be shown to the agent as the owner's sentence
        text = desk.say("hold_in_brief", what=clip(f"{action} {target}".strip(), 80))
    turn = turns.saying(desk.journal, text, at)
    session, project, during = told.get("session"), told.get("project"), told.get("during", "")
    return Hold(entry.id, text, at, action, target, session, project, until, turn, ends, during)


def _ended_elsewhere(desk: Desk, id: str) -> None:
    """It goes on blocking, without its words, which may have been forgotten."""
    if (hold := holds.get(desk.journal, id)) and (hold.ends is None or hold.ends > desk.clock):
        holds.change(desk.journal, id, text=desk.say("hold_in_brief", what=hold.in_brief))
        notices.add(desk.journal, "security", desk.say("hold_ended_elsewhere", what=hold.in_brief, id=id), item=id)


KEEPER = Keeper("Holds", _rows, _merge, _ended_elsewhere)
