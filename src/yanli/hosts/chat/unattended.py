"""Background work on the model that `yanli chat` uses."""

from yanli import answers as a
from yanli import events as e
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
from yanli.hosts.chat import history
from yanli.hosts.chat.agent import Agent
from yanli.hosts.chat.model import Model
from yanli.hosts.chat.screen import Screen
from yanli.hosts.memory_tools import MemoryTools


def do(workspace: Workspace, work: a.Work) -> e.WorkResult:
    with workspace.desk() as desk:
        language = desk.language
    model = None
    try:
        model = Model(workspace.settings, language)
        ok, output = True, _answer(workspace, model, work)
    except YanliError as error:
        ok, output = False, error.message
    return e.WorkResult(work=work.id, ok=ok, output=output, tokens=model.tokens if model else 0, sender="system")


def _answer(workspace: Workspace, model: Model, work: a.Work) -> str:
    if work.kind == "completion":
        return model.ask([history.prompt(work.prompt)]).text or ""
    # As `system`, it is refused whatever would need the owner's approval.
    memory = MemoryTools(workspace, "chat", f"work:{work.id}", "system")
    return Agent(memory, model, workspace.journal.workspace, Screen()).answer(work.prompt)
