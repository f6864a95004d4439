"""Puts the words that are listed with an answer's word into its form."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from quinductor_core.items.distractors.forms import Forms
from quinductor_core.items.distractors.lists import Listed, WordGroup, groups_by_word
from quinductor_core.items.distractors.phrases import Phrase, folded
from quinductor_core.items.distractors.rules import OptionRules
from quinductor_core.items.distractors.shapes import ADJECTIVE, NAME, Needs, Shape

ANOTHER_LIST = "in another list"


class Lookup(NamedTuple):
    """A phrase's folded `text`, the listed word that it is a form of or "", and the `groups` that suit its use."""

    text: str
    key: str
    groups: Sequence[WordGroup]


class Relative(NamedTuple):
    """A listed word in an answer's form, with its own article if it needs one, and how far `apart` they are listed."""

    text: str
    key: str
    group: WordGroup
    lead: str | None
    apart: int


def cell(shape: Shape) -> str:
    """Name a shape's place in a word's table of forms. An adjective takes its noun's gender, and may have two sets."""
    return " ".join([shape.case, shape.number, *((shape.gender, "*") if shape.tag == ADJECTIVE else ())])


def _suits(own: Listed, part: Phrase) -> bool:
    """Tell whether a phrase is used as a listed word is. A month is no verb, and a town no tool of the same name."""
    if own.tag and (own.tag == ADJECTIVE) != (part.tag == ADJECTIVE or part.head.deprel == "amod"):
        return False
    capital = part.body[0].form[:1].isupper()
    return not ((own.text[0].isupper() and not capital) or (own.text[0].islower() and capital and part.named))


class Related:
    """A pack's listed words, with their `forms` and the articles that go with each shape."""

    def __init__(self, rules: OptionRules, forms: Forms, shapes: Mapping[tuple[str, ...], str]) -> None:
        self._forms, self._leads, self._groups = forms, shapes, groups_by_word(rules)

    def entry(self, part: Phrase) -> Lookup:
        """Look a phrase up."""
        text = folded(part.between(part.body[0].start, part.body[-1].end))
        keys = (part.key if len(part.body) == 1 else "", text)
        key = next((key for key in keys if key in self._groups), "") or self._forms.lemma_of(text)
        own = (one for one in self._groups.get(key, ()) if _suits(one.words[one.keys.index(key)], part))
        return Lookup(text, key, list(own))

    def groups(self, key: str) -> Sequence[WordGroup]:
        """Give all the groups that a word is in."""
        return self._groups.get(key, ())

    def kinship(self, own: str, other: str) -> str:
        """Say how the lists see another word beside a listed word or "". One list names one sort of thing."""
        mine, theirs = self.groups(own), self.groups(other)
        if mine and theirs:
            return "in the answer's list" if any(one in theirs for one in mine) else ANOTHER_LIST
        return "only the answer is listed" if mine else "only it is listed" if theirs else "neither is listed"

    def _cells(self, entry: Lookup, shape: Shape) -> list[str]:
        """Give the cells that an entry's text may be in. The parser's features count least."""
        own, parsed = self._forms.get(entry.key, {}), cell(shape)
        cells = [name for name, form in own.items() if folded(form) == entry.text]
        if entry.text == entry.key:
            return [parsed] * (parsed in cells)
        return [parsed] if parsed in cells or not (cells or parsed in own) else cells

    def _form(self, word: Listed, cells: list[str]) -> str:
        """Give the form that a word has in most of some cells, or ""."""
        theirs = self._forms.get(word.key, {}) if cells else {}
        found = [theirs[name] for name in cells if name in theirs]
        form = max(found, key=found.count, default="")
        return word.text[0] + form[1:] if folded(form[:1]) == word.key[0] else form

    def of(self, entry: Lookup, groups: Iterable[WordGroup], shape: Shape, needs: Needs) -> Iterator[Relative]:
        """Give an entry's relatives in some of its groups that can stand in its place, each group's nearest first."""
        cells, bare = self._cells(entry, shape), entry.text == entry.key
        for group in groups:
            own = group.words[place := group.keys.index(entry.key)]
            # Where the parser mistook the gender, it mistook the article's case too.
            misread = bool(own.gender and shape.gender) and own.gender != shape.gender
            for apart, word in sorted((abs(at - place), word) for at, word in enumerate(group.words) if at != place):
                lead, differs = None, word.gender != own.gender
                if differs and shape.lead and not (needs.gender or misread):
                    lead = self._leads.get((shape.case, shape.number, shape.article, word.gender))
                fits = not differs or not (needs.gender or (shape.lead and lead is None))
                if lead is not None and needs.article:
                    fits, lead = lead == shape.lead, None
                # A name's forms by analogy are unsure, so they are used only where they must be.
                plain = bare and shape.tag == NAME and not differs
                if fits and (form := word.text if plain else self._form(word, cells) or word.text * bare):
                    yield Relative(form, word.key, group, lead, apart)
