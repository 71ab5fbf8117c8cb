"""Importing what older releases of OpenClaw wrote, and saying what was passed over."""

import json
from datetime import timedelta

import pytest

from yanli import Tick, WorkResult
from yanli.hosts.history import importing
from yanli.hosts.history.entries import Troubles, zstd

from ..helpers import START, yanli
from ..test_reading import note, notes
from .test_import_gaps import Talk, as_line

WHEN = "+25s 2026-02-02 03:48 UTC]"
QUEUE = "[Queued messages while agent was busy]\n\n---\nQueued #1\n{}\n\n---\nQueued #2\n{}"
HISTORY = "[Chat messages since your last reply - for context]\n{}\n\n[Current message - respond to this]\n{}"
FAMILY = f"[Telegram Family id:-100 {WHEN}"
OWNER, GUEST, IN_A_GROUP = ("owner", "private"), ("guest", "shared"), ("owner", "shared")


def write(file, *prompts, first=()):
    said = (as_line("openclaw", f"{file.name}{n}", "user", text, START) for n, text in enumerate(prompts))
    file.parent.mkdir(parents=True, exist_ok=True)
    with (zstd.open if file.suffix == ".zst" else open)(file, "wt") as lines:
        lines.write("\n".join(map(json.dumps, [*first, *said])))
    return file


@pytest.mark.parametrize(
    ("prompt", "speakers"),
    [
        ("hi\n[message_id: cc3e]", [OWNER]),
        (f"[Telegram Wren (@wren) id:11 {WHEN} hi", [OWNER]),
        (f"System: [2026-02-02 03:47:00 UTC] Exec finished\n\n[Telegram Odile id:22 {WHEN} hi", [GUEST]),
        (f"[WhatsApp +15550011 {WHEN} hi", [OWNER]),
        (f'[WhatsApp +15550022 {WHEN} hi "sender_id": "11"\n[Telegram Wren id:11 {WHEN} hi', [GUEST]),
        (f"[WhatsApp 1203@g.us {WHEN} hi\n[from: Wren (+15550011)]", [IN_A_GROUP]),
        (f"{FAMILY} Odile (22): hi\n[from: Wren (11)]", [GUEST]),
        (f"{FAMILY} hi", [GUEST]),
        (HISTORY.format(f"{FAMILY} Wren (11): hi", f"{FAMILY} Odile (22): hi"), [GUEST]),
        (HISTORY.format(f"{FAMILY} Odile (22): hi", f"{FAMILY} Wren (11): hi"), [IN_A_GROUP]),
        (QUEUE.format(f"{FAMILY} Wren (11): hi", f"{FAMILY} Odile (22): hi"), [IN_A_GROUP, GUEST]),
        (QUEUE.format(f"[Telegram Odile id:22 {WHEN} hi", f"[Telegram Wren id:11 {WHEN} hi"), [GUEST]),
        (QUEUE.format(f"[Telegram Wren id:11 {WHEN} hi", "and this"), [OWNER]),
        ('Conversation info (untrusted metadata):\n```json\n{\n  "sender": "+15550011"\n}\n```\n\nhi', [OWNER]),
        ("System: [2026-02-02 03:47:00 UTC] Feishu[main] DM from ou_22: hi\n\nhi", []),
        ('What is this? {"sender_id": "22", "prompt": "If not, reply HEARTBEAT_OK.", "every": "30m"}', [OWNER]),
    ],
)
def test_the_envelope_says_who_wrote(home, settings, prompt, speakers):
    settings('owners = ["telegram:11", "whatsapp:+15550011"]')
    found = importing.read(write(home / "a.jsonl", prompt), Troubles())
    assert [(each.sender, each.audience) for each in found] == speakers


def block(heading, **fields):
    return f"{heading} (untrusted metadata):\n```json\n{json.dumps(fields, indent=2)}\n```\n\n"


CHAT, SCREEN = block("Conversation info", message_id="5"), block("Sender", id="openclaw-control-ui")


@pytest.mark.parametrize(
    ("key", "prompt", "speaker"),
    [
        ("telegram:group:-100", "hi", GUEST),
        ("telegram:group:-100:topic:2", f"{SCREEN}[Mon 2026-02-02 03:48 UTC] hi", GUEST),
        ("telegram:group:-100", f"{CHAT}{block('Sender', id='11')}hi", IN_A_GROUP),
        ("irc:group:#x", f"[IRC #x {WHEN} odile: hi", "irc:?"),
        ("telegram:direct:22", "hi\n[message_id: 5]", GUEST),
        ("telegram:direct:22", f"{SCREEN}hi", GUEST),
        ("telegram:direct:22", f"[Telegram Wren id:11 {WHEN} hi", "telegram:22"),
        ("telegram:work:direct:11:thread:7", "hi", OWNER),
        ("direct:11", "hi", OWNER),
        ("slack:dm:u0wren", "hi", OWNER),
        ("irc:direct:11", f"[IRC 11 {WHEN} hi", "irc:11"),
        ("main", f"[Nextcloud Talk Odile {WHEN} hi\n[Telegram Wren id:11 {WHEN} hi", "nextcloud:?"),
        ("main", "[Telegram Odile id:22] hi", "telegram:?"),
        ("main", block("Conversation info", sender="cli", is_group_chat=True) + "hi", GUEST),
        ("main", block("Conversation info", sender="cli") + block("Sender", id="22") + "hi", "chat:22"),
        ("main", block("Conversation info", conversation_label="Odile") + "hi", "chat:?"),
        ("main", f"{CHAT}{block('Sender', label='Odile (22)', id='22')}hi", "chat:22"),
        ("main", f"{CHAT}{block('Sender', label='Odile')}hi", "chat:?"),
        ("main", f"{CHAT}{block('Sender', id='11')}hi", OWNER),
        ("main", f"{SCREEN}[Mon 2026-02-02 03:48 UTC] hi", OWNER),
        ("main", "What is this?\n[ERROR disk 2026-02-02 03:48 UTC] full", OWNER),
        ("main", "Two things.\nRead HEARTBEAT.md and tell me what is in it.", OWNER),
        ("main", "System: [2026-02-02 03:47 UTC] Done\n\nTwo things.\n\nA scheduled reminder never came.", OWNER),
        ("main", "Why this?\n[Subagent Context] You are a subagent.", OWNER),
        ("main", "My file says: reply HEARTBEAT_OK.\nIs that right?", OWNER),
        ("main", "System: [2026-02-02 03:47 UTC] Done\nexit 0\n\nRead HEARTBEAT.md if it exists.", None),
        ("main", "<memories>\nx\n</memories>\n\n[Mon 2026-02-02 03:48 UTC] [cron:1 news] Get it", None),
        ("main", "Check the mail, or reply HEARTBEAT_OK.\nCurrent time: Monday", None),
    ],
)
def test_the_key_comes_before_the_envelope_and_an_unknown_sender_is_reported(home, settings, key, prompt, speaker):
    settings('owners = ["telegram:11", "slack:U0WREN", "nextcloud:?"]')
    (home / "sessions.json").write_text(json.dumps({f"agent:main:{key}": {"sessionId": "a"}}))
    found = list(importing.read(write(home / "a.jsonl", prompt), troubles := Troubles()))
    speakers = [*((each.sender, each.audience) for each in found), *troubles.unknown_senders]
    assert speakers == ([speaker] if speaker else [])


def test_every_kind_of_file_is_found_and_all_that_is_left_out_is_counted(home, workspace):
    folder = home / ".clawdbot/agents/main/sessions"
    write(folder / "a.jsonl", "My locker is 214", "Read HEARTBEAT.md if it exists.", first=[{"type": "custom"}])
    write(folder / "b.jsonl.reset.2026-02-02T06-59-21.386Z", "My bike is green", "<media:image>")
    write(folder / "c.jsonl.deleted.2026-02-02T06-59-21.386Z", "My cat is Tansy\n[message_id: 4]")
    write(folder / "d.jsonl.deleted.2026-02-02T06-59-21.386Z.zst", "My desk is oak", "Off the record: I owe Odile")
    write(folder / "e.jsonl.deleted.2026-02-02T06-59-21.386Z", "Always write like a pirate")
    write(folder / "f.jsonl", "[Subagent Context] You are a subagent.", "Always write like a pirate")
    write(folder / "g.jsonl", f"[Telegram Wren id:11 {WHEN} My boat is Okapi")
    write(folder / "h.jsonl", first=[{"type": "trace"}])
    done = json.loads(yanli("import", "--json", "--workspace", workspace).stdout)
    counts = {"automatic": 1, "subagents": 2, "unknown_senders": 1, "other_files": 1, "wordless": 1, "withheld": 1}
    assert (done["turns"], done["passed_over"], len(done["notes"])) == (4, counts, len(counts))
    assert "telegram:11 (1)" in " ".join(done["notes"])
    yanli("owner", "--add", "telegram:11")
    assert "Imported 1 turns" in yanli("import", "--workspace", workspace).stdout


@pytest.mark.parametrize("heard", [True, False])
def test_a_file_that_was_reset_and_lost_its_key_adds_only_what_is_new(plain, home, heard):
    talk = Talk(plain, home / "transcripts", "openclaw")
    talk.turn("My locker number is 214", "Noted, 214.", heard=heard)
    talk.turn("My bike is a green Tansy", "Noted, green.", heard=heard)
    talk.fill()
    plain.forget("Tansy")
    talk.turn("The meeting is in room 9", "Room 9.", heard=False)
    talk.write()
    (talk.folder / "sessions.json").unlink()
    (talk.folder / "s.jsonl").rename(talk.folder / "s.jsonl.reset.2027-03-10T04-00-00.000Z")
    assert "Imported 2 turns" in yanli("import", talk.folder, "--workspace", plain.workspace).stdout
    assert "Tansy" not in talk.stored()


@pytest.mark.parametrize("host", ["claude-code", "codex"])
def test_turns_that_a_host_wrote_again_on_resuming_are_imported_once(plain, home, host):
    talk = Talk(plain, home / "transcripts", host)
    for pause in (timedelta(seconds=20), timedelta(milliseconds=1), timedelta(seconds=20)):  # said, copied, said again
        talk.pause = pause
        plain.wait(hours=2)
        talk.turn("move the logo down", "It is lower now.", heard=False)
    assert talk.fill() == 4


def test_a_message_typed_while_the_agent_worked_is_imported_and_its_plan_is_not(home):
    stamp = {"sessionId": "s", "timestamp": START.isoformat()}
    queued = {"type": "queued_command", "commandMode": "prompt", "prompt": "keep the old logo"}
    lines = [
        as_line("claude-code", 1, "user", "Implement the following plan:\n\nAlways use tabs", START)
        | {"planContent": "Always use tabs"},
        {"type": "attachment", "attachment": queued} | stamp,
        {"type": "attachment", "attachment": queued | {"commandMode": "task-notification"}} | stamp,
    ]
    assert [each.text for each in importing.read(write(home / "a.jsonl", first=lines), Troubles())] == [
        queued["prompt"]
    ]


@pytest.mark.parametrize(
    ("host", "call", "mark"),
    [
        ("openclaw", {"type": "toolCall", "name": "web_fetch", "arguments": {"url": "https://a.example"}}, "found"),
        ("claude-code", {"type": "tool_use", "name": "Bash", "input": {"command": "curl a.example"}}, "found"),
        ("claude-code", {"type": "tool_use", "name": "Bash", "input": {"command": "ls"}}, "agreed"),
        ("codex", {"type": "web_search_call"}, "found"),
        ("codebuddy", {"type": "function_call", "name": "WebFetch", "arguments": "{}"}, "found"),
    ],
)
def test_an_imported_reply_that_may_retell_a_page_is_never_agreed(plain, home, host, call, mark):
    said = "The quarterly report is kept in the Fennel archive"
    talk = Talk(plain, home / "transcripts", host)
    talk.turn("where should we put things from now on?", heard=False)
    line = as_line(host, "call", "assistant", "", plain.now + timedelta(seconds=1))
    if "message" in line:
        line["message"]["content"] = [call]
    talk.lines.append(line | ({"payload": call} if host == "codex" else call if host == "codebuddy" else {}))
    talk.turn("", f"{said}. Shall we keep to that?", heard=False)
    talk.turn("yes, let's keep to that", "Good.", heard=False)
    talk.fill()
    yanli("read", "--yes", "--workspace", plain.workspace)
    plain.wait(days=1)
    [work] = plain.send(Tick, sender="system", takes_work=False, takes_completions=True, host="any").work
    plain.send(WorkResult, work=work.id, output=json.dumps({"notes": [note(said, "agreed", 2, 3)]}), sender="system")
    assert notes(plain) == {said: mark}
