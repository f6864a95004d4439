"""Opens the port and runs the server on it."""

import errno
import socket

import uvicorn

from quinductor_core.errors import QuinductorError
from quinductor_core.web.app import create_app

SHUTDOWN_SECONDS = 15


def listen(host: str, port: int) -> socket.socket:
    """Open the port, so that a failure is told before anything else starts."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:  # A name that cannot be encoded is a TypeError.
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            problem = f"Port {port} is in use, perhaps by another `quinductor serve`. Stop it, or give another --port."
        elif number == errno.EACCES:
            problem = f"You may not listen on port {port}. Give a --port above 1023."
        else:
            problem = f"'{host}' is no address or name of this computer. Correct --host, or leave it out."
        raise QuinductorError(problem) from None


def address_of(listener: socket.socket) -> str:
    """Give the URL that a browser on this computer opens."""
    host, port, *_ = listener.getsockname()
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def server_for(host: str) -> uvicorn.Server:
    """Make the server, to be run on a socket from `listen`. It logs no request, since a URL may name a user's file."""
    server: uvicorn.Server = uvicorn.Server(
        uvicorn.Config(
            create_app(host, lambda: server.should_exit),
            log_level="warning",
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        )
    )
    return server
