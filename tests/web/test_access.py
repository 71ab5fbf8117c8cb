"""Who gets in, and what stored text can do once shown."""

import re
import signal
import socket
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest

from yanli import Tick, WorkResult

from ..helpers import yanli
from .browsing import PAGES, follow, go, outcome, text, walk
from .conftest import serving

MARKUP = "\"'></textarea></pre><img src=x onerror=alert(1)><script>alert(2)</script>{{7*7}}"


def enter(served):
    """The page's root, and the header that lets a request in."""
    response = served.ask(served.address)
    return response.headers["Location"].rstrip("/"), {"Cookie": response.headers["Set-Cookie"].split(";")[0]}


@contextmanager
def neighbour(html):
    """Another site on this machine, such as one that the agent is building. Yields its address and what it was sent."""
    received = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            received.append(str(self.headers))
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(html.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", received
        server.shutdown()


@pytest.fixture
def served(owner):
    [fact] = owner.say("My locker code is 48213.").captured
    with serving(owner.workspace, "--no-open") as served:
        served.fact = fact.id
        yield served


def test_nothing_is_shown_or_changed_without_the_token(owner, served):
    root, cookie = enter(served)
    assert "48213" in served.ask(f"{root}/memory", **cookie).text
    for headers in ({}, {"Cookie": "yanli-session="}, {"Cookie": cookie["Cookie"][:-1]}):
        for address in ("/", "/?token=", "/?token=%E7%9C%BC", served.address[:-1], *(root + each for each in PAGES)):
            response = served.ask(address, **headers)
            assert (response.status, "yanli ui" in response.text) == (401, True)
            assert root not in response.text
        assert served.ask(f"{root}/forget/{served.fact}", "do=forget", Origin=served.origin, **headers).status == 401
    assert owner.files_holding("48213")
    assert owner.files_holding(served.address.partition("=")[2]) == []


def test_a_token_ends_with_its_process(owner, served):
    with serving(owner.workspace, "--no-open") as other:
        assert other.ask(served.address.removeprefix(served.origin)).status == 401
        assert other.ask(enter(other)[0] + "/", **enter(served)[1]).status == 401


def test_another_host_name_is_refused(served):
    root, cookie = enter(served)
    assert served.ask(f"{root}/", Host=f"localhost:{served.port}", **cookie).status == 200
    for host in (f"other.test:{served.port}", f"127.0.0.1.other.test:{served.port}", "127.0.0.1:1", ""):
        assert served.ask(f"{root}/", Host=host, **cookie).status == 403
        assert served.ask(served.address, Host=host).status == 403


def test_a_change_must_come_from_the_page_itself(owner, served):
    root, cookie = enter(served)
    forget = f"{root}/forget/{served.fact}"
    for origin in ({}, {"Origin": "null"}, {"Origin": "http://other.test"}, {"Origin": "http://127.0.0.1:1"}):
        assert served.ask(forget, "do=forget", **origin, **cookie).status == 403
    assert served.ask(f"{forget}?do=forget", **cookie).status == 200
    ours = cookie | {"Origin": served.origin}
    assert served.ask(forget, "do=shred", **ours).status == 400
    assert served.ask(forget, "do=forget&text=" + "x" * 2**18, **ours).status == 413
    assert owner.files_holding("48213")
    assert served.ask(f"{root}/choices", "", Referer="http://other.test/", **ours).headers["Location"] == f"{root}/"
    ticked = re.findall(r'name="((?:listed|goes)-\w+)"', served.ask(forget, **cookie).text)
    assert served.ask(forget, "&".join(["do=forget", *(f"{name}=1" for name in ticked)]), **ours).status == 303
    assert owner.files_holding("48213") == []


def test_a_site_on_another_port_gets_no_cookie_and_cannot_post(owner, visit):
    [fact] = owner.say("My locker code is 48213.").captured
    page = visit()
    assert "token" not in page.url
    [cookie] = page.context.cookies()
    form = f'<form method=post action="{page.root}/forget/{fact.id}"><button name=do value=forget>Go</button></form>'
    with neighbour(form) as (address, received):
        page.goto(address)
        with page.expect_navigation():
            page.click("button")
    assert received
    assert cookie["value"] not in "".join(received)
    assert "came from elsewhere" in text(page)
    assert owner.files_holding("48213")


def test_it_listens_on_loopback_alone_and_stops_cleanly(served):
    assert served.ask(served.address).status == 303
    sockets = psutil.Process(served.process.pid).net_connections("inet")
    assert [tuple(each.laddr) for each in sockets if each.status == "LISTEN"] == [("127.0.0.1", served.port)]
    served.process.send_signal(signal.SIGINT)
    assert served.process.wait(60) == 0


def test_the_browser_is_started_with_an_address_that_works_once(owner, tmp_path, monkeypatch):
    """Any process can read a browser's command line."""
    browser = tmp_path / "browser.py"
    browser.write_text("import sys; print(sys.argv[1])")
    monkeypatch.setenv("BROWSER", f"{sys.executable} {browser} %s")
    with serving(owner.workspace) as served:
        opened = next(line for line in served.process.stdout if line.startswith("http")).strip()
        assert [served.ask(each).status for each in (opened, opened, served.address)] == [303, 401, 303]


def test_a_port_in_use_or_a_missing_workspace_is_a_clear_error(owner, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        busy = yanli("ui", "--no-open", "--port", port, "--workspace", owner.workspace, timeout=60)
    missing = yanli("ui", "--no-open", "--workspace", tmp_path / "typo", timeout=60)
    for done, cause in ((busy, f"port {port}: it is in use"), (missing, "no workspace")):
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
        assert cause in done.stderr


def test_stored_markup_is_text_on_every_page(owner, visit):
    owner.write("AGENTS.md", f"{MARKUP}\n")
    owner.jobs("add", name=MARKUP, prompt=MARKUP, schedule="every 1d", check_output=f"{MARKUP}|.")
    owner.jobs("run", name=MARKUP)
    for work in owner.send(Tick, sender="system").work:
        owner.send(WorkResult, work=work.id, output=MARKUP, sender="system")
    owner.say(f"Write a page about {MARKUP}", MARKUP)
    owner.call("write", MARKUP, path="AGENTS.md", content=f"{MARKUP}\n{MARKUP}!\n")
    owner.call(command=f"git reset --hard # {MARKUP}", session=MARKUP)
    owner.reply(MARKUP, MARKUP)
    owner.say(f"Remember that I prefer {MARKUP} for headings.", MARKUP, project=MARKUP)
    page, showing = visit(), set()
    for kind in walk(page, each_kind=10):
        assert page.locator("script, [onerror], main img").count() == 0, kind
        showing |= {kind} if MARKUP in text(page) else set()
    assert showing >= {*PAGES, "/memory/id", "/forget/id", "/turns/id", "/jobs/id"}

    go(page, "/memory")
    follow(page, "I prefer")
    assert MARKUP in page.get_by_label("Edit").input_value()
    page.get_by_role("button", name="Save").click()
    assert "nothing changed" in outcome(page)
    response = go(page, f"/memory?q={MARKUP}")
    assert page.get_by_role("searchbox").input_value() == MARKUP
    assert response.headers["content-security-policy"].startswith("default-src 'none'; style-src 'self';")
    assert response.headers["cache-control"] == "no-store"
