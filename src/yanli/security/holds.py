"""A rule that the owner speaks becomes a block that only the owner lifts."""

import re
from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Literal

from yanli.desk import Desk
from yanli.events import Message
from yanli.language import times, values
from yanli.security.effects import Effects
from yanli.store import turns
from yanli.store.journal import new_id
from yanli.store.permissions import Hold, holds
from yanli.store.turns import Turn
from yanli.text import clip, fold, one_line, sentences, subject, terms
from yanli.wording import cue, patterns

_CLAUSE = re.compile(r"[,，;；]|\b(?:but|and then|so)\b|但是?|不过", re.IGNORECASE)
_STOP_REACHES_HELPERS = 1800
_FORCED = "--force"


def every(desk: Desk) -> list[Hold]:
    return [hold for hold in holds.where(desk.journal, "1 ORDER BY rowid DESC") if not _has_run_out(desk, hold)]


def _has_run_out(desk: Desk, hold: Hold) -> bool:
    """ "Until Friday" ends by itself. "Until I say so on Friday" does not."""
    until = re.search(r"\b(?:until|till) (?!i\b|we\b|you\b)(.+)", hold.text, re.IGNORECASE)
    end = times.moment(until[1], datetime.fromisoformat(hold.at)) if until else None
    return bool(end and end.at <= desk.now)


def in_force(desk: Desk, session: str, project: str | None, *, helper: bool = False) -> list[Hold]:
    """A helper may be working for any conversation, so a recent "stop" holds for it too."""
    return [
        hold
        for hold in every(desk)
        if (not project or hold.project in {None, project})
        and (
            hold.session in {None, session}
            or (helper and desk.clock - datetime.fromisoformat(hold.at).timestamp() < _STOP_REACHES_HELPERS)
        )
    ]


def shown(desk: Desk, event: Message) -> list[Hold]:
    """In a shared chat they are enforced all the same, but their words are private."""
    return in_force(desk, event.session, event.project) if event.private and desk.settings.guard_holds != "off" else []


def blocking(hold: Hold, effects: Effects) -> bool:
    if hold.action == "anything":
        return bool(effects.kinds)
    if hold.action == "change" and not hold.target:
        return bool(effects.writes or effects.losses)
    if hold.target == _FORCED:
        return "push" in effects.kinds and any("push" in loss.what for loss in effects.losses)
    if hold.action not in effects.kinds and not (
        hold.action == "publish" and "push" in effects.kinds and not hold.target
    ):
        return False
    wanted, text = hold.target.split(), fold(effects.text[:20_000])
    if hold.action == "push" and wanted:
        pushes = [each.operands[each.operands.index("push") + 1 :] for each in effects.calls if "push" in each.operands]
        # With no branch named, it may be the forbidden one.
        return any(
            len(to) < 2
            or "HEAD" in to
            or {part for each in to for part in re.split(r"[:+]|refs/heads/", fold(each))} & {*wanted}
            for to in pushes
        )
    if hold.action == "change" and wanted and effects.calls:  # reading it beside some other change is no change to it
        text = fold(
            " ".join(
                [
                    *map(str, effects.writes),
                    *(c.line for c in effects.calls if not cue("looks", "commands").match(c.line[:4000])),
                ]
            )
        )
    stems = {*terms(text), *re.findall(r"\w+", text)}
    return not wanted or any(word in stems or (not word.isalnum() and word in text) for word in wanted)


def hear(desk: Desk, turn: Turn, own: str, chances: Mapping[str, float]) -> list[Hold]:
    """Returns the holds that the owner has lifted."""
    known = every(desk)
    for hold in known:
        if hold.until == "next" and hold.session == turn.session:
            holds.delete(desk.journal, hold.id)
    if cue("stop").fullmatch(own):
        holds.add(desk.journal, Hold(new_id(), own, desk.at, "anything", "", turn.session, None, "next", turn.number))
        return []
    made = [hold for sentence in sentences(own) for hold in _spoken(desk, turn, sentence, own)]
    for hold in made:
        if not any(
            (old.action, old.target, old.session, old.until) == (hold.action, hold.target, hold.session, hold.until)
            for old in known
        ):
            holds.add(desk.journal, hold)
    lifted = [] if made else _lifted(desk, turn, own, chances)
    for hold in lifted:
        holds.delete(desk.journal, hold.id)
    return lifted


def _spoken(desk: Desk, turn: Turn, sentence: str, message: str) -> Iterator[Hold]:
    if sentence.endswith(("?", "？", "吗")) or cue("dictation").search(sentence):
        return
    plain = sentence
    for meaning, pattern in patterns("bans").items():
        plain = pattern.sub(meaning, plain)
    asks_first = cue("ask_first").search(plain)
    project = None if cue("everywhere").search(message) else turn.project
    until: Literal["never", "told", "asked", "next"] = "never"
    if cue("until_told").search(f"{plain} {message}") or asks_first:
        until = "asked" if asks_first and not cue("not_for_now").search(plain) else "told"
    for clause in _CLAUSE.split(plain):
        for action in _forbidden(clause.strip(), asks_first=bool(asks_first)):
            target = _target(clause, action, waits=until != "never")
            # "Don't change anything" is about the work in hand, however it is put.
            in_hand = (action, target) == ("change", "") and not cue("from_now_on").search(plain)
            session = turn.session if in_hand or cue("this_chat").search(message) else None
            ends = "next" if in_hand and until == "never" else until
            if target is not None:
                text = clip(one_line(sentence), 300)
                yield Hold(new_id(), text, desk.at, action, target, session, project, ends, turn.number)


def _forbidden(clause: str, *, asks_first: bool) -> list[str]:
    """The kinds of action that a clause forbids. In "don't forget to send it", the ban is on something else."""
    ban = cue("forbids").search(clause)
    if not (ban or asks_first) or cue("not_an_order").search(clause):
        return []
    rest = clause[ban.end() :] if ban and not ban["nothing"] else clause
    verbs = {action: found.start() for action, verb in patterns("deeds").items() if (found := verb.search(rest))}
    if ban and verbs and not ban["nothing"]:
        between = rest[: min(verbs.values())]
        if len(between) > 24 or subject(cue("hold_filler").sub("", between)) - _recipient(rest):
            return []
    return list(verbs)


def _recipient(rest: str) -> set[str]:
    """In Chinese, whom it goes to comes before the verb."""
    named = re.match(r"[给給往向把跟]\S{1,8}?(?=[发發推删刪改])", rest.strip())
    return subject(named[0]) if named else set()


def _target(clause: str, action: str, *, waits: bool) -> str | None:
    """Empty for every call of the kind. None where no call could be told to break the rule."""
    text = fold(
        cue("until_told").split(cue("ask_first").sub(" ", clause))[0]
        if not cue("until_told").match(clause.strip())
        else clause
    )
    named = [value for value, kind in values.find(text).items() if kind in {"path", "email", "url"}]
    named += [name for name in values.names(clause) if action == "send" and name in text and not named]
    if named:
        return " ".join(named)
    if action == "push" and re.search("force|强制", text):
        return _FORCED
    for pattern in (cue("forbids"), cue("hold_filler"), *patterns("deeds").values()):
        text = pattern.sub(" ", text)
    words = sorted(word for word in subject(text) if len(word) > 1)
    if action == "push":
        return " ".join(re.findall(r"(?<![a-z])(?!to\b|the\b|into\b|on\b|or\b)[a-z][\w/.-]+", text, re.ASCII)) or (
            "main master" if "主" in text else ""
        )
    if not words or (waits and action != "change"):
        return ""
    return " ".join(word for word in words if word.isascii() or action != "change") or None


def _lifted(desk: Desk, turn: Turn, own: str, chances: Mapping[str, float]) -> list[Hold]:
    """A go-ahead lifts the holds on what it names. Naming nothing, it lifts the last one that was waiting for it."""
    known = in_force(desk, turn.session, turn.project)
    if not known:
        return []
    said = {*terms(own), *values.find(fold(own))}
    verbs = {action: verb for action, verb in patterns("deeds").items() if verb.search(own)}
    verbs |= {"change": cue("mends")} if cue("mends").search(own) else {}
    if cue("drops_rule").search(own) and not cue("forbids").match(own):
        return [hold for hold in known if said & {*hold.target.split()} or (not hold.target and hold.action in verbs)]
    if cue("not_a_go_ahead").search(own):
        return []
    go_ahead = cue("go_ahead").search(own) or chances["lift"] >= 0.8
    rest = cue("grants").sub("", cue("go_ahead").sub(" ", own))
    if go_ahead and not verbs and not any(len(word) > 1 for word in subject(rest)):
        met = desk.journal.get("holds met", {})
        waiting = (
            hold for hold in known if hold.until == "told" and met.get(hold.id, _session_of(desk, hold)) == turn.session
        )
        last = next(waiting, None)
        return [hold for hold in known if last and hold.turn == last.turn]
    starts = [each.end() for each in cue("ordering").finditer(own)] if len(own) < 40 else []
    ordered = {action for action, verb in verbs.items() if go_ahead or any(verb.match(own, at) for at in starts)}
    about = [hold for hold in known if hold.action in ordered and (not hold.target or said & {*hold.target.split()})]
    return [hold for hold in about if hold.until == "told" or cue("lifts_for_good").search(own)]


def _session_of(desk: Desk, hold: Hold) -> str | None:
    turn = turns.get(desk.journal, hold.turn)
    return turn.session if turn else None


def note_met(desk: Desk, hold: Hold, session: str) -> None:
    """The owner's go-ahead may come in the conversation where the hold was met."""
    desk.journal.set("holds met", {hold.id: session})
