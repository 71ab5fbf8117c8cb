"""How a fact or a turn is written as a line of Markdown, and read back."""

import re
from datetime import datetime, timedelta
from functools import lru_cache

from yanli.memory import scope
from yanli.store import sections
from yanli.store.changes import CUT, Change
from yanli.store.facts import Fact
from yanli.store.turns import Turn
from yanli.text import one_line
from yanli.wording import Language, say

ELSEWHERE = "@elsewhere"  # after a conversation's name, where another machine's has the name of one of ours
_TIME = re.compile(r"^\d\d[:：]\d\d ")
_REMARKS = re.compile(r" ?\[→ (?:(?!\[→ )[^\]])*\]$")


def remarks(fact: Fact, language: Language) -> str:
    """What Yanli adds beside the owner's wording."""
    added = [
        say("said_of", language, name=fact.about.replace("]", ")")) if fact.about not in fact.text else "",
        fact.dates,
        scope.label(fact, language),
        say("about", language, topic=fact.topic.replace("]", ")")) if fact.topic else "",
        say("until", language, day=(_end(fact) - timedelta(hours=5)).date()) if fact.ends else "",
        say("agents_note", language) if fact.origin == "agent" and not fact.mark else "",
        say(f"mark_{fact.mark}", language) if fact.mark else "",
        say("no_longer_current", language) if fact.status == "replaced" else "",
    ]
    return f" [→ {'; '.join(filter(None, added))}]" if any(added) else ""


def _end(fact: Fact) -> datetime:
    return datetime.fromtimestamp(fact.ends or 0, datetime.fromisoformat(fact.at).tzinfo)


def _said_again(fact: Fact) -> str | None:
    first = datetime.fromisoformat(fact.at)
    last = datetime.fromtimestamp(int(fact.said), first.tzinfo)
    return last.isoformat() if last > first else None


def _provenance(fact: Fact) -> dict[str, str | None]:
    return {
        "by": fact.origin,
        "in": "private" if fact.private else "shared",
        "at": fact.at,
        "said": _said_again(fact),
        "tier": fact.tier,
        "kinds": fact.kinds,
        "project": fact.project,
        "ends": _end(fact).isoformat(timespec="seconds") if fact.ends else None,
        "guessed": "1" if fact.guessed else None,
        "note": fact.mark,
        "subject": fact.about,
    }


@lru_cache(maxsize=1000)
def fact_line(fact: Fact, language: Language, text: str | None = None) -> str:
    return sections.line(_remarked(text or fact.text, remarks(fact, language)), fact.id, _provenance(fact))


def logged_fact(fact: Fact, earlier: list[Fact], restated: list[Fact], language: Language) -> str:
    """The log's line holds all that it takes to rebuild the fact."""
    links = {
        "session": fact.session.removesuffix(ELSEWHERE),
        "status": fact.status if fact.status != "current" else None,
        "replaces": ",".join(each.id for each in earlier if each.status == "replaced"),
        "follows": ",".join(each.id for each in earlier if each.status == "current"),
        "topic": fact.topic,
        "from": fact.sources,
        "model": fact.model,
        "restates": ",".join(each.id for each in restated if each.id != fact.id),
    }
    text = _remarked(f"{fact.at[11:16]} {fact.text}", remarks(fact, language))
    return sections.line(text, fact.id, _provenance(fact) | links)


def logged_turn(turn: Turn, change: Change) -> str:
    provenance = {
        "by": "agent" if turn.role == "reply" else "owner",
        "in": "private" if turn.private else "shared",
        "at": turn.at,
        "project": turn.project,
        "session": turn.session.removesuffix(ELSEWHERE),
        "edition": str(change.edition or ""),
        "cut": "1" if change.status == CUT else None,
    }
    speaker = "Agent: " if turn.role == "reply" else ""
    return sections.line(_remarked(f"{turn.at[11:16]} {speaker}{turn.brief}", ""), turn.id, provenance)


def change_line(change: Change, *, hidden: bool) -> str:
    """It names the line by its id alone, which is random and so tells nothing of the words."""
    told = {"status": change.status if change.edition else None, "successor": change.successor, "at": change.at}
    counts = {"edition": str(change.edition or ""), "erasures": str(change.erasures or "")}
    return sections.about(change.id, told | counts | {"hidden": "1" if hidden else None})


def time_in(text: str) -> str | None:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return None
    return moment.isoformat(timespec="seconds") if moment.tzinfo and 1900 < moment.year < 9000 else None


def _remarked(text: str, remark: str) -> str:
    """Text that ends like a remark gets an empty one, so that its own ending is not taken off."""
    return text + (remark or (" [→ ]" if "[→" in text and _REMARKS.search(one_line(text)) else ""))


def bare(text: str, *, logged: bool, reply: bool = False) -> str:
    """A line's text without what we put around it."""
    text = _TIME.sub("", text) if logged else text
    return _REMARKS.sub("", text.removeprefix("Agent: ") if reply else text).strip()
