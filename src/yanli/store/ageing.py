"""Tool calls and their results grow old in two stages: they are cut to one line, and later deleted.

Messages and replies never age, and nor does a call that was stopped or flagged, or that something was made from.
"""

import json
from dataclasses import dataclass

from yanli.store import made
from yanli.store.clock import settled
from yanli.store.journal import Journal
from yanli.store.state import Slot
from yanli.store.table import columns, insert

DAY = 86_400
DELETED_AFTER = 3  # times the days for which they are kept whole
_STEP = 300  # turns
_SLACK = 3600  # seconds of calls that gather before a step is worth taking
_OUTPUT = 120  # characters that an attempt keeps, which is as much as is ever shown of one
# The last turn that each stage has passed.
_SHORTENED, _DELETED = Slot("tools shortened", 0), Slot("tools deleted", 0)
_AMONG = "IN (SELECT value FROM json_each(?1))"


@dataclass(frozen=True)
class _Stage:
    passed: Slot[int]
    before: float  # what is older is due


def _stages(journal: Journal, clock: float, days: int) -> list[_Stage]:
    """After a leap of the clock, nothing ages until the new time has held."""
    now = settled(journal, clock)
    return [_Stage(_SHORTENED, now - days * DAY), _Stage(_DELETED, now - DELETED_AFTER * days * DAY)] if days else []


def _due(journal: Journal, stage: _Stage, clock: float, limit: int, slack: float = 0) -> list[int]:
    """The next turns that are old enough. One that is dated in the future must not hold up the rest."""
    query = "SELECT number, unixepoch(at) FROM turns WHERE number > ? ORDER BY number LIMIT ?"
    numbers = []
    for number, at in journal.rows(query, stage.passed.get(journal), limit):
        if at and at >= stage.before - slack and not (at > clock and _is_out_of_order(journal, number, at)):
            break
        numbers.append(number)
    return numbers


def _is_out_of_order(journal: Journal, number: int, at: float) -> bool:
    query = "SELECT min(unixepoch(at)) FROM (SELECT at FROM turns WHERE number > ? ORDER BY number LIMIT ?)"
    return bool((journal.value(query, number, _STEP) or at) < at - DAY)


def is_due(journal: Journal, clock: float, days: int) -> bool:
    return any(_due(journal, stage, clock, 1, _SLACK) for stage in _stages(journal, clock, days))


def take_a_step(journal: Journal, clock: float, days: int) -> None:
    for stage in _stages(journal, clock, days):
        if numbers := _due(journal, stage, clock, _STEP):
            (_shorten if stage.passed is _SHORTENED else _delete)(journal, numbers, stage.before)
            stage.passed.set(journal, numbers[-1])


def _routine(journal: Journal, numbers: list[int], before: float) -> str:
    """Those of them that are tool turns and tell nothing of a guard, as JSON."""
    noted = "SELECT 1 FROM verdicts WHERE turn = number AND (verdict != 'allow' OR findings != '')"
    where = f"number {_AMONG} AND role = 'tool' AND unixepoch(at) < ?2 AND NOT EXISTS ({noted})"
    found = {
        number for (number,) in journal.rows(f"SELECT number FROM turns WHERE {where}", json.dumps(numbers), before)
    }
    return json.dumps(sorted(found - {each.turn for each in made.from_turns(journal, found)}))


def _shorten(journal: Journal, numbers: list[int], before: float) -> None:
    routine = _routine(journal, numbers, before)
    _write_again(journal, "turns", "number", routine, {"text": "brief"})
    _write_again(
        journal, "actions", "turn", routine, {"output": f"iif(outcome = 'ok', '', substr(output, 1, {_OUTPUT}))"}
    )


def _write_again(journal: Journal, table: str, key: str, among: str, changes: dict[str, str]) -> None:
    """Deletes the rows and adds them again. An UPDATE would leave the pages half empty, for good."""
    names = ["rowid", *columns(journal, table)]
    kept = ", ".join(changes.get(name, name) for name in names)
    for row in sorted(journal.rows(f"DELETE FROM {table} WHERE {key} {_AMONG} RETURNING {kept}", among)):
        insert(journal, table, dict(zip(names, row, strict=True)), "INSERT")


def _delete(journal: Journal, numbers: list[int], before: float) -> None:
    routine, passed = _routine(journal, numbers, before), json.dumps(numbers)
    journal.rows(f"DELETE FROM turns WHERE number {_AMONG}", routine)
    journal.rows(f"DELETE FROM contexts WHERE turn {_AMONG}", routine)
    journal.rows(f"DELETE FROM actions WHERE turn {_AMONG}", passed)
    journal.rows(f"DELETE FROM verdicts WHERE turn {_AMONG} AND verdict = 'allow' AND findings = ''", passed)
