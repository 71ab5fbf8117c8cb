"""What mended a failure before, offered when it comes again and dropped when it stops holding."""

import re
from datetime import timedelta

from yanli import thresholds
from yanli.conduct import fixes
from yanli.conduct.fixes import Fix
from yanli.desk import Desk, Keeper
from yanli.effects import projects
from yanli.store import actions, changes, conversations, files, sections, turns
from yanli.store.actions import Action, Lesson, lessons
from yanli.store.journal import new_id
from yanli.store.sections import Entry
from yanli.text import clean, clip, one_line, quote, terms

FILE = "notes/areas/lessons.md"
_LIFE, _KEPT = timedelta(60), 200
_WINDOW = 11  # calls, within which a fix follows its failure
_FAILURES = {"failed", "walled"}
_LINE = re.compile(r"(?P<day>\d{4}-\d\d-\d\d) `(?P<failed>.+?)` \((?P<error>.*?)\) → `(?P<fix>.+)`")


def _live(desk: Desk) -> list[Lesson]:
    return lessons.where(desk.journal, "at > ? ORDER BY rowid DESC LIMIT ?", (desk.now - _LIFE).isoformat(), _KEPT)


def _said(action: Action) -> str:
    return clip(f"{action.tool} {action.text}", 200)


def _fix(lesson: Lesson) -> Fix:
    return Fix(lesson.failed, lesson.fix)


def _for(desk: Desk, failure: Action) -> Lesson | None:
    """The same error from the same tool or program. What an earlier release wrongly took for a fix is passed over."""
    error, said = set(terms(failure.error)), _said(failure).split()
    for lesson in _live(desk) if failure.outcome in _FAILURES else ():
        known, failed = set(terms(lesson.error)), lesson.failed.split()
        alike = len(error & known) >= thresholds.SAME_ERROR * len(error | known) and failed[:1] == said[:1]
        if failure.tool == "shell":
            alike = alike and ({*failed[1:2]} <= {*said} or len(error) > 3)
        if (failed == said or alike) and fixes.holds_up(_fix(lesson)):
            return lesson
    return None


def hint(desk: Desk, failure: Action) -> str | None:
    if not (lesson := _for(desk, failure)):
        return None
    key = "worked_before" if lesson.turn else "said_to_work"
    return desk.say(key, path=FILE, day=lesson.at[:10], failed=quote(lesson.failed), fix=quote(lesson.fix))


def learn(desk: Desk, action: Action, *, trusted: bool) -> None:
    """The failure may be of the request before, if the owner had to say what to try."""
    before = [each for each in actions.latest(desk.journal, action.session, _WINDOW) if each.turn < action.turn]
    if fixes.has_broken_down(action):
        offered = (lesson for each in before if (lesson := _for(desk, each)) and (lesson.turn or 0) < each.turn)
        _retire(desk, [each for each in offered if _fix(each).is_used_by(action)])
    if not fixes.has_worked(action):
        return
    for place, failure in reversed(list(enumerate(before))):
        if failure.outcome in _FAILURES and (fix := fixes.find(failure, before[place + 1 :], action)):
            if trusted and not _may_be_planted(desk, fix, before):
                _keep(desk, failure, fix, action)
            return
    needless = [each for each in _live(desk) if _fix(each).is_done_without_by(action)]
    project = conversations.get(desk.journal, action.session).project
    _retire(desk, [each for each in needless if projects.same(_project_of(desk, each), project)])


def _may_be_planted(desk: Desk, fix: Fix, before: list[Action]) -> bool:
    """A page or an error may tell the agent what to run. That it then ran does not make it advice for later."""
    told = any(address in each.output for address in fix.new_addresses for each in before)
    after_outside = conversations.get(desk.journal, before[-1].session).outside and not fix.brings_nothing_in
    return told or after_outside or bool(desk.suspect(fix.fix))


def _keep(desk: Desk, failure: Action, fix: Fix, action: Action) -> None:
    project = conversations.get(desk.journal, action.session).project
    same = [each for each in _live(desk) if _fix(each).way == fix.way]
    same = [each for each in same if projects.same(_project_of(desk, each), project)]
    if any((each.turn or 0) > failure.turn for each in same):  # that failure has been learnt from
        return
    _retire(desk, same)
    failed, worked = clip(one_line(fix.failed), 200), clip(one_line(fix.fix), 400)
    lessons.add(desk.journal, Lesson(new_id(), desk.at, failure.error, failed, worked, action.turn))
    files.mark_stale(desk.journal, FILE)


def _project_of(desk: Desk, lesson: Lesson) -> str | None:
    turn = turns.get(desk.journal, lesson.turn)
    return turn.project or conversations.get(desk.journal, turn.session).project if turn else None


def of_project(desk: Desk, project: str) -> list[Fix]:
    """Newest first. One that is only a file's word belongs to no project."""
    here = (_fix(each) for each in _live(desk) if projects.same(_project_of(desk, each), project))
    return list(filter(fixes.holds_up, here))


def _retire(desk: Desk, gone: list[Lesson]) -> None:
    for lesson in gone:
        lessons.delete(desk.journal, lesson.id)
        files.mark_stale(desk.journal, FILE)


def expire(desk: Desk) -> None:
    _retire(desk, lessons.where(desk.journal, "at <= ?", (desk.local(desk.settled) - _LIFE).isoformat()))


def _rows(desk: Desk) -> list[str]:
    listed = (
        sections.line(f"{each.at[:10]} `{each.failed}` ({each.error}) → `{each.fix}`", each.id, {"at": each.at[:10]})
        for each in _live(desk)
    )
    return [sections.fixed(desk.say("lessons_editable")), *listed]


def _merge(desk: Desk, entries: list[Entry], deleted: set[str]) -> None:
    """An edit retires a lesson, since a lesson is a command that the agent may run."""
    for id in deleted | {entry.id for entry in entries if entry.edited}:
        lessons.delete(desk.journal, id)
    for entry in entries:
        if not (entry.edited or lessons.get(desk.journal, entry.id) or changes.is_removed(desk.journal, entry.id)):
            _restore(desk, entry)


def _restore(desk: Desk, entry: Entry) -> None:
    """With no turn behind it, it is offered only as the file's word."""
    text = desk.redact(clean(entry.text[:1000]))
    if (line := _LINE.fullmatch(text)) and not desk.suspect(text):
        at = f"{line['day']}T00:00:00{desk.at[19:]}"
        lessons.add(desk.journal, Lesson(entry.id, at, line["error"], line["failed"], line["fix"], None))


KEEPER = Keeper("Lessons", _rows, _merge)
