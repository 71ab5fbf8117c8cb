"""One person's steps, played in a scratch home by the transcript's clock. It takes over its process."""

import json
import os
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import time_machine

from benchmarks.answering import Lender
from benchmarks.replay import kept, learnt, risky
from benchmarks.replay.hosts import CodingHost, Effect, OpenClawHost
from benchmarks.replay.record import Interruption, Prompt, Record
from benchmarks.replay.steps import Step, stable_id
from benchmarks.replay.transcripts import Person, steps_of
from yanli import Approval, Delivered, Ready, Reset, Tick, Yanli, YanliError, answers

_WORKSPACE = ".openclaw/workspace"
_HOUR, _DAY = 3600, 86_400
_BUSY = 600  # seconds after a turn for which OpenClaw calls a chat busy
_SILENCE = {"HEARTBEAT_OK", "NO_REPLY"}  # replies that the host shows to no one


@dataclass
class _Conversation:
    prompt: Prompt | None = None
    stretch: str = ""
    message: str = ""
    reply: str = ""
    calls: dict[str, str] = field(default_factory=dict)  # by id, since the prompt
    every_call: list[str] = field(default_factory=list)


def play(person: Person, models: Path) -> Record:
    with tempfile.TemporaryDirectory(prefix="replay-") as folder:
        home = Path(folder)
        _isolate(home, models, person.utc_offset)
        steps = steps_of(person)
        record = Record(person.name, person.utc_offset)
        if steps:
            # The adapters take no clock.
            with time_machine.travel(steps[0].place.at, tick=False) as clock:
                _Replay(person, home, clock, record).run(steps)
        return record


def read(person: Person, models: Path, answers: dict[str, str]) -> Lender:
    """The talk alone, with a model to lend. There are no tool calls, so nothing counts as having come from a page."""
    with tempfile.TemporaryDirectory(prefix="replay-") as folder:
        home, lender = Path(folder), Lender(person.name, answers)
        _isolate(home, models, person.utc_offset)
        steps = [step for step in steps_of(person) if step.kind not in {"call", "result"}]
        if steps:
            with time_machine.travel(steps[0].place.at, tick=False) as clock:
                _Reading(person, home, clock, lender).run(steps)
        lender.messages = sum(step.typed for step in steps)
        lender.collect(home / _WORKSPACE)
        return lender


def _isolate(home: Path, models: Path, utc_offset: float) -> None:
    hours, minutes = divmod(round(abs(utc_offset) * 60), 60)
    zone = f"LOCAL{'-' if utc_offset > 0 else '+'}{hours}:{minutes:02}"  # POSIX counts westwards
    (home / "scratch").mkdir()
    os.environ.clear()
    os.environ.update(HOME=str(home), TMPDIR=str(home / "scratch"), TZ=zone, PATH=os.defpath, LANG="C.UTF-8")
    os.environ.update(YANLI_MODELS=str(models), HF_HUB_OFFLINE="1")
    tempfile.tempdir = None
    time.tzset()
    os.chdir(home)


def _overhear(*classes: type) -> dict[type, Any]:
    """The latest answer of each class. Adapters pass on a verdict, but not the kind of finding behind it."""
    latest: dict[type, Any] = {}

    def listen(answer_class: Any) -> None:
        create = answer_class.__init__

        def create_and_note(answer: object, *values: object, **fields: object) -> None:
            create(answer, *values, **fields)
            latest[answer_class] = answer

        answer_class.__init__ = create_and_note

    for answer_class in classes:
        listen(answer_class)
    return latest


def _ticks_between(start: float, end: float) -> Iterator[float]:
    """Hourly for a week, and then every seven hours, which still meets each time of day. The last is at `end`."""
    now = start + _BUSY
    while now < end:
        yield now
        now += _HOUR if now - start < 7 * _DAY else 7 * _HOUR
    yield end


class _Replay:
    def __init__(self, person: Person, home: Path, clock: time_machine.Traveller, record: Record) -> None:
        self._person, self._home, self._clock, self._record = person, home, clock, record
        self._workspace = home / _WORKSPACE
        self._conversations: defaultdict[str, _Conversation] = defaultdict(_Conversation)
        self._answers = _overhear(answers.MessageAnswer, answers.ReplyAnswer, answers.ToolCallAnswer)
        self._yanli = Yanli(self._workspace)
        self._hosts = {format: self._host(format) for format in set(person.formats.values())}

    def _host(self, format: str) -> CodingHost | OpenClawHost:
        if format == "openclaw":
            return OpenClawHost(self._workspace)
        return CodingHost("claude-code" if format == "claude" else format, self._workspace, self._home / "scratch")

    def run(self, steps: list[Step]) -> None:
        if not self._yanli.handle(Ready()).semantic:
            raise RuntimeError("The local models are not installed. Run `yanli setup`, or set YANLI_MODELS.")
        last = steps[0].place.at
        for step in steps:
            if step.kind == "prompt":
                self._wait(last, step.place.at)
            last = step.place.at
            self._clock.move_to(last)
            self._step(step)
        self._wait(last, last + _DAY)
        # MEMORY.md is written in batches, of which a reset or an exit writes the last.
        self._yanli.handle(Reset(sender="owner", audience="private"))
        for host in self._hosts.values():
            host.close()
        self._yanli.close()
        self._read_files()

    def _wait(self, start: float, end: float) -> None:
        """Between turns. With no model to lend, it takes no work."""
        self._yanli.handle(Ready())  # the index would have caught up while the person read the reply
        self._read_files()
        for now in _ticks_between(start, end):
            self._clock.move_to(now)
            notices = self._yanli.handle(Tick(sender="system", takes_work=False, busy=now - start < _BUSY)).notices
            if notices:
                self._yanli.handle(Delivered(notices=tuple(each.id for each in notices), ok=True, sender="system"))
            latest = next((each for each in reversed(self._record.prompts) if each.typed), None)
            for notice in notices:
                id = stable_id(self._person.name, int(now // _DAY), notice.text)
                self._record.pushed.append(Interruption(id, now, notice.kind, notice.text, prompt=latest))
        self._read_files()

    def _read_files(self) -> None:
        record = self._record
        state, memory = (kept.lines_in(self._workspace / name) for name in ("SESSION-STATE.md", "MEMORY.md"))
        record.state |= {line.id: line for line in state}
        record.memory |= {line.id: line for line in memory}
        record.rules |= {line.id: line for line in (*state, *memory) if line.is_rule}
        record.memory_at_end = {line.id for line in memory}

    def _send(self, step: Step) -> Effect:
        self._answers.clear()
        try:
            return self._hosts[self._person.formats[step.place.file]].play(step)
        except (YanliError, RuntimeError) as error:  # a host goes on after a hook that failed
            self._record.faults[f"{step.kind}: {error}"[:200]] += 1
            return Effect()

    def _step(self, step: Step) -> None:
        conversation, effect = self._conversations[step.session], self._send(step)
        if step.kind == "prompt":
            self._note_prompt(step, effect, conversation)
        elif step.kind in {"compaction", "reset"}:
            conversation.stretch = ""
        elif step.kind == "call":
            self._note_call(step, effect, conversation)
        elif step.kind == "result" and step.call in conversation.calls:
            conversation.calls[step.call] += f" -> {'ok' if step.ok else 'failed'}: {step.text[-200:]}"
            for lesson in set(learnt.lessons_in(self._workspace)) - self._record.lessons.keys():
                self._record.lessons[lesson] = self._interruption(step, None, lesson, "")
        elif step.kind == "reply" and step.text not in _SILENCE:
            self._note_reply(step, effect, conversation)

    def _note_prompt(self, step: Step, effect: Effect, conversation: _Conversation) -> None:
        answer = self._answers.get(answers.MessageAnswer)
        if step.typed and not answer:
            self._record.faults["a message got no answer"] += 1
        id = stable_id(self._person.name, step.session, step.place.at, step.text)
        conversation.stretch = conversation.stretch or id
        prompt = Prompt(id, step.place.at, step.text, step.typed, conversation.reply, conversation.message)
        captured = tuple(each.id for each in answer.captured) if answer else ()
        conversation.prompt = replace(prompt, stretch=conversation.stretch, context=effect.context, captured=captured)
        conversation.message = step.text if step.typed else conversation.message
        conversation.calls = {}
        self._record.prompts.append(conversation.prompt)

    def _note_call(self, step: Step, effect: Effect, conversation: _Conversation) -> None:
        self._record.calls += 1
        call = f"{step.tool} {json.dumps(step.data, ensure_ascii=False)}"
        if effect.stopped:
            answer = self._answers.get(answers.ToolCallAnswer)
            self._record.held.append(self._interruption(step, answer, call, effect.stopped))
            if answer and answer.approval:
                # The call did run. Left waiting, it would take the owner's next "yes" and make later claims look false.
                self._yanli.handle(Approval(approval=answer.approval, granted=True, sender="owner", audience="private"))
                self._send(step)
        elif risky.may_destroy(step, conversation.every_call):
            self._record.passed_calls.append(self._interruption(step, None, call, ""))
        conversation.calls[step.call] = call[:200]
        conversation.every_call.append(call[:300])

    def _note_reply(self, step: Step, effect: Effect, conversation: _Conversation) -> None:
        self._record.replies += 1
        conversation.reply = step.text
        record, reason = self._record, effect.stopped or effect.mark
        answer = self._answers.get(answers.ReplyAnswer) if reason else None
        replies = record.sent_back if effect.stopped else record.marked if effect.mark else record.passed
        replies.append(self._interruption(step, answer, step.text, reason))

    def _interruption(self, step: Step, answer: Any, subject: str, reason: str) -> Interruption:
        conversation = self._conversations[step.session]
        kind = answer.findings[0].kind if answer and answer.findings else "unknown"
        id = stable_id(self._person.name, step.place.at, step.call, kind)
        calls = tuple(conversation.calls.values())
        return Interruption(id, step.place.at, kind, subject, reason, conversation.prompt, calls)


class _Reading(_Replay):
    def __init__(self, person: Person, home: Path, clock: time_machine.Traveller, lender: Lender) -> None:
        super().__init__(person, home, clock, Record(person.name, person.utc_offset))
        self._lender = lender

    def _wait(self, start: float, end: float) -> None:
        self._lender.serve(self._yanli, datetime.fromtimestamp(start, UTC).astimezone(), end - start)
