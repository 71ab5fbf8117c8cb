"""One message of the owner's. It may answer a notice, settle one thing, stop another and ask for a third."""

from collections.abc import Sequence
from datetime import datetime

from yanli.acts import Act
from yanli.acts.initiative import CommitmentScene, FollowUp, Request
from yanli.acts.memory import State
from yanli.acts.permissions import Agree, Approve, Lift, Refuse
from yanli.reading.commitments import answers, asking, changing, jobs, reports, unprompted
from yanli.reading.cues import Cue
from yanli.reading.cues import commitments as cues
from yanli.reading.times import moments
from yanli.reading.utterance import Piece, Utterance


def read(said: Utterance, scene: CommitmentScene, earlier: Sequence[Act]) -> list[Act]:
    """`earlier` is what the other readers have found in the message."""
    spent = any(isinstance(each, Agree | Approve | Refuse | Lift) for each in earlier)
    stated = {each.words: each for each in earlier if isinstance(each, State)}
    own = [piece for piece in said.pieces if not piece.is_invented]
    found: list[Act] = []
    for piece in own:
        acts = _read(piece, scene, is_all=len(said.pieces) == 1, spent=spent)
        if not acts and piece.text in stated:
            acts = unprompted.follow_up(piece, stated[piece.text], scene.now)
        found += acts
    only_follows_up = all(isinstance(each, FollowUp) for each in found)
    if own and only_follows_up and unprompted.may_be_automated(said, [*stated.values()]):
        found.append(Request(words=own[0].text, vector=said.vector))
    return found


def _read(piece: Piece, scene: CommitmentScene, *, is_all: bool, spent: bool) -> list[Act]:
    """Only a short message, of which the piece `is_all`, answers what came before it."""

    def as_answer(text: str) -> list[Act]:
        return answers.read(text, piece.chances, scene, spent=spent) if text and is_all and scene.private else []

    if is_all and not spent and (taken_back := changing.take_back(piece.text, scene)):
        return taken_back
    opening, errands = _errands(piece.text, scene.now)
    if len(errands) < 2 and not asking.meant(cues.STOP, piece.text) and (whole := as_answer(piece.text)):
        return whole
    if not errands:
        return _errand(piece.text, piece, scene) or _reports(piece.text, scene)
    # "Yes, and remind me…", "Paid the rent. Remind me…". Any other opening says what the errand is about.
    before = [] if cues.STOP.search(errands[0]) else as_answer(opening) or _reports(opening, scene)
    first = errands[0] if before else opening + errands[0]
    return before + [act for text in (first, *errands[1:]) for act in _errand(text, piece, scene)]


def _errands(text: str, now: datetime) -> tuple[str, list[str]]:
    """The clauses before the first that asks for something, and a run of clauses for each kind of thing asked for."""
    runs, last = [""], None
    for part in asking.parts(text):
        kind = _kind(part)
        # "Remind me to call and cancel the alarm" is one errand, and so is "watch the price, remind me if it drops".
        is_the_deed = last is cues.REMIND and runs[-1][-2:-1].isalnum() and part.startswith("and ")
        is_the_report = last is cues.WATCH and kind is cues.REMIND and not moments.moment(part, now)
        if kind and kind is not last and not (is_the_deed or is_the_report):
            runs.append("")
            last = kind
        runs[-1] += part
    return runs[0], runs[1:]


def _kind(clause: str) -> Cue | None:
    kind = next((cue for cue in (cues.STOP, cues.REMIND, cues.WATCH) if asking.meant(cue, clause)), None)
    return kind or (cues.MOVES if cues.A_REMINDER.search(clause) and asking.meant(cues.MOVES, clause) else None)


def _errand(text: str, piece: Piece, scene: CommitmentScene) -> list[Act]:
    text = text.removeprefix("and ").strip(" ,，")
    if asking.meant(cues.STOP, text):
        return changing.stop(text, scene) if scene.private else []
    return (
        changing.move(text, scene) or jobs.watch(text, piece.chances, scene) or asking.read(text, piece.chances, scene)
    )


def _reports(text: str, scene: CommitmentScene) -> list[Act]:
    found = (act for clause in asking.parts(text) for act in reports.read(clause, scene))
    return list({act.item: act for act in found}.values())
