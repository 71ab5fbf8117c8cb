"""Which of the held calls a message approves or refuses, and which files it lets the agent delete."""

import re
from collections.abc import Sequence
from datetime import datetime

from yanli.acts.permissions import Agree, Approve, HeldCall, PermissionScene, Refuse
from yanli.reading import yes_no
from yanli.reading.clauses import clauses, is_question
from yanli.reading.cues import common
from yanli.reading.cues import consent as consent_cues
from yanli.reading.cues import permissions as cues
from yanli.reading.permissions import nouns, offered_files, orders, questions
from yanli.reading.times import moments
from yanli.text import clip, fold, one_line, subject, subject_words, terms

_LONGEST_ANSWER = 400
_END_OF_THE_QUESTION = 100


def read(message: str, scene: PermissionScene) -> Sequence[Agree | Approve | Refuse]:
    """A yes or no answers what the agent has just asked. With its id, any held call."""
    words = one_line(message)
    if len(words) > _LONGEST_ANSWER:
        return []
    for call in (call for call in scene.waiting if call.approval in fold(words)):
        answer = yes_no.read(fold(words).replace(call.approval, "").replace("yanli", ""))
        if answer and answer.bare and answer.kind != "later":
            return [(Approve if answer.kind == "yes" else Refuse)(words=words, approval=call.approval)]
    waiting = [call for call in scene.waiting if call.just_asked or (call.here and _is_asked_again(call, scene.reply))]
    approved = [Approve(words=words, approval=call.approval) for call in _agreed(message, waiting, scene)]
    question, names = questions.last(scene.reply), offered_files.in_question(scene.reply)
    if names and _all_or_none(names, words) and is_a_yes(message, f"{question} {' '.join(names)}", scene.now):
        return approved or [Agree(words=words, question=clip(question, 300), names=names)]
    return approved or [Refuse(words=words, approval=call.approval) for call in waiting if _refuses(words)]


def _is_asked_again(call: HeldCall, reply: str) -> bool:
    """The owner asked what is in it, and the agent said, and then "Shall I delete it?"."""
    question = questions.last(reply)
    names_the_deed = any(verb.search(question) and verb.search(call.question) for verb in cues.DEEDS.values())
    return names_the_deed and True in _are_named(call.operands, reply) and questions.is_about(reply, call.question)


def _refuses(message: str) -> bool:
    message = consent_cues.INSISTING.sub(" ", message)
    answer, reserved = yes_no.read(message), cues.RESERVED.match(message)
    return answer.kind in {"no", "decline"} if answer else bool(reserved and reserved["spares"])


def _agreed(message: str, waiting: list[HeldCall], scene: PermissionScene) -> list[HeldCall]:
    """The owner agrees to what they name, or else to what the agent's question named, or else to the last."""
    if not waiting:
        return []
    parts = _parts(message, " ".join(call.question for call in waiting))
    yes = " ".join(parts[:1] + [part for part in parts[1:] if not _is_more_work(part)])
    asked = questions.proposed(scene.reply)
    both = len(waiting) == 2 and cues.BOTH.search(f"{yes} {asked[-_END_OF_THE_QUESTION:]}")
    meant = _named(waiting, yes) or _named(waiting, asked) or (waiting if both else waiting[:1])
    if not all(_all_or_none(call.operands, yes) for call in meant):
        return []
    request = " ".join(call.question for call in meant)
    if (whole := " ".join(word for call in meant for word in call.operands)) and _picks_from(yes, whole):
        return []
    if questions.is_about(scene.reply, request):
        return meant if is_a_yes(message, f"{request} {questions.last(scene.reply)}", scene.now) else []
    # The agent asked something else, or nothing, so only the deed's own name will do.
    says_what = _named(meant, yes) or (orders.verbs_in(yes) and not offered_files.in_question(scene.reply))
    approves = cues.GO_AHEAD.search(yes) and not questions.last(scene.reply)
    return meant if (says_what or approves) and is_a_yes(message, request, scene.now) else []


def _named(waiting: list[HeldCall], text: str) -> list[HeldCall]:
    return [call for call in waiting if call.approval in text or _are_named(call.operands, text) == {True}]


def _picks_from(yes: str, operands: str) -> bool:
    """ "Yes, delete a.txt" is no yes to `rm -r old`, though the question said that a.txt is in it."""
    named = (path.rstrip("./").rpartition("/")[2] for path in nouns.paths(fold(yes)))
    return any(name not in fold(operands) for name in named)


def _all_or_none(names: Sequence[str], text: str) -> bool:
    """ "Yes, delete a.txt" is no yes to `rm a.txt b.txt`."""
    return len(_are_named(names, text)) < 2


def _are_named(names: Sequence[str], text: str) -> set[bool]:
    folded = fold(text)
    patterns = (rf"(?<![\w./-]){re.escape(fold(name))}/?(?![\w/*-]|\.\w)" for name in names)
    return {bool(re.search(pattern, folded, re.ASCII)) for pattern in patterns}


def is_a_yes(message: str, request: str, now: datetime) -> bool:
    """Some part of it agrees. The others may insist, give a reason or raise other business, and do nothing else."""
    parts = _parts(message, request)
    agreeing = [part for part in parts if _agrees(part, request)]
    if not agreeing:
        return False
    is_firm = not all(consent_cues.MERE_OK.fullmatch(part) for part in agreeing)
    first = parts.index(agreeing[0])
    # What comes before a yes may be its condition: "back it up, then go ahead".
    return all(
        part in agreeing
        or _adds_nothing(part, request)
        or consent_cues.REASON.fullmatch(part)
        or (at > first and _is_other_business(part, request, now, is_firm=is_firm))
        for at, part in enumerate(parts)
    )


def _parts(message: str, request: str) -> list[str]:
    """Its clauses, with "and then rebuild" cut off as one more."""
    found = list[str]()
    plain = consent_cues.HESITATION.sub(" ", consent_cues.THUMBS_UP.sub(" yes ", message))
    for clause in clauses(consent_cues.URGING.sub("", consent_cues.INSISTING.sub(",", plain))):
        if in_order := _deed_then_task(clause, request, is_first=not found):
            found += in_order
            continue
        joins = (join for join in cues.JOIN.finditer(clause) if not join["choice"] and join.start())
        cut = next((join.start() for join in joins if orders.is_a_task(clause[join.end() :].strip())), len(clause))
        reason = consent_cues.REASON.search(clause[:cut])
        why = reason.start() if reason else cut
        found += [part.strip() for part in (clause[:why], clause[why:cut], clause[cut:]) if part.strip()]
    return found


def _deed_then_task(clause: str, request: str, *, is_first: bool) -> list[str]:
    """ "Run the tests once it's deleted" takes the deed as agreed. "删了以后跑起来报错", with no yes, is a worry."""
    done = consent_cues.ONCE_DONE.search(clause)
    if not done or not cues.DEEDS[done.lastgroup or ""].search(request) or (is_first and not done[0].endswith("再")):
        return []
    task = one_line(consent_cues.ONCE_DONE.sub(" ", clause))
    return [done.lastgroup or "", f"then {task}"] if orders.is_a_task(task) and not is_question(clause) else []


def _is_more_work(part: str) -> bool:
    join = cues.JOIN.match(part)
    return bool(join and not join["choice"] and orders.is_a_task(part[join.end() :].strip()))


def _agrees(part: str, request: str) -> bool:
    """It may name the deed and the things that were asked about, and nothing else: "yes, delete a.txt"."""
    answer, orders_it = yes_no.read(part), orders.given(part) or orders.verbs_in(part[:2])
    agrees = answer.kind == "yes" if answer else bool(orders_it or consent_cues.ASSENT.search(part))
    return agrees and _adds_nothing(part, request)


def _adds_nothing(part: str, request: str) -> bool:
    part = consent_cues.ASSENT.sub(" ", part)
    if cues.RESERVED.search(part):
        return False
    for verb in cues.DEEDS.values():
        part = verb.sub(" ", part) if verb.search(request) else part
    left = yes_no.besides(cues.GO_AHEAD.sub(" ", part))
    left = cues.FILLER.sub(lambda word: " " if word["same"] or word["all"] else word[0], left)
    return set(terms(cues.JOIN.sub(" ", left))) <= subject(request)


def _is_other_business(part: str, request: str, now: datetime, *, is_firm: bool) -> bool:
    """ "Yes, then rebuild" agrees. "OK, then move it" may be another plan, and "OK, and remind me" puts it off."""
    deeds = [verb for verb in cues.DEEDS.values() if verb.search(part)]
    is_the_same_deed = any(verb.search(request) for verb in deeds)
    if cues.part(cues.WORK, "reminds", part):
        about = nouns.words("change", cues.WORK.sub(" ", cues.NOT_FOR_NOW.sub(" ", moments.without(part))))
        is_a_condition = (
            consent_cues.POINTS_BACK.search(part) and cues.RESERVED.search(part) and not moments.moment(part, now)
        )
        return bool(about) and not is_the_same_deed and not is_a_condition
    if cues.FORBIDS.search(part):  # "yes, but don't push"
        return bool(deeds) and not is_the_same_deed and not cues.DEEDS["change"].search(part)
    join = cues.JOIN.match(part)
    is_asked = is_question(part[join.end() :].strip() if join and not join["choice"] else part)
    if is_asked or common.BY_THE_WAY.match(part):
        shares = subject_words(part) & subject_words(request)
        is_about_it = deeds or shares or consent_cues.POINTS_BACK.search(part) or consent_cues.DOUBT.search(part)
        return (is_firm or _is_more_work(part)) and not is_about_it
    if cues.RESERVED.search(part) or consent_cues.DOUBT.search(part):
        return False
    return _is_more_work(part) or (is_firm and orders.is_a_task(part) and not is_the_same_deed)
