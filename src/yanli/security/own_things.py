"""What the agent has made that is no file: a branch, a table, a container or a job. Its tool calls show it."""

import re
from itertools import pairwise

from yanli.desk import Desk
from yanli.effects import steps
from yanli.security.own_files import REMEMBERED, TASK
from yanli.store import actions
from yanli.store.actions import Action
from yanli.store.conversations import Conversation
from yanli.wording import cue


def made_thing(desk: Desk, conversation: Conversation, name: str, removal: str, command: str) -> bool:
    """A branch, table, container, agent or job that it created: by that name, or under an id that it was given."""
    dropped = re.fullmatch(r"(?i)drop (?:table|view|index|database|schema) (?:if exists )?([\w.]+)", name)
    word = re.escape(dropped[1] if dropped else name)
    by_name = re.compile(rf"{cue('creates', 'guarded').pattern}[ =]['\"]?{word}(?![\w.-])", re.IGNORECASE | re.VERBOSE)
    for each in _done(desk, conversation, TASK):
        if by_name.search(each.text) or _gave_the_id(each, name) or _is_undone_by(each, name, removal):
            return True
    created = by_name.search(command)
    return bool(
        created and re.search(word, command[created.end() :]) and not re.search(word, command[: created.start()])
    )


def made_job(desk: Desk, conversation: Conversation, id: str) -> str:
    """The call with which it scheduled this in the last day, if it did. That is all it takes to make the job again."""
    calls = (f"{each.tool} {each.text}" for each in _done(desk, conversation, REMEMBERED) if _gave_the_id(each, id))
    return next((call for call in calls if cue("job_tool", "steps").search(call[:40])), "")


def _done(desk: Desk, conversation: Conversation, seconds: float) -> list[Action]:
    made = actions.made_in(desk.journal, conversation.session, conversation.since)[-300:]
    return [each for each in made if each.outcome == "ok" and desk.clock - each.at < seconds]


def _gave_the_id(action: Action, name: str) -> bool:
    adds = cue("adds", "guarded").search(f"{action.tool} {action.text[:100]}")
    return bool(adds and is_an_id(name) and name in action.output)


def _is_undone_by(action: Action, name: str, removal: str) -> bool:
    """`tool agents delete NAME` takes back `tool agents add NAME`, whatever options stand between."""
    for call in steps.calls(action.text) if action.tool == "shell" and name in action.text else ():
        if adding := re.match(r"((?:\S+ ){2,3})(?:add|create|new) (.+)", call.line):
            words = ["", *adding[2].split()]
            operands = [word for before, word in pairwise(words) if "-" not in {before[:1], word[0]}]
            if removal.startswith(adding[1]) and operands == [name]:
                return True
    return False


def is_an_id(name: str) -> bool:
    """It says nothing of what it stands for."""
    return bool(
        re.fullmatch(
            r"\d+|[\da-f]{8}-[\da-f-]{27}|(?=.*\d.*\d)(?!.*[a-z]{3}[_-][a-z]{3})[\w:=-]{8,}", name, re.IGNORECASE
        )
    )
