"""Text as people really save it gives the clean text's questions."""

import random
import textwrap
import unicodedata

import pytest

from quinductor_core import Document
from quinductor_core.documents.cleaning import clean
from quinductor_core.documents.rewriting import Rewritten


def wrapped(text, width=50):
    return "\n\n".join(textwrap.fill(paragraph, width) for paragraph in text.split("\n\n"))


def paged(text, joint):
    lines = wrapped(text).splitlines()
    pages = ["\n".join(lines[first : first + 5]) for first in range(0, len(lines), 5)]
    return joint.join(f"Coastal history, part one\n\n{page}\n\nPage {n} of 3\n" for n, page in enumerate(pages, 1))


CHANGES = {
    "double spaces and trailing newlines": lambda text: text.replace(" ", "  ") + "\n\n",
    "no-break spaces": lambda text: text.replace("in 1", "in\xa01").replace("the t", "the\u202ft"),
    "soft hyphens": lambda text: text.replace("granite", "gra\xadnite").replace("sailors", "sail\xad\nors"),
    "control characters": lambda text: (
        text.replace("the tower", "the\x07 tower").replace("reef", "re\u200bef") + "\x1a"
    ),
    "line and paragraph separators": lambda text: wrapped(text).replace("\n\n", "\u2029").replace("\n", "\u2028"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "colour codes": lambda text: text.replace("granite", "\x1b[32mgranite\x1b[0m"),
    "ligatures": lambda text: text.replace("first", "ﬁrst"),
    "hard wraps": wrapped,
    "narrow wraps and CRLF": lambda text: wrapped(text, 30).replace("\n", "\r\n"),
    "wide wraps": lambda text: wrapped(text.replace(".\n\n", ". "), 160),
    "a hyphen in a long line": lambda text: text.replace("following", "follow-\ning"),
    "indented wraps": lambda text: textwrap.indent(wrapped(text), "    "),
    "hyphens at line ends": lambda text: (
        wrapped(text).replace("granite", "gra-\nnite").replace("sailors", "sail-\nors")
    ),
    "a heading with one line break": lambda text: text.replace("\n\n", "\n"),
    "a heading over wrapped lines": lambda text: wrapped(text).replace("\n\n", "\n", 1),
    "an underlined heading": lambda text: wrapped(text).replace("\n\n", "\n================\n", 1),
    "bullets": lambda text: text.replace(". ", ".\n• ").replace("\n\n", "\n\n- "),
    "citation marks": lambda text: text.replace(". ", ".[4] ").replace("granite", "granite [2, 3]"),
    "other citation marks": lambda text: text.replace("2. ", "2.[12][a]").replace("3. ", "3.[citation needed] "),
    "raised note numbers": lambda text: text.replace(". ", ".¹² "),
    "pages": lambda text: paged(text, "\f"),
    "pages without form feeds": lambda text: paged(text, "\n"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_the_questions_are_those_of_the_clean_text(sample, change):
    changed = CHANGES[change](sample.text)
    assert changed != sample.text
    assert {pair.page for pair in sample.check(changed)} == {None}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The wreck\nAnn rowed out.", "The wreck\nAnn rowed out."),
        ("## The wreck of the Anna\nann rowed out.", "The wreck of the Anna\nann rowed out."),
        ("It was a well-\nknown and well-built ship.", "It was a well-known and well-built ship."),
        (
            "They sailed the Anglo-\nSaxon coast in the mid-\n1800s.",
            "They sailed the Anglo-Saxon coast in the mid-1800s.",
        ),
        ("Mereka melihat anak-\nanak di pantai.", "Mereka melihat anak-anak di pantai."),
        ("The keeper wrote [sic] in a[0] and 3 m².", "The keeper wrote [sic] in a[0] and 3 m²."),
        ("రామ్\u200cపూర్ క్\u200dష", "రామ్\u200cపూర్ క్\u200dష"),
        ("\u200fكَتَبَ \ufefb\u200f", "كَتَبَ لا"),
        (unicodedata.normalize("NFD", "한글 が й"), "한글 が й"),
        ("Ann rowed out.\fAnn rowed out.", "Ann rowed out.\nAnn rowed out."),
    ],
)
def test_cleaned_text(text, expected):
    assert clean(Document(text)).text.strip() == expected


def test_lines_of_an_unspaced_language_are_joined_without_a_space():
    text = "灯台の歴史\n岬の灯台は明治の初めに石を積んで建て\nられた。設計した技師の名前はAnna\nDunnである。"
    joined = "灯台の歴史\n岬の灯台は明治の初めに石を積んで建てられた。設計した技師の名前はAnna Dunnである。"
    assert clean(Document(text), separator="").text.strip() == joined


def test_an_answer_is_found_by_its_place_or_spelling_in_the_source(sample):
    text = "Ann  waited.[1] The keepers rescued eleven sail-\nors in 1903."
    span = text.index("eleven"), text.index(" in 1903")
    for answer in (span, "eleven sailors", text[slice(*span)]):
        [pair] = sample.generator.generate(text, answer=answer, max_questions=1)
        assert (pair.answer, (pair.answer_start, pair.answer_end)) == ("eleven sailors", span)


def test_trees_point_into_the_source(sample):
    text = "Intro\r\nZoe\u0308  rescued sail-\r\nors.[1] Owls hunt."
    _, tree, _ = sample.generator.parse(text)
    assert tree.text == text[tree.start :][: len(tree.text)] == "Zoe\u0308  rescued sail-\r\nors."
    assert [text[word.start : word.end] for word in tree.words] == ["Zoe\u0308", "rescued", "sail-\r\nors", "."]
    assert [word.form for word in tree.words] == ["Zoe\u0308", "rescued", "sailors", "."]


@pytest.mark.parametrize("seed", range(20))
def test_a_character_that_no_edit_touches_keeps_its_place(seed):
    chance = random.Random(seed)
    source = "".join(map(chr, range(0x100, 0x140)))
    text = Rewritten(source)
    for _ in range(3):
        cuts = sorted(chance.choices(range(len(text.text) + 1), k=8))
        text = text.edited((*cuts[at : at + 2], "x" * chance.randrange(4)) for at in range(0, 8, 2))
    for at, character in enumerate(text.text):
        if character != "x":
            place = source.index(character)
            assert text.source_span(at, at + 1) == (place, place + 1)
            assert text.own_span(place, place + 1) == (at, at + 1)
