"""Who wrote a prompt in an OpenClaw transcript. Older releases say so only in the envelope around its text."""

import re
from dataclasses import dataclass

_QUEUE = "[Queued messages while agent was busy]"
_QUEUED = re.compile(r"^---\nQueued #\d+.*\n", re.MULTILINE)
_HOSTS_WORDS = (
    r"\[(?:cron:|Subagent (?:Context|Task)|OpenClaw heartbeat|System Message|Queued announce)"
    r"|Read HEARTBEAT\.md|Pre-compaction memory flush|A new session was started|OpenClaw runtime context"
    r'|A (?:background task|subagent task|cron job) "|A scheduled (?:reminder|cron event)|An async command'
)
# The host's own prompt is the first line after its `System:` events, a plugin's tagged block and a time stamp.
_LEAD = (
    rf"(?:System(?: \(untrusted\))?: .*(?:\n(?!{_HOSTS_WORDS}).+)*+\s*+|<(?P<tag>[\w-]+)>[\s\S]*?</(?P=tag)>\s*+)*+"
    r"(?:\[[^\]\n]{0,60}\] )?"
)
_AUTOMATIC = re.compile(rf"{_LEAD}(?:{_HOSTS_WORDS})")
_SUBAGENTS = re.compile(rf"{_LEAD}\[Subagent (?:Context|Task)\]")
_HEARTBEATS_END = re.compile(r"reply (?:with )?HEARTBEAT_OK\.?(?:\n+(?:When reading HEARTBEAT|Current time: ).*)*\Z")

_KEY = re.compile(
    r"agent:[^:]+:(?:(?P<channel>[^:]+):(?:[^:]+:)??)??"
    r"(?:(?:direct|dm):(?P<peer>.+?)(?::(?:thread|topic):.*)?$|(?:group|channel|room):)"
)
_METADATA = re.compile(r"^Conversation info\b.{0,60}\s{1,4}(?:```json\s)?(\{[\s\S]{0,3000}?\}$)", re.MULTILINE)
_SENDER = re.compile(
    r"^Sender(?: \(untrusted|: ⟦openclaw).{0,40}\s{1,4}(?:```json\s)?(\{[\s\S]{0,3000}?\}$)", re.MULTILINE
)
_OF_A_CHAT = re.compile(r'"(?:conversation_label|chat_id|chat_type|channel|provider)"')
# Any channel's stamp ends in a time with its zone or, where times are switched off, in an id.
_ANY_STAMP = re.compile(
    r"^\[(?!Replying |Quoting )(?P<channel>i?[A-Z][\w-]*) [^\]\n]{0,200}?"
    r"(?:\d{4}-\d\d-\d\d[ T][\d:]{5,8}(?:Z| [A-Z]{2,5}[\d:+-]{0,6})|\bid:[^\s\]]+|\+\d{6,15})(?: \+\d+[smhd])?\]",
    re.MULTILINE,
)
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

UNREAD = "?"  # the sender of an envelope that names none in a known form


@dataclass(frozen=True)
class Envelope:
    channel: str = ""  # empty if it is not named
    sender: str = ""  # empty at OpenClaw's own terminal or web interface
    in_group: bool = False


def is_automatic(prompt: str) -> bool:
    return bool(_AUTOMATIC.match(prompt) or _HEARTBEATS_END.search(prompt))


def begins_a_subagent(prompt: str) -> bool:
    return bool(_SUBAGENTS.match(prompt))


def is_from_a_chat(prompt: str) -> bool:
    return "[message_id: " in prompt or "(untrusted metadata)" in prompt or envelope_of(prompt) is not None


def queued(prompt: str) -> list[str]:
    """The messages that waited for one turn, each with its own envelope. Of any other prompt, itself."""
    before, queue, rest = prompt.partition(_QUEUE)
    parts = [part.strip() for part in _QUEUED.split(rest)[1:]]
    return parts if queue and parts and (not before.strip() or before.startswith("System")) else [prompt]


def chat_of(key: str) -> Envelope:
    """What a session's key says. The main session's says nothing, since every direct chat may lead to it."""
    found = _KEY.match(key)
    return Envelope(found["channel"] or "", found["peer"] or "", in_group=not found["peer"]) if found else Envelope()


def envelope_of(prompt: str) -> Envelope | None:
    """The first one counts, since whatever follows it is the sender's to write."""
    history = _HISTORY.search(prompt)
    first = _ANY_STAMP.search(prompt)
    described = _described(prompt[: first.start()] if first else prompt, in_group=bool(history))
    if described and (described.sender != UNREAD or not first or _OWN_STAMP.match(first[0])):
        return described
    if history and prompt.count(_CURRENT) != 1:  # somebody in the group has typed that heading
        return Envelope(in_group=True)
    current = prompt.rpartition(_CURRENT)[2].lstrip() if history else prompt
    first = _ANY_STAMP.search(current) if described or current.startswith(("[", "System")) else None
    if first and not _STAMP.match(current, first.start()) and not _OWN_STAMP.match(first[0]):
        channel = first["channel"].lower()
        return Envelope(in_group=bool(history)) if channel == "webchat" else Envelope(channel, UNREAD, bool(history))
    if stamp := _STAMP.search(current):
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


def _described(heading: str, *, in_group: bool) -> Envelope | None:
    """By the blocks of JSON that later releases put before a message."""
    chat, person = (found[1] if (found := each.search(heading)) else "" for each in (_METADATA, _SENDER))
    if not chat and not person:
        return None
    in_group = in_group or bool(_GROUP.search(chat))
    named = [_field(chat, "sender"), _field(person, "id") or _field(person, "e164")]
    # Anybody may take the name of one of the host's screens, so any other name or id comes first.
    sender = _field(chat, "sender_?id") or next((each for each in named if each and not _is_a_screen(each)), "")
    if _is_a_screen(sender or named[0] or named[1] or _field(person, "label")):
        return Envelope(in_group=in_group)
    if sender or in_group:
        return Envelope(sender=sender, in_group=in_group)
    return Envelope(sender=UNREAD) if person or _OF_A_CHAT.search(chat) else None


def _is_a_screen(sender: str) -> bool:
    return bool(_OWN_SCREENS.fullmatch(sender))


def _field(metadata: str, name: str) -> str:
    found = re.search(rf'(?<!\\)"{name}":\s*"?([^",\n}}]+)', metadata, re.IGNORECASE)
    return found[1].strip() if found else ""
