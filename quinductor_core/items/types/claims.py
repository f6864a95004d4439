"""The statements that can be judged true or false by themselves: short, asserted, and with no loose end."""

from collections import Counter
from typing import NamedTuple

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.findings import Stretch
from quinductor_core.analysis.insertion import is_implied
from quinductor_core.analysis.kinds import Kind, kind_of
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import CONTENT_TAGS, UNREAL_MOODS, Sentence, base
from quinductor_core.analysis.terms import terms_of
from quinductor_core.items.draft import text_of
from quinductor_core.items.types.shortening import SHORTEST_REST, real_words, shorter_versions
from quinductor_core.items.types.statement import Statement, is_speaker
from quinductor_core.items.types.statements import (
    FIRST,
    LATER,
    SHARED,
    content_words,
    is_printable,
    signs_of,
    statements_of,
    verb_with_tense,
)
from quinductor_core.trees.marks import COMMAS, SEPARATORS, STOPS
from quinductor_core.trees.tree import Word

SHORTEST, LONGEST = 3, 17
SURE_REFERENCE = 0.8
# A text in which this share of the statements open with their verb is in a language that allows it.
VERB_FIRST = 0.15
# A phrase is looked for again within so many characters.
NEAR = 5000

_NOUNS = ("NOUN", "PROPN")


class Claim(NamedTuple):
    """A statement, and the relations of the set-off phrases that were `dropped` to bring it to its point."""

    statement: Statement
    dropped: tuple[str, ...]
    signs: dict[str, float]


def _is_asserted(statement: Statement) -> bool:
    """Tell whether a statement claims something: it is no command, wish or supposition."""
    sentence, head = statement.sentence, statement.head
    verbs = (head, *sentence.dependents(head, "aux", "cop"))
    unreal = any(verb.features & UNREAL_MOODS for verb in verbs) or sentence.marked(head, Label.SUPPOSITION)
    return not (unreal or any(is_implied(word) and word.form for word in statement.words))


def _opens_with_its_verb(statement: Statement) -> bool:
    verb = verb_with_tense(statement.sentence, statement.head)
    named_first = any(word.id < verb.id for word, _ in statement.named)
    return verb.upos in ("VERB", "AUX") and real_words(statement)[:1] == [verb] and not named_first


def _is_demonstrative(sentence: Sentence, word: Word) -> bool:
    """Tell whether a word is "this". A grammar may have turned it into "the", but a statement has the source's word."""
    tree = sentence.tree
    if word.upos != "DET" or is_implied(word) or any(first <= word.id <= last for first, last in tree.multiword):
        return False
    # An article that is elided in the source is no longer than its full form.
    return "PronType=Dem" in word.features or word.end - word.start > len(word.form)


def _names_surely(statement: Statement) -> bool:
    """Tell whether each name that was put in is likely to be right, and to read well."""
    for word, referent in statement.named:
        if referent.confidence < SURE_REFERENCE or referent.sort == "description":
            return False
        if referent.mention and any(
            _is_demonstrative(referent.mention.sentence, one) for one in referent.mention.words
        ):
            return False
        # A noun before the verb is more likely a subject that the parser missed.
        verb = statement.sentence.tree.words[word.head - 1]
        nouns = (one for one in statement.words if one.upos in _NOUNS and one.id < verb.id)
        follows = any(one.id == word.id - 1 and one.upos == "PROPN" for one in statement.words)
        if follows and word.id < verb.id and not statement.sentence.in_place:
            return False
        if referent.sort == "dropped" and any(not statement.sentence.dependents(one, "case") for one in nouns):
            return False
    return True


def _says_of_what(statement: Statement) -> bool:
    """Tell whether a statement has a subject, or says enough without one: it is impersonal, or has a topic."""
    sentence, subject = statement.sentence, statement.subject
    verbs = (statement.head, *sentence.dependents(statement.head, "aux", "cop"))
    # A narrator tells what happened, and "we now turn to" is only about the text itself.
    if any(verb.features >= {"Person=1", "Tense=Pres"} for verb in verbs) and verbs[0].upos == "VERB" and not verbs[1:]:
        return False
    if subject and (not is_implied(subject) or is_speaker(sentence, subject) or subject in dict(statement.named)):
        return True
    topic = any(sentence.has(word, Label.TOPIC) for word in real_words(statement))
    impersonal = not statement.cut and (subject is None or subject.id in sentence.omissible)
    return (topic or impersonal) and content_words(statement) > SHORTEST_REST


def _points_outside(statement: Statement, word: Word) -> bool:
    """Tell whether a word that was not resolved is unlikely to mean the statement's own subject."""
    sentence, subject = statement.sentence, statement.subject
    if is_implied(word):
        return False
    inner = sentence.has(word, Label.POSSESSIVE) or (word.upos == "PRON" and word.head != statement.head.id)
    return not (inner and subject and subject.id < word.id and "PronType=Dem" not in word.features)


def _leans(statement: Statement, word: Word) -> bool:
    """Tell whether a word such as "also", "other" or an opening "later" ties the main clause to what came before."""
    sentence, head, subject = statement.sentence, statement.head, statement.subject or statement.head
    if word is real_words(statement)[0] and word.upos in ("ADV", "CCONJ") and word.head == head.id:
        alone = all(one.upos == "PUNCT" for one in sentence.tree.children(word)) and not word.xpos.startswith("NN")
        if alone and kind_of(sentence.labels, word) != Kind.FREQUENCY:
            return True
    if sentence.has(word, Label.ASIDE):
        return word.head in (head.id, subject.id) or word.id < subject.id
    return (_is_demonstrative(sentence, word) or sentence.has(word, Label.VAGUE)) and subject.id in (word.id, word.head)


def _follows_its_report(sentence: Sentence, verb: Word) -> bool:
    return (
        any(one.id < verb.id for one in sentence.dependents(verb, "ccomp"))
        or sentence.tree.words[verb.id - 2].form in COMMAS
    )


def _is_clear(statement: Statement) -> bool:
    """Tell whether nothing in a statement leans on the sentences around it, or on the part that was cut away."""
    sentence, words = statement.sentence, real_words(statement)
    if not (words and SHORTEST <= content_words(statement) <= LONGEST and _says_of_what(statement)):
        return False
    if any(_points_outside(statement, word) for word in statement.loose):
        return False
    if any(_leans(statement, word) for word in words):
        return False
    compared = (statement.head, *sentence.dependents(statement.head, "advmod"))
    if statement.cut in (LATER, SHARED) and any("Degree=Cmp" in word.features for word in compared):
        return False
    # In "met and married her", the first verb's object comes after the second.
    if statement.cut == FIRST and words[-1] is verb_with_tense(sentence, statement.head) and not sentence.in_place:
        return False
    marks = [word for word in statement.words if word.upos == "PUNCT"]
    if any(word.form in STOPS or word.form in SEPARATORS - COMMAS for word in marks) or statement.words[0] in marks:
        return False
    spoken = any(word.id in sentence.quoted and sentence.is_predicate(word) for word in words)
    # "..., she added, ..." is the wording of a report, and not of a statement about it.
    tags = (word for word in words if sentence.has(word, Label.REPORTING) and not sentence.in_place)
    spoken = spoken or any(base(word) == "parataxis" or _follows_its_report(sentence, word) for word in tags)
    return not (spoken or "¡" in statement.text) and _names_surely(statement)


def may_run_together(document: AnalysedDocument, statement: Statement) -> bool:
    """Tell whether a subject that was moved or put in may be two phrases, as in "then gave Ann Tom the key"."""
    sentence, subject = statement.sentence, statement.subject
    phrases = [referent.mention for _, referent in statement.named if referent.mention]
    if subject and list(statement.words) != sorted(statement.words, key=lambda word: word.id):
        phrases.append(Stretch(sentence, subject, tuple(sentence.tree.subtree(subject))))
    for phrase in phrases:
        first, tree = phrase.words[0], phrase.sentence.tree
        after_a_verb = first.id > 1 and tree.words[first.id - 2].upos in ("VERB", "AUX")
        several = sum(word.upos in _NOUNS for word in phrase.words) > 1 and base(phrase.head) == "nsubj"
        around = document.text[max(0, first.start - NEAR) : first.start + NEAR] if after_a_verb and several else ""
        if around and around.count(text_of(phrase)) < 2:
            return True
    return False


class Claims:
    """A document's claims, in order. `mentions` counts the sentences that have each term."""

    def __init__(self, document: AnalysedDocument) -> None:
        statements = statements_of(document)
        self.mentions = Counter(term for one in document.sentences for term in terms_of(one, one.tree.words))
        whole = [one for one in statements.all if not one.cut]
        self._verb_first = sum(map(_opens_with_its_verb, whole)) > VERB_FIRST * len(whole)
        found: dict[tuple[Sentence, str], Claim] = {}
        for statement in filter(_is_asserted, statements.every):
            for one, dropped in ((statement, ()), *shorter_versions(statements, statement, self._verb_first)):
                in_order = self._verb_first or not (_opens_with_its_verb(one) or may_run_together(document, one))
                if in_order and _is_clear(one) and is_printable(one):
                    found.setdefault((one.sentence, one.text), Claim(one, dropped, self._signs(one, dropped)))
        self.all = list(found.values())

    def _signs(self, statement: Statement, dropped: tuple[str, ...]) -> dict[str, float]:
        sentence, head, subject = statement.sentence, statement.head, statement.subject or statement.head
        own = [word for word in sentence.tree.subtree(subject) if word in statement.words]
        counts = [self.mentions[term] for term in terms_of(sentence, own)] or [0]
        whole = sum(word.upos in CONTENT_TAGS for word in sentence.tree.words)
        kinds = {kind_of(sentence.labels, word) for word in sentence.tree.children(head) if word in statement.words}
        signs: dict[str, float] = {f"claim drops its {relation}": 1 for relation in dropped} | {
            "claim's share of its sentence": min(1, content_words(statement) / max(1, whole)),
            "claim's subject is mentioned once": max(counts) < 2,
            "claim's subject recurs": min(1, min(counts) / 5),
            "claim's subject is a bare noun": subject.upos == "NOUN" and len(counts) == 1,
            f"claim's subject is {subject.upos}": 1,
            f"claim's subject is of kind {kind_of(sentence.labels, subject) or 'none'}": 1,
            "claim is denied": sentence.marked(head, Label.NEGATION),
            "claim says what a thing is": head.upos in _NOUNS,
            "claim gives a reason or a purpose": not kinds.isdisjoint((Kind.REASON, Kind.PURPOSE)),
            "claim compares": any(word.features & {"Degree=Cmp", "Degree=Sup"} for word in statement.words),
            "claim's commas": sum(word.form in COMMAS for word in statement.words),
        }
        return signs_of(statement) | signs
