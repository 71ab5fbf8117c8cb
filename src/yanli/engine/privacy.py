"""What a message asks for the record itself. It is done before the other parts, and for good even when they are not."""

from dataclasses import replace

from yanli.acts import Act, Unclear
from yanli.acts.privacy import AsksToForget, ForgetLast, ForgetThat, OffRecord, OnRecord, Unforget
from yanli.desk import Desk, Remark
from yanli.engine import forgetting, parts, sharing
from yanli.engine.parts import Outcome
from yanli.engine.recording import Recorded
from yanli.engine.screening import mode_after
from yanli.engine.workspace import Workspace
from yanli.memory import forget, history, markdown
from yanli.reading import privacy, utterance
from yanli.reading.utterance import Utterance
from yanli.store import acts as stored
from yanli.store import off_record, turns
from yanli.store.off_record import MARK
from yanli.store.state import Slot

_FOLLOWED = Slot[list[str]]("privacy followed", [])  # the last few messages off the record, by id


def follow(workspace: Workspace, desk: Desk, recorded: Recorded, said: Utterance) -> Outcome:
    event, turn, journal = recorded.event, recorded.turn, desk.journal
    # A host may send a message twice, and a crash may come after this step's commit.
    if not turns.is_unread(journal, turn) or turn.id in _FOLLOWED.get(journal):
        return Outcome(remarks=_reminder(workspace, desk, recorded))
    acts: list[Act] = []
    if event.sender == "owner":
        scene = forgetting.scene(desk, event.session, turn.number)
        acts = parts.in_own_voice(said, lambda words: privacy.read(words, scene))
    while any(isinstance(each, ForgetThat) for each in acts) and history.go_on(desk):  # it is found by the index
        journal.commit_so_far()
    _go_off_the_record(workspace, desk, recorded, acts)
    told, missed = ([], False) if event.imported else forgetting.apply(desk, turn, acts)
    if not missed and any(isinstance(each, ForgetThat | ForgetLast) for each in acts):
        workspace.unrecorded.drop_from(turn)  # or a host could show the request to its model again
    told += markdown.write_changes(desk) if told else []
    open_ends = [each for each in acts if isinstance(each, Unclear | AsksToForget) and not event.imported]
    stored.add(journal, turn.number, open_ends + [AsksToForget(words="")] * missed, desk.meaning.reader)
    remarks = [Remark("tracked", desk.say(each.question)) for each in open_ends if isinstance(each, Unclear)]
    if any(isinstance(each, OffRecord) and each.lasts == "conversation" for each in acts):
        told.append(desk.say("incognito_on"))
    if any(isinstance(each, OnRecord) for each in acts) or recorded.ended_incognito:
        told.append(desk.say("incognito_stays" if off_record.EVERYWHERE.get(journal) else "incognito_off"))
    elif not any(isinstance(each, Unforget) for each in acts):
        remarks += _reminder(workspace, desk, recorded)
    public = _keep_the_public_part(desk, recorded)
    if workspace.unrecorded.applies(desk, event):  # otherwise the whole message is one commit
        told += sharing.off_the_record(desk, event, said) if event.sender == "owner" and not event.imported else []
        _FOLLOWED.set(journal, [*_FOLLOWED.get(journal)[-20:], turn.id])
    return Outcome(public.kept, [*remarks, *public.remarks], [*told, *public.warnings])


def _go_off_the_record(workspace: Workspace, desk: Desk, recorded: Recorded, acts: list[Act]) -> None:
    """The tuned model may find what the first glance missed. What was written is then erased at once."""
    turn, journal = recorded.turn, desk.journal
    was = off_record.get(journal, turn.session).mode
    if (mode := mode_after(was, acts)) == was:
        return
    on_disk = turns.get(journal, turn.number)
    if on_disk and on_disk.text != MARK:
        forget.unrecord(desk, on_disk)
        workspace.unrecorded.keep(replace(turn, log=None, buffer=None))
    off_record.put(journal, turn.session, mode or "message", desk.clock, turn.number)


def _reminder(workspace: Workspace, desk: Desk, recorded: Recorded) -> list[Remark]:
    """So that the agent says so, and keeps it out of its own files too."""
    if not workspace.unrecorded.applies(desk, recorded.event):
        return []
    on_disk = turns.get(desk.journal, recorded.turn.number)
    return [Remark("tracked", desk.say("partly_saved" if on_disk and on_disk.text != MARK else "off_the_record"))]


def _keep_the_public_part(desk: Desk, recorded: Recorded) -> Outcome:
    """What stands outside <private> is a message like any other, but the guards go by the whole."""
    turn = turns.get(desk.journal, recorded.turn.number)
    if not turn or turn.text in {MARK, recorded.turn.text}:
        return Outcome()
    said = utterance.listen(desk.meaning, turn.text, owner=recorded.owner, agent=recorded.agent)
    acts = parts.read(desk, recorded.event, turn, said, permitting=False)
    outcome = parts.apply(desk, recorded.event, turn, said, acts)
    turns.add_sent(desk.journal, turn, turn.text)  # the rest is still unread
    return outcome
