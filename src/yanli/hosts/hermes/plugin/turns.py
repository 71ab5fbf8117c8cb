"""A turn of Hermes as Yanli's events: its message, any compaction, and its reply."""

import logging
import os
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from agent.runtime_cwd import resolve_agent_cwd
from gateway.session_context import get_session_env
from tools.skill_provenance import is_background_review

from . import bridge, envelopes, heartbeat, speakers
from .bridge import Failed, Json, say

log = logging.getLogger(__name__)

_CHATS = 2000


@dataclass
class Chat:
    """What one turn of a conversation knows, and a later one needs."""

    session: str
    summary: int = 0
    parent: Json | None = None  # of a sub-agent: what it inherits
    secret_work: bool = False  # a sub-agent was started off the record, so its report is too
    sent_back: "tuple[str, Turn] | None" = None  # the instruction that is to begin the next turn


@dataclass
class Turn:
    chat: Chat
    who: Json  # the fields of every event
    platform: str = ""
    text: str = ""
    ref: str = ""
    source: Any = None  # the gateway's address of the chat
    summary: int = 0
    late_context: str = ""  # which Hermes would not put beside the message
    tell: list[str] = field(default_factory=list)  # goes with the reply, whatever the model says
    instead: str = ""  # of the reply
    approved: set[str] = field(default_factory=set)  # calls
    is_heard: bool = True

    def ask(self, event: str, seconds: float = bridge.IN_A_TURN, /, **fields: Any) -> Json:
        return bridge.ask(event, seconds, session=self.chat.session, **self.who | fields)

    @property
    def is_the_owners(self) -> bool:
        return (self.who["sender"], self.who["audience"]) == ("owner", "private")


_chats: OrderedDict[str, Chat] = OrderedDict()
_missed: set[str] = set()  # chats with a message that was not saved, where that could not be said
# Hermes copies these into the threads that run a turn and its tools.
_arrival: ContextVar[tuple[Any, list[Any]]] = ContextVar("yanli_arrival")
_turn: ContextVar[Turn] = ContextVar("yanli_turn")


def current() -> Turn:
    return _turn.get(None) or Turn(Chat("hermes:unknown"), speakers.speaker("guest", False), is_heard=False)


def _chat(session_id: str) -> Chat:
    chat = _chats.setdefault(session_id, Chat(f"hermes:{session_id}"))
    _chats.move_to_end(session_id)
    if len(_chats) > _CHATS:
        _chats.popitem(last=False)
    return chat


def arrives(event: Any, **_: Any) -> None:
    """The first turn takes the event out of its list. Those that follow in the same task are other messages'."""
    _arrival.set((event.source, [event]))


def delegates(child_session_id: str, **_: Any) -> None:
    turn, is_secret = current(), True
    with suppress(Failed):
        is_secret = turn.ask("is_off_record")["off_record"]
    turn.chat.secret_work |= is_secret
    _chat(child_session_id).parent = turn.who | {"sender": "system", "incognito": is_secret}


def begins(session_id: str, user_message: Any, conversation_history: list[Json], **given: Any) -> str | None:
    chat = _chat(session_id)
    if is_background_review():  # Hermes tidies its own notes and skills under the conversation's id
        who = speakers.speaker("system", True) | {"incognito": True}
        _turn.set(Turn(Chat(f"{chat.session}:review"), who, is_heard=False))
        return None
    sent_back, chat.sent_back = chat.sent_back, None
    if sent_back and sent_back[0] == envelopes.text_of(user_message).strip():
        _turn.set(sent_back[1])
        return None
    turn = Turn(chat, speakers.speaker("guest", False), given["platform"], ref=given["turn_id"])
    _turn.set(turn)
    try:
        bridge.warm_up()
        _recognise(turn, session_id, user_message, given["model"])
        context = _hear(turn, conversation_history, keeps_context=isinstance(user_message, str))
    except Exception as error:  # Hermes would only log it
        log.warning("A message was not saved: %s", error)
        if turn.is_the_owners:
            lost = say("hermes_without_yanli" if bridge.is_removed() else "not_saved", turn.text, cause=error)
            turn.tell.append(lost)
        elif not turn.who.get("incognito"):
            _missed.add(chat.session)
        return None
    if isinstance(user_message, str):
        return context
    turn.late_context = context  # Hermes adds nothing to a message with a picture
    return None


def _recognise(turn: Turn, session_id: str, content: Any, model: str) -> None:
    turn.source, unused = _arrival.get((None, []))
    event = unused.pop() if unused else None
    turn.text, is_automatic = envelopes.unwrap(content, event, get_session_env("HERMES_SESSION_USER_NAME"))
    folder = resolve_agent_cwd()
    if turn.platform == "subagent":
        who = turn.chat.parent or speakers.speaker("system", False) | {"incognito": True}
    elif turn.platform == "cron":
        who = speakers.of_a_job(session_id)
    elif turn.platform in speakers.LOCAL:
        in_git = any((each / ".git").exists() for each in (folder, *folder.parents))
        who = speakers.on_this_machine(turn.platform) | ({"project": str(folder)} if in_git else {})
    else:
        who, turn.instead = speakers.in_the_gateway(turn.source, turn.text, just_arrived=bool(event))
    if is_automatic and who["sender"] == "owner":
        who = who | {"sender": "system"}
    if turn.instead or (is_automatic and turn.chat.secret_work):
        who = who | {"incognito": True}
    agent = f"hermes:{get_session_env('HERMES_SESSION_PROFILE') or bridge.HERE.parents[1].name.lstrip('.')}"
    turn.who = who | {"host": f"hermes:{model}", "agent": agent, "folder": str(folder)}


def _hear(turn: Turn, history: list[Json], *, keeps_context: bool) -> str:
    turn.summary = envelopes.summary_in(history)
    if turn.summary not in {0, turn.chat.summary}:
        with suppress(Failed):
            turn.ask("compaction")
    turn.chat.summary = turn.summary
    group = {}
    if turn.who["audience"] == "shared" and (chat := get_session_env("HERMES_SESSION_CHAT_ID")):
        group = {"chat": f"{turn.platform}:{chat}", "chat_name": get_session_env("HERMES_SESSION_CHAT_NAME") or None}
    answer = turn.ask(
        "message",
        text=turn.text,
        ref=turn.ref,
        keeps_context=keeps_context,
        ticks=turn.is_the_owners,
        sender_name=get_session_env("HERMES_SESSION_USER_NAME") or None,
        skill_folders=heartbeat.SKILLS,
        **group,
    )
    heartbeat.lend_model(turn.who["host"])
    if turn.is_the_owners:
        turn.tell += answer["warnings"] + [say("missed_elsewhere", turn.text)] * bool(_missed)
        _missed.clear()
    return str(answer["context"])


def goes_on(session_id: str, conversation_history: list[Json], **_: Any) -> None:
    """Before each call of the model. A compaction may have come in the middle of the turn, and with it a new id."""
    turn = current()
    if turn.is_heard and (summary := envelopes.summary_in(conversation_history)) not in {0, turn.summary}:
        _chats[session_id], turn.summary = turn.chat, summary
        turn.late_context = turn.ask("recover")["context"]


def add_context(request: Json, next_call: Callable[[Json], Any], api_mode: str, **_: Any) -> Any:
    """To the last item of the request, so that what comes before it stays cached."""
    if not (context := current().late_context) or api_mode == "bedrock_converse":
        return next_call(request)
    name, kind = ("input", "input_text") if "input" in request else ("messages", "text")
    *earlier, last = request[name]
    key = "output" if "output" in last else "content"
    longer = [*last[key], {"type": kind, "text": context}] if isinstance(last[key], list) else None
    return next_call(request | {name: [*earlier, last | {key: longer or f"{last[key]}\n\n{context}"}]})


def ends(ctx: Any, reply: str) -> str | None:
    """What is to go out in the reply's place, if anything."""
    turn = current()
    if not turn.is_heard:
        return None
    text = turn.instead or reply
    with suppress(Failed):
        text = turn.instead or _judged(ctx, turn, reply)
    told, turn.tell = [f"Yanli: {each}" for each in turn.tell], []
    text = "\n\n".join([text, *told])
    if turn.platform == "cli" and os.environ.get("HERMES_INTERACTIVE") and text.startswith(reply):
        if added := text.removeprefix(reply).strip():  # this screen has shown the reply as it came, and shows no other
            print(f"\n{added}")
        return None
    return None if text == reply else text


def _judged(ctx: Any, turn: Turn, reply: str) -> str:
    answer = turn.ask("reply", text=reply, ref=turn.ref)
    text = str(answer["text"] or reply)
    if answer["verdict"] == "redirect":
        with suppress(Failed):
            heartbeat.tell_owner(say("kept_from_group", reply, reason=answer["findings"][-1]["reason"], text=text))
        return say("answered_in_private", reply)
    if answer["verdict"] == "revise":
        # No hook can prolong a turn, so a new one is begun where there is a chat to begin it in.
        turn.chat.sent_back = (again := answer["instruction"].strip(), turn)
        if turn.platform == "cli" and ctx.inject_message(again):
            return say("still_working", reply)
        if turn.source and get_session_env("HERMES_SESSION_KEY") and turn.platform not in {"cron", "subagent"}:
            heartbeat.begin_turn(turn.source, again)
            return say("still_working", reply)
        return f"{reply}\n\n{say('unverified', reply, reason=answer['findings'][0]['reason'])}"
    return text
