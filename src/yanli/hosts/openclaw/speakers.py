"""Who is speaking in an OpenClaw turn, and who will read the answer."""

import re
from dataclasses import dataclass

from yanli.events import Audience, Sender
from yanli.hosts import owners
from yanli.wire import Json

_GROUP = re.compile(r":(?:group|channel|room):")
_DIRECT = re.compile(r":(?:direct|dm):")
LOCAL_CHANNELS = {"", "webchat", "tui", "cli", "heartbeat", "cron"}


@dataclass(frozen=True)
class Speaker:
    sender: Sender
    audience: Audience

    @property
    def private(self) -> bool:
        return self.audience == "private" and self.sender != "guest"


def group_of(key: str) -> str | None:
    """Such as "telegram:-100". Its topics and threads, and each agent in it, have sessions of their own."""
    found = re.match(
        r"agent:[^:]+:([^:]+):(?:[^:]+:)?(?:group|channel|room):(.+?)(?::(?:topic|thread|sender):.*)?$", key
    )
    return f"{found[1]}:{found[2]}" if found else None


def sender_of(message: Json, ctx: Json) -> str:
    """Of a message from a channel. WeChat names nobody, but a direct chat has only one person in it."""
    direct = message.get("isGroup") is False and not _GROUP.search(str(ctx.get("sessionKey")))
    return str(message.get("senderId") or (direct and ctx.get("conversationId")) or "")


def is_turn_of(message: Json, ctx: Json, prompt: str) -> bool:
    """Whether a turn is the answer to this message. A job's or a heartbeat's never is, whatever chat it posts to."""
    if ctx.get("senderId") or str(ctx.get("channel") or "") in LOCAL_CHANNELS:
        same_sender = (message.get("senderId") or None) == ctx.get("senderId")
        return same_sender and bool(message.get("content")) and message["content"] in prompt
    chat, sender = (str(each or "").rpartition(":")[2].lower() for each in (ctx.get("chatId"), message.get("senderId")))
    same_chat = bool(sender) and message.get("channel") == ctx.get("channel") and chat == sender
    return same_chat and not _is_automatic(ctx) and (message.get("content") or "") in prompt


def _is_automatic(ctx: Json) -> bool:
    relayed = (ctx.get("inputProvenance") or {}).get("kind") not in {None, "external_user"}
    return relayed or ctx.get("trigger") not in {None, "user", "manual"} or ":hook:" in str(ctx.get("sessionKey"))


def of_turn(ctx: Json, named_owners: list[object], *, is_group: bool | None, parent_private: bool) -> Speaker:
    """`is_group` is what the channel said of this message, if it came through one. Doubt means shared."""
    key, channel, sender = (str(ctx.get(name) or "") for name in ("sessionKey", "channel", "senderId"))
    chat = str(ctx.get("chatId") or "").rpartition(":")[2]
    in_group = bool(is_group or _GROUP.search(key))
    if ":subagent:" in key:
        return Speaker("system", "private" if parent_private or ":subagent:yanli-" in key else "shared")
    automatic = _is_automatic(ctx)
    if channel in LOCAL_CHANNELS:
        private = not in_group and not _DIRECT.search(key)
        return Speaker("system" if automatic else "owner", "private" if private else "shared")
    if automatic or not sender:
        to_owner = not in_group and (not chat or owners.is_owner(channel, chat, named_owners))
        return Speaker("system", "private" if to_owner else "shared")
    direct = not in_group and (is_group is False or chat == sender or bool(_DIRECT.search(key)))
    is_owner = owners.is_owner(channel, sender, named_owners)
    return Speaker("owner" if is_owner else "guest", "private" if direct and is_owner else "shared")
