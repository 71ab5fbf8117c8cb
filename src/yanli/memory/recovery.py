"""Giving a conversation back its thread after compaction, or when the owner asks where we were."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import chain, islice

from yanli import thresholds
from yanli.acts import Act
from yanli.acts.memory import Resume
from yanli.desk import BUFFER, SESSION_STATE, Desk, log_of
from yanli.effects import projects
from yanli.events import Event
from yanli.language import values
from yanli.memory import block, recall, scope, session_state, work
from yanli.memory.block import Block, Item
from yanli.store import actions, conversations, facts, files, index, turns
from yanli.store.conversations import Conversation
from yanli.store.turns import Turn
from yanli.text import quote, subject_words

SECTIONS = ("recovered", "from_buffer", "from_state", "other_work", "from_logs", "from_notes", "from_search")
_TURNS, _CARRIED, _STILL_RUNNING = 120, 6, 3600
_CONVERSATIONS, _MATCHES, _OTHERS = 60, 30, 3
_LATELY = 36 * 3600  # seconds before the last thing said


@dataclass(frozen=True)
class Recovery:
    source: Conversation
    that_day: Sequence[Turn] = ()  # where the owner asks about a day
    others: Sequence[Conversation] = ()  # work that the owner may have meant instead
    compacted: bool = False  # so what the model was told at the start is gone too


def needed(desk: Desk, event: Event[object], acts: Sequence[Act]) -> Recovery | None:
    """Ask before the message's acts are applied, since it goes by how the conversation stood until then."""
    here = conversations.get(desk.journal, event.session)
    if resume := next((each for each in acts if isinstance(each, Resume)), None):
        running = here.last_message and desk.clock - here.active < _STILL_RUNNING
        lost = here.compacted or not running or resume.asks_where
        named = _named(desk, _recent_work(desk, event, here), resume.about) if resume.about else None
        if named and (lost or named != here):
            return Recovery(named, compacted=here.compacted)
        if lost and resume.sure:
            that_day = _on_named_days(desk, event, resume.words)
            source, *others = _likeliest(desk, event, here, that_day)
            return Recovery(source, that_day, others, here.compacted)
    return Recovery(here, compacted=True) if here.compacted and not event.imported else None


def note_message(conversation: Conversation, turn: Turn, acts: Sequence[Act], *, has_substance: bool) -> Conversation:
    if any(isinstance(each, Resume) and each.sure and each.asks_where for each in acts):
        return replace(conversation, recap=turn.number)
    return replace(conversation, topic=turn.number) if has_substance else conversation


def where_we_were(desk: Desk, event: Event[object], here: Conversation) -> Conversation:
    """This conversation if it has a task; otherwise, in private, this agent's last work."""
    return here if here.task or (here.topic and here.compacted) else _likeliest(desk, event, here)[0]


def _recent_work(desk: Desk, event: Event[object], here: Conversation) -> list[Conversation]:
    """Each task once: this conversation's first, and then the newest. Only a private chat reaches into others."""
    own = [each for each in work.pieces_of(here) if each.since == here.since]
    everyone = conversations.newest(desk.journal, _CONVERSATIONS) if event.private else []
    elsewhere = (piece for each in everyone for piece in work.pieces_of(each) if _is_ours(event, piece))
    found: dict[int | None, Conversation] = {}
    for piece in (*own, *sorted(elsewhere, key=work.last_turn, reverse=True)):
        if _has_substance(piece):
            found.setdefault(piece.task or piece.topic, piece)
    return list(found.values())


def _named(desk: Desk, recent: list[Conversation], about: str) -> Conversation | None:
    """By the words of the task, then by those of how it stands, then by any of its turns. Real work comes first."""
    recent = sorted(recent, key=lambda piece: not piece.progress or piece.slight)[:_CONVERSATIONS]
    words = subject_words(about)
    told = [[line.text for line in session_state.account(desk, piece)] for piece in recent]
    for lines in (1, None):
        shares = [len(words & subject_words(" ".join(each[:lines]))) / len(words) for each in told]
        if max(shares, default=0.0) >= thresholds.NAMES_THE_WORK:
            return recent[shares.index(max(shares))]
    vector = desk.meaning.embed_one(about)
    stated = (each.fact for each in recall.related_facts(desk, about, vector, _MATCHES) if each.score >= recall.CERTAIN)
    said = [each.turn for each in recall.excerpts(desk, about, vector, _MATCHES) if each.turn]
    said += filter(None, (turns.get(desk.journal, fact.turn) for fact in stated))
    return next((piece for turn in said for piece in recent if work.holds(piece, turn)), None)


def _likeliest(
    desk: Desk, event: Event[object], here: Conversation, that_day: Sequence[Turn] = ()
) -> list[Conversation]:
    """The newest work, unless that was a passing request or remark soon after real work. Then what else is open."""
    recent = _recent_work(desk, event, here)
    numbers = {turn.number for turn in that_day}
    recent = [each for each in recent if numbers & {each.task or each.topic, each.step, each.progress}] or recent
    times = [(each, turn) for each in recent[:_MATCHES] if (turn := turns.get(desk.journal, work.last_turn(each)))]
    lately = [each for each, turn in times if _clock(times[0][1]) - _clock(turn) < _LATELY]
    real = [each for each in lately if each.task and not each.slight]
    best = next(chain(real, (each for each in lately if each.task), lately, recent), here)
    in_hand = best.session == here.session and best.since == here.since
    others = (each for each in real if each is not best and not each.finished and event.private)
    return [best, *islice((each for each in others if each.session == here.session or not in_hand), _OTHERS)]


def _clock(turn: Turn) -> float:
    return datetime.fromisoformat(turn.at).timestamp()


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
    """And the other work that may be meant."""
    tasks = (line for piece in recovering.others for line in session_state.account(desk, piece)[:1])
    listed = (Item(f"work-{line.id}", f"{line.turn.at[:10]} {quote(line.text, 120)}") for line in tasks)
    page.fill("other_work", listed, page.room // 6)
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
    said = [turn for turn in said if not _is_retired(desk, turn)]
    told = session_state.account(desk, source, private=event.private)
    standing = [(line.label, replace(line.turn, brief=line.text)) for line in told if visible(line.turn)]
    asked = [turn for turn in said if turn.role == "message"]
    asked = [turn for turn in asked if turn.number == source.topic] or asked
    task = next(chain((turn for _, turn in standing), asked), None)
    notes = _notes(desk, everything=not task) if event.private else []

    page.add("recovered", Item("recovered", desk.say("go_on" if task or notes else "nothing_recovered"), (2, 0)))
    for place, (label, turn) in enumerate(standing or ([(desk.say("last_task"), task)] if task else [])):
        item = Item(f"state-{turn.id}-{place}", f"{label}: {quote(turn.brief)}", (float("inf"), -place))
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
