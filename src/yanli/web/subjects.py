"""The pages of people and projects."""

import hashlib

from yanli.desk import Desk
from yanli.memory import documents, pages
from yanli.store import subjects
from yanli.store.subjects import RELATION, Subject
from yanli.web.asking import Asked, Values, or_missing
from yanli.web.exchanges import behind

_ALL = 10_000  # facts. The file has only the newest


def subject_list(desk: Desk, asked: Asked) -> Values:
    words = asked.query.casefold().split()
    named = [each for each in _with_pages(desk) if all(word in " ".join(each.names).casefold() for word in words)]
    page = asked.page_of(named)
    stated = {each: pages.facts_on(desk, each, _ALL) for each in page.rows}
    return {"page": page, "stated": stated, "id_of": _id_of, "asked": asked, "show": "", "filters": ()}


def subject(desk: Desk, asked: Asked) -> Values:
    found = or_missing(next((each for each in _with_pages(desk) if _id_of(each) == asked.id), None))
    page = asked.page_of(pages.facts_on(desk, found, _ALL))
    own_text = documents.short_of(desk, found.path) if (desk.journal.workspace / found.path).is_file() else []
    return {
        "subject": found,
        "other_names": [name for name in found.names[1:] if not name.startswith(RELATION)],
        "own_text": [each for each in own_text if not desk.reader.subjects.aliases_in(each)],
        "page": page,
        "exchanges": {each.id: behind(desk, each) for each in page.rows},
    }


def _with_pages(desk: Desk) -> list[Subject]:
    """The one with the newest fact first."""
    every = dict.fromkeys([*subjects.latest(desk.journal), *subjects.every(desk.journal)])
    return [each for each in every if pages.exists(desk, each)]


def _id_of(subject: Subject) -> str:
    """An address holds no name, since a browser's history would keep it after it is forgotten."""
    return hashlib.sha256(subject.path.encode(errors="replace")).hexdigest()[:12]
