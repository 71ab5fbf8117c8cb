"""Reading the training text. README.md gives its formats."""

import random
import sys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import get_args

from opencc import OpenCC

from yanli.events import Kind
from yanli.reading.cues.posts import ABOUT_A_PERSON
from yanli.reading.labels import OF_MESSAGES, shortened
from yanli.reading.utterance import opening, said_before
from yanli.text import language_of, sentences, subject, terms

HERE = Path(__file__).parent
SUBJECTS = (*OF_MESSAGES, "replies", "updates")
_SIGNALS = frozenset(get_args(Kind))
# Single messages were labelled without these.
_OF_CONVERSATIONS = frozenset({"leans", "personal", "persona", "invented", "foreign"})
_ABSENT = "== absent from conversations:"
_IN_TRADITIONAL = 8  # one Chinese example in so many is learnt in both scripts


@dataclass(frozen=True)
class Example:
    text: str  # a pair is "earlier => later"
    labels: frozenset[str]
    known: frozenset[str]  # the labels that it says anything about
    after: str = ""  # what was said just before

    def fold(self, folds: int) -> int:
        """Pairs with the same first message stay together, as do the two scripts."""
        return zlib.crc32(_converter("t2s").convert(self.text.split(" => ")[0]).encode()) % folds


@cache
def read(name: str) -> list[Example]:
    listed, absent = _listed(name)
    known = frozenset(label for labels in listed.values() for label in labels)
    if name == "updates":
        listed = _unrelated(list(listed)) | listed
    found = [Example(text, labels, known) for text, labels in listed.items()]
    if name == "messages":
        found = [*map(_alone, found), *(_with_known(each, known) for each in conversations())]
    elif name == "posts":
        found += [Example(text, frozenset(), known) for text in _ordinary_replies()]
    elif absent:
        found += [
            replace(each, labels=frozenset(), known=absent) for each in conversations() if "other" not in each.labels
        ]
    found = [replace(each, text=shortened(each.text)) for each in found] if name != "updates" else found
    chinese = [each for each in found if language_of(each.text) == "zh" and "foreign" not in each.labels]
    convert = _converter("s2tw").convert
    return found + [replace(e, text=convert(e.text), after=convert(e.after)) for e in chinese[::_IN_TRADITIONAL]]


def labels_of(name: str) -> list[str]:
    return sorted({label for each in read(name) for label in each.labels})


@cache
def _converter(direction: str) -> OpenCC:
    return OpenCC(direction)


def _lines(folder: str) -> Iterator[str]:
    for path in sorted((HERE / folder).glob("*.txt")):
        yield from filter(str.strip, path.read_text(encoding="utf-8").splitlines())


def _listed(name: str) -> tuple[dict[str, frozenset[str]], frozenset[str]]:
    """Each example with its labels, and the labels that no ordinary turn of a conversation has."""
    examples: dict[str, frozenset[str]] = {}
    labels = absent = frozenset[str]()
    for line in _lines(name):
        if line.startswith(_ABSENT):
            absent |= set(line.removeprefix(_ABSENT).split())
        elif line.startswith("== "):
            labels = _with_signal(set(line.split()[1:]) - {"none"})
        else:
            examples[line.replace("\\n", " ").strip()] = labels
    return examples, absent


def _ordinary_replies() -> list[str]:
    """Some of the agent's sentences. They were said in private, so those about somebody may well disclose."""
    said = [line.removeprefix("agent:") for line in _lines("conversations") if line.startswith("agent:")]
    found = [each for text in [*said, *_listed("replies")[0]] for each in sentences(text.replace("\\n", " "))]
    return [each for each in found if not ABOUT_A_PERSON.search(each)][::8]


def _with_signal(labels: set[str]) -> frozenset[str]:
    return frozenset(labels | ({"signal"} if labels & _SIGNALS else set()))


def _alone(example: Example) -> Example:
    """What is worth keeping is neither invented nor foreign, whatever else is unknown of it."""
    return replace(example, known=example.known | {"foreign"} | ({"invented"} if example.labels else set()))


def _with_known(example: Example, of_messages: frozenset[str]) -> Example:
    if "foreign" in example.labels:
        return replace(example, known=frozenset({"foreign"}))
    known = of_messages | _OF_CONVERSATIONS
    if unknown := example.labels - known - {"other"}:
        sys.exit(f"{example.text}: unknown label {set(unknown)}. training/README.md lists the labels.")
    if "lasting" not in example.labels:
        known -= {"leans", "personal"}
    if "other" in example.labels:
        known -= {"task", "signal", *_SIGNALS}
    return replace(example, labels=example.labels & known, known=known)


@cache
def conversations() -> list[Example]:
    """Each of the owner's turns, with what came before it."""
    found, owner, agent, pretending = list[Example](), "", "", False
    for line in _lines("conversations"):
        head, _, text = (part.strip() for part in line.replace("\\n", " ").partition(":"))
        speaker, *labels = head.split()
        if speaker == "==":
            owner, agent, pretending = "", "", False
        elif speaker == "agent":
            agent = text
        elif speaker == "more":
            found.append(Example(text, _with_signal(set(labels)), frozenset(), opening(owner)))
            owner = f"{owner} {text}"
        else:
            # Deep in a role-play, the last two turns do not show that "I'm a dentist" is invented.
            if not (pretending and "invented" in labels):
                found.append(Example(text, _with_signal(set(labels)), frozenset(), said_before(owner, agent)))
            owner, agent, pretending = text, "", "invented" in labels
    return found


def _unrelated(pairs: list[str]) -> dict[str, frozenset[str]]:
    """In use, most pairs have nothing to do with each other, or only a turn of phrase in common."""
    chance, found = random.Random(0), list[tuple[str, str]]()
    messages = _listed("messages")[0].items()
    tastes = [text for text, labels in messages if "preference" in labels and "correction" not in labels]
    for language in ("en", "zh"):
        halves = [pair.split(" => ") for pair in pairs if language_of(pair) == language]
        words = {text: set(terms(text)) for text in tastes if language_of(text) == language and len(text) < 140}
        firsts = [first for first, _ in halves] + sorted(words)
        # A bare "sorry, 5D" could follow anything, so it is no example of an unrelated change.
        changes = [second for _, second in halves if len(subject(second)) > (3 if language == "en" else 9)]
        found += [(chance.choice(firsts), chance.choice(changes)) for _ in range(2500)]
        for first in chance.sample(sorted(words), 600):
            rivals = chance.sample(sorted(words), chance.choice((1, 10, 100)))
            found.append((first, max(rivals, key=lambda text: len(words[text] & words[first]) / len(words[text]))))
    return {f"{first} => {second}": frozenset() for first, second in found if first != second}
