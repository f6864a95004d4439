"""What the clause ranker selects from the labelled texts."""

from functools import cache
from itertools import combinations
from statistics import fmean

import pytest

from quality.labelled_pairs import INSTALLED, SOURCES, baseline, documents
from quinductor_core import Generator


@cache
def quizzes(code, length=None):
    generator = Generator(code, parser="conllu")
    return [generator.generate(document, max_questions=length) for document in documents(code)]


def valid_share(length):
    verdicts = []
    for code in INSTALLED:
        labels = {row.key: row.valid for row in baseline(code)}
        keys = [(pair.question.casefold(), pair.answer.casefold()) for quiz in quizzes(code, length) for pair in quiz]
        verdicts += [labels[key] for key in keys if key in labels]
    return fmean(verdicts)


@pytest.mark.skipif(len(INSTALLED) < len(SOURCES), reason="needs every pack")
def test_short_quizzes_are_sound():
    assert valid_share(3) >= 0.88


@pytest.mark.parametrize("code", INSTALLED)
def test_no_two_questions_have_the_same_words_for_an_answer(code):
    for quiz in quizzes(code):
        for one, other in combinations(quiz, 2):
            assert one.answer_end <= other.answer_start or other.answer_end <= one.answer_start


@pytest.mark.parametrize("code", INSTALLED)
def test_a_question_does_not_show_the_answer_to_another_about_its_sentence(code):
    for quiz in quizzes(code):
        for one, other in combinations(quiz, 2):
            if one.sentence == other.sentence:
                assert one.answer not in other.question
                assert other.answer not in one.question


def test_a_short_quiz_has_several_question_words():
    for quiz in quizzes("en", 5):
        assert len({pair.question.split()[0] for pair in quiz}) >= 3
