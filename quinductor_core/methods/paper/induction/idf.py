"""The IDF filter (3.3): a template may hold no rare word."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import Literal

from quinductor_core.datasets.reading import Example
from quinductor_core.storage.schemas import Strict
from quinductor_core.trees.tree import Word

FILE = "idf.json"
MAX_IDF = math.log(4)
# Rarer words than this are left out of the file: the filter refuses them whatever their value.
MAX_STORED_IDF = math.log(200)


class IdfTable(Strict):
    """`idf.json`: ln(documents / documents with the word), for each lower-cased word that is not very rare."""

    format: Literal[1] = 1
    documents: int
    idf: dict[str, float]

    @classmethod
    def count(cls, examples: Iterable[Example], words_of: Callable[[str], Iterable[str]]) -> "IdfTable":
        """Count over documents, each being a distinct passage together with its questions."""
        questions = defaultdict(list)
        for example in examples:
            questions[example.context].append(example.question)
        frequency: Counter[str] = Counter()
        for context, asked in questions.items():
            frequency.update({word.lower() for text in (context, *asked) for word in words_of(text)})
        idf = {word: math.log(len(questions) / count) for word, count in sorted(frequency.items())}
        return cls(
            documents=len(questions), idf={word: value for word, value in idf.items() if value <= MAX_STORED_IDF}
        )

    def is_rare(self, word: Word) -> bool:
        """Tell whether a word is in under a quarter of the documents.

        An auxiliary never is: questions need the ones that statements lack, as in the paper's "When does ...".
        """
        return word.upos != "AUX" and self.idf.get(word.form.lower(), math.inf) > MAX_IDF + 1e-9
