"""What the owner forbids, where, and for how long."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise

from yanli import thresholds
from yanli.acts.permissions import Forbid
from yanli.reading.clauses import clauses, sentences
from yanli.reading.cues import common
from yanli.reading.cues import holds as hold_cues
from yanli.reading.cues import permissions as cues
from yanli.reading.permissions import limits, nouns, orders, recipients, targets
from yanli.reading.permissions.orders import LONGEST_SENTENCE
from yanli.reading.utterance import Piece, Utterance
from yanli.store.permissions import CODE, EXCEPT, MAIL, VAGUE, Until
from yanli.text import HAN, clip, one_line, subject

_BEFORE_A_HOLD = 20  # characters that may say who is meant, or in Chinese what
_BEFORE_ITS_VERB = 24
_LONGEST_GUESSED = 100  # in a longer message, the classifier may have heard a hold on anything
_MOST = 50  # from one message
_AT_RUN_TIME = {"send", "pay", "delete", "restart"}  # what programs do as often as agents


@dataclass(frozen=True)
class _Hold:
    action: str
    phrase: str  # the words that say to what
    sure: bool = True
    waits: bool = False  # for the owner's word, though it does not say so


def read(said: Utterance, now: datetime) -> list[Forbid]:
    found = _stop(said)
    parts = dict.fromkeys(part for sentence in sentences(said.own) for part in _cut(sentence))
    with_deeds = [part for part in parts if orders.verbs_in(part) or cues.HANDS_OFF.search(part) or _tells(part)]
    for sentence in with_deeds:
        piece = next((piece for piece in said.pieces if sentence[-40:] in piece.text), None)
        piece = piece or next((piece for piece in said.pieces if sentence[:20] in piece.text), said.pieces[-1])
        if not orders.is_long(said.own):
            found += _of_sentence(sentence, said.own, piece, now)
        elif piece in (said.pieces[0], *said.pieces[-2:]):  # the middle of a long message is a document
            found += _of_sentence(sentence, piece.text, piece, now)
    return list(dict.fromkeys(found))[-_MOST:]


def _cut(sentence: str) -> list[str]:
    """A sentence that runs on is cut shortly before each hold."""
    text = one_line(sentence)
    if len(text) <= LONGEST_SENTENCE:
        return [text]
    starts = [0]
    for dont in cues.FORBIDS.finditer(text):
        if dont.start() - starts[-1] > 3 * _BEFORE_A_HOLD:
            starts.append(dont.start() - _BEFORE_A_HOLD)
    return [text[start:end][:LONGEST_SENTENCE].strip() for start, end in pairwise([*starts, len(text)])]


def _stop(said: Utterance) -> list[Forbid]:
    """With a new task beside a "stop", the agent is to turn to that, and to ask about each call would hinder it."""
    parts = clauses(said.own)
    opens, closes = cues.STOP.match(said.own), parts and cues.STOP.fullmatch(parts[-1])
    if not (opens or closes) or any(map(orders.is_a_task, parts)):
        return []
    if not opens and (cues.CONDITION.search(said.own) or cues.REPORTED.search(said.own)):
        return []
    sure = not said.pieces[0 if opens else -1].is_invented
    words = clip(one_line(said.own), LONGEST_SENTENCE)
    return [Forbid(words=words, sure=sure, action="anything", target="", until="next", here=True)]


def _of_sentence(sentence: str, message: str, piece: Piece, now: datetime) -> Iterator[Forbid]:
    if cues.part(cues.REPORTED, "dictated", sentence):
        return
    asks = sentence.endswith(("?", "？", "吗", "嗎"))
    # To the classifier, a short list of the owner's own rules looks like a program's. `_specifies` tells them apart.
    lists_rules = piece.text == one_line(message) and piece.chances.get("spec", 0) >= thresholds.SURE_SPECIFICATION
    is_theirs = not (asks or (piece.is_invented and not lists_rules))
    parts = orders.parts(sentence)
    reported = _reported(parts)
    found = [
        (before, replace(hold, sure=hold.sure and clause not in reported))
        for before, clause in pairwise(["", *parts])
        for hold in _of_clause(_without_its_speaker(clause) if clause in reported else clause)
    ]
    if not found and not asks and piece.chances["hold"] >= thresholds.GUESSED_HOLD:
        found = [("", hold) for hold in _guess(sentence, message)]
    for before, hold in found:
        # "Don't you push?", but not "Can you fix it, but don't push?"
        if asks and (not before or HAN.search(sentence)):
            continue
        waits = hold.waits or _waits(sentence, message)
        asks_first = bool(cues.ASK_FIRST.search(sentence))
        specifies = 0 if waits or asks_first else _specifies(hold, sentence, piece)
        target = _target(hold, before, message, waits=waits or asks_first)
        if target is None or specifies >= thresholds.SURE_SPECIFICATION:
            continue
        until, here = _reach(hold, target, sentence, message, waits=waits)
        if until == "next" and target in {"", CODE} and _orders_an_edit(message):  # "leave it, and revert the last"
            continue
        made = Forbid(
            words=sentence,
            sure=hold.sure and is_theirs and specifies < thresholds.SPECIFICATION,
            action=hold.action,
            target=target,
            until=until,
            here=here or _is_only_here(message),
            everywhere=bool(common.EVERYWHERE.search(message)),
            during=limits.during(sentence, now),
        )
        ends = limits.end(sentence, until, now) or limits.lapse(made, message, now)
        yield replace(made, ends=ends, target=target or (MAIL if _is_only_of_mail(hold, message) else ""))


def _reported(parts: list[str]) -> set[str]:
    """The clauses that are somebody else's. In "Bob says it is fine, but don't push", the hold is the owner's."""
    found, goes_on = set(), False
    for place, clause in enumerate(parts):
        report, dont = cues.REPORTED.search(clause), cues.FORBIDS.search(clause)
        if report and not dont and not subject(clause[report.end() :]):  # "Bob said," or ", Bob said"
            ends_the_sentence = place == len(parts) - 1 and not re.search(r"\w", clause[report.end() :])
            found.update(parts[place - 1 : place] if ends_the_sentence else [])
            goes_on = True
        elif (report and (not dont or report.start() < dont.start())) or (
            goes_on and not hold_cues.OWN_VOICE.match(clause)
        ):
            found.add(clause)
            goes_on = bool(dont) or (goes_on and not report)
        else:
            goes_on = False
    return found


def _without_its_speaker(clause: str) -> str:
    """In Chinese the thing may come before the hold, and whoever said it is no such thing."""
    report = cues.REPORTED.search(clause)
    return clause[report.end() :] if report and HAN.search(report[0]) else clause


def _is_only_of_mail(hold: _Hold, message: str) -> bool:
    return (
        hold.action == "send"
        and bool(hold_cues.MAIL.search(hold.phrase))
        and not hold_cues.NOT_ONLY_MAIL.search(message)
    )


def _is_of_the_draft(hold: _Hold, target: str, message: str) -> bool:
    """ "Write a reply, but don't send it yet" holds that reply, and not what other conversations send."""
    asked_for = (clause for clause in clauses(message) if not cues.FORBIDS.search(clause))
    return hold.action == "send" and not target and _points_back(hold) and any(map(hold_cues.DRAFTS.search, asked_for))


def _orders_an_edit(message: str) -> bool:
    return any(orders.starts_with(hold_cues.EDITS, clause) for clause in orders.direct(message))


def _specifies(hold: _Hold, sentence: str, piece: Piece) -> float:
    """The chance that it says what a program is to do: "if validation fails, don't send the email"."""
    is_outright = any(orders.starts_with(cues.FORBIDS, clause) for clause in clauses(sentence))
    is_outright = is_outright and not cues.CONDITION.search(sentence)
    return 0 if is_outright or hold.action not in _AT_RUN_TIME else piece.chances.get("spec", 0)


def _of_clause(clause: str) -> Iterator[_Hold]:
    if hands_off := cues.HANDS_OFF.search(clause):
        yield _Hold("change", hands_off["what"] or "", waits=not hands_off["what"])
    if cues.NOT_A_HOLD.search(clause) or cues.ONLY_TALK.search(clause) or hold_cues.HOW_NOT.search(clause):
        return
    clause = hold_cues.DURING.sub("", hold_cues.IN_BRACKETS.sub(" ", clause))
    if told := _tells(clause):
        yield _Hold("send", cues.ASIDE.sub(" ", cues.TIME_LIMIT.sub(" ", clause if HAN.search(clause) else told)))
        return
    donts = list(cues.FORBIDS.finditer(clause))
    if not donts and cues.ASK_FIRST.search(clause):
        yield from _of_verbs(clause, clause)
    for dont, end in zip(donts, [*(each.start() for each in donts[1:]), len(clause)], strict=False):
        rest = clause[dont.end() : end]
        between = rest[: min(orders.verbs_in(rest), default=(0,))[0]]
        # In "don't forget to send it", the hold is on something else.
        if len(between) <= _BEFORE_ITS_VERB and not _says_something(between, rest):
            first = 0 if dont is donts[0] else dont.start()  # in Chinese, the thing may come before the hold
            yield from _of_verbs(rest, clause[first:end] if HAN.search(clause) else rest)


def _tells(clause: str) -> str:
    """ "Don't reply to Marcus", but not "don't tell the user": what follows the hold."""
    dont = cues.FORBIDS.search(clause)
    rest = clause[dont.end() :].lstrip(" 别別") if dont else ""
    verb = hold_cues.TELLS.match(rest)
    if not verb or verb["only_as_an_order"]:
        return ""
    if hold_cues.TO_ANYBODY.match(rest):
        return "anything"
    to = recipients.of(rest)
    return rest if to.people and (to.is_a_name or verb["reaches_out"] or common.SOMEONE_ELSE.search(rest)) else ""


def _says_something(between: str, rest: str) -> bool:
    destination = cues.DESTINATION.search(rest)
    if destination and destination.start() < len(between) and HAN.match(destination[0]):
        between = between[: destination.start()] + between[destination.end() :]
    return bool(subject(cues.FILLER.sub(" ", between)))


def _of_verbs(text: str, phrase: str) -> list[_Hold]:
    """The first verb, and those joined to it. In "don't change the commit message", the second is no verb."""
    joins = {join.end() for join in cues.JOIN.finditer(text)} | {comma.end() for comma in re.finditer(",", text)}
    verbs = orders.verbs_in(text)
    actions = [action for start, _, action in verbs if start == verbs[0][0] or {start, start - 1} & joins]
    if limit := cues.TIME_LIMIT.search(phrase):
        phrase = one_line(phrase.replace(limit[0], " "))
    phrase = cues.ASIDE.sub(" ", cues.ASK_FIRST.sub(" ", phrase))
    return [_Hold(action, _without(phrase, [other for other in actions if other != action])) for action in actions]


def _without(phrase: str, actions: list[str]) -> str:
    for action in actions:
        phrase = cues.DEEDS[action].sub(" ", phrase)
    return phrase


def _guess(sentence: str, message: str) -> list[_Hold]:
    """The classifier hears a hold in words that no cue knows. It can be on nothing but the one deed that is named."""
    verbs = orders.verbs_in(sentence)
    if len(verbs) != 1 or len(message) > _LONGEST_GUESSED or orders.given(message):
        return []
    if any(cue.search(sentence) for cue in (cues.FORBIDS, cues.NOT_A_HOLD, cues.ONLY_TALK)):  # these have been read
        return []
    [(start, _, action)] = verbs
    [rest, *_] = clauses(sentence[start:])
    return [_Hold(action, cues.ASIDE.sub(" ", rest), sure=False)]


def _target(hold: _Hold, before: str, message: str, *, waits: bool) -> str | None:
    target = targets.of(hold.action, hold.phrase, message, waits=waits)
    if target != "" or waits:
        return target
    if hold.action in {"change", "delete"} and _points_back(hold) and not orders.is_a_task(before):
        target = " ".join(nouns.names(hold.action, before))  # "That's notes.md, don't touch it"
    if not target and hold.action != "change" and any(deed.action == hold.action for deed in orders.given(message)):
        return VAGUE  # it orders one and forbids another
    return target


def _points_back(hold: _Hold) -> bool:
    """ "Don't send it" and a bare "don't push" speak of the work in hand."""
    left = cues.FILLER.sub("", cues.DEEDS[hold.action].sub("", cues.FORBIDS.sub("", hold.phrase)))
    return not re.search(r"\w", left) and not cues.part(cues.FILLER, "all", hold.phrase)


def _waits(sentence: str, message: str) -> bool:
    """A "yet" in another sentence does not weaken a "never"."""
    return bool(cues.UNTIL_TOLD.search(sentence if limits.is_standing(sentence) else message))


def _is_only_here(message: str) -> bool:
    """ "For now" and "today" say how long, and not where."""
    return bool(common.ONLY_NOW.search(cues.TIME_LIMIT.sub(" ", cues.UNTIL_TOLD.sub(" ", message))))


def _reach(hold: _Hold, target: str, sentence: str, message: str, *, waits: bool) -> tuple[Until, bool]:
    """What ends it, and whether it is for this conversation alone."""
    standing, timed = limits.is_standing(sentence), limits.time_limit(sentence)
    in_hand = hold.action == "change" and (target in {"", CODE} or target.startswith(EXCEPT)) and not standing
    if cues.ASK_FIRST.search(sentence):
        return "told" if cues.part(cues.UNTIL_TOLD, "for_now", sentence) else "asked", in_hand
    only_for_now = all(found["for_now"] for found in cues.UNTIL_TOLD.finditer(message))
    if waits and not (target.startswith(EXCEPT) and only_for_now):
        is_local = hold.action in {"change", "commit"} or _is_of_the_draft(hold, target, message)
        of_this_work = only_for_now and is_local and not timed and not standing
        return "ordered" if timed and only_for_now else "told", in_hand or of_this_work
    if cues.CONDITION.search(sentence) and not in_hand:  # only the owner can tell whether it is met
        return "asked", not standing
    if timed:
        return "ordered", False
    if in_hand:
        return "next", True
    is_of_a_branch = hold.action == "push" and target not in {"", VAGUE} and not target.startswith(EXCEPT)
    if standing or is_of_a_branch or hold_cues.DURING.search(sentence):
        return "never", False
    if (_points_back(hold) and not target) or _is_only_here(sentence) or any(map(orders.is_a_task, clauses(message))):
        return "ordered", True
    sweeping = nouns.names(hold.action, sentence) or cues.part(cues.FILLER, "all", hold.phrase)
    return "never" if sweeping else "ordered", False
