"""Whether a message asks for reminders, and how many."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from yanli import thresholds
from yanli.acts import Act, Unclear
from yanli.acts.initiative import CommitmentScene, Remind
from yanli.errors import YanliError
from yanli.language import values
from yanli.reading.clauses import is_question
from yanli.reading.commitments import provisos, reminder_text, requests, which_time
from yanli.reading.commitments.requests import Request, the_ask
from yanli.reading.commitments.topics import topic
from yanli.reading.cues import common
from yanli.reading.cues import reminders as cues
from yanli.reading.cues import subjects as subjects_cues
from yanli.reading.cues import times as time_cues
from yanli.reading.labels import Chances
from yanli.reading.times import corrections, moments, phrases, repeats
from yanli.store.schedules import UnknownWorkdays
from yanli.text import HAN

_MOST_LISTED, _LONGEST_LINE = 30, 200


def read(text: str, chances: Chances, scene: CommitmentScene, before: str = "") -> list[Act]:
    """`before` is the sentence before it, in a long message."""
    ask = requests.meant(cues.REMIND, text)
    if not ask and not _asks_for_a_word(text, chances, scene.now):
        return []
    is_plain = chances["remind"] >= thresholds.REMIND_WITHOUT_A_TIME or bool(cues.FOR_A_DEED.search(text))
    return _reminders(_each_request(text, scene.now), scene, before, is_plain=is_plain)


def read_list(message: str, scene: CommitmentScene, *, must_lead: bool) -> tuple[list[Act], list[str]]:
    """A line that asks, with a line for each reminder under it or above it. Returns those lines too.

    Any list looks rather like a paste. One that is taken for a paste counts only if the message opens with its heading.
    """
    lines = message.split("\n") if "\n" in message else cues.NUMBERED_IN_A_LINE.split(message)
    lines = [each.strip() for each in lines if each.strip()]
    if len(lines) < 3 or not (cues.REMIND.search(message) or cues.A_REMINDER.search(message)):
        return [], []
    place = next((n for n, each in enumerate(lines) if _heads_a_list(each)), None)
    if place is None or (must_lead and place):
        return [], []
    listed = []
    for line in lines[place + 1 :] or lines[:place]:
        if not (cues.BULLET.match(line) or repeats.names_any(line, scene.now)) or len(line) > _LONGEST_LINE:
            break
        listed.append(line)
    heading = lines[place]
    shared = " ".join(heading[start:end] for start, end in requests.times_in(heading, scene.now))
    found: list[Act] = []
    for line in listed[:_MOST_LISTED] if len(listed) > 1 else ():
        found += _reminders([cues.BULLET.sub("", line)], scene, "", is_plain=True, shared=shared)
    return found, [heading, *listed] if found else []


def _heads_a_list(line: str) -> bool:
    if len(line) > _LONGEST_LINE or cues.STOP.search(line) or cues.OF_A_PROGRAM.search(line):
        return False
    about = topic(cues.POLITE.sub(" ", line), cues.FOR_ALL_OF_THEM, cues.NOTE_DOWN)
    if requests.meant(cues.REMIND, line):
        return not about or line.endswith((":", "："))
    names_them = cues.A_REMINDER.search(line) and cues.FOR_ALL_OF_THEM.search(line)
    return bool(names_them) and not about and not line.endswith(("?", "？", "吗"))


def for_a_tool(text: str, when: str, now: datetime) -> Remind:
    """The agent gives the thing and its time apart. Raises `YanliError` for a repetition that cannot be kept."""
    thing = reminder_text.thing_in(requests.split(text, now), text, now) if cues.REMIND.match(text) else text
    request = requests.split(f"{when}提醒我" if HAN.search(when) else f"{when}, remind me", now)
    times = which_time.read(which_time.of(request, "", now), now) if when else []
    return Remind(
        words=text, text=reminder_text.bracketed(thing or text, request.proviso), when=next(iter(times), None)
    )


def _reminders(
    every: Sequence[str], scene: CommitmentScene, before: str, *, is_plain: bool, shared: str = ""
) -> list[Act]:
    """Unless it `is_plain` that a reminder is wanted, "remind me…" with no time asks for a fact."""
    found: list[Act] = []
    now, last = scene.now, which_time.When(shared)
    for words in every:
        words, correction = _without_correction(words, now)
        request = requests.split(words, now)
        earlier = _pointed_to(request, scene, before) if words == every[0] else ""
        when = which_time.of(request, earlier, now)
        if shared and not repeats.names_any(when.words, now):
            when = last
        elif last.words:
            when = which_time.with_shared_day(last, when, now)
        last = last if shared else when
        try:
            times, question = which_time.read(when, now), "reminder_when"
            times = [corrections.corrected(each, correction, now) or each for each in times] if correction else times
        except YanliError as error:
            times, question = [], "reminder_workdays" if isinstance(error, UnknownWorkdays) else "reminder_how_often"
        text = reminder_text.of(request, when, next(iter(times), None), earlier, now)
        reminder = Remind(words=words, text=text, when=None, loose="day")
        has_thing = bool(reminder_text.thing_in(request, when.words, now) or topic(f"{earlier} {request.lead_in}"))
        if times:
            found += [replace(reminder, when=each, loose=when.loose) for each in times]
        elif which_time.is_rung(request) and not is_plain:
            continue
        elif has_thing and waits_for_an_event(text) and not cues.AFTER_AN_EVENT.search(when.words):
            found.append(reminder)
        elif is_plain or (has_thing and request.proviso):
            found += [reminder] if has_thing or request.proviso or cues.WAKES.search(words) else []
            found.append(Unclear(words=words, question=question))
    return found


def waits_for_an_event(text: str) -> bool:
    proviso = provisos.of(text)
    return bool(proviso) and provisos.kind(proviso) != "unless"


def _pointed_to(request: Request, scene: CommitmentScene, before: str) -> str:
    """What was said just before, if the request does not stand alone."""
    names_nothing = not topic(f"{request.what} {request.named}") and not which_time.is_rung(request)
    points = cues.POINTS_BACK.search(f"{request.what} {request.proviso}")
    if request.lead_in or cues.WAKES.search(request.words) or _says_who(request, scene.now):
        return ""
    if not (names_nothing or points or cues.THAT_DAY.search(request.words) or moments.ahead(request.when)):
        return ""
    if before or not scene.said or not topic(scene.said.brief):
        return before
    if scene.just_set and cues.REMIND.search(scene.said.brief) and not moments.ahead(request.when):
        return scene.just_set[-1].text
    if scene.reply and is_question(scene.said.brief) and not moments.names_a_time(scene.said.brief):
        return f"{scene.said.brief} {scene.reply.brief}"  # they had asked when it is
    return scene.said.brief


def _says_who(request: Request, now: datetime) -> bool:
    """In "if Priya hasn't replied, remind me to chase her", the condition tells who "her" is."""
    proviso = request.proviso
    for start, end in reversed(requests.times_in(proviso, now)):  # "Friday" and 周五 look like names
        proviso = proviso[:start] + proviso[end:]
    pointing = [each[0] for each in cues.POINTS_BACK.finditer(f"{request.what} {request.proviso}")]
    names_someone = values.names(proviso) or subjects_cues.A_NAME.search(proviso)
    return bool(pointing and names_someone) and all(map(cues.A_PERSON.fullmatch, pointing))


def _without_correction(words: str, now: datetime) -> tuple[str, str]:
    """ "At three, no, four" is a request for three, and its correction."""
    for mark in cues.CORRECTS_ITSELF.finditer(words):
        new = requests.opening(words[mark.end() :])
        said = f"at {new}" if new.strip().isdigit() else new
        if (
            repeats.names_any(said, now)
            and repeats.names_any(words[: mark.start()], now)
            and mark[0].strip(" ,，") != "是"
        ):
            return words[: mark.start()] + words[mark.end() + len(new) :], said
    return words, ""


def _asks_for_a_word(text: str, chances: Chances, now: datetime) -> bool:
    if chances["remind"] < max(thresholds.REMIND, chances["request"]) or not requests.meant(cues.A_WORD, text):
        return False
    if cues.AN_OLD_ONE.search(text):
        return False
    if time_cues.STARTING.search(text) or common.FROM_NOW_ON.search(text):  # "from tomorrow, call me Robin"
        return bool(moments.names_a_time(text) or moments.repetition(text))
    return repeats.names_any(text, now) and not cues.OF_A_PROGRAM.search(text)


def _each_request(text: str, now: datetime) -> list[str]:
    """A message may ask for several reminders."""
    every = [each for part in phrases.parts(text) for each in _run_together(part, now)]
    last = every[-1]
    if cues.REMIND.search(last) and cues.FOR_ALL_OF_THEM.search(last):  # "…, remind me of both"
        listed = [each for each in every[:-1] if topic(each) and repeats.names_any(each, now)]
        if len(listed) > 1 and not topic(last, cues.FOR_ALL_OF_THEM):
            ahead = f", {last}" if moments.ahead(last) else ""
            return [_trimmed(each) + ahead for each in listed]
    found = [""]
    for part, following in zip(every, [*every[1:], ""], strict=True):
        # In "…, also 2pm, chase the plumber" the time and its thing are two clauses.
        leads = not topic(part) and moments.names_an_hour(part) and moments.names_an_hour(found[-1])
        corrects = cues.CORRECTS_ITSELF.search(found[-1][-12:] + part[:12])
        joined = part + following if leads and not corrects and not the_ask(following) else part
        if the_ask(found[0]) and _asks_anew(found[-1], joined, now):
            found.append("")
        found[-1] += part
    return list(map(_trimmed, found))


def _trimmed(request: str) -> str:
    return re.sub("^(?:and |then |also |another |one |然[后後]|[还還]有|另外)+", "", request).strip(" ,，;；、")


def _run_together(part: str, now: datetime) -> list[str]:
    """Chinese needs no comma between two requests: 提醒我周三交房租周五还信用卡."""
    ask = cues.REMIND.search(part)
    runs = [span for span in requests.times_in(part, now) if HAN.search(part[slice(*span)])]
    later = runs[1:] if not ask or (runs and runs[0][1] > ask.start()) else []
    cuts = [start for start, end in later if topic(part[runs[0][1] : start]) and topic(part[end:])]
    cuts = [cut for cut in cuts if not re.search("[把将將订訂约約买買查看问問]$", part[:cut])]
    if "的" in part or cues.A_STATEMENT.search(part[ask.end() if ask else 0 :]):
        return [part]
    return [part[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]


def _asks_anew(so_far: str, part: str, now: datetime) -> bool:
    ask = the_ask(so_far)
    has_thing = topic(so_far[ask.end() if ask else 0 :], cues.FOR_ALL_OF_THEM)
    has_time = repeats.names_any(so_far, now)
    if requests.meant(cues.REMIND, part):
        both_timed = has_time and repeats.names_any(part, now) and not moments.ahead(part)
        return bool((has_thing or both_timed) and topic(part)) or bool(both_timed and cues.WAKES.search(part))
    part = _trimmed(part)
    if not (has_time and topic(so_far) and (topic(part) or " to " in part) and repeats.names_any(part, now)):
        return False
    deed = re.sub(r"\b(?:to|that|about)\b.*", "", part) if requests.opening(part) else part
    deed = re.sub("(?<=[给給帮幫叫陪接送])我", "", deed)  # 给我妈打电话 is no statement about oneself
    if cues.OPENS_A_PROVISO.match(part) or cues.A_STATEMENT.search(deed):
        return False
    if repeats.names_any(requests.opening(part), now):
        return bool(has_thing or HAN.search(part))
    # "Call the bank at 1, pick up Noor at 4": each deed ends with its own time.
    ends_so = repeats.names_any(f"at {requests.closing(so_far.rstrip(' ,;'))}", now)
    return bool(has_thing) and (ends_so or part.startswith("to ")) and bool(requests.closing(part))
