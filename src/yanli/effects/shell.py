"""The programs that a command line would start. It is parsed, and never run."""

import itertools
import re
import shlex
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Any

from yanli.effects import powershell
from yanli.wording import cue

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

UNKNOWN = "?"  # the program of a call that cannot be understood
_LONGEST, _DEEPEST, _MOST_READS = 100_000, 8, 30_000
# Each wrapper, with its options that take a value and how many plain arguments of its own come first.
_WRAPPERS = {
    **dict.fromkeys(["nohup", "time", "builtin", "command", "exec", "setsid", "busybox", "coproc"], ("", 0)),
    **dict.fromkeys(["caffeinate", "wsl", "chronic", "bunx", "uvx"], ("", 0)),
    "sudo": ("ughpCDRT", 0),
    "doas": ("u", 0),
    "env": ("uC", 0),
    "nice": ("n", 0),
    "ionice": ("cn", 0),
    "stdbuf": ("ioe", 0),
    "timeout": ("sk", 1),
    "flock": ("wE", 1),
    "chroot": ("", 1),
    "taskset": ("", 1),
    "xargs": ("InPLdEsa", 0),
    "parallel": ("jN", 0),
    "watch": ("n", 0),
    "npx": ("p", 0),
}
_WITH_VALUE = {"--from", "--with", "--python", "--project", "--package", "--user"}  # for any wrapper
_RUNNERS = {"uv", "poetry", "pipenv", "pnpm", "bundle", "conda", "npm"}
_CONTAINERS = {"docker", "podman", "kubectl", "docker-compose", "adb"}
_RUNS_ON_EACH = {"-exec", "-execdir", "-ok", "-okdir", "-x", "-X", "--exec", "--exec-batch"}  # of `find` and `fd`
_LOOKED_UP = re.compile(r"(?:\$\(|`)(?:which|command -v) ([\w.+-]+)[)`]")
# These print a few variables and functions for the shell.
_SETS_UP = re.compile(
    r"\$\((?:[\w./~-]*/)?(?:(?:py|rb|nod|go|j)env init|conda shell\.\w+ hook|micromamba shell hook|brew shellenv"
    r"|fnm env|mise activate|direnv (?:hook|export)|opam env|ssh-agent)[\w -]*\)"
)
_VARIABLE = re.compile(r"\$(\w+)|\$\{(\w+)(?::?\?[^}]{0,80})?\}")
_SET = re.compile(r"\b(\w+)\+?=|\b(?:for|read(?:[ ]-\w+)*)[ ]((?:\w+[ ]?){1,8})")
_NEW_TEMPORARY = re.compile(r"(?:\$\(|`)mktemp\b[^()`]{0,200}[)`]")
SEARCH = re.compile(r"(?:\$\(|`)((?:ls|find) [^()`$;&\n]{1,500})[)`]")  # which stands for the names that it lists
_SHELLS = {"sh", "bash", "zsh", "dash", "ksh", "fish", "ash", "su", "script", "powershell", "pwsh", "cmd"}


@dataclass(frozen=True)
class Call:
    program: str  # in lower case, without its folder
    words: tuple[str, ...] = ()  # without their quotation marks
    given: str = ""  # a here-document, or what `echo` pipes in
    piped: bool = False
    overwrites: tuple[str, ...] = ()
    appends: tuple[str, ...] = ()
    reads: tuple[str, ...] = ()
    emptied: tuple[str, ...] = ()  # by its pipeline or by a redirection around it, before it can read them
    path: str = ""  # the program as written
    indirect: bool = False  # its arguments come from elsewhere, or it runs on another machine
    remote: bool = False  # on another machine, or in a container

    @property
    def line(self) -> str:
        """A space inside an argument is no break between arguments."""
        return " ".join([self.program, *(re.sub(r"\s", "␣", word[:2000]) for word in self.words)])

    @property
    def operands(self) -> list[str]:
        return [word for word in self.words if not word.startswith("-")]

    def matches(self, pattern: str) -> bool:
        """Whether its line begins as that pattern of `data/commands.toml` says."""
        return bool(cue(pattern, "commands").match(self.line[:4000]))


def name_of(program: str) -> str:
    return re.split(r"[/\\]", program)[-1].lower().removesuffix(".exe")


def calls(command: str, depth: int = 0, *, windows: bool = False) -> list[Call]:
    """Through chains, substitutions, wrappers and inner shells."""
    # On a broken line, the parser's time and memory grow with the square of the number of these.
    operators = max(sum(map(command.count, marks)) for marks in ("(`", "|", "<", ">"))
    if len(command) > _LONGEST or depth > _DEEPEST or operators > 4000 or _is_too_much_work(command):
        return [Call(UNKNOWN, (command[:80],))]
    if windows or powershell.is_script(command):
        return [inner for call in _of_powershell(command) for inner in _unwrap(call, depth)]
    root = _parser().parse(command.encode(errors="replace")).root_node
    found = list(_walk(root))
    if root.has_error:  # cmd or a slip: take each stretch between separators as a call
        bare = re.sub(r"\"[^\"]*\"|'[^']*'", lambda quoted: re.sub(r"[\s;|&{}()]", "␣", quoted[0]), command)
        parts = (
            [word.strip("\"'").replace("␣", " ") for word in part.split()] for part in re.split(r"[;|&\n{}()]", bare)
        )
        found += [_call(words) for words in parts if words and words[0][:1] not in {"", "$", "#"}]
    return [inner for call in found for inner in _unwrap(call, depth)]


def _of_powershell(script: str) -> list[Call]:
    found: list[Call] = []  # the last first, since each stage of a pipeline has its end's files emptied
    for each in reversed(list(powershell.statements(script))):
        emptied = (*each.overwrites, *(found[-1].emptied if found and found[-1].piped else ()))[:20]
        call = replace(_call(each.words), overwrites=tuple(each.overwrites), appends=tuple(each.appends))
        found.append(replace(call, piped=each.piped, emptied=emptied))
    return found[::-1]


def as_written(command: str) -> list[tuple[tuple[str, ...], bool]]:
    """The words of each outermost command of a short line, wrappers and quotes kept, and whether it is piped into."""
    found, stack = [], [(_parser().parse(command[:2000].encode(errors="replace")).root_node, False)]
    while stack:
        node, piped = stack.pop()
        if node.type in {"command", "declaration_command"}:
            words = (each for each in node.children if not each.type.endswith("_redirect"))
            found.append((tuple(map(_text, words)), piped))
        elif node.type not in {"file_redirect", "heredoc_body"}:
            inner = enumerate(node.named_children)
            stack += reversed([(child, piped or (node.type == "pipeline" and place > 0)) for place, child in inner])
    return found


def hides_status(command: str) -> bool:
    """Whether it may succeed though a part of it fails: after a pipe, a `||` or a second statement."""
    root = _parser().parse(command[:_LONGEST].encode(errors="replace")).root_node
    statements = [node for node in root.named_children if node.type != "comment"]
    if len(statements) > 1 or root.has_error:
        return True
    while statements:
        node = statements.pop()
        if node.type in {"|", "|&", "||", ";"}:
            return True
        statements += node.children if node.type != "command" else []
    return False


def _is_too_much_work(command: str) -> bool:
    """The parser reads some long words again from each letter. A trial run ends when it has read too often."""
    source, reads = command.encode(errors="replace"), itertools.count()

    def read(offset: int, _: object) -> bytes:
        return source[offset : offset + 1024] if next(reads) < _MOST_READS else b""

    if len(source) > 2000:
        _parser().parse(read)
    return next(reads) > _MOST_READS


@cache
def _parser() -> "Parser":
    import tree_sitter
    import tree_sitter_bash

    return tree_sitter.Parser(tree_sitter.Language(tree_sitter_bash.language()))


def _walk(root: "Node") -> Iterator[Call]:
    # Each node comes with what its surroundings give it: input, and redirections.
    stack: list[tuple[Node, Call]] = [(root, Call(""))]
    variables = _Variables(_text(root))
    while stack:
        node, around = stack.pop()
        children = node.named_children
        variables.note(node)
        if node.type in {"command", "redirected_statement"}:
            around = _redirected(around, children)
        if node.type in {"command", "pipeline", "subshell", "compound_statement", "while_statement", "for_statement"}:
            teed = [name for each in children[:50] for name in _outputs(each)] if node.type == "pipeline" else []
            around = replace(around, emptied=tuple(dict.fromkeys([*around.emptied, *around.overwrites, *teed]))[:20])
        aside = Call("", emptied=around.emptied)
        if node.type == "command":
            parts = [
                each for each in children if each.type != "variable_assignment" and not each.type.endswith("_redirect")
            ]
            if words := [*(word for each in parts for word in variables.words(each)), *around.words]:
                call = _call(words)
                written: dict[str, Any] = {
                    side: tuple(variables.filled(name, node) for name in getattr(around, side))
                    for side in ("overwrites", "appends", "reads", "emptied")
                }
                yield replace(around, program=call.program, path=call.path, words=call.words, **written)
            around = aside
        elif node.type == "redirected_statement" and not node.child_by_field_name("body"):
            yield replace(around, program=":")
        elif node.type == "command_substitution":  # it has run before any file is opened
            around = Call("")
        inner = [(child, around) for child in children]
        if node.type in {"pipeline", "list"}:  # a redirection belongs to the last command
            inner = [(child, around if child == children[-1] else aside) for child in children]
        if node.type == "pipeline":
            fed = node.children[0].type in {"|", "|&"}  # it goes on from a here-document
            inner = [
                (child, _piped(given, children[n - 1]) if n else replace(given, piped=given.piped or fed))
                for n, (child, given) in enumerate(inner)
            ]
        stack += reversed(inner)


class _Variables:
    """Those that a command sets just once, to a text, a new temporary name or each word of a loop."""

    def __init__(self, command: str) -> None:
        self._times = Counter(name for found in _SET.findall(command) for name in " ".join(found).split())
        self._known: dict[str, tuple[str, int]] = {}  # each value, with the byte up to which it holds

    def note(self, node: "Node") -> None:
        if node.type not in {"variable_assignment", "for_statement"}:
            return
        name, scope = _text(node.named_children[0]), node
        values = [self.filled(_word(each), node) for each in node.children_by_field_name("value")[:21]]
        while scope.type in {"variable_assignment", "declaration_command", "list"} and scope.parent:
            scope = scope.parent
        if self._times[name] == 1 and 0 < len(values) <= 20 and scope.type != "command":
            value = values[0] if len(values) == 1 else f"{{{','.join(values)}}}"
            value = _NEW_TEMPORARY.sub(f"/tmp/mktemp-{name}", value)
            if (SEARCH.fullmatch(value) or not re.search(r"[(`]", value)) and len(value) < 1000:
                self._known[name] = value, scope.end_byte

    def filled(self, text: str, place: "Node") -> str:
        def value_of(used: re.Match[str]) -> str:
            value, end = self._known.get(used[1] or used[2], ("", 0))
            return value if place.start_byte < end else used[0]

        return _VARIABLE.sub(value_of, text) if self._known and len(text) < 4000 else text

    def words(self, node: "Node") -> list[str]:
        """Outside quotation marks, the shell splits a value at its spaces."""
        word, quotes = _word(node), {"'", '"'} & set(_text(node))
        filled = self.filled(word, node)  # in single quotation marks too, which `trap` and inner shells read again
        return [filled] if quotes or filled == word or SEARCH.fullmatch(filled) else filled.split()


def _outputs(stage: "Node") -> list[str]:
    """The files that one stage of a pipeline empties as it starts."""
    parts = stage.named_children[:50]
    if stage.type == "redirected_statement":
        return [*_redirected(Call(""), parts).overwrites, *_outputs(parts[0])]
    words = [_word(each) for each in parts] if stage.type == "command" else []
    place = next((n for n, word in enumerate(words[:4]) if word.rpartition("/")[2] == "tee"), None)
    if place is None or (place and words[0] not in _WRAPPERS) or not {"-a", "--append"}.isdisjoint(words):
        return []
    return [word for word in words[place + 1 :] if not word.startswith(("-", "/dev/"))]


def _piped(around: Call, source: "Node") -> Call:
    words = [_word(each) for each in source.named_children[:50]] if source.type == "command" else []
    return replace(around, piped=True, given=" ".join(words[1:]) if words[:1] in (["echo"], ["printf"]) else "")


def _redirected(around: Call, children: list["Node"]) -> Call:
    for child in children:
        if child.type in {"heredoc_redirect", "herestring_redirect"}:
            body = next((each for each in child.named_children if each.type == "heredoc_body"), None)
            given = _text(body) if body else _word(child.named_children[-1]) if child.named_children else ""
            around = _redirected(
                replace(around, given=given), [each for each in child.named_children if each.type == "file_redirect"]
            )
        elif child.type == "file_redirect" and (
            targets := [_word(each) for each in child.children_by_field_name("destination")]
        ):
            operator = next((each.type for each in child.children if not each.is_named), "")
            side = "appends" if ">>" in operator else "reads" if operator == "<" else "overwrites"
            if not operator.endswith("&") and (side == "reads" or not targets[0].startswith("/dev/null")):
                more: dict[str, Any] = {side: (*getattr(around, side), targets[0])}
                around = replace(around, **more)
            around = replace(around, words=(*around.words, *targets[1:]))  # arguments may follow it
    return around


def _text(node: "Node") -> str:
    return (node.text or b"")[:_LONGEST].decode(errors="replace")


def _word(node: "Node") -> str:
    text = _text(node)
    if re.match(r"[A-Za-z]:\\|\.\\", text) or not re.search(r"[\"'\\]", text):  # a Windows path keeps its backslashes
        return text
    if len(text) > 2000 and text[0] == text[-1] and text[0] in "\"'":  # shlex is slow on long words
        return text[1:-1]
    try:
        return " ".join(shlex.split(text[:4000]))
    except ValueError:
        return text


def _call(words: list[str]) -> Call:
    if found := _LOOKED_UP.fullmatch(words[0]):
        words = [found[1], *words[1:]]
    name = name_of(words[0])
    hidden = re.search(r"[$`*?]|\{.*,", name) or words[0].startswith(("$(", "`"))
    return Call(UNKNOWN if hidden else name, tuple(words if hidden else words[1:]), path=words[0])


def _become(call: Call, words: list[str], depth: int, *, indirect: bool = False) -> list[Call]:
    if not words or depth > _DEEPEST:
        return [Call(UNKNOWN, call.words[:5])] if words else [call]
    if " " in words[0].strip():
        return _inside(call, " ".join(words), depth, indirect=indirect)
    inner = _call(words)
    return _unwrap(
        replace(call, program=inner.program, path=inner.path, words=inner.words, indirect=call.indirect or indirect),
        depth + 1,
    )


def _inside(call: Call, script: str, depth: int, *, indirect: bool = False) -> list[Call]:
    far = call.indirect or indirect
    emptied = () if indirect else call.emptied  # on another machine, the same name is another file
    inner = calls(script, depth + 1, windows=call.program in {"powershell", "pwsh"})
    return [call, *(replace(each, indirect=each.indirect or far, emptied=each.emptied + emptied) for each in inner)]


def _elsewhere(found: list[Call]) -> list[Call]:
    return [replace(each, remote=True) for each in found]


def _skip_options(words: list[str], with_value: str, plain: int) -> list[str]:
    place = 0
    while place < len(words):
        word = words[place]
        if word.startswith("-"):
            place += 1 + (word in _WITH_VALUE or (len(word) == 2 and word[1] in with_value))
        elif re.match(r"\w+=", word):
            place += 1
        elif plain:
            place, plain = place + 1, plain - 1
        else:
            break
    return words[place:]


def _unwrap(call: Call, depth: int) -> list[Call]:
    program, words = call.program, list(call.words)
    inert = words[:1] in (["-v"], ["-V"]) if program == "command" else words[:1] in (["--dry-run"], ["--unregister"])
    if program in _WRAPPERS and not inert:
        return _become(
            call, _skip_options(words, *_WRAPPERS[program]), depth, indirect=program in {"xargs", "parallel"}
        )
    if program in _RUNNERS and words[:1] in (["run"], ["exec"], ["dlx"]) and (program, words[0]) != ("npm", "run"):
        return _become(call, _skip_options(words[1:], "n", 0), depth)
    if program == "eval" and _SETS_UP.fullmatch(" ".join(words)):
        return [call]
    if program in {"eval", "iex", "invoke-expression", "trap"}:
        script = " ".join(words[:1] if program == "trap" else words)
        return _inside(call, script, depth) if words else [Call(UNKNOWN, (program,))]
    if program == "git" and "foreach" in words:
        return _inside(call, " ".join(_skip_options(words[words.index("foreach") + 1 :], "", 0)), depth, indirect=True)
    if program in {"lftp", "sftp", "smbclient"}:
        script = ";".join([call.given, *(word for word in words if " " in word)])
        return [call, *_elsewhere(_inside(call, script, depth, indirect=True)[1:])]
    if program == "ssh":
        script = " ".join(_skip_options(words, "pilFoJLRD", 1)) or call.given
        return [call, *_elsewhere(_inside(call, script, depth, indirect=True)[1:])]
    if program in _CONTAINERS and (inner := _run_in_container(call)) is not None:
        return [call, *_elsewhere(_become(call, inner, depth, indirect=True))]
    if program in {"find", "fd", "fdfind"}:
        starts = [place + 1 for place, word in enumerate(words) if word in _RUNS_ON_EACH]
        return [call, *(each for n in starts[:10] for each in _become(call, words[n:], depth, indirect=True))]
    if program in _SHELLS or program in {"source", "."}:
        return _shell(call, words, depth)
    return [call]


def _run_in_container(call: Call) -> list[str] | None:
    """The words of the command that it runs there. None if it is about something else, as `docker ps` is."""
    words = list(call.words)
    leading = words[: 8 if "compose" in call.line[:20] else 3]
    if not (verb := next((word for word in leading if word in {"exec", "run", "shell"}), None)):
        return None
    if "--" in words:
        return words[words.index("--") + 1 :]
    return _skip_options(words[words.index(verb) + 1 :], "uewvpc", plain=0 if call.program == "adb" else 1)


def _shell(call: Call, words: list[str], depth: int) -> list[Call]:
    windows = call.program in {"powershell", "pwsh", "cmd"}
    if windows and any(re.fullmatch(r"-e(?:c|n\w*)?", word, re.IGNORECASE) for word in words):
        return [Call(UNKNOWN, (call.program, "-EncodedCommand"))]
    flag = next((n for n, word in enumerate(words) if cue("script_flag", "commands").fullmatch(word)), None)
    if flag is not None:
        return _inside(call, " ".join(words[flag + 1 : None if windows else flag + 2]), depth)
    if call.given:
        return _inside(call, call.given, depth)
    if (call.piped and ("-s" in words or not call.operands)) or any(word.startswith("<(") for word in words):
        return [call, Call(UNKNOWN, ("… |", call.program))]
    if windows and call.operands and not call.operands[0].lower().endswith(".ps1"):
        return _inside(call, " ".join(call.operands), depth)
    return [call]
