"""A scripted model on loopback, which speaks OpenAI's chat completions and Anthropic's messages."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from .. import choir


@dataclass
class Say:
    text: str
    rest: str = ""  # held back until `server.release` is set
    tokens: int = 100
    breaks: bool = False  # the connection drops after `text`
    unnoticed: bool = False  # and HTTP takes that for the end, as it does behind some proxies


class Call:
    def __init__(self, tool, tokens=100, raw=None, **arguments):
        self.tool, self.tokens, self.arguments = tool, tokens, raw or json.dumps(arguments)


@dataclass
class Fail:
    status: int
    message: str = "no"
    code: str = "api_error"
    headers: dict = field(default_factory=lambda: {"Retry-After": "0.01"})


SILENCE = object()


class Server(ThreadingHTTPServer):
    def __init__(self, api):
        super().__init__(("127.0.0.1", 0), Handler)
        self.api, self.steps, self.requests, self.headers, self.pages = api, [], [], [], {}
        self.readings = []  # the requests in which Yanli borrows it, which take no step
        self.release = threading.Event()
        self.root = f"http://127.0.0.1:{self.server_port}"
        self.url = self.root + ("/v1" if api == "openai" else "")
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def script(self, *steps):
        self.steps += [Say(step) if isinstance(step, str) else step for step in steps]

    def reading_for(self, body):
        if not body.get("tools") and choir.is_a_reading(text := json.dumps(body, ensure_ascii=False)):
            self.readings.append(body)
            return Say(choir.read(text))
        return None

    def saw(self, place=-1):
        """The messages of one request, as text."""
        return json.dumps(self.requests[place]["messages"], ensure_ascii=False)

    def newest(self, place=-1):
        return json.dumps(self.requests[place]["messages"][-1], ensure_ascii=False)

    def handle_error(self, request, address):
        """A client that was interrupted has hung up."""


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def begin(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def do_GET(self):
        status, headers, body = self.server.pages.get(self.path, (404, {}, b"no such page"))
        self.begin(status, headers)
        self.wfile.write(body)

    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if not (step := server.reading_for(body)):
            server.requests.append(body)
            server.headers.append(self.headers)
            step = server.steps.pop(0) if server.steps else Fail(400, "the script has ended")
        if self.path.split("?")[0] != ("/v1/chat/completions" if server.api == "openai" else "/v1/messages"):
            step = Fail(404, self.path)
        if step is SILENCE:
            server.release.wait(60)
        elif isinstance(step, Fail):
            self.begin(step.status, {"Content-Type": "application/json"} | step.headers)
            error = {"message": step.message, "type": step.code, "code": step.code}
            self.wfile.write(json.dumps({"type": "error", "error": error}).encode())
        else:
            promised = (
                {"Content-Length": "99999"} if isinstance(step, Say) and step.breaks and not step.unnoticed else {}
            )
            self.begin(200, {"Content-Type": "text/event-stream"} | promised)
            getattr(self, server.api)(step, f"id{len(server.requests)}")

    def pieces(self, step):
        yield step.text
        if step.breaks:
            raise ConnectionAbortedError
        if step.rest:
            self.server.release.wait(60)
            yield step.rest

    def openai(self, step, id):
        def chunk(delta, finish=None, **more):
            choice = {"index": 0, "delta": delta, "finish_reason": finish}
            data = {"id": id, "object": "chat.completion.chunk", "created": 1, "model": "m", "choices": [choice]}
            self.wfile.write(f"data: {json.dumps(data | more)}\n\n".encode())

        if calls := isinstance(step, Call):
            function = {"name": step.tool, "arguments": step.arguments}
            chunk(
                {"role": "assistant", "tool_calls": [{"index": 0, "id": id, "type": "function", "function": function}]}
            )
        for piece in () if calls else self.pieces(step):
            chunk({"role": "assistant", "content": piece})
        usage = {"prompt_tokens": step.tokens, "completion_tokens": 5, "total_tokens": step.tokens + 5}
        chunk({}, "tool_calls" if calls else "stop", usage=usage)
        self.wfile.write(b"data: [DONE]\n\n")

    def anthropic(self, step, id):
        def event(kind, **fields):
            self.wfile.write(f"event: {kind}\ndata: {json.dumps({'type': kind} | fields)}\n\n".encode())

        usage = {"input_tokens": step.tokens, "output_tokens": 0}
        message = {"id": id, "type": "message", "role": "assistant", "model": "m", "content": [], "usage": usage}
        event("message_start", message=message)
        if calls := isinstance(step, Call):
            block = {"type": "tool_use", "id": id, "name": step.tool, "input": {}}
            deltas = [{"type": "input_json_delta", "partial_json": step.arguments}]
        else:
            block = {"type": "text", "text": ""}
            deltas = ({"type": "text_delta", "text": piece} for piece in self.pieces(step))
        event("content_block_start", index=0, content_block=block)
        for delta in deltas:
            event("content_block_delta", index=0, delta=delta)
        event("content_block_stop", index=0)
        event("message_delta", delta={"stop_reason": "tool_use" if calls else "end_turn"}, usage={"output_tokens": 5})
        event("message_stop")
