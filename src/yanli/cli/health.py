"""`yanli status` and `yanli doctor`."""

import shlex
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from yanli import durable
from yanli.cli.common import AsJson, Folder, folder_of, opened, print_checks, print_json
from yanli.cli.memory import catch_up
from yanli.desk import FAULTS, MEMORY, SESSION_STATE, Desk
from yanli.engine import to_read
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
from yanli.hosts.changes import Check
from yanli.hosts.coding import install as coding
from yanli.hosts.coding.catalog import HOSTS
from yanli.hosts.hermes import install as hermes
from yanli.hosts.openclaw import checks, config, install
from yanli.hosts.records import at, connected
from yanli.initiative import job_list, manners, profile
from yanli.memory import long_term, markdown, repair, session_state
from yanli.models import catalog
from yanli.reading import times
from yanli.security import holds
from yanli.store import conversations, facts, files, index, jobs, notices, salvage, turns
from yanli.store.journal import Journal
from yanli.store.salvage import Loss
from yanli.text import clip
from yanli.wording import tell

_IN_MARKDOWN = {"turns", "facts", "holds", "jobs", "items", "agenda", "lessons"}
_NAMED = {*_IN_MARKDOWN, "notices", "approvals", "proposals", "hidden", "forgotten", "state", "conversations", "runs"}


def status(workspace: Folder = None, as_json: AsJson = False) -> None:
    """Show what is remembered and what is under way. Example: yanli status --json"""
    with opened(workspace) as memory:
        state = _state(memory)
    if as_json:
        return print_json(state)
    progress = tell(f"onboarding_is_{state['onboarding'] or 'not_started'}")
    print(tell("status", **state, progress=progress), tell("spent", **state["model_runs"]), sep="\n")
    print(tell("reading_spent", **state["reading"]))
    if state["host_heartbeat"]:
        print(tell("host_heartbeat"))
    tasks = [f"{each['session']}: {clip(each['task'], 100)}" for each in state["conversations"] if each["task"]]
    reminders = [rule for rule in state["rules"] if rule not in state["enforced"]]
    lists = {tell("enforced_rules"): state["enforced"], tell("reminder_rules"): reminders, tell("tasks"): tasks}
    for title, lines in (lists | {tell("waiting_notices"): state["notices"]}).items():
        if lines:
            print(title, *(f"  {line}" for line in lines), sep="\n")
    return None


def _state(memory: Workspace) -> dict[str, Any]:
    memory.meaning.load()
    with memory.desk(thorough=True) as desk:
        journal = desk.journal
        live = [
            {
                "session": each.session,
                "task": next((turn.brief for _, turn in session_state.standing(desk, each)), None),
                "context_used": each.context_used,
                "buffering": bool(each.buffered),
            }
            for each in conversations.newest(journal, 10)
        ]
        return {
            "workspace": str(journal.workspace),
            "timezone": str(desk.now.tzinfo),
            "semantic": memory.meaning.loaded,
            "search": _search(memory, index.count_unembedded(journal)),
            "turns": turns.count(journal),
            "facts": facts.count(journal, *facts.TIERS),
            "lasting_facts": facts.count(journal, *long_term.LASTING),
            "rules": [fact.text for tier in long_term.LASTING[:2] for fact in facts.newest(journal, 1000, tier)],
            "enforced": list(
                dict.fromkeys(hold.text for hold in holds.every(desk) if desk.settings.guard_holds == "enforce")
            ),
            "conversations": live,
            "onboarding": profile.load(desk).state,
            "model_runs": manners.spent(desk),
            "reading": to_read.spent(desk),
            "host_heartbeat": install.is_connected()
            and at(config.read(), "agents", "defaults", "heartbeat", "every") != "0m",
            "notices": [notice.text for notice in notices.in_state(journal, "waiting", "offered")],
        }


def _search(memory: Workspace, waiting: int) -> str:
    if not memory.meaning.loaded:
        return tell("search_keywords" if catalog.can_run() else "no_runtime")
    behind = tell("search_behind", count=waiting) if waiting else ""
    return tell("search_semantic", behind=behind)


def doctor(
    workspace: Folder = None,
    fix: Annotated[bool, typer.Option("--fix", help="First repair the journal and the search index.")] = False,
    as_json: AsJson = False,
) -> None:
    """Check that everything works, and name the fix for what does not. Example: yanli doctor --fix"""
    found: list[Check] = []
    folder = folder_of(workspace)
    groups: dict[str, Iterable[Check]]
    if folder.is_dir() and not _holds_a_memory(folder):  # to open it would make a workspace of it
        groups = {"workspace": [Check("workspace", True, tell("no_workspace", path=folder), warning=True)]}
    else:
        groups = {"repair": _repairs(workspace) if fix else (), "workspace": _workspace_checks(workspace)}
    groups["hosts"] = _host_checks()
    for name, group in groups.items():
        try:
            found.extend(group)
        except YanliError as error:
            found.append(Check(name, False, error.message))
    print_checks(found, as_json)


def _holds_a_memory(folder: Path) -> bool:
    """A journal, or the files from which a lost one is made again."""
    return Journal(folder).path.parent.exists() or any((folder / n).exists() for n in (SESSION_STATE, MEMORY, "memory"))


def _repairs(folder: Path | None) -> Iterator[Check]:
    was_missing = durable.stamp(Journal(folder_of(folder)).path)[:2] in {"", "0:"}
    rebuilt, whole = _mend_index(folder)
    kept, losses = (None, []) if whole else repair.set_aside(folder_of(folder), times)
    with opened(folder) as memory:
        if kept:
            told = tell("journal_lost_rows" if losses else "journal_set_aside", kept=kept)
            yield Check("repair", True, told, tell("restore_a_backup") if losses else "", warning=bool(losses))
        with memory.desk() as desk:
            FAULTS.set(desk.journal, {})  # one that persists is noted again
            memory.journal.path.parent.chmod(0o700)
        catch_up(memory)
        with memory.desk() as desk:
            lost = [_in_words(desk, loss) for loss in losses]
            if lost:  # the agent may have run this, and the owner is to know
                notices.add(desk.journal, "health", desk.say("repair_lost", lost=" ".join(lost)))
            if was_missing and files.with_sections(desk.journal):
                lost.append(tell("journal_was_missing"))
    if rebuilt:
        yield Check("repair", True, tell("index_rebuilt"))
    yield from (Check("repair", True, each, warning=True) for each in lost)


def _mend_index(folder: Path | None) -> tuple[bool, bool]:
    """Returns whether the index was rebuilt, and whether the journal is whole. It writes no Markdown meanwhile."""
    try:
        with opened(folder) as memory:
            desk = memory.unlocked_desk()
            with desk.journal.transaction():
                return repair.rebuild_index(desk), salvage.is_whole(desk.journal)
    except YanliError as error:
        if error.code != "damaged":
            raise
    except ValueError:  # a garbled text, which SQLite does not notice
        pass
    return False, False


def _in_words(desk: Desk, loss: Loss) -> str:
    """Call once the Markdown has been read."""
    back = max(0, salvage.count(desk.journal, loss.table) - loss.saved)
    what = desk.say(f"rows_of_{loss.table}") if loss.table in _NAMED else loss.table
    told = desk.say("rows_uncounted" if loss.lost is None else "rows_lost", what=what, lost=loss.lost, saved=loss.saved)
    if loss.table not in _IN_MARKDOWN:
        return told
    return f"{told} {desk.say('rows_back', count=back if loss.lost is None else min(back, loss.lost))}"


def _workspace_checks(folder: Path | None) -> Iterator[Check]:
    with opened(folder) as memory:
        memory.meaning.load()
        with memory.desk(thorough=True) as desk:
            markdown.write_changes(desk)
            intact = salvage.is_whole(desk.journal) and index.is_intact(desk.journal)
            faults = FAULTS.get(desk.journal)
            waiting = index.count_unembedded(desk.journal)
            of_jobs = list(_job_checks(desk))
        fix = "" if intact else tell("run_doctor_fix")
        yield Check(
            "journal", intact, tell("journal_intact" if intact else "journal_damaged", path=memory.journal.path), fix
        )
        yield from (Check(part, False, problem) for part, problem in faults.items())
        yield from of_jobs
        if memory.meaning.fault:
            yield Check("search", False, memory.meaning.fault, tell("refetch_models"))
        else:
            yield Check("search", True, _search(memory, waiting))


def _job_checks(desk: Desk) -> Iterator[Check]:
    if manners.is_halted(desk):
        yield Check("jobs", False, desk.say("halted", cause=""))
    for job in jobs.every(desk.journal):
        if job_list.only_prompts(desk, job.kind, job.prompt):
            again = ["--kind", "agentTurn", "--schedule", job.schedule, "--prompt", job.prompt]
            fix = tell("run_this", command=shlex.join(["yanli", "jobs", "add", job.name, *again]))
            yield Check("job", False, desk.say("only_prompts", name=job.name), fix)
        elif job.failures:
            yield Check("job", False, desk.say("job_failed", name=job.name, cause=""), tell("see_job_history"))


def _host_checks() -> Iterator[Check]:
    for name in connected():
        if name in HOSTS:
            yield from coding.checks(HOSTS[name])
        else:
            yield from hermes.checks() if name == "hermes" else checks.run()
    if not connected():
        yield Check("hosts", True, tell("no_hosts"))
