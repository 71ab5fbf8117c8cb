"""The files that a reply of the agent's proposes to delete: in its question, a list, a plan or a command."""

import re
from collections.abc import Iterator
from itertools import takewhile

from yanli.reading import things
from yanli.reading.clauses import clauses, sentences
from yanli.reading.cues import consent as cues
from yanli.reading.cues import orders as order_cues
from yanli.reading.cues import permissions as permission_cues
from yanli.reading.permissions import questions
from yanli.text import HAN, fold, subject

_WITH_COMMANDS = 1400  # characters at the end of a reply
_ITEM = re.compile(r"\s*(?:[-*•|]|\d+[.)、])")
_HEADING = re.compile(r"\s*(?:#+ .*|.*[:：]\W*|(?:\[[^\]]*\] )?\*\*[^*]+\*\*\W*)")
_BETWEEN_NAMES = re.compile(r"(?:[\s,，、`*]|\band\b|[和与及跟])*")


def in_question(reply: str) -> list[str]:
    """The files that its question offers to delete: those that it names, or the list that it points to."""
    question = questions.last(reply)
    clause = next(
        (each for each in clauses(question) if permission_cues.DEEDS["delete"].search(questions.proposed(each))), ""
    )
    verb = permission_cues.DEEDS["delete"].search(offer := questions.proposed(clause))
    if not verb or cues.NO_OFFER.search(question):
        return []
    objects = offer[verb.end() :]
    if HAN.search(offer) and not questions.names_in(objects):
        objects = f"{cues.ASKING_WORDS.sub(' ', offer[: verb.start()])} {objects}"
    objects = cues.ASKING_WORDS.sub(" ", objects)
    whole = cues.PLACE.sub(" ", objects)
    words = [
        word
        for word in re.findall(r"\w+", permission_cues.FILLER.sub(" ", cues.SOME_FILES.sub(" ", whole)))
        if subject(word)
    ]
    if named := questions.names_in(whole):
        return [] if cues.PART_OF.search(whole) else named
    before, _, after = reply[-questions.END :].rpartition(clause)
    if words or whole != objects:  # a description, unless it is one word: "the old folder"
        own_name = words if len(words) == 1 and words[0].isascii() and whole == objects else []
        return _under_its_heading(before, objects) or own_name
    beside = _listed(after.split("\n")[1:]) or _listed(before.split("\n")[-2::-1]) or _one_run(before)
    return beside or _under_its_heading(before, objects)


def _under_its_heading(text: str, described: str) -> list[str]:
    """The one list that is headed "to delete", if the headings have every word of what was asked about."""
    lists = _headed_to_delete(text)
    headings = " ".join(filter(_HEADING.fullmatch, text.split("\n")))
    return (
        lists[0] if len(lists) == 1 and subject(permission_cues.FILLER.sub(" ", described)) <= subject(headings) else []
    )


def _headed_to_delete(text: str) -> list[list[str]]:
    """The names in each list whose heading says that they are to be deleted."""
    lines = [line for line in text.split("\n") if line.strip()]
    places = (
        place
        for place, line in enumerate(lines)
        if _HEADING.fullmatch(line) and cues.TO_BE_DELETED.search(questions.proposed(line))
    )
    return [names for place in places if (names := _listed(_as_items(lines[place + 1 :])))]


def _as_items(lines: list[str]) -> list[str]:
    """The list that they begin with. Each line of a block of code is an item, unless it is drawn as a tree."""
    if not lines or not lines[0].lstrip().startswith("```"):
        return list(takewhile(_ITEM.match, lines))
    block = list(takewhile(lambda line: not line.lstrip().startswith("```"), lines[1:]))
    return [f"- {line}" for line in block] if all(map(permission_cues.PATH.match, block)) else []


def _listed(lines: list[str]) -> list[str]:
    """The first name of each item, since the others explain it: "a.txt, a copy of b.txt"."""
    filled = [line for line in lines if line.strip()]
    items = list(takewhile(_ITEM.match, filled))
    if any(cues.KEPT.search(line) for line in filled[len(items) : len(items) + 1]):  # its heading
        return []
    return [
        min(found, key=item.find)
        for item in items
        if not cues.KEPT.search(item) and (found := questions.names_in(item))
    ]


def _one_run(text: str) -> list[str]:
    """ "a.txt and b.txt are stale", but not "a.txt is a copy of b.txt"."""
    sentence = "".join(sentences(text)[-1:])
    found = sorted(questions.names_in(sentence), key=sentence.find)
    if (
        not found
        or cues.KEPT.search(sentence)
        or questions.names_in(cues.PLACE.sub(" ", sentence)) != questions.names_in(sentence)
    ):
        return []
    run = sentence[sentence.find(found[0]) : sentence.rfind(found[-1])]
    for name in found:
        run = run.replace(name, "")
    return found if _BETWEEN_NAMES.fullmatch(run) else []


def pointed_at(text: str, *, many: bool, is_last: bool) -> list[str] | None:
    """What "delete it" means after this text, or with `many` "delete them". None if it names no file.

    In the text that `is_last` before the order, what is said to be in use is passed over.
    """
    text = fold(text[-questions.END :])
    if offered := in_question(text):
        return offered
    if many and (lists := _headed_to_delete(text)):
        return [name for names in lists for name in names]
    named = {name for line in sentences(text) for name, _, _ in things.names_in(line)}
    if not named:
        return None
    lines = list(_not_in_use(text)) if is_last else sentences(text)
    listing = (line for line in lines if len(named) == 1 or (many and _is_an_item(line)))
    if listed := [name for line in listing for name in things.spoken_of(line)]:
        return listed
    proposed = [name for line in lines if order_cues.MENTIONS_REMOVAL.search(line) for name in things.spoken_of(line)]
    return proposed if many or len(proposed) == 1 else []


def _is_an_item(line: str) -> bool:
    """Of a list, down the page or along a line."""
    besides_names = order_cues.AND.sub(" ", order_cues.NAME.sub(" ", line))
    return bool(things.BULLET.match(line)) or ":" in line or things.says_nothing(besides_names)


def _not_in_use(reply: str) -> Iterator[str]:
    """Its sentences, but for those about what is to stay and the lists under them."""
    is_kept = False
    for line in sentences(reply):
        is_kept = is_kept if things.BULLET.match(line) else keeps(line)
        if not is_kept and not keeps(line):
            yield line


def keeps(line: str) -> bool:
    return bool(order_cues.SPARES.search(line) or order_cues.IN_USE.search(line))


def in_plan(reply: str) -> list[str]:
    """Its steps that say "delete" and names, and its commands. A question about deleting is `in_question`'s."""
    plan = fold(reply[-questions.END :])
    if order_cues.ALTERNATIVES.search(plan) or order_cues.MENTIONS_REMOVAL.search(fold(questions.last(reply))):
        return []
    steps = (line[item.end() :] for line in plan.split("\n") if (item := things.BULLET.match(line)))
    objects = (step[verb.end() :] for step in steps if (verb := order_cues.A_STEP_THAT_DELETES.match(step)))
    named = [name for text in objects for names in things.continuing([text]) for name in things.spoken_of(names)]
    return [*named, *in_commands(reply)]


def in_commands(reply: str) -> list[str]:
    lines = fold(reply[-_WITH_COMMANDS:]).replace("$home", "~").split("\n")
    commands = (re.split(" #|&&|;|\\|", line)[0] for line in lines if re.match(r"\W*(?:rm|remove-item|del) ", line))
    return [name for command in commands for name in things.spoken_of(command)]
