"""The hooks around a reply: measuring the context, judging the reply, and changing what goes out."""

import math

from yanli import events as e
from yanli import host_events as h
from yanli.hosts.openclaw.sessions import Replacement, Session, text_of
from yanli.hosts.records import at
from yanli.text import language_of
from yanli.wire import Json
from yanli.wording import say


def measure(session: Session, payload: Json, request: Json) -> None:
    """The last call's tokens are the context's size. The turn's `usage` adds up all of its calls."""
    session.window = payload.get("contextTokenBudget") or request["ctx"].get("contextTokenBudget") or session.window
    tokens = at(payload, "lastAssistant", "usage", "totalTokens")
    known = all(isinstance(number, int | float) and 0 < number < math.inf for number in (tokens, session.window))
    # In a conversation's first turn the window is told only after the reply has been judged.
    too_early = not session.window and request["event"] != "llm_output"
    session.context_used = tokens / session.window if known else None if too_early else -1


def finalize(session: Session, payload: Json, request: Json) -> Json | None:
    measure(session, payload, request)
    text = payload.get("lastAssistantMessage") or text_of(payload.get("lastAssistant"))
    answer = session.handle(e.Reply, text, ref=request["ctx"].get("runId"), context_used=session.context_used)
    language = language_of(text)
    session.judged = True
    session.replace_reply(Replacement(answer.text) if answer.text else None)
    if answer.verdict == "redirect":
        told = say("kept_from_group", language, reason=answer.findings[-1].reason, text=answer.text or text)
        session.handle(h.TellOwner, "security", told)
        session.replace_reply(Replacement(say("answered_in_private", language)))
    if answer.verdict != "revise":
        return None
    session.replace_reply(Replacement(say("still_working", language), answer.instruction))
    retry = {"instruction": answer.instruction, "idempotencyKey": f"yanli-{session.run}", "maxAttempts": 3}
    return {"result": {"action": "revise", "reason": answer.findings[0].reason, "retry": retry}}


def end(session: Session, payload: Json, request: Json) -> None:
    """Some runners have no finalize hook."""
    session.running = False
    if not session.judged and payload.get("success") and text_of(payload.get("lastAssistant")):
        finalize(session, payload, request)


def sending(session: Session, payload: Json, request: Json) -> Json | None:
    """After `exec` or `write` the host ignores a send-back. So the reply is held back here, and a new run begun.

    A reply may go out in pieces, which share a `delivery`. The first takes the replacement, and the rest are dropped.
    """
    delivery = payload.get("delivery")
    if delivery in session.replaced:
        return {"result": ""}
    run = payload["runId"] if payload.get("runId") in session.replacements.keys() - {None} else session.run
    if not (replacement := session.replacements.get(run)):
        return None
    session.replacements[run] = None
    if delivery:
        session.replaced.append(delivery)
    return {"result": replacement.text, "again": replacement.again}
