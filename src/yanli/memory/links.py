"""Finding the earlier fact that a new one replaces."""

import math

from yanli.desk import Desk
from yanli.language import values
from yanli.memory import recall, scope, subjects, updates
from yanli.memory.signals import Statement
from yanli.store import facts, index, turns
from yanli.store.facts import Fact
from yanli.store.vectors import Vector
from yanli.text import sentences, size
from yanli.wording import cue

# Retiring a true fact costs more than showing an old one beside the new, so the bar is high.
SURE, POSSIBLE = 0.55, 0.35
# What the classifier must say of the very next message. It is poor at telling a reason from a new subject.
_ENOUGH = {"same": 0.1, "likely": 0.42, "unclear": 0.65, "other": 0.96}
_ENOUGH_IF_WEIGHTY = 0.6
_RELATED, _STEEPNESS = 0.2, 8  # unrelated statements have a closeness in meaning of about 0
_TERSE = 60  # bytes: about twelve words, or twenty Chinese characters


def find(desk: Desk, fact: Fact, statement: Statement) -> tuple[Fact, bool] | None:
    """The earlier fact, and whether it is sure to be replaced."""
    asks = cue("question").search(subjects.clauses(fact.text)[-1]) or fact.text.endswith(("?", "？"))
    if fact.kinds == "draft_change" or (asks and statement.chances["correction"] < 0.5):
        return None
    latest = facts.of_session(desk.journal, fact.session, 1) or facts.newest(desk.journal, 1)
    similar = [each.fact for each in recall.related_facts(desk, fact.text, statement.vector, limit=3)]
    corrects = statement.chances["correction"] >= 0.3 or subjects.announces_change(fact.text)
    best: tuple[float, Fact] | None = None
    for old in {each.id: each for each in (*latest, *similar)}.values():
        if old.turn == fact.turn or old.said > fact.said or not scope.holds_in(old, fact.project):
            continue
        chance = _chance(desk, old, fact, statement.vector, corrects=corrects, adjacent=old in latest)
        if chance >= POSSIBLE and (not best or chance > best[0]):
            best = chance, old
    return best and (best[1], best[0] >= _bar(best[1], statement) and _may_retire(best[1], fact))


def _bar(old: Fact, statement: Statement) -> float:
    """A story names people and says "new" or "now" in passing, and two on one theme look like a change."""
    story = size(statement.text) > _TERSE and statement.chances["correction"] < 0.1
    return _ENOUGH["other"] if story and not subjects.are_rivals(old.text, statement.text) else SURE


def _chance(desk: Desk, old: Fact, new: Fact, vector: Vector | None, *, corrects: bool, adjacent: bool) -> float:
    """Among many facts, some look alike by chance. So the classifier is asked only where there is other evidence."""
    if old.key == new.key:
        return 1.0 if old.dates == new.dates and not old.topic else 0.0
    if cue("remind").search(new.text) and not subjects.announces_change(new.text):
        return 0.0  # a reminder replaces nothing
    earlier = f"{old.topic} {old.text}".strip()
    before, after = updates.about(earlier), updates.about(new.text)
    shared = len(before & after) / max(1, min(len(before), len(after)))
    if updates.restates(earlier, new.text):
        return 1.0
    # With few words in common, only the very next message can be trusted to mean that fact.
    follows = adjacent and _is_next(desk, old, new)
    if not adjacent and not subjects.words(earlier) & subjects.words(new.text):
        return 0.0
    # "Shelf 4 has batch 9" after "shelf 3 has batch 8" is the next row of a list, however much it sounds like a fix.
    next_row = len(values.find(old.text).keys() - values.find(new.text).keys()) > 1
    next_row = next_row and not subjects.announces_change(new.text) and not cue("negation").search(new.text)
    if (next_row or not corrects) and updates.are_numbered(old.text, new.text):
        return 0.0
    rivals = subjects.are_rivals(old.text, new.text)
    if not shared and not rivals and _stands_alone(new, corrects=corrects):
        return 0.0
    if not (follows or shared >= 0.5 or (corrects and (shared or adjacent))):
        return 0.0
    announced, points_back = subjects.announces_change(new.text), cue("points_back").search(new.text)
    # A wrong link costs little beside a value or a choice, and much beside an allergy or a rule.
    weighty = "preference" in old.kinds or old.tier in {"rule", "form"}
    chance = updates.chance(desk.meaning, earlier, new.text)
    if weighty or not (follows and cue("takes_it_back").search(new.text)):
        chance = _if_related(desk, old, vector, chance)
    if not (corrects or rivals or "proper_noun" in new.kinds or (follows and points_back)):
        return POSSIBLE if chance >= (0.8 if shared >= 0.5 else 0.3) else 0.0  # tastes and remarks add up
    if cue("came_to_nothing").search(new.text):
        return 0.0
    subject = subjects.compare(earlier, new.text)
    bar = 0.9 if subject == "unclear" and not (corrects or announced) else _ENOUGH[subject]
    enough = chance >= (max(bar, _ENOUGH_IF_WEIGHTY) if weighty and not rivals else bar)
    if follows and enough:
        return max(SURE, chance)
    if subject == "other" and not announced:  # "my daughter is 5", after "my son is 8"
        return chance if enough else POSSIBLE if follows and corrects and chance >= 0.5 else 0.0
    if follows and chance >= (0.15 if not (corrects or points_back) else 0.05 if weighty and not rivals else 0.01):
        return POSSIBLE
    return min(chance, 1.0 if enough else 0.5) * min(1.0, 0.5 + shared) * (1 if corrects else 0.8)


def _if_related(desk: Desk, old: Fact, vector: Vector | None, chance: float) -> float:
    """The classifier hears a change in "I quit my job" whatever went before. Distance in meaning lowers the odds."""
    passages = [passage.number for passage in index.of(desk.journal, "fact", old.id)]
    near = () if vector is None else desk.vectors.closeness("facts", vector, passages).values()
    weight = math.exp(_STEEPNESS * min(0.0, max(near, default=_RELATED) - _RELATED))
    return chance * weight / (chance * weight + 1 - chance)


def _stands_alone(new: Fact, *, corrects: bool) -> bool:
    """Nothing in "I work at Kestrel" speaks of a change, whatever was said just before it."""
    if subjects.announces_change(new.text) or cue("points_back").search(new.text):
        return False
    plain = len(subjects.clauses(new.text)) == 1 and not cue("decided").search(new.text)
    return plain and (bool(cue("introduces").match(new.text)) or not (corrects or "decision" in new.kinds))


def _is_next(desk: Desk, old: Fact, new: Fact) -> bool:
    since = turns.latest(desk.journal, old.session, 6, old.turn)
    return all(turn.number == new.turn for turn in since if turn.role == "message")


def _may_retire(old: Fact, new: Fact) -> bool:
    """A line that says several things may be wrong in only one, and "this time" changes nothing for good."""
    if old.key == new.key:
        return True
    once = old.tier != "passing" and cue("only_now").search(new.text)
    old_kinds, new_kinds = (set(values.find(each.text).values()) for each in (old, new))
    several = len(sentences(old.text)) > 1 or bool(len(old_kinds) > 1 and old_kinds - new_kinds)
    return not once and not several and not subjects.are_siblings(old.text, new.text)
