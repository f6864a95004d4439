"""Reads one example as two separate lessons: how a clause is turned round, and how an answer is asked for."""

from collections.abc import Sequence
from typing import NamedTuple

from quinductor_core.analysis.grammar import Grammar
from quinductor_core.analysis.sentence import CONTENT_TAGS
from quinductor_core.methods.clause.candidates.extraction import Clause, finite_verb
from quinductor_core.methods.clause.induction.targets import Target, features_of, target_of
from quinductor_core.methods.examples import Lost
from quinductor_core.templates.zones import zone_words
from quinductor_core.trees.tree import Tree, Word

# A frame's slots. Any other entry of a frame or a phrase is a constant word.
PHRASE, SUBJECT, FINITE, HEAD, LEMMA, COUNTED = "<phrase>", "<subject>", "<finite>", "<head>", "<lemma>", "<counted>"

MAX_PHRASE_WORDS = 4
_SHOWS_A_ZONE = CONTENT_TAGS | {"ADV", "AUX"}
_AGREEMENT = ("Tense=", "Number=", "Person=")


class ClauseShape(NamedTuple):
    """What decides a question's word order."""

    asked: str
    """As `Target.asked`."""
    predicate: str
    finite: str
    """The relation of the finite verb, or "" if that is the head."""
    has_subject: bool
    order: tuple[str, ...]
    """The answer's feature Order, if the grammar gives it one."""
    features: tuple[str, ...]
    """Those of the finite verb, which an added auxiliary takes over."""


class Asking(NamedTuple):
    """A question phrase, and whether the answer's adposition stays behind in the question."""

    phrase: tuple[str, ...]
    stranded: bool
    fronted: bool = False
    """Whether it goes first, where other question phrases stand in the answer's place."""


class Lesson(NamedTuple):
    """One example's evidence.

    `zones` has those that the question shows, in its order, each with how many of the frame's slots precede it.
    """

    shape: ClauseShape
    frame: tuple[str, ...]
    zones: dict[str, int]
    adds_auxiliary: bool
    target: Target
    asking: Asking


def _find(question: Sequence[Word], text: str, taken: dict[int, str]) -> int | None:
    return next((at for at, word in enumerate(question) if word.form.lower() == text.lower() and at not in taken), None)


def _core_slots(tree: Tree, question: Sequence[Word], asked: str, grammar: Grammar) -> dict[int, str]:
    """Find the clause's head, finite verb and subject in the question, and any auxiliary that it adds."""
    root, finite = tree.root, finite_verb(tree)
    slots = {at: word.form for at, word in enumerate(question) if word.form in grammar.particles}

    def require(slot: str, word: Word) -> int:
        inflected = [grammar.inflect(tree, word, name) for name in grammar.inflections if asked == "subject"]
        places = (_find(question, form, slots) for form in (word.form, *inflected))
        at = next((place for place in places if place is not None), None)
        if at is None and slot == HEAD:
            at, slot = _find(question, word.lemma, slots), LEMMA
        if at is None:
            raise Lost("the question rewords its clause")
        slots[at] = slot
        return at

    if finite is not root:
        require(FINITE, finite)
    for subject in () if asked.endswith("subject") else tree.children(root, "nsubj"):
        if not subject.form:
            raise Lost("the clause's subject is dropped")
        require(SUBJECT, subject)
    head_at = require(HEAD, root) if asked != "predicate" else len(question)
    if finite is root:
        for at, word in enumerate(question[:head_at]):
            if word.upos == "AUX" and at not in slots:
                slots[at] = word.form.lower()
                # Beside an added auxiliary, a verb that is spelt as its lemma is its lemma.
                if root.upos == "VERB" and root.form.lower() == root.lemma.lower():
                    slots[head_at] = LEMMA
                break
    return slots


def _phrase(
    question: Sequence[Word], interrogative: int, slots: dict[int, str], inside: set[str], outside: set[str]
) -> tuple[range, tuple[str, ...]]:
    """Give the stretch around the interrogative that the rest of the clause does not account for."""

    def belongs(at: int) -> bool:
        if not 0 <= at < len(question) or at in slots:
            return False
        return question[at].form.lower() in inside or question[at].form.lower() not in outside

    first = last = interrogative
    while belongs(first - 1):
        first -= 1
    while belongs(last + 1):
        last += 1
    return range(first, last + 1), tuple(" ".join(word.form.lower() for word in question[first : last + 1]).split())


def _with_counted_noun(phrase: tuple[str, ...], noun: Word, own: set[str]) -> tuple[str, ...]:
    if noun.form.lower() not in phrase:
        raise Lost("the question rewords its clause")
    start = next(at for at, word in enumerate(phrase) if word in own and at)
    return (*phrase[:start], COUNTED)


def align(
    clause: Clause, question: Sequence[Word], interrogative: int, answer: Sequence[Word], grammar: Grammar
) -> Lesson:
    """Align a question with the clause that holds its answer, or raise Lost."""
    tree = clause.tree
    target, node = target_of(tree, answer)
    slots = _core_slots(tree, question, target.asked, grammar)
    own = tree.subtree(node) if node is not tree.root else []
    inside = {word.form.lower() for word in own}
    outside = {word.form.lower() for word in tree.words if word not in own}
    stretch, phrase = _phrase(question, interrogative, slots, inside, outside)
    if interrogative in slots or (target.part and len(phrase) < 2):
        raise Lost("the question rewords its clause")
    if target.part:
        phrase = _with_counted_noun(phrase, node, inside) if set(phrase[1:]) & inside else ()
    nouns = {word.form.lower() for word in question if word.upos in ("NOUN", "PROPN")}
    if not 0 < len(phrase) <= MAX_PHRASE_WORDS or nouns & inside & set(phrase):
        raise Lost("the question phrase is long, or names the answer's own noun")
    slots[stretch[0]] = PHRASE
    rest = {word.form.lower(): at for at, word in enumerate(question) if at not in stretch and at not in slots}
    known = inside | outside
    if (
        sum(
            word.upos in CONTENT_TAGS
            for at, word in enumerate(question)
            if at in rest.values() and word.form.lower() not in known
        )
        > 2
    ):
        raise Lost("the question rewords its clause")
    marker = next((one.lemma.lower() for one in tree.children(node)[:1] if one.upos == "ADP" and target.marker), None)
    elsewhere = sum(word.lemma.lower() == marker for word in tree.words) > 1
    stranded = marker in rest and marker not in phrase and (not elsewhere or rest[marker or ""] == len(question) - 1)
    subject = [word for top in tree.children(tree.root, "nsubj") for word in tree.subtree(top)]
    starts = {}
    for name, words in zone_words(tree, tree.root).items():
        shown = (word for word in words if word.upos in _SHOWS_A_ZONE and word not in (*own, *subject))
        if places := [rest[word.form.lower()] for word in shown if word.form.lower() in rest]:
            starts[name] = places[0]
    zones = {name: sum(at < starts[name] for at in slots) for name in sorted(starts, key=starts.__getitem__)}
    finite = finite_verb(tree)
    bare = finite is tree.root
    agreement = features_of(finite, _AGREEMENT) if bare and not target.asked.endswith("subject") else ()
    order = features_of(node, ("Order=",))
    shape = ClauseShape(target.asked, target.predicate, "" if bare else finite.deprel, bool(subject), order, agreement)
    frame = tuple(slots[at] for at in sorted(slots))
    added = not set(frame) <= {PHRASE, SUBJECT, FINITE, HEAD, *grammar.particles}
    return Lesson(shape, frame, zones, added, target, Asking(phrase, stranded))
