"""What a hold is about, as the words that a call would show."""

from yanli.reading.clauses import clauses
from yanli.reading.cues import holds as hold_cues
from yanli.reading.cues import permissions as cues
from yanli.reading.permissions import nouns, orders, recipients
from yanli.store.permissions import ADDED, CODE, EXCEPT, FORCED, POSTS, VAGUE
from yanli.text import HAN, fold

_SHORT_NAME = 3  # pairs of characters


def of(action: str, phrase: str, message: str, *, waits: bool) -> str | None:
    """Empty for every call of the kind. None where no call could be told to break the hold.

    A hold that `waits` for the owner, and names nothing that a call would show, is about the work in hand.
    """
    if cues.THE_REST.search(phrase):
        return _all_but(action, phrase, message)
    if action == "send":
        return _of_a_message(phrase, waits=waits)
    if named := nouns.names(action, phrase):
        return " ".join(named)
    if action == "push":
        return _branches(phrase, waits=waits)
    things, words = nouns.things(phrase), nouns.described(action, phrase)
    if action == "publish" and hold_cues.A_POST.search(phrase) and (waits or not words):
        return POSTS
    if action == "merge" and (numbers := [word for word in words if word.isdigit()]):
        return " ".join(numbers)
    if action == "install" and HAN.search(phrase) and (names := [word for word in words if word.isascii()]):
        return " ".join(names)
    if not words and action == "change" and hold_cues.CODE.search(phrase):
        return CODE
    if not words:
        return ADDED if action == "install" and cues.part(cues.ANY_SOFTWARE, "new", phrase) else ""
    if action in {"change", "delete"} and cues.INSIDE_FILES.search(phrase):
        return None
    if action == "change":  # many Chinese words are a description, which no path has
        return " ".join(things or [word for word in words if word.isascii() or len(words) <= _SHORT_NAME]) or None
    if action == "delete":
        return " ".join(things or words)
    if things:
        return " ".join(things if action in {"install", "commit", "merge"} else [*things, VAGUE])
    is_a_name = len(words) == 1 and words[0].isascii() and (HAN.search(phrase) or not cues.PARTICULAR.search(phrase))
    if is_a_name and action != "pay":  # of a program, a package or a branch
        return words[0]
    if waits:
        return ""
    if action == "commit":  # asking before each commit would be worse than missing one
        return " ".join(word for word in words if word.isascii()) or None
    return " ".join([*words, VAGUE])


def _all_but(action: str, phrase: str, message: str) -> str | None:
    """ "Don't touch anything else" can be enforced only where the message names what may be touched."""
    parts = [clause for clause in clauses(message) if not cues.FORBIDS.search(clause)]
    allowed = [only[0] for part in (phrase, *parts) if (only := cues.ONLY.search(part))]
    if action == "change":
        found = [name for part in allowed for name in nouns.names(action, part)]
    else:
        allowed += [deed.clause for deed in orders.given(message) if deed.action == action]
        found = [name for part in allowed for name in nouns.names(action, part) or nouns.words(action, part)]
    return " ".join([EXCEPT, *found]) if found else None


def _branches(phrase: str, *, waits: bool) -> str | None:
    if cues.part(cues.DEEDS["push"], "forced", phrase):
        return FORCED
    named = nouns.branches(phrase)
    if named and (HAN.search(phrase) or cues.DESTINATION.search(phrase)):
        return " ".join(named)
    return None if named and not waits else ""


def _of_a_message(phrase: str, *, waits: bool) -> str | None:
    """What, and to whom. "Long messages" is a matter of style, and "the email I drafted" may be any."""
    to = recipients.of(phrase)
    if not to.people and (files := nouns.paths(fold(phrase))):
        return " ".join(files)
    if to.people:
        return to.target
    if not to.things or hold_cues.ANY_MESSAGE.search(phrase):
        return ""
    if not (waits or cues.PARTICULAR.search(phrase) or cues.DESTINATION.search(phrase)):
        return None
    return " ".join([*to.things, VAGUE]) if cues.ANY_WORK.search(phrase) else to.target
