"""The groups that the agent is in, and what the owner has let each know.

A share holds no words, only a place in a fact. So it shows nothing once that fact is forgotten.
"""

from dataclasses import dataclass

from yanli.store.journal import Journal
from yanli.store.table import Table
from yanli.text import digest


@dataclass(frozen=True)
class Group:
    chat: str
    title: str  # as the host gave it. Any member may have chosen it
    called: str  # by the owner
    attended: bool  # the owner has written there


@dataclass(frozen=True)
class Grant:
    id: str
    chat: str
    at: str
    project: str | None  # the one that it was shared with. With no fact, it stands for what the owner says there later
    fact: str | None = None
    start: int = 0
    stop: int = 0
    checksum: str = ""  # of the words between those two
    ended: bool = False


_table = Table("shares", Grant)
add = _table.add


def checksum(text: str) -> str:
    return digest(text, 12)


def standing(journal: Journal, chat: str | None = None) -> list[Grant]:
    return _table.where(journal, "NOT ended AND chat = coalesce(?, chat) ORDER BY rowid", chat)


def of_projects(journal: Journal) -> list[Grant]:
    return _table.where(journal, "NOT ended AND fact IS NULL")


def of_retired_facts(journal: Journal) -> list[Grant]:
    return _table.where(journal, "NOT ended AND (SELECT status FROM facts WHERE id = fact) != 'current'")


def end(journal: Journal, id: str) -> None:
    _table.change(journal, id, ended=True)


def carry_over(journal: Journal, restored: Journal) -> None:
    """A backup must not bring back what was revoked since."""
    for grant in _table.where(journal, "ended"):
        end(restored, grant.id)


def note_group(journal: Journal, session: str, chat: str, title: str, *, by_owner: bool) -> None:
    journal.rows("REPLACE INTO group_sessions VALUES (?, ?)", session, chat)
    query = """INSERT INTO groups VALUES (?, ?, '', ?) ON CONFLICT DO UPDATE
        SET title = iif(excluded.title = '', title, excluded.title), attended = attended OR excluded.attended"""
    journal.rows(query, chat, title, by_owner)


def chat_of(journal: Journal, session: str) -> str:
    return str(journal.value("SELECT chat FROM group_sessions WHERE session = ?", session) or session)


def groups(journal: Journal) -> list[Group]:
    """A session in which the owner also talks in private is no group: a host may put every direct chat in one."""
    query = """SELECT * FROM groups WHERE NOT EXISTS (
        SELECT 1 FROM turns WHERE session = chat AND private AND role = 'message' AND sender = 'owner') ORDER BY chat"""
    return [Group(*row) for row in journal.rows(query)]


def name_group(journal: Journal, chat: str, name: str) -> None:
    journal.rows("UPDATE groups SET called = '' WHERE called = ?", name)
    journal.rows("UPDATE groups SET called = ? WHERE chat = ?", name, chat)
