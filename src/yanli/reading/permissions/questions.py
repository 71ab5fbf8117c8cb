"""What the agent's reply asked the owner, and so what a bare yes would answer."""

import re
from itertools import takewhile

from yanli.reading.clauses import clauses, sentences
from yanli.reading.cues import consent as consent_cues
from yanli.reading.cues import permissions as cues
from yanli.text import HAN, fold, subject, subject_words

_END = 3000  # characters of a reply
_ITEM = re.compile(r"\s*(?:[-*•|]|\d+[.)、])")
_HEADING = re.compile(r"\s*(?:#+ .*|.*[:：]\W*|(?:\[[^\]]*\] )?\*\*[^*]+\*\*\W*)")
_QUOTED = re.compile(r"`([^`\s]{1,200})`")
_BETWEEN_NAMES = re.compile(r"(?:[\s,，、`*]|\band\b|[和与及跟])*")


def last(reply: str) -> str:
    """ "Or would you rather keep it?" only gives the other answer to the one before."""
    asked = [each for each in sentences(reply[-_END:]) if consent_cues.ASKS.search(each)]
    return next((each for each in reversed(asked) if not consent_cues.OR_ELSE.match(each)), "")


def only_asks_leave(reply: str) -> bool:
    """It ends on "Shall I proceed?", which is about all that it has laid out."""
    question = last(reply)
    rest = cues.FILLER.sub(" ", consent_cues.ASKING_WORDS.sub(" ", consent_cues.ASKS_LEAVE.sub(" ", question)))
    return (
        bool(consent_cues.ASKS_LEAVE.search(question))
        and not consent_cues.NO_OFFER.search(question)
        and not subject_words(rest)
    )


def proposed(text: str) -> str:
    """Without what it would keep or leave undone."""
    return " ".join(consent_cues.SPARED.sub("", clause) for clause in clauses(text))


def is_about(reply: str, request: str) -> bool:
    """Whether a yes to this reply is a yes to the request. With no reply, the owner has seen the request itself."""
    if not reply:
        return True
    question = last(reply)
    asked = proposed(question or reply[-_END:])
    if question and consent_cues.NO_OFFER.search(question):
        return False
    if (named := _names(asked)) and question and not any(_is_in(name, request) for name in named):
        return False
    deeds = {action for action, verb in cues.DEEDS.items() if verb.search(asked)}
    if deeds and any(cues.DEEDS[action].search(request) for action in deeds):
        return True
    return not (question and deeds) and bool(consent_cues.ASKS_LEAVE.search(asked))


def _is_in(name: str, request: str) -> bool:
    return any(part in fold(request) for part in fold(name).split("/") if len(part) > 1)


def to_delete(reply: str) -> list[str]:
    """The files that its question offers to delete: those that it names, or the list that it points to."""
    question = last(reply)
    clause = next((each for each in clauses(question) if cues.DEEDS["delete"].search(proposed(each))), "")
    verb = cues.DEEDS["delete"].search(offer := proposed(clause))
    if not verb or consent_cues.NO_OFFER.search(question):
        return []
    things = offer[verb.end() :]
    if HAN.search(offer) and not _names(things):
        things = f"{consent_cues.ASKING_WORDS.sub(' ', offer[: verb.start()])} {things}"
    things = consent_cues.ASKING_WORDS.sub(" ", things)
    whole = consent_cues.PLACE.sub(" ", things)
    words = [
        word
        for word in re.findall(r"\w+", cues.FILLER.sub(" ", consent_cues.SOME_FILES.sub(" ", whole)))
        if subject(word)
    ]
    if named := _names(whole):
        return [] if consent_cues.PART_OF.search(whole) else named
    before, _, after = reply[-_END:].rpartition(clause)
    if words or whole != things:  # a description, unless it is one word: "the old folder"
        own_name = words if len(words) == 1 and words[0].isascii() and whole == things else []
        return _under_its_heading(before, things) or own_name
    beside = _listed(after.split("\n")[1:]) or _listed(before.split("\n")[-2::-1]) or _one_run(before)
    return beside or _under_its_heading(before, things)


def _under_its_heading(text: str, described: str) -> list[str]:
    """The one list that is headed "to delete", if the headings have every word of what was asked about."""
    lists = headed_to_delete(text)
    headings = " ".join(filter(_HEADING.fullmatch, text.split("\n")))
    return lists[0] if len(lists) == 1 and subject(cues.FILLER.sub(" ", described)) <= subject(headings) else []


def headed_to_delete(text: str) -> list[list[str]]:
    """The names in each list whose heading says that they are to be deleted."""
    lines = [line for line in text.split("\n") if line.strip()]
    places = (
        place
        for place, line in enumerate(lines)
        if _HEADING.fullmatch(line) and consent_cues.TO_BE_DELETED.search(proposed(line))
    )
    return [names for place in places if (names := _listed(_as_items(lines[place + 1 :])))]


def _as_items(lines: list[str]) -> list[str]:
    """The list that they begin with. Each line of a block of code is an item, unless it is drawn as a tree."""
    if not lines or not lines[0].lstrip().startswith("```"):
        return list(takewhile(_ITEM.match, lines))
    block = list(takewhile(lambda line: not line.lstrip().startswith("```"), lines[1:]))
    return [f"- {line}" for line in block] if all(map(cues.PATH.match, block)) else []


def _names(text: str) -> list[str]:
    return list(dict.fromkeys([*_QUOTED.findall(text), *(path[0].rstrip(".") for path in cues.PATH.finditer(text))]))


def _listed(lines: list[str]) -> list[str]:
    """The first name of each item, since the others explain it: "a.txt, a copy of b.txt"."""
    filled = [line for line in lines if line.strip()]
    items = list(takewhile(_ITEM.match, filled))
    if any(consent_cues.KEPT.search(line) for line in filled[len(items) : len(items) + 1]):  # its heading
        return []
    return [
        min(found, key=item.find) for item in items if not consent_cues.KEPT.search(item) and (found := _names(item))
    ]


def _one_run(text: str) -> list[str]:
    """ "a.txt and b.txt are stale", but not "a.txt is a copy of b.txt"."""
    sentence = "".join(sentences(text)[-1:])
    found = sorted(_names(sentence), key=sentence.find)
    if (
        not found
        or consent_cues.KEPT.search(sentence)
        or _names(consent_cues.PLACE.sub(" ", sentence)) != _names(sentence)
    ):
        return []
    run = sentence[sentence.find(found[0]) : sentence.rfind(found[-1])]
    for name in found:
        run = run.replace(name, "")
    return found if _BETWEEN_NAMES.fullmatch(run) else []
