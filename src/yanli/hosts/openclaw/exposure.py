"""What OpenClaw's own settings leave open, and what Yanli can enforce on each channel."""

from collections.abc import Iterable, Iterator
from typing import Any

from yanli.hosts.changes import Check
from yanli.hosts.openclaw import config, install_policy
from yanli.hosts.records import at
from yanli.wording import tell

_TESTED = {"telegram", "feishu", "openclaw-weixin"}  # with their streaming on as well
_PREVIEWS_BY_DEFAULT = {"slack", "mattermost", "msteams"}


def leaks(current: dict[str, Any]) -> Iterator[Check]:
    """Warnings: the host does these by itself, and Yanli cannot stop it."""
    channels = {name: at(current, "channels", name) for name in config.channels(current)}
    if any(each.get("groupPolicy") == "open" or each.get("groups") for each in channels.values()):
        yield _warning(tell("channel_groups_name"), tell("channel_groups"), tell("channel_groups_fix"))
    several = any(len(senders) > 1 or "*" in senders for senders in config.channels(current).values())
    if several and at(current, "session", "dmScope") in {None, "main"}:
        yield _warning(tell("channel_direct_name"), tell("channel_direct"), _set(["session.dmScope per-channel-peer"]))
    if at(current, "security", "installPolicy", "exec", "command") != str(install_policy.script()):
        yield _warning(tell("channel_skills_name"), tell("channel_skills"))
    for name in channels:
        yield _enforced(name, current)


def _warning(name: str, detail: str, fix: str = "") -> Check:
    return Check(name, True, detail, fix, warning=True)


def _enforced(name: str, current: dict[str, Any]) -> Check:
    title = tell("channel_name", name=name)
    lark = at(current, "plugins", "entries", "openclaw-lark")
    if name == "feishu" and lark is not None and at(lark, "enabled") is not False:
        return _warning(title, tell("channel_lark"), tell("channel_lark_fix"))
    if name in _TESTED:
        return Check(title, True, tell("channel_enforced"))
    if early := list(_streaming_off(name, current)):
        return _warning(title, tell("channel_streams"), _set(early))
    return _warning(title, tell("channel_untested"))


def _streaming_off(name: str, current: dict[str, Any]) -> Iterator[str]:
    """The settings that make a reply go out whole, once it has been judged."""
    channel = at(current, "channels", name)
    accounts = at(channel, "accounts") or {}
    blocks = at(channel, "streaming", "block", "enabled")
    if blocks is None and at(current, "agents", "defaults", "blockStreamingDefault") == "on":
        yield "agents.defaults.blockStreamingDefault off"
    if name in _PREVIEWS_BY_DEFAULT and at(channel, "streaming", "mode") is None:
        yield f"channels.{name}.streaming.mode off"
    for path, each in {name: channel, **{f"{name}.accounts.{id}": accounts[id] for id in accounts}}.items():
        if at(each, "streaming", "block", "enabled"):
            yield f"channels.{path}.streaming.block.enabled false"
        if at(each, "streaming", "mode") not in {None, "off"}:
            yield f"channels.{path}.streaming.mode off"


def _set(settings: Iterable[str]) -> str:
    return tell("channel_run", commands=", ".join(f"`openclaw config set {each}`" for each in settings))


def faults(current: dict[str, Any]) -> Iterator[Check]:
    bind = at(current, "gateway", "bind") or "loopback"
    closed = bind in {"loopback", "tailnet"}
    yield Check(tell("channel_gateway_name"), closed, tell("channel_gateway", bind=bind), tell("channel_gateway_fix"))
    for name in config.channels(current):
        policy = at(current, "channels", name, "dmPolicy") or "pairing"
        title, fix = tell("channel_policy_name", name=name), tell("channel_policy_fix", name=name)
        yield Check(title, policy != "open", tell("channel_policy", policy=policy), fix)
