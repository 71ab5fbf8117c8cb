"""Filing each fact under the people and projects that it is about."""

from dataclasses import replace
from functools import lru_cache

from yanli.acts.subjects import Introduced
from yanli.desk import MEMORY, SESSION_STATE, Desk, log_of
from yanli.effects import projects
from yanli.language.scripts import phrase
from yanli.memory import scope
from yanli.store import facts, files, index, subjects, traces, turns
from yanli.store.facts import Fact
from yanli.store.subjects import RELATION, Subject
from yanli.text import fold

_AT_ONCE, _RUN, _EARLIER = 25, 14, 200  # facts in one event; turns before one; older facts that a new name is sought in
_folded = lru_cache(maxsize=4000)(fold)  # each name that comes up is compared with all that are known


def catch_up(desk: Desk) -> set[str]:
    """Returns the pages that it added to."""
    if subjects.ERASED.get(desk.journal):
        _drop_forgotten_names(desk)
    touched = set[str]()
    for fact in subjects.take_unfiled(desk.journal, _AT_ONCE):
        if fact.status != "removed" and not scope.is_persona(fact):
            _file(desk, fact, touched)
    return touched


def _file(desk: Desk, fact: Fact, touched: set[str]) -> None:
    journal, reader = desk.journal, desk.reader.subjects
    turn = turns.get(journal, fact.turn)
    earlier = turns.spoken_before(journal, turn, _RUN) if turn and turn.role == "message" and not fact.project else []
    run = [*reversed(earlier), *filter(None, [turn])]
    before = subjects.paths(journal)
    owners = [each.text for each in earlier if each.sender == "owner" and each.role == "message"][::-1]
    for text in [*owners, fact.text] if fact.origin != "agent" else ():
        for new in reader.introduced(desk.meaning, text, at_work=bool(fact.project)):
            meet(desk, new, touched)
    about = [_repository(desk, fact.project)] if fact.project and fact.tier != "passing" else []
    given = fact.about and reader.as_named(fact.about)
    understood = meet(desk, given, touched) if given else None
    known = subjects.every(journal)
    if _may_lean(desk, fact) and (understood := reader.understood_subject(fact.text, run, known)):
        facts.change(journal, fact.id, about=understood.name)
    about += [*filter(None, [understood]), *reader.named_in(fact.text, known)]
    # It takes the place of the facts that it restates, and "sorry, the 17th" that of the one that it corrects.
    corrected = [] if about else [old for old in facts.predecessors(journal, fact.id) if old.status == "replaced"]
    places = {
        path for old in (*corrected, *facts.worded_in(journal, fact.id)) for path in subjects.paths_of(journal, old.id)
    }
    about += [each for each in known if each.path in places]
    project = next((each.path for each in about if each.kind == "project" and not each.project), None)
    for each in about:
        if project and each.kind == "person" and each.path not in before and not _is_family(each):
            subjects.save(journal, replace(each, part_of=project))
        for path in filter(None, (each.path, each.part_of)):
            subjects.file(journal, path, fact.id)
            touched.add(path)


def _may_lean(desk: Desk, fact: Fact) -> bool:
    """What a group may see gets no private name, and an order is not about whoever came up before it."""
    is_open = fact.private and fact.tier != "form" and not (fact.about or fact.mark)
    return is_open and (not fact.is_rule or desk.reader.subjects.leaves_out_who(fact.text))


def _is_family(subject: Subject | Introduced) -> bool:
    return any(name.startswith(RELATION) for name in subject.others)


def meet(desk: Desk, new: Introduced, touched: set[str], path: str | None = None) -> Subject:
    """The subject that has one of these names, with the others added. Two that turn out to be one are joined."""
    journal = desk.journal
    same = _the_same(desk, new)
    first = same[0] if same else Subject(path or subjects.path_for(journal, new.name), new.name, new.kind)
    if _is_unnamed(desk, new) and same:
        return first
    names = [*(name for each in same for name in (each.name, *each.others)), new.name, *new.others, *_short(new)]
    others = tuple(name for name in dict.fromkeys(names) if name not in (first.name, *first.aliases))
    subject = replace(first, kind=first.kind or new.kind, others=others)
    if same != [subject]:
        for other in same[1:]:
            subjects.delete(journal, other.path)
            touched.add(other.path)
        learn_names(desk, subject)
        touched.add(subject.path)
    return subject


def _short(new: Introduced) -> list[str]:
    """Priya Shah is mostly Priya."""
    return new.name.split()[:1] if new.kind == "person" and not new.name.startswith("My ") else []


def _the_same(desk: Desk, new: Introduced) -> list[Subject]:
    """ "My sister" may be Priya, but my sister Anu is not."""
    name, others = _folded(new.name), {_folded(each) for each in (*new.others, *_short(new))}
    relations = {each for each in new.others if each.startswith(RELATION)}

    def is_the_same(known: Subject) -> bool:
        if name in map(_folded, known.names) or _folded(known.name) in others:
            return True
        related = not relations.isdisjoint(known.others)
        return related and (_is_unnamed(desk, new) or all(_is_a_relation(desk, each) for each in known.names))

    return list(filter(is_the_same, subjects.every(desk.journal)))


def _is_unnamed(desk: Desk, new: Introduced) -> bool:
    return _is_family(new) and _is_a_relation(desk, new.name)


def _is_a_relation(desk: Desk, name: str) -> bool:
    given = desk.reader.subjects.as_named(name)
    return name.startswith(RELATION) or bool(given and _is_family(given))


def learn_names(desk: Desk, subject: Subject) -> None:
    """Earlier facts may have named it before it was known."""
    journal, reader = desk.journal, desk.reader.subjects
    subjects.save(journal, subject)
    known = subjects.every(journal)
    numbers = [number for name in subject.names for number in _passages_with(desk, "facts", name, _EARLIER)]
    for fact in facts.by_passage(journal, numbers).values():
        if not scope.is_persona(fact) and subject in reader.named_in(fact.text, known):
            subjects.file(journal, subject.path, fact.id)


def _passages_with(desk: Desk, shelf: index.Shelf, name: str, limit: int) -> list[int]:
    phrases = filter(None, map(phrase, desk.reader.subjects.spellings(name)))
    return index.with_phrases(desk.journal, shelf, list(phrases), limit)


def _repository(desk: Desk, project: str) -> Subject:
    name, known = scope.name_of(project), subjects.every(desk.journal)
    if found := next((each for each in known if projects.same(each.project, project)), None):
        return found
    alike = (each for each in known if not each.project and each.kind != "person" and fold(each.name) == fold(name))
    subject = replace(
        next(alike, Subject(subjects.path_for(desk.journal, name), name, "")), kind="project", project=project
    )
    subjects.save(desk.journal, subject)
    return subject


def _drop_forgotten_names(desk: Desk) -> None:
    """A name stays only while some message, fact or note of the owner's has it."""
    journal = desk.journal
    subjects.ERASED.set(journal, False)
    for subject in subjects.every(journal):
        has_facts = bool(facts.filed_under(journal, subject.path, 1))
        others = tuple(name for name in subject.others if _is_remembered(desk, name))
        is_forgotten = not (subject.project or _is_remembered(desk, subject.name))
        for words in (subject.path, subject.name) if is_forgotten else ():
            traces.erase_from_contexts(journal, words)
        if is_forgotten or not has_facts:
            subjects.delete(journal, subject.path)
            changed = [log_of(at) for at in subjects.unname(journal, subject.name)]
            files.mark_stale_if_written(journal, subject.path, *([MEMORY, SESSION_STATE] if changed else []), *changed)
        elif others != subject.others:
            subjects.save(journal, replace(subject, others=others))
            files.mark_stale_if_written(journal, subject.path)


def _is_remembered(desk: Desk, name: str) -> bool:
    given = desk.reader.subjects.as_named(name)
    names = [name, *(given.others if given else ())]
    return any(_passages_with(desk, shelf, each, 1) for shelf in ("facts", "history") for each in names)
