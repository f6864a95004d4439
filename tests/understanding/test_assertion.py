"""What is asked about beside a denial or a command, and what a question or an answer gains and loses."""

DENIAL = "Ada/PROPN/3/nsubj not/PART/3/advmod came/VERB/0/root"
SALE = "Bo/PROPN/{verb}/nsubj sold/VERB/{head}/{relation} fish/NOUN/{verb}/obj"


def test_a_tensed_verb_is_out_of_an_earlier_negations_reach(language):
    joined = DENIAL + " but/CCONJ/5/cc sold/VERB/3/conj/sell/{} fish/NOUN/5/obj"
    assert language.ask(joined.format("Tense=Past|VerbForm=Fin"))["What Ada sold?"] == "fish"
    assert language.ask(joined.format("VerbForm=Inf")) == {}


def test_a_clause_that_is_set_off_from_a_denial_holds(language):
    apart = f"{DENIAL} +,/PUNCT/7/punct although/SCONJ/7/mark {SALE.format(verb=7, head=3, relation='advcl')}"
    assert language.ask(apart)["Who sold fish?"] == "Bo"
    within = f"{DENIAL} although/SCONJ/6/mark {SALE.format(verb=6, head=3, relation='advcl')}"
    assert language.ask(within) == {}


def test_what_the_reader_is_told_to_note_holds(language):
    told = "{}/VERB/0/root//Mood=Imp " + SALE.format(verb=3, head=1, relation="ccomp")
    assert language.ask(told.format("note"))["Who sold fish?"] == "Bo"
    assert language.ask(told.format("suppose")) == {}


def test_an_adverbial_clause_loses_the_question_word_that_joins_it_on(language):
    joined = f"Ada/PROPN/2/nsubj left/VERB/0/root why/ADV/5/advmod {SALE.format(verb=5, head=2, relation='advcl')}"
    assert language.ask(joined)["Who sold fish?"] == "Bo"


def test_an_optional_phrase_that_points_to_nothing_is_dropped(language):
    sale = "Ada/PROPN/2/nsubj sold/VERB/0/root fresh/ADJ/4/amod fish/NOUN/2/obj at/ADP/7/case"
    assert language.ask(f"{sale} this/DET/7/det fair/NOUN/2/obl")["Who sold fresh fish?"] == "Ada"
    assert language.ask(f"{sale} one/DET/7/det fair/NOUN/2/obl")["Who sold fresh fish at one fair?"] == "Ada"


def test_an_answer_that_describes_runs_on_to_the_name(language):
    named = "The/DET/2/det pilot/NOUN/6/nsubj +,/PUNCT/4/punct Ada/PROPN/2/appos +,/PUNCT/4/punct"
    assert language.ask(f"{named} sold/VERB/0/root fish/NOUN/6/obj")["Who sold fish?"] == "The pilot, Ada"


def test_a_subject_that_nothing_rivals_is_kept_up_on_less_of_a_chance(language):
    met = "Ada/PROPN/2/nsubj met/VERB/0/root Eve/PROPN/2/obj and/CCONJ/6/cc Cy/PROPN/6/nsubj left/VERB/2/conj"
    sold = "She/PRON/2/nsubj sold/VERB/0/root fish/NOUN/2/obj"
    assert language.ask(met, sold, links={"Ada": 0.6, "Eve": 0.05})["What Ada sold?"] == "fish"
    for doubtful in ({"Ada": 0.6, "Eve": 0.3}, {"Ada": 0.05, "Eve": 0.6}, {"Ada": 0.5}):
        assert language.ask(met, sold, links=doubtful) == {}


def test_a_question_that_gives_one_reason_asks_for_no_other(language):
    left = "Ada/PROPN/2/nsubj left/VERB/0/root because/SCONJ/4/mark rained/VERB/2/advcl"
    assert list(language.ask(left).values()).count("because rained") == 1
    twice = language.ask(f"{left} because/SCONJ/6/mark snowed/VERB/2/advcl")
    assert not any(question.startswith("Why") for question in twice)


def test_an_apposition_keeps_both_its_commas(language):
    said = "The/DET/2/det mayor/NOUN/6/nsubj +,/PUNCT/4/punct Bo/PROPN/2/appos +,/PUNCT/6/punct sold/VERB/0/root"
    assert "What the mayor, Bo, sold?" in language.ask(f"{said} fish/NOUN/6/obj")
