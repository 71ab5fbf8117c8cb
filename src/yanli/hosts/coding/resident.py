"""The one process that answers every hook. It starts on demand, and ends when idle or out of date."""

import _socket
import hmac
import logging
import os
import re
import secrets
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from yanli.hosts.coding import client

IDLE_SECONDS = 30 * 60
_FIELDS = 8  # before the payload: token, release, the five of the call, and the payload's size


def stand_in(call: list[str], payload: bytes) -> bytes:
    """In the hook's own process: start a resident for next time, and answer this once on keywords."""
    if re.search(rb'"hook_event_name"\s*:\s*"SessionEnd"', payload[:4096]):
        return b"0"  # the last resident read what was due before it left, and the host is waiting to quit
    with suppress(OSError):  # where it cannot start, every hook takes this slower way
        start()
    os.environ["YANLI_MODELS"] = os.devnull  # they take seconds to load
    from yanli.hosts.coding.adapter import Adapter

    adapter = Adapter()
    try:
        return adapter.answer(call, payload)
    finally:
        adapter.close()


def start() -> None:
    folder = Path(client.run_folder())
    folder.mkdir(parents=True, exist_ok=True)
    folder.chmod(0o700)
    # It must hold none of the host's pipes, or the host would wait for it.
    subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        cwd=folder,
        env={name: value for name, value in os.environ.items() if name != "YANLI_WORKSPACE"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0) | getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def stop() -> None:
    """It ends on hearing from any release but its own."""
    here = Path.cwd()
    client.ask("", [""] * 5, b"")
    os.chdir(here)


class Resident:
    """Works in the run folder. Whoever holds the lock there owns the address."""

    def __init__(self) -> None:
        self._release = client.release()
        self._lock = FileLock("lock", thread_local=False)
        self._lock.acquire(timeout=0)
        self._retiring = threading.Lock()
        self._token = ""
        if hasattr(_socket, "AF_UNIX"):
            self._address = Path(client.SOCKET)
            self._address.unlink(missing_ok=True)
            self._listener = socket.create_server(client.SOCKET, family=socket.AF_UNIX, backlog=128)
        else:
            self._address, self._token = Path(client.PORT_FILE), secrets.token_hex(16)
            self._listener = socket.create_server(("127.0.0.1", 0), backlog=128)
            self._address.write_text(f"{self._listener.getsockname()[1]} {self._token}", encoding="ascii")
        self._address.chmod(0o600)
        logging.basicConfig(filename="resident.log", filemode="w", encoding="utf-8", format="%(asctime)s %(message)s")
        from yanli.hosts.coding.adapter import Adapter  # only now, so that hooks queue meanwhile
        from yanli.hosts.readings import Readings

        self._adapter = Adapter(Readings())

    def serve(self, idle_seconds: float = IDLE_SECONDS) -> None:
        self._adapter.warm_up()
        self._listener.settimeout(min(1.0, idle_seconds))
        heard, answering = time.monotonic(), list[threading.Thread]()
        while self._lock.is_locked and self._address.exists() and time.monotonic() - heard < idle_seconds:
            answering = [each for each in answering if each.is_alive()]
            try:
                thread = threading.Thread(target=self._answer, args=(self._listener.accept()[0],))
                heard = time.monotonic()
            except TimeoutError:
                if answering or not self._adapter.is_due():
                    continue
                thread = threading.Thread(target=self._adapter.beat)
            answering.append(thread)
            thread.start()
        self._retire()
        self._listener.close()
        for each in answering:
            each.join()
        self._adapter.close()

    def _answer(self, connection: socket.socket) -> None:
        connection.settimeout(10)
        with connection, suppress(OSError, ValueError):  # the host may have killed the hook at any moment
            with connection.makefile("rb") as stream:
                *header, payload = stream.read(client.LARGEST + 65536).split(b"\0", _FIELDS)
            token, release, *call, size = (each.decode(errors="surrogatepass") for each in header)
            if not hmac.compare_digest(token.encode(), self._token.encode()) or int(size) != len(payload):
                return
            if release == self._release:
                connection.sendall(self._adapter.answer(call, payload))
            else:
                self._retire()

    def _retire(self) -> None:
        """Make way for a successor at once. What is under way is finished afterwards."""
        with self._retiring:
            if self._lock.is_locked:
                self._address.unlink(missing_ok=True)
                self._lock.release()


if __name__ == "__main__":
    with suppress(Timeout):  # another has the lock
        Resident().serve()
