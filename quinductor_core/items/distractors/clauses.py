"""Clauses as options. Under the answer's conjunction, one kind of clause may stand for another."""

from collections.abc import Iterator

from quinductor_core.analysis.kinds import Kind, kind_of
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import Sentence, base
from quinductor_core.items.distractors.phrases import Phrase, feature, tensed_verb
from quinductor_core.trees.tree import Word

MIN_CONTENT = 2
# A statement of the text can be offered as what somebody said, or as why something happened.
_TAKE_ANY = (Kind.STATEMENT, Kind.REASON)
_CIRCUMSTANCES = (Kind.PREMISE, Kind.OCCASION)


def _is_apart(sentence: Sentence, word: Word) -> bool:
    """Tell whether a clause is whole without one of its dependents."""
    adverbial = base(word) == "advcl" and (
        kind_of(sentence.labels, word) not in ("", Kind.ACTION) or tensed_verb(sentence, word) is not None
    )
    return adverbial or base(word) == "conj" or sentence.has(word, Label.ASIDE)


def _is_a_deed(sentence: Sentence, verb: Word) -> bool:
    """Tell whether a verb, cut loose from its subject, is something that one could set out to do."""
    if verb.upos != "VERB" or feature(verb, "Voice") == "Pass":
        return False
    above = sentence.tree.parent(verb) if base(verb) == "conj" else None
    subjects = sentence.dependents(verb, "nsubj") or (sentence.dependents(above, "nsubj") if above else [])
    if not all(
        one.upos in ("PRON", "PROPN") or kind_of(sentence.labels, one) in (Kind.PERSON, Kind.GROUP) for one in subjects
    ):
        return False
    # The parser's lemma is trusted only for a regular present.
    regular = feature(verb, "Tense") == "Pres" and verb.form.startswith(verb.lemma[:-1])
    return feature(verb, "VerbForm") != "Fin" or (regular and bool(subjects) and not sentence.has(verb, Label.LIGHT))


def cuts(sentence: Sentence, head: Word) -> Iterator[list[Word]]:
    """Give the dependents to leave out, for each way in which a clause can be cut out as an option."""
    children = sentence.tree.children(head)
    beside = [one for one in children if _is_apart(sentence, one)]
    subjects = sentence.dependents(head, "nsubj")
    if not tensed_verb(sentence, head):
        yield beside
    elif subjects:
        yield beside + [one for one in children if one.id < subjects[0].id and base(one) in ("obl", "advmod", "punct")]
    if _is_a_deed(sentence, head):
        between = [one for one in children if one.id > head.id and base(one) in ("nsubj", "advmod")]
        yield beside + between + [one for one in children if one.id < head.id]


def _inner_marks(phrase: Phrase) -> list[str]:
    return [word.lemma for word in phrase.dependents("mark") if word in phrase.core]


def _verb_is_second(phrase: Phrase) -> bool:
    """Tell whether a clause runs subject, verb and complement, an order that main and subordinate clauses can share."""
    verb, subjects = phrase.finite, phrase.dependents("nsubj")
    if not verb or not subjects or verb is phrase.core[-1]:
        return False
    subject = phrase.sentence.tree.subtree(subjects[0])
    following = phrase.sentence.tree.words[verb.id]
    return subject[0] is phrase.core[0] and subject[-1].id + 1 == verb.id and base(following) != "advmod"


def _ends_well(phrase: Phrase) -> bool:
    """Tell whether a clause ends where its sentence has a break, and not in the midst of a phrase."""
    tree, last = phrase.sentence.tree, phrase.words[-1]
    following = tree.words[last.id : last.id + 1]
    breaks = all(word.upos in ("PUNCT", "CCONJ", "SCONJ") or base(word) == "mark" for word in following)
    dangles = phrase.core[-1].upos in ("ADP", "PART", "SCONJ") and base(phrase.core[-1]) != "compound"
    return (breaks or phrase.head.head > last.id) and not dangles


def _is_whole(phrase: Phrase) -> bool:
    """Tell whether a clause says enough, and has lost no part to a clause above it."""
    sentence, head = phrase.sentence, phrase.head
    gapped = (base(head) == "acl" and not phrase.dependents("obj")) or head.deprel == "acl:relcl"
    empty = sentence.has(head, Label.LIGHT) and len(phrase.content) <= MIN_CONTENT and not phrase.finite
    asking = sentence.has(phrase.core[0], Label.INTERROGATIVE) or sentence.has(phrase.core[0], Label.RELATIVE)
    return len(phrase.content) >= MIN_CONTENT and _ends_well(phrase) and not (gapped or empty or asking)


def _takes_conjunction(answer: Phrase, phrase: Phrase) -> bool:
    """Tell whether a clause of another kind can follow the answer's conjunction."""
    if not (answer.marker and answer.core[-1] is answer.words[-1] and phrase.core[-1] is phrase.words[-1]):
        return False
    if not (answer.finite and phrase.finite):
        verb = answer.core[0]
        leads = verb.upos in ("VERB", "AUX") and not (phrase.uninflected and verb.form != verb.lemma)
        return leads and phrase.core[0] is phrase.head and bool(phrase.dependents("obj"))
    subjects = phrase.dependents("nsubj")
    if not subjects or phrase.core[0] not in phrase.sentence.tree.subtree(subjects[0]):
        return False
    if feature(answer.finite, "Tense") != feature(phrase.finite, "Tense"):
        return False
    if phrase.dependents("ccomp") or not (phrase.marker or (_verb_is_second(answer) and _verb_is_second(phrase))):
        return False
    if answer.kind not in _CIRCUMSTANCES:
        # A dated event is seldom a reason or a claim.
        dated = any(word.form.isdecimal() for word in phrase.core) and not phrase.marker
        return answer.kind in _TAKE_ANY and not dated
    # "Before" goes badly with what does not happen, or only may.
    hedged = phrase.dependents("aux", "cop") or phrase.sentence.marked(phrase.head, Label.NEGATION)
    if phrase.kind in _CIRCUMSTANCES:
        return not (hedged and answer.kind == Kind.OCCASION)
    return _subject(answer) == _subject(phrase) and not (hedged and not phrase.marker)


def _subject(phrase: Phrase) -> list[str]:
    return [word.lemma for word in phrase.dependents("nsubj")]


def clause_fit(answer: Phrase, phrase: Phrase) -> float | None:
    """Score a clause with the answer's verb form, or give None if it cannot stand under the answer's conjunction."""
    same_kind = answer.kind == phrase.kind and answer.marker == phrase.marker
    if _inner_marks(answer) != _inner_marks(phrase) or (answer.dependents("mark") and not answer.marker):
        return None
    if answer.kind == Kind.OCCASION and phrase.sentence.marked(phrase.head, Label.NEGATION):
        return None
    if not _is_whole(phrase) or not (same_kind or _takes_conjunction(answer, phrase)):
        return None
    signs = (
        (1.0, same_kind),
        (-0.5, phrase.uninflected),
        (0.7, bool(phrase.marker)),
        (0.7, bool(answer.finite) and _subject(answer) == _subject(phrase)),
        (0.7, answer.general == phrase.general),
    )
    return sum(weight for weight, holds in signs if holds)
