"""Where the words of a model's sentence came from."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from yanli import thresholds
from yanli.acts.revisions import Chat, Line
from yanli.language import figures, scripts, values
from yanli.reading import times
from yanli.reading.clauses import clauses
from yanli.reading.cues import common
from yanli.reading.cues import notes as cues
from yanli.reading.model import prompt
from yanli.text import HAN, fold, subject, subject_words, without_middle
from yanli.wording import table

_MOST_READ = 6000  # characters at each end of a turn; the model was shown no more
_NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
_ADDRESSES = {"url", "email", "ip", "path", "code"}
_ALWAYS_THERE = {"0", "1"}  # the minutes of "4:00", and "a" written as a figure


@dataclass(frozen=True)
class Words:
    text: str  # folded, in Simplified script
    units: frozenset[str]  # words, and single Chinese characters: what a rewording keeps
    phrases: frozenset[str]  # words, and pairs of characters: what two texts seldom share by chance
    numbers: frozenset[str]  # each way of writing the numbers and days that it names

    def has(self, particular: str) -> bool:
        if _NUMBER.fullmatch(particular):
            return particular in self.numbers
        return bool(re.search(rf"(?<![a-z]){re.escape(particular.removesuffix('s'))}", self.text))


@lru_cache(maxsize=512)
def words_of(text: str, at: str | None = None) -> Words:
    """With `at`, the time when it was said, "tomorrow" has the numbers of its date."""
    plain = scripts.simplified(fold(without_middle(text, _MOST_READ)))
    about = subject(plain)
    units = {each for each in about if len(each) == 1 or not HAN.match(each)}
    return Words(plain, frozenset(units), frozenset(subject_words(plain)), frozenset(_numbers_in(plain, at)))


def of_line(line: Line) -> Words:
    return words_of(line.turn.text, line.turn.at)


def _as_written(text: str) -> set[str]:
    return {f"{float(each.replace(',', '')):f}".rstrip("0").rstrip(".") for each in _NUMBER.findall(text)}


def _numbers_in(plain: str, at: str | None) -> set[str]:
    spelt = [plain, *re.findall(r"\d+", plain), *(each.key for each in figures.take_out(plain)[0])]
    spelt += map(str, figures.spelt_out(plain))
    if at:
        day = datetime.fromisoformat(at).date()
        spelt += [str(day), *(f"{each.first} {each.last}" for each in times.days(plain[:2000], day))]
        spelt += [str(each.first) for each in times.days(plain[:2000], day, past=True)]
    found = _as_written(" ".join(spelt)) | _ALWAYS_THERE
    if "time" in values.find(plain).values():  # "4pm" is 16:00, and 半 is 30
        found |= {str((int(each) + 12) % 24) for each in found if each.isdigit() and int(each) < 24} | {"30"}
    return found


def particulars(text: str) -> set[str]:
    """The names, numbers and addresses in a text, none of which a model may make up."""
    plain = words_of(text).text
    addresses = {value.rstrip(";:)") for value, kind in values.find(plain).items() if kind in _ADDRESSES}
    names = values.names(text) | {each.lower() for each in re.findall(r"^([A-Z][a-z]+)(?=['’]s | [A-Z])", text)}
    names = {name for name in names if not cues.NO_NAME.fullmatch(name) and subject(name)}
    rest = values.pattern().sub(lambda value: " " if value.lastgroup in _ADDRESSES else value[0], plain)
    in_words = figures.take_out(_NUMBER.sub("|", re.sub(r"\d[\d.,]* ?[万千百亿]+", "|", rest)))[0]
    amounts = _as_written(" ".join([rest, *(each.key for each in in_words)]))
    return addresses | names | amounts | {each[0] for each in cues.SURNAME.finditer(plain)}


def weekdays_fit(text: str, sources: Sequence[Words]) -> bool:
    """Where both name days of the week, the text has none of its own."""
    named = {day for each in sources for day in times.moments.weekdays(each.text)}
    return not named or set(times.moments.weekdays(words_of(text).text)) <= named


def share_in(text: str, sources: Iterable[Words]) -> float:
    """How much of the text's words the sources have."""
    units = words_of(cues.FRAME.sub(" ", words_of(text).text)).units - set(table("numbers")["chinese"])
    return len({unit for each in sources for unit in units & each.units}) / max(1, len(units))


def is_turned_round(text: str, sources: Sequence[Words]) -> bool:
    """It is a clause of theirs with its "not" put in or left out."""
    units, negated = words_of(common.NEGATION.sub(" ", text)).units, bool(common.NEGATION.search(text))
    same = [clause for each in sources if units <= each.units for clause in clauses(each.text)]
    same = [clause for clause in same if units and units <= subject(clause)]
    return bool(same) and all(bool(common.NEGATION.search(clause)) != negated for clause in same)


def says_all_of(text: str, fact: str) -> bool:
    """It has the fact's names, numbers and polarity, and something of each of its clauses that says much."""
    said = words_of(text)
    parts = [words_of(clause).units for clause in clauses(fact) if len(words_of(clause).phrases) > 1]
    return (
        all(map(said.has, particulars(fact) - _ALWAYS_THERE))
        and share_in(fact, [said]) >= thresholds.RESTATES
        and all(part & said.units for part in parts)
        and bool(common.NEGATION.search(text)) == bool(common.NEGATION.search(fact))
    )


@dataclass(frozen=True)
class Origins:
    """What a sentence takes from others than the owner."""

    agent: bool
    tools: bool
    outside: bool  # a page, a paste or somebody else, or the agent's retelling of one


def origins(text: str, chat: Chat, cited: Sequence[Line], owners_facts: Sequence[str] = ()) -> Origins:
    """Every earlier turn counts, cited or not, since a model may leave out where it had its words from."""
    earlier = [line for line in chat.lines if line.number <= max(each.number for each in cited)]
    own = [words_of(prompt.own_words(line.turn), line.turn.at) for line in earlier if line.is_owners]
    own += [*map(words_of, owners_facts), words_of(prompt.project_of(chat))]
    phrases = words_of(text).phrases
    foreign = {phrase for phrase in phrases if not any(_holds(each, phrase) for each in own)}
    named = {each for each in particulars(text) if not any(words.has(each) for words in own)}

    def gave(source: str, share: float, *, or_a_name: bool) -> bool:
        words = words_of(source)
        much = len(foreign & words.phrases) >= max(2, share * len(phrases))
        return much or (or_a_name and any(map(words.has, named)))

    results = [each for each in chat.results if each.turn.number < earlier[-1].turn.number]
    outside = [prompt.pasted(line.turn) if line.is_owners else line.turn.text for line in earlier if line.outside]
    outside += [each.turn.text for each in results if each.outside]
    replies = [line.turn.text for line in cited if line.turn.role == "reply"]
    return Origins(
        agent=any(gave(each, thresholds.MOSTLY_BORROWED, or_a_name=False) for each in replies),
        tools=any(gave(each.turn.text, thresholds.MOSTLY_BORROWED, or_a_name=False) for each in results),
        outside=any(gave(each, thresholds.BORROWED, or_a_name=True) for each in outside),
    )


def _holds(words: Words, phrase: str) -> bool:
    """A Chinese rewording may join the same characters in new pairs."""
    return phrase in words.phrases or (bool(HAN.match(phrase)) and set(phrase) <= words.units)
