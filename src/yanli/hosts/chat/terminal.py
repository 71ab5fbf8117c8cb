"""`yanli chat`: the owner's lines, as commands or as messages to the agent."""

import re
from contextlib import suppress
from pathlib import Path

from yanli import events as e
from yanli.conduct import deciding
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
from yanli.hosts import chat_commands, digests
from yanli.hosts.chat import history, prompt, providers
from yanli.hosts.chat.agent import Agent
from yanli.hosts.chat.model import Model
from yanli.hosts.chat.screen import Terminal
from yanli.hosts.memory_tools import MemoryTools
from yanli.security import approvals
from yanli.store.journal import new_id
from yanli.text import clip, fold, one_line
from yanli.wording import say

_COMMAND = re.compile(r"/[a-z?]+")  # and not a path
_RECALLED = 4


def run(workspace: Workspace, *, resume: bool, model: str, url: str) -> int:
    """Returns the exit status, which is 1 if a piped message got no answer."""
    with workspace.desk() as desk:
        language, last = desk.language, history.last_session(desk) if resume else None
    chat = _Chat(workspace, Model(providers.with_flags(workspace.settings, model, url), language), last)
    return chat.run(resume=resume)


class _Chat:
    def __init__(self, workspace: Workspace, model: Model, session: str | None) -> None:
        self._workspace, self._model, self._screen = workspace, model, Terminal()
        self._begin(session)

    def _begin(self, session: str | None = None) -> None:
        self._memory = MemoryTools(self._workspace, "chat", session or history.PREFIX + new_id(), "owner")
        self._agent = Agent(self._memory, self._model, Path.cwd(), self._screen)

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
                if self._agent.unanswered and self._memory.session not in self._workspace.unsaved:
                    self._tell("chat_kept" if attended else "chat_kept_piped")
        return int(failed and not attended)

    def _recall(self) -> None:
        kept = self._agent.resume()
        self._tell("chat_resumed" if kept else "chat_nothing_to_resume")
        for turn in kept[-_RECALLED:] if self._screen.can_ask else ():
            self._screen.note(("> " if turn.role == "message" else "") + clip(one_line(turn.text), 300))

    def _take(self, line: str) -> None:
        if chat_commands.is_command(line):
            self._screen.deliver("", chat_commands.answer(self._workspace, line))
        elif line == "/new":
            self._memory.handle(e.Reset)
            self._begin()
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
        elif not self._screen.can_ask and self._approves(line):
            raise YanliError("owner_only", say("chat_piped_approval", self._model.language))
        elif line:
            self._workspace.meaning.load()
            self._agent.answer(line)

    def _approves(self, line: str) -> bool:
        """Any program can write to a pipe."""
        with self._workspace.desk() as desk:
            waiting = approvals.live(desk, "waiting")
            return bool(deciding.spoken(desk, line)) or any(each.id in fold(line) for each in waiting)

    def _due(self) -> str:
        """The notices to show now. Work is left to the daemon, so that leaving never cuts a job short."""
        with suppress(YanliError):
            notices = self._memory.handle(e.Tick, sender="system", takes_work=False).notices
            if notices:
                self._memory.handle(e.Delivered, notices=tuple(each.id for each in notices))
                return digests.as_text(notices)
        return ""

    def _tell(self, key: str, **values: object) -> None:
        self._screen.note(say(key, self._model.language, **values))
