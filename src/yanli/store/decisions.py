"""What the guards decided about an event on an overlay. The agent has acted on it, so the journal takes it as it is.

These are the overlay's own rows, so they hold no more words than the journal would.
"""

from dataclasses import dataclass, field, replace
from typing import Any

from yanli.store import conversations, turns
from yanli.store.journal import Journal
from yanli.store.permissions import Hold, approvals, holds
from yanli.store.state import Slot
from yanli.store.table import Packed, insert, packed

# What the guards keep of a conversation, and in the journal's state. None of it can hold words.
FLAGS = ("flagged", "outside", "sent_back", "tried")
STATE = ("holds met", "edits allowed", "own files", "orders taken")
_MEANING = ("action", "target", "session", "project", "until", "ends", "during")  # of a hold
OF_A_CALL = ("turns", "actions", "verdicts", "contexts", "notices", "proposals")


@dataclass(frozen=True)
class Decisions:
    after: int = field(default=0, compare=False)  # the overlay's last turn before the event
    rows: dict[str, list[Packed]] = field(default_factory=dict)  # new or changed, by table
    lifted: list[str] = field(default_factory=list)  # holds
    flags: dict[str, Any] = field(default_factory=dict)
    state: dict[str, Any] = field(default_factory=dict)


def standing(journal: Journal, session: str) -> Decisions:
    """All that stands now, for `since` to compare with."""
    return Decisions(
        turns.last_number(journal),
        {table: packed(journal, table, "1") for table in ("holds", "approvals")},
        flags={name: getattr(conversations.get(journal, session), name) for name in FLAGS},
        state={name: Slot[Any](name, None).get(journal) for name in STATE},
    )


def since(journal: Journal, session: str, before: Decisions, tables: tuple[str, ...]) -> Decisions:
    """Of `tables`, the rows that the event's turn made are kept too."""
    now = standing(journal, session)
    rows = {
        name: packed(journal, name, f"{'number' if name == 'turns' else 'turn'} > {before.after}") for name in tables
    }
    rows |= {name: [row for row in found if row not in before.rows[name]] for name, found in now.rows.items()}
    return Decisions(
        before.after,
        {name: found for name, found in rows.items() if found},
        sorted({row["id"] for row in before.rows["holds"]} - {row["id"] for row in now.rows["holds"]}),
        {name: value for name, value in now.flags.items() if value != before.flags[name]},
        {name: value for name, value in now.state.items() if value != before.state[name]},
    )


def apply(journal: Journal, session: str, decided: Decisions, turn: int | None) -> list[Hold]:
    """`turn` is the event's real number, or None to give it the next. Returns the holds that were lifted."""
    conversation = conversations.get(journal, session)
    if decided.rows:
        turn = turn or turns.skip_one(journal)
    real = {"turn": turn, "request": conversation.last_message}
    for table, rows in decided.rows.items():
        for row in rows:
            if table == "turns":
                insert(journal, table, row | {"number": turn})
            elif (row["turn"] or 0) > decided.after:
                _add(journal, table, {name: real.get(name, value) for name, value in row.items() if name != "number"})
            elif table == "approvals":
                approvals.change(journal, row["id"], state=row["state"], asked=row["asked"])
            else:
                _add(journal, table, row)
    for name, value in decided.state.items():
        Slot[Any](name, None).set(journal, value)
    if decided.flags:
        conversations.save(journal, replace(conversation, **decided.flags))
    lifted = [hold for id in decided.lifted if (hold := holds.get(journal, id))]
    for hold in lifted:
        holds.delete(journal, hold.id)
    return lifted


def _add(journal: Journal, table: str, row: Packed) -> None:
    """A hold is not added twice, though the message was read again. An approval asked again becomes the newest."""
    if table == "approvals":
        approvals.delete(journal, row["id"])
    alike = " AND ".join(f"{name} IS ?" for name in _MEANING)
    if table != "holds" or not holds.where(journal, alike, *(row[name] for name in _MEANING)):
        insert(journal, table, row)
