"""Reading one message: its signals, how long they matter, and what it asks for."""

from dataclasses import dataclass
from typing import Literal, get_args

from yanli.events import Kind
from yanli.language.classifier import LABELS, classify
from yanli.language.meaning import Meaning
from yanli.memory import own_words
from yanli.store.facts import Tier
from yanli.store.vectors import Vector
from yanli.text import both_ends, one_line, pieces, sentences, size, subject
from yanli.wording import cue

KINDS: tuple[str, ...] = get_args(Kind)
LONGEST_FACT = 400
_BAR = 0.25  # a missed signal costs more than a needless line
_FORMAL = 80  # characters; past them, the classifiers take a taste in formal words for a pasted paragraph
_NOT_RESUMING = ("output_cut", "fresh_start")
_SUBJECTS = ("messages", "intents", "profile")
_LABELS = [label for name in _SUBJECTS for label in LABELS[name].split()]
# The middle of a very long message is a pasted document. It is searchable, but states nothing.
_FIRST_PIECES, _LAST_PIECES = 8, 4


@dataclass(frozen=True)
class Statement:
    text: str
    kinds: tuple[str, ...]  # empty with no signal
    tier: Tier
    chances: dict[str, float]
    vector: Vector | None


@dataclass(frozen=True)
class Reading:
    query: str  # what to recall for
    vector: Vector | None
    statements: tuple[Statement, ...]  # those with a signal
    own: str  # what the sender says in their own voice, if that is short enough to be addressed to us
    chances: dict[str, float]  # of each label, in the likeliest piece
    need: Literal["none", "some", "all"]  # for memories that match only loosely: small talk has none, a request all
    resumes: bool


def read_message(meaning: Meaning, message: str) -> Reading:
    own = own_words.asserted(message)
    parts = pieces(own, LONGEST_FACT)
    parts = parts[:_FIRST_PIECES] + parts[_FIRST_PIECES:][-_LAST_PIECES:]
    statements = [read_statement(meaning, part, bar=_BAR if len(parts) < 4 else 0.9) for part in parts]
    query = both_ends(message, 600)
    whole = statements[0] if len(statements) == 1 else None
    return Reading(
        query=query,
        vector=whole.vector if whole and whole.text == query else meaning.embed_one(query),
        statements=tuple(each for each in statements if each.kinds),
        own=" ".join(parts) if len(parts) < 6 else "",
        chances={label: max((each.chances[label] for each in statements), default=0.0) for label in _LABELS},
        need=_need(query, statements),
        resumes=bool(
            whole and whole.chances["resume"] >= 0.5 and not any(cue(name).search(query) for name in _NOT_RESUMING)
        ),
    )


def _need(query: str, statements: list[Statement]) -> Literal["none", "some", "all"]:
    words = sum(1 if word.isascii() else 0.6 for word in subject(query) if len(word) > 1)
    task = max((each.chances["task"] for each in statements), default=0.0)
    asks = cue("question").search(query) and not cue("about_the_agent").search(query)
    advice = cue("asks_advice").search(query)
    if words > 12 or (words > 1 and (task >= 0.3 or advice)) or (words > 3 and asks):
        return "all"
    return "some" if words > 3 or (words and (task >= 0.05 or asks or advice)) else "none"


def read_note(meaning: Meaning, text: str) -> list[Statement]:
    """What someone asked outright to have remembered. Past 20 pieces it is searchable, like any long text."""
    return [read_statement(meaning, part, asked=True) for part in pieces(text, LONGEST_FACT)[:20]]


def read_statement(meaning: Meaning, text: str, *, asked: bool = False, bar: float = _BAR) -> Statement:
    """`asked` is true where the owner said to keep it, whatever it looks like. A long paste gets a higher `bar`."""
    text = one_line(text)
    vector = meaning.embed_aside(text)
    chances = classify(meaning, text, *_SUBJECTS)
    asked = asked or any(cue("remember").search(sentence) for sentence in sentences(text))
    kinds: tuple[str, ...] = ()
    if (cue("from_now_on").search(text) or cue("stance").search(text)) and not cue("question").search(text):
        bar /= 3  # these can look like a one-off task or a pasted paragraph, and missing them costs the most
        chances["preference"] = max(chances["preference"], 0.45 if chances["signal"] < 0.5 else 0)
        if len(text) > _FORMAL and cue("stance").match(text):
            chances |= {label: max(chances[label], 0.5) for label in ("signal", "preference")}
    if cue("question").search(text) and not cue("clause_break").search(text):
        bar = max(bar, 0.97)
    if cue("decided").search(text) and not cue("question").search(text):
        bar, chances["decision"] = bar / 3, max(chances["decision"], 0.45)
    if cue("stop_reminding").search(text) and len(text) < 25:  # an answer to a notice
        bar = 1.0
    if asked or (chances["signal"] >= bar and chances["resume"] < 0.5):
        likeliest = max(KINDS, key=chances.__getitem__)
        kinds = tuple(kind for kind in KINDS if kind == likeliest or chances[kind] >= 0.45)
    return Statement(text, kinds, _tier(text, kinds, chances, asked), chances, vector.result())


def _tier(text: str, kinds: tuple[str, ...], chances: dict[str, float], asked: bool) -> Tier:
    ongoing = cue("from_now_on").search(text)
    if not ongoing and (cue("only_now").search(text) or (cue("remind").search(text) and not asked)):
        return "passing"
    if max(chances["rule"], chances["form"]) >= (0.15 if ongoing else 0.5):
        return "form" if chances["form"] >= 0.6 and "proper_noun" not in kinds and _tells_nothing(text) else "rule"
    # "I hate this weather" is worded like a taste.
    taste = "preference" in kinds and (chances["preference"] >= 0.5 or chances["lasting"] >= 0.2 or ongoing)
    return "lasting" if asked or taste or chances["lasting"] >= 0.4 else "passing"


def _tells_nothing(rule: str) -> bool:
    """A rule of form is shown to other people, so a reason, a topic or a story keeps it private."""
    return size(rule) <= 120 and not any(cue(name).search(rule) for name in ("discloses", "sensitive", "someone_else"))
