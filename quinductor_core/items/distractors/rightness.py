"""Tells whether a phrase could be right as well as the answer."""

from collections.abc import Iterator

from quinductor_core.analysis.kinds import TIMES, Kind
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import Sentence
from quinductor_core.items.distractors.phrases import Phrase, feature, folded, lemmas
from quinductor_core.items.distractors.stock import REACH, Stock, statements

# A sentence that has this share of a question's words may well answer it too.
RESTATED = 0.6
MIN_STEM = 4
# A question about how things are needs so many words to single a circumstance out, and more for the rest.
MIN_WORDS = 2


def _names(phrase: Phrase) -> frozenset[str]:
    """Give the lemmas that tell what a phrase is about: its head, with the rest of its name and its coordinates."""
    parts = phrase.dependents(
        "flat", "conj", "appos", *(["compound"] if phrase.kind == Kind.PERSON and phrase.named else [])
    )
    return lemmas(parts) | {phrase.lemma}


def _akin(one: str, other: str) -> bool:
    """Tell whether one word is the other, inflected or in a compound. Lemmas alone miss that in rare words."""
    short, long = sorted((one, other), key=len)
    stem = short[: max(MIN_STEM, len(short) - 2)]
    return short == long or (len(short) >= MIN_STEM and (long.startswith(stem) or long.endswith(short)))


def _abbreviates(short: Phrase, long: Phrase) -> bool:
    letters = short.head.form.replace(".", "")
    initials = iter(folded(word.form[0]) for word in long.core)
    return len(letters) > 1 and letters.isupper() and all(letter in initials for letter in folded(letters))


def _differ_in_number(one: Phrase, other: Phrase) -> bool:
    first, second = ({folded(word.form) for word in phrase.core if word.upos == "NUM"} for phrase in (one, other))
    return bool(first and second) and first.isdisjoint(second)


def same_thing(one: Phrase, other: Phrase, stock: Stock) -> bool:
    """Tell whether two phrases may name one thing, or one a part of the other."""
    if one.content <= other.content or other.content <= one.content:
        return True
    if _differ_in_number(one, other):
        return False
    short, long = sorted((folded(one.core_text), folded(other.core_text)), key=len)
    if short in long:
        return True
    if one.is_clause:
        return 2 * len(one.content & other.content) >= min(len(one.content), len(other.content))
    ours, theirs = _names(one), _names(other)
    return (
        any(_akin(name, word) for name in ours for word in other.content)
        or any(_akin(name, word) for name in theirs for word in one.content)
        or any(not stock.same.get(name, set()).isdisjoint(theirs) for name in ours)
        or _abbreviates(one, other)
        or _abbreviates(other, one)
    )


class Asked:
    """A question, with its answer as a phrase of the document."""

    def __init__(self, question: str, answer: Phrase, stock: Stock) -> None:
        self.answer, self._stock = answer, stock
        self._question = folded(question)
        outside = [word for word in answer.sentence.tree.words if word not in answer.words]
        self._around = lemmas(outside)
        self._words = lemmas(word for word in outside if folded(word.form) in self._question) | (
            {folded(answer.governor.lemma)} - answer.content
        )
        self._subject = lemmas(answer.sentence.dependents(answer.governor, "nsubj"))
        own = statements(answer)
        self._rivals = [stock.parties.get(one, set()) for one in [*own, (*own[0][:2], "")]]

    def is_restated_in(self, place: int) -> bool:
        """Tell whether a sentence is the answer's own, or says much the same."""
        shared = len(self._words & self._stock.said[place])
        return place == self.answer.place or (shared > 1 and shared >= RESTATED * len(self._words))

    def around(self) -> Iterator[tuple[Sentence, bool]]:
        """Give the sentences near the answer, and whether each may answer the question."""
        first = max(0, self.answer.place - REACH)
        for place, sentence in enumerate(self._stock.sentences[first : self.answer.place + REACH], first):
            yield sentence, self.is_restated_in(place)

    def _is_a_task(self, said: int) -> bool:
        """Tell whether an answer is something that the subject does, and not why or how it does something else."""
        answer = self.answer
        sentence, verb = answer.sentence, answer.governor
        if answer.kind != Kind.PURPOSE:
            return not (answer.finite or answer.kind == Kind.MEANS)
        # With no complement, the verb more likely governs the clause, as in "aims to win".
        complete = sentence.dependents(verb, "obj", "obl") or feature(verb, "Voice") == "Pass"
        return not (complete or (sentence.dependents(verb, "aux") and said > MIN_WORDS))

    def is_open(self) -> bool:
        """Tell whether much of the text may answer the question, as it does "What do nurses work with?".

        That is the risk in statements about how things are. An event has one answer.
        """
        answer = self.answer
        if not answer.general or answer.named or answer.kind in TIMES:
            return False
        said = len(self._words) - answer.sentence.has(answer.governor, Label.LIGHT)
        if answer.is_clause:
            return said < MIN_WORDS + (answer.kind == Kind.STATEMENT) or self._is_a_task(said)
        if answer.role == "predicate":
            return False
        vague = answer.sort.kind == Kind.THING or (
            answer.kind in (Kind.PERSON, Kind.GROUP) and self._stock.is_topic(answer)
        )
        return vague or said <= MIN_WORDS

    def may_explain(self, phrase: Phrase) -> bool:
        """Tell whether a clause may spell the answer out: it is in the next sentence, or under the same verb."""
        answer = self.answer
        same_verb = answer.governor.lemma == phrase.governor.lemma and answer.role == phrase.role
        return answer.is_clause and answer.general and (same_verb or abs(answer.place - phrase.place) == 1)

    def may_be_one_of(self, phrase: Phrase) -> bool:
        """Tell whether a phrase is the class of people that the text is about, which may well hold the answer's."""
        answer = self.answer
        return (
            answer.kind in (Kind.PERSON, Kind.GROUP)
            and answer.general
            and not answer.named
            and self._stock.is_topic(phrase)
        )

    def has_beside_it(self, phrase: Phrase) -> bool:
        """Tell whether a phrase is in the question, or in the answer's sentence, as its coordinates are."""
        if _differ_in_number(self.answer, phrase):
            return phrase.content <= self._around | self.answer.content
        if phrase.is_clause:
            return 2 * len(phrase.content & self._around) > len(phrase.content)
        names = _names(phrase)
        return (
            any(_akin(name, word) for name in names for word in self._around)
            or folded(phrase.core_text) in self._question
        )

    def may_lie_in(self, phrase: Phrase) -> bool:
        """Tell whether one place may hold the other. Places that are mentioned together but not listed often do."""
        answer, stock = self.answer, self._stock
        if answer.kind != Kind.PLACE or phrase.lemma in stock.fellows.get(answer.lemma, ()):
            return False
        located = self._subject if answer.signs else ()
        return any(stock.together(name, phrase.lemma) for name in (answer.lemma, *located))

    def may_also_have(self, phrase: Phrase) -> bool:
        """Tell whether a phrase may answer the question too."""
        earlier, later = sorted((self.answer, phrase), key=lambda one: one.place)
        aliases = self._stock.same.get(phrase.lemma, set())
        return (
            self.is_restated_in(phrase.place)
            or any(phrase.lemma in rivals for rivals in self._rivals)
            or (self.answer.role == "predicate" and not aliases.isdisjoint(self._words))
            or (later.refers_back and later.place == earlier.place + 1)
            or self.has_beside_it(phrase)
            or self.may_be_one_of(phrase)
            or self.may_explain(phrase)
            or self.may_lie_in(phrase)
            or same_thing(self.answer, phrase, self._stock)
        )
