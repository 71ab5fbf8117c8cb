"""Where the owner can be reached in private. A group is never a route."""

from yanli.hosts import owners
from yanli.hosts.openclaw import config
from yanli.hosts.records import read_record, write_record
from yanli.settings import load_settings
from yanli.wire import Json

_NAME = "openclaw-routes"


def note(agent: str, route: Json) -> None:
    """The owner has just written to this agent in a direct chat."""
    known = read_record(config.record_name(_NAME))
    if known.get(agent) != route:
        write_record(config.record_name(_NAME), known | {agent: route})


def to_owner(agent: str, named_by_host: list[object]) -> Json | None:
    known = read_record(config.record_name(_NAME))
    for route in filter(None, (known.get(agent), *known.values())):
        if owners.is_owner(route["channel"], route["sender"], named_by_host):
            return dict(route)
    identities = (str(each).partition(":") for each in (*load_settings().owners, *named_by_host))
    return next(({"channel": channel, "to": to} for channel, _, to in identities if to and to != "*"), None)
