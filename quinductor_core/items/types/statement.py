"""Words of a sentence, written out so that they can be read without the sentences around them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from quinductor_core.analysis.findings import Referent, Stretch
from quinductor_core.analysis.insertion import is_implied
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.naming import last_of_the_noun
from quinductor_core.analysis.sentence import Sentence, base
from quinductor_core.templates.candidate import Elsewhere, Replaced
from quinductor_core.templates.rendering import Style, capital_by_position, capitalised, fused, uncapitalised, unwrapped
from quinductor_core.trees.marks import APOSTROPHES, CLOSERS, COMMAS, OPENERS, SEPARATORS, STOPS
from quinductor_core.trees.tree import Word, source_text

BULLETS = frozenset("-*•")
_LEFT_OVER = SEPARATORS | STOPS | BULLETS
# These stay against the word before them, if the source has no space there.
_CLINGING = ("PUNCT", "ADP", "AUX", "PART")
_NOUNS = ("NOUN", "PROPN")
_NAMED_SORTS = ("pronoun", "possessive", "dropped", "description")


@dataclass(eq=False, slots=True)
class Statement:
    """The `words` of a clause or sentence, whose head is `head`, as `text` with no final stop.

    `named` has the references that were replaced. `loose` has the words that still point outside it.
    `cut` says which part of its sentence it is, and is "" for the whole.
    """

    sentence: Sentence
    head: Word
    words: Sequence[Word]
    cut: str = ""
    text: str = ""
    named: list[tuple[Word, Referent]] = field(default_factory=list)
    loose: list[Word] = field(default_factory=list)
    dotless_i: bool = False

    @property
    def subject(self) -> Word | None:
        """Its clause's subject, which may be that of the clause before."""
        heads = (self.head, self.sentence.tree.parent(self.head) or self.head)
        return next(
            (one for head in heads for one in self.sentence.dependents(head, "nsubj") if one in self.words), None
        )

    @property
    def replaced(self) -> list[Replaced]:
        """The references that it names."""
        found = []
        for word, referent in self.named:
            words = [self.sentence.tree.words[id_ - 1] for id_ in sorted(referent.covers)] or [word]
            place = referent.mention and Elsewhere(referent.mention.sentence.tree, referent.mention.words)
            found.append(
                Replaced(referent.sort, words[0].start, words[-1].end, referent.name, place, referent.confidence)
            )
        return found

    def full(self, stop: str) -> str:
        """Write it as a sentence. `stop` is the language's full stop."""
        ended = self.text.rstrip("".join(CLOSERS))[-1:] in STOPS
        return capitalised(self.text, self.dotless_i) + stop * (not ended)


def is_speaker(sentence: Sentence, word: Word) -> bool:
    """Tell whether a word means the one who speaks or is spoken to, which is the same throughout a text."""
    referent = sentence.referents.get(word.id)
    return referent.sort == "narrator" if referent else not word.features.isdisjoint(("Person=1", "Person=2"))


def _may_name(sentence: Sentence, word: Word, referent: Referent, ids: Collection[int], descriptions: bool) -> bool:
    if not (referent.name and referent.sort in _NAMED_SORTS and all(id_ in ids for id_ in referent.covers)):
        return False
    # A statement keeps "I", so it cannot also speak of "the narrator's mother".
    if referent.mention and any(is_speaker(referent.mention.sentence, one) for one in referent.mention.words):
        return False
    if referent.sort == "description":
        return descriptions
    glued = any(first <= word.id <= last for first, last in sentence.tree.multiword) or sentence.has(word, Label.CLITIC)
    # Quoted words stay as they were spoken.
    return not glued and word.id not in sentence.quoted


def _particles_in(sentence: Sentence, word: Word, referent: Referent) -> list[Word]:
    """Give the particle on the end of a reference, if the name brings its own form of it."""
    bare = not referent.mention or referent.name.endswith(referent.mention.words[-1].form)
    return [] if bare else [one for one in sentence.dependents(word, "case") if one.start == word.end > word.start]


def _has_before(mention: Stretch, word: Word, ids: Collection[int]) -> bool:
    return all(one.id in ids and one.id < word.id for one in mention.words)


def _spellings(statement: Statement, known: Iterable[str], descriptions: bool) -> tuple[dict[int, str], dict[int, str]]:
    """Name each referent where it is first met. Give what stands in a word's place, and what follows a word."""
    sentence, ids, seen = statement.sentence, {word.id for word in statement.words}, set(known)
    instead: dict[int, str] = {}
    after: dict[int, str] = {}
    # A subject that comes before what it is said to mean, as in "She met Ann", was resolved wrongly.
    early: set[int] = set()
    present = {sentence.entities.get(id_) for id_ in ids if id_ not in sentence.referents}
    for word in statement.words:
        referent = sentence.referents.get(word.id)
        if referent is None:
            seen.add(sentence.entities.get(word.id, "") * (base(word) != "compound"))
        elif referent.mention and referent.mention.sentence is sentence and _has_before(referent.mention, word, ids):
            seen.add(referent.entity)
        elif referent.entity not in seen | present and _may_name(sentence, word, referent, ids, descriptions):
            seen.add(referent.entity)
            statement.named.append((word, referent))
            instead |= dict.fromkeys(referent.covers, "") | {word.id: referent.name}
            instead |= {one.id: "" for one in _particles_in(sentence, word, referent)}
            if referent.leaves is not None:
                instead[word.id], after[last_of_the_noun(sentence, word)] = referent.leaves, referent.name
        elif referent.entity not in seen and word is statement.subject:
            early.add(word.id)
    for word in statement.words:
        referent = sentence.referents.get(word.id)
        met = referent and referent.entity in seen and word.id not in early
        followed = word.id in instead or met or is_speaker(sentence, word)
        # "Those who stayed" says itself who is meant.
        told = word.upos == "PRON" and "PronType=Dem" in word.features and sentence.dependents(word, "acl")
        points = sentence.labels[word.id] & {Label.ANAPHOR, Label.POSSESSIVE} and not told
        if not followed and (points or (is_implied(word) and not word.form and base(word) == "nsubj")):
            statement.loose.append(word)
    return instead, after


def _trimmed(words: Sequence[Word]) -> list[Word]:
    """Drop the marks that are left over at either end, or beside another where a phrase was taken out."""
    kept: list[Word] = []
    for word in words:
        real = [one for one in kept[-2:] if not is_implied(one)]
        if (word.form in SEPARATORS or (word.form in BULLETS and not real)) and (
            not real or (real[-1].form in SEPARATORS and real[-1].id != word.id - 1)
        ):
            continue
        kept.append(word)
    while kept and (kept[-1].form in _LEFT_OVER or is_implied(kept[-1])):
        kept.pop()
    return kept


def _with_a_name(text: str, name: str, style: Style) -> str:
    """Put new words after a text, fused with its last word where the language does that."""
    (rest, gap, last), (first, space, more) = text.rpartition(" "), name.partition(" ")
    if last[-1:] in APOSTROPHES and len(last) > 1:
        last = style.full_forms.get(last.lower(), last)
    if last and (joined := fused(last, first, style.joins)):
        return f"{rest}{gap}{joined}{space}{more}"
    opens = not last or last in OPENERS or (last[-1] in APOSTROPHES and not last[:-1].endswith("s"))
    return f"{rest}{gap}{last}{'' if opens else style.word_separator}{name}"


def spelt_out(statement: Statement, style: Style, known: Iterable[str] = (), descriptions: bool = False) -> Statement:
    """Fill in a statement's text, with the source's own spelling and spacing, as it would stand inside a sentence.

    A referent that is `known` is not named. With `descriptions`, "the city" is named too.
    """
    tree = statement.sentence.tree
    statement.words = _trimmed(statement.words)
    instead, after = _spellings(statement, known, descriptions)
    text, last, changed = "", None, False
    for word in statement.words:
        if word.id in instead:
            text = _with_a_name(text, instead[word.id], style) if instead[word.id] else text
            last, changed = word, True
        elif not is_implied(word) and not (last and (last.start, last.end) == (word.start, word.end)):
            own = source_text(tree, word.start, word.end)
            gap = source_text(tree, last.end, word.start) if last and last.end <= word.start else " "
            if last and is_implied(last):
                # A dropped subject has no space of its own after it.
                gap = style.word_separator
            if changed and own[:1] in APOSTROPHES and own.lower() in style.full_forms:
                own, gap = style.full_forms[own.lower()], " "
            if gap.strip() or (changed and own[:1].isalnum() and word.upos != "ADP"):
                closes = own in STOPS or own in COMMAS or (word.upos in _CLINGING and not gap[-1:].isspace())
                # A language without spaces between its words may still have them between its phrases.
                gap = "" if closes else style.word_separator or " " * (gap.strip() != "" and gap[-1].isspace())
            if capital_by_position(tree, word):
                own = uncapitalised(own, style.dotless_i)
            text, last, changed = text + gap * bool(text) + own, word, False
        if word.id in after:
            text, changed = _with_a_name(text, after[word.id], style), True
    statement.text, statement.dotless_i = unwrapped(text).strip(), style.dotless_i
    return statement


def dangles(statement: Statement) -> bool:
    """Tell whether a statement opens with a reference that no reader could follow."""
    first_noun = next((word.id for word in statement.words if word.upos in _NOUNS), statement.words[-1].id)
    first_noun = min([first_noun, *(word.id for word, _ in statement.named)])
    subject = statement.subject
    return any(
        not is_implied(word) and (word.id < first_noun or (subject and subject.id in (word.id, word.head)))
        for word in statement.loose
    )
