"""Options from a pack's lists of opposites, and of words that make a family, such as the months or the metals."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from quinductor_core.items.distractors.phrases import Phrase, folded
from quinductor_core.items.distractors.rules import OptionRules
from quinductor_core.items.distractors.shapes import ADJECTIVE, NAME, Needs, Shape

FAMILY, OPPOSITE = "of the answer's family", "the answer's opposite"
LOOSE = "~ "

Forms = Mapping[str, Mapping[str, str]]
"""Each listed word's form in each of its `cell`s."""


class Listed(NamedTuple):
    """A word of a list as it is written there, its gender if that is given, its tag if the list tells it.

    The words of a `loose` family are of one sort, but seldom fit the same sentence.
    """

    text: str
    gender: str
    tag: str
    loose: bool


class Relative(NamedTuple):
    """A listed word in an answer's form, with its own article if it needs one, and how far `apart` they are listed."""

    text: str
    key: str
    how: str
    lead: str | None
    apart: int
    loose: bool


def listed_groups(rules: OptionRules) -> Iterator[tuple[list[Listed], str]]:
    """Give each family and each pair of opposites. A word such as `Fem:` gives the gender of those after it."""
    lists = (rules.families, FAMILY, "NOUN"), (rules.qualities, FAMILY, ADJECTIVE), (rules.opposites, OPPOSITE, "")
    for lines, how, tag in lists:
        for group in (group for line in lines for group in line.split(",")):
            words, gender = [], ""
            for word in group.removeprefix(LOOSE).split():
                if word.endswith(":"):
                    gender = word[:-1]
                else:
                    words.append(Listed(word.replace("_", " "), gender, tag, group.startswith(LOOSE)))
            yield words, how


def cell(shape: Shape) -> str:
    """Name a shape's place in a word's table of forms. An adjective takes its noun's gender, and may have two sets."""
    return " ".join([shape.case, shape.number, *((shape.gender, "*") if shape.tag == ADJECTIVE else ())])


class Related:
    """A pack's listed words, with their `forms` and the articles that go with each shape."""

    def __init__(self, rules: OptionRules, forms: Forms, shapes: Mapping[tuple[str, ...], str]) -> None:
        self._forms, self._leads = forms, shapes
        self._groups: dict[str, list[tuple[list[Listed], str]]] = defaultdict(list)
        for words, how in listed_groups(rules):
            for word in words:
                self._groups[folded(word.text)].append((words, how))
        self._lemmas = {folded(form): key for key, own in forms.items() for form in own.values()}

    def listed_as(self, part: Phrase) -> tuple[str, str]:
        """Give a part's text, and the listed word that it is a form of, or ""."""
        text = folded(part.between(part.body[0].start, part.body[-1].end))
        keys = (part.key if len(part.body) == 1 else "", text, self._lemmas.get(text, ""))
        return text, next((key for key in keys if key in self._groups), "")

    def kinship(self, own: str, other: str) -> str:
        """Say how the lists see another word beside a listed word or "". One list names one sort of thing."""
        mine, theirs = self._groups.get(own, ()), self._groups.get(other, ())
        if mine and theirs:
            return "in the answer's list" if any(one in theirs for one in mine) else "in another list"
        return "only the answer is listed" if mine else "only it is listed" if theirs else "neither is listed"

    def fellows(self, key: str) -> set[str]:
        """Give the words that share a list with a listed word."""
        return {folded(word.text) for words, _ in self._groups.get(key, ()) for word in words} - {key}

    def _form(self, word: Listed, text: str, key: str, shape: Shape) -> str:
        """Write a word in the form that `text` is of `key`. The parser's features count least."""
        own, theirs = self._forms.get(key, {}), self._forms.get(folded(word.text), {})
        cells = [name for name, form in own.items() if folded(form) == text]
        if text == key and not (cell(shape) in cells and cell(shape) in theirs):
            return word.text
        # Where several cells have the answer's form, the other word's form is the one that most of them have.
        wanted = [cell(shape)] if cell(shape) in cells or not (cells or cell(shape) in own) else cells
        found = [theirs[name] for name in wanted if name in theirs]
        form = max(found, key=found.count, default="")
        return word.text[0] + form[1:] if folded(form[:1]) == folded(word.text[0]) else form

    def of(self, part: Phrase, shape: Shape, needs: Needs) -> Iterator[Relative]:
        """Give a part's relatives that can stand in its place."""
        text, key = self.listed_as(part)
        for words, how in self._groups.get(key, ()):
            place = next(at for at, word in enumerate(words) if folded(word.text) == key)
            own = words[place]
            if own.tag and (own.tag == ADJECTIVE) != (shape.tag == ADJECTIVE or part.head.deprel == "amod"):
                continue
            # A month is no verb, and a town is no tool, though they may be spelt alike.
            capital = part.body[0].form[0].isupper()
            if (own.text[0].isupper() and not capital) or (own.text[0].islower() and capital and part.named):
                continue
            yield from self._fitting(words, how, place, text, key, shape, needs)

    def _fitting(
        self, words: list[Listed], how: str, place: int, text: str, key: str, shape: Shape, needs: Needs
    ) -> Iterator[Relative]:
        own = words[place]
        # Where the parser mistook the gender, it mistook the article's case too.
        misread = bool(own.gender and shape.gender) and own.gender != shape.gender
        for at, word in enumerate(words):
            lead, differs = None, word.gender != own.gender
            if differs and shape.lead and not (needs.gender or misread):
                lead = self._leads.get((shape.case, shape.number, shape.article, word.gender))
            fits = not differs or not (needs.gender or (shape.lead and lead is None))
            if lead is not None and needs.article:
                fits, lead = lead == shape.lead, None
            # A name's forms by analogy are unsure, so they are used only where they must be.
            plain = text == key and shape.tag == NAME and not differs
            if at != place and fits and (form := word.text if plain else self._form(word, text, key, shape)):
                yield Relative(form, folded(word.text), how, lead, abs(at - place), own.loose)
