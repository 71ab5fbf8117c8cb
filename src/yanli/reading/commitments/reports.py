"""Reports that the thing itself was done, has arrived or is off. In doubt, the item stays open."""

import re
from functools import lru_cache

from yanli.acts.initiative import CommitmentScene, Settle
from yanli.language import values
from yanli.reading.clauses import is_question
from yanli.reading.commitments.topics import bare, topic
from yanli.reading.cues import commitments as cues
from yanli.reading.cues import common
from yanli.reading.times import moments
from yanli.text import HAN, fold, subject, terms

_LONGEST = 100  # characters; a report names the thing and little else
_VERBS = (cues.SEEN_TO, cues.ARRIVED, cues.HAPPENED)


def read(clause: str, scene: CommitmentScene) -> list[Settle]:
    if not _is_report(clause):
        return []
    report, words = moments.without(clause), subject(clause)
    settles = _settles_in_chinese if HAN.search(report) else _settles_in_english
    waiting = (each for each in scene.items() if each.kind not in {"pattern", "idea"} and not each.repeat)
    near = (each for each in waiting if not words.isdisjoint(_terms(each.text)))
    settled = sorted((each for each in near if settles(report, each.text)), key=lambda each: each.due or 0)
    # "Paid the bill" does not say which of two bills.
    return [Settle(words=clause.strip(), item=settled[0].id)] if len({topic(e.text) for e in settled}) == 1 else []


@lru_cache(maxsize=1000)
def _terms(item: str) -> frozenset[str]:
    return frozenset(terms(item))


def says_done(text: str, reminder: str) -> bool:
    """A report that names nothing, as an answer to the reminder: "done", "paid it", "交了"."""
    if not _is_report(text):
        return False
    said = subject(bare(text, cues.SEEN_TO)) | subject(moments.closing(fold(text)))  # not "done for the day"
    if not said:
        return bool(cues.SEEN_TO.search(text) or _deed(fold(text)) == "make")
    verb = said.pop()
    return not said and (_deed(verb) == "make" or _is_same_deed(verb, fold(reminder)))


def _is_report(clause: str) -> bool:
    if len(clause) > _LONGEST or is_question(clause) or cues.HAS_NOT_HAPPENED.search(clause):
        return False
    return any(cue.search(clause) for cue in ((cues.HAPPENED,) if HAN.search(clause) else _VERBS))


def _settles_in_english(report: str, item: str) -> bool:
    names, item = subject(" ".join(values.names(item))), fold(item)
    what = cues.WHAT_BEGINS.search(bare(item))
    its_own, whom = _apart(bare(item)[what.end() :] if what else bare(item))
    its_own |= whom if not topic(" ".join(its_own), cues.DEEDS, cues.WAITS_FOR) else set()
    for verb in (found for cue in _VERBS for found in cue.finditer(report)):
        before = report[: verb.start()]
        named, for_whom = _apart(bare(f"{before} {report[verb.end() :]}"))
        if not named & its_own or not named <= subject(item) or (whom and for_whom and not for_whom <= subject(item)):
            continue
        # Whoever stands before the verb may be the one who did it: "Mum called", "Marta sent the invoice".
        doer = topic(before) if {"been", "was"}.isdisjoint(before.split()) else frozenset()
        is_a_person = (
            cues.TO_A_PERSON.search(item) or doer <= whom | names or all(map(common.SOMEONE_ELSE.fullmatch, doer))
        )
        has_come = cues.ARRIVED.fullmatch(verb[0]) and named <= subject(_awaited(item))
        any_will_do = " to " not in item and _deed(verb[0])  # "remind me about the rent"
        was_done = cues.HAPPENED.fullmatch(verb[0]) and (any_will_do or _is_same_deed(verb[0], item))
        if has_come or ((cues.SEEN_TO.fullmatch(verb[0]) or was_done) and not (doer and is_a_person)):
            return True
    return False


def _apart(text: str) -> tuple[set[str], set[str]]:
    """The words for the thing, and for whom it is for."""
    beside = next((each for each in cues.CIRCUMSTANCE.finditer(text) if subject(text[: each.start()])), None)
    if not beside:
        return subject(text), set()
    return subject(text[: beside.start()]), subject(beside[0]) if beside["whom"] else set()


def _settles_in_chinese(report: str, item: str) -> bool:
    """There are no spaces to go by, so the report may have no character that the item lacks."""
    deed = "".join(bare(item).split())
    whom = cues.CIRCUMSTANCE.search(deed)
    if whom and whom["person"] and report.strip().startswith(whom["person"]):  # it was they who did it
        return False
    named = _letters(cues.ARRIVED.sub("", cues.SEEN_TO.sub("", report)))
    wanted = _letters(deed)
    if not named or not set(named) <= set(wanted):
        return False
    deeds = {each for each in wanted if len(each) > 1}
    if deeds & set(named) or set(named) == set(wanted):
        return bool(set(named) - deeds)
    if len(named) < 2 or set(named) <= set(whom[0] if whom else ""):
        return False
    awaited = _letters(cues.ARRIVED.sub("", _awaited(fold(item))))
    return bool(cues.SEEN_TO.search(report) or (cues.ARRIVED.search(report) and awaited[-1:] == named[-1:]))


def _letters(text: str) -> list[str]:
    """Each character that says something. A common verb is given as the name of its deed."""
    letters = re.findall(r"\w", cues.HAPPENED.sub("", bare(text)))
    return [_deed(each) or each for each in letters if (subject(each) or _deed(each)) and each not in "掉去"]


def _awaited(item: str) -> str:
    """That the parcel came settles chasing it, and not paying for it."""
    return parts[-1] if len(parts := cues.WAITS_FOR.split(item)) > 1 else ""


def _deed(words: str) -> str | None:
    return found.lastgroup if (found := cues.DEEDS.search(words)) else None


def _is_same_deed(verb: str, item: str) -> bool:
    return _deed(verb) in {each.lastgroup for each in cues.DEEDS.finditer(item)} or terms(verb)[0] in terms(item)
