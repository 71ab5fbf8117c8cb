"""The commands of a recorded line as the agent wrote them, for comparing two lines and for showing one again."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from yanli.effects import shell, steps
from yanli.wording import cue

_SETTING = re.compile(r"\w+=")


@dataclass(frozen=True)
class Command:
    words: tuple[str, ...]
    piped: bool = False

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @cached_property
    def plain(self) -> tuple[str, ...]:
        """Without quotation marks, since what they hold may be a command too."""
        return tuple(filter(None, (word.strip("\"'") for word in self.text.split())))

    @cached_property
    def start(self) -> int:
        """The place of its program among the plain words."""
        return next((place for place, word in enumerate(self.plain) if not _SETTING.match(word)), 0)

    @property
    def program(self) -> str:
        return shell.name_of(self.plain[self.start]) if self.plain else ""

    @property
    def arguments(self) -> tuple[str, ...]:
        return self.plain[self.start + 1 :]

    @cached_property
    def operands(self) -> tuple[str, ...]:
        """What it is asked to do, in words that `npm run build` and `pnpm build` share."""
        given = (word for word in self.arguments if not cue("no_operand", "fixes").fullmatch(word))
        return tuple("install" if cue("installs", "fixes").fullmatch(word) else word for word in given)

    @cached_property
    def kind(self) -> steps.Kind:
        return "looks" if self.starts("inspects") else steps.kind_of(self.text)

    @property
    def is_script(self) -> bool:
        """It runs code that was written for this once."""
        return bool(cue("inline_code", "fixes").search(self.text))

    def starts(self, pattern: str) -> bool:
        return bool(cue(pattern, "fixes").match(self.text))


@lru_cache(maxsize=512)
def of(text: str) -> tuple[Command, ...]:
    return tuple(Command(words, piped) for words, piped in shell.as_written(steps.script(text)) if words)
