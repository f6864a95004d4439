"""What a kind of item implements."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.errors import QuinductorError
from quinductor_core.items.draft import Draft, located
from quinductor_core.items.pair import Pair


class ItemType(ABC):
    """A kind of item, for `--types`. With `in_mixed`, a mixed quiz may have it too."""

    in_mixed: bool = False

    @abstractmethod
    def items(self, document: AnalysedDocument) -> Iterable[Pair]:
        """Give every item that a document allows. A `score` is the chance that the item has no fault."""


class DraftedType(ItemType):
    """One of core's kinds, whose items are scored by `ranking.worth`."""

    in_mixed = True

    @abstractmethod
    def drafts(self, document: AnalysedDocument) -> Iterable[Draft]:
        """Give every item that a document allows."""

    def items(self, document: AnalysedDocument) -> Iterable[Pair]:
        """Give the drafts' pairs, which have no scores yet."""
        return (draft.pair for draft in self.drafts(document))


def drafts_of(name: str, kind: ItemType, document: AnalysedDocument) -> list[Draft]:
    """Give a kind's drafts. A plugin's pairs get its name as their `type`."""
    if isinstance(kind, DraftedType):
        return list(kind.drafts(document))
    try:
        return [one for pair in kind.items(document) if (one := located(document, replace(pair, type=name)))]
    except (QuinductorError, MemoryError):
        raise
    except Exception as error:
        raise QuinductorError(
            f"The item type '{name}' failed. {type(error).__name__}: {error}. Report it, or remove its plugin."
        ) from error
