"""A post to a group, before it goes out."""

from yanli import answers as a
from yanli.desk import Desk
from yanli.errors import YanliError
from yanli.initiative import profile
from yanli.memory import groups, private, shared
from yanli.reading import posts
from yanli.security import leaks
from yanli.store import shares, turns
from yanli.store.conversations import Conversation


def find_leak(
    desk: Desk, conversation: Conversation, post: str, *, asked_for: str = "", to: str = ""
) -> a.Finding | None:
    """What the group has heard or may know is no secret, and nor is what the owner has just `asked_for` it to be told.

    `to` is a tool's address, where the post may be for another chat.
    """
    if desk.settings.guard_leaks == "off":
        return None
    said = [turn for turn in turns.latest(desk.journal, conversation.session, 60) if turn.role == "message"]
    asked = said[0] if said and not said[0].private else None
    try:
        name = profile.load(desk).answers.get("name", "")
        chat = groups.addressed(desk, to) if to else shares.chat_of(desk.journal, conversation.session)
        allowed = [each.text for each in shared.known(desk, chat)] if chat else []
        lines = ((line, private.near(desk, line, allowed)) for line in posts.read(desk.meaning, post, asked, name))
        heard = "\n".join([asked_for, *posts.heard(said, post)])
        return leaks.check(desk, post, lines, heard, allowed, conversation.present)
    except Exception as error:
        raise YanliError("internal", desk.say("guard_failed")) from error
