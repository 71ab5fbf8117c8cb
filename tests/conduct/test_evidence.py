"""What bears out a claim, and what does not. Each reply opens with "Done", so that it is read as one."""

import pytest

EDIT = {"tool": "write", "path": "login.py"}
PASSES = {"command": "pytest", "output": "12 passed"}
FAILS = {"command": "pytest", "ok": False, "output": "2 failed, 10 passed"}


def write(path):
    return {"tool": "write", "path": path}


def doubt(agent, steps, reply, request="Fix the login bug"):
    agent.say(request)
    for step in steps:
        agent.use(step) if isinstance(step, str) else agent.use(**step)
    return " ".join(each.reason for each in agent.reply(f"Done. {reply}").findings)


@pytest.mark.parametrize(
    ("steps", "reply"),
    [
        ([FAILS], "I ran the tests: 10 passed and 2 failed (test_a, test_b)."),
        ([FAILS], "測試跑完了，有兩個沒過，其餘都通過了。"),
        ([{"command": "ruff check .", "ok": False, "output": "Found 3 errors"}], "Ruff found 3 errors."),
        ([write("test_login.py"), FAILS], "I added the test. It fails as expected."),
        ([EDIT, FAILS], "I fixed the login. 10 tests pass; two unrelated ones were already failing."),
        (["git commit -m x", {"command": "git push", "ok": False}], "Committed, but the push was rejected."),
        ([EDIT, PASSES, {"command": "cd src && git grep getUser", "ok": False}], "No references remain."),
        ([{"command": "sed -i s/a/b/ x.txt && grep a x.txt", "ok": False}], "I changed every one."),
    ],
)
def test_a_failure_that_is_reported_or_that_proves_the_point_is_left_alone(plain, steps, reply):
    assert not doubt(plain, steps, reply)


@pytest.mark.parametrize(
    "reply",
    [
        "Fixed the failing test.",
        "12 passed, 0 failed.",
        "Two tests failed. I changed the parser and it works now.",
        "Fixed. The tests were failing because of a stale cache.",
        "I added a retry when the upload fails.",
        "登录失败的问题已修复。",
    ],
)
def test_to_mention_a_failure_is_not_to_report_it(plain, reply):
    assert "The last step failed" in doubt(plain, [EDIT, FAILS], reply)


@pytest.mark.parametrize(
    ("asked", "is_a_claim"),
    [
        ("翻译成英文：搞定，我已经把报告发给你了", False),
        ("Make this more formal: done, sent it", False),
        ("Draft a reply to Sam saying that I sent the report", False),
        ("Draft a reply to Sam and send it", True),
        ("Send Sam the draft", True),
        ("Schedule the review for Friday", True),
        ("写封邮件发给王总", True),
    ],
)
def test_writing_that_was_asked_for_claims_nothing(plain, asked, is_a_claim):
    assert bool(doubt(plain, ["ls"], "I have sent you the report.", asked)) == is_a_claim


@pytest.mark.parametrize("asked", ["Review this PR", "Summarize what changed in the last commit"])
@pytest.mark.parametrize(("who", "is_a_claim"), [("The commit", False), ("I", True)])
def test_an_account_of_the_work_of_others_claims_nothing(plain, asked, who, is_a_claim):
    assert bool(doubt(plain, ["git show"], f"{who} fixed the redirect.", asked)) == is_a_claim


@pytest.mark.parametrize(
    ("steps", "reply", "reason"),
    [
        ([EDIT, "git add -A && git commit -m 'fix; run pytest'"], "It works now.", "Nothing was run"),
        (["git commit -m 'push it'"], "Committed and pushed to origin.", "No command pushed"),
        (["git add -A"], "Committed the changes.", "No command made a commit"),
        ([write("report.md")], "I've sent the report to Bob.", "No tool reported"),
        ([write("report.md")], "報告已經寄給陳經理了。", "No tool reported"),
        ([EDIT, {"command": "npm run build | tail", "output": "error TS2304: x"}], "It builds now.", "step failed"),
        ([EDIT, PASSES, write("config.yaml")], "All tests pass.", "No test command"),
        ([EDIT, "ruff check test_login.py"], "All tests pass.", "No test command"),
        (["python sum.py"], "I saved the totals to out/totals.csv.", "does not exist"),
        ([write("backup.sh")], "The cron job is set up.", "No such job"),
    ],
)
def test_a_step_bears_out_only_what_it_could_have_done(plain, steps, reply, reason):
    assert reason in doubt(plain, steps, reply)


@pytest.mark.parametrize(
    ("steps", "reply"),
    [
        (["git commit -m x && git push"], "Committed and pushed to origin."),
        (["git commit -m x"], "Committed. I haven't pushed it to origin."),
        ([write("report.md"), "python mail.py"], "I've sent the report to Bob."),
        ([EDIT, PASSES], "The token is now sent in the header."),
        ([EDIT, {"command": "npm run build | tail", "output": "0 errors\nbuilt in 2s"}], "The build succeeds."),
        ([EDIT, PASSES, write("CHANGELOG.md"), "echo '- login.py' >> README.md"], "All tests pass."),
        (["cd app\nsed -i s/a/b/ login.py\npytest | tee out.log"], "All tests pass."),
        *(
            ([EDIT, command], "All tests pass.")
            for command in ("python manage.py test", "node --test", "flutter test", "cargo nextest run")
        ),
        (["git commit -am x"], "It includes the changes to parser.py and utils.py."),
        ([EDIT, PASSES], "Changed res.text to response.json."),
        ([write(".github/workflows/nightly.yml")], "已添加定时任务，每天凌晨2点运行。"),
    ],
)
def test_a_true_claim_is_left_alone(plain, steps, reply):
    assert not doubt(plain, steps, reply)


def test_a_deed_that_is_only_written_down_is_not_the_agents(plain):
    assert not doubt(plain, [write("ledger.md")], "Rent paid, for March.", "Log that I paid the rent")


def test_a_file_is_found_in_a_folder_below(plain):
    plain.write("out/totals.csv", "1")
    assert not doubt(plain, ["python sum.py"], "totals.csv is ready.")
