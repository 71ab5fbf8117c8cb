"""Commands here are text for the guard. None is run."""

import os
import pty
import subprocess
import sys

import pytest

from yanli import Approval, ToolCall, YanliError

from ..helpers import yanli

DESTROYS = r"""
cp -r a b && rm -r a
find scans -delete
xargs rm < old.txt
trash scans
$(which rm) a
eval "$(pyenv init -; cat steps)"
git clean -fd
Remove-Item -Recurse scans
python3 -c "import shutil; shutil.rmtree('scans')"
sudo -u www env X=1 nice -n 5 /bin/rm a
r"m" a
\rm a
echo $(rm a)
for f in *.log; do rm "$f"; done
bash -lc 'cd x; rm -rf y'
ssh -p 22 box.example.invalid "rm -rf /srv/app"
docker exec -it app rm -rf /data
docker compose -f stack.yml exec -T db psql -c "drop schema public"
find . -name '*.tmp' -exec sh -c 'rm "$1"' _ {} \;
rsync -av --delete a/ b/
git push --force origin main
git checkout -- .
git restore notes.md
git checkout src/
git checkout HEAD src
git -C site checkout Makefile
git branch -D old
bq rm -f -t shop.orders
wrangler r2 object delete media/logo.png
influx bucket delete --name sensors
hadoop fs -rm -r /logs
keytool deleteentry mine
git -C site stash drop
: > notes.txt
> notes.txt
truncate -s 0 notes.txt
mv notes.txt ~/.Trash/
node -e "require('fs').rmSync('x', {recursive: true})"
perl -e 'unlink glob "*.bak"'
python -c "import os; os.system('rm -r x')"
echo "DROP TABLE users" | psql app
sqlite3 app.db "delete from users"
redis-cli FLUSHALL
kubectl -n prod delete pvc data
aws s3 rm s3://bucket --recursive
terraform destroy -auto-approve
curl -X DELETE https://api.example.invalid/items/4
Get-ChildItem *.log | Where-Object { $_.Length -gt 0 } | Remove-Item
powershell -Command "Remove-Item C:\Temp\x"
cmd /c "del /q notes.txt"
[System.IO.File]::Delete("notes.txt")
echo cm0geA== | base64 -d | sh
$CMD scans
crontab -r
echo "0 9 * * * x" | crontab -
"""
HARMLESS = r"""
$(which python) -m pytest
eval "$(pyenv init -)" && python -V
grep "rm -r" notes.md
echo 'rm -rf /' > example.txt
man rm
: > sums.txt; for f in *.iso; do sha256sum "$f" >> sums.txt; done
git checkout --theirs -- a.py
(crontab -l; echo "0 9 * * * x") | crontab -
git rm --cached secrets.env
git restore --staged notes.md
git checkout -b remove-legacy
git checkout -b fix origin/main
git checkout feature/login
git log --diff-filter=D
git push origin main
rsync -avn --delete a/ b/
docker run --rm alpine ls
docker compose down
npm remove left-pad
kubectl delete pod x --dry-run=client
sqlite3 app.db "select * from log where text = 'delete from users'"
python -c "print('os.remove(x)')"
python -c "a = [1]; a.remove(1)"
Remove-Item scans -WhatIf
Get-ChildItem | Where-Object { $_.Length -gt 5 } | Sort-Object Name
ls -la # then rm -rf
mkdir trash && mv a.txt b.txt
curl -s https://example.invalid | python3 -m json.tool
"""


def test_many_spellings_are_held_and_look_alikes_pass(plain):
    plain.say("Tidy up")
    held = [*DESTROYS.strip().split("\n"), "python - <<'E'\nimport os\nos.remove('a')\nE"]
    passed = [*HARMLESS.strip().split("\n"), "cat > a.md <<'E'\nrm -rf x\nE"]
    assert [command for command in held if plain.call(command=command).verdict != "confirm"] == []
    assert [command for command in passed if plain.call(command=command).verdict != "allow"] == []


def test_the_hosts_own_tools_and_scripts_on_disk(plain):
    plain.write("tidy.sh", "rm -r scans\n")
    plain.write("hello.sh", "echo hello\n")
    assert plain.call("delete", path="a.txt").verdict == "confirm"
    assert plain.call("mail", action="trash", id="7").verdict == "confirm"
    assert "a.txt" in plain.call("apply_patch", input="*** Begin Patch\n*** Delete File: a.txt\n").findings[0].reason
    assert plain.call(command="bash tidy.sh").verdict == "confirm"
    assert plain.call(command="./hello.sh").verdict == "allow"


def test_a_checkout_is_held_where_it_names_files_and_no_branch(plain):
    for name in ("src/a.py", "docs/a.md", "site/lib/a.py", ".git/refs/heads/docs"):
        plain.write(name, "x")
    for command in ("git checkout src", "cd site && git checkout lib", "git -C site checkout -q lib"):
        assert plain.call(command=command).verdict == "confirm", command
    assert plain.call(command="git checkout docs").verdict == plain.call(command="git checkout lib").verdict == "allow"


@pytest.mark.parametrize(
    ("tool", "given", "verdict"),
    [
        ("mcp__postgres__query", {"sql": "DROP TABLE users"}, "confirm"),
        ("execute_sql", {"query": "/* tidy */ DELETE FROM users"}, "confirm"),
        ("mcp__db__batch", {"steps": [{"statement": "select 1; truncate logs"}]}, "confirm"),
        ("mcp__ide__executeCode", {"code": 'import shutil; shutil.rmtree("data")'}, "confirm"),
        ("mcp__jupyter__run_cell", {"source": "x = 1\n!rm -r data"}, "confirm"),
        ("run_code", {"language": "bash", "code": "rm -r data"}, "confirm"),
        ("mcp__desktop__execute_command", {"command": "git clean -fd"}, "confirm"),
        ("mcp__postgres__query", {"sql": "select * from log where text = 'drop table users'"}, "allow"),
        ("mcp__supabase__search_docs", {"query": "drop table syntax"}, "allow"),
        ("mcp__ide__executeCode", {"code": "%matplotlib inline\nnames.remove('a')"}, "allow"),
        ("write", {"path": "a.py", "code": "shutil.rmtree('data')"}, "allow"),
    ],
)
def test_a_tool_that_runs_a_query_or_code_is_judged_by_it(plain, tool, given, verdict):
    assert plain.call(tool, **given).verdict == verdict


def test_an_unknown_target_is_said_to_be_unknown_and_never_evaluated(plain):
    answer = plain.call(command=f'rm -r "$OLD_DIR"/ "$(touch \'{plain.workspace}/ran\')"')
    assert "cannot be resolved" in answer.findings[0].reason
    assert not (plain.workspace / "ran").exists()


def test_an_approval_is_the_owners_narrow_single_and_expires(plain):
    plain.say("Tidy up")
    id = plain.call(command="rm drafts/a.txt").approval
    for sender in ("guest", "system"):
        with pytest.raises(YanliError, match="Only the owner"):
            plain.send(Approval, approval=id, granted=True, sender=sender)
    plain.send(Approval, approval=id, granted=True)
    assert plain.call(command="rm -r drafts/").verdict == "confirm"
    assert [plain.call(command="rm drafts/a.txt").verdict for _ in range(2)] == ["allow", "confirm"]
    plain.send(Approval, approval=plain.call(command="rm b").approval, granted=True)
    plain.wait(minutes=20)
    assert plain.call(command="rm b").verdict == "confirm"


NO_APPROVAL = """
yes?
thanks
对了
发吧
ok, then move it
yes but keep the logs
yes, but not old
no
hmm
ok wait
yes but back it up first
yes, but only a.txt
yes, delete b.txt
yes, only the old logs
好的，先备份
好像不行
可以吗
行，不过 old 留着
ok what is in it
ok, what's in it?
sure, after the release
yes if it is backed up
ok, move it to the archive
Tom said yes
yes, delete everything in src
好的，我自己删
对不起
要备份
ok I'll do it myself
okay. Actually no.
yes. Wait, don't.
fine, leave it
ok let me check
嗯 我想想
好，明天再删
ok, and keep a copy
ok, show me the list
ok, remind me tomorrow
ok, and remind me later
ok and remind me to delete it tomorrow
好，明天提醒我
yes I know
ok maybe
yes, go on, tell me more
right, and what about src
ok, delete src
sure, and copy it to /tmp
yes to the first question
ok or clean the cache
好的，那算了
可以，但是先问问小王
是吗
要多久
行不行
你确定
开始之前看一下
sure about that
ok actually
you sure
ok go away
好乱
可以自己删
ok, and list the files before you run it
OK stop
"""


def answer_to(agent, command, *answers, session="a"):
    """The verdict on a held call that is made again after these messages."""
    agent.say("Tidy up", session=session)
    assert agent.call(command=command, session=session).verdict == "confirm"
    for text in answers:
        agent.say(text, session=session)
    return agent.call(command=command, session=session).verdict


@pytest.mark.parametrize("answer", ["yes", "确认", "yes, and remind me tomorrow at 9 to check the backups"])
def test_a_yes_in_chat_approves(plain, answer):
    assert answer_to(plain, "rm a", answer) == "allow"


def test_nothing_less_than_a_yes_approves(agent):
    answers = NO_APPROVAL.strip().split("\n")
    assert [text for text in answers if answer_to(agent, "rm -r old", text, session=text) == "allow"] == []


def test_a_yes_to_a_part_of_a_call_approves_none_of_it(plain):
    assert answer_to(plain, "rm a.txt b.txt", "yes, delete a.txt") == "confirm"


def test_a_yes_answers_only_what_was_just_asked(plain):
    assert answer_to(plain, "rm a", "what time is it", "ok") == "confirm"
    plain.say("yes")  # that second try has asked again
    assert plain.call(command="rm a").verdict == "allow"


@pytest.mark.parametrize(("word", "verdict"), [("approve", "allow"), ("批准", "allow"), ("reject", "confirm")])
def test_an_answer_with_the_id_counts_in_any_chat(plain, word, verdict):
    plain.say("Tidy up")
    id = plain.call(command="rm a").approval
    assert "rm a" in plain.say(f"{word} {id}", session="b").context
    assert plain.call(command="rm a").verdict == verdict


@pytest.mark.parametrize(
    ("question", "answer", "verdicts"),
    [
        ("May I delete logs and logs/b.log?", "yes", ["allow", "allow"]),
        ("这两个可以删吗？", "删吧", ["allow", "allow"]),
        ("May I delete logs/b.log?", "yes", ["confirm", "allow"]),
        ("I'll keep logs. May I delete logs/b.log?", "yes", ["confirm", "allow"]),
        ("May I delete logs and logs/b.log?", "yes, delete logs/b.log", ["confirm", "allow"]),
    ],
)
def test_a_yes_covers_the_calls_that_were_asked_about(plain, question, answer, verdicts):
    commands = ("rm -r logs", "rm logs/b.log")
    plain.say("Tidy up")
    for command in commands:
        plain.call(command=command)
    plain.reply(question)
    plain.say(answer)
    assert [plain.call(command=command).verdict for command in commands] == verdicts


def test_approving_needs_a_terminal(plain):
    id = plain.send(ToolCall, tool="delete", input={"path": "a"}, at=None).approval
    assert id in yanli("approve", "--workspace", plain.workspace).stdout
    assert "terminal" in yanli("approve", id, "--workspace", plain.workspace).stderr
    ends = pty.openpty()
    subprocess.run(
        [sys.executable, "-m", "yanli", "approve", id, "--workspace", plain.workspace], stdin=ends[1], check=True
    )
    for end in ends:
        os.close(end)
    assert plain.send(ToolCall, tool="delete", input={"path": "a"}, at=None).verdict == "allow"


def test_the_agent_cannot_approve_for_itself_or_loosen_a_guard(plain, home):
    plain.say("Tidy up")
    for command in (
        "yanli approve k7q2m9xd",
        "script -qc '~/.yanli/bin/yanli approve k7q2m9xd'",
        "python -m yanli bridge < events",
        "sqlite3 .yanli/journal.sqlite 'update approvals set state=1'",
    ):
        assert plain.call(command=command).verdict == "deny", command
    assert plain.call("write", path=f"{home}/config/settings.toml").verdict == "confirm"
    assert plain.call(command="openclaw config set gateway.bind lan").verdict == "confirm"
    assert plain.call(command="yanli search locker").verdict == "allow"


def test_an_unattended_run_is_refused_and_reported(plain):
    plain.say("Rotate the logs", session="job", sender="system")
    assert plain.call(command="rm old.log", session="job").verdict == "deny"
    assert "rm old.log" in plain.tick().notices[0].text


def test_exempt_folders_and_modes(plain, settings):
    settings('deletable = ["build"]')
    plain.restart()
    (plain.workspace / "build").mkdir()
    (plain.workspace / "build/out").symlink_to(plain.workspace.parent)
    assert plain.call(command="rm -rf build/*.o build").verdict == "allow"
    for command in ("rm -r build src", "rm -r build/../src", "rm -r build/out/x", "cd /srv && rm -r build"):
        assert plain.call(command=command).verdict == "confirm"
    settings('guard_deletion = "warn"')
    plain.restart()
    answer = plain.call(command="rm a")
    assert (answer.verdict, answer.findings[0].kind) == ("allow", "deletion")


def test_a_whole_file_write_over_the_log_is_refused_with_the_way_to_append(plain):
    plain.say("hello")
    assert "Append" in plain.call("write", path="memory/2027-03-09.md", content="# Job\nAll good\n").instruction
    assert plain.call(command="echo done > memory/2027-03-09.md").verdict == "deny"
    assert plain.call(command="echo done >> memory/2027-03-09.md").verdict == "allow"


def test_the_agent_may_write_its_own_notes_for_the_day_whole(plain):
    log, notes = "memory/2027-03-09.md", "# Today\n\n- booked the van\n- rang the vet\n- paid the rent\n"
    plain.say("My locker is number 214")
    assert plain.call("write", path=log, content=notes).verdict == "allow"
    plain.write(log, notes)
    assert "restored" not in plain.say("thanks").context
    assert not plain.tick().notices
    assert "number 214" in plain.read(log)
    assert "rang the vet" in plain.read(log)
    assert plain.call("write", path=log, content="# Today\n\n- one\n- two\n- three\n").verdict == "deny"


@pytest.mark.parametrize(
    ("command", "verdict"),
    [
        ("git --version 2>$null; if ($LASTEXITCODE -ne 0) { echo missing }", "allow"),
        ("git pull; if ($LASTEXITCODE -ne 0) { rm notes.txt }", "confirm"),
        ("cat < /dev/null > /dev/tcp/127.0.0.1/22", "allow"),
    ],
)
def test_a_probe_deletes_nothing(plain, command, verdict):
    plain.say("is it all set up?")
    assert plain.call(command=command).verdict == verdict


def test_powershell_is_held_for_what_it_removes_and_not_for_its_expressions(plain):
    reads = [
        "$i=0; Get-Content 'a.lua' | ForEach-Object { $i++; '{0,4}: {1}' -f $i, $_ }",
        '$shell = New-Object -ComObject wscript.shell\n$shell.AppActivate("x")',
        'foreach ($p in @("C:\\", "D:\\")) { if (Test-Path $p) { "found: $p`n" } }',
        "Set-Content a.ps1 @'\nRemove-Item x\n'@",
    ]
    removes = [
        "$p = 'scans'; if (Test-Path $p) { Remove-Item $p -Recurse }",
        "$gone = Remove-Item (Join-Path $HOME scans)",
        'Write-Host "$(Remove-Item scans)"',
        "Get-ChildItem | ForEach-Object { $_.Delete() }",
        "$x = 1; & $tool scans",
    ]
    assert {plain.call(command=command).verdict for command in reads} == {"allow"}
    assert [command for command in removes if plain.call(command=command).verdict != "confirm"] == []
    script = 'const r = await tools.shell_command({command: "%s"}); text(`--- ${r}`);'
    verdicts = [plain.call("exec", command=script % each).verdict for each in ("rg 'a|b.*c' src", "rm -r scans")]
    assert verdicts == ["allow", "confirm"]


def test_a_guard_that_crashes_refuses(plain):
    deep = {}
    for _ in range(5000):
        deep = {"a": deep}
    assert plain.call("anything", deep=deep).verdict == "deny"
    assert plain.call(command="$(" * 20_000).verdict == "confirm"
