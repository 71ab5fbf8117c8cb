"""Which entry a remark means, and whether that has moved or is off."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

from yanli import thresholds
from yanli.acts import Act
from yanli.acts.agenda import AgendaScene, DropEntry, MoveEntry, When, WhichEntry
from yanli.language.meaning import Meaning
from yanli.reading.agenda import mentions, remarks
from yanli.reading.agenda.remarks import Clause, Remark, things_in, things_of, words_of
from yanli.reading.clauses import is_question
from yanli.reading.cues import agenda as cues
from yanli.reading.cues import common
from yanli.reading.cues import times as time_cues
from yanli.reading.times import moments
from yanli.store.agenda import Entry
from yanli.text import HAN, overlap


def read(meaning: Meaning, remark: Remark, scene: AgendaScene, *, may_lean: bool) -> tuple[list[Act], Remark]:
    """What it moves or calls off, and the clauses that are left. Only if it `may_lean` does "it" mean an entry."""
    moves = _move(meaning, remark, scene, may_lean=may_lean)
    return _drop(meaning, remark, scene, may_lean=may_lean) if moves is None else (moves, [])


def named(things: frozenset[str], among: Sequence[Entry]) -> list[Entry]:
    """Those that fit best. "Tom's flight" is not "my flight to Oslo", and neither is "the hotel in Oslo"."""
    fits = [(_fit(things, things_in(each.text)), each) for each in among]
    best = max((fit for fit, _ in fits), default=(0, 0.0))
    return [each for fit, each in fits if fit == best and fit[1] >= thresholds.NAMES_AN_ENTRY]


def _fit(ours: frozenset[str], theirs: frozenset[str]) -> tuple[int, float]:
    def occasions(words: frozenset[str]) -> set[str]:
        return set(filter(cues.OCCASION.fullmatch, words))

    shared = ours & theirs
    is_common = shared == occasions(shared) or all(map(cues.SIGNS["family"].fullmatch, shared))
    only_ours, only_theirs = ours - shared, theirs - shared
    differ = (occasions(only_ours) and occasions(only_theirs)) or (is_common and only_ours and only_theirs)
    share = overlap(ours, theirs)
    return (0, 0.0) if differ or share < thresholds.NAMES_AN_ENTRY else (len(shared), share)


def _alike(meaning: Meaning, things: frozenset[str], among: Sequence[Entry]) -> list[Entry]:
    """Chinese words for one thing often share a character and no more: 看牙 and 牙医."""
    if not among or not 0 < len(things) <= 2 or not all(map(HAN.match, things)):
        return []
    among = [each for each in among if {*"".join(things)} & {*each.text}][:10]
    vectors = meaning.embed([" ".join(sorted(things)), *(each.text for each in among)]) if among else None
    near = [] if vectors is None else zip(among, vectors[1:] @ vectors[0], strict=True)
    return [each for each, score in near if score >= thresholds.SAME_OCCASION and not things & things_in(each.text)]


def _meant(meaning: Meaning, remark: Remark, main: Clause, days: set[date], scene: AgendaScene) -> list[Entry]:
    """By the words of the `main` clause or those before it, else by one of the days, else the one just spoken of."""
    own = [each for each in scene.entries() if not each.calendar and datetime.fromisoformat(each.at) <= scene.now]
    own = list(filter(scene.may_change, own))
    before = remark[: remark.index(main)]
    things = main.things or next((each.things for each in reversed(before) if each.things), frozenset())
    then = [each for each in own if each.first in days]
    if things:
        found = named(things, then) or [each for each in then if things & things_in(each.text)] or named(things, own)
        found = found or named(things_of(remark), own) or _alike(meaning, things, then or own)
        if found or main.things:
            return [each for each in found if each.status == "open"] or found
    return then or ([] if days or things else _just_spoken_of(scene))


def _just_spoken_of(scene: AgendaScene) -> list[Entry]:
    said = scene.said.number if scene.said else -1
    told = [each for each in scene.entries() if each.id in scene.just_told]
    found = (each for each in told or scene.entries() if not each.calendar and (told or each.dated_in == said))
    return list(filter(scene.may_change, found))


def _move(meaning: Meaning, remark: Remark, scene: AgendaScene, *, may_lean: bool) -> list[Act] | None:
    """None if it is not about moving an entry."""
    words = words_of(remark)
    timely = [each for each in remark if each.is_dated]
    says_so = [each for each in remark if cues.MOVED.search(each.text) and (each.is_dated or moments.length(each.text))]
    if not (timely or says_so):
        return None
    is_a_fragment = not things_of(remark)
    corrects = cues.MOVED.search(words) or cues.CORRECTED.search(words)
    adds_the_hour = is_a_fragment and not any(each.days for each in remark)
    if not (corrects or adds_the_hour):
        return None
    main, days = (says_so or timely)[-1], remarks.days_meant(remark)
    is_given_up = main.days and not any(each in days for each in main.days)  # "not Tuesday now, Thursday"
    new = days[-1] if days and (days[-1] in main.mentions or not says_so or not main.is_dated or is_given_up) else None
    if new and not cues.MOVED.search(main.text[: new.start]) and cues.MOVED.search(main.text[new.end :]):
        an_hour_follows = any(each.hours and each.start > new.end for each in main.mentions)
        only_the_hour = an_hour_follows or moments.length(main.undated)
        new = None if only_the_hour else new  # "Friday's meeting has moved to 4"
    former = {each.first for clause in remark for each in clause.days if each.first and each is not new}
    found = _meant(meaning, remark, main, former, scene) or _rebooked(remark, scene)
    found = [each for each in found if not each.repeat or _corrects_the_day(each, remark, main)]
    if not found or (is_a_fragment and not former and not may_lean):
        return None
    if not says_so and not is_a_fragment and things_of(timely) - things_in(found[0].text) and not former:
        return None  # "sorry, I also see the dentist's assistant on Friday"
    if _is_not_so(remark[: remark.index(main) + 1]) or cues.ONE_MORE.search(main.text):
        return [] if says_so else None
    if len(found) > 1:
        return [WhichEntry(words=words, entries=tuple(each.id for each in found))]
    to = moved(found[0], remark, new, main, scene.now)
    return [MoveEntry(words=words, entry=found[0].id, when=to)] if to else None


def _rebooked(remark: Remark, scene: AgendaScene) -> list[Entry]:
    """ "我妈改签了" names a journey by who makes it, and by nothing else."""
    clause = next((each for each in remark if cues.REBOOKED.search(each.text)), None)
    if not clause or things_in(common.SOMEONE_ELSE.sub(" ", clause.undated)):
        return []
    who = {found[0] for found in common.SOMEONE_ELSE.finditer(clause.text)}
    trips = (each for each in scene.entries() if each.kind == "trip" and not each.calendar and scene.may_change(each))
    return [each for each in trips if who == {found[0] for found in common.SOMEONE_ELSE.finditer(each.text)}]


def is_a_celebration_moved(remark: Remark) -> bool:
    return any(cues.MOVED.search(each.text) and cues.PUT_OFF.search(each.text) for each in remark)


def _corrects_the_day(anniversary: Entry, remark: Remark, main: Clause) -> bool:
    """A birthday's date can have been wrong. What is moved, or has another name, is its party."""
    if not things_of(remark):
        return True
    named = main if main.things else next((each for each in reversed(remark) if each.things), main)
    says_more = named.things - things_in(anniversary.text)
    is_another = says_more and (cues.MOVED.search(main.text) or cues.SIGNS["occasion"].search(named.undated))
    return not is_another and not cues.PUT_OFF.search(main.text)


def moved(entry: Entry, remark: Remark, new: mentions.Mention | None, main: Clause, now: datetime) -> When | None:
    """It keeps the day or the hour that the remark does not name."""
    old, day = time.fromisoformat(entry.time) if entry.time else None, entry.first
    if new:
        new = mentions.near(new, day, now)
        new = mentions.counted_from(new, day + timedelta(1), now) if cues.LATER.search(main.text) else new
        if not new.first or new.vague or new.first < now.date():
            return None
        if new.first == day and cues.OFF.search(main.text):
            return None  # "Friday's meeting is postponed"
        day = new.first
    if hour := remarks.hour_meant(remark):
        to = remarks.when(day, day, hour, now, old)
        return to if to.end_time else moved_to(entry, to.day, to.time)
    if new:
        return When(day, old, new.last) if new.last != new.first else moved_to(entry, day, old)
    if not (shift := moments.length(main.text)) or (not old and shift.seconds):
        return None
    begins = datetime.combine(day, old or time()) + (-shift if time_cues.EARLIER.search(main.text) else shift)
    return moved_to(entry, begins.date(), begins.time() if old else None)


def moved_to(entry: Entry, day: date, at: time | None) -> When:
    """It lasts as long as it did."""
    last_day = day + (entry.last - entry.first) if entry.last_day else None
    if not (at and entry.time and entry.end_time):
        return When(day, at, last_day)
    start, end = (datetime.combine(day, time.fromisoformat(each)) for each in (entry.time, entry.end_time))
    return When(day, at, last_day, (datetime.combine(day, at) + (end - start)).time())


def _drop(meaning: Meaning, remark: Remark, scene: AgendaScene, *, may_lean: bool) -> tuple[list[Act], Remark]:
    """What it calls off or reports done, and the clauses that are left."""
    acts: list[Act] = []
    rest = list(remark)
    for place, clause in enumerate(remark):
        is_off = cues.OFF.search(clause.text) or (len(remark) == 1 and cues.NEVER_MIND.match(clause.text))
        if not (is_off or cues.SEEN_TO.search(clause.text)) or _is_not_so(remark[max(0, place - 1) : place + 1]):
            continue
        said = remark[place if clause.things else max(0, place - 1) : place + 1]
        days = {each.first for part in said for each in part.days if each.first and each.first > scene.now.date()}
        if not things_of(said) and not days and not may_lean:
            continue
        found = _meant(meaning, said, clause, days, scene)
        found = [each for each in found if is_off or each.kind in {"deadline", "renewal"}]
        # A party may be off, but not the birthday. What is off on one day may still be on on another.
        found = [each for each in found if not (each.repeat and clause.things) and (not days or each.first in days)]
        words = words_of(said)
        if len(found) == 1:
            acts.append(DropEntry(words=words, entry=found[0].id))
        elif found:
            acts.append(WhichEntry(words=words, entries=tuple(each.id for each in found)))
        rest = [each for each in rest if not (found and each in said)]
    return list(dict.fromkeys(acts)), rest


def _is_not_so(said: Remark) -> bool:
    return bool(cues.NOT_SO.search(words_of(said[-2:]))) or is_question(said[-1].text.strip())
