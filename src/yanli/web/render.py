"""Filling the templates. Every value is escaped, so stored text is only ever text."""

import re
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any
from urllib.parse import urlencode

import jinja2
from starlette.requests import Request
from starlette.responses import HTMLResponse

from yanli.initiative.schedule_wording import in_words
from yanli.memory.amend import is_pinned
from yanli.text import clip, without_middle
from yanli.web import forms
from yanli.web.fact_actions import needs_the_owner
from yanli.wording import Language, say, table

CHOICES = {"language": ("en", "zh"), "theme": ("auto", "light", "dark")}
_COMING_MONTHS = 120  # days
_UNSEEN = re.compile("[\x00-\x08\x0b-\x1f\x7f\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\U000e0000-\U000e007f]")


@dataclass(frozen=True)
class Words:
    """The page's wording in one language. Templates know it as `t`."""

    language: Language

    def __call__(self, key: str, **values: object) -> str:
        return self.shared(f"web_{key}", **values)

    def shared(self, key: str, **values: object) -> str:
        return say(key, self.language, **values)

    def name(self, group: str, value: str) -> str:
        """A stored value's name, or the value itself if it has none."""
        return self(f"{group}_{value}") if f"web_{group}_{value}" in table("wording") else value

    def day(self, when: str, form: str = "date") -> str:
        day = date.fromisoformat(when[:10])
        weekday, month = self("weekdays").split()[day.weekday()], self("months").split()[day.month - 1]
        return self(form, weekday=weekday, month=month, day=day.day, year=day.year)

    def near_day(self, when: str, now: datetime) -> str:
        """A day of the coming months has its weekday, since people plan by that."""
        day = date.fromisoformat(when[:10])
        ahead = (day - now.date()).days
        if near := {0: "today", -1: "yesterday", 1: "tomorrow"}.get(ahead):
            return self(near)
        if 0 < ahead < _COMING_MONTHS:
            return self.day(when, "date_with_weekday")
        return self.day(when, "date" if day.year == now.year else "date_with_year")

    def moment(self, when: datetime, now: datetime) -> str:
        return f"{self.near_day(str(when), now)} {when:%H:%M}"

    def ago(self, seconds: float) -> str:
        for unit, length in (("days", 86_400), ("hours", 3600), ("minutes", 60)):
            if seconds >= 2 * length:
                return self(f"{unit}_ago", count=int(seconds // length))
        return self("just_now")


def _spelt_out(text: str) -> str:
    """What the owner approves must not hide characters, or turn them round."""
    return _UNSEEN.sub(lambda found: f"⟨U+{ord(found[0]):04X}⟩", text)


_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("yanli.web"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {"clip": clip, "spelt_out": _spelt_out, "number": "{:,}".format, "parsed": datetime.fromisoformat}
_templates.filters |= {"without_middle": without_middle, "upper_first": lambda text: text[:1].upper() + text[1:]}
_templates.globals |= {"in_words": in_words, "needs_the_owner": needs_the_owner}
_templates.tests["pinned"] = is_pinned


def language_for(request: Request, owners: Language | None) -> Language:
    """The one chosen on the page, else the owner's, else the browser's."""
    chosen = request.cookies.get("yanli-language") or owners or request.headers.get("accept-language", "")[:2]
    return "zh" if chosen == "zh" else "en"


def page(
    request: Request, template: str, language: Language | None, values: dict[str, Any], status: int = 200
) -> HTMLResponse:
    def here(**changes: object) -> str:
        """This address with some of its query changed, from the first page unless one is named."""
        query = {**request.query_params, "page": "", "pick": ""} | changes
        return "?" + urlencode({name: value for name, value in query.items() if value})

    theme = request.cookies.get("yanli-theme")
    common = {
        "t": Words(language_for(request, language)),
        "theme": theme if theme in CHOICES["theme"] else "auto",
        "choices": CHOICES,
        "here": here,
    }
    html = _templates.get_template(f"{template}.html").render(common | values)
    html = forms.marked(html, values.get("pressed"))
    return HTMLResponse(html.encode(errors="replace"), status)
