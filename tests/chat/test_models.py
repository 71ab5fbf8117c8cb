"""Choosing a model, its failures, and background work on it."""

import json
import sys

import pytest

from yanli import YanliError, engine
from yanli.answers import Work
from yanli.hosts.chat import providers, unattended
from yanli.hosts.records import write_record
from yanli.settings import Settings

from ..helpers import yanli
from .conftest import KEY, both_apis
from .server import SILENCE, Call, Fail, Say


@pytest.mark.parametrize(("language", "opening"), [("en", "No model is set"), ("zh", "还没有设置模型")])
def test_with_no_model_it_says_how_to_set_one(piped, settings, language, opening):
    settings(f"language = '{language}'")
    done = piped("Hi")
    assert done.returncode == 1
    assert all(each in done.stderr for each in (opening, "--model deepseek:", "settings.toml"))


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"model": "gpt-5"}, "provider:name"),
        ({"model": "ollama:"}, "provider:name"),
        ({"model": "deepseek:deepseek-flash"}, "DEEPSEEK_API_KEY"),
        ({"model": "qwen:qwen3.7-plus"}, "DASHSCOPE_API_KEY"),
        ({"model": "ollama:qwen3", "model_key_variable": "MY_KEY"}, "MY_KEY"),
        ({"model": "m", "model_url": "localhost:8080"}, "http://"),
        ({"model": "m", "model_url": "http://localhost:port"}, "http://"),
    ],
)
def test_a_model_that_cannot_be_used_is_explained(given, cause):
    with pytest.raises(YanliError, match=cause):
        providers.choose(Settings(**given), "en")


def test_a_flag_for_another_provider_borrows_neither_address_nor_key():
    mine = Settings(model="openai:m", model_url="http://localhost:1/v1", model_key_variable="MY_KEY")
    choice = providers.choose(providers.with_flags(mine, "ollama:qwen3:8b", ""), "en")
    assert (choice.name, choice.url, choice.key_variable) == ("qwen3:8b", "http://localhost:11434/v1", "OLLAMA_API_KEY")


@pytest.mark.parametrize(
    ("model", "variable"),
    [("deepseek:deepseek-flash", "DEEPSEEK_API_KEY"), ("qwen:qwen3.7-plus", "DASHSCOPE_API_KEY"), ("ollama:qwen3", "")],
)
def test_each_compatible_provider_is_called_with_its_own_key(server, piped, monkeypatch, model, variable):
    monkeypatch.setenv(variable or "UNUSED", "its-own-key")
    server.script("Hello.")
    assert piped("Hi", flags=["--model", model, "--url", server.url]).stdout == "Hello.\n"
    assert server.requests[0]["model"] == model.partition(":")[2]
    assert server.headers[0]["Authorization"] == f"Bearer {'its-own-key' if variable else 'none'}"


@both_apis
def test_failures_that_pass_are_tried_again(server, piped, monkeypatch):
    monkeypatch.setenv("YANLI_MODEL_TIMEOUT", "3")
    server.script(Fail(429, code="rate_limit_error"), Fail(500), "Hello.")
    server.script(SILENCE, Say("You ar", breaks=True), "You are welcome.")
    done = piped("Hi", "Thanks")
    assert (done.returncode, done.stdout) == (0, "Hello.\nYou are welcome.\n")
    assert "rate limit" in done.stderr
    assert "timed out" in done.stderr
    assert KEY in str(server.headers[0])


def test_half_an_answer_is_not_taken_for_the_whole(server, piped):
    server.script(Say("You ar", breaks=True, unnoticed=True), "You are welcome.")
    assert piped("Thanks", flags=["--model", "ollama:qwen3", "--url", server.url]).stdout == "You are welcome.\n"


def test_when_the_tries_run_out_the_message_is_kept(server, piped):
    server.script(*[Fail(429, code="rate_limit_error")] * 3, "The venue is the next question.")
    done = piped("Book the offsite in Porto")
    assert (done.returncode, done.stdout, len(server.requests)) == (1, "", 3)
    assert "--resume" in done.stderr
    assert piped("/retry", flags=["--resume"]).stdout == "The venue is the next question.\n"
    assert "Book the offsite in Porto" in server.newest()


def test_a_server_that_is_down_is_named(server, piped):
    server.shutdown()
    server.server_close()
    done = piped("Hi")
    assert done.returncode == 1
    assert f"Cannot reach {server.url}" in done.stderr


def run_job(*options):
    assert yanli("jobs", "add", "tidy", "--every", "1d", "--prompt", "Tidy up", *options).returncode == 0
    done = yanli("jobs", "run", "tidy")
    assert done.returncode == 0, done.stderr
    [run] = json.loads(yanli("jobs", "history", "--json").stdout)["runs"]
    return done.stdout, run


@both_apis
def test_a_job_runs_unattended_on_the_same_model(server, plain):
    plain.write("a.txt", "a")
    server.script(Call("shell", command="rm a.txt"), Call("write", path="out.md", content="Kept."), "See out.md.")
    shown, run = run_job("--check-file", "out.md")
    assert "See out.md." in shown
    assert (run["status"], run["tokens"]) == ("ok", 315)
    assert plain.read("a.txt") == "a"
    assert "Nobody is there to approve" in server.saw()


def test_a_job_whose_model_fails_is_a_failed_run(server, plain):
    server.script(Fail(401, code="authentication_error"))
    assert run_job()[1]["status"] == "failed"


def test_a_completion_is_one_call_with_no_tools(server, workspace):
    server.script('{"entries": []}')
    memory = engine.open_workspace(workspace)
    result = unattended.do(memory, Work("k7q2m9xd", "completion", "Tidy the memory"), memory.settings)
    engine.close(memory)
    assert (result.ok, result.output, result.tokens) == (True, '{"entries": []}', 105)
    assert server.requests[0]["messages"] == [{"role": "user", "content": "Tidy the memory"}]
    assert not server.requests[0].get("tools")


def test_the_owners_own_command_comes_before_the_model_and_is_marked_unattended(server, plain, settings):
    command = [sys.executable, "-c", "import os; print('unattended', os.environ['YANLI_UNATTENDED'])"]
    settings(f"{server.settings}agent_command = {json.dumps(command)}")
    assert "unattended 1" in run_job()[0]
    assert not server.requests


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in host is a shell script")
def test_with_no_model_a_connected_host_does_the_work(plain, settings, home):
    settings(f"workspace = '{plain.workspace}'")
    (home / "claude").write_text('#!/bin/sh\necho "ran $1 $YANLI_UNATTENDED"\n')
    (home / "claude").chmod(0o755)
    write_record("claude-code-setup", {"program": str(home / "claude")})
    assert "ran -p 1" in run_job()[0]
