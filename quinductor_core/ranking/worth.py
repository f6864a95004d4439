"""Judges items: the chance that one has no fault, that a teacher keeps it, and that it can be looked up by itself."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from pydantic import Field

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.vectors import Vector
from quinductor_core.items.draft import Draft
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.ranking.meanings import VECTORS, vectors_of
from quinductor_core.ranking.network import FAULTLESS, MATTERS, STANDALONE, Matrix, chance, shipped_network
from quinductor_core.ranking.profile import Profile
from quinductor_core.ranking.signs import all_signs
from quinductor_core.storage.schemas import Strict, read_versioned

FILE = "worth.toml"
AT_ONCE = 64
# Of faultless items that nothing is known about, such as a plugin's, this share is kept.
USUALLY_KEPT = 0.4


class OwnWorth(Strict):
    """A pack's `worth.toml`: what its language adds to each kind's log-odds, and the kinds that `mixed` leaves out."""

    format: Literal[1] = 1
    offsets: dict[str, tuple[float, float, float]] = Field(default_factory=dict)
    not_mixed: tuple[str, ...] = ()


def own_worth(pack: LanguagePack) -> OwnWorth:
    """Read a pack's file. A pack without one is judged as the average language is."""
    return read_versioned(OwnWorth, pack.folder / FILE, 1) if (pack.folder / FILE).is_file() else OwnWorth()


def chances_of(inputs: Matrix, kinds: Sequence[str], own: OwnWorth) -> Matrix:
    """Give each item's chance for each of the network's outputs, in a language."""
    offsets = np.array([own.offsets.get(kind, (0, 0, 0)) for kind in kinds], dtype=np.float32)
    return chance(shipped_network().odds(inputs, kinds) + offsets)


def evidence(document: AnalysedDocument, draft: Draft) -> tuple[dict[str, float], list[Vector | None]]:
    """Give the signs and the vectors that an item is judged by."""
    profile = document.derived(Profile)
    return all_signs(draft, profile), vectors_of(draft, profile.stretch(draft.sentence).meanings)


def _inputs(document: AnalysedDocument, drafts: Sequence[Draft]) -> Matrix:
    return shipped_network().inputs(*zip(*(evidence(document, draft) for draft in drafts), strict=True))


class Judge:
    """One language's judge."""

    def __init__(self, pack: LanguagePack) -> None:
        self._own = own_worth(pack)
        self.not_mixed = self._own.not_mixed

    def judge(self, document: AnalysedDocument, drafts: Sequence[Draft]) -> dict[Draft, bool]:
        """Give drafts their worth, and their score unless a ranker or a plugin gave one. Tell which stand alone."""
        # In the text's order, what one draft needs of a long document is still at hand for the next.
        standalone, drafts = {}, sorted(drafts, key=lambda one: one.sentence.tree.start)
        for start in range(0, len(drafts), AT_ONCE):
            own = drafts[start : start + AT_ONCE]
            chances = chances_of(_inputs(document, own), [draft.pair.type for draft in own], self._own)
            for draft, row in zip(own, chances.tolist(), strict=True):
                standalone[draft] = row[STANDALONE] >= shipped_network().standalone.item()
                draft.faultless = row[FAULTLESS] if draft.judged else draft.pair.score
                if draft.judged:
                    score = draft.pair.score if draft.candidate else round(row[FAULTLESS], 4)
                    draft.change(score=score, worth=round(row[FAULTLESS] * row[MATTERS], 4))
                elif draft.pair.worth is None:
                    draft.change(worth=round(draft.pair.score * USUALLY_KEPT, 4))
        return standalone

    def reasons(self, document: AnalysedDocument, draft: Draft) -> dict[str, float]:
        """Give what each sign and vector adds to the log-odds that an item is faultless and that it matters."""
        network, [row] = shipped_network(), _inputs(document, [draft])
        shares = network.shares(row, draft.pair.type)[:, [FAULTLESS, MATTERS]].sum(1)
        count = len(network.signs)
        present = np.abs(row[:count] + network.means) > 1e-4
        names = [name if has else f"not: {name}" for name, has in zip(network.signs.tolist(), present, strict=True)]
        of_vectors = np.bincount(network.owners, shares[count:]).tolist()
        return dict(zip([*names, *VECTORS], [*shares[:count].tolist(), *of_vectors], strict=True))
