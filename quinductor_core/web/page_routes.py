"""What only the page asks for. These routes are no part of the API, and change with the page."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import JSONResponse

from quinductor_core.installing import install_command
from quinductor_core.languages import has_own_distribution
from quinductor_core.packs.words import own_words, words_of
from quinductor_core.plugins import registry
from quinductor_core.web.failures import UnknownLanguageError
from quinductor_core.web.questioner import Questioner
from quinductor_core.web.schemas import GenerateRequest, PairRecord, Text
from quinductor_core.web.waiting import while_wanted

router = APIRouter(prefix="/page", include_in_schema=False)


class ItemsRequest(GenerateRequest):
    """Items to add to a quiz, as `ranking.request.Request` describes them. `task` names the work, for its progress."""

    beside: tuple[PairRecord, ...] = ()
    without: tuple[PairRecord, ...] = ()
    about: tuple[int, int] | None = None
    task: Text = ""


class DistractorsRequest(GenerateRequest):
    """An item whose answer the teacher has changed."""

    pair: PairRecord


@router.get("/words")
async def page_words(language: Annotated[list[str], Query(default_factory=list)]) -> dict[str, Any]:
    """Give the page's words in the first wanted language that has them, and each pack's name and items' words."""
    packs = {pack.code.lower(): pack for pack in registry().languages() if own_words(pack, "page")}
    wanted = (code for tag in language for code in (tag.lower(), tag.lower().partition("-")[0]))
    pack = next((packs[code] for code in wanted if code in packs), registry().language(None))
    return {
        "code": pack.code,
        "direction": pack.manifest.direction,
        "words": words_of(pack, "page"),
        "spoken": {one.code: own_words(one, "page").get("language_name", one.name) for one in packs.values()},
        "items": {one.code: words_of(one, "items") for one in registry().languages()},
    }


@router.post("/items")
def page_items(request: Request, wanted: ItemsRequest) -> Response:
    """Make items that go with those that a quiz has."""
    questioner: Questioner = request.app.state.questioner
    tasks: dict[str, float] = request.app.state.progress
    progress = while_wanted(request, lambda done, total: tasks.update({wanted.task: done / total}))
    beside, without = ([one.as_pair() for one in records] for records in (wanted.beside, wanted.without))
    try:
        asked = questioner.ask(wanted, progress, beside=beside, without=without, about=wanted.about)
    except UnknownLanguageError as error:
        command = install_command(pack=error.code) if has_own_distribution(error.code or "") else None
        return JSONResponse({"error": str(error), "language": error.code, "command": command}, 400)
    finally:
        tasks.pop(wanted.task, None)
    return JSONResponse(asked._asdict() | {"pairs": [one.model_dump(mode="json") for one in asked.pairs]})


@router.get("/progress")
async def page_progress(request: Request, task: str) -> float:
    """Give the share of a task's sentences that have been read."""
    return float(request.app.state.progress.get(task, 0))


@router.post("/distractors")
def page_distractors(request: Request, wanted: DistractorsRequest) -> tuple[str, ...]:
    """Give new wrong answers, or none."""
    questioner: Questioner = request.app.state.questioner
    return questioner.distractors(wanted, while_wanted(request), wanted.pair.as_pair())
