"""Whether the owner has ordered a post to a group."""

import re

from yanli.desk import Desk
from yanli.security import orders
from yanli.store.turns import Turn
from yanli.text import fold
from yanli.wording import cue


def ordered(desk: Desk, request: Turn) -> list[str]:
    """The clauses that order one."""
    text = request.text[:2000]
    given = [*orders.given(text), *orders.agreed_to(desk, request, text)]
    return [order.clause for order in given if order.action in {"send", "publish"}]


def is_the_draft(desk: Desk, request: Turn, post: str, to: str) -> bool:
    """The owner has just read these very words, and said to post them there."""
    where = re.split(r"[:#]", fold(to))[-1]
    said_so = any(cue("order_posts_the_draft").search(each) and where in fold(each) for each in ordered(desk, request))
    return bool(where) and said_so and _letters(post) in _letters(orders.reply_before(desk, request))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text))
