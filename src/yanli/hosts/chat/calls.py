"""One tool call: past the guards, to the owner if they must approve, and back through the engine."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pydantic import ValidationError
from pydantic_ai.messages import ToolCallPart
from pydantic_ai.tools import Tool

from yanli import events as e
from yanli.errors import YanliError
from yanli.hosts.chat.screen import Screen
from yanli.hosts.chat.tools import Tools
from yanli.hosts.memory_tools import MemoryTools, as_json, result_to_read
from yanli.text import clean, clip, one_line
from yanli.wording import say

FORGET = "yanli_forget"
# These are events themselves. As calls too, they would journal memory twice, and name what was forgotten.
_UNRECORDED = {"yanli_search", "yanli_remember", FORGET}


class Calls:
    def __init__(self, memory: MemoryTools, tools: Tools, screen: Screen) -> None:
        self._memory, self._screen, self._language = memory, screen, tools.language
        self._folder = tools.folder
        outer: list[Callable[..., str]] = [tools.read, tools.write, tools.edit, tools.shell, tools.fetch]
        own: list[Callable[..., str]] = [memory.search, memory.remember, memory.forget]
        own += [memory.remind, memory.jobs, memory.propose]
        self._tools = {
            prefix + each.__name__: Tool[None](
                each, name=prefix + each.__name__, description=self._say(f"chat_tool_{each.__name__}"), strict=False
            )
            for prefix, group in (("", outer), ("yanli_", own))
            for each in group
        }
        self.definitions = [tool.tool_def for tool in self._tools.values()]

    def answer(self, call: ToolCallPart) -> str:
        """What the model reads."""
        name = call.tool_name
        if name not in self._tools:
            return self._say("chat_no_tool", tools=", ".join(self._tools))
        try:
            given = self._tools[name].function_schema.validator.validate_json(call.args_as_json_str())
        except ValidationError as error:
            faults = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
            return self._say("chat_bad_arguments", faults="; ".join(faults))
        self._screen.note(f"{name} {clip(one_line(str(next(iter(given.values())))), 160)}")
        if name in _UNRECORDED:
            return self._run(name, given)[1]
        if refusal := self._refusal(call.tool_call_id, "write" if name == "edit" else name, given):
            return refusal
        ok, output = False, self._say("chat_interrupted")
        try:
            ok, output = self._run(name, given)
        finally:
            output = self._report(call.tool_call_id, ok, output)
        return output or self._say("chat_no_output")

    def _refusal(self, id: str, tool: str, given: dict[str, Any]) -> str | None:
        call = {"call": id, "tool": tool, "input": given, "folder": str(self._folder)}
        try:
            answer = self._memory.handle(e.ToolCall, **call)
            reason = " ".join(each.reason for each in answer.findings)
            if answer.approval:
                if not self._approved(answer.approval, reason, given.get("command") or f"{tool} {as_json(given)}"):
                    asked = self._screen.can_ask
                    return self._refuse(self._say("not_granted" if asked else "chat_cannot_ask", action=reason))
                answer = self._memory.handle(e.ToolCall, **call)
        except YanliError as error:
            return self._refuse(f"{self._say('guard_failed')} {error.message}")
        if answer.verdict != "allow":
            return self._refuse(answer.instruction or reason)
        if answer.findings:
            self._screen.note(reason)
        return None

    def _approved(self, approval: str, reason: str, action: str) -> bool:
        """It is answered even on Ctrl-C. Left open, it would take a later "yes" to something else."""
        granted = False
        try:
            question = self._say("chat_allow", reason=reason, action=action)
            granted = self._screen.can_ask and self._screen.confirm(question)
        finally:
            self._memory.handle(e.Approval, approval=approval, granted=granted)
        return granted

    def _refuse(self, why: str) -> str:
        self._screen.note(why)
        return why

    def _run(self, name: str, given: dict[str, Any]) -> tuple[bool, str]:
        try:
            return True, clean(self._tools[name].function(**given))  # type: ignore[call-arg]
        except (YanliError, OSError, ValueError) as error:
            return False, clean(str(error))

    def _report(self, id: str, ok: bool, output: str) -> str:
        with suppress(YanliError):  # the tool has run, so the model must hear of it
            answer = self._memory.handle(e.ToolResult, call=id, ok=ok, output=output)
            for finding in answer.findings:
                self._screen.note(finding.reason)
            return result_to_read(answer, output)
        return output

    def _say(self, key: str, **values: object) -> str:
        return say(key, self._language, **values)
