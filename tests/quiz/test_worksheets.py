"""The worksheet, as HTML and as a Word file."""

import re
from dataclasses import replace

import docx
import pytest

from quinductor_core.packs.words import own_words
from quinductor_core.plugins import registry

PASSAGE = "The lamp\n\nAt night\n\nThe keepers lit <it> & slept.\n\n• oil\n• wicks"
both = pytest.mark.parametrize("extension", [".html", ".docx"])


@pytest.fixture
def printed(written, shown):
    """Give a sheet's text, on one line, before its key and from there on."""

    def read(pairs, extension, **more):
        path = written(pairs, extension, **more)
        if extension == ".html":
            body = re.sub(r"</(b|li|span)>", r"\g<0> ", path.read_text("utf-8").partition("<body>")[2])
            halves = [shown(half).text for half in body.split('<section id="key">')]
        else:
            found = docx.Document(path).element.xpath("//w:p")
            [key] = [place for place, one in enumerate(found) if one.xpath(".//w:pageBreakBefore")]
            halves = [" ".join(one.text for one in half) for half in (found[:key], found[key:])]
        return [" ".join(half.split()) for half in halves]

    return read


@both
def test_a_sheet_has_its_parts_in_order_and_the_answers_only_in_the_key(printed, kinds, extension):
    sheet, key = printed(kinds.values(), extension, title="The lamp", passage=PASSAGE)
    wanted = (
        r"The lamp Name ?Date Read the text.* At night The keepers lit <it> & slept\. • oil • wicks Questions Who lit"
    )
    assert re.match(wanted, sheet)
    assert key.startswith("Answer key · The lamp")
    for answer in (kinds["long"].answer, "in the tower Also right: the tower / tower", "1862"):
        assert (answer[:12] in sheet, answer in key) == (False, True)
    assert "Answer the questions." in printed(kinds.values(), extension)[0]


@both
@pytest.mark.parametrize("name", ["matching", "ordering"])
def test_the_key_has_the_letters_that_the_sheet_prints(printed, kinds, extension, name):
    sheet, key = printed([kinds[name]], extension)
    for number, part in enumerate(kinds[name].parts, 1):
        letter = re.search(f"([A-C]) {part.match or part.text}", sheet)[1]
        assert f"{number}–{letter}" in key


@both
@pytest.mark.parametrize("pack", registry().languages(), ids=lambda pack: pack.code)
def test_every_printed_word_is_the_packs(printed, kinds, pack, extension):
    words, english = own_words(pack, "sheet"), own_words(registry().language("en"), "sheet")
    assert words.keys() == english.keys()
    pairs = [replace(pair, language=pack.code) for pair in kinds.values()]
    text = " ".join(printed(pairs, extension, title="1", passage="2."))
    for key in ("name", "date", "read", "choose", "mark", "write_letters", "questions", "key", "also"):
        assert words[key] in text
        assert english[key] == words[key] or english[key] not in text
    assert own_words(pack, "items")["false"] in text


@both
def test_more_options_than_the_pack_has_letters(printed, pair, extension):
    sheet, key = printed([pair("どれ？", "x0", *(f"x{n}" for n in range(1, 10)), language="ja")], extension)
    assert f"{re.search('([A-J]) x0', sheet)[1]}. x0" in key


@both
def test_items_follow_the_text_unless_someone_has_arranged_them(printed, pair, extension):
    first, second, third = (
        replace(pair(f"Q{start}?", "Ann"), answer_start=start, score=score)
        for start, score in [(1, 0.5), (2, 0.9), (3, 0.7)]
    )
    assert re.findall(r"Q(\d)", printed([second, third, first], extension)[0]) == list("123")
    assert re.findall(r"Q(\d)", printed([third, first, second], extension)[0]) == list("312")


def test_word_keeps_the_text(written, pairs):
    document = docx.Document(written(pairs, ".docx"))
    assert [one.text for one in document.paragraphs if one.style.name == "Question"] == [one.question for one in pairs]


def test_word_gets_the_direction_of_each_run(written, pair):
    document = docx.Document(written([pair("ما هو Microsoft Windows 10 اليوم؟", "نظام", language="ar")], ".docx"))
    [question] = [one for one in document.paragraphs if one.style.name == "Question"]
    assert question._p.xpath("w:pPr/w:bidi")
    assert [run.text for run in question.runs if not run.font.rtl] == ["Microsoft Windows 10"]
