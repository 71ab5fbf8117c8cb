"""Who the owner is on each chat channel, and the one-time codes by which they prove it."""

import hmac
import re
import secrets
import time
from collections.abc import Iterable, Mapping
from functools import partial

from yanli.hosts.changes import Change
from yanli.hosts.records import change_setting, read_record, write_record
from yanli.settings import load_settings
from yanli.text import fold
from yanli.wording import in_both_languages, tell

_CLAIM = re.compile(r"\W*yanli\W*(\d{8})\W*")
_LIFE, _TRIES = 86_400, 10


def add(identity: str) -> None:
    change_setting("owners", list(dict.fromkeys([*load_settings().owners, identity])))


def remove(identity: str) -> None:
    change_setting("owners", [each for each in load_settings().owners if each != identity])


def is_owner(channel: str, sender: str, named_by_host: Iterable[object]) -> bool:
    """A wildcard names no one. An id with no channel holds on every channel, as it does for the host."""
    known = {*load_settings().owners, *map(str, named_by_host)} - {"*", ""}
    return not known.isdisjoint(
        {f"{channel}:{sender}", f"{channel}:user:{sender}", *([] if ":" in sender else [sender])}
    )


def take_sole_senders(channels: Mapping[str, list[str]]) -> list[Change]:
    """`channels` have no owner yet. Where a host lets just one person write, that is the owner."""
    changes = []
    for channel, senders in channels.items():
        if len(senders) == 1 and senders != ["*"] and "${" not in senders[0]:
            identity = f"{channel}:{senders[0]}"
            changes.append(Change(tell("take_as_owner", identity=identity, channel=channel), partial(add, identity)))
    return changes


def steps_to_claim(channels: Iterable[str]) -> list[str]:
    return [tell("send_code", channel=channel, code=new_code()) for channel in channels]


def answer_claim(identity: str, text: str) -> str:
    """What the sender of a code is told, whose language is not known yet. Empty if the text is no code."""
    claimed = claim(identity, text)
    return "" if claimed is None else in_both_languages("claimed" if claimed else "not_claimed")


def new_code() -> str:
    """What the owner sends from a direct chat."""
    code = f"{secrets.randbelow(10**8):08}"
    write_record("codes", {"codes": _live_codes() | {code: time.time() + _LIFE}})
    return f"yanli {code}"


def claim(identity: str, text: str) -> bool | None:
    """Whether the text made its sender the owner. None if it is not a code at all."""
    offered = _CLAIM.fullmatch(fold(text[:60]))
    if not offered:
        return None
    codes = _live_codes()
    unused = {code: ends for code, ends in codes.items() if not hmac.compare_digest(code.encode(), offered[1].encode())}
    if unused != codes:
        write_record("codes", {"codes": unused})
        add(identity)
        return True
    wrong = read_record("codes").get("wrong", 0) + 1
    write_record("codes", {"codes": codes if wrong < _TRIES else {}, "wrong": wrong})
    return False


def _live_codes() -> dict[str, float]:
    return {code: ends for code, ends in read_record("codes").get("codes", {}).items() if ends > time.time()}
