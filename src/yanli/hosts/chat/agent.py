"""One conversation of Yanli's own agent: a message, the model's tool calls, and a reply that the engine has passed."""

import platform
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from secrets import token_hex

from pydantic_ai.messages import ModelMessage, ModelRequest, ModelResponse, ToolCallPart, ToolReturnPart

from yanli import answers as a
from yanli import durable
from yanli import events as e
from yanli import host_events as h
from yanli.errors import YanliError
from yanli.hosts.chat import history
from yanli.hosts.chat.calls import FORGET, Calls
from yanli.hosts.chat.model import TOO_LONG, Model
from yanli.hosts.chat.screen import Screen
from yanli.hosts.chat.tools import Tools
from yanli.hosts.memory_tools import MemoryTools
from yanli.text import clean, clip
from yanli.wording import say

_OWN_FILES = ("SOUL.md", "USER.md", "AGENTS.md")
_FULL = 0.8  # of the window. The working buffer starts before this.
_STEPS, _LONGEST_TEXT = 50, 20_000


class Agent:
    def __init__(self, memory: MemoryTools, model: Model, folder: Path, screen: Screen) -> None:
        self._memory, self._model, self._folder, self._screen = memory, model, folder, screen
        self._room = min(_LONGEST_TEXT, model.window // 4)  # in characters, for one file or result
        self._messages: list[ModelMessage] = []
        self._request, self._ref = "", ""  # the message in hand
        self._passing: tuple[int, ModelMessage] | None = None  # that message's place, and its form without memory
        self._summary = ""  # from a compaction, until a message carries it
        self._recorded: tuple[h.Said, ...] = ()  # what the journal held of this conversation, when last seen
        self._has_forgotten = False
        self._forget_requests: set[str] = set()  # by ref. They name the thing, so they never come into view
        self.unanswered = False
        self.saved = True  # the message in hand

    def answer(self, text: str) -> str:
        """The message is on disk before the model is called. Raises YanliError if the model fails."""
        self._drop_forgotten()
        self._request, self._ref = clean(text), token_hex(8)
        hidden, heard = self._hidden(), self._hear()
        with suppress(YanliError):
            self._model.language = self._memory.handle(h.Status).language  # the first message decides it
        for warning in heard.warnings:
            self._screen.note(warning)
        if self._hidden() - hidden:
            self._has_forgotten, self.unanswered = True, False
            self._forget_requests.add(self._ref)
            return ""  # a model would only say it again
        self._put_in_view(heard)
        return self.go_on()

    def go_on(self) -> str:
        self.unanswered = True
        try:
            reply = self._work()
        finally:
            self._note_record()
        self.unanswered = False
        if self._used() >= _FULL:
            self.compact()
        return reply

    def _work(self) -> str:
        tools = Tools(self._folder, self._locate, self._model.language, self._room, self._model.choice.key_variable)
        calls = Calls(replace(self._memory, request=self._ref), tools, self._screen)
        instructions = self._instructions()
        for _ in range(_STEPS):
            self._messages.append(response := self._ask(instructions, calls))
            if response.tool_calls:
                self._use(calls, response.tool_calls)
                continue
            said, judged = response.text or "", a.ReplyAnswer()
            with suppress(YanliError):  # a reply that cannot be judged still goes out
                judged = self._memory.handle(e.Reply, said, ref=self._ref, context_used=self._used())
            if not judged.instruction:
                self._screen.deliver(said, judged.text or said)
                return judged.text or said
            self._screen.note(self._say("chat_sent_back", reason=judged.findings[0].reason))
            self._messages.append(history.prompt(judged.instruction))
        raise YanliError("too_many_steps", self._say("chat_steps", count=_STEPS))

    def _hear(self) -> a.MessageAnswer:
        self.saved = True
        try:
            return self._memory.handle(
                e.Message, self._request, ref=self._ref, context_used=self._used(), host_shows=_OWN_FILES
            )
        except YanliError as error:
            self.saved = False
            return a.MessageAnswer((), "", False, (self._say("not_saved", cause=error.message),))

    def _put_in_view(self, heard: a.MessageAnswer, *after: str) -> None:
        """Memory stands beside the newest message only, but a recovery stays: it is all there is of what went."""
        if self._passing:
            place, plain = self._passing
            self._messages[place] = plain
        plain = history.prompt(self._summary, self._request, *after)
        self._passing = None if heard.recovered else (len(self._messages), plain)
        self._messages.append(history.prompt(self._summary, heard.context, self._request, *after))
        self._summary = ""

    def _ask(self, instructions: str, calls: Calls) -> ModelResponse:
        def ask() -> ModelResponse:
            return self._model.ask(
                self._messages,
                instructions=instructions,
                tools=calls.definitions,
                on_text=self._screen.stream,
                on_retry=self._screen.note,
            )

        if len(self._messages) == 1:  # there is nothing to compact
            return ask()
        try:
            if self._used() < _FULL:
                return ask()
        except YanliError as error:
            if error.code != TOO_LONG:
                raise
        self.compact()
        return ask()

    def _use(self, calls: Calls, wanted: list[ToolCallPart]) -> None:
        """Providers refuse a history in which a call has no result, so each gets one even on Ctrl-C."""
        results = [ToolReturnPart(call.tool_name, self._say("chat_interrupted"), call.tool_call_id) for call in wanted]
        self._messages.append(ModelRequest(results))
        for call, result in zip(wanted, results, strict=True):
            self._has_forgotten |= call.tool_name == FORGET
            result.content = calls.answer(call)

    def compact(self) -> None:
        """The model's summary is a help. With none, the engine's recovery still gives the thread back."""
        if not self.unanswered:
            self._drop_forgotten()
        summary = self._summary
        if self._messages:
            self._screen.note(self._say("chat_compacting"))
            transcript = history.transcript(self._messages, self._model.window // 2)
            try:
                said = self._model.ask([history.prompt(self._say("chat_summarise", transcript=transcript))]).text
            except YanliError as error:
                self._screen.note(error.message)
                said = transcript[-self._room // 2 :]
            summary = self._say("chat_summary", summary=clip(said or "", self._room))
        self._messages, self._passing, self._summary = [], None, summary
        with suppress(YanliError):
            self._memory.handle(e.Compaction)
        if self.unanswered:  # under the same ref, the message is not stored again, and it recovers
            self._put_in_view(self._hear(), self._say("chat_midway"))

    def resume(self) -> list[h.Said]:
        """Returns the turns that are back in view. A last message that got no answer is in hand again."""
        kept = self._restore()
        if kept and kept[-1].role == "message":
            self._request, self._ref, self.unanswered = kept[-1].text, kept[-1].ref or "", True
            self._messages.pop()
            self._put_in_view(self._hear())
        return kept

    def _restore(self) -> list[h.Said]:
        """Put the journal's record in view, in place of whatever was."""
        self._note_record()
        kept = history.newest_that_fit(self._recorded, self._model.window // 3)
        self._messages = [history.as_message(turn) for turn in kept]
        self._passing, self._summary, self._has_forgotten = None, "", False
        talk = [turn for turn in self._recorded if turn.role != "tool"]
        if len(kept) < len(talk) or (self._recorded and self._recorded[-1].role == "tool"):
            self._memory.handle(e.Compaction)  # so that the next message recovers the rest
        return kept

    def _note_record(self) -> None:
        with suppress(YanliError):
            said = self._memory.handle(h.History)
            self._recorded = tuple(each for each in said if each.ref not in self._forget_requests)

    def _drop_forgotten(self) -> None:
        """Whether it was forgotten here or through another agent, the model must not go on seeing it."""
        with suppress(YanliError):
            if self._has_forgotten or not set(self._recorded) <= set(self._memory.handle(h.History)):
                self._restore()

    def _hidden(self) -> frozenset[str]:
        with suppress(YanliError):
            return self._memory.handle(h.Hidden)
        return frozenset()

    def _instructions(self) -> str:
        told = {"folder": self._folder, "system": platform.system()}
        try:
            status = self._memory.handle(h.Status)
        except YanliError:  # the agent works on without its memory
            return self._say("chat_instructions", workspace="?", **told)
        parts = [self._say("chat_instructions", workspace=status.folder, **told)]
        parts.append(self._say("chat_today", date=f"{status.now:%Y-%m-%d %A}", offset=f"{status.now:%z}"))
        for name in _OWN_FILES:
            with suppress(OSError):
                if text := self._memory.redact(clean(durable.read(status.folder / name).text)).strip():
                    parts.append(f"# {name}\n{clip(text, self._room)}")
        return "\n\n".join(parts)

    def _locate(self, path: str) -> Path:
        return self._memory.handle(h.Locate, path, folder=str(self._folder))

    def _used(self) -> float:
        return min(1.0, history.tokens_in(self._messages) / self._model.window)

    def _say(self, key: str, **values: object) -> str:
        return say(key, self._model.language, **values)
