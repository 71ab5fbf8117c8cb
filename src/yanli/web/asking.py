"""What an address asks for, and the page of a long list that answers it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request

from yanli.text import clean, one_line

Row = TypeVar("Row")
Values = dict[str, Any]  # what a page's function gives the template of the same name. It changes nothing
PAGE_SIZE = 25


@dataclass(frozen=True)
class Page(Generic[Row]):
    rows: Sequence[Row]
    number: int
    more: bool


@dataclass(frozen=True)
class Asked:
    """A value that makes no sense counts as not given."""

    id: str
    query: str
    show: str
    day: str
    session: str
    page: int
    picked: tuple[str, ...]  # the ids that were ticked in a list

    @classmethod
    def of(cls, request: Request) -> Self:
        given = {name: clean(value) for name, value in request.query_params.items()}
        day, page = given.get("day", ""), given.get("page", "")
        return cls(
            id=clean(request.path_params.get("id", "")),
            query=one_line(given.get("q", ""))[:200],
            show=given.get("show", ""),
            day=day if re.fullmatch(r"\d{4}-\d\d-\d\d", day, re.ASCII) else "",
            session=given.get("session", ""),
            page=int(page) if re.fullmatch(r"[1-9]\d{0,8}", page, re.ASCII) else 1,
            picked=tuple(dict.fromkeys(map(clean, request.query_params.getlist("pick"))))[: 4 * PAGE_SIZE],
        )

    def filter_among(self, names: Collection[str]) -> str:
        return self.show if self.show in names else next(iter(names))

    @property
    def span(self) -> range:
        """The rows to fetch. One extra tells whether there is another page, without counting them all."""
        return range((self.page - 1) * PAGE_SIZE, self.page * PAGE_SIZE + 1)

    def paged(self, fetched: Sequence[Row]) -> Page[Row]:
        return Page(fetched[:PAGE_SIZE], self.page, len(fetched) > PAGE_SIZE)

    def page_of(self, whole: Sequence[Row]) -> Page[Row]:
        return self.paged(whole[self.span.start : self.span.stop])


def or_missing(found: Row | None) -> Row:
    if found is None:
        raise HTTPException(404)
    return found
