"""Keeping the verdict on a turn, and erasing what the kept contexts and verdicts quote."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache

from yanli.answers import Finding
from yanli.desk import Desk
from yanli.language import values
from yanli.store import traces
from yanli.store.traces import Shown, Verdict
from yanli.store.turns import Turn
from yanli.text import CLOSE, OPEN, clean, clip, fold, one_line, subject, terms

_FINDINGS, _REASON, _TOLD = 12, 600, 9000  # the most that one turn keeps


def note_verdict(
    desk: Desk, turn: Turn | None, verdict: str, findings: Iterable[Finding | None], told: str | None
) -> None:
    """`told` is what the model is given with the verdict. A guard may fail before there is a turn."""
    if not turn:
        return
    found = [replace(each, reason=clip(desk.redact(clean(each.reason)), _REASON)) for each in findings if each]
    traces.save_verdict(desk.journal, Verdict(turn.number, verdict, tuple(found[:_FINDINGS])))
    if told:
        traces.add_context(desk.journal, Shown(turn.number, desk.at, clip(desk.redact(clean(told)), _TOLD), {}))


def erase(desk: Desk, texts: list[str], named: frozenset[str]) -> bool:
    """Blank each line that may quote one of the texts, or has every `named` word. Returns whether there was one."""
    if not texts and not named:
        return False
    quotes, blank = _quotes_any(texts, named), desk.say("erased_line")
    layout = {OPEN, CLOSE, desk.say("preamble"), blank}

    @cache
    def without(line: str) -> str:
        return line if line in layout or line.startswith("## ") or not quotes(line) else blank

    changed = False
    for turn, text in traces.context_texts(desk.journal).items():
        if (rest := "\n".join(map(without, text.split("\n")))) != text:
            traces.rewrite_context(desk.journal, turn, rest)
            changed = True
    for verdict in traces.with_findings(desk.journal):
        findings = tuple(replace(each, reason=without(each.reason)) for each in verdict.findings)
        if findings != verdict.findings:
            traces.save_verdict(desk.journal, replace(verdict, findings=findings))
            changed = True
    return changed


def _quotes_any(texts: list[str], named: frozenset[str]) -> Callable[[str], bool]:
    """Lines clip and reword what they quote, so this errs towards yes: a line too many costs only a record."""
    subjects = [subject(text) for text in texts]
    openings = [one_line(text)[:40] for text in texts if len(text) > 3]
    telling = [{*terms(each)} for text in texts for each in _particulars(text[:2000])]
    wholes = [words for words in (named, *telling) if words]

    def quotes(line: str) -> bool:
        words, every = subject(line), set(terms(line))
        return (
            any(opening in line for opening in openings)
            or any(whole <= every for whole in wholes)
            or any(len(words & each) * 2 >= min(len(words), len(each)) > 0 for each in subjects)
        )

    return quotes


def giveaways(texts: list[str], named: frozenset[str]) -> list[list[str]]:
    """Groups of words, folded. Whatever holds all of one group may quote a text."""
    openings = [[fold(one_line(text)[:40])] for text in texts if len(subject(text)) > 1]
    telling = [
        [value] for text in texts for value in values.find(text[:2000]) if len(value) > 3 and not value.isalpha()
    ]
    stems = [word.removesuffix("i") or word for word in sorted(named)[:20]]  # the stem of "salary" is "salari"
    return [*openings, *telling, *([stems] if stems else [])]


def _particulars(text: str) -> list[str]:
    """The values and names that give a text away by themselves."""
    long_values = [value for value, kind in values.find(text).items() if kind != "weekday" and len(value) > 2]
    return [*long_values, *values.names(text)]
