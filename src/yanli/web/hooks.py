"""Whether each hook of each connected host is alive."""

from dataclasses import dataclass

from yanli.hosts import pulse
from yanli.hosts.coding.catalog import HOSTS
from yanli.hosts.hermes import install as hermes
from yanli.hosts.openclaw import checks as openclaw
from yanli.hosts.records import connected

_EXPECTED = {"openclaw": ("OpenClaw", openclaw.HOOKS), "hermes": (hermes.TITLE, hermes.EVENTS)} | {
    name: (host.title, host.hooks) for name, host in HOSTS.items()
}


@dataclass(frozen=True)
class HostHooks:
    title: str
    fired: dict[str, float | None]  # when each last did, if it ever has


def of_connected_hosts() -> list[HostHooks]:
    found = []
    for name in connected():
        (title, expected), fired = _EXPECTED.get(name, (name, ())), pulse.last(name, "hooks")
        found.append(HostHooks(title, {hook: fired.get(hook) for hook in expected or fired}))
    return found
