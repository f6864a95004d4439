"""Compares each example's question with its sentence: which word asks, where it stands, and what else changes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from quinductor_core.methods.examples import Parsed
from quinductor_core.trees.spelling import shared_letters
from quinductor_core.trees.tree import Word, top_word

# Of a language's questions, so many must leave the sentence's order alone for all to be asked in place.
IN_PLACE_SHARE = 0.75
_ASKING_TAGS = ("PRON", "DET", "ADV", "SCONJ", "NUM")


class Compared(NamedTuple):
    """An example, the words that only its question has, and each word of its sentence that took another form."""

    example: Parsed
    new: list[Word]
    changed: list[tuple[Word, str]]

    @property
    def head(self) -> Word:
        """The answer's top word."""
        return top_word(self.example.sentence, self.example.answer)


def _forms(words: Sequence[Word]) -> list[str]:
    return [word.form.lower() for word in words if word.upos != "PUNCT"]


def _is_form_of(word: Word, other: Word) -> bool:
    shared = shared_letters(word.form.lower(), other.form.lower())
    alike = shared >= max(3, min(len(word.form), len(other.form)) - 2)
    return other.upos in ("VERB", "AUX", "ADJ") and (alike or word.lemma.lower() == other.lemma.lower())


def compare(example: Parsed) -> Compared:
    """Find what an example's question adds and changes."""
    known, asked = _forms(example.sentence.words), _forms(example.question.words)
    gone = [word for word in example.sentence.words if word not in example.answer and word.form.lower() not in asked]
    new, changed = [], []
    for word in example.question.words:
        if word.upos != "PUNCT" and word.form.lower() not in known and any(map(str.isalpha, word.form)):
            if origin := next((other for other in gone if _is_form_of(word, other)), None):
                changed.append((origin, word.form.lower()))
            else:
                new.append(word)
    return Compared(example, new, changed)


def question_words(examples: Sequence[Compared]) -> list[str]:
    """Choose words so that every question has one. A word that is ever a question's only new one must be such."""
    chosen = {one.new[0].form.lower() for one in examples if len(one.new) == 1}
    counts = Counter(form for one in examples for form in set(_forms(one.new)))

    def likelihood(word: Word) -> tuple[bool, bool, int]:
        return "PronType=Int" in word.features, word.upos in _ASKING_TAGS, counts[word.form.lower()]

    for one in sorted(examples, key=lambda one: len(one.new)):
        if one.new and chosen.isdisjoint(_forms(one.new)):
            chosen.add(max(one.new, key=likelihood).form.lower())
    return sorted(chosen)


def _stays(one: Compared) -> Iterator[bool]:
    """Tell whether the question's new word has the sentence's words on the sides on which the answer has them."""
    sentence, answer = one.example.sentence.words, one.example.answer
    before, after = set(_forms(sentence[: answer[0].id - 1])), set(_forms(sentence[answer[-1].id :]))
    for word in one.new[:1]:
        question = one.example.question.words
        left, right = set(_forms(question[: word.id - 1])), set(_forms(question[word.id :]))
        yield left.isdisjoint(after - before) and right.isdisjoint(before - after)


def asks_in_place(examples: Sequence[Compared]) -> bool:
    """Tell whether questions keep their sentences' order. An answer that opens its sentence does not show that."""
    stays = [(own, one.example.answer[0].id > 1) for one in examples for own in _stays(one)]
    telling = [own for own, inside in stays if inside or not own]
    return bool(telling) and sum(telling) >= IN_PLACE_SHARE * len(telling)
