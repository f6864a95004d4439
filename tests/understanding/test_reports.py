"""What is only quoted or reported is asked about with its speaker's name, or not at all."""

import pytest

SOLD = "Ada/PROPN/2/nsubj sold/VERB/0/root fish/NOUN/2/obj +./PUNCT/2/punct"
SAID = "The/DET/2/det mayor/NOUN/3/nsubj said/VERB/0/root"
ATTRIBUTED = {"According to the mayor, who sold fish?": "Ada", "According to the mayor, what Ada sold?": "fish"}


def opening(mark, speaker=True):
    if speaker:
        return f"{SAID} {mark}/PUNCT/6/punct +Bo/PROPN/6/nsubj left/VERB/3/ccomp +./PUNCT/3/punct"
    return f"{mark}/PUNCT/3/punct +Bo/PROPN/3/nsubj left/VERB/0/root +./PUNCT/3/punct"


def closing(mark):
    return f"Cy/PROPN/2/nsubj wept/VERB/0/root +./PUNCT/2/punct +{mark}/PUNCT/2/punct"


@pytest.mark.parametrize("marks", ['""', "“”", "„“", "«»", "»«", "””", "‘’", "「」"])
def test_a_quotation_goes_on_over_sentences(language, marks):
    assert language.ask(opening(marks[0]), SOLD, closing(marks[1]), about=1) == ATTRIBUTED
    assert language.ask(opening(marks[0], speaker=False), SOLD, closing(marks[1]), about=1) == {}
    assert "Who sold fish?" in language.ask(opening(marks[0]), closing(marks[1]), SOLD)


def test_a_quotation_goes_on_over_paragraphs(language):
    assert language.ask(opening("“"), "", SOLD, "", closing("”"), about=1) == {}
    again = "“/PUNCT/3/punct +Ada/PROPN/3/nsubj sold/VERB/0/root fish/NOUN/3/obj +./PUNCT/3/punct +”/PUNCT/3/punct"
    assert language.ask(opening("“"), "", again) == ATTRIBUTED


@pytest.mark.parametrize("mark", ['"', "“", "「"])
def test_a_mark_that_is_never_closed_ends_with_its_sentence(language, mark):
    assert "Who sold fish?" in language.ask(opening(mark), "", SOLD)
    assert "Who sold fish?" in language.ask(opening(mark), SOLD)


def test_a_quotation_after_a_mark_that_is_never_closed_keeps_its_own_ends(language):
    sentences = opening("“", speaker=False), opening("“"), SOLD, closing("”"), SOLD
    assert language.ask(*sentences, about=2) == ATTRIBUTED
    assert "Who sold fish?" in language.ask(*sentences)


def test_an_open_quotation_fills_its_paragraph_if_the_next_takes_it_up(language):
    assert language.ask(opening("“"), SOLD, "", opening("“", speaker=False), closing("”"), about=1) == ATTRIBUTED


def test_the_speaker_may_follow_and_is_the_quotations_i(language):
    first = "“/PUNCT/3/punct +I/PRON/3/nsubj/I sell/VERB/0/root fish/NOUN/3/obj +./PUNCT/3/punct"
    last = "Cy/PROPN/2/nsubj wept/VERB/4/ccomp +”/PUNCT/2/punct said/VERB/0/root Bo/PROPN/4/nsubj"
    assert language.ask(first, last, about=0) == {"According to Bo, what Bo sells?": "fish"}


def test_a_turn_after_a_dash_is_speech_until_its_tag(language):
    turn = "–/PUNCT/3/punct Ada/PROPN/3/nsubj sold/VERB/0/root fish/NOUN/3/obj"
    assert language.ask(turn) == {}
    tagged = f"{turn} +,/PUNCT/3/punct said/VERB/3/parataxis the/DET/8/det mayor/NOUN/6/nsubj"
    assert language.ask(tagged) == ATTRIBUTED
    assert language.ask(tagged, SOLD) == {}


INDIRECT = f"{SAID} that/SCONJ/6/mark Ada/PROPN/6/nsubj sold/VERB/3/ccomp fish/NOUN/6/obj"


def test_indirect_speech_is_attributed_unless_it_was_not_said(language):
    assert language.ask(INDIRECT) == ATTRIBUTED | {"Who said that Ada sold fish?": "The mayor"}
    assert language.ask(f"{INDIRECT} not/PART/3/advmod") == {}


def test_a_quoted_question_states_nothing(language):
    assert language.ask(opening("“"), SOLD.replace("+./", "+?/"), closing("”"), about=1) == {}


def test_a_stop_inside_a_closing_mark_is_left_out(language):
    sold = "Ada/PROPN/2/nsubj sold/VERB/0/root “/PUNCT/4/punct +gems/NOUN/2/obj +./PUNCT/4/punct +”/PUNCT/4/punct"
    assert language.ask(sold) == {"Who sold “gems”?": "Ada", "What Ada sold?": "gems"}


def test_a_turn_may_open_after_a_colon(language):
    opens = (
        "Bo/PROPN/2/nsubj said/VERB/0/root +:/PUNCT/2/punct +—/PUNCT/5/punct +Look/VERB/2/parataxis +./PUNCT/2/punct"
    )
    assert language.ask(opens, SOLD) == {}


def test_what_leads_up_to_speech_is_stated(language):
    lead = "Ada/PROPN/2/nsubj sold/VERB/0/root fish/NOUN/2/obj and/CCONJ/5/cc said/VERB/2/conj +:/PUNCT/2/punct"
    assert language.ask(lead) == {"Who sold fish?": "Ada", "What Ada sold?": "fish"}
    assert language.ask(lead.replace("said", "bought")) == {}
