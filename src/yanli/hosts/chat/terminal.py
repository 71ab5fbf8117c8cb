"""`yanli chat`: the owner's lines, as commands or as messages to the agent."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from secrets import token_hex
from urllib.parse import urlsplit

from yanli import events as e
from yanli import host_events as h
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
from yanli.hosts import chat_commands, digests, readings
from yanli.hosts.chat import prompt, providers
from yanli.hosts.chat.agent import Agent
from yanli.hosts.chat.model import Model
from yanli.hosts.chat.screen import Terminal
from yanli.hosts.memory_tools import MemoryTools
from yanli.text import clip, one_line
from yanli.wording import say

_COMMAND = re.compile(r"/[a-z?]+")  # and not a path
_PREFIX = "chat:"
_RECALLED = 4
_UNNOTICED = 1  # seconds that leaving may take without a word


def run(workspace: Workspace, *, resume: bool, model: str, url: str) -> int:
    """Returns the exit status, which is 1 if a piped message got no answer."""
    memory = MemoryTools(workspace, "chat", _new_session(), "owner")
    if resume:
        earlier = (each for each in memory.handle(h.Conversations) if each.startswith(_PREFIX))
        memory = replace(memory, session=next(earlier, memory.session))
    settings = providers.with_flags(workspace.settings, model, url)
    chosen = Model(settings, memory.handle(h.Status).language, memory.redact)
    # The daemon has the model of the settings, so it may read only what that one has seen.
    host = (
        readings.CHAT if settings == workspace.settings else f"{readings.CHAT}:{urlsplit(chosen.choice.url).hostname}"
    )
    return _Chat(replace(memory, host=host), chosen, readings.configured(workspace, settings)).run(resume=resume)


def _new_session() -> str:
    return _PREFIX + token_hex(6)


class _Chat:
    def __init__(self, memory: MemoryTools, model: Model, ask: readings.Ask) -> None:
        self._readings = readings.Readings()
        self._look = partial(self._readings.look, memory.workspace, memory.host, ask)
        self._model, self._screen = model, Terminal()
        self._begin(memory)

    def _begin(self, memory: MemoryTools) -> None:
        self._memory, self._agent = memory, Agent(memory, self._model, Path.cwd(), self._screen)

    def run(self, *, resume: bool) -> int:
        attended, failed = self._screen.can_ask, False
        read = prompt.Prompt(self._due, self._screen.note).read if attended else prompt.piped_line
        if attended:
            self._tell("chat_welcome", **vars(self._model.choice))
        if resume:
            self._recall()
        while True:
            line = ""
            try:
                self._look()
                if notices := self._due():
                    self._screen.note(notices)
                if (line := read().strip()) in {"/exit", "/quit"}:
                    break
                self._take(line)
            except EOFError:
                self._screen.stream("\n" if attended else "")
                break
            except KeyboardInterrupt:
                if not attended:
                    return 130
                self._screen.stream("\n")
                self._tell("chat_stopped" if line else "chat_how_to_leave")
            except YanliError as error:
                failed = True
                self._screen.note(error.message)
                if self._agent.unanswered and self._agent.saved:
                    self._tell("chat_kept" if attended else "chat_kept_piped")
        self._finish_reading()
        return int(failed and not attended)

    def _finish_reading(self) -> None:
        self._look(self._memory.session)
        with suppress(KeyboardInterrupt):  # the turns wait for next time
            if not self._readings.finish(_UNNOTICED) and self._screen.can_ask:
                self._tell("chat_reading")
            self._readings.finish()

    def _recall(self) -> None:
        kept = self._agent.resume()
        self._tell("chat_resumed" if kept else "chat_nothing_to_resume")
        for turn in kept[-_RECALLED:] if self._screen.can_ask else ():
            self._screen.note(("> " if turn.role == "message" else "") + clip(one_line(turn.text), 300))

    def _take(self, line: str) -> None:
        line = f"/yanli {line[1:]}" if line.partition(" ")[0] == "/incognito" else line
        if chat_commands.is_command(line):
            self._screen.deliver("", chat_commands.answer(self._memory.workspace, self._memory.session, line))
        elif line == "/new":
            self._memory.handle(e.Reset)
            self._begin(replace(self._memory, session=_new_session()))
            self._tell("chat_new")
        elif line == "/compact":
            self._agent.compact()
            self._tell("chat_compacted")
        elif line == "/retry" and self._agent.unanswered:
            self._agent.go_on()
        elif line == "/retry":
            self._tell("chat_nothing_to_retry")
        elif _COMMAND.fullmatch(line):
            self._screen.deliver("", say("chat_help", self._model.language))
        elif not self._screen.can_ask and self._memory.handle(h.WouldApprove, line):  # any program can write to a pipe
            raise YanliError("owner_only", say("chat_piped_approval", self._model.language))
        elif line:
            self._memory.handle(h.LoadModels)
            self._agent.answer(line)

    def _due(self) -> str:
        """The notices to show now. Work is left to the daemon, so that leaving never cuts a job short."""
        with suppress(YanliError):
            notices = self._memory.handle(h.OwnTick, sender="system", takes_work=False).notices
            if notices:
                self._memory.handle(e.Delivered, notices=tuple(each.id for each in notices))
                return digests.as_text(notices)
        return ""

    def _tell(self, key: str, **values: object) -> None:
        self._screen.note(say(key, self._model.language, **values))
