"""What the owner has lately said in a conversation, each with what it answered."""

from dataclasses import dataclass

from yanli.acts.orders import Subject
from yanli.desk import Desk
from yanli.store import actions, turns
from yanli.store.conversations import Conversation
from yanli.store.turns import Turn

_AN_EDIT_WAITS = 2 * 3600  # seconds


@dataclass(frozen=True)
class Said:
    message: Turn
    reply: str
    earlier: Turn | None  # their message before it
    is_latest: bool

    def is_within(self, desk: Desk, seconds: float) -> bool:
        """The latest stands for as long as the agent works on it."""
        return self.is_latest or desk.clock - self.message.clock < seconds

    @property
    def before(self) -> tuple[str, ...]:
        return tuple(filter(None, [self.reply, self.earlier.text if self.earlier else ""]))


def lately(desk: Desk, conversation: Conversation, most: int) -> list[Said]:
    """Newest first."""
    session, since = conversation.session, conversation.since
    messages = turns.owners_messages(desk.journal, session, since, None, most + 1)
    return [
        Said(
            message, turns.just_before(desk.journal, session, since, message.number)[1], earlier, message is messages[0]
        )
        for message, earlier in zip(messages[:most], [*messages[1:], None], strict=False)
    ]


def follows_a_held_call(desk: Desk, said: Said) -> bool:
    made = actions.of_request(desk.journal, said.message.session, said.earlier.number) if said.earlier else []
    return any(each.outcome == "refused" for each in made)


def amend(desk: Desk, conversation: Conversation, request: int | None, removed: list[str], added: list[str]) -> bool:
    """Whether that request was one of the last few, and these lines take down what the latest message says."""
    recent = [said.message for said in lately(desk, conversation, 3)]
    is_fresh = request in {message.number for message in recent} and len(removed) <= len(added)
    return is_fresh and desk.reader.orders.is_written_down(recent[0].text, "\n".join(added))


def lead_to(desk: Desk, conversation: Conversation, name: str, removed: list[str], added: list[str]) -> bool:
    """Whether this edit to a file of rules follows from the latest message."""
    return any(
        desk.reader.orders.follows(said.message.text, said.reply, name, "\n".join(removed), "\n".join(added))
        for said in lately(desk, conversation, 1)
    )


def order_an_edit(desk: Desk, conversation: Conversation, subject: Subject, name: str, most: int) -> bool | None:
    """The latest of so many messages that orders or forbids it decides. None if none does."""
    recent = (each for each in lately(desk, conversation, most) if each.is_within(desk, _AN_EDIT_WAITS))
    read = (desk.reader.orders.edit(each.message.text, each.reply, subject, name) for each in recent)
    return next((each for each in read if each is not None), None)
