"""What is under way when the disk fails, and what must hold afterwards."""

import shutil
from contextlib import closing

import apsw

from yanli import Remember, Yanli
from yanli.memory import repair
from yanli.reading import times
from yanli.store import backups, files, index, restoring
from yanli.store.journal import Journal

from ..helpers import START, Agent, locked

LOCKER, ALLERGY, BIKE = "My locker is number 214", "I'm allergic to shellfish", "My bike is in rack 77"
OWN_NOTES, OLD_BUFFER = "# Memory\n\n- The boiler was serviced by Paper Kite\n", "# Buffer\n\nThe old kiln is cold\n"
LOG = "memory/2027-03-09.md"


class Unopened(Agent):
    """Sends nothing of its own accord, so that opening and recovering happen where they are watched."""

    def __init__(self, workspace):
        self.workspace, self.now, self.yanli = workspace, START.replace(hour=12), Yanli(workspace)


def current(agent):
    with closing(Journal(agent.workspace)) as journal, journal.transaction():
        assert (journal.is_intact(), index.is_intact(journal), files.stale(journal)) == (True, True, [])
        return sorted(text for (text,) in journal.rows("SELECT text FROM facts WHERE status = 'current'"))


class Story:
    """`act` meets the fault, in a workspace that has had `prepare`. It may be acknowledged or not."""

    kept, added, removed = (LOCKER, ALLERGY), (), ()
    raises = ()  # besides YanliError: what the command line puts into words itself

    def prepare(self, agent):
        agent.write("MEMORY.md", OWN_NOTES)
        agent.write("memory/working-buffer.md", OLD_BUFFER)
        agent.say("Remind me on 20 March at 10am to renew the permit")
        agent.say(LOCKER, session="b")
        agent.say(ALLERGY, session="c")
        agent.tick()
        self.others = set(current(agent)) - {LOCKER, ALLERGY}

    def act(self, agent):
        agent.tick()

    def recover(self, agent):
        agent.tick()

    def check(self, agent, acknowledged):
        found = [text for text in current(agent) if text not in self.others]
        allowed = {*self.kept, *self.added, *(() if acknowledged else self.removed)}
        assert {*self.kept, *(self.added if acknowledged else ())} <= set(found) <= allowed, found
        for text in found:
            assert (found.count(text), agent.read("SESSION-STATE.md").count(f"\n- {text} ")) == (1, 1), text
            assert agent.read(LOG).count(text) == 1, text
            assert text in agent.search(text)
        said(agent)  # nothing is left waiting, or half applied
        self.check_the_rest(agent)

    def check_the_rest(self, agent):
        assert agent.read("MEMORY.md").startswith(OWN_NOTES)
        assert OLD_BUFFER in [file.read_text(encoding="utf-8") for file in agent.workspace.rglob("working-buffer*")]
        assert agent.read("notes/areas/proactive-tracker.md").count("\n- [ ] ") == 1


class FirstMessage(Story):
    kept, added, others = (), (BIKE,), ()

    def prepare(self, agent):
        agent.yanli.close()
        shutil.rmtree(agent.workspace)

    def act(self, agent):
        agent.say(BIKE)
        agent.yanli.close()

    def check_the_rest(self, agent):
        assert agent.read(".yanli/.gitignore") == "*\n"


class MessageIntoTheBuffer(Story):
    added = (BIKE,)

    def act(self, agent):
        agent.say(BIKE, context_used=0.9)


class MessageSentAgain(Story):
    """Wherever the first try stopped, even between journalling and reading, the same `ref` finishes it once."""

    kept = (LOCKER, ALLERGY, BIKE)

    def act(self, agent):
        agent.say(BIKE, ref="7")

    def recover(self, agent):
        self.act(agent)
        agent.tick()


def said(agent):
    with closing(Journal(agent.workspace)) as journal, journal.transaction():
        assert not journal.rows("SELECT * FROM unread")
        assert not list(agent.workspace.glob(".yanli/waiting/*.json"))
        return journal.rows("SELECT role, text FROM turns WHERE session = 'd' ORDER BY number")


class WhileLocked(Story):
    """The message is spooled, and then written again with the hold that the overlay found in it."""

    ban = "Never push to main"
    raises = (apsw.Error,)  # the rival meets the fault too

    def act(self, agent):
        with locked(agent):
            try:
                agent.say(self.ban, session="d")
            finally:
                agent.yanli.close()

    def check(self, agent, acknowledged):
        assert said(agent) in ([("message", self.ban)], *[[]] * (not acknowledged))
        self.kept = (LOCKER, ALLERGY, *(text for _, text in said(agent)))
        super().check(agent, acknowledged)
        assert (agent.call(command="git push origin main").verdict == "deny") == bool(said(agent))


class TakingWhatWaited(Story):
    """All of it was acknowledged before the fault."""

    kept = (LOCKER, ALLERGY, BIKE, "My desk is on floor 9")
    reply = "The rota says that Wren has Monday."

    def prepare(self, agent):
        super().prepare(agent)
        with locked(agent):
            agent.say(BIKE, session="d")
            agent.use("cat rota", output="Wren", session="d")
            agent.reply(self.reply, session="d")
            agent.send(Remember, self.kept[-1], session="d")
            agent.yanli.close()

    def act(self, agent):
        agent.jobs()

    def check_the_rest(self, agent):
        super().check_the_rest(agent)
        roles, texts = zip(*said(agent), strict=True)
        assert (roles[:4], texts[3:]) == (("message", "tool", "tool", "reply"), (self.reply, self.kept[-1]))
        assert agent.read(LOG).count(self.reply) == 1


class Correction(Story):
    kept, added, removed = (ALLERGY,), ("No, my locker is number 388, not 214",), (LOCKER,)

    def act(self, agent):
        agent.say(self.added[0])

    def check(self, agent, acknowledged):
        super().check(agent, acknowledged)
        assert sum("locker" in text for text in current(agent)) == 1


class Forgetting(Story):
    kept, removed = (ALLERGY,), (LOCKER,)

    def act(self, agent):
        agent.forget("locker")

    def check(self, agent, acknowledged):
        super().check(agent, acknowledged)
        if not acknowledged:
            agent.forget("locker")
        assert agent.files_holding("number 214") == []


class OwnersEdit(Story):
    """It counts from when they saved it."""

    kept = ("My locker is number 388",)

    def prepare(self, agent):
        super().prepare(agent)
        agent.yanli.close()
        agent.edit("MEMORY.md", "number 214", "number 388")
        agent.delete_line("MEMORY.md", "shellfish")


class JournalLost(Story):
    def prepare(self, agent):
        super().prepare(agent)
        agent.yanli.close()
        shutil.rmtree(agent.workspace / ".yanli")


class MarkdownLost(Story):
    def prepare(self, agent):
        super().prepare(agent)
        agent.yanli.close()
        for file in agent.workspace.rglob("*.md"):
            file.unlink()

    def check_the_rest(self, agent):
        assert LOCKER in agent.read("MEMORY.md")
        assert "permit" in agent.read("notes/areas/proactive-tracker.md")


class AfterACrash(Story):
    """The last writer left its write-ahead log, half a line, and a file that is ahead of the journal."""

    added = (BIKE,)

    def prepare(self, agent):
        super().prepare(agent)
        shutil.copytree(agent.workspace / ".yanli", left := agent.workspace.with_name("left"))
        agent.send(Remember, BIKE)
        agent.yanli.close()
        shutil.rmtree(agent.workspace / ".yanli")
        left.rename(agent.workspace / ".yanli")
        agent.write(LOG, agent.read(LOG).rpartition(" by=")[0])


class Mending(Story):
    """Only the index's pages are ruined, so that even what the Markdown lacks must come through."""

    raises = (OSError,)

    def prepare(self, agent):
        super().prepare(agent)
        agent.jobs("add", name="seeds", prompt="Check the seed order", schedule="0 9 * * 1")
        agent.yanli.close()
        ruin(agent.workspace, "history_words_data")

    def act(self, agent):
        repair.set_aside(agent.workspace, times)

    def recover(self, agent):
        with closing(Journal(agent.workspace)) as journal, journal.transaction():
            mended = journal.is_intact()
        if not mended:
            self.act(agent)
        agent.tick()

    def check_the_rest(self, agent):
        super().check_the_rest(agent)
        assert [job.name for job in agent.jobs().jobs] == ["seeds"]


def ruin(workspace, table):
    with closing(Journal(workspace)) as journal, journal.transaction():
        page, size = journal.value("SELECT rootpage FROM sqlite_schema WHERE name = ?", table), 4096
    with journal.path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


class BackingUp(Story):
    """Over an earlier backup, which stays sound until the new one is."""

    raises = (OSError,)

    def prepare(self, agent):
        super().prepare(agent)
        self.act(agent)

    def act(self, agent):
        with closing(Journal(agent.workspace)) as journal:
            backups.make(journal, agent.workspace / "saved.zip")

    def check_the_rest(self, agent):
        with restoring.checked(agent.workspace / "saved.zip", agent.workspace) as backup:
            assert LOG in backup.markdown


class Restoring(BackingUp):
    removed = (BIKE,)

    def prepare(self, agent):
        Story.prepare(self, agent)
        BackingUp.act(self, agent)
        agent.send(Remember, BIKE)

    def act(self, agent):
        with restoring.checked(agent.workspace / "saved.zip", agent.workspace) as backup:
            restoring.put_back(backup, agent.workspace)

    def check_the_rest(self, agent):
        if BIKE not in current(agent):  # then the restore can be undone
            [kept] = agent.workspace.glob(".yanli/before-restore-*.zip")
            with restoring.checked(kept, agent.workspace) as backup:
                assert BIKE in (backup.folder / "workspace" / LOG).read_text(encoding="utf-8")


STORIES = {
    story.__name__: story
    for story in (
        *(FirstMessage, MessageIntoTheBuffer, MessageSentAgain, Correction, Forgetting, OwnersEdit),
        *(WhileLocked, TakingWhatWaited),
        *(JournalLost, MarkdownLost, AfterACrash, Mending, BackingUp, Restoring),
    )
}
