"""The scripted model as the coding hosts use it: with OpenAI's Responses too, and with requests on the side."""

import gzip
import json
import re

from ..chat import server
from ..chat.server import Call, Say

_SUMMARISE = re.compile(r"detailed summary of|CHECKPOINT COMPACTION|summary of the conversation", re.IGNORECASE)


class Model(server.Server):
    """`requests` has the agent's own turns. A summary says nothing, so that only Yanli can carry a detail."""

    def __init__(self):
        super().__init__("anthropic")
        self.RequestHandlerClass = Handler
        self.summaries, self.bodies = 0, []  # of every request

    def step_for(self, body):
        self.bodies.append(body)
        if step := self.reading_for(body):
            return step
        said = [each for each in body.get("messages") or body.get("input") or [] if each.get("role") != "system"]
        if _SUMMARISE.search(json.dumps(said[-1:])):
            self.summaries += 1
            return Say("<summary>Nothing.</summary>")
        if not body.get("tools"):
            return Say("Title")
        self.requests.append(body)
        return self.steps.pop(0) if self.steps else Say("Here you are.")


class Handler(server.Handler):
    def do_HEAD(self):
        self.begin(200, {})

    def do_POST(self):
        raw = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body = json.loads(gzip.decompress(raw) if self.headers.get("Content-Encoding") == "gzip" else raw or "{}")
        apis = {"messages": self.anthropic, "completions": self.openai, "responses": self.codex}
        if not (speak := apis.get(self.path.split("?")[0].rsplit("/", 1)[-1])):
            return self.begin(404, {})
        step = self.server.step_for(body)
        self.begin(200, {"Content-Type": "text/event-stream"})
        return speak(step, f"id{len(self.server.requests)}x{self.server.summaries}")

    def codex(self, step, id):
        if isinstance(step, Call):
            item = {"type": "function_call", "call_id": id, "name": step.tool, "arguments": step.arguments}
            if step.tool.startswith("mcp__"):
                item["namespace"], _, item["name"] = step.tool.rpartition("__")
        else:
            item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": step.text}]}
        usage = {"input_tokens": step.tokens, "output_tokens": 5, "total_tokens": step.tokens + 5}
        for kind, fields in (
            ("response.created", {"response": {"id": id}}),
            ("response.output_item.done", {"item": item}),
            ("response.completed", {"response": {"id": id, "usage": usage}}),
        ):
            self.wfile.write(f"event: {kind}\ndata: {json.dumps({'type': kind} | fields)}\n\n".encode())
