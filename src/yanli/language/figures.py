"""Numbers and dates, however they are spelt: 35,000, 35k, 3.5万, 三万五 and thirty-five thousand are one figure."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from itertools import accumulate
from typing import Literal

from yanli.language import values
from yanli.wording import table

_ID = 7  # digits. A phone number keeps its last seven, with or without its codes
_WHOLE_ID = 10
_NO_FIGURES = {"url", "email", "ip", "path"}
_MOST_WORDS = 24  # in one number


@dataclass(frozen=True)
class Figure:
    kind: Literal["amount", "date", "id"]
    key: str  # "35000", "07-16", or an id's last digits
    whole: str = field(default="", compare=False)  # an id with all its digits


def take_out(text: str) -> tuple[set[Figure], str]:
    """The figures of a folded text in Simplified script, and the rest of it. Years and small numbers are no figures."""
    found: set[Figure] = set()

    def take(figures: Iterable[Figure], match: re.Match[str]) -> str:
        found.update(mine := set(figures))
        return " | " if mine else match[0]

    text = values.pattern().sub(lambda value: " | " if value.lastgroup in _NO_FIGURES else value[0], text)
    for pattern in _dates():
        text = pattern.sub(lambda match: take(_days(match), match), text)
    text = re.sub(r"\d?\d:\d\d|(?<!\d)(?:19|20)\d\d ?年|\b(?:in|since) (?:19|20)\d\d\b", " | ", text)
    return found, _runs().sub(lambda match: take(_figures(match[0]), match), text)


def amount(text: str) -> Decimal:
    """Of a folded text in Simplified script that is one amount: "$40,000.00", "40k", "4万"."""
    return _amount(_word().findall(text))


def spelt_out(text: str) -> set[Decimal]:
    """Every number that a folded text may be read to have, however small."""
    runs = [_word().findall(run[0]) for run in _runs().finditer(text)]
    found = {_amount(words) for words in runs} | {_amount([word]) for words in runs for word in words}
    found |= {amount(run) for run in re.findall("[零一二两三四五六七八九十]{2,4}", text)}
    return found | {Decimal(_ordinals()[word]) for word in re.findall("[a-z]+", text) if word in _ordinals()}


def _figures(run: str) -> Iterator[Figure]:
    for digits in _readings(run):
        if len(digits) >= _ID and not digits.endswith("000") and len(set(digits)) > 2:
            yield Figure("id", digits[-_ID:], digits)
        elif len(digits) > 2 and digits.strip("0"):
            yield Figure("amount", digits)


def spellings(figure: Figure) -> set[str]:
    """Something that each usual way of writing it has in it, to look up in a keyword index."""
    words = table("numbers")
    if figure.kind == "date":
        month, day = map(int, figure.key.split("-"))
        names = [name for name, number in table("dates")["months"].items() if number == month and name.isascii()]
        days = [str(day), f"{day}{ {1: 'st', 2: 'nd', 3: 'rd', 31: 'st'}.get(day if day > 30 else day % 20, 'th') }"]
        found = {form for name in names for d in days for form in (f"{name} {d}", f"{d} {name}", f"{d} of {name}")}
        chinese = "月".join(_in_words(each, "zh").removeprefix("一" * (each > 9)) for each in (month, day))
        return found | {figure.key, f"{month}/{day}", f"{day}/{month}", f"{month}月{day}", chinese}
    digits = figure.whole or figure.key
    end = digits[-4:]
    found = {digits, " ".join(end), "".join(words["chinese"][int(digit)] for digit in end)}
    found.add(" ".join(words["english"].split()[int(digit)] for digit in end))
    if figure.kind == "id":
        local = {digits[-length:] for length in range(_ID, 12)}
        found |= {code + each for each in local for code in ("", "0", "1", "44", "86")}
        return found | {end, digits[-5:], digits[-6:], f"{digits[-6:-3]} {digits[-3:]}", f"{end[:2]} {end[2:]}"}
    number = int(digits)
    for name, scale in _scales().items():
        if scale >= 1000 and number >= scale and not number % (scale // 100):
            count = f"{number / scale:g}"
            found |= {f"{count}{name}", f"{count} {name}", count.replace(".", name)} - {count}
    # Speech drops the last unit of 三万五千, and says "a hundred" for "one hundred".
    chinese = re.sub("^一(?=十)|(?<=[万千百].)[千百十]$", "", _in_words(number, "zh"))
    english = _in_words(number, "en").removeprefix("one ")
    found |= {chinese, re.sub("二(?=[万千百])", "两", chinese), re.sub("^二", "两", chinese)}
    return found | {f"{number:,}", english, re.sub(r"hundred (?!thousand|million)", "hundred and ", english)}


def _in_words(number: int, language: str) -> str:
    words, gap = table("numbers"), " " if language == "en" else ""
    for name, scale in words["scales"][language].items():
        if number >= scale:
            count, rest = divmod(number, scale)
            zero = "零" if language == "zh" and rest < scale // 10 else ""
            return gap.join([_in_words(count, language), name, *([zero + _in_words(rest, language)] if rest else [])])
    if number < 20:
        return str((words["english"].split() if language == "en" else words["chinese"])[number])
    return f"{words['tens'].split()[number // 10 - 2]} {_in_words(number % 10, 'en')}".removesuffix(" zero")


@cache
def _numbers() -> dict[str, Decimal]:
    words = table("numbers")
    found = {word: n for names in (words["english"].split(), words["chinese"]) for n, word in enumerate(names)}
    found |= {word: 20 + 10 * n for n, word in enumerate(words["tens"].split())}
    return {word: Decimal(number) for word, number in (found | words["others"]).items()}


@cache
def _ordinals() -> dict[str, int]:
    return {word: n for n, word in enumerate(table("numbers")["ordinals"].split(), 1)} | {"thirtieth": 30}


@cache
def _scales() -> dict[str, int]:
    return {name: scale for names in table("numbers")["scales"].values() for name, scale in names.items()}


def _any_of(*words: str) -> str:
    latin = "|".join(sorted(filter(str.isascii, words), key=len, reverse=True))
    return "|".join([f"(?<![a-z])(?:{latin})(?![a-z])", *(word for word in words if not word.isascii())])


@cache
def _word() -> re.Pattern[str]:
    digits = r"\d{1,3}(?:,\d{3}){1,5}(?!\d)(?:\.\d{1,4})?|(?<![\d.])\d{1,9}\.\d{1,3}(?!\.?\d)|\d{1,24}"
    return re.compile(f"{digits}|{_any_of(*_numbers(), *_scales(), 'point', '点')}", re.ASCII)


@cache
def _runs() -> re.Pattern[str]:
    word = _word().pattern
    no_start = _any_of(*table("numbers")["scales"]["short"], "point", *"点百千万亿")  # 万一 and 千万别 are no numbers
    gap = (
        r"(?: and a | and | of a | a |(?<=[a-z]), |[多余几来](?=[万亿])|\.(?=\d)|(?<!\d[kwm])(?<![万千])[ ()–—-]{1,3}|)"
    )
    return re.compile(f"(?!{no_start})(?>{word})(?:{gap}(?>{word})){{0,{_MOST_WORDS}}}", re.ASCII)


@cache
def _dates() -> list[re.Pattern[str]]:
    month = _any_of(*filter(str.isascii, table("dates")["months"]))
    named = rf"\d\d?(?!\d|,\d{{3}})(?:st|nd|rd|th)?|(?:twenty[ -]|thirty[ -])?(?:{_any_of(*_ordinals())})"
    chinese = r"\d\d?|[一二三四五六七八九十]{1,3}"
    year = r"(?:,? (?:19|20)\d\d\b)?"
    sources = [
        r"(?<![\d-])(?:19|20)\d\d[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)",
        r"(?<![\d/])(?P<either>\d\d?/\d\d?)(?:/\d{2,4})?(?![\d/])",
        rf"(?P<month>{chinese}) ?月 ?(?P<day>{chinese})(?![\d万千百kw]|[.,]\d)",
        rf"(?P<month>{month})\.? (?:the )?(?P<day>{named}){year}",
        rf"(?<!\d)(?P<day>{named})(?: of)? (?P<month>{month}){year}",
    ]
    return [re.compile(source, re.ASCII) for source in sources]


def _days(match: re.Match[str]) -> Iterator[Figure]:
    def number(text: str) -> int:
        words = re.findall(r"\d+|[a-z]+", text)
        ordinal = sum(_ordinals().get(word, 0) for word in words)
        return int(table("dates")["months"].get(text, 0) or ordinal + amount(text))

    if either := match.groupdict().get("either"):
        first, second = map(int, either.split("/"))
        pairs = [(first, second), (second, first)]
    else:
        pairs = [(number(match["month"]), number(match["day"]))]
    yield from (Figure("date", f"{month:02}-{day:02}") for month, day in pairs if 0 < month < 13 and 0 < day < 32)


def _readings(run: str) -> Iterator[str]:
    """A run may be one amount, several, or the digits of one number in groups."""
    words: list[str] = _word().findall(run)
    groups: list[list[str]] = []
    for before, word in zip(["", *words], words, strict=False):
        if groups and _goes_on(groups[-1], before, word):
            groups[-1].append(word)
        else:
            groups.append([word])
    amounts = [group[0] if len(group) == 1 and group[0].isdigit() else str(int(_amount(group))) for group in groups]
    yield "".join(amounts)
    yield from (digits for digits in accumulate(amounts) if len(digits) >= _WHOLE_ID)  # another number may follow it
    # The groups of a phone number are no amounts, as the ends of "30000-35000" are.
    is_phone = len("".join(amounts)) >= _ID and re.fullmatch(r"[\d ()–—.-]+", run)
    is_range = all(each.endswith("00") for each in amounts)
    yield from (each for each in amounts if is_range or not is_phone or len(each) >= _ID)


def _goes_on(group: list[str], before: str, word: str) -> bool:
    """Whether a word belongs to the amount before it, as "five" does after "thirty" and not after "four"."""
    if word in _scales() or word in {"half", "point", "点"} or group[-1] in {"point", "点"} or "点" in group[-2:]:
        return True
    if before in _scales() or (before == "零" and len(group) > 1):
        return True
    return before.endswith("ty") and 0 < _numbers().get(word, 0) < 10


def _amount(words: list[str]) -> Decimal:
    parts: list[Decimal] = []
    place = Decimal(1)  # under 1 after a decimal point
    for word in words:
        if scale := _scales().get(word):
            smaller = [part for part in parts if part < scale]
            parts, place = (
                [*(part for part in parts if part >= scale), (sum(smaller) or Decimal(1)) * scale],
                Decimal(1),
            )
        elif word in {"point", "点"}:
            place = Decimal("0.1")
        else:
            number = _numbers()[word] if word in _numbers() else Decimal(word.replace(",", ""))
            parts.append(number * place)
            place = place / 10 if place < 1 else place
    if len(words) > 1 and len(words[-1]) == len(words[-2]) == 1 and words[-1] not in _scales() and parts:
        parts[-1] *= _scales().get(words[-2], 10) // 10  # the 五 of 三万五 is five thousand
    return sum(parts, Decimal(0))
