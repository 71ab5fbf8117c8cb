"""Whether a statement makes an earlier fact out of date. The classifier guesses; only the words make it sure."""

from functools import cache

from yanli import thresholds
from yanli.acts.memory import MemoryScene, Replace, State
from yanli.language import values
from yanli.language.meaning import Meaning, toward_earlier
from yanli.reading import labels
from yanli.reading.clauses import clauses, is_question
from yanli.reading.cues import common
from yanli.reading.cues import statements as cues
from yanli.reading.times import moments
from yanli.store.facts import Fact
from yanli.store.vectors import Vector
from yanli.text import fold, remembered, size, subject, subject_words, terms

_MOST_GUESSES = 3
_BARE = 3  # words beside the value, in a correction that names no subject
_FRAGMENT = 14  # bytes
_MOST_RECENT = 30  # facts that a correction may be about, though it is near none of them in meaning
_MOST_CORRECTED, _MOST_CHANGED = 5, 1  # facts compared with a correction, and with any other statement


def read(meaning: Meaning, stated: State, scene: MemoryScene, *, corrects: bool) -> list[Replace]:
    if stated.kinds == ("draft_change",) or _is_fragment(stated.words) or _only_asks(stated.words):
        return []
    candidates = [*filter(None, [scene.last_fact]), *scene.near(stated.words, stated.vector)]
    if corrects and meaning.loaded:  # "ported over to giffgaff" is nothing like "I'm with Vodafone"
        candidates += [each for each in scene.recent() if _could_be_corrected(each, stated)][:_MOST_RECENT]
    candidates = list(dict.fromkeys(candidates))
    chance = cache(lambda old: labels.replaces(meaning, _whole(old), stated.words))  # slow, so it is asked last
    just_said = scene.last_fact if scene.just_said else None
    lasts = not stated.ends and not common.ONLY_NOW.search(stated.words)  # an exception ends nothing
    sure = [old for old in candidates if lasts and is_sure(_whole(old), stated.words, just_said=old == just_said)]
    sure = [old for old in sure if chance(old) >= thresholds.NOT_RULED_OUT]
    if len([old for old in sure if not old.mark] or sure) == 1:  # a model's note of it is no rival
        return [Replace(words=stated.words, fact=old.id) for old in sure]

    just_corrected = just_said if corrects else None
    possible = [old for old in candidates if old in sure or not _is_fragment(_whole(old))]
    # The classifier ties any remark with a figure to any other, so a passing one needs a word in common, or to correct.
    is_passing = stated.tier == "passing" and stated.sure
    others = (old for old in possible if is_passing and old not in sure and old != just_corrected)
    unalike = [old for old in others if not _shares_a_word(old, stated)]
    if not (corrects and meaning.loaded):
        possible = [old for old in possible if old not in unalike]
    if stated.vector is not None:
        nearest = _nearest(possible, stated.vector, scene, corrects=corrects)
        possible = [old for old in possible if old in sure or old == just_corrected or old in nearest]

    def is_likely(old: Fact) -> bool:
        if not meaning.loaded:  # by wording, the classifier is little better than a coin
            return _shares_subject(old, stated) or (corrects and old == scene.last_fact)
        return old in sure or chance(old) >= (thresholds.MAY_REPLACE_UNALIKE if old in unalike else _bar(old))

    likely = sorted(filter(is_likely, possible), key=chance, reverse=True)
    return [Replace(words=stated.words, fact=old.id, sure=False) for old in likely[:_MOST_GUESSES]]


def _nearest(among: list[Fact], vector: Vector, scene: MemoryScene, *, corrects: bool) -> list[Fact]:
    """The few that are worth the classifier's time. Nothing rules out a fact that has no vector yet."""
    closeness = {old.id: 1.0 for old in among} | dict(scene.closeness(among, toward_earlier(vector)))
    bar = thresholds.NEAR_A_CORRECTION if corrects else thresholds.NEAR_A_CHANGE
    most = _MOST_CORRECTED if corrects else _MOST_CHANGED
    return sorted((old for old in among if closeness[old.id] >= bar), key=lambda old: -closeness[old.id])[:most]


def _only_asks(text: str) -> bool:
    return len(clauses(text)) == 1 and is_question(text) and not cues.CHANGED.search(text)


def _is_fragment(text: str) -> bool:
    """The classifier has seen only whole statements, and takes "fine" or "晚安" to change nearly anything."""
    return size(text) < _FRAGMENT and not (values.find(text) or values.names(text) or cues.CHANGED.search(text))


def _shares_subject(old: Fact, stated: State) -> bool:
    changed = "correction" in stated.kinds or cues.CHANGED.search(stated.words)
    return bool(changed and _about(old.text) & _about(stated.words))


def _shares_a_word(old: Fact, stated: State) -> bool:
    return not _timeless_words(_whole(old)).isdisjoint(_timeless_words(stated.words))


@remembered
def _timeless_words(text: str) -> frozenset[str]:
    return frozenset(subject_words(_without_changes(moments.without(text))))


def _could_be_corrected(old: Fact, stated: State) -> bool:
    """Both give a value, or the old one gives none."""
    has_value = bool(values.find(old.text))
    return not old.is_rule and old.kinds != "draft_change" and (not has_value or bool(values.find(stated.words)))


def _bar(old: Fact) -> float:
    return thresholds.MAY_REPLACE_A_RULE if old.is_rule else thresholds.MAY_REPLACE


def _whole(fact: Fact) -> str:
    return f"{fact.topic} {fact.text}".strip()


def is_sure(old: str, new: str, *, just_said: bool) -> bool:
    """The owner names the old value, or changes the very same thing. A line that says more than that stays."""
    old, new = _without_asking(old), _without_asking(new)
    before, after = values.find(old), values.find(new)
    if len(before) > 1 or len(clauses(old)) > 1:
        return False
    if any(_is_taken_back(value, new) for value in before):
        return bool(_about(old) & _about(new)) or just_said
    if not cues.CHANGED.search(new):
        return False
    gone, about_old, about_new = before.keys() - after.keys(), _about(old), _about(new)
    if before.keys() == after.keys():
        negated = [bool(common.NEGATION.search(text)) for text in (old, new)]
        return bool(about_old) and about_old == about_new and negated[0] != negated[1]
    same_kind = any(before[value] in after.values() for value in gone)
    bare = just_said and len(terms(_without_changes(new))) <= _BARE  # "sorry, it's 517"
    return same_kind and (about_old == about_new if about_new else bare)


@remembered
def _without_asking(text: str) -> str:
    """The "remember" before a fact is neither a clause of its own nor part of what the fact is about."""
    return cues.REMEMBER.sub("", text).lstrip(" ,，:：")


def _about(text: str) -> set[str]:
    """A text's keywords, less its values and the words that only announce a change."""
    return subject(_without_changes(text))


@remembered
def _without_changes(text: str) -> str:
    return common.NEGATION.sub(" ", cues.CHANGED.sub(" ", values.pattern().sub(" ", fold(text))))


def _is_taken_back(value: str, text: str) -> bool:
    found = (each for each in values.pattern().finditer(text) if each[0].lower().strip(" .,") == value)
    return any(cues.TAKEN_BACK.search(text[: each.start()]) for each in found)
