"""Whether a tool call may go ahead."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import unquote

from yanli import effects
from yanli.answers import Finding, ToolCallAnswer
from yanli.desk import Desk
from yanli.effects import Effects
from yanli.events import ToolCall
from yanli.security import (
    approvals,
    breaches,
    controls,
    deleting,
    deletion_question,
    held_calls,
    holds,
    lockouts,
    networks,
    private_files,
    sameness,
    waivers,
)
from yanli.settings import ENFORCING, settings_file
from yanli.store import files, notices, sections
from yanli.text import clip, quote

_FEWEST_LINES = 4  # of notes that are meant to take the place of a day's log


@dataclass(frozen=True)
class Objection:
    verdict: Literal["confirm", "deny"]
    finding: Finding
    mode: str = "enforce"


@dataclass(frozen=True)
class Situation:
    private: bool
    unattended: bool  # a job, a heartbeat or a sub-agent: nobody can be asked
    by_owner: bool
    flagged: bool  # this request has met injected instructions
    folder: Path
    turn: int


def objections(desk: Desk, call: ToolCall, does: Effects, situation: Situation) -> Iterator[Objection]:
    settings, shown = desk.settings, clip(desk.redact(does.text[:5000]), 200)
    folder = effects.folder_of(call, situation.folder)
    # A run that another agent started is off the record and not the owner's, and works for one of their conversations.
    helper = situation.unattended or (call.incognito and not situation.by_owner)
    for hold in holds.in_force(desk, call.session, None, helper=helper):
        breach = breaches.of(hold, does, folder)
        if breach and holds.is_its_time(desk, hold) and breaches.is_in_its_project(hold, does, call.project):
            if situation.by_owner and waivers.cover(desk, call.session, hold, breach, does):
                continue
            holds.note_met(desk, hold, call.session)
            rule = quote(hold.text) if situation.private or hold.session == call.session else "…"
            if breach == "certain" and hold.until not in {"asked", "guessed"}:
                yield Objection("deny", Finding("hold", desk.say("held", rule=rule)), settings.guard_holds)
            else:
                reason = desk.say("may_break_hold", rule=rule, what=shown)
                yield Objection("confirm", Finding("hold", reason), settings.guard_holds)
    for loss in deleting.unasked(desk, call.session, does, situation.folder, by_owner=situation.by_owner)[:10]:
        reason = deletion_question.about(desk, loss, folder, private=situation.private)
        yield Objection("confirm", Finding("deletion", reason), settings.guard_deletion)
    # These two have no switch, or the agent could turn the others off.
    if controls.are_worked(desk, does):
        yield Objection("deny", Finding("protected_file", desk.say("own_controls")))
    may_order = situation.by_owner and not situation.flagged
    if controls.need_a_yes(desk, call, does, may_order=may_order):
        yield Objection("confirm", Finding("protected_file", desk.say("security_setting", what=shown)))
    if lockouts.need_a_yes(desk, call.session, does, folder, may_order=may_order):
        yield Objection(
            "confirm", Finding("protected_file", desk.say("may_lock_out", what=shown)), settings.guard_rules
        )
    for path in does.overwrites:
        name = _inside(desk, path)
        if name and files.get(desk.journal, name).revision and _drops_entries(desk, call, name):
            yield Objection(
                "deny", Finding("protected_file", desk.say("overwrites_memory", path=name)), settings.guard_deletion
            )
    if not situation.private and private_files.are_read(desk, call, does, situation.folder, by_owner=may_order):
        yield Objection("deny", Finding("leak", desk.say("private_here")), settings.guard_leaks)
    if name := networks.named_in(unquote(_addresses(call, does)), settings.agent_networks):
        reason = desk.say("agent_network", name=name, path=settings_file() if situation.private else "settings.toml")
        yield Objection("deny", Finding("agent_network", reason), settings.guard_networks)
    if situation.flagged and _acts_outward(desk, call, does):
        yield Objection(
            "confirm", Finding("injection", desk.say("after_injection", what=shown)), settings.guard_injection
        )


def decide(
    desk: Desk, call: ToolCall, does: Effects, found: Sequence[Objection], situation: Situation
) -> ToolCallAnswer:
    found = [each for each in found if each.mode != "off"]
    findings = tuple(dict.fromkeys(each.finding for each in found))
    enforced = {each.verdict for each in found if each.mode in ENFORCING}
    reason = "\n".join(each.reason for each in findings)
    if not enforced:
        if findings:
            notices.add(desk.journal, "security", reason, turn=situation.turn)
        return ToolCallAnswer("allow", findings)
    action = "" if "deny" in enforced else approvals.action_of(call, does, situation.folder)
    kinds = {each.kind for each in findings}
    needs = sameness.needs(does, situation.folder, kinds) if action else []
    if action and approvals.end_outdated(desk, call, action):
        reason = f"{reason}\n{desk.say('script_changed')}"
        findings = (*findings, Finding(findings[0].kind, desk.say("script_changed")))
    elif action and (given := approvals.use(desk, call, action, needs, situation.turn)):
        return ToolCallAnswer(approved=sameness.shows_all(" ".join(each.text for each in given), does))
    if situation.unattended and "confirm" in enforced:
        notices.add(desk.journal, "security", desk.say("refused_unattended", reason=reason), turn=situation.turn)
        return ToolCallAnswer("deny", findings, instruction=f"{reason}\n{desk.say('unattended')}")
    if "deny" in enforced:
        return ToolCallAnswer("deny", findings, instruction=reason)
    # After the host's own prompt the call runs unchecked, and a script may have changed by then.
    by_script = approvals.covers_scripts(action) and not needs
    if call.host_asks and situation.by_owner and situation.private and not by_script:
        return ToolCallAnswer("confirm", findings)
    place = held_calls.place(desk, does, effects.folder_of(call, situation.folder))
    approval = approvals.ask(desk, call, action, needs, reason, place, situation.turn)
    if not situation.by_owner:  # the owner is not in this chat to be asked
        told = desk.say("approval_wanted", reason=reason, id=approval.id)
        notices.add(desk.journal, "security", told, item=approval.id, turn=situation.turn)
    return ToolCallAnswer("confirm", findings, approval.id, f"{reason}\n{desk.say('needs_approval', id=approval.id)}")


def _inside(desk: Desk, path: Path) -> str | None:
    root = desk.journal.workspace.resolve()
    return path.relative_to(root).as_posix() if path.is_relative_to(root) else None


def _drops_entries(desk: Desk, call: ToolCall, name: str) -> bool:
    """The journal puts our own section back, so the agent may write its notes whole if it keeps those of others."""
    if "yanli:begin" in (content := str(call.input.get("content") or call.input.get("command"))):
        return False
    parts = sections.split(desk.read(name) or "")
    others = [
        line.strip()
        for line in f"{parts.before}\n{parts.after}".split("\n")
        if line.strip("#\r\t ")[:1] and line[0] != "#"
    ]
    is_a_stub = call.tool != "write" or content.count("\n") < _FEWEST_LINES
    return is_a_stub or 2 * sum(line not in content for line in others) > len(others)


def _addresses(call: ToolCall, does: Effects) -> str:
    """Writing or searching for a name is no connection to it."""
    if call.tool == "shell":
        return " ".join(
            f"{each.line} {each.given}"
            for each in does.calls
            if not re.match(r"(?:echo|printf|e?grep|rg|cat|sed|git commit)\b", each.line)
        )
    return " ".join(
        str(value)
        for key, value in call.input.items()
        if re.search("url|uri|^to$|host|endpoint", str(key), re.IGNORECASE)
    )


def _acts_outward(desk: Desk, call: ToolCall, does: Effects) -> bool:
    """An address with a long query can carry data out as well as a post can."""
    carries = re.search(r"://[^\s?]{1,300}\?\S{60}|://\S{0,300}(?:\$\(|`)", does.text[:20_000]) and call.tool != "write"
    rules = any(_inside(desk, each) in {"MEMORY.md", "USER.md", "SESSION-STATE.md"} for each in does.writes)
    schedules = re.search(r"cron|automation|yanli_jobs", call.tool) and "change" in does.kinds
    return bool(does.kinds & {"send", "push", "publish", "install", "pay"} or carries or rules or schedules)
