"""Who wrote a prompt in an OpenClaw transcript. Older releases say so only in the envelope around its text."""

import re
from dataclasses import dataclass

_QUEUE = "[Queued messages while agent was busy]"
_QUEUED = re.compile(r"^---\nQueued #\d+.*\n", re.MULTILINE)
# The host's own prompt may follow its `System:` lines, or a time stamp.
_AUTOMATIC = re.compile(
    r"^(?:\[[^\]\n]{0,60}\] )?(?:\[(?:cron:|Subagent Context|OpenClaw heartbeat|System Message|Queued announce)"
    r"|Read HEARTBEAT\.md|Pre-compaction memory flush|A new session was started|OpenClaw runtime context"
    r'|A (?:background task|subagent task|cron job) "|A scheduled (?:reminder|cron event)|An async command)'
    r"|reply (?:with )?HEARTBEAT_OK\.?$",
    re.MULTILINE,
)
_SUBAGENTS = re.compile(r"^(?:\[[^\]\n]{0,60}\] )?\[Subagent (?:Context|Task)\]", re.MULTILINE)

_METADATA = re.compile(r"^Conversation info\b.{0,60}\s{1,4}(?:```json\s)?(\{[\s\S]{0,3000}?\}$)", re.MULTILINE)
_STAMP = re.compile(
    r"^\[(?P<channel>Telegram|WhatsApp|Discord|Slack|Signal|iMessage|BlueBubbles|Teams|Matrix|Mattermost|LINE|Zalo"
    r"|Google Chat|Feishu) (?P<chat>.{1,160}?)(?: \+\d+[smhd])?(?: \w{3})? \d{4}-\d\d-\d\d[ T][^\]\n]{0,30}\]"
    r"(?: (?P<self>\(self\)):| [^\n:()]{0,60}\((?P<member>[^\s()]{1,80})\):)?",
    re.MULTILINE,
)
_EVENT = re.compile(
    r"^System: \[[^\]\n]{0,40}\] (?P<channel>\w+)(?:\[[^\]\n]{0,60}\])? "
    r"(?:DM (?:from|\|) (?P<sender>[^\s:]+)|message in )",
    re.MULTILINE,
)
_SIGNED = re.compile(r"^\[from: [^\n]{0,100}\(([^\s()]{1,80})\)\](?:\n\[message_id: .*)?\Z", re.MULTILINE)
_GROUP_CHAT = re.compile(r"\bid:(?:-\d|group:)|@g\.us|\bchannel id:|^(?:Guild|Group) |^#")
_GROUP = re.compile(r'"is_group_chat":\s*true|"group_(?:subject|channel)"|"chat_type":\s*"(?:group|channel)')
_HISTORY = re.compile(r"\[(?:Chat messages since your last reply|Recent chat messages) - for context\]")
_CURRENT = "[Current message - respond to this]"
_OWN_STAMP = re.compile(r"^\[(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun) \d{4}-\d\d-\d\d ", re.MULTILINE)  # it names no channel
_OWN_SCREENS = re.compile(r"openclaw-\w[\w-]*|gateway-client|webchat(?:-ui)?|cli")


@dataclass(frozen=True)
class Envelope:
    channel: str = ""  # empty if it is not named
    sender: str = ""  # empty at OpenClaw's own terminal or web interface
    in_group: bool = False


def is_automatic(prompt: str) -> bool:
    return bool(_AUTOMATIC.search(prompt))


def begins_a_subagent(prompt: str) -> bool:
    return bool(_SUBAGENTS.search(prompt[:2000]))


def is_from_a_chat(prompt: str) -> bool:
    return "[message_id: " in prompt or "(untrusted metadata)" in prompt or envelope_of(prompt) is not None


def queued(prompt: str) -> list[str]:
    """The messages that waited for one turn, each with its own envelope. Of any other prompt, itself."""
    before, queue, rest = prompt.partition(_QUEUE)
    parts = [part.strip() for part in _QUEUED.split(rest)[1:]]
    return parts if queue and parts and (not before.strip() or before.startswith("System")) else [prompt]


def envelope_of(prompt: str) -> Envelope | None:
    """The first one counts, since whatever follows it is the sender's to write."""
    history = _HISTORY.search(prompt)
    metadata, stamp = _METADATA.search(prompt), _STAMP.search(prompt)
    if metadata and not (stamp and stamp.start() < metadata.start()):
        sender = _field(metadata[1], "sender_?id") or _field(metadata[1], "sender")
        in_group = bool(history or _GROUP.search(metadata[1]))
        if _OWN_SCREENS.fullmatch(sender):
            return Envelope()
        if sender or in_group:
            return Envelope(sender=sender, in_group=in_group)
    if history and prompt.count(_CURRENT) != 1:  # somebody in the group has typed that heading
        return Envelope(in_group=True)
    if stamp := _STAMP.search(prompt.rpartition(_CURRENT)[2] if history else prompt):
        channel = stamp["channel"].lower().replace(" ", "")
        if history or _GROUP_CHAT.search(stamp["chat"]):
            signed = _SIGNED.search(prompt)
            return Envelope(channel, stamp["member"] or (signed[1] if signed else ""), in_group=True)
        return Envelope() if stamp["self"] else Envelope(channel, stamp["chat"].rpartition("id:")[2].strip())
    if prompt.startswith("System: ") and (event := _EVENT.search(prompt)):
        return Envelope(event["channel"].lower(), event["sender"] or "", in_group=not event["sender"])
    if history:
        return Envelope(in_group=True)
    return Envelope() if _OWN_STAMP.search(prompt) else None


def _field(metadata: str, name: str) -> str:
    found = re.search(rf'(?<!\\)"{name}":\s*"?([^",\n}}]+)', metadata, re.IGNORECASE)
    return found[1].strip() if found else ""
