"""Each kind of item in each platform's format, and what is said where a format lacks its type."""

import csv
import json
import re
from dataclasses import replace
from html import unescape
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook

from quinductor_core import Exporter, Part, QuinductorError
from quinductor_core.exporters.export import file_of, quiz_of


def canvas_items(path):
    with ZipFile(path) as archive:
        return ElementTree.XML(archive.read(archive.namelist()[1])).findall(".//{*}item")


def canvas_rights(item):
    """Give each response's label and the text that scores in it."""
    texts = {one.get("ident"): one.findtext(".//{*}mattext") for one in item.iterfind(".//{*}response_label")}
    names = {one.get("ident"): one.findtext("{*}material/{*}mattext") for one in item.iterfind(".//{*}response_lid")}
    return [(names.get(one.get("respident")), texts.get(one.text, one.text)) for one in item.iterfind(".//{*}varequal")]


def h5p(path):
    with ZipFile(path) as archive:
        return json.loads(archive.read("h5p.json")), json.loads(archive.read("content/content.json"))


def test_moodle_xml(written, kinds, shown, caplog):
    _, passage, *rest = ElementTree.parse(written(kinds.values(), ".xml", passage="Lamps\n\n1 < 2.")).getroot()
    read = dict(zip(kinds, rest, strict=True))

    def right(name):
        return [one.findtext("text") for one in read[name].iter("answer") if one.get("fraction") != "0"]

    assert (passage.get("type"), shown(passage.findtext("questiontext/text")).text) == ("description", "Lamps1 < 2.")
    assert " ".join(one.get("type") for one in rest) == (
        "multichoice shortanswer numerical essay cloze gapselect cloze truefalse truefalse "
        "matching ordering shortanswer"
    )
    assert [right(name) for name in ("typed", "number", "true", "false")] == [
        ["in the tower", "the tower", "tower"], ["2.5"], ["true"], ["false"],
    ]  # fmt: skip
    assert right("ordering") == [part.text for part in kinds["ordering"].parts]
    assert read["ordering"].findtext("selecttype") == "ALL"
    sides = [Part(one.findtext("text"), one.findtext("answer/text")) for one in read["matching"].iter("subquestion")]
    assert tuple(sides) == kinds["matching"].parts
    place = re.search(r"Bo built \[\[(\d)\]\] in", read["menu"].findtext("questiontext/text"))[1]
    assert read["menu"].findtext(f"selectoption[{place}]/text") == "the wall"
    assert kinds["long"].answer in read["long"].findtext("generalfeedback/text")
    assert ["item 4 " in message and "essay" in message for message in caplog.messages] == [True]


def test_a_cloze_gap_keeps_its_wordings_whatever_signs_they_have(written, awkward):
    gaps = [pair for pair in awkward if pair.type == "gap" and not pair.distractors]
    for pair, question in zip(gaps, ElementTree.parse(written(gaps, ".xml")).getroot()[1:], strict=True):
        [inside] = re.findall(r"\{1:SHORTANSWER:(.*?)\}", question.findtext("questiontext/text"))
        assert not re.search("(?<!&)#", inside)
        assert [unescape(one[1:]) for one in inside.split("~")] == [pair.answer.replace("*", r"\*"), "other"]


def test_a_name_in_moodle_has_no_entity_and_no_tag(written, pair):
    root = ElementTree.parse(written([pair('Who\'s "R&D" <b>?', "Ann")], ".xml", title="Q&A's")).getroot()
    assert (root.findtext(".//category/text"), root.findtext(".//name/text")) == ("Q&A's", '1. Who\'s "R&D" ＜b＞?')


def test_gift_orders_plain_steps_and_matches_those_that_it_cannot_escape(written, kinds, caplog):
    timed = replace(kinds["ordering"], parts=(Part("At 6:30"), Part("At noon")))
    text = written([kinds["ordering"], timed], ".gift").read_text()
    assert ">3 ALL VERTICAL ABSOLUTE_POSITION SHOW none\n\tVenus rises\n\tThe lamp is lit\n\tThe ship docks\n" in text
    assert "=1. -> At 6\\:30\n" in text
    assert "item 2 became matching" in caplog.text


def test_gift_has_no_wildcard_for_an_arrow(written, pair, caplog):
    assert "*" not in written([pair("Which rule?", "a -> b")], ".gift").read_text()
    assert "item 1 became an essay" in caplog.text
    assert "<text>a -&gt; b</text>" in written([pair("Which rule?", "a -> b")], ".xml").read_text()


def test_canvas(written, kinds, caplog):
    passage, *rest = canvas_items(written(kinds.values(), ".zip", passage="A text."))
    read = dict(zip(kinds, rest, strict=True))
    assert " ".join(one.findtext(".//{*}fieldentry").removesuffix("_question") for one in [passage, *rest]) == (
        "text_only multiple_choice short_answer numerical essay fill_in_multiple_blanks multiple_dropdowns numerical "
        "true_false true_false matching matching short_answer"
    )
    assert [text for _, text in canvas_rights(read["typed"])] == list(kinds["typed"].accepted)
    assert [one.text for one in read["gap"].iterfind(".//{*}response_label//{*}mattext")] == ["the lamp", "lamp"]
    assert "Bo built [g1] in" in read["menu"].findtext(".//{*}mattext")
    assert canvas_rights(read["menu"]) == [("g1", "the wall")]
    assert canvas_rights(read["false"]) == [(None, "False")]
    assert canvas_rights(read["matching"]) == [(part.text, part.match) for part in kinds["matching"].parts]
    assert canvas_rights(read["ordering"]) == [
        ("1.", "Venus rises"),
        ("2.", "The lamp is lit"),
        ("3.", "The ship docks"),
    ]
    assert "Canvas has no ordering type, so item 11 became matching." in caplog.messages


def test_canvas_gets_the_packs_words_and_nothing_that_it_would_cut(written, kinds, shown, caplog):
    swedish = replace(kinds["true"], language="sv", answer="Falskt")
    wordy = replace(kinds["typed"], answer="x" * 81, accepted=("x" * 81, "x"))
    text = "A lamp & a reef. " * 3000
    *passages, statement, typed = canvas_items(written([swedish, wordy], ".zip", passage=text))
    fields = [one.findtext(".//{*}mattext") for one in passages]
    assert max(map(len, fields)) <= 16_384
    assert "".join(shown(field).text for field in fields) == text.strip()
    assert statement.findtext(".//{*}fieldentry") == "multiple_choice_question"
    assert (canvas_rights(statement), canvas_rights(typed)) == ([(None, "Falskt")], [(None, "x")])
    assert ("item 1 became multiple choice" in caplog.text, "item 2 kept only shorter" in caplog.text) == (True, True)


def test_h5p(written, kinds, shown, caplog):
    package, content = h5p(written(kinds.values(), ".h5p", passage="1 < 2."))
    libraries = [one["library"] for one in content["questions"]]
    assert " ".join(re.search(r"\.(\w+)", one)[1] for one in libraries) == (
        "MultiChoice Blanks Blanks Essay Blanks MultiChoice Blanks TrueFalse TrueFalse DragText DragText Blanks"
    )
    needed = {"{machineName} {majorVersion}.{minorVersion}".format(**one) for one in package["preloadedDependencies"]}
    assert needed == {*libraries, "H5P.QuestionSet 1.20"}
    assert len({one["subContentId"] for one in content["questions"]}) == len(kinds)
    assert shown(content["introPage"]["introduction"]).text == "1 < 2."
    read = dict(zip(kinds, (one["params"] for one in content["questions"]), strict=True))
    assert [one["text"] for one in read["menu"]["answers"] if one["correct"]] == ["the wall"]
    assert shown(read["gap"]["questions"][0]).text == "Ann lit *the lamp/lamp* at dusk."
    assert (read["true"]["correct"], read["false"]["correct"]) == ("true", "false")
    assert read["matching"]["textField"].split("\n")[1] == "Bo *built the wall*"
    assert read["ordering"]["textField"].split("\n")[2] == "3. *The ship docks*"
    assert "2 items (10, 11) became Drag the Words" in caplog.text


def test_h5p_finds_no_blank_wording_or_tip_in_the_text(written, awkward):
    for pair, question in zip(awkward, h5p(written(awkward, ".h5p"))[1]["questions"], strict=True):
        text = question["params"].get("textField") or "".join(question["params"].get("questions", ()))
        blanks = [[unescape(one) for one in blank.split(":")[0].split("/")] for blank in text.split("*")[1::2]]
        if pair.parts:
            assert blanks == [[part.match if pair.type == "matching" else part.text] for part in pair.parts]
        elif pair.type == "gap" and not pair.distractors:
            assert blanks == [list(pair.accepted)]


def test_kahoot(written, kinds, pair, caplog):
    more = [pair("Which?", "a", "b", "c", "d", "e", "f"), pair("Why? " * 30, "a", "b")]
    rows = list(load_workbook(written([*kinds.values(), *more], ".xlsx")).active.iter_rows(min_row=8, values_only=True))
    assert rows[0][1].startswith("Question")
    assert [(row[1], row[1 + row[7]]) for row in rows[1:-1]] == [
        ("Who lit the lamp?", "Ann"), ("Bo built _____ in May.", "the wall"), ("Ann lit the lamp.", "True"),
        ("Bo lit the lamp.", "False"), ("Ann – ?", "lit the lamp"), ("Bo – ?", "built the wall"),
        ("Cy – ?", "rang the bell"), ("Which comes first?", "Venus rises"), ("Which?", "a"),
    ]  # fmt: skip
    assert rows[-1][1] == more[1].question.strip()
    for said in (
        "6 items (2, 3, 4, 5, 7, 12) stayed out",
        "item 10 became",
        "item 11 became",
        "item 13 lost",
        "item 14.",
    ):
        assert said in caplog.text
    with pytest.raises(QuinductorError, match="--choices"):
        written([kinds["typed"]], ".xlsx")


@pytest.mark.parametrize("text", ["=1+1", "{=A1}", "http://example.invalid", "<r><t>a</t></r>", "007", "_x0041_ & b"])
def test_no_kahoot_cell_is_a_formula_a_link_or_markup(written, pair, text):
    sheet = load_workbook(written([pair(text, text, "other")], ".xlsx", title=text)).active
    assert {(cell.value.strip(), cell.data_type, cell.hyperlink) for cell in (sheet["B2"], sheet["B9"])} == {
        (text, "s", None)
    }


def test_quizlet(written, kinds, pair, caplog):
    path = written([*kinds.values(), pair("One\ttab,\ntwo lines?", "a\tb")], ".quizlet.txt")
    cards = dict(csv.reader(path.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))
    assert len(cards) == len(kinds) + 3
    assert (cards["True or false? Bo lit the lamp."], cards["Cy"]) == ("False", "rang the bell")
    assert cards["One tab, two lines?"] == "a b"
    assert "1. Venus rises 2. The lamp is lit 3. The ship docks" in cards.values()
    assert len(caplog.messages) == 3


def test_csv_has_the_kind_and_the_other_wordings(written, kinds):
    rows = list(csv.DictReader(written(kinds.values(), ".csv").read_text("utf-8-sig").splitlines(keepends=True)))
    assert [(row["type"], row["question"]) for row in rows] == [(one.type, one.question) for one in kinds.values()]
    assert (rows[1]["accepted_1"], rows[1]["accepted_2"]) == ("the tower", "tower")


def test_squad_says_what_it_leaves_out(written, kinds, caplog):
    spans = [replace(kinds[name], sentence="True, Ann lit the lamp.") for name in ("true", "gap", "matching")]
    [article] = json.loads(written(spans, ".json").read_bytes())["data"]
    [question] = article["paragraphs"][0]["qas"]
    assert (question["type"], question["accepted"]) == ("gap", ["the lamp", "lamp"])
    assert "2 items (1, 3) stayed out" in caplog.text


@pytest.mark.parametrize(
    ("known", "line"),
    [((), "True or false? Bo lit the lamp. False ('True',)"), (("truefalse",), "Bo lit the lamp. false ()")],
)
def test_an_exporter_that_knows_no_kinds_gets_a_statement_as_a_question(kinds, known, line):
    class Lines(Exporter):
        item_types = known

        def write(self, quiz, stream):
            stream.writelines(f"{one.question} {one.answer} {one.distractors}".encode() for one in quiz.pairs)
            quiz.notes.append("Done.")

    quiz = quiz_of("Lamps", [kinds["false"]])
    assert (file_of(Lines(), quiz).decode(), quiz.notes) == (line, ["Done."])


def test_an_item_that_cannot_be_marked_is_named(written, kinds):
    with pytest.raises(QuinductorError, match=r"1 is true or false, but its answer is 'maybe'\. Make it True or False"):
        written([replace(kinds["true"], answer="maybe")], ".gift")
    with pytest.raises(QuinductorError, match="1 needs two or more parts"):
        written([replace(kinds["matching"], parts=(Part("Ann", "sang"), Part("Bo")))], ".xml")
