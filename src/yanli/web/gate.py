"""Who may use the page: a browser on this machine that was given the address, acting from the page itself."""

import secrets

from starlette.requests import Request
from starlette.responses import Response

LOOPBACK = "127.0.0.1"
_COOKIE = "yanli-session"
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",  # what is forgotten must not live on in the browser's cache
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # under no-referrer, a form's Origin is "null"
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class Gate:
    """Its secrets are in memory only, and end with the process."""

    def __init__(self, port: int) -> None:
        self._hosts = [name if port == 80 else f"{name}:{port}" for name in (LOOPBACK, "localhost")]
        # A browser sends a cookie to every port of a host, the agent's own servers included, but only under its path.
        self.root = f"/{secrets.token_hex(8)}"
        self._token, self._session = secrets.token_urlsafe(24), secrets.token_urlsafe(24)
        self._single_use = ""
        self.address = f"http://{self._hosts[0]}/?token={self._token}"

    def address_for_one_use(self) -> str:
        """For starting a browser, whose command line any process can read."""
        self._single_use = secrets.token_urlsafe(24)
        return self.address.replace(self._token, self._single_use)

    def is_foreign(self, request: Request) -> bool:
        """Another site's request, or one by a name that was pointed at this machine."""
        host, origin = request.headers.get("host"), request.headers.get("origin")
        only_reads = origin is None and request.method in {"GET", "HEAD"}
        return host not in self._hosts or not (only_reads or origin == f"http://{host}")

    def takes(self, token: str) -> bool:
        if _same(token, self._single_use):
            self._single_use = ""
            return True
        return _same(token, self._token)

    def admit(self, response: Response) -> None:
        # Under "strict", an address clicked in another page would lead to a locked one. No GET changes anything.
        response.set_cookie(_COOKIE, self._session, path=self.root, httponly=True, samesite="lax")

    def has_admitted(self, request: Request) -> bool:
        return _same(request.cookies.get(_COOKIE, ""), self._session)


def _same(given: str, secret: str) -> bool:
    return bool(secret) and secrets.compare_digest(given.encode(errors="replace"), secret.encode())
