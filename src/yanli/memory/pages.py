"""notes/pages/: what holds now for each person and project, in a file of its own and in the context."""

import re
from dataclasses import replace
from itertools import groupby, pairwise
from pathlib import PurePosixPath

from yanli import durable
from yanli.desk import FAULTS, MEMORY, Desk, log_of
from yanli.language import values
from yanli.memory import filing, lines, versions
from yanli.store import facts, files, sections, subjects
from yanli.store.facts import Fact
from yanli.store.sections import Parts
from yanli.store.subjects import FOLDER, RELATION, Subject

_FEWEST, _MOST = 2, 80  # facts on a page
_BURST = 30  # seconds


def is_page(path: str) -> bool:
    return path.rpartition("/")[0] == FOLDER and not versions.is_conflicted_copy(path)


def exists(desk: Desk, subject: Subject) -> bool:
    record = files.get(desk.journal, subject.path)
    return not subject.dismissed and bool(record.revision or record.stale)


def facts_on(desk: Desk, subject: Subject, limit: int = _MOST) -> list[Fact]:
    """Newest first. A note stands in for the words that it restates, and a passing remark needs something to tell."""
    every = [
        each for each in facts.filed_under(desk.journal, subject.path, 3 * limit) if each.worded_in in {None, each.id}
    ]
    leading = {old.id for new, old in pairwise(every) if _tells(new) and new.about and new.said - old.said <= _BURST}
    return [each for each in every if _tells(each) or each.id in leading][:limit]


def _tells(fact: Fact) -> bool:
    if fact.about and not {"correction", "draft_change", "value"}.isdisjoint(fact.kinds.split(",")):
        return True
    return fact.tier != "passing" or fact.guessed or bool(fact.topic or fact.dates) or bool(values.find(fact.text))


def keep_up(desk: Desk) -> bool:
    """One fact makes no page. Returns whether there is a new one."""
    begun = False
    for path in filing.catch_up(desk):
        subject, is_written = subjects.get(desk.journal, path), bool(files.get(desk.journal, path).revision)
        if is_written or (subject and not subject.dismissed and len(facts_on(desk, subject, _FEWEST * 5)) >= _FEWEST):
            files.mark_stale(desk.journal, path)
            begun |= not is_written
    return begun


def is_behind(desk: Desk) -> bool:
    return subjects.any_unfiled(desk.journal) and "pages" not in FAULTS.get(desk.journal)


def contents(desk: Desk, path: str) -> tuple[str, list[str]]:
    if not (subject := subjects.get(desk.journal, path)):
        return "", []
    stated = facts_on(desk, subject, _MOST + 1)
    rows = [sections.fixed(desk.say("page_editable"))]
    if others := [name for name in subject.others if not name.startswith(RELATION)]:
        rows += ["", sections.fixed(desk.say("also_called", names=", ".join(others)))]
    for day, said in groupby(stated[:_MOST], lambda fact: fact.at[:10]):
        rows += ["", sections.fixed(f"## [{day}](../../{log_of(day)})")]
        rows += [lines.fact_line(fact, desk.language) for fact in said]
    return subject.name, rows + (["", sections.fixed(desk.say("older_details"))] if stated[_MOST:] else [])


def changed(desk: Desk) -> list[str]:
    known = files.stamps_in(desk.journal, FOLDER)
    present = files.listed_in(desk.journal.workspace, FOLDER)
    return [
        path for path in {*known, *present} if durable.stamp(f"{desk.journal.workspace}/{path}") != known.get(path, "")
    ]


def original_of(desk: Desk, path: str) -> str | None:
    """The page of which a sync tool made this copy."""
    if is_page(path) or not path.startswith(FOLDER):
        return None
    return versions.original_of(
        path, sorted((each.path for each in subjects.every(desk.journal)), key=len, reverse=True)
    )


def take_in(desk: Desk, path: str, parts: Parts | None) -> bool:
    """A file that appears in the folder is a page, and a line "aliases: …" in it gives its subject more names.

    `parts` is None if the file is gone. Returns False if the owner deleted this one page: its facts then stay.
    """
    journal, reader = desk.journal, desk.reader.subjects
    subject = subjects.get(journal, path)
    if parts is None:
        if not (journal.workspace / FOLDER).is_dir():  # all is written again, as any other file of ours is
            return True
        if subject:
            subjects.save(journal, replace(subject, dismissed=True))
        _let_go(desk, path)
        return False
    if not subject and not files.get(journal, path).revision and (named := reader.as_named(_title(path, parts))):
        subject = filing.meet(desk, named, set(), path)
        if subject.path != path and not (journal.workspace / subject.path).exists():  # it was renamed
            subjects.move(journal, subject.path, path)
            _let_go(desk, subject.path)
            subject = replace(subject, path=path)
    if subject and subject.path == path:
        edited = replace(subject, aliases=tuple(reader.aliases_in(desk.redact(parts.owners_text))), dismissed=False)
        if edited != subject:
            filing.learn_names(desk, edited)
        if edited != subject or parts.inside is None:
            files.mark_stale(journal, path)
    return True


def _title(path: str, parts: Parts) -> str:
    heading = re.match(r"# (.+)", parts.before)
    return heading[1].strip() if heading else PurePosixPath(path).stem.replace("-", " ")


def is_wanted(desk: Desk, path: str) -> bool:
    """A page of ours is not kept for its title alone."""
    journal = desk.journal
    if not subjects.get(journal, path):
        return False
    is_new = not files.get(journal, path).revision or subjects.any_unfiled(journal)
    return is_new or bool(facts.filed_under(journal, path, 1)) or _has_own_text(desk.read(path) or "")


def _has_own_text(text: str) -> bool:
    return bool(re.sub(r"\A# .*", "", sections.split(text).owners_text).strip())


def remove(desk: Desk, path: str) -> None:
    """The file bears a name that may have been forgotten, so it goes unless the owner has written in it."""
    file = desk.journal.workspace / path
    if _has_own_text(durable.read(file).text):
        files.remove_section(file)
    else:
        file.unlink(missing_ok=True)
    _let_go(desk, path)


def _let_go(desk: Desk, path: str) -> None:
    files.drop(desk.journal, path)
    files.mark_stale_if_written(desk.journal, MEMORY)
