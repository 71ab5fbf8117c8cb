"""Whether the owner has ordered a post to a group."""

import re

from yanli.acts.permissions import Order
from yanli.desk import Desk
from yanli.store import acts, permissions, turns
from yanli.store.turns import Turn
from yanli.text import fold, sentences, subject, terms


def may_be_ordered(desk: Desk, request: Turn) -> bool:
    """Of a message that is off the record, or was never read, only the owner can tell."""
    return not request.text or turns.is_unread(desk.journal, request) or bool(_orders(desk, request))


def is_the_draft(desk: Desk, request: Turn, post: str, to: str) -> bool:
    """The owner has just read these very words, and said to post them there."""
    where = re.split(r"[:#]", fold(to))[-1]
    reply = permissions.reply_before(desk.journal, request.session, request.number)
    question = "".join(sentences(reply)[-1:])
    said_so = any(
        where in fold(question if order.offered else order.words) and _names_no_more(order, to)
        for order in _orders(desk, request)
    )
    return bool(where) and said_so and _letters(post) in _letters(reply)


def _orders(desk: Desk, request: Turn) -> list[Order]:
    return [order for order in acts.of_kind(desk.journal, request.number, Order) if order.action in {"send", "publish"}]


def _names_no_more(order: Order, to: str) -> bool:
    """ "Post it to #general" means the draft. "Post the agenda to #general" may not."""
    return subject(order.target) <= set(terms(to))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text))
