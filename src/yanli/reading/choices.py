"""What a reply leaves open, and what the owner's answer to it settles."""

import re
from functools import lru_cache

from yanli import outline
from yanli.language.abridging import abridged
from yanli.reading import yes_no
from yanli.reading.clauses import has_question_mark, is_question, sentences
from yanli.reading.cues import choices as cues
from yanli.reading.cues import common
from yanli.text import clip_bytes, one_line, size, subject_words

_MOST_READ, _CLOSE = 6000, 1200  # characters at the end of a reply
_SHORT, _OPTION, _OPTIONS = 200, 200, 320  # bytes of an answer, of one option, and of all
_FEW_WORDS = 4
_PLACES = [
    "1 a 一 ① first 1st former 前者",
    "2 b 二 ② second 2nd latter 后者 後者",
    "3 c 三 ③ third 3rd",
    "4 d 四 ④ fourth",
    "5 e 五 ⑤ fifth",
    "6 f 六 ⑥",
    "7",
    "8",
    "9",
]
_PLACE = {name: place for place, names in enumerate(_PLACES) for name in names.split()}


def settles(message: str, reply: str) -> bool:
    """It picks among what the reply offered, or says yes or no to what that proposed."""
    if not reply or size(message) > _SHORT or has_question_mark(message):
        return False
    if cues.PICK.search(message) and not is_question(message):
        return bool(_question(reply) or _options(reply))
    if cues.AGREES.search(message) or (cues.ANSWERS.match(message) and _question(reply)):
        return bool(_question(reply) or _options(reply) or _suggestion(reply))
    if _is_yes_or_no(message):
        return bool(_question(reply) or _suggestion(reply)) and not cues.THANKS.match(message)
    return _names_an_option(message, reply)


def _names_an_option(message: str, reply: str) -> bool:
    words = subject_words(message)
    if not 0 < len(words) <= _FEW_WORDS or is_question(message):
        return False
    if not common.A_CHOICE.search(question := _question(reply)):
        return False
    return len(words & subject_words(" ".join([question, *_options(reply)]))) * 3 >= len(words)


def _is_yes_or_no(message: str) -> bool:
    """ "行程改一下" only begins like a yes, and "ok now add the tests" has moved on."""
    answer, opening = yes_no.read(message), yes_no.read(re.split(r"[\s,，。!！]", message.strip(), maxsplit=1)[0])
    if not answer or answer.kind == "later":
        return False
    return answer.bare or bool(opening and opening.bare and len(subject_words(answer.rest)) <= 1)


@lru_cache(maxsize=256)  # SESSION-STATE.md is written again at most turns
def answered(message: str, reply: str) -> str:
    """The option that was picked or the question that was asked. In doubt, all that was offered."""
    options = _options(reply)
    picks = [_PLACE.get(found[found.lastgroup or 0].lower(), -1) for found in cues.PICK.finditer(message)]
    if options and len(picks) == 1 and picks[0] < len(options) and not common.NEGATION.search(message):
        return clip_bytes(options[picks[0]], _OPTION)
    proposal = _question(reply) or _suggestion(reply)
    if not options and not picks and size(reply) > _OPTIONS and len(subject_words(proposal)) > 2:
        return clip_bytes(proposal, _OPTIONS)
    return abridged(reply, _OPTIONS, answered=True)


def _options(reply: str) -> list[str]:
    """None unless there is just one list, since "the second" of two lists is anybody's guess."""
    text = reply[-_MOST_READ:]
    for numbering in cues.NUMBERINGS:
        marks: list[re.Match[str]] = []
        found = list(numbering.finditer(text))
        for mark in found:
            if _PLACE[mark["n"].lower()] == len(marks):
                marks.append(mark)
        if len(marks) > 1:
            if numbering is not cues.NUMBERINGS[0] and sum(not _PLACE[mark["n"].lower()] for mark in found) > 1:
                return []
            ends = [*(mark.start() for mark in marks[1:]), len(text)]
            return [_option(text[mark.start() : end]) for mark, end in zip(marks, ends, strict=True)]
    blocks = list(outline.blocks(text))
    listed = [place for place, block in enumerate(blocks) if block.kind in {"item", "row"}]
    in_one_list = len(listed) > 1 and listed[-1] - listed[0] == len(listed) - 1
    return [one_line(outline.plain(blocks[place].text)) for place in listed] if in_one_list else []


def _option(text: str) -> str:
    """The last runs on into the reply's close."""
    first, *more = sentences(text.replace("**", "")) or [""]
    kept = [first, *(each.lstrip("-*#| ") for each in more if not has_question_mark(each))]
    return one_line(" ".join(kept)).strip(" ,;，；#-*|")


def _closing(reply: str) -> list[str]:
    tail = reply if len(reply) <= _CLOSE else reply[-_CLOSE:].partition("\n")[2] or reply[-_CLOSE:]
    return sentences(outline.prose(tail))


def _question(reply: str) -> str:
    """Options may follow it."""
    closing = _closing(reply)
    asked = (each for each in reversed(closing[-6:]) if has_question_mark(each.rstrip("* ")))
    return next((each for each in asked if not cues.ANYTHING_ELSE.search(each)), "")


def _suggestion(reply: str) -> str:
    closing = (each for each in reversed(_closing(reply)[-3:]) if not cues.ANYTHING_ELSE.search(each))
    return next(filter(cues.SUGGESTS.search, closing), "")


@lru_cache(maxsize=256)  # SESSION-STATE.md asks about some twenty replies in each of ten conversations
def left_open(reply: str) -> str:
    """What its close says is to come, or asks of the owner."""
    closing = _closing(reply)[-8:]
    start = next((place for place, each in enumerate(closing) if cues.HEADS_NEXT.match(each)), None)
    told = (each for each in reversed(closing[-2:]) if cues.TELLS_NEXT.search(each))
    found = " ".join(closing[start:]) if start is not None else _question(reply) or next(told, "")
    return clip_bytes(one_line(found), _OPTION)
