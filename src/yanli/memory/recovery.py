"""Giving a conversation back its thread after compaction, or when the owner asks where we were."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import chain, islice

from yanli.acts import Act
from yanli.acts.memory import Resume
from yanli.desk import BUFFER, SESSION_STATE, Desk, log_of
from yanli.effects import projects
from yanli.events import Event
from yanli.language import values
from yanli.memory import block, recall, scope, session_state
from yanli.memory.block import Block, Item
from yanli.store import actions, conversations, facts, files, index, turns
from yanli.store.conversations import Conversation
from yanli.store.turns import Turn
from yanli.text import quote

SECTIONS = ("recovered", "from_buffer", "from_state", "from_logs", "from_notes", "from_search")
_TURNS, _CARRIED, _STILL_RUNNING = 120, 6, 3600


@dataclass(frozen=True)
class Recovery:
    source: Conversation
    that_day: Sequence[Turn] = ()  # where the owner asks about a day


def needed(desk: Desk, event: Event[object], acts: Sequence[Act]) -> Recovery | None:
    """Ask before the message's acts are applied, since it goes by how the conversation stood until then."""
    conversation = conversations.get(desk.journal, event.session)
    if resume := next((each for each in acts if isinstance(each, Resume)), None):
        running = conversation.last_message and desk.clock - conversation.active < _STILL_RUNNING
        if conversation.compacted or not running or resume.asks_where:
            that_day = _on_named_days(desk, event, resume.words)
            earlier = (conversations.get(desk.journal, turn.session) for turn in that_day)
            source = next(filter(_has_substance, earlier), None) or where_we_were(desk, event, conversation)
            return Recovery(source, that_day)
    return Recovery(conversation) if conversation.compacted and not event.imported else None


def note_message(conversation: Conversation, turn: Turn, acts: Sequence[Act], *, has_substance: bool) -> Conversation:
    if any(isinstance(each, Resume) and each.asks_where for each in acts):
        return replace(conversation, recap=turn.number)
    return replace(conversation, topic=turn.number) if has_substance else conversation


def where_we_were(desk: Desk, event: Event[object], here: Conversation) -> Conversation:
    """This conversation if it has any substance; otherwise, in private, this agent's last one that had."""
    if not event.private or _has_substance(here):
        return here
    for each in conversations.newest(desk.journal, 30):
        earlier = each if _has_substance(each) or not each.before_reset else Conversation(**each.before_reset)
        if _is_ours(event, earlier) and _has_substance(earlier):
            return earlier
    return here


def _is_ours(event: Event[object], earlier: Conversation) -> bool:
    same_agent = not event.agent or earlier.agent in {None, event.agent}
    return same_agent and (not (event.project and earlier.project) or projects.same(earlier.project, event.project))


def _on_named_days(desk: Desk, event: Event[object], question: str) -> list[Turn]:
    """For "what did I ask you yesterday?": the turns of that day or week, newest first."""
    today = desk.now.date()
    named = desk.reader.times.days(question, today, past=True) if event.private and event.sender == "owner" else ()
    if not named or named[0].last >= today:
        return []
    days = (named[0].last - timedelta(back) for back in range(min(7, (named[0].last - named[0].first).days + 1)))
    said = chain.from_iterable(reversed(turns.in_log(desk.journal, log_of(str(day)))) for day in days)
    found = list(islice((turn for turn in said if turn.brief and turn.role != "note"), _TURNS))
    ours = {name for name in {turn.session for turn in found} if _is_ours(event, conversations.get(desk.journal, name))}
    return [turn for turn in found if turn.session in ours]


def add_named_days(desk: Desk, page: Block, recovering: Recovery) -> None:
    said = (turn for turn in recovering.that_day if not _is_retired(desk, turn))
    page.fill("from_logs", (block.of_turn(desk, turn) for turn in said), page.room // 3)


def is_recap(desk: Desk, conversation: Conversation, request: Turn) -> bool:
    """Whether the reply to this request only says where things stand."""
    asked = "asks_lost_context" in conversation.sent_back or conversation.recap == request.number
    return asked and not actions.of_request(desk.journal, conversation.session, request.number)


def _has_substance(conversation: Conversation) -> bool:
    return bool(conversation.task or conversation.topic)


def settle(desk: Desk, event: Event[object], source: Conversation) -> None:
    """After recovering. A heartbeat or a guest does not use up a recovery that the owner has yet to get."""
    here = conversations.get(desk.journal, event.session)
    if source.session == here.session and source.since == here.since:
        here = _carry_over(desk, here)
    elif not here.task:  # the earlier work goes on here
        here = replace(here, task=source.task, progress=source.progress, finished=source.finished)
        files.mark_stale(desk.journal, SESSION_STATE)
    waiting = here.compacted and event.sender != "owner" and bool(here.task or here.topic) and here.private
    conversations.save(desk.journal, replace(here, compacted=waiting))


def _carry_over(desk: Desk, conversation: Conversation) -> Conversation:
    """Move the buffer's concrete details into session state. The owner's facts are there already."""
    buffered = [
        turn for turn in turns.latest(desk.journal, conversation.session, _TURNS, conversation.since) if turn.buffer
    ]
    detailed = [
        turn.number
        for turn in buffered
        if turn.sender == "owner"
        and turn.number not in {conversation.task, conversation.progress, conversation.finished}
        and (values.find(turn.brief) or values.names(turn.brief))
        and not facts.of_turn(desk.journal, turn.number)
    ]
    files.mark_stale(desk.journal, SESSION_STATE)
    return replace(conversation, carried=detailed[:_CARRIED] or conversation.carried)


def fill(desk: Desk, page: Block, event: Event[object], source: Conversation, before: int) -> bool:
    """Add what is known of `source` from before turn `before`. Returns whether there was anything."""

    def visible(turn: Turn) -> bool:
        return turn.number < before and (event.private or not turn.private)

    said = [turn for turn in turns.latest(desk.journal, source.session, _TURNS, source.since) if visible(turn)]
    if any(turn.sender != "system" for turn in said):
        said = [turn for turn in said if turn.sender != "system"]  # heartbeats are not the conversation
    said = [turn for turn in said if not _is_retired(desk, turn)]
    standing = [(label, turn) for label, turn in session_state.standing(desk, source) if visible(turn)]
    task = next((turn for _, turn in standing), next((turn for turn in said if turn.role == "message"), None))
    notes = _notes(desk, everything=not task) if event.private else []

    page.add("recovered", Item("recovered", desk.say("go_on" if task or notes else "nothing_recovered"), (2, 0)))
    for label, turn in standing or ([(desk.say("last_task"), task)] if task else []):
        page.add(
            "from_state",
            Item(f"state-{turn.id}", f"{label}: {quote(turn.brief)}", (float("inf"), -turn.number)),
        )
    room = page.room
    page.fill("from_buffer", (block.of_turn(desk, turn) for turn in said if turn.buffer), room // 2)
    if event.private:
        stated = [
            fact for fact in facts.of_session(desk.journal, source.session, 40) if source.since < fact.turn < before
        ]
        page.fill("from_state", (block.of_fact(desk, fact) for fact in stated), room // 4)
    yesterday = str(desk.now.date() - timedelta(1))
    recent = [turn for place, turn in enumerate(said) if place < 12 or turn.at >= yesterday]
    page.fill("from_logs", (block.of_turn(desk, turn) for turn in recent), page.room * 3 // 4)
    page.fill("from_notes", notes, page.room // 2 if task else page.room)
    if task and event.private:
        page.fill("from_search", _searched(desk, task), page.room // 2)
    return bool(task or notes)


def _is_retired(desk: Desk, turn: Turn) -> bool:
    stated = facts.of_turn(desk.journal, turn.number)
    return bool(stated) and all(fact.status != "current" for fact in stated)


def _notes(desk: Desk, *, everything: bool) -> list[Item]:
    """What others wrote in today's and yesterday's logs; with nothing else to go on, the adopted files too."""
    days = [str(desk.now.date() - timedelta(back)) for back in (0, 1)]
    logs = [path for day in days for path in index.note_paths(desk.journal) if day in path]
    return [
        Item(f"passage-{passage.number}", f"{path}: {quote(passage.text)}")
        for path in ([BUFFER, SESSION_STATE] if everything else []) + logs
        for passage in index.of(desk.journal, "path", path)[-15:]
    ]


def _searched(desk: Desk, task: Turn) -> list[Item]:
    """Lasting facts and notes on the task's subject. Other conversations' work stays with them."""
    vector = desk.meaning.embed_one(task.brief)
    related = [
        block.of_fact(desk, each.fact)
        for each in recall.related_facts(desk, task.brief, vector, 8)
        if each.score >= recall.STRONG and each.fact.tier != "passing" and scope.holds_in(each.fact, task.project)
    ]
    excerpts = recall.excerpts(desk, task.brief, vector, 6)
    return related + [
        block.of_excerpt(desk, e) for e in excerpts if not e.turn or (e.turn.session == task.session and e.turn != task)
    ]


def send_back(desk: Desk, event: Event[object], conversation: Conversation) -> str | None:
    """The answer to "what were we discussing?", or None if we do not have it either."""
    page = Block(desk, desk.settings.context_bytes - 300, SECTIONS)
    source = where_we_were(desk, event, conversation)
    if not fill(desk, page, event, source, turns.last_number(desk.journal) + 1):
        return None
    return f"{desk.say('send_back')}\n{page.text()}"
