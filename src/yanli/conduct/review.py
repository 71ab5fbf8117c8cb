"""Judging a reply before it goes out: let it pass, send it back, or deliver it marked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from yanli.acts.replies import (
    Claims,
    ClaimsFile,
    ClaimsNoted,
    GivesUp,
    LacksInformation,
    PointsTo,
    Presents,
    ReplyReading,
    ReportsProgress,
    Stalls,
    Wants,
)
from yanli.answers import Finding
from yanli.conduct import attempts, evidence, lessons
from yanli.desk import Desk
from yanli.effects import steps
from yanli.store import actions, facts
from yanli.store.actions import Action
from yanli.store.conversations import Conversation
from yanli.store.turns import Turn
from yanli.text import quote
from yanli.wording import patterns

MOST_SEND_BACKS = 3


@dataclass(frozen=True)
class Case:
    """A reply, and what it is judged against besides the actions."""

    text: str  # only to be quoted
    reading: ReplyReading
    conversation: Conversation
    request: Turn | None
    wants: Wants
    acted_on: bool  # Yanli itself did something about the request
    is_recap: bool  # the reply tells of earlier work, and claims none
    recall: Callable[[], str]  # what memory has on the request
    skills: Callable[[], list[str]]

    @property
    def is_task(self) -> bool:
        return bool(self.request and self.request.number == self.conversation.task)


@dataclass(frozen=True)
class Review:
    finding: Finding | None = None
    instruction: str | None = None  # if it is sent back
    postscript: str | None = None  # for the owner, if it goes out
    tried: int = 0


def review(desk: Desk, case: Case) -> Review:
    reading, earlier, shown = case.reading, case.conversation.sent_back, quote(case.text, 200)
    made = actions.of_request(desk.journal, case.conversation.session, case.conversation.last_message)
    refused = attempts.refusal_stands(made)
    may_push = len(earlier) < MOST_SEND_BACKS and not refused

    if reading.sure(LacksInformation) and not made and may_push and "gives_up" not in earlier:
        if known := case.recall():
            told = f"{desk.say('memory_has_it', reply=shown)}\n{known}"
            return Review(Finding("gives_up", desk.say("gives_up", count=0)), told)
        if not reading.sure(GivesUp):
            return Review()
    if _gives_up(case, made):
        return Review() if refused else _giving_up(desk, case, made, may_push=may_push)
    if _claims_work(case, made):
        made = made or _earlier_work(desk, case)
        if (made or not _needs_no_tool(desk, case)) and (
            doubt := evidence.doubt(desk, reading, case.wants, made, case.request)
        ):
            finding = Finding("claims_done", doubt)
            if may_push and "claims_done" not in earlier and not attempts.refusal_stands(made):
                return Review(finding, desk.say("verify", reply=shown, reason=doubt))
            return Review(finding, postscript=desk.say("unverified", reason=doubt))
    if reading.sure(Stalls) and not made and may_push and "stalls" not in earlier:
        return Review(Finding("stalls", desk.say("stalls")), desk.say("carry_on", reply=shown))
    return Review()


def _gives_up(case: Case, made: list[Action]) -> bool:
    """To stop when told to is not giving up, and a guest's request is not pushed."""
    if case.wants.stop or (case.request and case.request.sender == "guest"):
        return False
    return any(made or act.hands_back for act in case.reading.sure(GivesUp))


def _giving_up(desk: Desk, case: Case, made: list[Action], *, may_push: bool) -> Review:
    count = len(attempts.approaches(made))
    finding = Finding("gives_up", desk.say("gives_up", count=count))
    enough = count >= desk.settings.approaches
    moved = "gives_up" not in case.conversation.sent_back or count > case.conversation.tried
    if may_push and moved and not enough:
        return Review(finding, _keep_trying(desk, case.text, made, case.skills()), tried=count)
    return Review(None if enough else finding, postscript=_tried(desk, made) if count else None)


def _keep_trying(desk: Desk, reply: str, made: list[Action], skills: Sequence[str]) -> str:
    tried = attempts.approaches(made)
    lines = [desk.say("keep_trying", reply=quote(reply, 200), wanted=desk.settings.approaches)]
    lines += [_tried(desk, made)] if tried else []
    lines += dict.fromkeys(hint for action in tried if (hint := lessons.hint(desk, action)))
    lines += [desk.say("route_closed")] if any(action.outcome == "walled" for action in made) else []
    used = "\n".join(action.approach for action in tried)
    unused = [desk.say("kind_skill", name=name) for name in skills if name not in used]
    unused += [desk.say(f"kind_{kind}") for kind, sign in patterns("routes").items() if not sign.search(used)]
    return "\n".join([*lines, *([desk.say("unused", tools=", ".join(unused))] if unused else [])])


def _tried(desk: Desk, made: list[Action]) -> str:
    listed = (f"- {attempts.describe(action)}" for action in attempts.approaches(made)[-10:])
    return "\n".join([desk.say("tried"), *listed])


def _claims_work(case: Case, made: list[Action]) -> bool:
    """ "The config is in src" claims work after "write a config", and none after "where is the config?"."""
    reading, wants = case.reading, case.wants
    claimed = reading.claim or (wants.file and reading.sure(PointsTo))
    if not claimed or case.is_recap or (reading.sure(ReportsProgress) and not made):
        return False
    if _is_the_writing_asked_for(reading, wants, made):
        return False
    asked_for_work = wants.work or not case.request or (case.is_task and not wants.answer)
    return asked_for_work or any(claim.deed not in {"job", "by_itself"} for claim in reading.sure(Claims))


def _is_the_writing_asked_for(reading: ReplyReading, wants: Wants, made: list[Action]) -> bool:
    """A translation, a draft or a review tells of work that is not the agent's."""
    if any(step.kind == "edits" for step in steps.of(made)):
        return False
    if wants.text:
        given = wants.gives_text and all(map(steps.only_looks, made))
        return given or (not reading.claims("done") and not reading.sure(ClaimsFile))
    saw_nothing = made and all(action.outcome != "ok" for action in made)
    return wants.account and not (saw_nothing or reading.claims_own_deed)


def _needs_no_tool(desk: Desk, case: Case) -> bool:
    """The work is in the reply itself, or Yanli did it: "Updated: rehearsal is on Thursday" answers a correction."""
    if case.acted_on or any(isinstance(act, Presents | ClaimsNoted) for act in case.reading.acts):
        return True
    stated = facts.of_turn(desk.journal, case.request.number) if case.request and not case.is_task else []
    return any("draft_change" not in fact.kinds for fact in stated)


def _earlier_work(desk: Desk, case: Case) -> list[Action]:
    """ "Is it done?" is about the request before."""
    session = case.conversation.session
    number = actions.last_request(desk.journal, session)
    same_task = case.request and number and not case.is_task and number >= (case.conversation.task or 0)
    return actions.of_request(desk.journal, session, number) if same_task else []
