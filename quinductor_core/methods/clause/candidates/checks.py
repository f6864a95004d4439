"""Faults that rule a clause's candidate out, whatever its score."""

from quinductor_core.analysis.kinds import Kind, kind_of
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import CONTENT_TAGS, Sentence, base
from quinductor_core.methods.clause.candidates.comparing import is_singled_out, splits_a_comparison
from quinductor_core.templates.candidate import Candidate, answer_head, shown_answer, source_words
from quinductor_core.trees.tree import Word

_FUNCTION_TAGS = ("ADP", "CCONJ", "DET")
_NOUNS = ("NOUN", "PROPN")


def _dangling_word(sentence: Sentence, question: list[Word], introduced: bool, followed: frozenset[int]) -> Word | None:
    """Find a word that points to something outside the question. A possessive may point to the subject.

    `introduced` tells that the subject needs no word of its own, being asked for or implied.
    """
    for word in question:
        points = sentence.has(word, Label.ANAPHOR) or (sentence.has(word, Label.POSSESSIVE) and not introduced)
        if points and word.id not in followed:
            return word
        introduced = introduced or ((word.upos in _NOUNS or word.id in followed) and base(word) == "nsubj")
    return None


def _only_points(sentence: Sentence, head: Word, lenient: bool) -> bool:
    pronoun = (head.upos in ("PRON", "DET") and head.deprel != "nummod") or head.start == head.end
    if pronoun or sentence.has(head, Label.ANAPHOR):
        return True
    # A clause as the answer may hold pronouns, since the question has set the scene.
    clausal = lenient and base(head) != "ccomp" and (head.upos == "VERB" or base(head) == "advcl")
    parts = () if clausal else sentence.tree.children(head)
    owned = base(head) == "nsubj" and sentence.marked(head, Label.POSSESSIVE)
    return owned or any(sentence.has(one, Label.ANAPHOR) for one in parts)


def _has_no_setting(sentence: Sentence, question: list[Word], anchor: Word) -> bool:
    """Tell whether a question about an event has nothing of its clause but the subject."""
    subject = {word.id for one in sentence.dependents(anchor, "nsubj") for word in sentence.tree.subtree(one)}
    return bool(subject) and all(word.id in subject for word in question)


def fault(candidate: Candidate) -> str | None:
    """Say what is wrong with a candidate, or give None."""
    sentence, context, anchor = Sentence(candidate.tree, candidate.labels), candidate.context, candidate.anchor
    question, answer = source_words(candidate.question), source_words(candidate.answer)
    head = answer_head(candidate)
    implied = sentence.has(anchor, Label.SUBJECTLESS) and not any(base(one) == "nsubj" for one in question)
    if dangling := _dangling_word(sentence, question, implied or base(head) == "nsubj", context.followed):
        return f"'{dangling.form}' has nothing to refer to"
    if not context.answer and _only_points(sentence, head, lenient=bool(context.signs)):
        return "the answer only points to something else"
    negations = [one for one in (anchor, *candidate.tree.children(anchor)) if sentence.has(one, Label.NEGATION)]
    if negations and not (sentence.has(head, Label.UNDER_NEGATION) and all(one in question for one in negations)):
        return "the clause is denied"
    if head is anchor and anchor.upos == "VERB" and context.signs and _has_no_setting(sentence, question, anchor):
        return "the question does not say which deed it asks for"
    if sentence.has(head, Label.FIXED) and not is_singled_out(sentence, question, head):
        return "the answer is fixed by its clause, as part of a set phrase is"
    if splits_a_comparison(sentence, question, answer, head):
        return "a comparison is cut in two"
    named = any(one.referent is not context.answer or not one.referent for one in context.replaced)
    if (
        not (named or any(word.upos in _NOUNS for word in question))
        and sum(word.upos in CONTENT_TAGS for word in question) < 2
    ):
        return "the question says too little"
    last = question[-1]
    unfinished = last.upos in _FUNCTION_TAGS and base(last) in ("fixed", "cc", "det")
    if unfinished and last not in candidate.tree.subtree(head):
        return f"the question breaks off at '{last.form}'"
    asked = {word.lemma.lower() for word in question}
    if all(word.lemma.lower() in asked for word in shown_answer(candidate).words if word.upos in CONTENT_TAGS):
        return "the question gives its answer away"
    kind = kind_of(candidate.labels, head)
    if kind in (Kind.REASON, Kind.PURPOSE, Kind.MEANS) and head.upos == "NUM" and base(head) == "obl":
        return "a bare number explains nothing"
    beside = (one for one in sentence.dependents(anchor, "advcl", "obl") if one is not head and one in question)
    if kind in (Kind.REASON, Kind.PURPOSE) and any(kind_of(candidate.labels, one) == Kind.REASON for one in beside):
        return "the question gives a reason already"
    ends = (answer[0].id - 1, answer[-1].id + 1)
    for other in sentence.dependents(candidate.anchor, "obl") if base(head) == "obl" else ():
        touching = any(word.id in ends for word in candidate.tree.subtree(other))
        if (
            other is not head
            and touching
            and other.upos == head.upos == "NUM"
            and kind_of(candidate.labels, other) == kind
        ):
            return "the answer is half of a range"
    return None
