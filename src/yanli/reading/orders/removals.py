"""What a message orders deleted, discarded or forced, and what it spares."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from yanli.acts.orders import Deed, Orders, Wanted
from yanli.reading import things, voice, yes_no
from yanli.reading.clauses import clauses, sentences
from yanli.reading.cues import common
from yanli.reading.cues import orders as cues
from yanli.reading.cues import permissions as permission_cues
from yanli.reading.permissions import offered_files, questions
from yanli.reading.permissions.orders import is_a_plain_yes
from yanli.text import HAN, fold, one_line

_LONG_MESSAGE, _LONGEST_CLAUSE = 1400, 400  # characters. In a long message, an order is in its first or last lines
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
        wanted = _files(offered_files.in_plan(before[0]))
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
    comes_first = bool(verb["late"]) or (is_chinese and things.says_nothing(rest))
    phrase = lead if comes_first else f"{lead}{rest}" if is_chinese and cues.PLACE.search(lead) else rest
    many = bool(cues.MANY.search(f"{lead} {rest}" if is_chinese else phrase)) and not cues.PLACE.search(lead)
    if deed == "revert":
        return _reverted(phrase, everything=many or "hard" in verb[0] or bool(cues.CHANGES.search(phrase)))
    listed = _listed(later)
    if not things.says_nothing(phrase):
        found = [*(_listed(earlier[::-1]) if comes_first else ()), *things.of(phrase, many=many), *listed]
    elif listed:
        found = listed
    else:
        found = [] if verb["broad"] and not earlier else _pointed_at([*earlier, lead], before, many=many)
    if verb["broad"]:  # "clean up src" is no order to delete it, and "clean up the logs" is one
        found = [each for each in found if "*" in each.name or (each.many and things.is_a_class(each))]
    return [replace(each, only_emptied=True) for each in found] if verb["empties"] else found


def _listed(others: Sequence[str]) -> list[Wanted]:
    return [each for clause in things.continuing(others) for each in things.of(clause)]


def _reverted(phrase: str, *, everything: bool) -> list[Wanted]:
    if names := [Wanted("revert", name) for name, _, _ in things.names_in(phrase) if "origin/" not in name]:
        return [] if cues.A_PART.search(cues.NAME.sub(" ", phrase)) else names
    is_whole = everything and things.says_nothing(cues.PLACE.sub(" ", cues.CHANGES.sub(" ", phrase)))
    is_the_agents = re.search(r"\b(?:your|that|this|those|these)\b|你|[刚剛这這那]", phrase)
    return [Wanted("revert", many=True)] if is_whole and not is_the_agents else []


def _pointed_at(earlier: list[str], before: tuple[str, ...], *, many: bool) -> list[Wanted]:
    """What "it" is: the thing just spoken of in this message, or else in the turns before."""
    for place, clause in reversed(list(enumerate(earlier))):
        subject = cues.NOT_NEEDED.sub(" ", clause)
        if things.says_nothing(yes_no.besides(subject)) or cues.SPARES.search(clause):
            continue
        if names := things.spoken_of(subject):
            others = things.continuing(earlier[:place][::-1])
            leading = [name for other in others for name in things.spoken_of(other)]
            return _files([*leading, *names]) if many or len(names) == 1 else []
        if found := things.of(subject, many=many):
            return found
    for place, text in enumerate(before[:2]):
        if (meant := offered_files.pointed_at(text, many=many, is_last=not place)) is not None:
            return _files(meant)
    return []


def _files(names: Sequence[str]) -> list[Wanted]:
    return [Wanted(name=name) for name in names]


def _spared_in(reply: str) -> list[Wanted]:
    """What the agent said that it would keep."""
    lines = (each for each in clauses(fold(reply[-questions.END :])) if cues.SPARES.search(each))
    return [replace(each, by_agent=True) for line in lines for each in _without_spared(line)[1] or () if each.name]


def _agrees_to_a_plan(own: str, reply: str) -> bool:
    if is_a_plain_yes(own) and questions.only_asks_leave(reply):
        return True
    is_whole = not cues.IN_PART.search(own) and not permission_cues.FORBIDS.search(own)
    return is_whole and all(map(_is_for_now, sentences(own))) and any(map(cues.GO_AHEAD.fullmatch, clauses(own)))


def _offered(reply: str) -> list[Wanted]:
    """A yes to "Shall I force-push?" is that order. Where the question lists files, it is an approval instead."""
    question = fold(questions.last(reply))
    verb = cues.VERB.search(question)
    if not verb or common.A_CHOICE.search(question) or offered_files.keeps(question):
        return []
    offer = permission_cues.OFFER.search(question)
    order = re.sub(r"[?吗嗎]", "", offer["deed"] if offer else question[verb.start() :])
    found = () if offered_files.in_question(reply) else _read(order, (reply,)).wanted
    # Where it shows the command, that says what the question's words mean.
    return [*found, *_files(offered_files.in_commands(reply))]


def _commands(message: str, own: str) -> tuple[str, ...]:
    """A block of code is an order if the owner's own words around it only say to run it."""
    if len(message) > _LONG_MESSAGE or permission_cues.FORBIDS.search(own) or not all(map(_is_for_now, sentences(own))):
        return ()
    text = fold(message) if re.search(r"\b(?:run|execute)\b|[执執运運]行|跑", own) and len(own) < 60 else own
    return tuple(one_line(found["command"]) for line in text.split("\n") for found in cues.COMMAND.finditer(line))
