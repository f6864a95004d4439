"""Word, OpenDocument and RTF files, written here as their programs write them."""

import io

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from quinductor_core import Generator, QuinductorError
from quinductor_core.documents.cleaning import clean
from quinductor_core.documents.loading import read_bytes
from quinductor_core.documents.notation import UNREADABLE


def read(data, name="-"):
    [document] = read_bytes(data, name)
    return document


def outline(document):
    return [(block.kind, block.level, document.text[block.start : block.end]) for block in document.blocks]


def run(text, settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def field(instruction, result=""):
    step = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    return f"{step('begin')}<w:r><w:instrText>{instruction}</w:instrText></w:r>{step('separate')}{result}{step('end')}"


def math(tag, **parts):
    inner = "".join(f"<m:{name}><m:r><m:t>{text}</m:t></m:r></m:{name}>" for name, text in parts.items())
    return f"<m:oMath><m:{tag}>{inner}</m:{tag}></m:oMath>"


def word(*paragraphs):
    file = docx.Document()
    file.styles.add_style("Cut", WD_STYLE_TYPE.CHARACTER).font.double_strike = True
    file.styles.add_style("Cut2", WD_STYLE_TYPE.CHARACTER).base_style = file.styles["Cut"]
    file.styles.add_style("Key", WD_STYLE_TYPE.PARAGRAPH).font.hidden = True
    for paragraph in paragraphs:
        file.element.body.sectPr.addprevious(parse_xml(f"<w:p {nsdecls('w', 'm', 'wp')}>{paragraph}</w:p>"))
    file.save(saved := io.BytesIO())
    return read(saved.getvalue())


UP, DOWN = '<w:vertAlign w:val="superscript"/>', '<w:vertAlign w:val="subscript"/>'


@pytest.mark.parametrize(
    ("paragraphs", "text"),
    [
        ([run("10") + run("1", UP) + run("2", UP) + run(" of CO") + run("2", DOWN)], "10¹² of CO₂"),
        ([run("5") + run("3", '<w:position w:val="8"/>') + run(" in 1931") + run("4", UP)], "5³ in 1931"),
        (
            [run("Ann ", '<w:rStyle w:val="Cut2"/>') + run("Eva", '<w:rStyle w:val="Cut"/><w:dstrike w:val="0"/>')],
            "Eva",
        ),
        (['<w:pPr><w:pStyle w:val="Key"/></w:pPr>' + run("Ann"), run("Eva")], "Eva"),
        ([run("Eva", "<w:rPrChange><w:rPr><w:strike/></w:rPr></w:rPrChange>")], "Eva"),
        (
            ["<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>" + run("Eva ") + f"<w:del>{run('lost')}</w:del>", run("won")],
            "Eva won",
        ),
        (['<w:pPr><w:framePr w:dropCap="drop"/></w:pPr>' + run("E"), run("va won")], "Eva won"),
        (
            [
                run("\uf0b3 4 W", '<w:rFonts w:ascii="Symbol"/>')
                + '<w:r><w:sym w:font="Wingdings" w:char="F0E0"/></w:r>'
            ],
            "≥ 4 Ω→",
        ),
        ([run("1") + math("f", num="1", den="8") + run(" of ") + math("rad", deg="3", e="a+b")], "1 1/8 of ³√(a+b)"),
        ([run("It is ") + math("nary", sub="i", sup="n", e="i")], f"It is {UNREADABLE}"),
        (
            [
                run("Add ")
                + field(r"EQ \f(2,3) \* MERGEFORMAT")
                + field("NOTEREF a", run("7"))
                + field("REF b", run("!"))
            ],
            "Add 2/3!",
        ),
        ([f"<w:r><w:ruby><w:rt>{run('たる')}</w:rt><w:rubyBase>{run('樽')}</w:rubyBase></w:ruby></w:r>"], "樽"),
        ([run("It is ") + "<w:r><w:drawing><wp:inline/></w:drawing></w:r>" + run(" m.")], f"It is {UNREADABLE} m."),
        ([run("It is ") + run("      ", '<w:u w:val="single"/>')], "It is  ____"),
        (
            [
                run("Eva ")
                + f"<w:r><w:pict><w:txbxContent><w:p>{run('Box')}</w:p></w:txbxContent></w:pict></w:r>"
                + run("won")
            ],
            "Eva won\n\nBox",
        ),
    ],
)
def test_word_text(paragraphs, text):
    assert word(*paragraphs).text == text


def test_word_blocks():
    file = docx.Document()
    file.add_heading("Barrels", 2)
    file.add_paragraph("A ").add_run("bung", style="Strong")
    file.add_paragraph("Oak", style="List Bullet 2")
    file.add_paragraph("A barrel", style="Caption")
    table = file.add_table(2, 2, style="Light Shading")
    for cell, text in zip(table._cells, ["Word", "Meaning", "Stave", "a plank"], strict=True):
        cell.text = text
    file.add_table(1, 1).cell(0, 0).text = "In a frame."
    file.save(saved := io.BytesIO())
    document = read(saved.getvalue())
    assert outline(document) == [
        *[("heading", 2, "Barrels"), ("prose", 0, "A bung"), ("list_item", 2, "Oak"), ("caption", 0, "A barrel")],
        *[("table", 1, "Word\tMeaning"), ("table", 0, "Stave\ta plank"), ("prose", 0, "In a frame.")],
    ]
    assert document.text[slice(*document.blocks[1].bold[0])] == "bung"


def test_a_word_footnote_follows_its_paragraph(zipped):
    mark = '<w:r><w:footnoteReference w:customMarkFollows="1" w:id="2"/><w:t>9</w:t></w:r>'
    parts = {
        "word/document.xml": f"<w:document><w:body><w:p>{run('In 1840')}{mark}{run('.')}</w:p></w:body></w:document>",
        "word/_rels/document.xml.rels": '<R><Relationship Id="a" Type="x/footnotes" Target="notes.xml"/></R>',
        "word/notes.xml": f'<w:footnotes><w:footnote w:id="2"><w:p>{run(" A guess.")}</w:p></w:footnote></w:footnotes>',
    }
    assert outline(read(zipped(parts))) == [("prose", 0, "In 1840."), ("note", 0, "A guess.")]


@pytest.fixture
def odt(zipped):
    def style(name, settings, parent=""):
        opening = f'<style:style style:name="{name}" style:family="text" style:parent-style-name="{parent}">'
        return f"{opening}<style:text-properties {settings}/></style:style>"

    def pack(body, **parts):
        fonts = '<o:font-face-decls><style:font-face style:name="S1" svg:font-family="Symbol"/></o:font-face-decls>'
        automatic = style("up", 'style:text-position="33% 58%"') + style("down", 'style:text-position="sub 58%"')
        automatic += (
            style("cut", "", "Cut") + style("key", 'text:display="none"') + style("sign", 'style:font-name="S1"')
        )
        styles = f"{fonts}<o:automatic-styles>{automatic}</o:automatic-styles>"
        named = style("Cut", 'style:text-line-through-style="solid"')
        return zipped(
            {
                "mimetype": "application/vnd.oasis.opendocument.text",
                "styles.xml": f"<o:d><o:styles>{named}</o:styles></o:d>",
                "content.xml": f"<o:d>{styles}<o:body>{body}</o:body></o:d>",
                "Object 1/content.xml": "<math><mfrac><mn>1</mn><mn>8</mn></mfrac></math>",
                **parts,
            }
        )

    return pack


span = '<text:span text:style-name="{}">{}</text:span>'.format


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (f"10{span('up', 9)} of\n   CO{span('down', 2)} in 1931{span('up', 4)}", "10⁹ of CO₂ in 1931"),
        (
            f"{span('cut', 'Ann ')}Eva{span('key', ' lost')}<office:annotation><text:p>No</text:p></office:annotation>",
            "Eva",
        ),
        (f"4<text:s/>{span('sign', 'm')}m", "4 µm"),
        (
            '1<draw:frame anchor-type="as-char"><draw:object xlink:href="./Object 1"/><draw:image/></draw:frame> m',
            "1 1/8 m",
        ),
        ("<text:ruby><text:ruby-base>樽</text:ruby-base><text:ruby-text>たる</text:ruby-text></text:ruby>", "樽"),
        ("Eva <draw:frame><draw:text-box><text:p>Box</text:p></draw:text-box></draw:frame>won", "Eva won\n\nBox"),
        ('<text:hidden-paragraph text:is-hidden="true"/>Ann', ""),
    ],
)
def test_odt_text(odt, content, text):
    assert read(odt(f"<text:p>{content}</text:p>")).text == text


def test_odt_blocks(odt):
    row = "<table:table-row><t:table-cell><text:p>{}</text:p></t:table-cell><t:table-cell><text:p>{}</text:p></t:table-cell></table:table-row>"  # noqa: E501
    note = "<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>A guess.</text:p></text:note-body></text:note>"  # noqa: E501
    body = (
        "<text:tracked-changes><text:deletion><text:p>Gone</text:p></text:deletion></text:tracked-changes>"
        f'<text:h text:outline-level="2">Barrels</text:h><text:p>In 1840{note}.</text:p>'
        "<text:list><text:list-item><text:p>Oak</text:p></text:list-item></text:list>"
        f"<table:table><table:table-header-rows>{row.format('Word', 'Meaning')}</table:table-header-rows>"
        f"{row.format('Stave', 'a plank')}</table:table>"
    )
    assert outline(read(odt(body))) == [
        *[("heading", 2, "Barrels"), ("prose", 0, "In 1840."), ("note", 0, "A guess."), ("list_item", 1, "Oak")],
        *[("table", 1, "Word\tMeaning"), ("table", 0, "Stave\ta plank")],
    ]


def test_word_lists_get_the_numbers_that_word_prints(zipped):
    def design(name, form, start):
        level = f'<w:lvl w:ilvl="0"><w:start w:val="{start}"/><w:numFmt w:val="{form}"/></w:lvl>'
        return f'<w:abstractNum w:abstractNumId="{name}">{level}</w:abstractNum>'

    def used(list_id, name, more=""):
        return f'<w:num w:numId="{list_id}"><w:abstractNumId w:val="{name}"/>{more}</w:num>'

    def item(text, list_id, depth=0):
        settings = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'
        return f"<w:p><w:pPr>{settings}</w:pPr>{run(text)}</w:p>"

    anew = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    lists = design(0, "decimal", 4) + design(1, "bullet", 1) + used(1, 0) + used(2, 1) + used(3, 0) + used(4, 0, anew)
    body = item("Oak", 1) + item("Bark", 1, 1) + item("Elm", 2) + item("Ash", 3) + item("Fir", 4) + item("Yew", 4)
    parts = {
        "word/document.xml": f"<w:document><w:body>{body}</w:body></w:document>",
        "word/_rels/document.xml.rels": '<R><Relationship Id="a" Type="x/numbering" Target="lists.xml"/></R>',
        "word/lists.xml": f"<w:numbering>{lists}</w:numbering>",
    }
    assert read(zipped(parts)).text.split("\n\n") == ["4. Oak", "Bark", "Elm", "5. Ash", "1. Fir", "2. Yew"]


def odt_list(style, *items, settings=""):
    inner = "".join(f"<text:list-item><text:p>{one}</text:p></text:list-item>" for one in items)
    return f'<text:list text:style-name="{style}" {settings}>{inner}</text:list>'


LIST_STYLES = {
    "styles.xml": '<o:d><o:styles><text:list-style style:name="N">'
    '<text:list-level-style-number text:level="1" style:num-format="1"/></text:list-style>'
    '<text:list-style style:name="B"><text:list-level-style-bullet text:level="1"/></text:list-style></o:styles></o:d>'
}


def test_odt_lists_get_the_numbers_that_are_printed(odt):
    body = odt_list("N", "Oak", "Elm") + odt_list("B", "Bark")
    body += odt_list("N", "Ash", settings='text:continue-numbering="true"') + odt_list("N", "Fir")
    assert read(odt(body, **LIST_STYLES)).text.split("\n\n") == ["1. Oak", "2. Elm", "Bark", "3. Ash", "1. Fir"]


def test_steps_that_a_program_numbers_give_an_ordering_item(odt):
    steps = ["Boil the water.", "Add the rice to the pot.", "Stir the rice gently."]
    file = docx.Document()
    for step in steps:
        file.add_paragraph(step, "List Number")
        file.add_paragraph("Take care.", "List Bullet 2")
    file.save(saved := io.BytesIO())
    generator = Generator()
    for data in (saved.getvalue(), odt(odt_list("N", *steps), **LIST_STYLES)):
        [pair] = generator.generate(read(data), types="ordering")
        assert [part.text for part in pair.parts] == steps
    assert generator.generate(read(odt(odt_list("B", *steps), **LIST_STYLES)), types="ordering") == []


def test_a_locked_odt_says_so(odt):
    with pytest.raises(QuinductorError, match="locked with a password"):
        read(odt("", **{"META-INF/manifest.xml": "<m><entry><manifest:encryption-data/></entry></m>"}))


def rtf(body):
    fonts = r"{\fonttbl{\f0\fcharset0 Arial;}{\f1\fcharset2{\*\panose 05}Symbol;}{\f2\fcharset204 Arial;}{\f3\fcharset128 M;}}"  # noqa: E501
    styles = r"{\stylesheet{Normal;}{\s2\b heading 2;}{\*\cs9 Strong;}}"
    return read(
        rf"{{\rtf1\ansi\ansicpg1252\deff0{fonts}{styles}{{\info{{\title No}}}}{{\header No\par}}{body}}}".encode()
    )


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (r"10{\super 9} of CO\sub 2\nosupersub  in 1931{\up6 4}", "10⁹ of CO₂ in 1931"),
        (r"{\strike Ann }\striked1 Bo \striked0 Eva{\v  lost}{\deleted  it\par} won", "Eva won"),
        (r"Zo\'eb {\f2\'c5\'e2\'e0} \u-10179?\u-8704?{\uc2\u27197\'92\'4d}\{", "Zoë Ева 😀樽{"),
        (r"\f3 a" + r"\'92\'4d" * 600, "a" + "樽" * 600),
        (r'4 {\f1 m}m {\field{\*\fldinst SYMBOL 87 \\f "Symbol"}{\fldrslt}}', "4 µm Ω"),
        (r'{\field{\*\fldinst HYPERLINK "a"}{\fldrslt Eva}} won', "Eva won"),
        (r"{\field{\*\fldinst EQ \\* jc2 \\o\\ad(\\s\\up 9(\u12383?),\u27197?)}{\fldrslt}}", "樽"),
        (r"1{\mmath{\*\moMath{\mf{\mnum{\mr\mscr0 1}}{\mden{\mr 8}}}}{\mmathPict{\pict 00}}} m", "1 1/8 m"),
        (r"It is {\object{\*\objclass Equation.3}{\*\objdata 00}{\result{\pict 00}}}.", f"It is {UNREADABLE}."),
        (r"\pard\dropcapli3 E\par\pard va won{\pict\bin2 }}}", "Eva won"),
        (r"Eva {\shp{\*\shpinst{\sp{\sn a}}{\shptxt Box\par}}{\shprslt Box\par}}won", "Eva won\n\nBox"),
        ("Eva\r\n won\\\nAnn lost", "Eva won\n\nAnn lost"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_rtf_text(body, text):
    assert rtf(body).text == text


def test_rtf_blocks():
    document = rtf(
        r"\s2 Barrels\par\pard In 1840{\super\chftn{\footnote\pard\plain{\super\chftn} A guess.}}.\par"
        r"{\listtext\'b7\tab}\pard\ls1 Oak\par\pard\trowd\trhdr\intbl Word\cell Meaning\cell\row"
        r"\trowd\intbl Stave\cell a plank\cell\row\pard"
    )
    assert outline(document) == [
        *[("heading", 2, "Barrels"), ("prose", 0, "In 1840."), ("note", 0, "A guess."), ("list_item", 1, "Oak")],
        *[("table", 1, "Word\tMeaning"), ("table", 0, "Stave\ta plank")],
    ]


@pytest.mark.parametrize(
    ("data", "message"),
    [(rb"{\rtf1 Eva", "cut short"), (b"{\\rtf1" + b"{" * 999, "never close"), (b"Eva", "not an RTF")],
)
def test_a_damaged_rtf_says_so(data, message):
    with pytest.raises(QuinductorError, match=message):
        read(data, "a.rtf")


def test_each_gives_the_clean_texts_questions(sample, odt):
    texts = [sample.heading, *sample.paragraphs]
    sample.check(read(odt("".join(f"<text:p>{text}</text:p>" for text in texts))))
    sample.check(rtf(r"\par ".join(texts).replace("ë", r"\'eb").replace("é", r"\u233e")))


def test_a_book_keeps_its_blocks_and_follows_its_style_sheet(zipped):
    page = '<link href="../a.css"/><h2>{}</h2>\n<p>A <b>bung</b>\n  holds 10<span class="c1">3</span> ml.</p>'.format
    items = '<item id="a" href="t/a.html"/><item id="b" href="t/b.html"/><itemref idref="a"/><itemref idref="b"/>'
    book = {
        "META-INF/container.xml": '<c><rootfile full-path="p.opf"/></c>',
        "p.opf": f"<package>{items}</package>",
        "a.css": "span.c1 { vertical-align: super }",
        **{"t/a.html": page("One"), "t/b.html": page("Two")},
    }
    document = read(zipped(book), "a.epub")
    assert outline(document)[2:] == [("heading", 2, "Two"), ("prose", 0, "A bung holds 10³ ml.")]
    assert document.text[slice(*document.blocks[3].bold[0])] == "bung"
    assert clean(document).text.count("10³") == 2
