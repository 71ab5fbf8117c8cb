"""What must hold for any input. The examples are seeded, so every run tries the same ones."""

import codecs
import io
import json
import shutil
import string
import tempfile
import textwrap
from contextlib import closing
from dataclasses import fields
from pathlib import Path

from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from yanli import Remember, bridge, wire
from yanli.durable import decode
from yanli.security.secrets import REMOVED, redact
from yanli.store import sections
from yanli.text import clean, one_line

from ..helpers import OWNER, Agent


def seeded(examples):
    return settings(
        max_examples=examples, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
    )


def made_of(*parts, most=12):
    return st.lists(st.one_of(*parts), max_size=most).map("".join)


MARKS = [*" \n\t-*_#`\\<>[]|:：。&%=", "\r\n", "- ", "1. ", "-->", "<!--", "&lt;", "&amp;", "[→ ", " [→ x]", "09:15 "]
OURS = [
    "<!-- yanli:end revision=9 -->",
    "<!-- yanli:begin format=1 -->",
    "<!-- yanli abcd2345 sum=000000 -->",
    "Agent: ",
]
WORDS = st.sampled_from(["locker", "well-known", "214", "储物柜", "周五交报告", "café", "🙂", " ", "，"])
TEXT = made_of(WORDS, st.sampled_from(MARKS), st.sampled_from(OURS), st.text(max_size=4)).map(clean)
NOTES = made_of(WORDS, st.sampled_from(MARKS))


@seeded(500)
@given(made_of(WORDS, st.sampled_from(MARKS)), st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252"]))
def test_any_file_is_written_back_byte_for_byte(text, encoding):
    document = decode(raw := text.encode(encoding, "ignore"))
    assert document.encode(document.text) == raw


@seeded(500)
@given(st.lists(st.tuples(TEXT.filter(str.strip), TEXT.filter(bool)), max_size=4), NOTES, NOTES, st.booleans())
def test_our_lines_read_back_as_written_and_the_rest_is_kept(lines, before, after, windows):
    rows = [sections.line(text, f"id{n}", {"session": session}) for n, (text, session) in enumerate(lines)]
    parts = sections.split(
        sections.join(sections.Parts(f"{before}\n", after, ""), rows, 7, "\r\n" if windows else "\n")
    )
    assert (parts.before, parts.added, parts.after, parts.revision) == (f"{before}\n", "", after, 7)
    assert parts.entries == [
        sections.Entry(f"id{n}", one_line(text), {"session": session}, False) for n, (text, session) in enumerate(lines)
    ]


@seeded(300)
@given(st.lists(made_of(WORDS, most=40).filter(str.strip), min_size=1, max_size=3), st.integers(30, 120), st.booleans())
def test_wrapping_at_any_width_is_no_edit(texts, width, at_hyphens):
    rows = [sections.line(text, f"id{n}", {"at": "2027-03-09T09:02:00+08:00"}) for n, text in enumerate(texts)]
    written = sections.join(sections.Parts(""), rows, 7, "\n")
    how = {"subsequent_indent": "  ", "break_long_words": False, "break_on_hyphens": at_hyphens}
    parts = sections.split("".join(f"{textwrap.fill(row, width, **how)}\n" for row in written.splitlines()))
    assert (parts.added, parts.revision) == ("", 7)
    assert [(entry.id, entry.edited) for entry in parts.entries] == [(f"id{n}", False) for n in range(len(texts))]


@seeded(60)
@given(TEXT.filter(str.strip))
@example("09:15 Agent: standup [→ room 4]")
@example("write &lt; for <b>")
def test_any_fact_comes_back_from_the_markdown(text):
    with tempfile.TemporaryDirectory() as folder, closing((agent := Agent(Path(folder))).yanli):
        [fact] = agent.send(Remember, text).captured
        agent.yanli.close()
        shutil.rmtree(agent.workspace / ".yanli")
        agent.tick()
        with agent.yanli._workspace.journal.transaction():
            found = agent.yanli._workspace.journal.rows("SELECT id, text FROM facts")
    assert [(id, one_line(text)) for id, text in found] == [(fact.id, one_line(fact.text))]


PLACES = [
    *("export API_KEY={}", '"token": "{}"', "postgres://app:{}@db.example.com", "mysql -u root -p{}", "--password {}"),
    *(
        "Authorization: Bearer {}",
        "my password for the bank is {}",
        "wifi密码：{}",
        "密码改成了{}",
        "密钥是{}",
        "ghp_{}",
    ),
]
SECRETS = st.text(string.ascii_letters + string.digits, min_size=18, max_size=40).map("k7{}q".format)


@seeded(500)
@given(NOTES, st.sampled_from(PLACES), SECRETS, st.sampled_from([" ", "\n", "，", "。"]), NOTES)
def test_a_secret_goes_wherever_it_stands_and_the_rest_stays(before, place, secret, gap, after):
    said = f"{before}{gap}{place}{gap}{after}"
    redacted = redact(said.replace("{}", secret))
    assert redacted == said.replace("ghp_{}", "{}").replace("{}", REMOVED)
    assert redact(redacted) == redacted


@seeded(300)
@given(NOTES)
def test_text_with_no_secret_is_unchanged(text):
    assert redact(text) == text


ATOMS = st.none() | st.booleans() | st.integers() | st.floats() | TEXT | st.just("\ud83d")
VALUES = st.recursive(
    ATOMS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3), max_leaves=6
)
SCRAPS = st.sampled_from(
    [*(bytes([byte]) for byte in b'{}[]",:\\ \r\x001e-'), b'"id"', b'"event"', b"\xef\xbb\xbf", b"NaN"]
)


def answers_to(lines, answer):
    bridge.serve(answer, io.BytesIO(b"".join(line + b"\n" for line in lines)), sink := io.BytesIO())
    return [json.loads(line, parse_constant=lambda name: 1 / 0) for line in sink.getvalue().splitlines()]


@seeded(500)
@given(st.lists(SCRAPS | st.binary(max_size=3) | VALUES.map(json.dumps).map(str.encode), max_size=8).map(b"".join))
def test_any_line_gets_one_answer_and_the_next_is_read(line):
    line = line.replace(b"\n", b"")
    *answers, last = answers_to([line, b'{"id": "next"}'], lambda _: {"read": True})
    assert last == {"id": "next", "read": True}
    assert len(answers) == bool(line.removeprefix(codecs.BOM_UTF8).strip())
    assert all("read" in each or each["error"]["code"] == "bad_json" for each in answers)


@seeded(300)
@given(st.dictionaries(TEXT, VALUES, max_size=4), st.integers(0, 150), st.booleans())
def test_a_line_is_refused_for_its_depth_and_never_for_its_text(request, depth, escaped):
    request |= {"text": '[{\\"' * 150, "deep": json.loads(f"{'[' * depth}0{']' * depth}")}
    line = json.dumps(request, ensure_ascii=escaped).encode(errors="backslashreplace")
    [answer] = answers_to([line], lambda found: {"text": found["text"]})
    assert answer.get("text") == (request["text"] if depth < wire.DEEPEST else None)


NEEDED = {"text": "figs", "query": "figs", "tool": "shell", "work": "x", "approval": "x", "path": "AGENTS.md"}
LIKELY = st.sampled_from(["add", "approve", "0001-01-01T00:00:00+08:00", "9999-12-31T23:59:59-08:00", 2**63, -1, ["x"]])


@st.composite
def events(draw):
    name = draw(st.sampled_from(list(wire.EVENTS)))
    names = st.sampled_from([field.name for field in fields(wire.EVENTS[name])])
    return NEEDED | OWNER | draw(st.dictionaries(names, ATOMS | VALUES | LIKELY, max_size=2)) | {"event": name}


def test_any_value_in_any_field_is_taken_or_named(workspace):
    @seeded(800)
    @given(events())
    def send(event):
        [answer] = answers_to([json.dumps(event).encode()], workspaces.answer)
        assert answer.get("error", {}).get("code") not in {"internal", "storage", "damaged"}

    with closing(bridge.Workspaces(workspace)) as workspaces:
        send()
