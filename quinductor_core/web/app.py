"""The API's routes, and the application that holds them."""

import json
from collections.abc import Callable
from threading import Lock
from typing import Annotated, Any

from anyio import to_thread
from fastapi import APIRouter, FastAPI, Query, Request, Response

from quinductor_core import __version__
from quinductor_core.errors import UsageError, suggest
from quinductor_core.exporters.export import file_of, quiz_of
from quinductor_core.exporters.exporter import BulkExporter
from quinductor_core.items.pair import QUESTION
from quinductor_core.plugins import registry
from quinductor_core.web import limits, page_routes, pages, schemas
from quinductor_core.web.failures import report_failures
from quinductor_core.web.guards import BoundedBody, OwnSiteOnly
from quinductor_core.web.questioner import Questioner
from quinductor_core.web.uploads import read_upload
from quinductor_core.web.waiting import while_wanted

# Clients limit the size of a header.
MOST_NOTES = 20
FILE: dict[str, Any] = {"content": {"*/*": {"schema": {"type": "string", "format": "binary"}}}}

api = APIRouter(
    prefix="/api",
    responses={"4XX": {"model": schemas.Failure, "description": "The request was refused."}},
    generate_unique_id_function=lambda route: route.name,
)
# A plugin's exporter need not be safe to share between threads.
_exporting = Lock()


@api.get("/info")
async def info() -> schemas.Info:
    """List the installed languages, the export formats, the kinds of item and the size limits."""
    return schemas.Info(
        version=__version__,
        languages=[
            schemas.Language.model_validate(pack.manifest, from_attributes=True) for pack in registry().languages()
        ],
        formats=[
            schemas.Format(name=name, extension=next(iter(exporter.extensions), ""), media_type=exporter.media_type)
            for name, exporter in registry().exporters().items()
            if not isinstance(exporter, BulkExporter)
        ],
        types=[QUESTION, *registry().item_type_names()],
        limits=schemas.Limits(
            body_bytes=limits.BODY_BYTES,
            unpacked_bytes=limits.UNPACKED_BYTES,
            file_characters=limits.FILE_CHARACTERS,
            file_documents=limits.FILE_DOCUMENTS,
            text_characters=limits.TEXT_CHARACTERS,
        ),
    )


@api.post("/read", openapi_extra={"requestBody": FILE | {"required": True}})
async def read(
    request: Request,
    name: Annotated[str, Query(min_length=1, max_length=255, description="The file's name, with its extension.")],
) -> schemas.Reading:
    """Take the text out of a file in any format that `quinductor generate` reads. The body is the file itself."""
    if request.headers.get("content-type", "").startswith("multipart/"):
        raise UsageError("The file came in a form. Send its bytes as the body, as `curl --data-binary @FILE` does.")
    return await to_thread.run_sync(read_upload, await request.body(), name)


@api.post("/generate", name="generate")
def generate_route(request: Request, wanted: schemas.GenerateRequest) -> schemas.Questions:
    """Make questions from a text. Recent texts are parsed only once, so further requests about one are quick."""
    questioner: Questioner = request.app.state.questioner
    return questioner.ask(wanted, while_wanted(request)).worded()


@api.post("/export", name="export", response_class=Response, responses={200: FILE})
def export_route(wanted: schemas.ExportRequest) -> Response:
    """Write pairs as a quiz. The reply is the file, and its header Quinductor-Notes says what the format lacks."""
    exporters = registry().exporters()
    if wanted.format not in exporters:
        raise UsageError(f"Unknown format '{wanted.format}'. {suggest(wanted.format, exporters)}")
    exporter, pairs = exporters[wanted.format], (pair.as_pair() for pair in wanted.pairs)
    quiz = quiz_of(wanted.title, pairs, wanted.seed, passage=wanted.passage)
    with _exporting:
        content = file_of(exporter, quiz)
    headers = {"Content-Disposition": "attachment", "Quinductor-Notes": json.dumps(quiz.notes[:MOST_NOTES])}
    return Response(content, media_type=exporter.media_type, headers=headers)


def create_app(host: str, stopping: Callable[[], bool]) -> OwnSiteOnly:
    """Make the application for a server that listens on `host`. Long work ends once `stopping` is true."""
    app = FastAPI(
        title="Quinductor",
        version=__version__,
        description="Reading-comprehension questions and answers from text.",
        # The library's own pages load their scripts from another host.
        docs_url=None,
        redoc_url=None,
        separate_input_output_schemas=False,
    )
    app.state.questioner, app.state.stopping, app.state.progress = Questioner(), stopping, {}
    app.include_router(api)
    app.include_router(page_routes.router)
    app.include_router(pages.router)
    report_failures(app)
    return OwnSiteOnly(BoundedBody(app), host)
