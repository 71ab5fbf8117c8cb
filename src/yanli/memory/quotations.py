"""Finding where Yanli's own records quote what is to be forgotten."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from yanli import outline
from yanli.acts.privacy import ForgettingReader
from yanli.desk import Desk
from yanli.memory import repeats
from yanli.memory.repeats import Claim
from yanli.store import acts, summaries, traces, turns
from yanli.store.hidden import Step
from yanli.text import fold, one_line, sentences, subject_words

_END = 24  # characters of a sentence, by which a clipped quotation of it is known
_ENDS = 400  # the most that are looked for


class Quotes:
    """Tells a line that quotes one of the texts, or states one of the claims."""

    def __init__(self, reader: ForgettingReader, claims: Sequence[Claim], texts: Iterable[str]) -> None:
        self._reader, self._claims = reader, claims
        # Recall shows a text without its markup, so both forms are looked for.
        whole = [each for text in texts for each in (text, outline.prose(text[: traces.LONGEST_TOLD]))]
        said = [fold(one_line(each)) for text in whole for each in sentences(text)[:_ENDS]]
        telling = (each.rstrip(".!。！") for each in said if len(subject_words(each[:200])) > 1)
        ends = dict.fromkeys(end for each in telling for end in (each[:_END], each[-_END:]))
        ends |= dict.fromkeys(f'"{fold(one_line(text))}"' for text in whole if 0 < len(text) <= _END)
        self.clues = [[end] for end in list(ends)[:_ENDS]]
        self._ends = re.compile("|".join(re.escape(end) for (end,) in self.clues) or "(?!)")
        self._hints = [group for claim in claims for group in repeats.clues(claim)]
        self.clues += self._hints
        self._known: dict[str, bool] = {}

    def __call__(self, line: str) -> bool:
        if line not in self._known:
            folded = fold(line)
            hinted = any(all(hint in folded for hint in group) for group in self._hints)
            self._known[line] = bool(self._ends.search(folded)) or (hinted and self._states_one(line))
        return self._known[line]

    def _states_one(self, line: str) -> bool:
        said = [repeats.content_of(self._reader, each) for part in line.split('"') for each in sentences(part)]
        return any(repeats.repeats(claim, each, known=True) for claim in self._claims for each in said)

    def lines_in(self, text: str) -> list[int]:
        return [place for place, line in enumerate(text.split("\n")) if self(line)]


def quoting(desk: Desk, quotes: Quotes) -> Iterator[Step]:
    """The steps that take it out of kept contexts, verdicts, envelopes, acts and summaries."""
    journal = desk.journal
    for shown in traces.contexts(journal):
        if lines := quotes.lines_in(shown.text):
            yield Step("context", shown.turn, lines=lines)
    for verdict in traces.with_findings(journal):
        if lines := [place for place, each in enumerate(verdict.findings) if quotes(each.reason)]:
            yield Step("verdict", verdict.turn, lines=lines)
    yield from (Step("envelope", turn) for turn, text in traces.envelopes(journal, quotes.clues) if quotes(text))
    yield from (Step("acts", turn) for turn, text in acts.details_holding(journal, quotes.clues) if quotes(text))
    yield from (Step("summary", line.through) for line in summaries.every(journal) if quotes(line.text))


def blank(desk: Desk, step: Step) -> None:
    journal, erased = desk.journal, desk.say("erased_line")
    if step.kind == "context" and (shown := traces.context_of(journal, step.turn)):
        lines = (erased if place in step.lines else line for place, line in enumerate(shown.text.split("\n")))
        traces.rewrite_context(journal, step.turn, "\n".join(lines))
    elif step.kind == "verdict" and (verdict := traces.verdict_of(journal, step.turn)):
        found = (replace(each, reason=erased) if n in step.lines else each for n, each in enumerate(verdict.findings))
        traces.save_verdict(journal, replace(verdict, findings=tuple(found)))
    elif step.kind == "envelope":
        traces.drop_envelope(journal, step.turn)
    elif step.kind == "acts":
        acts.drop(journal, step.turn)
    elif step.kind == "summary" and (turn := turns.get(journal, step.turn)):
        summaries.drop_covering(journal, turn.session, turn.number)
