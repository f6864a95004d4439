"""Turns every failure into `{"error": "The cause. The remedy."}`."""

from collections.abc import Mapping

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from quinductor_core.errors import QuinductorError, TooLargeError

SEE_DOCS = "See /docs for the routes and their fields."


class StoppedError(QuinductorError):
    """Work that was ended because the server is stopping, or because its caller left."""


class UnknownLanguageError(QuinductorError):
    """A text in a language that has no pack here."""

    def __init__(self, message: str, code: str | None) -> None:
        super().__init__(message)
        self.code = code


def failure(status: int, message: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    """Make an error's response. The message may quote input that UTF-8 cannot hold."""
    return JSONResponse({"error": message.encode(errors="replace").decode()}, status, headers)


async def _refused(_: Request, error: QuinductorError) -> JSONResponse:
    status = 413 if isinstance(error, TooLargeError) else 503 if isinstance(error, StoppedError) else 400
    return failure(status, str(error))


async def _malformed(_: Request, error: RequestValidationError) -> JSONResponse:
    first = error.errors()[0]
    place = ".".join(map(str, first["loc"][1:]))
    if first["type"] == "json_invalid":
        return failure(400, f"The body is not valid JSON at character {place}: {first['ctx']['error']}. Correct it.")
    if not place and first["type"] != "value_error":
        return failure(400, "The body is not a JSON object. Send one, with the header Content-Type: application/json.")
    problem = first["msg"].removeprefix("Value error, ").rstrip(".")
    return failure(400, f"Wrong request: {f'{place}: ' if place else ''}{problem}. {SEE_DOCS}")


async def _unrouted(request: Request, error: HTTPException) -> JSONResponse:
    message = f"{error.detail}: {request.method} {request.scope['path']}. {SEE_DOCS}"
    return failure(error.status_code, message, error.headers)


async def _crashed(_: Request, error: Exception) -> JSONResponse:
    remedy = "The terminal that runs `quinductor serve` has the details. Try again, and report it if it recurs."
    return failure(500, f"Quinductor failed with {type(error).__name__}. {remedy}")


def report_failures(app: FastAPI) -> None:
    """Install the handlers."""
    app.exception_handler(QuinductorError)(_refused)
    app.exception_handler(RequestValidationError)(_malformed)
    app.exception_handler(HTTPException)(_unrouted)
    app.exception_handler(Exception)(_crashed)
