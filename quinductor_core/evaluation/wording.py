"""A pack's `survey.toml`: the questionnaire in the pack's language. docs/evaluation.md describes each field."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints, field_validator

from quinductor_core.errors import QuinductorError
from quinductor_core.evaluation.ratings import CRITERIA
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.storage.schemas import Strict, read_versioned

FILE = "survey.toml"
FORMAT = 1

Line = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class PageLabels(Strict):
    """The page's short texts."""

    judge: Line
    start: Line
    sentence: Line
    question: Line
    answer: Line
    disagree: Line
    agree: Line
    previous: Line
    next: Line
    rated: Line
    save: Line
    finished: Line


class Wording(Strict):
    """Everything that a judge reads, but for the items."""

    format: Literal[1]
    title: Line
    instructions: Annotated[tuple[Line, ...], Field(min_length=1)]
    labels: PageLabels
    criteria: dict[str, Line]

    @field_validator("criteria")
    @classmethod
    def _all_nine(cls, criteria: dict[str, str]) -> dict[str, str]:
        if wrong := sorted(criteria.keys() ^ CRITERIA.keys()):
            raise ValueError(f"word C1 to C9 and nothing else; check {', '.join(wrong)}")
        return {key: criteria[key] for key in CRITERIA}


def read_wording(pack: LanguagePack) -> Wording:
    """Read a pack's questionnaire."""
    path = pack.folder / FILE
    if not path.exists():
        raise QuinductorError(
            f"The '{pack.code}' pack has no questionnaire. Translate another pack's {FILE}, and save it as {path}."
        )
    return read_versioned(Wording, path, FORMAT)
