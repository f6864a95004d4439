import random

import pytest

from quinductor_core import Pair
from quinductor_core.analysis.sentence import Sentence
from quinductor_core.items.draft import Draft, Shown, stretch_of
from quinductor_core.ranking import clashes
from support import tree

FIELDS = {
    "sentence": "",
    "score": 1,
    "language": "",
    "template": "",
    "source": None,
    "answer_start": 0,
    "answer_end": 0,
}


def random_drafts(chance, vocabulary):
    for _ in range(60):
        forms = [f"w{chance.randrange(vocabulary)}x" for _ in range(chance.randint(2, 9))]
        rows = [f"{form}/{chance.choice(['NOUN', 'NOUN', 'DET'])}/1/obl" for form in forms[1:]]
        sentence = Sentence(tree(" ".join([f"{forms[0]}/VERB/0/root", *rows])))
        for _ in range(2):
            answer, *shown = chance.sample(sentence.tree.words, len(forms))
            shown = shown[chance.randint(0, 2) :]
            pair = Pair(question=" ".join(word.form for word in shown), answer=answer.form, **FIELDS)
            yield Draft(pair, [Shown(sentence, shown)], stretch_of(sentence, [answer]))


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("vocabulary", [6, 10, 15, 25, 60, 200])
def test_the_quiz_finds_every_clash_that_comparing_all_pairs_would(vocabulary, strict):
    drafts = list(random_drafts(random.Random(vocabulary), vocabulary))
    quiz, chosen = clashes.Chosen(drafts, strict), []
    for item in map(clashes.Footprint, drafts):
        related = [other for other in chosen if (item.question | item.answer) & (other.question | other.answer)]
        admitted = quiz.clashing(item) is None
        if any(clashes.clash(item, other, strict) for other in related):
            assert not admitted
        elif not any(clashes.clash(item, other, strict) for other in chosen):
            assert admitted
        if admitted:
            quiz.add(item)
            chosen.append(item)
    assert 0 < len(chosen) < len(drafts)
