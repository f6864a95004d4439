"""Treebanks as training sentences, and the label inventories that they need."""

import io
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import conllu
from conllu.exceptions import ParseException

from quinductor_adapters.builtin.edits import Edit
from quinductor_adapters.builtin.labels import Labels, LanguageLabels
from quinductor_core.documents.decoding import read_text
from quinductor_core.errors import QuinductorError
from quinductor_training.recipe import LanguageRecipe, Recipe, Source, find_files

DEVELOPMENT_STRIDE = 40
DEVELOPMENT_SENTENCES = 150
MIN_LABEL_COUNT = 3


class GoldWord(NamedTuple):
    """An annotated word. None marks what the treebank does not give."""

    form: str
    lemma: str | None
    upos: str
    xpos: str | None
    features: tuple[tuple[str, str], ...] | None
    head: int
    relation: str


GoldSentence = list[GoldWord]


class Item(NamedTuple):
    """A sentence and its embedding row."""

    row: int
    words: GoldSentence


class Corpus(NamedTuple):
    """A language's sentences, a list for each source; `development` is kept out of training to watch its progress."""

    sources: list[list[Item]]
    development: list[Item]

    @property
    def training(self) -> list[GoldSentence]:
        """The sentences of all sources."""
        return [item.words for items in self.sources for item in items]


def read_treebank(path: Path) -> Iterator[conllu.TokenList]:
    """Read CoNLL-U, gzipped or not."""
    try:
        for sentence in conllu.parse_incr(io.StringIO(read_text(path), newline=None)):
            if any(isinstance(word["id"], int) and word.get("head") is None for word in sentence):
                raise ParseException("a word has no head")
            yield sentence
    except ParseException as error:
        raise QuinductorError(f"{path} is not a CoNLL-U treebank: {error}. Correct or replace it.") from None


def gold_words(sentence: conllu.TokenList, language: LanguageRecipe, source: Source) -> GoldSentence:
    """Keep a sentence's syntactic words, with the annotation that the recipe asks for."""
    dropped = str.maketrans("", "", language.drop_from_lemmas)
    lemmas, features, xpos = (name not in source.skip for name in ("lemmas", "features", "xpos"))
    return [
        GoldWord(
            word["form"],
            word["lemma"].translate(dropped) or word["lemma"] if lemmas and word["lemma"] != "_" else None,
            word["upos"],
            word["xpos"] if xpos and language.xpos else None,
            tuple((word["feats"] or {}).items()) if features else None,
            word["head"],
            word["deprel"],
        )
        for word in sentence
        if isinstance(word["id"], int)
    ]


def _read_source(recipe: Recipe, code: str, number: int, data: Path) -> list[Item]:
    language = recipe.languages[code]
    source = language.sources[number]
    paths, apart = find_files(data, source.treebanks), find_files(data, source.apart)
    if strays := [path for path in apart if path not in paths]:
        raise QuinductorError(f"{strays[0]} is under `apart` but not under `treebanks` beside it. Correct the recipe.")
    items = []
    for path in paths:
        row = recipe.rows().index((code, number if path in apart else None)) + 1
        items += [Item(row, gold_words(sentence, language, source)) for sentence in read_treebank(path)]
    if not items:
        raise QuinductorError(f"The treebanks of '{code}' hold no sentence. Correct the recipe.")
    return items


def read_corpora(recipe: Recipe, data: Path) -> dict[str, Corpus]:
    """Read every language's treebanks."""
    corpora = {}
    for code, language in recipe.languages.items():
        own, *extra = (_read_source(recipe, code, number, data) for number in range(len(language.sources)))
        stride = max(DEVELOPMENT_STRIDE, len(own) // DEVELOPMENT_SENTENCES)
        training = [item for i, item in enumerate(own, 1) if i % stride]
        corpora[code] = Corpus([training, *extra], own[stride - 1 :: stride])
    return corpora


def _common(counts: Counter[Any]) -> list[Any]:
    return sorted(label for label, count in counts.items() if count >= MIN_LABEL_COUNT)


def _columns(inventory: Iterable[object], used: Iterable[object]) -> list[int]:
    wanted = set(used)
    return [column for column, label in enumerate(inventory) if label in wanted]


def collect_labels(name: str, corpora: dict[str, Corpus]) -> Labels:
    """List the labels that are common enough to learn."""
    words = {code: Counter(w._replace(head=0) for s in c.training for w in s) for code, c in corpora.items()}
    edits: dict[str, Counter[Edit]] = defaultdict(Counter)
    xpos: dict[str, Counter[str]] = defaultdict(Counter)
    relations: dict[str, Counter[str]] = defaultdict(Counter)
    features: Counter[tuple[str, str]] = Counter()
    for row, (code, counts) in enumerate(words.items(), 1):
        # A language gives only the relations of its own conventions.
        own = [item for items in corpora[code].sources for item in items if item.row == row]
        relations[code].update(word.relation for item in own for word in item.words)
        for word, count in counts.items():
            features.update(dict.fromkeys(word.features or (), count))
            if word.lemma:
                edits[code][Edit.between(word.form, word.lemma)] += count
            if word.xpos:
                xpos[code][word.xpos] += count
    all_edits = sorted({Edit("", "", "", ""), *_common(sum(edits.values(), Counter()))})
    all_xpos = _common(sum(xpos.values(), Counter())) or ["_"]
    all_relations = sorted({word.relation for counts in words.values() for word in counts})
    values = defaultdict(list)
    for feature, value in _common(features):
        values[feature].append(value)
    return Labels(
        name=name,
        upos=sorted({word.upos for counts in words.values() for word in counts}),
        xpos=all_xpos,
        relations=all_relations,
        features=values,
        edits=all_edits,
        languages={
            code: LanguageLabels(
                relations=_columns(all_relations, relations[code]),
                xpos=_columns(all_xpos, xpos[code]),
                edits=_columns(all_edits, edits[code]),
            )
            for code in corpora
        },
    )
