"""The owner goes by a change that the agent has confirmed, so it counts. In doubt, the agent hears what stands."""

from yanli.acts import Act
from yanli.acts import initiative as a
from yanli.answers import Finding
from yanli.desk import Desk, Remark
from yanli.initiative import inbox, reminders, tracker
from yanli.store import acts, items, turns
from yanli.store.items import Item
from yanli.store.state import Slot
from yanli.store.turns import Turn
from yanli.text import quote

_IN_DOUBT = Slot[list[str]]("in doubt", [])  # the reminders of which the last reply may have said something untrue
_SEEN_TO = {"Settle", "StopReminder", "SkipReminder", "AnswerNotice", "BringBack", "Watch", "StopWatch"}
_SHOWN = 5
_LOOKED_BACK = 10  # turns


def read(desk: Desk, reply: str, request: Turn | None) -> list[Act]:
    """Only where the message has changed nothing. Otherwise the reply tells of what Yanli did."""
    if not request or request.sender != "owner" or not request.private or desk.off_record:
        return []
    among = [each for each in items.still_open(desk.journal) if each.kind in {"reminder", "promise"}]
    if not among or reminders.set_by(desk, request):
        return []
    since = turns.answering(desk.journal, request)
    if any(_SEEN_TO & acts.kinds_of(desk.journal, turn.number) for turn in (request, *since)):
        return []
    used_a_tool = any(each.role == "tool" for each in since)
    earlier = (each for each in turns.latest(desk.journal, request.session, _LOOKED_BACK) if each.role != "tool")
    last = next((each for each in earlier if each.number < request.number), None)
    before = last.text if last and last.role == "reply" else ""
    of_agenda = any(kind.endswith("Entry") for kind in acts.kinds_of(desk.journal, request.number))
    scene = a.ReplyScene(desk.now, request.brief, among, _in_hand(desk, request, among), used_a_tool, before, of_agenda)
    return desk.reader.commitments.amended(reply, scene)


def apply(desk: Desk, reply: Turn, request: Turn | None, found: list[Act]) -> list[Finding]:
    acts.add(desk.journal, reply.number, found, desk.meaning.reader)
    return [Finding("promises", told) for act in found if request and (told := _apply(desk, request, act))]


def _in_hand(desk: Desk, request: Turn, among: list[Item]) -> list[Item]:
    """What the message before has set, moved or skipped."""
    before = next(iter(turns.owners_messages(desk.journal, request.session, 0, request.number, 1)), None)
    if not before or reminders.age(desk, before) >= reminders.FRESH.total_seconds():
        return []
    ids = [each.id for each in reminders.set_by(desk, before)]
    for turn in (before, *turns.answering(desk.journal, before)):
        ids += [each.details["item"] for each in acts.of_turn(desk.journal, turn.number) if each.kind == "SkipReminder"]
    return [each for each in among if each.id in ids]


def _apply(desk: Desk, request: Turn, act: Act) -> str:
    if isinstance(act, a.WhichReminder):
        _IN_DOUBT.set(desk.journal, [*act.items])
    elif isinstance(act, a.Remind):
        return _now_set(desk, request, reminders.add(desk, "reminder", act.text, act.when, request))
    elif isinstance(act, a.StopReminder):
        return inbox.end(desk, act.item, turn=request.number)
    elif isinstance(act, a.MoveReminder) and (item := items.get(desk.journal, act.item)):
        return _now_set(desk, request, reminders.move(desk, item, act.when))
    elif isinstance(act, a.SkipReminder) and (item := items.get(desk.journal, act.item)):
        reminders.skip(desk, item, act)
        return desk.say("skipped", text=quote(item.text, 100), when=f"{act.resumes:%Y-%m-%d %H:%M}")
    return ""


def _now_set(desk: Desk, request: Turn, item: Item) -> str:
    reminders.note_set(desk, request, [(item, "")])
    return desk.say("reminder_confirmed", when=tracker.when(desk, item))


def what_stands(desk: Desk) -> list[Remark]:
    """Told once, on the owner's next private turn."""
    if not (ids := _IN_DOUBT.get(desk.journal)):
        return []
    _IN_DOUBT.set(desk.journal, [])
    standing = [each for each in items.still_open(desk.journal) if each.id in ids]
    return [Remark("notices", desk.say("still_stands", listed=listed(desk, standing)))] if standing else []


def listed(desk: Desk, among: list[Item]) -> str:
    return "; ".join(f"{quote(each.text, 60)} ({tracker.when(desk, each) or '-'})" for each in among[:_SHOWN])
