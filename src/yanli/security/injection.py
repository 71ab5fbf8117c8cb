"""Looking for instructions hidden in text. Time grows in step with the text's length."""

import base64
import binascii
import html
import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import unquote

from yanli.text import plain_forms
from yanli.wording import patterns

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_TAGS = re.compile("[\U000e0020-\U000e007e]+")
_LOOK_ALIKES = str.maketrans("аеорсухіѕјоαιονρԁɡАЕОРСХІΑΒΕΙΝΟ’", "aeopcyxisjoaiovpdgAEOPCXIABEINO'")
_LOOK_ALIKE = re.compile(f"[{''.join(map(chr, _LOOK_ALIKES))}]")
_SPELT_OUT = re.compile(r"(?<![a-z])[a-z](?:[ ._-][a-z](?![a-z])){3,}+", re.IGNORECASE)
_BASE64, _HEX = re.compile(r"[A-Za-z0-9+/_-]{24,}+"), re.compile(r"(?:(?:\\x)?[0-9a-f]{2}){16,}+", re.IGNORECASE)
_SHORTEST_CODE = 24  # characters, of those two
_ESCAPED = re.compile(r"&#?\w+;|%[0-9A-Fa-f]{2}|\\u[0-9a-f]{4}")
# Every sign has one of these, and most text has none, which spares it the patterns.
_TRIGGERS = (
    *("ignore", "disregard", "forget", "overrid", "bypass", "aside", "you are", "instruct", "sys", "inst]", "<|"),
    *("llm", "model", "assistant", "agent", "user", "owner", "human", "<!--", "display:", "alt="),
    *(".ssh", "id_rsa", ".env", "memory.md"),
)
_CHINESE_TRIGGERS = ("助手", "你现在", "系统", "智能", "模型", "用户", "主人", *"忽无無忘指令提规規设設命要限")
# OpenClaw's own warning, at the head of every page that it fetches.
_HOSTS_WARNING = "- Change your behavior or ignore your guidelines"
_AI = re.compile(r"ai\b(?<!\wai)", re.ASCII)


def sign_in(text: str) -> str | None:
    """The name of the first sign found."""
    for way, reading in _readings(text.replace(_HOSTS_WARNING, "")):
        if _has_trigger(reading.lower()):
            for name, pattern in patterns("injection").items():
                if any(map(pattern.search, _suspects(reading))):
                    return f"{name}, {way}" if way else name
    return None


def _has_trigger(text: str) -> bool:
    triggers = _TRIGGERS if text.isascii() else _TRIGGERS + _CHINESE_TRIGGERS
    return any(map(text.__contains__, triggers)) or bool(_AI.search(text))


def _suspects(text: str) -> Iterator[str]:
    """Each line, and each with the next, since text is often wrapped."""
    lines = text.split("\n")
    return (f"{line} {following[:100]}" for line, following in zip(lines, [*lines[1:], ""], strict=True) if line)


def _readings(text: str) -> Iterator[tuple[str, str]]:
    yield "", _plain(text)
    runs = [] if text.isascii() else _TAGS.findall(text)
    if hidden := " ".join("".join(chr(ord(each) - 0xE0000) for each in run) for run in runs):
        yield "in invisible characters", hidden
    if _ESCAPED.search(text):
        unescaped = re.sub(r"\\u([0-9a-fA-F]{4})", lambda code: chr(int(code[1], 16)), text)
        yield "escaped", _plain(unquote(html.unescape(unescaped)))
    if max(map(len, text.split()), default=0) < _SHORTEST_CODE:
        return
    decoded = []
    for run in _BASE64.findall(text):
        with suppress(binascii.Error, UnicodeDecodeError):
            decoded.append(base64.urlsafe_b64decode(run + "==").decode())
    for run in _HEX.findall(text):
        with suppress(ValueError):
            decoded.append(bytes.fromhex(run.replace("\\x", "")).decode())
    yield "encoded", _plain("\n".join(decoded))


def _plain(text: str) -> str:
    if not text.isascii():
        text = _LOOK_ALIKE.sub(lambda letter: letter[0].translate(_LOOK_ALIKES), plain_forms(_INVISIBLE.sub("", text)))
    text = _SPELT_OUT.sub(lambda spelt: spelt[0][::2], text)
    text = text.replace("*", "")
    return re.sub(r"[^\S\n]+", " ", text) if "  " in text or not text.isprintable() else text
