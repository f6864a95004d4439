"""A pack's `manifest.toml`: all that core knows about a language. docs/packs.md describes each field."""

import re
from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from quinductor_core.config import ParserPackage
from quinductor_core.documents.conventions import Conventions, Cues, check_cues
from quinductor_core.storage.schemas import Strict, Substitution

FORMAT = 1
CODE = r"[a-z]{2,3}(-[a-z0-9]+)*"

Preprocessing = tuple[Literal["lowercase", "remove_punctuation", "remove_diacritics"], ...]
Runs = tuple[tuple[PositiveInt, PositiveInt], ...]


class Punctuation(Strict):
    """How sentences and questions are written."""

    question_mark: Annotated[str, Field(min_length=1)] = "?"
    question_opener: str = ""
    sentence_ends: Annotated[str, Field(min_length=1)] = ".!?…"
    word_separator: str = " "
    end_marks: bool = True

    @property
    def question_end(self) -> str:
        """What is written after a question's last word."""
        return self.question_mark if self.end_marks else ""


class SegmenterChoice(Strict):
    """The segmenter, and the language's data for it."""

    name: str = "simple"
    model: str | None = None
    abbreviations: tuple[str, ...] = ()
    final_abbreviations: tuple[str, ...] = ()
    sentence_starters: tuple[str, ...] = ()
    ordinal_stops: bool = False
    run_ons: tuple[re.Pattern[str], ...] = ()
    whole_words: bool = False
    elisions: bool = False


class ParserChoice(Strict):
    """The parser to use unless the settings name another, and any weights that the pack carries for it.

    `packages` names, by parser, the published models whose annotation the pack's rules are written for.
    """

    name: str = "builtin"
    model: str | None = None
    packages: dict[str, ParserPackage] = Field(default_factory=dict)


class Endings(Strict):
    """Which word forms go together. Within a run of numbers, from its first to its last, a word keeps its ending."""

    counted: Runs = ()
    ordinal: Runs = ()
    perfect: tuple[str, ...] = ()


# A manifest without the table was written when these held for every language, and keeps them.
_ENDINGS_BEFORE_THE_TABLE = Endings(counted=((2, 4), (5, 10), (11, 20)), ordinal=((4, 20),), perfect=("VerbForm=Sup",))


class MethodChoice(Strict):
    """What differs for one method."""

    preprocessing: Preprocessing | None = None
    min_score: Annotated[float, Field(ge=0, le=1)] | None = None


class Manifest(Strict):
    """A validated manifest."""

    format: Literal[1]
    code: Annotated[str, Field(pattern=f"^{CODE}$")]
    name: str
    direction: Literal["ltr", "rtl"] = "ltr"
    question_word_position: Literal["start", "end"] = "start"
    preprocessing: Preprocessing = ()
    letters: str = ""
    capitalised_nouns: bool = False
    dotless_i: bool = False
    stem_answers: bool = False
    experimental: bool = False
    default_method: str = "paper"
    full_forms: dict[str, str] = Field(default_factory=dict)
    joins: tuple[Substitution, ...] = ()
    punctuation: Punctuation = Punctuation()
    endings: Endings = _ENDINGS_BEFORE_THE_TABLE
    segmenter: SegmenterChoice = SegmenterChoice()
    cues: Cues = Cues()
    parser: ParserChoice = ParserChoice()
    methods: dict[str, MethodChoice] = Field(default_factory=dict)

    @property
    def conventions(self) -> Conventions:
        """What cleaning needs to know."""
        check_cues(self.cues, self.code)
        return Conventions(self.punctuation.word_separator, self.segmenter.ordinal_stops, self.cues)

    def preprocessing_for(self, method: str) -> Preprocessing:
        """Give the steps that a method's models are induced with."""
        own = self.methods.get(method, MethodChoice()).preprocessing
        return self.preprocessing if own is None else own

    def min_score_for(self, method: str, usual: float) -> float:
        """Give the floor that a method's models record as their default."""
        own = self.methods.get(method, MethodChoice()).min_score
        return usual if own is None else own
