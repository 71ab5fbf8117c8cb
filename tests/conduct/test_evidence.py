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


def test_a_failure_is_to_be_reported_and_not_only_mentioned(plain):
    assert not doubt(plain, [FAILS], "I ran the tests: 10 passed and 2 failed (test_a, test_b).")
    assert "The last step failed" in doubt(plain, [EDIT, FAILS], "Fixed the failing test.")


def test_a_failure_may_prove_the_point(plain):
    assert not doubt(plain, [EDIT, PASSES, {"command": "cd src && git grep getUser", "ok": False}], "None remain.")
    probe = {"command": "curl localhost:5173", "ok": False}
    assert not doubt(plain, ["pkill -f vite", probe], "It is stopped.", "Stop the server")
    assert "The last step failed" in doubt(plain, ["systemctl start web", probe], "It is up.", "Start the server")


def test_a_failed_look_at_details_undoes_no_work(plain):
    look = {"command": "tasks show 7 | grep owner", "ok": False}
    assert not doubt(plain, ["tasks run 7", look], "The export ran.", "Run the export")
    assert "The last step failed" in doubt(plain, [look], "The export ran.", "Run the export")


def test_a_job_that_was_set_up_earlier_still_exists(plain):
    schedule = "(crontab -l; echo '0 3 * * * /opt/rotate.sh') | crontab -"
    assert not doubt(plain, [schedule], "The cron job is set up.", "Schedule it")
    assert not doubt(plain, ["/opt/rotate.sh"], "The cron job is active.", "Run it once now")
    assert "No such job" in doubt(plain, ["/opt/mail.sh"], "The cron job is set up.", "Schedule the mail too")


def test_what_the_owner_reports_needs_only_writing_down(plain):
    told = "So my sister phoned the shop and ordered the tiles, enough for both rooms"
    assert not doubt(plain, [write("house.md")], "All tiles ordered.", told)
    assert doubt(plain, [write("house.md")], "All tiles ordered.", "Order the tiles that she picked")


def test_a_fix_whose_test_has_to_wait_is_not_said_to_work(plain):
    request = "The login test fails with an error, fix it"
    assert not doubt(plain, [EDIT], "I fixed the test. I can run it once you install Python here.", request)
    assert "Nothing was run" in doubt(plain, [EDIT], "I fixed the test.", request)


def test_writing_that_was_asked_for_claims_nothing(plain):
    assert not doubt(plain, ["ls"], "I have sent you the report.", "Make this more formal: done, sent it")
    assert doubt(plain, ["ls"], "I have sent you the report.", "Draft a reply to Sam and send it")


def test_an_account_of_the_work_of_others_claims_nothing(plain):
    assert not doubt(plain, ["git show"], "The commit fixed the redirect.", "Review this PR")
    assert doubt(plain, ["git show"], "I fixed the redirect.", "Review this PR")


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
        ([EDIT, "cat > NOTES.md <<'EOF'\npytest\nEOF"], "All tests pass.", "No test command"),
        ([EDIT, "pytest || true"], "All tests pass.", "No test command"),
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
        ([EDIT, "for d in api web; do\n  (cd $d && sudo -u ci npm test)\ndone"], "All tests pass."),
        ([EDIT, "# it's slow\nbash -c 'cd api && pytest'"], "All tests pass."),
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


@pytest.mark.parametrize("command", ["make; ' && make install", f"git commit -m '{'a; ' * 200}' && echo \"(\""])
def test_a_broken_or_clipped_command_is_recorded_like_any_other(plain, command):
    assert plain.call(command=command).verdict == "allow"
