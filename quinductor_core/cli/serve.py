"""`quinductor serve`."""

from contextlib import suppress
from importlib.util import find_spec
from typing import Annotated

from typer import Option

from quinductor_core.cli.console import say
from quinductor_core.errors import QuinductorError, UsageError
from quinductor_core.installing import install_command


def serve_command(
    host: Annotated[str, Option(metavar="H", help="The address to listen on. 0.0.0.0 is all of them.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="The port. 0 takes any free one.")] = 8000,
) -> None:
    """Run the web page for teachers, and the JSON API."""
    if not host.strip():
        raise UsageError("--host is empty. Give an address, or leave it out.")
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise QuinductorError(f"`serve` needs the extra 'web'. Run: {install_command(extra='web')}")
    from quinductor_core import config
    from quinductor_core.web.guards import is_local
    from quinductor_core.web.running import address_of, listen, server_for

    # A wrong setting stops the command, rather than each request.
    config.resolve()
    with listen(host, port) as listener, suppress(KeyboardInterrupt):
        server = server_for(host)
        if not is_local(listener.getsockname()[0]):
            say("Warning: anyone who can reach this computer can use the server. It has no password and no encryption.")
        say(f"Quinductor is at {address_of(listener)} and its API at /docs. Press Ctrl+C to stop it.")
        server.run([listener])
