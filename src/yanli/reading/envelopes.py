"""Taking off what a channel, a host or Yanli wrapped around a message. This goes by markup, and reads no prose."""

import json
import re

from yanli.reading.cues.hosts import COMPACTED
from yanli.text import CLOSE, OPEN

# Hosts, plugins and other agents speak under tags like these. Other markup, such as <context>, is the sender's own.
_HOSTS = (
    "summary|memor|system|reminder|recall|metadata|envelope|notification|tool[-_]result|[-_]context|[-_]instructions"
    "|[-_]message|ide_|command-|-command|bash-|hook|turn_|agent|skill"
)
_TAG = re.compile(rf"^[ \t]*<(?=[a-z_-]{{0,30}}(?:{_HOSTS}))([a-z_-]{{1,60}})(?: [^<>\n]{{0,300}})?>", re.MULTILINE)
_OURS = re.compile(rf"{OPEN}\r?\n[\s\S]*?(?:{CLOSE}|\Z)")
_MARKED = re.compile(r"<<<(?!END)[A-Z_]{6,60}[^\n>]{0,80}>>>[\s\S]*?(?:<<<END[A-Z_]{0,60}[^\n>]{0,80}>>>|\Z)")
_BLOCK = re.compile(
    r"^(?P<label>[^\n{`]{0,120}?[:：\]】)）][ \t]*\n?)?"
    r"(?:```(?:json)?[ \t]*\n(?P<fenced>[\[{][^`]{0,20000})```|(?P<bare>\{(?:[^{}]|\{[^{}]{0,500}\}){0,4000}\}))[ \t]*",
    re.MULTILINE,
)
_METADATA_LABEL = re.compile(r"metadata|untrusted|元数据|for context|^System: \[", re.IGNORECASE)
_METADATA_KEY = re.compile(r"(?:message|msg|chat|sender|conversation|thread)_?(?:id|label)", re.IGNORECASE)
_DATED = r"\[[^\]\n]{0,120}\d{4}[-/]\d\d?[-/]\d\d?[ T]\d\d?:\d\d[^\]\n]{0,40}\]"
# OpenClaw reports events on such lines, before the message. Where one is all there is, it carries the message.
_EVENT = re.compile(
    rf"^System(?: \(untrusted\))?: {_DATED} ?(?:[^\n:]{{0,120}}\bDM from [^\n:]{{1,80}}: (.*)|.*)", re.MULTILINE
)
_STAMP = re.compile(
    rf"(?:\A|(?<=\n\n)|(?<=\A\n))\s{{0,8}}{_DATED}[ \t]*"
    r"|^[ \t]*\[(?:message_id|msg_id|media attached[^:\]]{0,8}|from):[^\]\n]{1,600}\][ \t]*"
    r"|^To send an image back, prefer the message tool.*|<media:\w+>(?: \(\d+ \w+\))?"
    r"|\[(?:Image|Pasted text) #\d+[^\]\n]{0,30}\] ?"
    rf"|^\[Queued messages while agent was busy\]|^---\nQueued #\d+.*\n(?:{_DATED} ?)?",
    re.MULTILINE,
)
_EDITOR = re.compile(
    r"\A\s*# (?:Context from my IDE setup|Files mentioned by the user):[\s\S]*?(?:^## My request.*:|\Z)", re.MULTILINE
)
_SPOKEN = re.compile(
    r'^\[(?:Audio|Voice)[^\]\n]{0,20} transcript[^\]\n]{0,80}\]: ?(?:(".*")|(.*))', re.MULTILINE | re.IGNORECASE
)
_MEDIA = re.compile(r"^\[(?:Audio|Image|Video)(?: \d+/\d+)?\]\n(?=(?:User text|Transcript|Description):)", re.MULTILINE)
_MEDIA_PART = re.compile(r"^(User text|Transcript|Description):\n", re.MULTILINE)


def follows_compaction(text: str) -> bool:
    return bool(COMPACTED.match(text))


def without_our_block(text: str) -> str:
    """Some hosts hand our context back with the next message. It is a copy of the memory, and is never stored."""
    return _OURS.sub("", text)


def unwrap(text: str) -> str:
    """The message as its sender typed or spoke it. Empty if the host or another agent wrote all of it."""
    text = _EDITOR.sub("", _MARKED.sub("", _without_tagged(without_our_block(text))))
    if notice := COMPACTED.match(text):
        text = text[notice.end() :]
    text = _BLOCK.sub(lambda block: "" if _is_envelope(block) else block[0], text)
    previewed = "\n".join(filter(None, _EVENT.findall(text)))
    text = _STAMP.sub("", _EVENT.sub("", text)).strip() or previewed
    before, *media = _MEDIA.split(_SPOKEN.sub(_transcript, text))
    return "\n".join([before, *map(_said_with, media)]).strip()


def _without_tagged(text: str) -> str:
    kept, start, unclosed = [], 0, set[str]()
    for tag in _TAG.finditer(text):
        if tag.start() < start or tag[1] in unclosed or len(unclosed) > 20:
            continue
        end = text.find(f"</{tag[1]}>", tag.end())
        if end < 0 and tag[1] != "summary":
            unclosed.add(tag[1])
            continue
        kept.append(text[start : tag.start()])
        start = end + len(tag[1]) + 3 if end >= 0 else len(text)
    return "".join([*kept, text[start:]])


def _is_envelope(block: re.Match[str]) -> bool:
    try:
        content = json.loads(block["fenced"] or block["bare"])
    except (ValueError, RecursionError):
        return False
    keys = content if isinstance(content, dict) else ()
    return bool(_METADATA_LABEL.search(block["label"] or "")) or any(map(_METADATA_KEY.fullmatch, keys))


def _transcript(spoken: re.Match[str]) -> str:
    try:
        return str(json.loads(spoken[1])) if spoken[1] else spoken[2]
    except ValueError:
        return spoken[1][1:-1]


def _said_with(medium: str) -> str:
    """A caption and a transcript are the sender's. A description is a model's, so it is kept as a quotation."""
    _, *parts = _MEDIA_PART.split(medium)
    said = zip(parts[::2], map(str.strip, parts[1::2]), strict=True)
    return "\n".join(f"> {' '.join(text.split())}" if kind == "Description" else unwrap(text) for kind, text in said)
