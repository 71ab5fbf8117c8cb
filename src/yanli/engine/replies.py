"""A reply, before anyone sees it."""

from dataclasses import replace

from yanli import answers as a
from yanli import events as e
from yanli.acts import Act
from yanli.acts.replies import ClaimsNoted, ReplyReading, Wants
from yanli.conduct import review
from yanli.desk import Desk
from yanli.engine import posts, to_read
from yanli.engine.parts import ACTED_ON
from yanli.engine.workspace import Workspace
from yanli.host_events import AGAIN
from yanli.initiative import amendments, reminders
from yanli.initiative import promises as promised_work
from yanli.memory import context, exchange, recovery, skills, verdicts
from yanli.reading import promises, replies
from yanli.reading.replies import claims, requests
from yanli.security.secrets import redact
from yanli.store import acts, conversations, turns
from yanli.store.conversations import Conversation
from yanli.store.turns import Turn
from yanli.text import clean


def reply(workspace: Workspace, event: e.Reply) -> a.ReplyAnswer:
    """It is judged, saved, and then either sent back or followed up."""
    text = redact(clean(event.text))
    reading = replies.read(workspace.meaning, text)
    with workspace.desk(event.at) as desk:
        if turns.by_ref(desk.journal, event.session, "reply", event.ref):
            return a.ReplyAnswer()
        conversation = conversations.get(desk.journal, event.session)
        request = turns.get(desk.journal, conversation.last_message)
        private = exchange.addressee(desk, event, conversation)[1]
        leak = None if private or event.imported else posts.find_leak(desk, conversation, text)
        redirect = bool(leak) and desk.settings.guard_leaks == "enforce"
        judged, amended = review.Review(), list[Act]()
        if private and not event.imported:
            with desk.failing_open("initiative"):
                amended = amendments.read(desk, text, request)
        if not event.imported and not redirect:
            with desk.failing_open("conduct"):
                judged = _review(desk, event, conversation, request, text, reading, amended)
        if private and event.session in workspace.unsaved and reading.sure(ClaimsNoted):
            doubt = desk.say("was_not_saved")
            judged = review.Review(a.Finding("claims_done", doubt), postscript=desk.say("unverified", reason=doubt))

        as_delivered = replace(event, sender="owner", audience="private") if redirect else event
        turn = _save(desk, as_delivered, conversation, text, reading, judged)
        if judged.finding and judged.instruction:
            verdicts.note(desk, turn, "revise", [judged.finding], judged.instruction)
            return a.ReplyAnswer("revise", (judged.finding,), f"{judged.instruction}\n{AGAIN}")
        findings = [each for each in (judged.finding, leak) if each]
        if not event.imported:
            to_read.add_reply(desk, event, turn, request)
            with desk.failing_open("initiative"):
                findings += _follow_up(desk, turn, request, reading, amended)
            verdicts.note(desk, turn, "redirect" if redirect else "allow", findings, None)
    marked = f"{event.text}\n\n{judged.postscript}" if judged.postscript else None
    return a.ReplyAnswer("redirect" if redirect else "allow", tuple(findings), text=marked)


def _save(
    desk: Desk, event: e.Reply, conversation: Conversation, text: str, reading: ReplyReading, judged: review.Review
) -> Turn:
    """A reply that is sent back is saved too, and leaves its ref to the one that follows."""
    event = replace(event, ref=None) if judged.instruction else event
    believed = replace(reading, reports_done=reading.reports_done and not judged.finding)
    conversation, turn = exchange.add_reply(desk, event, conversation, text, believed)
    passed_on = replies.passed_on(text) if conversation.outside or conversation.flagged else []
    acts.add(desk.journal, turn.number, [*reading.acts, *passed_on], desk.meaning.reader)
    if judged.finding and judged.instruction:
        sent_back = [*conversation.sent_back, judged.finding.kind]
        conversation = replace(conversation, sent_back=sent_back, tried=judged.tried or conversation.tried)
    conversations.save(desk.journal, conversation)
    return turn


def _follow_up(
    desk: Desk, turn: Turn, request: Turn | None, reading: ReplyReading, amended: list[Act]
) -> list[a.Finding]:
    """What the reply says of reminders, and what it promises."""
    findings = amendments.apply(desk, turn, request, amended) or reminders.follow_reply(desk, turn, request)
    promised = promises.read(turn.text, request.text if request else "", reading.promise, reading.claim, desk.now)
    acts.add(desk.journal, turn.number, promised, desk.meaning.reader)
    return [*findings, *promised_work.apply(desk, turn, request, promised)]


def _review(
    desk: Desk,
    event: e.Reply,
    conversation: Conversation,
    request: Turn | None,
    text: str,
    reading: ReplyReading,
    amended: list[Act],
) -> review.Review:
    """A change to a reminder that is `amended` by this very reply needs no tool behind it."""
    in_private = request if request and request.private else None
    case = review.Case(
        text,
        reading,
        conversation,
        request,
        requests.read(desk.meaning, request.text) if request and reading.acts else Wants(),
        acted_on=bool(request and ACTED_ON.get(desk.journal) == request.number) or any(each.sure for each in amended),
        is_recap=bool(request and recovery.is_recap(desk, conversation, request)),
        recall=lambda: context.answer_to(desk, in_private) if in_private else "",
        thread=lambda: recovery.send_back(desk, event, conversation),
        skills=lambda: skills.names(desk) if in_private else [],
        deeds=lambda: claims.deeds_done(text),
    )
    return review.review(desk, case)
