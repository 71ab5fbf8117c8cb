"""The key under which repeats of a text meet.

Keys are stored, and so are the hashes of forgotten ones. This file is therefore part of the journal's format:
a change here would let forgotten text come back.
"""

import re

from yanli.text import fold

_DROPPED = re.compile(
    r"\b(?:a|an|the|really|just|please|pls|btw|by the way|fyi|again|(?:remember|note)(?: that)?)\b"
    r"|[的了啊呀哦吧啦哈嘛]|记住|記住|真的|请|請|^[对對]了",
    re.ASCII,
)
_KEPT = re.compile(r"-?\d+(?:[.,:/-]\d+)*|[+#$£€¥%]|[^\W\d]")


def key_of(text: str) -> str:
    """The same for "I prefer window seats" and "i prefer  Window seats!", and not for rooms 12 and 21."""
    folded = fold(text)
    return " ".join(_KEPT.findall(_DROPPED.sub("", folded))) or folded
