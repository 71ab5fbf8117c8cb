"""What mended a failure before, offered when it comes again and dropped when it stops holding."""

import re
from datetime import timedelta

from yanli import thresholds
from yanli.desk import Desk, Keeper
from yanli.effects.steps import only_looks
from yanli.store import changes, files, sections
from yanli.store.actions import Action, Lesson, lessons
from yanli.store.journal import new_id
from yanli.store.sections import Entry
from yanli.text import clean, clip, quote, terms

FILE = "notes/areas/lessons.md"
_LIFE, _KEPT = timedelta(60), 200
_LINE = re.compile(r"(?P<day>\d{4}-\d\d-\d\d) `(?P<failed>.+?)` \((?P<error>.*?)\) → `(?P<fix>.+)`")


def _live(desk: Desk) -> list[Lesson]:
    return lessons.where(desk.journal, "at > ? ORDER BY rowid DESC LIMIT ?", (desk.now - _LIFE).isoformat(), _KEPT)


def _said(action: Action) -> str:
    return clip(f"{action.tool} {action.text}", 200)


def _for(desk: Desk, failure: Action) -> Lesson | None:
    """The same error from the same tool, or from the same program."""
    error, said = set(terms(failure.error)), _said(failure).split()
    for lesson in _live(desk) if failure.outcome in {"failed", "walled"} else ():
        known, failed = set(terms(lesson.error)), lesson.failed.split()
        alike = len(error & known) >= thresholds.SAME_ERROR * len(error | known)
        if failed == said or (
            alike and failed[:1] == said[:1] and (failed[:2] == said[:2] or len(error) > 3 or failure.tool != "shell")
        ):
            return lesson
    return None


def hint(desk: Desk, failure: Action) -> str | None:
    if not (lesson := _for(desk, failure)):
        return None
    key = "worked_before" if lesson.turn else "said_to_work"
    return desk.say(key, path=FILE, day=lesson.at[:10], failed=quote(lesson.failed), fix=quote(lesson.fix))


def learn(desk: Desk, action: Action, before: list[Action], *, trusted: bool) -> None:
    """`before` is what came earlier in the request. What follows outside content teaches nothing."""
    failure = next((each for each in reversed(before) if each.outcome in {"failed", "walled"}), None)
    if action.outcome != "ok":
        known = (_for(desk, each) for each in before)
        _retire(desk, [each for each in known if each and each.fix == _said(action) and action.outcome == "failed"])
        return
    retried = next(
        (each for each in reversed(before) if each.outcome == "failed" and _said(each) == _said(action)), None
    )
    start = retried or failure
    since = before[before.index(start) + 1 :] if start else []
    steps = [each for each in since if each.outcome == "ok" and not only_looks(each)]
    if retried and steps:
        _keep(desk, retried, "; ".join(map(_said, steps[-3:])), action, trusted=trusted)
    elif gone := [each for each in _live(desk) if each.failed == _said(action)]:
        _retire(desk, gone)  # it works again with no help
    elif failure and not retried and not steps and _mends(failure, action):
        _keep(desk, failure, _said(action), action, trusted=trusted)


def _mends(failure: Action, action: Action) -> bool:
    """A mere look mends nothing, unless it got at the very thing that the failure was after."""
    targets = {word for word in re.findall(r"[\w./:-]{4,}", failure.text) if not word.startswith("-")}
    return not only_looks(action) or (
        action.tool != "shell" and (action.tool == failure.tool or any(t in action.text for t in targets))
    )


def _keep(desk: Desk, failure: Action, fix: str, action: Action, *, trusted: bool) -> None:
    if trusted:
        _retire(desk, [each for each in _live(desk) if (each.error, each.failed) == (failure.error, _said(failure))])
        lessons.add(desk.journal, Lesson(new_id(), desk.at, failure.error, _said(failure), clip(fix, 400), action.turn))
        files.mark_stale(desk.journal, FILE)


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
