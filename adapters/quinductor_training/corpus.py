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
from quinductor_training.recipe import LanguageRecipe, Recipe, find_files

DEVELOPMENT_STRIDE = 40
DEVELOPMENT_SENTENCES = 150
MIN_LABEL_COUNT = 3


class GoldWord(NamedTuple):
    """An annotated word. None marks what the treebank does not give."""

    form: str
    lemma: str | None
    upos: str
    xpos: str | None
    features: tuple[tuple[str, str], ...]
    head: int
    relation: str


GoldSentence = list[GoldWord]


class Corpus(NamedTuple):
    """A language's sentences; `development` is kept out of training to watch its progress."""

    training: list[GoldSentence]
    development: list[GoldSentence]


def read_treebank(path: Path) -> Iterator[conllu.TokenList]:
    """Read CoNLL-U, gzipped or not."""
    try:
        for sentence in conllu.parse_incr(io.StringIO(read_text(path), newline=None)):
            if any(isinstance(word["id"], int) and word.get("head") is None for word in sentence):
                raise ParseException("a word has no head")
            yield sentence
    except ParseException as error:
        raise QuinductorError(f"{path} is not a CoNLL-U treebank: {error}. Correct or replace it.") from None


def gold_words(sentence: conllu.TokenList, language: LanguageRecipe) -> GoldSentence:
    """Keep a sentence's syntactic words, with the annotation that the recipe asks for."""
    dropped = str.maketrans("", "", language.drop_from_lemmas)
    return [
        GoldWord(
            word["form"],
            None if word["lemma"] == "_" else word["lemma"].translate(dropped) or word["lemma"],
            word["upos"],
            word["xpos"] if language.xpos else None,
            tuple((word["feats"] or {}).items()),
            word["head"],
            word["deprel"],
        )
        for word in sentence
        if isinstance(word["id"], int)
    ]


def read_corpora(recipe: Recipe, data: Path) -> dict[str, Corpus]:
    """Read every language's treebanks."""
    corpora = {}
    for code, language in recipe.languages.items():
        paths = find_files(data, language.treebanks)
        sentences = [gold_words(sentence, language) for path in paths for sentence in read_treebank(path)]
        if not sentences:
            raise QuinductorError(f"The treebanks of '{code}' hold no sentence. Correct the recipe.")
        stride = max(DEVELOPMENT_STRIDE, len(sentences) // DEVELOPMENT_SENTENCES)
        training = [sentence for i, sentence in enumerate(sentences, 1) if i % stride]
        corpora[code] = Corpus(training, sentences[stride - 1 :: stride])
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
    for code, counts in words.items():
        for word, count in counts.items():
            relations[code][word.relation] += count
            features.update(dict.fromkeys(word.features, count))
            if word.lemma:
                edits[code][Edit.between(word.form, word.lemma)] += count
            if word.xpos:
                xpos[code][word.xpos] += count
    all_edits = sorted({Edit("", "", "", ""), *_common(sum(edits.values(), Counter()))})
    all_xpos = _common(sum(xpos.values(), Counter())) or ["_"]
    all_relations = sorted({relation for counts in relations.values() for relation in counts})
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
