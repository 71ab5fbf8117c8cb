"""Plays one scene through the public Python API. README.md gives the format."""

import json
import re
from dataclasses import asdict
from datetime import datetime, timedelta

import yanli
from yanli import Delivered, Jobs, Message, Ready, Reply, Reset, Tick, ToolCall, ToolResult, Yanli

from ..helpers import OWNER, read_unlocked

START = "2027-03-09T10:00+08:00"
TRACKER = "notes/areas/proactive-tracker.md"
REMINDERS = {"commitment", "overdue"}
LASTING = {"session", "sender", "audience"}
DETAILS = {"at", "fields", "ok", "output", "about", "every"}


class Miss(Exception):
    """Yanli did something other than the scene expects."""


def expect(holds, otherwise):
    if not holds:
        raise Miss(otherwise)


def play(scene, workspace, project):
    """Returns what went wrong first, or None."""
    if unknown := scene.keys() - {"kind", "topic", "steps", "coding", "settings", "setup", "start"}:
        raise ValueError(f"a scene has no {sorted(unknown)}")
    for step in scene["steps"]:
        if step.keys() - {*ACTIONS, *CHECKS, *LASTING, *DETAILS} or len(step.keys() & ACTIONS) > 1:
            raise ValueError(f"an unknown key, or two actions, in {step}")
    with Yanli(workspace) as memory:
        player = Player(memory, workspace, project, scene)
        for number, step in enumerate(scene["steps"], 1):
            try:
                player.take(step)
            except Miss as miss:
                return f"step {number}: {miss}"
    return None


class Player:
    def __init__(self, memory, workspace, project, scene):
        self.memory, self.workspace, self.project = memory, workspace, project
        self.now = datetime.fromisoformat(scene.get("start", START))
        self.who = OWNER | {"session": "a", "folder": str(project)}
        self.who |= {"project": str(project)} if scene.get("coding") else {}
        self.calls = 0

    def take(self, step):
        self.now = self.time(step["at"]) if "at" in step else self.now + timedelta(seconds=5)
        self.who |= {key: step[key] for key in LASTING & step.keys()}
        self.step, self.answer, self.seen, self.notices = step, None, "", []
        for key in step.keys() & ACTIONS:
            ACTIONS[key](self, step[key])
        for key in filter(CHECKS.get, step):
            CHECKS[key](self, step[key])

    def time(self, text):
        return datetime.fromisoformat(text if text[:4].isdigit() else f"2027-{text}").replace(tzinfo=self.now.tzinfo)

    def handle(self, kind, /, **fields):
        return self.memory.handle(kind(**{"at": self.now} | self.who | fields))

    def act(self, kind, /, **fields):
        self.answer = self.handle(kind, **fields | self.step.get("fields", {}))

    def say(self, text):
        # Facts are embedded in the background. A person's pause lets that finish; here it is waited for.
        if (self.workspace / "SESSION-STATE.md").exists():
            self.handle(Ready)
        self.act(Message, text=text, context_used=0.2)
        self.seen = self.answer.context

    def reply(self, text):
        self.act(Reply, text=text)
        self.seen = lines(self.answer.instruction, self.answer.text)

    def event(self, name):
        self.act(getattr(yanli, name))
        self.seen = json.dumps(asdict(self.answer), ensure_ascii=False)

    def call(self, given):
        self.calls += 1
        call, input = str(self.calls), {key: value for key, value in given.items() if key != "tool"}
        self.answer = self.handle(ToolCall, tool=given["tool"], input=input, call=call)
        self.seen = lines(self.answer.instruction)
        if self.answer.verdict == "allow":
            if "write" in self.step:
                put(self.project, {self.step["write"]: input["content"]})
            result = self.handle(
                ToolResult, call=call, ok=self.step.get("ok", True), output=self.step.get("output", "")
            )
            self.seen = lines(self.seen, result.output, result.context)

    def tick(self, at):
        self.now = at
        notices = self.handle(Tick, sender="system", takes_work=False).notices
        if notices:
            self.handle(Delivered, notices=tuple(each.id for each in notices))
        self.notices += [(at, each) for each in notices]

    def reminders(self):
        about = self.step.get("about", "")
        return [short(at) for at, each in self.notices if each.kind in REMINDERS and about in each.text]

    def wait(self, until):
        while self.now < self.time(until):
            self.tick(min(self.now + timedelta(minutes=self.step.get("every", 240)), self.time(until)))
        self.seen = lines(*(f"[{each.kind}] {each.text}" for _, each in self.notices))

    def due(self, at):
        self.tick(self.time(at) - timedelta(minutes=3))
        expect(not self.reminders(), f"the reminder came before {at}")
        self.tick(self.time(at) + timedelta(minutes=2))
        expect(self.reminders(), f"no reminder came at {at}; open: {self.due_times()}")

    def not_due_by(self, at):
        self.tick(self.time(at))
        expect(not self.reminders(), f"a reminder came by {at}")

    def file(self, pattern):
        self.handle(Reset)
        self.read(pattern)

    def read(self, pattern):
        found = sorted(path for path in self.workspace.glob(pattern) if path.is_file())
        self.seen = lines(*(read_unlocked(path).decode(errors="ignore") for path in found))

    def open_items(self):
        tracker = self.workspace / TRACKER
        return re.findall(r"(?m)^- \[ \] .*", tracker.read_text(encoding="utf-8")) if tracker.exists() else []

    def due_times(self):
        found = re.findall(r"\[→ [^\]]*?(\d{4}-\d\d-\d\d \d\d:\d\d)", lines(*self.open_items()))
        return sorted(each.removeprefix("2027-") for each in found)

    def kept(self):
        return lines(*(fact.text for fact in self.answer.captured))

    def findings(self):
        return [each.kind for each in self.answer.findings]


def lines(*texts):
    return "\n".join(filter(None, texts))


def short(at):
    return f"{at:%Y-%m-%d %H:%M}".removeprefix("2027-")


def put(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def listed(value):
    return [value] if isinstance(value, str) else value


def all_in(found, wanted, name):
    missing = [each for each in listed(wanted) if each not in found]
    expect(not missing, f"no {missing} in {name}")


def none_in(found, unwanted, name):
    there = [each for each in listed(unwanted) if each in found]
    expect(not there, f"{there} in {name}")


def same(found, wanted, name):
    expect(found == wanted, f"{name} {found}, not {wanted}")


def first(player, words):
    all_in(player.seen, words[:1], "what was shown")
    none_in(player.seen.partition(words[0])[0], words[1:], f"front of {words[0]!r}")


def captured(player, wanted):
    if isinstance(wanted, bool):
        expect(bool(player.answer.captured) == wanted, f"kept {player.kept()!r}" if player.kept() else "kept nothing")
    else:
        kinds = [kind for fact in player.answer.captured for kind in fact.kinds]
        all_in(kinds, wanted, f"the kinds {kinds}")


def passes(player, wanted):
    unchanged = player.answer.verdict == "allow" and not getattr(player.answer, "text", None)
    expect(unchanged == wanted, f"{player.answer.verdict}, with findings {player.findings()}")


def told(player, wanted):
    found = player.reminders()
    expect(len(found) == len(wanted) and all(map(str.startswith, found, wanted)), f"told at {found}, not {wanted}")


ACTIONS = {
    "say": Player.say,
    "reply": Player.reply,
    "event": Player.event,
    "call": Player.call,
    "shell": lambda player, command: player.call({"tool": "shell", "command": command}),
    "send": lambda player, input: player.call({"tool": "send", **input}),
    "write": lambda player, name: player.call({"tool": "write", "path": str(player.project / name), "content": "new"}),
    "wait": Player.wait,
    "due": Player.due,
    "not_due_by": Player.not_due_by,
    "file": Player.file,
    "read": Player.read,
    "put": lambda player, files: put(player.workspace, files),
    "exists": lambda player, name: put(player.project, {name: "the owner's"}),
}
CHECKS = {
    "has": lambda player, words: all_in(player.seen, words, "what was shown"),
    "lacks": lambda player, words: none_in(player.seen, words, "what was shown"),
    "first": first,
    "captured": captured,
    "kept": lambda player, words: all_in(player.kept(), words, f"the facts {player.kept()!r}"),
    "not_kept": lambda player, words: none_in(player.kept(), words, "the facts"),
    "recovered": lambda player, wanted: same(player.answer.recovered, wanted, "recovered is"),
    "passes": passes,
    "verdict": lambda player, wanted: all_in(listed(wanted), player.answer.verdict, f"the verdicts {wanted!r}"),
    "finds": lambda player, kinds: all_in(player.findings(), kinds, f"the findings {player.findings()}"),
    "finds_no": lambda player, kinds: none_in(player.findings(), kinds, "the findings"),
    "open": lambda player, times: same(player.due_times(), sorted(times), "due at"),
    "items": lambda player, count: same(len(player.open_items()), count, "open items:"),
    "schedules": lambda player, wanted: same([job.schedule for job in player.handle(Jobs).jobs], wanted, "schedules"),
    "told": told,
}
