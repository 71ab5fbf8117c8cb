"""Taking off what a channel, a host or Yanli wrapped around a message.

This goes by the hosts' markup and fixed wording, and reads no prose. Other markup is the sender's own, and stays.
"""

import json
import re

from yanli.reading.cues import hosts as cues
from yanli.text import CLOSE, OPEN, one_line

_OURS = re.compile(rf"{OPEN}\r?\n[\s\S]*?(?:{CLOSE}|\Z)")

# What others wrote. It may hold a forged closing tag, so it runs to the last one.
_OTHERS_TAGS = (
    r"(?:teammate|cross-session|agent|non-user)-message|[a-z_]{1,30}[-_]notification|subagent_hand_back"
    r"|coordinator-task|(?:codex|realtime)_delegation|webhook-payload|channel(?= source=)|file(?= name=.{1,300} mime=)"
)
_HOSTS_TAGS = (
    r"system[-_](?:reminder|note)|ide_[a-z_]{1,20}|command-(?:message|name)|local-command-[a-z]{1,10}"
    r"|bash-(?:input|stdout|stderr|exit-code)|hook_prompt|[a-z-]{1,30}-hook|new-diagnostics|mcp-resource|turn_aborted"
    r"|(?:environment|codex_internal)_context|user_(?:instructions|shell_command|action)|recommended_plugins"
    r"|skill(?=>\s{0,4}<name>)|image(?= name=\[)|(?:relevant|recalled|active)[-_]memor[a-z_]{1,12}"
)
_TAG = re.compile(
    rf"(?:^|(?<=>))[ \t]{{0,16}}<(?P<name>(?P<others>{_OTHERS_TAGS})|{_HOSTS_TAGS})(?: [^<>\n]{{0,600}})?>",
    re.MULTILINE,
)
_MARKED = re.compile(
    r"<<<(?:BEGIN_)?(?!END_)((?=[A-Z_]{0,20}(?:UNTRUSTED|OPENCLAW))[A-Z_]{8,60}+)[^\n>]{0,80}>>>"
    r"[\s\S]*?(?:<<<END_\1[^\n>]{0,80}>>>|\Z)"
)
# OpenClaw's context blocks: a marked heading, and then JSON or a paragraph. Older releases said "untrusted".
_JSON = r"\s{0,4}(?:```json\s[\s\S]*?(?:^```|\Z)|\{.*\}|\{\s*?\n[\s\S]*?(?:^\}|\Z))"
_CONTEXT = re.compile(
    rf"^Context: ⟦openclaw:ctx⟧[\s\S]*|^Context:\n(?=<active_memory)|^.{{1,200}} ⟦openclaw:ctx⟧(?:{_JSON}|(?:\n.+)*)"
    rf"|^.{{1,80}}[(（](?:untrusted|不可信|不受信任)[^\n)）]{{0,80}}[)）][:：]{_JSON}"
    r"|^Untrusted context \(metadata.{0,80}",
    re.MULTILINE,
)
_FORWARD = re.compile(r"^Forwarded message context(?:: ⟦openclaw:ctx⟧| \(untrusted)", re.MULTILINE)
# Notes that may stand anywhere. Of the tags at the end, what they enclose is what the person typed.
_NOTE = re.compile(
    r"^\[message_id: om_\w{1,80}\]\n[^\n:\[]{1,60}: "  # Feishu puts the sender's name first
    r"|^\[(?:message_id|msg_id|from|Image:? source|media attached[^:\]]{0,8}):[^\n]{1,1000}?\](?=\s|$)"
    r"|^To send an image back, prefer the message tool.*|^\[(?:User sent media without|Voice note could not be).*"
    r"|^\[(Replying|Quoting|Reply chain)\b(?! to: \")[^\]\n]{0,200}\]\n[\s\S]*?(?:^\[/\1\]|\Z)"
    r"|^(?:Read the output file to retrieve the result|Full transcript available at): .*|^\[System: .*\]$"
    r"|<media:\w{1,20}>(?: \(\d+ \w+\))?|\[(?:Image|Pasted text) #\d+[^\]\n]{0,30}\] ?"
    r"|</?(?:command-args|user_query)>",
    re.MULTILINE,
)
# A host's stamp has a weekday or a channel, and a time zone. "[2027-03-09 09:00] dentist" has neither.
_TIME = r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d(?::\d\d)?(?:Z| [A-Z]{2,5}(?:[+-][\d:]{1,5})?)"
_STAMP = rf"\[[A-Z][^\]\n]{{0,160}} {_TIME}\]"
_EVENT = rf"System(?: \(untrusted\))?: \[(?:\w{{3}} )?{_TIME}\]"
_BEFORE = re.compile(
    rf"\s*+(?:{_STAMP}(?: \(self\):)?"
    rf"|{_EVENT}(?:[^\n:]{{0,120}}\bDM from [^\n:]{{1,80}}: (?P<preview>.*)|.*)(?:\n(?:System:|[{{}}]|  ).*)*"
    # An event may run on for paragraphs. It ends where the host's own heading of the message begins.
    rf"(?:(?:\n(?![\[<]|.*(?:untrusted|⟦openclaw)).*){{0,12}}?\n\n(?=Conversation info\b|{_STAMP}))?"
    r"|# (?:Context from my IDE setup|Files mentioned by the user):[\s\S]*?(?:\n## My request.{0,30}:|\Z)"
    r"|\[(?:Chat messages since your last reply|Recent chat messages) - for context\]"
    r"(?:[\s\S]*\[Current message - respond to this\]|[\s\S]*)|\[Current message - respond to this\]"
    # Nothing marks the end of these, so only the last paragraph is sure to be the sender's.
    r"|\[(?:Thread \w+ - for context|Startup context loaded by runtime)\](?:[\s\S]*\n\n(?=\S)|[\s\S]*)"
    r'|(?:Current message:\n)?\[Replying to: "[\s\S]*?(?:"\](?=\n)|\Z)(?:\n#[\w.-]+:)?'
    r"|\[Queue overflow\] .*(?:\n(?:Summary:|- ).*)*"
    r"|(?:\[System: |\[Retry after the previous model|Note: The previous agent run was|Delivery: (?:to send a message"
    r"|Final assistant|No visible reply)|Active goal: (?=.{0,250} — advance;)).*)"
)
_QUEUE = "[Queued messages while agent was busy]"
_QUEUED = re.compile(r"^---\nQueued #\d+.*\n", re.MULTILINE)

# Whole prompts that a coding host, or another of its agents, sends in the user's name.
_HOSTS_PROMPT = re.compile(
    r"\w+ hook feedback:|Implement the following plan:\n\n# |PLEASE IMPLEMENT THIS PLAN|Base directory for this skill:"
    r"|# AGENTS\.md instructions|\[Request interrupted by user|Caveat: The messages below|\[SYSTEM NOTIFICATION"
    r"|(?:Another Claude session|The coordinator) sent a message|Message Type: [A-Z_]+\n|Automation: .*\nAutomation ID"
    r"|Another language model started to solve"
)
# Turns that OpenClaw begins by itself: jobs, heartbeats, sub-agents and what other sessions send.
_AUTOMATIC = re.compile(
    r"\[(?:cron:|OpenClaw [a-z]|Subagent (?:Context|Task)\]|Inter-session message\]|System Message\]|Queued announce)"
    r"|\[Internal task completion|OpenClaw runtime (?:context|event)|Continue the OpenClaw runtime|Agent-to-agent annou"
    r"|Read HEARTBEAT\.md if|Follow the heartbeat monitor|Pre-compaction memory flush|A new session was started via"
    r"|A scheduled (?:reminder has|cron event)|An async command |You are running a boot check"
    r'|A (?:background task|subagent task|cron job) ".{0,300}" just |Continue where you left off\. The previous model'
)

_MENTION = re.compile(r'<at user_id="[^"\n]{1,80}">([^<\n]{0,80})</at>')  # Feishu's form of what was typed as @name
_SPOKEN = re.compile(
    r'^\[(?:Audio|Voice)[^\]\n]{0,20} transcript[^\]\n]{0,80}\]: ?(?:(".*")|(.*))', re.MULTILINE | re.IGNORECASE
)
_MEDIUM = re.compile(
    r"^\[(?:Audio|Image|Video)(?: \d+/\d+)?\]\n(?=(?:User text|Transcript|Description):\n)", re.MULTILINE
)
_MADE_OF_IT = re.compile(r"^(Transcript|Description):\n", re.MULTILINE)


def follows_compaction(text: str) -> bool:
    return bool(cues.COMPACTED.match(text))


def without_our_block(text: str) -> str:
    """Some hosts hand our context back with the next message. It is a copy of the memory, and is never stored."""
    return _OURS.sub("", text)


def is_automatic(unwrapped: str) -> bool:
    """Whether this is a turn that the host began by itself."""
    return bool(_AUTOMATIC.match(unwrapped.removeprefix("> ")))


def unwrap(text: str) -> str:
    """The message as its sender typed or spoke it. Empty if the host or another agent wrote all of it.

    What the agent has to act on, though the sender did not write it, stays as a quotation: a forward, a model's
    description of a picture, and the prompt of an automatic turn.
    """
    text, preview = _peel(without_our_block(text).replace("\r\n", "\n"))
    queued = _QUEUED.split(text.removeprefix(_QUEUE)) if text.startswith(_QUEUE) else [text]
    return "\n\n".join(filter(None, map(_one_message, queued))) or preview


def _one_message(text: str) -> str:
    is_forward = _FORWARD.search(text)
    command = re.search(r"<command-name>(/[\w:-]{1,100})</command-name>", text)
    text = _without_tagged(_CONTEXT.sub("", _MARKED.sub("", text))).strip()
    if notice := cues.COMPACTED.match(text):
        text = text[notice.end() :]
    text, preview = _peel(_MENTION.sub(r"@\1", _NOTE.sub("", text)))
    if _HOSTS_PROMPT.match(text):
        return ""
    if is_automatic(text):
        return _quoted(text)
    said = _said_in_media(_SPOKEN.sub(_transcript, text)) or preview
    if is_forward:
        return _quoted(said)
    return f"{command[1]} {said}" if command and said else said


def _peel(text: str) -> tuple[str, str]:
    """Without what stands before it. Also the message as a `System:` line shows it, which may be all that there is."""
    start, preview = 0, ""
    while before := _BEFORE.match(text, start):
        start, preview = before.end(), before["preview"] or preview
    return text[start:].strip(), preview


def _without_tagged(text: str) -> str:
    kept, start, unclosed = [], 0, set[str]()
    for tag in _TAG.finditer(text):
        if tag.start() < start or tag["name"] in unclosed or len(unclosed) > 20:  # or the time would not be linear
            continue
        closing = f"</{tag['name']}>"
        end = text.rfind(closing, tag.end()) if tag["others"] else text.find(closing, tag.end())
        if end < 0 and not tag["others"]:
            unclosed.add(tag["name"])
            continue
        kept.append(text[start : tag.start()])
        start = end + len(closing) if end >= 0 else len(text)
    return "".join([*kept, text[start:]])


def _transcript(spoken: re.Match[str]) -> str:
    try:
        return str(json.loads(spoken[1])) if spoken[1] else spoken[2]
    except ValueError:
        return spoken[1][1:-1]


def _said_in_media(text: str) -> str:
    """A caption and a transcript are the sender's. A description is a model's, whatever headings it holds."""
    parts = _MEDIUM.split(text)
    if len(parts) == 1:
        return text.strip()
    said = []
    for part in parts:
        caption, *made = _MADE_OF_IT.split(part, maxsplit=1)
        said.append(_peel(caption.removeprefix("User text:\n"))[0])
        if made:
            said.append(_quoted(made[1]) if made[0] == "Description" else made[1].strip())
    return "\n".join(filter(None, said))


def _quoted(text: str) -> str:
    return text and f"> {one_line(text)}"
