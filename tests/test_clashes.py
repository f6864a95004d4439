"""Items that may not share a quiz."""

import pytest

from quinductor_core import Pair
from quinductor_core.analysis.sentence import Sentence
from quinductor_core.analysis.terms import Terms
from quinductor_core.items.draft import Draft, Shown, stretch_of
from quinductor_core.ranking.clashes import Chosen, Footprint
from support import tree

FIELDS = {"sentence": "", "score": 1, "language": "", "template": "", "source": None}

MORAINE = (
    "A/DET/2/det moraine/NOUN/5/nsubj is/AUX/5/cop a/DET/5/det [ridge/NOUN/0/root of/ADP/7/case [rubble/NOUN/5/nmod"
)
DIGS = "Moles/NOUN/2/nsubj/mole dig/VERB/0/root long/ADJ/4/amod [tunnels/NOUN/2/obj/tunnel"
RED = "Marrow/NOUN/2/nsubj makes/VERB/0/root [red/ADJ/4/amod [cells/NOUN/2/obj/cell"
SHADOW = "Java/PROPN/2/nsubj has/VERB/0/root [shadow/NOUN/4/compound [puppets/NOUN/2/obj/puppet"

CLASHING = {
    "one term, defined twice": (
        MORAINE,
        'The/DET/2/det word/NOUN/6/nsubj "/PUNCT/4/punct +moraine/NOUN/2/appos +"/PUNCT/4/punct '
        "covers/VERB/0/root [glacial/ADJ/8/amod [debris/NOUN/6/obj",
    ),
    "one term, described twice": (
        MORAINE,
        "Moraines/NOUN/4/nsubj/moraine are/AUX/4/cop [icy/ADJ/4/amod [deposits/NOUN/0/root",
    ),
    "an answer within another": (
        SHADOW,
        "Lina/PROPN/2/nsubj carves/VERB/0/root [shadow/NOUN/4/compound [puppet/NOUN/5/compound [heads/NOUN/2/obj",
    ),
    "most of an answer, in another's wording": (
        "Lina/PROPN/2/nsubj carves/VERB/0/root [shadow/NOUN/4/compound [puppet/NOUN/5/compound [heads/NOUN/2/obj",
        "[Java/PROPN/2/nsubj has/VERB/0/root shadow/NOUN/4/compound puppets/NOUN/2/obj/puppet",
    ),
    "an answer that is half printed and half hidden": (
        SHADOW,
        "Lina/PROPN/2/nsubj carves/VERB/0/root shadow/NOUN/4/compound [puppet/NOUN/5/compound [heads/NOUN/2/obj",
    ),
    "a name and a part of it": (
        "[Ada/PROPN/3/nsubj [Lund/PROPN/1/flat built/VERB/0/root ships/NOUN/3/obj",
        "Sailors/NOUN/2/nsubj thanked/VERB/0/root [Lund/PROPN/2/obj",
    ),
    "one fact, told twice": (
        "Storms/NOUN/2/nsubj wrecked/VERB/0/root [seven/NUM/4/nummod boats/NOUN/2/obj in/ADP/6/case Oban/PROPN/2/obl",
        "In/ADP/2/case Oban/PROPN/4/obl storms/NOUN/4/nsubj wrecked/VERB/0/root boats/NOUN/4/obj [twice/ADV/4/advmod",
    ),
    "an inflected answer that the lemmatiser missed": (
        "Aino/PROPN/2/nsubj korjasi/VERB/0/root [veneen/NOUN/2/obj",
        "Veneessä/NOUN/2/obl oli/VERB/0/root [reikä/NOUN/2/nsubj",
    ),
    "an answer with another particle": (
        "민수는/PROPN/3/nsubj [도서관에/NOUN/3/obl 갔다/VERB/0/root",
        "도서관은/NOUN/3/nsubj [월요일에/NOUN/3/obl 쉰다/VERB/0/root",
    ),
    "an answer within a word, without spaces": (
        "姉/NOUN/5/nsubj +は/ADP/1/case +[電車/NOUN/5/obl +で/ADP/3/case +通う/VERB/0/root",
        "町/NOUN/5/nsubj +は/ADP/1/case +[路面電車/NOUN/5/obj +を/ADP/3/case +残す/VERB/0/root",
    ),
}
APART = {
    "answers that share only their common word": (
        RED,
        "Germs/NOUN/2/nsubj attract/VERB/0/root [white/ADJ/4/amod [cells/NOUN/2/obj/cell",
    ),
    "a definition and another fact": (
        MORAINE,
        "Moraines/NOUN/2/nsubj/moraine dam/VERB/0/root [lakes/NOUN/2/obj",
    ),
    "numbers that begin alike": (
        "Ada/PROPN/2/nsubj counted/VERB/0/root [12000/NUM/4/nummod geese/NOUN/2/obj",
        "Tickets/NOUN/2/nsubj cost/VERB/0/root [12005/NUM/4/nummod yen/NOUN/2/obj",
    ),
    "words that only begin alike": (DIGS, "Tuna/NOUN/2/nsubj hunt/VERB/0/root [herring/NOUN/2/obj"),
}


def gap(written):
    """Make a gap that hides the words marked with `[`."""
    sentence = Sentence(tree(written.replace("[", "")))
    marked = list(zip(sentence.tree.words, written.split(), strict=True))
    hidden, shown = ([word for word, own in marked if ("[" in own) == wanted] for wanted in (True, False))
    question, answer = (" ".join(word.form for word in words) for words in (shown, hidden))
    pair = Pair(question=question, answer=answer, type="gap", answer_start=0, answer_end=0, **FIELDS)
    return Draft(pair, [Shown(sentence, shown)], stretch_of(sentence, hidden))


def go_together(*written, strict=True, distinct=False):
    first, second = drafts = list(map(gap, written))
    first.sentence.terms = second.sentence.terms = Terms([first.sentence, second.sentence])
    quiz = Chosen(drafts, strict, distinct)
    quiz.add(Footprint(first))
    return quiz.clashing(Footprint(second)) is None


@pytest.mark.parametrize("case", CLASHING)
def test_a_quiz_has_one_of_two_items_that_repeat_or_show_one_another(case):
    assert not go_together(*CLASHING[case])
    assert not go_together(*CLASHING[case][::-1])


@pytest.mark.parametrize("case", APART)
def test_items_that_are_only_on_one_subject_go_together(case):
    assert go_together(*APART[case])
    assert go_together(*APART[case][::-1])


@pytest.mark.parametrize("case", ["one term, defined twice", "a name and a part of it"])
def test_a_point_is_made_once_in_any_quiz_but_may_recur_in_a_data_set(case):
    assert not go_together(*CLASHING[case], strict=False, distinct=True)
    assert go_together(*CLASHING[case], strict=False)
