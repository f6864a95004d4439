"""Cuts one clause out of its sentence: without asides, and with the subject that it shares or refers to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from quinductor_core.analysis.kinds import KIND
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import Sentence, base
from quinductor_core.methods.clause.candidates.comparing import comparative_of, reaches_over
from quinductor_core.trees.marks import QUESTION_MARKS, SEPARATORS, STOPS
from quinductor_core.trees.tree import Tree, Word, ancestors

_OUTSIDE_THE_CLAUSE = frozenset({"cc", "mark", "parataxis", "discourse", "vocative", "dislocated", "reparandum"})
_OWN_FUNCTION_WORDS = ("case", "cc", "mark", "cop", "aux", "nsubj", "obl", "advcl", "parataxis")
_LOOSE_MARKS = SEPARATORS | (STOPS - QUESTION_MARKS)


class Incomplete(Exception):  # noqa: N818 - an expected outcome, not an error
    """A clause cannot stand alone. The message says why."""


@dataclass(frozen=True, slots=True)
class Clause:
    """A clause as a tree of its own, and the sentence's word behind each of that tree's."""

    sentence: Sentence
    tree: Tree
    sources: tuple[Word, ...]

    def source(self, word: Word) -> Word:
        """Give the sentence's word for one of the clause's."""
        return self.sources[word.id - 1]


def _is_finite(sentence: Sentence, word: Word) -> bool:
    return any("VerbForm=Fin" in verb.features for verb in (word, *sentence.dependents(word, "aux", "cop")))


def _is_aside(sentence: Sentence, word: Word, head: Word) -> bool:
    """Tell whether a dependent can go without changing what the clause states."""
    relation, above = base(word), sentence.tree.words[word.head - 1]
    if sentence.has(word, Label.CONDITION) or comparative_of(sentence, word):
        return False
    if sentence.is_outer_mark(word, head):
        return True
    if word.id in sentence.bracketed or sentence.has(word, Label.ASIDE) or relation == "parataxis":
        return True
    if relation == "conj" and _is_finite(sentence, word) and not sentence.is_predicate(above):
        return True
    if relation == "mark" and any(one.id < word.id for one in sentence.dependents(above, "aux")):
        return False
    if above is head and (relation in _OUTSIDE_THE_CLAUSE or (relation == "conj" and sentence.is_predicate(word))):
        return True
    if above is head and (base(head), relation) == ("advcl", "advmod") and sentence.has(word, Label.INTERROGATIVE):
        return True
    if (word.id in sentence.quoted and head.id not in sentence.quoted) or not sentence.is_set_off(word):
        return False
    if relation == "advcl":
        return not any(label.startswith(KIND) for label in sentence.labels[word.id])
    if relation == "appos":
        return above.upos == "PROPN" and word.upos == "NOUN"
    trailing = word.id > above.id and bool(sentence.dependents(word, "case"))
    return relation == "acl" or (relation in ("obl", "nmod") and trailing)


def _phrase(sentence: Sentence, top: Word, head: Word, without: Iterable[Word] = ()) -> list[Word]:
    """Give a word and what hangs below it, but for asides."""
    kept, left_out = [top], list(without)
    for word in kept:
        if children := sentence.tree.children(word):
            kept += [one for one in children if one not in left_out and not _is_aside(sentence, one, head)]
    return kept


def _noun_above(sentence: Sentence, head: Word) -> tuple[Word, list[Word]]:
    """Give the phrase that a relative clause or an apposition is about."""
    noun = sentence.tree.words[head.head - 1]
    if noun.upos not in ("NOUN", "PROPN"):
        raise Incomplete("it is not about a noun")
    between = sentence.tree.words[noun.id : sentence.tree.subtree(head)[0].id - 1]
    if noun.deprel == "conj" or any(
        base(one) in ("nmod", "obl", "conj") and one.id not in sentence.bracketed for one in between
    ):
        raise Incomplete("it could be about any of several nouns")
    others = sentence.dependents(noun, *_OWN_FUNCTION_WORDS)
    return noun, _phrase(
        sentence, noun, noun, [*others, *(one for one in sentence.tree.children(noun) if one.id >= head.id)]
    )


def _borrowed(sentence: Sentence, head: Word) -> tuple[Word, list[Word], list[Word]]:
    """Give a clause's subject, the subject's words, and any auxiliaries shared with the clause above."""
    if head.deprel == "appos":
        return *_noun_above(sentence, head), []
    if sentence.dependents(head, "expl", "csubj"):
        raise Incomplete("its subject is a placeholder or a clause")
    subjects = sentence.dependents(head, "nsubj")
    if len(subjects) == 1 and head.deprel == "acl:relcl":
        if not sentence.has(subjects[0], Label.RELATIVE):
            raise Incomplete("the noun that it describes is not its subject")
        return *_noun_above(sentence, head), []
    if len(subjects) == 1:
        return subjects[0], _phrase(sentence, subjects[0], head, sentence.dependents(subjects[0], "cc", "mark")), []
    if subjects or head.deprel != "conj":
        raise Incomplete("it has no single subject")
    first = sentence.tree.words[head.head - 1]
    earlier = [
        one for one in sentence.dependents(first, "conj") if one.id < head.id and sentence.dependents(one, "nsubj")
    ]
    first = earlier[-1] if earlier else first
    subject, words, shared = _borrowed(sentence, first)
    if sentence.dependents(head, "aux", "cop") or "VerbForm=Fin" in head.features:
        return subject, words, []
    if _verb_form(head) != _verb_form(first):
        raise Incomplete("it has no finite verb")
    return subject, words, shared or sentence.dependents(first, "aux")


def _verb_form(word: Word) -> set[str]:
    return {feature for feature in word.features if feature.startswith(("VerbForm=", "Voice="))}


def _without_loose_marks(sentence: Sentence, words: list[Word], head: Word) -> list[Word]:
    """Drop the commas and stops that marked off what is gone, or that stand between the clause's own parts."""
    ids = {word.id for word in words}
    by_id = {word.id: word for word in words}

    def part(word: Word) -> int:
        while word.head != head.id and word.head in by_id and word is not head:
            word = by_id[word.head]
        return word.id

    def is_loose(mark: Word) -> bool:
        if mark.upos != "PUNCT" or mark.form not in _LOOSE_MARKS or any(word.head == mark.id for word in words):
            return False
        item = by_id[mark.head]
        if item.deprel == "conj" and item is not head and mark.id < item.id and mark.id + 1 in ids:
            return False
        if base(item) in ("acl", "advcl", "ccomp", "xcomp") and item is not head and item.id > item.head:
            # The commas around a subordinate clause go where it goes.
            return (mark.id + 1 if mark.id < item.id else mark.id - 1) not in ids
        previous = next((id_ for id_ in range(mark.id - 1, 0, -1) if id_ not in sentence.bracketed), 0)
        if not {previous, mark.id + 1} <= ids:
            return True
        before, after = by_id[previous], by_id[mark.id + 1]
        return part(before) != part(after) and by_id[part(after)].deprel not in ("conj", "amod")

    return [word for word in words if not is_loose(word)]


def _time_of(sentence: Sentence, head: Word) -> list[str]:
    """Give the tense of the nearest finite verb above an apposition, which has none of its own."""
    for above in ancestors(sentence.tree, head):
        for verb in (*sentence.dependents(above, "aux", "cop"), above):
            if "VerbForm=Fin" in verb.features:
                return [feature for feature in verb.features if feature.startswith("Tense=")]
    return []


def finite_verb(tree: Tree) -> Word:
    """Give a clause's first auxiliary or copula, a finite one if there is any, or else its head."""
    helpers = (child for child in tree.children(tree.root) if child.deprel in ("aux", "cop"))
    return min(helpers, key=lambda word: "VerbForm=Fin" not in word.features, default=tree.root)


def as_clause(sentence: Sentence, head: Word, words: list[Word], adopted: Mapping[int, str]) -> Clause:
    """Make a tree of some words, with their kinds as features. `adopted` has, by id, new relations to the head."""
    number = {word.id: place for place, word in enumerate(words, 1)}
    rebuilt = []
    for word in words:
        above, relation = (head.id, adopted[word.id]) if word.id in adopted else (word.head, word.deprel)
        added = [label for label in sentence.labels[word.id] if label.startswith(KIND)]
        if word is head and relation == "appos":
            added += _time_of(sentence, head)
        feats = "|".join(filter(None, [word.feats, *added]))
        link = 0 if word is head else number[above], relation
        rebuilt.append(
            Word(number[word.id], word.form, word.lemma, word.upos, *link, word.start, word.end, feats, word.xpos)
        )
    return Clause(sentence, Tree(sentence.tree.text, tuple(rebuilt), (), sentence.tree.start), tuple(words))


def extract(sentence: Sentence, head: Word, setting: Word | None = None) -> Clause:
    """Make the tree of the clause at `head`, or raise Incomplete.

    Its subject is always `nsubj` and its auxiliaries `aux`, and each word's kind is one of its features.
    `setting` is a time or a place to borrow from the clause above.
    """
    subject: Word | None = None
    try:
        subject, subject_words, shared = _borrowed(sentence, head)
    except Incomplete:
        if not sentence.has(head, Label.SUBJECTLESS) or sentence.dependents(head, "nsubj", "csubj", "expl"):
            raise
        subject_words, shared = [], []
    own = _phrase(sentence, head, head, sentence.dependents(head, "nsubj"))
    own += _phrase(sentence, setting, head) if setting else []
    words = _without_loose_marks(sentence, sorted({*own, *subject_words, *shared}, key=lambda word: word.id), head)
    adopted = {word.id: "aux" for word in (*shared, *sentence.dependents(head, "aux"))}
    adopted |= {word.id: word.deprel for word in words if reaches_over(sentence, word, head)}
    adopted |= {setting.id: "dep"} if setting else {}
    clause = as_clause(sentence, head, words, adopted | ({subject.id: "nsubj"} if subject else {}))
    verb = finite_verb(clause.tree)
    unmarked = "VerbForm=" not in verb.feats and verb.upos in ("VERB", "AUX")
    if not (head.deprel == "appos" or unmarked or "VerbForm=Fin" in verb.features):
        raise Incomplete("it has no finite verb")
    return clause
