"""Giving a conversation back its thread after compaction, or when the owner asks where we were."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import chain, islice

from yanli.acts import Act
from yanli.acts.memory import Resume
from yanli.desk import BUFFER, SESSION_STATE, Desk, log_of
from yanli.events import Event
from yanli.language import values
from yanli.memory import account, block, going_back, recall, scope, work
from yanli.memory.block import Block, Item
from yanli.store import actions, conversations, facts, files, index, turns
from yanli.store.conversations import Conversation
from yanli.store.turns import Turn
from yanli.text import quote

SECTIONS = ("recovered", "from_buffer", "from_state", "other_work", "from_logs", "from_notes", "from_search")
_TURNS, _CARRIED, _STILL_RUNNING = 120, 6, 3600


@dataclass(frozen=True)
class Recovery:
    source: Conversation
    that_day: Sequence[Turn] = ()  # where the owner asks about a day
    others: Sequence[Conversation] = ()  # work that the owner may have meant instead
    compacted: bool = False  # so what the model was told at the start is gone too


def needed(desk: Desk, event: Event[object], acts: Sequence[Act]) -> Recovery | None:
    """Ask before the message's acts are applied, since it goes by how the conversation stood until then."""
    here = conversations.get(desk.journal, event.session)
    resume = next((each for each in acts if isinstance(each, Resume)), None)
    if resume and (asked_for := _asked_for(desk, event, here, resume)):
        return replace(asked_for, compacted=here.compacted)
    if not here.compacted or event.imported:
        return None
    likeliest = going_back.likeliest(desk, going_back.own_work(here)) if here.slight and event.private else []
    return Recovery(here, others=[each for each in likeliest if each.until and not each.finished], compacted=True)


def _asked_for(desk: Desk, event: Event[object], here: Conversation, resume: Resume) -> Recovery | None:
    running = bool(here.last_message) and desk.clock - here.active < _STILL_RUNNING
    lost = here.compacted or not running or resume.asks_where
    if not lost and (not resume.about or going_back.is_in_hand(desk, here, resume.about)):
        return None
    recent = going_back.recent_work(desk, event, here)
    if resume.about and (named := going_back.named(desk, recent, resume.about, loosely=lost)):
        return Recovery(named)
    if not (lost and resume.sure):
        return None
    that_day = _on_named_days(desk, event, resume.words)
    if here.task and not that_day:
        recent = going_back.own_work(here)
    source, *others = going_back.likeliest(desk, recent, that_day) or [here]
    return Recovery(source, that_day, others if event.private else ())


def note_message(conversation: Conversation, turn: Turn, acts: Sequence[Act], *, has_substance: bool) -> Conversation:
    if any(isinstance(each, Resume) and each.sure and each.asks_where for each in acts):
        return replace(conversation, recap=turn.number)
    return replace(conversation, topic=turn.number) if has_substance else conversation


def where_we_were(desk: Desk, event: Event[object], here: Conversation) -> Conversation:
    """This conversation if it has any substance; otherwise, in private, this agent's last work."""
    if here.task or here.topic:
        return here
    return next(iter(going_back.likeliest(desk, going_back.recent_work(desk, event, here))), here)


def _on_named_days(desk: Desk, event: Event[object], question: str) -> list[Turn]:
    """For "what did I ask you yesterday?": the turns of that day or week, newest first."""
    today = desk.now.date()
    named = desk.reader.times.days(question, today, past=True) if event.private and event.sender == "owner" else ()
    if not named or named[0].last >= today:
        return []
    days = (named[0].last - timedelta(back) for back in range(min(7, (named[0].last - named[0].first).days + 1)))
    said = chain.from_iterable(reversed(turns.in_log(desk.journal, log_of(str(day)))) for day in days)
    found = list(islice((turn for turn in said if turn.brief and turn.role != "note"), _TURNS))
    talks = (conversations.get(desk.journal, name) for name in {turn.session for turn in found})
    ours = {each.session for each in talks if going_back.is_ours(event, each)}
    return [turn for turn in found if turn.session in ours]


def add_what_else_is_meant(desk: Desk, page: Block, recovering: Recovery) -> None:
    """Other work that is open, and the turns of a day that was named."""
    tasks = (line for piece in recovering.others for line in account.of(desk, piece)[:1])
    listed = (Item(f"work-{line.id}", f"{line.turn.at[:10]} {quote(line.text, 120)}") for line in tasks)
    page.fill("other_work", listed, page.room // 6)
    said = (turn for turn in recovering.that_day if not _is_retired(desk, turn))
    page.fill("from_logs", (block.of_turn(desk, turn) for turn in said), page.room // 3)


def is_recap(desk: Desk, conversation: Conversation, request: Turn) -> bool:
    """Whether the reply to this request only says where things stand."""
    asked = "asks_lost_context" in conversation.sent_back or conversation.recap == request.number
    return asked and not actions.of_request(desk.journal, conversation.session, request.number)


def settle(desk: Desk, event: Event[object], source: Conversation) -> None:
    """After recovering. A heartbeat or a guest does not use up a recovery that the owner has yet to get."""
    here = conversations.get(desk.journal, event.session)
    if source.session == here.session and source.since == here.since and not source.until:
        here = _carry_over(desk, here)
    elif source.task and here.last_message:
        here = work.take_up(here, source, here.last_message)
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

    said = turns.latest(desk.journal, source.session, _TURNS, source.since, source.until)
    said = [turn for turn in said if visible(turn)]
    if any(turn.sender != "system" for turn in said):
        said = [turn for turn in said if turn.sender != "system"]  # heartbeats are not the conversation
    # A reply sums up the calls before it. Those since are shown, so that work which was cut off is not done again.
    replied = max((turn.number for turn in said if turn.role == "reply"), default=0)
    said = [turn for turn in said if not _is_retired(desk, turn) and (turn.role != "tool" or turn.number > replied)]
    told = account.of(desk, source, private=event.private)
    standing = [(line.label, replace(line.turn, brief=line.text)) for line in told if visible(line.turn)]
    asked = [turn for turn in said if turn.role == "message"]
    asked = [turn for turn in asked if turn.number == source.topic] or asked
    task = next(chain((turn for _, turn in standing), asked), None)
    notes = _notes(desk, everything=not task) if event.private else []

    page.add("recovered", Item("recovered", desk.say("go_on" if task or notes else "nothing_recovered"), (2, 0)))
    for place, (label, turn) in enumerate(standing or ([(desk.say("last_task"), task)] if task else [])):
        item = Item(f"state-{turn.id}-{place}", f"{label}: {block.quoted(desk, turn)}", (float("inf"), -place))
        page.add("from_state", item, up_to=page.used + page.room // 2)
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
    """The answer to "what were we discussing?". None if all that we have is still in the model's view."""
    page = Block(desk, desk.settings.context_bytes - 300, SECTIONS)
    source = where_we_were(desk, event, conversation)
    task = turns.get(desk.journal, source.task or source.topic)
    from_elsewhere = task and (task.session != conversation.session or task.number <= conversation.since)
    lost = from_elsewhere or conversation.compacted_at > conversation.since
    if not lost or not fill(desk, page, event, source, turns.last_number(desk.journal) + 1):
        return None
    return f"{desk.say('send_back')}\n{page.text()}"
