"""What the owner asks to be reminded of."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from yanli.desk import Desk
from yanli.errors import YanliError
from yanli.initiative import just_said, timing, topics, tracker
from yanli.initiative.timing import Timing
from yanli.language import values
from yanli.reading.times import moments as times
from yanli.store import items
from yanli.store.items import Item, Kind
from yanli.store.journal import new_id
from yanli.store.turns import Turn
from yanli.text import clip, fold, one_line
from yanli.wording import cue


def hear(desk: Desk, turn: Turn, own: str, chances: Mapping[str, float]) -> list[str]:
    """`own` is what the owner said in their own voice."""
    if not is_meant(own, "remind") and not (chances["remind"] >= 0.7 and _asks_for_a_word(desk, own)):
        return []
    earlier = "" if topics.has_subject(own) else _pointed_to(desk, turn)
    told, made = [], []
    for request in timing.each_request(own, desk.now):
        words = timing.words_for(request, desk.now, earlier)
        try:
            when = timing.read(words, desk.now)
        except YanliError:
            told.append(desk.say("bad_repeat"))
            continue
        written = [value for value, kind in values.find(words).items() if kind in {"date", "time"}]
        if not when and chances["remind"] < 0.2:
            continue
        if not when and (written or times.counts_back(words)):
            told.append(desk.say("bad_time", time=written[0]) if written else desk.say("before_what"))
        else:
            made.append(add(desk, "reminder", f"{earlier} / {request}" if earlier else request, when, turn))
    return told + confirm(desk, turn, made)


def is_meant(own: str, name: str) -> bool:
    """Whether the cue asks for something. What comes before it in its clause may show that it is only mentioned."""
    found = cue(name).search(own)
    if not found:
        return False
    start = max((end.end() for end in cue("clause_end").finditer(own, 0, found.start())), default=0)
    mention = cue("only_mentions").search(own, start)
    inside_a_reminder = name != "remind" and cue("remind").search(own, start, found.start())
    return not inside_a_reminder and not (mention and mention.start() < found.end())


def _asks_for_a_word(desk: Desk, own: str) -> bool:
    if not is_meant(own, "a_word") or not timing.names_any(own, desk.now):
        return False
    if cue("from_then_on").search(own) and not times.names_a_time(own) and not times.repetition(own):
        return False  # "from tomorrow, call me Robin"
    return bool(cue("has_me_act").search(own) or not cue("something_made").search(own))


def _pointed_to(desk: Desk, turn: Turn) -> str:
    """The subject of a request that has none. If the owner had asked when something is, the answer has its time."""
    said, reply = just_said.by_owner(desk, turn), just_said.by_agent(desk, turn)
    if not said or not topics.has_subject(said.brief):
        return ""
    answered = reply and not times.names_a_time(said.brief) and cue("question").search(said.brief)
    return clip(f"{said.brief} {reply.brief}" if reply and answered else said.brief, 250)


def add(desk: Desk, kind: Kind, text: str, when: Timing | None, turn: Turn) -> Item:
    when = when or Timing(datetime.combine(desk.now.date() + timedelta(1), times.MORNING, desk.now.tzinfo))
    text, due = clip(one_line(text), 400), when.at.timestamp()
    for old in items.still_open(desk.journal):
        if (old.kind, fold(old.text), old.due) == (kind, fold(text), due):
            return old
    return tracker.add(desk, Item(new_id(), kind, text, desk.at, due, when.timed, when.repeat, turn=turn.number))


def confirm(desk: Desk, turn: Turn, made: list[Item]) -> list[str]:
    """The next message may change these without naming them."""
    if made:
        desk.journal.set("just set", [turn.number, [each.id for each in made]])
    return [
        desk.say("reminder_set", when=tracker.when(desk, each))
        + (desk.say("repeats", schedule=each.repeat) if each.repeat else "")
        for each in made
    ]


def just_set(desk: Desk, turn: Turn) -> list[Item]:
    number, ids = desk.journal.get("just set", [None, []])
    said = just_said.by_owner(desk, turn)
    return [each for each in still_open(desk) if each.id in ids] if said and said.number == number else []


def still_open(desk: Desk) -> list[Item]:
    return [each for each in items.still_open(desk.journal) if each.kind == "reminder"]
