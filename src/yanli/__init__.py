"""Yanli makes a personal AI agent remember. The names below and `yanli.answers` are its whole public API."""

TYPE_CHECKING = False  # a hook has no time to import even `typing`, so each name is loaded when first used
if TYPE_CHECKING:
    from yanli.engine import Yanli
    from yanli.errors import YanliError
    from yanli.events import (
        Agenda,
        Approval,
        Compaction,
        Delivered,
        Forget,
        Inbox,
        Jobs,
        Message,
        Proposals,
        Propose,
        Ready,
        Recover,
        Remember,
        Reminders,
        Reply,
        Reset,
        Search,
        Tick,
        ToolCall,
        ToolResult,
        WorkResult,
    )

__all__ = [
    "Agenda",
    "Approval",
    "Compaction",
    "Delivered",
    "Forget",
    "Inbox",
    "Jobs",
    "Message",
    "Proposals",
    "Propose",
    "Ready",
    "Recover",
    "Remember",
    "Reminders",
    "Reply",
    "Reset",
    "Search",
    "Tick",
    "ToolCall",
    "ToolResult",
    "WorkResult",
    "Yanli",
    "YanliError",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name == "answers":
            return import_module("yanli.answers")
        if name not in __all__:
            raise AttributeError(f"module 'yanli' has no attribute {name!r}")
        return getattr(import_module("yanli." + {"Yanli": "engine", "YanliError": "errors"}.get(name, "events")), name)

    def __dir__() -> list[str]:
        return __all__
