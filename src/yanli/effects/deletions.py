"""What a command would delete or discard."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Literal

from yanli.effects import arrivals, emptying, files, powershell, repository, scripts, shell
from yanli.effects.arrivals import Arrival
from yanli.effects.shell import Call
from yanli.text import CJK, clip, one_line
from yanli.wording import cue

_LITERAL = re.compile(
    r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|(?<![^\s;])\#[^\n]*|(?:(?<=if )|(?<=~ )|^)/[^/\n]{1,200}/"""
)
_SCRIPT = re.compile(r".*\.(?:sh|bash|ps1|bat|py|[cm]?js|rb|pl|sql)")
_EACH_FOUND = {"{}", "+", ";", "$_", "$_.FullName"}
_LARGEST_SCRIPT, _MOST_ARRIVALS = 100_000, 200

Kind = Literal[
    "files",
    "changes",  # that git has not been given
    "untracked",  # files, by `git clean`
    "history",  # by a forced push, or by rewriting it
    "things",  # a branch, a table, a container, a job, a mail
    "download",  # a script that is run unread
    "other",
]


@dataclass(frozen=True)
class Loss:
    what: str
    kind: Kind = "other"
    files: tuple[Path, ...] = ()  # where nothing but these would go. A pattern may have `**` before its last part
    names: tuple[str, ...] = ()  # the same, of things
    unresolved: bool = False  # the text does not say what would go
    folder: Path | None = None  # where git runs
    after: tuple[Arrival, ...] = ()  # what the same command has put in place by then
    paths: tuple[str, ...] = ()  # the files as they are written


def _is(name: str, text: str) -> bool:
    return bool(cue(name, "commands").match(text[:4000]))


def _has(name: str, text: str) -> bool:
    return bool(cue(name, "commands").search(text))


def of_files(what: str, names: Sequence[str], folder: Path, call: Call | None = None) -> Loss:
    found = [files.entry(call or Call(""), folder, name) for name in names]
    if not found or not all(found):
        return Loss(what, unresolved=True)
    return Loss(what, "files", tuple(filter(None, found)), paths=tuple(names) * ("**" not in "".join(names)))


def losses(calls: list[Call], folder: Path, depth: int = 0) -> Iterator[Loss]:
    written: dict[Path, str] = {}  # a command may write a script, and then run it
    arrived: tuple[Arrival, ...] = ()
    found: list[str] = []  # by the search that feeds this call
    for place, (call, here) in enumerate(files.located(calls, folder)):
        for name in [*call.overwrites, *call.appends][:5]:
            path = files.resolve(here, name)
            written[path] = f"{written.get(path, '')}{call.given or ' '.join(call.operands)}\n"
        if loss := _of_call(call, calls, here, found):
            fetched = place and loss.unresolved and call.program == shell.UNKNOWN and _download(calls[:place], loss)
            yield fetched or replace(
                loss, after=arrived, paths=loss.paths * (here == folder and "-C" not in call.words)
            )
        elif depth < 2 and not _only_pretends(call):
            yield from (replace(each, after=arrived + each.after) for each in _of_script(call, here, written, depth))
        if not (call.piped and call.matches("passes_names_on")) and "{}" not in call.words[:3]:
            found = _searched(call)
        if len(arrived) < _MOST_ARRIVALS and place < 300:
            arrived += tuple(arrivals.of(call, here))


def _of_call(call: Call, calls: list[Call], here: Path, found: list[str]) -> Loss | None:
    shown = clip(call.line.replace("␣", " "), 200)
    if call.program == shell.UNKNOWN:
        return None if _is_ordinary(call) else Loss(clip(" ".join(call.words), 200), unresolved=True)
    if emptied := emptying.by_command(call, calls, here):
        return of_files(f"> {' '.join(emptied)}", emptied, here, call)
    if _only_pretends(call) or call.matches("removes_only_empty"):
        return None
    if call.matches("removes"):
        return of_files(shown, _removed(call, found), here, call)
    if call.line == "crontab -" and not any(each.line.startswith("crontab -l") for each in calls):
        return Loss(shown)  # it takes the place of every job that is there
    if call.program == "git":
        return _of_git(call, here, shown)
    if call.program in {"find", "gfind"} and "-delete" in call.words:
        return of_files(shown, _searched(call), here, call)
    if call.matches("empties_last_operand") and call.matches("discards"):
        return of_files(shown, call.operands[-1:], here, call) if len(call.operands) < 3 else Loss(shown)
    if _is("database", call.program) and (queries := [*filter(_query_discards, [*call.words, call.given])]):
        return _of_query(shown, "\n".join(queries))
    if _is("interpreter", call.program):
        inline = [*(word for word in call.words if re.search(r"[ (;]", word)), call.given]
        if any(map(_code_discards, inline)):
            return _of_code(shown, "\n".join(inline), here, call)
        if call.piped and not call.operands and not call.given and "--version" not in call.words:
            return Loss(shown)
    return _of_another_program(call, shown)


def _only_pretends(call: Call) -> bool:
    return _has("only_pretends", call.line.partition(" -- ")[0][:4000])


def _is_ordinary(call: Call) -> bool:
    """A program named by a usual variable, a statement of PowerShell's, or prose and patterns that name none."""
    usual = r"\$\{?(?:EDITOR|VISUAL|PAGER|BROWSER|CC|CXX|MAKE|_(?:\.\w+)*|true|false)\}?"
    is_text = "$" not in call.words[0][:2] and re.search(rf"[{CJK}]|``|\*\*|\.\*|\n\n", call.words[0])
    return bool(is_text or re.fullmatch(usual, call.words[0])) or call.words[1:2] == ("=",)


def _download(before: list[Call], loss: Loss) -> Loss | None:
    """`curl … | sh`, or `sh -c "$(curl …)"`."""
    if (inner := re.fullmatch(r"\$\(([^;|&$()`]+)\)", loss.what)) and _is("downloads", inner[1]):
        named = re.findall(r"\w+://[^\s'\"]+", inner[1])
        return replace(loss, kind="download", names=(*named,)) if named else None
    fetch = next((each for each in before[-3:] if each.matches("downloads")), None)
    addresses = [word for word in fetch.words if "://" in word] if fetch and loss.what.startswith("… |") else []
    return (
        Loss(f"{addresses[0][:150]}{loss.what[1:]}", "download", names=(*addresses,), unresolved=True)
        if addresses
        else None
    )


def _removed(call: Call, found: list[str]) -> list[str]:
    """Nothing, if its operands come from a place that cannot be read."""
    given, named = powershell.arguments(call.words)
    if call.program in {"del", "erase", "rd", "rmdir"}:
        given = [word for word in given if not re.fullmatch(r"/[a-zA-Z](?::\S+)?", word)]
    own = [word for word in given if word not in _EACH_FOUND]
    is_fed = own != given or (call.piped and call.indirect) or not given
    if is_fed:
        return [*own, *found] if found and (call.piped or "{}" in given) else []
    if call.indirect and not call.remote:
        return []
    given = [name for word in given for name in _listed_by(word) or [word]]
    below = "**/" * (call.program in {"del", "erase"} and "/s" in call.line.lower().split())
    pattern = named.get("filter") or named.get("include")
    return [f"{each}/**/{pattern}" if pattern else re.sub(r"(?=[^/\\]+$)", below, each, count=1) for each in given]


def _listed_by(word: str) -> list[str]:
    """`$(ls *.log | head)`, as patterns."""
    search = shell.SEARCH.fullmatch(word)
    if not search or not (inner := shell.calls(search[1])):
        return []
    first, *filters = inner
    prints_more = any(each.startswith(("-exec", "-ok", "-printf")) for each in first.words)
    only_filters = all(each.piped and each.matches("passes_names_on") for each in filters)
    return _searched(first) if only_filters and not prints_more else []


def _searched(call: Call) -> list[str]:
    """Patterns for all that a search may find, and perhaps more."""
    if call.program == "ls":
        return call.operands if all("*" in word for word in call.operands) else []
    if call.program in {"get-childitem", "gci", "dir", "get-item"}:
        given, named = powershell.arguments(call.words)
        below = "**/" * any(word.lower().startswith("-r") for word in call.words)
        pattern = named.get("filter") or named.get("include") or "*"
        paths = given or ["."]
        return [each if "*" in each and not below else f"{each}/{below}{pattern}" for each in paths]
    if call.program not in {"find", "gfind"}:
        return []
    starts = [*takewhile(lambda word: word[:1] not in "-(!", call.words)] or ["."]
    tests = re.split(r" -(?:exec|ok|delete)", call.line[:4000])[0]
    tests = re.sub(r"-i?(?:path|name) \S+ -prune -o|(?:-not|!) -i?name \S+", "", tests)
    names = [re.findall(r"-i?name (\S+)", branch)[:1] for branch in re.split(r" -or? ", tests)]
    patterns = (
        [name.replace("␣", " ") for (name,) in names]
        if all(names) and not re.search(r"(?:-not|!) \(", tests)
        else ["*"]
    )
    below = "" if "-maxdepth 1 " in f"{tests} " else "**/"
    return [f"{start}/{below}{pattern}" for start in starts[:10] for pattern in patterns[:10]]


def _of_git(call: Call, here: Path, shown: str) -> Loss | None:
    if not call.matches("git_discards") and not _checks_out_files(call, here):
        return None
    words = list(call.words)
    while words and words[0].startswith("-"):
        option, *words = words
        if option in {"-C", "-c"} and words:
            value, *words = words
            here = (files.entry(call, here, f"{value}/") or here / "$PWD") if option == "-C" else here
    verb, *rest = words or [""]
    given = [word for word in rest if not word.startswith("-")]
    if verb == "rm" or (verb, given[:1]) == ("worktree", ["remove"]):
        return of_files(shown, [] if call.indirect and not call.remote else given[verb != "rm" :], here, call)
    if verb in {"branch", "tag"} or (verb == "push" and {"-d", "--delete"} & {*rest}):
        return Loss(shown, "things", names=tuple(given[verb == "push" :]))
    if verb == "stash":
        return Loss(shown, "things", names=(*given[1:],) or ("*" if "clear" in given else "stash@{0}",))
    if verb not in {"checkout", "restore", "reset", "switch", "clean"}:
        return Loss(shown, "history")
    if "--" in rest:
        given = rest[rest.index("--") + 1 :]
    elif verb in {"reset", "switch"} or (verb != "clean" and {"-f", "--force"} & {*rest}) or "-e" in rest:
        given = []
    elif verb == "checkout" or {"-s", "--source"} & {*rest}:
        given = given[len(given) > 1 and (given[0] == "HEAD" or not files.is_there(here / given[0])) :]
    loss = of_files(shown, given or ["."], here, call)
    return replace(
        loss, kind="untracked" if verb == "clean" else "changes", folder=here, files=loss.files * bool(given), paths=()
    )


def _checks_out_files(call: Call, folder: Path) -> bool:
    """`git checkout NAME` discards the changes to NAME, unless that is a branch."""
    if "checkout" not in call.words or _has("checkout_keeps", call.line[:4000]):
        return False
    place = call.words.index("checkout")
    before, names = call.words[:place], [word for word in call.words[place + 1 :] if not word.startswith("-")]
    if not names or not _is("git_options", " ".join(before)):
        return False
    if len(names) > 1 or _is("not_a_branch", names[0]):
        return True
    folder = folder.joinpath(*(value for option, value in pairwise(before) if option == "-C"))
    return repository.exists(folder / names[0]) and not repository.has_branch(folder, names[0])


def _of_another_program(call: Call, shown: str) -> Loss | None:
    verb = cue("discarding_verb", "commands")
    at = next((n for n, word in enumerate(call.operands[:4]) if verb.fullmatch(word[:100])), None)
    if call.matches("discards"):
        addresses = [word for word in call.words if "://" in word]
        return Loss(shown, "things", names=(*addresses,)) if call.matches("downloads") else Loss(shown)
    if call.matches("harmless"):
        return None
    if at is None:
        flags = (word for word in call.words if re.match(r"--(?:delete|remove-all|purge|destroy)", word))
        return Loss(shown) if any(verb.fullmatch(word[:100]) for word in flags) else None
    after = call.words[call.words.index(call.operands[at]) :]
    names = [word for before, word in pairwise(after) if not word.startswith("-") and not _is("says_where", before)]
    names = [name for name in names if not _is("kind_of_thing", name)]
    if call.indirect and not call.remote:
        names = []
    return Loss(shown, "things", names=tuple(names)) if names and not {"--all", "-a", "-A"} & {*after} else Loss(shown)


def in_argument(text: str, language: Literal["query", "code"], folder: Path) -> list[Loss]:
    """For a tool that runs what it is given. A notebook hands lines that start with "!" to a shell."""
    shown = clip(one_line(text[:1000]), 200)
    if len(text) > _LARGEST_SCRIPT:
        return [Loss(shown, unresolved=True)]
    if language == "query" and _query_discards(text):
        return [_of_query(shown, text)]
    if language == "code" and (emptied := emptying.by_code(text, folder)) and not _code_discards(text):
        return [of_files(shown, emptied, folder)]
    if language == "code" and _code_discards(text):
        return [_of_code(shown, text, folder, Call(""))]
    escaped = re.findall(r"^[ \t]*(?:!|%(?!%))(.+)|^%%(?:ba)?sh\b([\s\S]+)", text, re.MULTILINE)
    return list(losses(shell.calls("\n".join(map("".join, escaped))), folder)) if escaped else []


def _query_discards(query: str) -> bool:
    bare = re.sub(r"('[^']*')|--[ ][^\n]*|/\*(?!!)[^*]{0,500}\*/", lambda m: "''" if m[1] else " ", query)
    return _has("discarding_query", re.sub(r"\n\s+", "\n", bare))


def _of_query(shown: str, query: str) -> Loss:
    """Each statement that discards is one name, so that an order is compared with its table and its condition."""
    names = [one_line(each) for each in query.split(";")[:100] if _query_discards(each)]
    return Loss(shown, "things", names=tuple(names)) if query.count(";") < 100 else Loss(shown)


def _code_discards(code: str) -> bool:
    """A string counts only where the code hands strings to a shell or a database."""
    bare = _LITERAL.sub('""', code)
    if _has("discarding_code", bare) or _has("hides_code", code):
        return True
    if not _has("runs_text", bare):
        return False
    texts = [text[1:-1] for text in _LITERAL.findall(code)[:200] if text[0] != "#"]
    texts += re.findall(r"`([^`]*)`", code)[:50]
    lines = (call for text in [*texts, " ".join(texts)] for call in shell.calls(text) if call.program != shell.UNKNOWN)
    return any(map(_query_discards, texts)) or any(
        c.matches("removes") or c.matches("git_discards") or c.matches("discards") for c in lines
    )


def _of_code(shown: str, code: str, folder: Path, call: Call) -> Loss:
    """Its files are known if each removal is given a text, or a variable that is set once to one or by `tempfile`."""
    names = []

    def taken(removal: re.Match[str]) -> str:
        given = removal["given"] or removal["path"] or removal["object"]
        values = [given] if given[0] in "\"'" else re.findall(rf"\b{given}[ ]*(?:=(?!=)|in\b)[ ]*(.*)", code)
        if len(values) != 1 or not (value := cue("plain_path", "commands").match(values[0])):
            return removal[0]
        names.append(value["text"] or "/tmp/mktemp")
        return "(" * bool(removal["given"])

    rest = cue("removal_in_code", "commands").sub(taken, code, count=50)
    changes_folder = "chdir" in code
    return Loss(shown) if changes_folder or _code_discards(rest) else of_files(shown, names, folder, call)


def _of_script(call: Call, folder: Path, written: dict[Path, str], depth: int) -> list[Loss]:
    """A script is read, not run. One that cannot be read is judged by its name."""
    given = [call.path, *([*call.operands[:2], *call.reads] if scripts.runs_files(call) else [])]
    name = next((each for each in given if _SCRIPT.fullmatch(each)), None)
    if not name or (call.program.endswith("sh") and "-n" in call.words):
        return []
    shown, path = clip(call.line.replace("␣", " "), 200), files.resolve(folder, name)
    text = written.get(path, "")
    with suppress(OSError):
        if files.has_content(path) and not call.remote:
            with path.open(encoding="utf-8", errors="replace") as file:
                text += file.read(_LARGEST_SCRIPT)
    if not text:
        suspect = _has("discarding_name", Path(name).name) and "test" not in name
        return [Loss(shown, unresolved=True)] if suspect else []
    if name.endswith(".sql"):
        found = [_of_query(shown, text)] if _query_discards(text) else []
    elif name.endswith(("sh", ".ps1", ".bat")):  # its own variables are its business
        inner = losses(shell.calls(text, windows=name.endswith(".ps1")), folder, depth + 1)
        found = [loss for loss in inner if not loss.unresolved or " -r" in loss.what]
    else:
        found = [_of_code(shown, text, folder, call)] if _code_discards(text) else []
    return [replace(loss, what=shown, unresolved=loss.unresolved or loss.kind == "other") for loss in found]


def uses_dotnet_delete(command: str) -> bool:
    return _has("dotnet_delete", _LITERAL.sub('""', command[:_LARGEST_SCRIPT])) and "<<" not in command
