"""Tells a pack's author which examples to add: the usual sorts that it lacks, and those that its text calls for."""

from collections import defaultdict
from collections.abc import Iterator

from quinductor_core.analysis.kinds import KIND, Kind
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import Sentence
from quinductor_core.authoring.checking import coverage
from quinductor_core.documents.document import Document
from quinductor_core.methods.clause.candidates.extraction import Clause, finite_verb
from quinductor_core.methods.clause.candidates.matching import clauses
from quinductor_core.methods.clause.induction.targets import NUMERAL, Target, target_of
from quinductor_core.methods.examples import Lost
from quinductor_core.packs.lookup import pack_and_settings
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.pipeline import Pipeline
from quinductor_core.templates.candidate import answer_head
from quinductor_core.trees.tree import source_text

MOST_ADVICE, LONGEST_SAMPLE, PAGE_CHARACTERS = 8, 40, 20_000
_ROLES = {"nsubj": "the subject", "obj": "the object", "obl:agent": "the agent", "advcl": "a clause"}
# Each sort of question that every language has, with what shows in a guard or a template that asks it.
_USUAL = {
    "who does something": ("nsubj", Kind.PERSON),
    "what does something": ("nsubj", Kind.THING),
    "what something is done to": ("obj", Kind.THING),
    "when": ("obl", Kind.TIME),
    "where": ("obl", Kind.PLACE),
    "why": ("advcl", Kind.REASON),
}


def _lacking(pipeline: Pipeline) -> Iterator[str]:
    rules = pipeline.method.rules
    tests = [one for guard in rules.guards for one in guard.conditions if "Implied=Yes" not in one.values]
    asked = {(one.chain[-1].relation if one.chain else "", value) for one in tests for value in one.values}
    asked = {(relation, value.replace(Kind.YEAR, Kind.TIME)) for relation, value in asked}
    yield from (name for name, (relation, kind) in _USUAL.items() if (relation, KIND + kind) not in asked)
    if not any(not relation and value.startswith(KIND) for relation, value in asked):
        yield "what something is"
    if not any(NUMERAL in str(template) for template in rules.templates.values()):
        yield "how many"


def _described(target: Target, auxiliary: bool) -> str:
    features = dict(one.split("=", 1) for one in target.features)
    role = _ROLES.get(target.relations[-1], "a phrase") if target.relations else "the predicate"
    details = [features[name].lower() for name in ("Kind", "Class") if name in features]
    details += [f"case {features['Case']}"] if "Case" in features else []
    marker = f" with '{target.marker[1]}'" if target.marker else ""
    verb = "'to be'" if target.predicate == "copular" else "an auxiliary" if auxiliary else "a plain verb"
    return f"{role}{marker} ({', '.join(details)}), beside {verb}"


def _unasked(pipeline: Pipeline, sentence: Sentence) -> Iterator[tuple[str, str]]:
    """Describe and quote each phrase of a sentence that could be an answer, and that no template fits."""
    for _, clause in clauses(sentence):
        if not isinstance(clause, Clause) or clause.tree.root.deprel == "appos":
            continue
        tree = clause.tree
        answered = {answer_head(one).id for one in pipeline.method.rules.candidates(tree)}
        for word in tree.children(tree.root):
            if word.id in answered or sentence.has(clause.source(word), Label.FIXED):
                continue
            try:
                target, _ = target_of(tree, [word])
            except Lost:
                continue
            own = [one for one in tree.subtree(word) if one.upos != "PUNCT"]
            if target.relations and own:
                yield (
                    _described(target, finite_verb(tree) is not tree.root),
                    source_text(tree, own[0].start, own[-1].end),
                )


def advice(pack: LanguagePack, page: str) -> Iterator[str]:
    """Give the lines that end a build."""
    pipeline = Pipeline(
        *pack_and_settings(pack, method="clause", model=pack.models["clause"], parser=pack.manifest.parser.name)
    )
    if lacking := list(_lacking(pipeline)):
        yield f"Nothing teaches how to ask: {'; '.join(lacking)}. Add two examples of each."
    if not (page := page[:PAGE_CHARACTERS]):
        return
    samples = defaultdict(list)
    for sentence in pipeline.analyse(Document(page)).sentences:
        for sort, sample in _unasked(pipeline, sentence):
            samples[sort].append(sample)
    yield "{} of the text's {} sentences give a question.".format(*coverage(pipeline, page))
    if samples:
        yield "For more, add an example that asks for each of these:"
    for sort in sorted(samples, key=lambda one: -len(samples[one]))[:MOST_ADVICE]:
        yield f"  {sort}, such as '{min(samples[sort], key=len)[:LONGEST_SAMPLE]}' ({len(samples[sort])} in the text)"
