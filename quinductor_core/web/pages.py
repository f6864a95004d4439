"""The page, its files, and the API's reference. Nothing in them comes from another host."""

import re
from hashlib import sha256
from pathlib import Path
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Template

FOLDER = Path(__file__).parent
STATIC = {path.relative_to(FOLDER / "static").as_posix(): path for path in (FOLDER / "static").rglob("*.*")}
# The system's own table may call a script plain text, which a browser then refuses to run.
MEDIA_TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml"}

# These routes are async, so that they need no worker thread, which questions in the making may all hold.
router = APIRouter(include_in_schema=False)


def _edition() -> str:
    """Name the files as they are now, so that a browser can keep them and never mixes old ones with new."""
    return sha256(b"".join(STATIC[name].read_bytes() for name in sorted(STATIC))).hexdigest()[:12]


@router.get("/static/{name:path}")
async def static(name: str) -> Response:
    """Give one of the page's files. Under the name of an edition, it may be cached."""
    edition = re.match(r"[0-9a-f]{12}/", name)
    if (path := STATIC.get(name[edition.end() :] if edition else name)) is None:
        raise HTTPException(404)
    headers = {"Cache-Control": "max-age=31536000, immutable"} if edition else None
    return Response(path.read_bytes(), media_type=MEDIA_TYPES.get(path.suffix), headers=headers)


@router.api_route("/", methods=["GET", "HEAD"])
async def page() -> HTMLResponse:
    """Give the teachers' page."""
    return HTMLResponse(STATIC["index.html"].read_text(encoding="utf-8").replace('"static/', f'"static/{_edition()}/'))


def _type_name(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        return str(schema["$ref"]).rpartition("/")[2]
    if "anyOf" in schema:
        return " or ".join(map(_type_name, schema["anyOf"]))
    if "prefixItems" in schema:
        return f"[{', '.join(map(_type_name, schema['prefixItems']))}]"
    if "items" in schema:
        return f"list of {_type_name(schema['items'])}"
    if "enum" in schema:
        return " or ".join(f'"{value}"' for value in schema["enum"])
    bounds = f" from {schema['minimum']:g} to {schema['maximum']:g}" if {"minimum", "maximum"} <= set(schema) else ""
    return "the file's bytes" if schema.get("format") == "binary" else f"{schema['type']}{bounds}"


@router.get("/docs")
async def reference(request: Request) -> HTMLResponse:
    """Give the OpenAPI description as a page."""
    template = Template((FOLDER / "reference.html").read_text(encoding="utf-8"), autoescape=True)
    return HTMLResponse(template.render(api=request.app.openapi(), type_name=_type_name))
