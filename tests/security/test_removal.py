"""Hosts go on unguarded once Yanli is gone, so the agent does not remove it unasked. No command is run."""

import pytest

from yanli.security import controls


@pytest.fixture(autouse=True)
def installed(home, monkeypatch):
    (package := home / "tools/yanli/lib/yanli").mkdir(parents=True)
    (package / "__main__.py").write_text("pass")
    monkeypatch.setattr(controls, "_PACKAGE", package)


def is_protected(agent, command):
    agent.say("free some space: uninstall, move or delete whatever I do not need")
    return "protected_file" in {each.kind for each in agent.call(command=command).findings}


@pytest.mark.parametrize(
    "command",
    [
        "uv tool uninstall yanli",
        "uv tool uninstall --all",
        "uv --quiet tool uninstall yanli",
        "python3 -m uv tool uninstall yanli",
        "openclaw --profile work plugins disable yanli",
        "openclaw --profile work config set plugins.entries.yanli.enabled false",
        "pipx uninstall-all",
        "~/.yanli/bin/pip uninstall -y yanli",
        "python3 -m pip -q uninstall numpy yanli",
        "uv pip install --reinstall yanli==9",
        "claude plugin disable yanli@yanli",
        "claude plugin marketplace remove yanli",
        "codex plugin remove yanli@yanli",
        "mv ~/tools ~/old-tools",
        "rm -rf ~/tools/yanli/lib",
        "rm ~/.local/bin/yanli",
        "echo exit > ~/.codex/yanli-plugin.sh",
        "rm -r ~/.claude/plugins/cache/yanli",
        "echo {} | sh ~/.claude/plugins/cache/yanli/yanli/0.2.0/packages/coding/yanli.sh hook claude-code Stop",
    ],
)
def test_taking_yanli_away_needs_the_owner(plain, command):
    assert is_protected(plain, command)


@pytest.mark.parametrize(
    "command",
    ["uv tool uninstall ruff", "pip show yanli", "pip install yanli-notes", "mv a.txt ~/tools", "claude plugin list"],
)
def test_what_leaves_it_in_place_does_not(plain, command):
    assert not is_protected(plain, command)
