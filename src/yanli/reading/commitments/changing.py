"""Moving and stopping a reminder: straight after asking for it, or by name."""

from collections.abc import Sequence
from datetime import datetime, time

from yanli.acts import Act, Unclear
from yanli.acts.initiative import AnswerNotice, CommitmentScene, MoveReminder, SkipReminder, StopReminder, WhichReminder
from yanli.acts.times import Moment
from yanli.errors import YanliError
from yanli.reading import yes_no
from yanli.reading.clauses import is_question
from yanli.reading.commitments import answers, asking, jobs, topics
from yanli.reading.commitments.topics import topic
from yanli.reading.cues import commitments as cues
from yanli.reading.cues import common
from yanli.reading.cues import times as time_cues
from yanli.reading.cues.statements import CHANGED
from yanli.reading.times import changes, dates, moments, repeats
from yanli.store import schedules
from yanli.store.items import Item
from yanli.text import fold

_REMINDING = {"commitment", "overdue", "follow_up", "pattern", "question"}
_LONGEST_MOVE = 120  # characters


def take_back(text: str, scene: CommitmentScene) -> list[Act]:
    """ "Never mind", straight after asking, unless it answers something other than "when?"."""
    if not cues.TAKES_BACK.match(text):
        return []
    asked_since = topic(answers.last_question(scene)) and yes_no.read(text)
    return [StopReminder(words=text, item=each.id) for each in scene.just_set if not (asked_since and each.due)]


def stop(text: str, scene: CommitmentScene) -> list[Act]:
    clause = next(filter(cues.STOP.search, asking.parts(text)), text)
    verb, among = cues.STOP.search(clause), scene.items()
    name = topics.bare(clause, cues.STOP)
    if not topic(name) and topics.nearest(among, whole := topics.bare(text, cues.STOP)):
        name = whole  # "I paid the rent, so stop reminding me"
    if verb and verb.lastgroup not in {None, "skip"}:
        return jobs.end_watch(text, name, scene)
    everything, once = cues.ALL_OF_THEM.search(clause), bool(verb and verb["skip"]) or _is_for_once(text, scene.now)
    if not (topic(name) or once or moments.moment(clause, scene.now)):
        if everything:
            return [StopReminder(words=text, item=each.id) for each in _reminders(scene)]
        told = [note for note in scene.last_told() if note.kind in _REMINDING]
        if told and not scene.just_set:
            return [AnswerNotice(words=text, notice=note.id, response="dismiss") for note in told]
    meant = _meant(name, clause, among, scene)
    if once and not meant and not topic(name):  # today's has been given already
        meant = [each for each in _meant("", "", among, scene) if each.repeat]
    if len({topic(each.text) for each in meant}) > 1 and not everything:
        return [WhichReminder(words=text, items=tuple(each.id for each in meant))]
    stopped = [
        _skip(each, text, scene.now) if once and each.repeat else StopReminder(words=text, item=each.id)
        for each in meant
    ]
    return stopped or (jobs.end_watch(text, name, scene) if topic(name) else [])


def _is_for_once(text: str, now: datetime) -> bool:
    """ "No need to remind me today" leaves the other days. "The Monday reminder" names them all."""
    a_day = any(each.relative and not moments.weekdays(each.phrase) for each in dates.find(text, now.date()))
    for_good = common.FROM_NOW_ON.search(text) or time_cues.STARTING.search(text)
    return bool((a_day or common.ONLY_NOW.search(text)) and not for_good)


def _skip(item: Item, text: str, now: datetime) -> Act:
    """Days further off than its next time are not left out, and the owner is told when that is."""
    due = _due(item, now)
    last = max((each.last for each in dates.find(text, now.date()) if each.first <= due.date()), default=None)
    after = max(due, datetime.combine(last, time.max, now.tzinfo)) if last else due
    covers_it = last >= due.date() if last else not moments.names_a_day(text, now.date())
    resumes = schedules.next_after(item.repeat or "", after) if covers_it else due
    if not resumes:
        return StopReminder(words=text, item=item.id)  # that was its last time
    return SkipReminder(words=text, item=item.id, resumes=resumes)


def move(text: str, scene: CommitmentScene) -> list[Act]:
    """Giving its time to a reminder that had none is a move too."""
    if len(text) > _LONGEST_MOVE or cues.ONLY_MENTIONS.search(text):
        return []
    old, new = _old_and_new(cues.RATHER_THAN.sub(" ", fold(text)), scene.now)
    if not repeats.names_any(new, scene.now) and not moments.length(new):
        return []
    meant = _to_move(text, old, new, scene)
    if len(meant) > 1:
        return [WhichReminder(words=text, items=tuple(each.id for each in meant))]
    try:
        moved = [(item, _moved(item, new, scene.now)) for item in meant]
    except YanliError:
        return [Unclear(words=text, question="bad_repeat")]
    return [MoveReminder(words=text, item=item.id, when=when) for item, when in moved if when]


def _old_and_new(text: str, now: datetime) -> tuple[str, str]:
    turning = [*cues.TO_THE_NEW_TIME.finditer(text)][-1:]
    old, new = (text[: turning[0].start()], text[turning[0].end() :]) if turning else ("", text)
    start, _, last = new.rstrip(" .!").rpartition(" ")
    if last.isdigit() and len(last) < 3 and not repeats.names_any(new, now):  # "make it 4"
        new = f"{start} at {last}" if not start.strip() or start.endswith((" it", " that")) else new
    return (old, new) if repeats.names_any(new, now) else ("", text)


def _to_move(text: str, old: str, new: str, scene: CommitmentScene) -> Sequence[Item]:
    name = topics.bare(text, cues.MOVES, CHANGED)
    moves, asks = bool(asking.meant(cues.MOVES, text)), cues.REMIND.search(text)
    if asks:  # for a new one, unless it says otherwise
        moves = any(found["instead"] for found in cues.MOVES.finditer(cues.RATHER_THAN.sub("", text)))
    if moves and (asks or cues.A_REMINDER.search(text)):
        return _meant(name, old, _reminders(scene), scene)
    last = scene.just_set[-1:]
    if not last:
        return []
    # Where the agent was told to ask when, the answer may have a word to spare: "tonight after dinner".
    spare = 1 if last[0].due is None and moments.opening(fold(text)) else 0
    if len(topic(name) - topic(last[0].text)) > spare:
        return []
    # A bare time is the answer to "when?", unless the reminder had one already.
    lacked = last[0].due is None or (not last[0].timed and moments.names_a_time(new))
    answer = yes_no.read(text)
    corrects = moves or CHANGED.search(text) or cues.RATHER_THAN.search(text) or (answer and answer.kind == "no")
    another = cues.ONE_MORE.search(text) or (asks and moments.ahead(text))
    return last if not another and (corrects or (lacked and not is_question(text))) else []


def _moved(item: Item, words: str, now: datetime) -> Moment | None:
    if item.due is None:  # there is no old time to keep anything of
        return repeats.read(words, now)
    return changes.corrected(Moment(_due(item, now), bool(item.timed), item.repeat), words, now)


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
    named, any_day = moments.moment(when, now), not moments.names_a_day(when, now.date())

    def fits(item: Item) -> bool:
        due = _due(item, now)
        clock = moments.clock_near(when, due.time()) or due.time()
        return bool(named and item.due and (any_day or due.date() == named.at.date()) and clock == due.time())

    return list(filter(fits, among))


def _due(item: Item, now: datetime) -> datetime:
    return datetime.fromtimestamp(item.due, now.tzinfo) if item.due else now


def _reminders(scene: CommitmentScene) -> list[Item]:
    return [each for each in scene.items() if each.kind == "reminder"]
