"""Shows how a sentence became its questions, and why it gave no others."""

from collections.abc import Iterable, Iterator
from itertools import islice

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.labels import Labels
from quinductor_core.analysis.sentence import Sentence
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


def _outcomes(pipeline: Pipeline, document: AnalysedDocument, candidates: Iterable[Candidate]) -> Iterator[str]:
    writer, ranker, judged = pipeline.writer, pipeline.scorer.ranker, []
    for candidate in candidates:
        fault = checked if isinstance(checked := writer.checked(candidate), str) else None
        judged.append((candidate, fault, None if fault else ranker.score(candidate)))
    judged.sort(key=lambda entry: -(entry[2] or 0))
    for candidate, fault, score in judged[:SHOWN_CANDIDATES]:
        template = candidate.template
        yield f"  Fired: {template.name} ({template.support}): {template}"
        question = writer.style.question(candidate.tree, candidate.question)
        if score is None:
            yield f"    {question}"
            yield f"    Rejected: {fault or 'the ranker filters it out'}."
            continue
        yield f"    {question}  {writer.pair(document, candidate, score).answer}"
        yield f"    Score {score:.2f}, from:"
        parts = sorted(ranker.explain(candidate).items(), key=lambda part: -abs(part[1]))
        yield from (f"      {value:+.2f} {name}" for name, value in parts if round(value, 2))
    if len(judged) > SHOWN_CANDIDATES:
        yield f"  {len(judged) - SHOWN_CANDIDATES} more candidates score less."
    if not judged:
        yield "  No template fired."


def _misses(rules: Rules, tree: Tree) -> Iterator[str]:
    for template, condition in islice(near_misses(rules, tree), SHOWN_MISSES):
        yield f"  Near miss: {template.name} ({template.support}): {template}"
        yield f"    Stopped by: {condition}"


def explain(pipeline: Pipeline, document: AnalysedDocument, sentence: Sentence) -> Iterator[str]:
    """Give the lines that explain one of a document's sentences."""
    yield f"Sentence: {' '.join(sentence.tree.text.split())}"
    yield from _drawn(sentence.tree, sentence.labels)
    for heading, tree, candidates in pipeline.method.attempts(sentence):
        if heading:
            yield heading
        if tree:
            yield from _outcomes(pipeline, document, candidates)
            yield from _misses(pipeline.model.rules, tree)
