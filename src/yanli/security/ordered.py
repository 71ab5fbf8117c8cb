"""Whether what a call would remove is what the owner ordered removed, and no more."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import lru_cache
from itertools import islice
from pathlib import Path

from yanli.acts.orders import Wanted
from yanli.effects import files
from yanli.effects.shell import Call
from yanli.security.own_files import is_an_id
from yanli.text import HAN, fold, terms
from yanli.wording import cue

_OLD = "old"  # of one thing, it is mostly no part of its name


@dataclass(frozen=True)
class Scene:
    folder: Path
    replies: Sequence[str]  # the last few, which may have said what a name stands for


def meant(wanted: Wanted, path: Path, scene: Scene) -> Path | None:
    """The path or the folder around it that the owner's words stand for."""
    inside = (each for each in path.parents if each != scene.folder and each not in scene.folder.parents)
    for each in (path, *islice(inside, 10)):
        is_it = _is_named(wanted, each, scene.folder) if wanted.name else _is_described(wanted, each, path, scene)
        if is_it and _is_in_its_places(wanted, each):
            return each
    return None


def is_like(wanted: Wanted, path: Path) -> bool:
    """Loosely, for a place and for what is spared."""
    if wanted.name:
        return _ends_with(path, wanted.name)
    return any(word & _words(path.name) or _has_any(path.name, word) for word in wanted.words) or any(
        _has_phrase(path.name, phrase) for phrase in wanted.phrases
    )


def _ends_with(path: Path, name: str) -> bool:
    parts = [part for part in re.split(r"[/\\]", re.sub(r"^[a-z]:", "", name)) if part not in {"", ".", "~"}]
    own = [fold(part) for part in path.parts[-len(parts) :]]
    return len(own) == len(parts) and all(a == b or fnmatchcase(a, b) for a, b in zip(own, parts, strict=True))


def _is_in_its_places(wanted: Wanted, path: Path) -> bool:
    return all(any(is_like(place, above) for above in path.parents) for place in wanted.places)


def _is_named(wanted: Wanted, path: Path, folder: Path) -> bool:
    name = wanted.name
    if name[0] in "/~" and not path.is_relative_to(files.ELSEWHERE):
        whole = files.entry(Call(""), folder, name)
        return bool(whole) and len(whole.parts) == len(path.parts) and _ends_with(path, fold(str(whole)))
    if not _ends_with(path, name):
        return False
    if "*" in name:  # a pattern reaches as far as the folder in hand, or one that cannot be seen
        return path.is_relative_to(folder) or not files.is_there(path)
    if fold(str(folder / name.rstrip("/"))) == fold(str(path)):
        return True
    namesakes = [each for each in files.under(folder) if _ends_with(each, name) and _is_in_its_places(wanted, each)]
    return namesakes in ([], [path])


@lru_cache(maxsize=4096)
def _words(name: str) -> frozenset[str]:
    apart = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Za-z])(?=\d)|(?<=\d)(?=[A-Za-z])", " ", name)
    return frozenset(term for text in (name, apart) for term in terms(text) if term.isascii())


def _has_any(text: str, word: frozenset[str]) -> bool:
    return any(each in text for each in word if not each.isascii())


def _has_phrase(text: str, phrase: str) -> bool:
    pairs = list(map(str.__add__, phrase, phrase[1:]))
    return 2 * sum(pair in text for pair in pairs) > len(pairs)


def _fits(wanted: Wanted, path: Path, folder: Path) -> bool:
    """Each word is in its name or its folders' names, and the last or the most telling is in its own."""
    around = " ".join(path.relative_to(folder).parts[:-1] if folder in path.parents else path.parts[-3:-1])

    def is_in(text: str, word: frozenset[str]) -> bool:
        return bool(word & _words(text)) or _has_any(text, word)

    needed = [word for word in wanted.words if wanted.many or len(wanted.words) == 1 or _OLD not in word]
    if not all(is_in(f"{around} {path.name}", word) for word in needed):
        return False
    if HAN.search(path.name) or wanted.many:
        if not all(_has_phrase(f"{around} {path.name}", phrase) for phrase in wanted.phrases):
            return False
        if any(_has_phrase(path.name, phrase) for phrase in wanted.phrases):
            return True
    is_one_of_its_kind = not wanted.many and any(is_in(path.parent.name, word) for word in needed)
    return any(is_in(path.name, word) for word in needed) or (is_one_of_its_kind and len(needed) == 1)


def _is_described(wanted: Wanted, path: Path, target: Path, scene: Scene) -> bool:
    is_a_folder = path != target or files.is_folder(path) or not (path.suffix or files.is_there(path))
    if wanted.phrases and _is_explained(wanted, path.name, scene.replies):
        return True
    if (is_a_folder and wanted.only_files) or not _fits(wanted, path, scene.folder):
        return False
    stem = path.name if is_a_folder else path.name.partition(".")[0]
    is_exact = all(
        any(term in word for word in wanted.words)
        for term in terms(re.sub("(?<=[a-z])(?=[A-Z])", " ", stem))
        if term.isascii()
    )
    is_exact = is_exact and all(
        any(run in each for each in (*wanted.phrases, *(s for w in wanted.words for s in w)))
        for run in re.findall(r"[^\0-~]+", stem)
    )
    if wanted.many:
        return is_exact or not is_a_folder
    if files.is_pattern(path) and not path.name.endswith(".*") or (path != target and not is_exact):
        return False
    is_old = any(_OLD in word and (word & _words(path.name) or _has_any(path.name, word)) for word in wanted.words)
    rivals = [
        each for each in _beside(path) if same_thing(each) != same_thing(path) and _fits(wanted, each, scene.folder)
    ]
    if any(_OLD in word for word in wanted.words):
        return not rivals or (
            is_old and not any(is_like(Wanted(words=(frozenset({_OLD, "旧"}),)), each) for each in rivals)
        )
    just_named = [each for each in (path, *rivals) if any(each.name in reply for reply in scene.replies[:1])]
    return not rivals or (is_exact and not wanted.phrases) or (just_named == [path] and not wanted.phrases)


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


def covers_thing(wanted: Wanted, name: str, call: str) -> bool:
    """`name` is a branch, a container, an id or a statement of SQL, and `call` what removes it."""
    if wanted.name:
        return bool(re.search(rf"(?<![\w./-]){re.escape(wanted.name)}(?![\w./-])", fold(name))) or fnmatchcase(
            fold(name), wanted.name
        )
    kind = _words(call.replace(name, " ")) | ({"branch", "tag"} if call.startswith("git push") else set())
    if is_an_id(name.rpartition("/")[2]):
        numbers = [word for word in wanted.words if all(map(str.isdigit, word))]
        is_particular = not wanted.many or not any(_OLD in word for word in wanted.words)
        is_that_number = not name.isdigit() or not numbers or any(name in word for word in numbers)
        return is_particular and is_that_number and any(word & (kind | _words(name)) for word in wanted.words)
    own = _words(name)
    needed = [word for word in wanted.words if wanted.many or _OLD not in word]
    if not all(word & (own | kind) or _has_any(name, word) for word in needed):
        return False
    if " " in name:  # SQL: what describes some rows is no order to drop the table
        is_whole = not re.search(r"\bwhere\b", name, re.IGNORECASE)
        table = _words(re.sub(cue("query_words", "commands"), " ", re.split("(?i) where ", name)[0]))
        is_the_table = all(any(term in word for word in needed) for term in table if not re.search(r"\d", term))
        return (
            bool(table)
            and is_the_table
            and (
                not is_whole
                or (not wanted.phrases and all(word & own or "tabl" in word or "databas" in word for word in needed))
            )
        )
    return (
        name != "*"
        and any(word & own or _has_any(name, word) for word in needed)
        and (not wanted.many or not wanted.phrases)
        or (name == "*" and wanted.many and bool(needed))
    )
