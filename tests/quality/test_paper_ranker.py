"""Each pack's tables for the paper method tell a question from its own words in another order."""

from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from quality.breaks import rescore
from quality.labelled_pairs import INSTALLED, documents, rankers
from quinductor_core import Generator

# The other packs' paper models make too few long questions from these texts. Finnish's ranks no better than
# chance here, since its words can stand in many orders.
TRIED = [code for code in ("ar", "de", "en", "fr", "id", "ja", "sv") if code in INSTALLED]
FLOOR, SHUFFLES = 0.6, 10


def share_of_wins(monkeypatch, code):
    generator, chance, wins = Generator(code, parser="conllu", method="paper"), Random(0), []

    def compare(ranker, scored):
        for candidate, score in scored:
            for _ in range(SHUFFLES if len(candidate.question) >= 4 else 0):
                first, *middle, last = candidate.question
                shuffled = replace(candidate, question=(first, *chance.sample(middle, len(middle)), last))
                if shuffled.question != candidate.question:
                    other = ranker.score(shuffled)
                    wins.append((score > other) + (score == other) / 2)
        return []

    for kind in rankers():
        monkeypatch.setattr(kind, "select", compare)
    for document in documents(code):
        generator.generate(document)
    return fmean(wins)


@pytest.mark.parametrize("code", TRIED)
def test_a_question_outscores_its_shuffled_words(monkeypatch, code):
    assert share_of_wins(monkeypatch, code) >= FLOOR


@pytest.mark.parametrize("change", [lambda score: 0.9, lambda score: 1 - score], ids=["constant", "inverted"])
def test_a_worse_ranker_falls_below_the_floor(monkeypatch, change):
    Generator("en", parser="conllu", method="paper")
    rescore(monkeypatch, change)
    assert share_of_wins(monkeypatch, "en") < FLOOR
