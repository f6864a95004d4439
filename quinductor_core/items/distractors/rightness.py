"""Tells whether a phrase could be right as well as the answer."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from quinductor_core.analysis.kinds import Kind
from quinductor_core.analysis.sentence import Sentence, entity_of
from quinductor_core.items.distractors.phrases import Phrase, folded, lemmas
from quinductor_core.items.distractors.usage import REACH, Usage, statements

# A sentence that has this share of a question's words may well answer it too.
RESTATED = 0.6
MIN_STEM = 4


def akin(one: str, other: str) -> bool:
    """Tell whether one word is the other, inflected or in a compound. Lemmas alone miss that in rare words."""
    short, long = (one, other) if len(one) <= len(other) else (other, one)
    # A character of a script such as Han or Hangul is a syllable or more.
    least = 2 if short >= "\u2e80" else MIN_STEM
    stem = short[: max(least, len(short) - 2)]
    return short == long or (len(short) >= least and (long.startswith(stem) or long.endswith(short)))


def _abbreviates(short: str, long: str) -> bool:
    letters = short.replace(".", "")
    initials = iter(folded(word[0]) for word in long.split())
    return len(letters) > 1 and letters.isupper() and all(letter in initials for letter in folded(letters))


def same_text(one: str, other: str) -> bool:
    """Tell whether one phrase is written inside the other, or is short for it."""
    short, long = sorted((folded(one), folded(other)), key=len)
    inside = short in long if len(short) > 2 or short >= "\u2e80" else short in long.split()
    return inside or _abbreviates(one, other) or _abbreviates(other, one)


class Asked:
    """A question about a `sentence`, with its answer as a phrase of the document."""

    def __init__(self, question: str, sentence: Sentence, answer: Phrase, usage: Usage) -> None:
        self.answer, self.sentence, self.usage, self.question = answer, sentence, usage, folded(question)
        self.place = usage.place_of[sentence]
        own = answer.words if sentence is answer.sentence else ()
        shown = (word for word in sentence.tree.words if folded(word.form) in self.question and word not in own)
        self.words = lemmas(shown) | ({folded(answer.governor.lemma)} - answer.content)

    @cached_property
    def rivals(self) -> frozenset[int]:
        """The places of the answer's own sentence, and of those near it that say much the same."""
        said, least = self.usage.said, max(2, RESTATED * len(self.words))
        near = range(max(0, self.place - REACH), min(len(said), self.place + REACH))
        return frozenset([self.place, self.answer.place, *(at for at in near if len(self.words & said[at]) >= least)])

    @cached_property
    def said(self) -> frozenset[str]:
        """The lemmas of those sentences."""
        return frozenset().union(*(self.usage.said[place] for place in self.rivals))

    def around(self) -> Iterator[tuple[Sentence, bool]]:
        """Give the sentences near the answer, and whether each may answer the question."""
        first = max(0, self.place - REACH)
        for place, sentence in enumerate(self.usage.sentences[first : self.place + REACH], first):
            yield sentence, place in self.rivals


class Rivals:
    """What could stand in the place of a `part` of an answer, and leave it right."""

    def __init__(self, asked: Asked, part: Phrase) -> None:
        usage, self._asked, self._part = asked.usage, asked, part
        own = statements(part)
        self._names = {part.lemma, *lemmas(part.dependents("flat", "conj", "appos"))}
        self._lemmas = set(asked.said)
        self._lemmas.update(*(usage.parties.get(one, ()) for one in [*own, (*own[0][:2], "")]))
        self._lemmas.update(*(usage.same.get(name, ()) for name in self._names))
        self._lemmas.update(usage.names.get(entity_of(part.sentence, part.head), ()))
        for referent in asked.sentence.referents.values():
            self._lemmas.update(usage.names.get(referent.entity, ()))
        if part.role == "predicate":
            self._lemmas.update(*(usage.same.get(name, ()) for name in asked.words))
        self._beside = usage.said[asked.place] | part.content

    def _may_hold(self, lemma: str) -> bool:
        """Tell whether one place may hold the other. Places that are mentioned together but not listed often do."""
        part, usage = self._part, self._asked.usage
        if part.kind != Kind.PLACE or not part.named or lemma in usage.fellows.get(part.lemma, ()):
            return False
        return any(lemma in usage.said[place] for place in usage.mentions.get(part.lemma, ())[:REACH])

    def have(self, text: str, key: Iterable[str], head: str) -> bool:
        """Tell whether a phrase may be right, by its text, its lemmas and its head's.

        "The water cycle" is wrong for "the carbon cycle": a word that the two share does not count.
        """
        part, own = self._part, set(key)
        shares_head = (
            head == part.lemma
            and not (part.named or part.dependents("conj"))
            and not (own <= part.content or part.content <= own)
        )
        telling = own - part.content if shares_head else own if part.named or len(own) == 1 else {head}
        return (
            any(lemma in self._lemmas or self._may_hold(lemma) for lemma in telling)
            or any(akin(lemma, other) for lemma in telling for other in self._beside)
            or (not shares_head and any(akin(lemma, name) for lemma in own for name in self._names))
            or same_text(text, part.between(part.body[0].start, part.body[-1].end))
            or folded(text) in self._asked.question
        )
