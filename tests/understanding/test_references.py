"""References are named in questions, and followed in answers."""

import pytest

ADA = "Ada/PROPN/3/nsubj Moss/PROPN/1/flat sailed/VERB/0/root +./PUNCT/3/punct"
BOTH = "Ada/PROPN/2/nsubj met/VERB/0/root Bo/PROPN/2/obj +./PUNCT/2/punct"
SHE = "She/PRON/2/nsubj/she/Gender=Fem|Number=Sing sold/VERB/0/root fish/NOUN/2/obj +./PUNCT/2/punct"
HE = "He/PRON/2/nsubj/he/Gender=Masc|Number=Sing bought/VERB/0/root salt/NOUN/2/obj +./PUNCT/2/punct"


def test_a_question_names_the_referent_and_an_answer_becomes_its_mention(language):
    pairs = language.pairs(ADA, "", SHE)
    assert {question: pair.answer for question, pair in pairs.items()} == {
        "What Ada Moss sold?": "fish",
        "Who sold fish?": "Ada Moss",
    }
    for pair in pairs.values():
        [one] = pair.references
        assert (one.text, one.start, one.end, one.name) == ("She", 18, 21, "Ada Moss")
        assert (one.referent_start, one.referent_end, one.confidence, pair.sentence) == (0, 8, 1, "She sold fish.")
    assert pairs["Who sold fish?"].context == "Ada Moss sailed. \nShe sold fish."


def test_in_doubt_nothing_is_asked(language):
    assert language.ask(BOTH, SHE, links={"Ada": 0.6, "Bo": 0.4}) == {}


def test_the_forms_of_one_name_add_up_and_the_full_one_is_used(language):
    moss = "Moss/PROPN/2/nsubj slept/VERB/0/root"
    assert "What Ada Moss sold?" in language.ask(ADA, moss, SHE, links={"Ada": 0.45, "Moss": 0.45})


def test_a_short_name_that_two_people_share_is_neither_of_them(language):
    bo, moss = "Bo/PROPN/3/nsubj Moss/PROPN/1/flat came/VERB/0/root", "Moss/PROPN/2/nsubj slept/VERB/0/root"
    assert language.ask(ADA, bo, moss, SHE, links={"Ada": 0.45, "Moss": 0.45}) == {}


def test_a_referent_of_the_wrong_kind_is_ruled_out(language):
    boat = "Ada/PROPN/2/nsubj built/VERB/0/root boats/NOUN/2/obj"
    assert "What Ada sold?" in language.ask(boat, SHE, links={"Ada": 0.6, "boats": 0.4})
    assert language.ask(boat, SHE, links={"boats": 1}) == {}


def test_somebody_who_was_she_is_not_he(language):
    assert "What Ada Moss bought?" in language.ask(ADA, HE)
    assert language.ask(ADA, SHE, HE) == {}


def test_they_is_a_whole_list(language):
    listed = "Ada/PROPN/4/nsubj and/CCONJ/3/cc Bo/PROPN/1/conj sailed/VERB/0/root"
    they = "They/PRON/2/nsubj/they/Number=Plur sold/VERB/0/root fish/NOUN/2/obj"
    assert language.ask(listed, they) == {"What Ada and Bo sold?": "fish", "Who sold fish?": "Ada and Bo"}


def test_an_indefinite_phrase_becomes_definite_in_a_question_only(language):
    sailor = "A/DET/3/det tall/ADJ/3/amod sailor/NOUN/4/nsubj came/VERB/0/root"
    assert language.ask(sailor, HE) == {"What the tall sailor bought?": "salt", "Who bought salt?": "A tall sailor"}


@pytest.mark.parametrize(
    ("word", "question"), [("Her", "What Ada Moss's son sold?"), ("Sa", "What the son of Ada Moss sold?")]
)
def test_a_possessive_is_named_before_or_after_its_noun(language, word, question):
    son = f"{word}/PRON/2/nmod:poss son/NOUN/3/nsubj sold/VERB/0/root fish/NOUN/3/obj"
    assert language.ask(ADA, son) == {question: "fish"}


def test_a_referent_is_named_once_and_not_when_it_is_asked_for(language):
    gave = "She/PRON/2/nsubj gave/VERB/0/root her/PRON/4/nmod:poss son/NOUN/2/iobj fish/NOUN/2/obj"
    assert language.ask(ADA, gave) == {"What Ada Moss gave her son?": "fish", "Who gave her son fish?": "Ada Moss"}


@pytest.mark.parametrize(("name", "questions"), [("Bo", ["Who saw Bon?"]), ("Cy", [])])
def test_a_name_is_inflected_or_else_its_question_is_dropped(language, name, questions):
    saw = "Ada/PROPN/2/nsubj saw/VERB/0/root him/PRON/2/obj"
    assert list(language.ask(f"{name}/PROPN/2/nsubj came/VERB/0/root", saw)) == questions


def test_a_mention_that_fits_is_taken_as_it_stands(language):
    first, saw = "Di/PROPN/2/nsubj met/VERB/0/root Cy/PROPN/2/obj", "Ada/PROPN/2/nsubj saw/VERB/0/root him/PRON/2/obj"
    assert list(language.ask(first, saw, links={"Cy": 1})) == ["Who saw Cy?"]


def test_a_dropped_subject_is_restored(language):
    pairs = language.pairs(ADA, "Cantó/VERB/0/root boleros/NOUN/1/obj")
    assert {question: pair.answer for question, pair in pairs.items()} == {
        "What Ada Moss cantó?": "boleros",
        "Who cantó boleros?": "Ada Moss",
    }
    assert [(one.text, one.start, one.end) for one in pairs["Who cantó boleros?"].references] == [("", 17, 17)]


CITY = "The/DET/2/det city/NOUN/3/nsubj sold/VERB/0/root fish/NOUN/3/obj"
OBAN = "Oban/PROPN/4/nsubj is/AUX/4/cop a/DET/4/det city/NOUN/0/root"


def test_a_description_becomes_the_only_name_that_it_has_described(language):
    assert language.ask(OBAN, CITY) == {"What Oban sold?": "fish"}
    assert language.ask(OBAN, OBAN.replace("Oban", "Ayr"), CITY) == {"What the city sold?": "fish"}


def test_a_demonstrative_becomes_the_phrase_that_it_repeats(language):
    this = "This/DET/2/det law/NOUN/3/nsubj banned/VERB/0/root nets/NOUN/3/obj"
    law = "A/DET/3/det new/ADJ/3/amod law/NOUN/4/nsubj passed/VERB/0/root"
    assert language.ask(law, this) == {"What the new law banned?": "nets"}
    assert language.ask(ADA, this) == {}


SELL = "I/PRON/2/nsubj/I sell/VERB/0/root fish/NOUN/2/obj"


def test_the_narrator_is_named_with_the_verb_in_agreement(language):
    [(question, pair)] = language.pairs(SELL).items()
    assert (question, pair.answer, pair.references[0].referent_start) == ("What the narrator sells?", "fish", None)


def test_a_narrator_who_gives_a_name_is_called_by_it(language):
    name = "name/NOUN/3/nsubj is/AUX/3/cop Ada/PROPN/0/root"
    assert language.ask(name, SELL) == {"What Ada sells?": "fish", "Who sells fish?": "Ada"}


def test_what_talks_is_a_person_throughout(language):
    stole = "The/DET/2/det fox/NOUN/3/nsubj stole/VERB/0/root fish/NOUN/3/obj"
    assert "Who stole fish?" not in language.ask(stole)
    assert "Who stole fish?" in language.ask("The/DET/2/det fox/NOUN/3/nsubj said/VERB/0/root", stole)


def test_an_object_does_not_mean_its_own_verbs_subject(language):
    assert language.ask("Bo/PROPN/2/nsubj saw/VERB/0/root him/PRON/2/obj") == {}


def test_a_lower_chance_does_for_the_only_subject_before_a_pronoun(language):
    assert "What Ada sold?" in language.ask(BOTH, SHE, links={"Ada": 0.45, "Bo": 0.2})
    assert language.ask(BOTH, SHE, links={"Ada": 0.2, "Bo": 0.45}) == {}
    assert language.ask(BOTH.replace("Ada/PROPN", "mayor/NOUN"), SHE, links={"mayor": 0.45, "Bo": 0.2}) == {}
    two = "Ada/PROPN/2/nsubj came/VERB/0/root and/CCONJ/5/cc Bo/PROPN/5/nsubj left/VERB/2/conj"
    assert language.ask(two, SHE, links={"Ada": 0.45, "Bo": 0.2}) == {}
    assert language.ask(BOTH, "Rain/NOUN/0/root", SHE, links={"Ada": 0.45, "Bo": 0.2}) == {}


def test_a_subject_that_is_kept_up_carries_on_through_its_pronouns(language):
    assert "What Ada sold?" in language.ask(BOTH, SHE.replace("sold", "ate"), SHE, links={"Ada": 0.45, "Bo": 0.2})


def test_an_answer_does_not_say_i(language):
    left = "Bo/PROPN/2/nsubj left/VERB/0/root because/SCONJ/5/mark I/PRON/5/nsubj/I snored/VERB/2/advcl"
    assert "Why Bo left?" not in language.ask(left)
    assert "Why Bo left?" in language.ask(left.replace("I/PRON/5/nsubj/I", "Cy/PROPN/5/nsubj"))
