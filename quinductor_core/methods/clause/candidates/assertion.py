"""Decides which of a sentence's clauses it states as fact."""

from collections.abc import Iterator

from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import UNREAL_MOODS, Sentence, base
from quinductor_core.trees.marks import COLONS, QUESTION_MARKS
from quinductor_core.trees.tree import Word, ancestors

DENIED, SUPPOSED = "it is denied", "it is supposed or commanded"

_UNASSERTED_ENDINGS = QUESTION_MARKS | COLONS


def _is_supposed(sentence: Sentence, head: Word) -> bool:
    verbs = [head, *sentence.dependents(head, "aux", "cop")]
    if any(verb.features & UNREAL_MOODS for verb in verbs):
        return True
    return sentence.has(head, Label.CONDITION) or sentence.marked(head, Label.SUPPOSITION)


def _is_denied(sentence: Sentence, head: Word) -> bool:
    arguments = sentence.dependents(head, "nsubj", "obj", "xcomp")
    return any(sentence.has(one, Label.NEGATION) or sentence.marked(one, Label.NEGATION) for one in (head, *arguments))


def is_apposition(sentence: Sentence, word: Word) -> bool:
    """Tell whether a word describes the name before it. In a list, the two could as well be separate items."""
    name = sentence.tree.parent(word)
    if name is None or (name.upos, word.deprel, word.upos) != ("PROPN", "appos", "NOUN"):
        return False
    listed = name.deprel == "conj" or sentence.dependents(name, "conj") or len(sentence.dependents(name, "appos")) > 1
    described = bool(sentence.dependents(word, "det", "amod")) or bool(sentence.tree.children(word, "nmod:poss"))
    return described and sentence.is_set_off(word) and not (listed or sentence.is_predicate(word))


def _escapes(sentence: Sentence, head: Word, above: Word, problem: str) -> bool:
    """Tell whether a clause holds although the one above it is denied, or is a command such as "Note that"."""
    relation = base(head)
    if relation == "ccomp":
        return problem == SUPPOSED and above.head == 0 and "Mood=Imp" in above.features
    if problem != DENIED:
        return False
    if relation == "advcl":
        # In "not because it rained", the negation may be the reason's own.
        return head.id < above.id or sentence.is_set_off(head)
    if relation != "conj":
        return False
    if sentence.dependents(head, "nsubj"):
        return True
    # A negation reaches no verb that shows a tense of its own, unless it stands on the subject that they share.
    verbs = [head, *sentence.dependents(head, "aux", "cop")]
    tensed = any("VerbForm=Fin" in verb.features and "Tense=" in verb.feats for verb in verbs)
    subjects = sentence.dependents(above, "nsubj")
    none = any(sentence.has(one, Label.NEGATION) or sentence.marked(one, Label.NEGATION) for one in subjects)
    alike = head.upos == "VERB" and head.form == head.lemma and len(verbs) == 1
    return tensed and bool(subjects) and not (none or alike or sentence.marked(head, Label.ALTERNATIVE))


def _link_problem(sentence: Sentence, head: Word, above: Word, problems: dict[int, str | None]) -> str | None:
    """Say why a clause is not asserted by way of the word that it depends on."""
    relation, report = base(head), sentence.reports.get(head.id)
    if report and report is not sentence.reports.get(above.id) and sentence.has(above, Label.REPORTING):
        return "the clause above it is not asserted" if problems.get(above.id) else None
    if sentence.has(head, Label.REPORTING) and not report and above.id in sentence.reports:
        return "it only says whose words these are"
    if head.deprel in ("acl:relcl", "appos"):
        if not sentence.is_set_off(head):
            return "it only narrows down a noun"
        unreal = any(_is_supposed(sentence, word) for word in ancestors(sentence.tree, head))
        return "it stands in something supposed" if unreal else None
    if relation not in ("conj", "parataxis") and not sentence.has(head, Label.ASSERTED):
        return "it is subordinate, and not stated as fact"
    own_subject = bool(sentence.dependents(head, "nsubj"))
    problem = problems.get(above.id, "it depends on something that is not a clause")
    if problem and not _escapes(sentence, head, above, problem):
        return "the clause above it is not asserted"
    if relation == "parataxis" and not (own_subject and head.id > above.id):
        return "it is an insertion"
    if relation != "advcl" and sentence.marked(above, Label.CONDITION):
        return "it may share a condition with the clause above it"
    return None


def _own_problem(sentence: Sentence, head: Word) -> str | None:
    if (report := sentence.reports.get(head.id)) and not report.question:
        return "it is quoted or reported, and the speaker cannot be named"
    if (head.id in sentence.quoted and not report) or head.id in sentence.bracketed:
        return "it is quoted or in brackets"
    if _is_supposed(sentence, head):
        return SUPPOSED
    if head.head == 0 and any(mark.id < head.id and mark.upos == "SCONJ" for mark in sentence.dependents(head, "mark")):
        return "it is a subordinate clause with no main one"
    options = [head, *filter(sentence.is_predicate, sentence.dependents(head, "conj"))]
    if any(sentence.marked(one, Label.ALTERNATIVE) for one in options if one.deprel == "conj"):
        return "it is one of several alternatives"
    return DENIED if _is_denied(sentence, head) else None


def clause_heads(sentence: Sentence) -> Iterator[tuple[Word, str | None]]:
    """Give each clause's head, from the top down, with the reason why it is not asserted if it is not."""
    tree = sentence.tree
    closing = {word.form for word in tree.words[-2:] if word.upos == "PUNCT"}
    # What comes before "and said:" is stated as any other clause is.
    last = [word for word in tree.words if word.upos == "VERB"][-1:]
    announced = closing <= COLONS and any(sentence.has(verb, Label.REPORTING) for verb in last)
    problems: dict[int, str | None] = {}
    waiting = [tree.root]
    for head in waiting:
        waiting += tree.children(head)
        if base(head) in ("aux", "cop") or not (sentence.is_predicate(head) or is_apposition(sentence, head)):
            continue
        above = tree.parent(head)
        if closing & _UNASSERTED_ENDINGS and not (announced and not sentence.has(head, Label.REPORTING)):
            problems[head.id] = "the sentence is a question, or leads up to a list"
        else:
            linked = above and _link_problem(sentence, head, above, problems)
            problems[head.id] = linked or _own_problem(sentence, head)
        yield head, problems[head.id]
