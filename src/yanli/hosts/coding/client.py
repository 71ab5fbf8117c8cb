"""The hook: it hands a payload to the resident process, and prints the answer.

A host starts it several times a turn, so it imports nothing that Python has not loaded already.
"""

import _socket  # `socket` itself takes a third as long as starting Python
import os
import sys

LARGEST = 32 * 2**20
SOCKET, PORT_FILE = "hook.sock", "port"
_PATIENCE = 10  # seconds, after which this process answers by itself


def release() -> str:
    """Differs after an upgrade, and between installations.

    Every install makes this folder anew. A file would not do: uv links one that has not changed from its cache.
    """
    status = os.stat(os.path.join(os.path.dirname(__file__), "..", "..", "data"))
    return f"{__file__}:{status.st_mtime_ns}:{status.st_ino}"


def run_folder() -> str:
    """Only this user may enter it, which is what keeps others from the resident process."""
    config = os.environ.get("YANLI_CONFIG")
    if not config and sys.platform == "linux":
        config = os.path.join(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "yanli")
    if not config:
        from yanli.settings import config_folder

        config = str(config_folder())
    return os.path.join(config, "run")


def signs() -> dict[str, str]:
    """The variables that may show who started the host. Of a key or a token, only that it is set."""
    shown = ("ENTRYPOINT", "ATTENDED", "ORIGINATOR_OVERRIDE", "_HOST", "_SPEAKER")
    return {
        name: " ".join(value.split())[:100] if name.endswith(shown) else "1"
        for name, value in os.environ.items()
        if value and name.startswith(("CLAUDE", "CODEX", "CODEBUDDY", "OPENCLAW", "YANLI")) and name.isidentifier()
    }


def run(host: str, workspace: str | None, config: str | None, models: str | None) -> int:
    """Returns the exit status."""
    for name, given in (("YANLI_WORKSPACE", workspace), ("YANLI_CONFIG", config), ("YANLI_MODELS", models)):
        if folder := given or os.environ.get(name):
            os.environ[name] = os.path.abspath(os.path.expanduser(folder))
    call = [
        host,
        os.environ.get("YANLI_WORKSPACE", ""),
        os.environ.get("CODEBUDDY_PROJECT_DIR") or os.environ.get("CLAUDE_PROJECT_DIR", ""),
        "\n".join([f"pid={os.getpid()}", *(f"{name}={value}" for name, value in signs().items())]),
        os.urandom(8).hex(),  # with which a turn is stored once, though both processes handle it
    ]
    payload = sys.stdin.buffer.read(LARGEST + 1)
    answer = ask(release(), call, payload)
    if not answer[:1].isdigit():  # on Windows, another program may have the port of a resident that was killed
        from yanli.hosts.coding import resident

        answer = resident.stand_in(call, payload)
    (sys.stdout if answer.startswith(b"0") else sys.stderr).buffer.write(answer[1:])
    return int(answer[:1])


def ask(release: str, call: list[str], payload: bytes) -> bytes:
    """The exit status as one digit, then the text. Empty if no resident process of this release answers."""
    try:
        os.chdir(run_folder())  # a socket's whole path may be too long for the system
        connection, token = _connect()
        try:
            header = "\0".join([token, release, *call, str(len(payload)), ""])
            connection.sendall(header.encode(errors="surrogatepass") + payload)
            connection.shutdown(_socket.SHUT_WR)
            return b"".join(iter(lambda: connection.recv(65536), b""))
        finally:
            connection.close()
    except (OSError, ValueError):
        return b""


def _connect() -> tuple[_socket.socket, str]:
    address: str | tuple[str, int]
    if hasattr(_socket, "AF_UNIX"):
        connection, address, token = _socket.socket(_socket.AF_UNIX), SOCKET, ""
    else:  # Windows: anyone may reach a port, but only this user can read the token
        with open(PORT_FILE, encoding="ascii") as file:
            port, token = file.read().split()
        connection, address = _socket.socket(), ("127.0.0.1", int(port))
    connection.settimeout(_PATIENCE)
    connection.connect(address)
    return connection, token
