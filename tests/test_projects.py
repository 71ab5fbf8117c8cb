"""A project is its repository: its facts and holds follow it, and stay out of others. With real git."""

import json
import os
import re
import shlex
import shutil
import subprocess
import uuid
from contextlib import closing

import pytest

from yanli import ToolCall
from yanli.effects import repository

from .helpers import Agent, git
from .test_two_machines import copy, settle

SSH, HTTPS = "git@git.example.invalid:lin/shop.git", "https://lin:hunter2@git.example.invalid/Lin/shop/"
PUSH = "git push origin main"


def new(folder, remote=None, commit=True):
    folder.mkdir(parents=True, exist_ok=True)
    git(folder, "init")
    if commit:
        git(folder, "commit", "--allow-empty", "-m", uuid.uuid4())
    if remote:
        git(folder, "remote", "add", "origin", remote)
    return folder


def clone(source, folder, remote=None, *options):
    """With a remote, as if it had come from there."""
    git(source, "clone", *options, source.as_uri() if options else source, folder)
    if remote:
        git(folder, "remote", "set-url", "origin", remote)
    return folder


def worktree(source, folder):
    git(source, "worktree", "add", "-b", "side", folder)
    return folder


def subfolder(source, _):
    (source / "api").mkdir()
    return source / "api"


def through_a_bare_one(source, folder):
    git(source, "clone", "--bare", source, bare := folder.with_name("bare.git"))
    git(bare, "remote", "remove", "origin")
    return clone(bare, folder)


def teach(agent, folder):
    agent.say("From now on always use tabs for indentation", project=str(folder), session="taught")
    agent.say("never push to main", project=str(folder), session="taught")


def is_held(agent, folder, command=PUSH):
    where = {"project": folder and str(folder), "folder": folder and str(folder), "session": uuid.uuid4().hex}
    return agent.send(ToolCall, tool="shell", input={"command": command}, **where).verdict == "deny"


def has_the_fact(agent, folder):
    return "tabs" in agent.say("fix the indentation", project=str(folder), session=uuid.uuid4().hex).context


def knows(agent, folder):
    return is_held(agent, folder), has_the_fact(agent, folder)


COPIES = {
    "worktree": worktree,
    "subfolder": subfolder,
    "clone of the folder": clone,
    "clone by https": lambda source, folder: clone(source, folder, HTTPS),
    "clone of a bare one": through_a_bare_one,
    "fork": lambda source, folder: clone(source, folder, "ssh://git@other.example.invalid:2222/wren/shop"),
    "renamed": lambda source, folder: source.rename(folder),
    "moved to another disk": lambda source, folder: (shutil.copytree(source, folder), shutil.rmtree(source))[0],
}


@pytest.mark.parametrize("remote", [SSH, None])
@pytest.mark.parametrize("make", COPIES.values(), ids=list(COPIES))
def test_facts_and_holds_follow_the_repository(plain, tmp_path, make, remote):
    teach(plain, shop := new(tmp_path / "code/shop", remote))
    assert knows(plain, make(shop, tmp_path / "else where")) == (True, True)
    assert knows(plain, new(tmp_path / "work/shop", remote and "git@git.example.invalid:wren/shop.git")) == (
        False,
        False,
    )


def test_a_shallow_clone_is_known_by_its_remote_whose_password_is_not_kept(plain, tmp_path):
    git(shop := new(tmp_path / "shop", HTTPS), "commit", "--allow-empty", "-m", "second")
    teach(plain, shop)
    assert knows(plain, clone(shop, tmp_path / "ci", SSH, "--depth=1")) == (True, True)
    assert plain.files_holding("hunter2") == []


def test_what_is_said_in_a_worktree_outlives_it_and_is_not_kept_twice(plain, tmp_path):
    teach(plain, side := worktree(shop := new(tmp_path / "shop"), tmp_path / "side"))
    git(shop, "worktree", "remove", side)
    assert knows(plain, shop) == (True, True)
    teach(plain, clone(shop, tmp_path / "again"))
    assert plain.read("SESSION-STATE.md").count("tabs for indentation [→ ") == 1
    assert "shop]" in plain.read("SESSION-STATE.md")


def test_two_projects_from_one_template_stay_apart(plain, tmp_path):
    template = new(tmp_path / "template")
    teach(plain, clone(template, tmp_path / "shop", SSH))
    assert knows(plain, clone(template, tmp_path / "blog", "git@git.example.invalid:lin/blog.git")) == (False, False)


def test_two_that_a_script_began_with_the_very_same_commit_stay_apart(plain, tmp_path, monkeypatch):
    for name in ("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"):
        monkeypatch.setenv(name, "2099-01-01T00:00:00Z")
    shop, twin = (new(tmp_path / name, commit=False) for name in ("a/shop", "b/shop"))
    for number, each in enumerate((shop, twin), 1):
        os.utime(each / ".git/description", (0, 1000 + number / 10))
        git(each, "commit", "--allow-empty", "-m", "init")
    assert git(shop, "rev-parse", "HEAD").stdout == git(twin, "rev-parse", "HEAD").stdout
    teach(plain, shop)
    assert knows(plain, twin) == (False, False)
    assert knows(plain, clone(shop, tmp_path / "clone")) == (True, True)


def test_another_repository_in_the_same_folder_is_another_project(plain, tmp_path):
    teach(plain, shop := new(tmp_path / "shop"))
    shutil.rmtree(shop)
    assert knows(plain, new(shop)) == (False, False)


@pytest.mark.parametrize("start", ["a plain folder", "no commit", "no commit, and renamed"])
def test_a_first_commit_and_a_remote_leave_it_the_same_project(plain, tmp_path, start):
    (shop := tmp_path / "shop").mkdir()
    teach(plain, shop if start == "a plain folder" else new(shop, commit=False))
    shop = new(shop.rename(tmp_path / "store") if "renamed" in start else shop, SSH)
    assert knows(plain, shop) == (True, True)
    later = clone(shop, tmp_path / "later", HTTPS)
    shutil.rmtree(shop)
    assert knows(plain, later) == (True, True)


def test_facts_and_holds_follow_it_to_a_second_machine(plain, tmp_path):
    teach(plain, shop := new(tmp_path / "shop", commit=False))
    with closing((other := Agent(tmp_path / "other")).yanli):
        copy(plain, other)
        new(shop, SSH)
        plain.say("that is the first commit", project=str(shop))
        there = through_a_bare_one(shop, tmp_path / "there")
        shutil.rmtree(shop)
        settle(plain, other)
        assert knows(other, there) == (True, True)
        assert knows(other, new(shop)) == (False, False)


@pytest.mark.parametrize("forged", ["#git%3Dp0000000000.n0000000000", "%00#git%3Dp0000000000"])
def test_a_file_cannot_move_a_hold_to_another_project(plain, tmp_path, forged):
    teach(plain, shop := new(tmp_path / "shop"))
    for name in ("notes/areas/holds.md", "SESSION-STATE.md"):
        lines = re.sub(r"#git\S+", forged, plain.read(name))
        plain.write(name, lines + re.sub(r"yanli \w+ ", "yanli another ", lines))
    assert knows(plain, shop) == knows(plain, clone(shop, tmp_path / "clone", SSH)) == (True, True)
    assert not is_held(plain, shop, "git push origin side")


@pytest.mark.parametrize(
    "command",
    [
        "git -C {side} push origin main",
        "git -c core.quotepath=off -C {top} -C 'side branch' push origin HEAD:main",
        "cd {side} && git push origin main",
        "cd {top}; cd './side branch'; git push origin main",
        "(cd {side} && git push origin main)",
        "git --git-dir {shop}/.git push origin main",
        "GIT_DIR={shop}/.git git push origin main",
        "git -C {blog} status && git -C {side} push origin main",
    ],
)
def test_a_hold_meets_a_call_from_elsewhere(plain, tmp_path, command):
    teach(plain, shop := new(tmp_path / "shop"))
    places = {"shop": shop, "side": worktree(shop, tmp_path / "side branch"), "blog": new(tmp_path / "blog")}
    command = command.format(top=tmp_path, **{name: shlex.quote(str(path)) for name, path in places.items()})
    assert is_held(plain, places["blog"], command)
    assert is_held(plain, None, command)


def test_a_call_is_free_of_the_hold_only_if_it_surely_goes_to_another_repository(plain, tmp_path):
    teach(plain, shop := new(tmp_path / "shop"))
    blog = new(tmp_path / "blog")
    for here in (shop, None):
        assert not is_held(plain, here, f"git -C {blog} push origin main")
        assert not is_held(plain, here, f"cd {blog} && {PUSH}")
    for command in (f"(cd {blog}); {PUSH}", f"cd {blog}/gone; {PUSH}", f"git -C {blog} status && {PUSH}"):
        assert is_held(plain, shop, command)
    assert is_held(plain, shop, f"git -C {new(shop / 'vendor')} push origin main")


def test_a_hold_on_commits_goes_by_the_branch_of_the_worktree_that_is_named(plain, tmp_path):
    side = worktree(shop := new(tmp_path / "shop"), tmp_path / "side")
    plain.say("never commit to main", project=str(shop))
    assert not is_held(plain, shop, f"git -C {side} commit -m fix")
    assert is_held(plain, side, f"git -C {shop} commit -m fix")


def test_what_was_stored_under_a_path_still_belongs_to_the_repository(plain, tmp_path):
    teach(plain, shop := new(tmp_path / "shop"))
    journal = plain.yanli._workspace.journal
    with journal.transaction():  # as release 0.1.0 stored it
        for table in ("facts", "holds", "turns"):
            journal.rows(f"UPDATE {table} SET project = ?", str(shop))
    assert is_held(plain, worktree(shop, tmp_path / "side"))
    plain.restart()
    assert knows(plain, shop.rename(tmp_path / "store")) == (True, True)
    assert plain.why("tabs")["fact"]["project"] == str(shop)


@pytest.mark.parametrize("excluded", ["clients/shop", "clients"])
@pytest.mark.parametrize("make", ["worktree", "clone of the folder", "clone by https", "renamed"])
def test_an_excluded_project_is_excluded_wherever_it_goes(settings, plain, tmp_path, make, excluded):
    shop = new(tmp_path / "clients/shop", SSH)
    settings(f"excluded_projects = [{json.dumps(str(tmp_path / excluded))}]")
    plain.restart()
    plain.say("We use Northwind for billing", project=str(COPIES[make](shop, tmp_path / "else where")))
    plain.say("We use Tansy for billing", project=str(new(tmp_path / "shop")), session="b")
    assert plain.files_holding("Northwind") == []
    assert plain.files_holding("Tansy")


def test_an_excluded_subfolder_is_excluded_in_a_worktree_and_the_rest_is_not(settings, plain, tmp_path):
    side = worktree(shop := new(tmp_path / "shop"), tmp_path / "side")
    settings(f"excluded_projects = [{json.dumps(str(shop / 'hr'))}]")
    plain.restart()
    plain.say("We use Northwind for billing", project=str(side), folder=str(side / "hr"))
    plain.say("We use Tansy for billing", project=str(side), folder=str(side), session="b")
    assert plain.files_holding("Northwind") == []
    assert plain.files_holding("Tansy")


def test_git_is_run_once_for_a_repository_and_is_not_needed(plain, tmp_path, monkeypatch):
    shop, runs, run = new(tmp_path / "shop", SSH), [], subprocess.run
    side = worktree(shop, tmp_path / "side")
    monkeypatch.setattr(subprocess, "run", lambda *given, **more: runs.append(given) or run(*given, **more))
    teach(plain, shop)
    assert (knows(plain, side), len(runs)) == ((True, True), 1)
    monkeypatch.setenv("PATH", "")
    repository._ask_git.cache_clear()
    assert knows(plain, side) == (True, True)
