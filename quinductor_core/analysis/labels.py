"""What a grammar can call a word. docs/clause-method.md says what each label does."""

from collections.abc import Mapping
from enum import StrEnum

Labels = Mapping[int, frozenset[str]]


class Label(StrEnum):
    """The labels that core acts on."""

    ALTERNATIVE = "Alternative"
    ANAPHOR = "Anaphor"
    ASIDE = "Aside"
    ASSERTED = "Asserted"
    CLITIC = "Clitic"
    CONDITION = "Condition"
    FIXED = "Fixed"
    INTERROGATIVE = "Interrogative"
    LIGHT = "Light"
    NEGATION = "Negation"
    POSSESSIVE = "Possessive"
    RELATIVE = "Relative"
    SUBJECTLESS = "Subjectless"
    SUPPOSITION = "Supposition"
    TOPIC = "Topic"
    UNASKED = "Unasked"
    VAGUE = "Vague"
