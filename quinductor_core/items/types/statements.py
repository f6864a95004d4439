"""Finds the sentences and clauses of a document that stand alone."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from math import log1p

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.insertion import is_implied
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import CONTENT_TAGS, Sentence, base
from quinductor_core.items.draft import Shown, reference_of
from quinductor_core.items.pair import Reference
from quinductor_core.items.types.statement import Statement, dangles, is_speaker, spelt_out
from quinductor_core.packs.pack import style_of
from quinductor_core.packs.words import own_words, words_of
from quinductor_core.trees.marks import (
    BRACKETS,
    CLOSERS,
    COMMAS,
    CORNER_QUOTES,
    DOUBLE_MARKS,
    QUESTION_MARKS,
    STOPS,
)
from quinductor_core.trees.tree import Word

FEWEST_CONTENT_WORDS, MOST_CONTENT_WORDS = 3, 24
LONGEST_CONNECTIVE, LONGEST_SUBJECT = 4, 8
FIRST, LATER, SHARED = "first clause", "later clause", "clause with a shared subject"

_READ = ("prose", "list_item", "note")
_BESIDE = ("conj", "parataxis")
# An ellipsis at either end shows that the sentence is only a part of one.
_BREAKS_OFF = re.compile(r"\A\W*(?:…|\. ?\.)|(?:…|\. ?\. ?\.)\W{0,9}\Z")


def is_unasked(sentence: Sentence) -> bool:
    """Tell whether an annotator has ruled out a whole sentence. A grammar rules out only a clause's wh-questions."""
    return all(sentence.has(word, Label.UNASKED) for word in sentence.tree.words if not is_implied(word))


def _is_readable(document: AnalysedDocument, sentence: Sentence) -> bool:
    """Tell whether a sentence is the writer's own finished statement, or has its speaker in it."""
    tree, block = sentence.tree, document.block_at(document.offset_of(sentence))
    ending = tree.text.rstrip("".join(CLOSERS) + " ")[-1:]
    ended = ending in STOPS or not (document.pack.manifest.punctuation.end_marks or ending in ",:;")
    if (block and (block.kind not in _READ or block.terms)) or not ended or ending in QUESTION_MARKS:
        return False
    if tree.root.id in sentence.quoted or tree.root.id in sentence.bracketed or tree.text[:1].islower():
        return False
    # Where the verb comes last, a sentence that has reached it is whole.
    closed = sentence.in_place and tree.root.upos == "VERB" and not sentence.quoted
    if is_unasked(sentence) or (_BREAKS_OFF.search(tree.text) and not closed):
        return False
    report = sentence.reports.get(tree.root.id)
    if report and not (report.speaker and report.speaker[0] is sentence):
        return False
    return sentence.is_predicate(tree.root) or sentence.in_place


def verb_with_tense(sentence: Sentence, head: Word) -> Word:
    """Give the word of a clause that has its tense: its first auxiliary, or else its head."""
    return min((head, *sentence.dependents(head, "aux", "cop")), key=lambda word: (word is head, word.id))


def subject_after(sentence: Sentence, head: Word, verb: Word) -> list[Word]:
    """Give a clause's subject, if it is short and follows the finite verb at once."""
    own = [word for one in sentence.dependents(head, "nsubj") for word in sentence.tree.subtree(one)]
    plain = own and len(own) <= LONGEST_SUBJECT and not any(word.upos == "PUNCT" for word in own)
    return own if plain and own[0].id == verb.id + 1 and not is_implied(own[0]) else []


def without_phrases(sentence: Sentence, head: Word, words: Sequence[Word], gone: Collection[int]) -> list[Word]:
    """Take words out of a clause. Where they held the place before the verb, the subject takes that."""
    rest, verb = [word for word in words if word.id not in gone], verb_with_tense(sentence, head)
    first = next((word for word in rest if word.upos != "PUNCT"), None)
    held = any(word.id == verb.id - 1 and word.id in gone and word.upos not in ("CCONJ", "PUNCT") for word in words)
    subject = subject_after(sentence, head, verb) if first is verb and held else []
    return subject + [word for word in rest if word not in subject and not (subject and word.id < verb.id)]


def _connectives(sentence: Sentence, head: Word) -> Iterator[Word]:
    """Give the words that only join a clause to the text, where the clause keeps its order without them."""
    tree = sentence.tree
    subject = min((one.id for one in sentence.dependents(head, "nsubj") if not is_implied(one)), default=0)
    verb = verb_with_tense(sentence, head).id
    for child in tree.children(head):
        own = [word for word in tree.subtree(child) if word.upos != "PUNCT"]
        aside = sentence.has(child, Label.ASIDE) and base(child) in ("advmod", "obl", "mark", "discourse")
        if not own or not ((base(child) == "cc" and child.id < head.id) or aside) or len(own) > LONGEST_CONNECTIVE:
            continue
        before, after = tree.words[: own[0].id - 1], tree.words[own[-1].id : own[-1].id + 1]
        comma = [word for word in after if word.form in COMMAS]
        if all(word.upos in ("PUNCT", "CCONJ") or is_implied(word) for word in before) or base(child) == "cc":
            holds_a_place = base(child) != "cc" and not comma and own[-1].id + 1 == verb
            if not holds_a_place or subject_after(sentence, head, tree.words[verb - 1]):
                yield from (*own, *comma)
        elif comma and before[-1].form in COMMAS and base(child) == "advmod":
            yield from (before[-1], *own, *comma)
        elif len(own) == 1 and base(child) == "advmod" and not comma and before[-1].upos != "PUNCT":
            yield from own if subject and (child.id > subject or child.id > verb) else ()


def _without(sentence: Sentence, head: Word, words: Sequence[Word]) -> list[Word]:
    gone = {word.id for word in _connectives(sentence, head)} | sentence.bracketed
    return without_phrases(sentence, head, words, gone)


def _later_clauses(sentence: Sentence) -> list[Word]:
    """Give the clauses that stand beside the main one, if each of them is stated by itself."""
    root = sentence.tree.root
    later = [one for one in sentence.dependents(root, *_BESIDE) if one.id > root.id and sentence.is_predicate(one)]
    bound = (
        sentence.in_place
        or sentence.quoted
        or sentence.has(root, Label.REPORTING)
        or sentence.dependents(root, "ccomp")
        or sentence.marked(root, Label.CONDITION)
        or any(sentence.marked(one, Label.ALTERNATIVE) or sentence.has(one, Label.REPORTING) for one in later)
        or any(one.id - root.id <= 2 for one in later)
    )
    return [] if bound else later


def _shared_subject(sentence: Sentence, head: Word) -> list[Word]:
    """Give the main clause's subject, if a later clause that has none can follow it as it stands."""
    tree, root = sentence.tree, sentence.tree.root
    subjects, finite = sentence.dependents(root, "nsubj"), verb_with_tense(sentence, head)
    own = [word for word in _without(sentence, head, tree.subtree(head)) if word.upos != "PUNCT"]
    leans = sentence.dependents(root, "aux", "cop") and finite is head
    if len(subjects) != 1 or leans or finite not in own[:2] or sentence.marked(root, Label.NEGATION):
        return []
    # A noun before the verb, or an "it" that only holds a place, is the clause's own subject.
    if own[0].upos in ("NOUN", "PROPN") or any(
        "Reflex=Yes" not in one.features and one.id < finite.id and one.deprel == "expl"
        for one in sentence.dependents(head, "expl")
    ):
        return []
    if not finite.features.isdisjoint(("VerbForm=Inf", "VerbForm=Part", "VerbForm=Ger", "VerbForm=Sup")):
        return []
    words = tree.subtree(subjects[0])
    return words if len(words) <= LONGEST_SUBJECT and not any(word.upos == "PUNCT" for word in words) else []


def _cuts(sentence: Sentence) -> Iterator[Statement]:
    tree, root = sentence.tree, sentence.tree.root
    yield Statement(sentence, root, _without(sentence, root, tree.words))
    later = _later_clauses(sentence)
    if not later:
        return
    end = tree.subtree(later[0])[0].id
    if all(one.id < end or one in later or one.upos == "PUNCT" for one in tree.children(root)):
        yield Statement(sentence, root, _without(sentence, root, tree.words[: end - 1]), FIRST)
    for head in later:
        words = _without(sentence, head, tree.subtree(head))
        if sentence.dependents(head, "nsubj"):
            yield Statement(sentence, head, words, LATER)
        elif subject := _shared_subject(sentence, head):
            start = next(place for place, word in enumerate(words) if word.upos != "PUNCT")
            yield Statement(sentence, head, [*subject, *words[start:]], SHARED)


def content_words(statement: Statement) -> int:
    """Measure a statement in a way that holds for any language."""
    return sum(word.upos in CONTENT_TAGS for word in statement.words) + len(statement.named)


def _is_sound(statement: Statement) -> bool:
    text = statement.text
    corners = all(text.count(opener) == text.count(closer) for opener, closer in (BRACKETS | CORNER_QUOTES).items())
    paired = corners and not sum(letter in DOUBLE_MARKS for letter in text) % 2
    if statement.words[-1].upos in ("CCONJ", "SCONJ") and not statement.sentence.in_place:
        return False
    # "Although the river freezes." lacks its main clause.
    first = statement.words[0]
    if (first.upos, first.deprel, first.head) == ("SCONJ", "mark", statement.head.id):
        return False
    return paired and content_words(statement) >= FEWEST_CONTENT_WORDS


def is_printable(statement: Statement) -> bool:
    """Tell whether a statement can be printed alone."""
    return _is_sound(statement) and content_words(statement) <= MOST_CONTENT_WORDS and not dangles(statement)


class StatementList:
    """A document's statements, in order. `stop` ends one, and `words` are the pack's words for items.

    `own_words` lacks those that only the English pack has. `all` can be printed alone, and `every` also has those
    that are too long, or open with a reference that is not resolved.
    """

    def __init__(self, document: AnalysedDocument) -> None:
        self.document, self.style = document, style_of(document.pack)
        self.words, self.own_words = words_of(document.pack, "items"), own_words(document.pack, "items")
        self.stop = self.words["stop"]
        readable = (one for one in document.sentences if _is_readable(document, one))
        cuts = (spelt_out(cut, self.style) for one in readable for cut in _cuts(one) if cut.words)
        self.every = [one for one in cuts if one.words and _is_sound(one)]
        self.all = list(filter(is_printable, self.every))

    def again(
        self, statement: Statement, words: Iterable[Word] = (), known: Iterable[str] = (), descriptions: bool = False
    ) -> Statement:
        """Write a statement, or some of its words, in another way."""
        fresh = Statement(statement.sentence, statement.head, list(words) or statement.words, statement.cut)
        return spelt_out(fresh, self.style, known, descriptions)

    def references(self, *statements: Statement) -> tuple[Reference, ...]:
        """List the references that some statements name."""
        return tuple(reference_of(self.document, one.sentence.tree, own) for one in statements for own in one.replaced)


def statements_of(document: AnalysedDocument) -> StatementList:
    """Find a document's statements, once for all the kinds of item."""
    return document.derived(StatementList)


def shown_by(*statements: Statement, hidden: Iterable[Word] = ()) -> list[Shown]:
    """List what some statements print: their own words, and then the names that they bring in."""
    gone = set(map(id, hidden))
    own = [Shown(one.sentence, [word for word in one.words if id(word) not in gone]) for one in statements]
    names = (referent.mention for one in statements for _, referent in one.named)
    return own + [Shown(name.sentence, name.words) for name in names if name]


def signs_of(*statements: Statement) -> dict[str, float]:
    """Give what tells whether some statements read well."""
    signs: dict[str, float] = {"statement's length": log1p(sum(map(content_words, statements)))}

    def add(name: str, value: float = 1) -> None:
        signs[name] = signs.get(name, 0) + value / len(statements) ** 0.5

    for one in statements:
        sentence = one.sentence
        add(f"statement is a {one.cut or 'whole sentence'}")
        for _, referent in one.named:
            add(f"statement replaces a reference: {referent.sort}")
            add("doubt about a reference", 4 * (1 - referent.confidence))
        for word in one.loose:
            add(f"statement keeps a reference: {'dropped' if is_implied(word) else word.upos}")
        add("statement speaks of I or you", any(is_speaker(sentence, word) for word in one.words))
        add("statement has no subject", one.subject is None)
        add("statement keeps a connective", any(sentence.has(word, Label.ASIDE) for word in one.words))
        add("statement opens with an adverb", one.words[0].upos in ("ADV", "CCONJ", "SCONJ"))
        real = sorted(word.id for word in one.words if not is_implied(word))
        add("statement opens with its verb", one.words[0].upos in ("VERB", "AUX"))
        add(
            "statement has a stop inside",
            any(word.form in STOPS and word.id not in sentence.quoted for word in one.words),
        )
        inside = sentence.tree.words[real[0] : real[-1]] if real else ()
        add("statement lost inner words", any(word.id not in real and not is_implied(word) for word in inside))
    return signs
