"""What a gap can hide beside a short noun phrase: a reason, a circumstance, or a noun with all that describes it."""

from collections.abc import Iterator, Sequence

from quinductor_core.analysis.findings import Stretch
from quinductor_core.analysis.insertion import is_implied
from quinductor_core.analysis.kinds import Kind, kind_of
from quinductor_core.analysis.sentence import CONTENT_TAGS, Sentence, base
from quinductor_core.items.types.key_phrases import may_head
from quinductor_core.items.types.statement import Statement
from quinductor_core.items.types.statements import content_words
from quinductor_core.trees.tree import Word

PHRASE, REASON, CIRCUMSTANCE = "a whole phrase", "a reason", "a circumstance"
LONGEST = {PHRASE: 6, REASON: 9, CIRCUMSTANCE: 6}
# So many content words must remain, or much could fill the gap.
SHORTEST_REST = {PHRASE: 4, REASON: 2, CIRCUMSTANCE: 3}

_OUTSIDE = ("case", "mark", "cc", "punct", "appos", "parataxis", "discourse")
_OF_A_CLAUSE = ("nsubj", "csubj", "aux", "cop", "advmod", "obl", "advcl", "expl")
_PARTS_OF_A_CLAUSE = ("root", "nsubj", "obj", "obl", "xcomp")


def _stretch(sentence: Sentence, head: Word, below: Sequence[Word]) -> Stretch | None:
    """Give a word with some of its dependents, if they follow one another with no mark between them."""
    own = [head, *(word for one in below for word in sentence.tree.subtree(one))]
    ids = {word.id for word in own if word.upos != "PUNCT" and not is_implied(word)} or {head.id}
    words = sentence.tree.words[min(ids) - 1 : max(ids)]
    if any(word.id not in ids and word.form != "-" and not is_implied(word) for word in words):
        return None
    while words[-1] is not head and base(words[-1]) in ("case", "mark") and words[-1].upos in ("ADP", "SCONJ"):
        words = words[:-1]
    return Stretch(sentence, head, words)


def _whole_phrase(sentence: Sentence, head: Word) -> Stretch | None:
    if head.upos not in ("NOUN", "PROPN") or base(head) not in _PARTS_OF_A_CLAUSE or not may_head(sentence, head):
        return None
    own = (one for one in sentence.tree.children(head) if base(one) not in _OUTSIDE + _OF_A_CLAUSE)
    below = [one for one in own if not sentence.is_set_off(one)]
    whole = not sentence.dependents(head, "conj")
    return _stretch(sentence, head, below) if whole and any(base(one) in ("nmod", "acl") for one in below) else None


def _sort_of_clause(sentence: Sentence, head: Word) -> str:
    """Tell what an adverbial clause gives, if the word that stays in the statement shows that."""
    marks = sentence.dependents(head, "mark")
    if marks and kind_of(sentence.labels, head) in (Kind.REASON, Kind.PURPOSE):
        return REASON
    stated = any(not is_implied(one) for one in sentence.dependents(head, "nsubj"))
    return CIRCUMSTANCE if stated and head.id > head.head and any(one.upos == "SCONJ" for one in marks) else ""


def wide_phrases(statement: Statement) -> Iterator[tuple[Stretch, str]]:
    """Give each such phrase with its sort."""
    sentence, content = statement.sentence, content_words(statement)
    for word in statement.words:
        if base(word) != "advcl":
            phrase, sort = _whole_phrase(sentence, word), PHRASE
        elif sort := _sort_of_clause(sentence, word):
            below = [one for one in sentence.tree.children(word) if base(one) not in _OUTSIDE]
            near = [one for one in below if base(one) not in ("conj", "advcl") or not sentence.is_set_off(one)]
            phrase = _stretch(sentence, word, near)
        else:
            continue
        count = sum(one.upos in CONTENT_TAGS for one in phrase.words) if phrase else 0
        if phrase and count <= min(LONGEST[sort], content - SHORTEST_REST[sort]):
            yield phrase, sort
