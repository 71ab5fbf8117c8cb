"""The things that a phrase names or describes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from yanli.acts.orders import Wanted, Word
from yanli.reading.cues import orders as cues
from yanli.text import CJK, HAN, terms
from yanli.wording import table

_MOST = 30
BULLET = re.compile(r"\s*(?:[-*•]|\d+[.)])[ ]+")
# A name in Chinese has no space before it, so it starts after the last of these.
_BEFORE_A_NAME = re.compile(r"^.*(?:[把将將的和跟与與、]|[这這那][个個份张張]|[帮幫]我|一下|^[了掉])")


@cache
def _glossary(*parts: str) -> dict[str, Word]:
    """By what is said."""
    lines = (
        line.split(":") for part in parts or table("glossary") for line in table("glossary")[part].strip().split("\n")
    )
    return {
        _stem(word): frozenset({_stem(word), *map(_stem, spelt.split())})
        for said, spelt in lines
        for word in said.split()
    }


@cache
def _known_chinese() -> re.Pattern[str]:
    known = sorted(filter(HAN.search, _glossary()), key=len, reverse=True)
    # One character is a word only at the end, or before a word that we know.
    longer = "|".join(word for word in known if len(word) > 1)
    single = "".join(word for word in known if len(word) == 1)
    return re.compile(f"({longer}|[{single}](?=\\W|$|[都也给給]|{longer}))")


def _stem(word: str) -> str:
    return word if HAN.search(word) else "".join(terms(word))


def of(phrase: str, *, many: bool = False, strictly: bool = True) -> list[Wanted]:
    """Nothing for what is vague, or only a part of a file. What is spared is not read so `strictly`."""
    found = []
    parts = [part for part in cues.AND.split(phrase)[:_MOST] if part.strip()]
    for part in parts:
        thing, *places = _with_places(part)
        wanted = _one(thing, many or bool(cues.MANY.search(thing)), strictly)
        if wanted is None or not strictly:
            found += [wanted] if wanted else []
            continue
        inside = [_one(place, False, False) for place in places if not cues.ANY_PLACE.fullmatch(place)]
        wanted = replace(wanted, places=tuple(each for each in inside if each and is_something(each)))
        if not is_something(wanted) and wanted.many and wanted.places:  # "everything in tmp"
            wanted = replace(wanted.places[0], places=wanted.places[1:], age=wanted.age)
        found.append(wanted)
    if strictly and len(found) > 1:  # in "a.txt and b.txt from docs", both are there
        shared = found[0].places if HAN.search(phrase) else found[-1].places
        found = [replace(each, places=each.places or shared) for each in found]
    return [each for each in found if is_something(each)]


def is_something(wanted: Wanted) -> bool:
    return bool(wanted.name or wanted.words or wanted.phrases)


def _with_places(phrase: str) -> list[str]:
    """The thing first, and then each place from the nearest."""
    hidden = cues.QUOTED.sub(lambda quoted: "x" * len(quoted[0]), cues.AGE.sub(lambda age: "x" * len(age[0]), phrase))
    breaks = list(cues.PLACE.finditer(hidden))
    starts, ends = [0, *(each.end() for each in breaks)], [*(each.start() for each in breaks), len(phrase)]
    parts = [phrase[start:end] for start, end in zip(starts, ends, strict=True)]
    return parts[::-1] if any(each["first"] for each in breaks) else parts


def _one(phrase: str, many: bool, strictly: bool) -> Wanted | None:
    age = cues.AGE.search(phrase)
    phrase = cues.AGENTS_OWN.sub(" ", cues.AGE.sub(" ", phrase))
    wanted = Wanted(many=many, only_files=bool(cues.FILES.search(phrase)), age=age[age.lastindex or 0] if age else "")
    name, start, end = next(names_in(phrase), ("", 0, 0))
    rest = f"{phrase[:start]} {phrase[end:]}"
    if strictly and (
        cues.A_PART.search(rest) or (cues.VAGUE.search(rest) and (many or not name) and not cues.ONE.search(rest))
    ):
        return None
    if name:
        is_an_ending = re.fullmatch(r"\.\w{1,5}", name) and (many or re.search(r"\bfiles\b|文件|结尾|后缀", rest))
        belongs = re.match(r"[ `\"']*的[ ]*(\S+)", phrase[end:])  # "a.txt 的备份" is not a.txt
        is_another_thing = belongs and cues.FILLER.sub("", belongs[1]).strip(" ,.。")
        if strictly and (is_another_thing or cues.SAYS_MORE.match(phrase, end)):
            return None
        return replace(wanted, name=f"*{name}" if is_an_ending else name, only_files=False)
    return _described(wanted, phrase)


def _described(wanted: Wanted, phrase: str) -> Wanted:
    words, phrases = list[Word](), list[str]()
    pieces = _known_chinese().split(re.sub("(?<=[旧老])(?=的|文件)", "版", phrase))  # every other one is a known word
    bare = " ".join(piece if place % 2 else cues.FILLER.sub(" ", piece) for place, piece in enumerate(pieces))
    for run in re.findall(rf"[{CJK}]+|[a-z0-9]+", bare)[:_MOST]:
        if _stem(run) in _glossary() or run.isascii():
            words.append(_glossary().get(_stem(run), frozenset({_stem(run), _stem(run.removesuffix("s"))})))
        elif len(run) > 1:
            phrases.append(run)
    wanted = replace(wanted, words=tuple(words), phrases=tuple(phrases))
    if HAN.search(phrase):  # which has no plural
        return replace(wanted, many=wanted.many or (is_a_class(wanted) and not cues.ONE.search(phrase)))
    return replace(wanted, many=wanted.many or bool(re.search(r"[a-z]{2}[^su\W]s\W*$", phrase)))


def is_a_class(wanted: Wanted) -> bool:
    """Logs, screenshots, PDFs."""
    return any(
        word in _glossary("kinds").values() or (any(map(cues.ENDING.fullmatch, word)) and len(word) <= 2)
        for word in wanted.words[-1:]
    )


def names_in(text: str) -> Iterator[tuple[str, int, int]]:
    """Each path, with where it starts and ends."""
    quoted = [each for each in cues.QUOTED.finditer(text) if cues.NAME.search(each[1]) or " " not in each[1]]
    for each in quoted:
        if not re.match(r"(?:rm|git|del|remove-item|sudo) ", each[1]):
            yield each[1].strip(), *each.span()
            text = text[: each.start()] + " " * len(each[0]) + text[each.end() :]
    for each in re.finditer(rf"[\w./~-]*[{CJK}][\w./-]*?\.[a-z][a-z0-9]{{0,4}}(?![a-z0-9.])", text[:2000]):
        name = _BEFORE_A_NAME.sub("", each[0])
        if HAN.search(name):
            yield name, each.end() - len(name), each.end()
            text = text[: each.start()] + " " * len(each[0]) + text[each.end() :]
    for each in cues.NAME.finditer(text):
        yield each[0].rstrip("."), *each.span()


def says_nothing(phrase: str) -> bool:
    return not re.search(r"\w", cues.FILLER.sub(" ", cues.NOT_NEEDED.sub(" ", phrase)))


def continuing(others: Sequence[str]) -> Iterator[str]:
    """The clauses and lines of a list: names, and nothing else."""
    for clause in others:
        clause = cues.AFTERWARDS.split(BULLET.sub("", clause, count=1) if BULLET.match(clause) else clause)[0]
        rest = cues.NAME.sub(" ", clause)
        if rest == clause or not says_nothing(cues.AND.sub(" ", rest)):
            return
        yield clause


def spoken_of(line: str) -> list[str]:
    """The names that it speaks of, and not the places where they are or the files that they are copies of."""
    return [
        name
        for name, start, end in names_in(line)
        if not cues.NOT_THE_THING.search(line[:start]) and not cues.NOT_THE_THING_AFTER.match(line, end)
    ]
