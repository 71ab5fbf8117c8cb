"""What Yanli was not sure of, and the owner's answer to it."""

from collections import defaultdict

from yanli.acts.revisions import Confirm
from yanli.desk import MEMORY, Desk
from yanli.memory import capture, long_term, recall, revising, scope
from yanli.store import acts, facts, files, made, summaries
from yanli.store.facts import Fact
from yanli.text import subject_words


def waiting(desk: Desk, limit: int) -> list[Fact]:
    """Without those that a note, a hold, an entry or a reminder stands for: rejecting the fact would not end that."""
    guessed = [each for each in facts.guessed(desk.journal, limit) if each.worded_in in {None, each.id}]
    taken_up: dict[int, set[str]] = defaultdict(set)
    for each in made.from_turns(desk.journal, {fact.turn for fact in guessed}):
        if each.table in {"holds", "agenda", "items"}:
            taken_up[each.turn].update(subject_words(each.text))
    return [each for each in guessed if taken_up[each.turn].isdisjoint(subject_words(each.text))]


def confirm(desk: Desk, guess: Fact) -> None:
    """It becomes a lasting fact. The act is stored, so that no model makes it a guess again."""
    revising.grade(desk, guess, "lasting")
    acts.add(desk.journal, guess.turn, [Confirm(words=guess.text, fact=guess.id)], "owner")
    long_term.promote(desk)


def reject(desk: Desk, guess: Fact) -> None:
    """It is retired, so neither it nor its message is recalled. Search still finds the message."""
    capture.end(desk, guess)
    summaries.drop_covering(desk.journal, guess.session, guess.turn)


def replacement_of(desk: Desk, fact: Fact) -> Fact | None:
    """The later fact that may have replaced it, where that is likely enough to be shown with it unasked.

    A passing remark is not worth the question. A rule may have a hold behind it, and is settled on its own page.
    """
    if fact.is_rule or (fact.tier == "passing" and not fact.guessed):
        return None
    later = recall.versions(desk, fact)[1:2]
    likely = (each for each in later if each in recall.with_changes(desk, fact, asked_about=False))
    return next((each for each in likely if scope.may_replace(fact, each)), None)


def confirm_change(desk: Desk, old: Fact, new: Fact) -> None:
    capture.correct_late(desk, old.id, new.id, sure=True)
    files.mark_stale(desk.journal, MEMORY)
