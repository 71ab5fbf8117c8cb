"""The owner's time zone, from the settings or from USER.md as people fill it in."""

import re
from datetime import timedelta, timezone, tzinfo
from functools import cache, lru_cache
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from yanli import durable
from yanli.settings import Settings
from yanli.wording import table

_FIELD = re.compile(r"(?:time ?zone|时区|時區)[*_ \t]*[:：|]([^\n]*)", re.IGNORECASE)
# In "Etc/GMT+8" the sign is the reverse of an offset's, so it has to be read as a name.
_NAME = re.compile(r"Etc/GMT[+-]\d{1,2}|[A-Za-z]+(?:/[A-Za-z_+-]+){1,2}")
_OFFSET = re.compile(r"(?:UTC|GMT|^)[ *]*([+\-−＋]) ?(0?\d|1[0-4])(?::?([0-5]\d))?(?!\d)", re.IGNORECASE)


def owners_zone(settings: Settings, workspace: Path) -> tzinfo | None:
    if settings.timezone:
        return ZoneInfo(settings.timezone)
    return _zone_in(workspace / "USER.md", durable.stamp(workspace / "USER.md"))


@lru_cache(maxsize=64)
def _zone_in(path: Path, _stamp: str) -> tzinfo | None:
    try:
        text = durable.read(path).text
    except OSError:
        return None
    return next(filter(None, map(named_in, _FIELD.findall(text))), None)


def named_in(value: str) -> tzinfo | None:
    if re.search(r"e\.g\.|例如", value):  # a template's example is not an answer
        return None
    for name in _NAME.findall(value):
        for spelling in (name, name.title()):
            try:
                return ZoneInfo(spelling)
            except (ZoneInfoNotFoundError, ValueError, OSError):
                continue
    if offset := _OFFSET.search(value):
        length = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(length if offset[1] in "+＋" else -length)
    for words in re.findall(r"(?=\b([a-z]+ [a-z]+))", value.lower()) + re.findall(r"[a-z]+", value.lower()):
        if city := _cities().get(words):
            return ZoneInfo(city)
    phrases = table("zones").items()
    return next((ZoneInfo(zone) for zone, cues in phrases if re.search(cues, value, re.IGNORECASE)), None)


@cache
def _cities() -> dict[str, str]:
    regions = ("Africa/", "America/", "Asia/", "Australia/", "Europe/")
    names = sorted(name for name in available_timezones() if name.startswith(regions) and name.count("/") == 1)
    cities = {name.partition("/")[2].replace("_", " ").lower(): name for name in names}
    return {city: name for city, name in cities.items() if city not in {"north", "south", "west", "act", "virgin"}}
