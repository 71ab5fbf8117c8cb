"""The buttons that change facts: edit, pin, restore and forget."""

from dataclasses import replace

from yanli.desk import Desk
from yanli.engine import amending, erasing, forgetting, upkeep
from yanli.engine.workspace import Workspace
from yanli.events import Forget
from yanli.memory import amend, context, forget, guesses, lines, markdown, matching, recall, scope, why
from yanli.security import hold_wording
from yanli.store import facts, turns
from yanli.store.facts import Fact
from yanli.text import one_line, quote
from yanli.web.actions import OWNER, Form, Outcome

LONGEST_EDIT = 2000
_QUOTED = 3  # rules that have lost their room


def fact(workspace: Workspace, form: Form) -> Outcome:
    verb = form.one_of("edit", "pin", "unpin", "still_true", "give_way")
    if verb == "edit" and not any(map(str.isalnum, lines.bare(form.text, logged=False))):
        return Outcome("empty", failed=True, draft=form.text)
    if len(one_line(form.text)) > LONGEST_EDIT:
        return Outcome("too_long", failed=True, draft=form.text)
    with workspace.desk() as desk:
        known = facts.get(desk.journal, form.id)
        if not known or known.status != "current":
            # Its page has no form now, or is gone, so what was typed is shown beside the list.
            return Outcome("not_found", form.text, "/memory", failed=True)
        if needs_the_owner(known, verb):
            form.need_a_terminal()
        speaking = form.speaking(desk)
        if verb == "edit":
            outcome = _edit(speaking, known, form)
        elif verb in {"pin", "unpin"}:
            had_room = context.rules_beside(desk, known)
            amend.pin(desk, known, pinned=verb == "pin")
            markdown.write_changes(desk)  # only then is it known whether MEMORY.md has room for it
            outcome = Outcome(verb, " ".join(_after_pinning(speaking, known, had_room)))
        else:
            outcome = _settle(speaking, known, retires=verb == "give_way")
        outcome = replace(outcome, detail=" ".join([outcome.detail, *markdown.write_changes(desk)]))
    upkeep.finish_erasing(workspace, None)  # the agent's echoes of an old wording
    return outcome


def needs_the_owner(known: Fact, verb: str) -> bool:
    """Whether the button would make a rule of words that are not surely the owner's."""
    if verb == "pin":
        return not known.is_rule and bool(known.origin != "owner" or known.mark)
    return verb == "give_way" and known.is_rule  # the later fact becomes the rule


def _edit(desk: Desk, old: Fact, form: Form) -> Outcome:
    choice = form.fields.get("groups")
    if amending.groups_seeing(desk, old) and not choice:
        return Outcome("choose_groups", failed=True, draft=form.text)
    in_groups = choice == "shown" and form.may_approve
    new, told = amending.reword(desk, old, form.text, may_lift=form.may_approve, in_groups=in_groups)
    return Outcome("unchanged" if new.id == old.id else "edit", " ".join(told), f"/memory/{new.id}")


def _after_pinning(desk: Desk, was: Fact, had_room: set[str]) -> list[str]:
    """What now happens to it, and to the rules that it competes with for room."""
    now = facts.get(desk.journal, was.id) or was
    told = [why.when_shown(desk, now)]
    pushed = (facts.get(desk.journal, id) for id in sorted(had_room - context.rules_beside(desk, now) - {now.id}))
    if out := [quote(each.text, 60) for each in pushed if each]:
        told.append(desk.say("pin_pushed_out", count=len(out), rules=", ".join(out[:_QUOTED])))
    if not now.is_rule:
        told += [desk.say("unpin_left_groups")] * (was.tier == "form")
        told += _still_blocked(desk, was)
    return told


def _still_blocked(desk: Desk, rule: Fact) -> list[str]:
    return [desk.say("still_blocked", what=hold_wording.described(desk, h)) for h in amending.holds_of(desk, rule)]


def _settle(desk: Desk, doubted: Fact, *, retires: bool) -> Outcome:
    later = recall.current_form(desk, facts.get(desk.journal, doubted.successor))
    if doubted.successor and not retires:
        amend.restore(desk, doubted)
        return Outcome("still_true")
    if not later or not scope.may_replace(doubted, later):
        return Outcome("not_found", failed=True)
    guesses.confirm_change(desk, doubted, later)
    return Outcome("give_way", " ".join(_still_blocked(desk, doubted)))


def restore(workspace: Workspace, form: Form) -> Outcome:
    form.one_of("restore")
    with workspace.desk() as desk:
        speaking = form.speaking(desk)
        restored, told = [], []
        for id in (each for each in form.ids if each not in form.unticked):
            if (known := facts.get(desk.journal, id)) and known.status != "current":
                now, more = amending.restore(speaking, known, may_lift=form.may_approve)
                restored.append(now)
                told += more
        told += markdown.write_changes(desk)
    upkeep.finish_erasing(workspace, None)
    if not restored:
        return Outcome("none_ticked" if form.unticked else "not_found", failed=True)
    location = "/memory" if f"listed-{form.ids[0]}" in form.fields else f"/memory/{restored[0].id}"
    return Outcome("restore", " ".join([speaking.say("so_many_facts", count=len(restored)), *told]), location)


def erase(workspace: Workspace, form: Form) -> Outcome:
    form.one_of("forget")
    if not (ids := [each for each in form.ids if each not in form.unticked]):
        return Outcome("none_ticked", failed=True)
    with workspace.desk(thorough=True) as desk:
        listed = "/turns" if turns.by_id(desk.journal, ids[0]) else "/memory"
        reach = forgetting.plan(desk, lambda d: replace(matching.by_ids(d, ids), spared=frozenset(form.unticked)))
        reach = reach if form.may_approve else forget.sparing_holds(desk, reach)  # to forget a hold is to lift it
    if not reach:
        return Outcome("not_found", location=listed, failed=True)
    if any(each.id not in {"", *ids} and f"listed-{each.id}" not in form.fields for each in erasing.listed(reach)):
        return Outcome("more_to_forget", failed=True, unticked=form.unticked)  # the talk has gone on since
    answer = erasing.erase(workspace, Forget(fact=ids[0], **OWNER), reach, language=form.language)
    return Outcome("forget", answer.note, listed)
