"""Who is speaking in a turn of Hermes, and who will read the answer. Doubt means a guest, in a shared chat."""

import json
import os
import re
from contextlib import suppress
from typing import Any

from gateway.session_context import get_session_env

from .bridge import HERE, SETUP, Failed, Json, ask

LOCAL = {"cli", "tui", "desktop", "acp"}
_ROUTE = HERE / "owners-chat.json"

# As Hermes was started. Later it redirects its output, and we mark its commands as an agent's.
_SAID = os.environ.get("YANLI_SPEAKER", "").strip().lower()
_BY_AN_AGENT = any(map(os.environ.get, SETUP["agents_signs"]))
_AT_A_TERMINAL = os.isatty(0) and os.isatty(1)


def speaker(sender: str, private: bool) -> Json:
    return {"sender": sender, "audience": "private" if private else "shared"}


def on_this_machine(platform: str) -> Json:
    """A run that a script or another agent started is guarded, and nothing more."""
    by_a_person = platform in {"tui", "desktop"} or (platform == "cli" and _AT_A_TERMINAL)
    if not _BY_AN_AGENT and (_SAID == "owner" or (not _SAID and by_a_person)):
        return speaker("owner", True)
    return speaker("guest", False) | {"incognito": True}


def in_the_gateway(source: Any, text: str, *, just_arrived: bool) -> tuple[Json, str]:
    """Also Yanli's answer, if the text is a code from `yanli owner`.

    A message that waited for a running turn passes no hook, and runs under the name of that turn's sender.
    """
    key, platform, chat, user = (
        get_session_env(f"HERMES_SESSION_{name}") for name in ("KEY", "PLATFORM", "CHAT_ID", "USER_ID")
    )
    is_direct = key.split(":")[3:4] == ["dm"]
    is_known = bool(user) and (is_direct or just_arrived or key.endswith(f":{user}"))
    is_owner, note = False, ""
    try:
        if is_known:
            answer = ask("identify", host="hermes", identity=f"{platform}:{user}", text=text if is_direct else None)
            is_owner, note = answer["owner"], answer["note"]
    except Failed:  # so that the owner still hears what is wrong
        is_owner = is_direct and _is_the_route(platform, chat)
    if is_owner and is_direct and source and source.chat_id == chat and source.to_dict() != _route():
        with suppress(OSError):
            _ROUTE.write_text(json.dumps(source.to_dict()), encoding="utf-8")
    return speaker("owner" if is_owner else "guest", is_owner and is_direct), note


def of_a_job(session: str) -> Json:
    """It gets private memory if it was made in the owner's direct chat or at their terminal, and goes nowhere else."""
    from cron.jobs import get_job

    job = get_job(session.split("_")[1]) or {}
    origin = job.get("origin") or {}
    chats = [
        (origin.get("platform"), origin.get("chat_id")),
        tuple(get_session_env(f"HERMES_CRON_AUTO_DELIVER_{name}") for name in ("PLATFORM", "CHAT_ID")),
    ]
    goes_to_several = re.search(r",|\ball\b", str(job.get("deliver")), re.IGNORECASE)
    route = owners_chat() or {}
    is_theirs = all(not chat or (route and _is_the_route(platform, chat)) for platform, chat in chats)
    return speaker("system", is_theirs and not goes_to_several)


def owners_chat() -> Json | None:
    """The direct chat in which the owner last wrote, unless they have since been taken off the list."""
    route = _route()
    return route if route and ask("identify", identity=f"{route['platform']}:{route['user_id']}")["owner"] else None


def _is_the_route(platform: object, chat: object) -> bool:
    route = _route()
    return (route.get("platform"), route.get("chat_id")) == (platform, str(chat))


def _route() -> Json:
    with suppress(OSError, ValueError):
        return dict(json.loads(_ROUTE.read_text(encoding="utf-8")))
    return {}
