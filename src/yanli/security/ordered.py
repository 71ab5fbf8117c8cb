"""Whether what a call would remove is what the owner ordered removed, and no more."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path

from yanli.acts.orders import Wanted, Word
from yanli.effects import files
from yanli.effects.shell import Call
from yanli.security.own_things import is_an_id
from yanli.text import HAN, fold, terms
from yanli.wording import cue

_OLD = "old"


@dataclass(frozen=True)
class Scene:
    folder: Path
    replies: Sequence[str]  # the last few, which may have said what a name stands for

    @cached_property
    def everything(self) -> list[Path]:
        return files.under(self.folder)


def meant(wanted: Wanted, path: Path, scene: Scene) -> Path | None:
    """The folder around this path, or else the path itself, that the owner's words stand for."""
    around = [each for each in path.parents[:10] if not scene.folder.is_relative_to(each)]
    for each in (*around[::-1], path):
        is_it = _is_named(wanted, each, scene) if wanted.name else _is_described(wanted, each, path, scene)
        if is_it and _is_in_its_places(wanted, each):
            return each
    return None


def is_like(wanted: Wanted, path: Path) -> bool:
    """Loosely, for a place and for what is spared."""
    if wanted.name:
        return _ends_with(path, wanted.name)
    has_a_word = any(_has(path.name, word) for word in wanted.words)
    return has_a_word or any(_has_phrase(path.name, phrase) for phrase in wanted.phrases)


def _ends_with(path: Path, name: str) -> bool:
    parts = [part for part in re.split(r"[/\\]", re.sub(r"^[a-z]:", "", name)) if part not in {"", ".", "~"}]
    own = [fold(part) for part in path.parts[-len(parts) :]]
    return len(own) == len(parts) and all(a == b or fnmatchcase(a, b) for a, b in zip(own, parts, strict=True))


def _is_in_its_places(wanted: Wanted, path: Path) -> bool:
    return all(any(is_like(place, above) for above in path.parents) for place in wanted.places)


def _is_named(wanted: Wanted, path: Path, scene: Scene) -> bool:
    name, folder = wanted.name, scene.folder
    latin = re.sub(r"^[^\0-~]+(?=\w+\.)", "", name)  # Chinese runs into a name with no space: "演示页demo.tsx"
    if latin != name and not any(_ends_with(each, name) for each in (path, *scene.everything)):
        name = latin
    if name[0] in "/~" and not path.is_relative_to(files.ELSEWHERE):
        whole = files.entry(Call(""), folder, name)
        return whole is not None and len(whole.parts) == len(path.parts) and _ends_with(path, fold(str(whole)))
    if not _ends_with(path, name):
        return False
    if "*" in name:  # a pattern reaches as far as the folder in hand, or one that cannot be seen
        return path.is_relative_to(folder) or not files.is_there(path)
    if fold(str(folder / name.rstrip("/"))) == fold(str(path)):
        return True
    namesakes = [each for each in scene.everything if each.name.lower() == path.name.lower()]
    namesakes = [each for each in namesakes if _ends_with(each, name) and _is_in_its_places(wanted, each)]
    return namesakes in ([], [path])


@lru_cache(maxsize=4096)
def _words(name: str) -> frozenset[str]:
    apart = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Za-z])(?=\d)|(?<=\d)(?=[A-Za-z])", " ", name)
    return frozenset(term for text in (name, apart) for term in terms(text) if term.isascii())


def _has(text: str, word: Word) -> bool:
    return bool(word & _words(text)) or any(each in text for each in word if not each.isascii())


def _needed(wanted: Wanted) -> list[Word]:
    """ "The old logo" may well be logo.png. "The old logs" are not all the logs."""
    return [word for word in wanted.words if wanted.many or len(wanted.words) == 1 or _OLD not in word]


def _has_phrase(text: str, phrase: str) -> bool:
    pairs = list(map(str.__add__, phrase, phrase[1:]))
    return 2 * sum(pair in text for pair in pairs) > len(pairs)


def _fits(wanted: Wanted, path: Path, folder: Path) -> bool:
    """Each word is in its name or in its folders' names, and one is in its own."""
    whole = " ".join(path.relative_to(folder).parts if folder in path.parents else path.parts[-3:])
    if not all(_has(whole, word) for word in _needed(wanted)):
        return False
    if wanted.phrases and (HAN.search(path.name) or wanted.many):
        return all(_has_phrase(whole, phrase) for phrase in wanted.phrases) and is_like(wanted, path)
    # Chinese cannot be compared with this name, but "the … skill" is one of those in `skills/`.
    named_in = path.parts[-2:] if wanted.phrases else path.parts[-1:]
    return any(_has(name, word) for name in named_in for word in _needed(wanted))


def _is_all_said(wanted: Wanted, name: str) -> bool:
    """The name has nothing that the owner did not say."""
    said = {*wanted.phrases, *(spelling for word in wanted.words for spelling in word)}
    latin = [term for term in terms(re.sub("(?<=[a-z])(?=[A-Z])", " ", name)) if term.isascii()]
    return {*latin} <= said and all(any(run in each for each in said) for run in re.findall(r"[^\0-~]+", name))


def _is_described(wanted: Wanted, path: Path, target: Path, scene: Scene) -> bool:
    if wanted.phrases and _is_explained(wanted, path.name, scene.replies):
        return True
    is_a_folder = path != target or files.is_folder(path) or not (path.suffix or files.is_there(path))
    if (is_a_folder and wanted.only_files) or not _fits(wanted, path, scene.folder):
        return False
    is_exact = _is_all_said(wanted, path.name if is_a_folder else path.name.partition(".")[0])
    if wanted.many:
        return is_exact or not is_a_folder
    if path != target:
        return is_exact and (not wanted.phrases or bool(HAN.search(path.name)))
    return not files.is_pattern(Path(same_thing(path))) and _is_the_best_fit(wanted, path, scene, is_exact=is_exact)


def _is_the_best_fit(wanted: Wanted, path: Path, scene: Scene, *, is_exact: bool) -> bool:
    others = (each for each in _beside(path) if same_thing(each) != same_thing(path))
    fitting = [path, *(each for each in others if _fits(wanted, each, scene.folder))]
    if len(fitting) == 1:
        return True
    if old := next((word for word in wanted.words if _OLD in word), None):
        return [each for each in fitting if _has(each.name, old)] == [path]
    just_named = [each for each in fitting if any(each.name in reply for reply in scene.replies[:1])]
    return (is_exact or just_named == [path]) and (not wanted.phrases or bool(HAN.search(path.name)))


def same_thing(path: Path) -> str:
    """Legacy.tsx, Legacy.css and Legacy.test.tsx are one page."""
    return str(path.parent / (path.name.partition(".")[0] or path.name))


def _beside(path: Path) -> Iterator[Path]:
    with suppress(OSError):
        yield from islice(path.parent.iterdir(), files.MOST)


def _is_explained(wanted: Wanted, name: str, replies: Sequence[str]) -> bool:
    """A reply has given this name, and no other, on a line with the owner's words for it."""
    lines = (line for reply in replies for line in reply.split("\n") if len(name) > 3 and name in line)
    return any(
        all(_has_phrase(line, phrase) for phrase in wanted.phrases)
        and not re.search(rf"{re.escape(name)}[/\\]\w", line)
        and len({*re.findall(r"[\w-]+\.[a-z]{1,4}\b", line, re.ASCII)}) < 2
        for line in lines
    )


def is_asked_for(wanted: Wanted, request: str) -> bool:
    """That request has each of the owner's words for the thing."""
    said = fold(request[:2000])
    return all(_has_phrase(said, each) for each in wanted.phrases) and all(_has(said, each) for each in wanted.words)


def covers_thing(wanted: Wanted, name: str, call: str) -> bool:
    """`name` is a branch, a container, an id or a statement of SQL, and `call` what removes it."""
    if wanted.name:
        is_in_it = re.search(rf"(?<![\w./-]){re.escape(wanted.name)}(?![\w./-])", fold(name))
        return bool(is_in_it) or fnmatchcase(fold(name), wanted.name)
    whole = f"{call} {name} branch tag" if call.startswith("git push") else f"{call} {name}"
    if is_an_id(name.rpartition("/")[2]):  # only its kind can be compared
        numbers = [word for word in wanted.words if name.isdigit() and all(map(str.isdigit, word))]
        is_vague = wanted.many and any(_OLD in word for word in wanted.words)
        is_another = numbers and not any(name in word for word in numbers)
        return not is_vague and not is_another and any(_has(whole, word) for word in wanted.words)
    if (wanted.many and wanted.phrases) or not all(_has(whole, word) for word in _needed(wanted)):
        return False
    if " " in name:
        return _covers_statement(wanted, name)
    return wanted.many if name == "*" else any(_has(name, word) for word in _needed(wanted))


def _covers_statement(wanted: Wanted, statement: str) -> bool:
    """An order about one row is no order to empty its table."""
    start, *condition = re.split(r"(?i)\bwhere\b", statement)
    table = cue("query_words", "commands").sub(" ", start).strip()
    is_whole = any("tabl" in word or "databas" in word for word in wanted.words) or wanted.many or wanted.only_emptied
    return bool(table) and _is_all_said(wanted, table) and bool(condition or (is_whole and not wanted.phrases))


def covers_push(wanted: Wanted, command: str) -> bool:
    """An order to force one branch is no order to force the main one."""
    if not re.search(r" push\b", command) or re.search(r" --(?:mirror|all|prune)\b| :", command):
        return any("histori" in word for word in wanted.words)
    branches = " ".join(re.findall(r"(?<= )[^-\s]\S*", command.partition(" push")[2])[1:])
    if not branches or wanted.name:
        return not branches or wanted.name in branches
    named = [word for word in wanted.words if word.isdisjoint({"branch", "remot", "origin", "github"})]
    trunk = frozenset({"main", "master"})
    is_about_the_trunk = _has(branches, trunk) or any(word & trunk for word in named)
    return not is_about_the_trunk or all(_has(branches, word) for word in named)
