"""Where proposals come from: the agent's request or edit, repeated corrections, and drift."""

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from yanli import durable, thresholds
from yanli.conduct import limits, rule_files
from yanli.desk import Desk
from yanli.effects import steps
from yanli.errors import YanliError
from yanli.events import Propose
from yanli.store import facts, notices, sections
from yanli.store.facts import Fact
from yanli.store.journal import new_id
from yanli.store.proposals import Baseline, Proposal, baselines, proposals
from yanli.store.state import Slot
from yanli.text import clean, clip, one_line, overlap, subject_words

_CORRECTIONS = 3
_CORRECTIONS_SEEN = Slot[list[list[str | int]]]("corrections seen", [])  # each fact's id and mentions
_EDITS_ALLOWED = Slot[dict[str, float]]("edits allowed", {})  # when, by file


def asked(desk: Desk, event: Propose) -> Proposal:
    """The agent's own proposal has to pass both gates before the owner hears of it."""
    path = (desk.journal.workspace / Path(clean(event.path)).expanduser()).resolve()
    if not rule_files.is_protected(desk, path):
        raise YanliError("bad_field", f"`path` must be a skill's file or one of {', '.join(rule_files.BEHAVIOUR)}.")
    name = rule_files.name_of(desk, path)
    after = _edited(rule_files.content(desk, name), {"old": event.old, "new": event.new})
    if after is None:
        raise YanliError("bad_field", f"`old` must occur exactly once in {name}, or be empty to add `new` at its end.")
    reason, saving = (one_line(desk.redact(clean(text))) for text in (event.evidence, event.saving))
    check = None if steps.shows_nothing(clean(event.check)) else clean(event.check)
    return add(desk, name, after, reason, saving, check, gated=True)


def from_edit(desk: Desk, path: Path, edit: Mapping[str, Any]) -> Proposal | None:
    """A write that the owner did not ask for. None if the call does not say what it would write."""
    name = rule_files.name_of(desk, path)
    after = _edited(rule_files.content(desk, name), edit)
    return None if after is None else add(desk, name, after, desk.say("edited_unasked"))


def _edited(before: bytes | None, edit: Mapping[str, Any]) -> bytes | None:
    document = durable.decode(before or b"")
    text = clean(document.text)
    if isinstance(edit.get("content"), str):
        return document.encode(clean(edit["content"]).replace("\n", document.newline))
    for step in edit["edits"] if isinstance(edit.get("edits"), list) else [edit]:
        old, new = (
            next((step[k] for k in step if k.startswith(side)), None) if isinstance(step, Mapping) else None
            for side in ("old", "new")
        )
        if not isinstance(old, str) or not isinstance(new, str) or (old and text.count(clean(old)) != 1):
            return None
        ending = "\n" if text and not text.endswith("\n") else ""
        text = text.replace(clean(old), clean(new)) if old else f"{text}{ending}{clean(new).rstrip()}\n"
    return document.encode(text.replace("\n", document.newline))


def add(
    desk: Desk,
    name: str,
    after: bytes,
    reason: str,
    saving: str = "",
    check: str | None = None,
    *,
    gated: bool = False,
    turn: int | None = None,
) -> Proposal:
    before = rule_files.content(desk, name)
    for known in proposals.where(
        desk.journal, "path = ? AND before IS ? AND after = ? AND status = 'waiting'", name, before, after
    ):
        return known
    diff = rule_files.diff(name, before, after)
    counts = limits.count(
        desk, f"{reason if gated else ''} {' '.join(line for line in diff.splitlines()[2:] if line[0] in '+-')}"
    )
    motives = desk.reader.conduct.motives(reason) | desk.reader.conduct.motives(saving)
    broken = limits.objections(counts, diff, motives, saving, checked=bool(check)) if gated else []
    objections = [desk.say(key) for key in broken]
    lines = [(data or b"").count(b"\n") for data in (before, after)]
    warnings = (
        [desk.say("shrinks", before=lines[0], after=lines[1])] if lines[0] > 10 and lines[1] * 2 < lines[0] else []
    )
    scored = limits.scores(counts)
    proposal = Proposal(
        new_id(),
        desk.at,
        name,
        before,
        after,
        reason,
        check,
        verdict=" ".join(objections + warnings),
        scores=json.dumps(scored),
        turn=turn,
    )
    if objections:
        return proposals.add(desk.journal, replace(proposal, status="rejected"))
    checked = f"{reason} `{check}`" if check else reason
    told = desk.say(
        "proposed",
        path=name,
        score=scored["total"],
        reason=checked,
        verdict=proposal.verdict,
        diff=_shown(desk, diff),
        id=proposal.id,
    )
    # An agent may try at every heartbeat, and the owner has yet to answer about the first try.
    if not proposals.where(desk.journal, "path = ? AND reason = ? AND status = 'waiting'", name, reason):
        notices.add(desk.journal, "question", told, item=proposal.id, turn=turn)
    return proposals.add(desk.journal, proposal)


def _shown(desk: Desk, diff: str) -> str:
    return clip(desk.redact("\n".join(diff.splitlines()[2:])), 1200)


def from_corrections(desk: Desk) -> int:
    """The same correction of the agent's conduct, three times, belongs in its rules."""
    newest = [fact for fact in facts.newest_of_any_status(desk.journal, 100) if _corrects_conduct(desk, fact)]
    mark: list[list[str | int]] = [[fact.id, fact.mentions] for fact in newest[:20]]
    if mark == _CORRECTIONS_SEEN.get(desk.journal):
        return 0
    _CORRECTIONS_SEEN.set(desk.journal, mark)
    matters = {fact.id: desk.reader.conduct.complaint(fact.text) or fact.text for fact in newest}
    words = {id: subject_words(matter) for id, matter in matters.items()}
    raised = {each.turn for each in proposals.where(desk.journal, "turn IS NOT NULL")}
    made = 0
    for fact in newest:
        group = [each for each in newest if overlap(words[fact.id], words[each.id]) >= thresholds.SAME_CORRECTION]
        count = sum(each.mentions for each in group)
        after = _edited(rule_files.content(desk, "AGENTS.md"), {"old": "", "new": f"- {fact.text}"})
        if after and count >= _CORRECTIONS and raised.isdisjoint(each.turn for each in group):
            add(desk, "AGENTS.md", after, desk.say("corrected_often", count=count), turn=fact.turn)
            raised.add(fact.turn)
            made += 1
    return made


def _corrects_conduct(desk: Desk, fact: Fact) -> bool:
    corrects = "correction" in fact.kinds or desk.reader.conduct.complaint(fact.text) is not None
    about_the_world = "value" in fact.kinds or "proper_noun" in fact.kinds
    return bool(
        corrects
        and fact.origin == "owner"
        and not fact.project
        and (fact.tier in {"rule", "form"} or not about_the_world)
    )


def from_drift(desk: Desk) -> int:
    """The first sight of a file sets its baseline. Yanli's own section of a file is no drift."""
    found = 0
    for name in rule_files.WATCHED:
        stamp, known = durable.stamp(desk.journal.workspace / name), baselines.get(desk.journal, name)
        if known and known.stamp == stamp:
            continue
        now = rule_files.content(desk, name)
        allowed = _EDITS_ALLOWED.get(desk.journal).get(name, 0) > desk.clock - 86_400
        for earlier in proposals.where(desk.journal, "path = ? AND status = 'drift'", name):
            proposals.delete(desk.journal, earlier.id)
            notices.close_about(desk.journal, earlier.id)
        if not known or allowed or has_same_rules(now, known.content) or known.content is None:
            approve_as_is(desk, name)
            continue
        baselines.change(desk.journal, name, stamp=stamp)
        drift = proposals.add(desk.journal, Proposal(new_id(), desk.at, name, known.content, now, "", status="drift"))
        told = desk.say("drifted", path=name, diff=_shown(desk, rule_files.diff(name, known.content, now)), id=drift.id)
        notices.add(desk.journal, "security", told, item=drift.id)
        found += 1
    return found


def has_same_rules(one: bytes | None, other: bytes | None) -> bool:
    """Yanli's own section, and the spaces between words, do not count."""
    return _rules_in(one) == _rules_in(other)


def _rules_in(data: bytes | None) -> list[str]:
    words = sections.split(clean(durable.decode(data or b"").text)).owners_text.split()
    return [] if len(words) < 3 else words


def allow_edit(desk: Desk, path: Path) -> None:
    """The owner asked for it, so the next change to the file is no drift."""
    _EDITS_ALLOWED.set(desk.journal, _EDITS_ALLOWED.get(desk.journal) | {rule_files.name_of(desk, path): desk.clock})


def approve_change(desk: Desk, name: str, before: bytes | None, after: bytes | None) -> None:
    """That change alone. Whatever else has changed in the file is still found as drift."""
    known = baselines.get(desk.journal, name)
    if known and (changed := rule_files.with_change(known.content, before, after)) is not None:
        baselines.change(desk.journal, name, content=changed)


def approve_as_is(desk: Desk, name: str) -> None:
    if name in rule_files.WATCHED:
        baselines.delete(desk.journal, name)
        baselines.add(
            desk.journal, Baseline(name, durable.stamp(desk.journal.workspace / name), rule_files.content(desk, name))
        )
        allowed = _EDITS_ALLOWED.get(desk.journal)
        _EDITS_ALLOWED.set(desk.journal, {each: at for each, at in allowed.items() if each != name})
