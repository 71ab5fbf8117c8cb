"""Which of the waiting calls the owner's answer agrees to."""

import re
from collections.abc import Sequence

from yanli.security import orders
from yanli.store.permissions import Approval
from yanli.text import fold, terms
from yanli.wording import cue, patterns


def given(answer: str, waiting: Sequence[Approval], question: str) -> list[Approval]:
    """`waiting` is newest first. The owner agrees to what they name, or else to what the `question` named."""
    yes, *afterwards = cue("consent_then").split(answer, maxsplit=1)
    if cue("consent_reserved").search(answer) or not all(map(_is_more_work, afterwards)):
        return []
    asked = " ".join(each for each in orders.clauses(question) if not cue("consent_not_asked").search(each))
    meant = _named(waiting, yes) or _named(waiting, asked)
    if not meant:
        meant = (
            list(waiting)
            if cue("consent_to_both").search(f"{yes} {asked[-100:]}") and len(waiting) == 2
            else [waiting[0]]
        )
    return meant if _is_a_yes(yes, " ".join(each.text for each in meant), asked) else []


def _is_more_work(text: str) -> bool:
    """ "Yes, then rebuild" agrees. "OK, then move it" may be another plan."""
    return not re.search(r"\w", text) or (orders.is_a_task(text) and not cue("consent_other_plan").search(text))


def _named(waiting: Sequence[Approval], text: str) -> list[Approval]:
    def is_in(name: str) -> bool:
        return bool(re.search(rf"(?<![\w./-]){re.escape(name)}/?(?![\w/*-]|\.\w)", fold(text), re.ASCII))

    return [each for each in waiting if is_in(each.id) or ((names := _operands(each)) and all(map(is_in, names)))]


def _operands(approval: Approval) -> list[str]:
    """Each line of a request ends with the call, after a colon."""
    calls = (fold(re.split(r": |：", line, maxsplit=1)[-1]).split() for line in approval.text.splitlines())
    words = (word for call in calls for word in call[2 if call[:1] == ["git"] else len(call) > 1 :])
    return [word.removeprefix("./").rstrip("/") or word for word in words if not word.startswith("-")]


def _is_a_yes(text: str, request: str, question: str) -> bool:
    """It may name the deed and the things that were asked about, and nothing else: "yes, delete a.txt"."""
    ordered = {order.action for order in orders.given(text)}
    at_issue = {action for action, verb in patterns("deeds").items() if verb.search(f"{request} {question}")}
    if not (ordered or cue("grants").match(text.lstrip("，, "))) or (at_issue and ordered - at_issue):
        return False
    for pattern in (
        *(cue(action, "deeds") for action in ordered),
        *map(cue, ("grants", "consent_filler", "consent_refers_back")),
    ):
        text = pattern.sub(" ", text)
    return set(terms(text)) <= set(terms(request))
