"""The guesses that wait for the owner, and the buttons that answer them."""

from dataclasses import dataclass

from yanli import engine
from yanli.desk import Desk
from yanli.engine import lifting
from yanli.engine.workspace import Workspace
from yanli.events import Agenda
from yanli.initiative import agenda
from yanli.memory import amend, markdown
from yanli.memory import guesses as answering
from yanli.security import hold_wording, holds
from yanli.store import facts, turns
from yanli.store.agenda import Entry
from yanli.store.facts import Fact
from yanli.store.permissions import Hold
from yanli.store.turns import Turn
from yanli.text import clip
from yanli.web.actions import OWNER, Form, Outcome
from yanli.web.asking import Asked, Values
from yanli.web.exchanges import around, behind

_NEWEST = 200  # facts that are looked at for each question, or Today would slow down as the journal grows


@dataclass(frozen=True)
class Guess:
    """That something belongs on the agenda or is forbidden, that a fact lasts, or that a `later` one replaced it."""

    about: Entry | Hold | Fact
    later: Fact | None = None

    @property
    def kind(self) -> str:
        return "change" if self.later else {Entry: "entry", Hold: "hold", Fact: "fact"}[type(self.about)]

    @property
    def id(self) -> str:
        return f"{self.kind}-{self.about.id}"


def open_guesses(desk: Desk) -> list[Guess]:
    """What has a day comes first, and then the newest."""
    changes = (Guess(old, answering.replacement_of(desk, old)) for old in facts.in_doubt(desk.journal, _NEWEST))
    return [
        *(Guess(each) for each in agenda.coming(desk) if each.status == "guessed"),
        *(Guess(each) for each in holds.every(desk) if each.until == "guessed"),
        *(each for each in changes if each.later),
        *(Guess(each) for each in answering.waiting(desk, _NEWEST)),
    ]


def guesses(desk: Desk, asked: Asked) -> Values:
    page = asked.page_of(open_guesses(desk))
    return {
        "page": page,
        "picked": asked.picked,
        "exchanges": {each.id: _exchange(desk, each) for each in page.rows},
        "terms": {each.hold.id: each for each in lifting.listed(desk)},
    }


def _exchange(desk: Desk, guess: Guess) -> list[Turn]:
    if isinstance(guess.about, Fact):
        return behind(desk, guess.later or guess.about)
    numbers = {guess.about.turn, guess.about.dated_in} if isinstance(guess.about, Entry) else {guess.about.turn}
    said = (turns.get(desk.journal, number) for number in numbers)
    return around(desk, list(filter(None, said)))


def answer(workspace: Workspace, form: Form) -> Outcome:
    """For the guess that the address names, or else for those that are ticked."""
    confirms = form.one_of("confirm", "reject_guess") == "confirm"
    if not (ids := {form.id} if form.id else {value for name, value in form.fields.items() if name == value}):
        return Outcome("no_guess_ticked", failed=True)
    with workspace.desk() as desk:
        chosen = [each for each in open_guesses(desk) if each.id in ids]
        told = [_answer_for_a_hold(desk, form, each.about) for each in chosen if isinstance(each.about, Hold)]
        for guess in sorted(chosen, key=lambda each: each.kind == "change"):  # a change may depend on a guessed fact
            _answer_for_a_fact(desk, guess, confirms=confirms)
        told = [*filter(None, told), *markdown.write_changes(desk)]
    for guess in (each for each in chosen if each.kind == "entry"):
        engine.handle(workspace, Agenda("confirm" if confirms else "cancel", entry=guess.about.id, **OWNER))
    if not chosen:
        return Outcome("not_found", failed=True)
    if len(chosen) > 1:
        return Outcome(f"{form.do}_several", " ".join([str(len(chosen)), *told]))
    return Outcome(f"{form.do}_{chosen[0].kind}", " ".join([clip(chosen[0].about.text, 200), *told]))


def _answer_for_a_hold(desk: Desk, form: Form, guess: Hold) -> str:
    """To reject it is to lift it, and to confirm it shows its words to the model as the owner's rule."""
    form.need_a_terminal()
    if form.do != "confirm":
        lifting.lift(desk, guess.id)
        return ""
    hold, desk = holds.confirm(desk, guess), form.speaking(desk)
    return hold_wording.not_enforced(desk) or desk.say("edit_blocks", what=hold_wording.described(desk, hold))


def _answer_for_a_fact(desk: Desk, guess: Guess, *, confirms: bool) -> None:
    fact = facts.get(desk.journal, guess.about.id)  # afresh, since the answer before may have retired it
    if not fact or fact.status != "current":
        return
    if guess.later and confirms:
        answering.confirm_change(desk, fact, guess.later)
    elif guess.later:
        amend.restore(desk, fact)
    else:
        (answering.confirm if confirms else answering.reject)(desk, fact)
