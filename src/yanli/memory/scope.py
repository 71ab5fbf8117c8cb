"""Where a fact holds: everywhere, in one project, or for one agent's personality. It is kept as the fact's project."""

import re
from dataclasses import replace

from yanli.acts.memory import State
from yanli.desk import Desk
from yanli.effects import projects
from yanli.store import facts
from yanli.store import projects as stored
from yanli.store.facts import Fact
from yanli.store.turns import Turn
from yanli.wording import Language, say

_AGENT = "@agent:"


def settle(fact: Fact, stated: State, agent: str | None) -> Fact:
    if stated.reach == "agent" and agent and fact.origin == "owner":
        return replace(fact, project=_AGENT + agent, tier="rule" if stated.sure else fact.tier)
    return fact if stated.reach == "project" else replace(fact, project=None)


def is_persona(fact: Fact | Turn) -> bool:
    return bool(fact.project and fact.project.startswith(_AGENT))


def every_project(desk: Desk) -> list[str]:
    return [name for name in stored.every(desk.journal) if not name.startswith(_AGENT)]


def persona_of(desk: Desk, agent: str | None) -> list[Fact]:
    return facts.rules_of(desk.journal, _AGENT + agent, 5) if agent else []


def names_of(desk: Desk, project: str | None) -> list[str]:
    """Each copy of a repository stores its facts under a name of its own."""
    return [project, *(name for name in stored.every(desk.journal) if projects.same(name, project))] if project else []


def agent_of(fact: Fact) -> str | None:
    return fact.project.removeprefix(_AGENT) if fact.project and is_persona(fact) else None


def holds_in(fact: Fact | Turn, project: str | None) -> bool:
    """A conversation about no project may draw on any, since each line names its own."""
    return not fact.project or projects.same(fact.project, project) or (not project and not is_persona(fact))


def may_replace(old: Fact, new: Fact) -> bool:
    """ "In this repo use spaces" makes an exception to a taste for tabs, and does not end it."""
    if is_persona(old) or is_persona(new):
        return old.project == new.project
    return bool(old.project) or not new.project


def label(fact: Fact | Turn, language: Language) -> str:
    if not fact.project:
        return ""
    return say("for_agent" if is_persona(fact) else "in_project", language, name=name_of(fact.project))


def name_of(project: str) -> str:
    """For a person: its folder's."""
    folder = projects.folder_of(project).removeprefix(_AGENT).rstrip("/\\")
    return re.split(r"[/\\]", folder)[-1].replace("]", ")")[:60]
