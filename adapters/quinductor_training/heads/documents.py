"""Documents with marked phrases, and what those marks say about the words of their parses."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, Field, ValidationError, model_validator

from quinductor_adapters.builtin.heads import KINDS, Seen
from quinductor_adapters.builtin.network import Reading, Tagger
from quinductor_adapters.normalise import RawWord
from quinductor_core.documents.decoding import read_text
from quinductor_core.errors import QuinductorError, suggest
from quinductor_core.parsing.text_parser import TextParser
from quinductor_core.storage.schemas import read_table

KIND_OF_CLASS = {
    "noun.person": "person",
    "noun.group": "group",
    "noun.animal": "animal",
    "noun.location": "place",
    "noun.time": "time",
    "noun.quantity": "quantity",
}

Place = tuple[int, int]
"""A sentence's number and a word's number in it, both from 0."""


def is_noun(word: RawWord) -> bool:
    """Tell whether a word can head a noun phrase."""
    return word.upos in ("NOUN", "PROPN") and (word.deprel or "").partition(":")[0] not in ("flat", "fixed")


class Span(NamedTuple):
    """A phrase. Its numbers count from 0, and `last` is included."""

    sentence: int
    first: int
    last: int
    details: dict[str, Any] = {}  # noqa: RUF012

    @property
    def kind(self) -> str | None:
        """The kind that the phrase is marked with, if any."""
        if (supersense := self.details.get("supersense", "")).startswith("noun."):
            return KIND_OF_CLASS.get(supersense, "thing")
        return kind if (kind := self.details.get("type")) in KINDS and "zero" not in self.details else None


class MarkedDocument(BaseModel):
    """One line of a file. `clusters` hold the phrases that refer to the same thing."""

    id: str
    sentences: list[list[str]]
    clusters: list[list[Span]] = Field(default_factory=list)
    entities: list[Span] = Field(default_factory=list)
    units: list[Span] = Field(default_factory=list)

    @property
    def spans(self) -> list[Span]:
        """All marked phrases."""
        return [*(span for cluster in self.clusters for span in cluster), *self.entities, *self.units]

    @model_validator(mode="after")
    def _spans_fit(self) -> "MarkedDocument":
        for sentence, first, last, _ in self.spans:
            if not (0 <= sentence < len(self.sentences) and 0 <= first <= last < len(self.sentences[sentence])):
                raise ValueError(f"the span [{sentence}, {first}, {last}] is not in the text")
        return self


def read_documents(path: Path) -> Iterator[MarkedDocument]:
    """Read JSON Lines, gzipped or not."""
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            if line.strip():
                yield MarkedDocument.model_validate_json(line)
        except ValidationError as error:
            first = error.errors()[0]
            problem = " ".join([*map(str, first["loc"]), first["msg"]])
            raise QuinductorError(f"{path}, line {number}: {problem}. Correct or replace the file.") from None


def read_noun_classes(path: Path) -> dict[str, str]:
    """Give the kind of each lemma whose senses all have the same."""
    kinds: dict[str, set[str]] = defaultdict(set)
    for line in read_text(path).splitlines():
        lemma, classes, *_ = [*line.split("\t"), ""]
        kinds[lemma.lower()].update(KIND_OF_CLASS.get(name, "thing") for name in classes.split())
    # WordNet's groups include sets, series and species.
    return {lemma: min(own) for lemma, own in kinds.items() if len(own) == 1 and own != {"group"}}


def read_lemmas(path: Path) -> dict[str, str]:
    """Give the kind of each lemma in a file that lists them by kind."""
    table = read_table(path)
    if unknown := sorted(set(table) - set(KINDS)):
        raise QuinductorError(f"{path}: there is no kind '{unknown[0]}'. {suggest(unknown[0], KINDS)}")
    return {lemma.lower(): kind for kind, lemmas in table.items() for lemma in str(lemmas).split()}


def plain_document(path: Path, text_parser: TextParser) -> MarkedDocument:
    """Split a text into sentences and words, with nothing marked."""
    text = read_text(path)
    sentences = (text_parser.prepare(text[start:end]).text for start, end in text_parser.sentence_spans(text))
    words = [[form for token in text_parser.segmenter.tokens(one) for form in token.words] for one in sentences if one]
    return MarkedDocument(id=path.name, sentences=words)


class ParsedDocument:
    """A marked document and its parse. A phrase is known by its head word."""

    def __init__(self, marked: MarkedDocument, tagger: Tagger) -> None:
        self.marked = marked
        # Phrases are marked one by one, unless there are clusters; a sentence without any then teaches nothing.
        wanted = {span.sentence for span in marked.spans if not marked.clusters} or range(len(marked.sentences))
        self.readings: list[Reading] = [
            tagger.read(words if number in wanted else []) for number, words in enumerate(marked.sentences)
        ]
        self.clusters: dict[Place, set[int]] = defaultdict(set)
        """The clusters of the phrases that each word heads."""
        self.dropped: dict[Place, set[int]] = defaultdict(set)
        """The clusters of each predicate's dropped subject."""
        for number, cluster in enumerate(marked.clusters):
            for span in cluster:
                if "zero" not in span.details:
                    self.clusters[self.head(span)].add(number)
                elif span.details["zero"] == "nsubj":
                    self.dropped[self.head(span)].add(number)

    def head(self, span: Span) -> Place:
        """Find the word of a phrase that hangs outside it, preferring a noun."""
        words, inside = self.readings[span.sentence].words, range(span.first, span.last + 1)
        tops = [w for w in inside if (words[w].head or 0) - 1 not in inside]
        return span.sentence, max(tops, key=lambda w: (is_noun(words[w]), words[w].deprel != "punct"))

    def kinds(self) -> dict[Place, str]:
        """Give the marked kind of each noun or number that heads a phrase."""
        heads = ((self.head(span), span.kind) for span in self.marked.spans if span.kind)
        return {(s, w): kind for (s, w), kind in heads if self.readings[s].words[w].upos in ("NOUN", "PROPN", "NUM")}

    def mentions(self, forms: Collection[str]) -> Iterator[tuple[Place, Seen, set[int], bool]]:
        """Give the nouns, dropped subjects and pronouns, each with its clusters and whether it refers back."""
        for s, reading in enumerate(self.readings):
            words = reading.words
            listed = {word.head for word in words if word.deprel == "conj"}
            for w, word in enumerate(words):
                if (s, w) in self.dropped:
                    verb = next((one for one in words if one.head == w + 1 and one.upos == "AUX"), word)
                    subject = RawWord("", "", "PRON", None, verb.feats, w + 1, "nsubj")
                    yield (s, w), Seen(s, subject, word, False), self.dropped[s, w], True
                    continue
                # An article may be spelt as a pronoun is.
                pronoun = word.form.lower() in forms and (word.upos == "PRON" or "Poss=Yes" in (word.feats or ""))
                if pronoun or is_noun(word):
                    seen = Seen(s, word, words[word.head - 1] if word.head else None, w + 1 in listed)
                    yield (s, w), seen, self.clusters.get((s, w), set()), pronoun
