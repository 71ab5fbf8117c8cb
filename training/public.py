"""Public text that nobody wrote to be remembered: a help channel's chat, manuals, and prompts to paste.

Invented talk is too tidy to show the reader how much else there is. README.md credits the sources.
"""

import random
import re
import sys
from collections.abc import Iterator

from training.examples import HERE, Example
from yanli.reading import voice
from yanli.reading.cues import common
from yanli.reading.labels import shortened
from yanli.reading.utterance import cut, opening, said_before

FOLDER = HERE.parent / ".cache" / "training"
_CHAT = "jkkummerfeld/irc-disentanglement"
_DOCUMENTS = (
    "AlexAnys/awesome-openclaw-usecases-zh",
    "PlexPt/awesome-chatgpt-prompts-zh",
    "cogine-ai/awesome-openclaw-zh",
    "hesamsheikh/awesome-openclaw-usecases",
)
_NOT_LASTING = frozenset({"lasting", "rule", "form"})  # all that is known of these
_CHAT_LINE = re.compile(r"^\[\d\d:\d\d\] <(?!ubot)\S+> (?:\S+[:,] )?(.{25,})", re.MULTILINE)
_CHAT_LINES = 16_000
_PLAIN = 70  # characters. "I run Debian on a ThinkPad" would be worth keeping


def examples() -> list[Example]:
    found = [*random.Random(0).sample(list(_chat()), _CHAT_LINES), *_documents()]
    return list({each.text: each for each in found}.values())


def _texts(repository: str, files: str) -> list[str]:
    if not (paths := sorted((FOLDER / repository).glob(files))):
        sys.exit(f"{FOLDER / repository} has no {files}. training/README.md says what to put there.")
    return [path.read_text(encoding="utf-8") for path in paths]


def _chat() -> Iterator[Example]:
    for log in _texts(_CHAT, "data/train/*.ascii.txt"):
        lines = _CHAT_LINE.findall(log)
        for before, answer, line in zip(lines, lines[1:], lines[2:], strict=False):
            if len(line) > _PLAIN or not common.FIRST_PERSON.match(line):
                yield Example(shortened(cut(line)[0]), frozenset(), _NOT_LASTING, said_before(before, answer))


def _documents() -> Iterator[Example]:
    """Each section is read as a paste would be. Now and then a piece of it comes alone."""
    chance = random.Random(0)
    for repository in _DOCUMENTS:
        for document in _texts(repository, "README.md" if "prompts" in repository else "**/*.md"):
            for section in re.split(r"\n(?=#{1,2} )", document):
                parts = list(map(shortened, cut(voice.own(section.replace("\n> ", "\n")))))
                for part in parts:
                    could_be_meant = common.FIRST_PERSON.search(part) or common.FROM_NOW_ON.search(part)
                    alone = not could_be_meant and chance.random() < 0.4
                    yield Example(part, frozenset(), _NOT_LASTING, "" if alone else opening(parts[0]))
