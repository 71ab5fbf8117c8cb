"""The host's own process, and the one that started it."""

import re
from contextlib import suppress
from dataclasses import dataclass

import psutil

_SHELLS = {"sh", "bash", "zsh", "dash", "ksh", "fish", "tcsh", "nu", "xonsh", "pwsh", "powershell", "cmd"}
_EDITORS = {
    *("code", "codium", "cursor", "windsurf", "trae", "zed", "zed-editor", "xcode", "vim", "nvim", "emacs"),
    *("idea", "pycharm", "webstorm", "goland", "clion", "rider", "phpstorm", "rubymine", "rustrover", "studio"),
}
_FURTHEST = 6  # launchers in a row. On Windows, Git Bash and a virtual environment's Python add their own


@dataclass(frozen=True)
class HostProcess:
    words: list[str]  # its command line
    inherited: dict[str, str]  # the variables that it was started with, before it set its own
    by_a_person: bool  # typed at a shell's prompt, or started by an editor


def find(hook: int, programs: tuple[str, ...]) -> HostProcess | None:
    """The host that started this hook. None if anything else did, even a program that the host started."""
    with suppress(psutil.Error, OSError):
        process = psutil.Process(hook)
        for _ in range(_FURTHEST):
            process = psutil.Process(process.ppid())
            words = process.cmdline()
            if _is_one_of(programs, words):
                return HostProcess(words, _inherited(process), _is_by_a_person(process, programs))
            if not re.search(r"\byanli\S* (?:hook|mcp)\b", " ".join(words)):  # else a shell or launcher of our own
                break
    return None


def variables(hook: int, programs: tuple[str, ...]) -> dict[str, str]:
    """The hook's, and the keys that its host keeps from hooks. Empty if they cannot be read."""
    with suppress(psutil.Error, OSError):
        host = find(hook, programs)
        return (host.inherited if host else {}) | dict(psutil.Process(hook).environ())
    return {}


def _name(word: str) -> str:
    return re.sub(r"(?:64)?\.(?:exe|cmd|js)$", "", re.split(r"[/\\]", word)[-1].lower()).lstrip("-")


def _is_one_of(programs: tuple[str, ...], words: list[str]) -> bool:
    first, second, *_ = [*words, "", ""]
    if _name(first) in {"node", "bun"} and re.search(r"[/\\](?:bin|\.bin|node_modules)[/\\]", second):
        return _name(second) in programs or bool(
            re.search(r"claude-code[/\\]cli\.js$", second) and "claude" in programs
        )
    return _name(first) in programs or bool(re.search(r"[/\\]claude[/\\]versions[/\\]", first) and "claude" in programs)


def _inherited(process: psutil.Process) -> dict[str, str]:
    with suppress(psutil.Error, OSError):
        return dict(process.environ())
    return {}


def _is_by_a_person(process: psutil.Process, programs: tuple[str, ...]) -> bool:
    with suppress(psutil.Error, OSError):
        through_adapter = False
        for _ in range(_FURTHEST):
            process = psutil.Process(process.ppid())
            words = process.cmdline() or [""]
            name = _name(words[0])
            if name.partition(" ")[0] in _EDITORS:
                return True
            if name in _SHELLS:
                return not through_adapter and _has_a_prompt(process, words)
            # Editors reach these hosts through an adapter of the Agent Client Protocol.
            through_adapter = through_adapter or bool(re.search(r"-acp\b", " ".join(words[:3])))
            if not (through_adapter or name in {"time", "timeout"} or _is_one_of(programs, words)):
                break
    return False


def _has_a_prompt(shell: psutil.Process, words: list[str]) -> bool:
    """A shell that runs a script or a `-c` command has none."""
    if not {"-noexit", "/k"}.isdisjoint(word.lower() for word in words):
        return True
    given = re.sub(r"\0(?:--init-file|--rcfile|--init-command)\0[^\0]*", "", "\0".join(words)).split("\0")[1:]
    return all(word.startswith("-") for word in given) and (psutil.WINDOWS or bool(shell.terminal()))
