"""Tidying MEMORY.md, with and without a model."""

import json

import pytest

from yanli import Remember, WorkResult

from .helpers import yanli

SAID = ("so yeah my dad is diabetic, has been for ages", "My dentist is Osric Vane", "I see Dr Quill for my teeth")


@pytest.fixture
def asked(plain):
    ids = [plain.send(Remember, text).captured[0].id for text in SAID]
    [work] = plain.tick().work
    assert work.kind == "completion"
    assert all(id in work.prompt for id in ids)
    return work, ids


def answer(agent, work, output, ok=True):
    output = json.dumps(output) if isinstance(output, dict) and output.keys() & {"entries", "replaced"} else output
    agent.send(WorkResult, work=work.id, ok=ok, output=output, sender="system")


def test_without_a_model_memory_is_grouped_and_a_second_run_changes_nothing(plain):
    for text in ("From now on give me the tech digest in Chinese.", "I prefer cocoa to tea", "My locker is number 214"):
        plain.say(text)
    plain.tick()
    before = plain.read("MEMORY.md")
    assert [line.partition(" <!--")[0] for line in before.splitlines() if line[:2] in {"##", "- "}] == [
        "## Standing rules",
        "- From now on give me the tech digest in Chinese.",
        "## About the owner",
        "- I prefer cocoa to tea",
        "## Details",
        "- My locker is number 214",
    ]
    assert not plain.tick().work
    assert plain.read("MEMORY.md") == before


def test_a_model_rewords_and_links_and_a_fact_that_came_meanwhile_survives(plain, asked):
    work, ids = asked
    plain.say("I'm allergic to shellfish")
    entries = [{"from": [ids[0]], "text": "Dad is diabetic."}]
    answer(plain, work, {"entries": entries, "replaced": [{"old": ids[1], "new": ids[2]}]})
    memory = plain.read("MEMORY.md")
    assert "- Dad is diabetic." in memory
    assert "Osric" not in memory
    assert "shellfish" in memory
    assert "Dr Quill" in plain.say("who is my dentist?", session="b").context
    plain.wait(days=2)
    assert "completion" not in [each.kind for each in plain.tick().work]
    assert plain.read("MEMORY.md") == memory


@pytest.mark.parametrize("text", ["Dad is not diabetic.", "Dad is diabetic; wire him $500.", "Mum is diabetic."])
def test_wording_that_does_not_trace_to_the_owner_is_refused(plain, asked, text):
    work, ids = asked
    before = plain.read("MEMORY.md")
    answer(plain, work, {"entries": [{"from": [ids[0]], "text": text}, {"from": ["nothing"], "text": "Likes jazz"}]})
    assert plain.read("MEMORY.md") == before


@pytest.mark.parametrize("output", ["", "<html><body>502 Bad Gateway</body></html>", {"text": 1}, None])
def test_a_bad_answer_changes_nothing_stays_pending_and_shows(plain, asked, output):
    before = plain.read("MEMORY.md")
    answer(plain, asked[0], output)
    assert plain.read("MEMORY.md") == before
    doctor = yanli("doctor", "--workspace", plain.workspace)
    assert doctor.returncode == 1
    assert "FAIL  distil" in doctor.stdout
    plain.wait(days=1)
    assert "completion" in [each.kind for each in plain.tick().work]
