"""Each step as the payloads that its host would hand to Yanli's adapter. No tool is run."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.replay.steps import Json, Step, stable_id
from yanli.bridge import Workspaces
from yanli.hosts.coding.adapter import Adapter as CodingAdapter
from yanli.hosts.openclaw.adapter import Adapter as OpenClawAdapter

_WINDOW = 200_000  # tokens; OpenClaw's transcripts do not record it


@dataclass(frozen=True)
class Effect:
    """What the host was told to do about a step."""

    context: str = ""
    stopped: str = ""  # why a call was held or a reply sent back
    mark: str = ""  # what was added to a reply that was let through


class CodingHost:
    """Claude Code or Codex, by the name that their hooks give."""

    def __init__(self, name: str, workspace: Path, copies: Path) -> None:
        self._name, self._workspace, self._copies = name, workspace, copies
        self._copied: dict[Path, int] = {}
        self._started_in: dict[str, str] = {}
        self._inputs: dict[str, Json] = {}
        self._adapter = CodingAdapter()
        self._adapter.warm_up()

    def play(self, step: Step) -> Effect:
        if step.session not in self._started_in:
            self._started_in[step.session] = _as_absent_folder(step.folder)
            self._hook(step, "SessionStart", source="startup")
        tool = {"tool_name": step.tool, "tool_use_id": step.call}
        if step.kind == "prompt":
            answer = self._hook(step, "UserPromptSubmit", prompt=step.text)
            return Effect(context=answer.get("hookSpecificOutput", {}).get("additionalContext", ""))
        if step.kind == "call":
            self._inputs[step.call] = step.data
            answer = self._hook(step, "PreToolUse", tool_input=step.data, **tool)
            return Effect(stopped=answer.get("hookSpecificOutput", {}).get("permissionDecisionReason", ""))
        if step.kind == "reply":
            answer = self._hook(step, "Stop", last_assistant_message=step.text, stop_hook_active=False)
            return Effect(stopped=answer.get("reason", ""), mark=answer.get("systemMessage", ""))
        if step.kind == "result":
            self._result(step, tool | {"tool_input": self._inputs.pop(step.call, {})})
        elif step.kind == "compaction":
            self._hook(step, "SessionStart", source="compact")
            self._hook(step, "PostCompact", trigger="auto")
        return Effect()

    def close(self) -> None:
        self._adapter.close()

    def _result(self, step: Step, tool: Json) -> None:
        if self._name == "codex":
            # Today's Codex records the exit code in a line of its own, which older transcripts lack.
            item = {"type": "item_completed", "item": {"id": step.call, "exit_code": step.data}}
            with self._transcript_so_far(step).open("a", encoding="utf-8") as copy:
                print(json.dumps({"type": "event_msg", "payload": item}), file=copy)
            self._hook(step, "PostToolUse", tool_response=step.text, **tool)
        elif step.ok:
            self._hook(step, "PostToolUse", tool_response=step.data, **tool)
        else:
            self._hook(step, "PostToolUseFailure", error=step.text, **tool)

    def _hook(self, step: Step, hook: str, **fields: object) -> Json:
        payload = {
            "hook_event_name": hook,
            "session_id": step.session,
            "transcript_path": str(self._transcript_so_far(step)),
            "cwd": _as_absent_folder(step.folder),
        }
        started_in = self._started_in[step.session] if self._name == "claude-code" else ""
        call = [self._name, str(self._workspace), started_in, "", stable_id(step.kind, step.place.at, step.text)]
        answer = self._adapter.answer(call, json.dumps(payload | fields).encode())
        if not answer.startswith(b"0"):
            raise RuntimeError(answer[1:].decode())
        return dict(json.loads(answer[1:] or "{}"))

    def _transcript_so_far(self, step: Step) -> Path:
        """The adapter reads the transcript, and must not see how it goes on."""
        file, copy = step.place.file, self._copies / f"{stable_id(step.session)}.jsonl"
        start = self._copied.get(file, 0)
        with file.open("rb") as source, copy.open("ab") as target:
            source.seek(start)
            target.write(source.read(max(0, step.place.offset - start)))
            self._copied[file] = source.tell()
        return copy


def _as_absent_folder(folder: str) -> str:
    """A Windows path is spelt as Git Bash does, and one that this machine has too is moved out of its way."""
    if drive := re.match(r"([A-Za-z]):[\\/]", folder):
        folder = f"/{drive[1].lower()}/" + folder[3:].replace("\\", "/")
    try:
        exists = bool(folder) and Path(folder).exists()
    except OSError:
        exists = True
    return f"/elsewhere{folder}" if exists else folder


class OpenClawHost:
    def __init__(self, workspace: Path) -> None:
        self._workspace = workspace
        self._workspaces = Workspaces(workspace)
        self._adapter = OpenClawAdapter(self._workspaces)
        self._turns: dict[str, Json] = {}  # the `ctx` of each session's latest turn
        self._send("default", "gateway_start", {})

    def play(self, step: Step) -> Effect:
        tool = {"toolName": step.tool, "toolCallId": step.call}
        if step.kind == "prompt":
            return self._prompt(step)
        if step.kind == "reply":
            return self._reply(step)
        if step.kind == "call":
            params = {name: self._moved(value, step) for name, value in step.data.items()}
            result = self._send(step.session, "before_tool_call", tool | {"params": params}) or {}
            return Effect(stopped=result.get("blockReason", ""))
        if step.kind == "result":
            outcome = {name: step.data.get(name) for name in ("exitCode", "status")} | {"isError": not step.ok}
            self._send(step.session, "tool_result", tool | outcome | {"output": self._moved(step.text, step)})
        else:
            self._send(step.session, "after_compaction" if step.kind == "compaction" else "before_reset", {})
        return Effect()

    def close(self) -> None:
        self._workspaces.close()

    def _prompt(self, step: Step) -> Effect:
        payload = {"prompt": step.text, "fresh": step.session not in self._turns}
        self._turns[step.session] = {"runId": stable_id(step.place.at), "contextTokenBudget": _WINDOW, **step.marks}
        result = self._send(step.session, "before_prompt_build", payload) or {}
        return Effect(context=result.get("prependContext", ""))

    def _reply(self, step: Step) -> Effect:
        text = str(self._moved(step.text, step))
        payload = {"lastAssistantMessage": text, "lastAssistant": step.data, "success": True}
        verdict = self._send(step.session, "before_agent_finalize", payload) or {}
        self._send(step.session, "agent_end", payload)
        self._send(step.session, "llm_output", payload)
        run = self._turns.get(step.session, {}).get("runId")
        instead = self._send(step.session, "reply_payload_sending", {"runId": run, "delivery": run}) or ""
        if verdict.get("action") == "revise":
            return Effect(stopped=verdict.get("retry", {}).get("instruction") or verdict["reason"])
        return Effect(mark=instead.removeprefix(text).strip())

    def _moved(self, value: object, step: Step) -> object:
        """The agent's workspace is Yanli's too, so paths into it have to lead to the scratch one."""
        is_workspace = "workspace" in step.folder or step.folder.endswith("clawd")
        return value.replace(step.folder, str(self._workspace)) if is_workspace and isinstance(value, str) else value

    def _send(self, session: str, hook: str, payload: Json) -> Any:
        ctx = {"agentId": "main", "sessionKey": session, "workspaceDir": str(self._workspace)}
        request = {"event": hook, "payload": payload, "session": session, "owners": ["chat:owner"]}
        return self._adapter.answer(request | {"ctx": ctx | self._turns.get(session, {})}).get("result")
