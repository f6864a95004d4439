"""Runs the installed annotators over a parsed document, each after those that it needs."""

import logging
from collections.abc import Collection, Iterable, Mapping

from quinductor_core.analysis.annotator import Annotator
from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.grammar import Grammar
from quinductor_core.analysis.sentence import Sentence
from quinductor_core.documents.cleaning import Cleaned
from quinductor_core.documents.document import Document
from quinductor_core.documents.rewriting import Rewritten
from quinductor_core.errors import QuinductorError
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.plugins import registry
from quinductor_core.trees.tree import Tree

log = logging.getLogger(__name__)


def _installed(pack: LanguagePack) -> dict[str, Annotator]:
    made = {}
    for name in registry().annotator_names():
        try:
            annotator = registry().make("annotator", name, Annotator, pack)
        except QuinductorError as error:
            log.warning("The annotator '%s' is skipped. %s", name, error)
            continue
        if isinstance(annotator.needs, str) or isinstance(annotator.adds, str):
            log.warning("The annotator '%s' is skipped. Its `needs` and `adds` must be tuples of names.", name)
        else:
            made[name] = annotator
    return made


def _added(annotators: Iterable[Annotator]) -> set[str]:
    return {name for annotator in annotators for name in annotator.adds}


def in_running_order(annotators: Mapping[str, Annotator]) -> dict[str, Annotator]:
    """Sort annotators by their needs, and otherwise as they came. One whose needs cannot be met is left out."""
    waiting, ordered = dict(annotators), dict[str, Annotator]()

    def waits_for_another(name: str) -> bool:
        return not _added(waiting[other] for other in waiting if other != name).isdisjoint(waiting[name].needs)

    def turn(name: str) -> tuple[bool, bool]:
        # Annotators that refine the same finding wait for each other, and still go before those that only read it.
        waits = waits_for_another(name)
        return waits, waits and set(waiting[name].needs).isdisjoint(waiting[name].adds)

    while possible := [name for name, one in waiting.items() if _added(ordered.values()).issuperset(one.needs)]:
        name = min(possible, key=turn)
        ordered[name] = waiting.pop(name)
    for name, annotator in waiting.items():
        lacking = ", ".join(sorted(set(annotator.needs) - _added(ordered.values())))
        log.warning("The annotator '%s' is skipped: none before it adds %s. Install one that does.", name, lacking)
    return ordered


class Analyser:
    """A language's annotators, ready to use. `needs` names what the later stages cannot do without.

    With `only`, just the annotators that add those run.
    """

    def __init__(
        self, pack: LanguagePack, grammar: Grammar | None, needs: Collection[str] = (), only: bool = False
    ) -> None:
        self._pack, self._grammar = pack, grammar
        self._annotators = in_running_order(_installed(pack))
        if only:
            self._annotators = {name: one for name, one in self._annotators.items() if set(one.adds) & set(needs)}
        if lacking := sorted(set(needs) - _added(self._annotators.values())):
            raise QuinductorError(
                f"No annotator adds {', '.join(lacking)}. Reinstall Quinductor, or remove a plugin that replaces one."
            )

    def analyse(self, document: Document, cleaned: Cleaned, trees: Iterable[Tree]) -> AnalysedDocument:
        """Annotate a document, given its cleaned text and the trees of that."""
        analysed = AnalysedDocument(document, self._pack, list(map(Sentence, trees)), cleaned, self._grammar)
        for name, annotator in self._annotators.items():
            try:
                annotator.annotate(analysed)
            except (QuinductorError, MemoryError):
                raise
            except Exception as error:
                raise QuinductorError(
                    f"The annotator '{name}' failed. {type(error).__name__}: {error}. Report it, or remove its plugin."
                ) from error
        return analysed

    def analyse_trees(self, trees: Iterable[Tree]) -> AnalysedDocument:
        """Annotate trees as one document that has no text of its own. Their spans stay as they are."""
        return self.analyse(Document(""), Cleaned(Rewritten("")), trees)

    def has_made(self, document: AnalysedDocument) -> bool:
        """Tell whether a document was analysed with this pack and grammar."""
        return document.pack is self._pack and document.grammar is self._grammar
