"""Turn text into the token ids a model was trained on."""

import json
import re
import string
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from sentencepiece import SentencePieceProcessor

from yanli.models.catalog import SENTENCEPIECE, TOKENIZER

MAX_TOKENS = 256
SEGMENTS = 5  # that the reader knows
_CONTEXT_TOKENS = 20
# Far more than MAX_TOKENS of real text can cover; cutting first keeps a megabyte cheap.
_MAX_CHARACTERS = 16 * MAX_TOKENS
_LONGEST_WORD = 100  # to BERT, a longer one is unknown
_IDEOGRAPH = re.compile("[\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002ceaf\U0002f800-\U0002fa1f]")


@dataclass(frozen=True)
class Tokens:
    ids: list[int]
    segments: list[int]  # Which text of a pair each id belongs to, as the model wants it told.


class Vocabulary(Protocol):
    def split(self, text: str) -> list[int]:
        """The ids of the text alone."""

    def rarity(self, word: str) -> float | None:
        """The negative logarithm of its frequency in the publisher's text, if it is one piece and that is known."""

    def frame(self, first: list[int], second: list[int] | None) -> Tokens:
        """One text or a pair, with the model's markers around them."""


class _XlmRoberta:
    _START, _END, _UNKNOWN = 0, 2, 3

    def __init__(self, path: Path) -> None:
        # Given a path, sentencepiece fails on non-ASCII folder names on Windows.
        self._pieces = SentencePieceProcessor(model_proto=path.read_bytes())

    def split(self, text: str) -> list[int]:
        # The model's table has one more marker in front, and "unknown" moved from 0.
        return [piece + 1 if piece else self._UNKNOWN for piece in self._pieces.encode(text)]

    def rarity(self, word: str) -> float | None:
        found = (self._pieces.piece_to_id(piece) for piece in (f"▁{word}", word))
        return min((-self._pieces.get_score(piece) for piece in found if piece), default=None)

    def frame(self, first: list[int], second: list[int] | None) -> Tokens:
        ids = [self._START, *first, self._END]
        if second is not None:
            ids += [self._END, *second, self._END]
        return Tokens(ids, [0] * len(ids))


class _Bert:
    """An uncased WordPiece vocabulary. The `tokenizers` package gives the same ids, and installs 33 MB to do it."""

    def __init__(self, path: Path) -> None:
        self._ids: dict[str, int] = json.loads(path.read_bytes())["model"]["vocab"]
        self._start, self._end, self._unknown = (self._ids[name] for name in ("[CLS]", "[SEP]", "[UNK]"))

    def split(self, text: str) -> list[int]:
        words = "".join(map(_for_bert, unicodedata.normalize("NFD", text))).split()
        return [id for word in words for id in self._pieces(word)]

    def _pieces(self, word: str) -> list[int]:
        """The longest piece that fits, again and again. A word that cannot be spelt that way is unknown as a whole."""
        if len(word) > _LONGEST_WORD:
            return [self._unknown]
        found: list[int] = []
        while word:
            mark = "##" if found else ""
            size = next((size for size in range(len(word), 0, -1) if mark + word[:size] in self._ids), 0)
            if not size:
                return [self._unknown]
            found.append(self._ids[mark + word[:size]])
            word = word[size:]
        return found

    def rarity(self, word: str) -> float | None:
        return None

    def frame(self, first: list[int], second: list[int] | None) -> Tokens:
        head = [self._start, *first, self._end]
        tail = [] if second is None else [*second, self._end]
        return Tokens(head + tail, [0] * len(head) + [1] * len(tail))


def _for_bert(character: str) -> str:
    """Accents and control characters go. A punctuation mark or an ideograph is a word by itself."""
    kind = unicodedata.category(character)
    if character not in "\t\n\r" and (kind in {"Mn", "Cc", "Cf", "Co"} or character == "\ufffd"):
        return ""
    if kind.startswith("P") or character in string.punctuation or _IDEOGRAPH.match(character):
        return f" {character} "
    return character.lower()


def load_vocabulary(folder: Path) -> Vocabulary:
    if (folder / SENTENCEPIECE).is_file():
        return _XlmRoberta(folder / SENTENCEPIECE)
    return _Bert(folder / TOKENIZER)


def single(vocabulary: Vocabulary, text: str) -> Tokens:
    return vocabulary.frame(vocabulary.split(_clean(text))[: MAX_TOKENS - 2], None)


def pair(vocabulary: Vocabulary, first: str, second: str) -> Tokens:
    """Both texts within MAX_TOKENS; the longer gives way, so a long query cannot crowd out its passage."""
    left, right = vocabulary.split(_clean(first)), vocabulary.split(_clean(second))
    room = MAX_TOKENS - len(vocabulary.frame([], []).ids)
    left = left[: max(room // 2, room - len(right))]
    return vocabulary.frame(left, right[: room - len(left)])


def in_context(vocabulary: Vocabulary, text: str, after: str) -> Tokens:
    """The text, and then the end of what was said before it, in a segment of its own."""
    own = single(vocabulary, text)
    before = vocabulary.split(_clean(after[-16 * _CONTEXT_TOKENS :]))[-_CONTEXT_TOKENS:]
    return Tokens(own.ids + before, own.segments + [SEGMENTS - 1] * len(before))


def compared(vocabulary: Vocabulary, first: str, second: str) -> Tokens:
    """A segment tells which text an id belongs to and whether the other text has it too."""
    ids = pair(vocabulary, first, second).ids
    split = ids.index(ids[-1]) + 1
    both = set(ids[:split]) & set(ids[split:])
    return Tokens(ids, [(place >= split) + 2 * (id in both) for place, id in enumerate(ids)])


def _clean(text: str) -> str:
    # JSON can carry half an emoji (a lone surrogate), which sentencepiece refuses.
    return text.lstrip()[:_MAX_CHARACTERS].encode(errors="ignore").decode()
