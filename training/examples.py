"""Reading the training text."""

import random
import sys
import zlib
from pathlib import Path

from yanli.language.classifier import LABELS
from yanli.memory import updates
from yanli.memory.signals import KINDS
from yanli.text import language_of, terms

HERE = Path(__file__).parent


def read(subject: str) -> dict[str, set[str]]:
    """Each example with its labels."""
    examples: dict[str, set[str]] = {}
    for path in sorted((HERE / subject).glob("*.txt")):
        labels: set[str] = set()
        for line in filter(str.strip, path.read_text(encoding="utf-8").splitlines()):
            if line.startswith("== "):
                labels = set(line.split()[1:]) - {"none"}
                if unknown := labels - set(LABELS[subject].split()):
                    sys.exit(f"{path}: unknown label {unknown}. training/README.md lists the labels.")
                labels |= {"signal"} if labels & set(KINDS) else set()
            else:
                examples[line.replace("\\n", " ").strip()] = labels
    return _unrelated(list(examples)) | examples if subject == "updates" else examples


def _unrelated(pairs: list[str]) -> dict[str, set[str]]:
    """In use, most pairs have nothing to do with each other, or only a turn of phrase in common."""
    chance, found = random.Random(0), list[tuple[str, str]]()
    tastes = [
        text for text, labels in read("messages").items() if "preference" in labels and "correction" not in labels
    ]
    for language in ("en", "zh"):
        halves = [pair.split(" => ") for pair in pairs if language_of(pair) == language]
        words = {text: set(terms(text)) for text in tastes if language_of(text) == language and len(text) < 140}
        firsts = [first for first, _ in halves] + sorted(words)
        # A bare "sorry, 5D" could follow anything, so it is no example of an unrelated change.
        changes = [second for _, second in halves if len(updates.about(second)) > (1 if language == "en" else 4)]
        found += [(chance.choice(firsts), chance.choice(changes)) for _ in range(1200)]
        for first in chance.sample(sorted(words), 600):
            rivals = chance.sample(sorted(words), chance.choice((1, 10, 100)))
            found.append((first, max(rivals, key=lambda text: len(words[text] & words[first]) / len(words[text]))))
    return {f"{first} => {second}": set() for first, second in found if first != second}


def fold(text: str, folds: int) -> int:
    """Pairs with the same first message stay together."""
    return zlib.crc32(text.split(" => ")[0].encode()) % folds
