"""OpenClaw's hooks as Yanli's events, and the answers as OpenClaw expects them."""

import logging
import time
from collections import OrderedDict
from collections.abc import Callable

from yanli import engine
from yanli import events as e
from yanli import host_events as h
from yanli.bridge import Workspaces
from yanli.errors import YanliError
from yanli.hosts import chat_commands, owners, pulse
from yanli.hosts.openclaw import agents, config, replies, routes, speakers, tools
from yanli.hosts.openclaw.background import Background
from yanli.hosts.openclaw.sessions import Session, agent_of
from yanli.hosts.openclaw.speakers import Speaker
from yanli.hosts.records import at
from yanli.text import language_of
from yanli.wire import Json
from yanli.wording import say

log = logging.getLogger(__name__)

_SESSIONS = 500


class Adapter:
    def __init__(self, workspaces: Workspaces) -> None:
        self._workspaces = workspaces
        self._sessions: OrderedDict[str, Session] = OrderedDict()
        self._hooks: dict[str, Callable[[Session, Json, Json], Json | None]] = {
            "gateway_start": self._start,
            "before_dispatch": self._dispatch,
            "message_received": self._received,
            "before_prompt_build": self._prompt,
            "before_agent_finalize": replies.finalize,
            "llm_output": self._output,
            "agent_end": replies.end,
            "reply_payload_sending": replies.sending,
            "message_sending": replies.sending,
            "before_tool_call": tools.before,
            "tool_result": tools.after,
            "after_tool_call": tools.after_on_a_runner,
            "before_compaction": self._ends,
            "after_compaction": self._compaction,
            "session_end": self._ends,
            "before_reset": self._reset,
            "subagent_spawned": self._spawned,
            "search": tools.search,
            "remember": tools.remember,
            "forget": tools.forget,
            "remind": tools.remind,
            "jobs": tools.jobs,
            "propose": tools.propose,
        }
        self._background = background = Background(workspaces, self._last_active)
        self._between_turns: dict[str, Callable[[Json], Json | None]] = {
            "tick": background.tick,
            "delivered": background.delivered,
            "work_result": background.work_result,
            "cron_changed": background.cron_changed,
            "job_refused": background.job_refused,
        }

    def answer(self, request: Json) -> Json:
        """`result` goes to OpenClaw. `tell` is added to the reply, if `private` says that only the owner reads it."""
        hook, ctx = str(request.get("event")), request.get("ctx") or {}
        if hook in self._between_turns:
            pulse.note("openclaw", "hooks", hook)
            return self._between_turns[hook](request) or {}
        if hook not in self._hooks:
            raise YanliError("unknown_event", f"The plugin sent {hook!r}. Run `yanli setup` to update it.")
        session = self._session(str(request.get("session") or "default"))
        # Some hooks name no folder, and a turn may run in a worktree or a sandbox. The memory is the agent's even so.
        home = at(request, "folders", ctx.get("agentId") or agent_of(session.key)) or ctx.get("workspaceDir")
        if home:
            session.folder = (request.get("elsewhere") or {}).get(home, home)
            session.own_folder = ctx.get("workspaceDir") or session.own_folder or home
        pulse.note("openclaw", "hooks", hook)
        if ctx.get("trigger") == "memory" and hook not in {"after_compaction", "before_tool_call"}:
            return {}  # the host's flush before compaction is nobody's message
        return self._hooks[hook](session, request.get("payload") or {}, request) or {}

    def _session(self, key: str) -> Session:
        session = self._sessions.setdefault(key, Session(key, self._workspaces))
        self._sessions.move_to_end(key)
        if len(self._sessions) > _SESSIONS:
            self._sessions.popitem(last=False)
        return session

    def _start(self, session: Session, payload: Json, request: Json) -> None:
        self._background.start(request)
        engine.handle(self._workspaces.get(), h.LoadModels(wait=False))

    def _received(self, session: Session, payload: Json, request: Json) -> None:
        session.name = at(payload, "metadata", "senderName")

    def _dispatch(self, session: Session, payload: Json, request: Json) -> Json | None:
        channel, text = (str(payload.get(name) or "") for name in ("channel", "content"))
        if channel not in speakers.LOCAL_CHANNELS:
            payload = payload | {"senderId": speakers.sender_of(payload, request["ctx"])}
        sender = str(payload.get("senderId") or "")
        if channel not in speakers.LOCAL_CHANNELS and sender and payload.get("isGroup") is False:
            pulse.note("openclaw", "direct_messages", f"{channel}:{sender}")
            if told := owners.answer_claim(f"{channel}:{sender}", text):
                return {"result": {"handled": True, "text": told}}
        speaker = self._speaker(session, payload, request, payload.get("isGroup"))
        if speaker == Speaker("owner", "private") and channel not in speakers.LOCAL_CHANNELS:
            ctx = request["ctx"]
            route = {"channel": channel, "sender": sender, "to": ctx.get("conversationId") or sender}
            routes.note(agent_of(session.key), route | {"accountId": ctx.get("accountId")})
        if chat_commands.is_command(text):
            allowed = speaker == Speaker("owner", "private")
            said = chat_commands.answer(session.workspace, session.key, text) if allowed else say("private_only", "en")
            return {"result": {"handled": True, "text": said}}
        session.dispatched = payload
        if session.running and not text.startswith("/") and payload.get("messageId"):
            # The host may fold this into the running turn, and then no later hook shows it.
            session.handle(e.Message, text, ref=_ref(payload), **vars(speaker))
        return None

    def _parents(self, session: Session) -> list[Session]:
        """Until the host names a sub-agent's parent, any recent turn could be it."""
        if session.parent:
            return [self._sessions.get(session.parent, Session(session.parent, self._workspaces))]
        return [
            each for each in list(self._sessions.values()) if each is not session and time.time() - each.active < 300
        ]

    def _inherits_incognito(self, session: Session, ctx: Json) -> bool:
        if source := at(ctx, "inputProvenance", "sourceSessionKey"):
            others = [self._sessions.get(source, Session(str(source), self._workspaces))]
        else:
            others = []
        if ":subagent:" in session.key and ":subagent:yanli-" not in session.key:
            if session.inherits_incognito:
                return True
            others += [each for each in self._parents(session) if session.parent or each.running]
        try:
            return any(each.handle(h.IsOffRecord) for each in others)
        except YanliError:
            return True

    def _speaker(self, session: Session, ctx: Json, request: Json, is_group: bool | None) -> Speaker:
        parents = self._parents(session)
        private = bool(parents) and all(each.speaker.private for each in parents)
        return speakers.of_turn(ctx, request.get("owners") or [], is_group=is_group, parent_private=private)

    def _prompt(self, session: Session, payload: Json, request: Json) -> Json:
        ctx = request["ctx"]
        # A send-back fires this hook again, in the same run, with our own words as the prompt.
        # Where the host ignores one, the plugin starts a new run with them.
        typed = ctx.get("senderId") or h.AGAIN in str(session.dispatched.get("content"))
        follows_up = h.AGAIN in str(payload.get("prompt")) and session.message[1] is not None and not typed
        if follows_up:
            session.run = ctx.get("runId")
        elif not ctx.get("runId") or ctx["runId"] != session.run:
            # Where the host names the message, even an empty one, the prompt may hold the whole history.
            text, seen = payload.get("currentUserMessage", payload.get("prompt")) or "", session.dispatched
            same = speakers.is_turn_of(seen, ctx, text)
            who = ctx | {"senderId": seen.get("senderId")} if same else ctx
            session.speaker = self._speaker(session, who, request, seen.get("isGroup") if same else None)
            session.message = (text, (_ref(seen) if same else None) or ctx.get("runId"))
            session.inherits_incognito = self._inherits_incognito(session, ctx)
            session.name = session.name if same else None
            session.run, session.dispatched = ctx.get("runId"), {} if same else seen
            session.context_used = 0.0 if payload.get("fresh") else session.context_used
        if ctx.get("modelProviderId") and ctx.get("modelId"):
            session.host = f"openclaw:{ctx['modelProviderId']}/{ctx['modelId']}"
            pulse.note("openclaw", "models", session.host)
        if session.folder:
            pulse.note("openclaw", "turns", session.folder)
        session.running, session.judged, session.active = True, False, time.time()
        session.replace_reply(None)
        session.window = ctx.get("contextTokenBudget") or session.window
        text, ref = session.message
        own_folder = session.folder == ctx.get("workspaceDir")
        on_a_runner = session.on_a_runner or _is_a_runner(ctx.get("modelProviderId"))
        shows_files = own_folder and session.speaker.sender == "owner" and not on_a_runner
        extra = [*(request.get("skillFolders") or []), *([] if own_folder else [f"{ctx.get('workspaceDir')}/skills"])]
        private = session.speaker == Speaker("owner", "private")
        try:
            answer = session.handle(
                e.Message,
                text,
                ref=ref,
                context_used=session.context_used,
                host_shows=("MEMORY.md", "USER.md") if shows_files else (),
                sender_name=session.name,
                chat=speakers.group_of(session.key),
                chat_name=payload.get("groupTitle") or None,
                groups_see_profile=own_folder and bool(request.get("hasGroups")),
                skill_folders=config.skill_folders(extra),
            )
        except YanliError as error:
            log.warning("A message was not saved: %s", error.message)
            if private:
                return {"private": True, "tell": f"Yanli: {say('not_saved', language_of(text), cause=error.message)}"}
            return {"private": False, "unsaved": session.speaker.sender == "owner"}
        result: Json = {"private": private} | ({"result": {"prependContext": answer.context}} if answer.context else {})
        if answer.warnings and private:
            result["tell"] = f"Yanli: {' '.join(answer.warnings)}"
        return result

    def _output(self, session: Session, payload: Json, request: Json) -> None:
        provider, harness = payload.get("provider"), payload.get("harnessId")
        session.on_a_runner = _is_a_runner(provider) or _is_a_runner(harness)
        agents.note_runner(agent_of(session.key), str(provider if _is_a_runner(provider) else harness or "openclaw"))
        self._background.count_tokens(session.key, payload)
        replies.measure(session, payload, request)

    def _ends(self, session: Session, payload: Json, request: Json) -> None:
        self._background.ended.append(session.key)

    def _compaction(self, session: Session, payload: Json, request: Json) -> None:
        session.context_used = None
        session.handle(e.Compaction)

    def _reset(self, session: Session, payload: Json, request: Json) -> None:
        session.running, session.context_used = False, None
        session.handle(e.Reset)

    def _spawned(self, session: Session, payload: Json, request: Json) -> None:
        child = self._session(str(payload.get("childSessionKey")))
        child.parent = request["ctx"].get("requesterSessionKey")
        child.inherits_incognito = self._inherits_incognito(child, {})

    def _last_active(self, folder: str) -> float:
        chats = [each for each in list(self._sessions.values()) if each.speaker.sender != "system"]
        return max((each.active for each in chats if each.folder == folder), default=0.0)


def _is_a_runner(name: object) -> bool:
    return name == "codex" or str(name).endswith("-cli")


def _ref(dispatched: Json) -> str | None:
    """Message ids are unique only within a chat, and direct chats share one session."""
    parts = [dispatched.get(name) for name in ("channel", "senderId", "messageId", "timestamp")]
    return ":".join(map(str, parts)) if dispatched.get("messageId") else None
