"""Background work on the model that `yanli chat` uses."""

from pathlib import Path

from yanli import answers as a
from yanli import events as e
from yanli import host_events as h
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
from yanli.hosts.chat import history
from yanli.hosts.chat.agent import Agent
from yanli.hosts.chat.model import Model
from yanli.hosts.chat.screen import Screen
from yanli.hosts.memory_tools import MemoryTools
from yanli.settings import Settings


def do(workspace: Workspace, work: a.Work, settings: Settings) -> e.WorkResult:
    # As `system`, it is refused whatever would need the owner's approval.
    memory = MemoryTools(workspace, "chat", f"work:{work.id}", "system")
    status = memory.handle(h.Status)
    model = None
    try:
        model = Model(settings, status.language, memory.redact)
        ok, output = True, _answer(memory, model, status.folder, work)
    except YanliError as error:
        ok, output = False, error.message
    tokens = model.tokens if model else 0
    return e.WorkResult(work=work.id, ok=ok, output=output, tokens=tokens, model=settings.model, sender="system")


def _answer(memory: MemoryTools, model: Model, folder: Path, work: a.Work) -> str:
    if work.kind == "completion":
        return model.ask([history.prompt(work.prompt)]).text or ""
    return Agent(memory, model, folder, Screen()).answer(work.prompt)
