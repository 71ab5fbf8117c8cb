"""A host with a fake clock, the `yanli` command, and a real bridge process."""

import io
import json
import logging
import os
import shutil
import subprocess
import sys
from contextlib import chdir, closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest.mock import patch

import apsw

from yanli import (
    Compaction,
    Delivered,
    Forget,
    Jobs,
    Message,
    Ready,
    Reply,
    Search,
    Tick,
    ToolCall,
    ToolResult,
    WorkResult,
    Yanli,
    wording,
)
from yanli.models import catalog

OWNER = {"sender": "owner", "audience": "private"}
START = datetime(2027, 3, 9, 9, tzinfo=UTC)  # a Tuesday
ROOT = Path(__file__).parent.parent
KEPT = {"PATH", "SYSTEMROOT", "YANLI_TEST_MODELS", "YANLI_TEST_EVERYTHING", "PYTEST_CURRENT_TEST"}
# Noted before any test empties the environment.
HUB_VARIABLES = {
    name: value
    for name, value in os.environ.items()
    if name in KEPT or name.startswith(("HF_", "SSL_CERT_")) or name.lower().endswith("_proxy")
}
FETCH = """
import pathlib, sys
from yanli import YanliError
from yanli.models import catalog, fetch
try:
    fetch.install(catalog.EMBEDDER, pathlib.Path(sys.argv[1]), progress=False)
except YanliError as error:
    sys.exit(error.message)
"""


def fetch_models():
    """The folder with the models, downloaded once. Raises ConnectionError if the hub is out of reach."""
    folder = Path(os.environ.get("YANLI_TEST_MODELS") or ROOT / ".cache/models").absolute()
    if not catalog.is_installed(catalog.EMBEDDER, folder):
        # In a process of its own, since each test's environment is bare.
        command = [sys.executable, "-X", "utf8", "-c", FETCH, folder]
        done = subprocess.run(command, env=HUB_VARIABLES, capture_output=True, encoding="utf-8")
        if done.returncode:
            raise (RuntimeError if "Traceback" in done.stderr else ConnectionError)(done.stderr.strip())
    return folder


def memory_disk():
    """A folder where flushing costs nothing, if this computer has one that is roomy and lets programs run."""
    folder = Path("/dev/shm")
    usable = os.access(folder, os.W_OK) and not os.statvfs(folder).f_flag & os.ST_NOEXEC
    return folder if usable and shutil.disk_usage(folder).free > 4 * 2**30 else None


class Agent:
    """Speaks as the owner, in private, unless told otherwise. Each event takes a minute."""

    def __init__(self, workspace):
        self.workspace, self.now = workspace, START
        self.restart()

    def restart(self):
        if hasattr(self, "yanli"):
            self.yanli.close()
        self.yanli = Yanli(self.workspace)
        self.send(Ready)

    def wait(self, **time):
        self.now += timedelta(**time)

    def send(self, kind, /, *text, **fields):
        self.wait(minutes=1)
        return self.yanli.handle(kind(*text, **{"at": self.now} | OWNER | fields))

    def say(self, text, session="a", context_used=0.1, **fields):
        return self.send(Message, text, session=session, context_used=context_used, **fields)

    def reply(self, text, session="a", **fields):
        return self.send(Reply, text, session=session, **fields)

    def compact(self, session="a"):
        self.send(Compaction, session=session)

    def tick(self):
        self.wait(hours=1)
        return self.send(Tick, sender="system", takes_completions=False)

    def beat(self, hours=24, every=30, output="HEARTBEAT_OK", ok=True, confirm=True):
        """Tick for a while as a host does. Returns the notices and the work, each with its time."""
        notices, work = [], []
        for _ in range(int(hours * 60 / every)):
            self.wait(minutes=every)
            now = {"at": self.now, "sender": "system"}
            answer = self.yanli.handle(Tick(takes_completions=False, **now))
            notices += [(self.now, each) for each in answer.notices]
            work += [(self.now, each) for each in answer.work]
            if answer.notices and confirm:
                self.yanli.handle(Delivered(notices=tuple(each.id for each in answer.notices), **now))
            for each in answer.work:
                said = output(each) if callable(output) else output
                self.yanli.handle(WorkResult(work=each.id, ok=ok, output=said, tokens=1000, **now))
        return notices, work

    def call(self, tool="shell", session="a", **input):
        return self.send(ToolCall, tool=tool, input=input, call=str(self.now), session=session)

    def use(self, command=None, ok=True, output="", tool="shell", session="a", **input):
        """A call that is allowed, and its result."""
        call = str(self.now)
        input |= {"command": command} if command else {}
        assert self.send(ToolCall, tool=tool, input=input, call=call, session=session).verdict == "allow"
        return self.send(ToolResult, call=call, ok=ok, output=output, session=session)

    def jobs(self, action="list", **fields):
        return self.send(Jobs, action, **fields)

    def forget(self, text=None, **fields):
        return self.send(Forget, text, **fields)

    def search(self, query, **fields):
        return [hit.text for hit in self.send(Search, query, **fields).hits]

    def why(self, words):
        return json.loads(yanli("why", words, "--json", "--workspace", self.workspace).stdout)

    def read(self, name):
        path = self.workspace / name
        return path.read_text(encoding="utf-8") if path.exists() else ""

    def write(self, name, text):
        (self.workspace / name).parent.mkdir(parents=True, exist_ok=True)
        (self.workspace / name).write_text(text, encoding="utf-8", newline="")

    def edit(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new))

    def delete_line(self, name, holding):
        self.write(name, "".join(line for line in self.read(name).splitlines(True) if holding not in line))

    def finish_upkeep(self):
        """An event waits only a moment for the erasing and ageing that it has started."""
        self.yanli._workspace.upkeep.wait()

    def files_holding(self, text):
        found = (path for path in self.workspace.rglob("*") if path.is_file())
        return sorted(path.name for path in found if text.encode().lower() in read_unlocked(path).lower())


@contextmanager
def locked(agent):
    with closing(apsw.Connection(str(agent.workspace / ".yanli/journal.sqlite"))) as rival:
        rival.execute("BEGIN IMMEDIATE")
        yield


def read_unlocked(path):
    """Closing a file drops this process's POSIX locks on it, so SQLite's files are read by another process."""
    if ".sqlite" not in path.name:
        return path.read_bytes()
    script = "import sys; sys.stdout.buffer.write(open(sys.argv[1], 'rb').read())"
    return subprocess.run([sys.executable, "-S", "-c", script, path], capture_output=True, check=True).stdout


def yanli(*arguments, cwd=".", input="", **options):
    """Runs the command in this process, which saves a second. An option such as `env` gets it a process of its own.

    Here `setup` leaves out its live check, which starts two more.
    """
    if options:
        return yanli_process(*arguments, cwd=cwd, input=input, **options)
    from yanli.cli import main

    command, language, status = ["yanli", *map(str, arguments)], wording.spoken(), 0
    stdin, stdout, stderr = (io.TextIOWrapper(io.BytesIO(each), "utf-8") for each in (input.encode(), b"", b""))
    with (
        patch.multiple(sys, argv=command, stdin=stdin, stdout=stdout, stderr=stderr),
        patch.object(logging.root, "handlers", []),
        patch("yanli.cli.live_check.run"),
        chdir(cwd),
    ):
        try:
            main.run()
        except SystemExit as ended:
            status = ended.code or 0
            if isinstance(status, str):
                print(status, file=stderr)
                status = 1
        finally:
            wording.speak(language)
    for stream in (stdout, stderr):
        stream.seek(0)
    return subprocess.CompletedProcess(command, status, stdout.read(), stderr.read())


def yanli_process(*arguments, input="", **options):
    command = [sys.executable, "-m", "yanli", *map(str, arguments)]
    return subprocess.run(command, input=input, capture_output=True, encoding="utf-8", **options)


class Bridge:
    def __init__(self, workspace, *arguments, **options):
        command = [sys.executable, "-m", "yanli", "bridge", "--workspace", str(workspace), *arguments]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        with suppress(BrokenPipeError), self.process:
            pass

    def write(self, line):
        self.process.stdin.write((line if isinstance(line, bytes) else json.dumps(line).encode()) + b"\n")
        self.process.stdin.flush()

    def read(self):
        return json.loads(self.process.stdout.readline())

    def ask(self, line):
        self.write(line)
        return self.read()

    def say(self, text, **fields):
        return self.ask({"event": "message", "text": text} | OWNER | fields)


def git(folder, *arguments, check=True):
    who = ["-c", "user.name=t", "-c", "user.email=t@example.invalid", "-c", "init.defaultBranch=main"]
    command = ["git", *who, "-c", "protocol.file.allow=always", *map(str, arguments)]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=check)
