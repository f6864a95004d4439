"""The parts of an answer that an option can replace. The rest of the answer stays, so that the option has its form."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log1p

from quinductor_core.analysis.kinds import Kind
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import base
from quinductor_core.items.distractors.finding import PARTS, is_noun, is_whole, term_words, unbroken
from quinductor_core.items.distractors.phrases import Phrase
from quinductor_core.items.distractors.rules import OptionRules
from quinductor_core.items.distractors.shapes import ADJECTIVE, Needs, articles, guessed_kind
from quinductor_core.items.distractors.wording import cased_as, spelt
from quinductor_core.templates.rendering import capital_by_position
from quinductor_core.trees.tree import Word

WHOLE, HEAD, INNER, QUALITY = "whole", "head", "inner", "quality"
MOST_INNER, LONGEST = 2, 16
# A noun of these kinds only introduces the clause or phrase below it, as "sake" does in "for the sake of peace".
_INTRODUCING = (Kind.REASON, Kind.PURPOSE, Kind.OCCASION, Kind.PREMISE, Kind.MEANS, Kind.STATEMENT)


@dataclass(eq=False)
class Slot:
    """A `part` of an `answer`. `how` says which, and `around` is a gap's statement before and after the answer."""

    answer: Phrase
    part: Phrase
    how: str
    around: tuple[str, str]

    def _outside(self, other: str) -> list[Word]:
        """Give the determiners and adjectives of the part's head that stay, and its dependents of another relation."""
        part = self.part
        children = (one for one in part.sentence.tree.children(part.head) if one not in part.body)
        return [one for one in children if one.upos == "DET" or base(one) in ("det", "amod", other)]

    def _free_lead(self) -> tuple[str, int] | None:
        """Give what stands before the part's article, and where that ends, if an option may bring its own."""
        answer, part, own = self.answer, self.part, articles(self.part)
        first = own[0] if own else part.body[0]
        if self._outside("nummod") != own[:1] or first not in answer.words or (own and first.id + 1 != part.body[0].id):
            return None
        before = part.sentence.tree.words[max(0, first.id - 2)]
        if before is not first and before.end > first.start:
            fused = answer.between(answer.words[0].start, before.start) + before.form + " "
            return (fused, first.start) if before in answer.words else None
        return answer.between(answer.words[0].start, first.start), first.start

    @cached_property
    def needs(self) -> Needs:
        """What the words outside the part ask of it."""
        part, gap = self.part, any(self.around) or self.how == INNER
        seen = [one for one in self._outside("acl") if gap or one in self.answer.words]
        fixed, subject = self._free_lead() is None, base(part.top) == "nsubj"
        bound = part.tag == ADJECTIVE or any(one not in articles(part) or fixed for one in seen) or (gap and subject)
        counted = bool(part.sentence.dependents(part.head, "nummod"))
        return Needs(gender=bound or counted, number=bound or gap or subject or counted, article=fixed)

    def written(self, new: str, rules: OptionRules, lead: str | None = None) -> str:
        """Write the answer with a new part, and perhaps with that part's own article. It is "" if they clash."""
        answer, body = self.answer, self.part.body
        before = answer.between(answer.words[0].start, body[0].start)
        after = answer.between(body[-1].end, max(word.end for word in answer.words))
        if lead is not None and (free := self._free_lead()):
            before, new = free[0], lead + new
        text = spelt(before, new, after, rules, self.around)
        first = answer.words[0]
        opens = first.id == 1 or capital_by_position(answer.sentence.tree, first)
        return (
            cased_as(answer.text, text, rules.dotless_i) if opens or (first in body and not any(self.around)) else text
        )


def _part(answer: Phrase, head: Word, words: Sequence[Word]) -> Phrase | None:
    inside = [word for word in words if answer.words[0].id <= word.id <= answer.words[-1].id]
    if not inside or answer.sentence.labels[head.id] & {Label.FIXED, Label.ANAPHOR}:
        return None
    part = Phrase(answer.sentence, answer.place, inside, answer.endings, head)
    return part if part.is_clause or is_whole(part) else None


def telling_part(answer: Phrase) -> Phrase:
    """Give the answer without a title before its name, or a word that only introduces it."""
    sentence, head = answer.sentence, answer.head
    below = [one for one in answer.dependents("appos", "flat") if one.upos == "PROPN" and head.upos != "PROPN"][:1]
    if not below and answer.kind in _INTRODUCING:
        inner = answer.dependents("acl", "nmod", "obj", "advcl", "ccomp")
        edge = head in (answer.body[0], answer.body[-1]) and len(inner) == 1
        # A verb does so after a clause that its treebank calls a noun.
        verbal = edge and is_noun(inner[0]) and inner[0].id < head.id and sentence.dependents(inner[0], "obj")
        below = inner if edge and (is_noun(head) or verbal) else []
    if not below:
        return answer
    rest = [one for one in answer.dependents("flat") if one.id > below[0].id]
    members = [word for one in (*below, *rest) for word in sentence.tree.subtree(one) if word in answer.words]
    return _part(answer, below[0], unbroken(sentence, members)) or answer


def _parts(answer: Phrase, is_listed: Callable[[Phrase], bool]) -> Iterator[tuple[Phrase | None, str]]:
    whole = telling_part(answer)
    sentence, head = whole.sentence, whole.head
    nominal = is_noun(head) and not whole.is_clause
    if whole.is_clause or ((nominal or head.upos == "ADJ") and is_whole(whole)):
        yield whole, WHOLE
    if nominal:
        yield _part(answer, head, term_words(sentence, head)), HEAD
        yield _part(answer, head, term_words(sentence, head, described=True)), HEAD
    others = [word for word in whole.body if word is not head and base(word) not in PARTS]
    nouns = [word for word in others if is_noun(word) and not (whole.named and base(word) != "conj")]
    # What a phrase is about stands near its head, and an object tells more than a subject.
    nouns.sort(
        key=lambda word: (word.head != head.id, base(word) not in ("obj", "nmod", "conj"), abs(word.id - head.id))
    )
    for noun in nouns[:MOST_INNER]:
        yield _part(answer, noun, term_words(sentence, noun, described=True)), INNER
    for word in [] if whole.named else [word for word in whole.body if word.upos == "ADJ"][:MOST_INNER]:
        yield _part(answer, word, [word]), QUALITY
    for word in [] if whole.named and not whole.dependents("conj") else whole.body[:LONGEST]:
        if (is_noun(word) or word.upos == "ADJ") and (part := _part(answer, word, [word])) and is_listed(part):
            yield part, QUALITY if word.upos == "ADJ" else HEAD if word is head else INNER


def slots_of(answer: Phrase, around: tuple[str, str], is_listed: Callable[[Phrase], bool]) -> list[Slot]:
    """Give the whole answer, its head, the nouns and adjectives further in, and its listed words, each once."""
    found: dict[tuple[int, int], Slot] = {}
    for part, how in _parts(answer, is_listed):
        if part and (how == WHOLE or not part.is_clause):
            found.setdefault((part.body[0].id, part.body[-1].id), Slot(answer, part, how, around))
    return list(found.values())


def slot_signs(slot: Slot) -> dict[str, float]:
    """Tell which part of the answer a slot is, and how much stays around it."""
    part, kind = slot.part, guessed_kind(slot.part)
    sort = "clause" if part.is_clause else "adjective" if part.tag == ADJECTIVE else "name" if part.named else "noun"
    bound = any(
        base(word) != "det"
        for word in part.sentence.dependents(part.head, "amod", "acl", "compound", "nmod")
        if word not in part.body
    )
    return {
        f"{sort}, {slot.how}": 1,
        f"{sort} of a thing": kind == Kind.THING and not part.is_clause,
        f"{sort} of a time": kind == Kind.TIME and not part.is_clause,
        "words that stay": log1p(len(slot.answer.content - part.content)),
        "its modifiers stay": bound and sort == "noun",
        "in a gap": any(slot.around),
    }
