"""The twelve answers about the owner, and their places in ONBOARDING.md, USER.md and SOUL.md."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from yanli import durable
from yanli.desk import Desk
from yanli.store import sections, turns
from yanli.text import clean, one_line
from yanli.wording import cue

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
_ANSWER = re.compile(r"^(?P<question>\*\*[^\n]+\*\*[ \t\r]*\n)>(?P<answer>[^\r\n]*(?:\r?\n>[^\r\n]*)*)", re.MULTILINE)
_STATE = ("State", "Status", "初始化状态", "状态")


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


def answers(desk: Desk) -> dict[str, str]:
    return load(desk).answers


def load(desk: Desk) -> Profile:
    """An edit to the files wins. If ONBOARDING.md has gone, it is written again."""
    known = Profile(**desk.journal.get("profile", {}))
    if known.stamps == _stamps(desk):
        return known
    text, user = desk.read(FILE), desk.read(USER)
    if text is None or user is None:
        return known
    text, user = desk.redact(clean(text)), desk.redact(clean(user))
    if known.state and not text:
        return write(desk, known)
    quoted = [one_line(re.sub(r"(?m)^>", "", match["answer"])) for match in _ANSWER.finditer(text)][-len(LABELS) :]
    found = {name: value for name, labels in LABELS.items() if (value := _value(user, labels) or _value(text, labels))}
    edited = {name: value for name, value in zip(LABELS, quoted, strict=False) if value and len(quoted) == len(LABELS)}
    pending = {name: value for name, value in known.answers.items() if known.written.get(name) != value}
    state, mode = _state(text), re.match(r"\w*", _value(text, ("Mode",)))
    merged = replace(known, state=state, answers=found | edited | pending, stamps=_stamps(desk))
    merged = replace(merged, written=known.written or dict(merged.answers))
    return save(desk, replace(merged, mode=mode[0]) if mode and mode[0] in {"drip", "skip"} else merged)


def _state(text: str) -> str:
    """Read from its field: the prose around it names every state."""
    written = _value(text, _STATE).lower()
    if re.search(r"not.?started|未开始", written):
        return "not_started"
    if re.search(r"in.?progress|incomplete|进行中|未完成", written):
        return "in_progress"
    return "complete" if text.strip() else ""  # some other document of that name asks for no interview


def save(desk: Desk, profile: Profile) -> Profile:
    desk.journal.set("profile", vars(profile))
    return profile


def write(desk: Desk, profile: Profile) -> Profile:
    """Hosts put USER.md and SOUL.md in the system prompt, so passing remarks wait for a tick."""
    shown = {name: value for name, value in profile.answers.items() if not (profile.withheld and name in PRIVATE)}
    of_user = {name: value for name, value in shown.items() if name != "personality"}
    of_soul = {name: value for name, value in shown.items() if name in {"personality", "goal"}}
    try:
        if profile.state:
            _change(desk, FILE, lambda text: _onboarding(desk, text, profile))
        _change(desk, USER, lambda text: _filled(text, USER, of_user, profile.written))
        _change(desk, SOUL, lambda text: _filled(text, SOUL, of_soul, profile.written))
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


def _is_blank(value: str) -> bool:
    """A further question with nothing after its colon is no answer."""
    return value.rstrip().endswith((":", "：")) or bool(cue("placeholder").fullmatch(value.strip()))


def _value(text: str, labels: tuple[str, ...]) -> str:
    """Earlier labels come first: what to call them, before their full name."""
    found = (each["value"].strip() for label in labels for each in _field((label,)).finditer(text))
    return next((value for value in found if not _is_blank(value)), "")


def _set(text: str, labels: tuple[str, ...], value: str, replaces: Callable[[str], bool]) -> str:
    def fill(found: re.Match[str]) -> str:
        gap = "" if found["label"].endswith("\n") or not value else " "
        return f"{found['label']}{gap}{value}" if replaces(found["value"].strip()) else found[0]

    return _field(labels).sub(fill, text)


def _filled(text: str, name: str, answers: dict[str, str], written: dict[str, str]) -> str:
    """A blank field gets its answer. An answer with no field goes in our section."""
    parts = sections.split(text)
    rows = []
    for key, labels in LABELS.items():
        value, ours = answers.get(key, "").replace("<", "‹"), written.get(key, "").replace("<", "‹")

        def replaces(old: str, value: str = value, ours: str = ours) -> bool:
            return bool((value and _is_blank(old)) or (ours and old == ours))

        parts = replace(
            parts, before=_set(parts.before, labels, value, replaces), after=_set(parts.after, labels, value, replaces)
        )
        if value and not _value(parts.owners_text, labels):
            rows.append(sections.fixed(f"**{labels[0]}:** {value}", "- "))
    if not rows and parts.inside is None:
        return parts.before
    return sections.join(replace(parts, before=parts.before or f"# {name}\n"), rows, 1, "\n")


def _onboarding(desk: Desk, text: str, profile: Profile) -> str:
    if new := not text.strip():
        text = (
            f"# {FILE}\n\n## Status\n\n- **State:**\n- **Progress:**\n- **Mode:**\n\n{desk.say('onboarding_intro')}\n"
        )
    if len(_ANSWER.findall(text)) < len(LABELS) and (new or profile.turns):
        text += "\n## Core Questions\n" + "".join(f"\n**{desk.say(f'ask_{name}')}**\n>\n" for name in LABELS)
    if _state(text) != profile.state or not _value(text, _STATE):
        text = _set(text, _STATE, profile.state, lambda _: True)
    text = _set(text, ("Progress",), f"{len(profile.answers)}/12 core questions", lambda _: True)
    text = _set(text, ("Mode",), profile.mode, lambda _: True)
    places = list(_ANSWER.finditer(text))[-len(LABELS) :]
    for name, place in reversed(list(zip(LABELS, places, strict=False)) if len(places) == len(LABELS) else []):
        value = profile.answers.get(name, "")
        if value != one_line(re.sub(r"(?m)^>", "", place["answer"])):
            text = f"{text[: place.start('answer')]} {value}{text[place.end('answer') :]}"
    for number, name in enumerate(LABELS, 1):
        if name in profile.answers:
            text = re.sub(rf"(?m)^(\| *{number} *\|[^|\n]*\| *)❌", r"\1✅", text)
    return text
