"""The clause method's induction, from parsed examples to the files of a model."""

import shutil
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from quinductor_core.analysis import grammar as grammars
from quinductor_core.analysis.analyser import Analyser
from quinductor_core.analysis.grammar import Grammar
from quinductor_core.analysis.insertion import is_implied
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.names import read_alone
from quinductor_core.analysis.sentence import Sentence
from quinductor_core.methods.clause.candidates.extraction import Clause
from quinductor_core.methods.clause.candidates.matching import clauses
from quinductor_core.methods.clause.induction.alignment import Lesson, align
from quinductor_core.methods.clause.induction.comparisons import with_standards
from quinductor_core.methods.clause.induction.events import Event, align_event
from quinductor_core.methods.clause.induction.few_examples import check_round_trip, outvoted, with_like_kinds
from quinductor_core.methods.clause.induction.generalising import (
    choose_askings,
    choose_frames,
    with_implied_reasons,
    without_needless_features,
)
from quinductor_core.methods.clause.induction.in_place import align_in_place, with_complements
from quinductor_core.methods.clause.induction.rules import write_rules
from quinductor_core.methods.clause.scoring import interrogatives, validity
from quinductor_core.methods.clause.scoring.interrogatives import InterrogativeTable, answer_traits
from quinductor_core.methods.examples import Corpus, Lost, Parsed
from quinductor_core.methods.method import Induced
from quinductor_core.packs.model import write_table
from quinductor_core.packs.pack import LanguagePack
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
    asking = {word.start for word in read.tree.words if read.has(word, Label.INTERROGATIVE)}
    # Rewrites are meant for statements, so a question keeps the parser's tags unless its words were split.
    tree = read.tree if grammar.in_place else example.question
    words = [word for word in tree.words if word.upos != "PUNCT" and not is_implied(word)]
    words = reduce(_as_one_word, [*grammar.phrases, *grammar.particles], words)
    return words, next((at for at, word in enumerate(words) if word.start in asking), None)


def in_full(example: Parsed, full_forms: Mapping[str, str]) -> Parsed:
    """Spell out a question's contractions, since its words may meet other neighbours in a template."""
    words = tuple(replace(one, form=full_forms.get(one.form.lower(), one.form)) for one in example.question.words)
    return example._replace(question=replace(example.question, words=words))


def _answer(sentence: Sentence, example: Parsed) -> list[Word]:
    """Find the answer in the grammar's tree, whose words may have been split, joined or inserted."""
    words, answer = sentence.tree.words, example.answer
    return [word for word in words if answer[0].start <= word.start < answer[-1].end and not is_implied(word)]


class _Read(NamedTuple):
    """An example as the grammar reads it."""

    sentence: Sentence
    answer: list[Word]
    question: list[Word]
    interrogative: int | None
    text: str


def _read(example: Parsed, grammar: Grammar) -> _Read:
    sentence = read_alone(grammar, example.sentence)
    return _Read(sentence, _answer(sentence, example), *_interrogative(example, grammar), example.question.text)


def _lesson(read: _Read, grammar: Grammar, seed: bool) -> Lesson | Event:
    """Align an example with the first asserted clause that fits it, or raise Lost. Only a seed teaches an event."""
    if read.interrogative is None:
        raise Lost("the question has no question word")
    reason = Lost("the answer is not in an asserted clause")
    ids, top = {word.id for word in read.answer}, top_word(read.sentence.tree, read.answer)
    for _, clause in clauses(read.sentence):
        if isinstance(clause, Clause) and top in clause.sources:
            try:
                answer = [word for word in clause.tree.words if clause.source(word).id in ids]
                if seed and grammar.understands and top.upos == "VERB" and top is clause.source(clause.tree.root):
                    return align_event(clause, read.question, read.text, answer)
                if grammar.in_place:
                    lesson = align_in_place(clause, read.question, read.interrogative, answer, grammar.few_examples)
                else:
                    lesson = align(clause, read.question, read.interrogative, answer, grammar)
                if seed and grammar.few_examples:
                    check_round_trip(lesson, clause, read.question, answer, grammar)
                return lesson
            except Lost as failure:
                reason = failure
    raise reason


class _Studied(NamedTuple):
    """All that an example gives: its lesson or why it has none, and its interrogative with the answer's traits."""

    seed: bool
    lesson: Lesson | Event | str
    asked: tuple[str, list[str]] | None


def _studied(example: Parsed, grammar: Grammar, seed: bool) -> _Studied:
    read, asked = _read(example, grammar), None
    if read.interrogative is not None:
        traits = answer_traits(read.sentence, top_word(read.sentence.tree, read.answer))
        asked = read.question[read.interrogative].form.lower(), traits
    try:
        return _Studied(seed, _lesson(read, grammar, seed), asked)
    except Lost as reason:
        return _Studied(seed, str(reason), asked)


def _study(examples: Iterable[Parsed], seeds: Iterable[Parsed], grammar: Grammar) -> list[_Studied]:
    studied = [_studied(one, grammar, seed) for given, seed in ((examples, False), (seeds, True)) for one in given]
    if grammar.few_examples:
        taught = {at: one.lesson for at, one in enumerate(studied) if one.seed and isinstance(one.lesson, Lesson)}
        for at, reason in outvoted(taught).items():
            studied[at] = _Studied(True, reason, None)
    return studied


def _rules(studied: Sequence[_Studied], grammar: Grammar, lost: Counter[str], min_support: int) -> Rules:
    lost.update(f"{'a seed: ' * one.seed}{one.lesson}" for one in studied if isinstance(one.lesson, str))
    lessons = without_needless_features([(one.lesson, one.seed) for one in studied if isinstance(one.lesson, Lesson)])
    frames, askings = choose_frames(lessons, min_support, grammar.few_examples), choose_askings(lessons, min_support)
    lost["few other examples ask for such an answer in that way"] += sum(
        lesson.asking not in askings[lesson.target] or lesson.shape not in frames for lesson, _ in lessons
    )
    askings = with_like_kinds(askings) if grammar.few_examples else askings
    askings = with_complements(askings) if grammar.in_place else with_standards(askings)
    events = [one.lesson for one in studied if isinstance(one.lesson, Event)]
    return write_rules(frames, with_implied_reasons(askings) if grammar.understands else askings, grammar, events)


def induce_clause_rules(
    examples: Sequence[Parsed], seeds: Sequence[Parsed], grammar: Grammar, lost: Counter[str], min_support: int = 1
) -> Rules:
    """Induce templates and guards, counting in `lost` the examples that teach nothing that is kept."""
    return _rules(_study(examples, seeds, grammar), grammar, lost, min_support)


def _taught(lesson: Lesson | Event | str) -> str:
    if not isinstance(lesson, Lesson):
        return f"Lost: {lesson}" if isinstance(lesson, str) else str(lesson).strip()
    target = lesson.target
    answer = [".".join(target.relations) or "predicate", target.part, *(target.marker or ())[1:], *target.features]
    return f"{' '.join(lesson.asking.phrase)}: {' '.join(filter(None, answer))}"


def _write_tables(folder: Path, studied: Sequence[_Studied], seeds: Sequence[Parsed], grammar: Grammar) -> None:
    """Write the grammar that the guards depend on, the ranker's tables, and what each seed taught."""
    shutil.copyfile(grammar.path, folder / grammars.FILE)
    own = grammar.path.with_name(validity.FILE)
    shutil.copyfile(own if own.exists() else validity.SHIPPED, folder / validity.FILE)
    write_table(folder / interrogatives.FILE, InterrogativeTable.count(one.asked for one in studied if one.asked))
    taught = zip(seeds, (one.lesson for one in studied if one.seed), strict=True)
    lines = "".join(f"{unwrapped(seed.sentence.text)}\t{_taught(lesson)}\n" for seed, lesson in taught)
    (folder / SEEDS_FILE).write_text(lines, encoding="utf-8", newline="\n")


def induce_clause_model(grammar: Grammar, pack: LanguagePack, corpus: Corpus) -> Induced:
    """Induce the rules, and the tables that go with them."""
    guesser = Analyser(pack, grammar, ["guesses"], only=True)

    def ready(example: Parsed) -> Parsed:
        [sentence] = guesser.analyse_trees([example.sentence]).trees
        return in_full(example, pack.manifest.full_forms)._replace(sentence=sentence)

    studied = _study(map(ready, corpus.parsed), map(ready, corpus.seeds), grammar)
    rules = _rules(studied, grammar, corpus.lost, corpus.min_support)
    taught = zip(corpus.seeds, (one.lesson for one in studied if one.seed), strict=True)
    corpus.lost_seeds.extend((unwrapped(seed.question.text), why) for seed, why in taught if isinstance(why, str))
    return Induced(rules, lambda folder: _write_tables(folder, studied, corpus.seeds, grammar))
