"""Serving the model's reading: which model may read a host's conversations, and a thread that has it do so.

A `host` is a host's name and, after a colon, the provider that it was pointed at.
"""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from yanli import engine
from yanli import events as e
from yanli import host_events as h
from yanli.answers import Work
from yanli.engine.workspace import Workspace
from yanli.errors import YanliError
from yanli.hosts.coding import logins
from yanli.hosts.coding.catalog import HOSTS
from yanli.settings import Settings, load_settings

log = logging.getLogger(__name__)

Ask = Callable[[Work], e.WorkResult]  # raises nothing: a call that fails is a result that is not ok
CHAT = "chat"


def at_hand(workspace: Workspace) -> tuple[str, Ask] | None:
    """A model that a command can call, with its `host`. OpenClaw's answers only in its gateway."""
    settings = workspace.settings
    if named := _named(workspace, settings):
        return "", named
    if login := next(filter(None, (logins.usual(HOSTS[name]) for name in settings.borrow_from)), None):
        return login.name, login.ask
    return ("", configured(workspace, settings)) if settings.model else None


def configured(workspace: Workspace, settings: Settings) -> Ask:
    return partial(_complete, workspace, settings)


def _complete(workspace: Workspace, settings: Settings, work: Work) -> e.WorkResult:
    from yanli.hosts.chat import unattended  # the model libraries take over a second to load

    return unattended.do(workspace, work, settings)


def _named(workspace: Workspace, settings: Settings) -> Ask | None:
    """The chat's address and key are never lent to it."""
    own = replace(
        settings,
        model=settings.reading_model,
        model_url=settings.reading_model_url,
        model_key_variable=settings.reading_model_key_variable,
    )
    return configured(workspace, own) if own.model else None


def read_due(workspace: Workspace, host: str, own: Ask | None, ended: tuple[str, ...] = ()) -> float | None:
    """Makes one call at most. Returns the seconds until there may be another to make, if any turns wait.

    `own` is the model that saw these conversations.
    """
    settings, name = load_settings(), host.partition(":")[0]  # afresh, since the owner may have thought again
    named = _named(workspace, settings)
    if not (ask := named or (own if name not in HOSTS or name in settings.borrow_from else None)):
        return None
    answer = engine.handle(workspace, h.NextReading(host=host, reads_all=bool(named), ended=ended))
    for work in answer.work:
        engine.handle(workspace, ask(work))
    return 0 if answer.work else answer.read_in


@dataclass(frozen=True)
class _Look:
    own: Ask | None
    due: float
    ended: tuple[str, ...] = ()


class Readings:
    """Has conversations read when they are due, in a thread of its own, so that no turn and no job waits."""

    def __init__(self) -> None:
        self._looks: dict[tuple[Workspace, str], _Look] = {}
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None
        self._closing = False

    def look(
        self, workspace: Workspace, host: str, own: Ask | None, *ended: str, going_on: str = "", after: float = 0
    ) -> None:
        """Something may be due, `after` so many seconds. `going_on` is a session that has not ended after all."""
        with self._changed:
            earlier = self._looks.get((workspace, host))
            sessions = {*ended, *(earlier.ended if earlier else ())} - {going_on}
            self._looks[workspace, host] = _Look(own, time.monotonic() + after, tuple(sessions))
            if not self._thread:
                self._thread = threading.Thread(target=self._serve, name="yanli-readings", daemon=True)
                self._thread.start()
            self._changed.notify()

    def finish(self, patience: float | None = None) -> bool:
        """Makes one more call for each host that is due, and returns whether that ended in time. The rest waits."""
        with self._changed:
            self._closing = True
            self._changed.notify()
        if self._thread:
            self._thread.join(patience)
        return not (self._thread and self._thread.is_alive())

    def _next(self) -> tuple[Workspace, str, _Look] | None:
        with self._changed:
            while True:
                first = min(self._looks, key=lambda key: self._looks[key].due, default=None)
                wait = self._looks[first].due - time.monotonic() if first else None
                if first and wait is not None and wait <= 0:
                    return *first, self._looks.pop(first)
                if self._closing:
                    return None
                self._changed.wait(wait)

    def _serve(self) -> None:
        while due := self._next():
            workspace, host, look = due
            try:
                wait = read_due(workspace, host, look.own, look.ended)
            except YanliError as error:  # the next look tries again
                log.warning("%s", error.message)
            except Exception:
                log.exception("A reading failed")
            else:
                with self._changed:
                    if wait is not None and not self._closing and (workspace, host) not in self._looks:
                        self._looks[workspace, host] = _Look(look.own, time.monotonic() + wait)
