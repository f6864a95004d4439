"""The annotators that read the built-in encoder's vectors. With another parser, they run that encoder themselves."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from quinductor_adapters.builtin.heads import KINDS, STEP, SURENESS, Heads, Seen
from quinductor_adapters.builtin.network import WEIGHTS, Tagger, load_weights, pack_pieces
from quinductor_adapters.builtin.roles import shipped_roles, with_features
from quinductor_core.analysis.annotator import Annotator
from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.mentions import Mention
from quinductor_core.analysis.vectors import WordVectors
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.trees.tree import Tree, Word

SURE = 0.85
# How much the document's other mentions of the same word count. A name means the same throughout; a noun may not.
POOLED = {"PROPN": 0.6, "NOUN": 0.3, "NUM": 0.0}
# The head has seen more animals than texts hold, and would take whoever deals with them for one.
PRIOR = np.array([0.3 if kind == "animal" else 1 for kind in KINDS])
LEAST_LINK = 0.005


@cache
def shipped_heads() -> Heads:
    """Load the heads that go with the default weights."""
    return Heads(load_weights(WEIGHTS.resolve()))


def _tag(word: Word) -> str:
    """Give a word's tag. The Korean treebank calls a noun with an adverbial ending an adverb."""
    return "NOUN" if word.upos == "ADV" and word.xpos.startswith("NN") else word.upos


class _Summary(NamedTuple):
    """A sentence's summaries, by where each word starts, since a grammar may split words and number them anew."""

    starts: list[int]
    rows: NDArray[np.int8]

    def of(self, word: Word) -> NDArray[np.int8]:
        row: NDArray[np.int8] = self.rows[max(0, bisect_right(self.starts, word.start) - 1)]
        return row


def _guessed(tree: Tree) -> list[Word]:
    return [word for word in tree.words if _tag(word) in POOLED]


def _best_kinds(trees: Sequence[Tree], summaries: Sequence[_Summary]) -> Iterator[tuple[int, float]]:
    """Give the number and the chance of the likeliest kind, for each word that gets a guess."""
    guessed = list(map(_guessed, trees))
    keys = [(_tag(word), word.lemma.lower()) for words in guessed for word in words]
    if not keys:
        return
    rows = np.concatenate(
        [one.rows[[word.id - 1 for word in words], : len(KINDS)] for one, words in zip(summaries, guessed, strict=True)]
    )
    numbers: dict[tuple[str, str], int] = {}
    pools = [numbers.setdefault(key, len(numbers)) for key in keys]
    totals = np.zeros((len(numbers), len(KINDS)))
    np.add.at(totals, pools, rows)
    total, share = totals[pools], np.array([POOLED[tag] for tag, _ in keys])[:, None]
    chances = (rows * ((1 - share) / 127) + total * (share / total.sum(1, keepdims=True))) * PRIOR
    chances /= chances.sum(1, keepdims=True)
    yield from zip(chances.argmax(1).tolist(), chances.max(1).tolist(), strict=True)


class Guesses(Annotator):
    """Gives each noun, name and number the feature `Guess`, for the pack's grammar to choose its kind from."""

    adds = ("guesses",)

    def __init__(self, pack: LanguagePack) -> None:
        self._pack = pack

    @cached_property
    def _tagger(self) -> Tagger:
        return Tagger(load_weights(WEIGHTS.resolve()), self._pack.code, pack_pieces(self._pack))

    def _summary(self, tree: Tree) -> _Summary:
        packed = tree.vectors or shipped_heads().summary(self._tagger.vectors([word.form for word in tree.words]))
        return _Summary(
            [word.start for word in tree.words], np.frombuffer(packed, np.int8).reshape(len(tree.words), -1)
        )

    def annotate(self, document: AnalysedDocument) -> None:
        """Also leave each guess's chance under `guesses`, by the word's offset."""
        if not document.understood:
            return
        summaries = document.annotations["vectors"] = [self._summary(tree) for tree in document.trees]
        best_kinds = _best_kinds(document.trees, summaries)
        sureness = document.annotations["guesses"] = {}
        for sentence, summary in zip(document.sentences, summaries, strict=True):
            words = list(sentence.tree.words)
            if document.grammar and document.grammar.few_examples:
                words = shipped_roles().marked(sentence.tree, summary.rows[:, SURENESS + 1 :] * np.float32(STEP))
            for word in _guessed(sentence.tree):
                best, chance = next(best_kinds)
                sureness[word.start] = chance
                added = [f"Guess={KINDS[best].title()}", *["Sure=Yes"] * (chance >= SURE)]
                words[word.id - 1] = with_features(words[word.id - 1], added)
            sentence.tree = replace(sentence.tree, words=tuple(words), vectors=b"")


class Vectors(Annotator):
    """Gives each sentence its `WordVectors`."""

    needs = ("guesses", "labels")
    adds = ("vectors",)

    def __init__(self, pack: LanguagePack) -> None:
        """Every language has the same encoder."""

    def annotate(self, document: AnalysedDocument) -> None:
        """Share the summaries' memory."""
        for sentence, (starts, rows) in zip(document.sentences, document.annotations.get("vectors", ()), strict=False):
            sentence.vectors = WordVectors(starts, rows[:, SURENESS + 1 :], STEP, rows[:, SURENESS] / np.float32(127))


class Antecedents(Annotator):
    """Links each pronoun and dropped subject to the earlier mentions that it may stand for."""

    needs = ("vectors", "mentions")
    adds = ("antecedents",)

    def __init__(self, pack: LanguagePack) -> None:
        """Every language has the same head."""

    def annotate(self, document: AnalysedDocument) -> None:
        """Fill in the `links` of the mentions. Then free the columns of the summaries that only this reads."""
        self._link(document, document.annotations.pop("vectors", None))
        for sentence in document.sentences:
            if sentence.vectors:
                sentence.vectors = sentence.vectors._replace(rows=sentence.vectors.rows.copy())

    def _link(self, document: AnalysedDocument, summaries: Sequence[_Summary] | None) -> None:
        every: list[Mention] = document.annotations.get("mentions", [])
        mentions = [one for one in every if one.is_noun or one.is_pronoun]
        if not summaries or not (pronouns := [number for number, one in enumerate(mentions) if one.is_pronoun]):
            return
        seen = [Seen(one.place, one.head, one.sentence.tree.parent(one.head), one.listed) for one in mentions]
        rows = np.stack([summaries[one.place].of(one.shown_by)[:SURENESS] for one in mentions])
        for number, chances in zip(pronouns, shipped_heads().antecedents(seen, rows, pronouns), strict=True):
            earlier = zip(range(number - 1, -1, -1), chances, strict=False)
            mentions[number].links = [(mentions[other], chance) for other, chance in earlier if chance >= LEAST_LINK]
