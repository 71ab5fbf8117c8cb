"""What happens in OpenClaw between turns: the tick, cron runs, work and deliveries."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from yanli import engine
from yanli import events as e
from yanli import host_events as h
from yanli.answers import Work
from yanli.bridge import Workspaces
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
from yanli.hosts import digests, mentions, pulse
from yanli.hosts.coding import logins
from yanli.hosts.openclaw import agents, config, cron, routes
from yanli.hosts.readings import Readings
from yanli.hosts.records import at, read_record, write_record
from yanli.thresholds import READ_WITHIN
from yanli.wire import Json

log = logging.getLogger(__name__)

IDLE_JOBS = "openclaw-idle-jobs"
_QUIET_SECONDS = 600
# What OpenClaw takes for a `utilityModel` that is not set. It does not tell plugins.
_SMALL_MODELS = {
    "anthropic": "anthropic/claude-haiku-4-5",
    "claude-cli": "claude-cli/haiku",
    "openai": "openai/gpt-5.6-luna",
}


class Background:
    def __init__(self, workspaces: Workspaces, last_active: Callable[[str], float]) -> None:
        self._workspaces, self._last_active = workspaces, last_active
        self._tokens: dict[str, int] = {}  # by session, until its run ends
        self._readings = Readings()
        self.ended: deque[str] = deque(maxlen=500)  # sessions, until the next tick

    def count_tokens(self, session: str, payload: Json) -> None:
        if (":cron:" in session or ":yanli-" in session) and len(self._tokens) < 1000:
            self._tokens[session] = self._tokens.get(session, 0) + int(at(payload, "usage", "total") or 0)

    def _spent(self, name: str) -> int:
        return sum(self._tokens.pop(session) for session in list(self._tokens) if name in session)

    def start(self, request: Json) -> None:
        """The first tick is on its way, which `doctor` should know."""
        for folder in _memories(request) if request.get("folders") else ():
            pulse.note_tick(folder)

    def tick(self, request: Json) -> Json:
        """`jobs` is null if a workspace could not be read, lest its jobs be taken for removed."""
        payload = request["payload"]
        hosted, plan = payload.get("jobs"), {"work": list[Json](), "digests": [], "jobs": []}
        complete = hosted is not None
        logs = (str(Path(payload["logFile"]).expanduser()),) if payload.get("logFile") else ()
        skills, folders = config.skill_folders(request.get("skillFolders")), _folders(request)
        ended = tuple(self.ended.popleft() for _ in range(len(self.ended)))
        for folder, agent in _memories(request).items():
            try:
                workspace = self._workspaces.get(folder)
                if payload.get("schedulerOff"):
                    engine.handle(workspace, h.TakeJobsBack())
                elif hosted is not None:
                    handed = engine.handle(workspace, cron.as_event(hosted))
                    plan["jobs"] += [cron.as_hosted(job, agent, handed.now) for job in handed.jobs]
                    _note_idle_jobs(hosted, handed.only_prompting)
                busy = time.time() - self._last_active(folder) < payload.get("quietSeconds", _QUIET_SECONDS)
                for work in self._readings_of(workspace, ended):
                    kind, _, reader = (work.agent or "").partition(":")
                    reader = reader if kind == "openclaw" and reader in folders else agent
                    plan["work"].append(_for_its_agent(work, reader, payload.get("agents")) | {"workspace": folder})
                tick = e.Tick(sender="system", busy=busy, takes_completions=False)
                if agent == next(iter(folders)):  # what belongs to the whole gateway is looked into once
                    tick = replace(tick, log_files=logs, skill_folders=skills)
                answer = engine.handle(workspace, tick)
            except YanliError as error:
                log.warning("%s", error.message)
                complete = False
                continue
            pulse.note_tick(folder)
            plan["work"] += [vars(each) | {"workspace": folder, "agent": agent} for each in answer.work]
            if answer.notices and (route := routes.to_owner(agent, request.get("owners") or [])):
                ids = [notice.id for notice in answer.notices]
                plan["digests"].append(
                    route | {"text": digests.as_text(answer.notices), "notices": ids, "workspace": folder}
                )
        return {"result": plan | ({} if complete else {"jobs": None})}

    def _readings_of(self, workspace: Workspace, ended: tuple[str, ...]) -> Iterator[Work]:
        """For the plugin to serve, unless the owner has named a model or the host would ask another provider."""
        if workspace.settings.reading_model:
            self._readings.look(workspace, "openclaw", None, *ended)
            return
        recent = [host for host, when in pulse.last("openclaw", "models").items() if time.time() - when < READ_WITHIN]
        for host in ["openclaw", *recent]:
            provider, _, model = host.partition("/")
            if provider == "openclaw:claude-cli" and (login := logins.of_claude_as_a_runner(model)):
                self._readings.look(workspace, host, login.ask, *ended)
            else:
                yield from engine.handle(workspace, h.NextReading(host=host, ended=ended)).work

    def delivered(self, request: Json) -> None:
        payload = request["payload"]
        event = e.Delivered(notices=tuple(payload["notices"]), ok=payload["ok"], sender="system")
        engine.handle(self._workspaces.get(payload["workspace"]), event)

    def work_result(self, request: Json) -> None:
        payload = request["payload"]
        tokens = self._spent(payload["work"]) or int(payload.get("tokens") or 0)
        output, model = payload.get("output"), str(payload.get("model") or "")
        if model and isinstance(output, str):  # only a reading names its model
            output = mentions.as_written(output)
        result = e.WorkResult(
            work=payload["work"], ok=payload["ok"], output=output, tokens=tokens, model=model, sender="system"
        )
        engine.handle(self._workspaces.get(payload["workspace"]), result)

    def cron_changed(self, request: Json) -> None:
        payload = request["payload"]
        if id := cron.job_id(payload.get("job") or {}):
            for folder in _memories(request):
                self._ran(self._workspaces.get(folder), id, payload)

    def job_refused(self, request: Json) -> None:
        payload = request["payload"]
        refused = h.JobRefused(job=cron.job_id(payload["job"]) or "", cause=payload["cause"])
        for folder in _memories(request):
            engine.handle(self._workspaces.get(folder), refused)

    def _ran(self, workspace: Workspace, id: str, payload: Json) -> None:
        run = engine.handle(workspace, h.HostedRun(job=id, begins=payload["action"] == "started"))
        if run and payload["action"] == "finished":
            ok, output = payload.get("status") == "ok", payload.get("error") or payload.get("summary")
            tokens = self._spent(payload["jobId"])
            engine.handle(workspace, e.WorkResult(work=run, ok=ok, output=output, tokens=tokens, sender="system"))


def _folders(request: Json) -> dict[str, Path]:
    return agents.note(request["folders"]) if request.get("folders") else agents.known()


def _memories(request: Json) -> dict[str, str]:
    """Each workspace that holds a memory, with the first agent that uses it."""
    elsewhere = request.get("elsewhere") or {}
    return {elsewhere.get(str(own), str(own)): agent for agent, own in reversed(_folders(request).items())}


def _for_its_agent(work: Work, agent: str, settings: object) -> Json:
    """With the models to try: a small one of the provider that saw the conversation, then the conversation's own."""
    own = work.host.partition(":")[2]
    provider = own.partition("/")[0]
    chosen = (at(settings, "entries", agent, "utilityModel"), at(settings, "defaults", "utilityModel"))
    small = next((str(each) for each in chosen if each is not None), _SMALL_MODELS.get(provider, ""))
    models = [small, own] if small.startswith(f"{provider}/") and small != own else [own]
    return vars(work) | {"agent": agent, "models": models, "prompt": mentions.as_text(work.prompt)}  # for a runner


def _note_idle_jobs(hosted: list[Json], ids: tuple[str, ...]) -> None:
    """For `doctor`: the host's own jobs that only prompt where they should work."""
    idle = {each["id"]: each.get("name") for each in hosted if each.get("id") in ids}
    if idle != read_record(config.record_name(IDLE_JOBS)):
        write_record(config.record_name(IDLE_JOBS), idle)
