"""An item before it is judged and chosen: its pair, and where in the document it comes from."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.findings import Stretch
from quinductor_core.analysis.sentence import CONTENT_TAGS, Sentence
from quinductor_core.items.pair import Pair, Reference
from quinductor_core.templates.candidate import Candidate, Replaced
from quinductor_core.templates.rendering import unwrapped
from quinductor_core.trees.spans import Span
from quinductor_core.trees.tree import Tree, Word, shared, source_text, top_word


class Shown(NamedTuple):
    """Some words of a sentence that an item prints."""

    sentence: Sentence
    words: Sequence[Word]


@dataclass(eq=False, slots=True)
class Draft:
    """A pair that may join a quiz.

    `shown` has what it prints, the sentence that it asks about first. `answer` is the phrase that it hides or swaps,
    if it has one. `signs` are what its kind knows about it, for `ranking.worth`, and `variety` is what a quiz should
    not have too many of. With `judged`, its score comes from there too.
    """

    pair: Pair
    shown: Sequence[Shown]
    answer: Stretch | None = None
    signs: Mapping[str, float] = field(default_factory=dict)
    variety: str = ""
    judged: bool = True
    candidate: Candidate | None = None
    faultless: float = 1
    """The judge's chance that it has no fault. A wh-question's score is of a milder test."""

    @property
    def sentence(self) -> Sentence:
        """The sentence that it asks about, or the first of several."""
        return self.shown[0].sentence

    def change(self, **fields: Any) -> None:
        """Replace some of its pair's fields."""
        self.pair = replace(self.pair, **fields)


def lemmas_of(words: Iterable[Word]) -> frozenset[str]:
    """Give the lemmas of the content words among some, in lower case."""
    return frozenset(shared(word.lemma.lower()) for word in words if word.upos in CONTENT_TAGS)


def stretch_of(sentence: Sentence, words: Sequence[Word]) -> Stretch:
    """Give some words with their head."""
    return Stretch(sentence, top_word(sentence.tree, words), tuple(words))


def span_of(words: Sequence[Word]) -> Span:
    """Give the span from the first of some words to the last."""
    return words[0].start, max(word.end for word in words)


def text_of(stretch: Stretch) -> str:
    """Give a stretch as the text has it."""
    return unwrapped(source_text(stretch.sentence.tree, *span_of(stretch.words)))


def reference_of(document: AnalysedDocument, tree: Tree, replaced: Replaced) -> Reference:
    """Give a replaced reference with offsets into the document as it was given."""
    start, end = document.source_span(replaced.start, replaced.end)
    words = replaced.referent.words if replaced.referent else ()
    first, last = document.source_span(words[0].start, words[-1].end) if words else (None, None)
    return Reference(
        text=source_text(tree, replaced.start, replaced.end), start=start, end=end, name=replaced.name,
        referent_start=first, referent_end=last, confidence=round(replaced.confidence, 2),
    )  # fmt: skip


def placed_pair(document: AnalysedDocument, asked: Tree, answering: Tree, span: Span, **fields: Any) -> Pair:
    """Make a pair about the sentence `asked`, whose offsets are those of a span in the sentence `answering`."""
    start, end = document.source_span(*span)
    asked_at = start if answering is asked else document.source_span(asked.start, asked.start + 1)[0]
    passage, headings = document.passage_of(asked, answering), document.headings_at(asked_at) or [""]
    usual: dict[str, Any] = {"sentence": unwrapped(asked.text), "score": 0.0}
    return Pair(
        **usual | fields,
        language=document.pack.code,
        source=document.document.source,
        answer_start=start,
        answer_end=end,
        page=document.page_at(start),
        context=passage.text,
        context_offset=span[0] - passage.start,
        title=headings[0],
        heading=headings[-1],
    )


def located(document: AnalysedDocument, pair: Pair) -> Draft | None:
    """Make a draft of a finished pair, such as a plugin's, by its offsets. A document with no sentence gives None."""
    if not document.sentences:
        return None
    place = bisect_right(document.sentences, pair.answer_start, key=document.offset_of)
    sentence = document.sentences[max(0, place - 1)]
    spans = ((word, *document.source_span(word.start, word.end)) for word in sentence.tree.words)
    words = [word for word, start, end in spans if pair.answer_start <= start < end <= pair.answer_end]
    question = pair.question.casefold()
    shown = [word for word in sentence.tree.words if word not in words and word.form.casefold() in question]
    answer = stretch_of(sentence, words) if words and not pair.parts else None
    return Draft(pair, [Shown(sentence, shown)], answer, judged=False)
