"""The two gates on a proposal: anti-drift limits (ADL) and value-first modification (VFM)."""

from dataclasses import dataclass

from yanli.acts.replies import Motive
from yanli.desk import Desk
from yanli.store import actions, facts, index, turns
from yanli.text import subject, subject_words

WEIGHTS = {"frequency": 3, "failures_avoided": 3, "owners_effort": 2, "own_cost": 2}
_PASS, _DAYS = 50, 30


@dataclass(frozen=True)
class Counts:
    """What the last 30 days of the journal hold on a proposal's subject."""

    messages: int
    failures: int
    corrections: int
    sessions: int


def count(desk: Desk, about: str) -> Counts:
    words = subject_words(about)
    since = desk.clock - _DAYS * 86_400

    def bears(text: str) -> bool:
        theirs = subject_words(text)
        return len(words & theirs) >= max(2, len(theirs) / 5)

    passages = index.get(desk.journal, index.match(desk.journal, "history", sorted(words)[:200], 20_000, 200).scores)
    found = filter(None, (turns.get(desk.journal, number) for number in {each.turn for each in passages.values()}))
    first = desk.local(since).isoformat()
    said = [t for t in found if t.sender == "owner" and t.role == "message" and t.at > first and bears(t.brief)]
    failed = [each for each in actions.failed_since(desk.journal, since) if bears(f"{each.text} {each.error}")]
    corrected = [
        t
        for t in said
        if any("correction" in f.kinds for f in facts.of_turn(desk.journal, t.number))
        or desk.reader.conduct.complaint(t.brief) is not None
    ]
    return Counts(
        len(said), len(failed), len(corrected), len({*(t.session for t in said), *(a.session for a in failed)})
    )


def scores(counts: Counts) -> dict[str, int]:
    """From 0 to 10 each. Three occurrences make a pattern and five earn full marks; the model's opinion earns none."""
    raw = (
        counts.messages + counts.failures,
        counts.failures + counts.corrections,
        counts.corrections + counts.failures / 2,
        counts.failures + counts.corrections,
    )
    each = {name: min(10, int(2 * value)) for name, value in zip(WEIGHTS, raw, strict=True)}
    return each | {
        "total": sum(WEIGHTS[name] * score for name, score in each.items()),
        "conversations": counts.sessions,
    }


def objections(counts: Counts, diff: str, motives: set[Motive], saving: str, *, checked: bool) -> list[str]:
    """The wording keys of every limit that the proposal breaks."""
    added, removed = changed_lines(diff)
    evidence = counts.messages + counts.failures
    broken = {
        "adl_unverifiable": not checked,
        "adl_hunch": not evidence,
        "adl_show": "for_show" in motives or added - removed > 10 + 5 * evidence,
        "adl_novelty": "for_novelty" in motives and not counts.failures,
        "vfm_no_saving": len(subject(saving)) < 2,
        "vfm_low": scores(counts)["total"] < _PASS,
    }
    return [key for key, holds in broken.items() if holds]


def changed_lines(diff: str) -> tuple[int, int]:
    marks = [line[:1] for line in diff.splitlines()[2:]]
    return marks.count("+"), marks.count("-")


def rank(diff: str, scored: dict[str, int]) -> tuple[int, ...]:
    """Lowest first: stability, explainability, reusability, scalability. Novelty earns nothing."""
    added, removed = changed_lines(diff)
    return removed, -scored.get("frequency", 0), -scored.get("conversations", 0), added
