"""Reasons and sequences across sentences, denied clauses, and how much a question says."""

ROSE = "The/DET/2/det river/NOUN/3/nsubj rose/VERB/0/root +./PUNCT/3/punct"


def moved(connective):
    return f"{connective}/ADV/3/advmod Ada/PROPN/3/nsubj moved/VERB/0/root +./PUNCT/3/punct"


def test_the_sentence_before_answers_why(language):
    assert language.ask(ROSE, moved("Therefore"))["Why Ada moved?"] == "The river rose"
    assert "Why Ada moved?" not in language.ask(moved("Therefore"))


def test_the_sentence_after_answers_why(language):
    assert language.ask(ROSE, moved("Namely"), about=0)["Why the river rose?"] == "Ada moved"


def test_a_question_is_no_reason(language):
    assert "Why Ada moved?" not in language.ask(ROSE.replace("+./", "+?/"), moved("Therefore"))


def test_a_quotation_is_not_the_reason_for_what_the_text_states(language):
    quoted = "“/PUNCT/3/punct +Bo/PROPN/3/nsubj left/VERB/0/root +./PUNCT/3/punct +”/PUNCT/3/punct"
    assert "Why Ada moved?" not in language.ask(quoted, moved("Therefore"))


def test_what_came_next_is_asked_as_an_occasion_in_the_sentence_is(language):
    assert language.ask(ROSE, moved("Then"))["What came after the river rose?"] == "Ada moved"
    denied = "The/DET/2/det river/NOUN/4/nsubj not/PART/4/advmod rose/VERB/0/root"
    assert not any("came" in question for question in language.ask(denied, moved("Then")))


def test_a_denied_clause_is_asked_only_for_its_reason(language):
    denied = "Ada/PROPN/3/nsubj not/PART/3/advmod sold/VERB/0/root fish/NOUN/3/obj"
    assert language.ask(denied) == {}
    reason = f"{denied} because/SCONJ/6/mark rained/VERB/3/advcl"
    assert language.ask(reason) == {"Why Ada not sold fish?": "because rained"}


def long_sentence(place):
    opening = "Ada/PROPN/2/nsubj sold/VERB/0/root fresh/ADJ/4/amod fish/NOUN/2/obj at/ADP/6/case"
    return f"{opening} {place}/NOUN/2/obl " + " ".join(f"w{number}/ADJ/6/amod" for number in range(9))


def test_a_long_question_drops_what_it_is_unique_without(language):
    assert language.ask(long_sentence("quays"))["Who sold fresh fish?"] == "Ada"
    assert "Who sold fresh fish?" not in language.ask(long_sentence("fairs"), long_sentence("quays"))


def test_a_question_that_fits_several_sentences_takes_its_sentences_time(language):
    both = "In/ADP/2/case 1900/NUM/4/obl Ada/PROPN/4/nsubj came/VERB/0/root "
    both += "and/CCONJ/6/cc sold/VERB/4/conj fish/NOUN/6/obj"
    assert language.ask("Ada/PROPN/2/nsubj sold/VERB/0/root salt/NOUN/2/obj", both)["What Ada sold in 1900?"] == "fish"
