"""A post to a group, before it goes out."""

from yanli import answers as a
from yanli.desk import Desk
from yanli.errors import YanliError
from yanli.initiative import profile
from yanli.memory import private
from yanli.reading import posts
from yanli.security import leaks
from yanli.store import turns
from yanli.store.conversations import Conversation


def find_leak(desk: Desk, conversation: Conversation, post: str, *, asked_for: str = "") -> a.Finding | None:
    """What the group has heard is no secret, and nor is what the owner has just `asked_for` it to be told."""
    if desk.settings.guard_leaks == "off":
        return None
    said = [turn for turn in turns.latest(desk.journal, conversation.session, 60) if turn.role == "message"]
    asked = said[0] if said and not said[0].private else None
    try:
        name = profile.load(desk).answers.get("name", "")
        lines = ((line, private.near(desk, line)) for line in posts.read(desk.meaning, post, asked, name))
        return leaks.check(desk, post, lines, "\n".join([asked_for, *posts.heard(said, post)]), conversation.present)
    except Exception as error:
        raise YanliError("internal", desk.say("guard_failed")) from error
