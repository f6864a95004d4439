"""Crosses frames with askings, and writes each result as a template and a guard."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from quinductor_core.analysis.grammar import Grammar
from quinductor_core.methods.clause.induction.alignment import (
    COUNTED,
    FINITE,
    HEAD,
    LEMMA,
    PHRASE,
    SUBJECT,
    Asking,
    ClauseShape,
)
from quinductor_core.methods.clause.induction.events import Event, event_rules
from quinductor_core.methods.clause.induction.generalising import Evidence
from quinductor_core.methods.clause.induction.in_place import conditions_in_place, template_in_place
from quinductor_core.methods.clause.induction.targets import NAME, NUMERAL, Target
from quinductor_core.templates.conditions import Condition
from quinductor_core.templates.expressions import ZONES, Constant, Expression, Negative, Node, Subtree, Zone
from quinductor_core.templates.guard import Guard
from quinductor_core.templates.rules import Rules
from quinductor_core.templates.scanner import Chain, Step
from quinductor_core.templates.template import Template

_SUBJECT = (Step("nsubj", 1),)
_PART, _STRANDED, _ARTICLE = 5, 6, 7
# A noun with one of these cannot move whole behind "how many" or "which".
_IN_THE_WAY = {
    NUMERAL: ("det", "nmod:poss", "advmod", "conj", "appos", "acl:relcl"),
    NAME: ("nmod:poss", "nummod", "conj", "appos"),
}
_ZONE_OF = {str(Zone(name)): Zone(name) for name in ZONES}


def _answer_chain(target: Target) -> Chain:
    if target.relations == ("nsubj",):
        return _SUBJECT
    return tuple(Step(relation, number) for number, relation in enumerate(target.relations, 3))


def _template(shape: ClauseShape, frame: tuple[str, ...], target: Target, asking: Asking, grammar: Grammar) -> Template:
    chain = _answer_chain(target)
    answer: list[Expression]
    if target.part:
        answer = [Subtree((*chain, Step(target.part, _PART)))]
    elif chain:
        left = (Negative((Step(target.marker[0], _STRANDED),)),) if target.marker and asking.stranded else ()
        answer = [Subtree(chain, left)]
    else:
        answer = [Zone("middle"), Node(()), Zone("back")]
    lost = [Step(target.part, _PART), *[Step("case", _STRANDED)] * bool(target.marker)]
    lost += [Step("det", _ARTICLE)] * (target.part == NAME)
    counted = Subtree(chain, tuple(Negative((step,)) for step in lost))
    inflection = grammar.agreement(asking.phrase) if target.asked == "subject" else ""
    slots: dict[str, list[Expression]] = {
        PHRASE: [counted if word == COUNTED else Constant(word) for word in asking.phrase],
        SUBJECT: [Subtree(_SUBJECT)],
        FINITE: [Node((Step(shape.finite, 2),), inflection=inflection)],
        HEAD: [Node((), inflection=inflection)],
        LEMMA: [Node((), lemma=True)],
    }
    for name, zone in _ZONE_OF.items():
        slots[name] = [] if zone in answer else [zone]
    question = [one for slot in frame for one in slots.get(slot, [Constant(slot)])]
    if target.part and asking.stranded:
        question.append(Node((*chain, Step("case", _STRANDED))))
    return Template(tuple(question), tuple(answer))


def _shape_conditions(shape: ClauseShape) -> Iterator[Condition]:
    yield Condition((), "is" if shape.predicate == "apposition" else "is_not", "rel", ("appos",))
    yield Condition((Step("cop"),), "exists" if shape.predicate == "copular" else "not_exists")
    yield Condition((Step("aux"),), "exists" if shape.finite == "aux" else "not_exists")
    if not shape.has_subject:
        yield Condition((Step("nsubj"),), "not_exists")
    if shape.finite == "aux":
        yield Condition((Step("aux", 2),), "has", "morph", ("VerbForm=Fin",))
    if not shape.finite and shape.predicate != "apposition":
        yield Condition((), "is" if shape.predicate == "verb" else "is_not", "pos", ("VERB", "AUX"))
    if shape.features:
        yield Condition((Step(shape.finite, 2),) if shape.finite else (), "has", "morph", shape.features)


def _target_conditions(target: Target, order: tuple[str, ...], markers: tuple[str, ...]) -> Iterator[Condition]:
    chain = _answer_chain(target)
    yield Condition(chain, "has", "morph", (*target.features, *order))
    if target.marker:
        yield Condition((*chain, Step(target.marker[0], _STRANDED)), "is", "lemma", markers)
        yield Condition((*chain, Step("case")), "not_exists", count=2)
    else:
        yield Condition(
            (*chain, Step("mark" if chain[-1:] and chain[-1].relation in ("advcl", "ccomp") else "case")), "not_exists"
        )
    if target.part:
        yield Condition((*chain, Step(target.part)), "not_exists", count=2)
    for relation in _IN_THE_WAY.get(target.part, ()):
        yield Condition((*chain, Step(relation)), "not_exists")


def write_rules(
    frames: dict[ClauseShape, tuple[tuple[str, ...], Evidence]],
    askings: dict[Target, dict[Asking, Evidence]],
    grammar: Grammar,
    events: Iterable[Event] = (),
) -> Rules:
    """Give a template for each frame and asking that fit together.

    Its support is the lesser of theirs in the public examples. One that rests on seeds alone has none, and its
    name starts with `s`.
    """
    markers: dict[tuple[Template, bool, ClauseShape, Target], set[str]] = defaultdict(set)
    support: dict[tuple[Template, bool], list[dict[object, int]]] = defaultdict(lambda: [{}, {}])
    for target, options in askings.items():
        relation, lemma = target.marker or ("", "")
        general = target._replace(marker=target.marker and (relation, ""))
        for shape, (frame, of_frame) in frames.items():
            if (shape.asked, shape.predicate) != (target.asked, target.predicate):
                continue
            for asking, of_asking in options.items():
                template = (
                    template_in_place(target, asking, grammar)
                    if grammar.in_place
                    else _template(shape, frame, target, asking, grammar)
                )
                key = template, not (of_frame.public and of_asking.public)
                markers[*key, shape, general].add(lemma)
                support[key][0][shape], support[key][1][target] = of_frame.public, of_asking.public
    counts = {key: 0 if key[1] else min(sum(side.values()) for side in sides) for key, sides in support.items()}
    ordered = sorted(counts, key=lambda key: (-counts[key], str(key[0])))
    names = {key: f"{'s' if key[1] else 't'}{number}" for number, key in enumerate(ordered, 1)}
    admitted: dict[tuple[Condition, ...], list[str]] = defaultdict(list)
    for (template, seeded, shape, target), lemmas in markers.items():
        if grammar.in_place:
            conditions = tuple(conditions_in_place(target, tuple(sorted(lemmas)), grammar.few_examples))
        else:
            conditions = (*_shape_conditions(shape), *_target_conditions(target, shape.order, tuple(sorted(lemmas))))
        admitted[conditions].append(names[template, seeded])
    templates = [replace(key[0], name=names[key], support=counts[key]) for key in ordered]
    for template, conditions in (rule for event in events for rule in event_rules(event, grammar.in_place)):
        if (template, True) not in names:
            names[template, True] = f"s{len(names) + 1}"
            templates.append(replace(template, name=names[template, True], support=0))
        admitted[conditions].append(names[template, True])
    guards = sorted((Guard(conditions, tuple(sorted(set(own)))) for conditions, own in admitted.items()), key=str)
    return Rules(templates, guards)
