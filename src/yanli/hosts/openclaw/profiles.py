"""The profiles that setup has connected. Each is an OpenClaw of its own, which the environment selects."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from yanli.hosts.openclaw import config
from yanli.hosts.records import read_record, write_record

RECEIPT = "openclaw-setup"
_SELECTORS = ("OPENCLAW_HOME", "OPENCLAW_PROFILE", "OPENCLAW_STATE_DIR", "OPENCLAW_CONFIG_PATH")


def _environment() -> dict[str, str]:
    return {name: os.environ[name] for name in _SELECTORS if os.environ.get(name)}


def connected() -> dict[str, dict[str, str]]:
    """The variables that select each, by its settings file."""
    receipt = read_record(RECEIPT)
    return receipt.get("profiles") or ({receipt["config"]: _environment()} if "config" in receipt else {})


def others() -> dict[str, dict[str, str]]:
    """Those that are connected, but for the one that is selected."""
    return {file: each for file, each in connected().items() if file != str(config.config_file())}


def meant() -> list[dict[str, str]]:
    """For `doctor` and `uninstall`: the one that the environment names, or else all."""
    return [_environment()] if _environment() else list(connected().values())


def unconnected() -> list[str]:
    return [name for name, file in config.profiles().items() if str(file) not in connected()]


def add() -> None:
    known = connected() | {str(config.config_file()): _environment() | {"OPENCLAW_PROFILE": config.profile()}}
    write_record(RECEIPT, read_record(RECEIPT) | {"profiles": known})


def remove() -> None:
    write_record(RECEIPT, read_record(RECEIPT) | {"profiles": others()} if others() else {})


@contextmanager
def selected(environment: Mapping[str, str]) -> Iterator[None]:
    def select(variables: Mapping[str, str]) -> None:
        for name in _SELECTORS:
            os.environ.pop(name, None)
        os.environ.update(variables)

    before = _environment()
    select(environment)
    try:
        yield
    finally:
        select(before)
