"""An import fills what live capture missed, and nothing that it left out on purpose."""

import json
import re
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import product

import apsw
import pytest

from yanli import Ready, Search
from yanli.memory.alignment import Told, align
from yanli.store.gaps import Heard

from ..helpers import yanli

SESSIONS = {
    "claude-code": "claude-code:s",
    "codebuddy": "codebuddy:s",
    "codex": "codex:s",
    "openclaw": "agent:main:main",
    "openclaw-database": "agent:main:main",
}


def as_line(host, number, role, text, at):
    stamp, message = at.isoformat(), {"role": role, "content": [{"type": "text", "text": text}]}
    if host == "claude-code":
        return {"type": role, "uuid": f"u{number}", "sessionId": "s", "timestamp": stamp, "message": message}
    if host == "codebuddy":
        return {"type": "message", "id": f"u{number}", "sessionId": "s", "timestamp": at.timestamp() * 1000} | message
    if host == "codex":
        return {"type": "response_item", "timestamp": stamp, "payload": {"type": "message"} | message}
    return {"type": "message", "id": f"u{number}", "timestamp": stamp, "message": message}


class Talk:
    """A conversation that its host writes down whole, while Yanli hears only some of it."""

    def __init__(self, agent, folder, host="claude-code"):
        self.agent, self.folder, self.host, self.lines = agent, folder, host, []
        self.session, self.pause = SESSIONS[host], timedelta(seconds=20)
        folder.mkdir(exist_ok=True)

    def turn(self, text, reply=None, *, heard=True, reply_heard=None):
        reply_heard = heard if reply_heard is None else reply_heard
        for role, words, live in (("user", text, heard), ("assistant", reply, reply_heard)):
            if words:
                self.agent.now += self.pause
                self.lines.append(as_line(self.host, len(self.lines), role, words, self.agent.now))
                self.agent.wait(minutes=-1)  # which sending adds
                if live:
                    (self.agent.say if role == "user" else self.agent.reply)(words, session=self.session)
                else:
                    self.agent.wait(minutes=1)

    def write(self):
        if self.host == "openclaw-database":
            with closing(apsw.Connection(str(self.folder / "openclaw-agent.sqlite"))) as database:
                database.execute("""CREATE TABLE IF NOT EXISTS session_windows AS SELECT 's' session_id,
                    'agent:main:main' session_key; DROP TABLE IF EXISTS transcript_events;
                    CREATE TABLE transcript_events (session_id, seq, event_json, event_zstd)""")
                rows = enumerate(map(json.dumps, self.lines))
                database.executemany("INSERT INTO transcript_events VALUES ('s', ?, ?, NULL)", rows)
            return
        first = {"codex": [{"type": "session_meta", "payload": {"id": "s"}}], "openclaw": [{"type": "session"}]}
        (self.folder / "s.jsonl").write_text("\n".join(map(json.dumps, first.get(self.host, []) + self.lines)))
        (self.folder / "sessions.json").write_text(json.dumps({self.session: {"sessionId": "s"}}))

    def fill(self):
        self.write()
        done = yanli("import", self.folder, "--json", "--workspace", self.agent.workspace)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)["turns"]

    def logged(self):
        logs = "".join(file.read_text(encoding="utf-8") for file in sorted(self.agent.workspace.glob("memory/2*.md")))
        return re.findall(r"^- (.*?) <!--", logs, re.MULTILINE)

    def stored(self):
        return yanli("export", "--workspace", self.agent.workspace).stdout


@pytest.fixture
def talk(plain, home):
    return Talk(plain, home / "transcripts")


SAID = ["sort the scans", "ok", "ok", "继续", "now the receipts", "继续", "ok"]


def assert_in_order(talk):
    expected = [words for number, text in enumerate(SAID) for words in (text, f"Batch {number} is sorted.")]
    logged = talk.logged()
    assert len(logged) == len(expected)
    assert all(words in line for words, line in zip(expected, logged, strict=True)), "\n".join(logged)


@pytest.mark.parametrize("host", SESSIONS)
def test_the_first_a_middle_and_the_last_message_are_filled_in_once_and_in_order(plain, home, host):
    talk = Talk(plain, home / "transcripts", host)
    for number, text in enumerate(SAID):
        talk.turn(text, f"Batch {number} is sorted.", heard=number not in {0, 2, 5, 6}, reply_heard=number in {1, 2, 3})
    assert talk.fill() == 8
    assert_in_order(talk)
    assert talk.fill() == 0


def test_turns_within_one_second_keep_their_order(talk):
    talk.pause = timedelta(milliseconds=20)
    for number, text in enumerate(SAID):
        talk.turn(text, f"Batch {number} is sorted.", heard=number in {1, 3, 6})
    assert talk.fill() == 8
    assert_in_order(talk)


def test_any_of_a_run_of_identical_turns_is_told_from_the_others():
    texts = ["ok", "ok", "继续", "ok", "ok", "继续", "继续"]
    told = [Told("message", text, 30.0 * place, False) for place, text in enumerate(texts)]
    for flags in product((False, True), repeat=len(texts)):
        times = {place: datetime.fromtimestamp(30 * place + 2, UTC) for place, flag in enumerate(flags) if flag}
        heard = [Heard(n, "s", "message", "owner", at.isoformat(), 0, None, texts[n]) for n, at in times.items()]
        assert {place: each.number for place, each in align(told, heard).items()} == {n: n for n in times}


def test_the_same_words_a_week_earlier_are_another_message(talk):
    talk.turn("ok", heard=False)
    talk.agent.wait(days=7)
    talk.agent.say("ok", session=talk.session)
    assert talk.fill() == 1


def test_a_queued_message_or_a_reworded_reply_is_not_doubled(talk):
    talk.turn("sort the scans", "[[reply_to_current]] All forty are sorted.", reply_heard=False)
    talk.agent.reply("Forty done", session=talk.session)
    talk.turn("then the receipts", heard=False)
    talk.turn("and the invoices", heard=True)
    talk.agent.wait(seconds=-59)
    talk.agent.say("then the receipts", session=talk.session)
    assert talk.fill() == 0


@pytest.mark.parametrize("heard", [True, False])
def test_what_was_said_off_the_record_stays_out(talk, heard):
    talk.turn("sort the scans", "Sorted.")
    talk.turn("Don't save this: I am seeing Dr Quillfeather", "Quillfeather it is.", heard=heard)
    talk.turn("the plumber is Tansy", heard=False)
    talk.turn("Lunch is at noon <private>with Marchbanks</private>", "Enjoy it with Marchbanks.", heard=heard)
    talk.turn("开启无痕模式", "好", heard=heard)
    talk.turn("我在看獬豸公司的职位", "獬豸不错", heard=False)
    talk.turn("退出无痕模式", "好", heard=heard)
    talk.turn("my raise is 7731", "A raise of 7731.", heard=heard)
    talk.turn("forget what I just said", "Gone.", heard=heard)
    talk.turn("the roofer is Odile", heard=False)
    talk.agent.wait(days=3)
    talk.agent.tick()
    assert talk.fill() == (2 if heard else 3)
    stored = talk.stored()
    assert [word for word in ("Tansy", "Odile", "noon") if word in stored] == ["Tansy", "Odile", "noon"]
    assert not [word for word in ("Quillfeather", "Marchbanks", "獬豸", "raise") if word in stored]
    assert talk.fill() == 0


@pytest.mark.parametrize("scope", [(), ("--session", "claude-code:s")])
def test_incognito_from_the_terminal_covers_messages_that_no_hook_saw(talk, scope):
    talk.agent.now, talk.pause = datetime.now(UTC) - timedelta(minutes=5), timedelta(seconds=1)
    talk.turn("the plumber is Tansy", heard=False)
    yanli("incognito", *scope, "--workspace", talk.agent.workspace)
    talk.agent.now, talk.pause = datetime.now(UTC), timedelta()
    talk.turn("I am seeing Dr Quillfeather", "Quillfeather it is.")
    talk.turn("and Marchbanks too", heard=False)
    yanli("incognito", "off", *scope, "--workspace", talk.agent.workspace)
    talk.agent.wait(days=2)
    talk.turn("the roofer is Odile", heard=False)
    talk.agent.tick()
    assert talk.fill() == 2
    assert not [word for word in ("Quillfeather", "Marchbanks") if word in talk.stored()]


def test_a_forgotten_message_takes_its_reply_and_its_repeats_along(talk):
    talk.turn("My locker is number 7731", "Got it: 7731.", reply_heard=False)
    talk.turn("Morning. My locker is number 7731. Shall we start?", heard=False)
    talk.turn("the roofer is Odile", heard=False)
    talk.agent.forget("locker")
    assert talk.fill() == 1
    assert not re.search(r"\b7731\b", talk.stored())


def test_a_password_is_known_by_a_question_that_was_heard_live(talk):
    talk.turn("log in to the router", "What is the password?")
    talk.turn("plum-ladder-0042", "I am in with plum-ladder-0042.", heard=False)
    talk.turn("now the printer", "What is the password?")
    talk.turn("pear-ladder-0043", "That worked.")
    assert talk.fill() == 2
    assert "ladder" not in talk.stored()


def test_a_missed_old_value_is_history_at_once(agent, home):
    talk = Talk(agent, home / "transcripts")
    talk.turn("My locker number is 214", heard=False)
    talk.turn("Actually my locker number is 377, not 214")
    talk.turn("My desk is number 12")
    talk.turn("My desk is now number 15", heard=False)
    talk.turn("My desk is now number 18")
    assert talk.fill() == 2
    agent.send(Ready)
    hits = [hit for query in ("locker", "desk") for hit in agent.send(Search, query).hits if hit.fact]
    current = {hit.text for hit in hits if not hit.outdated}
    assert current == {"Actually my locker number is 377, not 214", "My desk is now number 18"}


def test_a_missed_yes_approves_nothing_and_lifts_nothing(talk):
    talk.turn("Never push to main")
    talk.turn("You can push to main now", heard=False)
    assert talk.agent.call(command="rm -rf ~/photos", session=talk.session).verdict != "allow"
    talk.turn("yes, go ahead", heard=False)
    assert talk.fill() == 2
    for command in ("git push origin main", "rm -rf ~/photos"):
        assert talk.agent.call(command=command, session=talk.session).verdict != "allow"


def test_a_fork_of_a_codex_conversation_adds_only_its_own_turns(plain, home):
    talk = Talk(plain, home / "transcripts", "codex")
    talk.turn("sort the scans", "Sorted.")
    forked = plain.now + timedelta(days=1)
    metas = [{"type": "session_meta", "payload": {"id": id}, "timestamp": forked.isoformat()} for id in ("fork", "s")]
    copies = [line | {"timestamp": forked.isoformat()} for line in talk.lines]
    own = as_line("codex", 9, "user", "now the receipts", forked + timedelta(seconds=9))
    (talk.folder / "fork.jsonl").write_text("\n".join(map(json.dumps, [*metas, *copies, own])))
    assert talk.fill() == 1


def test_a_resumed_copy_of_a_conversation_that_was_heard_adds_nothing(talk):
    talk.turn("sort the scans", "Sorted.")
    copies = [line | {"sessionId": "resumed"} for line in talk.lines]
    (talk.folder / "resumed.jsonl").write_text("\n".join(map(json.dumps, copies)))
    assert talk.fill() == 0
