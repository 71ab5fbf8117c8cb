"""A thread: the exchanges around a turn that are about one thing, so that "the second one" comes with its list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from yanli.desk import Desk
from yanli.language import values
from yanli.memory.recall import Lookup
from yanli.store import facts, turns
from yanli.store.turns import Turn
from yanli.text import HAN, overlap, size, subject_words

_BEFORE, _AFTER = 2, 4  # exchanges taken on each side
_TURNS_BEFORE, _TURNS_AFTER = 6, 9  # turns looked at for them
IN_A_ROW, _SOON, _LATER = 300, 600, 6 * 3600  # seconds: within an utterance, and from one exchange to the next
_ROOM = 1400  # bytes, with each turn as the log has it
_ACKNOWLEDGEMENT = 40  # bytes of a reply that has no value or name in it
_UTTERANCE = 6  # messages
_FEW_WORDS, _AN_ANSWER = 8, 20  # too few to open a subject, and few enough to answer a question
_AFTERTHOUGHT = 3  # words
_SAME_SUBJECT = 0.2
_SENT_AGAIN = 0.9  # closeness to a message that got no answer
_ALL_WORDS, _OWNERS_WORDS, _TELLS = 0.5, 0.4, 0.1  # what each adds to the score of the passage that matched


@dataclass(frozen=True)
class Exchange:
    """What the owner said, in one message or several in a row, and what the agent answered."""

    said: tuple[Turn, ...]
    replies: tuple[Turn, ...] = ()

    @property
    def turns(self) -> tuple[Turn, ...]:
        return (*self.said, *self.replies)


@dataclass(frozen=True)
class Thread:
    exchanges: tuple[Exchange, ...]
    found: Turn  # the one that matched
    score: float

    @property
    def turns(self) -> list[Turn]:
        return [turn for each in self.exchanges for turn in each.turns]

    @property
    def length(self) -> float:
        """From 0 to 1."""
        return min(1.0, sum(size(turn.brief) for turn in self.turns) / _ROOM)


def matching(desk: Desk, near: Lookup, bar: float, most: int, may_show: Callable[[Turn], bool]) -> list[Thread]:
    """The best first. The words of a question are often spread over several turns, and the owner's say the most."""
    found: list[Thread] = []
    taken: set[int | None] = {None}
    for passage in takewhile(lambda passage: near.score(passage) >= bar, near.best_first()):
        turn = None if passage.turn in taken else turns.get(desk.journal, passage.turn)
        if not turn or not may_show(turn) or only_acknowledges(turn):
            continue
        if any(each.found.brief == turn.brief for each in found):
            continue
        exchanges = tuple(_around(desk, turn, may_show))
        said = [message for each in exchanges for message in each.said]
        owners = [message.brief for message in said] + [passage.text] * (turn in said)
        replies = [reply.brief for each in exchanges for reply in each.replies]
        if not replies and near.closeness.get(passage.number, 0) >= _SENT_AGAIN:
            continue
        words = _ALL_WORDS * near.overlap(passage.text, *owners, *replies) + _OWNERS_WORDS * near.overlap(*owners)
        told = bool(facts.tiers_of_turns(desk.journal, [message.number for message in said]))
        found.append(Thread(exchanges, turn, near.score(passage) + words + _TELLS * told))
        taken |= {each.number for each in found[-1].turns}
        if len(found) == most:
            break
    return sorted(found, key=lambda thread: -thread.score)


def only_acknowledges(turn: Turn) -> bool:
    short = turn.role == "reply" and size(turn.text) <= _ACKNOWLEDGEMENT
    return short and not (values.find(turn.text) or values.names(turn.text))


def lays_down_a_rule(desk: Desk, *said: Turn) -> bool:
    return not facts.tiers_of_turns(desk.journal, [turn.number for turn in said]).isdisjoint({"rule", "form"})


def _around(desk: Desk, turn: Turn, may_show: Callable[[Turn], bool]) -> list[Exchange]:
    if turn.role == "note":
        return [Exchange((turn,))]
    before = turns.spoken_before(desk.journal, turn, _TURNS_BEFORE)
    after = turns.spoken_after(desk.journal, turn, _TURNS_AFTER)
    found = _exchanges([*reversed(list(takewhile(may_show, before))), turn, *takewhile(may_show, after)])
    here = first = last = next(place for place, each in enumerate(found) if each.turns[-1].number >= turn.number)

    def has_room(start: int, end: int) -> bool:
        return sum(size(turn.brief) for each in found[start : end + 1] for turn in each.turns) <= _ROOM

    while first > max(0, here - _BEFORE) and _goes_on(desk, [found[first - 1]], found[first]):
        if not has_room(first - 1, last) and not (first == here and _is_bare(found[here])):
            break
        first -= 1
    while last < min(len(found) - 1, here + _AFTER) and _goes_on(desk, found[first : last + 1], found[last + 1]):
        if not has_room(first, last + 1):
            # What the owner said to a long reply matters, if the next reply does not.
            return [*found[first : last + 1], *[Exchange(found[last + 1].said)] * _is_bare(found[last + 1])]
        last += 1
    return found[first : last + 1]


def _exchanges(talk: Sequence[Turn]) -> list[Exchange]:
    found: list[Exchange] = []
    for turn in talk:
        last = found[-1] if found else None
        if last and turn.role == "reply":
            found[-1] = Exchange(last.said, (*last.replies, turn))
        elif last and turn.role == "message" and _adds_to(last, turn):
            found[-1] = Exchange((*last.said, turn))
        else:
            found.append(Exchange((turn,)) if turn.role == "message" else Exchange((), (turn,)))
    return found


def _adds_to(exchange: Exchange, message: Turn) -> bool:
    in_a_row = not exchange.replies and _seconds(exchange.said[-1], message) <= IN_A_ROW
    return in_a_row and len(exchange.said) < _UTTERANCE


def _goes_on(desk: Desk, thread: Sequence[Exchange], then: Exchange) -> bool:
    """It answers a question, is short and comes soon, or has the words of this subject."""
    last = thread[-1]
    if not last.replies or not then.said or (pause := _seconds(last.turns[-1], then.said[0])) > _LATER:
        return False
    count = _count_words(then)
    asked = any(mark in last.replies[-1].text[-300:] for mark in "?？")
    if count <= (_AN_ANSWER if asked else _AFTERTHOUGHT) if pause <= _SOON else count <= 1 + 2 * asked:
        return True
    # A standing rule is whole in itself, so what follows it is mostly a new subject.
    if pause <= _SOON and count <= _FEW_WORDS and not lays_down_a_rule(desk, *last.said):
        return True
    before = frozenset().union(*(_words(turn.brief) for each in thread for turn in each.turns))
    return overlap(frozenset().union(*(_words(turn.brief) for turn in then.said)), before) >= _SAME_SUBJECT


def _is_bare(exchange: Exchange) -> bool:
    """It means little without the reply before."""
    return _count_words(exchange) <= _FEW_WORDS


def _count_words(exchange: Exchange) -> float:
    """The owner's. Pairs of Chinese characters overlap, so each is less than a word."""
    return sum(0.6 if HAN.match(word) else 1 for turn in exchange.said for word in _words(turn.brief))


@lru_cache(maxsize=1000)
def _words(text: str) -> frozenset[str]:
    return frozenset(subject_words(text))


def _seconds(earlier: Turn, later: Turn) -> float:
    return abs(later.clock - earlier.clock)
