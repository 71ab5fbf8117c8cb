"""What a rule is about, as the words that a call would show."""

import re

from yanli.language import values
from yanli.security import orders
from yanli.store.permissions import ADDED, EXCEPT, FORCED, VAGUE
from yanli.text import HAN, fold, subject
from yanli.wording import cue, patterns, table


def of(action: str, phrase: str, message: str, *, waits: bool) -> str | None:
    """Empty for every call of the kind. None where no call could be told to break the rule."""
    if cue("target_is_the_rest").search(phrase):
        return _all_but(action, phrase, message)
    if named := names(action, phrase):
        return " ".join(named)
    if action == "push":
        return _branches(phrase, waits=waits)
    left = words(action, phrase)
    if not left:
        return ADDED if action == "install" and cue("target_is_new").search(phrase) else ""
    if action in {"change", "delete"}:
        if cue("target_inside_files").search(phrase) and not cue("target_is_a_place").search(phrase):
            return None
        if action == "delete" and waits:
            return ""
        return " ".join(things(phrase) or [each for each in left if each.isascii() or action == "delete"]) or None
    if action == "send":
        return "" if waits else _described_post(phrase, left)
    if known := things(phrase):
        return " ".join(known if action in {"install", "commit", "merge"} else [*known, VAGUE])
    if action != "pay" and not cue("target_described").search(_bare(action, phrase)):
        return " ".join(left)  # a program, a package or a branch, by its name
    if waits:
        return ""
    return None if action == "commit" else " ".join([*left, VAGUE])


def names(action: str, phrase: str) -> list[str]:
    """Files, addresses and, for a post, people."""
    found = [value for value, kind in values.find(fold(phrase)).items() if kind in {"email", "url"}]
    found = found or [each.rstrip(".") for each in cue("target_path").findall(fold(phrase))]
    return found or sorted(name for name in values.names(phrase) if action == "send" and words(action, name))


def things(text: str) -> list[str]:
    return [name for name, pattern in patterns("things").items() if pattern.search(text)]


def words(action: str, phrase: str) -> list[str]:
    return sorted(word for word in subject(_bare(action, phrase)) if len(word) > 1)


def is_among(target: str, text: str) -> bool:
    """Whether the text has one of the target's words, or another word for the same thing."""
    folded = fold(text)
    stems = {*subject(folded), *re.findall(r"\w+", folded), *things(text)}
    return any(
        {word, word.removesuffix("s")} & stems
        if word.isalnum()
        else re.search(rf"(?<![a-z0-9]){_as_pattern(word)}(?![a-z0-9])", folded)
        for word in target.split()
        if word not in {VAGUE, EXCEPT}
    )


def _as_pattern(name: str) -> str:
    return re.escape(re.sub(r"^[~.]/|^\*|/\**$", "", name) or name).replace(r"\*", r"[^\s/]{0,80}")


def _bare(action: str, phrase: str) -> str:
    """Without the verbs, and without the words that stand for everything of the kind."""
    whole_kind = [cue(f"any_{action}")] if f"any_{action}" in table("cues") else []
    text = fold(phrase)
    for pattern in (cue("forbids"), *whole_kind, cue("hold_filler"), cue(action, "deeds")):
        text = pattern.sub(" ", text)
    return text


def _all_but(action: str, phrase: str, message: str) -> str | None:
    """ "Don't touch anything else" can be enforced only where the message names what may be touched."""
    parts = [each for each in orders.clauses(message) if not cue("forbids").search(each)]
    allowed = [only[0] for each in (phrase, *parts) if (only := cue("target_allowed").search(each))]
    if action == "change":
        found = [name for each in allowed for name in names(action, each)]
    else:
        allowed += [order.clause for order in orders.given(message) if order.action == action]
        found = [name for each in allowed for name in names(action, each) or words(action, each)]
    return " ".join([EXCEPT, *found]) if found else None


def _branches(phrase: str, *, waits: bool) -> str | None:
    if re.search("force|强制|強制", fold(phrase)):
        return FORCED
    text = _bare("push", phrase)
    named = [each.rstrip(".") for each in re.findall(r"[a-z][\w/.-]+", text, re.ASCII) if subject(each)]
    if named and (HAN.search(phrase) or re.search(r"\b(?:to|into|on|main|master)\b", text)):
        return " ".join(named)
    return "main master" if "主" in text else None if named and not waits else ""


def _described_post(phrase: str, left: list[str]) -> str | None:
    """ "The contract" or "to clients" may be any post. "Long messages" is a matter of style."""
    if not cue("target_particular").search(phrase):
        return None
    return " ".join(left if cue("target_by_title").search(phrase) else [*left, VAGUE])
