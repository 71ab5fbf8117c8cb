"""Erasing what `provenance` has found, and putting it back. Facts go at once, and turns a few at a time."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from yanli import durable
from yanli.desk import MEMORY, SESSION_STATE, Desk
from yanli.memory import buffer, capture, history, long_term, matching, provenance, quotations
from yanli.memory.provenance import Cut, Reach, Target
from yanli.store import changes, conversations, drafts, facts, files, hidden, index, made, notices, subjects, turns
from yanli.store.facts import Fact
from yanli.store.hidden import Records, Step, Wanted
from yanli.store.index import Passage
from yanli.store.journal import new_line_id
from yanli.store.keys import key_of
from yanli.store.made import Made
from yanli.store.off_record import MARK
from yanli.store.permissions import holds
from yanli.store.turns import Turn
from yanli.text import both_ends, subject, subject_words

_TURNS, _STEPS = 15, 150  # in one transaction. A turn may mean writing a file again


def take_out(desk: Desk, reach: Reach, *, for_good: bool, told: bool = False) -> Records:
    """Returns what is left to do, and unless `for_good` what `put_back` needs.

    The machine that has `told` of it also tells what takes its place: the rest of a fact, or an earlier value.
    """
    journal = desk.journal
    earlier = [old for fact in reach.facts for old in facts.predecessors(journal, fact.id) if old not in reach.facts]
    touched = [fact.id for fact in (*reach.facts, *earlier, *reach.topics)]
    rows = {} if for_good else hidden.copy_rows(journal, [cut.turn.number for cut in reach.cuts], touched, reach.made)
    rows["facts"] = [row | {"wording": None, "worded_in": None} for row in rows.get("facts", ())]
    names = dict.fromkeys([*reach.ids, *(fact.key for fact in reach.facts), *map(key_of, reach.texts)])
    names |= dict.fromkeys(key_of(cut.turn.text) for cut in reach.cuts if cut.parts)  # or an import would bring it back
    names |= dict.fromkeys(filter(None, (gist_mark(reach.target.text_of(fact)) for fact in reach.facts)))
    marks = [name for name in names if not facts.is_forgotten(journal, name)]
    notes = [{"text": each.text, "at": each.at, "path": each.path} for each in reach.notes]
    steps = [*(Step("turn", cut.turn.number, list(cut.parts)) for cut in reversed(reach.cuts)), *reach.quotations]
    records = Records(_told(reach), rows, marks, notes, turns.last_number(journal), wanted=_wanted(reach))

    for fact in reach.topics:
        facts.change(journal, fact.id, topic="")
        capture.withdraw(desk, fact)
        _rewrite_files(desk, turns.get(journal, fact.turn))
    for fact in reach.facts:
        _delete_fact(desk, fact)
    rests = [] if told else [(fact, reach.target.rest_of(fact)) for fact in reach.facts]
    remains = [_keep_the_rest(desk, fact, rest, earlier) for fact, rest in rests if rest]
    revives = reach.target.unsaid and not for_good and not told
    by_a_model = {fact.id for fact in reach.facts if fact.mark and not told and not reach.target.rest_of(fact)}
    for old in (each for each in earlier if each.status == "replaced" and (revives or each.successor in by_a_model)):
        facts.change(journal, old.id, status="current")
        _rewrite_files(desk, turns.get(journal, old.turn))
        files.mark_stale(journal, MEMORY)
    for each in reach.made:
        made.erase(journal, each)
    gone = drafts.take_out(journal, list(reach.drafts), reach.target.spared)
    records = records if for_good else replace(records, drafts=[each.run for each in reach.drafts], files=gone)
    notices.erase_quoting(journal, reach.texts)
    notices.erase_drawing_on(journal, [*(cut.turn.number for cut in reach.cuts), *(fact.turn for fact in reach.facts)])
    index.remove(journal, reach.notes)
    for name in names:
        facts.mark_forgotten(journal, name)
    if reach:
        index.owe_purging(journal)
        subjects.ERASED.set(journal, True)
        _rewrite_files(desk, None)
    if not journal.is_overlay:
        _remove_leftovers(desk)
    return replace(records, steps=take_steps(desk, steps), trail=reach.trail, strays=bool(reach), remains=remains)


def _remove_leftovers(desk: Desk) -> None:
    """A file that a killed writer left half done may have the words too."""
    for folder in ("", "memory", "memory/archive", subjects.FOLDER):
        for leftover in (desk.journal.workspace / folder).glob(durable.TEMPORARY):
            leftover.unlink(missing_ok=True)


def gist_mark(text: str) -> str:
    """The same for "my locker is 214" and "your locker is 214", which an import may find in a turn that we missed."""
    return f"gist: {' '.join(sorted(subject(text)))}" if len(subject_words(text)) > 1 else ""


def _delete_fact(desk: Desk, fact: Fact) -> None:
    capture.withdraw(desk, fact)
    index.remove(desk.journal, index.of(desk.journal, "fact", fact.id))
    facts.delete(desk.journal, fact.id)
    _rewrite_files(desk, turns.get(desk.journal, fact.turn))


def _keep_the_rest(desk: Desk, fact: Fact, rest: str, earlier: list[Fact]) -> str:
    """What else a fact said becomes a fact of its own, in its place. Returns the new id."""
    successor = fact.successor if facts.get(desk.journal, fact.successor) else None
    dates = fact.dates if fact.dates.partition(" = ")[0] in rest else ""
    new = replace(
        fact, id=new_line_id(), text=rest, key=key_of(rest), dates=dates, topic="", wording=None, worded_in=None
    )
    # If it was retired for the sake of what is forgotten, the rest still holds.
    status = "current" if fact.status == "replaced" and fact.successor and not successor else fact.status
    capture.add(desk, replace(new, status=status, successor=successor))
    for old in (each for each in earlier if each.successor == fact.id):
        facts.change(desk.journal, old.id, successor=new.id)
    long_term.promote(desk)
    return new.id


def _told(reach: Reach) -> list[str]:
    current = [reach.target.text_of(fact) for fact in reach.facts if fact.status == "current"]
    said = [both_ends(" ".join(cut.texts), history.BRIEF) for cut in reach.cuts if cut.turn.role == "message"]
    return current or said or reach.texts[:10]


def _wanted(reach: Reach) -> Wanted:
    target = reach.target
    return Wanted(
        {fact.id: fact.text for fact in reach.facts},
        {cut.turn.id: list(cut.parts) for cut in reach.cuts if cut.turn.number in target.said},
        {cut.turn.id: list(cut.parts) for cut in reach.cuts},
        reach.texts,
        {id: list(parts) for id, parts in target.of_facts.items()},
        unsaid=target.unsaid,
        spared=sorted(target.spared),
    )


def take_steps(desk: Desk, steps: list[Step]) -> list[Step]:
    """As many as fit in a short transaction. Returns the rest."""
    erased = 0
    for done, step in enumerate(steps):
        if done == _STEPS or erased == _TURNS:
            return steps[done:]
        if step.kind != "turn":
            quotations.blank(desk, step)
        elif turn := turns.get(desk.journal, step.turn):
            _erase_turn(desk, turn, tuple(step.parts))
            erased += 1
    return []


def _erase_turn(desk: Desk, turn: Turn, parts: provenance.Parts) -> None:
    journal = desk.journal
    index.remove(journal, index.of(journal, "turn", turn.number))
    index.owe_purging(journal)
    subjects.ERASED.set(journal, True)
    rest = Cut(turn, parts, tuple(fact.text for fact in facts.of_turn(journal, turn.number))).rest
    turns.delete_details(journal, turn.number, whole=not rest)
    if rest:
        history.make_searchable(
            desk, turns.rewrite(journal, turn, rest, turn.brief and both_ends(rest, history.BRIEF)), None
        )
    else:
        turns.delete(journal, turn.number)
    _rewrite_files(desk, turn)


def as_told(desk: Desk, ids: Iterable[str], staying: Callable[[Fact], list[str]], hidden_at: float) -> None:
    """What another machine forgot. It may have taken only a part of a fact, and left the rest in a `staying` text."""
    targets = [matching.by_id(desk, id) for id in ids]
    stated: list[Fact] = []
    of_facts: dict[str, provenance.Parts] = {}
    for fact in dict.fromkeys(fact for each in targets for fact in each.facts):
        keys = [f" {key} " for key in map(key_of, staying(fact)) if key != fact.key]
        said = desk.reader.forgetting.statements_in(fact.text)
        parts = tuple(each for each in said if not any(f" {key_of(each)} " in key for key in keys))
        if keys and not parts:  # it was such a rest, and the whole is back
            _delete_fact(desk, fact)
            continue
        stated.append(fact)
        of_facts |= {fact.id: parts} if len(parts) < len(said) else {}
    mentions = {number: () for each in targets for number in each.said}
    if target := Target(stated, mentions=mentions, unsaid=True, of_facts=of_facts):
        on_a_files_word(desk, target, hidden_at)


def on_a_files_word(desk: Desk, target: Target, hidden_at: float = hidden.FOR_GOOD) -> None:
    """Forgets because a file says so, which ends no hold. The journal is locked, so repeats are looked for later."""
    reach = sparing_holds(desk, provenance.trace(desk, target, far=False))
    hidden.add(desk.journal, "", hidden_at, take_out(desk, reach, for_good=hidden_at == hidden.FOR_GOOD, told=True))


def sparing_holds(desk: Desk, reach: Reach) -> Reach:
    """They lose their words, and go on blocking."""

    def spared(each: Made) -> Made:
        hold = holds.get(desk.journal, each.id) if each.table == "holds" and not each.rest else None
        return replace(each, rest=f"{MARK} {hold.in_brief}") if hold else each

    return replace(reach, made=[*map(spared, reach.made)])


def put_back(desk: Desk, records: Records) -> None:
    journal = desk.journal
    for remaining in filter(None, (facts.get(journal, id) for id in records.remains)):
        _delete_fact(desk, remaining)
        facts.mark_forgotten(journal, remaining.id)  # or a file that still has its line would bring it back
    hidden.put_back(journal, records)
    drafts.put_back(journal, records.drafts, records.files)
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
    _rewrite_files(desk, None)


def put_out_of_sight(desk: Desk, cuts: Sequence[Cut]) -> None:
    """They leave the logs, search and recall, and stay in the journal. Other writers are let in on the way."""
    journal = desk.journal
    for done, cut in enumerate(cuts, 1):
        turn = turns.get(journal, cut.turn.number)
        if turn and turn.text == cut.turn.text and turn.role != "tool" and not facts.of_turn(journal, turn.number):
            leave_out(desk, turn, cut.parts)
        if done % _TURNS == 0:
            journal.commit_so_far()


def leave_out(desk: Desk, turn: Turn, parts: provenance.Parts) -> None:
    """The same for one turn. What was left out of it before stays out."""
    if not turn.brief:
        return
    journal, passages = desk.journal, index.of(desk.journal, "turn", turn.number)
    edition = changes.get(journal, turn.id).edition
    rest = provenance.without(" ".join(each.text for each in passages) if edition else turn.text, parts)
    index.remove(journal, passages)
    history.make_searchable(desk, replace(turn, text=rest), None)
    turns.show_in_log(journal, turn, both_ends(rest, history.BRIEF))
    if facts.of_turn(journal, turn.number):  # it has no line of its own, so no trigger notes the change
        changes.set_edition(journal, turn.id, edition + 1)
    _rewrite_files(desk, turn)


def unrecord(desk: Desk, turn: Turn) -> None:
    """A message that nothing has been made from yet becomes a mark."""
    index.remove(desk.journal, index.of(desk.journal, "turn", turn.number))
    index.owe_purging(desk.journal)
    _rewrite_files(desk, replace(turn, log=None))
    turns.rewrite(desk.journal, turn, MARK, MARK)
    turns.take_out_of_files(desk.journal, turn)
    desk.journal.owe_emptying()


def _rewrite_files(desk: Desk, turn: Turn | None) -> None:
    journal = desk.journal
    held_in = conversations.get_buffer(journal, turn.buffer) if turn and turn.buffer else None
    files.mark_stale_if_written(journal, *desk.keepers)
    for path in (SESSION_STATE, turn and turn.log, held_in and buffer.file_of(held_in)):
        if path:
            files.mark_stale(journal, path)
