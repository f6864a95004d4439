"""Registers the rankers that come with core, as any plugin would."""

from collections.abc import Callable

from quinductor_core.hookspecs import hookimpl
from quinductor_core.methods.clause.scoring.ranker import ClauseRanker
from quinductor_core.methods.paper.scoring.ranker import PaperRanker


@hookimpl
def register_rankers(register: Callable[..., None]) -> None:
    """Register the rankers."""
    register("clause", lambda pack, folder: ClauseRanker(folder))
    register("paper", lambda pack, folder: PaperRanker(folder, pack.manifest.question_word_position))
