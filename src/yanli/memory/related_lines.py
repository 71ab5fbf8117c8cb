"""The facts, exchanges and notes that bear on a message, and that the model cannot see already."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from yanli import thresholds
from yanli.acts.memory import Query
from yanli.desk import MEMORY, Desk
from yanli.language import values
from yanli.memory import block, long_term, recall, retelling, scope, threads
from yanli.memory.block import Block, Item
from yanli.memory.in_view import View
from yanli.memory.recall import Lookup, Related
from yanli.memory.threads import Thread
from yanli.store import facts, files, turns
from yanli.store.facts import Fact
from yanli.store.turns import Turn
from yanli.text import one_line, size, subject_words

_PAUSE = timedelta(minutes=30)  # after which a message may be about anything
_IN_A_ROW = timedelta(seconds=threads.IN_A_ROW)
_NEAR, _NOTES, _LASTING, _LIFE = 48, 3, 80, 4
_FIRST_THREAD, _THREAD, _THREADS = 1200, 600, 3400  # bytes
_MODEST, _LAST_LINE = 2950, 130  # bytes: of a block for small talk, and of the line that counts what is left out
_SMALL_TALK = 2  # words
_TASTES = 20  # shown with a request
_CLEAR_ALONE = 18  # bytes; a shorter guess is mostly a fragment
_MISFITS = 3  # after so many lines that do not fit, the room is taken to be full


@dataclass(frozen=True)
class _Reach:
    """How far recall goes. A new subject may draw on much; the next step of the work in hand needs little."""

    fact: float = recall.STRONG
    thread: float = thresholds.THREAD
    passage: float = 0.0  # for the one by which a thread is found
    threads: int = 12
    weighed: int = 20  # threads, of which the best are shown
    guesses: bool = True  # at the owner's tastes and changes of mind, and their passing remarks
    nearest: bool = True  # for a question about themselves, the nearest facts however far off


def add(
    desk: Desk, page: Block, view: View, query: Query, related: Sequence[Related], *, recovering: bool
) -> dict[str, str]:
    """Returns why each fact was or was not shown."""
    near = recall.look_up(desk, "history", query.text, query.vector, _NEAR)
    reach, filling = _reach(desk, view, query, near, recovering=recovering), _Filling(desk, page, view, query)
    others = [each for each in near.passages if each.turn != view.turn.number]
    close = [each for each in related if each.score >= reach.fact]
    lasting = _standing_alone(close)
    for each in lasting:
        if each.score >= recall.CERTAIN:
            filling.offer(each.fact, any_size=True, loosely=not reach.guesses)
    has_a_subject = (query.need != "none" and not recovering) or any(near.overlap(each.text) for each in others)
    if has_a_subject and reach.threads:
        _add_threads(filling, near, reach, _replaced_values(desk, close))
    for each in lasting:
        filling.offer(each.fact, loosely=not (reach.guesses and reach.nearest))
    if not recovering:
        notes = [each for each in recall.close_matches(desk, near) if each.passage.path]
        for note in [each for each in notes if each.passage.path not in view.event.host_shows][:_NOTES]:
            page.add("related", block.of_excerpt(desk, note), up_to=filling.up_to)
        is_of_life = query.of_life or not view.event.project
        for fact in _for_advice(desk, query, related, reach) if is_of_life else ():
            filling.offer(fact, loosely=True)
        for fact in _for_a_question(related) if query.seeks == "fact" and reach.guesses and reach.nearest else ():
            filling.offer(fact)
        filling.up_to = min(filling.up_to, _MODEST - _LAST_LINE)  # a request may be small talk after all
        for fact in _for_a_request(query, related, reach, view) if is_of_life else ():
            filling.offer(fact, loosely=True)
    recalled = filling.reasons or any(each.fact.id in page.ids for each in close)  # on a page, or with the rules
    if recalled and not view.event.keeps_context:
        left_out = facts.count(desk.journal, *long_term.LASTING) - facts.count_lasting_among(desk.journal, page.ids)
        if left_out > (0 if filling.misfits else _LASTING):
            page.add("related", Item("left-out", desk.say("left_out", count=left_out), (-1, 0)))
    near_enough = (each.fact for each in related if each.score >= recall.STRONG and each.fact.id not in page.ids)
    return {fact.id: _passed_over(page, view, fact) for fact in near_enough} | filling.reasons


def _passed_over(page: Block, view: View, fact: Fact) -> str:
    """Why a related fact was not even offered."""
    if fact.text in one_line(view.turn.text):
        return "why_in_message"
    if fact.worded_in and page.has(fact.worded_in):
        return "why_noted"
    return "why_passing" if fact.tier == "passing" else "why_mid_talk"


def _standing_alone(close: Sequence[Related]) -> list[Related]:
    """A passing remark comes with its exchange, and a note stands for the facts that it restates."""
    notes = {each.fact.id for each in close if each.fact.mark}
    return [
        each for each in close if each.fact.mark or (each.fact.tier != "passing" and each.fact.worded_in not in notes)
    ]


def _reach(desk: Desk, view: View, query: Query, near: Lookup, *, recovering: bool) -> _Reach:
    reach = _Reach(thread=thresholds.THREAD_FOR_SMALL_TALK) if recovering else _Reach()
    if view.event.project or view.event.sender != "owner":
        reach = replace(reach, thread=thresholds.THREAD_AT_WORK, threads=2, nearest=False)
        if query.looks_back and view.event.sender == "owner" and len(subject_words(query.text)) > _SMALL_TALK:
            return replace(reach, thread=thresholds.THREAD_ASKED_FOR)
    if query.need == "none" and len(subject_words(query.text)) <= _SMALL_TALK:
        reach = replace(reach, thread=max(reach.thread, thresholds.THREAD_FOR_SMALL_TALK))
    # At work the owner often stops the agent before it has replied.
    in_view = list(filter(view.has, turns.spoken_before(desk.journal, view.turn, 4)))
    before = [turn for turn in in_view if turn.role == "reply" or view.event.project]
    leans = query.leans >= thresholds.LEANS_ON_THIS_TALK
    if not any(view.age(turn) < _PAUSE for turn in before):
        if not before and not (query.asks or query.seeks) and any(view.age(turn) < _IN_A_ROW for turn in in_view):
            return replace(reach, threads=min(reach.threads, 3), weighed=6)  # it adds to a message with no reply yet
        if not before or query.asks:
            return reach
        return replace(reach, thread=max(reach.thread, thresholds.THREAD_AFTER_A_PAUSE), threads=0 if leans else 2)
    # Most messages go on from the one before. Earlier talk has to fit them better than this conversation does.
    said = ((each, turns.get(desk.journal, each.turn)) for each in near.best_first() if each.turn != view.turn.number)
    explained = next((near.score(passage) for passage, turn in said if turn and view.has(turn)), 0.0)
    close = recall.CERTAIN
    bar = thresholds.THREAD_IN_MID_TALK + thresholds.MID_WORK_MORE * bool(view.event.project)
    count = 0 if leans else 1 if view.event.project else 2
    return _Reach(close, bar, max(explained, close), count, guesses=False)


class _Filling:
    def __init__(self, desk: Desk, page: Block, view: View, query: Query) -> None:
        self.desk, self.page, self.view = desk, page, view
        self._whole = page.used + page.room - _LAST_LINE
        self.up_to = min(self._whole, _MODEST - _LAST_LINE) if query.need == "none" else self._whole
        self.reasons: dict[str, str] = {}
        self.misfits = 0

    def offer(self, fact: Fact, *, any_size: bool = False, loosely: bool = False) -> None:
        if fact.id in self.page.ids or fact.id in self.reasons or fact.text in one_line(self.view.turn.text):
            return
        reason = "why_no_room" if self.misfits >= _MISFITS else self._seen_as(fact)
        versions = [fact] if reason else recall.with_changes(self.desk, fact, asked_about=not loosely)
        if not reason:
            items = (block.of_fact(self.desk, each) for each in versions)
            fits = self.page.add("related", *items, up_to=self._whole if any_size else self.up_to)
            self.misfits += not fits
            reason = "why_related" if fits else "why_no_room"
        self.reasons |= {each.id: reason for each in versions}

    def _seen_as(self, fact: Fact) -> str | None:
        in_file = fact.tier == "lasting" and not fact.successor and files.is_written(self.desk.journal, MEMORY, fact.id)
        if in_file and MEMORY in self.view.event.host_shows:
            return "why_host"
        return "why_in_view" if self.view.knows(self.desk, fact) else None


def _add_threads(filling: _Filling, near: Lookup, reach: _Reach, outdated: set[str]) -> None:
    desk, page, view = filling.desk, filling.page, filling.view

    def may_show(turn: Turn) -> bool:
        return turn.sender == "owner" and not view.has(turn) and scope.holds_in(turn, view.event.project)

    up_to, count = min(filling.up_to, page.used + _THREADS), 0
    least = max(reach.passage, reach.thread - thresholds.THREAD_GAINS)
    best: Thread | None = None
    for thread in threads.matching(desk, near, least, reach.weighed, may_show):
        if count == reach.threads:
            break
        if thread.score < _bar(thread, best, reach):
            continue
        limit = _THREAD if count else _FIRST_THREAD
        retold = retelling.retell(desk, thread, limit, near.weights, outdated, view.event.project)
        if retold.facts or (retold.item and len(thread.turns) > 1):  # a lone message may only have asked the same
            best, count = best or thread, count + 1
        if threads.lays_down_a_rule(desk, thread.found):  # what changes a rule is shown with the rules
            reach = replace(reach, thread=max(reach.thread, thread.score - thresholds.BEHIND_THE_BEST))
        asked_about = count == 1 and reach.guesses
        if not retold.item:
            for fact in (each for each in retold.facts if reach.guesses or each.tier != "passing"):
                filling.offer(fact, loosely=not asked_about)
        elif not page.has(thread.found.id) and page.add("related", retold.item, up_to=up_to):
            page.ids.update(turn.id for turn in thread.turns)
            filling.reasons |= {fact.id: "why_related" for fact in retold.facts}
            for later in _later_changes(desk, retold.facts, asked_about=asked_about):
                filling.offer(later, loosely=True)


def _bar(thread: Thread, best: Thread | None, reach: _Reach) -> float:
    """What was said after the best match may change it in quite other words, so it need not come close to it."""
    behind = best.score - thresholds.BEHIND_THE_BEST if best and thread.found.number < best.found.number else 0.0
    return max(behind, reach.thread, thresholds.THREAD + thresholds.LONG_THREAD_MORE * thread.length)


def _later_changes(desk: Desk, stated: Sequence[Fact], *, asked_about: bool) -> list[Fact]:
    """Of a passing remark, only what sounds like a correction of its value."""
    return [
        later
        for fact in stated
        for later in recall.with_changes(desk, fact, asked_about=asked_about and fact.tier != "passing")[1:]
        if fact.tier != "passing" or (asked_about and "correction" in later.kinds and "value" in fact.kinds)
    ]


def _replaced_values(desk: Desk, close: Sequence[Related]) -> set[str]:
    earlier = facts.texts_replaced_by(desk.journal, (each.fact.id for each in close))
    replaced = {value for text in earlier for value in values.find(text)}
    return replaced.difference(*(values.find(each.fact.text) for each in close)) if replaced else replaced


def _for_a_question(related: Sequence[Related]) -> list[Fact]:
    """ "我的车是什么" has no word of "我开的是朗逸", so the nearest facts about the owner are shown."""
    own = (each.fact for each in related if not each.fact.project)
    return [fact for fact in own if fact.tier != "passing" or fact.guessed or "correction" in fact.kinds][:_LIFE]


def _for_a_request(query: Query, related: Sequence[Related], reach: _Reach, view: View) -> list[Fact]:
    """Neither words nor meaning tie "my son is coeliac" to a lunchbox, so a new request comes with such facts."""
    if query.need == "none" or query.vector is None or not reach.guesses or view.event.sender != "owner":
        return []
    own = (each.fact for each in related if each.fact.tier == "lasting" and not each.fact.project)
    return [fact for fact in own if "preference" in fact.kinds][:_TASTES]


def _for_advice(desk: Desk, query: Query, related: Sequence[Related], reach: _Reach) -> list[Fact]:
    """Advice has to suit the owner, whatever words it is asked in: "我搬到深圳了" bears on "附近有什么好吃的"."""

    def is_about_the_owner(fact: Fact) -> bool:
        may_be = reach.guesses and fact.guessed and not fact.topic and size(fact.text) >= _CLEAR_ALONE
        return not fact.project and (fact.tier != "passing" or may_be)

    if query.need == "none" or not (query.seeks == "advice" or (query.seeks == "help" and reach.guesses)):
        return []
    own = [each for each in related if is_about_the_owner(each.fact)]
    near = [each.fact for each in own if each.score >= thresholds.LOOSELY_RELATED]
    near = [fact for fact in near if fact.tier != "passing" or "preference" in fact.kinds]
    if query.vector is None:  # nothing tells which tastes are near
        near += [fact for fact in facts.newest(desk.journal, _LASTING, "lasting") if "preference" in fact.kinds]
    if query.seeks == "advice":
        life = [each.fact for each in own] or filter(is_about_the_owner, facts.newest(desk.journal, _LASTING))
        near += [fact for fact in life if "value" not in fact.kinds and fact.origin != "agent"][:_LIFE]
    return [fact for fact in near if not fact.project]
