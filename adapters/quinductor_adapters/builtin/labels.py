"""What the network's output columns mean: the `labels.json` of a weights folder."""

from pydantic import BaseModel, ConfigDict

FORMAT = 1
ANY_LANGUAGE = 0


class LanguageLabels(BaseModel):
    """The output columns that one language's training data uses."""

    model_config = ConfigDict(extra="forbid")

    relations: list[int]
    xpos: list[int]
    edits: list[int]


class Labels(BaseModel):
    """Label inventories. A feature's value 0 is "absent", so `features` lists values from 1."""

    model_config = ConfigDict(extra="forbid")

    format: int = FORMAT
    name: str
    upos: list[str]
    xpos: list[str]
    relations: list[str]
    features: dict[str, list[str]]
    edits: list[tuple[str, str, str, str]]
    languages: dict[str, LanguageLabels]

    def language_id(self, code: str) -> int:
        """Give a language's embedding row; one that was not trained on gets the shared row."""
        return list(self.languages).index(code) + 1 if code in self.languages else ANY_LANGUAGE
