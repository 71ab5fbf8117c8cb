"""What Yanli says, and the patterns for commands and their output. Both are data files."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal

Language = Literal["en", "zh"]
_LETTERS = "\u00c0-\u1fff\u3040-\ud7af"
DATA = Path(__file__).parent / "data"
_spoken: list[Language] = ["en"]


@cache
def table(name: str) -> dict[str, Any]:
    """One file, or a folder with a file for each part of Yanli."""
    files = sorted((DATA / name).glob("*.toml")) or [DATA / f"{name}.toml"]
    return tomllib.loads("\n".join(file.read_text(encoding="utf-8") for file in files))


def say(key: str, language: Language, **values: object) -> str:
    template: str = table("wording")[key][language]
    return template.format(**values)


def in_both_languages(key: str, **values: object) -> str:
    """For where the reader's language cannot be known."""
    return f"{say(key, 'en', **values)} {say(key, 'zh', **values)}"


def speak(language: Language) -> None:
    """Choose the language of `tell`, for this process."""
    _spoken[:] = [language]


def spoken() -> Language:
    return _spoken[0]


def tell(key: str, **values: object) -> str:
    """For the person at the terminal, and for errors, which arise where no workspace is at hand."""
    return say(key, spoken(), **values)


@cache
def cue(key: str, name: str) -> re.Pattern[str]:
    return compiled(table(name)[key])


def compiled(source: str) -> re.Pattern[str]:
    """Word boundaries are those of ASCII, so that they hold next to Chinese. `\\W` still matches no Chinese."""
    source = source.replace(r"[\W_]", f"[^a-z0-9{_LETTERS}]").replace(r"\W", rf"[^\w{_LETTERS}]")
    return re.compile(source, re.VERBOSE | re.IGNORECASE | re.ASCII)


def patterns(name: str) -> dict[str, re.Pattern[str]]:
    return {key: cue(key, name) for key in table(name)}
