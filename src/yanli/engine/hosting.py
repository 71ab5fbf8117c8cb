"""The handlers of `host_events`."""

from collections.abc import Callable
from typing import Any

from yanli.engine.workspace import Workspace

HANDLERS: dict[type, Callable[[Workspace, Any], Any]] = {}
