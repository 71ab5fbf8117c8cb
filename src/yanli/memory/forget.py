"""Erasing something from every layer: facts, turns, replies that repeat it, kept contexts, files and the index."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from yanli import durable
from yanli.answers import ForgetAnswer
from yanli.desk import MEMORY, SESSION_STATE, Desk
from yanli.language import values
from yanli.memory import buffer, capture, history, traces
from yanli.store import conversations, facts, files, index, turns
from yanli.store.facts import Fact
from yanli.store.index import Passage
from yanli.store.keys import key_of
from yanli.store.turns import Turn
from yanli.text import HAN, fold, subject
from yanli.wording import cue

_CAUTIOUS_LIMIT = 3  # facts; there is no undo


@dataclass(frozen=True)
class Target:
    facts: list[Fact]
    passages: list[Passage]  # of turns and notes
    words: frozenset[str] = frozenset()  # a kept context may hold them after their source has gone


def spoken_request(message: str) -> str | None:
    """What "forget my locker number" asks us to forget. "Forget it" asks nothing of the kind."""
    match = cue("forget").match(message) if len(message) < 150 else None
    return match and match[match.lastindex or 0]


def matching(desk: Desk, text: str) -> Target:
    """Whatever holds every keyword of the text. Closeness in meaning is too loose a test for erasing."""
    words = subject(cue("forget_request").sub("", text.strip()))
    if not words:
        return Target([], [])
    characters = {word for word in words if len(word) == 1 or not HAN.match(word)}
    pairs = words - characters

    def found(shelf: index.Shelf) -> list[Passage]:
        candidates = index.get(desk.journal, index.with_all(desk.journal, shelf, characters)).values()
        # Chinese may put a 的 between the same words, which breaks some pairs but not most.
        return [each for each in candidates if len(pairs & subject(each.text)) * 3 >= len(pairs) * 2]

    stated = facts.by_passage(desk.journal, (passage.number for passage in found("facts")))
    return Target(list(stated.values()), found("history"), frozenset(characters))


def by_words(desk: Desk, text: str, *, cautious: bool) -> ForgetAnswer:
    """A request made in a chat is cautious: "forget my suggestion" is a turn of phrase, and models misread."""
    target, spared = _only_the_owners(text, matching(desk, text))
    count = sum(fact.status == "current" for fact in target.facts)
    if cautious and count > _CAUTIOUS_LIMIT:
        return ForgetAnswer((), desk.say("too_many", count=count))
    answer = erase(desk, Target([], []) if cautious and not target.facts else target)
    return replace(answer, note=f"{answer.note} {desk.say('spared', count=spared)}") if spared else answer


def _only_the_owners(request: str, target: Target) -> tuple[Target, int]:
    """Leave "my wife's address" and "my email address" out of "my address". Also returns how many facts that is."""
    request = cue("forget_request").sub("", request.strip())
    if not cue("my_own").match(request) or cue("someone_else").search(request):
        return target, 0
    phrase = key_of(request)
    exact = any(phrase in fact.key for fact in target.facts)

    def is_meant(text: str) -> bool:
        anothers = cue("someone_else").search(text) or (exact and _is_qualified(request, text))
        return phrase in key_of(text) or not anothers

    spared = [fact for fact in target.facts if not is_meant(fact.text)]
    passages = [each for each in target.passages if is_meant(each.text)]
    meant = Target([fact for fact in target.facts if fact not in spared], passages, target.words)
    return meant, sum(fact.status == "current" for fact in spared)


def _is_qualified(request: str, text: str) -> bool:
    """Whether the text says "my" and then a further word before what the request names."""
    named = re.escape(cue("my_own").sub("", fold(request), 1).strip(" 的"))
    between = re.search(rf"(?:\bmy |我的?)(\w[\w ]{{0,15}}?) ?{named}", fold(text))
    return bool(between and subject(between[1]))


def by_id(desk: Desk, id: str) -> Target:
    """A fact, or a turn with every fact that it gave."""
    if turn := turns.by_id(desk.journal, id.strip()):
        return Target(facts.of_turn(desk.journal, turn.number), [Passage(0, turn.text, turn.at, turn=turn.number)])
    fact = facts.get(desk.journal, id.strip())
    return Target([fact] if fact else [], [])


def erase(desk: Desk, target: Target) -> ForgetAnswer:
    journal = desk.journal
    doomed = with_history(desk, target.facts)
    passages = [*target.passages, *(passage for fact in doomed for passage in _echoes(desk, fact))]
    numbers = {fact.turn for fact in doomed} | {passage.turn for passage in passages if passage.turn}
    gone = [turn for number in sorted(numbers) if (turn := turns.get(journal, number))]
    gone += [echo for turn in gone if turn.role != "reply" for echo in _replies_repeating(desk, turn, doomed)]
    noted = list({passage.number: passage for passage in passages if passage.path}.values())
    texts = [passage.text for passage in noted] + [turn.text for turn in gone]
    quoted = traces.erase(desk, [*(fact.text for fact in doomed), *texts], target.words)
    if not doomed and not texts:
        return ForgetAnswer((), desk.say("forgot" if quoted else "nothing_removed"))

    for fact in doomed:
        capture.withdraw(desk, fact)
        index.remove(journal, index.of(journal, "fact", fact.id))
        facts.delete(journal, fact.id)
    for turn in {turn.number: turn for turn in gone}.values():
        _erase_turn(desk, turn)
    index.remove(journal, noted)
    ids = [fact.id for fact in doomed] + [turn.id for turn in gone]
    for name in [*ids, *(fact.key for fact in doomed), *map(key_of, texts)]:
        facts.mark_forgotten(journal, name)
    index.purge(journal)
    _erase_copies(desk, set(ids))

    paths = sorted({passage.path for passage in noted if passage.path})
    note = " ".join([desk.say("forgot"), *([desk.say("still_in_notes", paths=", ".join(paths))] if paths else [])])
    erased = [fact.id for fact in doomed] or [turn.id for turn in gone] or paths
    return ForgetAnswer(tuple(dict.fromkeys(erased)), note)


def with_history(desk: Desk, start: list[Fact]) -> list[Fact]:
    """A fact's earlier and later values go with it. One that only may be linked to it stays."""
    found: dict[str, Fact] = {}
    queue = list(start)
    while queue:
        fact = queue.pop()
        if fact.id not in found:
            found[fact.id] = fact
            queue += [each for each in facts.predecessors(desk.journal, fact.id) if each.status == "replaced"]
            if fact.status == "replaced" and (later := facts.get(desk.journal, fact.successor)):
                queue.append(later)
    return list(found.values())


def _echoes(desk: Desk, fact: Fact) -> list[Passage]:
    """Other turns and notes that say the whole of it again."""
    if len(subject(fact.text)) < 2:
        return []
    echoes = matching(desk, fact.text).passages
    return [each for each in echoes if not each.turn or not facts.of_turn(desk.journal, each.turn)]


def _replies_repeating(desk: Desk, source: Turn, doomed: list[Fact]) -> list[Turn]:
    """The answer to that turn if it shares a word, and any reply or tool output that gives its value or name."""
    texts = [fact.text for fact in doomed if fact.turn == source.number]
    telling = {value for text in texts for value, kind in values.find(text).items() if kind != "weekday"}
    telling |= {name for text in texts for name in values.names(text)}
    words = {word for text in texts or [source.brief] for word in subject(text) if len(word) > 1 or word.isdigit()}
    answer = turns.following(desk.journal, source)
    found = [answer] if answer and answer.role == "reply" and words & subject(answer.text) else []
    for value in telling:
        whole = re.compile(rf"(?<![a-z0-9]){re.escape(value)}(?![a-z0-9])")
        for turn in turns.containing(desk.journal, value):
            # A short number turns up everywhere, so it counts only beside the subject.
            repeats = whole.search(fold(turn.text)) and (len(value) > 2 or (words - {value}) & subject(turn.text))
            if repeats and turn.role in {"reply", "tool"}:
                found.append(turn)
    return found


def _erase_turn(desk: Desk, turn: Turn) -> None:
    """Other facts from the same message stay, and become all that the turn says."""
    journal = desk.journal
    index.remove(journal, index.of(journal, "turn", turn.number))
    turns.delete_dependants(journal, turn.number)
    if rest := " ".join(fact.text for fact in facts.of_turn(journal, turn.number)):
        history.make_searchable(desk, turns.rewrite(journal, turn, rest), None)
    else:
        turns.delete(journal, turn.number)
    held_in = conversations.get_buffer(journal, turn.buffer) if turn.buffer else None
    kept = [path for path in desk.keepers if files.get(journal, path).revision]
    for path in (SESSION_STATE, *kept, turn.log, held_in and buffer.file_of(held_in)):
        if path:
            files.mark_stale(journal, path)


def _erase_copies(desk: Desk, ids: set[str]) -> None:
    """Our lines in files that we no longer write, and what a killed writer left half done."""
    workspace, stale = desk.journal.workspace, {MEMORY, *files.stale(desk.journal)}
    for path in files.stamps(desk.journal).keys() - stale:
        if not files.get(desk.journal, path).revision:
            with suppress(OSError):
                files.erase_lines(desk.journal, path, ids)
    for folder in ("", "memory", "memory/archive"):
        for leftover in (workspace / folder).glob(durable.TEMPORARY):
            leftover.unlink(missing_ok=True)
