"""The twelve answers about the owner, and their places in ONBOARDING.md, USER.md and SOUL.md."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from yanli import durable, outline
from yanli.desk import Desk
from yanli.store import first_run, sections, turns
from yanli.store.state import Slot
from yanli.text import clean, one_line

FILE, USER, SOUL = "ONBOARDING.md", "USER.md", "SOUL.md"
# Each answer's label, then other labels under which people's files have it.
LABELS = {
    "name": ("What to call them", "称呼", "怎么称呼", "Name", "姓名"),
    "timezone": ("Timezone", "Time zone", "时区", "所在时区"),
    "style": ("Communication style", "沟通风格", "沟通方式"),
    "peeves": ("Pet peeves", "不喜欢什么"),
    "goal": ("Primary goal", "主要目标", "目标"),
    "vision": ("1-year vision", "What winning looks like"),
    "ideal": ("Ideal life", "理想生活"),
    "hours": ("Productivity time", "Work style", "工作习惯"),
    "pace": ("Async vs real-time",),
    "projects": ("Current projects", "当前项目"),
    "people": ("Key people", "Key relationships", "重要的人"),
    "personality": ("Agent personality",),
}
PRIVATE = ("goal", "vision", "ideal", "projects", "people")
_BOLD = re.compile(r"\*\*.+\*\*")
_KNOWN = Slot[dict[str, Any]]("profile", {})
_STATE = ("State", "Status", "初始化状态", "状态")
_UNFINISHED = {"not_started": ("notstarted", "未开始"), "in_progress": ("inprogress", "incomplete", "进行中", "未完成")}


@dataclass(frozen=True)
class Profile:
    state: str = ""  # not_started, in_progress or complete; empty with no ONBOARDING.md
    mode: str = "interactive"  # or drip, or skip
    answers: dict[str, str] = field(default_factory=dict)
    turns: dict[str, int] = field(default_factory=dict)  # where each answer was said
    written: dict[str, str] = field(default_factory=dict)  # the answers as the files have them
    withheld: bool = False  # the host shows USER.md in groups
    asked: list[str] = field(default_factory=list)
    asking: str | None = None  # the question, or "offer", that the next message in `session` may answer
    session: str = ""
    offers: int = 0
    stamps: str = ""

    @property
    def focus(self) -> str:
        return next((self.answers[name] for name in ("projects", "goal") if name in self.answers), "")


def load(desk: Desk) -> Profile:
    """An edit to the files wins. If ONBOARDING.md has gone, it is written again."""
    known = Profile(**_KNOWN.get(desk.journal))
    if known.stamps == _stamps(desk):
        return known
    text, user = desk.read(FILE), desk.read(USER)
    if text is None or user is None:
        return known
    text, user = desk.redact(clean(text)), desk.redact(clean(user))
    if known.state and not text:
        return write(desk, known)
    found = {
        name: value
        for name, labels in LABELS.items()
        if (value := _value(desk, user, labels) or _value(desk, text, labels))
    }
    edited = {name: value for name, place in _places(text).items() if (value := _quoted(place))}
    pending = {name: value for name, value in known.answers.items() if known.written.get(name) != value}
    state, mode = _state(desk, text), re.match(r"\w*", _value(desk, text, ("Mode",)))
    merged = replace(known, state=state, answers=found | edited | pending, stamps=_stamps(desk))
    merged = replace(merged, written=known.written or dict(merged.answers))
    return save(desk, replace(merged, mode=mode[0]) if mode and mode[0] in {"drip", "skip"} else merged)


def _state(desk: Desk, text: str) -> str:
    """Read from its field: the prose around it names every state."""
    written = "".join(filter(str.isalpha, _value(desk, text, _STATE).lower()))
    for state, spellings in _UNFINISHED.items():
        if any(each in written for each in spellings):
            return state
    return "complete" if text.strip() else ""  # some other document of that name asks for no interview


def save(desk: Desk, profile: Profile) -> Profile:
    _KNOWN.set(desk.journal, vars(profile))
    return profile


def write(desk: Desk, profile: Profile) -> Profile:
    """Hosts put USER.md and SOUL.md in the system prompt, so passing remarks wait for a tick."""
    if profile.answers and first_run.is_under_way(desk.journal, desk.clock):
        return save(desk, profile)
    shown = {name: value for name, value in profile.answers.items() if not (profile.withheld and name in PRIVATE)}
    of_user = {name: value for name, value in shown.items() if name != "personality"}
    of_soul = {name: value for name, value in shown.items() if name in {"personality", "goal"}}
    try:
        if profile.state:
            _change(desk, FILE, lambda text: _onboarding(desk, text, profile))
        _change(desk, USER, lambda text: _filled(desk, text, USER, of_user, profile.written))
        _change(desk, SOUL, lambda text: _filled(desk, text, SOUL, of_soul, profile.written))
    except OSError as error:
        desk.note_fault(FILE, desk.say("answers_unwritten", file=error.filename, cause=error.strerror))
        return save(desk, profile)
    desk.note_fault(FILE, None)
    return save(desk, replace(profile, written=dict(profile.answers), stamps=_stamps(desk)))


def catch_up(desk: Desk, *, only_erasing: bool = False) -> None:
    """Write what was learnt in passing, and take out what was forgotten."""
    profile = load(desk)
    said = {name: turns.get(desk.journal, number) for name, number in profile.turns.items()}
    gone = {name for name, turn in said.items() if not turn}
    kept = {name: value for name, value in profile.answers.items() if name not in gone}
    if profile.state and (gone or (kept != profile.written and not only_erasing)):
        write(desk, replace(profile, answers=kept, turns={n: t for n, t in profile.turns.items() if n not in gone}))


def _stamps(desk: Desk) -> str:
    return " ".join(durable.stamp(f"{desk.journal.workspace}/{name}") for name in (FILE, USER))


def _change(desk: Desk, name: str, edit: Callable[[str], str]) -> None:
    document = durable.read(desk.journal.workspace / name)
    text = edit(document.text)
    if text != document.text:
        text = re.sub(r"\r?\n", "\r\n", text) if document.newline == "\r\n" else text
        durable.write(desk.journal.workspace / name, document.encode(text))


def _field(labels: tuple[str, ...]) -> re.Pattern[str]:
    """ "- **Label:** value" in its many spellings, or a heading with the value on the next line."""
    named = "|".join(map(re.escape, labels))
    inline = rf"[ \t>]*(?:[-*+] )?\**(?:{named})\**[ \t]*[:：]\**"
    heading = rf"#{{2,4}} (?:{named})[ \t\r]*\n(?:\r?\n)?(?![#\r\n]|[-*+] \*\*)"
    return re.compile(
        rf"^(?P<label>{inline}|{heading})(?P<value>[^\r\n]*?)(?= <!--|\r?$)", re.IGNORECASE | re.MULTILINE
    )


def _places(text: str) -> dict[str, outline.Block]:
    """The answers are the last twelve quotations that stand right under a line in bold."""
    places = [
        quote
        for above, quote in pairwise(outline.blocks(text))
        if quote.kind == "quote" and above.end == quote.start and _BOLD.fullmatch(above.source[-1].rstrip())
    ]
    return dict(zip(LABELS, places[-len(LABELS) :], strict=True)) if len(places) >= len(LABELS) else {}


def _quoted(quote: outline.Block) -> str:
    return one_line(" ".join(line.lstrip().removeprefix(">") for line in quote.source))


def _is_blank(desk: Desk, value: str) -> bool:
    """A further question with nothing after its colon is no answer."""
    return value.rstrip().endswith((":", "：")) or desk.reader.files.is_placeholder(value)


def _value(desk: Desk, text: str, labels: tuple[str, ...]) -> str:
    """Earlier labels come first: what to call them, before their full name."""
    found = (each["value"].strip() for label in labels for each in _field((label,)).finditer(text))
    return next((value for value in found if not _is_blank(desk, value)), "")


def _set(text: str, labels: tuple[str, ...], value: str, replaces: Callable[[str], bool]) -> str:
    def fill(found: re.Match[str]) -> str:
        gap = "" if found["label"].endswith("\n") or not value else " "
        return f"{found['label']}{gap}{value}" if replaces(found["value"].strip()) else found[0]

    return _field(labels).sub(fill, text)


def _filled(desk: Desk, text: str, name: str, answers: dict[str, str], written: dict[str, str]) -> str:
    """A blank field gets its answer. An answer with no field goes in our section."""
    parts = sections.split(text)
    rows = []
    for key, labels in LABELS.items():
        value, ours = answers.get(key, "").replace("<", "‹"), written.get(key, "").replace("<", "‹")

        def replaces(old: str, value: str = value, ours: str = ours) -> bool:
            return bool((value and _is_blank(desk, old)) or (ours and old == ours))

        parts = replace(
            parts, before=_set(parts.before, labels, value, replaces), after=_set(parts.after, labels, value, replaces)
        )
        if value and not _value(desk, parts.owners_text, labels):
            rows.append(sections.fixed(f"**{labels[0]}:** {value}", "- "))
    if not rows and parts.inside is None:
        return parts.before
    return sections.join(replace(parts, before=parts.before or f"# {name}\n"), rows, 1, "\n")


def _onboarding(desk: Desk, text: str, profile: Profile) -> str:
    if new := not text.strip():
        text = (
            f"# {FILE}\n\n## Status\n\n- **State:**\n- **Progress:**\n- **Mode:**\n\n{desk.say('onboarding_intro')}\n"
        )
    if not _places(text) and (new or profile.turns):
        text += "\n## Core Questions\n" + "".join(f"\n**{desk.say(f'ask_{name}')}**\n>\n" for name in LABELS)
    if _state(desk, text) != profile.state or not _value(desk, text, _STATE):
        text = _set(text, _STATE, profile.state, lambda _: True)
    text = _set(text, ("Progress",), f"{len(profile.answers)}/12 core questions", lambda _: True)
    text = _set(text, ("Mode",), profile.mode, lambda _: True)
    lines = text.split("\n")
    for name, place in reversed(_places(text).items()):
        if (value := profile.answers.get(name, "")) != _quoted(place):
            lines[place.start : place.end] = [f"> {value}"]
    text = "\n".join(lines)
    for number, name in enumerate(LABELS, 1):
        if name in profile.answers:
            text = re.sub(rf"(?m)^(\| *{number} *\|[^|\n]*\| *)❌", r"\1✅", text)
    return text
