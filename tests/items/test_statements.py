"""Gaps, and the statements that they and true-or-false items are made of."""

import pytest

DUNN = "Margaret Dunn was an engineer from Glasgow. She designed the granite tower in 1862."


def filled(pairs):
    return {pair.question.replace("_____", pair.answer) for pair in pairs}


def test_a_gap_hides_a_whole_phrase_at_its_offsets(drafts):
    gaps = drafts("gap", DUNN)
    assert {"Margaret Dunn", "Glasgow", "the granite tower", "1862"} <= {pair.answer for pair in gaps}
    assert not {"Dunn", "Margaret", "She", "in"} & {pair.answer for pair in gaps}
    for pair in gaps:
        assert DUNN[pair.answer_start : pair.answer_end] == pair.answer
        assert (pair.type, pair.question.count("_____")) == ("gap", 1)


def test_a_statement_names_what_it_refers_to(drafts):
    [pair] = [pair for pair in drafts("gap", DUNN) if pair.answer == "1862"]
    assert pair.question == "Margaret Dunn designed the granite tower in _____."
    assert [(one.text, one.name) for one in pair.references] == [("She", "Margaret Dunn")]


@pytest.mark.parametrize(
    ("code", "text", "statement"),
    [
        ("en", "However, the keepers (all local men) rescued eleven sailors.", "The keepers rescued eleven sailors."),
        ("en", "But the storm destroyed the wooden pier.", "The storm destroyed the wooden pier."),
        ("de", "Außerdem bauten die Römer breite Straßen.", "Die Römer bauten breite Straßen."),
        ("sv", "Dessutom byggde romarna breda vägar.", "Romarna byggde breda vägar."),
        ("ja", "しかし、農民は山の上に城を建てた。", "農民は山の上に城を建てた。"),
    ],
)
def test_what_only_joins_a_sentence_to_the_text_is_dropped(drafts, code, text, statement):
    assert {one.casefold() for one in filled(drafts("gap", text, code))} == {statement.casefold()}


@pytest.mark.parametrize(
    "text",
    [
        "It destroyed the wooden pier in 1903.",
        "Did the storm destroy the wooden pier?",
        "The storm and the wooden pier",
        "Because the storm destroyed the wooden pier.",
        '"The storm destroyed the wooden pier. The keepers sold the old lamp."',
        "The storm destroyed the _____ pier in 1903.",
        "The old keeper wanted to buy.... SOMETHING!",
        "The storm destroyed the wooden pier and…",
    ],
)
def test_a_sentence_that_states_nothing_by_itself_gives_no_item(drafts, text):
    assert drafts("gap", text) == drafts("truefalse", text) == []


def test_a_name_brings_its_own_particle(drafts):
    statements = filled(drafts("gap", "민수는 작은 마을에서 태어났습니다. 그는 서울에서 수학을 공부했습니다.", "ko"))
    assert "민수는 서울에서 수학을 공부했습니다." in statements


def test_a_word_that_stands_twice_is_not_hidden(drafts):
    answers = {
        pair.answer
        for pair in drafts("gap", "Copper conducts heat, and copper resists salt water.")
        if "," in pair.question
    }
    assert "heat" in answers
    assert not answers & {"Copper", "copper"}


def test_a_dropped_subjects_name_stands_apart_from_its_auxiliary(drafts):
    text = "María Sánchez estudió pintura en Toledo. Ha pintado muchos retratos de la familia real."
    said = {pair.question for pair in drafts("truefalse", text, "es")}
    assert "María Sánchez ha pintado muchos retratos de la familia real." in said
    assert "Ha pintado muchos retratos de la familia real." in filled(drafts("gap", text, "es"))


@pytest.mark.parametrize(
    ("code", "text", "hidden"),
    [
        ("en", "The council built a tower because many ships sank.", "many ships sank"),
        ("en", "The keepers painted the tower to protect the stone.", "protect the stone"),
        (
            "de",
            "Die Römer bauten breite Straßen, weil das Heer schnell marschieren musste.",
            "das Heer schnell marschieren musste",
        ),
        ("en", "The keepers light the big lamp after thick fog covers the bay.", "thick fog covers the bay"),
        (
            "en",
            "The new town council rebuilt the pier that the storm destroyed.",
            "the pier that the storm destroyed",
        ),
    ],
)
def test_a_gap_hides_a_reason_a_circumstance_or_a_whole_phrase(drafts, code, text, hidden):
    gaps = drafts("gap", text, code)
    assert hidden in {pair.answer for pair in gaps}
    assert {one.casefold() for one in filled(gaps)} == {text.casefold()}


def test_a_piece_of_a_list_or_of_a_term_is_not_hidden(drafts):
    answers = {pair.answer for pair in drafts("gap", "Ships brought coal, timber and salt to the northern harbour.")}
    assert "the northern harbour" in answers
    assert not answers & {"coal", "timber", "salt", "harbour"}


def test_a_sentence_that_points_back_is_asked_after_the_one_before(drafts):
    first, second = "Rivers slowly carry the soil away.", "This is called erosion by geologists."
    [pair] = [pair for pair in drafts("gap", f"{first} {second}") if pair.answer == "erosion"]
    assert pair.question == f"{first} This is called _____ by geologists."
    assert filled(drafts("gap", f"{first}\n\n{second}")) == {first}


def test_a_gap_never_opens_with_a_pronoun_whose_name_comes_later(generator):
    own = generator()
    document = own.analyse("Margaret Dunn lived in Glasgow.\n\nShe showed the granite tower to the mayor in 1862.")
    last = document.sentences[-1]
    mayor = next(word for word in last.tree.words if word.form == "mayor")
    last.entities = {**last.entities, mayor.id: last.referents[1].entity}
    gaps = [draft.pair for draft in own._pipeline.quiz_maker.drafts(document, ["gap"])]
    assert filled(gaps) == {"Margaret Dunn lived in Glasgow."}


def test_the_space_after_a_bracket_stays_where_words_have_none(drafts):
    statements = filled(drafts("gap", "นายสมชาย (ครูใหญ่) สร้างโรงเรียนใหม่ในหมู่บ้าน", "th"))
    assert statements == {"นายสมชาย สร้างโรงเรียนใหม่ในหมู่บ้าน"}
