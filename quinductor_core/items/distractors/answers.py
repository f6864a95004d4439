"""The answers of a quiz, none of which may be another item's wrong option."""

from collections.abc import Iterable

from quinductor_core.items.distractors.option import Option
from quinductor_core.items.distractors.phrases import Phrase, folded


def _plain(text: str) -> str:
    return "".join(filter(str.isalnum, folded(text)))


def _digits(text: str) -> str:
    return "".join(filter(str.isdecimal, text))


class Answers:
    """Answers as text, and as phrases where they are ones. Another form, article or adposition hides none."""

    def __init__(self, texts: Iterable[str], phrases: Iterable[Phrase]) -> None:
        self._texts = {_plain(text) for text in texts}
        self._lemmas: set[frozenset[str]] = set()
        self._numbers: set[str] = set()
        for phrase in phrases:
            self._texts.add(_plain(phrase.between(phrase.body[0].start, phrase.body[-1].end)))
            self._lemmas.add(phrase.content)
            self._numbers.add(_digits(phrase.text))
            if phrase.named:
                self._lemmas.update(frozenset([folded(word.lemma)]) for word in phrase.body if word.upos == "PROPN")

    def have(self, option: Option, answer: Phrase | None = None) -> bool:
        """Tell whether an option for an `answer` is one of them, or puts one of them into it."""
        number = _digits(option.text)
        varied = answer is not None and not option.lemmas and number not in ("", _digits(answer.text))
        return (
            _plain(option.text) in self._texts
            or (bool(option.lemmas) and option.lemmas in self._lemmas)
            or (varied and number in self._numbers)
        )
