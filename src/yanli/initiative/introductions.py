"""Sorting what the owner says of themselves into the twelve answers."""

import re

from yanli.initiative.profile import LABELS
from yanli.language import timezone
from yanli.language.meaning import Meaning
from yanli.reading.labels import classify
from yanli.text import CJK, HAN, clip
from yanli.wording import cue, patterns

WISHES = ("skip", "later", "start")
_CLAUSE = re.compile(
    rf"[，。；！？、;!?\n]+|[,.](?: +|$)|(?<=[{CJK}]) +(?=[{CJK}])| and (?=(?:i|my|right now|currently)\b)",
    re.IGNORECASE,
)
_LEAD = re.compile(r"^\W*(?:\d{1,2}[.)、]\s*|and |oh |also |hi\b|hello\b|你好|还有|另外)+", re.IGNORECASE)


def sort(meaning: Meaning, text: str, bar: float) -> dict[str, str]:
    """By label, the wishes included. `bar` is how sure the classifier must be of a clause with no telling phrase."""
    found: dict[str, str] = {}
    last = None
    for clause in clauses(text):
        label = _label(meaning, clause, bar)
        if label in {"name", "timezone"}:
            if value := answer(label, clause, asked=False):
                found.setdefault(label, value)
            last = None
        elif label or (last and bar < 0.5 and len(clause) > 3):  # in an introduction, a clause may go on from the last
            last = label or last
            assert last
            found[last] = f"{found[last]}{', ' if clause.isascii() else '，'}{clause}" if last in found else clause
    return {label: clip(value, 300) for label, value in found.items()}


def is_cued(text: str, labels: list[str]) -> bool:
    return any(cue(label, "profile").search(clause) for clause in clauses(text) for label in labels)


def clauses(text: str) -> list[str]:
    return [clause for part in _CLAUSE.split(text)[:40] if (clause := _LEAD.sub("", part).strip())]


def _label(meaning: Meaning, clause: str, bar: float) -> str | None:
    cued = [label for label, pattern in patterns("profile").items() if pattern.search(clause)]
    cued = [label for label in cued if label != "timezone" or timezone.named_in(clause)]
    if cued and cued[0] in {*WISHES, "name", "timezone"}:
        return cued[0]
    chances = classify(meaning, clause, "profile")
    chances |= {label: chances[label] + 0.5 - place / 10 for place, label in enumerate(cued)}
    best = max(LABELS, key=chances.__getitem__)
    return best if chances[best] >= bar else None


def could_answer(label: str, text: str, chance: float) -> bool:
    """Almost anything could, so this looks for signs that the owner has turned to something else."""
    if cue("no_answer").fullmatch(text):
        return False
    if is_cued(text, [label]):
        return True
    if cue("aside").search(text) or cue("farewell").search(text):
        return False
    if label == "name":
        return len(text.split()) <= 3 and len(HAN.findall(text)) <= 5
    imagined = label in {"vision", "ideal"}  # "the shop is profitable" is how those are answered
    news = (cue("states_a_fact").search(text) and not imagined) or cue("happens_soon").search(text)
    return label == "timezone" or not news or chance >= 0.5


def answer(label: str, text: str, *, asked: bool = True) -> str | None:
    """What to write down. A name is cut out of its sentence, and a place becomes its time zone."""
    text = text.strip(" .。!！")
    if label == "name":
        named = cue("name", "profile").search(re.split(r"[,，]", text)[0])
        return (named["en"] or named["zh"]) if named else clip(text, 40) if asked else None
    if label == "timezone":
        zone = timezone.named_in(text)
        return str(zone) if zone else None
    return clip(text, 300)
