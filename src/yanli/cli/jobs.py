"""`yanli jobs`."""

from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from yanli import engine
from yanli.cli.common import OWNER, AsJson, Folder, opened, print_json
from yanli.cli.initiative import beat_and_print
from yanli.errors import YanliError
from yanli.events import Jobs
from yanli.hosts import daemon, listings
from yanli.wording import tell

app = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Schedule work for the agent. Example: yanli jobs list"
)
Name = Annotated[str, typer.Argument(help="The job's name or id.")]


class Kind(StrEnum):
    AGENT_TURN = "agentTurn"
    SYSTEM_EVENT = "systemEvent"


def _ask(workspace: Path | None, as_json: bool, action: Any, **fields: Any) -> None:
    with opened(workspace, create=action == "add") as memory:
        answer = engine.handle(memory, Jobs(action, **fields, **OWNER))
    if as_json:
        return print_json(asdict(answer))
    lines = [answer.note] if answer.note else []
    lines += map(listings.job, answer.jobs)
    lines += [f"{run.at}  {tell(f'is_{run.status}'):10}  {run.job}  {run.detail}".rstrip() for run in answer.runs]
    return print("\n".join(lines) or tell("nothing_listed"))


@app.command()
def add(
    name: Annotated[str, typer.Argument(help="The job's name. An existing job of that name is changed.")],
    prompt: Annotated[str, typer.Option("--prompt", "--message", metavar="TEXT", help="What the agent is to do.")],
    schedule: Annotated[
        list[str] | None,
        typer.Option(
            "--schedule",
            "--cron",
            "--every",
            "--at",
            metavar="WHEN",
            help='When it runs: "0 7 * * 1-5", "2h", "2027-03-12 09:00" or "every weekday at 7am".',
        ),
    ] = None,
    kind: Annotated[
        Kind, typer.Option(help="agentTurn does the work. systemEvent only prompts a chat.")
    ] = Kind.AGENT_TURN,
    check_file: Annotated[str | None, typer.Option(metavar="FILE", help="A file that each run must change.")] = None,
    check_command: Annotated[
        str | None, typer.Option(metavar="COMMAND", help="A command that must pass after each run.")
    ] = None,
    check_output: Annotated[
        str | None, typer.Option(metavar="REGEX", help="What the agent's answer must match.")
    ] = None,
    workspace: Folder = None,
    as_json: AsJson = False,
) -> None:
    """Add a job. Example: yanli jobs add summary --cron "0 7 * * 1" --prompt "Write week.md" --check-file week.md"""
    if len(schedule or []) != 1 or not schedule:
        raise YanliError("bad_schedule", tell("one_schedule"))
    checks = {"check_file": check_file, "check_command": check_command, "check_output": check_output}
    _ask(workspace, as_json, "add", name=name, prompt=prompt, schedule=schedule[0], kind=kind.value, **checks)


@app.command("list")
def list_jobs(workspace: Folder = None, as_json: AsJson = False) -> None:
    """List the jobs. Example: yanli jobs list --json"""
    _ask(workspace, as_json, "list")


@app.command()
def run(name: Name, workspace: Folder = None) -> None:
    """Run a job now if an agent is at hand, else at the next heartbeat. Example: yanli jobs run summary"""
    with opened(workspace) as memory:
        note = engine.handle(memory, Jobs("run", name=name, **OWNER)).note
        beat_and_print(memory, recurs=False) if daemon.can_run(memory) else print(note)


@app.command()
def pause(name: Name, workspace: Folder = None, as_json: AsJson = False) -> None:
    """Pause a job until you resume it. Example: yanli jobs pause summary"""
    _ask(workspace, as_json, "pause", name=name)


@app.command()
def resume(name: Name = "", workspace: Folder = None, as_json: AsJson = False) -> None:
    """Resume a job. With no name, restart background runs after five failed. Example: yanli jobs resume summary"""
    _ask(workspace, as_json, "resume", name=name)


@app.command()
def remove(name: Name, workspace: Folder = None, as_json: AsJson = False) -> None:
    """Remove a job. Example: yanli jobs remove summary"""
    _ask(workspace, as_json, "remove", name=name)


@app.command()
def history(name: Name = "", workspace: Folder = None, as_json: AsJson = False) -> None:
    """Show the last 100 runs, of one job or of all. Example: yanli jobs history summary"""
    _ask(workspace, as_json, "history", name=name)
