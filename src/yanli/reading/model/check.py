"""A model's answer as acts. It may tighten and never loosen, and an entry that fails the check is left out."""

import logging
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import partial
from typing import Any

from yanli import thresholds
from yanli.acts import Act
from yanli.acts.revisions import AskFirst, Batch, Chat, Checked, Confirm, Line, Note, ReviseReminder, SumUp, Withdraw
from yanli.acts.times import Moment
from yanli.language.meaning import Meaning
from yanli.reading import statements
from yanli.reading.clauses import is_question, sentences
from yanli.reading.commitments import edits
from yanli.reading.cues import common
from yanli.reading.cues import notes as cues
from yanli.reading.cues import permissions as permission_cues
from yanli.reading.cues import reports as report_cues
from yanli.reading.model import agenda, entries, grounding, notes, prompt
from yanli.reading.model.entries import Entry, RefusedError, require
from yanli.reading.model.grounding import words_of
from yanli.reading.permissions import orders
from yanli.reading.times import corrections, moments
from yanli.store.items import Item
from yanli.text import clip, one_line, terms

log = logging.getLogger(__name__)

_LINE = 300  # characters of a reminder or a hold


def read(
    meaning: Meaning, output: object, batch: Batch, now: datetime, is_clean: Callable[[str], bool]
) -> Checked | None:
    """None if it is no answer at all. A text `is_clean` if it has no secret and no sign of injected instructions."""
    if (answer := entries.parse(output)) is None:
        return None
    readers: dict[str, Callable[[Entry], Act | None]] = {"notes": partial(notes.read, meaning, batch=batch)}
    if not batch.history:
        readers["reminders"] = partial(_reminder, batch=batch, now=now)
        readers["agenda"] = lambda entry: agenda.read(entry, batch, now, *_from_the_owner(entry, batch))
        readers["ask_first"] = partial(_ask_first, batch=batch)
        readers["work"] = partial(_sum_up, meaning, batch=batch, is_clean=is_clean)
    acts: list[Act] = []
    refused = 0
    for kind, reader in readers.items():
        for fields in answer[kind]:
            try:
                require(isinstance(fields, dict), "it is no object")
                entry = Entry(fields)
                require(is_clean(entry.text("text")) and is_clean(entry.text("about")), "it has a secret or an order")
                acts += filter(None, [reader(entry)])
            except RefusedError as reason:
                log.debug("Refused one of the %s: %s", kind, reason)
                refused += 1
    return Checked([*acts, *_regraded(answer, batch, acts)], refused)


def _regraded(answer: dict[str, list[Any]], batch: Batch, acts: Sequence[Act]) -> Iterator[Act]:
    """Only facts whose turn the model has read. What the owner insisted on, and their health and affairs, stay."""
    junk, confirmed = (set(Entry(answer).labels(kind)) for kind in ("junk", "confirm"))
    read = {line.turn.number: line for chat in batch.chats.values() for line in chat.lines if line.new}
    noted = [each for each in acts if isinstance(each, Note)]
    for label, fact in batch.known.items():
        if fact.turn not in read or fact.is_rule or any(fact.id in each.restates for each in noted):
            continue
        if label in confirmed - junk and fact.guessed and not fact.topic and not read[fact.turn].outside:
            yield Confirm(words=fact.text, fact=fact.id)
        insisted = fact.mentions > 1 or statements.is_asked(fact.text) or common.SENSITIVE.search(fact.text)
        if label in junk - confirmed and not insisted:
            yield Withdraw(words=fact.text, fact=fact.id, was="guessed" if fact.guessed else "lasting")


def _from_the_owner(entry: Entry, batch: Batch) -> tuple[Chat, list[Line], Line]:
    """The cited lines with what they answer, and the owner's last among them."""
    chat, cited = entry.cited(batch)
    owners = [line for line in cited if line.is_owners and line.new and line in chat.lines]
    require(owners, "the owner did not ask for it")
    return chat, entries.with_what_they_answer(chat, [line for line in cited if line in chat.lines]), owners[-1]


def _reminder(entry: Entry, batch: Batch, now: datetime) -> Act | None:
    chat, cited, asked = _from_the_owner(entry, batch)
    own, item = prompt.surely_own(asked.turn), batch.reminders.get(entry.text("id"))
    spoken = [prompt.spoken(line) for line in cited]
    if entry.text("id"):
        if not item or item.turn == asked.turn.number or item.repeat:  # it has changed, or was seen to at the time
            return None
        require(datetime.fromisoformat(item.at) <= datetime.fromisoformat(asked.turn.at), "that came before it")
        topic = words_of(moments.without(cues.SPEAKS_OF_REMINDING.sub(" ", item.text))).phrases
        require(any(topic & words_of(each).phrases for each in spoken), "its turns are about something else")
    if item and entry.flag("done"):
        require(not is_question(own) and not report_cues.HAS_NOT_HAPPENED.search(own), "it has not happened")
        return ReviseReminder(words=clip(one_line(own), _LINE), turn=asked.turn, item=item.id, when=None)
    phrase, text = entry.text("when"), clip(one_line(own) if item else entry.text("text"), _LINE)
    require(phrase and set(_pieces(phrase)) <= set(_pieces(" ".join(spoken))), "nobody said that time")
    if not item:
        require(any(map(cues.SPEAKS_OF_REMINDING.search, spoken)), "nobody spoke of a reminder")
        cited = entries.borne_out(text, chat, cited)
        if any(each.turn in {line.turn.number for line in cited} and each.due for each in batch.reminders.values()):
            return None
    when = _moment(phrase, datetime.fromisoformat(asked.turn.at).astimezone(now.tzinfo), item)
    if not when or when.at <= now or (item and item.due == when.at.timestamp()):
        return None
    return ReviseReminder(words=text, turn=asked.turn, item=item.id if item else None, when=when)


def _pieces(text: str) -> list[str]:
    return [
        term for term in terms(words_of(text).text) if (len(term) == 1 or term.isascii()) and term not in {"at", "on"}
    ]


def _moment(phrase: str, said: datetime, item: Item | None) -> Moment | None:
    """A move keeps the day or the hour that it does not name. A model sets no series."""
    if moments.repetition(phrase):
        return None
    if item and item.due and edits.due_of(item, said) >= said:
        return corrections.corrected(edits.moment_of(item, said), phrase, said)
    return moments.moment(phrase, said)


def _ask_first(entry: Entry, batch: Batch) -> Act:
    _, cited, asked = _from_the_owner(entry, batch)
    own, action = prompt.surely_own(asked.turn), entry.text("action")
    around = " ".join(line.turn.text[-2000:] for line in cited)
    require(action in {each for _, _, each in orders.verbs_in(around)}, "nobody spoke of that")
    cautions = (
        common.NEGATION,
        common.LATER,
        permission_cues.FORBIDS,
        permission_cues.ASK_FIRST,
        permission_cues.UNTIL_TOLD,
    )
    said = [each for each in sentences(own) if any(cue.search(each) for cue in cautions)]
    require(said, "the owner forbade nothing")
    target = [word for word in words_of(entry.text("target")).text.split()[:5] if word in words_of(around).text]
    require(target or action != "change", "it would stop every edit")
    words = next((each for each in said if permission_cues.DEEDS[action].search(each)), said[-1])
    standing = bool(common.FROM_NOW_ON.search(words))
    return AskFirst(
        words=clip(words, _LINE), turn=asked.turn, action=action, target=" ".join(target), standing=standing
    )


def _sum_up(meaning: Meaning, entry: Entry, batch: Batch, is_clean: Callable[[str], bool]) -> Act | None:
    """All of it or none, since it takes the place of the lines that it covers."""
    chat = batch.chats.get(entry.text("chat"))
    if not chat or not entry.text("task"):
        return None
    decided = [one_line(each) for each in entries.listed(entry.fields.get("decided")) if isinstance(each, str)]
    task, stands, following = (entry.text(name) for name in ("task", "stands", "next"))
    before = [words_of(each) for each in chat.summary]
    decided = [each for each in decided if not grounding.origins(each, chat, chat.lines, chat.summary).outside]
    texts = [clip(each, _LINE) for each in (task, *decided, stands, following) if each]
    for text in texts:
        entries.completed(text, chat, chat.lines, before)
        require(is_clean(text), "it has a secret or an order")
        from_outside = grounding.origins(text, chat, chat.lines, chat.summary).outside
        require(not (from_outside and notes.directs(meaning, text)), "an instruction from outside is no task")
    sources = [*map(grounding.of_line, chat.lines), *before]
    require(grounding.share_in(" ".join(texts), sources) >= thresholds.GROUNDED, "its turns do not say that")
    return SumUp(words=task, turn=chat.lines[-1].turn, decided=tuple(decided), stands=stands, next=following)
