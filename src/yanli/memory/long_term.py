"""MEMORY.md: the lasting facts, grouped, within the size that the host will show."""

from yanli import durable
from yanli.desk import MEMORY, Desk
from yanli.memory import lines, pages, scope
from yanli.store import facts, files, sections, subjects
from yanli.store.facts import Fact, Tier
from yanli.store.state import Slot

UNPROMOTED = Slot("unpromoted", False)  # there are lasting facts that MEMORY.md lacks
_PROMOTED = Slot("promoted", 0.0)
LASTING: tuple[Tier, ...] = ("form", "rule", "lasting")
_GROUPS = ("rules", "preferences", "names", "decisions", "details")
_OF_A_PAGE = 3  # facts
_SCAFFOLDING = 700  # characters of markers, headings and remarks


def promote(desk: Desk) -> None:
    """Hosts put this file in the system prompt, so each change costs the prompt cache. Hence batches."""
    if UNPROMOTED.get(desk.journal):
        files.mark_stale(desk.journal, MEMORY)
        _PROMOTED.set(desk.journal, desk.clock)


def promote_hourly(desk: Desk) -> None:
    if abs(desk.clock - _PROMOTED.get(desk.journal)) >= 3600:
        promote(desk)


def rows(desk: Desk) -> list[str]:
    owners_text = sections.split(durable.read(desk.journal.workspace / MEMORY).text).owners_text
    room = desk.settings.memory_file_characters - len(owners_text) - _SCAFFOLDING
    groups: dict[str, list[tuple[float, str]]] = {group: [] for group in _GROUPS}
    listed = _pages(desk, room // 2)
    room -= sum(len(row) + 2 for row in listed)
    shown, most = facts.count_lasting_on_pages(desk.journal), max(0, room // 100)
    rules = (fact for tier in LASTING[:2] for fact in facts.newest(desk.journal, most, tier))
    for fact in (each for each in (*rules, *facts.lasting_on_no_page(desk.journal, most)) if _says_who(desk, each)):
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
    if listed:
        found += ["", sections.fixed(f"## {desk.say('group_pages')}"), *listed]
    if (left_out := facts.count(desk.journal, *LASTING) - shown) > 0:
        found += ["", sections.fixed(desk.say("overflow", count=left_out))]
    return found


def _pages(desk: Desk, room: int) -> list[str]:
    """A line for each page, the latest first, with a few of its facts."""
    listed: list[str] = []
    given: set[str] = set()
    for subject in (each for each in subjects.latest(desk.journal) if pages.exists(desk, each)):
        lasting = [each for each in pages.facts_on(desk, subject) if each.tier == "lasting" and each.id not in given]
        # Somebody's allergy matters more than their latest news.
        first = sorted(lasting, key=lambda each: not desk.reader.posts.gist(each.text).matters)[:_OF_A_PAGE]
        link = sections.fixed(f"[{subject.name}]({subject.path.replace(' ', '%20')})", "- ")
        entry = [link, *(f"  {lines.fact_line(each, desk.language)}" for each in lasting if each in first)]
        if (room := room - sum(len(row) + 2 for row in entry)) < 0:
            break
        listed += entry
        given.update(each.id for each in first)
    return listed


def _says_who(desk: Desk, fact: Fact) -> bool:
    """A bare "she" stays in the log, beside what came before it."""
    return bool(fact.about or fact.topic) or not desk.reader.subjects.leaves_out_who(fact.text)


def _group(fact: Fact) -> str:
    if fact.tier != "lasting":
        return "rules"
    by_kind = {"preference": "preferences", "decision": "decisions", "proper_noun": "names"}
    return next((group for kind, group in by_kind.items() if kind in fact.kinds), "details")
