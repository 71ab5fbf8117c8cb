"""Watches that the owner asks for, the prompts of jobs, and what their runs answer."""

from yanli import thresholds
from yanli.acts import Act, Unclear
from yanli.acts.initiative import CommitmentScene, StopWatch, Watch
from yanli.errors import YanliError
from yanli.language import values
from yanli.reading.commitments import requests
from yanli.reading.commitments.topics import topic
from yanli.reading.cues import jobs as cues
from yanli.reading.cues import reminders as reminder_cues
from yanli.reading.cues import times as time_cues
from yanli.reading.labels import Chances
from yanli.reading.times import moments, repeats

_LONGEST_SILENCE = 300  # characters; a longer output has something to say, whatever it ends with


def watch(text: str, chances: Chances, scene: CommitmentScene) -> list[Act]:
    words = time_cues.NAMES_THE_THING.sub(" ", text)
    if not _asks_for_a_watch(words, chances):
        return []
    try:
        schedule = repeats.repeating(words, scene.now) if moments.repetition(words) else None
    except YanliError:
        return [Unclear(words=text, question="bad_repeat")]
    has_subject = bool(_subject(text))
    leans = not has_subject or cues.POINTS_BACK.search(text)
    said = scene.said if leans and scene.said and topic(scene.said.brief) else None
    if not has_subject and not said and not scene.reply:
        return [Unclear(words=text, question="watch_what")]
    return [Watch(words=text, schedule=schedule, about=said.number if said else None)]


def _subject(text: str) -> frozenset[str]:
    """What is watched, without the words for watching and for what may happen to it."""
    return topic(text, cues.OF_ANY_WATCH) | {each for each, kind in values.find(text).items() if kind == "url"}


def _asks_for_a_watch(text: str, chances: Chances) -> bool:
    """A watch is on something that changes while the owner is away, and not on the work in hand."""
    if not cues.WATCH.search(text):
        bar = max(thresholds.WATCH, chances["remind"]) if not reminder_cues.ONLY_MENTIONS.search(text) else 1
    elif not (found := requests.meant(cues.WATCH, text)):
        return False
    else:
        bar = thresholds.WATCH_OR_CARE if found["or_take_care"] else thresholds.NAMED_WATCH
    if cues.WORK_IN_HAND.search(text) and not moments.repetition(text):
        bar = max(bar, thresholds.WATCH_ON_WORK)
    return chances["watch"] > bar


def end_watch(text: str, name: str, scene: CommitmentScene) -> list[Act]:
    """Those on that subject. With none named, the only one that there is."""
    every, about = scene.watches(), _subject(name) or topic(name)
    meant = [job for job in every if about & topic(job.prompt) or (not _subject(name) and len(every) == 1)]
    return [StopWatch(words=text, job=job.id) for job in meant]


def is_nudge(text: str) -> bool:
    return bool(cues.NUDGE.search(text))


def asks_for_work(text: str) -> bool:
    return bool(cues.WORK.search(text)) and not is_nudge(text)


def is_silent(output: str) -> bool:
    return not output.strip() or bool(len(output) < _LONGEST_SILENCE and cues.NOTHING_TO_REPORT.search(output))
