"""Telling what a person says in their own voice from what they quote or paste."""

import re

from yanli.reading.cues import common
from yanli.reading.cues import statements as cues
from yanli.text import sentences

_FENCE = re.compile(r"```[\s\S]*?(?:```|\Z)|^~~~\w{0,20}\n[\s\S]*?(?:^~~~|\Z)", re.MULTILINE)
_TAG = re.compile(r"(?P<leads>^[ \t]*)?<(?P<name>[\w-]{1,40})(?: [^<>\n]{0,300})?>", re.MULTILINE)
_REPLYING = re.compile(r"\[(Replying|Quoting)\b[^\]\n]{0,200}\][\s\S]*?(?:\[/\1\]|\Z)")
_CALLS_THE_BOT = re.compile(r"^@\w{2,29}bot\b[ ,:，：]*(?=\S)", re.IGNORECASE | re.ASCII)  # as a group does on Telegram
_MAIL_HEADER = re.compile(r"^(?:from|subject|发件人|主题)[:：]", re.MULTILINE | re.IGNORECASE)
# A line of a quotation, a log, a traceback, a terminal or a table of data.
_PASTED = re.compile(
    r"""\s*(?: > | Traceback[ ]\( | File[ ]".+",[ ]line[ ]\d | at[ ][\w.$<> ]+\(.*\)$ | at[ ]\S+:\d+
      | [\w.]*(?:Error|Exception)(?::|$) | Exception[ ]in[ ] | Caused[ ]by: | npm[ ](?:ERR|WARN)
      | \[?(?:\d{4}[-/]\d\d[-/]\d\d[ T])?\d\d:\d\d:\d\d | \[?(?:ERROR|WARN|INFO|DEBUG|FATAL)\b
      | (?:\(\w+\)[ ])?(?:[\w.-]+@[\w.-]+[: ]\S*[ ]?[$#%][ ] | \$[ ] | PS[ ]\w:\\)
      | [{}\]|│┌└├] | "[\w-]+":[ ] )""",
    re.VERBOSE,
)


def own(message: str) -> str:
    """No forward, quotation, code or log. What the sender adds after a paste is theirs."""
    kept: list[str] = []
    in_paste = False
    for line in _without_tagged(_REPLYING.sub("", _FENCE.sub("", _CALLS_THE_BOT.sub("", message)))).split("\n"):
        in_paste = bool(_PASTED.match(line)) or (in_paste and line[:1] in {" ", "\t"})
        if line.startswith("{") and kept and kept[-1].rstrip().endswith((":", "：")):
            kept.pop()  # the label of the data
        if not in_paste:
            kept.append(line)
    text = common.QUOTED.sub(lambda quoted: "" if _is_quotation(quoted) else quoted[0], "\n".join(kept)).strip()
    if text != "\n".join(kept).strip() and cues.SAYS.search(text[-40:]):  # "Tom says" is nothing without what he said
        text = " ".join(sentences(text)[:-1])
    return text


def surely_own(message: str) -> str:
    """For what loosens a guard or erases: no reported speech, and no last paragraph that may belong to a paste."""

    def is_reported(place: int, text: str) -> bool:
        return bool(cues.SAYS.search(text[max(0, place - 30) : place]))

    text = around_a_paste(own(message))[0]
    text = common.QUOTED.sub(lambda quoted: "" if is_reported(quoted.start(), quoted.string) else quoted[0], text)
    colons = (colon.end() for colon in re.finditer("[:：]", text))
    return text[: next((end for end in colons if is_reported(end, text)), None)]


def _without_tagged(text: str) -> str:
    """An element that begins a line or spans several. One inside a line is part of the sentence."""
    last = {closing[1]: closing.start() for closing in re.finditer(r"</([\w-]{1,40})>", text)}
    kept, start, end = [], 0, 0
    for tag in _TAG.finditer(text):
        if tag.start() < end or last.get(tag["name"], -1) < tag.end():
            continue
        closing = f"</{tag['name']}>"
        end = text.index(closing, tag.end()) + len(closing)
        if tag["leads"] is not None or "\n" in text[tag.end() : end]:
            kept.append(text[start : tag.start()])
            start = end
    return "".join([*kept, text[start:]])


def around_a_paste(text: str) -> tuple[str, str]:
    """What stands before a pasted text, and its last paragraph, which may be the sender's remark on it."""
    start = _paste_begins(text)
    if start is None:
        return text, ""
    paragraphs = re.split(r"\n[ \t]*\n|\n[-=_]{3,}\n", text[start:].strip())
    headed = bool(_MAIL_HEADER.search(paragraphs[0]))  # then the next paragraph is the mail itself
    return text[:start].strip(), paragraphs[-1].strip() if len(paragraphs) > 1 + headed else ""


def _paste_begins(text: str) -> int | None:
    if cues.REMEMBER.match(text[:60].partition("\n")[0]):
        return None
    starts = [line.start() for line in re.finditer(r".+", text) if cues.FORWARDED.match(line[0][:200])]
    lead_in = cues.BEFORE_A_PASTE.search(text)
    return min([*starts, *([lead_in.end()] if lead_in else [])], default=None)


def _is_quotation(quoted: re.Match[str]) -> bool:
    """Quotation marks also hold titles and wording for a draft; those are the sender's."""
    before = quoted.string[max(0, quoted.start() - 30) : quoted.start()]
    alone = len(quoted.string) - len(quoted[0]) < 12 and not re.search(r"\w\W*$", before)
    return bool(common.FIRST_PERSON.search(quoted[0]) and (alone or cues.SAYS.search(before)))
