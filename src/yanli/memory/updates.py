"""Whether a later statement makes an earlier one out of date."""

import re
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise

import numpy as np

from yanli.language import classifier, values
from yanli.language.meaning import Meaning
from yanli.store.vectors import Vector
from yanli.text import HAN, clip, fold, subject
from yanli.wording import cue


def chance(meaning: Meaning, old: str, new: str) -> float:
    sparse, dense = features(old, new)
    wording = classifier.by_wording("updates", classifier.buckets(sparse), dense)
    read = meaning.read(old, new) if wording["replaces"] > -3.5 else None  # it is slow, and would not outweigh that
    return classifier.chances(wording, read, share=0.6)["replaces"]


@lru_cache(maxsize=200)
def about(text: str) -> frozenset[str]:
    """A text's keywords, less its values and the words that only announce a change."""
    return frozenset(subject(cue("changed").sub(" ", values.pattern().sub(" ", fold(text)))))


def restates(old: str, new: str) -> bool:
    """The same words, and an announced change of value or a change of side. This needs no classifier."""
    if _moves_on(old, new) or _changes_language(old, new):
        return True
    if not about(old) or about(old) != about(new) or cue("also").search(new):
        return False
    before, after = values.find(old), values.find(new)
    if before.keys() == after.keys():
        return bool(cue("negation").search(old)) != bool(cue("negation").search(new))
    return bool(len(before) == 1 and after and cue("changed").search(new) and not before.keys() & after.keys())


def _moves_on(old: str, new: str) -> bool:
    """ "I live in York" after "I live in Leeds" needs no word of change. A district after its city is no move."""
    before, after = (cue("one_at_a_time").fullmatch(text) for text in (old, new))
    if not before or not after or bool(before["home"]) != bool(after["home"]):
        return False
    return before["what"][:2] != after["what"][:2] and not cue("a_part_of_town").search(
        before["what"] + " " + after["what"]
    )


def _changes_language(old: str, new: str) -> bool:
    """The same thing asked for in another language, with no word of change: "以后都用中文回答"."""
    before, after = ({found.lastgroup for found in cue("in_a_language").finditer(text)} for text in (old, new))
    if len(before) != 1 or len(after) != 1 or before == after:
        return False
    if any(cue(name).search(text) for name in ("also", "negation") for text in (old, new)):
        return False
    rest = [cue("of_answering").sub(" ", cue("in_a_language").sub(" ", text)) for text in (old, new)]
    return about(cue("from_now_on").sub(" ", rest[0])) == about(cue("from_now_on").sub(" ", rest[1]))


def are_siblings(old: str, new: str) -> bool:
    """Whether the subjects differ in a word before a shared one ("marketing budget"), or in a use ("for email")."""
    uses = [cue("used_for").search(text) for text in (old, new)]
    if uses[0] and uses[1] and about(uses[0][1]) and about(uses[1][1]) and not about(uses[0][1]) & about(new):
        return True
    before, after = _tokens(cue("changed").sub(" ", _head(old))), _tokens(cue("changed").sub(" ", new))
    ours = {noun: word for word, noun in pairwise(before) if word not in after and _qualifies(word) and about(noun)}
    return any(noun in ours and word not in before and _qualifies(word) for word, noun in pairwise(after))


def are_numbered(old: str, new: str) -> bool:
    """Whether a value that differs is part of the subject: "room 12 is free", "room 21 is free"."""
    kept = values.find(new)
    for value in values.pattern().finditer(old):
        before, after = old[: value.start()], old[value.end() :]
        states = cue("link_word").search(before) or (HAN.search(before) and len(after) < 4)
        if value[0].lower().strip(" .,") not in kept and (not states or cue("is").search(after)):
            return len(about(old) & about(new)) * 2 > len(about(old) | about(new))
    return False


def _qualifies(word: str) -> bool:
    return word == "一" or bool(about(word))


def features(old: str, new: str) -> tuple[set[str], Vector]:
    """The later text's wording, the edits that turn one text into the other, and measures of both."""
    old_words, new_words = about(old), about(new)
    old_values, new_values = values.find(old), values.find(new)
    shared = old_words & new_words
    rival_kinds = {k for v, k in new_values.items() if v not in old_values} & set(old_values.values())
    old_tokens, new_tokens = _tokens(old), _tokens(new)
    edits = SequenceMatcher(None, old_tokens, new_tokens, autojunk=False)
    steps = edits.get_opcodes()
    swapped = [(old_tokens[a:b], new_tokens[c:d]) for step, a, b, c, d in steps if step == "replace"]
    word_swaps = [
        pair for pair in swapped if all(about("".join(side) if HAN.match(side[0]) else " ".join(side)) for side in pair)
    ]
    old_head, new_head = about(_head(old)), about(_head(new))
    zh = bool(HAN.search(new))
    weight = 0.4 if zh else 1.0  # a Chinese word is about two and a half terms
    measures = [
        zh,
        not shared,
        len(shared) / max(1, len(old_words)),
        len(shared) / max(1, len(new_words)),
        *(np.log1p(weight * len(words)) for words in (shared, old_words - shared, new_words - shared)),
        not old_words - shared,
        not new_words - shared,
        bool(old_values),
        bool(new_values),
        bool(rival_kinds),
        bool(old_values.keys() & new_values.keys()),
        min(2, len(old_values.keys() - new_values.keys())),
        bool(values.names(new) - values.names(old)),
        bool(values.names(old) - values.names(new)),
        bool(values.names(old) & values.names(new)),
        bool(cue("negation").search(old)),
        bool(cue("negation").search(new)),
        bool(cue("changed").search(new)),
        bool(cue("also").search(new)),
        edits.ratio(),
        min(2, len(word_swaps)),
        bool(old_head) and old_head <= new_words,
        bool(new_head) and new_head <= old_words,
        len(old_head & new_words) / max(1, len(old_head)),
        len(new_head & old_words) / max(1, len(new_head)),
        not new_head,
        steps[0][0] == "equal" if steps else False,
        steps[-1][0] == "equal" if steps else False,
        np.log1p(len(old_tokens)) - 2,
        np.log1p(len(new_tokens)) - 2,
    ]
    sparse = {f"new {gram}" for gram in classifier.grams(new) if not gram.startswith("~")}
    sparse |= {f"gone {token}" for token in set(old_tokens) - set(new_tokens)}
    sparse |= {f"came {token}" for token in set(new_tokens) - set(old_tokens)}
    sparse |= {f"kept {token}" for token in set(new_tokens) & set(old_tokens)}
    sparse |= {f"rival {kind}" for kind in rival_kinds}
    sparse.add("steps " + " ".join(step[0] for step in steps[:5]))
    return sparse, np.array(measures, np.float32)


def _tokens(text: str) -> list[str]:
    shaped = values.pattern().sub(lambda value: f" {value.lastgroup}0 ", fold(text))
    return re.findall(r"[a-z0-9]+|\w", shaped)[:120]


def _head(text: str) -> str:
    """What comes before the first value or linking word, which is usually the subject."""
    ends = [found.start() for pattern in (values.pattern(), cue("link_word")) if (found := pattern.search(text, 1))]
    return text[: min(ends, default=len(text))]


def topic(old: str, new: str) -> str:
    """The earlier statement with its value blanked, to give "scratch that, NATS" a subject. Empty if unsafe."""
    links = list(cue("link_word").finditer(old, 1))
    blanked = old if links and not values.find(new) else values.pattern().sub("…", old)
    for name in values.names(old):
        blanked = re.sub(re.escape(name), "…", blanked, flags=re.IGNORECASE)
    if blanked == old:
        blanked = f"{old[: links[0].end()]}…" if links else ""
    return clip(blanked, 100)
