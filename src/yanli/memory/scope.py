"""Where a fact holds: everywhere, in one project, or for one agent's personality. It is kept as the fact's project."""

import re
from collections.abc import Mapping
from dataclasses import replace

from yanli.desk import Desk
from yanli.store import facts
from yanli.store.facts import Fact
from yanli.store.turns import Turn
from yanli.wording import Language, cue, say

_AGENT = "@agent:"


def settle(fact: Fact, chances: Mapping[str, float], agent: str | None) -> Fact:
    """What is said in a project stays there, unless it is about the owner or about how to talk to them."""
    if agent and fact.origin == "owner" and cue("persona").search(fact.text):
        return replace(fact, project=_AGENT + agent, tier="rule")
    if not fact.project or cue("everywhere").search(fact.text):
        return replace(fact, project=None)
    if cue("this_project").search(fact.text):
        return fact
    technical = cue("about_code").search(fact.text)
    of_answers = fact.tier != "passing" and (chances["form"] >= 0.6 or cue("about_answers").search(fact.text))
    of_owner = cue("about_oneself").search(fact.text) or max(chances["name"], chances["timezone"]) >= 0.9
    # "I prefer tabs" is the owner's taste wherever they work. "My branch is fix-login" is not.
    personal = cue("own_taste").search(fact.text) or (not technical and (of_answers or of_owner))
    return replace(fact, project=None) if personal else fact


def is_persona(fact: Fact | Turn) -> bool:
    return bool(fact.project and fact.project.startswith(_AGENT))


def persona_of(desk: Desk, agent: str | None) -> list[Fact]:
    return facts.rules_of(desk.journal, _AGENT + agent, 5) if agent else []


def holds_in(fact: Fact | Turn, project: str | None) -> bool:
    """A conversation about no project may draw on any, since each line names its own."""
    return not fact.project or fact.project == project or (not project and not is_persona(fact))


def may_replace(old: Fact, new: Fact) -> bool:
    """ "In this repo use spaces" makes an exception to a taste for tabs, and does not end it."""
    if is_persona(old) or is_persona(new):
        return old.project == new.project
    local = new.project and any(cue(name).search(new.text) for name in ("this_project", "about_code"))
    return bool(old.project) or not local


def of_correction(old: Fact, new: Fact) -> str | None:
    """A correction holds where the old value did, wherever it was said."""
    return None if cue("everywhere").search(new.text) else old.project


def label(fact: Fact, language: Language) -> str:
    if not fact.project:
        return ""
    name = re.split(r"[/\\]", fact.project.removeprefix(_AGENT).rstrip("/\\"))[-1].replace("]", ")")
    return say("for_agent" if is_persona(fact) else "in_project", language, name=name[:60])
