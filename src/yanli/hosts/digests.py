"""Notices as the one message that the owner gets."""

from collections.abc import Sequence

from yanli.answers import Notice
from yanli.text import language_of
from yanli.wording import say


def as_text(notices: Sequence[Notice]) -> str:
    """The numbers are those by which the owner may answer."""
    several = len(notices) > 1
    lines = [f"{number}. {notice.text}" if several else notice.text for number, notice in enumerate(notices, 1)]
    if any(notice.kind in {"pattern", "overdue", "follow_up"} for notice in notices):
        lines.append(say("digest_help", language_of(notices[0].text)))
    return "\n\n".join(lines)
