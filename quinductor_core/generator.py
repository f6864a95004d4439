"""The one path from text to questions."""

import re
from os import PathLike

from quinductor_core import config
from quinductor_core.analyser import Progress
from quinductor_core.choosing import choose
from quinductor_core.errors import QuinductorError, UsageError
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.pipeline import Pair, Pipeline
from quinductor_core.trees.spans import Span
from quinductor_core.trees.tree import Tree


class Generator:
    """Makes questions in one language. It loads its models once, so keep it for many texts.

    An argument that is left out comes from the settings, and then from the pack. Bad input raises QuinductorError.
    """

    def __init__(
        self,
        language: str | LanguagePack | None = None,
        *,
        parser: str | None = None,
        parser_model: str | PathLike[str] | None = None,
        device: str | None = None,
        model: str | PathLike[str] | None = None,
        method: str | None = None,
        ranker: str | None = None,
    ) -> None:
        chosen = {"parser": parser, "parser_model": parser_model, "device": device}
        self._pipeline = Pipeline(*choose(language, model=model, method=method, ranker=ranker, **chosen))

    @property
    def pack(self) -> LanguagePack:
        """The language pack in use."""
        return self._pipeline.pack

    def parse(self, text: str) -> list[Tree]:
        """Give the trees that questions about a text are made from."""
        return list(self._pipeline.analyser.parse(_checked(text)))

    def generate(
        self,
        text: str,
        *,
        max_questions: int | None = None,
        min_score: float | None = None,
        answer: str | tuple[int, int] | None = None,
        source: str | None = None,
        progress: Progress | None = None,
    ) -> list[Pair]:
        """Give one document's questions, best first.

        With `answer`, a start and end in the text or a phrase of it, give all the questions that it answers.
        `source` is copied into each pair. `progress` is called with the sentences done and their total.
        """
        given = config.checked(max=max_questions, min_score=min_score)
        settings = self._pipeline.settings
        trees = list(self._pipeline.analyser.parse(_checked(text), progress))
        floor = settings.min_score if min_score is None else given.min_score
        if answer is not None:
            return self._pipeline.pairs_for(
                _spans(text, trees, answer), trees, given.max or settings.max, floor, source
            )
        return self._pipeline.pairs(trees, given.max or settings.max, floor, source)


def _checked(text: str) -> str:
    if not isinstance(text, str):
        raise UsageError(f"The text must be a str, not {type(text).__name__}. Read or decode it first.")
    return text


def _spans(text: str, trees: list[Tree], answer: str | tuple[int, int]) -> list[Span]:
    if not isinstance(answer, str):
        start, end = answer
        if not 0 <= start < end <= len(text):
            raise UsageError(f"The span {start}:{end} is not in the text. Give START < END, from 0 to {len(text)}.")
        return [(start, end)]
    pattern = re.compile(r"\s+".join(map(re.escape, answer.split())), re.IGNORECASE)
    # The trees are searched, because the offsets of CoNLL-U input are not those of the file.
    matches = ((tree.start, match) for tree in trees for match in pattern.finditer(tree.text))
    found = [(offset + match.start(), offset + match.end()) for offset, match in matches if match[0]]
    if not found and not (answer.strip() and pattern.search(text)):
        raise QuinductorError(f"The answer '{answer}' is not in the text. Copy it as it stands there.")
    return found
