"""Each format, as another program reads it."""

import json
import re
import shutil
import subprocess
import time
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from quinductor_core.exporters.exporter import options

GIFT_TO_JSON = "console.log(JSON.stringify(require('gift-pegjs').parse(require('fs').readFileSync(0, 'utf8'))))"
TEXT2QTI_QUIZ = "1. Who?\n... Because.\n*a) one\nb) two\n\n2. What?\n... Because.\n* three\n"


def output(*command, **more):
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True, **more).stdout


def accepted_by_moodle(pattern, typed):
    parts = [re.escape(part.replace(r"\*", "*")) for part in re.split(r"(?<!\\)\*", pattern)]
    return re.fullmatch(".*".join(parts), typed) is not None


def test_gift_pegjs_reads_every_question_as_it_was_written(checkers, written, pairs, shown):
    text = written(pairs, ".gift", title="Light / houses").read_text("utf-8")
    category, *questions = json.loads(output("node", "-e", GIFT_TO_JSON, input=text, cwd=checkers))
    assert (category["type"], category["title"]) == ("Category", "Light // houses")
    for pair, question in zip(pairs, questions, strict=True):
        assert question["type"] == ("MC" if pair.distractors else "Short")
        assert shown(question["stem"]["text"]).text == pair.question
        assert shown((question["globalFeedback"] or {"text": ""})["text"]).text == pair.sentence
        choices = [(one["text"]["text"], one["isCorrect"]) for one in question["choices"]]
        if pair.distractors:
            assert [(shown(a).text, b) for a, b in choices] == [(one, one == pair.answer) for one in options(pair)]
        else:
            [(pattern, _)] = choices
            assert accepted_by_moodle(pattern, pair.answer)


def test_qti_is_valid_by_the_dtd_of_ims(checkers, written, pairs):
    etree = pytest.importorskip("lxml.etree", reason="needs lxml")
    with ZipFile(written(pairs, ".zip")) as archive:
        [name] = [name for name in archive.namelist() if re.search(r"/quiz_\w+\.xml", name)]
        # A DTD knows nothing of namespaces.
        assessment = etree.fromstring(re.sub(rb' xmlns="[^"]*"', b"", archive.read(name), count=1))
    etree.DTD(str(checkers / "ims_qtiasiv1p2p1.dtd")).assertValid(assessment)


def structure(path):
    """Give the path of every element and attribute in a zip, and the values that tell Canvas what they are."""

    def walk(element, above):
        here = f"{above}/{element.tag}"
        yield here
        for name, value in element.attrib.items():
            yield f"{here}@{name}={'' if re.search('ident|href|title', name) else value}"
        if element.tag.endswith("qtimetadatafield") and element[0].text == "question_type":
            yield element[1].text
        for child in element:
            yield from walk(child, here)

    with ZipFile(path) as archive:
        files = [name for name in archive.namelist() if name.endswith(".xml")]
        return {one for name in files for one in walk(ElementTree.fromstring(archive.read(name)), "")}


def test_qti_is_built_as_text2qti_builds_it(checkers, written, pairs, tmp_path):
    (tmp_path / "reference.txt").write_text(TEXT2QTI_QUIZ)
    output(checkers / "python" / "bin" / "text2qti", "reference.txt", env={"HOME": str(tmp_path)})
    ours, theirs = structure(written(pairs, ".zip")), structure(tmp_path / "reference.zip")
    assert ours - theirs == set()
    assert {one for one in theirs if "}item/" in one} - ours == set()


@pytest.fixture
def anki(checkers):
    script = Path(__file__).with_name("read_with_anki.py")
    return lambda *packages: json.loads(output(checkers / "python" / "bin" / "python", script, *packages))


def test_anki_shows_the_text_and_acts_on_none_of_it(anki, written, pairs, shown):
    cards = anki(written(pairs, ".apkg", title="Coast::Lights"))
    for pair, card in zip(pairs, cards, strict=True):
        front = pair.question + "".join(options(pair) if pair.distractors else [])
        assert (card["deck"], card["sounds"]) == ("Coast:Lights", 0)
        assert shown(card["front"]).text == front
        assert shown(card["back"]).text == front + pair.answer + pair.sentence


def test_a_second_import_into_anki_updates_the_notes(anki, written, pair, shown, tmp_path, monkeypatch):
    lamp, reef = pair("What was lit?", "a lamp"), pair("What was struck?", "a reef")
    first = shutil.copy(written([lamp, reef], ".apkg"), tmp_path / "first.apkg")
    later = time.time() + 60
    monkeypatch.setattr(time, "time", lambda: later)
    edited = replace(reef, answer="the reef", distractors=("the wall",))
    cards = anki(first, written([edited, lamp, pair("Who came?", "sailors")], ".apkg"))
    assert sorted(shown(card["fields"][1]).text for card in cards) == ["a lamp", "sailors", "the reef"]


@pytest.mark.parametrize("count", [1, 28])
def test_chromium_prints_the_key_on_pages_of_its_own(written, pairs, count):
    api = pytest.importorskip("playwright.sync_api", reason="needs playwright")
    if not (shutil.which("chromium") and shutil.which("pdftotext")):
        pytest.skip("needs chromium and pdftotext on the PATH")
    with api.sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(offline=True)
        tab.set_content(written(pairs[:count], ".html").read_text("utf-8"))
        questions = tab.locator("#questions li > p").all_inner_texts()
        tab.pdf(path="quiz.pdf", format="A4")
    assert questions == [pair.question for pair in pairs[:count]]
    pages = output("pdftotext", "-layout", "quiz.pdf", "-").split("\f")
    [key] = [number for number, page in enumerate(pages) if "Answer key" in page]
    assert key > 0
    assert pages[key].strip().startswith("Answer key")
