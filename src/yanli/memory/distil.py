"""Tidying MEMORY.md with a language model that the host lends. Nothing it says is taken on trust."""

import json
from typing import Any, TypedDict

from yanli.answers import Work
from yanli.desk import MEMORY, Desk, log_of
from yanli.events import WorkResult
from yanli.memory import capture
from yanli.memory.long_term import LASTING
from yanli.store import facts, files
from yanli.store.facts import Fact
from yanli.store.state import Slot
from yanli.text import one_line

_BATCH, _LEAST_NEW, _DAY = 60, 3, 86_400


class _Asked(TypedDict, total=False):
    id: str
    at: float
    facts: list[str]


_ASKED = Slot[_Asked]("distilling", {})


def is_due(desk: Desk) -> bool:
    """At most one model call a day, and none unless there are new facts to tidy."""
    last = _ASKED.get(desk.journal).get("at", 0)
    return bool(abs(desk.clock - last) >= _DAY and facts.count_unreviewed(desk.journal, _LEAST_NEW) == _LEAST_NEW)


def start(desk: Desk, id: str) -> Work:
    lasting = [f for tier in LASTING for f in facts.newest(desk.journal, 500, tier) if f.origin != "agent"]
    batch = sorted(lasting, key=lambda fact: (fact.reviewed, -fact.said))[:_BATCH]
    batch.sort(key=lambda fact: (fact.said, fact.turn))
    listed = ",\n".join(json.dumps({"id": f.id, "said": f.at[:10], "text": f.text}, ensure_ascii=False) for f in batch)
    _ASKED.set(desk.journal, {"id": id, "at": desk.clock, "facts": [f.id for f in batch]})
    return Work(id, "completion", desk.say("distil", facts=f"[\n{listed}\n]"))


def finish(desk: Desk, result: WorkResult) -> None:
    asked = _ASKED.get(desk.journal)
    if asked.get("id") != result.work:
        return
    _ASKED.set(desk.journal, {"at": asked["at"]})
    answer = _parse(result.output) if result.ok else None
    if answer is None:
        desk.note_fault("distil", desk.say("distil_bad_answer" if result.ok else "distil_no_answer"))
        return
    desk.note_fault("distil", None)

    def current(ids: object) -> list[Fact]:
        """Read afresh, since the owner may have corrected one while the model was thinking."""
        named = ids if isinstance(ids, list) and all(id in asked["facts"] for id in ids) else []
        found = [facts.get(desk.journal, id) for id in dict.fromkeys(named)]
        return [fact for fact in found if fact] if all(f and f.status == "current" for f in found) else []

    for link in answer["replaced"]:
        pair = current([link.get("old"), link.get("new")])
        if len(pair) == 2 and (pair[0].said, pair[0].turn) < (pair[1].said, pair[1].turn):
            # A model's word alone does not lift a rule: both stay in view, newest first.
            capture.supersede(desk, pair[0], pair[1], sure=pair[0].tier == "lasting")
            files.mark_stale(desk.journal, log_of(pair[1].at))
    for entry in answer["entries"]:
        sources, text = current(entry.get("from")), entry.get("text")
        alike = len({(fact.tier == "lasting", fact.project) for fact in sources}) == 1
        said = [fact.text for fact in sources]
        if alike and isinstance(text, str) and desk.reader.statements.says_the_same(one_line(text), said):
            _reword(desk, sources, one_line(text))
    for id in asked["facts"]:
        facts.change(desk.journal, id, reviewed=True)
    files.mark_stale(desk.journal, MEMORY)


def _parse(output: object) -> dict[str, list[dict[str, Any]]] | None:
    if not isinstance(output, str):
        return None
    try:
        answer = json.loads(output[output.find("{") : output.rfind("}") + 1])
    except (ValueError, RecursionError):
        return None
    lists = {name: answer.get(name, []) for name in ("entries", "replaced")}
    fits = all(isinstance(items, list) and all(isinstance(i, dict) for i in items) for items in lists.values())
    return lists if fits and answer.keys() & lists.keys() else None


def _reword(desk: Desk, sources: list[Fact], text: str) -> None:
    """Only MEMORY.md shows the wording. The context and search keep the owner's own words."""
    for fact in sources:
        capture.withdraw(desk, fact)
    for fact in sources:
        facts.change(desk.journal, fact.id, worded_in=sources[-1].id)
    facts.change(desk.journal, sources[-1].id, wording=text)
