"""Whether a reply claims work at all, and what its clauses say of it."""

import re

from yanli.conduct import attempts, steps
from yanli.desk import Desk
from yanli.store import conversations, facts
from yanli.store.actions import Action
from yanli.store.conversations import Conversation
from yanli.store.turns import Turn
from yanli.wording import cue

_MOST_READ = 6000


def points_to_result(reply: str, request: Turn | None) -> bool:
    """To say no more than where a thing is, when asked to make it, is to claim that it is made."""
    if not request or len(reply) > 200 or not cue("asks_to_make").search(request.brief):
        return False
    return bool(asserted(reply, "says_where")) and not re.search("[?？]", reply)


def only_answers(conversation: Conversation, reply: str, request: Turn | None, made: list[Action]) -> bool:
    """ "The config is in src" claims work after "write a config", and none after "where is the config?"."""
    if not made and cue("under_way").search(reply):
        return True
    if request and _is_the_writing_asked_for(reply, request, made):
        return True
    if not request or cue("tells_of_change").search(reply):
        return False
    return conversation.task != request.number or bool(cue("question").search(request.brief))


def _is_the_writing_asked_for(reply: str, request: Turn, made: list[Action]) -> bool:
    """A translation, a draft or a review tells of work that is not the agent's."""
    order, *material = cue("material").split(request.text[:600].strip(), maxsplit=1)
    if material and not (cue("asks_for_text").search(order) or cue("asks_for_account").search(order)):
        order = cue("quotation").sub(" ", request.text[:600]).strip().rpartition("\n")[2]  # the text came first
    if cue("asks_for_deed").search(order) or any(step.kind == "edits" for step in steps.of(made)):
        return False
    if cue("asks_for_text").search(order) and not cue("names_code").search(order):
        given = any(map(str.strip, material)) and all(map(attempts.only_looks, made))
        return given or not (cue("about_the_text").search(reply) or cue("done").match(reply))
    saw_nothing = made and all(each.outcome != "ok" for each in made)
    return bool(cue("asks_for_account").search(order)) and not (saw_nothing or cue("own_change").search(reply))


def needs_no_tool(desk: Desk, reply: str, request: Turn | None) -> bool:
    """The work is in the reply itself, or Yanli did it."""
    if cue("presents_writing").search(reply) or cue("claims_saved").search(reply):
        return True
    if not request:
        return False
    # "Updated: rehearsal is on Thursday" acknowledges a correction, and "Cancelled" an answer to a notice.
    return bool(desk.journal.get("acted on") == request.number or _only_informs(desk, request))


def _only_informs(desk: Desk, request: Turn) -> bool:
    is_task = conversations.get(desk.journal, request.session).task == request.number
    return not is_task and any("draft_change" not in fact.kinds for fact in facts.of_turn(desk.journal, request.number))


def asserted(text: str, *names: str) -> list[str]:
    """The clauses that match one of these cues, and neither deny it nor tell of a failure."""
    return [each for each in _clauses(text) if _asserts(each, *names)]


def reports_failure(reply: str) -> bool:
    """It tells of a failure, and does not go on to say that all is well."""
    for clause in reversed(_clauses(reply)):
        if _tells_of_failure(clause):
            return bool(cue("failure_remains").search(clause)) or not asserted(reply, "claims_working")
        mended = _asserts(clause, "claims_working", "claims_build", "claims_tests", "recovers")
        if mended and not cue("only_some").search(clause):
            break
    return False


def claims_every_test(text: str) -> bool:
    return any(not cue("only_some").search(each) for each in asserted(text, "claims_tests"))


def _clauses(text: str) -> list[str]:
    ends = text if len(text) <= _MOST_READ else f"{text[: _MOST_READ // 2]}\n{text[-_MOST_READ // 2 :]}"
    return [clause for each in cue("reply_clause_end").split(ends) if (clause := each.strip(" *-`✅")[:300])]


def _asserts(clause: str, *names: str) -> bool:
    matches = any(cue(name).search(clause) for name in names)
    return matches and not cue("not_claimed").search(clause) and not _tells_of_failure(clause)


def _tells_of_failure(clause: str) -> bool:
    return bool(cue("tells_of_failure").search(clause)) and not cue("failure_is_past").search(clause)
