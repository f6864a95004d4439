"""Takes a candidate from a clause's own tree back to the sentence's words."""

from quinductor_core.analysis.grammar import Grammar
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import Sentence
from quinductor_core.methods.clause.candidates.extraction import Clause, finite_verb
from quinductor_core.templates.candidate import Candidate, Piece, source_words
from quinductor_core.trees.tree import Word, top_word

Pieces = tuple[Piece, ...]
LONGEST_NAME, LONGEST_LIST = 6, 16


def _traced(piece: Piece, clause: Clause, grammar: Grammar) -> Piece:
    if piece.word is None:
        return piece
    if not piece.inflection:
        text = grammar.lemma(piece.word) if piece.is_lemma else piece.text
        return Piece(text, clause.sources[piece.word.id - 1], piece.is_lemma)
    text = piece.text and grammar.inflect(clause.tree, piece.word, piece.inflection)
    return Piece(text, clause.source(piece.word), piece.is_lemma, piece.inflection * (text != piece.text))


def _with_clitics(question: Pieces, clause: Clause, verb: Word, steps: tuple[int, ...]) -> Pieces:
    """Put the clitics that stood on some sides of a verb back there, wherever it has moved."""
    sentence = clause.sentence
    if Label.CLITIC not in sentence.labels_of(sentence.tree.words[max(0, verb.id - 2) : verb.id + 1]):
        return question
    places = {piece.word.id: piece for piece in question if piece.word}
    group = [verb.id]
    for step in steps:
        at = verb.id + step
        while at in places and sentence.has(sentence.tree.words[at - 1], Label.CLITIC):
            group.append(at)
            at += step
    if len(group) == 1 or verb.id not in places:
        return question
    moved = [places[at] for at in sorted(group)]
    return tuple(one for piece in question for one in (moved if piece.word is verb else [piece] * (piece not in moved)))


def _with_asides(answer: Pieces, clause: Clause) -> Pieces:
    ids = [word.id for word in source_words(answer)]
    if len(ids) != len(answer) or ids != sorted(ids):
        return answer
    whole = clause.sentence.tree.words[ids[0] - 1 : ids[-1]]
    if any(word.id not in ids and word.start < word.end and word in clause.sources for word in whole):
        return answer
    return tuple(Piece(word.form, word) for word in whole)


def _says_which(sentence: Sentence, aside: Word, head: Word, length: int) -> bool:
    """Tell whether an aside names what an answer only describes, or gives examples of what it leaves vague."""
    if head.upos not in ("NOUN", "NUM", "PRON") and not sentence.dependents(head, "amod"):
        return False
    if aside.deprel == "appos" and aside.upos == "PROPN":
        return length <= LONGEST_NAME
    vague = sentence.has(head, Label.VAGUE) or sentence.marked(head, Label.VAGUE)
    listed = aside.deprel in ("appos", "nmod") and (aside.upos == "PROPN" or bool(sentence.dependents(aside, "conj")))
    return vague and listed and length <= LONGEST_LIST


def _with_its_name(answer: Pieces, clause: Clause) -> Pieces:
    """Let an answer that only describes run on past its comma: "the harbour's pilot, Ada Lind"."""
    sentence, words = clause.sentence, source_words(answer)
    tree = sentence.tree
    for aside in (one for word in words for one in tree.children(word) if one not in clause.sources):
        own = [word for word in tree.subtree(aside) if word.upos != "PUNCT" and word.id not in sentence.bracketed]
        if own and own[0].id == words[-1].id + 2 and tree.words[words[-1].id].form == ",":
            more = tree.words[words[-1].id : own[-1].id]
            if _says_which(sentence, aside, top_word(tree, words), len(more) - 1):
                return (*answer, *(Piece(word.form, word) for word in more))
    return answer


def restate(candidate: Candidate, clause: Clause, grammar: Grammar) -> Candidate:
    """Restate a candidate in the sentence's words, inflected. An answer gets back the asides inside it."""
    question = tuple([_traced(piece, clause, grammar) for piece in candidate.question])
    answer = tuple([_traced(piece, clause, grammar) for piece in candidate.answer])
    head, finite = clause.source(clause.tree.root), clause.source(finite_verb(clause.tree))
    question = _with_clitics(question, clause, finite, (-1, 1))
    if grammar.understands and head is not finite:
        question = _with_clitics(question, clause, head, (1,))
    return Candidate(
        clause.sentence.tree,
        clause.source(candidate.anchor),
        candidate.template,
        question,
        _with_its_name(_with_asides(answer, clause), clause) if grammar.understands else _with_asides(answer, clause),
        {number: clause.source(word) for number, word in candidate.nodes.items()},
        clause.sentence.labels,
    )
