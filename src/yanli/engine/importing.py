"""Storing what the hosts' transcripts have and the journal lacks, oldest first and a turn to a transaction.

Imported turns get a conversation of their own, so that an old "yes" answers nothing and a live task stays as it is.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from yanli import events as e
from yanli import host_events as h
from yanli.acts import Act
from yanli.acts.memory import MemoryScene, Replace, State
from yanli.acts.replies import FollowsOutside
from yanli.desk import Desk, log_of
from yanli.engine import import_gaps, parts, withholding
from yanli.engine.import_gaps import Missing
from yanli.engine.withholding import Past
from yanli.engine.workspace import Workspace
from yanli.initiative import agenda_talk
from yanli.memory import applying, capture, exchange, history, recall, scope
from yanli.reading import privacy, replies, statements, utterance
from yanli.reading.agenda import message as coming
from yanli.security import outside
from yanli.store import acts as stored
from yanli.store import conversations, facts, files, gaps, turns
from yanli.store.facts import Fact
from yanli.store.keys import key_of
from yanli.store.off_record import Mode
from yanli.store.turns import Turn

_CHECKED_AGAIN = 20_000  # characters of a turn, under the lock
_LATER_FACTS = 3  # that an old statement is compared with


@dataclass
class _Thread:
    """How far the import has come in one conversation."""

    mode: Mode = ""  # by the tuned model, which may find a request that the first glance missed
    last: Past | None = None  # the last turn that was stored
    message: Turn | None = None


def run(workspace: Workspace, event: h.Import) -> h.ImportAnswer:
    with workspace.desk(thorough=True, embed_after=False) as desk:  # so that the journal has all that it is owed
        pass
    by_session: dict[str, dict[str | None, e.Message | e.Reply]] = defaultdict(dict)
    keys = import_gaps.lost_keys(desk, [turn for turn in event.turns if turn.session in event.made_up])
    for turn in event.turns:
        key = keys.get(turn.session, turn.session)
        by_session[key].setdefault(turn.ref, replace(turn, session=key))
    # A resumed conversation repeats turns under their ids. What is known or withheld in one copy is so in all.
    missing, settled = dict[str | None, Missing](), set[str | None]()
    reasons: dict[str | None, str] = {}  # for which messages are passed over
    for key, conversation in by_session.items():
        found = import_gaps.in_conversation(
            desk, list(conversation.values()), reasons, key_is_lost=key in event.made_up
        )
        lacking = {each.turn.event.ref: each for each in found}
        settled |= conversation.keys() - lacking.keys()
        missing |= {ref: each for ref, each in lacking.items() if ref not in missing or each.heard_before}
    wanted = sorted((each for ref, each in missing.items() if ref not in settled), key=lambda each: each.turn.clock)
    event.progress(len(event.turns) - len(wanted))

    threads, added, captured = defaultdict[str, _Thread](_Thread), 0, 0
    for each in wanted:
        thread = threads[each.turn.event.session]
        if each.turn.role == "reply":
            kept = _add_reply(workspace, each, thread, event.calls.get(each.turn.event.ref or "", ()))
        elif (kept := _add_message(workspace, each, thread)) is None:
            reasons[each.turn.event.ref] = "withheld"
        if kept is None:
            thread.message = None
        else:
            thread.last, added, captured = each.turn, added + 1, captured + len(kept)
        event.progress(1)
    return h.ImportAnswer(added, captured, len(settled | missing.keys()) - added, Counter(reasons.values()))


def _add_message(workspace: Workspace, missing: Missing, thread: _Thread) -> list[Fact] | None:
    past = missing.turn
    assert isinstance(past.event, e.Message)
    event = import_gaps.as_imported(past.event, missing)
    earlier = {each.role: each.text for each in missing.before if not thread.mode}
    said = utterance.listen(
        workspace.meaning, past.text, owner=earlier.get("message", ""), agent=earlier.get("reply", "")
    )
    if past.is_owners:
        requests = privacy.read(said, withholding.scene(thread.mode, is_first=not missing.before))
        thread.mode = withholding.mode_of(thread.mode, requests)
    elif thread.mode == "message":
        thread.mode = ""
    if thread.mode:
        return None

    desk = workspace.unlocked_desk(event.at)
    acts: list[Act] = []
    corrections: list[tuple[str, Fact, bool]] = []
    with desk.journal.transaction(write=False):
        if past.is_owners:
            if desk.meaning.loaded:
                desk.vectors.refresh(desk.journal)
            acts = statements.read(desk.meaning, said, _scene(desk, event, missing, thread))
            acts = [each for each in acts if not _is_over(desk, missing, each.words)]
            acts += coming.read(desk.meaning, said, agenda_talk.scene(desk, event))
            for each in acts:
                corrections += _later(desk, event, missing, each) if isinstance(each, State) else ()
    with workspace.desk(event.at, said=past.text if past.is_owners else "", embed_after=False) as desk:
        if not _is_still_wanted(desk, event, past):
            return None
        _make_room_in_log(desk, missing)
        conversation = _conversation(desk, missing, thread)
        thread.message = turn = exchange.add_message(desk, event, conversation, past.text, past.sent)
        _put_in_order(desk, turn, missing)
        kept = list(parts.apply(desk, event, turn, said, acts).kept)
        new = {each.text: each for each in kept if each.turn == turn.number}
        for words, later, sure in corrections:
            if words in new:
                capture.correct_late(desk, new[words].id, later.id, sure=sure)
    return kept


def _add_reply(
    workspace: Workspace, missing: Missing, thread: _Thread, calls: Sequence[tuple[str, str]]
) -> list[Fact] | None:
    past = missing.turn
    assert isinstance(past.event, e.Reply)
    if thread.mode:
        return None
    event = import_gaps.as_imported(past.event, missing)
    reading = replies.read(workspace.meaning, past.text)
    marks = [FollowsOutside(words="")] if any(outside.reads_outside(*call) for call in calls) else []
    with workspace.desk(event.at, embed_after=False) as desk:
        asked = thread.message and turns.get(desk.journal, thread.message.number)
        if not _is_still_wanted(desk, event, past) or (missing.message_is_missing and not asked):
            return None
        _make_room_in_log(desk, missing)
        conversation, turn = exchange.add_reply(desk, event, _conversation(desk, missing, thread), past.text, reading)
        _put_in_order(desk, turn, missing)
        stored.add(desk.journal, turn.number, [*reading.acts, *marks], desk.meaning.reader)
        conversations.save(desk.journal, conversation)
    return []


def _is_still_wanted(desk: Desk, event: e.Message | e.Reply, past: Past) -> bool:
    """Another import may be running, and the owner may be having things forgotten."""
    known = turns.by_ref(desk.journal, event.session, "reply" if past.role == "reply" else "message", event.ref)
    return not known and not withholding.is_barred(desk, replace(past, text=past.text[:_CHECKED_AGAIN]))


def _follows_on(missing: Missing, thread: _Thread) -> bool:
    return bool(missing.before and thread.last and thread.last.event is missing.before[-1].event)


def _conversation(desk: Desk, missing: Missing, thread: _Thread) -> conversations.Conversation:
    """What was imported for an earlier gap is not what this turn answers."""
    known = conversations.get(desk.journal, import_gaps.imported_session(missing.turn.event.session))
    if _follows_on(missing, thread):
        return known
    asked = missing.message_before
    return replace(known, last_passage=None, last_message=asked.number if asked else None)


def _make_room_in_log(desk: Desk, missing: Missing) -> None:
    """A log that is stale is written again in order, where any other is added to."""
    log, after = log_of(desk.at), missing.heard_after
    if (after and after.at == desk.at) or turns.is_logged_after(desk.journal, log, desk.at):
        files.mark_stale(desk.journal, log)


def _put_in_order(desk: Desk, turn: Turn, missing: Missing) -> None:
    if missing.heard_after and missing.heard_after.at == turn.at:
        gaps.put_before(desk.journal, turn.number, missing.heard_after)


def _scene(desk: Desk, event: e.Message, missing: Missing, thread: _Thread) -> MemoryScene:
    """ "Sorry, it's 517" corrects the message before it in the transcript, whatever the journal got last."""
    usual = applying.scene(desk, history.new_turn(desk, event, "message", ""))
    before = missing.message_before or (thread.message if _follows_on(missing, thread) else None)
    stated = facts.of_turn(desk.journal, before.number) if before and before.number else []
    stated = [each for each in stated if each.status == "current"]

    def earlier(found: Iterable[Fact | None]) -> list[Fact]:
        return [each for each in found if each and not _is_later(desk, missing, each)]

    return replace(
        usual,
        last_fact=next(iter(earlier(stated[-1:] or [usual.last_fact])), None),
        just_said=bool(stated),
        near=lambda text, vector: earlier(usual.near(text, vector)),
        recent=lambda: earlier(usual.recent()),
    )


def _is_later(desk: Desk, missing: Missing, fact: Fact) -> bool:
    after = missing.heard_after
    follows = after and after.number and fact.session == after.session and fact.turn >= after.number
    return fact.said > desk.clock or bool(follows)  # a fact's time is kept only to the second


def _is_over(desk: Desk, missing: Missing, words: str) -> bool:
    """The same was said before, and has since been changed, lifted or taken out."""
    same = facts.with_key(desk.journal, key_of(words))
    if not same or any(each.status == "current" for each in same):
        return False
    successors = [facts.get(desk.journal, each.successor) for each in same]
    return any(not each or _is_later(desk, missing, each) for each in successors)


def _later(desk: Desk, event: e.Message, missing: Missing, stated: State) -> Iterator[tuple[str, Fact, bool]]:
    """Facts said since, which would have made this statement out of date had we heard it in time."""
    turn = history.new_turn(desk, event, "message", stated.words)
    old = capture.new_fact(desk, turn, stated.words, ",".join(stated.kinds), stated.tier, "owner")
    for each in recall.related_facts(desk, stated.words, stated.vector, _LATER_FACTS):
        new = each.fact
        if _is_later(desk, missing, new) and new.origin != "agent" and scope.holds_in(old, new.project):
            scene = MemoryScene(desk.local(new.said), near=lambda _text, _vector: [old])
            for act in statements.note(desk.meaning, new.text, scene):
                if isinstance(act, Replace):
                    yield stated.words, new, act.sure
