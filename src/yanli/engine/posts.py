"""A post to a group, before it goes out."""

from yanli import answers as a
from yanli.desk import Desk
from yanli.errors import YanliError
from yanli.memory import private
from yanli.security import leaks
from yanli.store import turns
from yanli.store.conversations import Conversation


def find_leak(desk: Desk, conversation: Conversation, post: str, *, asked_for: str = "") -> a.Finding | None:
    """What the group has heard is no secret, and nor is what the owner has just `asked_for` it to be told."""
    said = [turn for turn in turns.latest(desk.journal, conversation.session, 60) if turn.role == "message"]
    # A guest's guess is not known to be true until it is confirmed.
    guess = said[:1] if said and said[0].sender == "guest" and desk.reader.posts.confirms(post) else []
    heard = [turn.text for turn in said if not turn.private and turn not in guess]
    try:
        return leaks.check(desk, post, private.near(desk, post), "\n".join([asked_for, *heard]), conversation.present)
    except Exception as error:
        raise YanliError("internal", desk.say("guard_failed")) from error
