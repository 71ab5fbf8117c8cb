"""The facts in SESSION-STATE.md and MEMORY.md, read as docs/memory.md describes them."""

import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from urllib.parse import unquote

_LINE = re.compile(r"^- (.*) <!-- yanli (\w+)((?: \w+=\S*)+) -->$", re.MULTILINE)


@dataclass(frozen=True)
class Line:
    id: str
    text: str
    tier: str
    at: float

    @property
    def is_rule(self) -> bool:
        return self.tier in {"rule", "form"}


def lines_in(file: Path) -> list[Line]:
    """Headings and tasks have no tier, and are left out."""
    found = []
    for text, id, comment in _LINE.findall(file.read_text(encoding="utf-8") if file.exists() else ""):
        fields = dict(pair.split("=", 1) for pair in comment.split())
        if "tier" in fields:
            found.append(Line(id, text, fields["tier"], datetime.fromisoformat(unquote(fields["at"])).timestamp()))
    return found
