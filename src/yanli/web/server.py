"""Listening on loopback, and on nothing else."""

import socket

import uvicorn
from starlette.types import ASGIApp

from yanli.errors import YanliError
from yanli.web.gate import LOOPBACK
from yanli.wording import tell


def listen(port: int) -> socket.socket:
    """Once this returns, a browser's request waits for `serve` and is not refused."""
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise YanliError("bad_port", tell("web_bad_port", port=port)) from error


def serve(app: ASGIApp, listener: socket.socket) -> None:
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,  # it would hold the token, and what the owner searched for
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    uvicorn.Server(config).run([listener])
