"""Headings, terms, exercises and sections."""

import pytest

from quinductor_core import Block, Document, QuinductorError, Reader, hookimpl, read_documents
from quinductor_core.datasets.reading import read_examples
from quinductor_core.documents.cleaning import cleaned
from quinductor_core.documents.loading import read_bytes
from quinductor_core.parsing.detection import detect_language
from quinductor_core.plugins import registry

FACT = "Ann rowed out to the wreck in 1903. She brought the sailors back."
LIE = "Oskar sold the harbour in 1999."


def read(text, ending="txt", language="en"):
    if language != "en":
        pytest.importorskip(f"quinductor_{language}")
    [document] = read_bytes(text.encode(), f"a.{ending}")
    return document, cleaned(document, registry().language(language).manifest.conventions)


def outline(text, ending):
    document, clean = read(text, ending)
    return [(one.kind, one.level, document.text[one.start : one.end].strip("`\n")) for one in clean.blocks]


@pytest.mark.parametrize(
    ("ending", "text"),
    [
        ("txt", "Wreck\n=====\n\nAnn rowed.\n\n- a rope\n\n```\nx = 1\n```"),
        ("md", "# Wreck\nAnn rowed.\n* a rope\n\n```\nx = 1\n```"),
        ("html", "<h1>Wreck</h1><p> Ann rowed. <ul><li>a rope</ul><pre><code>x = 1</code></pre>"),
    ],
)
def test_kinds_of_block(ending, text):
    assert outline(text, ending)[:4] == [
        ("heading", 1, "Wreck"),
        ("prose", 0, "Ann rowed."),
        ("list_item", 1, "a rope"),
        ("code", 0, "x = 1"),
    ]
    assert read(text, ending)[1].prose.text.strip() == "Wreck\nAnn rowed.\na rope"


@pytest.mark.parametrize(
    ("ending", "text"),
    [
        ("txt", "Boats\nKeel: the beam along the bottom\nMast: the pole that holds a sail"),
        ("txt", "1. Keel – the beam along the bottom\n2. Mast – the pole that holds a sail"),
        ("txt", "Keel\tthe beam along the bottom\r\nMast\tthe pole that holds a sail\r\n"),
        ("md", f"**Keel:** the beam along the bottom\n\n{FACT}\n\n- **Mast** - the pole that holds a sail"),
        ("md", "|Word|What it means|\n|-|-|\n|Keel|the beam along the bottom|\n|Mast|the pole for a sail|"),
        ("html", "<table><tr><td>Word<td>Meaning<tr><td>Keel<td>the bottom beam<tr><td>Mast<td>the tall pole</table>"),
        ("html", "<dl><dt>Keel<dd>the bottom beam</dl><p>A <dfn>Mast</dfn> is a pole."),
        ("rst", "Keel\n   the bottom beam\n\nMast\n   the tall pole\n"),
    ],
)
def test_terms(ending, text):
    document, clean = read(text, ending)
    assert [document.text[slice(*term)] for block in clean.blocks for term in block.terms] == ["Keel", "Mast"]


@pytest.mark.parametrize(
    "text",
    [
        "Q: Who rowed out?\nA: Ann\nQ: Who ran?\nA: Tom",
        "Questions\n\nQ1. Who rowed out?\nA1. Ann\n\nQuestion 2: Who ran?\nAnswer: Tom",
        "F: Who rowed out? S: Ann\n\nF: Who ran? S: Tom",
    ],
)
def test_a_question_with_its_answer_is_a_term(text):
    _, clean = read(text)
    assert [text[slice(*term)] for block in clean.blocks for term in block.terms] == ["Who rowed out?", "Who ran?"]
    assert "exercise" not in {block.kind for block in clean.blocks}


def test_speakers_and_a_lone_label_are_no_terms():
    _, clean = read(f"Ann: I rowed out.\nTom: I ran home.\nAnn: So I heard.\n\n{FACT}\n\nNote: it was cold.")
    assert not any(block.terms for block in clean.blocks)


EXERCISES = [
    f"True or false?\n\n{LIE[:-1]}\n\n{LIE[:-1]}",
    f"True or false?\n\n{LIE}\n\n{LIE}",
    f"Exercises\n\n1. {LIE}\n2. {LIE}",
    f"Task 2: Read and decide.\n\n- {LIE}\n- {LIE}",
    f"Decide whether these statements are true or false.\na) {LIE}\nb) {LIE}",
    f"Find the three mistakes in this text.\n\n{LIE} {LIE} {LIE}",
    f"{LIE} T / F\n\n{LIE} (True/False)",
    f"1. {LIE} ____\n2. {LIE}\n\nNow try these.\n\n3. {LIE}",
    "Oskar sold the ........ in 1999. Oskar bought a boat.",
    f"1. What happened?\nA. {LIE}\nB. {LIE}\nC. {LIE}",
    f"1. Who rowed?\n2. {LIE} Why?\n3. {LIE} Explain.",
    "1. Oskar (sold / bought) the harbour.\n2. Oskar (hid / ran) in 1999.",
]


@pytest.mark.parametrize("exercise", EXERCISES)
@pytest.mark.parametrize("ending", ["txt", "md"])
def test_exercises_are_not_read(exercise, ending):
    text = read(f"{FACT}\n\n{exercise}\n\n# The return\n\nTom ran home.", ending)[1].prose.text
    assert "Oskar" not in text
    assert FACT in text
    assert "Tom ran home." in text


@pytest.mark.parametrize(
    ("language", "ending", "exercise"),
    [
        ("en", "html", f"<h2>Quiz</h2><ol><li>{LIE}</ol>"),
        ("en", "html", f"<p><label><input type=radio> {LIE}</label><p>Oskar sold <input> in 1999."),
        ("en", "html", f"<table><tr><th>Statement<th>True<th>False<tr><td>{LIE}<td>☐<td>☐</table>"),
        ("en", "html", f"<table><tr><th>Statement<th>True or false?<tr><td>{LIE}<td></table>"),
        ("de", "txt", "Richtig oder falsch?\n\n1. Oskar verkaufte den Hafen.\n2. Oskar kaufte ein Boot."),
        ("sv", "txt", "Rätta felen i meningarna.\n\nOskar sålde hamnen."),
        ("fr", "txt", "Vrai ou faux : Oskar a vendu le port."),
        ("ru", "txt", "Задание 1\n\nа) Oskar продал гавань.\nб) Oskar купил лодку."),
        ("ja", "txt", "次の文の誤りを直しなさい。\n\nOskarは港を売った。\n\nOskarは（　）を買った。"),
    ],
)
def test_exercises_in_other_forms_and_languages(language, ending, exercise):
    text = read(f"{FACT}\n\n{exercise}", ending, language)[1].prose.text
    assert FACT in text
    assert "Oskar" not in text


@pytest.mark.parametrize(
    "text",
    [
        f"Exercise\n\n{LIE}",
        f"Why did the port fail?\n\n- {LIE}\n- The reef grew.",
        f"– Who sold it?\n– {LIE}\n– Why?",
        f"A statement is either true or false. {LIE}",
        f"1. {LIE}\n2. The reef grew.\n3. The ships left.\n4. What next?",
        f"Exercise 1: Read the text.\n\n{LIE} The reef grew. The ships left.\n\n1. Who sold it?",
        f"Mr B____ waited..... {LIE}",
    ],
)
def test_what_only_resembles_an_exercise(text):
    assert LIE in read(text)[1].prose.text


def test_a_number_that_a_wrap_brings_to_a_line_s_start():
    text = "The keepers counted the sailors, and the sum came to\n11. Tom ran home."
    assert read(text)[1].prose.text.strip() == text.replace("\n", " ")


@pytest.mark.parametrize("joint", ["\n\n", "\n", "\n\f"])
def test_chapters_are_no_page_numbers(joint):
    body = f"{FACT}\n{FACT.replace('Ann', 'Eva')}\nThey brought these things with them: ropes, lamps, tar and oars"
    text = joint.join(f"Lesson {number}\n{body.replace('19', f'1{number}')}" for number in (1, 2, 3))
    assert [title for title in read(text)[1].titles.values() if "Lesson" in title] == [f"Lesson {n}" for n in (1, 2, 3)]
    assert "Page" not in read(text.replace("Lesson", "Page"))[1].prose.text


def test_a_list_of_names_does_not_decide_the_language():
    assert detect_language("Väinö Hyvärinen\nPäivi Jääskelä\nYrjö Kärkkäinen, viulu\n" * 9 + FACT) == "en"


def test_a_plugin_s_blocks(sample):
    text = f"{LIE}\n{sample.paragraphs[0]}\n{LIE}"
    blocks = (Block("prose", len(LIE), len(text) - len(LIE)), Block("exercise", len(text) - len(LIE), len(text)))
    assert sample.generator.analyse(Document(text, blocks=blocks)).text.strip() == sample.paragraphs[0]


def test_the_analysed_document_gives_a_sentence_s_place(sample):
    document, _ = read(f"# Coast\n## Port\n{LIE}\n## The *wreck*\n- {FACT.replace('Ann', '**Ann**')}", "md")
    analysed = sample.generator.analyse(document)
    offset = analysed.offset_of(analysed.sentences[-1])
    assert analysed.headings_at(offset) == ["Coast", "The wreck"]
    places = {(pair.title, pair.heading, pair.context) for pair in sample.generator.generate(analysed)}
    assert places == {("Coast", "Port", LIE), ("Coast", "The wreck", FACT)}
    assert [document.text[slice(*span)] for span in analysed.block_at(offset).bold] == ["Ann"]


BOOKS = {
    "a.md": f"# 1. Port\n{LIE}\n# 2. The wreck\n## Dawn\n{FACT}\n# 3. After\n{LIE}",
    "a.html": f"<h2>Port</h2>{LIE}<h2>The <b>wreck</b></h2><h3>Dawn</h3>{FACT}<h2>After</h2>{LIE}",
    "a.txt": f"Chapter 1: Port\n\n{LIE}\n\nChapter 2: The wreck\n\nDawn\n\n{FACT}\n\nChapter 3: After\n\n{LIE}",
}


@pytest.mark.parametrize("name", BOOKS)
def test_a_section(sample, tmp_path, name):
    (tmp_path / name).write_text(BOOKS[name])
    (tmp_path / "other.txt").write_text(LIE)
    [document] = read_documents(tmp_path, section="the WRECK")
    pairs = sample.generator.generate(document)
    assert pairs
    assert all(
        pair.sentence in FACT and BOOKS[name][pair.answer_start : pair.answer_end] == pair.answer for pair in pairs
    )
    with pytest.raises(QuinductorError, match=r"no section 'Storm'. The headings are:\n.*Port\n.*wreck\n  Dawn"):
        list(read_documents(tmp_path / name, section="Storm"))


@pytest.mark.parametrize("command", ["generate", "parse", "explain"])
def test_a_section_on_the_command_line(cli, tmp_path, command):
    (tmp_path / "a.txt").write_text(BOOKS["a.txt"])
    shown = cli(command, "a.txt", "--lang", "en", "--section", "Chapter 2").out
    assert ("Ann" in shown, "Oskar" in shown) == (True, False)
    assert "Chapter 3: After" in cli(command, "a.txt", "--lang", "en", "--section", "Chapter 4").err


@pytest.mark.parametrize(("name", "ending"), [("films", ".srt"), ("rst", ".rst"), ("mine", ".ipynb")])
def test_a_plugin_keeps_a_format_that_core_has_learnt(monkeypatch, caplog, name, ending):
    class Own(Reader):
        extensions = (ending,)

        def read(self, stream, source):
            yield Document("own", source)

    class Plugin:
        @hookimpl
        def register_readers(self, register):
            register(name, Own())

    fresh = registry.__wrapped__()
    fresh.add("own", Plugin)
    monkeypatch.setattr("quinductor_core.documents.loading.registry", lambda: fresh)
    assert [one.text for one in read_bytes(b"Ann rowed.", f"a{ending}")] == ["own"]
    assert not caplog.text


@pytest.mark.parametrize(("start", "expected"), [("n/a", None), ("", None), ("1.5", None), ("4.0", 4), (" 4", 4)])
def test_an_answer_s_start_that_is_no_whole_number_is_ignored(tmp_path, start, expected):
    (tmp_path / "a.csv").write_text(f"context,question,answer,answer_start\nAnn rowed.,What did Ann do?,rowed,{start}")
    assert read_examples(tmp_path / "a.csv")[0].answer_start == expected
