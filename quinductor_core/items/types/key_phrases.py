"""The short phrases of a statement that a gap can hide or a false statement swap, and where a phrase stands."""

import re
from collections.abc import Iterator, Sequence

from quinductor_core.analysis.findings import Stretch
from quinductor_core.analysis.insertion import is_implied
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import CONTENT_TAGS, Sentence, base
from quinductor_core.items.draft import span_of, text_of
from quinductor_core.items.types.statement import Statement
from quinductor_core.items.types.statements import content_words
from quinductor_core.trees.marks import DOUBLE_MARKS, STOPS
from quinductor_core.trees.spans import Span
from quinductor_core.trees.tree import Word, source_text

MOST_CONTENT_WORDS = 4
_PARTS = ("flat", "fixed", "compound", "goeswith", "clf")
_NOUNS = ("NOUN", "PROPN")
_EMPTY = frozenset({Label.ANAPHOR, Label.POSSESSIVE, Label.VAGUE, Label.NEGATION, Label.INTERROGATIVE, Label.ASIDE})
_JOINERS = frozenset("-/–")
_AFFIXES = ("ADP", "CCONJ", "SCONJ", "PART", "AUX", "DET", "PRON")


def _below(sentence: Sentence, word: Word, *relations: str) -> list[Word]:
    return [member for one in sentence.dependents(word, *relations) for member in sentence.tree.subtree(one)]


def _is_article(sentence: Sentence, word: Word) -> bool:
    fused = any(first <= word.id <= last for first, last in sentence.tree.multiword)
    return base(word) == "det" and "PronType=Art" in word.features and not fused


def _extents(sentence: Sentence, head: Word) -> Iterator[list[Word]]:
    """Give the word with the rest of its name or term, then with its adjectives, and then with a short list."""
    term = [head, *_below(sentence, head, *_PARTS), *sentence.tree.children(head, "appos:name")]
    if head.upos not in _NOUNS:
        yield term
        return
    counted = [*term, *_below(sentence, head, "nummod")]
    described = [*counted, *_below(sentence, head, "amod")]
    if head.upos == "NOUN" and len(counted) == len(term) and not sentence.has(head, Label.LIGHT):
        yield term
    yield described
    if joined := sentence.dependents(head, "conj"):
        if len(joined) == 1 and not sentence.is_predicate(joined[0]):
            yield described + sentence.tree.subtree(joined[0])
    elif len(modifiers := sentence.dependents(head, "nmod")) == 1 and modifiers[0].upos in _NOUNS:
        yield described + sentence.tree.subtree(modifiers[0])


def _unbroken(sentence: Sentence, head: Word, members: Sequence[Word]) -> tuple[Word, ...]:
    """Give the words from the first member to the last, with the article before them, if no other word intrudes."""
    ids = {word.id for word in members if word.upos != "PUNCT"} or {head.id}
    words = sentence.tree.words
    first, last = min(ids), max(ids)
    if any(word.id not in ids and word.form != "-" for word in words[first - 1 : last]):
        return ()
    if first > 1 and words[first - 2].head == head.id and _is_article(sentence, words[first - 2]):
        first -= 1
    while last > head.id and base(words[last - 1]) in ("case", "mark"):
        last -= 1
    return words[first - 1 : last]


def _has_clean_edges(sentence: Sentence, words: Sequence[Word]) -> bool:
    """Tell whether a phrase is whole words, but for an ending or a particle, and no part of a name or number."""
    tree, (start, end) = sentence.tree, span_of(words)
    before = next((word for word in reversed(tree.words[: words[0].id - 1]) if not is_implied(word)), None)
    after = next((word for word in tree.words[words[-1].id :] if not is_implied(word)), None)
    for word, own in ((before, words[0]), (after, words[-1])):
        if word is None:
            continue
        gap = start - word.end if word is before else word.start - end
        joined = word.form in _JOINERS or not (word.upos in (*_AFFIXES, "PUNCT") or _unspaced(word))
        goes_on = word.upos == own.upos and own.upos in ("PROPN", "NUM")
        # A word may lose a letter to the particle that is written onto it.
        clipped = word is before and gap == 0 and own.end - own.start < len(own.form)
        if gap < 0 or clipped or (gap == 0 and joined) or goes_on:
            return False
    if words[0].upos in ("ADP", "SCONJ", "CCONJ") or (
        words[-1].form[-1:] in STOPS and (after is None or words[-1].form[-1] != ".")
    ):
        return False
    return not any(mark in DOUBLE_MARKS or mark in "_" for mark in source_text(tree, start, end))


def _unspaced(word: Word) -> bool:
    return re.search(r"[\u0e00-\u0eff\u2e80-\u9fff]", word.form) is not None


def may_head(sentence: Sentence, word: Word) -> bool:
    """Tell whether a word is a noun, a number or an adjective that means something by itself."""
    if is_implied(word) or base(word) in _PARTS or sentence.labels[word.id] & _EMPTY:
        return False
    if word.upos == "ADJ":
        told = base(word) in ("amod", "xcomp") or bool(sentence.dependents(word, "cop", "nsubj"))
        return told and not sentence.dependents(word, "conj")
    noun_with_an_ending = word.upos == "ADV" and word.xpos.startswith("NN")
    return word.upos in (*_NOUNS, "NUM") or noun_with_an_ending


def _narrow(sentence: Sentence, head: Word) -> Iterator[tuple[Word, ...]]:
    for words in dict.fromkeys(_unbroken(sentence, head, extent) for extent in _extents(sentence, head)):
        if words and sum(word.upos in CONTENT_TAGS for word in words) <= MOST_CONTENT_WORDS:
            yield words


def noun_phrases(statement: Statement) -> Iterator[Stretch]:
    """Give a statement's names, terms, numbers and adjectives, each in its several lengths."""
    sentence = statement.sentence
    for head in (word for word in statement.words if may_head(sentence, word)):
        yield from (Stretch(sentence, head, words) for words in _narrow(sentence, head))


def place_in(statement: Statement, phrase: Stretch) -> Span | None:
    """Find a phrase that can be hidden in a statement's text. It stands there once, and two content words remain."""
    sentence, head, words = phrase
    own = {word.id for word in statement.words}
    own -= {id_ for word, referent in statement.named for id_ in (word.id, *referent.covers)}
    if any(word.id not in own or sentence.labels[word.id] & _EMPTY for word in words):
        return None
    if sum(word.upos in CONTENT_TAGS for word in words) > content_words(statement) - 2:
        return None
    if sum(word.lemma == head.lemma for word in statement.words) > 1 or not _has_clean_edges(sentence, words):
        return None
    text, whole = text_of(phrase), statement.text
    # A few letters change their length with their case.
    if len(whole.lower()) == len(whole) and len(text.lower()) == len(text):
        text, whole = text.lower(), whole.lower()
    start = whole.find(text)
    return (start, start + len(text)) if whole.count(text) == 1 and any(map(str.isalnum, text)) else None
