"""Which of the held calls a message approves or refuses."""

import re
from collections.abc import Sequence

from yanli.acts.permissions import Approve, HeldCall, PermissionScene, Refuse
from yanli.reading import yes_no
from yanli.reading.clauses import clauses
from yanli.reading.cues import permissions as cues
from yanli.reading.permissions import nouns, orders
from yanli.reading.times import moments
from yanli.text import fold, one_line, terms

_LONGEST_ANSWER = 300
_END_OF_THE_QUESTION = 100


def read(message: str, scene: PermissionScene) -> Sequence[Approve | Refuse]:
    """A yes or no answers what was asked since the owner's previous message. With its id, any held call."""
    words = one_line(message)
    if len(words) > _LONGEST_ANSWER or not scene.waiting:
        return []
    for call in (call for call in scene.waiting if call.approval in fold(words)):
        answer = yes_no.read(fold(words).replace(call.approval, "").replace("yanli", ""))
        if answer and answer.bare and answer.kind != "later":
            return [(Approve if answer.kind == "yes" else Refuse)(words=words, approval=call.approval)]
    waiting = [call for call in scene.waiting if call.just_asked]
    if waiting and (agreed := _agreed(words, waiting, scene)):
        return [Approve(words=words, approval=call.approval) for call in agreed]
    return [Refuse(words=words, approval=call.approval) for call in waiting if _refuses(words)]


def _refuses(message: str) -> bool:
    answer, reserved = yes_no.read(message), cues.RESERVED.match(message)
    return answer.kind in {"no", "decline"} if answer else bool(reserved and reserved["spares"])


def _agreed(message: str, waiting: list[HeldCall], scene: PermissionScene) -> list[HeldCall]:
    """The owner agrees to what they name, or else to what the agent's question named, or else to the last."""
    joins = (join for join in cues.JOIN.finditer(message) if not join["choice"])
    more = next((join for join in joins if orders.is_a_task("".join(clauses(message[join.end() :])[:1]))), None)
    yes, afterwards = (message[: more.start()], message[more.end() :]) if more else (message, "")
    asked = " ".join(part for part in clauses(scene.reply) if not cues.part(cues.RESERVED, "spares", part))
    both = len(waiting) == 2 and cues.BOTH.search(f"{yes} {asked[-_END_OF_THE_QUESTION:]}")
    meant = _named(waiting, yes) or _named(waiting, asked) or (waiting if both else waiting[:1])
    if any(_operands_in(call, yes) == {True, False} for call in meant):  # "yes, delete a.txt" to `rm a.txt b.txt`
        return []
    request = " ".join(call.question for call in meant)
    at_issue = {action for action, verb in cues.DEEDS.items() if verb.search(f"{request} {asked}")}
    is_plain = _is_a_yes(yes, request, at_issue) and _is_other_business(afterwards, request, scene)
    return meant if is_plain else []


def _named(waiting: list[HeldCall], text: str) -> list[HeldCall]:
    return [call for call in waiting if call.approval in text or _operands_in(call, text) == {True}]


def _operands_in(call: HeldCall, text: str) -> set[bool]:
    """Whether each is named."""
    folded = fold(text)
    patterns = (rf"(?<![\w./-]){re.escape(fold(name))}/?(?![\w/*-]|\.\w)" for name in call.operands)
    return {bool(re.search(pattern, folded, re.ASCII)) for pattern in patterns}


def _is_a_yes(text: str, request: str, at_issue: set[str]) -> bool:
    """It may name the deed and the things that were asked about, and nothing else: "yes, delete a.txt"."""
    answer, ordered = yes_no.read(text), {deed.action for deed in orders.given(text)}
    agrees = answer.kind == "yes" if answer else bool(ordered)
    if not agrees or cues.RESERVED.search(text) or (at_issue and ordered - at_issue):
        return False
    for action in ordered:
        text = cues.DEEDS[action].sub(" ", text)
    left = yes_no.besides(cues.GO_AHEAD.sub(" ", text))
    left = cues.FILLER.sub(lambda word: " " if word["same"] or word["all"] else word[0], left)
    return set(terms(cues.JOIN.sub(" ", left))) <= set(terms(request))


def _is_other_business(text: str, request: str, scene: PermissionScene) -> bool:
    """ "Yes, then rebuild" agrees. "OK, then move it" may be another plan, and "OK, and remind me" puts it off."""
    if not cues.part(cues.WORK, "reminds", text):
        return not cues.RESERVED.search(text)
    puts_off = any(verb.search(text) and verb.search(request) for verb in cues.DEEDS.values())
    about = nouns.words("change", cues.WORK.sub(" ", moments.without(text)))
    reminder, *others = clauses(text)
    is_timed = moments.moment(reminder, scene.now) is not None
    return bool(about) and not puts_off and not any(map(cues.RESERVED.search, others if is_timed else [text]))
