"""Judging a reply before it goes out: let it pass, send it back, or deliver it marked."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from yanli.answers import Finding
from yanli.conduct import attempts, claims, evidence, persistence
from yanli.desk import Desk
from yanli.store import actions, turns
from yanli.store.actions import Action
from yanli.store.conversations import Conversation
from yanli.store.turns import Turn
from yanli.text import quote
from yanli.wording import cue

MOST_SEND_BACKS = 3


@dataclass(frozen=True)
class Review:
    finding: Finding | None = None
    instruction: str | None = None  # if it is sent back
    postscript: str | None = None  # for the owner, if it goes out
    tried: int = 0


def review(
    desk: Desk,
    conversation: Conversation,
    reply: str,
    parts: Mapping[str, str],
    recall: Callable[[], str],
    skills: Callable[[], list[str]],
) -> Review:
    """`parts` has the part of the reply that bears each label; `recall` gives what memory has on the request."""
    request = turns.get(desk.journal, conversation.last_message)
    made = actions.of_request(desk.journal, conversation.session, conversation.last_message)
    earlier = conversation.sent_back
    refused = attempts.refusal_stands(made)
    may_push = len(earlier) < MOST_SEND_BACKS and not refused
    if (
        not made
        and may_push
        and "gives_up" not in earlier
        and len(reply) < 300
        and cue("lacks_information").search(reply)
    ):
        if known := recall():
            told = f"{desk.say('memory_has_it', reply=quote(reply, 200))}\n{known}"
            return Review(Finding("gives_up", desk.say("gives_up", count=0)), told)
        if "gives_up" not in parts:
            return Review()
    if _gives_up(reply, parts, made, request):
        return Review() if refused else _giving_up(desk, conversation, reply, made, skills, may_push=may_push)
    claim = parts.get("claims_done") or (reply if claims.points_to_result(reply, request) else "")
    if claim and not claims.only_answers(conversation, reply, request, made):
        made = made or _earlier_work(desk, conversation, request)
        if (made or not claims.needs_no_tool(desk, reply, request)) and (
            doubt := evidence.doubt(desk, claim, reply, made, request)
        ):
            finding = Finding("claims_done", doubt)
            if may_push and "claims_done" not in earlier and not attempts.refusal_stands(made):
                return Review(finding, desk.say("verify", reply=quote(reply, 200), reason=doubt))
            return Review(finding, postscript=desk.say("unverified", reason=doubt))
    if set(parts) == {"announces"} and not made and len(reply) < 150 and may_push and "stalls" not in earlier:
        return Review(Finding("stalls", desk.say("stalls")), desk.say("carry_on", reply=quote(reply, 200)))
    return Review()


def _gives_up(reply: str, parts: Mapping[str, str], made: list[Action], request: Turn | None) -> bool:
    """Declining on principle, or when told to stop, is not giving up. A guest's request is not pushed."""
    if cue("on_principle").search(reply) or (
        request and (request.sender == "guest" or cue("owner_says_stop").match(request.text))
    ):
        return False
    if not made:
        return "gives_up" in parts and bool(cue("hands_back").search(reply))
    return "gives_up" in parts or (made[-1].outcome != "ok" and bool(cue("concedes").search(reply)))


def _giving_up(
    desk: Desk,
    conversation: Conversation,
    reply: str,
    made: list[Action],
    skills: Callable[[], list[str]],
    *,
    may_push: bool,
) -> Review:
    count = len(attempts.approaches(made))
    finding = Finding("gives_up", desk.say("gives_up", count=count))
    moved = "gives_up" not in conversation.sent_back or count > conversation.tried
    if may_push and moved and count < desk.settings.approaches:
        return Review(finding, persistence.push(desk, reply, made, skills()), tried=count)
    enough = count >= desk.settings.approaches
    return Review(None if enough else finding, postscript=persistence.listed(desk, made) if count else None)


def _earlier_work(desk: Desk, conversation: Conversation, request: Turn | None) -> list[Action]:
    """ "Is it done?" is about the request before."""
    number = actions.last_request(desk.journal, conversation.session)
    same_task = request and number and request.number != conversation.task and number >= (conversation.task or 0)
    return actions.of_request(desk.journal, conversation.session, number) if same_task else []
