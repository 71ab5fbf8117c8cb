"""Social networks, platforms and directories for agents."""

import re
from collections.abc import Iterable

from yanli.text import fold

_HOST = re.compile(r"(?<![a-z0-9.-])(?:[a-z0-9-]{1,63}+\.)++[a-z]{2,24}")


def named_in(text: str, listed: Iterable[str]) -> str | None:
    """An entry with a dot is a domain, with its subdomains; one that starts with a slash is a path."""
    text = fold(text).replace("。", ".")
    hosts = set(_HOST.findall(text))
    for entry in map(fold, listed):
        is_a_host = any(host == entry or host.endswith(f".{entry}") for host in hosts)
        if is_a_host or (entry.startswith("/") and entry in text):
            return entry
    return None
