"""Which work the owner means by "where were we?" or "pick up the invoice thing"."""

from collections.abc import Sequence
from itertools import chain

from yanli import thresholds
from yanli.desk import Desk
from yanli.effects import projects
from yanli.events import Event
from yanli.memory import account, recall, work
from yanli.store import conversations, turns
from yanli.store.conversations import Conversation
from yanli.store.turns import Turn
from yanli.text import subject_words

_CONVERSATIONS, _TASKS, _MATCHES, _OTHERS = 60, 60, 30, 3
_LATELY = 36 * 3600  # seconds before the last thing said


def is_ours(event: Event[object], earlier: Conversation) -> bool:
    same_agent = not event.agent or earlier.agent in {None, event.agent}
    return same_agent and (not (event.project and earlier.project) or projects.same(earlier.project, event.project))


def own_work(here: Conversation) -> list[Conversation]:
    return [each for each in work.pieces_of(here) if each.since == here.since and (each.task or each.topic)]


def recent_work(desk: Desk, event: Event[object], here: Conversation) -> list[Conversation]:
    """Each task once: this conversation's first, and then the newest. Only a private chat reaches into others."""
    everyone = conversations.newest(desk.journal, _CONVERSATIONS) if event.private else []
    elsewhere = (piece for each in everyone for piece in work.pieces_of(each) if is_ours(event, piece))
    found: dict[int, Conversation] = {}
    for piece in (*own_work(here), *sorted(elsewhere, key=work.last_turn, reverse=True)):
        if first := piece.task or piece.topic:
            found.setdefault(first, piece)
    return list(found.values())


def named(desk: Desk, recent: list[Conversation], about: str, *, loosely: bool) -> Conversation | None:
    """By the words of the task; `loosely`, also by how it stands and by any of its turns. Real work comes first."""
    recent = sorted(recent, key=lambda piece: not piece.progress or piece.slight)
    words = subject_words(about)
    told = [[line.text for line in account.of(desk, piece)] for piece in recent[:_TASKS]]
    shares = [len(words & subject_words(each[0])) / len(words) if each else 0.0 for each in told]
    if max(shares, default=0.0) >= thresholds.NAMES_THE_WORK:
        return recent[shares.index(max(shares))]
    if not loosely:
        return None
    for piece, lines in zip(recent, told, strict=False):
        if words <= subject_words(" ".join(lines)):
            return piece
    vector = desk.meaning.embed_one(about)
    stated = (each.fact for each in recall.related_facts(desk, about, vector, _MATCHES) if each.score >= recall.CERTAIN)
    said = [each.turn for each in recall.excerpts(desk, about, vector, _MATCHES) if each.turn]
    said += filter(None, (turns.get(desk.journal, fact.turn) for fact in stated))
    return next((piece for turn in said for piece in recent if work.holds(piece, turn)), None)


def is_in_hand(desk: Desk, here: Conversation, about: str) -> bool:
    """ "Carry on with the tests" goes on with what was just said, whatever tests were worked on before."""
    just_said = (turn.brief for turn in turns.latest(desk.journal, here.session, 4, here.since) if turn.role == "reply")
    told = " ".join([*just_said, *(line.text for line in account.of(desk, here))])
    return not subject_words(about).isdisjoint(subject_words(told))


def likeliest(desk: Desk, recent: list[Conversation], that_day: Sequence[Turn] = ()) -> list[Conversation]:
    """The newest work, unless that was a passing request or remark soon after real work. Then what else is open."""
    numbers = {turn.number for turn in that_day}
    recent = [each for each in recent if numbers & {each.task or each.topic, each.step, each.progress}] or recent
    times = [(each, turn) for each in recent[:_TASKS] if (turn := turns.get(desk.journal, work.last_turn(each)))]
    lately = [each for each, turn in times if times[0][1].clock - turn.clock < _LATELY]
    real = [each for each in lately if each.task and not each.slight]
    best = next(chain(real, (each for each in lately if each.task), lately, recent), None)
    others = [each for each in lately if each is not best and each.task and (each is lately[0] or each in real)]
    return [best, *[each for each in others if not each.finished][:_OTHERS]] if best else []
