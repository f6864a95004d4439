"""The fields of `grammar.toml`. docs/clause-method.md describes them."""

import re
from typing import Annotated, Literal

from pydantic import Field

from quinductor_core.analysis.kinds import Kind
from quinductor_core.analysis.labels import Label
from quinductor_core.storage.schemas import Strict, Substitution

FORMAT = 2
"""A grammar of format 1 reads each sentence alone: it gets no guesses, references, quotations or links."""

Features = Annotated[str, Field(pattern=r"^([^=|]+=[^=|]*(\|[^=|]+=[^=|]*)*)?$")]
Relation = Annotated[str, Field(pattern=r"^[a-z]+(:[a-z]+)?$")]


class KindRule(Strict):
    """A kind of answer, and the guards that find it."""

    name: Annotated[str, Field(pattern=r"^\w+$")]
    when: list[str]


class Insertion(Strict):
    """A word that the text only implies. Without a form, it is a dropped pronoun, and agrees with its verb."""

    form: str = ""
    tag: Annotated[str, Field(pattern=r"^[A-Z]+$")] = "PRON"
    relation: Relation = "nsubj"
    features: Features = ""
    at: Literal["verb", "start"] = "verb"


class Rewrite(Strict):
    """A change to the words that a guard holds on. A feature without a value is removed."""

    when: list[str]
    relation: Annotated[str, Field(pattern=r"^([a-z]+(:[a-z]+)?)?$")] = ""
    features: Features = ""
    tag: Annotated[str, Field(pattern=r"^[A-Z]*$")] = ""
    lemma: Substitution | None = None
    move: Literal["over its head", "under the root"] | None = None
    inflection: str = ""
    insert: list[Insertion] = Field(default_factory=list)


class Split(Strict):
    """An ending that becomes a word of its own, below its stem."""

    when: list[str]
    ending: re.Pattern[str]
    relation: Relation = "case"


class Inflection(Strict):
    """How verbs agree with some question words. Each rule is a guard, and what it does to the word's form."""

    after: list[str] = Field(default_factory=list)
    checked: bool = False
    rules: list[tuple[str, list[Substitution]]]


class Naming(Strict):
    """How a name is written in some place. A mention that `fits` is used as it stands, and another is inflected."""

    fits: list[str] = Field(default_factory=list)
    inflection: str = ""
    spelling: list[Substitution] = Field(default_factory=list)


class ReferenceRule(Naming):
    """Words that stand for something else, and how a question names that."""

    when: list[str]
    to: Literal["mention", "description", "narrator"] = "mention"
    kinds: list[Kind] = Field(default_factory=list)
    agrees: tuple[str, ...] = ("Gender", "Number")
    confidence: Annotated[float, Field(gt=0, le=1)] = 0.75
    optional: bool = False
    leaves: str = ""
    again: str = ""
    narrator: str = ""
    anyone: str = ""


class Reports(Naming):
    """How a question says whose words it asks about."""

    question: Annotated[str, Field(pattern=r"\{name\}")]


class LinkRules(Strict):
    """How a clause that another one explains or follows is asked about."""

    features: Features = ""
    after: Annotated[str, Field(pattern=r"^$|\{clause\}")] = ""


class GrammarFile(Strict):
    """The whole file."""

    format: Literal[1, 2]
    dictionary: str = ""
    in_place: bool = False
    few_examples: bool = False
    particles: list[str] = Field(default_factory=list)
    phrases: list[str] = Field(default_factory=list)
    words: dict[str, str] = Field(default_factory=dict)
    splits: list[Split] = Field(default_factory=list)
    rewrites: list[Rewrite] = Field(default_factory=list)
    labels: dict[Label, list[str]]
    inflections: dict[Annotated[str, Field(pattern=r"^\w+$")], Inflection] = Field(default_factory=dict)
    kinds: list[KindRule] = Field(default_factory=list)
    references: list[ReferenceRule] = Field(default_factory=list)
    reports: Reports | None = None
    links: LinkRules = LinkRules()
