"""What a message orders deleted, discarded or forced, and what it spares."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from yanli.acts.orders import Deed, Orders, Wanted
from yanli.reading import voice, yes_no
from yanli.reading.clauses import clauses, sentences
from yanli.reading.cues import common
from yanli.reading.cues import orders as cues
from yanli.reading.cues import permissions as permission_cues
from yanli.reading.orders import things
from yanli.reading.permissions import questions
from yanli.reading.permissions.orders import is_a_plain_yes
from yanli.text import HAN, fold, one_line

_LONG_MESSAGE, _LONGEST_CLAUSE = 1400, 400  # characters. In a long message, an order is in its first or last lines
_BULLET = re.compile(r"\s*(?:[-*•]|\d+[.)])[ ]+")
_DEEDS: tuple[Deed, ...] = ("force", "revert", "install")


def removals(message: str, before: Sequence[str]) -> Orders:
    return _read(message, tuple(before))


@lru_cache(maxsize=8)  # each call of a request asks again
def _read(message: str, before: tuple[str, ...]) -> Orders:
    own = fold(voice.surely_own(message[:20_000] if len(message) < 40_000 else ""))
    said = sentences(own)
    said = said if len(own) <= _LONG_MESSAGE else [*said[:2], *said[2:][-2:]]
    parts = [(clause, sentence) for sentence in said for clause in clauses(sentence[:_LONG_MESSAGE])]
    parts = [(clause[:_LONGEST_CLAUSE], sentence[:_LONG_MESSAGE]) for clause, sentence in parts[:100]]
    wanted, spared, takes_back, agents_own = list[Wanted](), list[Wanted](), False, False
    for place, (clause, sentence) in enumerate(parts):
        clause, kept = _without_spared(clause)
        if kept or spared:  # beside what is kept, "the others" are not vague
            clause = cues.THE_OTHERS.sub(" all ", clause)
        if cues.TAKEN_BACK.search(clause) or (kept is not None and not kept and not cues.VERB.search(clause)):
            wanted, takes_back = [], True
        spared += kept or ()
        for verb, lead, rest in _orders(clause, sentence):
            nearby = [each for each, _ in parts[:place]][-3:], [each for each, _ in parts[place + 1 :]]
            wanted += _objects(verb, lead, rest, *nearby, before)
            agents_own |= bool(cues.AGENTS_OWN.search(clause) or verb["revert"])
        if (
            cues.OVER_A_REMOTE.match(sentence)
            and _is_for_now(sentence)
            and not permission_cues.FORBIDS.search(sentence)
        ):
            wanted.append(Wanted("force"))
    if not wanted and not spared and before and is_a_plain_yes(own):
        wanted = _offered(before[0])
    if not wanted and not spared and not takes_back and before and _agrees_to_a_plan(own, before[0]):
        wanted = _planned(before[0])
    spared += _spared_in(before[0]) if before and wanted else ()
    return Orders(tuple(wanted), tuple(spared), () if takes_back else _commands(message, own), agents_own, takes_back)


def _without_spared(clause: str) -> tuple[str, list[Wanted] | None]:
    """What is left to give an order, and what is spared: None if nothing is, and empty for "keep it"."""
    plain = cues.NOT_NEEDED.sub(lambda found: " " * len(found[0]), clause)
    if cues.LEAVES_THE_REST.search(plain):
        return cues.LEAVES_THE_REST.split(clause)[0], None
    if found := cues.SPARES.search(plain):
        if found["late"]:
            return clause[found.end() :], things.of(clause[: found.start()], strictly=False)
        phrase, *rest = re.split(
            r"(?=[以之]?外|其[他它余]|[别剩][的下]|都|\band (?:delete|remove)\b)", clause[found.end() :], maxsplit=1
        )
        return f"{clause[: found.start()]} {''.join(rest)}", things.of(phrase, strictly=False)
    dont = permission_cues.FORBIDS.search(plain) or re.search("不[用能]?(?=[删刪])", plain)
    verb = dont and (
        cues.VERB.search(plain[dont.end() :]) or permission_cues.DEEDS["change"].search(plain[dont.end() :])
    )
    if not dont or not verb:
        return clause, None
    lead, phrase = clause[: dont.start()], clause[dont.end() :].replace(verb[0], " ", 1)
    if cues.VERB.search(lead):
        return lead, things.of(phrase, strictly=False) or [Wanted(name="…")]
    return "", things.of(f"{lead} {phrase}", strictly=False)


def _is_for_now(sentence: str) -> bool:
    plain = cues.NAME.sub("x", cues.AGE.sub(" ", sentence))
    is_a_question = cues.ASKS.search(plain) and not cues.REQUEST.search(plain)
    return not (is_a_question or cues.NOT_NOW.search(plain) or permission_cues.REPORTED.search(plain))


def _orders(clause: str, sentence: str) -> Iterator[tuple[re.Match[str], str, str]]:
    """Each verb that orders, with what stands before it and after it."""
    hidden = cues.QUOTED.sub(lambda quoted: quoted[0] if quoted[0][0] == "`" else "x" * len(quoted[0]), clause)
    hidden = cues.NAME.sub(lambda name: "x" * len(name[0]), hidden)
    verbs = [
        verb
        for verb in cues.VERB.finditer(hidden)
        if not cues.NO_ORDER_AFTER.match(hidden, verb.end())
        and (verb["late"] or not cues.NO_ORDER_BEFORE.search(_lead(hidden[: verb.start()])))
    ]
    for verb, after in zip(verbs, [*verbs[1:], None], strict=False) if _is_for_now(sentence) else ():
        start = max((each.end() for each in verbs if each.end() <= verb.start() and not each["late"]), default=0)
        yield verb, clause[start : verb.start()], clause[verb.end() : after.start() if after else None]


def _lead(text: str) -> str:
    """ "We don't need it" ends on "it", which is no subject of the verb that follows."""
    needless = [*cues.NOT_NEEDED.finditer(text)]
    return re.sub(r"^ ?(?:it|that|this|them|to) ", "", text[needless[-1].end() :]) if needless else text


def _objects(
    verb: re.Match[str], lead: str, rest: str, earlier: list[str], later: list[str], before: tuple[str, ...]
) -> list[Wanted]:
    deed: Deed = next((each for each in _DEEDS if verb[each]), "delete")
    rest = "" if verb["late"] else cues.AFTERWARDS.split(rest)[0]
    lead = cues.NOT_NEEDED.sub(" ", lead)
    is_chinese = bool(HAN.search(verb[0]))
    if is_chinese or verb["late"]:
        lead = cues.AFTERWARDS.split(re.split("[把将將]", lead)[-1])[-1] if is_chinese else lead
    if deed in {"force", "install"}:
        return [replace(each, deed=deed) for each in things.of(rest, strictly=False) or [Wanted()]]
    if cues.UNTRACKED.search(f"{lead} {rest}"):
        return [Wanted("delete", name="untracked", many=True)]
    comes_first = bool(verb["late"]) or (is_chinese and _says_nothing(rest))
    phrase = lead if comes_first else f"{lead}{rest}" if is_chinese and cues.PLACE.search(lead) else rest
    many = bool(cues.MANY.search(f"{lead} {rest}" if is_chinese else phrase)) and not cues.PLACE.search(lead)
    if deed == "revert":
        return _reverted(phrase, everything=many or "hard" in verb[0] or bool(cues.CHANGES.search(phrase)))
    if not _says_nothing(phrase):
        listed = [each for clause in _continuing(later) for each in things.of(clause)]
        leading = [each for clause in _continuing(earlier[::-1]) for each in things.of(clause)] if comes_first else []
        found = [*leading, *things.of(phrase, many=many), *listed]
    elif listed := [each for clause in _continuing(later) for each in things.of(clause)]:
        found = listed
    else:
        found = [] if verb["broad"] and not earlier else _pointed_at([*earlier, lead], before, many=many)
    if verb["broad"]:  # "clean up src" is no order to delete it, and "clean up the logs" is one
        found = [each for each in found if "*" in each.name or (each.many and things.is_a_class(each))]
    return [replace(each, only_emptied=True) for each in found] if verb["empties"] else found


def _says_nothing(phrase: str) -> bool:
    return not re.search(r"\w", cues.FILLER.sub(" ", cues.NOT_NEEDED.sub(" ", phrase)))


def _continuing(others: Sequence[str]) -> Iterator[str]:
    """The clauses and lines of a list: names, and nothing else."""
    for clause in others:
        clause = cues.AFTERWARDS.split(_BULLET.sub("", clause, count=1) if _BULLET.match(clause) else clause)[0]
        rest = cues.NAME.sub(" ", clause)
        if rest == clause or not _says_nothing(cues.AND.sub(" ", rest)):
            return
        yield clause


def _reverted(phrase: str, *, everything: bool) -> list[Wanted]:
    if names := [Wanted("revert", name) for name, _, _ in things.names_in(phrase) if "origin/" not in name]:
        return [] if cues.A_PART.search(cues.NAME.sub(" ", phrase)) else names
    is_whole = everything and _says_nothing(cues.PLACE.sub(" ", cues.CHANGES.sub(" ", phrase)))
    is_the_agents = re.search(r"\b(?:your|that|this|those|these)\b|你|[刚剛这這那]", phrase)
    return [Wanted("revert", many=True)] if is_whole and not is_the_agents else []


def _pointed_at(earlier: list[str], before: tuple[str, ...], *, many: bool) -> list[Wanted]:
    """What "it" is: the thing just spoken of in this message, or else in the turns before."""
    for place, clause in reversed(list(enumerate(earlier))):
        subject = cues.NOT_NEEDED.sub(" ", clause)
        if _says_nothing(yes_no.besides(subject)) or cues.SPARES.search(clause):
            continue
        if names := _names(subject):
            leading = [each for other in _continuing(earlier[:place][::-1]) for each in _names(other)]
            return [*leading, *names] if many or len(names) == 1 else []
        if found := things.of(subject, many=many):
            return found
    for text in (fold(each[-3000:]) for each in before[:2]):
        if offered := questions.to_delete(text):
            return [Wanted(name=name) for name in offered]
        if many and (lists := questions.headed_to_delete(text)):
            return [Wanted(name=name) for names in lists for name in names]
        lines = list(_not_in_use(text)) if text == fold(before[0][-3000:]) else sentences(text)
        named = {name for line in sentences(text) for name, _, _ in things.names_in(line)}
        proposed = [each for line in lines if cues.MENTIONS_REMOVAL.search(line) for each in _names(line)]
        listed = [each for line in lines if len(named) == 1 or (many and _is_an_item(line)) for each in _names(line)]
        if named:
            return listed or (proposed if many or len(proposed) == 1 else [])
    return []


def _is_an_item(line: str) -> bool:
    """Of a list, down the page or along a line."""
    return bool(_BULLET.match(line)) or ":" in line or _says_nothing(cues.AND.sub(" ", cues.NAME.sub(" ", line)))


def _not_in_use(reply: str) -> Iterator[str]:
    """Its sentences, but for those about what is to stay and the lists under them."""
    is_kept = False
    for line in sentences(reply):
        is_kept = is_kept if _BULLET.match(line) else _keeps(line)
        if not is_kept and not _keeps(line):
            yield line


def _names(line: str) -> list[Wanted]:
    """Those that it speaks of, and not the places where they are or the files that they are copies of."""
    return [
        Wanted(name=name)
        for name, start, end in things.names_in(line)
        if not cues.NOT_THE_THING.search(line[:start]) and not cues.NOT_THE_THING_AFTER.match(line, end)
    ]


def _keeps(line: str) -> bool:
    return bool(cues.SPARES.search(line) or cues.IN_USE.search(line))


def _spared_in(reply: str) -> list[Wanted]:
    """What the agent said that it would keep."""
    lines = (each for each in clauses(fold(reply[-3000:])) if cues.SPARES.search(each))
    return [replace(each, by_agent=True) for line in lines for each in _without_spared(line)[1] or () if each.name]


def _agrees_to_a_plan(own: str, reply: str) -> bool:
    if is_a_plain_yes(own) and questions.only_asks_leave(reply):
        return True
    is_whole = not cues.IN_PART.search(own) and not permission_cues.FORBIDS.search(own)
    return is_whole and all(map(_is_for_now, sentences(own))) and any(map(cues.GO_AHEAD.fullmatch, clauses(own)))


def _planned(reply: str) -> list[Wanted]:
    """Its steps that say "delete" and names, and its commands. A question about deleting is answered elsewhere."""
    plan = fold(reply[-3000:])
    if cues.ALTERNATIVES.search(plan) or cues.MENTIONS_REMOVAL.search(fold(questions.last(reply))):
        return []
    steps = (line[item.end() :] for line in plan.split("\n") if (item := _BULLET.match(line)))
    objects = (step[verb.end() :] for step in steps if (verb := cues.A_STEP_THAT_DELETES.match(step)))
    named = [each for text in objects for names in _continuing([text]) for each in _names(names)]
    return [*named, *_shown_commands(reply)]


def _shown_commands(reply: str) -> list[Wanted]:
    lines = fold(reply[-_LONG_MESSAGE:]).replace("$home", "~").split("\n")
    commands = (re.split(" #|&&|;|\\|", line)[0] for line in lines if re.match(r"\W*(?:rm|remove-item|del) ", line))
    return [each for command in commands for each in _names(command)]


def _offered(reply: str) -> list[Wanted]:
    """A yes to "Shall I force-push?" is that order. Where the question lists files, it is an approval instead."""
    question = fold(questions.last(reply))
    verb = cues.VERB.search(question)
    if not verb or common.A_CHOICE.search(question) or _keeps(question):
        return []
    offer = permission_cues.OFFER.search(question)
    order = re.sub(r"[?吗嗎]", "", offer["deed"] if offer else question[verb.start() :])
    found = () if questions.to_delete(reply) else _read(order, (reply,)).wanted
    # Where it shows the command, that says what the question's words mean.
    return [*found, *_shown_commands(reply)]


def _commands(message: str, own: str) -> tuple[str, ...]:
    """A block of code is an order if the owner's own words around it only say to run it."""
    if len(message) > _LONG_MESSAGE or permission_cues.FORBIDS.search(own) or not all(map(_is_for_now, sentences(own))):
        return ()
    text = fold(message) if re.search(r"\b(?:run|execute)\b|[执執运運]行|跑", own) and len(own) < 60 else own
    return tuple(one_line(found["command"]) for line in text.split("\n") for found in cues.COMMAND.finditer(line))
