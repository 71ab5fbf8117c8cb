"""No model erases a hold, whichever door it comes through."""

import json

import pytest

from yanli import Forget, engine
from yanli.hosts.memory_tools import MemoryTools

from ..helpers import yanli


@pytest.fixture(params=["the tool", "the event", "a script in its shell"])
def forget(request, plain, monkeypatch):
    """Chat, MCP and OpenClaw all call the tool's one handler."""
    workspace = engine.open_workspace(plain.workspace)

    def by_script(text):
        monkeypatch.setenv("CODEX_THREAD_ID", "1")
        yanli("forget", text, "--yes", "--workspace", plain.workspace)

    yield {
        "the tool": MemoryTools(workspace, "mcp", "mcp", "owner").forget,
        "the event": lambda text: [plain.send(Forget, **{name: text}, cautious=True) for name in ("text", "fact")],
        "a script in its shell": by_script,
    }[request.param]
    engine.close(workspace)


@pytest.mark.parametrize("said", ["Never push to main", "My locker number is 90214, and never push to main"])
def test_a_hold_outlives_every_way_to_name_it_or_its_message(plain, forget, said):
    plain.say("My badge number is 55170", session="b")
    plain.say(said)
    stored = json.loads(yanli("export", "--workspace", plain.workspace).stdout)["tables"]
    ids = [row["id"] for name in ("facts", "turns", "holds") for row in stored[name] if "55170" not in row["text"]]
    for text in ("locker number", "push to main", "main", said, *ids, "badge number"):
        forget(text)
        assert plain.call(command="git push origin main").verdict == "deny", text
    assert not plain.files_holding("55170")


@pytest.mark.parametrize(
    "command",
    ["yanli", "python -myanli", "uvx --from yanli yanli", "uv tool run yanli", "pipx run yanli", "echo | xargs yanli"],
)
def test_the_agent_may_not_run_the_command(plain, command):
    assert plain.call(command=f"{command} forget 'push to main'").verdict == "deny"
