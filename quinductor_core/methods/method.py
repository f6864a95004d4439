"""What a way of making questions consists of."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import ClassVar, NamedTuple

from quinductor_core.analysis.grammar import Grammar
from quinductor_core.analysis.sentence import Sentence
from quinductor_core.methods.examples import Corpus
from quinductor_core.packs.model import Model
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.templates.candidate import Candidate
from quinductor_core.templates.rules import Rules
from quinductor_core.trees.tree import Tree


class Attempt(NamedTuple):
    """A part of a sentence, for `explain`. `tree` is what templates were tried on, or None if it was left out."""

    heading: str
    tree: Tree | None = None
    candidates: Iterable[Candidate] = ()


class Induced(NamedTuple):
    """A model's rules, and the function that writes its other files into a folder."""

    rules: Rules
    write_tables: Callable[[Path], None]


class Method(ABC):
    """The class induces a model, and an instance makes candidates with one. The ranker of the same name scores them."""

    needs: ClassVar[tuple[str, ...]] = ()
    """What annotators must have added to a document."""
    default_min_score: ClassVar[float] = 0
    takes_seeds: ClassVar[bool] = False
    takes_treebanks: ClassVar[bool] = False
    grammar: Grammar | None = None

    def __init__(self, model: Model) -> None:
        self.rules = model.rules

    @classmethod
    @abstractmethod
    def inducer(cls, pack: LanguagePack) -> Callable[[Corpus], Induced]:
        """Give the function that induces a pack's model. What the pack lacks is raised here, before any parsing."""

    @abstractmethod
    def candidates(self, sentence: Sentence) -> list[Candidate]:
        """Over-generate for one sentence."""

    @abstractmethod
    def attempts(self, sentence: Sentence) -> Iterator[Attempt]:
        """Tell how `candidates` goes about a sentence."""

    def fault(self, candidate: Candidate) -> str | None:
        """Say why a candidate cannot be offered, whatever its score."""
        return None
