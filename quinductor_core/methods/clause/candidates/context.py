"""Makes a candidate stand in its document: it names referents and speakers, and moves an answer that only points."""

from collections.abc import Sequence
from dataclasses import replace
from math import log1p

from quinductor_core.analysis.findings import WHOLE_LIST, Referent, Utterance
from quinductor_core.analysis.insertion import is_implied
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.naming import Named, piece_of, with_names
from quinductor_core.analysis.sentence import Sentence, base
from quinductor_core.analysis.terms import terms_of
from quinductor_core.methods.clause.candidates.assertion import DENIED, clause_heads
from quinductor_core.methods.clause.candidates.placing import (
    after_the_subject,
    unquoted,
    with_closing_commas,
    with_trailing_phrases,
    without_inner_stops,
)
from quinductor_core.templates.candidate import (
    NAMED,
    Candidate,
    Context,
    Elsewhere,
    Piece,
    Replaced,
    answer_head,
    source_words,
)
from quinductor_core.templates.rendering import unwrapped
from quinductor_core.trees.marks import COLONS
from quinductor_core.trees.tree import Word, source_text

# An answer is taken from no further away, so that a data set's context stays a passage.
FARTHEST_ANSWER = 2500
SIGNS = _SPEAKER, _DOUBT, _RIVALS, _RARITY = (
    "question names a speaker",
    "doubt about the referents",
    "other sentences fit the question",
    "question narrows the text down",
)


def _elsewhere(referent: Referent) -> Elsewhere | None:
    if referent.mention is None:
        return None
    words = tuple(word for word in referent.mention.words if not is_implied(word))
    return Elsewhere(referent.mention.sentence.tree, words)


def _replaced(sentence: Sentence, word: Word, referent: Referent, name: str, place: Elsewhere | None) -> Replaced:
    words = [sentence.tree.words[id_ - 1] for id_ in sorted(referent.covers)] or [word]
    return Replaced(referent.sort, words[0].start, words[-1].end, name, place, referent.confidence)


def _is_stated(referent: Referent) -> bool:
    """Tell whether the text asserts the clause that a link leads to. A reason may be that something is not so."""
    assert referent.mention
    sentence, head, _ = referent.mention
    problem = next((problem for word, problem in clause_heads(sentence) if word.id == head.id), "")
    explains = referent.sort == "reason" and (problem == DENIED or sentence.has(head, Label.EXPLANATION))
    return problem is None or explains


def _moved_answer(sentence: Sentence, candidate: Candidate, head: Word) -> Replaced | None:
    """Give the mention that an answer stands for, if the answer is a reference and nothing more."""
    referent = sentence.referents.get(head.id)
    if referent is None or referent.sort == "event" or not referent.fits or (place := _elsewhere(referent)) is None:
        return None
    more = (word for word in source_words(candidate.answer) if word is not head and word.id not in referent.covers)
    if any(base(word) not in ("case", "punct") for word in more) or head is candidate.anchor:
        return None
    if abs(place.tree.start - sentence.tree.start) > FARTHEST_ANSWER or (
        referent.sort == "reason" and not _is_stated(referent)
    ):
        return None
    name = unwrapped(source_text(place.tree, place.words[0].start, place.words[-1].end))
    return _replaced(sentence, head, referent, name, place)


def _opens(sentence: Sentence, word: Word, head: Word) -> bool:
    """Tell whether a word opens a quotation, the clause after a colon, or a sentence without being part of a name."""
    words = sentence.tree.words
    before = [one for one in words[: word.id - 1] if one.upos != "PUNCT" and not is_implied(one)]
    if {word.id, head.id} <= sentence.quoted and not any(one.id in sentence.quoted for one in before):
        return True
    if word.id in sentence.quoted:
        return False
    if before:
        colon = any(one.form in COLONS for one in words[before[-1].id : word.id - 1])
        return colon and head.id >= word.id and word.upos != "NOUN"
    # The noun of "Frightened Welsh farmers" shows that the capitals make no name.
    noun = sentence.tree.parent(word)
    return bool(word.deprel == "amod" and noun and noun.upos == "NOUN" and noun.form.islower())


def _as_inside_a_sentence(sentence: Sentence, piece: Piece, head: Word) -> Piece:
    """Respell an inserted word, and one that has its capital only because of what it opened."""
    word = piece.word
    if word is None or is_implied(word):
        return piece if word is None or piece.inflection else piece_of(word)._replace(text=piece.text)
    capital = word.upos != "PROPN" and word.lemma[:1].islower() and piece.text.istitle()
    return piece._replace(text=piece.text.lower()) if capital and _opens(sentence, word, head) else piece


def _signs(sentence: Sentence, named: Named, moved: Replaced | None, reported: bool) -> tuple[tuple[str, float], ...]:
    signs: dict[str, float] = {_SPEAKER: reported}
    signs |= {f"question replaces a reference: {referent.sort}": 1 for _, referent in named.replaced}
    signs |= {f"answer replaces a reference: {moved.sort}": 1} if moved else {}
    chances = [referent.confidence for _, referent in named.replaced] + ([moved.confidence] if moved else [])
    signs[_DOUBT] = 4 * sum(1 - chance for chance in chances)
    if sentence.terms:
        terms = terms_of(sentence, source_words(named.pieces))
        signs[_RIVALS] = log1p(sentence.terms.rivals(sentence, terms))
        signs[_RARITY] = log1p(sentence.terms.rarity(sentence, terms))
    return tuple(signs.items())


def _is_clumsy(sentence: Sentence, named: Named, report: Utterance | None) -> bool:
    """Tell whether a question names one thing twice, or has a pronoun for a speaker who is named only at its end."""
    words = source_words(named.pieces)
    spelt_out = {sentence.entities.get(word.id) for word in words if word.id not in named.followed}
    if any(one.entity.removesuffix(WHOLE_LIST) in spelt_out for _, one in named.replaced if one.sort != "description"):
        return True
    entities = [one.entity for _, one in named.replaced if one.sort != "narrator"]
    if len(set(entities)) < len(entities):
        return True
    if report is None or not report.question.startswith("{question}"):
        return False
    return any(sentence.referents[id_].entity == report.entity for id_ in named.followed)


def _speaks_as_i(sentence: Sentence, answer: Sequence[Piece]) -> bool:
    """Tell whether an answer has a first person that a question would name otherwise: "because I was late"."""
    words = (word for word in source_words(answer) if base(word) in ("nsubj", "obj") and not is_implied(word))
    found = ((word, sentence.referents.get(word.id)) for word in words)
    return any(one and one.sort == "narrator" and one.name.lower() != word.form.lower() for word, one in found)


def in_context(candidate: Candidate, sentence: Sentence) -> Candidate:
    """Restate a candidate with what its document has told. A piece with no text is a word that could not be written."""
    head = answer_head(candidate)
    report, moved = sentence.reports.get(candidate.anchor.id), _moved_answer(sentence, candidate, head)
    referent = sentence.referents.get(head.id)
    asked_for = referent.entity if referent else sentence.entities.get(head.id, "")
    # "Who lost his hat?" needs no name, and nor does "According to Bo, where is his hat?".
    known = [asked_for] * (base(head) == "nsubj") + ([report.entity] if report else [])
    pieces = [_as_inside_a_sentence(sentence, piece, candidate.anchor) for piece in candidate.question]
    # An implied event is named only by the templates that ask what followed it.
    kept = list(candidate.nodes.values())
    pieces = [piece for piece in pieces if not (piece.word and _is_link(piece.word) and piece.word not in kept)]
    pieces = with_closing_commas(
        sentence, with_trailing_phrases(sentence, candidate.anchor, without_inner_stops(pieces))
    )
    named = with_names(sentence, pieces, known)
    question, around = named.pieces, report.question if report else ""
    if around and "{question}" not in around:
        question, around = after_the_subject(sentence, candidate.anchor, question, around), ""
    lost = any(piece.word and _is_link(piece.word) for piece in pieces) and not any(
        one.sort == "event" and _is_stated(one) for _, one in named.replaced
    )
    gives_away = any(one.entity == asked_for for _, one in named.replaced) or (report and report.entity == asked_for)
    replaced = [_replaced(sentence, word, one, one.name, _elsewhere(one)) for word, one in named.replaced]
    context = Context(
        (*replaced, *filter(None, [moved])),
        named.followed,
        moved and moved.referent,
        around,
        _signs(sentence, named, moved, report is not None),
    )
    clumsy = _is_clumsy(sentence, named, report) or (not moved and _speaks_as_i(sentence, candidate.answer))
    unwritable = (Piece("", inflection=NAMED),) if lost or gives_away or clumsy else ()
    return replace(candidate, question=question + unwritable, answer=unquoted(candidate.answer), context=context)


def _is_link(word: Word) -> bool:
    return is_implied(word) and word.deprel == "advcl"
