"""The other names by which a document lets one of its people be called."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.kinds import Kind, kind_of
from quinductor_core.analysis.sentence import Sentence, base
from quinductor_core.items.draft import span_of
from quinductor_core.items.marking_words import marking_words
from quinductor_core.trees.tree import Word, source_text

MAX_FORMS = 12
_NO_SURNAME = re.compile(r"[IVXLC]+|.\.?|[JS]r\.?|.*\d.*")


def name_at(sentence: Sentence, head: Word) -> list[Word]:
    """Give the words of the personal name that a word heads or is the title of, or else none."""
    parts = [head, *sentence.dependents(head, "flat", "compound"), *sentence.tree.children(head, "appos:name")]
    for part in islice(parts, 1, None):
        parts += sentence.dependents(part, "flat", "compound")
    ids = [word.id for word in parts if word.upos == "PROPN"]
    if not ids or kind_of(sentence.labels, head) not in (Kind.PERSON, Kind.ROLE):
        return []
    # A common noun after a name is what the phrase is about, as in "the Dunn family".
    return [] if head.upos != "PROPN" and head.id > max(ids) else list(sentence.tree.words[min(ids) - 1 : max(ids)])


def _key(word: Word) -> str:
    return word.lemma.casefold().partition("+")[0]


class PersonalNames:
    """A document's personal names, by each of their words."""

    def __init__(self, document: AnalysedDocument) -> None:
        self._words = marking_words(document.pack)
        self._forms: dict[str, dict[tuple[str, ...], str]] = defaultdict(dict)
        self._titles: dict[str, set[str]] = defaultdict(set)
        for sentence in document.sentences:
            for head in sentence.tree.words:
                if base(head) not in ("flat", "compound") and (whole := name_at(sentence, head)):
                    self._add(sentence, whole)

    def _untitled(self, name: Sequence[Word]) -> Sequence[Word]:
        while len(name) > 1 and self._words.titles.fullmatch(name[0].form.rstrip(".")):
            name = name[1:]
        return name

    def _add(self, sentence: Sentence, whole: Sequence[Word]) -> None:
        name = self._untitled(whole)
        keys = tuple(map(_key, name))
        for key in keys:
            if len(self._forms[key]) < MAX_FORMS:
                self._forms[key].setdefault(keys, source_text(sentence.tree, *span_of(name)))
        before = sentence.tree.words[max(0, name[0].id - 2)].form.rstrip(".").casefold()
        if len(name) == 1 and self._words.titles.fullmatch(before):
            self._titles[keys[0]].add(before)

    def _fullest(self, word: Word) -> tuple[str, ...]:
        """Give the full name of the one person who has a word in their name, or nothing if several have."""
        forms = self._forms.get(_key(word), {})
        fullest = max(forms, key=len, default=(_key(word),))
        # A name of several words must start as the full one does, or a father could pass for his son.
        alone = all(set(one) <= set(fullest) and (len(one) == 1 or one[0] == fullest[0]) for one in forms)
        return fullest if alone and len(self._titles.get(_key(word), ())) < 2 else ()

    def _surname(self, name: Sequence[Word]) -> Sequence[Word]:
        """Give a name's surname, with both halves of a hyphenated one."""
        foreign = any(self._words.foreign_names.search(word.form) for word in name)
        if self._words.surname == "first" and not foreign:
            return name[:1]
        start = len(name) - 1
        while start > 0 and self._words.spaced and name[start - 1].end == name[start].start:
            start -= 1
        return name[start:] if self._words.surname else ()

    def shorter(self, whole: Sequence[Word]) -> Iterator[Sequence[Word]]:
        """Give the parts of a name that mean the same person: the surname, and what the text itself uses."""
        name = self._untitled(whole)
        surname = self._surname(name)
        if len(name) > 1:
            yield name
        used = ([word] for word in name if (_key(word),) in self._forms.get(_key(word), ()))
        for part in (surname, *used):
            if part and not _NO_SURNAME.fullmatch(part[-1].form) and self._fullest(part[-1]):
                yield part
                # A surname of two words, as in "da Vinci" or "García Márquez".
                if part is surname and name[-1] in part and len(name) > len(part) + 1 and self._words.spaced:
                    yield name[-len(part) - 1 :]

    def fuller(self, whole: Sequence[Word]) -> Iterator[str]:
        """Give the full name of a person who is called by a part of it."""
        name = self._untitled(whole)
        if len(name) == 1 and len(fullest := self._fullest(name[0])) > 1:
            yield self._forms[_key(name[0])][fullest]
