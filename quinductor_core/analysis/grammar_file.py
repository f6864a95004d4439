"""The fields of `grammar.toml`. docs/clause-method.md describes them."""

import re
from typing import Annotated, Literal

from pydantic import Field

from quinductor_core.analysis.labels import Label
from quinductor_core.storage.schemas import Strict, Substitution


class KindRule(Strict):
    """A kind of answer, and the guards that find it."""

    name: Annotated[str, Field(pattern=r"^\w+$")]
    when: list[str]


class Rewrite(Strict):
    """A change to the words that a guard holds on. A feature without a value is removed."""

    when: list[str]
    relation: Annotated[str, Field(pattern=r"^([a-z]+(:[a-z]+)?)?$")] = ""
    features: Annotated[str, Field(pattern=r"^([^=|]+=[^=|]*(\|[^=|]+=[^=|]*)*)?$")] = ""
    tag: Annotated[str, Field(pattern=r"^[A-Z]*$")] = ""
    lemma: Substitution | None = None
    move: Literal["over its head", "under the root"] | None = None


class Split(Strict):
    """An ending that becomes a word of its own, below its stem."""

    when: list[str]
    ending: re.Pattern[str]
    relation: Annotated[str, Field(pattern=r"^[a-z]+(:[a-z]+)?$")] = "case"


class Inflection(Strict):
    """How verbs agree with some question words. Each rule is a guard, and what it does to the word's form."""

    after: list[str] = Field(default_factory=list)
    rules: list[tuple[str, list[Substitution]]]


class GrammarFile(Strict):
    """The whole file."""

    format: Literal[1]
    in_place: bool = False
    particles: list[str] = Field(default_factory=list)
    phrases: list[str] = Field(default_factory=list)
    words: dict[str, str] = Field(default_factory=dict)
    splits: list[Split] = Field(default_factory=list)
    rewrites: list[Rewrite] = Field(default_factory=list)
    labels: dict[Label, list[str]]
    inflections: dict[Annotated[str, Field(pattern=r"^\w+$")], Inflection] = Field(default_factory=dict)
    kinds: list[KindRule] = Field(default_factory=list)
