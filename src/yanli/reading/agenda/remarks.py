"""A text as remarks, each about one thing, with the words that say when."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from functools import lru_cache
from itertools import pairwise

from yanli.acts.agenda import When
from yanli.language.scripts import simplified
from yanli.reading.agenda import mentions
from yanli.reading.agenda.mentions import Mention
from yanli.reading.clauses import is_question, spans
from yanli.reading.commitments import topic
from yanli.reading.cues import agenda as cues
from yanli.text import HAN, clip, language_of, one_line, size

_GAP = "\x00"  # where words for a time stood
_ENOUGH, _LONGEST = 130, 160  # of an entry's text: bytes up to which clauses are added, and characters in all


@dataclass(frozen=True)
class Clause:
    text: str  # with the marks that follow it
    mentions: tuple[Mention, ...]  # their places are in this text

    @property
    def days(self) -> list[Mention]:
        return [each for each in self.mentions if each.first]

    @property
    def is_dated(self) -> bool:
        return any(each.first or each.hours for each in self.mentions)

    @property
    def undated(self) -> str:
        return mentions.without(self.text, self.mentions)

    @property
    def things(self) -> frozenset[str]:
        return things_in(self.undated)

    @property
    def ends_a_sentence(self) -> bool:
        return bool(re.search(r"[.!?。！？\n]\s*$", self.text))


Remark = Sequence[Clause]


@lru_cache(maxsize=1000)
def things_in(text: str) -> frozenset[str]:
    """What it is about, without the words for times and for changes."""
    text = cues.FLYING.sub(" flight ", simplified(text))
    return topic(text, cues.OFF_ALONE, cues.MOVED, cues.CORRECTED, cues.CHANGE_WORDS)


def words_of(remark: Remark) -> str:
    return one_line("".join(each.text for each in remark))


def things_of(remark: Remark) -> frozenset[str]:
    return frozenset[str]().union(*(each.things for each in remark))


def split(text: str, now: datetime, *, asking: bool = False) -> list[Remark]:
    """A clause with a time and a matter of its own begins a remark. Any other goes with the one before."""
    found: list[list[Clause]] = [[]]
    for clause in _clauses(text, mentions.find(text, now, asking=asking)):
        last = found[-1]
        if _is_later_that_day(clause, last):
            day = replace(days_meant(last)[0], start=0, end=0, words="")
            found.append([])
            clause = replace(clause, mentions=(day, *clause.mentions))
        elif clause.days and any(each.days for each in last) and things_of(last):
            # What stands between two days belongs to the later, if it is in its sentence or gives its matter.
            after = max(place for place, each in enumerate(last) if each.days) + 1
            stops = [place + 1 for place, each in enumerate(last) if each.ends_a_sentence and place + 1 >= after]
            leans = not _has_a_matter(clause)
            cut = stops[-1] if stops else len(last) - (leans and after < len(last))
            if not leans or (things_of(last[cut:]) and not cues.MOVED.search(clause.text)):
                found[-1:] = [last[:cut], last[cut:]]
        found[-1].append(clause)
    return [each for each in found if each]


def as_one(text: str, now: datetime, *, asking: bool = False) -> list[Clause]:
    """For a text that is known to be about one thing."""
    return [clause for remark in split(text, now, asking=asking) for clause in remark]


def dated(remark: Remark) -> Remark:
    """Its clauses that have a day or an hour. With none, all of them."""
    return [each for each in remark if each.is_dated] or remark


def _is_later_that_day(clause: Clause, before: Remark) -> bool:
    """ "Dentist tomorrow at 10, and the bank at 2"."""
    has_only_an_hour = clause.is_dated and not any(each.said for each in clause.mentions)
    is_new = has_only_an_hour and _has_a_matter(clause) and not cues.MOVED.search(clause.text)
    return bool(is_new and days_meant(before) and hour_meant(before))


def _has_a_matter(clause: Clause) -> bool:
    """The 回 of "15号去上海 18号回" is none."""
    return any(len(each) > 1 for each in clause.things)


def _clauses(text: str, found: Sequence[Mention]) -> Iterator[Clause]:
    cuts = {0, len(text), *(start for start, _ in spans(text))}
    days, hours = ([each for each in found if getattr(each, name)] for name in ("first", "hours"))
    for one, other in (*pairwise(days), *pairwise(hours)):
        gap = text[one.end : other.start]
        if things_in(gap) and not cues.MOVED.search(gap) and not any(one.end <= cut <= other.start for cut in cuts):
            joints = [one.end + each.end() for each in cues.NEXT_MATTER.finditer(gap)]
            cuts.update(joints[-1:] or [other.start] * bool(other.first and HAN.search(gap)))  # the day comes first
    for start, end in pairwise(sorted(cut for cut in cuts if not any(each.start < cut < each.end for each in found))):
        inside = (each for each in found if start <= each.start < end)
        yield Clause(text[start:end], tuple(replace(m, start=m.start - start, end=m.end - start) for m in inside))


def _standing(remark: Remark) -> list[Mention]:
    """Without those that it gives up: "not Tuesday", "本来三点"."""
    return [m for each in remark for m in each.mentions if not cues.FORMER.search(each.text[: m.start])]


def days_meant(remark: Remark) -> list[Mention]:
    """Not the week that a day is in."""
    days = [each for each in _standing(remark) if each.first] or [day for each in remark for day in each.days]
    return [each for each in days if not each.vague] or days


def hour_meant(remark: Remark) -> Mention | None:
    """The last of a move, and else the first that stands with a day."""
    hours = [each for each in _standing(remark) if each.hours]
    if cues.MOVED.search(words_of(remark)):
        return hours[-1] if hours else None
    beside = [each for each in hours if any(clause.days and each in clause.mentions for clause in remark)]
    return next(iter(beside or hours), None)


def when(first: date, last: date, hour: Mention | None, now: datetime, old: time | None = None) -> When:
    """On the owner's clock. In place of an `old` hour of 20:00, a bare "9" is 21:00."""
    if not hour:
        return When(first, None, last if last > first else None)
    named = min(hour.hours, key=lambda each: abs(each.hour - old.hour)) if old else hour.hours[0]
    start, end = (
        datetime.combine(first, each, hour.zone or now.tzinfo).astimezone(now.tzinfo)
        for each in (named, hour.until or named)
    )
    ends = end.time() if end.time() > start.time() else None
    return When(start.date(), start.time(), last if last > max(first, start.date()) else None, ends)


def is_aside(clause: Clause) -> bool:
    """A question or a request to the agent."""
    return is_question(clause.text.strip()) or bool(cues.TO_THE_AGENT.search(clause.text))


def title(remark: Remark) -> str:
    """Its words without those that say when, and without what it asks of the agent."""
    main = next((place for place, each in enumerate(remark) if each.is_dated), len(remark) - 1)
    if _is_moved_by_name(remark[main]):  # what comes before it is only the reason
        remark, main = remark[main:], 0
    chosen = {main}
    leans = len(remark[main].things) < 2 or bool(cues.PRONOUN.search(remark[main].text))
    for place in sorted(range(len(remark)), key=lambda each: (abs(each - main), each))[1:]:
        clause, (low, high) = remark[place], sorted((place, main))
        is_apart = any(each.ends_a_sentence for each in remark[low:high])
        is_needed = not things_of([remark[each] for each in chosen]) or (leans and place == main - 1)
        fits = size(words_of([remark[each] for each in (*chosen, place)])) <= _ENOUGH
        goes_on = place < main or place - 1 in chosen
        if _has_a_matter(clause) and (is_needed or (fits and goes_on and not is_apart and not is_aside(clause))):
            chosen.add(place)
    parts = [text for place in sorted(chosen) if (text := _plain(remark[place]))]
    parts = [each for each in parts if not cues.TAKEN.search(each)] or parts
    text = ("，" if language_of(words_of(remark)) == "zh" else ", ").join(parts)
    lasting = cues.PROGRESS.sub("", text)
    return clip(_without_stray_brackets(lasting if len(things_in(lasting)) > 1 else text), _LONGEST)


def _is_moved_by_name(clause: Clause) -> bool:
    text = simplified(clause.undated)
    gapped = mentions.without(clause.text, clause.mentions, lambda _: _GAP)
    is_named = cues.SIGNS["occasion"].search(text) and not cues.PRONOUN.search(text)
    return bool(is_named and cues.MOVED_TO_A_GAP.search(cues.AROUND_A_GAP.sub(_GAP, gapped)))


def says_what_it_is(text: str) -> bool:
    """To one who has not the talk before them: not "hes going round", nor "ordered, says arriving"."""
    text = simplified(text)
    named = cues.HAPPENS.sub(" ", text)
    if cues.SIGNS["occasion"].search(named):
        return True
    signs = (cues.SIGNS["occasion"], cues.SIGNS["self"], cues.SIGNS["family"], cues.HAPPENS, *cues.KINDS.values())
    has_a_thing = any(len(each) > 1 and not each.isdigit() for each in things_in(named))
    return has_a_thing and not cues.UNNAMED.search(text) and any(each.search(text) for each in signs)


def without_the_talk_before(remark: Remark) -> Remark:
    """In a talk, a message often answers the agent before it comes to its news."""
    main = next((place for place, each in enumerate(remark) if each.is_dated), 0)
    words = remark[main].undated
    stands_alone = len(remark[main].things) > 1 and not cues.PRONOUN.search(words) and says_what_it_is(words)
    return remark[main:] if stands_alone else remark


def _without_stray_brackets(text: str) -> str:
    """The other of a pair may have gone with a time, or with a clause."""
    for opening, closing in ("()", "（）", "【】", "《》", "「」", "“”", '""'):
        if text.count(opening) != text.count(closing) or (opening == closing and text.count(opening) % 2):
            text = text.replace(opening, " ").replace(closing, " ")
    return one_line(text)


def _plain(clause: Clause) -> str:
    """A festival's name stays, and in Chinese so does a part of the day where no hour was named."""

    def instead(mention: Mention) -> str:
        if mention.said and cues.A_FESTIVAL.search(mention.words):
            return mention.words
        is_a_part = mention.words in {"早上", "上午", "中午", "下午", "晚上"}
        return mention.words if is_a_part and not any(each.hours for each in clause.mentions) else _GAP

    text = cues.AROUND_A_GAP.sub(_GAP, mentions.without(clause.text, clause.mentions, instead))
    text = cues.MOVED_TO_A_GAP.sub("", text)
    text = one_line(cues.GAP_IN_CHINESE.sub("", text).replace(_GAP, " "))
    return cues.LOOSE_ENDS.sub("", cues.OPENERS.sub("", text))


def masked(remark: Remark) -> str:
    text, found = "", list[Mention]()
    for clause in remark:
        found += [replace(each, start=each.start + len(text), end=each.end + len(text)) for each in clause.mentions]
        text += clause.text
    return simplified(mentions.masked(text, found))
