"""MEMORY.md: the lasting facts, grouped, within the size that the host will show."""

from yanli import durable
from yanli.desk import MEMORY, Desk
from yanli.memory import lines, scope
from yanli.store import facts, files, sections
from yanli.store.facts import Fact, Tier
from yanli.store.state import Slot

UNPROMOTED = Slot("unpromoted", False)  # there are lasting facts that MEMORY.md lacks
_PROMOTED = Slot("promoted", 0.0)
LASTING: tuple[Tier, ...] = ("form", "rule", "lasting")
_GROUPS = ("rules", "preferences", "names", "decisions", "details")
_SCAFFOLDING = 700  # characters of markers, headings and remarks


def promote(desk: Desk) -> None:
    """Hosts put this file in the system prompt, so each change costs the prompt cache. Hence batches."""
    if UNPROMOTED.get(desk.journal):
        files.mark_stale(desk.journal, MEMORY)
        _PROMOTED.set(desk.journal, desk.now.timestamp())


def promote_hourly(desk: Desk) -> None:
    if abs(desk.now.timestamp() - _PROMOTED.get(desk.journal)) >= 3600:
        promote(desk)


def rows(desk: Desk) -> list[str]:
    owners_text = sections.split(durable.read(desk.journal.workspace / MEMORY).text).owners_text
    room = desk.settings.memory_file_characters - len(owners_text) - _SCAFFOLDING
    groups: dict[str, list[tuple[float, str]]] = {group: [] for group in _GROUPS}
    shown = 0
    for fact in (fact for tier in LASTING for fact in facts.newest(desk.journal, max(0, room // 100), tier)):
        line = lines.fact_line(fact, desk.language, fact.wording)
        if scope.is_persona(fact):  # another agent may be shown this file
            shown += 1
        elif fact.worded_in in {None, fact.id} and len(line) + 2 <= room:
            room -= len(line) + 2
            groups[_group(fact)].append((fact.said, line))
            shown += len(facts.worded_in(desk.journal, fact.id)) or 1
    found = [sections.fixed(desk.say("editable"))]
    for group, entries in groups.items():
        if entries:
            newest_first = [line for _, line in sorted(entries, key=lambda entry: -entry[0])]
            found += ["", sections.fixed(f"## {desk.say(f'group_{group}')}"), *newest_first]
    if left_out := facts.count(desk.journal, *LASTING) - shown:
        found += ["", sections.fixed(desk.say("overflow", count=left_out))]
    return found


def _group(fact: Fact) -> str:
    if fact.tier != "lasting":
        return "rules"
    by_kind = {"preference": "preferences", "decision": "decisions", "proper_noun": "names"}
    return next((group for kind, group in by_kind.items() if kind in fact.kinds), "details")
