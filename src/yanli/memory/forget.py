"""Erasing something from every layer: facts, turns, replies that repeat it, kept contexts, files and the index."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from yanli import durable
from yanli.answers import ForgetAnswer
from yanli.desk import MEMORY, SESSION_STATE, Desk
from yanli.language import values
from yanli.memory import buffer, capture, history, long_term, traces
from yanli.store import conversations, facts, files, hidden, index, turns
from yanli.store.facts import Fact
from yanli.store.hidden import Records
from yanli.store.index import Passage
from yanli.store.keys import key_of
from yanli.store.off_record import MARK
from yanli.store.permissions import holds
from yanli.store.turns import Turn
from yanli.text import HAN, fold, subject

_CAUTIOUS_LIMIT = 3  # facts, or messages that gave none


@dataclass(frozen=True)
class Target:
    facts: list[Fact]
    passages: list[Passage]  # of turns and notes
    words: frozenset[str] = frozenset()  # a kept context may hold them after their source has gone
    unsaid: bool = False  # as if it had never been said: the values that it replaced come back


@dataclass(frozen=True)
class _Reach:
    """All that goes with a target."""

    facts: list[Fact]
    turns: list[Turn]
    notes: list[Passage]
    words: frozenset[str]

    @property
    def texts(self) -> list[str]:
        found: list[Fact | Passage | Turn] = [*self.facts, *self.notes, *self.turns]
        return [each.text for each in found]

    @property
    def ids(self) -> list[str]:
        return [fact.id for fact in self.facts] + [turn.id for turn in self.turns]

    @property
    def marks(self) -> list[str]:
        return [*self.ids, *(fact.key for fact in self.facts), *map(key_of, self.texts)]


def matching(desk: Desk, text: str) -> Target:
    """Whatever holds every keyword of the text. Closeness in meaning is too loose a test for erasing."""
    words = subject(desk.reader.forgetting.named_in(text))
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


def carefully(desk: Desk, text: str, *, facts_only: bool) -> tuple[Target, str]:
    """For a request made in a chat, where words are loose and models misread. Also returns what was left, and why."""
    target, note = _only_the_owners(desk, text)
    said = {
        turn.number
        for each in target.passages
        if (turn := turns.get(desk.journal, each.turn)) and turn.role == "message"
    }
    count = sum(fact.status == "current" for fact in target.facts) if target.facts or facts_only else len(said)
    if count > _CAUTIOUS_LIMIT:
        return Target([], []), desk.say("too_many", count=count)
    return target if target.facts or count else Target([], []), note


def by_words(desk: Desk, text: str, *, cautious: bool) -> ForgetAnswer:
    target, note = carefully(desk, text, facts_only=True) if cautious else _only_the_owners(desk, text)
    if cautious and note and not target.facts:
        return ForgetAnswer((), note)
    answer = erase(desk, target)
    named = desk.reader.forgetting.named_in(text)
    if copies := _erase_hidden(desk, [], [named]):
        answer = answer if answer.forgotten else ForgetAnswer(tuple(copies), desk.say("forgot"))
    return replace(answer, note=f"{answer.note} {note}".strip())


def _only_the_owners(desk: Desk, request: str) -> tuple[Target, str]:
    """Leave "my wife's address" and "my email address" out of "my address", and say so."""
    reader, target = desk.reader.forgetting, matching(desk, request)
    named = reader.named_in(request)
    exact = any(key_of(named) in fact.key for fact in target.facts)

    def is_meant(text: str) -> bool:
        return key_of(named) in key_of(text) or not reader.is_anothers(text, named, closely=exact)

    meant = [fact for fact in target.facts if is_meant(fact.text)]
    spared = sum(fact.status == "current" for fact in target.facts if fact not in meant)
    passages = [each for each in target.passages if is_meant(each.text)]
    return Target(meant, passages, target.words), desk.say("spared", count=spared) if spared else ""


def by_id(desk: Desk, id: str) -> Target:
    """A fact, or a turn with every fact that it gave."""
    if turn := turns.by_id(desk.journal, id.strip()):
        return Target(facts.of_turn(desk.journal, turn.number), [_passage(turn)])
    fact = facts.get(desk.journal, id.strip())
    return Target([fact] if fact else [], [])


def with_id(desk: Desk, id: str) -> ForgetAnswer:
    answer, copies = erase(desk, by_id(desk, id)), _erase_hidden(desk, [id.strip()], [])
    return ForgetAnswer((id.strip(),), desk.say("forgot")) if copies and not answer.forgotten else answer


def exchange_of(desk: Desk, message: Turn | None) -> Target:
    """A message with the replies and tool events that answered it."""
    if not message:
        return Target([], [])
    whole = [message, *turns.answering(desk.journal, message)]
    stated = [fact for turn in whole for fact in facts.of_turn(desk.journal, turn.number)]
    return Target(stated, [*map(_passage, whole)], unsaid=True)


def _passage(turn: Turn) -> Passage:
    return Passage(0, turn.text, turn.at, turn=turn.number)


def erase(desk: Desk, target: Target) -> ForgetAnswer:
    reach = _reach(desk, target)
    _erase_hidden(desk, reach.ids, [fact.text for fact in reach.facts])
    quoted = _remove(desk, reach)
    if not reach.texts:
        return ForgetAnswer((), desk.say("forgot" if quoted else "nothing_removed"))
    paths = sorted({passage.path for passage in reach.notes if passage.path})
    note = " ".join([desk.say("forgot"), *([desk.say("still_in_notes", paths=", ".join(paths))] if paths else [])])
    return ForgetAnswer(tuple([fact.id for fact in reach.facts] or reach.ids or paths), note)


def take_out(desk: Desk, target: Target) -> Records | None:
    """Erase it, and return what `put_back` needs."""
    journal, reach = desk.journal, _reach(desk, target)
    if not reach.texts:
        return None
    earlier = [old for fact in reach.facts for old in facts.predecessors(journal, fact.id) if old not in reach.facts]
    touched = [fact.id for fact in (*reach.facts, *earlier, *_with_its_topic(desk, reach))]
    rows = hidden.copy_rows(journal, [turn.number for turn in reach.turns], touched)
    rows["facts"] = [row | {"wording": None, "worded_in": None} for row in rows["facts"]]
    current = [fact.text for fact in reach.facts if fact.status == "current"]
    told = current or [turn.brief for turn in reach.turns if turn.role == "message"] or reach.texts
    marks = [name for name in reach.marks if not facts.is_forgotten(journal, name)]
    notes = [{"text": each.text, "at": each.at, "path": each.path} for each in reach.notes]
    records = Records(told, rows, marks, notes, turns.last_number(journal))
    _remove(desk, reach)
    for old in (each for each in earlier if each.status == "replaced"):
        facts.change(journal, old.id, status="current")
        _rewrite_files(desk, turns.get(journal, old.turn))
        files.mark_stale(journal, MEMORY)
    return records


def as_told(desk: Desk, ids: Iterable[str]) -> None:
    """What another machine forgot, which also tells what becomes of earlier values. A file's word ends no hold."""
    targets = [by_id(desk, id) for id in ids]
    stated = list(dict.fromkeys(fact for each in targets for fact in each.facts))
    target = Target(stated, [passage for each in targets for passage in each.passages], unsaid=True)
    if target.facts or target.passages:
        kept = holds.where(desk.journal, "1")
        erase(desk, target)
        for hold in (each for each in kept if not holds.get(desk.journal, each.id)):
            holds.add(desk.journal, replace(hold, text=f"{MARK} {hold.action} {hold.target}".strip(), turn=None))
        desk.journal.owe_emptying()


def put_back(desk: Desk, records: Records) -> None:
    journal = desk.journal
    hidden.put_back(journal, records)
    for name in records.marks:
        facts.unmark_forgotten(journal, name)
    for row in records.passages:
        history.add_passage(desk, Passage(0, **row))
    for turn in filter(None, (turns.get(journal, row["number"]) for row in records.rows["turns"])):
        index.remove(journal, index.of(journal, "turn", turn.number))
        if turn.role != "tool":
            history.make_searchable(desk, turn, None)
        _rewrite_files(desk, turn)
    for fact in filter(None, (facts.get(journal, row["id"]) for row in records.rows["facts"])):
        if not index.of(journal, "fact", fact.id):
            history.add_passage(desk, Passage(0, fact.text, fact.at, fact=fact.id))
        if fact.tier != "passing":
            long_term.UNPROMOTED.set(journal, True)
            long_term.promote(desk)
        _rewrite_files(desk, turns.get(journal, fact.turn))


def unrecord(desk: Desk, turn: Turn) -> None:
    """A message that nothing has been made from yet becomes a mark."""
    index.remove(desk.journal, index.of(desk.journal, "turn", turn.number))
    index.purge(desk.journal)
    _rewrite_files(desk, replace(turn, log=None))
    turns.rewrite(desk.journal, turn, MARK)
    turns.take_out_of_files(desk.journal, turn)
    desk.journal.owe_emptying()


def _reach(desk: Desk, target: Target) -> _Reach:
    doomed = target.facts if target.unsaid else with_history(desk, target.facts)
    passages = [*target.passages, *(passage for fact in doomed for passage in _echoes(desk, fact))]
    numbers = {fact.turn for fact in doomed} | {passage.turn for passage in passages if passage.turn}
    gone = [turn for number in sorted(numbers) if (turn := turns.get(desk.journal, number))]
    sources = [turn for turn in gone if turn.role != "reply"]
    repeating = [echo for turn in sources for echo in _replies_repeating(desk, turn, doomed)]
    # An earlier reply that names the same thing does not repeat what was only just said.
    gone += [each for each in repeating if not target.unsaid or each.number > min(numbers)]
    noted = {passage.number: passage for passage in passages if passage.path}
    return _Reach(doomed, list({turn.number: turn for turn in gone}.values()), list(noted.values()), target.words)


def _remove(desk: Desk, reach: _Reach) -> bool:
    """Returns whether a kept context or verdict quoted it."""
    journal = desk.journal
    quoted = traces.erase(desk, reach.texts, reach.words)
    for words in traces.giveaways([fact.text for fact in reach.facts] or reach.texts[:1], reach.words):
        turns.delete_quotations(journal, words)
    if not reach.texts:
        return quoted
    for fact in _with_its_topic(desk, reach):
        facts.change(journal, fact.id, topic="")
        capture.withdraw(desk, fact)
        _rewrite_files(desk, turns.get(journal, fact.turn))
    for fact in reach.facts:
        capture.withdraw(desk, fact)
        index.remove(journal, index.of(journal, "fact", fact.id))
        facts.delete(journal, fact.id)
    for turn in reach.turns:
        _erase_turn(desk, turn)
    index.remove(journal, reach.notes)
    for name in reach.marks:
        facts.mark_forgotten(journal, name)
    index.purge(journal)
    _erase_copies(desk, set(reach.ids))
    return quoted


def _with_its_topic(desk: Desk, reach: _Reach) -> list[Fact]:
    """Other facts that quote it, as the question that they answer or the statement that they correct."""
    subjects = [subject(text) for text in reach.texts]
    telling = traces.giveaways([fact.text for fact in reach.facts], reach.words)

    def quotes(topic: str) -> bool:
        words = subject(topic)
        told = any(all(word in fold(topic) for word in each) for each in telling)
        return told or bool(words and any(words <= each for each in subjects))

    return [fact for fact in facts.with_topics(desk.journal) if fact not in reach.facts and quotes(fact.topic)]


def _erase_hidden(desk: Desk, ids: Iterable[str], texts: Iterable[str]) -> list[str]:
    """What waits to be undone goes too, if it has one of these records or every keyword of one of these texts."""
    wanted = [{word for word in subject(text) if len(word) == 1 or not HAN.match(word)} for text in texts]
    erased = []
    for each in hidden.every(desk.journal):
        rows = [*each.records.rows["facts"], *each.records.rows["turns"], *each.records.passages]
        held = [subject(f"{row['text']} {row.get('sent') or ''}") for row in rows]
        if {row.get("id") for row in rows} & set(ids) or any(
            words <= text for words in wanted if words for text in held
        ):
            hidden.erase(desk.journal, each.id)
            erased.append(each.id)
    return erased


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
    _rewrite_files(desk, turn)


def _rewrite_files(desk: Desk, turn: Turn | None) -> None:
    journal = desk.journal
    held_in = conversations.get_buffer(journal, turn.buffer) if turn and turn.buffer else None
    kept = [path for path in desk.keepers if files.get(journal, path).revision]
    for path in (SESSION_STATE, *kept, turn and turn.log, held_in and buffer.file_of(held_in)):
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
