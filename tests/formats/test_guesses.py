"""What release 0.1.0 did on a guess is undone, and nothing else."""

from pathlib import Path

import pytest

from ..helpers import Agent
from .test_releases import unpack


@pytest.fixture
def upgraded(models, workspace):
    """The workspace holds true and false corrections, real and false rules, a pinned fact and two holds."""
    unpack(Path(__file__).parent / "guesses/0.1.0.zip", workspace)
    agent = Agent(workspace)
    agent.wait(hours=2)
    yield agent
    agent.yanli.close()


def test_a_fact_that_was_retired_on_a_guess_is_current_again(upgraded):
    assert "Ghent" in upgraded.say("where does Odile live?", session="new").context
    assert "Ghent" in upgraded.read("MEMORY.md")
    assert "214" not in upgraded.say("which locker is mine?", session="new").context


def test_only_real_rules_stay_rules(upgraded):
    shown = upgraded.say("thanks", session="new").context
    for kept in ("British English", "skip the changelog", "Heron"):
        assert kept in shown
    assert "芒果" in upgraded.read("MEMORY.md")  # an allergy is a lasting fact
    for demoted in ("--no-verify", "列表页"):
        assert demoted not in shown + upgraded.read("MEMORY.md")
        assert demoted in upgraded.search(demoted)[0]


def test_the_owner_is_told_once(upgraded):
    told = [notice.text for _, notice in upgraded.beat(hours=48, every=240)[0] if "yanli why" in notice.text]
    assert len(told) == 1
    assert "ordinary facts" in told[0] or "普通记忆" in told[0]


def test_holds_stay_and_end_when_they_said(upgraded):
    assert upgraded.call(command="npm publish", session="new").verdict == "deny"
    upgraded.wait(days=5)
    assert upgraded.call(command="npm publish", session="new").verdict == "allow"
    assert upgraded.call(command="git push origin main", session="new").verdict == "deny"
