"""Judging a reply before it goes out: let it pass, send it back, or deliver it marked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from yanli.acts.replies import (
    Claims,
    ClaimsFile,
    ClaimsNoted,
    GivesUp,
    LacksInformation,
    LostThread,
    PointsTo,
    Presents,
    ReplyReading,
    ReportsProgress,
    Stalls,
    Wants,
)
from yanli.answers import Finding
from yanli.conduct import attempts, evidence, lessons, refusals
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
    thread: Callable[[], str | None]  # what went before it
    skills: Callable[[], list[str]]
    deeds: Callable[[], list[tuple[str, str]]]  # the kinds of action that the reply claims, each with its words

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

    if refused and not case.is_recap and (action := refusals.claimed_anyway(made, case.deeds())):
        return _not_done(desk, case, action)
    if lost := reading.sure(LostThread):
        # Once for each message, so that a model which keeps asking cannot stall the turn.
        first = "asks_lost_context" not in earlier and len(earlier) < MOST_SEND_BACKS
        finding = Finding("asks_lost_context", desk.say("asks_lost_context"))
        thread = case.thread() if first and (lost[0].says_so or case.wants.resumes) else None
        return Review(finding, thread or (_memory_has_it(desk, case) if first and not made else None))
    does_not_know = reading.sure(LacksInformation) and not made
    if does_not_know and may_push and "gives_up" not in earlier and (told := _memory_has_it(desk, case)):
        return Review(Finding("gives_up", desk.say("gives_up", count=0)), told)
    if _gives_up(case, made):
        return Review() if refused else _giving_up(desk, case, made, may_push=may_push)
    if _stalls(case) and not made and may_push and "stalls" not in earlier:
        return Review(Finding("stalls", desk.say("stalls")), desk.say("carry_on", reply=shown))
    if _claims_work(case, made) and (doubt := _doubt(desk, case, made)):
        finding = Finding("claims_done", doubt)
        if may_push and "claims_done" not in earlier:
            return Review(finding, desk.say("verify", reply=shown, reason=doubt))
        return Review(finding, postscript=desk.say("unverified", reason=doubt))
    return Review()


def _not_done(desk: Desk, case: Case, refused: Action) -> Review:
    """The agent is to correct its reply, and is never pushed to get round the refusal."""
    reason, earlier = desk.say("was_refused", action=attempts.describe(refused)), case.conversation.sent_back
    finding = Finding("claims_done", reason)
    if len(earlier) < MOST_SEND_BACKS and "claims_done" not in earlier:
        return Review(finding, desk.say("correct_it", reply=quote(case.text, 200), reason=reason))
    return Review(finding, postscript=desk.say("unverified", reason=reason))


def _memory_has_it(desk: Desk, case: Case) -> str | None:
    known = case.recall() if case.wants.answer else ""
    return f"{desk.say('memory_has_it', reply=quote(case.text, 200))}\n{known}" if known else None


def _gives_up(case: Case, made: list[Action]) -> bool:
    """Work was asked for, and is handed back. To stop when told to is not that, and a guest's request is not pushed."""
    stopped = case.reading.sure(GivesUp)
    if not stopped or case.wants.stop or (case.request and case.request.sender == "guest"):
        return False
    if attempts.last_failure(made):
        return True
    if any(step.ok and step.kind == "edits" for step in steps.of(made)):  # and the owner is to try it
        return False
    return _asked_for_work(case) and any(act.hands_back for act in stopped)


def _asked_for_work(case: Case) -> bool:
    return not case.request or (case.request.sender == "owner" and case.wants.work and not case.wants.text)


def _giving_up(desk: Desk, case: Case, made: list[Action], *, may_push: bool) -> Review:
    count, pushed = len(attempts.approaches(made)), "gives_up" in case.conversation.sent_back
    finding = Finding("gives_up", desk.say("gives_up", count=count))
    enough = count >= desk.settings.approaches
    if may_push and not enough and (not pushed or count > case.conversation.tried):
        return Review(finding, _keep_trying(desk, case.text, made, case.skills()), tried=count)
    return Review(None if enough else finding, postscript=_tried(desk, made) if count and pushed else None)


def _stalls(case: Case) -> bool:
    if case.acted_on or case.wants.stop:
        return False
    stalls = case.reading.sure(Stalls)
    if all(act.advises for act in stalls) and (case.wants.answer or case.wants.how):
        return False
    return any((act.only and not act.advises) or _asked_for_work(case) for act in stalls)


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
    relays = not made and case.request and case.request.sender == "system"  # such as the result of a helper's work
    if relays or (made and made[-1].outcome == "called"):  # or we have not seen how it went
        return False
    return _orders_work(case) or any(claim.deed not in {"job", "by_itself"} for claim in reading.sure(Claims))


def _orders_work(case: Case) -> bool:
    return not case.request or case.wants.work or (case.is_task and not (case.wants.answer or case.wants.nothing))


def _is_the_writing_asked_for(reading: ReplyReading, wants: Wants, made: list[Action]) -> bool:
    """A translation, a draft or a review tells of work that is not the agent's."""
    if any(step.kind == "edits" for step in steps.of(made)):
        return False
    if wants.text:
        given = wants.gives_text and all(map(steps.only_looks, made))
        return given or (not reading.claims("done") and not reading.sure(ClaimsFile))
    saw_nothing = made and all(action.outcome != "ok" for action in made)
    return wants.account and not (saw_nothing or reading.claims_own_deed)


def _doubt(desk: Desk, case: Case, made: list[Action]) -> str | None:
    """Evidence belongs to its own request. But "is it done?" and "check it" are about the work before."""
    conversation, wants = case.conversation, case.wants
    earlier = actions.before_request(desk.journal, conversation.session, conversation.last_message, conversation.since)
    if not made and _needs_no_tool(desk, case, earlier):
        return None
    if all(map(steps.only_looks, made)):
        asks = (wants.answer or wants.account) and bool(made or not wants.work)
        saw = any(each.outcome == "ok" for each in made) and not case.reading.claims_own_deed
        goes_over_it = made and not case.reading.is_brief  # a long report on what it found may tell of earlier work
        looks_back = earlier and (goes_over_it or (wants.nothing and not case.reading.claims("done")))
        if looks_back or (saw and (asks or wants.nothing)):
            return None
        if asks:
            task = conversation.task or 0
            made, earlier = [*(each for each in earlier if each.outcome == "ok" or each.turn > task), *made], []
    return evidence.doubt(desk, case.reading, wants, made, earlier, case.request)


def _needs_no_tool(desk: Desk, case: Case, earlier: list[Action]) -> bool:
    """The work is in the reply itself, or Yanli did it: "Updated: rehearsal is on Thursday" answers a correction."""
    reading = case.reading
    if case.acted_on:
        return True
    if any(isinstance(act, Presents | ClaimsNoted) for act in reading.acts):
        touched = " ".join(each.text for each in earlier)
        unmade = any(PurePath(act.file).name not in touched for act in reading.sure(ClaimsFile))
        beyond_words = unmade or any(claim.own for claim in reading.claims("outward", "commit", "push"))
        return not (beyond_words and case.wants.work and not case.wants.answer)
    states = case.request and not case.is_task and not reading.claims("outward", "commit", "push")
    stated = facts.of_turn(desk.journal, case.conversation.last_message or 0) if states else []
    return any("draft_change" not in fact.kinds for fact in stated)
