"""Turn text into the token ids a model was trained on."""

from dataclasses import dataclass
from pathlib import Path

from sentencepiece import SentencePieceProcessor

from yanli.models.catalog import SENTENCEPIECE

MAX_TOKENS = 256
SEGMENTS = 5  # that the reader knows
_CONTEXT_TOKENS = 20
# Far more than MAX_TOKENS of real text can cover; cutting first keeps a megabyte cheap.
_MAX_CHARACTERS = 16 * MAX_TOKENS


@dataclass(frozen=True)
class Tokens:
    ids: list[int]
    segments: list[int]  # Which text of a pair each id belongs to, as the model wants it told.


class Vocabulary:
    _START, _END, _UNKNOWN = 0, 2, 3

    def __init__(self, folder: Path) -> None:
        # Given a path, sentencepiece fails on non-ASCII folder names on Windows.
        self._pieces = SentencePieceProcessor()
        self._pieces.load_from_serialized_proto((folder / SENTENCEPIECE).read_bytes())

    def split(self, text: str) -> list[int]:
        """The ids of the text alone."""
        # The model's table has one more marker in front, and "unknown" moved from 0.
        return [piece + 1 if piece else self._UNKNOWN for piece in self._pieces.encode(text)]

    def rarity(self, word: str) -> float | None:
        """The negative logarithm of its frequency in the publisher's text, if it is one piece."""
        found = (self._pieces.piece_to_id(piece) for piece in (f"▁{word}", word))
        return min((-self._pieces.get_score(piece) for piece in found if piece), default=None)

    def frame(self, first: list[int], second: list[int] | None) -> Tokens:
        """One text or a pair, with the model's markers around them."""
        ids = [self._START, *first, self._END]
        if second is not None:
            ids += [self._END, *second, self._END]
        return Tokens(ids, [0] * len(ids))


def single(vocabulary: Vocabulary, text: str) -> Tokens:
    return vocabulary.frame(vocabulary.split(_clean(text))[: MAX_TOKENS - 2], None)


def pair(vocabulary: Vocabulary, first: str, second: str) -> Tokens:
    """Both texts within MAX_TOKENS; the longer gives way, so that neither crowds out the other."""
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
