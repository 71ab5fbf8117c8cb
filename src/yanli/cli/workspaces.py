"""Which workspace holds the memory of each of the owner's agents."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from yanli import engine
from yanli.events import Ready
from yanli.hosts.coding.catalog import HOSTS
from yanli.hosts.hermes import install as hermes
from yanli.hosts.openclaw import install as openclaw
from yanli.hosts.openclaw import profiles
from yanli.hosts.records import connected, default_workspace, read_record
from yanli.memory import merging
from yanli.settings import data_folder
from yanli.store.journal import Journal

# Unless the owner says otherwise the hosts share, and OpenClaw's further agents, which may serve others, do not.
Sharing = Literal["all", "hosts", "none"]


@dataclass(frozen=True)
class Plan:
    home: Path  # the personal workspace
    openclaw: dict[Path, Path]  # each agent's own workspace, with the one for its memory
    coding: dict[str, Path]  # by host
    moves: list[Path]  # workspaces whose memory goes to `home`
    hermes: Path | None

    @property
    def workspaces(self) -> list[Path]:
        others = [*self.openclaw.values(), self.hermes or self.home, *self.coding.values()]
        return list(dict.fromkeys([self.home, *others]))


def agents(chosen: Sequence[str]) -> list[str]:
    """By name: those being connected, and those that are."""
    hosts = dict.fromkeys([*connected(), *chosen])
    claws = [f"OpenClaw ({own.name})" for own in openclaw.memories()] if "openclaw" in hosts else []
    return [*claws, *[hermes.TITLE] * ("hermes" in hosts), *(HOSTS[name].title for name in hosts if name in HOSTS)]


def plan(chosen: Sequence[str], named: Path | None, sharing: Sharing) -> Plan:
    """`named` is a workspace that the owner gave outright. Hosts that are not chosen change only to share."""
    hosts = list(dict.fromkeys([*connected(), *chosen])) if chosen else []
    claws = openclaw.memories() if "openclaw" in hosts else {}
    before = {name: Path(read_record(f"{name}-setup")["workspace"]) for name in connected() if name != "openclaw"}
    # OpenClaw shows its own workspace's MEMORY.md to its model, so that is the best home for a shared memory.
    joins_others = sharing == "all" and claws and profiles.others()
    home = named or (None if joins_others else next(iter(claws.values()), None)) or default_workspace()
    main, *further = [*claws] or [home]
    memory = {main: home} | {own: {"all": home, "hosts": claws[own], "none": own}[sharing] for own in further}
    if "openclaw" not in chosen and not (claws and sharing == "all" and openclaw.is_present()):
        memory = {}

    folders: dict[str, Path] = {}
    new_default = "openclaw" in chosen and not openclaw.is_connected()
    for name in (each for each in hosts if each != "openclaw"):
        folder = home if named and name in chosen else before.get(name, home)
        if sharing == "all" or (sharing == "hosts" and new_default and folder == default_workspace()):
            folder = home
        elif sharing == "none" and folder in {*(memory or claws).values(), *folders.values()}:
            folder = data_folder() / f"workspace-{name}"
        folders[name] = folder

    left = [before.get(name) for name, folder in folders.items() if folder == home]
    left += [claws[own] for own, folder in memory.items() if folder == home]
    left += [default_workspace()] if new_default and sharing != "none" else []
    in_use = {home, *(memory or claws).values(), *folders.values()}
    moves = [old for old in dict.fromkeys(left) if old and old not in in_use and Journal(old).path.exists()]
    of_hermes = folders.pop("hermes", None)
    return Plan(home, memory, folders, [] if named and sharing != "all" else moves, of_hermes)


def move(source: Path, home: Path) -> None:
    old, shared = engine.open_workspace(source), engine.open_workspace(home)
    try:
        engine.handle(old, Ready())  # which finishes an upgrade that its facts may be owed
        with old.desk(thorough=True) as theirs, shared.desk(thorough=True) as ours:
            merging.bring(ours, theirs.journal)
            paths = merging.our_files(theirs.journal)
        old.close()
        merging.leave(old.journal, paths)
    finally:
        old.close()
        shared.close()
