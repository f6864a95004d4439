"""How likely people are to ask for an answer with each interrogative: naive Bayes over question-answer data."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Literal

from pydantic import PositiveInt

from quinductor_core.analysis.kinds import kind_of
from quinductor_core.analysis.sentence import Sentence
from quinductor_core.storage.schemas import Strict
from quinductor_core.trees.tree import Word

FILE = "interrogatives.json"
SMOOTHING = 3
# The traits overlap, so each one's evidence counts for less than naive Bayes would have it.
TEMPERING = 0.6


def answer_traits(sentence: Sentence, head: Word) -> list[str]:
    """Describe the answer that `head` heads."""
    above = sentence.tree.parent(head)
    marker = " ".join(word.lemma.lower() for word in sentence.dependents(head, "case", "mark")[:1])
    role = f"{head.deprel} {marker}".strip()
    traits = [f"kind {kind_of(sentence.labels, head)} {role}", f"word {head.lemma.lower()}"]
    return [*traits, f"under {above.lemma.lower()} {role}"] if above else traits


class InterrogativeTable(Strict):
    """`interrogatives.json`: how often each interrogative was used, in all and with each trait of an answer."""

    format: Literal[1] = 1
    totals: dict[str, PositiveInt]
    traits: dict[str, dict[str, PositiveInt]]

    @classmethod
    def count(cls, examples: Iterable[tuple[str, list[str]]]) -> "InterrogativeTable":
        """Count over interrogatives, each with its answer's traits. A trait that was seen once is left out."""
        totals: Counter[str] = Counter()
        traits: dict[str, Counter[str]] = defaultdict(Counter)
        for interrogative, own in examples:
            totals[interrogative] += 1
            for trait in own:
                traits[trait][interrogative] += 1
        kept = {trait: dict(sorted(counts.items())) for trait, counts in sorted(traits.items()) if counts.total() > 1}
        return cls(totals=dict(sorted(totals.items())), traits=kept)

    def probability(self, interrogative: str, traits: Iterable[str]) -> float:
        """Give an interrogative's probability for an answer."""
        total = sum(self.totals.values())
        seen = [(own, sum(own.values()) + SMOOTHING) for trait in traits if (own := self.traits.get(trait)) is not None]
        odds = {}
        for word, count in self.totals.items():
            prior, lift = count / total, 1.0
            for own, size in seen:
                lift *= (own.get(word, 0) / prior + SMOOTHING) / size
            odds[word] = prior * lift**TEMPERING
        return float(odds[interrogative] / sum(odds.values())) if interrogative in odds else 0.0

    def familiarity(self, trait: str) -> int:
        """Count the examples whose answers had a trait."""
        return sum(self.traits.get(trait, {}).values())
