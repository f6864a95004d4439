"""What a PDF only draws: exponents, strokes, notes, captions, columns, line numbers, and other directions."""

import io
from pathlib import Path

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from quinductor_core.documents.cleaning import clean
from quinductor_core.documents.formats.pdf.direction import reading_order, with_brackets_facing
from quinductor_core.documents.loading import read_bytes

OPENING = [
    "A cooper opened the yard beside the canal in 1840. His two sons",
    "made barrels there until the firm sold the whole yard to a",
]
ENDING = ["brewer from Ghent. The brewer pulled the sheds down in 1902 and", "built a malt house."]
WHOLE = " ".join(OPENING + ENDING)
JAPANESE = "HeiseiMin-W3"


class Drawn(Canvas):
    def __init__(self):
        super().__init__(file := io.BytesIO())
        self.file = file
        pdfmetrics.registerFont(UnicodeCIDFont(JAPANESE))

    def put(self, x, y, *lines, size=11, font="Helvetica", step=14):
        """Draw lines downwards, and give where the last one ends."""
        self.setFont(font, size)
        for number, line in enumerate(lines):
            self.drawString(x, y - step * number, line)
        return x + self.stringWidth(lines[-1], font, size)

    def picture(self, *box):
        self.drawImage(ImageReader(Image.new("L", (8, 8))), *box)

    def read(self):
        self.save()
        [document] = read_bytes(self.file.getvalue(), "a.pdf")
        return document

    def paragraphs(self, separator=" "):
        return clean(self.read(), separator).text.strip().split("\n")


@pytest.fixture
def page():
    return Drawn()


def flowed(*story):
    SimpleDocTemplate(file := io.BytesIO()).build([Paragraph(one) if isinstance(one, str) else one for one in story])
    [document] = read_bytes(file.getvalue(), "a.pdf")
    return document


def kinds(document):
    return [(block.kind, " ".join(document.text[block.start : block.end].split())) for block in document.blocks]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("It held 10<super>9</super> grains of SiO<sub>2</sub>.", "It held 10⁹ grains of SiO₂."),
        ("It fell in 1931<super>4</super> to 2 × 10<super>-3</super> g.", "It fell in 1931 to 2 × 10⁻³ g."),
        ("It sank.<super>12</super> On the 3<super>rd</super> it rose.", "It sank. On the 3rd it rose."),
        ("<strike>Ann won. </strike>Eva won <strike>10<super>2</super></strike> <u>six</u>.", "Eva won six."),
        ("It is 4 <font face='Symbol'>µ</font>m and 9 <font face='Symbol'>α</font>.", "It is 4 µm and 9 α."),
        ("Eva won.<font color='white'> Ann lost.</font>", "Eva won."),
    ],
)
def test_a_line_keeps_its_meaning(markup, text):
    assert flowed(markup).text == text


def test_white_text_shows_on_a_colour(page):
    page.put(70, 700, "Eva won.")
    page.rect(60, 590, 200, 30, fill=1)
    page.setFillGray(1)
    page.put(70, 600, "Ann lost.")
    assert page.paragraphs() == ["Eva won.", "Ann lost."]


def test_ruled_paper_strikes_nothing_and_a_bar_makes_a_fraction(page):
    left = page.put(70, 700, "Eva added 2")
    page.put(left + 1, 705, "1", "4", size=8, step=9)
    page.line(left + 1, 703, left + 5.5, 703)
    page.put(left + 9, 700, "cups.")
    page.put(70, 600, "Ann stirred.")
    page.line(20, 603, 560, 603)
    assert page.paragraphs() == ["Eva added 2 1/4 cups.", "Ann stirred."]


def test_a_line_to_write_on_is_a_gap(page):
    left = page.put(70, 700, "The canal ends at")
    page.line(left + 3, 699, left + 63, 699)
    page.put(left + 66, 700, "harbour.")
    assert page.read().text == "The canal ends at ____ harbour."


@pytest.mark.parametrize(("step", "x", "size"), [(1, 45, 7), (1, 45, 11), (1, 480, 11), (2, 45, 9)])
@pytest.mark.parametrize("together", [True, False])
def test_line_numbers_are_left_out(page, step, x, size, together):
    for number, line in enumerate(OPENING + ENDING, 1):
        if together and number % step == 0:
            page.put(x, 720 - 20 * number, str(number), size=size)
        page.put(70, 720 - 20 * number, line)
    for number in () if together else range(step, 5, step):
        page.put(x, 720 - 20 * number, str(number), size=size)
    assert page.paragraphs() == [WHOLE]


def test_typed_line_numbers_and_a_lone_fifth_are_left_out(page):
    page.put(70, 700, *(f"{number} {line}" for number, line in enumerate(OPENING + ENDING, 9)))
    page.showPage()
    page.put(70, 600, "The staves came by barge from the forests in the south.", "Oak was the dearest wood.")
    page.put(45, 586, "5")
    assert (
        " ".join(page.paragraphs())
        == f"{WHOLE} The staves came by barge from the forests in the south. Oak was the dearest wood."
    )


def test_a_column_of_years_is_no_line_numbers(page):
    for number, event in enumerate(["the yard opened beside the canal", "the first barrel left the yard", "it burnt"]):
        page.put(70, 700 - 14 * number, str(1840 + number))
        page.put(130, 700 - 14 * number, event)
    document = page.read()
    assert [document.text[slice(*block.cells[0])] for block in document.blocks] == ["1840", "1841", "1842"]


@pytest.mark.parametrize(("first", "size", "mark"), [(True, 9, "1"), (False, 9, "*"), (False, 11, "1.")])
@pytest.mark.parametrize("rest", ["brewer", "Flemish brewer"])
def test_a_sentence_runs_past_a_footnote(page, first, size, mark, rest):
    for part in ["note", "body"] if first else ["body", "note"]:
        if part == "note":
            page.line(70, 100, 160, 100)
            page.put(70, 86, f"{mark} The deed is in the town's archive.", size=size)
        else:
            page.put(70, 140, *OPENING)
    page.showPage()
    page.put(70, 760, ENDING[0].replace("brewer", rest, 1), ENDING[1])
    document = page.read()
    assert kinds(document) == [
        ("note", "The deed is in the town's archive."),
        ("prose", WHOLE.replace("brewer", rest, 1)),
    ]
    assert document.text.split("\f")[1].startswith(rest)


@pytest.mark.parametrize(
    ("caption", "size", "font"),
    [("Figure 2. The yard.", 11, "Helvetica"), ("The yard", 8, "Helvetica"), ("The yard", 11, "Helvetica-Oblique")],
)
def test_a_sentence_runs_past_a_figure(page, caption, size, font):
    page.put(70, 700, *OPENING)
    page.picture(70, 560, 300, 110)
    page.put(70, 545, caption, size=size, font=font)
    page.put(70, 515, *ENDING)
    assert kinds(page.read()) == [("prose", WHOLE), ("caption", caption)]


def test_a_sentence_runs_past_a_box_of_other_prose(page):
    page.put(70, 700, *OPENING)
    page.put(120, 640, "Oak makes the best staves.")
    page.put(70, 590, *ENDING)
    assert page.paragraphs() == [WHOLE, "Oak makes the best staves."]


@pytest.mark.parametrize("across", [True, False])
def test_columns_are_read_one_after_the_other(page, across):
    words = WHOLE.split()
    lines = [" ".join(words[at : at + 6]) for at in range(0, len(words), 6)]
    for number in sorted(range(len(lines)), key=lambda number: number % 4 if across else number):
        page.put(70 + 220 * (number // 4), 700 - 14 * (number % 4), lines[number])
    assert page.paragraphs() == [WHOLE]


@pytest.mark.parametrize("order", ["first", "between", "last"])
def test_a_drop_cap_joins_its_word(page, order):
    steps = [
        lambda: page.put(104, 700, "oopers opened the yard beside the canal in 1840 and"),
        lambda: page.put(104, 686, "made barrels there until the firm sold it to a brewer", "from Ghent."),
    ]
    steps.insert(["first", "between", "last"].index(order), lambda: page.put(70, 672, "C", size=44))
    for step in steps:
        step()
    [paragraph] = page.paragraphs()
    assert paragraph.startswith("Coopers opened the yard beside the canal in 1840 and made")


def test_readings_are_left_out(page):
    page.put(70, 712, "しょくにん", size=5, font=JAPANESE)
    right = page.put(70, 700, "職人は", size=12, font=JAPANESE)
    right = page.put(right + 3, 700, "1840", size=12)
    page.put(right + 3, 700, "年に樽を作った。", size=12, font=JAPANESE)
    page.put(right + 27, 712, "たる", size=6, font=JAPANESE)
    assert page.paragraphs("") == ["職人は1840年に樽を作った。"]


@pytest.mark.skipif(not any(Path("/usr/share/fonts").rglob("ipagp.ttf")), reason="needs the font IPAPGothic")
def test_vertical_text_is_read_downwards_from_the_right(page):
    """The file does not embed its font, and PDFium skips a lone character that it has no shape for."""
    page.put(400, 700, *"職人たちは運河のそばで大", size=12, font=JAPANESE, step=12)
    page.put(380, 700, *"きな樽を作った。", size=12, font=JAPANESE, step=12)
    assert page.paragraphs("") == ["職人たちは運河のそばで大きな樽を作った。"]


@pytest.mark.parametrize(
    ("drawn", "leftward", "read"),
    [
        (".1840 ماع", True, "عام 1840."),
        (".%3.5 وحن", True, "نحو 3.5%."),
        (".Port Said يف )ريبك( ءانيم", True, "ميناء (كبير) في Port Said."),
        ("1902-1840 نيب", True, "بين 1840-1902"),
        ("1840-1902 םינשב", True, "בשנים 1840-1902"),
        ("Say בוט רקוב at 8.", False, "Say בוקר טוב at 8."),
    ],
)
def test_right_to_left_lines_are_put_in_reading_order(drawn, leftward, read):
    assert "".join(with_brackets_facing([drawn[at] for at in reading_order(list(drawn), leftward)])) == read


def test_a_turned_page_is_read_and_a_watermark_is_not(page):
    page.saveState()
    page.rotate(45)
    page.put(300, 0, "DRAFT", size=60)
    page.restoreState()
    page.rotate(90)
    page.put(70, -100, *OPENING, *ENDING)
    assert page.paragraphs() == [WHOLE]


def test_running_heads_go_and_chapters_stay(page):
    for number, name in enumerate(["Staves", "Hoops", "Heads"], 1):
        page.put(70, 760, f"{number + 40}  On {name}", size=9)
        page.put(70, 720, f"Chapter {number}", size=18)
        page.put(70, 690, f"{name} were made in the yard beside the canal.")
        page.showPage()
    assert [text for kind, text in kinds(page.read()) if kind != "prose" or "On" in text] == [
        f"Chapter {n}" for n in "123"
    ]


def test_blocks():
    rows = [[Paragraph("<b>Word</b>"), Paragraph("<b>Meaning</b>")], ["Stave", "a plank"], ["Hoop", "an iron ring"]]
    document = flowed(
        "<font size=18>Barrels</font>",
        Table([[""]]),
        "<b>Parts</b>",
        f"{WHOLE} A <b>bung</b> stops it.",
        Paragraph("Oak is best.", bulletText="•"),
        Table(rows),
        "<font face=Courier>fill(barrel)</font>",
    )
    assert [(block.kind, block.level) for block in document.blocks] == [
        *[("heading", 1), ("heading", 2), ("prose", 0), ("list_item", 1)],
        *[("table", 1), ("table", 0), ("table", 0), ("code", 0)],
    ]
    spans = *document.blocks[2].bold, *document.blocks[6].cells
    assert [document.text[slice(*span)] for span in spans] == ["bung", "Hoop", "an iron ring"]
