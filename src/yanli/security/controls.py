"""Calls that would change a security setting, or work Yanli's own controls."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from yanli import durable
from yanli.desk import Desk
from yanli.effects import Effects
from yanli.events import ToolCall
from yanli.security import own_files, requests
from yanli.settings import config_folder
from yanli.store import conversations
from yanli.wording import cue

_INSTALL = {Path(sys.prefix).resolve(), Path(sys.executable).parent.resolve()}  # without it, no call is checked
_PACKAGE = Path(__file__).resolve().parents[1]


def are_worked(desk: Desk, does: Effects) -> bool:
    """Those that are the owner's alone: approving, forgetting, the journal."""
    lines = [each.line[:4000] for each in does.calls]
    journal = (desk.journal.workspace / ".yanli").resolve()
    touched = does.named if "change" in does.kinds else ()
    acts = any(not each.matches("looks") for each in does.calls)
    return (
        (acts and bool(cue("sets_speaker", "guarded").search(does.text)))
        or any(map(cue("self_approval", "guarded").search, lines))
        or any(each.is_relative_to(journal) or each.name == "journal.sqlite" for each in touched)
    )


def is_yanlis(desk: Desk, path: Path) -> bool:
    ours, workspace = config_folder().resolve(), desk.journal.workspace.resolve()
    return (
        (path.is_relative_to(ours) and (path.parent == ours or not path.is_relative_to(workspace)))
        or path in _INSTALL
        or bool(cue("yanlis_file", "guarded").search(path.as_posix()))
    )


def is_a_setting(path: Path) -> bool:
    return any(cue(name, "guarded").search(path.as_posix()) for name in ("settings_file", "access_file"))


def need_a_yes(desk: Desk, call: ToolCall, does: Effects, *, may_order: bool) -> bool:
    """An edit that the owner has ordered needs none, unless it is to Yanli's own guards."""
    lines = [each.line[:4000] for each in does.calls]
    if any(is_yanlis(desk, each) for each in does.writes) or any(map(cue("yanlis_command", "guarded").search, lines)):
        return True
    if _takes_the_install(does):
        return True
    changed = [each for each in dict.fromkeys(does.writes) if is_a_setting(each)]
    commands = [line for line in lines if cue("settings_command", "guarded").search(line)]
    if not changed and not commands:
        return False
    if not may_order or _unhooks_yanli(call, does, changed):
        return True
    conversation, name = conversations.get(desk.journal, call.session), changed[0].name if changed else "openclaw.json"
    gives_access = any(cue("access_file", "guarded").search(each.as_posix()) for each in changed)
    if gives_access or _loosens(call, does, changed):
        return not requests.order_an_edit(desk, conversation, "security", name if gives_access else "", 2)
    is_ordered = requests.order_an_edit(desk, conversation, "settings", name, 5)
    own = own_files.of(desk, conversation)
    return not (is_ordered if is_ordered is not None else changed and all(map(own.is_opened, changed)))


def _takes_the_install(does: Effects) -> bool:
    """By deleting or moving any folder that it lies in."""
    taken = {path for loss in does.losses for path in loss.files}
    taken |= {each.source for each in does.arrivals if each.moved and each.source}
    return any(_PACKAGE.is_relative_to(path) for path in does.writes if path in taken)


def _text_of(path: Path) -> str:
    with suppress(OSError):
        return durable.read(path).text
    return ""


def _sides(call: ToolCall, does: Effects, changed: list[Path]) -> tuple[str, str]:
    """The text that the call takes away, and the text that it puts in."""
    if call.tool == "shell":
        copies = [each for each in does.arrivals if each.path in changed and each.source]
        old = "".join(_text_of(each.path) for each in copies)
        new = "".join(_text_of(each.source) for each in copies if each.source)
        return old if new else "", f"{does.text[:100_000]}\n{new}"
    old = "".join(map(_text_of, does.overwrites)) or "\n".join(_texts(call.input, "old"))
    return old, "\n".join(_texts(call.input, "new|content|input|patch|command"))


def changed_lines(call: ToolCall, does: Effects) -> tuple[list[str], list[str]]:
    """Those that a write takes away, and those that it adds."""
    old, new = ([line for line in side.split("\n") if line.strip()] for side in _sides(call, does, []))
    shared = {*old} & {*new}
    return [line for line in old if line not in shared], [line for line in new if line not in shared]


def _texts(given: object, wanted: str, key: str = "") -> Iterator[str]:
    if isinstance(given, str) and re.match(wanted, key):
        yield given
    elif isinstance(given, dict | list):
        for name, value in given.items() if isinstance(given, dict) else ((key, each) for each in given):
            yield from _texts(value, wanted, str(name))


def _found(name: str, text: str) -> Counter[str]:
    return Counter(re.sub(r"\W", "", each[0].lower()) for each in cue(name, "guarded").finditer(text))


def _loosens(call: ToolCall, does: Effects, changed: list[Path]) -> bool:
    if (
        call.tool == "write"
        and does.overwrites
        and all(each.name == "openclaw.json" and not each.exists() for each in changed)
    ):
        return False  # a host that runs has its file already, so this is not the one in force
    old, new = _sides(call, does, changed)
    return bool(_found("loosens", new) - _found("loosens", old))


def _unhooks_yanli(call: ToolCall, does: Effects, changed: list[Path]) -> bool:
    """A host's settings hold the hooks or the plugin through which Yanli sees its calls."""
    old, new = _sides(call, does, changed)
    for path in changed:
        new = new.replace(str(path), " ")
    if _found("unhooks", new) - _found("unhooks", old) or _found("hooks_yanli", old) != _found("hooks_yanli", new):
        return True
    hooked = {path for path in changed if "yanli" in _text_of(path)}
    replaced = {each.path for each in does.arrivals if each.whole}
    replaced |= {path for loss in does.losses for path in loss.files}
    is_blind = call.tool == "shell" and not old and not any(each.program == "jq" for each in does.calls)
    return bool(hooked & replaced) and (is_blind or bool(does.losses))
