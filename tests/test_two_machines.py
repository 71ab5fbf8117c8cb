"""One workspace on two machines, through real git or a tool that copies files. Each has its own journal."""

import os
import random
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from yanli import Inbox, Remember, Search, ToolCall
from yanli.desk import TRACKER
from yanli.engine import upkeep
from yanli.store import hidden, locks

from .helpers import Agent, git, yanli

LOCKER, THERAPIST = "My locker is number 214", "My therapist is Dr Quill"
ALLERGY, DENTIST = "I am allergic to penicillin", "My dentist is Dr Rao"
FLIGHTS = "Never book me a flight before 9am"
LOG = "memory/2027-03-09.md"
FILES = ["MEMORY.md", "SESSION-STATE.md", LOG]


def markdown(agent):
    return {path.relative_to(agent.workspace).as_posix(): path.read_bytes() for path in agent.workspace.rglob("*.md")}


def put(agent, files):
    for name, content in files.items():
        if not (agent.workspace / name).exists() or (agent.workspace / name).read_bytes() != content:
            agent.write(name, content.decode())


def copy(source, target):
    """The later save wins. The target then has an event."""
    put(target, markdown(source))
    target.now = max(source.now, target.now)
    look(target)


def look(agent):
    notices = agent.send(Inbox, "list").notices
    agent.finish_upkeep()
    return notices


def settle(one, other):
    for _ in range(2):
        copy(one, other)
        copy(other, one)
    before = markdown(one)
    copy(one, other)
    copy(other, one)
    assert markdown(one) == markdown(other) == before


def current(agent):
    journal = agent.yanli._workspace.journal
    with journal.transaction(write=False):
        return sorted(text for (text,) in journal.rows("SELECT text FROM facts WHERE status = 'current'"))


def commit(agent):
    git(agent.workspace, "add", "-A")
    git(agent.workspace, "commit", "-m", "Memory", "--allow-empty")


@pytest.fixture
def pair(plain, tmp_path):
    """Both know two facts. The second is a clone of the first."""
    plain.send(Remember, LOCKER)
    plain.send(Remember, THERAPIST)
    git(plain.workspace, "init")
    commit(plain)
    git(tmp_path, "clone", plain.workspace, "other")
    with closing((other := Agent(tmp_path / "other")).yanli):
        other.now = plain.now
        yield plain, other


def test_a_clone_has_the_facts_and_no_journal_and_stays_clean(pair):
    a, b = pair
    assert current(b) == [LOCKER, THERAPIST]
    assert ".yanli" not in git(a.workspace, "ls-files").stdout
    assert not git(b.workspace, "status", "--short").stdout


@pytest.mark.parametrize("names", [FILES, *([name] for name in FILES)], ids=["all", *FILES])
def test_facts_of_both_sides_survive_an_overwrite(pair, names):
    a, b = pair
    a.send(Remember, ALLERGY)
    b.send(Remember, DENTIST)
    put(a, {name: markdown(b)[name] for name in names})
    assert not look(a)
    assert all(ALLERGY in a.read(name) and DENTIST in a.read(name) for name in names)
    settle(a, b)
    assert current(a) == current(b) == [ALLERGY, DENTIST, LOCKER, THERAPIST]


def keep(side):
    pattern = r"(?ms)^<<<<<<< .*?\n(.*?)(?:^\|{7} .*?)?^=======\n(.*?)^>>>>>>> .*?\n"
    return lambda text: re.sub(pattern, side, text)


def alternate(text):
    turns = iter("21" * 9)
    return keep(lambda conflict: conflict[int(next(turns))])(text)


RESOLVED = {"left": str, "ours": keep(r"\1"), "theirs": keep(r"\2"), "both": keep(r"\1\2"), "mixed": alternate}


@pytest.mark.parametrize("style", ["merge", "diff3"])
@pytest.mark.parametrize("resolve", RESOLVED.values(), ids=list(RESOLVED))
def test_a_merge_conflict_loses_nothing_however_it_is_resolved(pair, resolve, style):
    a, b = pair
    for agent, text in ((a, ALLERGY), (b, DENTIST)):
        agent.send(Remember, text)
        agent.wait(days=1)  # so that each also adds the same new file
        agent.say("What a day")
        commit(agent)
    assert git(b.workspace, "-c", f"merge.conflictStyle={style}", "pull", "--no-rebase", check=False).returncode
    put(b, {name: resolve(content.decode()).encode() for name, content in markdown(b).items()})
    look(b)
    commit(b)
    git(a.workspace, "pull", b.workspace, "main")
    look(a)
    settle(a, b)
    assert current(a) == current(b) == [ALLERGY, DENTIST, LOCKER, THERAPIST]
    for text in (content.decode() for content in markdown(a).values()):
        assert not re.search("<<<|===|>>>", text)
        assert text.count("yanli:begin") == text.count("yanli:end") == 1
    assert all(a.read(name).count(fact) == 1 for name in FILES for fact in current(a))
    assert a.read("memory/2027-03-10.md").count("What a day") == 2


def test_a_conflict_in_the_owners_text_is_left_to_the_owner(pair):
    a, b = pair
    for agent, text, day in ((a, ALLERGY, "Monday"), (b, DENTIST, "Friday")):
        agent.send(Remember, text)
        agent.write("MEMORY.md", f"{agent.read('MEMORY.md')}Bin day is {day}\n")
        commit(agent)
    git(b.workspace, "pull", "--no-rebase", check=False)
    look(b)
    ours, theirs = re.split(r"<!-- yanli:end .*\n", b.read("MEMORY.md"))
    assert all(ours.count(fact) == 1 for fact in (ALLERGY, DENTIST))
    assert re.fullmatch(r"<<<<<<< HEAD\nBin day is Friday\n=======\nBin day is Monday\n>>>>>>> \w+\n", theirs)


def test_gits_union_merge_needs_no_resolving(pair):
    a, b = pair
    for agent, text in ((a, ALLERGY), (b, DENTIST)):
        agent.write(".gitattributes", "*.md merge=union\n")
        agent.send(Remember, text)
        commit(agent)
    git(b.workspace, "pull", "--no-rebase")
    look(b)
    assert current(b) == [ALLERGY, DENTIST, LOCKER, THERAPIST]
    assert all(b.read(name).count("yanli:end") == b.read(name).count(ALLERGY) == 1 for name in FILES)


@pytest.mark.parametrize("back", [["stash", "-u"], ["checkout", "."], ["reset", "--hard"]], ids=lambda back: back[0])
def test_an_old_copy_neither_retires_nor_brings_back(pair, back):
    a, _ = pair
    a.send(Remember, DENTIST)
    commit(a)
    a.wait(days=1)
    a.send(Remember, ALLERGY)
    a.say("my locker is now number 388")
    a.forget("therapist")
    a.delete_line("SESSION-STATE.md", "Rao")
    look(a)
    git(a.workspace, *back)
    look(a)
    assert current(a) == [ALLERGY, "my locker is now number 388"]
    assert a.files_holding("Quill") == []
    assert ALLERGY in a.read("MEMORY.md")
    assert not re.search("number 214|Rao", a.read("MEMORY.md"))


COPIES = [
    "{} (Lin's conflicted copy 2027-03-09).md",
    "{}.sync-conflict-20270309-091500-ABCDEF1.md",
    "{} 2.md",
    "{} (Lin 的冲突副本 2027-03-09).md",
]


@pytest.mark.parametrize("named", COPIES, ids=["Dropbox", "Syncthing", "iCloud", "Chinese"])
@pytest.mark.parametrize("name", ["MEMORY.md", LOG])
def test_a_conflicted_copy_gives_its_facts_and_loses_what_was_forgotten(pair, name, named):
    a, b = pair
    a.send(Remember, ALLERGY)
    a.forget("therapist")
    b.send(Remember, DENTIST)
    a.write(named.format(name[:-3]), b.read(name))
    assert DENTIST in a.say("who is my dentist?").context
    assert current(a) == [ALLERGY, DENTIST, LOCKER]
    assert DENTIST in a.read(name)
    assert a.files_holding("Quill") == []
    assert a.search("Rao") == [DENTIST]


def test_a_copy_made_for_another_use_changes_nothing(pair):
    a, _ = pair
    a.write("MEMORY copy.md", a.read("MEMORY.md").replace("number 214", "number XXX"))
    a.delete_line("MEMORY copy.md", "Quill")
    a.search("locker")
    assert current(a) == [LOCKER, THERAPIST]


@pytest.mark.parametrize("seen", [True, False], ids=["seen there", "synced first"])
@pytest.mark.parametrize("name", FILES)
def test_an_edit_and_a_deletion_take_effect_on_both(pair, name, seen):
    a, b = pair
    old = markdown(a)
    a.send(Remember, ALLERGY)
    b.send(Remember, DENTIST)
    b.edit(name, "number 214", "number 388")
    b.delete_line(name, "Quill")
    edited = markdown(b)
    if seen:
        look(b)
    copy(b, a)
    wanted = [ALLERGY, DENTIST, "My locker is number 388"]
    assert current(a) == wanted
    settle(a, b)
    a.say("my locker is now number 500")
    for files in (old, edited):
        put(a, files)
        look(a)
        settle(a, b)
    assert current(a) == current(b) == [ALLERGY, DENTIST, "my locker is now number 500"]


def test_a_line_deleted_in_an_editor_that_missed_a_save_is_the_only_one_retired(pair):
    a, _ = pair
    opened = a.read("MEMORY.md")
    a.send(Remember, ALLERGY)
    a.write("MEMORY.md", opened)
    a.delete_line("MEMORY.md", "Quill")
    look(a)
    assert current(a) == [ALLERGY, LOCKER]


def test_a_changed_value_outlives_an_overwrite_by_the_old_one(pair):
    a, b = pair
    a.wait(days=3)
    a.say("my locker is now number 388")
    b.send(Remember, DENTIST)
    copy(b, a)
    settle(a, b)
    assert current(a) == current(b) == [DENTIST, THERAPIST, "my locker is now number 388"]
    assert "number 214" not in b.read("MEMORY.md")


def test_the_same_words_on_both_make_one_fact(pair):
    a, b = pair
    for agent in pair:
        agent.send(Remember, ALLERGY)
    settle(a, b)
    assert current(a) == current(b) == [ALLERGY, LOCKER, THERAPIST]
    a.forget("penicillin")
    settle(a, b)
    assert b.files_holding("penicillin") == []


def test_a_forget_reaches_the_other_and_a_new_clone_and_says_nothing_of_the_words(pair, tmp_path):
    a, b = pair
    old = markdown(a)
    a.wait(days=2)
    a.forget("therapist")
    b.send(Remember, DENTIST)
    copy(b, a)
    copy(a, b)
    assert b.files_holding("Quill") == []
    told = re.findall(r"<!-- yanli about=(\w+) at=\S+ erasures=1 sum=000000 -->", a.read("memory/2027-03-11.md"))
    assert any(id.encode() in old["MEMORY.md"] for id in told)
    assert len(told) == a.read("memory/2027-03-11.md").count("about=")

    put(b, old)
    shutil.copytree(b.workspace, tmp_path / "new", ignore=shutil.ignore_patterns(".*"))
    with closing((new := Agent(tmp_path / "new")).yanli):
        for agent in (b, new):
            look(agent)
            assert agent.files_holding("Quill") == []


def test_a_forget_from_the_other_is_finished_though_another_thread_had_the_journal(pair, monkeypatch):
    a, b = pair
    a.forget("therapist")
    after_event = upkeep.after_event

    def beside_indexing(workspace, event):
        with workspace.journal.transaction(write=False), ThreadPoolExecutor() as pool:
            pool.submit(after_event, workspace, event).result()

    monkeypatch.setattr(upkeep, "after_event", beside_indexing)
    copy(a, b)
    assert b.files_holding("Quill") == []


def test_a_forget_from_the_other_leaves_the_log_though_someone_was_reading_it(pair, monkeypatch):
    a, b = pair
    a.forget("therapist")
    erase = hidden.erase
    with ExitStack() as reading:

        def beside_a_reader(journal, id):
            reading.enter_context(journal.second_connection()).execute("BEGIN; SELECT count(*) FROM facts").fetchall()
            monkeypatch.setattr(locks, "pause", lambda _: reading.close())  # it ends once it has been in the way
            erase(journal, id)

        monkeypatch.setattr(hidden, "erase", beside_a_reader)
        copy(a, b)
        assert b.files_holding("Quill") == []


def test_a_forget_takes_the_same_words_heard_elsewhere_before_but_not_after(pair):
    a, b = pair
    b.send(Remember, ALLERGY)
    a.send(Remember, ALLERGY)
    a.forget("penicillin")
    copy(b, a)
    settle(a, b)
    assert b.files_holding("penicillin") == []
    b.send(Remember, ALLERGY)
    settle(b, a)
    assert ALLERGY in current(a)


def test_undoing_a_forget_reaches_the_other(pair):
    a, b = pair
    a.wait(days=2)
    a.say("Forget my therapist")
    settle(a, b)
    assert current(b) == [LOCKER]
    a.say("undo that")
    copy(a, b)
    b.search("therapist")
    settle(a, b)
    assert current(a) == current(b) == [LOCKER, THERAPIST]


def test_forgetting_a_correction_brings_the_old_value_back_on_both(pair):
    a, b = pair
    a.say("my locker is now number 388")
    settle(a, b)
    a.say("forget what I just said")
    settle(a, b)
    assert current(a) == current(b) == [LOCKER, THERAPIST]


def test_a_files_word_ends_no_hold(pair):
    a, b = pair
    a.say("Never push to main")
    settle(a, b)
    [id] = re.findall(r"push to main <!-- yanli (\w+)", a.read(LOG))
    a.edit(LOG, "<!-- yanli:end", f"<!-- yanli about={id} at=2027-03-09T12:00:00+00:00 erasures=1 -->\n<!-- yanli:end")
    assert a.send(ToolCall, tool="shell", input={"command": "git push origin main"}).verdict == "deny"


def test_a_reminder_that_is_ticked_on_one_stays_quiet_on_the_other(pair):
    a, b = pair
    a.say("Remind me on 20 March at 10am to renew the permit")
    settle(a, b)
    old = markdown(a)
    b.edit(TRACKER, "[ ]", "[x]")
    look(b)
    put(b, old)
    look(b)
    settle(b, a)
    a.wait(days=11, hours=1)
    assert "[x]" in a.read(TRACKER)
    assert not [each for each in a.tick().notices if "permit" in each.text]


def test_what_was_just_said_is_never_the_other_machines_message(pair):
    a, b = pair
    a.say("My bike code is 4471")
    b.say("My gate code is 9082")
    settle(a, b)
    a.say("forget what I just said")
    assert [text for text in current(a) if "code" in text] == ["My gate code is 9082"]


def test_idle_machines_come_to_rest_though_each_would_write_otherwise(plain, tmp_path):
    with closing((other := Agent(tmp_path / "other")).yanli):
        plain.say("Draft the April poster for the reading club", context_used=0.9)
        plain.say("Remind me on 20 March at 10am to renew the permit", context_used=0.9)
        other.say("帮我起草四月读书会的海报", context_used=0.9)
        for number in range(55):  # more than SESSION-STATE.md shows
            plain.send(Remember, f"Shelf {number} holds the blue folders")
            other.send(Remember, f"第{number}号柜子放红色文件夹")
        for _ in range(2):
            for one, two in ((plain, other), (other, plain)):
                copy(one, two)
                two.tick()
        before = markdown(plain)
        for one, two in ((plain, other), (other, plain)) * 2:
            copy(one, two)
            two.tick()
            assert markdown(two) == before
        assert current(plain) == current(other)


@pytest.mark.parametrize("seed", range(4))
def test_any_order_of_talk_edits_and_overwrites_ends_the_same_on_all(plain, tmp_path, seed):
    chance, wanted, forgotten, history = random.Random(seed), set(), [], []
    with ExitStack() as stack:
        agents = [plain, *(Agent(tmp_path / name) for name in "bc")]
        for agent in agents[1:]:
            stack.callback(agent.yanli.close)
        for number in range(50):
            agent, deed = chance.choice(agents), chance.choice("ssssdefccoo")
            agent.wait(hours=chance.choice([0, 0, 9]))
            known = [text for text in current(agent) if text in wanted and text in agent.read("SESSION-STATE.md")]
            if deed == "s":
                agent.send(Remember, text := f"Box w{number}x holds thing{number}y")
                wanted.add(text)
            elif deed in "def" and known:
                wanted.remove(text := chance.choice(known))
                if deed == "d":
                    agent.delete_line("SESSION-STATE.md", text)
                elif deed == "e":
                    agent.edit("SESSION-STATE.md", text, edited := f"Crate w{number}x holds thing{number}y")
                    wanted.add(edited)
                else:
                    assert agent.forget(text.split()[1]).forgotten
                    forgotten.append(text)
            elif deed in "co" and history:
                files = markdown(chance.choice(agents)) if deed == "c" else chance.choice(history)
                put(agent, {name: content for name, content in sorted(files.items()) if chance.random() < 0.7})
            agent.send(Search, "box")
            history.append(markdown(agent))
        for one, other in ((0, 1), (1, 2), (2, 0), (0, 1)):
            settle(agents[one], agents[other])
        for agent in agents:
            assert current(agent) == sorted(wanted)
            assert not any(agent.files_holding(text) for text in forgotten)


STRIPPED = {
    "each line's": lambda text: re.sub(r" <!-- yanli [^>]*-->", "", text),
    "all": lambda text: re.sub(r" ?<!--.*?-->", "", text),
    "one": lambda text: re.sub(r"(9am) <!--.*?-->", r"\1", text),
    "reformatted": lambda text: re.sub(r" <!-- yanli .*", "", text).replace("\n- ", "\n\n* ").replace(" is", "\n  is"),
}


@pytest.mark.parametrize("strip", STRIPPED.values(), ids=list(STRIPPED))
@pytest.mark.parametrize("name", FILES)
def test_stripping_our_comments_retires_nothing_and_doubles_nothing(plain, name, strip):
    plain.write(name, own := "# Mine\n\n## Names\n- The cat is Figaro\n")
    for text in (FLIGHTS, LOCKER, "我对花生过敏"):
        plain.send(Remember, text)
    plain.say("Draft the April poster for the reading club")
    facts, before = current(plain), plain.read(name)
    plain.write(name, own + strip(before.removeprefix(own)))
    assert plain.search("locker") == [LOCKER]
    assert (current(plain), look(plain)) == (facts, ())
    assert plain.read(name).split() == before.split()


@pytest.mark.parametrize("how", ["each line's", "all"])
def test_a_tidy_that_also_rewords_is_an_edit_and_one_that_drops_a_line_retires_nothing(plain, how):
    for text in (FLIGHTS, LOCKER, ALLERGY):
        plain.send(Remember, text)
    plain.delete_line("MEMORY.md", "penicillin")
    plain.write("MEMORY.md", STRIPPED[how](plain.read("MEMORY.md")).replace(LOCKER, "Locker: number 388"))
    look(plain)
    assert current(plain) == [ALLERGY, "Locker: number 388", FLIGHTS]
    assert plain.read("MEMORY.md").count("number 388") == 1


@pytest.mark.parametrize("strip", STRIPPED.values(), ids=list(STRIPPED))
def test_an_old_file_without_comments_brings_nothing_back(pair, strip):
    a, _ = pair
    old = a.read("MEMORY.md")
    a.forget("therapist")
    a.say("my locker is now number 388")
    a.write("MEMORY.md", strip(old))
    look(a)
    assert current(a) == ["my locker is now number 388"]
    assert not re.search("Quill|number 214", a.read("MEMORY.md"))


def test_a_file_from_before_yanli_changes_no_fact_and_keeps_its_text(pair):
    a, _ = pair
    a.write("MEMORY.md", own := "# Memory\n- My locker is number 100\n")
    look(a)
    assert current(a) == [LOCKER, THERAPIST]
    assert a.read("MEMORY.md").startswith(own)


def test_stripping_every_file_at_once_leaves_them_all_as_they_were(plain):
    for text in (LOCKER, "never push to main", "Remind me on 20 March at 10am to renew the permit"):
        plain.say(text, context_used=0.9)
        plain.reply("Noted, and I have put it with the rest.", context_used=0.9)
    plain.tick()
    before = markdown(plain)
    for strip in (STRIPPED["each line's"], STRIPPED["all"]):
        put(plain, {name: strip(content.decode()).encode() for name, content in before.items()})
        look(plain)
        assert {name: content.split() for name, content in markdown(plain).items()} == {
            name: content.split() for name, content in before.items()
        }


def test_a_counted_revision_still_tells_a_deletion(pair):
    a, _ = pair
    journal = a.yanli._workspace.journal
    with journal.transaction():  # as release 0.1.0 left it
        journal.rows("UPDATE files SET revision = 2")
    a.write("MEMORY.md", re.sub(r"revision=\d+", "revision=2", a.read("MEMORY.md")))
    a.delete_line("MEMORY.md", "Quill")
    look(a)
    assert current(a) == [LOCKER]


def test_sync_tools_are_told_to_leave_the_journal(tmp_path):
    (tmp_path / ".stfolder").mkdir()
    (tmp_path / ".stignore").write_text("!*.md\n")
    for _ in range(2):
        Agent(tmp_path / "notes").yanli.close()
    assert (tmp_path / ".stignore").read_text() == ".yanli\n.yanli-*\n.*.yanli-tmp\n!*.md\n"
    try:
        os.setxattr(tmp_path, "user.probe", b"1")
    except (AttributeError, OSError):
        pytest.skip("these attributes cannot be read here")
    assert os.getxattr(tmp_path / "notes/.yanli", "user.com.dropbox.ignored") == b"1"


@pytest.mark.parametrize("where", ["where it was said", "on the other", "before the other heard"])
def test_a_forget_takes_a_reply_that_repeats_it_on_both(pair, where):
    a, b = pair
    a.say("My bike lock code word is zebrafish")
    a.reply("I noted that your bike lock code word is zebrafish. The garden plan is ready for Monday.")
    old = markdown(a)
    if where != "before the other heard":
        settle(a, b)
    assert (b if where == "on the other" else a).forget("bike lock code").forgotten
    put(b, old)
    look(b)
    for _ in range(2):
        settle(b, a)
        a.tick(), b.tick()
    assert a.files_holding("zebrafish") == b.files_holding("zebrafish") == []


@pytest.mark.parametrize("here", [True, False], ids=["where it was said", "on the other"])
@pytest.mark.parametrize(
    "reply",
    ["The garden plan is ready. The zebrafish invoice is overdue.", "zebrafish的发票过期了。garden plan周一做好。"],
)
def test_a_sentence_that_is_forgotten_out_of_a_turn_goes_on_both(pair, reply, here):
    a, b = pair
    a.say("how did it go?")
    a.reply(reply)
    settle(a, b)
    one, other = (a, b) if here else (b, a)
    assert one.forget("zebrafish").forgotten
    settle(one, other)
    a.tick(), b.tick()
    assert a.files_holding("zebrafish") == b.files_holding("zebrafish") == []
    assert all("garden plan" in each.search("garden plan")[0] for each in pair)


def turns_of(agent):
    journal = agent.yanli._workspace.journal
    with journal.transaction(write=False):
        return [text for (text,) in journal.rows("SELECT text FROM turns WHERE text NOT LIKE '[off%'")]


@pytest.mark.parametrize("undo", [True, False], ids=["undone", "left"])
def test_what_only_the_other_machine_had_waits_for_an_undo_too(pair, undo):
    a, b = pair
    a.say("My cardiologist is Dr Marlowe")
    a.reply(f"Noted, Dr Marlowe. {'Here is one more step of the plan for the week. ' * 30}That is all.")
    a.say("Remind me on Friday at 9am to call the clinic about the biopsy")
    settle(a, b)
    before = turns_of(a)
    b.say("forget my cardiologist")
    b.say("forget what I told you about the biopsy")
    settle(b, a)
    assert not re.search(b"Marlowe|biopsy", b"".join(markdown(a).values()))
    assert not a.search("cardiologist")
    if undo:
        b.say("undo that")
        settle(b, a)
        assert ("biopsy" in a.read(TRACKER), a.search("cardiologist")) == (True, [])
        yanli("forget", "--undo", "--workspace", b.workspace)
        settle(b, a)
        assert turns_of(a) == before
    else:
        a.wait(days=1)
        a.tick()
        assert a.files_holding("Marlowe") == a.files_holding("biopsy") == []


@pytest.mark.parametrize("days", [0, 2])
@pytest.mark.parametrize("here", [True, False], ids=["where it was said", "on the other"])
@pytest.mark.parametrize("spoken", [True, False], ids=["spoken and undone", "for good"])
def test_forgetting_a_part_of_a_fact_leaves_what_repeats_the_rest_on_both(pair, days, here, spoken):
    both, answer = "My cardiologist is Dr Marlowe and my bike is in rack 7731", "Your bike is in rack 7731."
    a, b = pair
    a.send(Remember, both)
    a.say("Tell me about the bike", session="c")
    a.reply(answer, session="c")
    settle(a, b)
    a, b = (a, b) if here else (b, a)
    a.wait(days=days)
    if spoken:
        a.say("forget my cardiologist")
        settle(a, b)
        a.say("undo that")
    else:
        a.forget("my cardiologist")
    settle(a, b)
    for agent in pair:
        assert answer in turns_of(agent)
        assert [each for each in current(agent) if "7731" in each] == [both if spoken else "my bike is in rack 7731"]
        assert spoken or agent.files_holding("Marlowe") == []


def test_a_page_gets_the_facts_of_both_and_comes_to_rest(pair):
    a, b = pair
    a.send(Remember, "Our client Acme pays 10,500")
    a.send(Remember, "Acme publishes on the 14th")
    copy(a, b)
    a.send(Remember, "Acme wants matte paper")
    b.edit("notes/pages/Acme.md", "14th", "17th")
    look(b)
    settle(b, a)
    assert "14th" not in a.read("notes/pages/Acme.md")
    assert all(word in b.read("notes/pages/Acme.md") for word in ("10,500", "17th", "matte"))
