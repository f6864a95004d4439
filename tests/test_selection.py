import random

import pytest

from quinductor_core import Candidate, Template
from quinductor_core.ranking.selection import _clash, _item, _Quiz
from quinductor_core.templates.candidate import Piece
from support import tree

TEMPLATE = Template.parse("who [r] => [r.nsubj#1]")


def random_candidates(chance, vocabulary):
    for _ in range(60):
        forms = [f"w{chance.randrange(vocabulary)}" for _ in range(chance.randint(2, 9))]
        rows = [f"{form}/{chance.choice(['NOUN', 'NOUN', 'DET'])}/1/obl" for form in forms[1:]]
        sentence = tree(" ".join([f"{forms[0]}/VERB/0/root", *rows]))
        for _ in range(2):
            pieces = tuple(Piece(word.form, word) for word in chance.sample(sentence.words, len(forms)))
            yield Candidate(sentence, sentence.root, TEMPLATE, pieces[chance.randint(1, 3) :], pieces[:1], {}), 1.0


@pytest.mark.parametrize("vocabulary", [6, 10, 15, 25, 60, 200])
def test_the_quiz_finds_every_clash_that_comparing_all_pairs_would(vocabulary):
    scored = list(random_candidates(random.Random(vocabulary), vocabulary))
    quiz, chosen = _Quiz(scored), []
    for item in map(_item, scored):
        related = [other for other in chosen if (item.question | item.answer) & (other.question | other.answer)]
        admitted = quiz.admits(item)
        assert admitted is not any(_clash(item, other) for other in related)
        chosen += [item] * admitted
    assert 0 < len(chosen) < len(scored)
