"""A word outside brackets is not lost with them."""

from quinductor_core.analysis.brackets import out_of_brackets
from support import tree


def links(compact):
    return {
        word.form: (word.head, word.deprel) for word in out_of_brackets(tree(compact)).words if word.upos != "PUNCT"
    }


def test_the_noun_before_the_brackets_takes_the_place_of_its_gloss():
    said = "van/NOUN/3/nmod (/PUNCT/3/punct gol/NOUN/6/obl )/PUNCT/3/punct de/ADP/3/case kosta/VERB/0/root"
    assert links(said) == {"van": (6, "obl"), "gol": (1, "appos"), "de": (1, "case"), "kosta": (0, "root")}


def test_a_particle_goes_to_the_noun_that_it_follows():
    said = "van/NOUN/6/obl (/PUNCT/3/punct gol/NOUN/1/appos )/PUNCT/3/punct de/ADP/3/case kosta/VERB/0/root"
    assert links(said)["de"] == (1, "case")


def test_no_word_comes_to_hang_from_its_own_dependent():
    said = "at/NOUN/4/nmod van/NOUN/1/flat (/PUNCT/4/punct gol/NOUN/6/obl )/PUNCT/4/punct kosta/VERB/0/root"
    assert out_of_brackets(tree(said)) == tree(said)


def test_a_clause_is_asked_about_although_its_object_hangs_from_a_bracket(language):
    said = "Ada/PROPN/2/nsubj sold/VERB/0/root fish/NOUN/5/compound (/PUNCT/5/punct cod/NOUN/2/obj )/PUNCT/5/punct"
    assert language.ask(said) == {"Who sold fish?": "Ada", "What Ada sold?": "fish"}
