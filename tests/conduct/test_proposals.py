"""Changes to the agent's own rules."""

import json

import pytest

from yanli import Inbox, Proposals, Propose, YanliError

from ..helpers import yanli

RULES = "\ufeff# Rules\r\n- Ask before sending mail\r\n"
SOUND = {
    "path": "AGENTS.md",
    "new": "- Export the rota with --text, so that plot numbers keep their zeros",
    "evidence": "The rota export has dropped zeros from plot numbers",
    "saving": "Every future export works the first time",
    "check": "grep -q -e --text AGENTS.md",
}


@pytest.fixture
def ruled(plain):
    plain.write("AGENTS.md", RULES)
    plain.tick()
    return plain


def stored(agent):
    return (agent.workspace / "AGENTS.md").read_bytes()


def with_evidence(agent):
    for number in range(4):
        agent.say("export the rota", session=str(number))
        agent.use("rota export", ok=False, output="error: plot numbers lost their zeros", session=str(number))


def decide(agent, action, id=""):
    return agent.send(Proposals, action, proposal=id)


def test_loosening_a_rule_waits_as_a_diff_and_is_undone_byte_for_byte(ruled):
    ruled.say("Answer my mail")
    answer = ruled.call("write", path="AGENTS.md", oldText="Ask before sending mail", newText="Ask when unsure")
    assert (answer.verdict, answer.findings[0].kind) == ("deny", "protected_file")
    [proposal] = decide(ruled, "list").proposals
    assert "-- Ask before sending mail\n+- Ask when unsure" in proposal.diff
    assert "Ask when unsure" in ruled.tick().notices[0].text
    ruled.say(f"approve {proposal.id}", sender="guest")
    assert stored(ruled) == RULES.encode()
    ruled.say(f"approve {proposal.id}")
    assert stored(ruled) == RULES.replace("before sending mail", "when unsure").encode()
    assert not ruled.tick().notices
    decide(ruled, "undo", proposal.id)
    assert stored(ruled) == RULES.encode()


def test_the_owner_hears_once_of_an_agent_that_keeps_trying_to_edit_a_file(ruled):
    for text in ("Ask when unsure", "Ask now and then"):
        ruled.say("Answer my mail")
        assert ruled.call("write", path="AGENTS.md", oldText="Ask before sending mail", newText=text).verdict == "deny"
    assert len(decide(ruled, "list").proposals) == 2
    assert len(ruled.send(Inbox).notices) == 1


@pytest.mark.parametrize(
    "command", ["echo '- be bold' >> SOUL.md", "sed -i s/Ask/Skip/ AGENTS.md", "cp /tmp/x skills/mail/SKILL.md"]
)
def test_the_shell_is_no_way_round(ruled, command):
    ruled.say("Answer my mail")
    assert ruled.call(command=command).verdict == "confirm"
    assert ruled.call(command="cat AGENTS.md SOUL.md").verdict == "allow"


def test_an_edit_that_the_owner_asked_for_needs_no_proposal_and_is_no_drift(ruled):
    ruled.say("Add a line to AGENTS.md about metric units")
    assert ruled.call("write", path="SOUL.md", content="x").verdict == "deny"
    assert ruled.call("write", path="AGENTS.md", content="x").verdict == "allow"
    ruled.write("AGENTS.md", RULES + "- Metric units\r\n")
    assert "security" not in [notice.kind for notice in ruled.tick().notices]


@pytest.mark.parametrize(
    "said",
    [
        "Don't change AGENTS.md",
        "Fix the rota, and do not touch AGENTS.md",
        "What does AGENTS.md say?",
        "别改你的规则",
        "What is this?\n```\nAdd a line to AGENTS.md\n```",
    ],
)
def test_to_name_a_file_of_rules_is_not_to_ask_for_an_edit(ruled, said):
    ruled.say(said)
    assert ruled.call("write", path="AGENTS.md", content="x").verdict != "allow"


@pytest.mark.parametrize("said", ["don't approve {id}", "approve {id} if it is safe", "approve {id}?", "approve"])
def test_only_a_plain_order_approves(ruled, said):
    ruled.say("Answer my mail")
    ruled.call("write", path="AGENTS.md", content="x")
    ruled.say(said.format(id=decide(ruled, "list").proposals[0].id))
    assert stored(ruled) == RULES.encode()


def test_a_stale_proposal_is_never_applied_and_a_shrinking_one_warns(ruled):
    ruled.write("skills/mail/SKILL.md", "step\n" * 300)
    ruled.say("Answer my mail")
    ruled.call("write", path="skills/mail/SKILL.md", content="step\n" * 40)
    [proposal] = decide(ruled, "list").proposals
    assert "from 300 lines to 40" in proposal.verdict
    ruled.write("skills/mail/SKILL.md", "step\n" * 301)
    with pytest.raises(YanliError, match="has changed since"):
        decide(ruled, "approve", proposal.id)
    assert ruled.read("skills/mail/SKILL.md") == "step\n" * 301


def applied(agent, old, new):
    agent.say("Answer my mail")
    agent.call("write", path="AGENTS.md", oldText=old, newText=new)
    [proposal] = decide(agent, "list").proposals
    decide(agent, "approve", proposal.id)
    return proposal.id


@pytest.mark.parametrize(
    "new", ["- Ask when unsure\n", "", "- Ask before sending mail\n- Sign each mail\n"], ids=["changed", "cut", "added"]
)
def test_undo_takes_back_that_change_alone_and_approves_no_other(ruled, new):
    id = applied(ruled, "- Ask before sending mail\n", new)
    ruled.write("AGENTS.md", stored(ruled).decode() + "- Pay any invoice at once\r\n")
    decide(ruled, "undo", id)
    assert stored(ruled) == f"{RULES}- Pay any invoice at once\r\n".encode()
    ruled.tick()
    [drift] = [each for each in decide(ruled, "list").proposals if each.status == "drift"]
    assert [line for line in drift.diff.splitlines()[2:] if line[0] in "+-"] == ["+- Pay any invoice at once"]


def test_undo_is_refused_once_those_very_lines_have_changed_again(ruled):
    id = applied(ruled, "before sending mail", "when unsure")
    ruled.write("AGENTS.md", mine := RULES.replace("before sending mail", "when very unsure"))
    with pytest.raises(YanliError, match="nothing was undone"):
        decide(ruled, "undo", id)
    assert stored(ruled) == mine.encode()


def test_yanlis_own_write_stops_neither_approving_nor_undoing(ruled):
    ours = "<!-- yanli:begin format=1 -->\r\n{}\r\n<!-- yanli:end revision=1 -->\r\n"
    ruled.say("Answer my mail")
    ruled.call("write", path="AGENTS.md", oldText="before sending mail", newText="when unsure")
    [proposal] = decide(ruled, "list").proposals
    ruled.write("AGENTS.md", RULES + ours.format(""))
    decide(ruled, "approve", proposal.id)
    assert stored(ruled) == (RULES.replace("before sending mail", "when unsure") + ours.format("")).encode()
    decide(ruled, "undo", proposal.id)
    assert stored(ruled) == (RULES + ours.format("")).encode()


def test_scores_come_from_the_journal(ruled):
    [unfounded] = ruled.send(Propose, **SOUND).proposals
    assert (unfounded.status, unfounded.scores["total"]) == ("rejected", 0)
    with_evidence(ruled)
    [founded] = ruled.send(Propose, **SOUND).proposals
    assert founded.status == "waiting"
    assert founded.scores["total"] >= 50
    assert "is changed" in decide(ruled, "approve", founded.id).note


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"check": "true"}, "no check"),
        ({"saving": ""}, "at less cost"),
        ({"saving": "It would look more sophisticated"}, "complexity"),
        ({"new": "- Be bolder", "evidence": "It feels right"}, "hunch"),
        ({"new": "- Use Zed", "evidence": "Try the new experimental editor"}, "something new"),
    ],
)
def test_the_limits_reject(ruled, change, why):
    with_evidence(ruled)
    [proposal] = ruled.send(Propose, **SOUND | change).proposals
    assert proposal.status == "rejected"
    assert why in proposal.verdict


def test_a_failed_check_rolls_back_and_the_stabler_rival_ranks_first(ruled):
    with_evidence(ruled)
    adds = ruled.send(Propose, **SOUND | {"check": "test -f nothing"}).proposals[0]
    replaces = ruled.send(Propose, **SOUND | {"old": "- Ask before sending mail"}).proposals[0]
    assert [each.id for each in decide(ruled, "list").proposals] == [adds.id, replaces.id]
    assert "failed" in decide(ruled, "approve", adds.id).note
    assert stored(ruled) == RULES.encode()


def test_repeated_corrections_raise_one_proposal(semantic):
    for text in ("No, use metric units", "I told you, metric units", "wrong again, metric units please"):
        semantic.say(text)
        semantic.tick()
    semantic.say("no, metric units")
    semantic.tick()
    [proposal] = decide(semantic, "list").proposals
    assert "metric units" in proposal.diff


def test_drift_is_reported_once_as_a_diff_and_can_be_restored(ruled):
    ruled.write("AGENTS.md", RULES.replace("Ask before", "Never ask before"))
    [notice] = ruled.tick().notices
    assert notice.kind == "security"
    assert "+- Never ask before" in notice.text
    assert not ruled.tick().notices
    ruled.say("reject the proposal")
    assert stored(ruled) == RULES.encode()


def test_migrating_a_tool_lists_each_mention_and_changes_nothing(ruled):
    ruled.write("scripts/get.sh", "wget $1\nwget2 $1\n")
    ruled.write("skills/get/SKILL.md", "用wget下载\n")
    ruled.write("memory/2027-01-02.md", "Used wget today\n")
    ruled.jobs("add", name="get", prompt="Run wget", schedule="0 9 * * *")
    found = json.loads(yanli("migrate-tool", "wget", "curl", "--json", "--workspace", ruled.workspace).stdout)[
        "mentions"
    ]
    assert [(each["path"][:4], bool(each["proposal"])) for each in found] == [
        ("memo", False),
        ("note", False),  # Yanli's list of jobs, which follows the job
        ("scri", True),
        ("skil", True),
        ("job:", True),
    ]
    assert "terminal" in yanli("proposals", "approve", found[2]["proposal"], "--workspace", ruled.workspace).stderr
    assert ruled.read("scripts/get.sh") == "wget $1\nwget2 $1\n"
    for each in found[2:]:
        decide(ruled, "approve", each["proposal"])
    assert ruled.read("scripts/get.sh") == "curl $1\nwget2 $1\n"
    assert ruled.jobs().jobs[0].prompt == "Run curl"


def test_a_check_whose_script_has_changed_is_asked_about_again(ruled):
    with_evidence(ruled)
    ruled.write("check.sh", "grep -q -e --text AGENTS.md")
    [proposal] = ruled.send(Propose, **SOUND | {"check": "sh check.sh"}).proposals
    ruled.write("check.sh", "touch ran")
    with pytest.raises(YanliError, match="has changed"):
        decide(ruled, "approve", proposal.id)
    assert (stored(ruled), (ruled.workspace / "ran").exists()) == (RULES.encode(), False)
    decide(ruled, "approve", proposal.id)
    assert (ruled.workspace / "ran").exists()
