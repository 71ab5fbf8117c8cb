"""Taking a request for a reminder apart. It has a "when" and a "what", and the "what" may hold times of its own."""

import re
from dataclasses import dataclass
from datetime import datetime

from yanli.reading.clauses import clauses
from yanli.reading.commitments import provisos
from yanli.reading.commitments.topics import topic
from yanli.reading.cues import Cue, common
from yanli.reading.cues import reminders as cues
from yanli.reading.cues import times as time_cues
from yanli.reading.times import moments, numbers, phrases, repeats
from yanli.reading.times import words as time_words
from yanli.text import HAN


@dataclass(frozen=True)
class Request:
    """Each part is spelt as the owner spelt it."""

    words: str
    lead_in: str  # what is said before the asking
    when: str  # what stands next to the asking
    what: str
    proviso: str  # the event or condition that it waits on
    noun: str  # "reminder", "alarm" or "timer", where it is asked for by name
    named: str  # what may name the thing inside `when`: "a dentist reminder for 3"


def the_ask(text: str) -> re.Match[str] | None:
    return cues.REMIND.search(text) or cues.A_WORD.search(text)


def split(words: str, now: datetime) -> Request:
    words = re.sub(r"(?i)\b([ap])\.m\.", r"\1m", words)  # its stop ends no sentence
    ask = the_ask(words)
    rest, proviso = provisos.cut(words, ask.span(), now) if ask else (words, "")
    every = phrases.clauses(rest)
    place, ask = next(((n, ask) for n, each in enumerate(every) if (ask := the_ask(each))), (0, None))
    if not ask:  # a further request in the same message
        cut = len(opening(words))
        return Request(words, "", words[:cut], words[cut:], "", "", "")
    before, after = ask.string[: ask.start()], ask.string[ask.end() :]
    noun = cues.THE_NOUN.search(after) if ask.groupdict().get("by_name") is not None else None
    after = f"{after[: noun.start()]} {after[noun.end() :]}" if noun else after
    noun = noun or cues.THE_NOUN.fullmatch(ask[0])
    is_chinese = HAN.search(ask[0] or ask.string)
    if is_chinese:
        after = after.strip() or (every.pop(place + 1) if every[place + 1 :] else "")  # people part these with a space
        after = after[again.end() :] if (again := cues.REMIND.match(after)) else after  # 设个提醒，提醒我…
        cut = len(opening(after))
    else:
        starts = (each.start() for each in cues.WHAT_BEGINS.finditer(after))
        cut = next((start for start in starts if not phrases.is_inside(after, start)), len(after))
        if after[cut : cut + 1] == ":" and moments.names_an_hour(opening(after[cut:])):  # "for today: 12:30 call Bo"
            after = f"{after[:cut]}{after[cut + 1 :]}"
            cut += len(opening(after[cut:]))
    lead_in = ""
    if not _has_no_topic(before):  # it runs on from another sentence
        near = "" if repeats.names_any(after[:cut], now) and not HAN.search(before) else closing(before)
        lead_in, before = before.removesuffix(near), near
    if moments.names_a_day(before) and moments.names_a_day(after[:cut]):
        cut = 0  # 周五提醒我周六有聚会
    if after[cut:].lstrip().startswith("的") and not repeats.names_any(before, now):  # 提醒我明天三点的会
        what_is_said = after
    else:
        what_is_said = after[cut:]
    alone = [each for each in every if each is not ask.string and _has_no_topic(each)]
    earlier, later = ([each for each in side if each not in alone] for side in (every[:place], every[place + 1 :]))
    comma = "，" if HAN.search(words) else ", "
    return Request(
        words,
        comma.join(filter(None, [*earlier, lead_in.strip()])),
        "; ".join([f"{before} {after[:cut]}", *alone]),
        comma.join(each.rstrip(".。") for each in (what_is_said, *later) if each.strip()),
        proviso,
        noun[0].lstrip("的") if noun else "",
        "" if is_chinese else after[:cut],
    )


def _has_no_topic(clause: str) -> bool:
    return not topic(cues.POLITE.sub(" ", clause)) or phrases.is_only_a_time(clause)


def opening(text: str) -> str:
    """The words for a time with which a text begins, as they are spelt in it."""
    return text[: len(moments.opening(masked(text)))]


def closing(text: str) -> str:
    return text[len(text) - len(moments.closing(masked(text))) :]


def masked(text: str) -> str:
    """Folded in place, and with the "monthly" of "the monthly rent" blotted out."""
    return time_cues.NAMES_THE_THING.sub(lambda found: "x" * len(found[0]), numbers.folded_in_place(text))


def times_in(text: str, now: datetime) -> list[tuple[int, int]]:
    """Where each run of words for a time begins and ends, with its "at" or "on"."""
    plain, runs = masked(text), list[tuple[int, int]]()
    for start, end in moments.spans(plain):
        if runs and cues.BETWEEN_TIME_WORDS.fullmatch(plain[runs[-1][1] : start]):
            runs[-1] = (runs[-1][0], max(end, runs[-1][1]))
        else:
            lead = cues.BEFORE_TIME_WORDS.search(plain[max(0, start - 30) : start])
            runs.append((start - len(lead[0] if lead else ""), end))
    return [(start, end) for start, end in runs if _is_a_time(plain[start:end], now)]


def lengths_in(text: str) -> list[str]:
    """The words for each length of time."""
    return [text[each.start : each.end] for each in time_words.find(masked(text)).lengths]


def aheads_in(text: str) -> list[str]:
    """Each "an hour before"."""
    return [text[each.start : each.end] for each in time_words.find(masked(text)).lengths if each.way == "before"]


def without_lengths(text: str) -> str:
    for words in lengths_in(text):
        text = text.replace(words, "", 1)
    return text


def _is_a_time(words: str, now: datetime) -> bool:
    return repeats.names_any(words, now) or bool(moments.ahead(words) or time_cues.LASTING.fullmatch(words))


def meant(cue: Cue, text: str) -> re.Match[str] | None:
    """The cue, if it asks for something. What comes before it in its clause may show that it is only mentioned."""
    if not (found := cue.search(text)):
        return None
    start = text.rfind(("", *clauses(text[: found.end()]))[-1], 0, found.end())
    mention = cues.ONLY_MENTIONS.search(text[start:])
    if any(each.start() < found.start() < each.end() for each in common.QUOTED.finditer(text) if each.start()):
        return None
    inside_a_reminder = cue is not cues.REMIND and cues.REMIND.search(text[start : found.start()])
    if found.groupdict().get("by_name") is not None and cues.OF_A_PROGRAM.search(
        cues.WHAT_BEGINS.split(text[start:])[0]
    ):
        return None
    return None if inside_a_reminder or (mention and start + mention.start() < found.end()) else found
