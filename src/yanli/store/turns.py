"""The record of everything said."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

from yanli.events import Sender
from yanli.store.journal import Journal
from yanli.store.table import holding_one_group

# A note is something saved on purpose, outside the flow of a conversation.
Role = Literal["message", "reply", "tool", "note"]


@dataclass(frozen=True, slots=True)
class Turn:
    number: int
    id: str
    session: str
    role: Role
    sender: Sender  # for a reply, whom it answers
    private: bool
    project: str | None
    at: str  # in the owner's time zone
    ref: str | None
    text: str
    brief: str  # one line for the logs; empty if the turn is not worth one
    log: str | None = None  # the daily log that shows it
    buffer: int | None = None

    @property
    def clock(self) -> float:
        return datetime.fromisoformat(self.at).timestamp()


_COLUMNS = "id, session, role, sender, private, project, at, ref, text, brief, log, buffer"
_END = 2**62  # after every turn
# What is known of a turn, and has no life of its own.
DETAILS = ("requests", "contexts", "verdicts", "acts", "unread", "actions", "to_read")


def _select(journal: Journal, where: str, *values: object) -> list[Turn]:
    return [Turn(*row) for row in journal.rows(f"SELECT number, {_COLUMNS} FROM turns WHERE {where}", *values)]


def add(journal: Journal, turn: Turn) -> Turn:
    values = [getattr(turn, column) for column in _COLUMNS.split(", ")]
    query = f"INSERT INTO turns ({_COLUMNS}) VALUES ({', '.join('?' * len(values))}) RETURNING number"
    return replace(turn, number=journal.value(query, *values))


def add_sent(journal: Journal, turn: Turn, sent: str) -> None:
    """A message as the host handed it over. It is unread until its acts are applied."""
    if sent.strip() != turn.text:
        journal.rows("UPDATE turns SET sent = ? WHERE number = ?", sent, turn.number)
    journal.rows("INSERT INTO unread VALUES (?)", turn.number)


def copy_sent(source: Journal, turn: Turn, target: Journal, copy: Turn) -> None:
    sent = source.value("SELECT sent FROM turns WHERE number = ?", turn.number)
    target.rows("UPDATE turns SET sent = ? WHERE number = ?", sent, copy.number)


def is_unread(journal: Journal, turn: Turn) -> bool:
    return bool(journal.value("SELECT 1 FROM unread WHERE turn = ?", turn.number))


def is_unread_at(journal: Journal, at: str) -> bool:
    return bool(journal.value("SELECT 1 FROM unread JOIN turns ON number = turn WHERE at = ?", at))


def mark_read(journal: Journal, turn: Turn) -> None:
    journal.rows("DELETE FROM unread WHERE turn = ?", turn.number)


def put(journal: Journal, turn: Turn) -> None:
    """Under the number that it had before, or over its own mark."""
    values = [getattr(turn, column) for column in ("number", *_COLUMNS.split(", "))]
    query = f"""INSERT INTO turns (number, {_COLUMNS}) VALUES ({", ".join("?" * len(values))})
        ON CONFLICT (id) DO UPDATE SET text = excluded.text, brief = excluded.brief, project = excluded.project
        ON CONFLICT DO NOTHING"""
    journal.rows(query, *values)


def skip_to(journal: Journal, number: int) -> None:
    """Later turns are numbered after this one, though it was not kept."""
    journal.rows("UPDATE sqlite_sequence SET seq = ? WHERE name = 'turns' AND seq < ?", number, number)


def skip_one(journal: Journal) -> int:
    """The next number, which no later turn will get."""
    number = int(journal.value("SELECT seq + 1 FROM sqlite_sequence WHERE name = 'turns'") or 1)
    skip_to(journal, number)
    return number


def owners_messages(journal: Journal, session: str, after: int, before: int | None, limit: int) -> list[Turn]:
    """Newest first."""
    where = "session = ? AND number > ? AND number < ? AND role = 'message' AND sender = 'owner' AND brief != ''"
    return _select(journal, f"{where} ORDER BY number DESC LIMIT ?", session, after, before or _END, limit)


def answering(journal: Journal, message: Turn) -> list[Turn]:
    """The replies and tool events between it and the next message."""
    query = "SELECT number FROM turns WHERE session = ? AND number > ? AND role = 'message' ORDER BY number LIMIT 1"
    end = journal.value(query, message.session, message.number) or _END
    where = "session = ? AND number > ? AND number < ? ORDER BY number"
    return _select(journal, where, message.session, message.number, end)


def just_before(journal: Journal, session: str, since: int, number: int | None) -> tuple[str, str]:
    """The text of the message before this one or the next, and of the reply to that. Either may be empty."""
    where = "session = ? AND number > ? AND number < ? AND role IN ('message', 'reply') AND brief != ''"
    last = _select(journal, f"{where} ORDER BY number DESC LIMIT 3", session, since, number or _END)
    message = next((each.text for each in last if each.role == "message"), "")
    return message, last[0].text if last and last[0].role == "reply" else ""


def get(journal: Journal, number: int | None) -> Turn | None:
    return None if number is None else next(iter(_select(journal, "number = ?", number)), None)


def by_id(journal: Journal, id: str) -> Turn | None:
    return next(iter(_select(journal, "id = ?", id)), None)


def by_ref(journal: Journal, session: str, role: Role, ref: str | None) -> Turn | None:
    return next(iter(_select(journal, "session = ? AND role = ? AND ref = ?", session, role, ref)), None)


def latest(journal: Journal, session: str, limit: int, after: int = 0, before: int | None = None) -> list[Turn]:
    """A conversation's last turns that are worth a line, newest first."""
    where = "session = ? AND number > ? AND number < ? AND brief != '' ORDER BY number DESC LIMIT ?"
    return _select(journal, where, session, after, before or _END, limit)


def last_from_owner(journal: Journal, before: int) -> list[Turn]:
    where = "number BETWEEN ? - 50 AND ? - 1 AND sender = 'owner' AND role = 'message' AND brief != ''"
    return _select(journal, f"{where} ORDER BY number DESC LIMIT 1", before, before)


def before(journal: Journal, turn: Turn, limit: int) -> list[Turn]:
    """In its conversation, newest first. However many calls came between, the last message is among them."""
    where = "session = ? AND number < ? {} ORDER BY number DESC LIMIT ?"
    found = _select(journal, where.format(""), turn.session, turn.number, limit)
    asked = _select(journal, where.format("AND role = 'message'"), turn.session, turn.number, 1)
    return list(dict.fromkeys([*found, *asked]))


def spoken_before(journal: Journal, turn: Turn, limit: int) -> list[Turn]:
    """The messages and replies before it in its conversation, newest first."""
    where = "session = ? AND number < ? AND role IN ('message', 'reply') ORDER BY number DESC LIMIT ?"
    return _select(journal, where, turn.session, turn.number, limit)


def spoken_after(journal: Journal, turn: Turn, limit: int) -> list[Turn]:
    """Oldest first."""
    where = "session = ? AND number > ? AND role IN ('message', 'reply') ORDER BY number LIMIT ?"
    return _select(journal, where, turn.session, turn.number, limit)


def with_owner_after(journal: Journal, number: int, limit: int) -> list[Turn]:
    """The last of the owner's messages and the replies to them, in any conversation, oldest first."""
    where = "number > ? AND sender = 'owner' AND role IN ('message', 'reply') AND brief != ''"
    return _select(journal, f"{where} ORDER BY number DESC LIMIT ?", number, limit)[::-1]


def after(journal: Journal, number: int, limit: int) -> list[Turn]:
    return _select(journal, "number > ? ORDER BY number LIMIT ?", number, limit)


def in_log(journal: Journal, log: str) -> list[Turn]:
    """In the order in which they were said, since an import may fill a gap."""
    return _select(journal, "log = ? ORDER BY unixepoch(at), arrived, number", log)


def is_logged_after(journal: Journal, log: str, at: str) -> bool:
    return bool(journal.value("SELECT 1 FROM turns WHERE log = ? AND unixepoch(at) > unixepoch(?)", log, at))


def in_buffer(journal: Journal, buffer: int) -> list[Turn]:
    return _select(journal, "buffer = ? ORDER BY number", buffer)


def changed_in_buffer(journal: Journal, buffer: int) -> set[int]:
    """The numbers of the messages that were changed since, or that gave a fact which no longer holds."""
    query = """SELECT number FROM turns WHERE buffer = ? AND role != 'reply'
        AND (EXISTS (SELECT 1 FROM facts WHERE turn = turns.number AND +status != 'current')
        OR EXISTS (SELECT 1 FROM changes WHERE changes.id = turns.id AND edition))"""
    return {number for (number,) in journal.rows(query, buffer)}


def holding(journal: Journal, groups: Sequence[Sequence[str]], since: Mapping[str, int] | None = None) -> set[int]:
    """The numbers of those that hold all of one group. With `since`, in those conversations after those turns."""
    where, words = holding_one_group("text", groups)
    if since is None:
        return {number for (number,) in journal.rows(f"SELECT number FROM turns WHERE {where}", *words)}
    query = f"SELECT number FROM json_each(?) CROSS JOIN turns ON session = key AND number > value WHERE {where}"
    return {number for (number,) in journal.rows(query, json.dumps(since), *words)}


def saying(journal: Journal, words: str, at: str) -> int | None:
    """The number of the owner's turn of that time with these words, by which forgetting reaches what was made of it."""
    found = _select(journal, "at = ? AND role = 'message' AND sender = 'owner' AND instr(text, ?)", at, words)
    return found[0].number if found else None


def owners_at(journal: Journal, at: str) -> list[int]:
    return [number for (number,) in journal.rows("SELECT number FROM turns WHERE at = ? AND sender = 'owner'", at)]


def last_number(journal: Journal) -> int:
    return journal.value("SELECT max(number) FROM turns") or 0


def count(journal: Journal) -> int:
    return int(journal.value("SELECT count(*) FROM turns WHERE role != 'tool'"))


def show_in_log(journal: Journal, turn: Turn, brief: str) -> None:
    """An empty brief takes the turn's line out of the log."""
    journal.rows("UPDATE turns SET brief = ? WHERE number = ?", brief, turn.number)


def delete(journal: Journal, number: int) -> None:
    journal.rows("DELETE FROM turns WHERE number = ?", number)


def delete_details(journal: Journal, number: int, *, whole: bool) -> None:
    """A turn that only loses some of its words keeps the record of what it was shown and how it was judged."""
    for table in DETAILS if whole else ("requests", "acts"):
        journal.rows(f"DELETE FROM {table} WHERE turn = ?", number)
    journal.rows("DELETE FROM actions WHERE result = ?", number)


def arrival(journal: Journal, turn: Turn) -> float:
    """By this machine's clock, whatever time the event gave."""
    return float(journal.value("SELECT arrived FROM turns WHERE number = ?", turn.number))


def rewrite(journal: Journal, turn: Turn, text: str, brief: str) -> Turn:
    journal.rows("UPDATE turns SET text = ?, brief = ?, sent = NULL WHERE number = ?", text, brief, turn.number)
    return replace(turn, text=text, brief=brief)


def take_out_of_files(journal: Journal, turn: Turn) -> None:
    journal.rows("UPDATE turns SET log = NULL, buffer = NULL, project = NULL WHERE number = ?", turn.number)
