"""What `yanli bridge` adds to the events, so that an adapter in another program needs nothing else of Yanli's."""

from yanli import engine, wire
from yanli import host_events as h
from yanli.answers import Notice
from yanli.bridge import Workspaces
from yanli.errors import YanliError
from yanli.events import AnswerT, Event
from yanli.hosts import digests, owners, pulse
from yanli.hosts.readings import Readings
from yanli.hosts.records import connected
from yanli.settings import load_settings
from yanli.wire import Json


class Programs:
    def __init__(self, workspaces: Workspaces) -> None:
        self._workspaces, self._readings = workspaces, Readings()

    def answer(self, request: Json) -> Json:
        name, host = request.get("event"), request.get("host")
        program = host.partition(":")[0] if isinstance(host, str) else ""
        program = program if program and program in connected() else ""  # whose health `doctor` shows
        if name == "identify":
            return _identify(request, program)
        if name == "is_off_record":
            return {"off_record": self._handle(request, h.IsOffRecord(**_fields(request, "recover")))}
        if name == "reading":
            return self._reading(request)
        if program and isinstance(name, str) and name in wire.EVENTS:
            pulse.note(program, "hooks", name)
        if name == "message" and request.get("ticks") is True:
            return wire.write_answer(self._handle(request, h.Prompt(**_fields(request, "message"))))
        answer = self._workspaces.answer(request)
        if name == "tick" and answer["notices"]:
            answer["digest"] = digests.as_text([Notice(**each) for each in answer["notices"]])
        return answer

    def _handle(self, request: Json, event: Event[AnswerT]) -> AnswerT:
        return engine.handle(self._workspaces.get(request.get("workspace")), event)

    def _reading(self, request: Json) -> Json:
        tick = _fields(request, "tick")
        if load_settings().reading_model:  # it reads in every host's place
            self._readings.look(self._workspaces.get(request.get("workspace")), tick["host"], None, *tick["ended"])
            return {"work": [], "read_in": None}
        answer = self._handle(request, h.NextReading(at=tick["at"], host=tick["host"], ended=tick["ended"]))
        return {"work": list(map(wire.write_answer, answer.work)), "read_in": answer.read_in}


def _fields(request: Json, like: str) -> Json:
    """Checked as those of a public event."""
    return vars(wire.read_event(request | {"event": like}))


def _identify(request: Json, program: str) -> Json:
    """`text` is given for a direct message, which may be a code from `yanli owner`."""
    identity, text = request.get("identity"), request.get("text")
    if not isinstance(identity, str) or not all(identity.partition(":")) or not isinstance(text, str | None):
        raise YanliError("bad_field", "An `identify` event needs `identity` as channel:id, and any `text` as text.")
    if program and text is not None:
        pulse.note(program, "direct_messages", identity)
    note = owners.answer_claim(identity, text or "")
    channel, _, sender = identity.partition(":")
    return {"owner": owners.is_owner(channel, sender, ()), "note": note}
