"""Brings a statement to its point, by dropping the phrases that it is true without."""

from collections.abc import Iterator

from quinductor_core.analysis.insertion import is_implied
from quinductor_core.analysis.kinds import TIMES, Kind, kind_of
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import CONTENT_TAGS, Sentence, base
from quinductor_core.items.types.statement import Statement
from quinductor_core.items.types.statements import StatementList, content_words, subject_after, verb_with_tense
from quinductor_core.trees.marks import COLONS, SEMICOLONS, SEPARATORS, STOPS
from quinductor_core.trees.tree import Word, ancestors

SHORTEST_REST = 4
# A longer statement may also lose a phrase that the grammar calls optional.
WORDY = 6
SURE_HEAD = 0.5

# What must be done "in order to" do something is true only for that purpose.
_LIMITING = (Kind.PREMISE, Kind.PURPOSE)


def _stands_apart(statement: Statement, word: Word) -> bool:
    """Tell whether a phrase is set off, or is a reason that follows a clause which is full without it."""
    sentence, head = statement.sentence, statement.head
    explains = base(word) == "advcl" and kind_of(sentence.labels, word) == Kind.REASON
    full = head.upos == "VERB" and sentence.dependents(head, "obj", "obl")
    # "Only because" and "not just because" need their clause.
    bound = any(sentence.dependents(one, "advmod") for one in (head, word))
    return sentence.is_set_off(word) or bool(explains and full and not bound and word.id > head.id)


def _is_spare(sentence: Sentence, head: Word, word: Word) -> bool:
    """Tell whether the clause at `head` says the same, and still says what it is about, without a set-off phrase."""
    above, relation = sentence.tree.words[word.head - 1], base(word)
    if relation in ("appos", "acl"):
        if word.id < above.id or (relation == "appos" and sentence.dependents(word, "conj")):
            return False
        # What follows it may go on from it, as the next member of a list.
        if any(one.id > word.id for one in sentence.dependents(above, "conj")) and not sentence.is_predicate(above):
            return False
        modifiers = [one for one in sentence.dependents(above, "amod", "nmod", "compound") if one.id < word.id]
        # "The largest city, which has a port" may be the largest of those that have one.
        picks_out = above is head or base(above) == "nsubj" or any("Degree=Sup" in one.features for one in modifiers)
        return above.upos == "PROPN" or (bool(modifiers) and not picks_out)
    if sentence.marked(head, Label.NEGATION) or sentence.has(word, Label.REPORTING):
        return False
    if relation == "advcl":
        limits = sentence.marked(word, Label.CONDITION) or kind_of(sentence.labels, word) in _LIMITING
        # "A case was recorded" says nothing without its "when".
        full = word.id < head.id or head.upos != "VERB" or sentence.dependents(head, "obj", "xcomp", "ccomp")
        return above is head and bool(full) and not (limits or sentence.has(word, Label.CONDITION))
    # What follows an inner phrase may go on from it.
    after = sentence.tree.words[sentence.tree.subtree(word)[-1].id :]
    trails = word.id > max(head.id, above.id) and all(one.upos == "PUNCT" for one in after)
    # What leads up to a colon is not finished without the rest.
    if any(one.form in COLONS for one in sentence.tree.words[head.id : word.id]):
        return False
    return relation in ("obl", "nmod", "parataxis") and trails and not sentence.in_place


def _is_optional(statement: Statement, word: Word) -> bool:
    """Tell whether a clause is true without a phrase at its edge. Only a long one can spare its time."""
    sentence, head, words = statement.sentence, statement.head, real_words(statement)
    kind, own = kind_of(sentence.labels, word), sentence.tree.subtree(word)
    if word not in words or kind in _LIMITING or sentence.marked(word, Label.CONDITION):
        return False
    # Without "in Europe" or "as a capital" a clause may say too much or too little, but seldom without its time.
    timed = base(word) == "obl" and kind in (Kind.TIME, Kind.YEAR) and head.upos == "VERB"
    if timed and sum(one.upos in CONTENT_TAGS and one not in own for one in words) >= WORDY:
        return words[0] in own or (words[-1] in own and bool(sentence.dependents(head, "obj")))
    return sentence.has(word, Label.OPTIONAL) and kind not in (*TIMES, Kind.PLACE) and words[0] in own


def _with_its_marks(statement: Statement, word: Word) -> set[int]:
    """Give the ids of a set-off phrase and the marks around it, but not of one that also ends a longer opening."""
    sentence, tree = statement.sentence, statement.sentence.tree
    own = [one.id for one in tree.subtree(word) if one.form not in SEPARATORS and one.form not in STOPS] or [word.id]
    first, last = own[0], own[-1]
    top = next((one for one in ancestors(tree, word) if one.head == statement.head.id), word)
    opening = top is not word and top.id < statement.head.id and base(top) != "nsubj"
    # No comma stands between an opening phrase and the verb.
    before_the_verb = last + 2 == verb_with_tense(sentence, statement.head).id and not sentence.is_predicate(top)
    stays = opening and not before_the_verb and max(one.id for one in tree.subtree(top) if one.upos != "PUNCT") == last
    before = [
        one for one in tree.words[max(0, first - 2) : first - 1] if not (sentence.in_place and word.id < word.head)
    ]
    if not sentence.is_set_off(word):
        before, stays = [], first > 1
    # A semicolon after the phrase parts two clauses.
    marks = [*before, *(one for one in tree.words[last : last + 1] if not stays and one.form not in SEMICOLONS)]
    return {*range(first, last + 1), *(one.id for one in marks if one.form in SEPARATORS)}


def real_words(statement: Statement) -> list[Word]:
    """Give a statement's written words, without its marks."""
    return [word for word in statement.words if word.upos != "PUNCT" and not is_implied(word)]


def shorter_versions(
    statements: StatementList, statement: Statement, verb_first: bool = False
) -> Iterator[tuple[Statement, tuple[str, ...]]]:
    """Drop all that is spare, and also all but the adverbial clauses, since a reason may be the point.

    Give each version with the relations of what it lost. With `verb_first`, it may open with its verb.
    """
    sentence, head = statement.sentence, statement.head
    set_off = (word for word in statement.words if word is not head and word.head and _stands_apart(statement, word))
    sure = (word for word in set_off if not sentence.vectors or min(sentence.vectors.sureness([word])) >= SURE_HEAD)
    spare = [word for word in sure if not is_implied(word) and _is_spare(sentence, head, word)]
    versions = [tuple(spare), tuple(one for one in spare if base(one) != "advcl")]
    if content_words(statement) > WORDY and not sentence.marked(head, Label.NEGATION):
        optional = [one for one in sentence.tree.children(head) if _is_optional(statement, one)]
        versions += [(*spare, one) for one in optional if one not in spare]
    for own in filter(None, dict.fromkeys(versions)):
        gone = set[int]().union(*(_with_its_marks(statement, word) for word in own))
        rest = [word for word in statement.words if word.id not in gone or (is_implied(word) and word.head == head.id)]
        if head not in rest:
            continue
        if rest[0] is verb_with_tense(sentence, head) and not verb_first:
            subject = subject_after(sentence, head, rest[0])
            rest = subject + [word for word in rest if word not in subject]
        short = statements.again(statement, rest)
        # An adjective that is left at the end, with nothing to describe, has lost its noun.
        lost_its_noun = any(one.upos == "ADJ" and base(one) == "obj" for one in short.words[-1:])
        if content_words(short) >= SHORTEST_REST and not lost_its_noun:
            yield short, tuple(base(one) if one in spare else f"optional {base(one)}" for one in own)
