"""Decisions that are worth one question, a week on."""

from collections.abc import Iterable
from datetime import timedelta

from yanli.desk import Desk
from yanli.initiative import topics, tracker
from yanli.store.facts import Fact
from yanli.store.items import Item
from yanli.store.journal import new_id
from yanli.wording import cue

_REVIEW_AFTER = timedelta(7)


def hear(desk: Desk, stated: Iterable[Fact]) -> None:
    for fact in stated:
        decided = "decision" in fact.kinds and ("draft_change" not in fact.kinds or cue("decided").search(fact.text))
        weighty = fact.tier != "passing" or "proper_noun" in fact.kinds or len(topics.topic(fact.text)) > 2
        if decided and weighty and fact.at == desk.at and not cue("only_now").search(fact.text):
            due = (desk.now + _REVIEW_AFTER).timestamp() + 1
            tracker.add(desk, Item(new_id(), "decision", fact.text, desk.at, due, turn=fact.turn, source=fact.id))
