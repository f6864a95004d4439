"""What stands before the routes: who may call, how much they may send, and what a browser may do with the reply."""

import ipaddress
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from quinductor_core.web.failures import failure
from quinductor_core.web.limits import BODY_BYTES, MEGABYTE

SAFETY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
PAGES = ("/", "/docs")


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def is_local(host: str) -> bool:
    """Tell whether only this computer can reach a server that listens on `host`."""
    address = _address(host)
    return address.is_loopback if address else host.lower() == "localhost"


def _own_names(host: str) -> set[str]:
    machine = socket.gethostname().lower()
    return {"localhost", host.lower()} | (set() if is_local(host) else {machine, f"{machine.split('.')[0]}.local"})


def _host_name(header: str) -> str:
    try:
        return urlsplit(f"//{header}").hostname or ""
    except ValueError:
        return ""


def _is_foreign(scope: Scope, headers: Headers) -> bool:
    """Tell whether a browser sent this for another site. A link to one of the pages is welcome."""
    if scope["method"] == "GET" and scope["path"] in PAGES and headers.get("sec-fetch-dest") == "document":
        return False
    own_origins = (None, *(f"{scheme}://{headers['host']}" for scheme in ("http", "https")))
    own_sites = (None, "none", "same-origin")
    return headers.get("origin") not in own_origins or headers.get("sec-fetch-site") not in own_sites


class OwnSiteOnly:
    """Refuses other sites' requests, and marks every response as for this site alone."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app, self._names = app, _own_names(host)

    def _objection(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        name = _host_name(headers.get("host", ""))
        # Another site can point its own name at this computer, but cannot be served from a bare address of it.
        if name not in self._names and not _address(name):
            return f"This server does not answer to the name '{name}'. Use its IP address, or give --host that name."
        if _is_foreign(scope, headers):
            return "Another site may not call Quinductor from a browser. Use its own page, or call it from a program."
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Handle one request."""

        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(SAFETY_HEADERS)
                MutableHeaders(scope=message).setdefault("Cache-Control", "no-store")
            await send(message)

        objection = self._objection(scope)
        await (failure(403, objection) if objection else self._app)(scope, receive, send_marked)


class BoundedBody:
    """Takes in a whole body before the routes see it, and refuses it as soon as it proves too large."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Handle one request."""
        declared = int(Headers(scope=scope).get("content-length", 0))
        body, more = bytearray(), True
        while more and max(declared, len(body)) <= BODY_BYTES:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            more = message.get("more_body", False)
        if max(declared, len(body)) > BODY_BYTES:
            refusal = f"The request is larger than the limit of {BODY_BYTES // MEGABYTE} MB. Send it in smaller parts."
            await failure(413, refusal)(scope, receive, send)
            return
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        await self._app(scope, replay, send)
