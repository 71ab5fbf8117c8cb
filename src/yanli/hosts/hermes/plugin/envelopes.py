"""Taking off what Hermes wrapped around a message. This goes by its fixed wording, and reads no prose."""

import re
from typing import Any

from agent.skill_commands import extract_user_instruction_from_skill_message

# What others wrote may hold a forged ending, so each of these runs to the last one.
_ADDED = re.compile(
    r'\A\[Replying to(?: your previous message)?: "[\s\S]{0,500}"\]\n\n'
    r"|^\[The user (?:sent|attached) an image[\s\S]*image_url: .*\]$"
    r"|^\[(?:The user sent an? |Triggering message id|Image attached|voice message could not).*\]$",
    re.MULTILINE,
)
_ATTACHED = re.compile(r"\n--- (?:Attached Context|Context Warnings) ---\n")
_AUTOMATIC = re.compile(
    r"\[(?:IMPORTANT: (?!The \".{1,200}\" skill is auto-loaded)|ASYNC DELEGATION|System(?: note)?: |kanban"
    r"|Continuing toward your standing goal|Session was just handed off)"
)
# Nothing marks where a file's or a skill's text ends and the sender's begins.
_INLINED = re.compile(r"^\[(?:Content of .*\]:$|IMPORTANT: The \")", re.MULTILINE)


def text_of(content: Any) -> str:
    if isinstance(content, list):
        return "\n".join(part.get("text") or "" for part in content if isinstance(part, dict))
    return str(content or "")


def unwrap(content: Any, event: Any, name: str) -> tuple[str, bool]:
    """What the sender typed or said, and whether Hermes began this turn by itself.

    `event` is the gateway's, if this turn has one. Others' words stay as a quotation, which states no fact.
    """
    text = extract_user_instruction_from_skill_message(text_of(content)) or ""
    if _AUTOMATIC.match(text):
        return _quoted(text), True
    if _INLINED.search(text) or getattr(event and event.raw_message, "forward_origin", None):
        return _quoted(text), False
    if history := getattr(event, "channel_context", None):
        text = text.replace(f"{history}\n\n[New message]\n", "", 1)
    own, *attached = _ATTACHED.split(text, maxsplit=1)
    # With others' words on both sides, either may have forged the place where the sender's begin or end.
    if "\n[New message]\n" in own or (attached and own.startswith(("[Replying to", "[The user"))):
        return _quoted(text), False
    text = _ADDED.sub("", own).strip().removeprefix(f"[{name}] ")
    if event and event.message_type.value == "voice":
        text = re.sub(r'\A"(.*)"$', r"\1", text, flags=re.MULTILINE)
    return text, False


def summary_in(history: list[dict[str, Any]]) -> int:
    """A number that changes with each compaction, for which Hermes has no hook. 0 before the first."""
    texts = (text_of(message.get("content")) for message in history if message.get("role") != "tool")
    return sum(hash(text[text.index(mark) :]) for text in texts if (mark := "[CONTEXT COMPACTION") in text)


def _quoted(text: str) -> str:
    return "\n".join(f"> {line}" for line in text.splitlines())
