"""Yanli's plugin. It runs in Hermes' own Python, so it imports nothing of Yanli's and speaks only to `yanli bridge`."""

from typing import Any

from . import calls, heartbeat, turns


def register(ctx: Any) -> None:
    ctx.register_hook("pre_gateway_dispatch", turns.arrives)
    ctx.register_hook("subagent_start", turns.delegates)
    ctx.register_hook("pre_llm_call", turns.begins)
    ctx.register_hook("pre_api_request", turns.goes_on)
    ctx.register_middleware("llm_execution", turns.add_context)
    ctx.register_hook("transform_llm_output", lambda response_text, **_: turns.ends(ctx, response_text))
    ctx.register_hook("pre_tool_call", calls.check)
    ctx.register_middleware("tool_execution", calls.run)
    ctx.register_hook("transform_tool_result", calls.scan)
    calls.register_ours(ctx)
    heartbeat.start(ctx)
