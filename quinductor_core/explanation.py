"""Shows how a sentence became its items, why it gave no others, and why each won or lost."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, islice

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.insertion import is_implied
from quinductor_core.analysis.labels import Labels
from quinductor_core.analysis.sentence import Sentence
from quinductor_core.items.draft import Draft
from quinductor_core.pipeline import Pipeline
from quinductor_core.ranking.quiz_maker import Choice
from quinductor_core.ranking.request import Request
from quinductor_core.ranking.selection import worth_of
from quinductor_core.templates.candidate import Candidate
from quinductor_core.templates.conditions import Condition
from quinductor_core.templates.rules import MAX_PER_TEMPLATE, Rules
from quinductor_core.templates.template import Template
from quinductor_core.trees.tree import Tree, Word, source_text

SHOWN_CANDIDATES = 12
SHOWN_MISSES = 5
SHOWN_ITEMS, SHOWN_REASONS = 4, 6


def _drawn(tree: Tree, labels: Labels, guesses: Mapping[int, float]) -> Iterator[str]:
    waiting = [(tree.root, 0)]
    while waiting:
        word, depth = waiting.pop()
        notes = [word.upos, word.feats, *sorted(labels.get(word.id, ()))]
        guessed = f"  guess {guesses[word.start]:.2f}" if "Guess=" in word.feats and word.start in guesses else ""
        form = f"({word.form})" if is_implied(word) else word.form
        yield f"  {'  ' * depth}{word.deprel} {form}  [{' '.join(filter(None, notes))}]{guessed}"
        waiting += [(child, depth + 1) for child in reversed(tree.children(word))]


def _text(tree: Tree, words: Sequence[Word]) -> str:
    return " ".join(source_text(tree, words[0].start, words[-1].end).split())


def _findings(sentence: Sentence) -> Iterator[str]:
    """Give what the rest of the document has told about a sentence."""
    tree = sentence.tree
    for id_, referent in sorted(sentence.referents.items()):
        word, mention = tree.words[id_ - 1], referent.mention
        own = f"Implied at '{tree.words[word.head - 1].form}'" if is_implied(word) else f"'{word.form}'"
        meant = _text(mention.sentence.tree, mention.words) if mention else referent.name or referent.entity
        yield f"{own} ({referent.sort}) means: {meant}. Confidence {referent.confidence:.2f}"
    for report, words in groupby(tree.words, lambda word: sentence.reports.get(word.id)):
        if report:
            whose = (
                f"{report.speaker[1].form or 'a dropped subject'}. Confidence {report.confidence:.2f}"
                if report.speaker
                else "unknown"
            )
            yield f"{'Quoted' if report.quoted else 'Reported'}: {_text(tree, list(words))}  Speaker: {whose}"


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
        question = writer.question(candidate)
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


def _verdicts(pipeline: Pipeline, document: AnalysedDocument, drafts: Sequence[Draft], choice: Choice) -> Iterator[str]:
    """Say why a sentence's items won or lost. Of a kind, the best few are shown, and any that won."""
    shown = Counter[str]()
    for draft in sorted(drafts, key=lambda one: (one in choice.lost, -worth_of(one))):
        pair = draft.pair
        shown[pair.type] += 1
        if shown[pair.type] > SHOWN_ITEMS and draft in choice.lost:
            continue
        yield f"Item ({pair.type}): {' '.join(pair.question.split())}  {pair.answer}"
        yield f"  Lost: {choice.lost[draft]}" if draft in choice.lost else "  Won a place."
        yield f"  Worth {worth_of(draft):.2f}{', most of all from:' if draft.judged else ', as its maker says.'}"
        reasons = pipeline.quiz_maker.judge.reasons(document, draft) if draft.judged else {}
        for name, value in sorted(reasons.items(), key=lambda reason: -abs(reason[1]))[:SHOWN_REASONS]:
            yield f"    {value:+.2f} {name}"


def _sentence(pipeline: Pipeline, document: AnalysedDocument, sentence: Sentence) -> Iterator[str]:
    yield f"Sentence: {' '.join(sentence.tree.text.split())}"
    yield from _drawn(sentence.tree, sentence.labels, document.annotations.get("guesses", {}))
    yield from _findings(sentence)
    for heading, tree, candidates in pipeline.method.attempts(sentence):
        if heading:
            yield heading
        if tree:
            yield from _outcomes(pipeline, document, candidates)
            yield from _misses(pipeline.model.rules, tree)


def explain(pipeline: Pipeline, document: AnalysedDocument, request: Request) -> Iterator[list[str]]:
    """Give the lines that explain each of a document's sentences, and the fate of its items in a quiz."""
    choice, drafts = pipeline.choice(document, request), defaultdict(list)
    for draft in (*choice.chosen, *choice.lost):
        drafts[draft.sentence].append(draft)
    for sentence in document.sentences:
        yield [*_sentence(pipeline, document, sentence), *_verdicts(pipeline, document, drafts[sentence], choice)]
