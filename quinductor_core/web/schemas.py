"""The API's requests and replies. Their docstrings and descriptions are its OpenAPI reference."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveInt,
    StringConstraints,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from quinductor_core.items.choices import MAX_CHOICES
from quinductor_core.items.pair import Pair, Part, Reference
from quinductor_core.storage.schemas import Strict
from quinductor_core.web.limits import TEXT_CHARACTERS


def _filled(text: str) -> str:
    if not text.strip():
        raise ValueError("it is empty. Give it some text")
    return text


def _one_message(value: object, validate: ValidatorFunctionWrapHandler) -> object:
    try:
        return validate(value)
    except ValidationError:
        raise ValueError("give a phrase of the text, or its start and end, such as [10, 24]") from None


# With any constraint, pydantic also refuses half of a surrogate pair, which JSON can spell and UTF-8 cannot.
Text = Annotated[str, StringConstraints(min_length=0)]
Filled = Annotated[Text, AfterValidator(_filled)]
Score = Annotated[float, Field(ge=0, le=1)]


class _Input(Strict):
    # FastAPI warns at the first request if a body's validator was put off.
    model_config = ConfigDict(defer_build=False)

    @model_validator(mode="before")
    @classmethod
    def _printable_keys(cls, data: object) -> object:
        # The refusal of an unknown key quotes it, which pydantic cannot do with half of a surrogate pair.
        if isinstance(data, dict):
            return {key.encode(errors="replace").decode(): value for key, value in data.items()}
        return data


class Failure(BaseModel):
    """An error. 400 is bad input, 403 another site, 413 a size past its limit, and 503 a stopping server."""

    error: str = Field(description="The cause and the remedy, fit to show to a person.")


class Language(BaseModel):
    """An installed language pack."""

    code: str = Field(description="What `language` takes.")
    name: str
    direction: Literal["ltr", "rtl"]
    experimental: bool = Field(description="True if its quizzes are weak, or have not been measured.")


class Format(BaseModel):
    """An export format."""

    name: str = Field(description="What `format` takes.")
    extension: str = Field(description="Its files' usual ending, with the dot.")
    media_type: str


class Limits(BaseModel):
    """The sizes past which a request gets the status 413."""

    body_bytes: int = Field(description="Of any request.")
    unpacked_bytes: int = Field(description="Of what an archive holds, such as a Word, EPUB or gzip file.")
    file_characters: int = Field(description="Of the text in a file.")
    file_documents: int = Field(description="Of the records in a file.")
    text_characters: int = Field(description="Of a text to make questions from.")


class Info(BaseModel):
    """What this server offers."""

    version: str
    languages: list[Language]
    formats: list[Format]
    types: list[str] = Field(description="The kinds of item.")
    limits: Limits


class Section(BaseModel):
    """A heading. Its section runs to the next heading of the same or a higher level."""

    title: str
    level: int = Field(description="1 is the highest.")
    start: int = Field(description="In the document's `text`, in code points.")


class DocumentText(BaseModel):
    """One document of a file."""

    source: str = Field(description="The file's name, with the record's place if it holds several.")
    text: str = Field(description="Its prose as plain text, ready for /api/generate.")
    sections: list[Section] = Field(description="Its headings, in order.")
    pages: list[int] = Field(description="Where each page or slide starts in `text`, if the file has any.")


class Reading(BaseModel):
    """What a file holds."""

    documents: list[DocumentText] = Field(description="One for most files; one a record for JSON Lines and CSV.")
    warnings: list[str] = Field(description="What may have gone wrong, such as a guessed encoding.")


class GenerateRequest(_Input):
    """A text, and which of its questions are wanted. What is left out comes from the server's settings."""

    text: Text = Field(description=f"Plain text, of at most {TEXT_CHARACTERS:,} characters.")
    language: Text | None = Field(None, description="A pack's code. Without one, the language is detected.")
    max_questions: PositiveInt | None = Field(None, description="At most so many, chosen for quality and variety.")
    min_score: Score | None = Field(None, description="Drop pairs that score less.")
    answer: Annotated[Filled | tuple[int, int] | None, WrapValidator(_one_message)] = Field(
        None, description="A phrase of the text, or its start and end in code points: give the questions it answers."
    )
    choices: Annotated[int, Field(ge=2, le=MAX_CHOICES)] | None = Field(
        None, description="The options of a multiple-choice question, its answer included."
    )
    seed: int = Field(0, description="Another seed may draw other distractors.")
    types: list[Text] | None = Field(None, description="Kinds of item from /api/info, or `mixed`. Else wh-questions.")
    order: Literal["best", "text"] | None = Field(None, description="The order of the items.")


class ReferenceRecord(_Input):
    """A word such as "she", for which a pair has a name."""

    model_config = ConfigDict(title="Reference")

    text: Text = Field(description="The word in the text. It is empty if the text drops it.")
    start: NonNegativeInt
    end: NonNegativeInt
    name: Text = Field(description="What the question or the answer has in its place.")
    referent_start: NonNegativeInt | None = Field(description="Where the referent's own mention starts, if it has one.")
    referent_end: NonNegativeInt | None
    confidence: Score


class PartRecord(_Input):
    """A step of an ordering item or, with its `match`, a pair of a matching item."""

    model_config = ConfigDict(title="Part")

    text: Filled
    match: Text = ""


class PairRecord(_Input):
    """A question and its answer. /api/generate gives every field, and /api/export needs only the first two."""

    # Its name in the OpenAPI reference, which generated clients depend on.
    __qualname__ = "Pair"
    model_config = ConfigDict(title="Pair")

    question: Filled
    answer: Filled
    sentence: Text = Field("", description="The sentence that is asked about.")
    score: Score = Field(1, description="From 0 to 1. Higher is better.")
    language: Text = Field("", description="The pack's code. It sets an export's writing direction.")
    template: Text = Field("", description="The template that made the pair.")
    source: Text | None = Field(None, description="Where the text came from.")
    answer_start: NonNegativeInt = Field(0, description="Where the answer starts in the text, in code points.")
    answer_end: NonNegativeInt = Field(0, description="Where it ends.")
    page: PositiveInt | None = Field(None, description="The answer's page, if the text has pages.")
    distractors: tuple[Text, ...] = Field((), description="Wrong answers. With none, the question is an open one.")
    references: tuple[ReferenceRecord, ...] = Field((), description="The references that were replaced.")
    type: Text = Field("question", description="The kind of item.")
    worth: Score | None = Field(None, description="The chance that a teacher keeps it.")
    accepted: tuple[Text, ...] = Field((), description="The right wordings of the answer.")
    parts: tuple[PartRecord, ...] = Field((), description="A matching or ordering item's parts.")

    def as_pair(self) -> Pair:
        """Give the pair that this is the record of."""
        references = tuple(Reference(**dict(one)) for one in self.references)
        return replace(Pair(**dict(self)), references=references, parts=tuple(Part(**dict(one)) for one in self.parts))


class Questions(BaseModel):
    """A text's questions."""

    language: str = Field(description="The code of the pack that was used.")
    pairs: list[PairRecord] = Field(description="Best first, unless `order` is given. It may be empty.")
    warnings: list[str] = Field(description="What may have gone wrong, such as an unsure guess at the language.")


class ExportRequest(_Input):
    """A quiz to write out."""

    format: Text = Field(description="A format's name from /api/info.")
    pairs: list[PairRecord] = Field(min_length=1, description="In the quiz's order.")
    title: Text = Field("Quiz", description="The quiz's name.")
    seed: int = Field(0, description="Settles the order of each question's options.")
    passage: Text = Field("", description="The text that the pairs' offsets point into, for formats that show it.")
