"""Reading what the owner forbids, where, and for how long."""

import re
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from itertools import pairwise

from yanli.desk import Desk
from yanli.reading.times import dates
from yanli.reading.times import moments as times
from yanli.security import orders, targets
from yanli.store.journal import new_id
from yanli.store.permissions import EXCEPT, VAGUE, Hold, Until
from yanli.store.turns import Turn
from yanli.text import HAN, clip, one_line, sentences, subject
from yanli.wording import cue, patterns


def read(desk: Desk, turn: Turn, message: str) -> Iterator[Hold]:
    if (stop := _stop(message)) is not None:
        yield Hold(new_id(), clip(message, 300), desk.at, "anything", stop, turn.session, None, "next", turn.number)
    project = None if cue("everywhere").search(message) else turn.project
    for sentence in sentences(message):
        for action, target, until, here in _bans(sentence, message):
            session = turn.session if here or cue("this_chat").search(message) else None
            text = clip(one_line(sentence), 300)
            yield Hold(new_id(), text, desk.at, action, target, session, project, until, turn.number)


def end_of(hold: Hold) -> datetime | None:
    """ "Until Friday" and "today" end by themselves. "Until I say so on Friday" does not."""
    said = datetime.fromisoformat(hold.at)
    if _is_standing(hold.text) and not dates.find(hold.text, said.date()):  # "never before nine" comes round again
        return None
    if until := cue("ban_until").search(hold.text):
        end = times.moment(until["en"] or until["zh"], said)
        return end.at if end else None
    limit = _time_limit(hold.text) if hold.until not in {"never", "told"} else None
    if not limit:
        return None
    if re.search(r"hour|minute|小时|小時|分钟|分鐘", limit, re.IGNORECASE):
        end = times.moment(re.sub(r"^for (?:the next )?", "in ", limit).rstrip("之内內") + "后", said)
        return end.at if end else None
    last = max((each.last for each in dates.find(limit, said.date())), default=said.date())
    return datetime.combine(last + timedelta(1), time(4), said.tzinfo)  # a day ends when people sleep


def _time_limit(sentence: str) -> str | None:
    """In "don't delete what I wrote today", the day belongs to the thing and not to the ban."""
    found = cue("ban_time_limit").search(sentence)
    ban = cue("forbids").search(sentence)
    if not found or not ban or _is_standing(sentence) or cue("ban_begins").search(sentence):
        return None
    if found.start() < ban.start():
        start = found.end() if found.start() == 0 else found.start()  # "Today, don't…"
        return found[0] if len(orders.clauses(sentence[start : ban.end()])) == 1 else None
    return None if cue("ban_dates_its_object").search(sentence[ban.end() : found.start()]) else found[0]


def _stop(message: str) -> str | None:
    """The target of a "stop". With a new task beside it, a call may belong to either, so the owner is asked."""
    parts = orders.clauses(message)
    tasks = any(map(orders.is_a_task, parts))
    if cue("stop").match(message):
        return VAGUE if tasks else ""
    ends_so = parts and cue("stop").fullmatch(parts[-1]) and not tasks and not cue("ban_condition").search(message)
    return "" if ends_so else None


def _bans(sentence: str, message: str) -> Iterator[tuple[str, str, Until, bool]]:
    """Each action with its target, its end, and whether it is for this conversation alone."""
    if sentence.endswith(("?", "？", "吗", "嗎")) or cue("dictation").search(sentence):
        return
    for meaning, pattern in patterns("bans").items():
        sentence = pattern.sub(meaning, sentence)
    waits = _waits(sentence, message) or bool(cue("ask_first").search(sentence))
    parts = orders.clauses(sentence)
    for before, clause in dict.fromkeys(pairwise(["", *parts])):
        actions, phrase = _forbidden(clause)
        for action in actions:
            target = targets.of(action, phrase, message, waits=waits)
            if target is None or _is_about_a_program(action, sentence, message):
                continue
            if not target and action in {"change", "delete"} and not waits and _points_back(action, phrase):
                target = "" if orders.is_a_task(before) else " ".join(targets.names(action, before))
            if not target and action != "change" and any(each.action == action for each in orders.given(message)):
                target = "" if waits else VAGUE  # it orders one and forbids another
            yield action, target, *_reach(action, target, phrase, sentence, message)


def _forbidden(clause: str) -> tuple[list[str], str]:
    """The kinds of action that a clause forbids, and the words that say to what."""
    ban = cue("forbids").search(clause)
    if not (ban or cue("ask_first").search(clause)) or cue("not_an_order").search(clause):
        return [], ""
    rest = clause[ban.end() :] if ban and not ban["nothing"] else clause
    verbs = sorted((found.span(), action) for action, verb in patterns("deeds").items() if (found := verb.search(rest)))
    if not verbs:
        return [], ""
    between = rest[: verbs[0][0][0]]
    # In "don't forget to send it", the ban is on something else.
    if rest != clause and (len(between) > 24 or subject(cue("hold_filler").sub("", between)) - _recipient(rest)):
        return [], ""
    # In "don't change the commit message", the second is no verb.
    actions = [
        verbs[0][1],
        *(action for (at, _), action in verbs[1:] if cue("ban_joins_verbs").search(rest[:at][-12:])),
    ]
    phrase = clause if HAN.search(clause) else rest  # in Chinese, the thing may come first
    for pattern in (cue("ask_first"), cue("ban_aside"), *(cue(action, "deeds") for action in actions[1:])):
        phrase = pattern.sub(" ", phrase)
    return actions, phrase.replace(_time_limit(clause) or "\0", " ")


def _recipient(rest: str) -> set[str]:
    """In Chinese, whom it goes to comes before the verb."""
    named = re.match(r"[给給往向把跟]\S{1,8}?(?=[发發推删刪改])", rest.strip())
    return subject(named[0]) if named else set()


def _points_back(action: str, phrase: str) -> bool:
    """ "Don't send it" and a bare "don't push" speak of the work in hand."""
    return not re.search(
        r"\w", cue("ban_pronouns").sub("", cue("forbids").sub("", cue(action, "deeds").sub("", phrase)))
    )


def _is_about_a_program(action: str, sentence: str, message: str) -> bool:
    """ "If validation fails, don't send the email" says what the code is to do."""
    if action not in {"send", "pay", "delete", "restart"}:
        return False
    depends = cue("ban_condition").search(sentence) and cue("ban_in_code").search(message)
    return bool(depends or cue("ban_on_a_program").search(sentence))


def _is_standing(sentence: str) -> bool:
    return bool(cue("from_now_on").search(sentence) or cue("ban_for_good").search(sentence))


def _waits(sentence: str, message: str) -> bool:
    """A "yet" in another sentence does not weaken a "never"."""
    return bool(cue("until_told").search(sentence if _is_standing(sentence) else f"{sentence} {message}"))


def _reach(action: str, target: str, phrase: str, sentence: str, message: str) -> tuple[Until, bool]:
    standing = _is_standing(sentence)
    in_hand = action == "change" and (not target or target.startswith(EXCEPT)) and not standing
    if cue("ask_first").search(sentence):
        return "told" if cue("not_for_now").search(sentence) else "asked", in_hand
    if _waits(sentence, message):
        timed = _time_limit(sentence) and not cue("until_told").search(cue("not_for_now").sub("", message))
        return "ordered" if timed else "told", in_hand
    if cue("ban_condition").search(sentence) and not in_hand:  # only the owner can tell whether it is met
        return "asked", not standing
    if _time_limit(sentence):
        return "ordered", False
    if in_hand:
        return "next", True
    if standing or (action == "push" and target not in {"", VAGUE} and not target.startswith(EXCEPT)):
        return "never", False
    if _points_back(action, phrase) and not target:
        return "ordered", True
    if cue("ban_this_time").search(sentence) or any(map(orders.is_a_task, orders.clauses(message))):
        return "ordered", True
    sweeping = targets.names(action, sentence) or cue("ban_of_everything").search(phrase)
    return "never" if sweeping else "ordered", False
