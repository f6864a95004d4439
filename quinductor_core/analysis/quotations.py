"""Finds what a text only quotes or reports, also over several sentences, and who says it."""

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Container, Iterator, Sequence
from itertools import accumulate, islice

from quinductor_core.analysis.annotator import Annotator
from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.findings import Utterance
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import Sentence, base
from quinductor_core.trees.marks import (
    COLONS,
    DASHES,
    DOUBLE_MARKS,
    DOUBLE_QUOTES,
    QUESTION_MARKS,
    QUOTES,
    any_of,
    single_quoted,
)
from quinductor_core.trees.spans import Span
from quinductor_core.trees.tree import Word

# How sure a speaker is: named beside the words, or carried over from the speech before.
BESIDE, CARRIED = 0.95, 0.8
# A quotation whose paragraphs have no marks of their own is followed this far.
MAX_PARAGRAPHS = 4

_OPENS_A_TURN = re.compile(rf"{any_of(COLONS)} ?{any_of(DASHES)} ?[^\W\d]")

Placed = tuple[Sentence, Word]
Speech = list[Placed]


def _in_double_marks(text: str, opened: list[int], ignored: Container[int] = ()) -> Iterator[Span]:
    """Find a paragraph's outermost quotations. One that began earlier starts at -1; one that goes on ends past it.

    `opened` is left with the places of the marks that nothing closes.
    """
    done = -1
    for at, mark in enumerate(text):
        if mark not in DOUBLE_MARKS or at in ignored:
            continue
        before, after = text[at - 1 : at] or " ", text[at + 1 : at + 2] or " "
        starts_a_word = before.isspace() and after.isalnum()
        if opened and mark in DOUBLE_QUOTES[text[opened[-1]]] and not (starts_a_word and mark in DOUBLE_QUOTES):
            start = opened.pop()
            if not opened:
                yield start, (done := at + 1)
        elif mark in DOUBLE_QUOTES and (before.isspace() or not after.isspace()):
            opened.append(at)
        elif opened:
            yield opened[0], (done := at + 1)
            opened.clear()
        elif not before.isdigit():
            yield done, (done := at + 1)
    if opened:
        yield opened[0], len(text) + 1


class _Paragraph:
    """A paragraph's sentences as one text."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.sentences, self.text = sentences, " ".join(one.tree.text for one in sentences)
        self._starts = starts = list(accumulate((len(one.tree.text) + 1 for one in sentences), initial=0))
        self.words = [(sentence, word) for sentence in sentences for word in sentence.tree.words]
        self._offsets = [
            start + word.start - one.tree.start
            for one, start in zip(sentences, starts, strict=False)
            for word in one.tree.words
        ]
        self._unclosed: list[int] = []
        self.spans = list(_in_double_marks(self.text, self._unclosed))
        self.continues = bool(self.spans) and self.spans[0][0] < 0
        self.goes_on = bool(self._unclosed)

    def close(self) -> None:
        """End each open quotation with the sentence that it starts in, as its closing mark is lost."""
        lost = [(at, self._starts[bisect_right(self._starts, at)] - 1) for at in self._unclosed]
        self.spans, self.goes_on = sorted([*_in_double_marks(self.text, [], set(self._unclosed)), *lost]), False

    def quotations(self) -> Iterator[Speech]:
        """Give the words of each outermost quotation, with its marks."""
        done = -1
        for start, end in sorted([*self.spans, *single_quoted(self.text)], key=lambda span: (span[0], -span[1])):
            if start >= done:
                done = end
                yield self.words[bisect_right(self._offsets, start - 1) : bisect_right(self._offsets, end - 1)]

    def after_a_colon_and_a_dash(self) -> Speech:
        """Give the turn that opens inside a paragraph, as in "He replied:—I will"."""
        found = _OPENS_A_TURN.search(self.text)
        return self.words[bisect_right(self._offsets, found.start()) :] if found else []

    def after_dashes(self) -> Iterator[tuple[Speech, bool]]:
        """Give the parts of a turn in a dialogue, and whether each is surely speech. It has no closing mark."""
        speech: Speech = []
        sure = True
        for sentence in self.sentences:
            tag = {word.id for verb in _tags(sentence) for word in _tag_words(sentence, verb)}
            for word in sentence.tree.words:
                resumes = not sure and word.id not in tag and (word.form in DASHES or word.form == "-")
                if speech and (resumes or word.id in tag):
                    yield speech, sure
                    speech = []
                sure = resumes or (sure and word.id not in tag)
                speech += [(sentence, word)] * (word.id not in tag)
        if speech:
            yield speech, sure


def _paragraphs(document: AnalysedDocument) -> Iterator[_Paragraph]:
    """Give the paragraphs. A quotation stays open only if the next one takes it up, or one soon after closes it."""
    coming = map(_Paragraph, document.paragraphs())
    ahead = deque(islice(coming, MAX_PARAGRAPHS + 1))
    while ahead:
        paragraph = ahead.popleft()
        ahead.extend(islice(coming, 1))
        marked = next((one for one in ahead if one.spans), None)
        if paragraph.goes_on and not (marked and (marked.continues or (marked is ahead[0] and not marked.spans[0][0]))):
            paragraph.close()
        yield paragraph


def _tags(sentence: Sentence) -> list[Word]:
    """Find the verbs that may say whose a dialogue's words are: those that follow a mark, with a subject."""
    verbs = (word for word in sentence.tree.words if sentence.has(word, Label.REPORTING))
    return [
        verb
        for verb in verbs
        if sentence.dependents(verb, "nsubj")
        and not any(one.id > verb.id for one in sentence.dependents(verb, "ccomp"))
        and any(one.upos == "PUNCT" for one in sentence.tree.words[max(0, verb.id - 4) : verb.id])
    ]


def _tag_words(sentence: Sentence, verb: Word) -> list[Word]:
    parts = (one for one in sentence.tree.children(verb) if base(one) not in ("ccomp", "parataxis", "punct"))
    return [
        verb,
        *(word for one in parts if one.id > verb.id or base(one) == "nsubj" for word in sentence.tree.subtree(one)),
    ]


def _subject(sentence: Sentence, verb: Word) -> Word | None:
    if sentence.marked(verb, Label.NEGATION) or sentence.marked(verb, Label.SUPPOSITION):
        return None
    subjects = sentence.dependents(verb, "nsubj")
    if not subjects and verb.deprel in ("conj", "advcl") and (above := sentence.tree.parent(verb)):
        subjects = sentence.dependents(above, "nsubj")
    return subjects[0] if len(subjects) == 1 and subjects[0].deprel == "nsubj" else None


def _speaker_beside(speech: Speech, before: Sentence | None) -> Placed | None:
    """Find the reporting verb that is nearest a quotation: in a sentence that it starts or ends, or before a colon."""
    near = [speech[0], speech[-1]]
    if before and before.tree.words[-1].form in COLONS and speech[0][1].id == 1:
        near.append((before, before.tree.words[-1]))
    verbs = [
        (abs(word.id - edge.id), sentence, word)
        for sentence, edge in near
        for word in sentence.tree.words
        if sentence.has(word, Label.REPORTING) and word.id not in sentence.reports
    ]
    if not verbs:
        return None
    _, sentence, verb = min(verbs, key=lambda one: one[0])
    subject = _subject(sentence, verb)
    return (sentence, subject) if subject and subject.id not in sentence.reports else None


def _mark(speech: Speech, report: Utterance) -> None:
    """File a speech's words under its report. A question in it states nothing."""
    by_sentence: dict[Sentence, list[Word]] = {}
    for sentence, word in speech:
        by_sentence.setdefault(sentence, []).append(word)
    for sentence, words in by_sentence.items():
        asks = any(word.form in QUESTION_MARKS for word in words)
        own = Utterance(quoted=True) if asks else report
        sentence.reports = {**sentence.reports, **{word.id: own for word in words}}
    for sentence, word in (speech[0], speech[-1]):
        if word.form in QUOTES or word.form in DASHES or word.form == "-":
            sentence.speech_marks |= {word.id}


def _indirect(sentence: Sentence) -> None:
    """File the clauses below a reporting verb, and the clause that one is tagged on to."""
    tree = sentence.tree
    for verb in tree.words:
        if not sentence.has(verb, Label.REPORTING):
            continue
        words = [word for clause in sentence.dependents(verb, "ccomp") for word in tree.subtree(clause)]
        if not words and base(verb) == "parataxis" and not sentence.dependents(verb, "obj"):
            own = tree.subtree(verb)
            words = [word for word in tree.subtree(tree.words[verb.head - 1]) if word not in own]
        nested = verb.id in sentence.reports
        subject = None if nested else _subject(sentence, verb)
        report = Utterance(False, (sentence, subject) if subject else None, BESIDE if subject else 0)
        added = {word.id: report for word in words if nested or word.id not in sentence.reports}
        if added:
            sentence.reports = {**sentence.reports, **added}


class Quotations(Annotator):
    """Gives each quoted or reported word its `Utterance`."""

    needs = ("labels", "links")
    adds = ("quotations",)

    def annotate(self, document: AnalysedDocument) -> None:
        """Read a paragraph at a time, with the open quotation and the unmarked paragraphs before it."""
        if not document.understood:
            return
        unclosed: Utterance | None = None
        between: list[Speech] = []
        last: Sentence | None = None
        for paragraph in _paragraphs(document):
            if unclosed and paragraph.continues:
                for speech in between:
                    _mark(speech, Utterance(quoted=True))
            goes_on = unclosed and not between and paragraph.spans and paragraph.spans[0][0] <= 0
            report = self._read(paragraph, unclosed if goes_on else None, last)
            if paragraph.spans or len(between) >= MAX_PARAGRAPHS:
                unclosed, between = report if paragraph.goes_on else None, []
            elif unclosed:
                between.append(paragraph.words)
            last = paragraph.sentences[-1]
        for sentence in document.sentences:
            sentence.quoted = frozenset(id_ for id_, report in sentence.reports.items() if report.quoted)
            _indirect(sentence)

    def _read(self, paragraph: _Paragraph, carried: Utterance | None, last: Sentence | None) -> Utterance | None:
        """File one paragraph's speeches, and give the last one's report."""
        dialogue = paragraph.text[:1] in DASHES or paragraph.text[:2] == "- "
        parts = list(paragraph.after_dashes()) if dialogue else [(one, True) for one in paragraph.quotations() if one]
        if not parts and (turn := paragraph.after_a_colon_and_a_dash()):
            parts = [(turn, False)]
        reports = [Utterance(quoted=True) for _ in parts]
        for (speech, _), report in zip(parts, reports, strict=True):
            _mark(speech, report)
        before = dict(zip(paragraph.sentences, [last, *paragraph.sentences], strict=False))
        ended: Sentence | None = None
        for (speech, sure), report in zip(parts, reports, strict=True):
            first, opening = speech[0]
            goes_on = ended is None or first is ended or (opening.id == 1 and before[first] is ended)
            if sure and (speaker := _speaker_beside(speech, before[first])):
                report.speaker, report.confidence = speaker, BESIDE
            elif sure and carried and carried.speaker and goes_on:
                report.speaker, report.confidence = carried.speaker, CARRIED
            carried, ended = report, speech[-1][0]
        return reports[-1] if reports else None
