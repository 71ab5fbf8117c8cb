"""The protocol, spoken to a real process."""

import json
import os

from .helpers import OWNER, Bridge

BAD_LINES = {
    b"{not json": "bad_json",
    b"\xff\xfe": "bad_json",
    b"[1]": "bad_json",
    b"[" * 100_000: "bad_json",
    b"{}": "unknown_event",
    b'{"event": ["message"]}': "unknown_event",
    b'{"event": "message"}': "bad_field",
    b'{"event": "message", "text": 5}': "bad_field",
    b'{"event": "message", "text": "x", "at": "2027-03-09T09:00"}': "bad_field",
    b'{"event": "message", "text": "x", "sender": "root"}': "bad_field",
    b'{"event": "message", "text": "x", "workspace": 7}': "bad_field",
    b'{"event": "search", "query": "x", "limit": -1}': "bad_field",
    b'{"event": "message", "text": "' + b"x" * 5 * 2**20 + b'"}': "too_large",
    b"x" * 33 * 2**20: "too_large",
}


def test_a_bad_line_gets_an_error_and_the_bridge_goes_on(workspace):
    with Bridge(workspace) as bridge:
        assert [bridge.ask(line)["error"]["code"] for line in BAD_LINES] == list(BAD_LINES.values())
        assert bridge.say("My locker is number 214 \ud83d\x00", session="\ud83d", unknown=1)["captured"]


def test_every_event_is_answered_with_its_id_and_the_bridge_exits_with_its_input(workspace):
    events = [
        ({"event": "message", "text": "hi"}, {"captured", "context", "recovered"}),
        ({"event": "tool_call", "call": "1", "tool": "shell", "input": {"command": "ls"}}, {"verdict", "findings"}),
        ({"event": "tool_result", "call": "1", "ok": True, "output": "a"}, {"findings"}),
        ({"event": "reply", "text": "hello"}, {"verdict", "findings"}),
        ({"event": "compaction"}, set()),
        ({"event": "reset"}, set()),
        ({"event": "tick"}, {"notices", "work"}),
        ({"event": "delivered", "notices": ["x"], "ok": True}, set()),
        ({"event": "work_result", "work": "x", "ok": True, "output": ""}, set()),
        ({"event": "remember", "text": "figs"}, {"captured"}),
        ({"event": "ready"}, {"semantic"}),
        ({"event": "search", "query": "figs"}, {"hits"}),
        ({"event": "forget", "text": "figs"}, {"forgotten"}),
    ]
    with Bridge(workspace) as bridge:
        lines = "".join(json.dumps(event | OWNER | {"id": id}) + "\r\n" for id, (event, _) in enumerate(events))
        answers = [json.loads(line) for line in bridge.process.communicate(lines.encode(), 60)[0].splitlines()]
        assert bridge.process.returncode == 0
    assert [answer["id"] for answer in answers] == list(range(len(events)))
    for answer, (_, names) in zip(answers, events, strict=True):
        assert names <= answer.keys()
        assert "error" not in answer


def test_the_defaults_are_a_guest_in_a_shared_chat(workspace):
    with Bridge(workspace) as bridge:
        bridge.say("My locker is number 214")
        answer = bridge.ask({"event": "message", "text": "My locker is number 388"})
    assert (answer["captured"], answer["context"]) == ([], "")


def test_one_process_keeps_workspaces_apart(workspace, tmp_path):
    with Bridge(workspace) as bridge:
        bridge.say("My locker is number 214", workspace=str(tmp_path / "other"))
        assert "214" not in bridge.say("which locker?")["context"]
        assert "214" in bridge.say("which locker?", session="b", workspace=str(tmp_path / "other"))["context"]


def test_text_is_utf8_whatever_the_code_page(workspace):
    with Bridge(workspace, env=os.environ | {"PYTHONIOENCODING": "cp1252"}) as bridge:
        line = json.dumps({"event": "remember", "text": "周五交报告 → ✓"} | OWNER, ensure_ascii=False)
        assert bridge.ask(line.encode())["captured"][0]["text"] == "周五交报告 → ✓"
