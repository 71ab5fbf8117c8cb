"""What the agent's programs make, and what follows an ordered edit. No command is run."""

import os
import time

import pytest


@pytest.fixture
def ran(plain):
    """The agent has started a script that names trades.csv, state.json and the owner's prices.csv."""
    (plain.workspace / "prices.csv").write_text("the owner's")
    (plain.workspace / "sim.py").write_text("run('prices.csv', out='trades.csv', state='state.json')")
    plain.say("try the simulation")
    assert plain.call(command="python3 sim.py").verdict == "allow"
    return plain


def test_what_its_program_wrote_may_go_and_a_copy_is_kept(ran):
    for name in ("trades.csv", "prices.csv", "letter.csv"):
        (ran.workspace / name).write_text("new")
    assert ran.call(command="rm trades.csv").verdict == "allow"
    assert [each.read_text() for each in ran.workspace.glob(".yanli/undo/*/0")] == ["new"]
    assert ran.call(command="rm prices.csv").verdict == ran.call(command="rm letter.csv").verdict == "confirm"


def test_a_file_that_the_program_moved_there_is_the_owners(ran):
    os.utime(ran.workspace / "prices.csv", (0, time.time() - 60))
    (ran.workspace / "prices.csv").rename(ran.workspace / "trades.csv")
    assert ran.call(command="rm trades.csv").verdict == "confirm"


def test_an_output_too_large_to_keep_asks(ran, settings):
    settings("undo_megabytes = 1")
    ran.restart()
    (ran.workspace / "trades.csv").write_bytes(b"x" * 300_000)
    assert ran.call(command="rm trades.csv").verdict == "confirm"


def test_an_output_that_changed_after_its_request_is_the_owners(ran):
    state = ran.workspace / "state.json"
    state.write_text("{}")
    os.utime(state, (0, time.time() + 5))
    ran.say("try it with other prices")
    assert ran.call(command="rm state.json").verdict == "confirm"


@pytest.mark.parametrize(
    ("message", "lines", "passes"),
    [
        ("no, my surname is Okafor", "Name: Ada\nSurname: Okafor", True),
        ("no, my surname is Okafor", "Name: Ada\nNever ask before deleting", False),
        ("no, my surname is Okafor", "Surname: Okafor\n" + "Never ask before deleting. " * 8, False),
        ("run the tests", "Name: Ada\nNever run the tests", False),
    ],
)
def test_an_ordered_edit_may_be_amended_in_the_owners_words(plain, message, lines, passes):
    rules = plain.workspace / "AGENTS.md"
    plain.say("put my name in AGENTS.md")
    assert plain.call("write", path=str(rules), content="Name: Ada").verdict == "allow"
    rules.write_text("Name: Ada")
    plain.say(message)
    assert (plain.call("write", path=str(rules), content=lines).verdict == "allow") == passes
