"""Putting Yanli's plugin into Hermes, taking it out again, and checking on it."""

import json
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from yanli import durable
from yanli.hosts import launching, owners, pulse
from yanli.hosts.changes import Change, Check
from yanli.hosts.coding import starters
from yanli.hosts.hermes import config
from yanli.hosts.records import back_up, read_record, write_record
from yanli.settings import load_settings
from yanli.wording import DATA, table, tell

TITLE = "Hermes"
EVENTS = ("message", "tool_call", "reply", "tick")
_RECEIPT = "hermes-setup"
_SOURCE = Path(__file__).parent / "plugin"
_TICK_SECONDS = 30
# What the plugin has to say by itself.
_WORDING = (
    *("not_saved", "missed_elsewhere", "hermes_without_yanli", "guard_failed", "call_refused"),
    *("still_working", "unverified", "kept_from_group", "answered_in_private"),
)


def is_present() -> bool:
    return (config.folder() / "config.yaml").exists()  # other programs are called `hermes` too


def has_a_gateway() -> bool:
    """Which then runs the heartbeat. One that serves any platform has a list of senders, or has run."""
    return any(config.allowed_senders(home) or (home / "gateway_state.json").exists() for home in _homes())


def _homes() -> list[Path]:
    """Each profile has its own settings and plugins."""
    return [Path(each) for each in read_record(_RECEIPT).get("homes", [])]


def _files(workspace: Path) -> dict[str, bytes]:
    setup = {
        "command": launching.command("bridge", "--workspace", str(workspace)),
        "env": launching.variables(),
        "installed": str(DATA.parent / "__main__.py"),
        "tick_seconds": _TICK_SECONDS,
        "agents_signs": [name for name in starters.SIGNS if name not in {starters.SPEAKER, "CLAUDECODE"}],
        "wording": {key: table("wording")[key] for key in _WORDING},
    }
    source = {file.name: file.read_bytes() for file in _SOURCE.iterdir() if file.is_file()}
    return source | {"setup.json": json.dumps(setup, indent=1).encode()}


def _is_current(home: Path, workspace: Path) -> bool:
    files = {home / "plugins/yanli" / name: content for name, content in _files(workspace).items()}
    return all(file.is_file() and file.read_bytes() == content for file, content in files.items())


def connect(workspace: Path) -> list[Change]:
    """Nothing, on a second run."""
    homes = list(dict.fromkeys([*filter(Path.is_dir, _homes()), config.folder()]))
    changes = []
    for home in homes:
        if home not in _homes() or not _is_current(home, workspace):
            told = tell("add_hermes_plugin", folder=home / "plugins/yanli")
            changes.append(Change(told, partial(_copy, home, homes, workspace)))
        if not config.is_on(file := home / "config.yaml"):
            config.switched(file, on=True)  # refuses a file that it cannot change, before anything is
            changes.append(Change(tell("turn_plugin_on", file=file), partial(_switch, file, on=True)))
    return changes + owners.take_sole_senders(_unowned(homes))


def _copy(home: Path, homes: list[Path], workspace: Path) -> None:
    write_record(_RECEIPT, {"workspace": str(workspace), "homes": list(map(str, homes))})
    for name, content in _files(workspace).items():
        durable.write(home / "plugins/yanli" / name, content)


def _switch(file: Path, *, on: bool) -> None:
    back_up("hermes", file)
    durable.write(file, config.switched(file, on=on))


def _unowned(homes: list[Path]) -> dict[str, list[str]]:
    owned = {identity.partition(":")[0] for identity in load_settings().owners}
    return {name: each for home in homes for name, each in config.allowed_senders(home).items() if name not in owned}


def owner_steps() -> list[str]:
    return owners.steps_to_claim(_unowned(_homes()))


def disconnect() -> list[Change]:
    def remove(home: Path) -> None:
        if config.is_on(home / "config.yaml"):
            _switch(home / "config.yaml", on=False)
        shutil.rmtree(home / "plugins/yanli", ignore_errors=True)
        rest = [str(each) for each in _homes() if each != home]
        write_record(_RECEIPT, read_record(_RECEIPT) | {"homes": rest} if rest else {})

    return [Change(tell("remove_hermes_plugin", folder=home), partial(remove, home)) for home in _homes()]


def checks() -> Iterator[Check]:
    again = tell("set_up_again", host="hermes")
    for home in _homes():
        if not _is_current(home, Path(read_record(_RECEIPT)["workspace"])):
            yield Check("hermes", False, f"{home}: {tell('plugin_missing')}", again)
        elif not config.is_on(home / "config.yaml"):
            yield Check("hermes", False, tell("hermes_plugin_off", file=home / "config.yaml"), again)
        else:
            yield Check("hermes", True, f"{home}: {tell('plugin_on')}")
    if not (fired := pulse.last("hermes", "hooks")):
        yield Check("hermes hooks", True, tell("none_fired"), tell("restart_hermes"), warning=True)
    yield from (pulse.check(f"hermes {event}", fired.get(event)) for event in EVENTS if fired)
    senders = list(pulse.last("hermes", "direct_messages"))
    if senders and not set(senders) & set(load_settings().owners):
        yield Check("hermes owner", False, tell("no_owner_wrote", senders=", ".join(senders[:5])), tell("run_owner"))
