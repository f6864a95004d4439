"""Shows how a sentence became its questions, and why it gave no others."""

from collections.abc import Iterable, Iterator
from itertools import islice

from quinductor_core.analysis.labels import Labels
from quinductor_core.analysis.sentence import Sentence
from quinductor_core.methods.clause.candidates.extraction import Clause
from quinductor_core.methods.clause.candidates.matching import applied, clauses
from quinductor_core.pipeline import Pipeline
from quinductor_core.templates.candidate import Candidate
from quinductor_core.templates.conditions import Condition
from quinductor_core.templates.rules import MAX_PER_TEMPLATE, Rules
from quinductor_core.templates.template import Template
from quinductor_core.trees.tree import Tree

SHOWN_CANDIDATES = 12
SHOWN_MISSES = 5


def _drawn(tree: Tree, labels: Labels) -> Iterator[str]:
    waiting = [(tree.root, 0)]
    while waiting:
        word, depth = waiting.pop()
        notes = [word.upos, word.feats, *sorted(labels.get(word.id, ()))]
        yield f"  {'  ' * depth}{word.deprel} {word.form}  [{' '.join(filter(None, notes))}]"
        waiting += [(child, depth + 1) for child in reversed(tree.children(word))]


def near_misses(rules: Rules, tree: Tree) -> Iterator[tuple[Template, Condition]]:
    """Give the templates, best supported first, that fit the tree and that a single guard clause stopped."""
    fired = {str(candidate.template) for candidate in rules.candidates(tree)}
    guarded = [(rules.templates[name], guard) for guard in rules.guards for name in guard.templates]
    for template, guard in sorted(guarded, key=lambda pair: -pair[0].support):
        for candidate in islice(template.apply(tree), MAX_PER_TEMPLATE if str(template) not in fired else 0):
            failed = [one for one in guard.conditions if not one.holds(tree, tree.root, candidate.nodes)]
            if len(failed) == 1:
                fired.add(str(template))
                yield template, failed[0]
                break


def _outcomes(pipeline: Pipeline, candidates: Iterable[Candidate]) -> Iterator[str]:
    judged = []
    for candidate in candidates:
        fault = pipeline.fault(candidate)
        judged.append((candidate, fault, None if fault else pipeline.ranker.score(candidate)))
    judged.sort(key=lambda entry: -(entry[2] or 0))
    for candidate, fault, score in judged[:SHOWN_CANDIDATES]:
        template = candidate.template
        yield f"  Fired: {template.name} ({template.support}): {template}"
        question = pipeline.style.question(candidate.tree, candidate.question)
        if score is None:
            yield f"    {question}"
            yield f"    Rejected: {fault or 'the ranker filters it out'}."
            continue
        yield f"    {question}  {pipeline.pair(candidate, score).answer}"
        yield f"    Score {score:.2f}, from:"
        parts = sorted(pipeline.ranker.explain(candidate).items(), key=lambda part: -abs(part[1]))
        yield from (f"      {value:+.2f} {name}" for name, value in parts if round(value, 2))
    if len(judged) > SHOWN_CANDIDATES:
        yield f"  {len(judged) - SHOWN_CANDIDATES} more candidates score less."
    if not judged:
        yield "  No template fired."


def _misses(rules: Rules, tree: Tree) -> Iterator[str]:
    for template, condition in islice(near_misses(rules, tree), SHOWN_MISSES):
        yield f"  Near miss: {template.name} ({template.support}): {template}"
        yield f"    Stopped by: {condition}"


def explain(pipeline: Pipeline, tree: Tree, names: dict[str, str]) -> Iterator[str]:
    """Give the lines that explain one sentence. `names` is the document's memory of names."""
    rules, grammar = pipeline.model.rules, pipeline.model.grammar
    sentence = grammar.read(tree, names) if grammar else Sentence(tree, {})
    yield f"Sentence: {' '.join(tree.text.split())}"
    yield from _drawn(sentence.tree, sentence.labels)
    if grammar is None:
        yield from _outcomes(pipeline, rules.candidates(tree))
        yield from _misses(rules, tree)
        return
    found = list(clauses(sentence))
    if not found:
        yield "It has no clause to ask about."
    for head, clause in found:
        if isinstance(clause, Clause):
            yield f"Clause at '{head.form}': {' '.join(word.form for word in clause.tree.words)}"
            yield from _outcomes(pipeline, applied(rules, grammar, clause))
            yield from _misses(rules, clause.tree)
        else:
            yield f"Clause at '{head.form}' is left out: {clause}."
