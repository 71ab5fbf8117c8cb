"""The people and projects that a text names, and whom a remark is about when it does not say."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, lru_cache

from yanli.acts.subjects import Introduced
from yanli.language.meaning import Meaning
from yanli.language.scripts import simplified, traditional
from yanli.reading import voice
from yanli.reading.clauses import last_question
from yanli.reading.cues import Cue
from yanli.reading.cues import subjects as cues
from yanli.store.subjects import RELATION, Kind, Subject
from yanli.store.turns import Turn
from yanli.text import HAN, one_line, plain_forms, without_middle

_READ = 1500  # characters at each end of a message
_LONGEST = 40  # characters of a name
_BURST, _PAUSE = 30, 600  # seconds: within one utterance, and within one topic
_REACH = 3  # messages in a row without them, after which "she" is nobody in particular


@dataclass(frozen=True)
class _Mention:
    start: int
    subject: Subject | None  # None for somebody who has no page


def _plain(text: str) -> str:
    return simplified(plain_forms(without_middle(text, _READ))).replace("’", "'")


@lru_cache(maxsize=64)
def _own(text: str) -> str:
    return _plain(voice.around_a_paste(voice.own(without_middle(text, _READ)))[0])


@cache
def _relations() -> dict[str, str]:
    return {word: name for name, (_, *words) in cues.RELATIONS.items() for word in " ".join(words).split()}


def _relation(found: re.Match[str]) -> str:
    return _relations()[found[found.lastgroup or 0].lower()]


def introduced(meaning: Meaning, text: str, *, at_work: bool) -> list[Introduced]:
    """In a repository, capitals and unknown words are mostly its tools, so only a relation makes a subject there."""
    text = _own(text)
    found = [_relative(each) for each in _matches((cues.RELATION,), text)]
    if at_work:
        return found
    found += [Introduced(full[2], "person", (full[0][:2],)) for full in cues.FULL_NAME.finditer(text)]
    found += [Introduced(name, "project") for name in _names(cues.PROJECT, text) if not cues.A_TRADE.fullmatch(name)]
    found += [
        Introduced(name, "person")
        for name in _names([*cues.PERSON, cues.ACTS_AS_A_PERSON], text)
        if not (HAN.match(name) and len(name) == 2 and _is_a_word(meaning, name))
    ]
    found += [Introduced(name, "project") for name in _names(cues.MAYBE_PROJECT, text) if _is_new(meaning, name)]
    people = (name for name in _names(cues.MAYBE_PERSON, text) if cues.A_NAME.fullmatch(name))
    found += [Introduced(name, "person") for name in people if not _is_a_word(meaning, name)]
    return [each for each in found if each.others or not cues.RELATION.fullmatch(each.name)]


def _names(forms: Sequence[Cue], text: str) -> Iterator[str]:
    return (found[1] for found in _matches(tuple(forms), text))


@lru_cache(maxsize=256)  # a message is read again for each fact in the turns that follow it
def _matches(forms: tuple[Cue, ...], text: str) -> tuple[re.Match[str], ...]:
    return tuple(found for form in forms for found in form.finditer(text))


def _is_a_word(meaning: Meaning, name: str) -> bool:
    return any(meaning.has_word(part) for part in {name, name[:2]})


def _is_new(meaning: Meaning, name: str) -> bool:
    """Without the models nothing tells "云栖那边" from "厨房那边"."""
    return meaning.loaded and not _is_a_word(meaning, name) and not meaning.has_word(name[-2:])


def _relative(found: re.Match[str]) -> Introduced:
    relation = _relation(found)
    if before := cues.NAME_BEFORE.search(found.string[: found.start()][-60:]):
        return Introduced(before[1], "person", (RELATION + relation,))
    if called := cues.THEIR_NAME.match(found.string, found.end()):
        return Introduced(called["name"] or called["called"] or called["beside"], "person", (RELATION + relation,))
    word = found[found.lastgroup or 0]
    name = f"My {word.lower()}" if word.isascii() else "我" + cues.RELATIONS[relation][2].split()[0]
    return Introduced(name, "person", (RELATION + relation,))


def as_named(name: str) -> Introduced | None:
    """For a name that is given as one: a note's subject, or a page's title."""
    name = one_line(re.sub(r"[][()<>]", " ", _plain(name)))
    if relation := next(filter(None, (cues.RELATION.fullmatch(my + name) for my in ("", "my ", "我"))), None):
        return _relative(relation)
    if not 1 < len(name) <= _LONGEST or cues.NOBODY.fullmatch(name):
        return None
    kind: Kind = "person" if cues.A_NAME.fullmatch(name) else "project" if cues.A_FIRM.search(name) else ""
    return Introduced(cues.A_FIRM.sub("", name), kind)


def spellings(name: str) -> list[str]:
    """For looking it up in the index."""
    words = " ".join(cues.RELATIONS[name[1:]][1:]).split() if name.startswith(RELATION) else [name]
    return list(dict.fromkeys([*words, *map(traditional, words)]))


def named_in(text: str, known: Sequence[Subject]) -> list[Subject]:
    return list(dict.fromkeys(each.subject for each in _mentions(_plain(text), known) if each.subject))


def _mentions(text: str, known: Sequence[Subject]) -> list[_Mention]:
    """In order. Of two names that overlap the longer counts, and "my sister Anu" is no other sister."""
    spans: list[tuple[int, int, Subject | None]] = []
    folded = text.lower()
    for subject, name in ((each, name) for each in known for name in each.names if name.lower() in folded):
        spans += [(*found.span(), subject) for found in _occurrences(name, text) if _is_meant(subject, found)]
    people = Counter((start, end) for start, end, each in set(spans) if each and each.kind == "person")
    spans = [(start, end, None if people[start, end] > 1 else each) for start, end, each in spans]  # two Priyas
    for found in cues.RELATION.finditer(text):
        having = [each for each in known if RELATION + _relation(found) in each.names]
        if not cues.THEIR_NAME.match(text, found.end()):
            spans.append((*found.span(), having[0] if len(having) == 1 else None))
    spans += [(*found.span(), None) for found in cues.SOMEBODY.finditer(text)]
    mentions, taken = [], list[tuple[int, int]]()
    for start, end, subject_ in sorted(spans, key=lambda span: (not span[2], span[0] - span[1])):
        beside = 0 if subject_ else 3  # "my friend Sam" and "叫闵佳的小姑娘" are one person each
        if not any(start - beside < stop and begin < end + beside for begin, stop in taken):
            taken.append((start, end))
            mentions.append(_Mention(start, subject_))
    return sorted(mentions, key=lambda each: each.start)


def _occurrences(name: str, text: str) -> Iterator[re.Match[str]]:
    """A text with no capitals at all may write a name without one. In any other, "bill" is not Bill."""
    flags = re.IGNORECASE if text == text.lower() or name == name.lower() else re.NOFLAG
    edge = r"\b" if name.isascii() else ""
    return re.finditer(f"{edge}{re.escape(name)}{edge}", text, flags | re.ASCII)


def _is_meant(subject: Subject, found: re.Match[str]) -> bool:
    """A folder may be called "shop" or "test"."""
    is_a_word = (
        subject.project and found[0].lower() == subject.name.lower() and found[0].isascii() and found[0].isalpha()
    )
    return not is_a_word or bool(cues.AFTER_A_REPOSITORY.match(found.string, found.end()))


def understood_subject(words: str, run: Sequence[Turn], known: Sequence[Subject]) -> Subject | None:
    """Whom some words of a turn are about without naming them. `run` is the conversation, up to that turn."""
    if _stands_alone(words, run):
        return None
    in_mind: list[list[Subject | None]] = []  # who was spoken of in each message, the latest first
    understood, current, last, reply = None, None, None, ""
    for turn in run:
        gap = _seconds(last, turn) if last else 0
        if gap > _PAUSE:
            in_mind, current = [], None
        if turn.role == "reply":
            reply = turn.text
            continue
        goes_on = _asks_for_more(reply, current, known) if reply else gap <= _BURST
        said = _own(turn.text) if turn.sender == "owner" else ""
        before, found, _ = said.partition(_plain(words) or "\0")
        parts = [before, found] if turn is run[-1] and before.strip() and found else [said]
        for place, part in enumerate(parts):
            mentions = _mentions(part, known)
            understood = _understood(part, mentions, in_mind, current if goes_on and not place else None)
            named = [each.subject for each in mentions]
            current = understood or _topic(part, mentions)
            in_mind = [[understood] if understood and not any(named) else named, *in_mind[:_REACH]]
        last, reply = turn, ""
    return understood


def _stands_alone(words: str, run: Sequence[Turn]) -> bool:
    """The last turn has no pronoun, answers no question and goes on with nothing. The others need not be read then."""
    if len(run) < 2:
        return False
    before, turn = run[-2:]
    if _seconds(before, turn) <= _BURST or (before.role == "reply" and last_question(before.text[-_READ:])):
        return False
    return not any(cues.PRONOUN.search(text) for text in (_own(turn.text), _plain(words)))


def _seconds(earlier: Turn, later: Turn) -> float:
    return abs((datetime.fromisoformat(later.at) - datetime.fromisoformat(earlier.at)).total_seconds())


def _asks_for_more(reply: str, current: Subject | None, known: Sequence[Subject]) -> bool:
    """On the same matter. "Anything else?" opens a new one, and so may a reply that names or lists others."""
    asked = last_question(reply[-_READ:])
    if not current or not asked or cues.ANYTHING_ELSE.search(asked) or cues.A_LIST.search(reply[-_READ:]):
        return False
    return all(each.path in {current.path, current.part_of} for each in named_in(reply, known))


def _topic(text: str, mentions: Sequence[_Mention]) -> Subject | None:
    """Of several, a project. In "my sister says that Mum…" it is not the one who says it."""
    named = list(dict.fromkeys(each.subject for each in mentions if each.subject))
    if len(named) > 1:
        named = [each for each in named if each.kind == "project"] or named[bool(cues.REPORTS.match(text)) :]
    return named[0] if len(named) == 1 else None


def _understood(
    text: str, mentions: Sequence[_Mention], in_mind: Sequence[Sequence[Subject | None]], current: Subject | None
) -> Subject | None:
    """`current` is the subject of the remark that this one continues."""
    pronoun = cues.PRONOUN.search(text)
    if pronoun and not any(each.start < pronoun.start() for each in mentions):
        for spoken_of in in_mind:
            if fitting := {each for each in spoken_of if _fits(pronoun.lastgroup or "", each)}:
                return fitting.pop() if len(fitting) == 1 else None
        return None
    return None if cues.THE_OWNER.search(text) or any(each.subject and not each.start for each in mentions) else current


def _fits(pronoun: str, subject: Subject | None) -> bool:
    if pronoun == "they" or not subject:
        return bool(subject and subject.kind != "person") == (pronoun == "they")
    genders = {cues.RELATIONS[name[1:]][0] for name in subject.names if name.startswith(RELATION)} - {""}
    return subject.kind != "project" and genders <= {pronoun}


def leaves_out_who(text: str) -> bool:
    """It opens with "she" or "他"."""
    return bool(cues.OPENS_WITH_A_PRONOUN.match(_plain(text)))


def means_this_project(text: str) -> bool:
    return bool(cues.THIS_PROJECT.search(_plain(text)))


def aliases_in(text: str) -> list[str]:
    """From a line such as "aliases: Yunqi, 云栖民宿"."""
    listed = (re.split("[,;、]", found["names"]) for found in cues.ALIASES.finditer(_plain(text)))
    return [name for names in listed for each in names if 1 < len(name := each.strip(" \"'\r")) <= _LONGEST]
