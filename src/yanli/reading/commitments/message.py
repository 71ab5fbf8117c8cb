"""One message of the owner's. It may answer a notice, settle one thing, stop another and ask for a third."""

from collections.abc import Sequence
from datetime import datetime

from yanli.acts import Act
from yanli.acts.initiative import CommitmentScene, FollowUp, MoveReminder, Remind, Request, Settle, StopReminder
from yanli.acts.memory import State
from yanli.acts.permissions import Agree, Approve, Lift, Refuse
from yanli.reading.clauses import is_question
from yanli.reading.commitments import (
    answers,
    changes,
    jobs,
    new_reminders,
    provisos,
    reports,
    requests,
    times_in_replies,
    unprompted,
)
from yanli.reading.commitments.topics import topic
from yanli.reading.cues import Cue, common
from yanli.reading.cues import jobs as job_cues
from yanli.reading.cues import reminders as cues
from yanli.reading.times import moments, phrases
from yanli.reading.utterance import Piece, Utterance
from yanli.text import HAN, one_line


def read(said: Utterance, scene: CommitmentScene, earlier: Sequence[Act]) -> list[Act]:
    """`earlier` is what the other readers have found in the message."""
    spent = any(isinstance(each, Agree | Approve | Refuse | Lift) for each in earlier)
    stated = {each.words: each for each in earlier if isinstance(each, State)}
    own = [piece for piece in said.pieces if not piece.is_invented]
    found, listed = new_reminders.read_list(said.own, scene, must_lead=not own)
    own = [piece for piece in own if not any(one_line(line) in piece.text or piece.text in line for line in listed)]
    for place, piece in enumerate(own):
        before = own[place - 1].text if place else ""
        acts = _read(piece, before, scene, is_all=len(said.pieces) == 1, spent=spent)
        if not acts and piece.text in stated:
            acts = unprompted.follow_up(piece, stated[piece.text], scene.now)
        found += acts
    if scene.private and not any(isinstance(each, Remind | MoveReminder | StopReminder) for each in found):
        settled = {each.item for each in found if isinstance(each, Settle)}
        found += [act for piece in own[:1] for act in provisos.come_up(piece.text, scene) if act.item not in settled]
    only_follows_up = all(isinstance(each, FollowUp) for each in found)
    if own and only_follows_up and unprompted.may_be_automated(said, [*stated.values()]):
        found.append(Request(words=own[0].text, vector=said.vector))
    return found


def _read(piece: Piece, earlier: str, scene: CommitmentScene, *, is_all: bool, spent: bool) -> list[Act]:
    """Only a short message, of which the piece `is_all`, answers what came before it. `earlier` is the last piece."""

    def as_answer(text: str) -> list[Act]:
        return answers.read(text, piece.chances, scene, spent=spent) if text and is_all and scene.private else []

    if is_all and not spent and (taken_back := changes.take_back(piece.text, scene)):
        return taken_back
    for change in (changes.choose, changes.bring_back, changes.narrow) if is_all and scene.private else ():
        if changed := change(piece.text, scene):
            return changed
    opening, errands = _errands(piece.text, scene.now)
    if len(errands) < 2 and not requests.meant(cues.STOP, piece.text) and (whole := as_answer(piece.text)):
        return whole
    if not errands:
        taken = times_in_replies.in_an_offer(piece.text, scene) if is_all and not spent else []
        if is_all and not spent and not taken:
            taken = times_in_replies.after_a_yes(piece.text, piece.chances, scene)
        text = _completed(piece.text, scene) if is_all else piece.text
        return taken or _errand(text, piece, earlier, scene) or reports.read(piece.text, scene)
    # "Yes, and remind me…", "Paid the rent. Remind me…". Any other opening says what the errand is about.
    before = [] if cues.STOP.search(errands[0]) else as_answer(opening) or reports.read(opening, scene)
    first = errands[0] if before else opening + errands[0]
    return before + [act for text in (first, *errands[1:]) for act in _errand(text, piece, earlier, scene)]


def _completed(text: str, scene: CommitmentScene) -> str:
    """After a bare "set a reminder", a message with a time says what for and when."""
    asked = scene.said.brief if scene.said and not scene.just_set else ""
    if (
        not requests.meant(cues.REMIND, asked)
        or topic(asked)
        or is_question(text)
        or not moments.moment(text, scene.now)
    ):
        return text
    return f"提醒我{text}" if HAN.search(text) else f"remind me {text}"


def _errands(text: str, now: datetime) -> tuple[str, list[str]]:
    """The clauses before the first that asks for something, and a run of clauses for each kind of thing asked for."""
    runs, last = [""], None
    for part in phrases.parts(text):
        kind = _kind(part)
        # "Remind me to call and cancel the alarm" is one errand, and so is "watch the price, remind me if it drops".
        is_the_deed = last is cues.REMIND and runs[-1][-2:-1].isalnum() and part.startswith("and ")
        is_the_report = last is job_cues.WATCH and kind is cues.REMIND and not moments.moment(part, now)
        if kind and kind is not last and not (is_the_deed or is_the_report):
            runs.append("")
            last = kind
        runs[-1] += part
    return runs[0], runs[1:]


def _kind(clause: str) -> Cue | None:
    kind = next((cue for cue in (cues.STOP, cues.REMIND, job_cues.WATCH) if requests.meant(cue, clause)), None)
    return kind or (cues.MOVES if cues.A_REMINDER.search(clause) and requests.meant(cues.MOVES, clause) else None)


def _errand(text: str, piece: Piece, earlier: str, scene: CommitmentScene) -> list[Act]:
    text = text.removeprefix("and ").strip(" ,，")
    if requests.meant(cues.STOP, text):
        return changes.stop(text, scene) if scene.private else []
    if moved := changes.move(text, scene):
        return moved
    # The classifier takes "remind me if she hasn't replied by Friday" for a watch.
    asked = new_reminders.read(text, piece.chances, scene, earlier)
    is_whole = not job_cues.WATCH.search(text) and any(isinstance(each, Remind) and _is_whole(each) for each in asked)
    return asked if is_whole else jobs.watch(text, piece.chances, scene) or asked


def _is_whole(reminder: Remind) -> bool:
    """It has a time, or waits for something that the owner will do."""
    proviso = provisos.of(reminder.text)
    return bool(
        proviso and (reminder.when or common.FIRST_PERSON.search(proviso) or provisos.kind(proviso) == "unless")
    )
