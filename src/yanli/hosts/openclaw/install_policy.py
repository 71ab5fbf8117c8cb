"""Vetting each skill before OpenClaw installs it."""

import json
import shlex
from pathlib import Path

from yanli import durable
from yanli.engine import Yanli
from yanli.errors import YanliError
from yanli.host_events import Vet
from yanli.hosts import launching
from yanli.hosts.records import default_workspace
from yanli.settings import config_folder
from yanli.wire import Json
from yanli.wording import in_both_languages


def script() -> Path:
    return config_folder().resolve() / "install-policy"


def wanted_script() -> bytes:
    """The host refuses a link, which a virtual environment's Python is. If Yanli cannot run, the owner is asked."""
    command = shlex.join(launching.command("install-policy"))
    reason = in_both_languages("policy_failed")
    unvetted = json.dumps({"protocolVersion": 1, "decision": "warn", "reason": reason}, ensure_ascii=False)
    otherwise = shlex.join(["echo", unvetted])
    return f"#!/bin/sh\nYANLI_CONFIG={shlex.quote(str(config_folder().absolute()))} {command} || {otherwise}\n".encode()


def write_script() -> None:
    durable.write(script(), wanted_script())
    script().chmod(0o700)


def setting() -> Json:
    limits = {"timeoutMs": 60_000, "noOutputTimeoutMs": 60_000}
    return {"enabled": True, "targets": ["skill"], "exec": {"source": "exec", "command": str(script())} | limits}


def decide(request: Json) -> Json:
    """On a warning the host asks the owner."""
    try:
        with Yanli(default_workspace()) as yanli:
            report = yanli.handle(Vet(str(request.get("sourcePath"))))
    except YanliError as error:
        return {"protocolVersion": 1, "decision": "block", "reason": error.message}
    decision = {"block": "block", "ask": "warn"}.get(report.verdict, "allow")
    return {"protocolVersion": 1, "decision": decision} | (
        {"reason": f"Yanli found: {', '.join(report.signs[:5])}"} if report.signs else {}
    )
