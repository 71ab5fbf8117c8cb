"""The learned chance that a later statement makes an earlier one out of date."""

from difflib import SequenceMatcher
from typing import get_args

import numpy as np

from yanli.language import classifier, values
from yanli.language.meaning import Meaning
from yanli.memory import subjects
from yanli.memory.updates import about, head, tokens
from yanli.store.vectors import Vector
from yanli.text import HAN
from yanli.wording import cue


def chance(meaning: Meaning, old: str, new: str) -> float:
    sparse, dense = features(old, new)
    wording = classifier.by_wording("updates", classifier.buckets(sparse), dense)
    read = meaning.read(old, new) if wording["replaces"] > -2.5 else None  # it is slow, and seldom outweighs that
    return classifier.chances(wording, read, share=0.75)["replaces"]


def features(old: str, new: str) -> tuple[set[str], Vector]:
    """The later text's wording, the edits that turn one text into the other, and measures of both."""
    old_words, new_words = about(old), about(new)
    old_values, new_values = values.find(old), values.find(new)
    shared = old_words & new_words
    rival_kinds = {k for v, k in new_values.items() if v not in old_values} & set(old_values.values())
    old_tokens, new_tokens = tokens(old), tokens(new)
    edits = SequenceMatcher(None, old_tokens, new_tokens, autojunk=False)
    steps = edits.get_opcodes()
    swapped = [(old_tokens[a:b], new_tokens[c:d]) for step, a, b, c, d in steps if step == "replace"]
    word_swaps = [
        pair for pair in swapped if all(about("".join(side) if HAN.match(side[0]) else " ".join(side)) for side in pair)
    ]
    old_head, new_head = about(head(old)), about(head(new))
    subject = subjects.compare(old, new)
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
        *(subject == each for each in get_args(subjects.Subject)),
        subjects.are_rivals(old, new),
        subjects.are_siblings(old, new),
        subjects.announces_change(new),
        min(3, len(subjects.clauses(new)) - 1) / 2,
        *(bool(cue(name).search(new)) for name in ("points_back", "takes_it_back", "came_to_nothing", "someone_else")),
    ]
    sparse = {f"new {gram}" for gram in classifier.grams(new) if not gram.startswith("~")}
    sparse |= {f"gone {token}" for token in set(old_tokens) - set(new_tokens)}
    sparse |= {f"came {token}" for token in set(new_tokens) - set(old_tokens)}
    sparse |= {f"kept {token}" for token in set(new_tokens) & set(old_tokens)}
    sparse |= {f"rival {kind}" for kind in rival_kinds}
    sparse.add("steps " + " ".join(step[0] for step in steps[:5]))
    return sparse, np.array(measures, np.float32)
