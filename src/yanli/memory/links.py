"""Finding the earlier fact that a new one replaces."""

import math

from yanli.desk import Desk
from yanli.language import values
from yanli.memory import pairs, recall, scope, subjects, updates
from yanli.memory.signals import Statement
from yanli.store import facts, index, turns
from yanli.store.facts import Fact
from yanli.store.vectors import Vector
from yanli.text import sentences, size
from yanli.wording import cue

# Retiring a true fact costs more than showing an old one beside the new, so the bar is high.
SURE, POSSIBLE = 0.55, 0.35
# What the classifier must say of the very next message. It is poor at telling a reason from a new subject.
_ENOUGH = {"same": 0.4, "likely": 0.6, "unclear": 0.6, "other": 0.96}
_ENOUGH_IF_WEIGHTY, _ENOUGH_IF_UNANNOUNCED, _ENOUGH_ALONE = 0.6, 0.7, 0.9
_RELATED, _STEEPNESS = 0.15, 8  # unrelated statements have a closeness in meaning of about 0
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
        if _is_story(old, statement) and _is_chat(old, fact):
            continue
        chance = _chance(desk, old, fact, statement.vector, corrects=corrects, adjacent=old in latest)
        if chance >= POSSIBLE and (not best or chance > best[0]):
            best = chance, old
    if not best:
        return None
    chance, old = best
    return old, chance >= (_ENOUGH_ALONE if _is_story(old, statement) else SURE) and _may_retire(old, fact)


def _is_story(old: Fact, statement: Statement) -> bool:
    """A story names people and says "new" or "now" in passing, and two on one theme look like a change."""
    story = size(statement.text) > _TERSE and statement.chances["correction"] < 0.3
    return story and not subjects.are_rivals(old.text, statement.text)


def _is_chat(old: Fact, new: Fact) -> bool:
    """The classifier has learnt from single statements, and says little of use where both run to several."""
    return old.key != new.key and len(sentences(old.text)) > 1 and len(sentences(new.text)) > 1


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
    if not (follows or shared >= 0.5 or (corrects and (shared or adjacent))):
        return 0.0
    if not adjacent and not subjects.words(earlier) & subjects.words(new.text):
        return 0.0
    # "Shelf 4 has batch 9" after "shelf 3 has batch 8" is the next row of a list, however much it sounds like a fix.
    next_row = len(values.find(old.text).keys() - values.find(new.text).keys()) > 1
    next_row = next_row and not subjects.announces_change(new.text) and not cue("negation").search(new.text)
    same_shape = len(subjects.clauses(new.text)) <= len(subjects.clauses(old.text))
    if (next_row or not corrects) and same_shape and updates.are_numbered(old.text, new.text):
        return 0.0
    rivals = subjects.are_rivals(old.text, new.text)
    if not shared and not rivals and _stands_alone(new, corrects=corrects):
        return 0.0
    announced, points_back = subjects.announces_change(new.text), cue("points_back").search(new.text)
    # A wrong link costs little beside a value or a choice, and much beside an allergy or a rule.
    weighty = "preference" in old.kinds or old.tier in {"rule", "form"}
    chance = pairs.chance(desk.meaning, earlier, new.text)
    if weighty or not (follows and cue("takes_it_back").search(new.text)):
        chance = _if_related(desk, old, vector, chance)
    if not (corrects or rivals or "proper_noun" in new.kinds or (follows and (points_back or chance >= _ENOUGH_ALONE))):
        return POSSIBLE if chance >= (0.8 if shared >= 0.5 else 0.3) else 0.0  # tastes and remarks add up
    if cue("came_to_nothing").search(new.text):  # what was turned down may be the earlier choice itself
        return POSSIBLE if follows and chance >= 0.65 else 0.0
    subject = subjects.compare(earlier, new.text)
    bar = _ENOUGH_IF_UNANNOUNCED if subject == "unclear" and not (corrects or announced) else _ENOUGH[subject]
    wary = weighty and not rivals
    enough = chance >= (max(bar, _ENOUGH_IF_WEIGHTY) if wary else bar)
    if follows and enough:
        return max(SURE, chance)
    if subject == "other" and not announced:  # "my daughter is 5", after "my son is 8"
        if enough:
            return chance
        of_a_person = any(cue("someone_else").search(text) for text in (earlier, new.text))
        return POSSIBLE if follows and chance >= (0.75 if of_a_person else 0.35) else 0.0
    doubtful = 0.05 if subject == "other" else 0.01
    if wary or not (corrects or points_back):
        doubtful = 0.1
    if follows and chance >= doubtful:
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
