"""Follows long work, and ends it when nobody waits for it."""

from anyio import from_thread
from fastapi import Request

from quinductor_core.parsing.text_parser import Progress
from quinductor_core.web.failures import StoppedError


def while_wanted(request: Request, report: Progress | None = None) -> Progress:
    """Give a progress callback that ends the work once its caller has gone, or the server is stopping."""

    def check(done: int, total: int) -> None:
        if done < total and (request.app.state.stopping() or from_thread.run(request.is_disconnected)):
            raise StoppedError("Quinductor was stopped before it finished. Start `quinductor serve`, and try again.")
        if report:
            report(done, total)

    return check
