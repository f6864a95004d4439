"""PowerPoint and Excel files, and the choice of pages."""

import datetime
import io
import json
import logging

import openpyxl
import pptx
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font
from pptx.oxml import parse_xml
from reportlab.pdfgen.canvas import Canvas

from quinductor_core import QuinductorError, read_documents
from quinductor_core.documents.formats.pdf import reader
from quinductor_core.documents.loading import read_bytes, stream_outcomes
from quinductor_core.documents.page_ranges import PageRanges
from quinductor_core.errors import TooLargeError, UsageError

FACTS = [
    "Margaret Dunn designed the tower in 1862.",
    "A Norwegian ship struck the reef in 1903.",
    "Engineers installed a lamp in 1958.",
]


def saved(file):
    file.save(stream := io.BytesIO())
    return stream.getvalue()


def slide(show, title, body):
    added = show.slides.add_slide(show.slide_layouts[1])
    added.shapes.title.text, added.placeholders[1].text = title, body
    return added


def test_slides_are_pages_with_their_tables_and_notes():
    show = pptx.Presentation()
    slide(show, "Barrels", "Oak is best\nAsh will do").notes_slide.notes_text_frame.text = "Pine leaks."
    slide(show, "Hidden", "Gone").element.set("show", "0")
    shapes = slide(show, "Words", "").shapes
    for cell, text in zip(
        shapes.add_table(2, 2, 0, 0, 9, 9).table.iter_cells(), ["Word", "Use", "Hoop", "a ring"], strict=True
    ):
        cell.text = text
    shapes.add_group_shape().shapes.add_textbox(0, 0, 9, 9).text = "In a group"
    shapes.add_textbox(-99, 0, 9, 9).text = "Beside the slide"
    [document] = read_bytes(saved(show), "-")
    assert (
        document.text
        == "Barrels\n\nOak is best\n\nAsh will do\n\nPine leaks.\f\fWords\n\nWord\tUse\n\nHoop\ta ring\n\nIn a group"
    )
    kinds = ["heading", "list_item", "list_item", "note", "heading", "table", "table", "prose"]
    assert [block.kind for block in document.blocks] == kinds


def test_a_slides_runs_keep_their_meaning():
    show = pptx.Presentation()
    paragraph = slide(show, "", "").placeholders[1].text_frame.paragraphs[0]
    for text, settings in [("10", {}), ("9", {"baseline": "30000"}), (" no", {"strike": "dblStrike"}), (" of CO", {}),
                           ("2", {"baseline": "-25000"}), (" in ", {}), ("m", None), ("m or ", {})]:  # fmt: skip
        run = paragraph.add_run()
        run.text, run.font.name = text, None if settings is not None else "Symbol"
        run.font._rPr.attrib.update(settings or {})
    part = "<m:{0}><m:r><m:t>{1}</m:t></m:r></m:{0}>".format
    paragraph._p.append(
        parse_xml(f'<m:m xmlns:m="m"><m:oMath><m:f>{part("num", "𝑥")}{part("den", 8)}</m:f></m:oMath></m:m>')
    )
    assert [one.text for one in read_bytes(saved(show), "a.pptx")] == ["10⁹ of CO₂ in µm or x/8"]


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def rows_of(book):
    found = stream_outcomes(io.BytesIO(saved(book)), "-")
    return [str(one) if isinstance(one, QuinductorError) else (one.source, one.text) for one in found]


def test_a_sheet_is_read_as_a_csv_file_is():
    rows = [
        ["Text"],
        [],
        [None, " Doc ID ", "Passage"],
        [None, 7.0, "Ann ran,\nfast.", "a remark"],
        [],
        [None, None, 1.5],
    ]
    rows += [
        [None, datetime.date(2021, 3, 4), "<p>Eva ran.</p>"],
        [None, 8, "Hidden."],
        [None, 9, "=A1"],
        [None, 5, "Bo ran."],
    ]
    book = workbook(One=rows)
    book["One"].row_dimensions[8].hidden, book["One"]["B10"].number_format = True, "000"
    *good, bad, last = rows_of(book)
    assert good == [("-#7", "Ann ran,\nfast."), ("-#6", "1.5"), ("-#2021-03-04", "<p>Eva ran.</p>")]
    assert "row 9 has a formula with no stored result" in bad
    assert last == ("-#005", "Bo ran.")


def test_several_sheets(caplog):
    book = workbook(
        A=[["text"], ["Ann ran."]], Marks=[["name"]], B=[["id", "text"], ["x", "Bo ran."]], Key=[["text"], ["No."]]
    )
    book["Key"].sheet_state = "hidden"
    with caplog.at_level(logging.WARNING):
        assert rows_of(book) == [("-#A!2", "Ann ran."), ("-#B!x", "Bo ran.")]
    assert "the sheet(s) Marks" in caplog.text
    assert "no header with a text column" in rows_of(workbook(Marks=[["name"]]))[0]


def test_a_cells_runs_keep_their_meaning():
    runs = [TextBlock(InlineFont(vertAlign="superscript"), "9"), TextBlock(InlineFont(strike=True), " no"), " at 4 "]
    book = workbook(A=[["text"], [CellRichText("10", *runs, TextBlock(InlineFont(rFont="Symbol"), "W"))], ["Gone."]])
    book["A"]["A3"].font = Font(strike=True)
    assert rows_of(book) == [("-#2", "10⁹ at 4 Ω")]


@pytest.mark.parametrize(
    ("typed", "pages"),
    [("2-4", [2, 3, 4]), ("pp. 2 – 3", [2, 3]), ("5, 1;2..3", [1, 2, 3, 5]), ("4-", [4, 5]), ("-2", [1, 2]),
     ("２〜３", [2, 3]), ("2 to 3", [2, 3]), (3, [3]), (range(2, 4), [2, 3])],
)  # fmt: skip
def test_pages_as_people_type_them(typed, pages):
    assert PageRanges.of(typed).among(5, "a") == pages


@pytest.mark.parametrize("typed", ["", "x", "0-2", "4-2", "1-2-3", "-", [], [-1]])
def test_what_names_no_pages_is_refused(typed):
    with pytest.raises(UsageError):
        PageRanges.of(typed)


def pdf(*pages):
    canvas = Canvas("a.pdf")
    for lines in pages:
        for number, line in enumerate(lines):
            canvas.drawString(70, 700 - 14 * number, line)
        canvas.showPage()
    canvas.save()


@pytest.mark.parametrize("name", ["a.pdf", "a.pptx"])
def test_chosen_pages_keep_their_numbers(cli, name):
    pdf(*([fact] for fact in FACTS))
    show = pptx.Presentation()
    for fact in FACTS:
        slide(show, "The light", fact)
    show.save("a.pptx")
    records = map(
        json.loads, cli("generate", name, "--pages", "1,3", "--lang", "en", "--format", "jsonl").out.splitlines()
    )
    assert {(record["page"], record["sentence"]) for record in records} == {(1, FACTS[0]), (3, FACTS[2])}
    for command in ("parse", "explain"):
        printed = cli(command, name, "--pages", "2", "--lang", "en").out
        assert ("Norwegian" in printed, "Margaret" in printed) == (True, False)
    past = cli("generate", name, "--pages", "2-9")
    assert (past.status, f"{name} has 3 " in past.err) == (1, True)


def test_other_pages_are_not_laid_out_and_half_a_sentence_is_not_asked(sample, monkeypatch):
    pdf(["The keepers bought the"], ["boat in 1900. " + FACTS[0], FACTS[1] + " The board sold the old"], ["lamp."])
    laid_out, sheet_of = [], reader.sheet_of
    monkeypatch.setattr(reader, "sheet_of", lambda page, number: laid_out.append(number) or sheet_of(page, number))
    [document] = read_documents("a.pdf", pages=2)
    assert laid_out == [2]
    assert {pair.sentence for pair in sample.generator.generate(document)} == set(FACTS[:2])


def test_a_format_without_pages_says_so(cli, tmp_path):
    (tmp_path / "a.txt").write_text(FACTS[0])
    result = cli("generate", "a.txt", "--pages", "1")
    assert (result.status, "a.txt has no fixed pages" in result.err) == (1, True)
    assert cli("generate", "a.txt", "--pages", "one").status == 2


@pytest.mark.parametrize("name", ["a.pptx", "a.xlsx"])
def test_a_part_that_unpacks_past_the_limit_is_refused_unread(tmp_path, name):
    slide(show := pptx.Presentation(), "A", "B")
    data = bytearray(saved(show if name == "a.pptx" else workbook(A=[["text"]])))
    entry = data.rindex(b"ppt/slides/slide1.xml" if name == "a.pptx" else b"xl/worksheets/sheet1.xml") - 46
    data[entry + 24 : entry + 28] = (2_000_000_000).to_bytes(4, "little")
    (tmp_path / name).write_bytes(data)
    with pytest.raises(TooLargeError, match="unpacks to more than 100 MB"):
        list(read_documents(name))
