"""Removing reminders and watches, in the owner's words."""

from yanli.desk import Desk
from yanli.initiative import answering, choosing, inbox, just_said, reminders, schedules, topics, tracker, watches
from yanli.reading.times import moments as times
from yanli.store import items, notices
from yanli.store.items import Item
from yanli.store.turns import Turn
from yanli.text import clip
from yanli.wording import cue

_REMINDING = {"commitment", "overdue", "follow_up", "pattern", "question"}


def is_asked(own: str) -> bool:
    return reminders.is_meant(own, "stop_reminding")


def split(own: str) -> tuple[str, str]:
    """What stops a reminder, and what goes on to ask for another: "don't remind me at 3, remind me at 5"."""
    for end in cue("clause_end").finditer(own):
        before, after = own[: end.start()], own[end.end() :].strip()
        if is_asked(before) and cue("remind").search(after) and not is_asked(after):
            return before, after
    return own, ""


def take_back(desk: Desk, turn: Turn, own: str) -> list[str]:
    """ "Never mind", straight after asking, unless it answers something that the agent has asked since."""
    if not cue("takes_back").match(own):
        return []
    reply = just_said.by_agent(desk, turn)
    asked = just_said.questions(reply) if reply else []
    if asked and not cue("asks_when").search(asked[-1]) and answering.bare_word(own):
        return []
    return [_dismiss(desk, each) for each in reminders.just_set(desk, turn)]


def hear(desk: Desk, turn: Turn, own: str) -> list[str]:
    clause = next(filter(cue("stop_reminding").search, cue("clause_end").split(own)), own)
    name, among = _name(clause), items.still_open(desk.journal)
    if not topics.topic(name) and topics.nearest(among, _name(own)):  # "I paid the rent, so stop reminding me"
        name = _name(own)
    if cue("a_watch").search(clause) and (ended := watches.end(desk, name)):
        return ended
    everything = cue("all_of_them").search(clause)
    once = cue("just_this_once").search(own) and not cue("for_good").search(own)
    if not (topics.topic(name) or once or times.moment(clause, desk.now)):
        if everything:
            return [_dismiss(desk, each) for each in reminders.still_open(desk)]
        told = [note for note in notices.last_told(desk.journal) if note.kind in _REMINDING]
        if told and not reminders.just_set(desk, turn):
            return [inbox.answer(desk, note, "dismiss") for note in told]
    meant = choosing.meant(desk, turn, name, clause, among)
    if once and not meant and not topics.topic(name):  # today's has been given already
        meant = [each for each in choosing.meant(desk, turn, "", "", among) if each.repeat]
    if len({frozenset(topics.topic(each.text)) for each in meant}) > 1 and not everything:
        return [choosing.ask_which(desk, meant)]
    stopped = [_skip(desk, each, own) if once and each.repeat else _dismiss(desk, each) for each in meant]
    return stopped or (watches.end(desk, name) if topics.topic(name) else [])


def _name(text: str) -> str:
    return topics.besides(text, "stop_reminding", "a_reminder", "only_changing")


def _dismiss(desk: Desk, item: Item) -> str:
    tracker.close(desk, item, "dismissed")
    return desk.say("dismissed", text=clip(item.text, 100))


def _skip(desk: Desk, item: Item, own: str) -> str:
    """ "No need to remind me today" leaves the other days."""
    due, named = desk.local(item.due or desk.clock), times.moment(own, desk.now)
    if (not named or named.at.date() == due.date()) and (coming := schedules.next_after(item.repeat or "", due)):
        tracker.change(desk, item, due=coming.timestamp())
        due = coming
    notices.close_about(desk.journal, item.id)
    return desk.say("skipped", text=clip(item.text, 100), when=f"{due:%Y-%m-%d %H:%M}")
