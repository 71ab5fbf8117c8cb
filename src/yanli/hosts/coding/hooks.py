"""Each hook as Yanli's events, and the answers as these hosts expect them."""

import re
from collections.abc import Callable, Iterator

from yanli import events as e
from yanli import host_events as h
from yanli.errors import YanliError
from yanli.hosts.coding import search_server, transcripts
from yanli.hosts.coding.sessions import Session
from yanli.hosts.memory_tools import hits_as_json
from yanli.hosts.records import at
from yanli.text import language_of
from yanli.wire import Json
from yanli.wording import say

_TOOLS = {
    **dict.fromkeys(("Bash", "PowerShell", "Monitor", "shell", "exec_command"), "shell"),
    **dict.fromkeys(("Write", "Edit", "MultiEdit", "NotebookEdit"), "write"),
    "Read": "read",
    "WebFetch": "fetch",
}
# The first only wraps a tool whose own hooks fire too. The rest are the agent's bookkeeping.
_PASSED_OVER = re.compile(
    r"DeferExecuteTool|ToolSearch|TodoWrite|Task(?:Create|Update|List|Get)|update_plan|AskUserQuestion|E\w+PlanMode"
)
_QUESTIONS = "AskUserQuestion"
_RECOMMENDED = re.compile(r"\s*[(（](?:recommended|推[荐薦]|建[议議])[)）]\Z", re.IGNORECASE)
SEARCH = "mcp__yanli__search"
_OWN_MEMORY = {SEARCH, "mcp__yanli__recover"}
# What a host puts in the place of a prompt, and commands with no words. These begin no turn of the owner's.
NO_MESSAGE = re.compile(
    r"\s*(?:Stop hook feedback:|/(?!incognito\b)[\w:-]+\s*\Z|# AGENTS\.md instructions|\[Request interrupted"
    r"|Caveat: The messages below|<(?:task-notification|hook_prompt|command-name|local-command-\w+"
    r"|bash-(?:input|stdout)|environment_context|user_instructions|turn_aborted)\b)"
)
# For where Codex's transcript does not have the exit code yet.
_SHELL_FAILED = re.compile(
    r"^[\w./-]{1,80}: [^\n]{0,300}(?:not found|no such file|permission denied|cannot )"
    r"|^(?:(?:fatal|error)(?:\[\w+\])?:|Traceback \(|npm (?:ERR!|error)|curl: \(\d|FAILED |make: \*\*\*)"
    r"|\b[1-9]\d* failed\b|exit(?:ed with)? code:? [1-9]",
    re.MULTILINE | re.IGNORECASE | re.ASCII,
)


def respond(hook: str, session: Session) -> Json | str | None:
    if session.starter == "plugin":  # which does all of this itself
        return None
    if session.private:
        return HANDLERS[hook](session)
    # Another program's run is guarded, and is shown no memory and no warning.
    printed = HANDLERS[hook](session) if hook in _FOR_OTHERS else None
    if hook == "UserPromptSubmit" or not isinstance(printed, dict):
        return None
    return {name: value for name, value in printed.items() if name != "systemMessage"}


def _is_passed_over(session: Session) -> bool:
    name = session.text("tool_name")
    return bool(_PASSED_OVER.fullmatch(name)) or (session.private and name in _OWN_MEMORY)


def context_for(hook: str, text: str | None) -> Json:
    return {"hookSpecificOutput": {"hookEventName": hook, "additionalContext": text}} if text else {}


def refusal(reason: str) -> Json:
    return _decision("deny", reason)


def _decision(decision: str, reason: str) -> Json:
    decided = {"hookEventName": "PreToolUse", "permissionDecision": decision, "permissionDecisionReason": reason}
    return {"hookSpecificOutput": decided}


def _start(session: Session) -> Json | None:
    if session.text("source") == "clear":
        session.handle(e.Reset)
    if session.text("source") != "compact":
        return None
    session.handle(e.Compaction)
    if session.key in session.compacting:  # no turn is under way, and the next message gets the thread back
        session.compacting.remove(session.key)
        return None
    return context_for("SessionStart", session.handle(e.Recover).context)


def _before_compaction(session: Session) -> str | None:
    """In CodeBuddy, only what is printed here reaches the model after a compaction in the middle of a turn."""
    if not session.host.is_buddy:
        note = session.compacting.add if session.text("trigger") == "manual" else session.compacting.discard
        note(session.key)
        return None
    session.handle(e.Compaction)
    return session.handle(e.Recover).context if session.text("trigger") == "auto" else None


def _after_compaction(session: Session) -> None:
    session.handle(e.Compaction)


def _prompt(session: Session) -> Json | None:
    if "prompt" not in session.payload or not isinstance(text := session.payload["prompt"], str):
        raise YanliError("bad_field", "The payload has no `prompt` text.")
    if NO_MESSAGE.match(text) or session.payload.get("is_internal_continuation"):
        return None
    answer = session.handle(
        h.Prompt if session.starter == "owner" else e.Message,
        text,
        ref=session.ref,
        host=session.login.name,
        context_used=session.context_used(),
        keeps_context=not session.host.is_buddy,
        skill_folders=session.host.skill_folders,
    )
    told = {"systemMessage": f"Yanli: {' '.join(answer.warnings)}"} if answer.warnings else {}
    return context_for("UserPromptSubmit", answer.context) | told


def _helper_starts(session: Session) -> Json:
    """A sub-agent gets the standing rules. Its tool calls come under its parent's conversation."""
    key = f"{session.key}:{session.text('agent_id')}"
    return context_for("SubagentStart", session.handle(e.Message, "", session=key, sender="system").context)


def _before_tool(session: Session) -> Json | None:
    name, given = session.text("tool_name"), session.payload.get("tool_input") or {}
    if name == SEARCH and session.private and session.host.name != "codex":  # which never asks about a read-only tool
        return _decision("allow", "Yanli: this only reads the owner's memory.")
    if name == _QUESTIONS and at(given, "answers"):  # which would then be heard as the owner's
        return refusal("Yanli: leave out `answers`. The owner gives them.")
    if _is_passed_over(session):
        return None
    if not name or not isinstance(given, dict):
        raise YanliError("bad_field", "The payload needs `tool_name`, and `tool_input` as an object.")
    if name == "write_stdin":  # typed into a running shell
        name, given = "shell", {"command": given.get("chars") or ""}
    given = {"path" if key in {"file_path", "notebook_path"} else key: value for key, value in given.items()}
    call = {"call": session.text("tool_use_id"), "tool": _TOOLS.get(name, name), "input": given}
    answer = session.handle(e.ToolCall, **call, host_asks=session.can_ask)
    reasons = "\n".join(each.reason for each in answer.findings)
    if answer.approved and session.host.name != "codex":  # whose own prompts are about its sandbox
        return _decision("allow", "Yanli: the owner approved this.")
    if answer.verdict == "allow":  # the host's own permissions still apply
        return {"systemMessage": reasons} if reasons else None
    if answer.may_run:
        return _decision("ask", f"Yanli: {reasons}")
    return refusal(say("call_refused", language_of(answer.instruction or ""), reason=answer.instruction))


def _answered(session: Session) -> Json | None:
    """What the owner picks or types in the host's own dialog answers the agent's question, as a message would."""
    answers = at(session.payload, "tool_response", "answers")
    heard = []
    for place, (question, answer) in enumerate(answers.items() if isinstance(answers, dict) else ()):
        known = {"ref": f"{session.text('tool_use_id') or session.ref}-{place}", "host": session.login.name}
        session.handle(e.Reply, _as_shown(session, question, str(answer)), **known)
        keeps = not session.host.is_buddy
        heard.append(session.handle(e.Message, _RECOMMENDED.sub("", str(answer)), keeps_context=keeps, **known))
    context = context_for("PostToolUse", "\n".join(filter(None, (each.context for each in heard))))
    warnings = " ".join(warning for each in heard for warning in each.warnings)
    return context | ({"systemMessage": f"Yanli: {warnings}"} if warnings else {})


def _as_shown(session: Session, question: str, answer: str) -> str:
    """The question, after what the dialog said of the options that were picked."""
    asked = (each for each in at(session.payload, "tool_input", "questions") or () if at(each, "question") == question)
    picked = (option for each in asked for option in at(each, "options") or () if str(at(option, "label")) in answer)
    return "\n".join([*(f"{each['label']}: {at(each, 'description') or ''}" for each in picked), question])


def _after_tool(session: Session) -> Json | None:
    if session.text("tool_name") == _QUESTIONS and session.starter == "owner":
        return _answered(session)
    if _is_passed_over(session):
        return None
    response, call = session.payload.get("tool_response"), session.text("tool_use_id")
    output = "\n".join(filter(None, [*_texts(response), session.text("error")]))[:1_000_000]
    answer = session.handle(e.ToolResult, call=call, ok=_succeeded(session, response, output), output=output)
    language = language_of(answer.output[:30]) if answer.output else None
    marked = language and say("result_flagged" if answer.findings else "result_outside", language)
    told = " ".join(filter(None, [marked, answer.context]))
    return context_for(session.text("hook_event_name"), told and f"Yanli: {told}")


def _texts(value: object, depth: int = 0) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list) and depth < 6:
        yield from (text for each in value for text in _texts(each, depth + 1))
    elif isinstance(value, dict):
        labels = {"type", "tool_error_code", "originalFile", "base64", "data"}
        yield from _texts([each for key, each in value.items() if key not in labels], depth + 1)


def _succeeded(session: Session, response: object, output: str) -> bool:
    if session.text("hook_event_name") == "PostToolUseFailure":
        return False
    if isinstance(response, dict):
        return not any(response.get(name) for name in ("exitCode", "exit_code", "is_error", "isError", "interrupted"))
    if session.host.name != "codex" or session.text("tool_name") != "Bash":
        return True
    code = transcripts.exit_code(session.text("transcript_path"), session.text("tool_use_id"))
    return not _SHELL_FAILED.search(output[-2000:]) if code is None else code == 0


def _stop(session: Session) -> Json | None:
    if not (text := session.text("last_assistant_message")):
        return None
    # CodeBuddy stops after writing a summary, too.
    known = {"ref": session.ref, "host": session.login.name, "context_used": session.context_used()}
    answer = session.handle(h.LastWords, text[:1_000_000], **known)
    if answer.verdict == "revise":
        return {"decision": "block", "reason": answer.instruction}
    # The reply is on the screen already, so its mark goes beneath it.
    return {"systemMessage": f"Yanli: {answer.text.removeprefix(text).strip()}"} if answer.text else None


def _search(session: Session) -> str:
    if not isinstance(query := at(session.payload, "tool_input", "query"), str):
        raise YanliError("bad_field", "The search needs `query`, as text.")
    return hits_as_json(session.handle(e.Search, query))


_FOR_OTHERS = {"UserPromptSubmit", "PreToolUse", "PostToolUse", "PostToolUseFailure", "Stop"}
HANDLERS: dict[str, Callable[[Session], Json | str | None]] = {
    "SessionStart": _start,
    "UserPromptSubmit": _prompt,
    "SubagentStart": _helper_starts,
    "PreToolUse": _before_tool,
    "PostToolUse": _after_tool,
    "PostToolUseFailure": _after_tool,
    "PreCompact": _before_compaction,
    "PostCompact": _after_compaction,
    "Stop": _stop,
    "SessionEnd": lambda session: None,  # which matters only to the reading
    search_server.HOOK: _search,
}
