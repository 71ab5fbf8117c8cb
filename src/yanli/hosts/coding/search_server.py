"""`yanli mcp HOST`: the search tool of a host that has the hooks. Each search goes the way of a hook.

A host starts one for every conversation. So it holds no models, and does without the MCP library,
which takes a second to load.
"""

import json
import subprocess
import sys
from typing import Any

from yanli.wording import say

HOOK = "Search"


def run(host: str, workspace: str | None, config: str | None, models: str | None) -> int:
    folders = {"--workspace": workspace, "--config": config, "--models": models}
    hook = [sys.executable, "-P", "-m", "yanli", "hook", host]
    hook += [word for option, folder in folders.items() if folder for word in (option, folder)]
    for line in sys.stdin.buffer:
        try:
            request = json.loads(line)
            if "id" not in request or "method" not in request:  # a notification, or an answer
                continue
            answer = {"id": request["id"]} | _answer(request["method"], request.get("params") or {}, hook)
        except (ValueError, TypeError, AttributeError, RecursionError):
            answer = {"id": None, "error": {"code": -32600, "message": "Send one JSON-RPC request a line."}}
        print(json.dumps({"jsonrpc": "2.0"} | answer), flush=True)
    return 0


def _answer(method: str, given: dict[str, Any], hook: list[str]) -> dict[str, Any]:
    match method:
        case "initialize":  # this much of the protocol is the same in every version
            server = {"capabilities": {"tools": {}}, "serverInfo": {"name": "yanli", "version": "1"}}
            return {"result": server | {"protocolVersion": given.get("protocolVersion", "2025-06-18")}}
        case "ping":
            return {"result": {}}
        case "tools/list":
            schema = {"type": "object", "properties": {"query": {"type": "string"}}, "required": ["query"]}
            hints = {"readOnlyHint": True, "destructiveHint": False, "openWorldHint": False}
            tool = {"name": "search", "description": say("search_tool", "en"), "inputSchema": schema}
            return {"result": {"tools": [tool | {"annotations": hints}]}}
        case "tools/call" if given.get("name") == "search":
            return {"result": _search(given.get("arguments"), hook)}
    return {"error": {"code": -32601, "message": "There is one tool here: search."}}


def _search(arguments: object, hook: list[str]) -> dict[str, Any]:
    payload = json.dumps({"hook_event_name": HOOK, "tool_input": arguments}).encode()
    done = subprocess.run(
        hook, input=payload, capture_output=True, creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0)
    )
    text = (done.stdout or done.stderr).decode(errors="replace") or say("private_here", "en")
    return {"content": [{"type": "text", "text": text}], "isError": not done.stdout}
