"""One message of the owner's. It may tell of several things that are coming, move one and call off another."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import takewhile
from typing import cast

from yanli import thresholds
from yanli.acts import Act
from yanli.acts.agenda import AgendaScene, ConfirmEntry, DropEntry, Expect, MoveEntry, When, WhichEntry
from yanli.acts.initiative import AnswerNotice, MoveReminder, Remind, SkipReminder, StopReminder, Watch
from yanli.language.meaning import Meaning
from yanli.reading import yes_no
from yanli.reading.agenda import changes, hearsay, likelihood, remarks
from yanli.reading.agenda.mentions import Mention
from yanli.reading.agenda.remarks import Clause, Remark, things_in, things_of, words_of
from yanli.reading.clauses import clauses, has_question_mark, sentences
from yanli.reading.cues import agenda as cues
from yanli.reading.cues import common
from yanli.reading.cues import reminders as reminder_cues
from yanli.reading.utterance import Utterance
from yanli.store.agenda import Entry, Kind, Repeat
from yanli.text import fold, one_line, size, without_middle

_MOST_READ, _TOGETHER = 700, 400  # characters at each end of a message; bytes in which sentences lean on each other
_MOST = 12  # acts of one message
_NEARLY_A_YEAR = 300  # days. A date without a year that is further off has just passed
_ERRANDS = (Remind, MoveReminder, SkipReminder, StopReminder, AnswerNotice, Watch)
_NO_YEAR = {"month", "day", "weekday", "either_way"}


def read(meaning: Meaning, said: Utterance, scene: AgendaScene, earlier: Sequence[Act] = ()) -> list[Act]:
    """`earlier` is what the other readers have found in the message."""
    own = without_middle(said.own, _MOST_READ).replace("’", "'")
    own = own[: text.end()] if (text := cues.A_TEXT_FOLLOWS.search(own)) else own
    if order := cues.PUT_THIS_DOWN.match(own):
        return _put_down(meaning, own[order.end() :].strip(' \n"“”「」'), scene)
    passages = [own] if size(own) <= _TOGETHER else sentences(own)
    found = [each for passage in passages for each in remarks.split(passage, scene.now)]
    errands = [each for each in earlier if isinstance(each, _ERRANDS)]
    takes_an_offer = yes_no.is_yes(own) and not reminder_cues.REMIND.search(own)  # its time is the reminder's
    theirs = hearsay.among(found)
    may_lean = len(found) == 1 and not errands and not theirs
    if may_lean and (answer := _answer(meaning, found[0], scene)):
        return answer
    invented = [
        piece.text.replace("’", "'") for piece in said.pieces if piece.chances["invented"] >= thresholds.NOT_THEIR_PLAN
    ]
    acts: list[Act] = []
    for remark in found:
        words = words_of(remark)
        if remark in theirs:
            acts += _to_confirm(meaning, remark, scene)
            continue
        if any(words in each or each in words for each in invented):
            continue
        remark = [each for each in remark if not _is_about_a_reminder(each)]
        changed, rest = changes.read(meaning, remark, scene, may_lean=may_lean)
        # The day of "snooze the rent until Friday" is the notice's.
        is_spent = any(
            (takes_an_offer or not isinstance(each, Remind)) and fold(words) in fold(each.words) for each in errands
        )
        acts += [*changed, *(_expected(meaning, rest, scene) if len(acts) < _MOST and not is_spent else ())]
    return acts


def _put_down(meaning: Meaning, text: str, scene: AgendaScene) -> list[Act]:
    """The owner has asked for it, so it counts whoever wrote it."""
    acts: list[Act] = []
    for remark in remarks.split(text, scene.now)[:_MOST]:
        changed, rest = changes.read(meaning, remark, scene, may_lean=False)
        acts += [*changed, *_expected(meaning, rest, scene, is_ordered=True)]
    return acts


def _to_confirm(meaning: Meaning, remark: Remark, scene: AgendaScene) -> list[Act]:
    """In place of the changes that it would make if the owner had said it."""
    told = [each for each in remark if each.is_dated or not cues.ABOUT_A_TEXT.search(each.text)] or remark
    found, _ = changes.read(meaning, told, scene, may_lean=False)
    ids = [each.entry for each in found if isinstance(each, MoveEntry | DropEntry)]
    ids += [id for each in found if isinstance(each, WhichEntry) for id in each.entries]
    return [ConfirmEntry(words=words_of(remark), entry=id) for id in ids]


def _is_about_a_reminder(clause: Clause) -> bool:
    about = (reminder_cues.REMIND, reminder_cues.A_REMINDER, reminder_cues.BY_NAME)
    return any(cue.search(fold(clause.text)) for cue in about)


def _expected(
    meaning: Meaning, remark: Remark, scene: AgendaScene, least: float | None = None, *, is_ordered: bool = False
) -> list[Expect]:
    times = _times_of(remark, scene.now)
    in_a_talk = bool(times) and not least and not is_ordered and scene.is_in_a_talk()
    text = remarks.title(remarks.without_the_talk_before(remark) if in_a_talk else remark) if times else ""
    if not things_in(text):
        return []
    words, chance = words_of(remark), 1.0 if is_ordered else likelihood.chance(meaning, remark, "coming")
    if chance < thresholds.MAY_BE_COMING:
        return []
    least = least or (thresholds.COMING_IN_A_PROJECT if scene.in_project else thresholds.COMING)
    kind, found = kind_of(remark), []
    is_own = is_ordered or not hearsay.is_anothers_affair(remark, scene.said.brief if scene.said else "")
    is_clear = not cues.LEFT_OVER.search(text) and (not in_a_talk or remarks.says_what_it_is(text))
    for mention, when, is_exact in times:
        has_just_passed = (when.day - scene.now.date()).days > _NEARLY_A_YEAR and mention.said.keys() <= _NO_YEAR
        if has_just_passed and kind != "anniversary":
            continue
        repeat: Repeat | None = None
        if kind == "anniversary" and is_exact and not changes.is_a_celebration_moved(remark):
            text, repeat = _each_year(text, mention)
        # The dinner at seven is not the birthday.
        again = same_as(text, when, [each for each in scene.entries() if repeat or not (each.repeat and when.time)])
        sure = chance >= least and is_exact and is_own and is_clear
        found.append(Expect(words=words, sure=sure, text=text, kind=kind, when=when, repeat=repeat, again=again))
    return found


def _times_of(remark: Remark, now: datetime) -> list[tuple[Mention, When, bool]]:
    """Its first day, and those that are joined to it, each with whether it is surely the day."""
    days, hour, text = remarks.days_meant(remark), remarks.hour_meant(remark), words_of(remark)
    if hour and not any(each.said for clause in remark for each in clause.mentions):
        days = [replace(hour, first=now.date(), last=now.date())]
    days = days[-1:] if cues.MOVED.search(text) else [*days[:1], *takewhile(lambda each: each.joined, days[1:])]
    is_either = bool(days[1:] and common.EITHER.search(text))
    found = []
    for day in days:
        # Of a month nothing can be said in time, and most of what is said of today is under way.
        if day.first and day.last and not (day.vague and (day.last - day.first).days > 7):
            when = remarks.when(day.first, day.last, hour, now)
            if when.last_day or when.day > now.date() or (when.time and when.time > now.time()):
                found.append((day, when, not day.vague and not is_either))
    return found


def kind_of(remark: Remark) -> Kind:
    """The clause with the day decides, before the others."""
    for part in (remarks.dated(remark), remark):
        text = remarks.masked(part)
        if kind := next((kind for kind, cue in cues.KINDS.items() if cue.search(text)), None):
            return cast(Kind, kind)
    return "appointment"


def _each_year(text: str, day: Mention) -> tuple[str, Repeat | None]:
    """Only what will be true in other years too is kept: not "she's turning 40"."""
    lasting = next((each for each in clauses(text) if cues.KINDS["anniversary"].search(each)), "")
    if not lasting or cues.A_COUNT_OF_YEARS.search(lasting):
        return text, None
    names_nobody = cues.PRONOUN.search(lasting) or not things_in(cues.KINDS["anniversary"].sub(" ", lasting))
    kept = text[: text.index(lasting) + len(lasting)] if names_nobody else lasting
    return kept, "lunar" if "lunar" in day.said else "yearly"


def same_as(text: str, when: When, among: Sequence[Entry]) -> str | None:
    """The entry of that day that it speaks of again."""
    hour = when.time and f"{when.time:%H:%M}"
    then = [each for each in among if each.first <= when.day <= each.last or _is_within(each, when)]
    alike = changes.named(things_in(text), [each for each in then if hour in {None, each.time} or not each.time])
    return alike[0].id if alike else None


def _is_within(entry: Entry, when: When) -> bool:
    return when.day <= entry.first <= (when.last_day or when.day)


def _answer(meaning: Meaning, remark: Remark, scene: AgendaScene) -> list[Act]:
    """ "Next Tuesday at 3", when the agent has asked when something is."""
    if not scene.reply or not any(each.days for each in remark) or len(things_of(remark)) > 1:
        return []
    close = sentences(scene.reply.text[-600:])
    asked = [each for each in close if cues.WHAT_TIME.search(each) and has_question_mark(each)]
    question = next((each for each in clauses(asked[-1]) if cues.WHAT_TIME.search(each)), "") if asked else ""
    if not question or cues.WHEN_TO_REMIND.search(asked[-1]):
        return []
    matter, about = one_line(cues.OF_A_QUESTION.sub("", cues.WHAT_TIME.sub(" ", question))), scene.reply.number
    before = list(filter(things_in, clauses(scene.said.text[:300]))) if scene.said else []
    own = [each for each in before if things_in(each) & things_in(matter)]
    if not own and len(things_in(matter)) < 2 and len(before) < 4:  # "When is it?", after a short message
        own = before[:2]
    if scene.said and own:
        is_new = things_in(matter) - things_in(" ".join(own))
        matter, about = ", ".join([*own, matter] if is_new else own), scene.said.number
    said = remarks.as_one(f"{matter.rstrip('.?。？')} ", scene.now)
    undated = [Clause(each.undated, ()) for each in said]
    found = _expected(meaning, [*undated, *remark], scene, thresholds.MAY_BE_COMING)
    return [replace(each, words=words_of(remark), about=about) for each in found]
