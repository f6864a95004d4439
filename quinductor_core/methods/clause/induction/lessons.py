"""The clause method's induction, from parsed examples to the files of a model."""

import shutil
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from itertools import combinations
from pathlib import Path

from quinductor_core.analysis import grammar as grammars
from quinductor_core.analysis.grammar import Grammar
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.names import read_alone
from quinductor_core.analysis.sentence import Sentence
from quinductor_core.methods.clause.candidates.extraction import Clause
from quinductor_core.methods.clause.candidates.matching import clauses
from quinductor_core.methods.clause.induction.alignment import Lesson, align
from quinductor_core.methods.clause.induction.generalising import (
    choose_askings,
    choose_frames,
    without_needless_features,
)
from quinductor_core.methods.clause.induction.in_place import align_in_place, with_complements
from quinductor_core.methods.clause.induction.rules import write_rules
from quinductor_core.methods.clause.scoring import interrogatives, validity
from quinductor_core.methods.clause.scoring.interrogatives import InterrogativeTable, answer_traits
from quinductor_core.methods.examples import Corpus, Lost, Parsed
from quinductor_core.methods.method import Induced
from quinductor_core.packs.model import write_table
from quinductor_core.templates.rendering import unwrapped
from quinductor_core.templates.rules import Rules
from quinductor_core.trees.tree import Word, top_word

SEEDS_FILE = "seeds.txt"


def _as_one_word(words: list[Word], phrase: str) -> list[Word]:
    """Make one word of a phrase, however it was tokenized."""
    for first, last in combinations(range(len(words) + 1), 2):
        if "".join(word.form.lower() for word in words[first:last]) == phrase.replace(" ", ""):
            return [*words[:first], replace(words[first], form=phrase, upos="PART"), *words[last:]]
    return words


def _interrogative(example: Parsed, grammar: Grammar) -> tuple[list[Word], int | None]:
    """Give a question's words, and the place of the first interrogative among them."""
    read = read_alone(grammar, example.question)
    # Rewrites are meant for statements, so a question keeps the parser's tags unless its words were split.
    labels, tree = read.labels, read.tree if grammar.in_place else example.question
    words = [word for word in tree.words if word.upos != "PUNCT"]
    words = reduce(_as_one_word, [*grammar.phrases, *grammar.particles], words)
    return words, next((at for at, word in enumerate(words) if Label.INTERROGATIVE in labels[word.id]), None)


def in_full(example: Parsed, full_forms: Mapping[str, str]) -> Parsed:
    """Spell out a question's contractions, since its words may meet other neighbours in a template."""
    words = tuple(replace(one, form=full_forms.get(one.form.lower(), one.form)) for one in example.question.words)
    return example._replace(question=replace(example.question, words=words))


def _answer(sentence: Sentence, example: Parsed) -> list[Word]:
    """Find the answer in the grammar's tree, which has more words if some were split."""
    words, answer = sentence.tree.words, example.answer
    if len(words) == len(example.sentence.words):
        return [words[word.id - 1] for word in answer]
    return [word for word in words if answer[0].start <= word.start < answer[-1].end]


def _answer_head(sentence: Sentence, example: Parsed) -> Word:
    return top_word(sentence.tree, _answer(sentence, example))


def lesson_of(example: Parsed, grammar: Grammar) -> Lesson:
    """Align an example with the first asserted clause that fits it, or raise Lost."""
    question, interrogative = _interrogative(example, grammar)
    if interrogative is None:
        raise Lost("the question has no question word")
    reason = Lost("the answer is not in an asserted clause")
    sentence = read_alone(grammar, example.sentence)
    ids, top = {word.id for word in _answer(sentence, example)}, _answer_head(sentence, example)
    for _, clause in clauses(sentence):
        if isinstance(clause, Clause) and top in clause.sources:
            try:
                answer = [word for word in clause.tree.words if clause.source(word).id in ids]
                if grammar.in_place:
                    return align_in_place(clause, question, interrogative, answer)
                return align(clause, question, interrogative, answer, grammar)
            except Lost as failure:
                reason = failure
    raise reason


def induce_clause_rules(
    examples: Sequence[Parsed], seeds: Sequence[Parsed], grammar: Grammar, lost: Counter[str], min_support: int = 1
) -> Rules:
    """Induce templates and guards, counting in `lost` the examples that teach nothing that is kept."""
    lessons = []
    for given, seed in ((examples, False), (seeds, True)):
        for example in given:
            try:
                lessons.append((lesson_of(example, grammar), seed))
            except Lost as reason:
                lost[f"{'a seed: ' * seed}{reason}"] += 1
    lessons = without_needless_features(lessons)
    frames, askings = choose_frames(lessons, min_support), choose_askings(lessons, min_support)
    lost["few other examples ask for such an answer in that way"] += sum(
        lesson.asking not in askings[lesson.target] or lesson.shape not in frames for lesson, _ in lessons
    )
    return write_rules(frames, with_complements(askings) if grammar.in_place else askings, grammar)


def _asked(examples: Sequence[Parsed], grammar: Grammar) -> Iterator[tuple[str, list[str]]]:
    for example in examples:
        question, at = _interrogative(example, grammar)
        if at is not None:
            sentence = read_alone(grammar, example.sentence)
            yield question[at].form.lower(), answer_traits(sentence, _answer_head(sentence, example))


def _taught(seed: Parsed, grammar: Grammar) -> str:
    try:
        lesson = lesson_of(seed, grammar)
    except Lost as reason:
        return f"Lost: {reason}"
    target = lesson.target
    answer = [".".join(target.relations) or "predicate", target.part, *(target.marker or ())[1:], *target.features]
    return f"{' '.join(lesson.asking.phrase)}: {' '.join(filter(None, answer))}"


def _write_tables(folder: Path, examples: Sequence[Parsed], seeds: Sequence[Parsed], grammar: Grammar) -> None:
    """Write the grammar that the guards depend on, the ranker's tables, and what each seed taught."""
    shutil.copyfile(grammar.path, folder / grammars.FILE)
    own = grammar.path.with_name(validity.FILE)
    shutil.copyfile(own if own.exists() else validity.SHIPPED, folder / validity.FILE)
    write_table(folder / interrogatives.FILE, InterrogativeTable.count(_asked([*examples, *seeds], grammar)))
    lines = "".join(f"{unwrapped(seed.sentence.text)}\t{_taught(seed, grammar)}\n" for seed in seeds)
    (folder / SEEDS_FILE).write_text(lines, encoding="utf-8", newline="\n")


def induce_clause_model(grammar: Grammar, full_forms: Mapping[str, str], corpus: Corpus) -> Induced:
    """Induce the rules, and the tables that go with them."""
    examples, seeds = ([in_full(one, full_forms) for one in given] for given in (corpus.parsed, corpus.seeds))
    rules = induce_clause_rules(examples, seeds, grammar, corpus.lost, corpus.min_support)
    return Induced(rules, lambda folder: _write_tables(folder, examples, seeds, grammar))
