"""Which holds the owner's message lifts."""

import re
from collections.abc import Iterator, Sequence

from yanli.desk import Desk
from yanli.security import orders, targets
from yanli.security.orders import Order
from yanli.store import turns
from yanli.store.permissions import ADDED, EXCEPT, FORCED, VAGUE, Hold
from yanli.store.turns import Turn
from yanli.text import subject
from yanli.wording import cue


def lifted(desk: Desk, turn: Turn, own: str, known: Sequence[Hold], *, sounds_so: bool) -> list[Hold]:
    """An order lifts the holds on what it names. A bare go-ahead lifts the last that were waiting for one."""
    if cue("drops_rule").search(own) and not cue("order_negated").search(cue("drops_rule").split(own)[0][-20:]):
        return [hold for hold in known if _is_named(hold, own)]
    if (sounds_so or cue("go_ahead").search(own)) and _says_no_more(own):
        waiting = [hold for hold in known if hold.until == "told" and _is_at_issue(desk, hold, turn.session)]
        if waiting:
            return [hold for hold in waiting if hold.turn == waiting[0].turn]
    said, agreed = orders.given(own), orders.agreed_to(desk, turn, own)
    return [
        hold
        for hold in known
        if any(_lifts(desk, turn, order, hold) for order in [*said, *_orders_work(own, hold)])
        # The agent chose the words of its question, so a yes to it ends no standing rule.
        or (hold.until in {"told", "ordered"} and any(_lifts(desk, turn, order, hold) for order in agreed))
    ]


def note_met(desk: Desk, hold: Hold, session: str) -> None:
    """The owner's go-ahead may come in the conversation where the hold was met."""
    met = desk.journal.get("holds met", {}) | {hold.id: session}
    desk.journal.set("holds met", dict(list(met.items())[-50:]))


def _is_at_issue(desk: Desk, hold: Hold, session: str) -> bool:
    said = turns.get(desk.journal, hold.turn)
    return session in {said and said.session, desk.journal.get("holds met", {}).get(hold.id)}


def _says_no_more(own: str) -> bool:
    rest = cue("consent_filler").sub(" ", cue("grants").sub(" ", cue("go_ahead").sub(" ", own)))
    plain = tuple(orders.direct(own)) == orders.clauses(own)
    return plain and not orders.given(own) and not any(len(word) > 1 for word in subject(rest))


def _orders_work(own: str, hold: Hold) -> Iterator[Order]:
    """Few orders to change something say "change": "implement option 2", "add a test"."""
    for clause in orders.direct(own):
        if orders.opens(cue("order_to_edit" if hold.target else "order_to_start"), clause):
            yield Order("change", clause)


def _lifts(desk: Desk, turn: Turn, order: Order, hold: Hold) -> bool:
    if order.action != hold.action or (order.action == "change" and cue("order_revises_the_plan").search(order.clause)):
        return False
    if hold.until not in {"told", "ordered"}:
        return bool(cue("lifts_for_good").search(order.clause)) and _is_named(hold, order.clause)
    if not hold.target or _is_named(hold, cue("order_aside").sub(" ", order.clause)):
        return True
    # "Send it" means the held thing only while that is what the two are talking about.
    just_said = _is_at_issue(desk, hold, turn.session) and orders.is_first_since(desk, turn, hold.turn)
    names_nothing = not targets.words(order.action, cue("order_lead_in").sub(" ", order.clause))
    return names_nothing and hold.action != "change" and just_said


def _is_named(hold: Hold, text: str) -> bool:
    if hold.target == FORCED:
        return bool(re.search("force|强制|強制", text, re.IGNORECASE))
    if hold.target.startswith(EXCEPT):
        return bool(cue("target_is_the_rest").search(text))
    if hold.target not in {"", ADDED, VAGUE}:
        return targets.is_among(hold.target, text)
    verbs = [cue("order_to_start")] if hold.action == "change" else []
    return hold.action != "anything" and any(verb.search(text) for verb in [cue(hold.action, "deeds"), *verbs])
