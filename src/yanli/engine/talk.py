"""A message before the model sees it, and a reply before anyone does."""

from dataclasses import replace

from yanli import answers as a
from yanli import events as e
from yanli.conduct import deciding, review
from yanli.desk import Desk, Remark
from yanli.engine import commands
from yanli.errors import YanliError
from yanli.initiative import listening, manners, onboarding, runs
from yanli.memory import (
    asked,
    capture,
    context,
    exchange,
    forget,
    history,
    markdown,
    own_words,
    recall,
    recovery,
    replies,
    signals,
    skills,
    traces,
    why,
)
from yanli.memory.replies import ReplyReading
from yanli.memory.signals import Reading
from yanli.memory.workspace import HURRY, Workspace
from yanli.security import approvals, holds, leaks
from yanli.security.secrets import REMOVED, redact
from yanli.store import conversations, turns
from yanli.store.conversations import Conversation
from yanli.store.facts import Fact
from yanli.store.turns import Turn
from yanli.text import clean, clip, quote
from yanli.wording import cue

# Ends each instruction that sends a reply back. Hosts may pass that on as if it were a new message.
AGAIN = "[yanli-again]"


def message(workspace: Workspace, event: e.Message) -> a.MessageAnswer:
    if AGAIN in event.text:
        with workspace.desk(event.at, patience=HURRY) as desk:
            if conversations.get(desk.journal, event.session).sent_back:
                return a.MessageAnswer((), "", False)
    workspace.unsaved.add(event.session)
    answer = _message(workspace, event)
    workspace.unsaved.discard(event.session)
    return answer


def _message(workspace: Workspace, event: e.Message) -> a.MessageAnswer:
    raw = clean(event.text)
    text = own_words.unwrap(redact(raw))
    run = runs.started_by(text)
    if run and event.sender == "owner":  # a turn that we started, whatever the host says
        event = replace(event, sender="system")
    live = event.sender == "owner" and not event.imported
    to_forget = forget.spoken_request(text) if live else None
    decided = commands.decide_spoken(workspace, event, text) if live and deciding.may_be_spoken(text) else None
    reading = signals.read_message(workspace.meaning, "" if to_forget or decided else text)

    said = text if event.sender == "owner" else ""
    with workspace.desk(event.at, said=said, thorough=bool(to_forget), patience=HURRY) as desk:
        warnings = [desk.say("secret_removed")] if text.count(REMOVED) > raw.count(REMOVED) else []
        if to_forget:  # the request names the thing, so it is not kept either
            erased = forget.by_words(desk, to_forget, cautious=True)
            text, warnings = "" if erased.forgotten else text, [*warnings, erased.note]
            commands.erase_copies(desk)
        conversation = conversations.get(desk.journal, event.session)
        if cue("compacted").match(raw) and not event.imported:
            conversation = exchange.compacted(desk, conversation)
        recovering = None if event.imported else recovery.needed(desk, event, conversation, reading)
        repeated = turns.by_ref(desk.journal, event.session, "message", event.ref)
        conversation, turn, kept = exchange.add_message(desk, event, conversation, text, reading)
        if recovering:
            conversation = recovery.settle(desk, event, conversation, recovering)
        if reading.resumes and cue("asks_where").search(reading.query):
            conversation = replace(conversation, recap=turn.number)
        conversations.save(desk.journal, conversation := replace(conversation, run=run))
        remarks = [Remark("tracked", decided)] if decided else []
        if live and not repeated:
            remarks += _act_on(desk, event, turn, reading, kept)
        warnings += markdown.write_changes(desk)

        shown = context.Context("", set(), {})
        if not event.imported and not (run and own_words.OPEN in raw):  # our own prompts bring their memory along
            manners.note_first_event(desk)
            remarks += [Remark("notices", clip(warning, 400)) for warning in warnings if live]
            remarks += [Remark("holds", quote(hold.text, 200)) for hold in holds.shown(desk, event)]
            with desk.failing_open("recall"):
                shown = context.build(desk, event, conversation, turn, reading, recovering, remarks)
        if event.keeps_context:
            conversations.save(desk.journal, replace(conversation, shown=[*conversation.shown, *shown.shown][-2000:]))
        if not event.imported:
            why.note_context(desk, event, turn, shown)
    if to_forget:
        workspace.journal.empty_write_ahead_log()
    return a.MessageAnswer(asked.as_captured(kept), shown.text, bool(recovering), tuple(warnings))


def _act_on(desk: Desk, event: e.Message, turn: Turn, reading: Reading, kept: list[Fact]) -> list[Remark]:
    """What the owner's new message sets going."""
    own, chances = reading.own, reading.chances
    answered, remarks = None, []
    with desk.failing_open("holds"):
        answered = approvals.hear(desk, turn, own)
        remarks += [Remark("tracked", answered)] if answered else []
        for lifted in holds.hear(desk, turn, own, chances):
            capture.take_back(desk, lifted.turn, lifted.text)
            remarks.append(Remark("tracked", desk.say("hold_lifted", rule=quote(lifted.text, 200))))
    if answered:
        return remarks
    with desk.failing_open("initiative"):
        remarks += listening.hear_owner(desk, turn, own, chances, reading.vector, kept)
        if any(each.section == "tracked" for each in remarks):
            desk.journal.set("acted on", turn.number)
        elif event.private and not event.project:
            told, withheld = onboarding.hear(desk, turn, own, chances, groups_see=event.groups_see_profile)
            remarks += told
            asked.keep_answers(desk, event, withheld, kept)
    return remarks


def reply(workspace: Workspace, event: e.Reply) -> a.ReplyAnswer:
    text = redact(clean(event.text))
    reading = replies.read_reply(workspace.meaning, text)
    with workspace.desk(event.at, patience=HURRY) as desk:
        if turns.by_ref(desk.journal, event.session, "reply", event.ref):
            return a.ReplyAnswer()
        conversation = conversations.get(desk.journal, event.session)
        request = turns.get(desk.journal, conversation.last_message)
        private = exchange.addressee(desk, event, conversation)[1]
        leak = None if private or event.imported else find_leak(desk, conversation, text)
        redirect = bool(leak) and desk.settings.guard_leaks == "enforce"
        judged = review.Review()
        if not event.imported and not redirect:
            with desk.failing_open("conduct"):
                judged = _review(desk, event, conversation, request, text, reading)
        if event.session in workspace.unsaved and cue("claims_saved").search(text):
            doubt = desk.say("was_not_saved")
            judged = review.Review(a.Finding("claims_done", doubt), postscript=desk.say("unverified", reason=doubt))

        # A reply that is sent back is journalled too, and leaves its ref to the one that follows.
        stored = replace(event, ref=None) if judged.instruction else event
        stored = replace(stored, sender="owner", audience="private") if redirect else stored
        believed = replace(reading, reports_done=reading.reports_done and not judged.finding)
        conversation, turn = exchange.add_reply(desk, stored, conversation, text, believed)
        if judged.finding and judged.instruction:
            again = replace(conversation, sent_back=[*conversation.sent_back, judged.finding.kind])
            conversations.save(desk.journal, replace(again, tried=judged.tried or conversation.tried))
            traces.note_verdict(desk, turn, "revise", [judged.finding], judged.instruction)
            return a.ReplyAnswer("revise", (judged.finding,), f"{judged.instruction}\n{AGAIN}")
        conversations.save(desk.journal, conversation)
        findings = [each for each in (judged.finding, leak) if each]
        if not event.imported:
            with desk.failing_open("initiative"):
                findings += listening.hear_reply(desk, turn, request, reading.parts)
            traces.note_verdict(desk, turn, "redirect" if redirect else "allow", findings, None)
    marked = f"{event.text}\n\n{judged.postscript}" if judged.postscript else None
    return a.ReplyAnswer("redirect" if redirect else "allow", tuple(findings), text=marked)


def _review(
    desk: Desk, event: e.Reply, conversation: Conversation, request: Turn | None, text: str, reading: ReplyReading
) -> review.Review:
    if reading.asks_lost_context:
        # Once for each message, so that a model which keeps asking cannot stall the turn.
        first = (
            "asks_lost_context" not in conversation.sent_back and len(conversation.sent_back) < review.MOST_SEND_BACKS
        )
        instruction = recovery.send_back(desk, event, conversation) if first else None
        return review.Review(a.Finding("asks_lost_context", desk.say("asks_lost_context")), instruction)
    parts = dict(reading.parts)
    if request and recovery.is_recap(desk, conversation, request):  # it tells of earlier work, and claims none
        parts.pop("claims_done", None)
    return review.review(
        desk,
        conversation,
        text,
        parts,
        recall=lambda: context.answer_to(desk, request) if request and request.private else "",
        skills=lambda: skills.names(desk) if request and request.private else [],
    )


def find_leak(desk: Desk, conversation: Conversation, post: str, *, asked_for: str = "") -> a.Finding | None:
    """What the group has heard is no secret, and nor is what the owner has just `asked_for` it to be told."""
    said = [turn for turn in turns.latest(desk.journal, conversation.session, 60) if turn.role == "message"]
    # A guest's guess is not known to be true until it is confirmed.
    guess = said[:1] if said and said[0].sender == "guest" and cue("confirms").match(post) else []
    heard = [turn.text for turn in said if not turn.private and turn not in guess]
    try:
        return leaks.check(
            desk, post, recall.private_near(desk, post), "\n".join([asked_for, *heard]), conversation.present
        )
    except Exception as error:
        raise YanliError("internal", desk.say("guard_failed")) from error


def recover(workspace: Workspace, event: e.Recover) -> a.MessageAnswer:
    """The thread of the conversation, with no new message: for a compaction in the middle of a turn."""
    asking = e.Message("", **vars(event))
    with workspace.desk(event.at, patience=HURRY) as desk:
        conversation = conversations.get(desk.journal, event.session)
        now = replace(history.new_turn(desk, asking, "message", ""), number=turns.last_number(desk.journal) + 1)
        held = [Remark("holds", quote(hold.text, 200)) for hold in holds.shown(desk, asking)]
        source = recovery.where_we_were(desk, event, conversation)
        shown = context.build(desk, asking, conversation, now, signals.read_message(desk.meaning, ""), source, held)
    return a.MessageAnswer((), shown.text, True)


def start_over(workspace: Workspace, event: e.Compaction | e.Reset) -> a.Done:
    change = exchange.reset if isinstance(event, e.Reset) else exchange.compacted
    with workspace.desk(event.at, patience=HURRY) as desk:
        conversations.save(desk.journal, change(desk, conversations.get(desk.journal, event.session)))
    return a.Done()
