"""Running background work through a connected host."""

import shutil

from yanli.hosts.coding.catalog import HOSTS
from yanli.hosts.records import read_record


def command() -> tuple[str, ...]:
    """It reads a prompt on standard input and prints the answer. Empty if no connected host can."""
    for host in HOSTS.values():
        # Setup noted the path, since a service's PATH is short.
        if program := shutil.which(read_record(f"{host.name}-setup").get("program") or ""):
            return (program, *host.headless)
    return ()
