"""What a tool call would do, whichever host and tool it comes through."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from yanli.effects import arrivals, deletions, files, places, shell
from yanli.effects.arrivals import Arrival
from yanli.effects.deletions import Loss
from yanli.effects.files import resolve as resolve
from yanli.effects.shell import Call
from yanli.events import ToolCall
from yanli.text import clean, clip
from yanli.wording import cue

BY_COMMAND = {
    "send": "sends",
    "push": "pushes",
    "commit": "commits",
    "merge": "merges",
    "publish": "publishes",
    "install": "installs",
    "restart": "restarts",
}
BY_TOOL = {"send": "sending_tool", "publish": "publishing_tool", "pay": "paying_tool", "install": "installing_tool"}
_PATCHED = re.compile(
    r"^\*\*\* (Add|Update|Delete) File: *(.+)|^\*\*\* (Move) to: *(.+)|^--- a/(.+)\n\+\+\+ (/dev/null)", re.MULTILINE
)
_TEXT_IN_CODE = re.compile(r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`(?:[^`\\]|\\.)*+`""")


@dataclass(frozen=True)
class Effects:
    text: str  # the whole call, for matching and for showing
    kinds: frozenset[str]  # delete, change, send, push, commit, merge, publish, install, restart, pay
    losses: tuple[Loss, ...] = ()
    writes: tuple[Path, ...] = ()
    overwrites: tuple[Path, ...] = ()  # of those, the ones replaced whole
    named: tuple[Path, ...] = ()  # every file that it may read or write
    calls: tuple[Call, ...] = ()
    labels: str = ""  # a tool's name, and each argument that is no prose
    folders: tuple[Path, ...] = ()  # where its commands may run
    only_in: tuple[Path, ...] = ()  # the repositories, if it is nothing but git and says beyond doubt where
    arrivals: tuple[Arrival, ...] = ()
    to: str = ""  # whom a tool sends to


def folder_of(call: ToolCall, usual: Path) -> Path:
    """A call may say where it is to run."""
    return resolve(usual, next((call.input[k] for k in ("workdir", "cwd") if isinstance(call.input.get(k), str)), ""))


def of(call: ToolCall, folder: Path) -> Effects:
    given, folder = call.input, folder_of(call, folder)
    if call.tool == "shell":
        command = given.get("command") or given.get("cmd") or given.get("script") or ""
        if isinstance(command, list | tuple):
            command = " ".join("'" + str(word).replace("'", "'\\''") + "'" for word in command)
        if not isinstance(command, str):
            return Effects(
                str(command), frozenset({"delete", "change"}), (Loss(clip(str(command), 80), unresolved=True),)
            )
        return _of_command(clean(command), folder)
    text = clean(f"{call.tool} {json.dumps(dict(given), ensure_ascii=False, default=str)}")
    paths = [
        clean(value)
        for key, value in given.items()
        if re.search("path|file", str(key), re.I) and isinstance(value, str)
    ]
    # Many tools name the deed in an argument.
    deed = " ".join(
        [call.tool, *(str(given[key])[:40] for key in ("action", "operation", "method", "op") if key in given)]
    )
    deed = re.sub(r"(?<=[a-z])(?=[A-Z])|[^A-Za-z0-9]+", "_", deed)
    kinds = {kind for kind, name in BY_TOOL.items() if cue(name, "commands").search(deed)}
    looks = cue("looking_tool", "commands").search(deed)
    kinds = kinds & {"send"} if looks else kinds | {"change"}
    patch = (
        _patched("\n".join(value for value in given.values() if isinstance(value, str)))
        if "patch" in call.tool.lower()
        else {}
    )
    lost = _deleted_by(patch, folder)
    if (cue("deleting_tool", "commands").search(deed) and not looks) or "TRASH" in str(given.get("addLabelIds", "")):
        lost.append(_of_deleting_tool(call, paths, text, folder))
    named = tuple(resolve(folder, name) for name in [*paths, *patch])
    writes = named if "change" in kinds and "send" not in kinds else ()
    partial = any(re.match("old|new|edits|append", str(key)) for key in given)
    whole = named if call.tool == "write" and not partial else ()
    if isinstance(content := given.get("content"), str) and not content.strip():
        lost += [deletions.of_files(f"> {path}", [str(path)], folder) for path in whole if files.has_content(path)]
    if not named and cue("sweeping_tool", "commands").search(deed):
        named = (folder,)
    arguments = list(_arguments(given))
    labels = [deed, *(value[:300] for key, value in arguments if not cue("prose", "commands").search(key))]
    kinds |= {"delete"} if lost else set()
    does = Effects(text, frozenset(kinds), tuple(lost), writes, whole, named, labels=" ".join(labels)[:20_000])
    does = replace(does, arrivals=_added_by(patch | dict.fromkeys(paths if whole else (), "Add"), folder))
    to = " ".join(value[:300] for key, value in arguments if cue("recipient", "commands").fullmatch(key))
    does = replace(does, to=to[:20_000])
    runs = (_of_argument(deed, key, value, str(given.get("language")), folder) for key, value in arguments)
    return _together(does, [each for each in runs if each])


def _of_deleting_tool(call: ToolCall, paths: list[str], text: str, folder: Path) -> Loss:
    if paths and cue("file_tool", "commands").search(call.tool):
        return deletions.of_files(clip(" ".join(paths), 200), paths, folder)
    names = [value for key, value in _arguments(call.input) if cue("names_a_thing", "commands").search(key)]
    return Loss(clip(text, 200), "things" if names else "other", names=tuple(names))


def _deleted_by(patch: dict[str, str], folder: Path) -> list[Loss]:
    return [deletions.of_files(name, [name], folder) for name, change in patch.items() if change == "Delete"]


def _added_by(patch: dict[str, str], folder: Path) -> tuple[Arrival, ...]:
    added = {files.entry(Call(""), folder, name): change for name, change in patch.items() if change in {"Add", "Move"}}
    return tuple(Arrival(path, moved=change == "Move") for path, change in added.items() if path)


def _of_argument(deed: str, key: str, value: str, language: str, folder: Path) -> Effects | None:
    """Some tools run the query, the command or the code that they are given."""
    if cue("a_query", "commands").fullmatch(f"{deed} {key}"):
        lost = deletions.in_argument(value, "query", folder)
        changes = bool(lost or cue("writing_query", "commands").search(value))
    elif not (cue("running_tool", "commands").search(deed) and cue("a_program", "commands").fullmatch(key)):
        return None
    elif cue("calls_tools", "commands").search(value[:20_000]):
        return _of_tool_script(value, folder)
    elif key in {"command", "cmd"} or cue("a_shell", "commands").search(f"{deed}_{language}"):
        return _of_command(value, folder)
    else:
        lost, changes = deletions.in_argument(value, "code", folder), True
    return Effects(value, frozenset(["delete"] * bool(lost) + ["change"] * changes), tuple(lost))


def _of_tool_script(code: str, folder: Path) -> Effects:
    """JavaScript that calls the host's tools. Any of its texts may be a command or a patch."""
    parts = []
    for quoted in _TEXT_IN_CODE.findall(code[:100_000])[:50]:
        text = re.sub(r"\\(.)", lambda escaped: "\n" if escaped[1] == "n" else escaped[1], quoted[1:-1])
        if " " in text:
            part = _of_command(f"apply_patch <<'…'\n{text}\n…" if text.startswith("*** Begin") else text, folder)
            losses = tuple(
                loss for loss in part.losses if not loss.unresolved or cue("removes", "commands").match(loss.what)
            )
            parts.append(replace(part, losses=losses, kinds=part.kinds - {"delete" * (not losses)}))
    return _together(Effects(code, frozenset()), parts)


def _together(does: Effects, more: list[Effects]) -> Effects:
    lists: dict[str, Any] = {
        name: tuple(item for each in (does, *more) for item in getattr(each, name))
        for name in ("losses", "writes", "overwrites", "named", "calls", "folders", "arrivals")
    }
    return replace(does, kinds=does.kinds.union(*(each.kinds for each in more)), **lists)


def _arguments(given: object, key: str = "") -> Iterator[tuple[str, str]]:
    """Each text with its name, however deep it lies."""
    if isinstance(given, str):
        yield key, clean(given)
    elif isinstance(given, Mapping):
        for name, value in given.items():
            yield from _arguments(value, str(name)[:40].lower())
    elif isinstance(given, list | tuple):
        for value in given:
            yield from _arguments(value, key)


def _patched(text: str) -> dict[str, str]:
    return {(m[2] or m[4] or m[5]).strip(): m[1] or m[3] or "Delete" for m in _PATCHED.finditer(text)}


def _of_command(command: str, folder: Path) -> Effects:
    calls = shell.calls(command)
    patch = _patched(command) if "apply_patch" in command else {}
    lost = [*deletions.losses(calls, folder), *_deleted_by(patch, folder)]
    lost += [Loss(clip(command, 200), unresolved=True)] if deletions.uses_dotnet_delete(command) else []
    kinds = {"delete"} if lost else set()
    writes, whole, named = [resolve(folder, name) for name in patch], [], []
    for call, here in files.placed(calls[:300], folder):
        line = call.line[:4000]
        kinds |= {kind for kind, name in BY_COMMAND.items() if call.matches(name)}
        operands = [word for word in call.operands[:100] if len(word) < 300]
        changed = [*call.overwrites, *call.appends]
        if call.matches("edits_operands") or call.matches("removes"):
            scripted = call.program == "sed" and not re.search(r" -(?:\w*[ef]|-expr|-file)", line)
            changed += [*filter(None, operands)][scripted:]
        elif call.matches("edits_last_operand") and operands:
            changed += [operands[-1], *(f"{operands[-1]}/{Path(each).name}" for each in operands[:-1])]
        elif cue("interpreter", "commands").match(call.program):
            code = " ".join([*call.words, call.given])
            quoted = re.findall(r"""["']([^"'\s]{3,200})["']""", code)[:100]
            operands += quoted
            changed += quoted if cue("writing_code", "commands").search(code) else []
        if not call.matches("has_no_output_flag"):
            changed += re.findall(r"(?:[ ]-[oO][ ]|[ ]of=|--output[ =])([^\s-]\S*)", line)
        if changed or not call.matches("looks"):
            kinds.add("change")
        writes += [resolve(here, name) for name in changed]
        whole += [resolve(here, name) for name in call.overwrites]
        named += [resolve(here, name) for name in [*operands, *call.reads, *changed]]
        if call.matches("reads_everything") and len(operands) < 2:
            named.append(here)
    changing = {"change"} if kinds else set()
    arrived = [each for call, here in files.located(calls[:300], folder) for each in arrivals.of(call, here)]
    folders = places.folders(command, calls[:300], folder)
    return Effects(
        command,
        frozenset(kinds | changing),
        tuple(dict.fromkeys(lost)),
        tuple(writes),
        tuple(whole),
        tuple(named),
        tuple(calls),
        folders=folders,
        only_in=folders if places.are_certain(command, calls, folders) else (),
        arrivals=(*arrived, *_added_by(patch, folder)),
    )
