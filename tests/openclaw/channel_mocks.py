"""The servers of Feishu and WeChat, on loopback."""

import hashlib
import json
import ssl
import subprocess
import threading
import time
import urllib.request
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from .gateway import free_port


class Server(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.sent = []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, request, client_address):
        """The gateway drops its connections when it stops."""


class Feishu(Server):
    owner = "ou_owner"

    def __init__(self, folder):
        """The plugin accepts only an https address."""
        self.certificate, key = folder / "feishu.crt", folder / "feishu.key"
        make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=mock -addext subjectAltName=IP:127.0.0.1"
        subprocess.run([*make.split(), "-keyout", key, "-out", self.certificate], check=True, capture_output=True)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self.certificate, key)
        self.webhook_port, self.chats, self.card_chat = free_port(), {}, None
        super().__init__(tls)

    def receive(self, text, sender=owner, group=None):
        id, now = f"om_{uuid.uuid4().hex}", str(int(time.time() * 1000))
        self.chats[id] = group or sender.replace("ou_", "oc_")
        message = {"message_id": id, "chat_id": self.chats[id], "chat_type": "group" if group else "p2p"}
        message |= {"message_type": "text", "content": json.dumps({"text": text}), "create_time": now}
        header = {"event_id": id, "event_type": "im.message.receive_v1", "token": "mock", "create_time": now}
        event = {"sender": {"sender_id": {"open_id": sender}, "sender_type": "user"}, "message": message}
        body = json.dumps({"schema": "2.0", "header": header, "event": event})
        headers = {
            "Content-Type": "application/json",
            "X-Lark-Request-Timestamp": now,
            "X-Lark-Request-Nonce": id,
            "X-Lark-Signature": hashlib.sha256(f"{now}{id}mock{body}".encode()).hexdigest(),
        }
        request = urllib.request.Request(f"http://127.0.0.1:{self.webhook_port}/feishu/events", body.encode(), headers)
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60).close()

    def answer(self, path, body):
        if "tenant_access_token" in path:
            return {"code": 0, "tenant_access_token": "mock", "expire": 7200}
        if "/bot/" in path:
            bot = {"open_id": "ou_bot", "app_name": "Bot"}
            return {"code": 0, "bot": bot, "data": {"pingBotInfo": {"botID": "ou_bot", "botName": "Bot"}}}
        chat = body.get("receive_id") or next((chat for id, chat in self.chats.items() if id in path), None)
        if "card_id" in body.get("content", ""):
            self.card_chat = chat
        if "content" in body or "/cardkit/" in path:  # a card is posted empty, and its text streamed into it
            self.sent.append((self.card_chat if "/cards/" in path else chat, json.dumps(body, ensure_ascii=False)))
        return {"code": 0, "data": {"message_id": f"om_{uuid.uuid4().hex}", "card_id": "1", "items": []}}


class WeChat(Server):
    owner, guest = "oWner@im.wechat", "gUest@im.wechat"  # real ids have capitals, which a session's key loses

    def __init__(self):
        self.inbox = []
        super().__init__()

    def receive(self, text, sender=owner):
        message = {"message_id": len(self.inbox) + 1, "from_user_id": sender, "message_type": 1}
        message |= {"create_time_ms": int(time.time() * 1000), "context_token": "mock"}
        self.inbox.append(message | {"item_list": [{"type": 1, "text_item": {"text": text}}]})

    def answer(self, path, body):
        if path.endswith("/getupdates"):
            time.sleep(0.5)
            inbox = self.inbox[:]
            return {
                "ret": 0,
                "msgs": inbox[int(body.get("get_updates_buf") or 0) :],
                "get_updates_buf": str(len(inbox)),
            }
        if path.endswith("/sendmessage"):
            texts = [item["text_item"]["text"] for item in body["msg"]["item_list"] if "text_item" in item]
            self.sent += [(body["msg"]["to_user_id"], text) for text in texts]
        return {"ret": 0}


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *args):
        pass

    def respond(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        answer = json.dumps(self.server.answer(self.path, body)).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(answer)))
        self.end_headers()
        self.wfile.write(answer)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = respond
