"""The owner at a real terminal."""

import json
from contextlib import suppress
from datetime import datetime, timedelta

import psutil

from ..openclaw.mocks import wait_for
from .conftest import PROMPT, both_apis
from .server import Call, Fail, Say

ASKS = r"\[y/N\] "


@both_apis
def test_a_reply_streams_and_a_preference_reaches_a_new_conversation(server, terminal, workspace):
    workspace.mkdir()
    for name in ("SOUL", "USER", "AGENTS"):
        (workspace / f"{name}.md").write_text(f"Words of the {name} file.")
    server.script(Say("好的，", rest="记住了。"), "没有新闻。")
    chat = terminal()
    chat.type("后续的科技新闻摘要翻译成中文", until="好的，")
    server.release.set()
    assert "记住了。" in chat.until(PROMPT)
    assert all(f"Words of the {name} file." in json.dumps(server.requests[0]) for name in ("SOUL", "USER", "AGENTS"))

    assert "已开始新对话" in chat.type("/new")
    assert chat.type("今天有什么科技新闻").count("没有新闻。") == 1
    assert "翻译成中文" in server.newest()
    assert [each["role"] for each in server.requests[-1]["messages"] if each["role"] != "system"] == ["user"]
    chat.leave()


@both_apis
def test_a_deletion_waits_for_the_owner_and_each_yes_is_for_one_call(server, terminal, folder):
    (folder / "a.txt").write_text("a")
    remove = Call("shell", command="rm a.txt")
    server.script(remove, "I left it.", remove, remove, "That is all.")
    chat = terminal()
    assert "rm a.txt" in chat.type("Tidy this folder", until=ASKS)
    chat.type("")
    assert (folder / "a.txt").exists()
    assert "The owner refused" in server.newest()

    chat.type("Tidy it after all", until=ASKS)
    chat.type("y", until=ASKS)
    assert not (folder / "a.txt").exists()
    chat.type("n")


def test_what_was_typed_ahead_approves_nothing_and_nor_does_a_yes_after_ctrl_c(server, terminal, folder):
    (folder / "a.txt").write_text("a")
    remove = Call("shell", command="rm a.txt")
    server.script(Call("shell", command="until [ -e go ]; do sleep 0.05; done"), remove, remove, "I left it.")
    chat = terminal()
    chat.type("Tidy this folder", until="shell until")
    chat.child.sendline("y")
    chat.until("y\r\n")
    (folder / "go").touch()
    chat.until(ASKS)
    assert "Stopped" in chat.press("c")
    chat.type("yes", until=ASKS)
    chat.type("n")
    assert (folder / "a.txt").exists()


@both_apis
def test_ctrl_c_stops_a_stream_or_a_command_and_the_chat_goes_on(server, terminal, folder):
    server.script(
        Say("Once upon", rest=" a time"), Call("shell", command="sleep 300 & echo $! > pid; wait"), "Still here."
    )
    chat = terminal()
    chat.type("Tell me a story", until="Once upon")
    assert "Stopped" in chat.press("c")
    chat.type("Wait a while", until="shell sleep")
    while not (folder / "pid").exists() or not (folder / "pid").read_text():
        assert chat.child.isalive()
    sleeper = psutil.Process(int((folder / "pid").read_text()))
    assert "Stopped" in chat.press("c")
    with suppress(psutil.NoSuchProcess):
        wait_for(lambda: sleeper.status() == psutil.STATUS_ZOMBIE, "the end of the command's child")
    assert "Ctrl-D" in chat.press("c")
    assert "Still here." in chat.type("Are you there?")
    assert "Tell me a story" in server.saw()
    assert "Cancelled by the user" in server.saw()
    chat.leave()


@both_apis
def test_a_bad_key_is_named_and_the_message_can_be_tried_again(server, terminal):
    server.script(Fail(401, "wrong key scripted-key-0123", "authentication_error"), "Lisbon is the capital.")
    chat = terminal()
    shown = chat.type("What is the capital of Portugal?")
    assert f"Check {server.api.upper()}_API_KEY" in shown
    assert "/retry" in shown
    assert "scripted-key" not in shown
    assert len(server.requests) == 1
    assert "Lisbon is the capital." in chat.type("/retry")
    assert server.saw().count("capital of Portugal") == server.saw(0).count("capital of Portugal")
    assert "No message is waiting" in chat.type("/retry")


def test_commands_need_no_model_and_a_path_or_a_paste_is_one_message(server, terminal):
    server.script("Your key is not there.", "You are welcome.", "Still here.")
    chat = terminal()
    assert "/compact" in chat.type("/help")
    assert "/compact" in chat.type("/hlep")
    assert "The inbox is empty." in chat.type("/yanli inbox")
    chat.type("")
    assert not server.requests
    assert "not there" in chat.type("/etc/hosts is what?")
    chat.type("first \\", until="… ")
    chat.type("second")
    assert "first\\nsecond" in server.newest()
    chat.child.send("\x1b[200~third\rfourth\x1b[201~\r")
    chat.until("Still here.")
    assert "third\\nfourth" in server.newest()
    chat.until(PROMPT)
    chat.type("/exit", until=chat.end)


def test_a_reminder_that_falls_due_is_shown_at_the_waiting_prompt_once(server, terminal, plain):
    chat = terminal()
    plain.now = datetime.now().astimezone() - timedelta(minutes=30)
    plain.say("Remind me in 10 minutes to water the ferns")
    chat.until("water the ferns")
    chat.leave()
    assert "ferns" not in terminal().opening


def test_a_model_cannot_send_escape_sequences_to_the_terminal(server, terminal):
    server.script("\x1b]0;title\x07Hello")
    shown = terminal().type("Hi")
    assert "Hello" in shown
    assert "\x1b]" not in shown
