from dataclasses import replace

import pytest

from quinductor_core import Template
from quinductor_core.methods.paper.scoring.ngrams import WEIGHTS, NgramModel, NgramTable, count_trigrams
from quinductor_core.methods.paper.scoring.question_words import QuestionWordTable
from quinductor_core.methods.paper.scoring.ranker import PaperRanker
from quinductor_core.packs.model import write_table
from quinductor_core.templates.candidate import Piece
from support import tree
from worked_examples import JOHN, STOCKS, TIM

CORPUS = [tree("who/PRON/2/nsubj ran/VERB/0/root//Tense=Past ?/PUNCT/2/punct"), tree("who/PRON/0/root")]
TABLE = NgramTable.of_counts(count_trigrams(CORPUS), {"who": "PRON"})
# The terms for PRON, VERB and the end, each as trigram, bigram and unigram probability.
TERMS = [(1, 1, 2 / 5), (1 / 2, 1 / 2, 1 / 5), (1, 1, 2 / 5)]
WHO_RAN = sum(p * weight for term in TERMS for p, weight in zip((*term, 1), WEIGHTS, strict=True)) / 3


def candidate(template, sentence):
    return next(Template.parse(template).apply(sentence))


@pytest.fixture
def ranker(tmp_path):
    answers = [("Who", TIM, TIM.words[:1]), ("who", TIM, TIM.words[3:7]), ("when", JOHN, JOHN.words[2:])]
    write_table(tmp_path / "ngrams.json", TABLE)
    write_table(tmp_path / "question_words.json", QuestionWordTable.count(answers))
    return PaperRanker(tmp_path, "start")


def test_the_ngram_score_is_the_arithmetic_mean_of_equation_1():
    assert NgramModel(TABLE).score([Piece("Who"), Piece("ran", CORPUS[0].words[1])]) == pytest.approx(WHO_RAN)


def test_unseen_features_back_off_to_the_bare_tag():
    runs = replace(CORPUS[0].words[1], feats="Tense=Pres")
    assert NgramModel(TABLE).score([Piece("who"), Piece("runs", runs)]) == pytest.approx(WHO_RAN)


def test_equation_3(ranker):
    assert ranker.score(candidate("who [r] => [r.nsubj]", JOHN)) == pytest.approx(0.8 * WHO_RAN + 0.2 * 1 / 2)


def test_the_single_word_filter_counts_words(ranker):
    assert ranker.score(candidate("who [r] => <r.obl.case>", JOHN)) is None
    assert ranker.score(candidate("who [r] => <r.obl>", STOCKS)) > 0


def test_mean_filtering_keeps_each_sentences_best_at_or_above_the_mean(ranker):
    john, also_john, tim, stocks = (candidate("who [r] => [r.nsubj]", one) for one in (JOHN, JOHN, TIM, STOCKS))
    assert ranker.select([(tim, 0.5), (also_john, 0.625), (john, 0.75), (stocks, 0.125)]) == [(john, 0.75), (tim, 0.5)]
    assert len(ranker.select([(tim, 0.1), (john, 0.1), (stocks, 0.1)])) == 3
    assert ranker.select([]) == []
