"""A scripted language model and a Telegram Bot API, served together on loopback."""

import itertools
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from .. import choir

# OpenClaw accepts a summary with these headings. It is empty so that only Yanli can carry a detail.
HEADINGS = ["Decisions", "Open TODOs", "Constraints/Rules", "Pending user asks", "Exact identifiers"]
EMPTY_SUMMARY = "\n".join(f"## {heading}\nNone." for heading in HEADINGS)
BOT = {"id": 999, "is_bot": True, "first_name": "Bot", "username": "mock_bot"}


def wait_for(condition, what, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return result


def chat(number):
    if number > 0:
        return {"id": number, "type": "private"}
    return {"id": number, "type": "supergroup", "title": "Team"}


class Mocks(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script = []  # the next steps of agent turns: {"text"} or {"tool", "args"}, and "tokens"
        self.requests = []  # agent turns, as the model received them
        self.completions = []  # requests with no tools: summaries, and the model that plugins borrow
        self.on_request = lambda: None
        self.page = ""
        self.inbox = []
        self.sent = []
        self.numbers = itertools.count(1000)
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, request, client_address):
        """The gateway drops its long polls when it stops."""

    def receive(self, text, sender, where, **fields):
        """With no text, a voice note."""
        number = next(self.numbers)
        person = {"id": sender, "is_bot": False, "first_name": f"User{sender}"}
        message = {"message_id": number, "date": int(time.time()), "chat": chat(where)} | fields
        voice = {"file_id": "v", "file_unique_id": "v", "duration": 3, "mime_type": "audio/ogg"}
        message |= {"from": person} | ({"text": text} if text else {"voice": voice})
        self.inbox.append({"update_id": number, "message": message})

    def telegram(self, method, body):
        if method == "getUpdates":
            for _ in range(40):
                if new := [u for u in self.inbox if u["update_id"] >= body.get("offset", 0)]:
                    return new
                time.sleep(0.05)
            return []
        if method in {"sendMessage", "editMessageText"}:
            where = int(body["chat_id"])
            self.sent.append((where, body["text"]))
            message = {"message_id": next(self.numbers), "date": int(time.time()), "from": BOT}
            return message | {"chat": chat(where), "text": body["text"]}
        if method == "getChat":
            return chat(int(body["chat_id"]))
        return {"getMe": BOT, "getWebhookInfo": {"url": ""}, "getFile": {"file_id": "v", "file_path": "v.ogg"}}.get(
            method, True
        )

    def model(self, body):
        number = next(self.numbers)
        if body.get("tools"):
            step = self.script.pop(0) if self.script else {}
            self.on_request()
            self.requests.append(body)
        else:
            prompt = "\n".join(map(text_of, body["messages"]))
            step = {"text": choir.read(prompt) if choir.is_a_reading(prompt) else EMPTY_SUMMARY}
            self.completions.append(prompt)
        message = {"role": "assistant", "content": step.get("text", f"Reply {number}.")}
        if "tool" in step:
            function = {"name": step["tool"], "arguments": json.dumps(step["args"])}
            call = {"index": 0, "id": f"call{number}", "type": "function", "function": function}
            message = {"role": "assistant", "content": None, "tool_calls": [call]}
        tokens = step.get("tokens", 15_000)
        usage = {"prompt_tokens": tokens, "completion_tokens": 10, "total_tokens": tokens + 10}
        finish = "tool_calls" if "tool" in step else "stop"
        choice = {"index": 0, "message": message, "delta": message, "finish_reason": finish}
        return {"id": f"c{number}", "model": body["model"], "choices": [choice], "usage": usage}


def text_of(message):
    content = message.get("content") or ""
    return content if isinstance(content, str) else "\n".join(p.get("text", "") for p in content)


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *args):
        pass

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        kind = "application/json"
        if self.path.startswith("/bot"):
            method = self.path.split("?")[0].rsplit("/", 1)[1]
            answer = json.dumps({"ok": True, "result": self.server.telegram(method, body)})
        elif self.path.startswith("/file/"):
            kind, answer = "audio/ogg", "OggS".ljust(4096, "\0")
        elif self.path == "/page":
            kind, answer = "text/html", self.server.page
        elif self.path.endswith("/models"):  # a job asks first whether its provider is up
            answer = json.dumps({"data": [{"id": "m"}]})
        else:
            answer = json.dumps(self.server.model(body))
            if body.get("stream"):
                kind, answer = "text/event-stream", f"data: {answer}\n\ndata: [DONE]\n\n"
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(answer)))
        self.end_headers()
        self.wfile.write(answer.encode())

    def do_GET(self):
        self.do_POST()
