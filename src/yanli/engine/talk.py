"""A message, before the model sees it: journal, read, apply, show."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from yanli import answers as a
from yanli import events as e
from yanli.acts import Act
from yanli.acts.memory import Query
from yanli.desk import Desk, Remark
from yanli.engine import backlog, briefing, parts, privacy, proposals, recording, screening
from yanli.engine.off_record import Unrecorded
from yanli.engine.parts import Outcome
from yanli.engine.workspace import Workspace
from yanli.initiative import manners
from yanli.memory import asked, context, exchange, history, markdown, recovery, shared, why
from yanli.memory.recovery import Recovery
from yanli.reading import needs, utterance
from yanli.reading.utterance import Utterance
from yanli.security import holds
from yanli.store import conversations, facts, notices, turns
from yanli.store.spool import Entry
from yanli.store.turns import Turn
from yanli.text import OPEN, clip, quote

_LONG = 30  # pieces, which take too long to read under the lock
_NOTHING = a.MessageAnswer((), "", False)


def message(workspace: Workspace, event: e.Message, once_safe: Callable[[], object] = object) -> a.MessageAnswer:
    """It is on disk before anything is waited for. The rest is done on an overlay if the journal cannot be had."""
    workspace.unsaved.add(event.session)
    given = screening.unwrap(event)

    def screen(desk: Desk, unrecorded: Unrecorded) -> Entry | None:
        before = unrecorded.said_before(desk.journal, conversations.get(desk.journal, event.session), None)
        utterance.get_ahead(desk.meaning, given.text, *before)
        return screening.message(desk, unrecorded, given)

    entry = workspace.backlog.look(event, screen)
    if not entry:
        workspace.unsaved.discard(event.session)
        return _NOTHING
    return workspace.backlog.write_ahead(entry, take, once_safe)


def take(workspace: Workspace, entry: Entry, *, shown: bool = True) -> a.MessageAnswer:
    """Nobody is `shown` anything for a message that has waited: its turn has gone on."""
    recorded = recording.message(workspace, entry)
    event, turn = recorded.event, recorded.turn

    # These two are slow, so the journal is unlocked meanwhile.
    said = utterance.listen(workspace.meaning, turn.text, owner=recorded.owner, agent=recorded.agent)
    decided = proposals.decide_spoken(workspace, event, turn)

    with backlog.finishing(entry), workspace.desk(event.at, with_pages=False) as desk:
        first = privacy.follow(workspace, desk, recorded, said)
        confirmed = first.warnings
        first = replace(first, remarks=[*decided, *first.remarks], warnings=[*recorded.warnings, *first.warnings])
        with workspace.unrecorded.cover(desk, event) as desk:
            acts = [] if decided else _read(desk, event, turn, said)
            recovering = recovery.needed(desk, event, acts)
            if turns.is_unread(desk.journal, turn):  # a host may send a message twice
                outcome = parts.apply(desk, event, turn, said, acts)
            else:
                outcome = Outcome(facts.of_turn(desk.journal, turn.number))
            if not shown:
                return _NOTHING
            return _show(desk, event, turn, needs.query(said), first.then(outcome), recovering, confirmed)


def _read(desk: Desk, event: e.Message, turn: Turn, said: Utterance) -> list[Act]:
    if not turns.is_unread(desk.journal, turn):
        return []
    if len(said.pieces) < _LONG or desk.off_record:  # whose words are in this transaction alone
        return parts.read(desk, event, turn, said)
    with desk.journal.let_go() as unlocked:
        return parts.read(replace(desk, journal=unlocked), event, turn, said)


def _show(
    desk: Desk,
    event: e.Message,
    turn: Turn,
    query: Query,
    outcome: Outcome,
    recovering: Recovery | None,
    confirmed: Sequence[str],
) -> a.MessageAnswer:
    """A group may hear what is `confirmed`, which the owner asked for there. Other warnings are private."""
    if recovering:
        recovery.settle(desk, event, recovering.source)
    behind = markdown.write_changes(desk)
    warnings = [*outcome.warnings, *behind]
    conversation = conversations.get(desk.journal, event.session)
    shown = context.Context("", set(), {})
    if not event.imported and not (conversation.run and OPEN in event.text):  # our own prompts bring their memory along
        manners.note_first_event(desk)
        told = []
        for warning in warnings if event.sender == "owner" else ():
            if event.private or (warning in confirmed and warning not in behind):
                told.append(Remark("notices", clip(warning, 400)))
            elif warning not in behind:  # which the next private turn finds for itself
                notices.add(desk.journal, "security", warning, turn=turn.number)
        with desk.failing_open("briefing"):
            told += briefing.remarks(desk, event, conversation, turn, recovering)
        with desk.failing_open("recall"):
            remarks = [*outcome.remarks, *told, *_holds(desk, event)]
            remarks += [] if event.private else shared.remarks(desk, event.session, query.text)
            shown = context.build(desk, event, conversation, turn, query, recovering, remarks)
    if event.keeps_context:
        conversations.save(desk.journal, replace(conversation, shown=[*conversation.shown, *shown.shown][-2000:]))
    if not event.imported:
        why.note_context(desk, turn, shown)
    return a.MessageAnswer(asked.as_captured(outcome.kept), shown.text, bool(recovering), tuple(warnings))


def _holds(desk: Desk, event: e.Message) -> list[Remark]:
    return [Remark("holds", quote(hold.text, 200)) for hold in holds.shown(desk, event)]


def recover(workspace: Workspace, event: e.Recover) -> a.MessageAnswer:
    """The thread of the conversation, with no new message: for a compaction in the middle of a turn."""
    asking = e.Message("", **vars(event))
    with workspace.desk(event.at) as desk:
        conversation = conversations.get(desk.journal, event.session)
        now = replace(history.new_turn(desk, asking, "message", ""), number=turns.last_number(desk.journal) + 1)
        recovering = Recovery(recovery.where_we_were(desk, event, conversation), compacted=True)
        remarks = [*_holds(desk, asking), *briefing.remarks(desk, asking, conversation, now, recovering)]
        shown = context.build(desk, asking, conversation, now, Query(), recovering, remarks)
    return a.MessageAnswer((), shown.text, True)


def start_over(workspace: Workspace, event: e.Compaction | e.Reset) -> a.Done:
    change = exchange.reset if isinstance(event, e.Reset) else exchange.compacted
    with workspace.desk(event.at) as desk:
        if isinstance(event, e.Reset):
            workspace.unrecorded.drop(event.session)
        conversations.save(desk.journal, change(desk, conversations.get(desk.journal, event.session)))
    return a.Done()
