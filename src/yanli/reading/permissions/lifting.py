"""Which holds a message lifts."""

from collections.abc import Iterator, Sequence

from yanli import thresholds
from yanli.acts.permissions import Forbid, HoldInForce, Lift, PermissionScene
from yanli.reading import yes_no
from yanli.reading.clauses import clauses
from yanli.reading.cues import common
from yanli.reading.cues import permissions as cues
from yanli.reading.permissions import nouns, orders
from yanli.reading.permissions.orders import Deed
from yanli.reading.utterance import Utterance
from yanli.store.permissions import ADDED, EXCEPT, FORCED, VAGUE, Hold
from yanli.text import clip, one_line, subject

_PASSING = {"told", "ordered", "guessed"}  # an order ends these; the others are standing rules


def read(said: Utterance, scene: PermissionScene, forbidden: Sequence[Forbid], *, approves: bool) -> list[Lift]:
    # "Commit it, but don't push" lifts one hold and makes another. "Stop" lifts none.
    actions = {ban.action for ban in forbidden}
    known = [held for held in scene.holds if not actions & {held.hold.action, "anything"}]
    if approves:  # "you can send it", said of one held call, ends no standing rule
        known = [held for held in known if held.hold.until in _PASSING]
    words = clip(one_line(said.own), orders.LONGEST_SENTENCE)
    return [Lift(words=words, hold=held.hold.id) for held in _lifted(said, scene, known)] if known else []


def _lifted(said: Utterance, scene: PermissionScene, known: list[HoldInForce]) -> list[HoldInForce]:
    """An order lifts the holds on what it names. A bare go-ahead lifts the last that were waiting for one."""
    if dropping := [clause for clause in orders.for_now(said.own) if _drops_a_rule(clause)]:
        return [held for held in known if any(_is_named(held.hold, clause, scene) for clause in dropping)]
    waiting = [held for held in known if held.hold.until == "told" and held.at_issue]
    if waiting and _is_a_go_ahead(said):
        return [held for held in waiting if held.hold.turn == waiting[0].hold.turn]
    given, agreed = orders.given(said.own), orders.agreed_to(said.own, scene.reply)
    return [
        held
        for held in known
        if any(_lifts(deed, held, scene) for deed in [*given, *_work(said.own, held.hold)])
        # The agent chose the words of its question, so a yes to it ends no standing rule.
        or (held.hold.until in _PASSING and any(_lifts(deed, held, scene) for deed in agreed))
    ]


def _drops_a_rule(clause: str) -> bool:
    found = cues.DROPS_RULE.search(clause)
    return bool(found and not common.NEGATION.search(clause[: found.start()]))


def _is_a_go_ahead(said: Utterance) -> bool:
    """It says no more than that: "go ahead and make it shorter" is about something else."""
    if said.chances["lift"] < thresholds.GO_AHEAD and not cues.GO_AHEAD.search(said.own):
        return False
    rest = yes_no.besides(cues.GO_AHEAD.sub(" ", said.own))
    for_now = tuple(orders.for_now(said.own)) == clauses(said.own)
    names_nothing = not any(len(word) > 1 for word in subject(rest))
    return for_now and names_nothing and not common.NEGATION.search(rest) and not orders.given(said.own)


def _work(message: str, hold: Hold) -> Iterator[Deed]:
    """Few orders to change something say "change": "implement option 2", "add a test"."""
    for clause in orders.direct(message):
        if orders.opens(cues.WORK, clause, "writes") if hold.target else orders.opens(cues.START, clause):
            yield Deed("change", clause)


def _lifts(deed: Deed, held: HoldInForce, scene: PermissionScene) -> bool:
    hold = held.hold
    if deed.action != hold.action:
        return False
    if hold.until not in _PASSING:
        return cues.part(cues.GO_AHEAD, "permission", deed.clause) and _is_named(hold, deed.clause, scene)
    if not hold.target or _is_named(hold, cues.MEANS.sub(" ", deed.clause), scene):
        return True
    # "Send it" means the held thing only while that is what the two are talking about.
    return held.at_issue and held.just_made and hold.action != "change" and not orders.target_of(deed)


def _is_named(hold: Hold, clause: str, scene: PermissionScene) -> bool:
    if hold.target == FORCED:
        return cues.part(cues.DEEDS["push"], "forced", clause)
    if hold.target.startswith(EXCEPT):
        return bool(cues.THE_REST.search(clause))
    if hold.action == "anything":
        return False
    if hold.target in {"", ADDED, VAGUE}:
        return bool(cues.DEEDS[hold.action].search(clause) or (hold.action == "change" and cues.START.search(clause)))
    names = [*nouns.names(hold.action, clause), *nouns.things(clause), *nouns.words("change", clause)]
    return scene.is_among(hold.target, " ".join([*names, *(nouns.branches(clause) if hold.action == "push" else ())]))
