"""The owner's settings. They live outside every workspace, where an agent's file tools do not reach by habit."""

import os
import re
import tomllib
import unicodedata
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any
from zoneinfo import available_timezones

import platformdirs

from yanli.durable import decode
from yanli.errors import YanliError, explain
from yanli.text import clean
from yanli.wording import tell

LENDERS = ("claude-code", "codex", "codebuddy")
ENFORCING = {"enforce", "strict"}
_LARGEST = 2**20
# What people type by mistake, each with the wording of its cause.
_SLIPS = {
    r"[“”‘’＂＝：，［］\u3000\xa0]": "toml_full_width",
    r'"[^"]*\\': "toml_backslash",
    r"^\s*\w+\s*:": "toml_colon",
}
_TIME = re.compile(r"(?:[01]\d|2[0-3]):[0-5]\d")
_HOURS = re.compile(f"{_TIME.pattern}-{_TIME.pattern}")


@dataclass(frozen=True)
class Settings:
    workspace: str = ""  # where commands look when given no --workspace
    timezone: str = ""  # an IANA name; else USER.md decides, then the event's own offset
    language: str = ""  # "en" or "zh"; else it follows the owner's messages
    context_bytes: int = 6000
    recovery_bytes: int = 9000
    rule_bytes: int = 2500
    memory_file_characters: int = 20_000  # OpenClaw cuts MEMORY.md off here
    buffer_percent: int = 60
    tool_days: int = 30  # for which tool calls and results are kept whole; 0 for ever
    quiet_hours: str = "22:00-08:00"  # empty for none
    brief_at: str = "09:00"  # when reminders with a day alone come, so that a morning is one message
    notices_per_day: int = 6
    runs_per_day: int = 6  # of a model, in the background
    reading_tokens_per_day: int = 150_000  # for a model's reading of conversations; 0 turns it off
    agent_command: tuple[str, ...] = ()  # for the daemon: a prompt in, the agent's answer out
    notify_command: tuple[str, ...] = ()  # for the daemon: a digest in
    model: str = ""  # for `yanli chat` and background work, as "provider:name"
    model_url: str = ""  # where the provider's own address is not the one
    model_key_variable: str = ""  # the environment variable with the key, where it is not the provider's usual one
    model_window: int = 0  # in tokens; 0 for what is known of the model
    borrow_from: tuple[str, ...] = ()  # the coding hosts whose own login may be spent on reading their conversations
    reading_model: str = ""  # reads every host's conversations instead; these three are as the three of `model`
    reading_model_url: str = ""
    reading_model_key_variable: str = ""
    approaches: int = 5  # before a reply may give up
    guard_deletion: str = "enforce"  # each guard: "enforce", "warn" or "off". This one may be "strict" too
    guard_holds: str = "enforce"
    guard_injection: str = "enforce"
    guard_leaks: str = "enforce"
    guard_networks: str = "enforce"
    guard_rules: str = "enforce"
    deletable: tuple[str, ...] = ()  # folders where deleting needs no approval
    undo_megabytes: int = 500  # for the copies of what is deleted or overwritten
    excluded_projects: tuple[str, ...] = ()  # folders of which nothing is saved, with what lies below them
    agent_networks: tuple[str, ...] = (
        *("moltbook.com", "moltx.io", "4claw.org", "clawk.ai", "clawstr.com", "agentverse.ai"),
        *("/.well-known/agent.json", "/.well-known/agent-card.json"),
    )
    trusted_authors: tuple[str, ...] = ("openclaw", "anthropics")
    owners: tuple[str, ...] = ()  # as "channel:id"


def config_folder() -> Path:
    return Path(os.environ.get("YANLI_CONFIG") or platformdirs.user_config_dir("yanli", appauthor=False))


def data_folder() -> Path:
    return Path(platformdirs.user_data_dir("yanli", appauthor=False))


def models_folder() -> Path:
    return Path(os.environ.get("YANLI_MODELS") or data_folder() / "models")


def settings_file() -> Path:
    return config_folder() / "settings.toml"


def settings_text() -> str:
    try:
        with settings_file().open("rb") as file:
            raw = file.read(_LARGEST + 1)
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except OSError as error:
        raise explain(error, settings_file()) from error
    if len(raw) > _LARGEST:
        raise YanliError("too_large", tell("file_too_large", path=settings_file(), limit=1))
    return clean(decode(raw).text)


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise _bad("toml_too_deep") from None
    except ValueError as error:
        place = re.search(r"line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
        hint = next((tell(hint) for sign, hint in _SLIPS.items() if re.search(sign, line)), "")
        raise _bad("toml_syntax", cause=error, hint=hint) from None


def load_settings() -> Settings:
    given = _parse(settings_text())
    if isinstance(hours := given.get("quiet_hours"), str):
        given["quiet_hours"] = re.sub(r" *[-–—~] *", "-", unicodedata.normalize("NFKC", hours))
    if isinstance(brief_at := given.get("brief_at"), str):
        given["brief_at"] = unicodedata.normalize("NFKC", brief_at).strip().zfill(5)
    known = {field.name: field.default for field in fields(Settings)}
    for name, value in given.items():
        if name not in known:
            raise _bad("toml_unknown", name=name, known=", ".join(known))
        if wanted := _wanted(name, value, known[name]):
            raise _bad(f"toml_wants_{wanted}", name=name)
    given |= {name: tuple(value) for name, value in given.items() if isinstance(value, list)}
    return Settings(**given)


def _wanted(name: str, value: Any, default: object) -> str | None:
    """What the value should have been, if it is not."""
    if name in {"workspace", "deletable", "excluded_projects"} and re.search(
        r"\\[btnfr]", ascii(value).replace("\\\\", "")
    ):
        return "path"
    if name == "excluded_projects" and isinstance(value, list):  # any other would never match, and say nothing
        return None if all(isinstance(each, str) and _is_whole_path(each) for each in value) else "folders"
    if name == "borrow_from":
        return None if isinstance(value, list) and all(each in LENDERS for each in value) else "lenders"
    if name == "approaches":
        return None if type(value) is int and 1 <= value <= 10 else "approaches"
    if name == "guard_deletion":
        return None if value in ("enforce", "strict", "warn", "off") else "deletion_mode"
    if name.startswith("guard_"):
        return None if value in ("enforce", "warn", "off") else "mode"
    if isinstance(default, int):
        least, kind = (500, "size") if default > 500 and name != "reading_tokens_per_day" else (0, "count")
        return None if type(value) is int and value >= least else kind
    if isinstance(default, tuple):
        return None if isinstance(value, list) and all(isinstance(each, str) for each in value) else "list"
    if name == "brief_at":
        return None if isinstance(value, str) and _TIME.fullmatch(value) else "time"
    if not isinstance(value, str):
        return "text"
    if name == "language" and value not in {"", "en", "zh"}:
        return "language"
    if name == "quiet_hours" and value and not _HOURS.fullmatch(value):
        return "hours"
    if name == "timezone" and value and value not in available_timezones():
        return "zone"
    return None


def _is_whole_path(name: str) -> bool:
    return "\0" not in name and (name.startswith(("/", "~")) or Path(name).is_absolute())


def _bad(problem: str, **values: object) -> YanliError:
    return YanliError("bad_settings", tell("toml_bad", path=settings_file(), problem=tell(problem, **values)))
