"""Reads one example as two separate lessons: how a clause is turned round, and how an answer is asked for."""

from collections.abc import Sequence
from typing import NamedTuple

from quinductor_core.clauses.checks import CONTENT_TAGS
from quinductor_core.clauses.extraction import Clause, finite_verb
from quinductor_core.clauses.grammar import Grammar
from quinductor_core.clauses.sentence import base
from quinductor_core.induction.chains import chain_to
from quinductor_core.induction.examples import Lost
from quinductor_core.templates.zones import zone_words
from quinductor_core.trees.tree import Tree, Word, top_word

# A frame's slots, to which ~ and an inflection's name may be added.
# Any other entry of a frame or a phrase is a constant word.
PHRASE, SUBJECT, FINITE, HEAD, LEMMA, COUNTED = "<phrase>", "<subject>", "<finite>", "<head>", "<lemma>", "<counted>"

MAX_PHRASE_WORDS = 4
_ANSWER_RELATIONS = frozenset({"nsubj", "obj", "obl", "advcl", "ccomp"})
_AGREEMENT = ("Tense=", "Number=", "Person=")


class Shape(NamedTuple):
    """What decides a question's word order."""

    asked: str
    """Whether the answer is the "subject", a "counted subject", the "predicate" or something "other"."""
    predicate: str
    """"verb", "copular" or "apposition"."""
    finite: str
    """The relation of the finite verb, or "" if that is the head."""
    features: tuple[str, ...]


class Target(NamedTuple):
    """What decides the question phrase."""

    predicate: str
    relations: tuple[str, ...]
    marker: tuple[str, str] | None
    """The relation and lemma of the answer's adposition or conjunction."""
    kind: str
    case: tuple[str, ...]
    counted: bool
    """Whether the answer is only the numeral of the phrase that `relations` lead to."""

    @property
    def asked(self) -> str:
        """The `Shape.asked` that goes with it."""
        return {(): "predicate", ("nsubj",): "counted subject" if self.counted else "subject"}.get(
            self.relations, "other"
        )


class Asking(NamedTuple):
    """A question phrase, and whether the answer's adposition stays behind in the question."""

    phrase: tuple[str, ...]
    stranded: bool


class Lesson(NamedTuple):
    """One example's evidence. `zones` has how many of the frame's slots precede each zone that it shows."""

    shape: Shape
    frame: tuple[str, ...]
    zones: dict[str, int]
    target: Target
    asking: Asking


def _features(word: Word, prefixes: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted(feature for feature in word.features if feature.startswith(prefixes)))


def _agreement(finite: Word, bare: bool, asked: str) -> tuple[str, ...]:
    """Give the features of a finite verb that can decide how a question renders it."""
    if asked == "subject":
        return _features(finite, ("Tense=", "Number=") if bare else ("Number=",))
    return _features(finite, _AGREEMENT) if bare and asked != "counted subject" else ()


def _target(tree: Tree, answer: Sequence[Word]) -> tuple[Target, Word]:
    """Describe the constituent that an answer amounts to."""
    node = top_word(tree, answer)
    while base(node) in ("flat", "compound") and node.head and node.upos != "NUM":
        node = tree.words[node.head - 1]
    counted = node.deprel == "nummod" and node.head > 0
    if counted:
        node = tree.words[node.head - 1]
    relations = tuple(step.relation for step in chain_to(tree, node))
    root = tree.root
    predicate = "apposition" if root.deprel == "appos" else "copular" if tree.children(root, "cop") else "verb"
    if relations:
        fits = base(node) in _ANSWER_RELATIONS and relations[:-1] in ((), ("xcomp",))
    else:
        fits = predicate != "verb" and not counted
    if not fits:
        raise Lost("the answer is not a whole part of its clause")
    markers = [(one.deprel, one.lemma.lower()) for one in tree.children(node) if one.deprel in ("case", "mark")]
    kind = "".join(_features(node, ("Kind=",)))
    if not kind:
        raise Lost("the grammar gives the answer no kind")
    case = _features(node, ("Case=",))
    return Target(predicate, relations, next(iter(markers), None), kind, case, counted), node


def _find(question: Sequence[Word], text: str, taken: dict[int, str]) -> int | None:
    return next((at for at, word in enumerate(question) if word.form.lower() == text.lower() and at not in taken), None)


def _core_slots(tree: Tree, question: Sequence[Word], asked: str, grammar: Grammar) -> dict[int, str]:
    """Find the clause's head, finite verb and subject in the question, and any auxiliary that it adds."""
    root, finite = tree.root, finite_verb(tree)
    slots: dict[int, str] = {}

    def require(slot: str, word: Word) -> int:
        at = _find(question, word.form, slots)
        for name in grammar.inflections if at is None and word is finite and asked == "subject" else ():
            if (at := _find(question, grammar.inflect(word.form, name), slots)) is not None:
                slot = f"{slot}~{name}"
                break
        if at is None and slot == HEAD:
            at, slot = _find(question, word.lemma, slots), LEMMA
        if at is None:
            raise Lost("the question rewords its clause")
        slots[at] = slot
        return at

    if finite is not root:
        require(FINITE, finite)
    if not asked.endswith("subject"):
        require(SUBJECT, tree.children(root, "nsubj")[0])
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
    return range(first, last + 1), tuple(word.form.lower() for word in question[first : last + 1])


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
    target, node = _target(tree, answer)
    slots = _core_slots(tree, question, target.asked, grammar)
    own = tree.subtree(node) if node is not tree.root else []
    inside = {word.form.lower() for word in own}
    outside = {word.form.lower() for word in tree.words if word not in own}
    stretch, phrase = _phrase(question, interrogative, slots, inside, outside)
    if interrogative in slots or (target.counted and len(phrase) < 2):
        raise Lost("the question rewords its clause")
    if target.counted:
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
    subject = tree.subtree(tree.children(tree.root, "nsubj")[0])
    zones = {}
    for name, words in zone_words(tree, tree.root).items():
        shown = (word for word in words if word.upos in CONTENT_TAGS | {"ADV"} and word not in (*own, *subject))
        if places := [rest[word.form.lower()] for word in shown if word.form.lower() in rest]:
            zones[name] = sum(at < places[0] for at in slots)
    finite = finite_verb(tree)
    bare = finite is tree.root
    shape = Shape(target.asked, target.predicate, "" if bare else finite.deprel, _agreement(finite, bare, target.asked))
    return Lesson(shape, tuple(slots[at] for at in sorted(slots)), zones, target, Asking(phrase, stranded))
