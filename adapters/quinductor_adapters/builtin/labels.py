"""What the network's output columns mean: the `labels.json` of a weights folder."""

from quinductor_core.storage.schemas import Strict

FORMAT = 2
"""Format 1 has the embeddings and the layer for edits inside `encoder.onnx`, and gives no vectors."""
ANY_LANGUAGE = 0


class LanguageLabels(Strict):
    """The output columns that one language's training data uses."""

    relations: list[int]
    xpos: list[int]
    edits: list[int]


class Labels(Strict):
    """Label inventories. A feature's value 0 is "absent", so `features` lists values from 1."""

    format: int = 1
    name: str
    upos: list[str]
    xpos: list[str]
    relations: list[str]
    features: dict[str, list[str]]
    edits: list[tuple[str, str, str, str]]
    languages: dict[str, LanguageLabels]

    def trained_as(self, code: str) -> str:
        """Give a code as it is if it was trained on, and otherwise without its region."""
        return code if code in self.languages else code.partition("-")[0]

    def language_id(self, code: str) -> int:
        """Give a language's embedding row; one that was not trained on gets the shared row."""
        code = self.trained_as(code)
        return list(self.languages).index(code) + 1 if code in self.languages else ANY_LANGUAGE
