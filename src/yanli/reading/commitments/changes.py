"""The owner moves or stops a reminder: straight after asking for it, or by name."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from yanli.acts import Act, Unclear
from yanli.acts.initiative import (
    AnswerNotice,
    BringBack,
    CommitmentScene,
    MoveReminder,
    StopReminder,
    WhichReminder,
)
from yanli.acts.times import Moment
from yanli.errors import YanliError
from yanli.reading import yes_no
from yanli.reading.clauses import clauses, is_question, last_question
from yanli.reading.commitments import answers, edits, jobs, requests, topics
from yanli.reading.commitments.topics import topic
from yanli.reading.cues import Cue, common
from yanli.reading.cues import jobs as job_cues
from yanli.reading.cues import reminders as cues
from yanli.reading.cues import statements as statement_cues
from yanli.reading.cues import times as time_cues
from yanli.reading.times import corrections, moments, phrases, repeats
from yanli.store.items import Item
from yanli.text import fold, terms

_REMINDING = {"commitment", "overdue", "follow_up", "pattern", "question", "job"}
_LONGEST_MOVE, _QUESTION = 120, 600  # characters


def take_back(text: str, scene: CommitmentScene) -> list[Act]:
    """ "Never mind", straight after asking, unless it answers something other than "when?"."""
    if not cues.TAKES_BACK.match(text):
        return []
    asked_since = topic(answers.open_question(scene)) and yes_no.read(text)
    return [StopReminder(words=text, item=each.id) for each in scene.just_set if not (asked_since and each.due)]


def bring_back(text: str, scene: CommitmentScene) -> list[Act]:
    """By name, or with a bare "undo" straight after ending it."""
    if len(text) > _LONGEST_MOVE or not cues.BRINGS_BACK.search(text) or cues.ONLY_MENTIONS.search(text):
        return []
    about = topic(text, cues.BRINGS_BACK) - {"mistak", "on"}
    if not about:
        meant = [each for each in scene.ended() if scene.said and each.turn == scene.said.number]
    elif (
        cues.A_REMINDER.search(text) or job_cues.WATCH.search(text) or re.search("watch|remind|job|提醒|任[务務]", text)
    ):
        meant = [each for each in scene.ended() if about & topic(each.text)][:1]
    else:
        meant = []
    return [BringBack(words=text, ended=each.id) for each in meant]


def narrow(text: str, scene: CommitmentScene) -> list[Act]:
    """ "Not at weekends", "工作日就行", "only until Friday": the series goes on, on fewer days."""
    if len(text) > _LONGEST_MOVE or not cues.NARROWS.search(text) or cues.ONLY_MENTIONS.search(text):
        return []
    series = [each for each in scene.items() if each.kind == "reminder" and each.repeat]
    if not series or not edits.may_narrow(text, scene.now):
        return []
    clause = next((each for each in clauses(text) if cues.NARROWS.search(each) and _names_days(each)), text)
    about = topic(clause, cues.STOP, cues.NARROWS, statement_cues.CHANGED)
    says_so = cues.A_REMINDER.search(text) or cues.STOP.search(text) or cues.REMIND.search(text)
    if named := topics.nearest(series, topics.bare(text, cues.STOP, cues.NARROWS)):
        is_only_that = about <= topic(named[0].text) or cues.STOP.search(text) or cues.A_REMINDER.search(text)
        meant = named if is_only_that and (says_so or not is_question(text)) else []
    elif about:
        meant = []
    else:
        raised = {note.item for note in (answers.lately_reminded(scene) if says_so else scene.just_told)}
        meant = [each for each in series if each in scene.just_set] or [each for each in series if each.id in raised]
        meant = meant or (series if says_so and not scene.just_set else [])
        if waking := [each for each in series if cues.WAKES.search(each.text) and _wakes(text)]:
            meant = waking
    clause = clause.replace("算了", "不用")
    fewer = {each: act for each in meant if (act := edits.narrow(each, clause, scene.now))}
    if len({topic(each.text) for each in fewer}) > 1 and not cues.ALL_OF_THEM.search(text):
        return [WhichReminder(words=text, items=tuple(each.id for each in fewer))]
    return [replace(act, words=text) for act in fewer.values()]


def _names_days(text: str) -> bool:
    return bool(moments.weekdays(text) or time_cues.WEEKEND.search(text) or time_cues.WORKDAYS.search(text))


def _wakes(text: str) -> bool:
    return bool(cues.WAKES.search(text) or re.search("叫我|alarm|[闹鬧][钟鐘]", text))


def _is_an_alarm(text: str) -> bool:
    return bool(cues.WAKES.search(text)) or any(noun.lastgroup for noun in cues.THE_NOUN.finditer(text))


def stop(text: str, scene: CommitmentScene) -> list[Act]:
    clause = next(filter(cues.STOP.search, phrases.parts(text)), text)
    verb, among = cues.STOP.search(clause), scene.items()
    name = topics.bare(clause, cues.STOP)
    if not topic(name) and topics.nearest(among, whole := topics.bare(text, cues.STOP)):
        name = whole  # "I paid the rent, so stop reminding me"
    if verb and verb.lastgroup not in {None, "skip", "pause"}:
        return jobs.end_watch(text, name, scene)
    everything, once = (
        cues.ALL_OF_THEM.search(clause),
        bool(verb and verb.lastgroup) or edits.is_for_once(text, scene.now),
    )
    if not (topic(name) or once or moments.moment(clause, scene.now)):
        if everything:
            return [StopReminder(words=text, item=each.id) for each in _reminders(scene)]
        told = [note for note in scene.last_told() if note.kind in _REMINDING]
        if len(told) > 1:  # among several notices, a job's result is not what reminds
            told = [note for note in told if note.kind != "job"]
        if len(told) > 1 and not scene.just_set:
            return [WhichReminder(words=text, items=tuple(note.item or "" for note in told))]
        if told and not scene.just_set:
            return [AnswerNotice(words=text, notice=told[0].id, response="end")]
    meant = _meant(name, clause, among, scene)
    if once and not meant and not topic(name):  # today's has been given already
        meant = [each for each in _meant("", "", among, scene) if each.repeat]
    if len({topic(each.text) for each in meant}) > 1 and not everything:
        return [WhichReminder(words=text, items=tuple(each.id for each in meant))]
    stopped = [_stop(each, text, clause, scene.now, once=once) for each in meant]
    if stopped or not topic(name):
        return stopped
    return jobs.end_watch(text, name, scene) or _by_another_name(text, scene)


def _by_another_name(text: str, scene: CommitmentScene) -> list[Act]:
    """ "The pills one" may be "take Euthyrox". A series would go on for ever, so the agent is told to ask."""
    series = tuple(each.id for each in _reminders(scene) if each.repeat)
    is_an_order = not (is_question(text) or cues.OF_A_PROGRAM.search(text))
    return [WhichReminder(words=text, items=series)] if series and is_an_order else []


def choose(text: str, scene: CommitmentScene) -> list[Act]:
    """The answer to "which reminder?" names one, or says yes to the agent's guess. What was asked for is then done."""
    if not scene.in_question or not scene.said or is_question(text) or common.NEGATION.search(text):
        return []
    asked, guess = scene.said.brief, last_question(scene.reply.text[-_QUESTION:]) if scene.reply else ""
    agrees = yes_no.takes_offer(text, guess)
    meant = topics.closest(scene.in_question, guess if agrees else text)
    if len(meant) != 1 or not (agrees or _only_names(text, meant[0], common.YES)):
        return []
    if clause := next(filter(cues.STOP.search, phrases.parts(asked)), ""):
        verb = cues.STOP.search(clause)
        once = bool(verb and verb.lastgroup) or edits.is_for_once(asked, scene.now)
        return [replace(_stop(meant[0], asked, clause, scene.now, once=once), words=text)]
    return [replace(each, words=text) for each in move(asked, replace(scene, items=lambda: meant))]


def _only_names(words: str, item: Item, *besides: Cue) -> bool:
    """Stricter than `topic`, to which "keep it" and "有会" say nothing."""
    for cue in (*besides, cues.THE_ONE, common.COURTESY):
        words = cue.sub(" ", words)
    return set(terms(words)) <= set(terms(item.text))


def _stop(item: Item, text: str, clause: str, now: datetime, *, once: bool) -> Act:
    """Words for some of its days never end a whole series."""
    is_weekly = re.match(r"(?:\S+ ){4}\d(?: |$)", item.repeat or "")  # on one day, which then names all of it
    a_day = moments.names_a_day(clause) and not time_cues.STARTING.search(text)
    some_days = (a_day and not is_weekly) or moments.length(clause) or time_cues.ENDING.search(clause)
    if item.repeat and (once or some_days):
        return edits.skip(item, text, now)
    if (
        cues.STOP.search(text)
        and re.search("(?i)snooze|pause|[暂暫]停", text)
        and (to := answers.snoozed_until(text, now))
    ):
        return MoveReminder(words=text, item=item.id, when=to)
    return StopReminder(words=text, item=item.id)


def move(text: str, scene: CommitmentScene) -> list[Act]:
    """Giving its time to a reminder that had none is a move too."""
    if len(text) > _LONGEST_MOVE or cues.ONLY_MENTIONS.search(text):
        return []
    text = cues.A_GREETING.sub("", text)
    with suppress(YanliError):
        if for_good := _from_now_on(text, scene):
            return for_good
    if (order := _without_the_reason(text, scene.now)) != text and (found := move(order, scene)):
        return [replace(each, words=text) for each in found]
    if not (scene.just_set or any(cue.search(text) for cue in (cues.REMIND, cues.A_REMINDER, cues.THAT_ONE))):
        return []
    plain = cues.RATHER_THAN.sub(
        " ", cues.THAT_ONE.sub(lambda found: found[0].removesuffix(" one") + " it", fold(text))
    )
    plain = _in_full(plain, scene)
    old, new = _old_and_new(plain.replace("second it", "it"), scene.now)
    if not repeats.names_any(new, scene.now) and not moments.length(new):
        return []
    meant = _to_move(text, old, new, scene)
    if len(meant) > 1 and not (all(each.repeat for each in meant) and len({each.text for each in meant}) == 1):
        return [WhichReminder(words=text, items=tuple(each.id for each in meant))]
    try:
        if once := _move_once(meant, text, old, new, scene):
            return once
        moved = [(item, _moved(item, new, text, scene)) for item in meant]
    except YanliError:
        return [Unclear(words=text, question="bad_repeat")]
    return [MoveReminder(words=text, item=item.id, when=when) for item, when in moved if when]


def _without_the_reason(text: str, now: datetime) -> str:
    """ "The train is an hour late, make the taxi one 5". A reason that names a day or is a condition has to stay."""
    parts = phrases.parts(text)
    for place, part in enumerate(parts):
        names_one = (cues.THAT_ONE.search(part) or cues.A_REMINDER.search(part)) and topic(part, cues.MOVES)
        if names_one and requests.meant(cues.MOVES, part):
            reason = "".join(parts[:place])
            matters = moments.names_a_day(reason) or cues.OPENS_A_PROVISO.search(reason) or is_question(reason)
            return text if matters or edits.is_for_once(reason, now) or not topic(reason) else "".join(parts[place:])
    return text


def _from_now_on(text: str, scene: CommitmentScene) -> list[Act]:
    """ "Ten is too late, 8:30 from now on", straight after a series has come, moves that series."""
    raised = {note.item for note in scene.just_told}
    series = [each for each in scene.items() if each.id in raised and each.repeat] if len(raised) == 1 else []
    clause = next(filter(common.FROM_NOW_ON.search, clauses(text)), "")
    if not series or is_question(text) or cues.ONE_MORE.search(text) or not moments.names_an_hour(clause):
        return []
    if not _only_names(moments.without(clause), series[0], common.FROM_NOW_ON, cues.MOVES, cues.REMIND):
        return []
    when = _moved(series[0], common.FROM_NOW_ON.sub(" ", clause), text, scene)
    return [MoveReminder(words=text, item=series[0].id, when=when)] if when else []


def _move_once(meant: Sequence[Item], text: str, old: str, new: str, scene: CommitmentScene) -> list[Act]:
    """The series is left as it is on other days. Not in a group, where the new reminder would show its words."""
    series = meant[0] if len(meant) == 1 and meant[0].repeat else None
    if not series or series in scene.just_set or not scene.private or moments.repetition(new):
        return []
    return edits.move_once(series, text, old, new, scene.now) if edits.is_for_once(text, scene.now) else []


def _in_full(words: str, scene: CommitmentScene) -> str:
    """Straight after setting one, "5.30", "half past" and "in the morning" are hours."""
    if not scene.just_set or not scene.said or not scene.just_set[-1].timed:
        return words
    old, lengths = edits.due_of(scene.just_set[-1], scene.now), requests.lengths_in(scene.said.brief)
    if lengths and not moments.names_an_hour(scene.said.brief) and (number := cues.A_BARE_HOUR.search(words)):
        return re.sub(r"\d+", number["hour"], fold(lengths[0]), count=1)  # "in 20 minutes", and "sorry, 30"
    hours = [each for each in clauses(words) if moments.names_an_hour(each)]
    words = words[words.rindex(hours[-1]) :] if len(hours) > 1 else words  # "nine is a bit late, eight"
    words = cues.A_BARE_HOUR.sub(r"at \g<hour>", words)
    words = re.sub(r"\b(half|quarter) past\W*$", rf"at \1 past {old.hour % 12 or 12}", words)
    half = cues.THE_OTHER_HALF.search(words)
    if half and not moments.names_an_hour(words) and not cues.HALF_OF_THE_DAY.search(scene.said.brief):
        return f"{words[: half.start()]} at {old.hour % 12 or 12}:{old:%M}{half.lastgroup} {words[half.end() :]}"
    return words


def _old_and_new(text: str, now: datetime) -> tuple[str, str]:
    turning = [*cues.TO_THE_NEW_TIME.finditer(text)][-1:]
    old, new = (text[: turning[0].start()], text[turning[0].end() :]) if turning else ("", text)
    start, _, last = new.rstrip(" .!").rpartition(" ")
    if last.isdigit() and len(last) < 3 and not repeats.names_any(new, now):  # "make it 4"
        new = (
            f"{start} at {last}"
            if not start.strip() or start.endswith((" it", " that", " reminder", " alarm", " meant", " mean", ","))
            else new
        )
    return (old, new) if repeats.names_any(new, now) else ("", text)


def _to_move(text: str, old: str, new: str, scene: CommitmentScene) -> Sequence[Item]:
    name = topics.bare(text, cues.THE_OTHER_HALF, cues.CORRECTING, cues.MOVES, statement_cues.CHANGED)
    moves, asks = bool(requests.meant(cues.MOVES, text)), cues.REMIND.search(text)
    if asks:  # for a new one, unless it says otherwise
        moves = any(found["instead"] for found in cues.MOVES.finditer(cues.RATHER_THAN.sub("", text)))
    if moves and (asks or cues.A_REMINDER.search(text)):
        return _meant(name, old, _reminders(scene), scene)
    if (
        cues.THAT_ONE.search(text) and (moves or statement_cues.CHANGED.search(text)) and not asks
    ):  # "make the bank one 2pm"
        named = topics.nearest(_reminders(scene), name)
        if named and topic(name) <= topic(named[0].text):
            return named
    last = topics.nearest(scene.just_set, name)[:1] or scene.just_set[-1:]
    if len(scene.just_set) > 1 and (nth := cues.NTH.search(text)):
        place, name = ("first", "second", "third").index(nth.lastgroup or ""), cues.NTH.sub(" ", name)
        last = scene.just_set[place : place + 1]
    if not last:
        return []
    # Where the agent was told to ask when, the answer may have a word to spare: "tonight after dinner".
    spare = 1 if last[0].due is None and moments.opening(fold(text)) else 0
    if len(topic(name) - topic(last[0].text)) > spare:
        return []
    # A bare time is the answer to "when?", unless the reminder had one already.
    lacked = last[0].due is None or (not last[0].timed and moments.names_a_time(new))
    if asks and _is_an_alarm(text) and not _is_an_alarm(last[0].text):  # "wake me at 7" is a request of its own
        lacked = last[0].due is None and not cues.WAKES.search(text)
    answer = None if text.startswith("是") else yes_no.read(text)
    says_no = answer and answer.kind in {"no", "decline"}
    # An hour and nothing else corrects it too, unless the agent has asked something.
    is_bare = not (asks or topic(name) or is_question(text) or answers.open_question(scene) or answer)
    is_bare = is_bare and moments.names_an_hour(new)
    corrects = moves or statement_cues.CHANGED.search(text) or cues.RATHER_THAN.search(text) or says_no or is_bare
    another = cues.ONE_MORE.search(text) or (asks and moments.ahead(text))
    return last if not another and (corrects or (lacked and not is_question(text))) else []


def _moved(item: Item, words: str, said: str, scene: CommitmentScene) -> Moment | None:
    now = scene.now
    ahead = moments.ahead(scene.said.brief) if scene.said and item in scene.just_set else None
    if item.due is None or (ahead and answers.open_question(scene)):  # there is no old time to keep anything of
        named = repeats.read(words, now)
        # They had asked for "an hour before", and now say before what.
        return replace(named, at=named.at - ahead) if named and ahead and named.at - ahead > now else named
    if moments.length(words) and not repeats.names_any(words, now) and not cues.BY_SO_MUCH.search(said):
        return answers.snoozed_until(words, now)  # a timer's "no, 15 minutes"
    return corrections.corrected(edits.moment_of(item, now), words, now)


def _meant(name: str, when: str, among: Sequence[Item], scene: CommitmentScene) -> Sequence[Item]:
    """By its subject, by its time, or because it has just come up. Several, if the words do not tell them apart."""
    if topic(name):
        named = topics.nearest(among, name)
        return _due_at(named, when, scene.now) or named
    if moments.moment(when, scene.now):
        return _due_at(among, when, scene.now)
    raised = {note.item for note in answers.lately_reminded(scene)}
    if raised and not scene.just_set:
        return [each for each in among if each.id in raised]
    return scene.just_set or [each for each in among if each.kind == "reminder"]


def _due_at(among: Sequence[Item], when: str, now: datetime) -> list[Item]:
    named, any_day = moments.moment(when, now), not moments.names_a_day(when)

    def fits(item: Item) -> bool:
        due = edits.due_of(item, now)
        clock = moments.clock_near(when, due.time()) or due.time()
        return bool(named and item.due and (any_day or due.date() == named.at.date()) and clock == due.time())

    return list(filter(fits, among))


def _reminders(scene: CommitmentScene) -> list[Item]:
    return [each for each in scene.items() if each.kind == "reminder"]
