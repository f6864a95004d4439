"""The paper's induction, from parsed examples to the files of a model."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from quinductor_core.methods.chains import renumbered
from quinductor_core.methods.examples import Corpus, Lost, Parsed
from quinductor_core.methods.method import Induced
from quinductor_core.methods.paper.induction import idf
from quinductor_core.methods.paper.induction.guards import base_guard, complementary_guard
from quinductor_core.methods.paper.induction.shift_reduce import merge_negatives, shift_reduce, word_expression
from quinductor_core.methods.paper.induction.transformation import transform
from quinductor_core.methods.paper.scoring import ngrams, question_words
from quinductor_core.methods.paper.scoring.tags import pos_morph
from quinductor_core.packs.model import write_table
from quinductor_core.templates.candidate import Piece
from quinductor_core.templates.conditions import Condition
from quinductor_core.templates.expressions import Constant
from quinductor_core.templates.guard import Guard
from quinductor_core.templates.rules import MAX_PER_TEMPLATE, Rules
from quinductor_core.templates.template import Template
from quinductor_core.trees.tree import Tree, Word


def split_question(question: Tree, position: str) -> tuple[Word, list[Word]]:
    """Give the question word and the other words, without the punctuation around them."""
    real = [word.id for word in question.words if word.upos != "PUNCT"]
    words = list(question.words[real[0] - 1 : real[-1]])
    return words.pop(0 if position == "start" else -1), words


def induce_template(example: Parsed, position: str, is_rare: Callable[[Word], bool]) -> Template:
    """Give one example's template, or raise Lost."""
    tree = example.sentence
    question_word, rest = split_question(example.question, position)
    pieces = transform(tree, rest)
    if not any(piece.word and piece.word.upos != "PUNCT" for piece in pieces):
        raise Lost("the question shares no word with its sentence")
    constants = {piece.text for piece in pieces if piece.word is None}
    if any(word.form.lower() in constants and is_rare(word) for word in rest):
        raise Lost("the question has a rare word that its sentence lacks")
    question = shift_reduce(tree, pieces)
    if len(question) == 1:
        question = [word_expression(tree, piece) for piece in pieces]
    edge = 0 if position == "start" else len(pieces)
    question.insert(edge, Constant(question_word.form.lower()))
    pieces.insert(edge, Piece(question_word.form.lower()))
    answer = [Piece(word.form, word) for word in example.answer]
    sides = (tuple(merge_negatives(tree, one) for one in side) for side in (question, shift_reduce(tree, answer)))
    template = renumbered(Template(next(sides), next(sides)))
    given = islice(template.apply(tree), MAX_PER_TEMPLATE)
    if not any((list(one.question), list(one.answer)) == (pieces, answer) for one in given):
        raise Lost("its template fits its own sentence in too many ways")
    return template


def induce_paper_rules(
    examples: Iterable[Parsed], position: str, is_rare: Callable[[Word], bool], lost: Counter[str], min_support: int = 1
) -> Rules:
    """Merge the examples' templates, best supported first, and give each its guards."""
    supporting: dict[Template, list[Tree]] = defaultdict(list)
    for example in examples:
        try:
            supporting[induce_template(example, position, is_rare)].append(example.sentence)
        except Lost as reason:
            lost[str(reason)] += 1
    templates: list[Template] = []
    admitted: dict[tuple[Condition, ...], dict[str, None]] = defaultdict(dict)
    for template, trees in sorted(supporting.items(), key=lambda item: (-len(item[1]), str(item[0]))):
        if len(trees) < min_support:
            lost["its template has too little support"] += len(trees)
            continue
        templates.append(replace(template, name=f"t{len(templates) + 1}", support=len(trees)))
        for tree in trees:
            admitted[*complementary_guard(tree), *base_guard(template, tree)][templates[-1].name] = None
    return Rules(templates, (Guard(conditions, tuple(names)) for conditions, names in admitted.items()))


def _constant_tags(rules: Rules, questions: Iterable[Tree]) -> dict[str, str]:
    """Tag each constant as the training questions most often do."""
    seen: dict[str, Counter[str]] = {
        one.text: Counter() for each in rules.templates.values() for one in each.question if isinstance(one, Constant)
    }
    for word in (word for question in questions for word in question.words):
        if word.form.lower() in seen:
            seen[word.form.lower()][pos_morph(word)] += 1
    return {text: tags.most_common(1)[0][0] for text, tags in sorted(seen.items())}


def _write_tables(
    folder: Path, rules: Rules, examples: Sequence[Parsed], position: str, idfs: idf.IdfTable, treebank: Sequence[Tree]
) -> None:
    """Write the IDFs and the ranker's models. Without a treebank, n-grams come from the examples' own trees."""
    questions = [example.question for example in examples]
    corpus = treebank or {id(tree): tree for one in examples for tree in (one.sentence, one.question)}.values()
    table = ngrams.NgramTable.of_counts(ngrams.count_trigrams(corpus), _constant_tags(rules, questions))
    answered = ((split_question(one.question, position)[0].form, one.sentence, one.answer) for one in examples)
    write_table(folder / ngrams.FILE, table)
    write_table(folder / question_words.FILE, question_words.QuestionWordTable.count(answered))
    write_table(folder / idf.FILE, idfs)


def induce_paper_model(position: str, corpus: Corpus) -> Induced:
    """Induce the rules, and the tables that go with them."""
    words = corpus.words(text for example in corpus.examples for text in (example.context, example.question))
    idfs = idf.IdfTable.count(corpus.examples, words.__getitem__)
    rules = induce_paper_rules(corpus.parsed, position, idfs.is_rare, corpus.lost, corpus.min_support)
    return Induced(rules, lambda folder: _write_tables(folder, rules, corpus.parsed, position, idfs, corpus.treebank))
