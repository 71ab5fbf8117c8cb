"""Removes passwords, keys, card numbers and identity numbers from text before it is stored or shortened."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from itertools import pairwise
from urllib.parse import quote

from yanli.text import sentences
from yanli.wording import table

REMOVED = "[secret removed]"
_PASSES = 8  # one label may introduce several passwords, and a pass finds the next. The limit keeps the time linear.
_LONGEST_ANSWER = 600
_KNOWN: ContextVar[Sequence[str]] = ContextVar("known secrets", default=())


def redact(text: str) -> str:
    return take_out(text)[0]


def take_out(text: str) -> tuple[str, list[str]]:
    """The text without its secrets, and those of them that are odd enough to be known again without a label."""
    data, found = table("secrets"), list[str]()
    lowered = text.lower()

    def may_match(name: str) -> bool:
        return name not in data["needs"] or any(map(lowered.__contains__, data["needs"][name]))

    sources = {name: source for name, source in data["anywhere"].items() if may_match(name)}
    sources |= data["numbers"] if _pattern("<<long_number>>").search(text) else {}
    sources |= data["in_sentences"] if may_match("in_sentences") else {}
    for _ in range(_PASSES):
        before = text
        for name, source in sources.items():
            text = _pattern(source).sub(partial(_remove, _CHECKS.get(name), found), text)
        if text == before:
            break
    odd = [each for each in found[:100] if 6 <= len(each) <= 200 and _pattern("<<odd>>").fullmatch(each)]
    return without(text, _KNOWN.get()), odd


@contextmanager
def also_removing(known: Sequence[str]) -> Iterator[None]:
    """These were given earlier in the conversation, so they need no label wherever a text is redacted meanwhile."""
    token = _KNOWN.set(known)
    try:
        yield
    finally:
        _KNOWN.reset(token)


def without(text: str, known: Sequence[str]) -> str:
    """Also as JSON, an address or a command would write them."""
    forms = {
        form for each in known for form in (each, json.dumps(each, ensure_ascii=False)[1:-1], quote(each, safe=""))
    }
    forms |= {digits for each in known if (digits := re.sub("[ -]", "", each)).isdigit()}
    for form in sorted(forms, key=len, reverse=True):
        if form.lower() in text.lower() and form not in REMOVED:
            alone = rf"(?:(?<![A-Za-z0-9])|(?<=-p)|(?<=\\n)){re.escape(form)}(?![A-Za-z0-9])"
            text = re.sub(alone, REMOVED, text, flags=re.IGNORECASE)
    return text


def answering(question: str, answer: str, *, again: bool = False) -> list[str]:
    """The secrets in an answer to the agent's question. `again`: the last message gave one, and it may have failed."""
    patterns = {name: _pattern(source) for name, source in table("secrets")["answers"].items()}
    asked = any(patterns["asks"].search(each[:400]) for each in sentences(question[-1500:])[-6:])
    if not (asked or (again and patterns["failed"].search(question[-600:]))) or len(answer) > _LONGEST_ANSWER:
        return []
    answer = patterns["handle"].sub("", answer)
    rest = answer.replace(REMOVED, " ")
    if shaped := [each[each.lastindex or 0] for each in patterns["shaped"].finditer(rest) if each.lastindex]:
        return shaped
    plain = patterns["plain"].match(answer.strip())
    return [plain[plain.lastindex or 0]] if plain and REMOVED not in answer else []


@cache
def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(_with_parts(source), re.VERBOSE | re.IGNORECASE | re.ASCII)


def _with_parts(source: str) -> str:
    return re.sub(r"<<(\w+)>>", lambda part: f"(?:{_with_parts(table('secrets')['parts'][part[1]])})", source)


def _remove(check: Callable[[str], bool] | None, found: list[str], match: re.Match[str]) -> str:
    """Replace the pattern's last group, so that the label before it stays."""
    start, end = match.span(match.lastindex or 0)
    passed_over = match.re.groups and not match.lastindex
    if passed_over or (check and not check(re.sub("[ -]", "", match.string[start:end]))):
        return match[0]
    found.append(match.string[start:end])
    return match.string[match.start() : start] + REMOVED + match.string[end : match.end()]


def _passes_luhn(number: str) -> bool:
    digits = [int(digit) for digit in reversed(number)]
    return (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0


def _is_issued_card(number: str) -> bool:
    return bool(_pattern("<<issued>>").fullmatch(number)) and _passes_luhn(number)


def _is_resident_id(number: str) -> bool:
    """China's, whose last character is an ISO 7064 MOD 11-2 check."""
    digits = [10 if each in "Xx" else int(each) for each in reversed(number)]
    return sum(digit * 2**place for place, digit in enumerate(digits)) % 11 == 1


def _is_random(word: str) -> bool:
    """It goes between digits and both cases far more often than a name in a program does. A hash has one case."""
    kinds = [(each.isupper(), each.islower()) for each in word]
    return len(set(kinds)) == 3 and sum(one != other for one, other in pairwise(kinds)) >= 0.45 * len(word)


_CHECKS = {"card": _passes_luhn, "bare_card": _is_issued_card, "resident_id": _is_resident_id, "random": _is_random}
