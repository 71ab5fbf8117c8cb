"""The agent's word that a reminder is moved, paused or off, where the owner's own words had changed nothing."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from yanli.acts import Act
from yanli.acts.initiative import MoveReminder, ReplyScene, StopReminder, WhichReminder
from yanli.errors import YanliError
from yanli.reading import yes_no
from yanli.reading.clauses import clauses, is_question, sentences
from yanli.reading.commitments import edits, requests, topics
from yanli.reading.commitments.topics import topic
from yanli.reading.cues import promises as promise_cues
from yanli.reading.cues import reminders as cues
from yanli.reading.cues import times as time_cues
from yanli.reading.cues import unasked as unasked_cues
from yanli.reading.times import corrections, moments, phrases, repeats
from yanli.store.items import Item
from yanli.text import fold

_READ = 400  # characters of each; a confirmation comes early
_A_SHIFT = timedelta(hours=2)  # a time further off than this may be of something else


def amended(reply: str, scene: ReplyScene) -> list[Act]:
    """Where it is in doubt which one is meant, or what becomes of it, there is only a `WhichReminder`."""
    reply, asked = fold(reply[:_READ].replace("*", "")), scene.asked[:_READ]
    only_asks = is_question(asked) and not (cues.MOVES.search(asked) or cues.STOP.search(asked))
    if only_asks or promise_cues.ASKS_FOR_WORDS.search(asked) or cues.OF_A_PROGRAM.search(f"{asked} {reply}"):
        return []
    found: list[Act] = []
    taken: list[Item] = []
    claims = _offer_taken(reply, scene) or _claims(reply, scene)
    for words in sorted(claims, key=lambda each: not cues.HAS_MOVED.search(each)):
        meant = topics.closest(scene.items, _name(words)) if found else _meant(words, scene)
        if meant is None or (found and (not meant or meant[0] in taken)):
            continue
        try:
            acts = _change(meant[0], words, scene) if len(meant) == 1 else []
        except YanliError:
            acts = []
        found += acts or [WhichReminder(words=words, items=tuple(each.id for each in meant or scene.items))]
        taken += meant
    return found


def _offer_taken(reply: str, scene: ReplyScene) -> list[str]:
    """ "Shall I move the reminder to Monday?", "Yes", "Done": only the question says what was done."""
    offer = fold("".join(sentences(scene.reply_before[-_READ:])[-1:]))
    if not is_question(offer) or not yes_no.takes_offer(scene.asked, offer):
        return []
    is_done = cues.IS_SET.match(reply) or _tells_of_a_change(reply)
    if not is_done or cues.NOT_FOR_SURE.search(reply) or repeats.names_any(reply, scene.now):
        return []
    offered = (each for each in clauses(offer) if cues.A_NUDGE.search(each) and _tells_of_a_change(each))
    return [cues.NOT_FOR_SURE.sub(" ", each).strip(" ?吗") for each in offered]


def _claims(reply: str, scene: ReplyScene) -> Iterator[str]:
    """Each clause that tells of a change, with the times that follow it."""
    has_promised = any(each.kind == "promise" for each in scene.in_hand)
    is_corrected = _corrects_the_time(scene)
    for sentence in sentences(reply)[:3]:
        if is_question(sentence) or cues.NOT_FOR_SURE.search(cues.NONE_WILL_COME.sub(" ", sentence)):
            continue
        parts = phrases.parts(sentence)
        for place, part in enumerate(parts):
            is_said_back = is_corrected and not _name(part) and repeats.names_any(part, scene.now)  # "8 pm it is"
            is_promised = has_promised and promise_cues.UNDERTAKES.search(part)
            if is_said_back or is_promised or _tells_of_a_change(part) or _given_a_new_time(part, scene):
                yield _with_its_times(part, parts[place + 1 :], scene.now)


def _given_a_new_time(words: str, scene: ReplyScene) -> Sequence[Item]:
    """ "I'll remind you to revise at 8:30 from now on" has no word for a change, but the owner has named that hour."""
    if not cues.WILL_REMIND.search(words) or cues.ONE_MORE.search(f"{scene.asked} {words}"):
        return []
    series = topics.nearest([each for each in scene.items if each.repeat], _name(words))
    if len(series) != 1 or not moments.repetition(words):
        return []
    old = edits.due_of(series[0], scene.now).time()
    new = moments.clock_near(words, old)
    named = {moments.clock_near(each, old) for each in clauses(scene.asked[:_READ])}
    return series if new in named - {None, old} and not scene.used_a_tool else []


def _corrects_the_time(scene: ReplyScene) -> bool:
    """ "No wait, he charges double. Tomorrow at 10": a reason may come with it, but the time has no subject."""
    if not scene.in_hand or not (mark := cues.OPENS_A_CORRECTION.match(scene.asked)):
        return False
    rest = clauses(scene.asked[mark.end() : _READ])
    timed = next((each for each in rest if re.match(r"(?:half )?\d", each) or repeats.names_any(each, scene.now)), "")
    timed = cues.A_REASON_BEGINS.split(timed)[0]
    opens_it = re.match(r"(?:half )?\d", timed) or repeats.names_any(requests.opening(timed), scene.now)
    return bool(opens_it) and len(topic(_name(timed))) < 2


def _tells_of_a_change(words: str) -> bool:
    return any(cue.search(words) for cue in (cues.HAS_MOVED, cues.IS_OFF, cues.NONE_WILL_COME))


def _with_its_times(words: str, rest: Sequence[str], now: datetime) -> str:
    for part in rest:
        if back := cues.RESUMES.search(part):
            is_open_ended = not repeats.names_any(words, now) and not moments.length(words)
            return f"{words} until {part.replace(back[0], ' ')}" if is_open_ended else words
        if _name(part) or _tells_of_a_change(part) or cues.RATHER_THAN.search(part) or not repeats.names_any(part, now):
            break
        words += part
    return words


def _name(words: str) -> str:
    """What is left to say which thing is meant."""
    marks = (cues.NONE_WILL_COME, cues.HAS_MOVED, cues.IS_OFF, cues.A_NUDGE)
    left = topics.bare(words, cues.IS_SET, *marks, cues.CORRECTING, cues.MOVES, cues.OF_ANY_CHANGE)
    return left if topic(left) else ""


def _owners_words(scene: ReplyScene) -> str:
    """The clause in which they speak of a reminder that there is."""
    return next(filter(cues.A_NUDGE.search, clauses(scene.asked[:_READ])), "")


def _meant(words: str, scene: ReplyScene) -> Sequence[Item] | None:
    """None if the change is to something else, such as an appointment."""
    if series := _given_a_new_time(words, scene):
        return series
    name, owners = _name(words), _owners_words(scene)
    says_so = cues.A_NUDGE.search(words) or cues.NONE_WILL_COME.search(words)
    if not says_so and not (owners and _tells_of_a_change(words)):
        if not name and (series := _series_named(words, scene)):
            return series
        in_hand = _in_hand(name, scene) if repeats.names_any(words, scene.now) or _tells_of_a_change(words) else None
        return in_hand or (None if name else _shifted(words, scene))
    if not owners and promise_cues.NOT_YET.search(scene.asked):
        return None
    if scene.used_a_tool:  # it may have changed one of the host's own, or be repeating what it has read
        return topics.closest(scene.items, _name(owners or scene.asked[:_READ])) or None
    if named := topics.closest(scene.items, name):
        return named
    if name and not says_so:
        return None
    named = topics.closest(scene.items, _name(owners)) or topics.closest(scene.items, _name(scene.asked[:_READ]))
    called = " ".join(found[0] for found in cues.WHAT_IT_IS_CALLED.finditer(owners))
    return named or _unnamed(words, scene, has_another_name=bool(name or _name(called)))


def _series_named(words: str, scene: ReplyScene) -> Sequence[Item]:
    """ "Make the rota one Tuesdays", "Every Tuesday at 9 instead": they name the series, and the reply its schedule."""
    asking_it = next(filter(cues.MOVES.search, clauses(scene.asked[:_READ])), "")
    if scene.used_a_tool or not (_tells_of_a_change(words) and moments.repetition(words)):
        return []
    series = [each for each in scene.items if each.kind == "reminder" and each.repeat]
    return topics.closest(series, _name(asking_it))


def _in_hand(name: str, scene: ReplyScene) -> Sequence[Item] | None:
    """What was set a moment ago, if neither of them has brought up anything else before the new time."""
    parts = clauses(scene.asked[:_READ])
    timed = next((place for place, each in enumerate(parts) if repeats.names_any(each, scene.now)), len(parts))
    before = cues.THE_NEW_VALUE.sub("", " ".join(parts[: timed + 1]))
    said = topic(name if _corrects_the_time(scene) else f"{name} {_name(before)}", unasked_cues.OF_ANY_MATTER)
    meant = [each for each in scene.in_hand if said <= topic(each.text)]
    return meant if meant and not scene.used_a_tool and not cues.ONE_MORE.search(scene.asked) else None


def _shifted(words: str, scene: ReplyScene) -> Sequence[Item] | None:
    """A bare "moved to 7:50", with no tool behind it, is of a reminder near that time: the one named, or in hand."""
    verb, asked = cues.HAS_MOVED.search(words), scene.asked[:_READ]
    if not verb or verb.lastgroup != "verb" or scene.used_a_tool or scene.changed_the_agenda:
        return None
    if cues.WAS_MOVED.search(asked):
        return None
    near = [each for each in scene.items if each.kind == "reminder" and _is_near(each, words, scene.now)]
    changing = [each for each in clauses(asked) if cues.MOVES.search(each) or cues.WRONG_HOUR.search(each)]
    named = topic(" ".join(_name(cues.WRONG_HOUR.sub(" ", each)) for each in changing), unasked_cues.OF_ANY_MATTER)
    return [each for each in near if (named <= topic(each.text) if named else each in scene.in_hand)] or None


def _is_near(item: Item, words: str, now: datetime) -> bool:
    if not item.due or moments.names_a_day(words):
        return False
    old = edits.due_of(item, now)
    new = moments.clock_near(words, old.time())
    return new is not None and timedelta() < abs(datetime.combine(old.date(), new, old.tzinfo) - old) <= _A_SHIFT


def _unnamed(words: str, scene: ReplyScene, *, has_another_name: bool) -> Sequence[Item]:
    """By its day, because it is in hand, or as the only one of its kind."""
    among = [each for each in scene.items if each.kind == "reminder" or each in scene.in_hand]
    if has_another_name:  # only "ring her" may go by a name that it does not hold
        among = [each for each in among if cues.POINTS_BACK.search(each.text) and not each.repeat]
    is_moved = cues.HAS_MOVED.search(words)
    if not is_moved and not moments.repetition(words) and (day := moments.moment(words, scene.now)):
        then = [each for each in among if each.due and edits.due_of(each, scene.now).date() == day.at.date()]
        return then if _owners_words(scene) else [each for each in then if not each.repeat] or then
    if has_another_name:
        return []
    series = [each for each in among if each.repeat and moments.repetition(words)]
    return [each for each in among if each in scene.in_hand] or series or among


def _change(item: Item, words: str, scene: ReplyScene) -> list[Act]:
    now, owners = scene.now, _owners_words(scene)
    is_once = edits.is_for_once(words, now) or bool(cues.THIS_ONE_TIME.search(words))
    off = cues.IS_OFF.search(words) or cues.NONE_WILL_COME.search(words)
    is_a_pause = off and cues.FOR_A_WHILE.search(words)  # "none until Friday" is not "only until Friday"
    may_narrow = item.repeat and not (is_once or is_a_pause) and edits.may_narrow(words, now)
    if may_narrow and (fewer := edits.narrow(item, words, now)):
        return [fewer]
    if not off or cues.HAS_MOVED.search(words):
        return _move(item, words if repeats.names_any(words, now) else owners, now, is_once=is_once)
    day = moments.moment(words, now) if moments.names_a_day(words) else None
    if not item.repeat:
        is_another_day = day and item.due and day.at.date() != edits.due_of(item, now).date()
        return [] if is_another_day or off.lastgroup == "pause" else [StopReminder(words=words, item=item.id)]
    if day or moments.length(words) or is_once or off.lastgroup == "skip":
        return [edits.skip(item, words, now)]
    for_a_while = off.lastgroup or cues.FOR_A_WHILE.search(scene.asked) or repeats.names_any(owners, now)
    return [StopReminder(words=words, item=item.id)] if owners and not for_a_while else []


def _move(item: Item, words: str, now: datetime, *, is_once: bool) -> list[Act]:
    old, new = "", cues.RATHER_THAN.sub(" ", words)
    verb = cues.HAS_MOVED.search(new)
    turning = cues.TO_THE_NEW_TIME.pattern.search(new, verb.start()) if verb and verb.lastgroup == "verb" else None
    if turning and repeats.names_any(new[turning.end() :], now):
        old, new = new[: turning.start()], new[turning.end() :]
    if not repeats.names_any(new, now):
        return []
    if item.repeat and is_once and not moments.repetition(new) and not time_cues.STARTING.search(words):
        return edits.move_once(item, words, old, new, now)
    when = corrections.corrected(edits.moment_of(item, now), new, now) if item.due else repeats.read(new, now)
    return [MoveReminder(words=words, item=item.id, when=when)] if when else []
