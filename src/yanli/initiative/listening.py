"""What a reply means for promises."""

from collections.abc import Mapping

from yanli.answers import Finding
from yanli.desk import Desk
from yanli.initiative import promises
from yanli.reading.promises import read
from yanli.store.turns import Turn


def hear_reply(desk: Desk, reply: Turn, asked: Turn | None, parts: Mapping[str, str]) -> list[Finding]:
    acts = read(
        reply.text, asked.text if asked else "", parts.get("promises", ""), parts.get("claims_done", ""), desk.now
    )
    return promises.apply(desk, reply, asked, acts)
