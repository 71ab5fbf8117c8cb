"""What the agent has made in its present task, which it may delete again. Paths are kept as hashes."""

import re
import time
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Literal

from yanli.desk import Desk
from yanli.effects import Effects, files, repository, scripts, staging
from yanli.effects.arrivals import Arrival
from yanli.store import actions
from yanli.store.conversations import Conversation
from yanli.store.state import Slot
from yanli.text import digest, terms
from yanli.wording import cue

TASK = 2 * 3600  # seconds for which a task is taken to go on, over the owner's later messages
REMEMBERED = 86_400  # seconds for which we know that it made something
_MOST = 600  # marks
# A path can have several marks. Further ones are kept under a made-up name below it: this, "absent" or "expected".
_OPENED = "…"
_CLOCK_TICK = 0.02  # seconds by which the time of a file may lag behind the clock

Mark = Literal[
    "made",
    "edited",  # and git had all of it before
    "moved",  # here, from the owner's files
    "holds",  # something that was moved
    "opened",  # a file of settings or rules, which the owner has let it edit
    "absent",  # when a program that names it was started
    "expected",  # from that program
]
# By path: its mark, the request and its time, and the real time until which the agent worked on that request.
_MARKS = Slot[dict[str, tuple[Mark, int, float, float]]]("own files", {})


@dataclass
class OwnFiles:
    desk: Desk
    conversation: Conversation
    marks: dict[str, tuple[Mark, int, float, float]]

    @property
    def _request(self) -> int:
        return self.conversation.last_message or 0

    def _key(self, path: Path) -> str:
        named = f"{self.conversation.session} {self.conversation.since} {path}"
        return digest(named)

    def mark(self, path: Path, mark: Mark) -> None:
        self.marks.pop(self._key(path), None)
        self.marks[self._key(path)] = mark, self._request, self.desk.clock, time.time()

    def mark_of(self, path: Path) -> Mark | None:
        mark, request, at, _ = self.marks.get(self._key(path), (None, 0, 0, 0))
        return mark if request == self._request or self.desk.clock - at < TASK else None

    def is_opened(self, path: Path) -> bool:
        return self.mark_of(path / _OPENED) == "opened"

    def opened_for(self, path: Path) -> int | None:
        """The last request in which it was edited."""
        return self.marks[self._key(path / _OPENED)][1] if self.is_opened(path) else None

    def made_for(self, path: Path) -> int | None:
        """The request in which it made just this, if nobody has changed it since. That may be hours ago."""
        mark, request, _, _ = self.marks.get(self._key(path), (None, 0, 0, 0))
        return request if mark == "made" and self._is_untouched(path, path) else None

    def expect(self, path: Path) -> None:
        """A program that names it is about to run."""
        if is_absent := not files.is_there(path):
            self.mark(path / "absent", "absent")
        if is_absent or self.is_output(path):
            self.mark(path / "expected", "expected")

    def is_output(self, path: Path) -> bool:
        """A program that it ran has written it. A file that was moved there is older, and the owner's edit later."""
        if not self.mark_of(path / "expected") or not (absent := self.marks.get(self._key(path / "absent"))):
            return False
        is_written = not files.is_folder(path) and files.changed_at(path) >= absent[3] - _CLOCK_TICK
        return is_written and self._is_untouched(path / "expected", path)

    def is_new_output(self, path: Path) -> bool:
        return self.is_output(path) and self.marks[self._key(path / "absent")][1] == self._request

    def _decided_by(self, path: Path) -> Path | None:
        above = (each for each in path.parents if self.mark_of(each) in {"made", "moved"})
        return path if self.mark_of(path) in {"made", "moved", "holds"} else next(above, None)

    def has_the_owners(self, path: Path) -> bool:
        if files.is_pattern(path):
            path = next(each for each in path.parents if not files.is_pattern(each))
        return bool((place := self._decided_by(path)) and self.mark_of(place) != "made")

    def is_made(self, path: Path) -> bool:
        place = self._decided_by(path)
        return bool(place and not self.has_the_owners(path) and self._is_untouched(place, path))

    def is_new(self, path: Path) -> bool:
        """Made for the request that is being served, so that the owner has not been handed it."""
        place = self._decided_by(path)
        return bool(place and not self.has_the_owners(path) and self.marks[self._key(place)][1] == self._request)

    def has_only_own_changes(self, path: Path) -> bool:
        return self.is_made(path) or (self.mark_of(path) == "edited" and self._is_untouched(path, path))

    def _is_untouched(self, marked: Path, path: Path) -> bool:
        """Between two requests, the owner may have worked on it."""
        _, request, _, until = self.marks[self._key(marked)]
        if request == self._request:
            return True
        inside = (each for each in (path, *files.under(path)) if not files.is_folder(each))
        return all(files.changed_at(each) <= until or (each != marked and self.is_new(each)) for each in inside)

    def after(self, arrivals: Iterable[Arrival]) -> "OwnFiles":
        """As it will be once these are in place."""
        then = OwnFiles(self.desk, self.conversation, dict(self.marks))
        for each in arrivals:
            if each.moved and not (each.source and then.is_made(each.source)):
                for folder in each.path.parents:
                    then.mark(folder, "holds" if then.mark_of(folder) != "moved" else "moved")
                then.mark(each.path, "moved")
            elif then.is_made(each.path) and not files.is_folder(each.path):
                then.mark(each.path, "made")
            elif not then.mark_of(each.path) and _is_new(each):
                missing = takewhile(lambda folder: not files.is_there(folder), each.path.parents)
                for path in (each.path, *filter(_is_in_sight, missing)):
                    then.mark(path, then.mark_of(path) or "made")
        return then


def _is_new(arrival: Arrival) -> bool:
    """In a folder that cannot be seen, only the name shows that `mkdir -p` or `touch` found nothing there."""
    path = arrival.path
    if files.is_there(path) or path.is_relative_to(files.ELSEWHERE):
        return False
    return arrival.whole or _is_in_sight(path) or bool(cue("throwaway_name", "guarded").search(path.name))


def _is_in_sight(path: Path) -> bool:
    return any(len(each.parts) > 2 and files.is_folder(each) for each in path.parents[:3])


def of(desk: Desk, conversation: Conversation) -> OwnFiles:
    return OwnFiles(desk, conversation, dict(_MARKS.get(desk.journal)))


def note(desk: Desk, conversation: Conversation, does: Effects, opened: Iterable[Path], folder: Path) -> None:
    """Before a call that goes ahead."""
    before = of(desk, conversation)
    own = before.after(does.arrivals)
    for path in (each for each in does.writes[:10] if not does.losses and not own.has_the_owners(each)):
        if own.is_made(path):
            own.mark(path, "made")
        elif own.has_only_own_changes(path) or (not own.mark_of(path) and _is_all_in_git(path)):
            own.mark(path, "edited")
    for path in scripts.data_files(does.calls, folder):
        own.expect(path)
    for path in opened:
        own.mark(path / _OPENED, "opened")
    if own.marks != before.marks:
        recent = [(key, each) for key, each in own.marks.items() if desk.clock - each[2] < REMEMBERED]
        _MARKS.set(desk.journal, dict(recent[-_MOST:]))


def _is_all_in_git(path: Path) -> bool:
    if not files.is_there(path):
        return True  # so there is nothing of the owner's in it
    return bool(repository.around(path.parent)) and bool(staging.saved_in_git([path]))


def note_result(desk: Desk, conversation: Conversation) -> None:
    """What has changed until now was the agent's doing."""
    marks, request = _MARKS.get(desk.journal), conversation.last_message or 0
    going_on = {key: each for key, each in marks.items() if each[1] == request and each[0] != "absent"}
    if now := {key: (*each[:3], time.time()) for key, each in going_on.items()}:
        _MARKS.set(desk.journal, marks | now)


def is_replaced(own: OwnFiles, path: Path, folder: Path) -> bool:
    """For this request it has written a file of the same type and a like name, beside this one or below."""
    made = actions.of_request(own.desk.journal, own.conversation.session, own.conversation.last_message)
    writes = (each for each in made if each.tool == "write" and each.outcome in {"ok", "called"})  # or sent with this
    written = (files.resolve(folder, each.text) for each in writes)
    return any(
        new.suffix == path.suffix
        and path.parent in new.parents
        and own.is_new(new)
        and _name_words(path, path.parent) & _name_words(new, path.parent)
        for new in written
    )


def _name_words(path: Path, folder: Path) -> set[str]:
    return {*terms(re.sub(r"[\W_]", " ", str(path.relative_to(folder).with_suffix(""))))}
