"""What a grammar can call a word. docs/clause-method.md says what each label does."""

from collections.abc import Mapping
from enum import StrEnum

Labels = Mapping[int, frozenset[str]]
STANDARD = "Class=Standard"
"""The feature of a comparison's standard that a question may ask for."""


class Label(StrEnum):
    """The labels that core acts on."""

    ALTERNATIVE = "Alternative"
    ANAPHOR = "Anaphor"
    ASIDE = "Aside"
    ASSERTED = "Asserted"
    CLITIC = "Clitic"
    COMPARATIVE = "Comparative"
    COMPARED = "Compared"
    CONDITION = "Condition"
    CONSEQUENCE = "Consequence"
    EXPLANATION = "Explanation"
    FIXED = "Fixed"
    INTERROGATIVE = "Interrogative"
    LIGHT = "Light"
    NARRATOR = "Narrator"
    NEGATION = "Negation"
    OPTIONAL = "Optional"
    PERSONAL = "Personal"
    POSSESSIVE = "Possessive"
    RELATIVE = "Relative"
    REPORTING = "Reporting"
    SEQUEL = "Sequel"
    STANDARD = "Standard"
    SUBJECTLESS = "Subjectless"
    SUPPOSITION = "Supposition"
    TOPIC = "Topic"
    TRAILING = "Trailing"
    UNASKED = "Unasked"
    UNDER_NEGATION = "UnderNegation"
    VAGUE = "Vague"
