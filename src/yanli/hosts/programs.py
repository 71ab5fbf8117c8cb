"""What `yanli bridge` does for a program that cannot read Yanli's settings, beside passing its events on."""

from yanli import engine, wire
from yanli import host_events as h
from yanli.answers import Notice
from yanli.bridge import Workspaces
from yanli.errors import YanliError
from yanli.hosts import digests, owners, pulse
from yanli.hosts.readings import Readings
from yanli.hosts.records import connected
from yanli.settings import load_settings
from yanli.wire import Json
from yanli.wording import say


class Programs:
    def __init__(self, workspaces: Workspaces) -> None:
        self._workspaces, self._readings = workspaces, Readings()

    def answer(self, request: Json) -> Json:
        name, host = request.get("event"), request.get("host")
        program = host.partition(":")[0] if isinstance(host, str) else ""
        is_connected = bool(program) and program in connected()
        if name == "identify":
            return _identify(request, program if is_connected else "")
        if name == "is_off_record":
            asked = h.IsOffRecord(**vars(wire.read_event(request | {"event": "recover"})))
            return {"off_record": engine.handle(self._workspaces.get(request.get("workspace")), asked)}
        if is_connected and isinstance(name, str) and name in wire.EVENTS:
            pulse.note(program, "hooks", name)
        if is_connected and name == "tick" and load_settings().reading_model:  # it reads in every host's place
            self._readings.look(self._workspaces.get(request.get("workspace")), str(host), None)
            request = request | {"takes_completions": False}
        answer = self._workspaces.answer(request)
        if name == "tick" and answer["notices"]:
            answer["digest"] = digests.as_text([Notice(**each) for each in answer["notices"]])
        return answer


def _identify(request: Json, program: str) -> Json:
    """`text` is given for a direct message, which may be a code from `yanli owner`."""
    identity, text = request.get("identity"), request.get("text")
    if not isinstance(identity, str) or not all(identity.partition(":")) or not isinstance(text, str | None):
        raise YanliError("bad_field", "An `identify` event needs `identity` as channel:id, and any `text` as text.")
    if program and text is not None:
        pulse.note(program, "direct_messages", identity)
    claimed = owners.claim(identity, text or "")
    notes = [] if claimed is None else [say("claimed" if claimed else "not_claimed", each) for each in ("en", "zh")]
    channel, _, sender = identity.partition(":")
    return {"owner": owners.is_owner(channel, sender, ()), "note": " ".join(notes)}
