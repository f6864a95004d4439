"""Derives a pack's stock of options from analysed texts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import log
from pathlib import Path

import numpy as np

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.vectors import Vector
from quinductor_core.authoring.paradigms import LemmaOf, listed_forms
from quinductor_core.documents.decoding import read_text
from quinductor_core.errors import QuinductorError
from quinductor_core.items.distractors.finding import terms
from quinductor_core.items.distractors.phrases import Phrase, folded
from quinductor_core.items.distractors.rules import OptionRules, rules_of
from quinductor_core.items.distractors.shapes import ADJECTIVE, NAME, NOUN, Shape, shape_of
from quinductor_core.items.distractors.space import Space, encoded, unit
from quinductor_core.items.distractors.stock import Stock
from quinductor_core.items.distractors.wording import plain_text

MOST_TERMS = {NOUN: 3600, NAME: 1100, ADJECTIVE: 500}
MOST_FORMS, MOST_WORDS, LONGEST = 10, 3, 32
AXES, CLASSES, LEAST_TERMS = 72, 16, 200
NEIGHBOURS = 20
# WordNet's classes of what can be touched.
SOLID = [f"noun.{name}" for name in ("animal", "artifact", "body", "food", "object", "person", "plant", "substance")]


@dataclass(slots=True)
class _Term:
    vectors: list[Vector] = field(default_factory=list)
    forms: Counter[tuple[str, Shape]] = field(default_factory=Counter)
    texts: set[int] = field(default_factory=set)

    @property
    def tag(self) -> str:
        return self.forms.most_common(1)[0][0][1].tag


def read_classes(path: Path) -> dict[str, list[str]]:
    """Read a table of nouns: a lemma, a tab, and its classes with spaces between them."""
    rows = (line.split("\t") for line in read_text(path).splitlines())
    return {folded(row[0]): row[1].split() for row in rows if len(row) > 1 and row[1].strip()}


def _is_clean(phrase: Phrase, text: str) -> bool:
    """Tell whether a phrase is a few plain words, of which the parser was sure."""
    vectors = phrase.sentence.vectors
    plain = all(word.form[:1].isalpha() and not any(map(str.isdigit, word.form)) for word in phrase.body)
    plain = plain and "\u0301" not in text
    capital = phrase.tag != NAME and text != text.lower() and phrase.head.lemma == phrase.head.lemma.lower()
    short = len(phrase.body) <= MOST_WORDS and 1 < len(text) <= LONGEST
    return plain and short and not capital and vectors is not None and min(vectors.sureness(phrase.body)) > 0.6


def _collected(documents: Iterable[AnalysedDocument]) -> dict[str, _Term]:
    found: dict[str, _Term] = defaultdict(_Term)
    for number, document in enumerate(documents):
        rules, endings = rules_of(document.pack), document.pack.manifest.endings
        for phrase in (one for sentence in document.sentences for one in terms(sentence, 0, endings)):
            if _is_clean(phrase, text := plain_text(phrase)):
                term = found[phrase.key]
                term.vectors.append(encoded(phrase))
                term.forms[text, shape_of(phrase, rules)] += 1
                term.texts.add(number)
    return found


def _space(found: Mapping[str, _Term], classes: Mapping[str, Sequence[str]]) -> Space:
    """Find the axes along which terms differ and one term's uses do not, and those that best tell a noun's class."""
    means = np.stack([np.mean(term.vectors, axis=0) for term in found.values()]).astype(np.float64)
    strays = np.concatenate([np.stack(term.vectors) - mean for term, mean in zip(found.values(), means, strict=True)])
    within, width = strays.T @ strays / max(1, len(strays) - len(means)), means.shape[1]
    sizes, directions = np.linalg.eigh(within + np.eye(width) * (0.3 * np.trace(within) / width + 1e-6))
    whitening, centre = directions / np.sqrt(sizes), means.mean(0)
    whitened = (means - centre) @ whitening
    axes = whitening @ np.linalg.eigh(whitened.T @ whitened)[1][:, ::-1][:, :AXES]
    known = [
        (row, classes[key]) for row, (key, term) in enumerate(found.items()) if key in classes and term.tag == NOUN
    ]
    names = sorted({name for _, own in known for name in own})
    if len(known) < LEAST_TERMS or len(names) < CLASSES:
        return Space(centre.astype(np.float32), axes.astype(np.float32))
    given = whitened[[row for row, _ in known]]
    wanted = np.array([[(name in own) * 0.7 ** [*own, name].index(name) for name in names] for _, own in known])
    wanted /= wanted.sum(1, keepdims=True)
    probe = np.linalg.solve(given.T @ given + np.eye(width) * len(given) / 2, given.T @ (wanted - wanted.mean(0)))
    main = np.linalg.svd(given @ probe, full_matrices=False)[2][:CLASSES].T
    solid = np.array([name in SOLID for name in names], np.float32) - 0.5
    axes = np.hstack([axes, whitening @ probe @ main]).astype(np.float32)
    return Space(centre.astype(np.float32), axes, CLASSES, unit((solid @ main).astype(np.float32)))


def _merit(key: str, term: _Term, classes: Mapping[str, Sequence[str]]) -> float:
    """Weigh the signs that a term is a real one, which pupils know."""
    listed = key in classes and term.tag == NOUN
    return log(len(term.texts)) + 0.3 * log(len(term.vectors)) + listed - 0.8 * (" " in key and term.tag != NAME)


def _usual_forms(term: _Term) -> list[tuple[str, Shape]]:
    """Give a term's commonest forms, less those whose tag, kind or gender is not its usual one: the parser erred."""
    sorts: Counter[tuple[str, ...]] = Counter()
    for (_, shape), count in term.forms.items():
        sorts.update({(shape.tag, shape.kind): count, (shape.gender,): count})
    total = term.forms.total()
    usual = (
        (text, shape)
        for (text, shape), _ in term.forms.most_common()
        if 3 * sorts[shape.tag, shape.kind] > total and (shape.tag == ADJECTIVE or 3 * sorts[shape.gender,] > total)
    )
    return sorted(list(usual)[:MOST_FORMS])


def derive_stock(
    documents: Iterable[AnalysedDocument],
    classes: Mapping[str, Sequence[str]],
    rules: OptionRules,
    lemma_of: LemmaOf | None,
) -> Stock:
    """Keep the texts' best terms of each tag, with their forms and their vectors."""
    found = _collected(documents)
    if len(found) < LEAST_TERMS:
        raise QuinductorError(
            f"The texts have {len(found)} terms with vectors, and a stock of options needs {LEAST_TERMS}. "
            "Name more data under [options], and give the pack a grammar of format 2."
        )
    space, merits = _space(found, classes), {key: _merit(key, term, classes) for key, term in found.items()}
    ranked = [key for key in sorted(found, key=lambda key: (-merits[key], key)) if merits[key] >= 0]
    keys = sorted(key for tag, most in MOST_TERMS.items() for key in [k for k in ranked if found[k].tag == tag][:most])
    vectors = space.placed([np.mean(found[key].vectors, axis=0) for key in keys])
    # A term that is near many others, or is in most texts, is one such as "thing", which is true of anything.
    crowding = np.sort(vectors @ vectors.T, axis=1)[:, -NEIGHBOURS - 1 : -1].mean(1)
    spread = np.array([len(found[key].texts) for key in keys]) / max(len(term.texts) for term in found.values())
    priors = (
        0.04 * np.minimum([merits[key] for key in keys], 2.5) - 0.1 - 0.12 * spread - 0.3 * (crowding - crowding.mean())
    )
    forms = [(number, *form) for number, key in enumerate(keys) for form in _usual_forms(found[key])]
    shapes = {shape: number for number, shape in enumerate(sorted({shape for *_, shape in forms}))}
    seen = [
        (keys[number], text, shape) for number, text, shape in forms if " " not in keys[number] and shape.tag != NAME
    ]
    return Stock(
        space, keys, vectors, priors, list(shapes), [text for _, text, _ in forms],
        np.array([number for number, *_ in forms]), np.array([shapes[shape] for *_, shape in forms]),
        listed_forms(rules, seen, lemma_of),
    )  # fmt: skip
