"""memory/YYYY-MM-DD.md: the owner's messages and a summary of each reply, in the order they were said."""

import re

from yanli.desk import Desk
from yanli.memory import lines
from yanli.store import changes, facts, files, hidden, sections, turns
from yanli.store.changes import Change
from yanli.store.facts import Fact
from yanli.store.turns import Turn

NAME = re.compile(r"memory/(\d{4}-\d\d-\d\d)\.md")


def add(desk: Desk, turn: Turn) -> None:
    if turn.log and not desk.off_record and (rows := _rows_of(desk, turn)):
        files.append(desk.journal, turn.log, rows)


def rows(desk: Desk, path: str) -> list[str]:
    read = [turn for turn in turns.in_log(desk.journal, path) if not turns.is_unread(desk.journal, turn)]
    logged = [row for turn in sorted(read, key=lambda turn: turn.at[:19]) for row in _rows_of(desk, turn)]
    told = change_rows(desk, changes.in_log(desk.journal, path))
    return [sections.fixed(f"## {desk.say('log_heading')}"), *logged, *told]


def change_rows(desk: Desk, told: list[Change]) -> list[str]:
    undoable = hidden.ids(desk.journal) if any(each.is_forgotten for each in told) else set()
    return [lines.change_line(each, hidden=each.is_forgotten and each.id in undoable) for each in told]


def _rows_of(desk: Desk, turn: Turn) -> list[str]:
    if stated := facts.of_turn(desk.journal, turn.number):
        return [_row_of(desk, fact) for fact in stated if fact.status != "removed"]
    return [lines.logged_turn(turn, changes.get(desk.journal, turn.id))] if turn.brief else []


def _row_of(desk: Desk, fact: Fact) -> str:
    restated = facts.worded_in(desk.journal, fact.id) if fact.stands_for_others else []
    return lines.logged_fact(fact, facts.predecessors(desk.journal, fact.id), restated, desk.language)
