"""What follows a change to a fact outside the memory: its holds, and the groups that see it.

Anyone can edit a file, so by itself an edit only tightens. Only the owner, on the review page, lifts or widens.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from yanli.desk import Desk
from yanli.effects import projects
from yanli.engine import lifting, sharing
from yanli.memory import amend, edits, groups, old_wording, shared
from yanli.memory.shareable import Part
from yanli.reading import utterance
from yanli.reading.permissions import holds as spoken_holds
from yanli.security import hold_wording, holds
from yanli.store import facts, notices, permissions, shares, turns
from yanli.store.facts import Fact
from yanli.store.keys import key_of
from yanli.store.permissions import Hold
from yanli.store.shares import Grant


@dataclass(frozen=True)
class Followed:
    made: Sequence[Hold] = ()
    left: Sequence[Hold] = ()  # that only the old wording called for
    blocks: bool = False  # whether the new wording calls for any


def holds_of(desk: Desk, fact: Fact) -> list[Hold]:
    """Those that came from its words, or from the words of the facts that it stands for."""
    stated = [fact, *(facts.worded_in(desk.journal, fact.id) if fact.stands_for_others else ())]

    def came_from(hold: Hold, each: Fact) -> bool:
        said, kept = f" {key_of(hold.text)} ", f" {each.key} "
        if hold.turn == each.turn:
            return said in kept or kept in said
        return said == kept and (not each.project or projects.same(hold.project, each.project))

    return [hold for hold in holds.every(desk) if any(came_from(hold, each) for each in stated)]


def shares_of(desk: Desk, fact: Fact) -> list[Grant]:
    known = shared.known(desk, None)
    return [each.grant for each in known if fact in (each.fact, old_wording.edit_of(desk, each.fact))]


def groups_seeing(desk: Desk, fact: Fact) -> list[str]:
    """For a person."""
    if fact.tier == "form":
        return [desk.say("every_group")]
    return list(dict.fromkeys(groups.label_of(desk, each.chat) for each in shares_of(desk, fact)))


def follow_files(desk: Desk) -> None:
    """The owner is told where an edit in a file has not done all that they may think."""
    for old, new in _edited(desk):
        for hold in _follow(desk, new, holds_of(desk, old)).left:
            text = desk.say("hold_outlives_edit", what=hold_wording.described(desk, hold), id=hold.id)
            notices.add(desk.journal, "security", text, item=hold.id, turn=new.turn)
        if old.tier == "form" and shares.groups(desk.journal):
            notices.add(desk.journal, "security", desk.say("edit_left_groups"), turn=new.turn)


def _edited(desk: Desk) -> list[tuple[Fact, Fact]]:
    """Each pair is given once."""
    if waiting := edits.EDITED.get(desk.journal):
        edits.EDITED.set(desk.journal, [])
    pairs = ((facts.get(desk.journal, old), facts.get(desk.journal, new)) for old, new in waiting)
    return [(old, new) for old, new in pairs if old and new and new.status == "current"]


def reword(desk: Desk, fact: Fact, text: str, *, may_lift: bool, in_groups: bool) -> tuple[Fact, list[str]]:
    """Returns the fact that now holds, and what the owner is told."""
    follow_files(desk)
    had, seen_by, grants = holds_of(desk, fact), groups_seeing(desk, fact), shares_of(desk, fact)
    new = amend.reword(desk, fact, text)
    if not _edited(desk):
        return new, []
    followed = _follow(desk, new, had)
    told = _told_of_new(desk, followed)
    for hold in followed.left:
        # New words in which nothing to block is found may still mean the same.
        if may_lift and followed.blocks:
            lifting.lift(desk, hold.id)
        key = "edit_cannot_lift" if not may_lift else "edit_lifted" if followed.blocks else "edit_blocks_nothing"
        told.append(desk.say(key, what=hold_wording.described(desk, hold), id=hold.id))
    for grant in grants:
        shares.end(desk.journal, grant.id)
        if in_groups:
            sharing.add(desk, grant.chat, [Part(new.text, new)], grant.project)
    if in_groups and fact.tier == "form":
        facts.change(desk.journal, new.id, tier="form")
    if seen_by:
        told.append(desk.say("edit_in_groups" if in_groups else "edit_not_in_groups", groups=", ".join(seen_by)))
    return new, told


def restore(desk: Desk, fact: Fact, *, may_lift: bool) -> tuple[Fact, list[str]]:
    """An earlier wording takes the place of its edit. Any other fact comes back beside what replaced it."""
    if edited := old_wording.edit_of(desk, fact):
        return reword(desk, edited, fact.text, may_lift=may_lift, in_groups=False)
    standing = shares_of(desk, fact)
    amend.restore(desk, fact)
    if fact.status == "current":
        return fact, []
    told = _told_of_new(desk, _follow(desk, fact, []))
    return fact, [*told, *_keep_from_groups(desk, fact.id, standing, may_widen=may_lift)]


def _keep_from_groups(desk: Desk, id: str, standing: Sequence[Grant], *, may_widen: bool) -> list[str]:
    """Groups lost a fact when it was retired. Only a rule of form goes back to them, and only for the owner."""
    revived = [each.grant for each in shared.known(desk, None) if each.fact.id == id and each.grant not in standing]
    lost = [groups.label_of(desk, each.chat) for each in revived]
    for grant in revived:
        shares.end(desk.journal, grant.id)
    if (fact := facts.get(desk.journal, id)) and fact.tier == "form":
        if may_widen:
            return [desk.say("shown_form")]
        facts.change(desk.journal, id, tier="rule", said=fact.said + 1)
        lost = [desk.say("every_group")]
    return [desk.say("edit_not_in_groups", groups=", ".join(dict.fromkeys(lost)))] if lost else []


def _told_of_new(desk: Desk, followed: Followed) -> list[str]:
    return [desk.say("edit_blocks", what=hold_wording.described(desk, hold)) for hold in followed.made]


def _follow(desk: Desk, fact: Fact, had: Sequence[Hold]) -> Followed:
    """Makes the holds that a rule calls for. `had` are those of its earlier wording."""
    turn = turns.get(desk.journal, fact.turn)
    if not turn or not (had or fact.is_rule) or desk.suspect(fact.text):
        return Followed(left=had)
    turn = replace(turn, project=had[0].project) if had else turn
    read = spoken_holds.read(utterance.listen(desk.meaning, fact.text), desk.now)
    wanted = [act for act in read if act.sure and act.until != "next"]
    made, left = [], list(had)
    for act in wanted:
        if new := holds.add(desk, turn, act):
            made.append(new)
        for same in [each for each in left if holds.is_same(each, holds.called_for(desk, turn, act))]:
            permissions.holds.change(desk.journal, same.id, text=act.words, turn=turn.number)
            left.remove(same)
    return Followed(made, left, bool(wanted))
