"""A message, cut into pieces and labelled. This is the slow part of reading, and it needs no journal."""

from dataclasses import dataclass, replace
from functools import cached_property

from yanli import thresholds
from yanli.language.meaning import Meaning
from yanli.reading import labels, voice
from yanli.reading.labels import OF_MESSAGES, Chances
from yanli.store.vectors import Vector
from yanli.text import both_ends, one_line, pieces, sentences, size, without_middle

_PIECE = 280  # bytes: a few sentences, which can lean on each other
_FRAGMENT, _LONGEST = 30, 400  # bytes of a sentence
_MOST_READ = 20_000  # characters at each end. The middle of a longer message is a document, and is only searchable
_MOST_BY_MODEL = 10  # pieces; the wording chooses them
_QUERY = 600
_RUN_ON = 90  # bytes without a stop or a comma


@dataclass(frozen=True)
class Piece:
    text: str
    chances: Chances
    by_model: bool  # and not by its wording alone

    @property
    def is_invented(self) -> bool:
        return self.chances["invented"] >= thresholds.INVENTED


@dataclass(frozen=True)
class Utterance:
    text: str  # without envelopes
    own: str  # what the sender says in their own voice, with its lines
    pieces: tuple[Piece, ...]  # of `own`
    after: str  # the agent's reply that it answers, if that is the turn before
    query: str  # what to recall for
    vector: Vector | None  # of the query

    @cached_property
    def chances(self) -> Chances:
        """Of each label, in the likeliest piece."""
        if not self.pieces:
            return dict.fromkeys(labels.by_wording({""}, *OF_MESSAGES), 0.0)
        return {label: max(each.chances[label] for each in self.pieces) for label in self.pieces[0].chances}


def said_before(owner: str, agent: str) -> str:
    """The two turns before a message, as the model is shown them."""
    return one_line(f"{owner[-200:]} | {agent[-60:]}" if agent else owner[-200:])


def opening(message: str) -> str:
    """What a later piece of a message is read after: its lead-in tells whose words follow."""
    return f"{message[: 60 if message.isascii() else 24]} …"


def get_ahead(meaning: Meaning, text: str, owner: str, agent: str) -> None:
    """Most messages are one piece in the sender's own voice. The models can read that while it is being saved."""
    if 0 < size(text) <= _PIECE:
        meaning.get_ahead(one_line(text), labels.shortened(one_line(text)), said_before(owner, agent))


def listen(meaning: Meaning, text: str, *, owner: str = "", agent: str = "") -> Utterance:
    """`owner` and `agent` are what each said just before."""
    query = both_ends(text, _QUERY)
    vector = meaning.embed_aside(query)
    own, last_paragraph = voice.around_a_paste(voice.own(without_middle(text, _MOST_READ)))
    read = _label(meaning, cut(own), said_before(owner, agent))
    if len(read) == 1 and size(own) >= _RUN_ON and not any(mark in own for mark in ",.?!，。？！\n"):
        read = [_as_dictated(meaning, read[0])]
    remark = _label(meaning, cut(last_paragraph), opening(text)) if last_paragraph else []
    if remark and len(remark) < 3 and not any(each.is_invented for each in remark):
        own, read = f"{own}\n{last_paragraph}".strip(), read + remark
    return Utterance(text, own, tuple(read), agent, query, vector.result())


def cut(text: str) -> list[str]:
    """A short message is one piece. A longer one goes by sentences, and a very short sentence joins the one before."""
    if size(text) <= _PIECE:
        return [one_line(text)] if text else []
    found: list[str] = []
    for part in (
        one_line(part) for each in sentences(text) for part in pieces(each, _LONGEST * len(each) // size(each))
    ):
        if found and min(size(part), size(found[-1])) < _FRAGMENT and size(found[-1] + part) < _PIECE:
            found[-1] += f" {part}"
        else:
            found.append(part)
    return found


def _label(meaning: Meaning, parts: list[str], after: str) -> list[Piece]:
    short = list(map(labels.shortened, parts))
    wording = [labels.by_wording(labels.grams(part), *OF_MESSAGES) for part in short]
    ends = {0, len(parts) - 1}
    chosen = sorted(range(len(parts)), key=lambda n: (n in ends, wording[n]["lasting"]))[-_MOST_BY_MODEL:]
    read = {n: meaning.read(short[n], after=opening(short[0]) if n else after) for n in chosen}
    return [Piece(part, labels.blend(wording[n], read.get(n)), bool(read.get(n))) for n, part in enumerate(parts)]


def _as_dictated(meaning: Meaning, piece: Piece) -> Piece:
    """Dictation runs sentences together, and chatter drowns the one that counts. So each half is read alone too."""
    quarter = len(piece.text) // 4
    halves = [piece.text[start : start + 2 * quarter + 1] for start in (0, quarter, 2 * quarter)]
    signal = max(piece.chances["signal"], *(labels.classify(meaning, half, "messages")["signal"] for half in halves))
    return replace(piece, chances={**piece.chances, "signal": signal})
