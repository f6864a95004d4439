"""Markdown, HTML, Word and EPUB."""

import io
import pickle

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from quinductor_core import QuinductorError
from quinductor_core.documents.cleaning import clean
from quinductor_core.documents.loading import read_bytes

CONTAINER = '<container xmlns="urn:c"><rootfiles><rootfile full-path="book/content.opf"/></rootfiles></container>'
PACKAGE = """<package xmlns="urn:p"><manifest>
<item id="b" href="a%20end.xhtml" media-type="application/xhtml+xml"/>
<item id="a" href="text/../z.xhtml" media-type="application/xhtml+xml"/>
<item id="n" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>
</manifest><spine><itemref idref="n"/><itemref idref="a"/><itemref idref="b"/></spine></package>"""
DECOY = "Oskar Lind sold the harbour in 1999."


def read(content, name):
    [document] = read_bytes(content.encode() if isinstance(content, str) else content, name)
    return document


def prose(content, name):
    return clean(read(content, name)).text.strip()


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_markdown(sample, ending):
    first, second = sample.paragraphs
    first = first.replace("Margaret Dunn", "**Margaret Dunn**").replace("granite", "[granite](a_(from).md 'from')")
    second = second.replace("reef ", "`reef`\n> ").replace("1903.", "1903.[^note]").replace("é", "&eacute;")
    text = f"---\ntitle: {DECOY}\n---\n# {sample.heading}\n- {first}\n\n```\n{DECOY}\n```\n\n"
    text += f"> {second} ![{DECOY}](a.png)\n"
    document = read(text.replace("\n", ending), "a.md")
    assert document.text == text.replace("\n", ending)
    sample.check(document)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("| Ann rowed. | Tom ran. |\n|---|---|\n| a | a |", "Ann rowed.\nTom ran.\na\na"),
        ("**The wreck**\nAnn rowed out to the wreck at dawn.", "The wreck\nAnn rowed out to the wreck at dawn."),
        (
            "2 \\* 3 is <b>six</b>, see <https://a.org> or [this][b].\n\n[b]: c",
            "2 * 3 is six, see https://a.org or this.",
        ),
        ("Ann\0 rowed.", "Ann rowed."),
        ("<div>\nAnn &amp; Tom rowed.\n</div>\n\n<!-- a note -->", "Ann & Tom rowed."),
    ],
)
def test_markdown_prose(text, expected):
    assert prose(text, "a.md") == expected


@pytest.mark.parametrize("name", ["a.html", "-"])
def test_html(sample, name):
    first, second = sample.paragraphs
    first = first.replace("Dunn designed", "<em>Dunn</em>\n  designed").replace(" near ", "\r\nnear\r\n")
    second = second.replace("ë", "&euml;").replace("1903.", "1903.<sup><a href='#n'>7</a></sup><!-- x -->")
    page = (
        f"<!DOCTYPE html><title>{DECOY}</title><script>a < '{DECOY}'</script><header>{DECOY}</header>"
        f"<nav><p>{DECOY}</nav><h1>{sample.heading}</h1><p hidden>{DECOY}<p>{first}<ul><li>{second}</ul>"
        f"<div class='footer'>{DECOY}</div>"
    )
    document = read(page, name)
    assert document.text == page
    sample.check(pickle.loads(pickle.dumps(document)))


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        (f"<p>{DECOY}<main><header><h1>Wreck</h1></header>Ann rowed.</main>", "Wreck\nAnn rowed."),
        ("<table><tr><td>Ann<td>Tom</table>AT&T <ruby>灯<rt>とう</rt></ruby> 1 < 2", "Ann\nTom\nAT&T 灯 1 < 2"),
        ("<meta charset=windows-1250><p>Łódź".encode("cp1250"), "Łódź"),
        ("<meta charset=iso-8859-1><p>“café”".encode("cp1252"), "“café”"),
        ("<meta charset=base64><p>café", "café"),
    ],
)
def test_html_prose(page, expected):
    assert prose(page, "a.html") == expected


@pytest.mark.parametrize("name", ["a.docx", "-"])
def test_word(sample, name):
    first, second = sample.paragraphs
    word = docx.Document()
    word.sections[0].header.paragraphs[0].text = DECOY
    word.add_heading(sample.heading)
    paragraph = word.add_paragraph(first[:12], style="List Bullet")
    for change in (f"<w:del {nsdecls('w')}><w:r><w:t>{DECOY}</w:t></w:r></w:del>",
                   f"<w:ins {nsdecls('w')}><w:r><w:t>{first[12:]}</w:t></w:r></w:ins>"):  # fmt: skip
        paragraph._p.append(parse_xml(change))
    paragraph.add_run("3").font.superscript = True
    paragraph.add_run(DECOY).font.hidden = True
    word.add_table(1, 2).cell(0, 1).text = second
    word.save(saved := io.BytesIO())
    document = read(saved.getvalue(), name)
    assert document.text == sample.text.strip()
    sample.check(document)


@pytest.fixture
def book(sample):
    first, second = sample.paragraphs
    page = '<?xml version="1.0"?><html xmlns="urn:h"><head><title/></head><body>\n{}\n</body></html>'.format
    return {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": CONTAINER,
        "book/content.opf": PACKAGE,
        "book/nav.xhtml": page(DECOY),
        "book/a end.xhtml": page(f"<p>{second}</p><aside epub:type='footnote'>{DECOY}</aside>"),
        "book/z.xhtml": page(f"<h1>{sample.heading}</h1>\n<p>{first.replace(' Oban', chr(10) + '  Oban')}</p>"),
    }


@pytest.mark.parametrize("name", ["a.epub", "-"])
def test_epub(sample, book, zipped, name):
    document = read(zipped(book), name)
    assert document.text == sample.text.strip()
    sample.check(document)


def test_a_locked_or_damaged_book(book, zipped):
    lock = '<encryption xmlns="urn:e"><CipherReference URI="book/z.xhtml"/></encryption>'
    with pytest.raises(QuinductorError, match="locked with DRM"):
        read(zipped(book | {"META-INF/encryption.xml": lock}), "a.epub")
    with pytest.raises(QuinductorError, match="damaged, or is not an EPUB"):
        read(zipped(book | {"book/content.opf": PACKAGE[:50]}), "a.epub")
