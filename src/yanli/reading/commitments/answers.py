"""The owner's answer to a notice, in a chat."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from yanli import thresholds
from yanli.acts import Act, Unclear
from yanli.acts.initiative import AnswerNotice, CommitmentScene, Response
from yanli.acts.times import Moment
from yanli.errors import YanliError
from yanli.reading import yes_no
from yanli.reading.clauses import is_question, last_question
from yanli.reading.commitments import reports
from yanli.reading.commitments.topics import topic
from yanli.reading.cues import reminders as cues
from yanli.reading.labels import Chances
from yanli.reading.times import moments, repeats
from yanli.store import schedules
from yanli.store.items import Item
from yanli.store.notices import Notice
from yanli.text import fold, overlap, subject

_REMINDERS = {"commitment", "overdue"}
_LABELS: dict[yes_no.Kind, str] = {"decline": "dismiss", "later": "snooze", "yes": "accept"}
_RESPONSES: tuple[Response, ...] = ("accept", "snooze", "dismiss", "end")
_LONGEST = 80  # characters


def read(text: str, chances: Chances, scene: CommitmentScene, *, spent: bool) -> list[Act]:
    """With `spent`, a bare yes or no has answered something else, such as a held call."""
    if len(text) > _LONGEST:
        return []
    if named := cues.BY_NAME.match(text):
        response = next(each for each in _RESPONSES if named[each])
        chosen = _named(text[named.end() :], scene)
    elif cues.DONE_BY_NUMBER.fullmatch(text):  # which is no yes to an offer
        listed = _numbered([int(each) for each in re.findall(r"\d+", text)], scene)
        response, chosen = (
            "accept",
            [notice for notice in listed if notice.kind != "pattern" and notice.item != "halted"],
        )
    elif cues.REMIND.search(text) and not topic(text) and moments.moment(text, scene.now):
        lately = lately_reminded(scene) if cues.ONE_MORE.search(text) else []
        response, chosen = "snooze", [notice for notice in scene.just_told or lately if notice.kind in _REMINDERS]
        chosen = chosen or _offer(scene.just_told, scene)
    elif scene.just_told and not spent:
        response, chosen = _bare(text, chances, scene)
    else:
        return []
    try:
        return [
            AnswerNotice(words=text, notice=notice.id, response=response, when=_when(response, notice, text, scene))
            for notice in chosen
        ]
    except YanliError:
        return [Unclear(words=text, question="bad_repeat")]


def snoozed_until(words: str, now: datetime) -> Moment | None:
    length = moments.length(words)
    return moments.moment(words, now) or (Moment(now + length, not length.days) if length else None)


def lately_reminded(scene: CommitmentScene) -> list[Notice]:
    since = (scene.now - timedelta(1)).timestamp()
    return [notice for notice in scene.last_told() if notice.kind in _REMINDERS and notice.since >= since]


def open_question(scene: CommitmentScene, since: float = 0) -> str:
    """What the reply that this message answers has asked, unless that reply came before `since`."""
    if not scene.reply or datetime.fromisoformat(scene.reply.at).timestamp() < since:
        return ""
    return last_question(scene.reply.text[-2000:])


def _named(words: str, scene: CommitmentScene) -> Sequence[Notice]:
    if not cues.WHICH_NOTICE.search(words) and (about := _subject(words)):
        named = (
            notice for notice in scene.delivered() if overlap(about, topic(notice.text)) > thresholds.NAMES_A_NOTICE
        )
        return list({notice.item or notice.id: notice for notice in named}.values())  # the newest of each job's
    return _numbered(numbers, scene) if (numbers := _numbers(words, scene)) else scene.just_told


def _subject(words: str) -> frozenset[str]:
    return topic(words) - {"第", "条", "條"}


def _numbered(numbers: Sequence[int], scene: CommitmentScene) -> list[Notice]:
    """A brief's numbers stand until the agent has written a numbered list of its own."""
    listed = scene.numbered() if numbers else {}
    sent = max((notice.since for notice in listed.values()), default=0)
    since = (each for each in scene.replies if datetime.fromisoformat(each.at).timestamp() > sent)
    if not listed or any(cues.A_NUMBERED_LIST.search(each.text) for each in since):
        listed = dict(enumerate(scene.just_told, 1))
    return [listed[number] for number in dict.fromkeys(numbers) if number in listed]


def _numbers(words: str, scene: CommitmentScene) -> list[int]:
    if before_a_time := cues.WHICH_NOTICE.search(words):
        return [int(before_a_time["number"])]
    is_a_time = moments.moment(words, scene.now) or moments.length(words)
    return [] if is_a_time else [int(each) for each in re.findall(r"(?<![\d:])[1-9]\d?(?![\d:])", fold(words))]


def _bare(text: str, chances: Chances, scene: CommitmentScene) -> tuple[Response, list[Notice]]:
    just = scene.just_told
    numbered = [notice for notice in _numbered(_numbers(text, scene), scene) if notice in just]
    standing = [notice for notice in numbered or just if _still_stands(notice, scene)]
    if len(just) == 1 and just[0].kind in _REMINDERS and reports.says_done(text, just[0].text):
        return "accept", standing
    kind = _kind(text, chances)
    if kind == "later":
        return "snooze", standing
    if kind == "decline":
        return "dismiss", standing if numbered or len(just) == 1 else []
    # "Ok" acknowledges a reminder and "no" is not about it. They answer only an offer.
    if kind == "yes":
        halted = [notice for notice in standing if notice.item == "halted"]
        return "accept", standing if numbered else _offer(standing, scene) or halted
    return "dismiss", _offer(standing, scene) if kind else []


def _kind(text: str, chances: Chances) -> yes_no.Kind | None:
    """The kind of answer, in any words. A message with a subject or a purpose of its own is none."""
    if is_question(text):
        return None
    answer = yes_no.read(text)
    about = _subject(answer.rest if answer else text)
    if answer and not about:
        return answer.kind
    if len(about) > 1 or max(chances["task"], chances["request"]) >= thresholds.OWN_PURPOSE:
        return None
    return next((kind for kind, label in _LABELS.items() if chances[label] >= thresholds.SHORT_ANSWER), None)


def _offer(among: Sequence[Notice], scene: CommitmentScene) -> list[Notice]:
    offers = [notice for notice in among if notice.kind == "pattern" and _still_stands(notice, scene)]
    return offers if len(offers) == 1 else []


def _still_stands(notice: Notice, scene: CommitmentScene) -> bool:
    """A bare word answers the last question. The agent may have asked another since, or put the offer itself."""
    asked = open_question(scene, notice.since)
    if not asked or notice.kind != "pattern":
        return not asked
    return overlap(subject(asked), subject(notice.text)) > thresholds.NAMES_A_NOTICE


def _item(notice: Notice, scene: CommitmentScene) -> Item | None:
    return next((each for each in scene.items() if each.id == notice.item), None)


def _when(response: Response, notice: Notice, text: str, scene: CommitmentScene) -> Moment | None:
    if response == "snooze":
        return snoozed_until(cues.WHICH_NOTICE.sub(" ", text), scene.now)
    offer = _item(notice, scene) if response == "accept" and notice.kind == "pattern" else None
    if not offer or not (moments.names_a_time(text) or moments.repetition(text)):
        return None
    offered = offer.repeat or schedules.DAILY
    schedule = repeats.changed(offered, text, schedules.next_after(offered, scene.now) or scene.now, scene.now)
    return Moment(schedules.next_after(schedule, scene.now) or scene.now, True, schedule)
