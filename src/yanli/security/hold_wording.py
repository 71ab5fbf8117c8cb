"""A hold in one line for the owner: what it blocks, where, and until when."""

from collections.abc import Sequence

from yanli.desk import Desk
from yanli.settings import ENFORCING, settings_file
from yanli.store.permissions import ADDED, CODE, EXCEPT, FORCED, MAIL, POSTS, VAGUE, Hold, parts_of
from yanli.text import HAN, clip

_MARKS = {ADDED, CODE, EXCEPT, FORCED, MAIL, POSTS}
_VERBS = {"delete", "push", "commit", "merge", "publish", "send", "pay", "install", "restart"}


def announced(desk: Desk, made: Sequence[Hold]) -> list[str]:
    """Nothing is said of a guess, nor of what ends with the next message."""
    lasting = [hold for hold in made if hold.until not in {"next", "guessed"}]
    return [] if not_enforced(desk) else [_announced(desk, hold) for hold in lasting[:5]]


def _announced(desk: Desk, hold: Hold) -> str:
    words = desk.say("hold_lifting_words", what=_deed(desk, hold))
    return desk.say("hold_made", what=described(desk, hold), words=words, id=hold.id)


def described(desk: Desk, hold: Hold) -> str:
    """For the conversation in which it was said."""
    where = "hold_here" if hold.session else "hold_in_project" if hold.project else "hold_everywhere"
    return desk.say("hold_and").join([what(desk, hold), desk.say(where), until(desk, hold)])


def what(desk: Desk, hold: Hold) -> str:
    terms = [_deed(desk, hold).strip(), *[desk.say("hold_asks")] * (hold.until in {"asked", "guessed"})]
    if "-" in hold.during:
        terms.append(desk.say("hold_during", times=hold.during))
    elif hold.during:
        names = desk.say("schedule_weekday_names").split()
        days = desk.say("schedule_list").join(names[int(day) - 1] for day in hold.during if day in "0123456")
        terms.append(desk.say("hold_on_days", days=days))
    return desk.say("hold_and").join(terms)


def until(desk: Desk, hold: Hold) -> str:
    if hold.ends:
        return desk.say("hold_until", when=f"{desk.local(hold.ends):%m-%d %H:%M}")
    return desk.say("hold_until_next" if hold.until == "next" else "hold_until_lifted")


def not_enforced(desk: Desk) -> str:
    """Empty while the guard enforces the holds."""
    mode = desk.settings.guard_holds
    return "" if mode in ENFORCING else desk.say("holds_not_enforced", mode=mode, path=settings_file())


def _deed(desk: Desk, hold: Hold) -> str:
    things, people = (_as_said(desk, part, hold.text) for part in parts_of(hold.target))
    if hold.action == "push" and things and hold.target not in _MARKS and "." not in things:  # a branch
        return desk.say("hold_push_to", branch=things)
    verb = desk.say(f"hold_verb_{hold.action}" if hold.action in _VERBS else "hold_verb_change")
    deed = desk.say("hold_on", verb=verb, what=things or desk.say("hold_mark_none"))
    return desk.say("hold_to", what=deed, people=people) if people else deed


def _as_said(desk: Desk, target: str, sentence: str) -> str:
    """Chinese is stored as pairs of characters, which the owner's sentence joins up again."""
    words = [word for word in target.split() if word != VAGUE]
    marks = [desk.say(f"hold_mark_{word[2:]}") for word in words if word in _MARKS]
    pairs = [word for word in words if HAN.match(word) and word in sentence]
    covered = {at + step for word in pairs for at in [sentence.find(word)] for step in range(len(word))}
    joined = "".join(letter if at in covered else " " for at, letter in enumerate(sentence)).split()
    return clip(" ".join([*marks, *joined, *(word for word in words if word not in {*pairs, *_MARKS})]), 80)
