"""What the model can see for itself of the conversation, and so need not be told."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from yanli.desk import Desk
from yanli.events import Message
from yanli.store import turns
from yanli.store.conversations import Conversation
from yanli.store.facts import Fact
from yanli.store.turns import Turn

_SITTING = timedelta(hours=12)


@dataclass(frozen=True)
class View:
    event: Message
    conversation: Conversation
    turn: Turn  # of that event

    @property
    def is_known(self) -> bool:
        """Such a host keeps the whole conversation before its model, and tells us when it no longer does."""
        return self.event.keeps_context or bool(self.event.host)

    def has(self, turn: Turn) -> bool:
        since = max(self.conversation.since, self.conversation.compacted_at)
        here = turn.session == self.turn.session and turn.number > since and turn.role != "note"
        return here and (self.is_known or self.age(turn) < _SITTING)

    def knows(self, desk: Desk, fact: Fact) -> bool:
        """A program that tells us nothing of its model's view may keep no history, so it gets lasting facts anyway."""
        here = fact.session == self.turn.session and (self.is_known or fact.tier == "passing") and not fact.successor
        source = turns.get(desk.journal, fact.turn) if here else None
        return bool(source and self.has(source))

    def age(self, turn: Turn) -> timedelta:
        return datetime.fromisoformat(self.turn.at) - datetime.fromisoformat(turn.at)
