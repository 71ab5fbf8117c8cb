"""`yanli approve`, `holds`, `vet` and `audit`."""

import json
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from yanli import engine, wire
from yanli.cli.common import OWNER, AsJson, Folder, need_a_terminal, opened, print_checks, print_json
from yanli.desk import Desk
from yanli.engine import lifting
from yanli.errors import YanliError
from yanli.events import Approval
from yanli.hosts.changes import Check
from yanli.hosts.openclaw import config, exposure, install
from yanli.hosts.openclaw import install_policy as policy
from yanli.memory import skills
from yanli.security import audit as weak_spots
from yanli.security import held_calls, hold_wording, skill_watch, vetting
from yanli.settings import ENFORCING, load_settings, settings_file
from yanli.store import files
from yanli.wording import tell


def approve(
    approval: Annotated[str, typer.Argument(metavar="ID", help="The call. Leave it out to list those that wait.")] = "",
    deny: Annotated[bool, typer.Option("--deny", help="Refuse it instead.")] = False,
    workspace: Folder = None,
) -> None:
    """Approve one tool call that a guard has asked about. Example: yanli approve k7q2m9xd"""
    with opened(workspace) as memory:
        if not approval:
            with memory.desk() as desk:
                return print("\n\n".join(map(_held_call, held_calls.waiting(desk))) or tell("nothing_waits"))
        need_a_terminal()
        engine.handle(memory, Approval(approval=approval, granted=not deny, **OWNER))
    return print(tell("approval_refused") if deny else tell("approval_given"))


def _held_call(held: held_calls.Held) -> str:
    more = [held.call, tell("web_call_cut") * held.is_cut, held.approval.place]
    return "\n".join(filter(None, [f"{held.approval.id}  {held.reason}", *more]))


def holds(
    lift: Annotated[str | None, typer.Option(metavar="ID", help="Lift this hold.")] = None,
    workspace: Folder = None,
    as_json: AsJson = False,
) -> None:
    """List your holds on tool calls, or lift one. Example: yanli holds --lift k7q2m9xd"""
    with opened(workspace) as memory, memory.desk() as desk:
        lines = []
        if lift:
            need_a_terminal()
            lines.append(tell("hold_is_lifted", rule=lifting.lift(desk, lift).text))
        found, warning = lifting.listed(desk)[::-1], hold_wording.not_enforced(desk)
        lines += [warning] * bool(warning and found)
        for each in found:
            terms = desk.say("hold_and").join([each.what, each.where, each.until])
            lines.append(f"{each.hold.id}  {terms}: {each.hold.text}")
    if as_json:
        return print_json({"holds": [asdict(each.hold) for each in found], "enforced": not warning})
    return print("\n".join(lines) or tell("nothing_listed"))


def vet(
    path: Annotated[Path, typer.Argument(help="The skill's folder or archive.")],
    workspace: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Check a skill for known signs of harm, without running it. Example: yanli vet ./weather.zip"""
    report = vetting.vet(path, load_settings())
    if as_json:
        print_json(asdict(report))
    else:
        trust = tell("author_trusted") if report.trusted else tell("author_untrusted")
        author, origin = (each or tell("not_stated") for each in (report.author, report.origin))
        print(tell("skill_origin", author=author, origin=origin, trust=trust))
        for sign in report.findings:
            print(f"{sign.severity:5}  {sign.kind}  {sign.file}:{sign.line}  {sign.text}")
        print(tell(f"verdict_{report.verdict.replace(' ', '_')}"))
    raise typer.Exit(1 if report.verdict in {"block", "ask"} else 0)


def install_policy() -> None:
    """OpenClaw runs this before it installs a skill."""
    print(json.dumps(policy.decide(wire.read_line(sys.stdin.buffer.read()))))


def audit(workspace: Folder = None, as_json: AsJson = False) -> None:
    """Look for weak spots, such as open permissions and keys in files. Example: yanli audit"""
    with opened(workspace) as memory, memory.desk() as desk:
        found = list(_audit(desk))
    hosted = config.config_file().exists() and (install.is_connected() or install.is_present())
    print_checks([*found, *(exposure.faults(config.read()) if hosted else ())], as_json)


def _audit(desk: Desk) -> Iterator[Check]:
    folder = desk.journal.workspace
    names = files.every_in(folder)
    installed = [
        skill.folder for skill in skills.installed(folder, config.skill_folders([]) if install.is_connected() else ())
    ]
    unenforced = [n for n, mode in vars(desk.settings).items() if n.startswith("guard_") and mode not in ENFORCING]
    for name, faults, fix in (
        ("permissions", list(weak_spots.too_open(folder, names)), tell("fix_permissions")),
        ("secrets", list(weak_spots.secrets(folder, names)), tell("fix_secrets")),
        ("git", weak_spots.not_ignored(folder), tell("fix_git")),
        ("unvetted skills", [each.name for each in skill_watch.unvetted(desk, installed)], tell("run_heartbeat")),
        ("harmful skills", [each.name for each in installed if _is_harmful(each)], tell("fix_skills")),
        ("guards not enforced", unenforced, tell("see_file", file=settings_file())),
    ):
        yield Check(name, not faults, f"{', '.join(faults[:30])}." if faults else tell("none_found"), fix)


def _is_harmful(skill: Path) -> bool:
    try:
        return vetting.vet(skill, load_settings()).verdict == "block"
    except YanliError:
        return True
