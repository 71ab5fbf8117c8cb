"""Telling what a person typed from what a channel, a host or Yanli wrapped around it, and from what they quote."""

import json
import re

from yanli.wording import cue

OPEN, CLOSE = "<yanli-memory>", "</yanli-memory>"

# Hosts and plugins inject blocks under tags like these; other markup is the sender's own.
_INJECTED = "summary|memor|context|system|reminder|recall|metadata|envelope|notification|tool[-_]result"
_TAG = re.compile(rf"^[ \t]*<([a-z_-]{{0,30}}(?:{_INJECTED})[a-z_-]{{0,30}})(?: [^<>\n]{{0,200}})?>", re.MULTILINE)
_MARKED = re.compile(r"<<<(?!END)[A-Z_]{6,60}[^\n>]{0,80}>>>[\s\S]*?(?:<<<END[A-Z_]{0,60}[^\n>]{0,80}>>>|\Z)")
_BLOCK = re.compile(
    r"^(?P<label>[^\n{`]{0,120}?[:：\]】)）][ \t]*\n?)?"
    r"(?:```(?:json)?[ \t]*\n(?P<fenced>[\[{][^`]{0,20000})```|(?P<bare>\{(?:[^{}]|\{[^{}]{0,500}\}){0,4000}\}))[ \t]*",
    re.MULTILINE,
)
_METADATA_LABEL = re.compile(r"metadata|untrusted|元数据|for context", re.IGNORECASE)
_METADATA_KEY = re.compile(r"(?:message|msg|chat|sender|conversation|thread)_?(?:id|name|label)|sender", re.IGNORECASE)
_STAMP = re.compile(
    r"^[ \t]*(?:System: )?\[(?:[^\]\n]{0,120}\d{4}[-/]\d\d?[-/]\d\d?[ T]\d\d?:\d\d[^\]\n]{0,40}"
    r"|\d\d?:\d\d(?::\d\d)?|(?:message_id|msg_id|media attached|from):[^\]\n]{1,300})\][ \t]*",
    re.MULTILINE,
)
_FENCE = re.compile(r"```[\s\S]*?(?:```|\Z)")
_REPLYING = re.compile(r"\[(Replying|Quoting)\b[^\]\n]{0,200}\][\s\S]*?(?:\[/\1\]|\Z)")
_QUOTED = re.compile(r'"[^"]{1,2000}"|“[^“”]{1,2000}”|「[^「」]{1,2000}」')
_PASTED = re.compile(
    r"""\s*(?: > | Traceback[ ]\( | File[ ]".+",[ ]line[ ]\d | at[ ][\w.$<> ]+\(.*\)$ | at[ ]\S+:\d+
      | [\w.]*(?:Error|Exception)(?::|$) | Exception[ ]in[ ] | Caused[ ]by: | npm[ ](?:ERR|WARN)
      | \[?\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d | \[?(?:ERROR|WARN|INFO|DEBUG|FATAL)\b )""",
    re.VERBOSE,
)


def unwrap(text: str) -> str:
    """The message as its sender wrote it."""
    text = _MARKED.sub("", _without_tagged(text.replace(OPEN, f"\n{OPEN}")))
    if notice := cue("compacted").match(text):
        text = text[notice.end() :]
    text = _BLOCK.sub(lambda block: "" if _is_envelope(block) else block[0], _STAMP.sub("", text))
    return _STAMP.sub("", text).strip()


def _without_tagged(text: str) -> str:
    kept, start, unclosed = [], 0, set[str]()
    for tag in _TAG.finditer(text):
        if tag.start() < start or tag[1] in unclosed or len(unclosed) > 20:
            continue
        end = text.find(f"</{tag[1]}>", tag.end())
        if end < 0 and tag[1] not in {"summary", "yanli-memory"}:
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


def asserted(message: str) -> str:
    """What the sender says in their own voice: no forward, quotation, code or log."""
    kept, in_paste = [], False
    for line in _REPLYING.sub("", _FENCE.sub("", message)).split("\n"):
        if cue("forwarded").match(line):
            break
        in_paste = bool(_PASTED.match(line)) or (in_paste and line[:1] in {" ", "\t"})
        if not in_paste:
            kept.append(line)
    text = "\n".join(kept).strip()
    if cue("not_asserted").search(text):
        return ""
    lead = None if cue("remember").match(text[:60].partition("\n")[0]) else cue("before_a_paste").search(text)
    own = text[: lead.end()] if lead else text
    own = _QUOTED.sub(lambda quoted: "" if _is_quotation(quoted) else quoted[0], own).strip()
    if (told := cue("reported").search(own)) and cue("own_voice").match(own[told.end() :].lstrip()):
        own = own[: told.end()]
    if own != text and cue("says").search(own[-40:]):  # "Tom says" is no fact without what he said
        own = own[: max(map(own.rfind, ".!?。！？\n")) + 1]
    return own.strip()


def _is_quotation(quoted: re.Match[str]) -> bool:
    """Quotation marks also hold titles and wording for a draft; those are the sender's."""
    before = quoted.string[max(0, quoted.start() - 30) : quoted.start()]
    alone = len(quoted.string) - len(quoted[0]) < 12 and not re.search(r"\w\W*$", before)
    speaks = cue("first_person").search(quoted[0])
    return bool(speaks and (alone or cue("says").search(before)))
