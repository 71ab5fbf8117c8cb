"""Questions that the agenda answers: "what have I got tomorrow?", "下周呢", "when is the dentist?"."""

from datetime import timedelta

from yanli import thresholds
from yanli.acts import Act
from yanli.acts.agenda import AgendaScene, AskAgenda, AskEntry
from yanli.language.meaning import Meaning
from yanli.reading.agenda import changes, likelihood, remarks
from yanli.reading.agenda.remarks import Clause, things_in, things_of
from yanli.reading.clauses import sentences
from yanli.reading.cues import agenda as cues
from yanli.reading.utterance import Utterance
from yanli.text import size

_SHORT, _LONGEST = 120, 600  # bytes of a question, and of a message that is looked at
_SOON = timedelta(14)  # what "coming up" covers


def read(meaning: Meaning, said: Utterance, scene: AgendaScene) -> list[Act]:
    found: list[Act] = []
    for sentence in sentences(said.own) if size(said.own) <= _LONGEST else ():
        if size(sentence) > _SHORT:
            continue
        whole = remarks.as_one(sentence, scene.now, asking=True)
        if cues.WHAT_TIME.search(sentence):
            things = things_in(cues.OF_A_QUESTION.sub(" ", cues.WHAT_TIME.sub(" ", sentence)))
            found += [AskEntry(words=sentence, entry=each.id) for each in changes.named(things, scene.entries())[:3]]
        ways = [whole, *([each] for each in whole if each.days and len(whole) > 1)]
        chances = [_chance(meaning, each, is_all=sentence == said.own) for each in ways]
        days = [(m.first, m.last) for m in remarks.days_meant(ways[chances.index(max(chances))]) if m.first and m.last]
        sure, today = max(chances) >= thresholds.ASKS_WHAT_IS_ON, scene.now.date()
        if sure or (days and not scene.in_project and max(chances) >= thresholds.MAY_ASK_WHAT_IS_ON):
            found += [
                AskAgenda(words=sentence, sure=sure, first=a, last=b) for a, b in days or [(today, today + _SOON)]
            ]
    return found


def _chance(meaning: Meaning, said: list[Clause], *, is_all: bool) -> float:
    is_dated, words = any(each.days for each in said), remarks.words_of(said)
    if not is_dated and not cues.WHAT_IS_AHEAD.search(words):
        return 0
    if is_all and is_dated and not things_of(said) and cues.AND_THEN.search(words):
        return 1  # "and Friday?"
    return likelihood.chance(meaning, said, "asks")
