"""Lessons whose answer is the rest of a clause: "What happened when the storm ended?", "What did the fox do?"."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from quinductor_core.analysis.kinds import KIND, Kind
from quinductor_core.analysis.links import IMPLIED
from quinductor_core.methods.clause.candidates.extraction import Clause, finite_verb
from quinductor_core.methods.clause.induction.targets import features_of
from quinductor_core.methods.examples import Lost
from quinductor_core.templates.conditions import Condition
from quinductor_core.templates.expressions import Constant, Expression, Negative, Node, Subtree, Zone
from quinductor_core.templates.scanner import Step
from quinductor_core.templates.template import Template
from quinductor_core.trees.tree import Word


class Event(NamedTuple):
    """One part of a clause that a question keeps, the words around it, and the clauses that this is taught for."""

    before: tuple[str, ...]
    after: tuple[str, ...]
    relation: str
    marker: tuple[str, str] | None
    part_features: tuple[str, ...]
    head_features: tuple[str, ...]
    finite: str
    finite_features: tuple[str, ...]

    def __str__(self) -> str:
        kept = " ".join([self.relation, *(self.marker or ())[1:], *self.part_features])
        return f"{' '.join([*self.before, f'<{kept}>', *self.after])}: the rest {' '.join(self.finite_features)}"


def _constants(words: Sequence[Word], text: str) -> tuple[str, ...]:
    """Give some words of a question, with those that touch kept together."""
    return tuple(text[words[0].start : words[-1].end].lower().split()) if words else ()


def align_event(clause: Clause, question: Sequence[Word], text: str, answer: Sequence[Word]) -> Event:
    """Find the one part of a clause that a question repeats, if the answer is headed by the verb. Else raise Lost."""
    tree = clause.tree
    asked = "".join(word.form.lower() for word in question)
    for part in tree.children(tree.root) if tree.root in answer and tree.root.upos == "VERB" else ():
        words = [word for word in tree.subtree(part) if word.upos != "PUNCT"]
        spelt = "".join(word.form.lower() for word in words)
        if part in answer or part.deprel not in ("nsubj", "obl", "advcl") or not spelt or spelt not in asked:
            continue
        start, length, before, after = asked.index(spelt), 0, list[Word](), list[Word]()
        for word in question:
            if not start <= length < start + len(spelt):
                (before if length < start else after).append(word)
            length += len(word.form)
        finite, subject = finite_verb(tree), part.deprel == "nsubj"
        markers = [one for one in tree.children(part) if one.deprel in ("case", "mark", "advmod") and not subject]
        return Event(
            _constants(before, text),
            _constants(after, text),
            part.deprel,
            (markers[0].deprel, markers[0].lemma.lower()) if markers else None,
            features_of(part, (KIND,)),
            features_of(tree.root, ("Event=", "Voice=")),
            "" if finite is tree.root else finite.deprel,
            features_of(finite, ("Tense=", "Number=") if subject else ("Tense=",)),
        )
    raise Lost("the question rewords its clause")


def event_rules(event: Event, in_place: bool) -> Iterator[tuple[Template, tuple[Condition, ...]]]:
    """Write an event's template and guard. What is taught for an occasion also serves one in the sentence before."""
    part = (Step(event.relation, 1),)
    question: list[Expression] = [*map(Constant, event.before), Subtree(part), *map(Constant, event.after)]
    answer: list[Expression] = [Subtree((), (Negative(part),))]
    if event.relation == "nsubj":
        question = [Zone("front"), *question] if in_place else [*question, Zone("front")]
        answer = [Zone("middle"), Node(()), Zone("back")]
    template = Template(tuple(question), tuple(answer))
    shared = [Condition((), "is", "pos", ("VERB",))]
    shared += [Condition((Step("aux"),), "exists" if event.finite == "aux" else "not_exists")]
    shared += [Condition((), "has", "morph", event.head_features)] if event.head_features else []
    finite = (Step(event.finite),) if event.finite else ()
    shared += [Condition(finite, "has", "morph", event.finite_features)] if event.finite_features else []
    own = [Condition(part, "has", "morph", event.part_features)] if event.part_features else []
    if event.marker:
        own.append(Condition((*part, Step(event.marker[0])), "is", "lemma", event.marker[1:]))
    yield template, (*shared, *own)
    if event.relation == "advcl" and KIND + Kind.OCCASION in event.part_features:
        yield template, (*shared, Condition(part, "has", "morph", (IMPLIED, KIND + Kind.OCCASION)))
