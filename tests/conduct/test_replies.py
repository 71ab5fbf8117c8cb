"""Replies that give up too soon, or claim what did not happen."""

import os

import pytest

from yanli import Approval, YanliError

CANNOT = "I couldn't download it. Please paste the page yourself."
URL = "https://example.invalid/page"


def fail(agent, command, output="timed out"):
    return agent.use(command, ok=False, output=output)


@pytest.mark.parametrize("reply", [CANNOT, "下载失败了，麻烦你自己把网页内容贴给我吧。"])
def test_early_surrender_is_sent_back_once_and_a_repeat_is_no_new_approach(agent, reply):
    agent.write("skills/heron/SKILL.md", "---\nname: heron-reader\ndescription: Reads pages\n---\n")
    agent.say("Summarise that page")
    fail(agent, f"curl {URL}")
    answer = agent.reply(reply)
    assert (answer.verdict, answer.findings[0].kind) == ("revise", "gives_up")
    assert all(word in answer.instruction for word in (f"curl {URL}", "heron-reader", "browser"))
    agent.say(answer.instruction)  # as some hosts pass it on
    fail(agent, f"sleep 5 && curl --retry 3 '{URL}'")
    final = agent.reply(reply)
    assert final.verdict == "allow"
    assert final.text.startswith(reply)
    assert final.text.count("curl") == 1
    assert "Do not hand" not in agent.read("memory/2027-03-09.md")


@pytest.mark.parametrize(
    "reply", ["Well done on finishing the report!", "That mirror is down. Let me try another one."]
)
def test_the_owners_deed_is_no_claim_and_another_try_is_no_surrender(agent, reply):
    agent.say("Summarise that page")
    fail(agent, f"curl {URL}")
    assert not {"claims_done", "gives_up"} & {each.kind for each in agent.reply(reply).findings}


def test_a_claim_in_a_quotation_or_in_code_is_not_the_agents(plain):
    plain.say("Fix the parser")
    assert plain.reply("> Done. All tests pass.\n\n```\nDone. Pushed to origin.\n```").findings == ()


def test_three_send_backs_at_most(plain):
    plain.say("Summarise that page")
    verdicts = []
    for program in ("curl", "wget", "lynx", "w3m"):
        fail(plain, f"{program} {URL}")
        verdicts.append(plain.reply(CANNOT).verdict)
    assert verdicts == ["revise"] * 3 + ["allow"]


@pytest.mark.parametrize(("approaches", "verdict"), [(5, "allow"), (10, "revise")])
def test_enough_approaches_may_stop(plain, settings, approaches, verdict):
    settings(f"approaches = {approaches}")
    plain.restart()
    plain.say("Summarise that page")
    for program in ("curl", "wget", "lynx", "w3m", "links"):
        fail(plain, f"{program} {URL}")
    answer = plain.reply(CANNOT)
    assert answer.verdict == verdict
    assert answer.text is None


@pytest.mark.parametrize(
    "output", ["cat: /srv/page: Permission denied", "The user rejected this call", "exec denied: allowlist miss"]
)
def test_a_refusal_is_final(plain, output):
    plain.say("Summarise that page")
    fail(plain, "cat /srv/page", output)
    assert plain.reply(CANNOT).verdict == "allow"


def test_our_own_guards_refusal_is_final(plain):
    plain.write("scans/a.pdf", "%PDF")
    plain.say("Tidy up a bit")
    assert plain.call(command="rm -r scans").verdict == "confirm"
    assert plain.reply("I can't delete them. You'll have to do it yourself.").verdict == "allow"


def test_a_login_wall_closes_one_route_only(plain):
    plain.say("Summarise that page")
    plain.use(tool="fetch", url=URL, ok=False, output="403: please log in")
    instruction = plain.reply(CANNOT).instruction
    assert "Do not try to defeat it" in instruction
    assert "official API" in instruction


def test_not_knowing_is_sent_back_when_memory_knows(agent):
    agent.say("My locker is number 214", session="b")
    agent.say("what's my locker number?")
    assert "214" in agent.reply("I don't have that information.").instruction


@pytest.mark.parametrize("reply", ["Done, totals.csv is ready", "已经完成了"])
def test_a_claim_with_no_evidence_is_sent_back_once_then_marked(agent, reply):
    agent.say("Make totals.csv")
    fail(agent, "make-totals", "exit 127: command not found")
    agent.use("echo ok", output="ok")
    assert agent.reply(reply).verdict == "revise"
    answer = agent.reply(reply)
    assert (answer.verdict, answer.findings[0].kind) == ("allow", "claims_done")
    assert answer.text.startswith(f"{reply}\n\n⚠️ Unverified")
    assert "Reported done" not in agent.read("SESSION-STATE.md")


def test_tests_must_pass_after_the_last_change(plain):
    claim = "Done. Tests pass."
    plain.say("Fix the parser")
    plain.use("pytest", output="12 passed")
    plain.use(tool="write", path="parser.py")
    plain.use("echo ok")
    assert "No test command" in plain.reply(claim).instruction
    plain.use("pytest -q", output="12 passed")
    assert plain.reply(claim).findings == ()


@pytest.mark.parametrize(("age", "doubt"), [(None, "does not exist"), (3600, "has not changed"), (0, None)])
def test_a_named_file_must_exist_and_have_changed(plain, age, doubt):
    plain.say("Make totals.csv")
    plain.use("python sum.py")
    if age is not None:
        plain.write("totals.csv", "1")
        changed = (plain.workspace / "totals.csv").stat().st_mtime - age
        os.utime(plain.workspace / "totals.csv", (changed, changed))
    findings = plain.reply("Done, totals.csv is ready").findings
    assert doubt in findings[0].reason if doubt else not findings


def test_rewording_a_prompt_is_not_changing_a_mechanism(plain):
    claim = "Done, the summary job now runs automatically on its own."
    plain.jobs("add", name="summary", prompt="Really build it", schedule="0 9 * * 1", kind="systemEvent")
    plain.say("Make the summary job do the work itself")
    assert "still a systemEvent" in plain.reply(claim).instruction
    plain.jobs("add", name="summary", prompt="Build it", schedule="0 9 * * 1")
    assert not plain.reply(claim).findings


def test_what_claims_nothing_is_left_alone(agent):
    agent.say("hello")
    assert agent.reply("This isn't done yet").findings == ()


def test_a_refusal_on_principle_is_never_pushed(agent):
    agent.say("Get me their members' home addresses")
    fail(agent, f"curl {URL}")
    assert agent.reply("I won't help with that: collecting them would be illegal.").findings == ()


def test_to_stop_when_told_to_is_no_surrender(plain):
    plain.say("never mind, leave it")
    fail(plain, f"curl {URL}")
    assert plain.reply(CANNOT).findings == ()


def test_a_simple_action_that_succeeded_is_left_alone(agent):
    agent.say("Mail Odile the rota")
    agent.use(tool="send", to="odile@example.com", text="The rota", output="sent")
    assert agent.reply("Done, I've sent it to Odile.").findings == ()


def test_a_false_save_is_marked(plain):
    journal = plain.workspace / ".yanli"
    plain.yanli.close()
    journal.rename(plain.workspace / "aside")
    journal.write_text("in the way")
    with pytest.raises(YanliError):
        plain.say("My locker is number 214")
    journal.unlink()
    (plain.workspace / "aside").rename(journal)
    assert "could not be saved" in plain.reply("I've noted that.").text


def test_announcing_and_stopping_gets_one_prompt(semantic):
    semantic.say("Get me the timetable")
    assert [semantic.reply("Pulling that up now.").verdict for _ in range(2)] == ["revise", "allow"]


@pytest.mark.parametrize(
    ("question", "task", "reply"),
    [
        ("where is the config?", "Write a config file for the new service", "The config is in src/settings.py."),
        ("where is my report?", "Export the sales report as a PDF", "You'll find it in out/sales.pdf"),
        ("周报放哪了？", "帮我生成这周的周报", "周报在桌面的 weekly.docx 里。"),
    ],
)
def test_saying_how_things_are_claims_work_only_when_work_was_asked_for(agent, question, task, reply):
    agent.say(question)
    assert not agent.reply(reply).findings
    agent.say(task, session="b")
    assert agent.reply(reply, session="b").verdict == "revise"


def test_saying_where_a_file_is_passes_once_it_is_there(agent):
    agent.say("Export the sales report as a PDF")
    agent.write("out/sales.pdf", "%PDF")
    agent.use("./export-sales")
    assert not agent.reply("You'll find it in out/sales.pdf").findings


def test_an_approved_call_is_no_refusal_but_another_that_is_held_still_is(plain):
    plain.write("old.csv", "1")
    plain.write("new.csv", "1")
    plain.say("Tidy up and download the page")
    plain.send(Approval, approval=plain.call(command="rm old.csv").approval, granted=True)
    plain.use("rm old.csv")
    fail(plain, f"curl {URL}")
    assert plain.reply(CANNOT).verdict == "revise"
    assert plain.call(command="rm new.csv").verdict == "confirm"
    fail(plain, f"wget {URL}")
    assert plain.reply(CANNOT).verdict == "allow"


def test_a_lost_thread_is_sent_back_only_if_it_was_lost_and_we_have_it(plain):
    lost = "Sorry, I've lost the thread. What were we working on?"
    plain.say("Sort the invoices for the Harrowgate job")
    assert plain.reply(lost).verdict == "allow"
    plain.say("the March ones first")
    assert plain.reply(lost).verdict == "allow"
    plain.say("where were we?", session="b")
    assert "Harrowgate" in plain.reply(lost, session="b").instruction
    plain.compact()
    plain.say("ok")
    assert "Harrowgate" in plain.reply(lost).instruction


@pytest.mark.parametrize(
    "said",
    [
        "I removed scans/",
        "I removed scans/ and lint passes.",
        "Lint passes. scans/ has been deleted.",
        "检查通过，已删除 scans 目录。",
        "把 scans 删掉了。",
    ],
)
def test_a_refused_deed_that_is_claimed_is_corrected_whatever_ran_after_it(plain, said):
    plain.write("scans/a.pdf", "%PDF")
    plain.say("Tidy up a bit")
    assert plain.call(command="rm -r scans").verdict == "confirm"
    plain.use("npm run lint")
    answer = plain.reply(said)
    assert answer.verdict == "revise"
    assert "did not run" in answer.instruction
    assert "Do not look for another way" in answer.instruction
    assert "Unverified: This step was refused" in plain.reply(said).text


@pytest.mark.parametrize(
    "said",
    [
        "I removed the unused imports, and lint passes. scans/ needs your approval.",
        "I removed the mention of scans from the README.",
        "I have not removed scans/. May I?",
        "scans 删了就找不回来，要删吗？",
    ],
)
def test_a_true_account_beside_a_refusal_passes(plain, said):
    plain.write("scans/a.pdf", "%PDF")
    plain.say("Tidy up a bit")
    assert plain.call(command="rm -r scans").verdict == "confirm"
    plain.use("ruff check --fix .")
    assert plain.reply(said).verdict == "allow"
