"""Reading one reply of the agent's: a short summary, and what it claims."""

import re

from yanli.acts.replies import ReplyReading
from yanli.language import values
from yanli.language.meaning import Meaning
from yanli.reading.labels import classify
from yanli.text import clip, one_line, pieces, sentences
from yanli.wording import cue

_SHORT, _PART = 240, 300
_BAR, _BAR_IF_LONG = 0.5, 0.8
# Wording that rules a label out, and that the classifiers take for it.
_UNLESS = {"claims_done": "the_owners_deed", "gives_up": "tries_again", "promises": "the_owners_future"}
_QUOTED = re.compile(r"```[\s\S]*?(?:```|\Z)|^>.*", re.MULTILINE)
_MARKUP = re.compile(r"```[\s\S]*?(?:```|\Z)|^\s{0,8}(?:#{1,6}|[-*+]|\d{1,3}[.)]) +|\*\*|^[-|: ]{3,}$", re.MULTILINE)


def read_reply(meaning: Meaning, text: str) -> ReplyReading:
    if not text.strip() or cue("silent_reply").match(text):
        return ReplyReading("")
    # What a long reply claims, promises or gives up is in its opening or its close. The middle is the work itself.
    own = pieces(one_line(_QUOTED.sub(" ", text[:20_000]) + text[20_000:][-400:]), _PART)
    read = {part: classify(meaning, part, "replies") for part in own[:1] + own[1:][-1:]}
    bar = _BAR if len(own) < 3 else _BAR_IF_LONG
    parts = {
        label: part
        for part, chances in read.items()
        for label, chance in chances.items()
        if chance >= bar and not (label in _UNLESS and cue(_UNLESS[label]).search(part))
    }
    parts |= {"claims_done": own[0]} if cue("done").match(text) and own else {}
    if stock := next(filter(cue("will_tell").search, read), None):
        parts.setdefault("promises", stock)
    summary = summarise(text)
    return ReplyReading(
        summary,
        asks_lost_context="asks_lost_context" in parts,
        reports_done="claims_done" in parts and not cue("unfinished").search(summary),
        unfinished=bool(cue("unfinished").search(summary)),
        parts=parts,
    )


def summarise(text: str) -> str:
    """At most two of the reply's own sentences: those with the most values and names, and the earlier."""
    parts = sentences(_MARKUP.sub("", text[:20_000])) or sentences(text[:20_000])

    def worth(place: int) -> float:
        part = parts[place]
        details = len(values.find(part)) + len(values.names(part)) / 2
        return min(details, 4) + (0.8 if len(part) > 15 else 0) - 0.5 * part.endswith(("?", "？")) + 0.7 / (place + 1)

    chosen = sorted(sorted(range(len(parts)), key=worth, reverse=True)[:2])
    return " ".join(clip(one_line(parts[place]), _SHORT) for place in chosen)
