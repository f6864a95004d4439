import io
import json
import zlib

import pytest
from PIL import Image
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate

from quinductor_core import QuinductorError
from quinductor_core.documents.loading import read_bytes


def typeset(sample, size):
    def margins(canvas, document):
        canvas.setFont("Helvetica", 8)
        canvas.drawString(30, size[1] - 25, "Coastal history")
        canvas.drawString(30, 15, f"Page {document.page}")

    styles, file = getSampleStyleSheet(), io.BytesIO()
    texts = [text.replace("1903.", "1903.<super>4</super>") for text in sample.paragraphs]
    story = [Paragraph(sample.heading, styles["Heading1"]), *(Paragraph(text, styles["BodyText"]) for text in texts)]
    layout = SimpleDocTemplate(file, pagesize=size, leftMargin=20, rightMargin=20, topMargin=40, bottomMargin=40)
    layout.build(story, onFirstPage=margins, onLaterPages=margins)
    return file.getvalue()


def drawn(*pages, **options):
    """Draw each page's lines, or a picture for None."""
    canvas = Canvas(file := io.BytesIO(), **options)
    for lines in pages:
        if lines is None:
            canvas.drawImage(ImageReader(Image.new("L", (8, 8))), 0, 0, 500, 800)
        for number, line in enumerate(lines or ()):
            canvas.drawString(70, 700 - 14 * number, line)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


@pytest.mark.parametrize(("size", "pages"), [((842, 595), 1), ((220, 160), 3)])
def test_a_pdf_gives_the_clean_texts_questions_with_their_pages(sample, size, pages):
    [document] = read_bytes(typeset(sample, size), "-")
    pairs = sample.check(document)
    assert max(pair.page for pair in pairs) == pages
    for pair in pairs:
        assert pair.answer.split()[0] in document.text.split("\f")[pair.page - 1]


def test_a_sentence_runs_over_a_hyphen_and_a_page(cli, tmp_path):
    pages = [], ["In 1903 the keepers of the light res-", "cued", "2"], ["eleven sailors.", "3"]
    (tmp_path / "a.pdf").write_bytes(drawn(*pages))
    asking = ["generate", "a.pdf", "--answer", "eleven sailors", "--max", 1]
    record = json.loads(cli(*asking, "--format", "jsonl").out)
    assert (record["sentence"], record["page"]) == ("In 1903 the keepers of the light rescued eleven sailors.", 3)
    assert "   eleven sailors (page 3)\n" in cli(*asking).out


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (drawn(None, None), "is scanned.*OCR"),
        (drawn([]), "is blank"),
        (drawn(["Owls hunt mice."], encrypt="secret"), "locked with a password"),
        (drawn(["Owls hunt mice."])[:300], "damaged"),
        (b"", "damaged"),
    ],
    ids=["scanned", "blank", "locked", "cut short", "empty"],
)
def test_a_pdf_that_cannot_be_read_says_why(data, message):
    with pytest.raises(QuinductorError, match=f"a.pdf .*{message}"):
        list(read_bytes(data, "a.pdf"))


@pytest.mark.parametrize(
    ("operators", "text"),
    [
        ("(Many owl) Tj 3 Tc (sh) Tj 0 Tc 66.3 0 Td (unt mice.) Tj", "Many owls hunt mice."),
        (r"[(It\264s M) -110 (\250) 443 (oller.)] TJ", "It´s Mo\u0308ller."),
    ],
    ids=["a space made by spacing letters", "an accent drawn over its letter"],
)
def test_what_is_only_drawn_is_written_out(operators, text):
    canvas = Canvas(file := io.BytesIO())
    canvas.addLiteral(f"BT /F1 12 Tf 70 700 Td {operators} ET")
    canvas.save()
    assert [document.text for document in read_bytes(file.getvalue(), "a.pdf")] == [text]


def test_scanned_pages_among_others_are_counted(caplog):
    [document] = read_bytes(drawn(["Owls hunt mice."], None), "a.pdf")
    assert document.text == "Owls hunt mice.\f"
    assert "only a picture on 1 of its 2 pages" in caplog.text


def scanned(*stamp, invisible=False):
    canvas = Canvas(file := io.BytesIO())
    canvas.drawImage(ImageReader(Image.new("L", (8, 8))), 0, 60, 595, 780)
    for y, size, line in stamp:
        text = canvas.beginText(70, y)
        text.setFont("Helvetica", size)
        text.setTextRenderMode(3 if invisible else 0)
        text.textLine(line)
        canvas.drawText(text)
    canvas.save()
    return file.getvalue()


def test_a_scan_with_a_stamp_is_a_scan():
    stamp = (40, 10, "A volunteer scanned this page in 2020."), (28, 10, "Ask before you copy it."), (820, 8, "Box 4")
    with pytest.raises(QuinductorError, match=r"is scanned.*OCRmyPDF"):
        list(read_bytes(scanned(*stamp), "a.pdf"))


@pytest.mark.parametrize(("y", "size", "invisible"), [(400, 11, True), (70, 20, False)], ids=["OCR", "a picture book"])
def test_text_on_a_picture_is_read(y, size, invisible):
    [document] = read_bytes(scanned((y, size, "Owls hunt mice."), invisible=invisible), "a.pdf")
    assert document.text == "Owls hunt mice."


def test_a_page_that_unpacks_past_the_limit_is_refused():
    packer = zlib.compressobj()
    packed = packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)
    stream = packed + packed[2:] * 600
    with pytest.raises(QuinductorError, match="unpacks to more than 400 MB"):
        list(read_bytes(b"%PDF-1.4\n1 0 obj\n<</Filter/FlateDecode>>stream\n" + stream + b"\nendstream", "a.pdf"))
