"""Whether a reply gives up too soon, and what the agent has yet to try."""

import re
from collections.abc import Sequence

from yanli.conduct import attempts, lessons
from yanli.desk import Desk
from yanli.store.actions import Action
from yanli.text import quote

_KINDS = {
    "shell": r"^shell",
    "browser": r"browser|playwright|puppeteer|chrom",
    "search": r"search",
    "api": r"\bapi\b|rss|feed|atom",
    "agent": r"spawn|agent|^task",
}


def push(desk: Desk, reply: str, made: list[Action], skills: Sequence[str]) -> str:
    """The instruction that sends it back."""
    tried = attempts.approaches(made)
    lines = [desk.say("keep_trying", reply=quote(reply, 200), wanted=desk.settings.approaches)]
    lines += [listed(desk, made)] if tried else []
    lines += dict.fromkeys(hint for each in tried if (hint := lessons.hint(desk, each)))
    lines += [desk.say("route_closed")] if any(each.outcome == "walled" for each in made) else []
    used = "\n".join(each.approach for each in tried)
    unused = [desk.say("kind_skill", name=name) for name in skills if name not in used]
    unused += [desk.say(f"kind_{kind}") for kind, sign in _KINDS.items() if not re.search(sign, used, re.MULTILINE)]
    return "\n".join([*lines, *([desk.say("unused", tools=", ".join(unused))] if unused else [])])


def listed(desk: Desk, made: list[Action]) -> str:
    return "\n".join([desk.say("tried"), *(f"- {attempts.describe(each)}" for each in attempts.approaches(made)[-10:])])
