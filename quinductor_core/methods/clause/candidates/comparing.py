"""Keeps the two halves of a comparison together: "faster", and its standard, "than sound"."""

from collections.abc import Iterator

from quinductor_core.analysis.labels import STANDARD, Label
from quinductor_core.analysis.sentence import Sentence
from quinductor_core.trees.tree import Word, ancestors

# So many words may stand between the two.
REACH = 6


def comparative_of(sentence: Sentence, standard: Word) -> Word | None:
    """Give the nearest comparative to a word that is labelled `Standard`. Without one, it is no standard."""
    if not sentence.has(standard, Label.STANDARD) or standard.id in sentence.bracketed:
        return None
    words, own = sentence.tree.words, sentence.tree.subtree(standard)
    first, last = own[0].id - 1, own[-1].id
    near = (*reversed(words[max(0, first - REACH - 1) : first]), *words[last : last + REACH + 1])
    return next((word for word in near if sentence.has(word, Label.COMPARATIVE)), None)


def reaches_over(sentence: Sentence, word: Word, head: Word) -> bool:
    """Tell whether a standard hangs from a "more" before the clause's head, and would move there with it."""
    above = sentence.tree.parent(word)
    return bool(above and above.head == head.id and above.id < head.id < word.id and comparative_of(sentence, word))


def _comparisons(sentence: Sentence) -> Iterator[tuple[Word, Word]]:
    for standard in sentence.tree.words:
        if comparative := comparative_of(sentence, standard):
            yield comparative, standard


def splits_a_comparison(sentence: Sentence, question: list[Word], answer: list[Word], head: Word) -> bool:
    """Tell whether a pair has one half without the other. Only a question for the standard itself may part them."""
    asked, given = {word.id for word in question}, {word.id for word in answer}
    for comparative, standard in _comparisons(sentence):
        if standard.id == head.id:
            if comparative.id not in asked or STANDARD not in standard.features:
                return True
        elif any((comparative.id in side) != (standard.id in side) for side in (asked, given)):
            return True
    return False


def is_singled_out(sentence: Sentence, question: list[Word], head: Word) -> bool:
    """Tell whether an answer is what its own clause compares with a noun, which makes it worth asking for."""
    if not sentence.has(head, Label.COMPARED):
        return False
    for comparative, standard in _comparisons(sentence):
        clause = next(
            (one for one in (comparative, *ancestors(sentence.tree, comparative)) if _has_a_subject(sentence, one)),
            None,
        )
        if standard in question and standard.upos in ("NOUN", "PROPN") and clause and clause.id == head.head:
            return not sentence.dependents(standard, "nummod")
    return False


def _has_a_subject(sentence: Sentence, word: Word) -> bool:
    return word.upos == "VERB" or bool(sentence.dependents(word, "nsubj"))
