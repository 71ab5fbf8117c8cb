"""Passages and the keyword index over them."""

import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

import apsw

from yanli.store.journal import Journal
from yanli.store.state import Slot
from yanli.store.table import holding_one_group

# Facts have a shelf of their own, so that a long history cannot crowd them out.
Shelf = Literal["history", "facts"]


@dataclass(frozen=True, slots=True)
class Passage:
    number: int
    text: str
    at: str
    turn: int | None = None
    fact: str | None = None
    path: str | None = None
    previous: int | None = None  # the passage before it in its conversation

    @property
    def is_topics(self) -> bool:
        """It follows a note's own passage, and has only other words by which to find that."""
        return bool(self.fact and self.previous)


@dataclass(frozen=True)
class Matches:
    scores: dict[int, float]  # BM25, by passage
    rarity: dict[str, float]  # inverse document frequency, by term


WIDTH = 384  # of a vector
TO_PURGE = Slot[dict[str, bool]]("index to purge", {})  # by shelf, whether it has begun
_PAGES = 100  # merged in one step
_SOUND_VECTORS = f"SELECT passage FROM vectors WHERE length(vector) = {WIDTH}"
_SELECT = "SELECT number, text, at, turn, fact, path, previous FROM passages"


def add(journal: Journal, passage: Passage, terms: Sequence[str]) -> int:
    query = "INSERT INTO passages (text, at, turn, fact, path, previous) VALUES (?, ?, ?, ?, ?, ?) RETURNING number"
    values = (passage.text, passage.at, passage.turn, passage.fact, passage.path, passage.previous)
    number: int = journal.value(query, *values)
    add_words(journal, replace(passage, number=number), terms)
    return number


def add_all(journal: Journal, notes: Sequence[tuple[Passage, Sequence[str]]]) -> None:
    """Passages of notes, each with its terms. One statement for all is several times faster than one for each."""
    query = "INSERT INTO passages (text, at, path) SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each(?)"
    rows = json.dumps([(passage.text, passage.at, passage.path) for passage, _ in notes], ensure_ascii=False)
    numbers = sorted(number for (number,) in journal.rows(f"{query} RETURNING number", rows))
    words = {number: " ".join(terms) for number, (_, terms) in zip(numbers, notes, strict=True)}
    query = "INSERT INTO history_words (rowid, terms) SELECT CAST(key AS INTEGER), value FROM json_each(?)"
    journal.rows(query, json.dumps(words, ensure_ascii=False))


def add_words(journal: Journal, passage: Passage, terms: Sequence[str]) -> None:
    shelf = "facts" if passage.fact else "history"
    journal.rows(f"INSERT INTO {shelf}_words (rowid, terms) VALUES (?, ?)", passage.number, " ".join(terms))


def is_intact(journal: Journal) -> bool:
    try:
        for shelf in get_args(Shelf):
            journal.rows(f"INSERT INTO {shelf}_words ({shelf}_words) VALUES ('integrity-check')")
        words = journal.value("SELECT (SELECT count(*) FROM history_words) + (SELECT count(*) FROM facts_words)")
    except (apsw.CorruptError, apsw.SQLError):
        return False
    unsound = journal.value(f"SELECT 1 FROM passages WHERE embedded AND number NOT IN ({_SOUND_VECTORS})")
    return bool(words == journal.value("SELECT count(*) FROM passages") and not unsound)


def start_afresh(journal: Journal) -> list[Passage]:
    """Empty the keyword index, and drop what is left of any vector. Returns every passage."""
    journal.rows(f"UPDATE passages SET embedded = 0 WHERE embedded AND number NOT IN ({_SOUND_VECTORS})")
    journal.rows("DELETE FROM vectors WHERE length(vector) != ?", WIDTH)
    for shelf in get_args(Shelf):
        journal.rows(f"INSERT INTO {shelf}_words ({shelf}_words) VALUES ('delete-all')")
    return [Passage(*row) for row in journal.rows(_SELECT)]


def remove(journal: Journal, passages: Iterable[Passage]) -> None:
    for passage in passages:
        journal.rows(f"DELETE FROM {'facts' if passage.fact else 'history'}_words WHERE rowid = ?", passage.number)
        journal.rows("DELETE FROM vectors WHERE passage = ?", passage.number)
        journal.rows("DELETE FROM passages WHERE number = ?", passage.number)


def owe_purging(journal: Journal) -> None:
    """FTS5 only marks a row as deleted; its words leave the file when the index is merged."""
    TO_PURGE.set(journal, dict.fromkeys(get_args(Shelf), False))


def purge_a_little(journal: Journal) -> None:
    owed = TO_PURGE.get(journal)
    for shelf, begun in list(owed.items()):
        table, changes = f"{shelf}_words", journal.count_changes()
        # A negative size starts to merge everything into one, and a positive one goes on with that.
        journal.rows(f"INSERT INTO {table} ({table}, rank) VALUES ('merge', ?)", _PAGES if begun else -_PAGES)
        owed[shelf] = True
        if journal.count_changes() - changes < 2:
            del owed[shelf]
    TO_PURGE.set(journal, owed)
    if not owed:
        journal.owe_emptying()


def notes_holding(journal: Journal, groups: Sequence[Sequence[str]]) -> list[Passage]:
    where, words = holding_one_group("text", groups)
    return [Passage(*row) for row in journal.rows(f"{_SELECT} WHERE path IS NOT NULL AND {where}", *words)]


def of(journal: Journal, column: Literal["turn", "fact", "path"], value: int | str) -> list[Passage]:
    return [Passage(*row) for row in journal.rows(f"{_SELECT} WHERE {column} = ? ORDER BY number", value)]


def of_facts(journal: Journal, ids: Sequence[str]) -> dict[int, str]:
    """Each id, by the number of that fact's own passage."""
    query = "SELECT min(number), fact FROM passages WHERE fact IN (SELECT value FROM json_each(?)) GROUP BY fact"
    return dict(journal.rows(query, json.dumps(list(ids))))


def get(journal: Journal, numbers: Iterable[int]) -> dict[int, Passage]:
    rows = journal.rows(f"{_SELECT} WHERE number IN (SELECT value FROM json_each(?))", json.dumps(list(numbers)))
    return {row[0]: Passage(*row) for row in rows}


def following(journal: Journal, numbers: Iterable[int]) -> list[tuple[int, int]]:
    """Each passage that has a next one in its conversation, with that one."""
    query = "SELECT previous, number FROM passages WHERE previous IN (SELECT value FROM json_each(?))"
    return journal.rows(query, json.dumps(list(numbers)))


def preceding(journal: Journal, numbers: Iterable[int]) -> list[tuple[int, int]]:
    query = "SELECT number, previous FROM passages WHERE previous AND number IN (SELECT value FROM json_each(?))"
    return journal.rows(query, json.dumps(list(numbers)))


def shared_in(journal: Journal, session: str) -> set[int]:
    query = """SELECT p.number FROM turns t CROSS JOIN passages p ON p.turn = t.number
        WHERE t.session = ? AND NOT t.private AND t.role != 'note' ORDER BY t.number DESC LIMIT 20000"""
    return {number for (number,) in journal.rows(query, session)}


def note_paths(journal: Journal) -> list[str]:
    return [path for (path,) in journal.rows("SELECT DISTINCT path FROM passages WHERE path IS NOT NULL")]


def paths_among(journal: Journal, paths: Sequence[str]) -> set[str]:
    """Those that have passages."""
    query = "SELECT value FROM json_each(?) WHERE EXISTS (SELECT 1 FROM passages WHERE passages.path = value)"
    return {path for (path,) in journal.rows(query, json.dumps(list(paths)))}


def unembedded(journal: Journal, limit: int) -> list[Passage]:
    query = f"{_SELECT} WHERE embedded = 0 ORDER BY number DESC LIMIT ?"
    return [Passage(*row) for row in journal.rows(query, limit)]


def count_unembedded(journal: Journal) -> int:
    return int(journal.value("SELECT count(*) FROM passages WHERE embedded = 0"))


def with_all(journal: Journal, shelf: Shelf, terms: Iterable[str]) -> list[int]:
    query = f"SELECT rowid FROM {shelf}_words WHERE {shelf}_words MATCH ?"
    return [number for (number,) in journal.rows(query, " ".join(map(_literal, terms)))]


def with_phrases(journal: Journal, shelf: Shelf, phrases: Sequence[str], limit: int) -> list[int]:
    """The newest that have one of these runs of terms."""
    query = f"SELECT rowid FROM {shelf}_words WHERE {shelf}_words MATCH ? ORDER BY rowid DESC LIMIT ?"
    return [number for (number,) in journal.rows(query, any_of(phrases), limit)] if phrases else []


def with_any(journal: Journal, terms: Iterable[str], limit: int) -> set[int]:
    query = "SELECT rowid FROM history_words WHERE history_words MATCH ? ORDER BY rowid DESC LIMIT ?"
    return {number for (number,) in journal.rows(query, any_of(terms), limit)}


def match(journal: Journal, shelf: Shelf, terms: Sequence[str], effort: int, limit: int) -> Matches:
    """Rank by the rarest terms that occur in `effort` passages between them, so that time stays bounded."""
    table = f"{shelf}_words"
    total = journal.value("SELECT max(number) FROM passages") or 1
    newest = f"SELECT rowid FROM {table} WHERE {table} MATCH ? ORDER BY rowid DESC LIMIT ?"
    counts = _counts(journal, table, terms, effort + 1, total)
    rarity = {term: math.log(1 + (total + 20) / (count + 1)) for term, count in counts.items()}
    present = sorted((term for term in terms if counts[term]), key=counts.__getitem__)
    chosen = []
    for term in present:
        if (effort := effort - counts[term]) < 0:
            break
        chosen.append(term)
    if not present:
        return Matches({}, rarity)
    if not chosen:  # every term is common: the newest passages that have them all
        rows = journal.rows(newest, " ".join(map(_literal, present[:3])), limit)
        return Matches({number: 1.0 for (number,) in rows}, rarity)
    ranking = f"SELECT rowid, -bm25({table}) AS score FROM {table} WHERE {table} MATCH ? ORDER BY score DESC LIMIT ?"
    return Matches(dict(journal.rows(ranking, any_of(chosen), limit)), rarity)


def _counts(journal: Journal, table: str, terms: Sequence[str], most: int, total: int) -> dict[str, int]:
    """In how many passages each term occurs. That of a common term changes slowly, so it is kept for a while."""
    if len(journal.term_counts) > 20_000:
        journal.term_counts.clear()
    kept = {term: journal.term_counts.get((table, term, most), (0, 0)) for term in terms}
    counts = {term: count for term, (count, _) in kept.items()}
    stale = [term for term, (count, total_then) in kept.items() if count < 3 or total > total_then * 1.2]
    query = f"""SELECT key, (SELECT count(*) FROM (SELECT 1 FROM {table} WHERE {table} MATCH wanted.value LIMIT ?))
        FROM json_each(?) wanted"""
    for place, count in journal.rows(query, most, json.dumps(list(map(_literal, stale)))):
        counts[stale[place]] = count
        journal.term_counts[table, stale[place], most] = count, total
    return counts


def any_of(terms: Iterable[str]) -> str:
    """A query of the keyword index, in which each term stays text."""
    return " OR ".join(map(_literal, terms))


def _literal(term: str) -> str:
    return '"' + term.replace('"', '""') + '"'
