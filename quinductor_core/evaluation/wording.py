"""A pack's `survey.toml`: the questionnaire in the pack's language. docs/evaluation.md describes each field."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints, field_validator

from quinductor_core.errors import QuinductorError
from quinductor_core.evaluation.ratings import CRITERIA
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.validation import Strict, read_versioned

FILE = "survey.toml"
FORMAT = 1

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Labels(Strict):
    """The page's short texts."""

    judge: Text
    start: Text
    sentence: Text
    question: Text
    answer: Text
    disagree: Text
    agree: Text
    previous: Text
    next: Text
    rated: Text
    save: Text
    finished: Text


class Wording(Strict):
    """Everything that a judge reads, but for the items."""

    format: Literal[1]
    title: Text
    instructions: Annotated[tuple[Text, ...], Field(min_length=1)]
    labels: Labels
    criteria: dict[str, Text]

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
