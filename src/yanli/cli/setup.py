"""`yanli setup`, `uninstall` and `owner`."""

import shutil
import sys
import sysconfig
from collections.abc import Sequence
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from yanli.cli import live_check, workspaces
from yanli.cli.common import Folder, Yes, carry_out, folder_of, opened
from yanli.cli.memory import catch_up
from yanli.desk import MEMORY, SESSION_STATE
from yanli.engine import hosted_jobs
from yanli.errors import YanliError
from yanli.hosts import owners, records, service
from yanli.hosts.changes import Change
from yanli.hosts.coding import install as coding
from yanli.hosts.coding import resident
from yanli.hosts.coding.catalog import HOSTS
from yanli.hosts.hermes import install as hermes
from yanli.hosts.openclaw import agents, checks, config, profiles
from yanli.hosts.openclaw import install as openclaw
from yanli.initiative import onboarding
from yanli.models import catalog
from yanli.settings import LENDERS, load_settings, models_folder, settings_file
from yanli.store import files
from yanli.wording import tell


class Host(StrEnum):
    OPENCLAW = "openclaw"
    HERMES = "hermes"
    WORKBUDDY = "workbuddy"
    CODEBUDDY = "codebuddy"
    CLAUDE_CODE = "claude-code"
    CODEX = "codex"
    NONE = "none"


def setup(
    workspace: Folder = None,
    host: Annotated[
        list[Host] | None, typer.Option(help="A host to connect; repeat it for more. Default: all found.")
    ] = None,
    yes: Yes = False,
    share: Annotated[bool | None, typer.Option(help="Give all your agents one memory, or one each.")] = None,
    borrow: Annotated[bool | None, typer.Option(help="Let coding hosts write notes. It spends your plan.")] = None,
    model: Annotated[bool, typer.Option(help="Download the search model (219 MB), or do not.")] = True,
    model_dir: Annotated[Path | None, typer.Option(metavar="DIR", help="Copy the search model from here.")] = None,
    keep_old_skill: Annotated[
        bool, typer.Option("--keep-old-skill", help="Leave OpenClaw's proactive-agent skill on.")
    ] = False,
) -> None:
    """Make a workspace, connect your hosts, and check that it all works. Example: yanli setup --yes"""
    chosen = [each.value for each in dict.fromkeys(host) if each != Host.NONE] if host else _found()
    may_ask = not yes and sys.stdin.isatty()
    print(tell("hosts_chosen", hosts=", ".join(map(_title, chosen))) if chosen else tell("no_host_chosen"))
    if "openclaw" in chosen:
        agents.ask()
    how = _sharing(chosen, share, may_ask=may_ask)
    plan = workspaces.plan(chosen, workspace and folder_of(workspace), how)
    hosting = openclaw.connect(plan.openclaw) if plan.openclaw else []
    steps = [tell("restart_openclaw")] if hosting else []
    if plan.hermes:
        hosting += (connecting := hermes.connect(plan.hermes))
        steps += [tell("restart_hermes")] if connecting else []
    for name, folder in plan.coding.items():
        hosting += (connecting := coding.connect(HOSTS[name], folder))
        steps += [coding.next_step(HOSTS[name])] if connecting else []
    hosting += [] if borrow is None else _borrowing(chosen, borrow)

    # An agent's workspace may lie in another's, which leaves it out of its own index once it is adopted.
    inner_first = sorted(plan.workspaces, key=lambda folder: -len(folder.parts))
    changes = [Change(_describe(folder), partial(_adopt, folder, folder in plan.openclaw)) for folder in inner_first]
    if not load_settings().workspace or ("openclaw" in chosen and not openclaw.is_connected()):
        told = tell("make_default", folder=plan.home, file=settings_file())
        changes.append(Change(told, partial(records.change_setting, "workspace", str(plan.home))))
    if not catalog.can_run():
        steps.append(tell("next_runtime", why=tell("no_runtime")))
    elif model and not catalog.is_installed(catalog.EMBEDDER, models_folder()):
        told = tell("copy_models" if model_dir else "download_models", folder=models_folder())
        changes.insert(0, Change(told, partial(_fetch, model_dir)))
    moves = [Change(tell("bring_memory", old=old, new=plan.home), partial(_move, old, plan.home)) for old in plan.moves]
    carry_out([*changes, *hosting, *moves], ask=bool(hosting) and not yes)
    records.write_record("sharing", {"how": how})

    for change in openclaw.retire_old_skill() if "openclaw" in chosen and not keep_old_skill else ():
        if yes or (may_ask and typer.confirm(f"{change.description}?", default=True)):
            carry_out([change], ask=False)
    steps += _offer_to_borrow(chosen, may_ask=may_ask) if borrow is None else []
    unserved = not openclaw.is_connected() and not hermes.has_a_gateway() and not service.unit_file().exists()
    if unserved and may_ask and service.is_possible() and typer.confirm(tell("ask_service")):
        carry_out(service.install(plan.home), ask=False)
    elif unserved:
        steps.append(tell("next_service"))
    print(f"\n{tell('live_check')}")
    live_check.run()
    print(f"\n{tell('live_check_passed', folder=plan.home)}")
    steps += hermes.owner_steps() if "hermes" in chosen else []
    _print_next([*steps, *(_owner_steps() if "openclaw" in chosen else [])], plan, how)


def _found() -> list[str]:
    present = {"openclaw": openclaw.is_present(), "hermes": hermes.is_present()}
    return [*filter(present.get, present), *(name for name in HOSTS if coding.is_present(HOSTS[name]))]


def _title(name: str) -> str:
    return HOSTS[name].title if name in HOSTS else hermes.TITLE if name == "hermes" else "OpenClaw"


def _sharing(chosen: Sequence[str], share: bool | None, *, may_ask: bool) -> workspaces.Sharing:
    earlier: workspaces.Sharing = records.read_record("sharing").get("how", "hosts")
    if share is None and may_ask and earlier == "hosts" and len(names := workspaces.agents(chosen)) > 1:
        share = typer.confirm(tell("ask_share", agents=", ".join(names)), default=True)
    return earlier if share is None else "all" if share else "none"


def _borrowing(chosen: Sequence[str], borrow: bool) -> list[Change]:
    """Also notes that the owner has answered for these hosts, so that setup asks once."""
    lenders, lent = [name for name in chosen if name in LENDERS], load_settings().borrow_from
    wanted = [name for name in LENDERS if (borrow if name in lenders else name in lent)]

    def apply() -> None:
        records.change_setting("borrow_from", wanted)
        records.write_record("borrowing", records.read_record("borrowing") | dict.fromkeys(lenders, borrow))

    hosts = ", ".join(map(_title, lenders))
    told = tell("borrow_from" if borrow else "stop_borrowing", hosts=hosts, file=settings_file())
    settled = set(wanted) == set(lent) and set(lenders) <= records.read_record("borrowing").keys()
    return [] if settled else [Change(told, apply)]


def _offer_to_borrow(chosen: Sequence[str], *, may_ask: bool) -> list[str]:
    """It spends the owner's plan, so only their own yes turns it on. Returns a next step if nobody can be asked."""
    settings = load_settings()
    answered = {*settings.borrow_from, *records.read_record("borrowing")}
    unasked = [name for name in chosen if name in LENDERS and name not in answered and not settings.reading_model]
    if unasked and not may_ask:
        return [tell("next_borrow", hosts=", ".join(map(_title, unasked)))]
    for name in unasked:
        for change in _borrowing([name], typer.confirm(tell("ask_borrow", host=_title(name)))):
            change.apply()
    return []


def _describe(folder: Path) -> str:
    return tell("index_notes" if folder.is_dir() and any(folder.iterdir()) else "create_workspace", folder=folder)


def _adopt(folder: Path, is_openclaws: bool = False) -> None:
    # OpenClaw has no first conversation in a workspace where it finds a MEMORY.md.
    is_unused = is_openclaws and not (folder / "AGENTS.md").exists()
    with opened(folder, create=True) as memory:
        with memory.desk(thorough=True) as desk:
            for name in (SESSION_STATE,) if is_unused else (SESSION_STATE, MEMORY):
                if not (folder / name).exists():
                    files.mark_stale(desk.journal, name)
            onboarding.begin(desk)
        catch_up(memory)


def _move(old: Path, home: Path) -> None:
    resident.stop()
    workspaces.move(old, home)
    _adopt(home)


def _fetch(source: Path | None) -> None:
    from yanli.models import fetch

    try:
        fetch.install(catalog.EMBEDDER, models_folder(), source=source)
    except YanliError as error:
        if source:
            raise
        print(error.message, tell("meanwhile_keywords"), sep="\n")


def _owner_steps() -> list[str]:
    steps = owners.steps_to_claim(openclaw.unowned_channels(config.read()))
    steps += [
        f"{tell('profile_left', name=name)} {tell('connect_profile', name=name)}" for name in profiles.unconnected()
    ]
    return steps + [tell("copied_habit", place=place) for place in checks.copied_habits()]


def _print_next(steps: list[str], plan: workspaces.Plan, how: workspaces.Sharing) -> None:
    folder = sysconfig.get_path("scripts")
    if not shutil.which("yanli") and (program := shutil.which("yanli", path=folder)):
        steps.insert(0, tell("next_path", folder=folder, program=program))
    if how == "hosts" and len(plan.workspaces) > 1:
        steps.append(tell("next_share"))
    steps.append(tell("next_import" if records.connected() else "next_chat"))
    print(tell("next"), *(f"  - {step}" for step in [*steps, tell("next_doctor")]), sep="\n")


def uninstall(
    workspace: Folder = None,
    host: Annotated[
        list[Host] | None, typer.Option(help="A host to disconnect; repeat it for more. Default: all.")
    ] = None,
    yes: Yes = False,
) -> None:
    """Disconnect the hosts. The memory stays. Example: yanli uninstall --yes"""
    leaving = [name for name in records.connected() if not host or name in host]
    changes = [] if host else service.remove()
    if "openclaw" in leaving:
        undoing, memories = openclaw.disconnect()
        folders = [folder for folder in memories if (folder / ".yanli").is_dir()]
        changes += undoing
        changes += [Change(tell("take_jobs_back", folder=each), partial(_take_jobs_back, each)) for each in folders]
    changes += hermes.disconnect() if "hermes" in leaving else []
    changes += [change for name in HOSTS if not host or name in host for change in coding.disconnect(HOSTS[name])]
    if changes:
        carry_out(changes, ask=not yes)
    resident.stop()
    print(tell("disconnected" if changes else "none_connected", folder=folder_of(workspace)))


def _take_jobs_back(folder: Path) -> None:
    with opened(folder) as memory, memory.desk() as desk:
        hosted_jobs.take_back(desk)


def owner(
    add: Annotated[
        str | None, typer.Option(metavar="CHANNEL:ID", help="Add an identity of yours, with no code.")
    ] = None,
    remove: Annotated[str | None, typer.Option(metavar="CHANNEL:ID", help="Remove an identity.")] = None,
    workspace: Folder = None,
) -> None:
    """Get a one-time code that tells Yanli who you are on a chat channel. Example: yanli owner"""
    if add and not all(add.partition(":")):
        raise YanliError("bad_field", tell("bad_identity"))
    if add:
        owners.add(add)
    if remove:
        owners.remove(remove)
    print(tell("known_owners", owners=", ".join(load_settings().owners) or tell("no_owners")))
    if not add and not remove:
        print(tell("owner_code", code=owners.new_code()))
