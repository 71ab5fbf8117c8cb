"""The prompt with which a model looks over waiting notices, and the check of its answer."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from yanli import thresholds
from yanli.acts import Act
from yanli.acts.revisions import Checked
from yanli.acts.unasked import DropNotice, Outgoing, RewordNotice
from yanli.reading.clauses import is_question
from yanli.reading.cues import common
from yanli.reading.cues import promises as cues
from yanli.reading.model import entries, grounding, prompt
from yanli.reading.model.entries import Entry, RefusedError, require
from yanli.reading.times import moments
from yanli.store.notices import Notice
from yanli.store.turns import Turn
from yanli.text import both_ends, language_of, one_line
from yanli.wording import Language, say

_ONLY_QUESTIONS = {"follow_up", "pattern"}  # nothing is missed if one of these is not sent
_LONGEST, _OF_A_MESSAGE = 200, 240  # characters
_FIGURES = re.compile(r"\d+(?::\d\d)?")


def write(shown: Outgoing, language: Language, now: datetime) -> str:
    place = {turn.number: number for number, turn in enumerate(shown.said, 1)}
    rows = [say("look_prompt", language), "", f"# Notices ({now:%Y-%m-%d %A})"]
    rows += [
        f"{notice.id} ({notice.kind}, from [{place[notice.turn or 0]}]) {one_line(notice.text)}"
        for notice in shown.notices
    ]
    rows += ["", "# The owner's messages"]
    rows += [f"[{place[turn.number]}] {turn.at[:10]} {_words(turn)}" for turn in shown.said]
    return "\n".join([*rows, "", say("look_prompt_end", language)])


def _words(turn: Turn) -> str:
    return both_ends(prompt.own_words(turn), _OF_A_MESSAGE)


def sources_of(notice: Notice, shown: Outgoing) -> list[Turn]:
    """The message that it came from and the two before, from which alone a rewording may draw."""
    own = next(turn for turn in shown.said if turn.number == notice.turn)
    return [turn for turn in shown.said if turn.session == own.session and turn.number <= own.number][-3:]


def read(output: object, shown: Outgoing, is_clean: Callable[[str], bool]) -> Checked | None:
    """None if it is no answer at all. An entry that fails the check leaves its notice as it is."""
    if (answer := entries.parse(output, ("drop", "reword"))) is None:
        return None
    acts: list[Act] = []
    for kind, listed in answer.items():
        for entry in (Entry(fields) for fields in listed if isinstance(fields, dict)):
            for notice in (each for each in shown.notices if each.id == entry.text("id")):
                with suppress(RefusedError):
                    acts.append(
                        _drop(entry, notice, shown) if kind == "drop" else _reword(entry, notice, shown, is_clean)
                    )
    return Checked(acts, sum(map(len, answer.values())) - len(acts))


def _drop(entry: Entry, notice: Notice, shown: Outgoing) -> Act:
    """What the owner might miss is dropped only on their own later word about it."""
    cited = [turn for number, turn in enumerate(shown.said, 1) if str(number) in entry.labels("from")]
    later = [_words(turn) for turn in cited if turn.number > (notice.turn or 0)]
    about = {word for turn in sources_of(notice, shown) for word in grounding.words_of(_words(turn)).phrases}
    telling = [each for each in later if not is_question(each) and not cues.NOT_YET.search(each)]
    is_borne_out = any(about & grounding.words_of(each).phrases for each in telling)
    require(is_borne_out or notice.kind in _ONLY_QUESTIONS, "no later message says so")
    return DropNotice(words=notice.text, notice=notice.id)


def _reword(entry: Entry, notice: Notice, shown: Outgoing, is_clean: Callable[[str], bool]) -> Act:
    """An offer keeps its words, since they are what the job would be told to do."""
    text, old = entry.text("text"), grounding.words_of(notice.text)
    sources = [old, *(grounding.words_of(_words(turn)) for turn in sources_of(notice, shown))]
    require(notice.kind != "pattern" and 0 < len(text) <= _LONGEST and is_clean(text), "it cannot be sent")
    require(language_of(text) == language_of(notice.text), "it is in another language")
    made_up = [each for each in grounding.particulars(text) if not any(words.has(each) for words in sources)]
    days = {day for words in sources for day in moments.weekdays(words.text)}
    require(not made_up and days.issuperset(moments.weekdays(grounding.words_of(text).text)), "nobody said that")
    require(set(_FIGURES.findall(notice.text)) <= set(_FIGURES.findall(text)), "it has lost a day, a time or an amount")
    require(grounding.share_in(text, sources) >= thresholds.RESTATES, "it says something else")
    require(common.NEGATION.search(notice.text) or not common.NEGATION.search(text), "it says the opposite")
    return RewordNotice(words=text, notice=notice.id)
