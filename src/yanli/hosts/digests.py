"""Notices as the one message that the owner gets."""

from collections.abc import Sequence
from itertools import groupby

from yanli.answers import Notice
from yanli.text import language_of
from yanli.wording import say

_HEADINGS = {"agenda": "on", "commitment": "due", "overdue": "due", "waiting": "waiting", "idea": "prepared"}
_HEADINGS |= {"job": "prepared", "security": "attention", "health": "attention"}


def as_text(notices: Sequence[Notice]) -> str:
    """The numbers are those by which the owner may answer."""
    language = language_of(" ".join(notice.text[:40] for notice in notices))
    parts = [notice.text for notice in notices]
    if len(notices) > 1:
        parts = []
        for heading, lines in groupby(enumerate(notices, 1), lambda line: _HEADINGS.get(line[1].kind, "questions")):
            numbered = (f"{number}. {notice.text}" for number, notice in lines)
            parts.append("\n".join([say(f"brief_{heading}", language), *numbered]))
    if any(notice.kind in {"pattern", "overdue", "follow_up"} for notice in notices):
        parts.append(say("digest_help", language))
    return "\n\n".join(parts)
