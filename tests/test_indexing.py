"""Notes are indexed in short steps, with the journal free in between."""

import time
from contextlib import closing
from dataclasses import replace

import pytest

from yanli import Ready, engine
from yanli.engine import indexing
from yanli.store import index

from .helpers import locked, yanli

LINES = 400  # several steps' worth


def long_note(word):
    return "\n".join(f"- {word} crate {number}" for number in range(LINES))


def passages(workspace):
    with workspace.journal.transaction(write=False):
        return sorted(
            each.text
            for path in index.note_paths(workspace.journal)
            for each in index.of(workspace.journal, "path", path)
        )


def crates(word):
    return sorted(f"{word} crate {number}" for number in range(LINES))


@pytest.fixture
def indexer(plain):
    """Another process's view of the workspace."""
    with closing(engine.open_workspace(plain.workspace)) as workspace:
        yield workspace


def once(action):
    """As a run's `progress`, it acts between the first step and the second."""
    waiting = [action]
    return lambda _: waiting and waiting.pop()()


def test_notes_are_read_and_scanned_with_the_journal_unlocked(plain, indexer):
    plain.write("vault/long.md", long_note("apple"))
    plain.write("memory/2026-01-05.md", "- pear crate")
    seen = []

    def unlocked(text):
        with locked(plain):  # which fails at once if the lock is taken
            seen.append(text)

    desk = replace(indexer.unlocked_desk(), suspect=unlocked, redact=lambda text: unlocked(text) or text)
    indexing.read_all(desk)
    assert len(seen) == LINES + 3
    assert passages(indexer) == [*crates("apple"), "pear crate"]


def test_a_message_and_a_search_get_their_turn_in_the_middle_of_one_long_note(plain, indexer):
    plain.write("long.md", long_note("apple"))
    found = []

    def talk():
        assert 0 < len(passages(indexer)) < LINES
        assert plain.say("My locker is number 214").captured
        assert yanli("export", "--workspace", plain.workspace).stdout.count("My locker is number 214")
        found.extend(plain.search("apple"))

    indexing.read_all(indexer.unlocked_desk(), once(talk))
    assert found
    assert passages(indexer) == crates("apple")


def test_an_interrupted_run_goes_on_and_doubles_nothing(plain, indexer):
    plain.write("long.md", long_note("apple"))
    plain.write("other.md", long_note("pear"))

    def interrupt():
        raise KeyboardInterrupt

    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            indexing.read_all(indexer.unlocked_desk(), once(interrupt))
    assert 0 < len(passages(indexer)) < 2 * LINES
    assert yanli("index", "--workspace", plain.workspace).returncode == 0
    assert passages(indexer) == crates("apple") + crates("pear")


def test_a_second_run_that_overtakes_the_first_doubles_nothing(plain, indexer):
    plain.write("long.md", long_note("apple"))
    indexing.read_all(indexer.unlocked_desk(), once(lambda: plain.send(Ready)))
    assert passages(indexer) == crates("apple")


def test_a_note_that_changes_while_it_is_read_ends_as_it_was_last_saved(plain, indexer):
    plain.write("long.md", long_note("apple"))

    def change():
        plain.write("long.md", long_note("quince"))
        plain.tick()

    indexing.read_all(indexer.unlocked_desk(), once(change))
    assert passages(indexer) == crates("quince")


def test_what_is_forgotten_while_a_note_is_read_stays_out(plain, indexer):
    plain.write("long.md", f"{long_note('apple')}\n- My locker is number 7731")
    indexing.read_all(indexer.unlocked_desk(), once(lambda: plain.forget("locker")))
    assert passages(indexer) == crates("apple")


def test_a_note_that_is_too_long_for_a_tick_is_left_to_the_background(plain, indexer):
    plain.write("huge.md", f"{'x' * 200_000}\n\n- apple crate")
    plain.tick()
    deadline = time.monotonic() + 60
    while "apple crate" not in passages(indexer) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert "apple crate" in passages(indexer)


def test_a_search_answers_from_what_is_indexed_while_the_lock_is_taken(plain):
    plain.write("a.md", "- apple crate")
    plain.send(Ready)
    plain.write("b.md", "- pear crate")
    with locked(plain):
        assert plain.search("crate") == ["apple crate"]
        assert "apple crate" in yanli("search", "crate", "--workspace", plain.workspace).stdout
    assert sorted(plain.search("crate")) == ["apple crate", "pear crate"]


def test_a_note_that_cannot_be_read_is_reported_and_tried_again(plain):
    (plain.workspace / "torn.md").write_bytes("- apple crate".encode("utf-16")[:-1])
    plain.write("whole.md", "- pear crate")
    assert plain.search("crate") == ["pear crate"]
    assert "torn.md" in yanli("doctor", "--workspace", plain.workspace).stdout
    plain.write("torn.md", "- apple crate")
    assert len(plain.search("crate")) == 2
    assert "torn.md" not in yanli("doctor", "--workspace", plain.workspace).stdout
