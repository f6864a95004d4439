"""A pack's stock and lists, ready to be searched."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from quinductor_core.analysis.vectors import Vector
from quinductor_core.items.distractors.families import Families
from quinductor_core.items.distractors.forms import Forms
from quinductor_core.items.distractors.lists import WordGroup
from quinductor_core.items.distractors.phrases import Phrase, folded
from quinductor_core.items.distractors.related import Related
from quinductor_core.items.distractors.rules import rules_of
from quinductor_core.items.distractors.shapes import NOUN, Shape, Shapes
from quinductor_core.items.distractors.stock import Stock, stock_of
from quinductor_core.packs.pack import LanguagePack

# A name with this prior was in several of the stock's texts.
WELL_KNOWN = -0.06


class Found(NamedTuple):
    """A term for a slot. It is the text's `phrase`, or listed in a `group`, or else the stock's."""

    score: float
    text: str
    key: str
    shape: Shape
    own_lead: bool
    likeness: float
    cost: float
    vector: Vector
    phrase: Phrase | None
    group: WordGroup | None = None


class Shelf(NamedTuple):
    """A stock, with its forms' `lengths`, its terms' `numbers`, and the terms that are well `known` or `unfit`."""

    stock: Stock
    shapes: Shapes
    lengths: Vector
    numbers: dict[str, int]
    known: frozenset[str]
    forms: frozenset[str]
    families: Families
    unfit: list[str]


def lengths_of(texts: list[str]) -> Vector:
    """Give lengths on a scale where a ratio is a difference."""
    return np.log(np.array([len(text) + 4 for text in texts], np.float32))


@lru_cache(maxsize=4)
def shelf_of(pack: LanguagePack) -> Shelf | None:
    """Give a pack's shelf, if it has a stock."""
    if (stock := stock_of(pack)) is None:
        return None
    numbers = {key: number for number, key in enumerate(stock.keys)}
    known = frozenset(stock.keys[number] for number in np.flatnonzero(stock.priors >= WELL_KNOWN).tolist())
    texts, rules = list(stock.texts), rules_of(pack)
    words = set(folded(" ".join(rules.unfit)).split())
    unfit = [key for key in stock.keys if not words.isdisjoint(key.split())]
    families = Families(numbers, stock.vectors)
    return Shelf(
        stock, Shapes(stock.shapes, rules), lengths_of(texts), numbers, known, frozenset(texts), families, unfit
    )


@lru_cache(maxsize=4)
def related_of(pack: LanguagePack) -> Related:
    """Give a pack's listed words. The article for a shape is the one that most of the stock's forms have."""
    stock, counts = stock_of(pack), Counter[tuple[str, ...]]()
    if stock is None:
        return Related(rules_of(pack), Forms.of({}), {})
    for shape, count in zip(stock.shapes, np.bincount(stock.shape_of).tolist(), strict=False):
        if shape.lead.endswith(" ") and shape.tag == NOUN:
            counts[shape.case, shape.number, shape.article, shape.gender, shape.lead] += count
    return Related(rules_of(pack), stock.listed, {one[:-1]: one[-1] for one, _ in reversed(counts.most_common())})
