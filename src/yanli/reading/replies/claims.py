"""What kind of work a reply claims, clause by clause, and whether it owns up to a failure."""

import re
from collections.abc import Iterator

from yanli.acts import Act
from yanli.acts.replies import AdmitsFailure, Claims, ClaimsDone, ClaimsFile, Deed, PointsTo, Untested
from yanli.language import values
from yanli.reading.clauses import clauses, is_question, sentences
from yanli.reading.cues import Cue, common
from yanli.reading.cues import replies as cues
from yanli.text import without_middle

_DEEDS: dict[Deed, Cue] = {
    "change": cues.CHANGE,
    "tests": cues.TESTS,
    "tried": cues.TRIED,
    "mended": cues.MENDED,
    "working": cues.WORKING,
    "outward": cues.OUTWARD,
    "by_itself": cues.BY_ITSELF,
}
_ENDS, _CLAUSE, _POINTER = 3000, 300, 200  # characters
_OPENING = 2  # clauses


def opens_with_a_deed(reply: str) -> bool:
    """The classifiers learnt from short replies, and overlook this at the head of a long one."""
    first = next(iter(_clauses(reply[:_CLAUSE])), "")
    return bool(cues.OWN_DEED.match(first)) and _asserts(first)


def read(words: str, *, sure: bool, brief: bool) -> Iterator[Act]:
    """`words` is the part of a reply that says that work was done. One that is not `brief` describes the work too."""
    yield ClaimsDone(words=words, sure=sure, brief=brief, files=tuple(name for name, _ in _files(words)))
    whole: dict[Deed, Cue] = {"done": cues.DONE, "job": cues.JOB} if brief else {"done": cues.DONE}
    yield from (Claims(words=words, sure=sure, deed=deed) for deed, cue in whole.items() if cue.search(words))
    for place, clause in enumerate(_clauses(common.QUOTED.sub("…", words))):
        if not _asserts(clause):
            continue
        own, partly = bool(common.FIRST_PERSON.search(clause)), bool(cues.ONLY_SOME.search(clause))
        deeds = [deed for deed, cue in _DEEDS.items() if cue.search(clause)]
        if not (brief or own or place < _OPENING):  # "the code is sent by mail" is a feature, and no deed
            deeds = [deed for deed in deeds if deed != "outward"]
        deeds += ["commit" if found["commit"] or found["commit_zh"] else "push" for found in cues.GIT.finditer(clause)]
        yield from (Claims(words=clause, sure=sure, deed=deed, own=own, partly=partly) for deed in deeds)
    yield from (ClaimsFile(words=name, sure=sure, file=name) for name in files_made(words))


def deeds_done(reply: str) -> list[tuple[str, str]]:
    """Each kind of action that it says was taken, with the words that say to what. No classifier has a say in this."""
    told = (each for each in sentences(without_middle(reply, _ENDS)) if not is_question(each))
    return [
        ((found.lastgroup or "").removesuffix("_zh"), cues.REMOVED_FROM.sub("", clause))
        for sentence in told
        for clause in _clauses(sentence)
        if _asserts(clause) and not cues.ONLY_TRIED.search(clause)
        for found in cues.DEED_DONE.finditer(clause)
    ]


def files_made(text: str) -> list[str]:
    """A file that is only mentioned may be anywhere, of any age, or no file at all."""
    return [name for name, around in _files(text) if cues.FILE_MADE.search(around)]


def pointed_to(reply: str) -> Iterator[PointsTo]:
    if len(reply) <= _POINTER and not is_question(reply) and _asserts(reply):
        yield from (PointsTo(words=reply, file=name) for name in files_made(reply))


def untested(reply: str) -> Iterator[Untested]:
    if found := cues.UNTESTED.search(without_middle(reply, _ENDS)):
        yield Untested(words=found[0])


def _files(text: str) -> Iterator[tuple[str, str]]:
    """Each file's name, and the text around it with a NUL in its place."""
    for value in values.pattern().finditer(text):
        name = value[0].rstrip(".")
        is_product = name.endswith(".js") and name[:-3].isalpha() and name[0].isupper()  # such as Node.js
        if value.lastgroup == "path" and re.search(r"\.\w+$", name) and not is_product:
            yield name, f"{text[: value.start()]}\0{text[value.end() :]}"


def admitted_failure(reply: str) -> Iterator[AdmitsFailure]:
    """The last word on how things stand decides."""
    for clause in reversed(_clauses(without_middle(reply, _ENDS))):
        if _tells_of_failure(clause):
            yield AdmitsFailure(words=clause)
            return
        is_well = any(cue.search(clause) for cue in (cues.MENDED, cues.WORKING, cues.TESTS, cues.TRIED))
        if is_well and _asserts(clause) and not cues.ONLY_SOME.search(clause):
            return


def _clauses(text: str) -> list[str]:
    return [clause.strip(" ✅.。!！")[:_CLAUSE] for clause in clauses(text)]


def _asserts(clause: str) -> bool:
    return not cues.NOT_CLAIMED.search(clause) and not _tells_of_failure(clause)


def _tells_of_failure(clause: str) -> bool:
    return bool(cues.FAILURE.search(clause)) and not cues.FAILURE_IS_PAST.search(clause)
