"""Clauses as options. Under the answer's conjunction, one clause of the document may stand for another."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from math import log

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.kinds import Kind, kind_of
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import MAX_SENTENCE_WORDS, Sentence, base
from quinductor_core.items.distractors.finding import extent
from quinductor_core.items.distractors.option import Option
from quinductor_core.items.distractors.phrases import CLAUSES, Phrase, feature, tensed_verb
from quinductor_core.items.distractors.rightness import Asked
from quinductor_core.items.distractors.rules import rules_of
from quinductor_core.items.distractors.slots import Slot
from quinductor_core.items.distractors.space import encoded
from quinductor_core.items.distractors.terms import UNKNOWN, TermSource
from quinductor_core.items.distractors.verb_forms import in_form_of
from quinductor_core.trees.marks import DOUBLE_MARKS, QUESTION_MARKS
from quinductor_core.trees.tree import Word

MIN_CONTENT, MOST_WORDS, REACH = 2, 18, 80
MAX_LENGTH_RATIO, LENGTH, BASE = 2.5, 0.2, 0.3
_UNFIT = frozenset({Label.INTERROGATIVE, Label.ASIDE})


def _is_apart(sentence: Sentence, word: Word, head: Word) -> bool:
    """Tell whether a clause is whole without one of its dependents."""
    adverbial = base(word) == "advcl" and (
        kind_of(sentence.labels, word) not in ("", Kind.ACTION) or tensed_verb(sentence, word) is not None
    )
    set_off = word.id < head.id and base(word) in ("advcl", "obl", "advmod") and sentence.is_set_off(word)
    return adverbial or set_off or base(word) in ("conj", "punct") or sentence.has(word, Label.ASIDE)


def _is_a_deed(sentence: Sentence, verb: Word) -> bool:
    """Tell whether a verb, cut loose from its subject, is something that one could set out to do."""
    active = verb.upos == "VERB" and feature(verb, "Voice") != "Pass" and not sentence.has(verb, Label.LIGHT)
    bound = sentence.dependents(verb, "expl", "ccomp") or sentence.marked(verb, Label.NEGATION)
    return active and not bound and bool(sentence.dependents(verb, "obj"))


def _cuts(sentence: Sentence, head: Word) -> Iterator[list[Word]]:
    """Give the dependents to leave out, for each way in which a clause can be cut out as an option."""
    children = sentence.tree.children(head)
    beside = [one for one in children if _is_apart(sentence, one, head)]
    subjects = sentence.dependents(head, "nsubj")
    opening = [
        one for one in children if subjects and one.id < subjects[0].id and base(one) in ("obl", "advmod", "advcl")
    ]
    yield beside + opening
    if _is_a_deed(sentence, head):
        # A verb that follows its object keeps what stands between them.
        first = min(head.id, *(one.id for one in sentence.dependents(head, "obj")))
        yield beside + [one for one in children if one.id < first or base(one) in ("nsubj", "advmod")]


def _is_whole(phrase: Phrase) -> bool:
    """Tell whether a clause says enough, ends at a break, and has lost no part to a clause above it."""
    sentence, head, body, last = phrase.sentence, phrase.head, phrase.body, phrase.words[-1]
    following = sentence.tree.words[last.id : last.id + 1]
    breaks = all(word.upos in ("PUNCT", "CCONJ", "SCONJ") or base(word) == "mark" for word in following)
    dangles = body[-1].upos in ("ADP", "DET", "CCONJ") and base(body[-1]) != "compound"
    gapped = base(head) == "acl" and (head.deprel != "acl" or not phrase.dependents("obj"))
    lost = any(one.id > head.id and one not in body for one in sentence.dependents(head, "obj", "xcomp", "ccomp"))
    unfit = any(sentence.labels[word.id] & _UNFIT or word.form in DOUBLE_MARKS or word.form in "():;" for word in body)
    unfit = unfit or sentence.has(body[0], Label.RELATIVE) or sentence.has(head, Label.REPORTING)
    ends = (breaks or head.head > last.id) and not dangles
    return len(phrase.content) >= MIN_CONTENT and ends and not (gapped or lost or unfit or "Mood=Imp" in head.features)


def _clauses(sentence: Sentence, place: int, document: AnalysedDocument) -> Iterator[Phrase]:
    tree = sentence.tree
    for head in tree.words if len(tree.words) <= MAX_SENTENCE_WORDS and tree.text[-1:] not in QUESTION_MARKS else ():
        if base(head) in (*CLAUSES, "root", "conj", "acl", "parataxis") and sentence.is_predicate(head):
            extents: list[Sequence[Word]] = [extent(sentence, head, without) for without in _cuts(sentence, head)]
            for words in {(one[0].id, one[-1].id): one for one in extents if 1 < len(one) <= MOST_WORDS}.values():
                phrase = Phrase(sentence, place, words, document.pack.manifest.endings, head)
                if phrase.is_clause and _is_whole(phrase):
                    yield phrase


def _subject(phrase: Phrase) -> list[str]:
    return [word.lemma for word in phrase.dependents("nsubj")]


def _context(asked: Asked, answer: Phrase, phrase: Phrase) -> dict[str, float]:
    return {
        "clause: of the same kind": answer.kind == phrase.kind,
        "clause: with the same marker": answer.marker == phrase.marker,
        "clause: with the same subject": _subject(answer) == _subject(phrase),
        "clause: has the question's words": bool(phrase.content & asked.words),
        "clause: only says what is": phrase.head.upos != "VERB",
        "clause: finite": answer.finite is not None,
        "clause: of another tense": answer.general != phrase.general,
        "clause: far away": log(1 + abs(phrase.place - asked.place)),
    }


class Clauses:
    """A document's clauses."""

    def __init__(self, document: AnalysedDocument) -> None:
        self._document, self._terms, self._rules = document, document.derived(TermSource), rules_of(document.pack)
        self._all = [one for place, own in enumerate(document.sentences) for one in _clauses(own, place, document)]
        self._vectors = self._terms.space.of_phrases(self._all)

    def _scored(self, asked: Asked, answer: Phrase) -> Iterator[tuple[float, float, int]]:
        [vector] = self._terms.space.placed([encoded(answer)])
        middle = bisect_left(self._all, answer.place, key=lambda phrase: phrase.place)
        first = max(0, middle - REACH)
        for number, likeness in enumerate((self._vectors[first : middle + REACH] @ vector).tolist(), first):
            phrase = self._all[number]
            shared, told = len(phrase.content & answer.content), len(phrase.content & asked.words)
            if phrase.place in asked.rivals or 2 * max(shared, told) > min(len(phrase.content), len(answer.content)):
                continue
            signs = (
                (0.1, answer.kind == phrase.kind),
                (0.05, bool(phrase.marker)),
                (0.06, bool(_subject(answer)) and _subject(answer) == _subject(phrase)),
                (0.1, answer.general == phrase.general),
                # The next sentence often spells a reason out, and a dated event is seldom one.
                (-0.15, abs(phrase.place - asked.place) == 1),
                (
                    -0.1,
                    any(word.upos == "NUM" for word in phrase.body) != any(word.upos == "NUM" for word in answer.body),
                ),
                (-0.1, bool(phrase.sentence.quoted) and not answer.sentence.quoted),
            )
            likeness = likeness if self._terms.has_vectors else UNKNOWN
            yield (
                BASE + 0.5 * min(likeness, 1.2 - likeness) + sum(weight for weight, holds in signs if holds),
                likeness,
                number,
            )

    def options(self, asked: Asked, slot: Slot, most: int) -> list[Option]:
        """Give some clauses that are wrong in a slot, the best first."""
        found: list[Option] = []
        for score, likeness, number in sorted(self._scored(asked, slot.part), reverse=True):
            phrase = self._all[number]
            new = in_form_of(slot.part, phrase, asked, self._document)
            text = new and slot.written(new, self._rules)
            ratio = abs(log((len(text) + 4) / (len(slot.answer.text) + 4)))
            if text and ratio <= log(MAX_LENGTH_RATIO):
                signs = {"clause's fit": score - LENGTH * ratio, "clause's likeness": likeness}
                context = _context(asked, slot.part, phrase)
                found.append(Option(text, signs["clause's fit"], phrase.content, signs, self._vectors[number], context))
                if len(found) == most:
                    break
        return sorted(found, key=lambda option: -option.score)
