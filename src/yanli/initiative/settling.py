"""Reports that the thing itself was done, has arrived or is off. In doubt, the item stays open."""

import re
from functools import lru_cache

from yanli.desk import Desk
from yanli.initiative import topics, tracker
from yanli.reading.times import moments as times
from yanli.store import items
from yanli.store.turns import Turn
from yanli.text import HAN, clip, fold, subject, terms
from yanli.wording import cue


def hear(desk: Desk, turn: Turn, own: str) -> list[str]:
    reports = [bare for each in _reports(own) if (bare := _of_a_deed(each))]
    waiting = [
        each
        for each in (items.still_open(desk.journal) if reports else ())
        if each.kind not in {"pattern", "idea"} and not each.repeat and each.turn != turn.number
    ]
    told = []
    for report in reports:
        words = set(terms(report))
        near = (each for each in waiting if not words.isdisjoint(_terms(each.text)))
        settled = sorted((each for each in near if _settles(report, fold(each.text))), key=lambda each: each.due or 0)
        # "Paid the bill" does not say which of two bills.
        if len({frozenset(topics.topic(each.text)) for each in settled}) == 1:
            tracker.close(desk, settled[0], "done")
            told.append(desk.say("settled", text=clip(settled[0].text, 100)))
    return told


def says_done(own: str, deed: str) -> bool:
    """A report that names nothing, as an answer to the reminder: "done", "paid it", "交了"."""
    if cue("all_done").match(own):
        return not cue("question").search(own)
    verb = cue("only_reporting").sub("", re.sub(r"\b(?:i|i've|it|them|just|already)\b|\W", "", fold(own)))
    past = cue("done_zh").search(own) if HAN.search(own) else cue("in_the_past").fullmatch(verb)
    return bool(_reports(own) and past and len(terms(verb)) == 1 and _is_same_deed(verb, fold(deed)))


def _reports(own: str) -> list[str]:
    clauses = [] if cue("supposing").search(own) else cue("report_end").split(fold(own))[:12]
    return [each for each in clauses if each and not cue("question").search(each) and not cue("not_yet").search(each)]


def _of_a_deed(report: str) -> str:
    """The clause without its times, if it has the form of a report. Most have not, and need no look at any item."""
    if HAN.search(report):
        return times.without(report) if cue("done_zh").search(report) else ""
    bare = " ".join(times.without(report).split())
    return bare if cue("i_did").match(bare) or cue("it_was").match(bare) else ""


@lru_cache(maxsize=1000)
def _terms(item: str) -> frozenset[str]:
    return frozenset(terms(item))


@lru_cache(maxsize=1000)
def _deed(item: str) -> str:
    return topics.besides(item.split(" / ")[0], "remind")


def _settles(report: str, item: str) -> bool:
    if HAN.search(report):
        return _settles_in_chinese(report, item)
    active, passive = cue("i_did").match(report), cue("it_was").match(report)
    if active and _settles_in_english(active["verb"], active["thing"], item):
        return True
    if not passive or (cue("goes_both_ways").fullmatch(passive["verb"]) and not re.search("been|was", passive["be"])):
        return False
    if cue("seen_to").fullmatch(passive["verb"]) and cue("to_a_person").search(item):
        return False
    return _settles_in_english(passive["verb"], passive["thing"], item)


def _settles_in_english(verb: str, thing: str, item: str) -> bool:
    thing = cue("only_reporting").sub(" ", cue("how_it_was_done").sub("", thing))
    deed = _deed(item).strip()
    its_own, whom = _apart(re.sub(r"^(?:\W*\b(?:at|on|in|the|to)\b)+", "", deed))
    named, for_whom = _apart(thing)
    if not named & its_own or not (named | for_whom if whom else named) <= its_own | whom:
        return False
    if cue("seen_to").fullmatch(verb) or (cue("arrived").fullmatch(verb) and named <= subject(_awaited(item))):
        return True
    any_will_do = cue("has_no_verb").search(item) and cue("same_deeds").fullmatch(verb)
    return bool(cue("in_the_past").fullmatch(verb) and (any_will_do or _is_same_deed(verb, item)))


def _apart(text: str) -> tuple[set[str], set[str]]:
    """The words for the thing, and for whom it is for."""
    whom = cue("for_someone").search(text)
    thing = subject(text[: whom.start()] if whom else text)
    return (thing, subject(whom[0])) if whom and thing else (subject(text), set())


def _settles_in_chinese(report: str, item: str) -> bool:
    """There are no spaces to go by, so the report may have no character that the item lacks."""
    deed = "".join(_deed(item).split())
    whom = cue("for_someone").search(deed)
    if whom and whom["zh"] and report.strip().startswith(whom["zh"]):  # it was they who did it
        return False
    named, wanted = _letters(cue("arrived").sub("", cue("seen_to").sub("", report))), _letters(deed)
    if not named or not set(named) <= set(wanted):
        return False
    deeds = {each for each in wanted if len(each) > 1}
    if deeds & set(named) or set(named) == set(wanted):
        return bool(set(named) - deeds)
    if len(named) < 2 or set(named) <= set(whom[0] if whom else ""):
        return False
    awaited = _letters(re.sub("到[没沒]到?|有[没沒]有|[吗嗎没沒到]", "", _awaited(deed)))
    return bool(cue("seen_to").search(report) or (cue("arrived").search(report) and awaited[-1:] == named[-1:]))


def _letters(text: str) -> list[str]:
    """Each character that says something. A common verb is given as the name of its deed."""
    letters = re.findall(r"\w", cue("only_reporting").sub("", text))
    return [deed.lastgroup or "" if (deed := cue("same_deeds").fullmatch(each)) else each for each in letters]


def _awaited(item: str) -> str:
    """That the parcel came settles chasing it, and not paying for it."""
    return parts[-1] if len(parts := cue("waits_for").split(item)) > 1 else ""


def _is_same_deed(verb: str, item: str) -> bool:
    deed = cue("same_deeds").fullmatch(verb)
    alike = deed and any(each.lastgroup == deed.lastgroup for each in cue("same_deeds").finditer(item))
    return bool(alike) or terms(verb)[0] in terms(item)
