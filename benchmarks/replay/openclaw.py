"""OpenClaw's transcripts as steps. They keep a turn's trigger and sender only in the text around the prompt."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.replay.steps import Json, Step, lines_of, object_in, parts_of, text_of

_TRIGGERS = {
    "cron": re.compile(r"^(?:\[[^\]\n]{0,60}\] )?\[cron:", re.MULTILINE),
    "memory": re.compile(r"^Pre-compaction memory flush", re.MULTILINE),
    "heartbeat": re.compile(
        r"^(?:Read HEARTBEAT\.md|\[OpenClaw heartbeat|A scheduled reminder has been|An async command you ran"
        r"|A scheduled cron event|Current time: |\[[^\]\n]{0,60}\] An async command the user)"
        r"|reply (?:with )?HEARTBEAT_OK\.?\Z",
        re.MULTILINE,
    ),
}
_SUBAGENT = re.compile(r"\[Subagent (?:Context|Task)\]")
_RELAYED = re.compile(
    r"\[System Message\]|\[Inter-session message\]|OpenClaw runtime context|\[Queued announce|Agent-to-agent announce"
    r"|A (?:background|subagent) task \".*\" just |A cron job \".*\" just ",
    re.DOTALL,
)
_NEW_SESSION = re.compile(r"A new session was started via")
_HOSTS_PROMPT = re.compile(
    r"Continue where you left off\. The previous model|You are running a boot check|\A\[System: [^\n]*\]\n\[message_id"
)
# What the host puts around a person's message. Its own events come first, as `System:` lines.
_ENVELOPE = re.compile(
    r"\[message_id:|\(untrusted metadata\)|^\[(?:[A-Za-z]+ )[^\]\n]*\d{4}-\d\d-\d\d \d\d:\d\d|^System: .* DM from ",
    re.MULTILINE,
)
_SENDER = re.compile(r'"sender_?id":\s*"?([^",\s]+)|^\[\w+ [^\]\n]{0,120}?\bid:([^\s\]]+)', re.MULTILINE)
_GROUP = re.compile(r'"is_group_chat":\s*true|"group_(?:subject|channel)"|^\[\w+ [^\]\n]{0,120}?\bid:-\d', re.MULTILINE)


def steps(file: Path) -> Iterator[Step]:
    lines = list(lines_of(file))
    opening = next((line for _, line in lines if line.get("type") == "session"), {})
    messages = (object_in(line.get("message")) for _, line in lines)
    prompts = [text_of(message.get("content")) for message in messages if message.get("role") == "user"]
    session = _key(str(opening.get("id") or file.stem), prompts)
    senders = Counter(sender(text) for text in prompts if _GROUP.search(text))
    owner = max(senders, key=senders.__getitem__, default="")  # of a group, taken to be whoever says most in it
    for place, line in lines:
        step = Step("prompt", place, session, str(opening.get("cwd") or ""))
        message = object_in(line.get("message"))
        role, text = message.get("role"), text_of(message.get("content"))
        if line.get("type") == "compaction":
            yield replace(step, kind="compaction")
        elif role == "user" and text.strip():
            if _NEW_SESSION.search(text[:300]):
                yield replace(step, kind="reset")
            yield _prompt(replace(step, text=text), message, owner)
        elif role == "assistant":
            yield from _answer(replace(step, text=text.strip()), message)
        elif role == "toolResult":
            result = replace(step, kind="result", call=str(message.get("toolCallId")), text=text)
            details = object_in(message.get("details"))
            yield replace(result, tool=str(message.get("toolName")), ok=not message.get("isError"), data=details)


def _key(id: str, prompts: list[str]) -> str:
    first = prompts[0] if prompts else ""
    if _TRIGGERS["cron"].search(first):
        return f"agent:main:cron:{id}"
    if _SUBAGENT.search(first):
        return f"agent:main:subagent:{id}"
    in_group = 2 * sum(bool(_GROUP.search(text)) for text in prompts) > len(prompts)
    return f"agent:main:chat:group:{id}" if in_group else f"agent:main:{id}"


def sender(text: str) -> str:
    found = _SENDER.search(text)
    return found[1] or found[2] if found else ""


def _prompt(step: Step, message: Json, groups_owner: str) -> Step:
    text = step.text
    if _NEW_SESSION.search(text[:300]):
        return replace(step, marks={"trigger": "user", "channel": "webchat"})
    trigger = next((name for name, pattern in _TRIGGERS.items() if pattern.search(text)), None)
    if trigger or (text.startswith("System") and not _ENVELOPE.search(text)):
        return replace(step, marks={"trigger": trigger or "heartbeat"})
    provenance = object_in(message.get("provenance")).get("kind", "external_user")
    if provenance != "external_user" or _RELAYED.search(text[:600]):
        return replace(step, marks={"trigger": "user", "inputProvenance": {"kind": "inter_session"}})
    typed = ":subagent:" not in step.session and not _HOSTS_PROMPT.search(text)
    if not (who_wrote := sender(text)):
        return replace(step, typed=typed, marks={"trigger": "user", "channel": "webchat"})
    in_group = bool(_GROUP.search(text))
    by_owner = not in_group or who_wrote == groups_owner  # the host lets only paired senders write directly
    who = "owner" if by_owner else who_wrote
    marks = {"trigger": "user", "channel": "chat", "senderId": who, "chatId": "group" if in_group else who}
    return replace(step, typed=typed and by_owner, marks=marks)


def _answer(step: Step, message: Json) -> Iterator[Step]:
    if message.get("stopReason") == "injected" or message.get("provider") in {"openclaw", "clawdbot"}:
        return  # the gateway's own words, or its copy of what it delivered
    if message.get("stopReason") in {"error", "aborted"}:
        yield replace(step, kind="interrupt", text="")
        return
    if step.text:
        yield replace(step, kind="reply", data=message)
    for part in parts_of(message.get("content"), "toolCall"):
        call = replace(step, kind="call", text="", call=str(part.get("id")), tool=str(part.get("name")))
        yield replace(call, data=object_in(part.get("arguments")))
