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
H5P_VALIDATOR = """
const PackageValidator = require('@lumieducation/h5p-server/build/src/PackageValidator').default;
const {H5PConfig} = require('@lumieducation/h5p-server');
const validator = new PackageValidator(new H5PConfig());
validator.validateExtractedPackage(process.argv[1]).then(console.log, () => console.log(false));
"""
MOODLE_TO_JSON = """
import dataclasses, json, sys
from moodle_xml_parser.parser import parse_file
print(json.dumps(parse_file(sys.argv[1]), default=dataclasses.asdict))
"""
TEXT2QTI_QUIZ = """Text: A passage.

1. Who?\n... Because.\n*a) one\nb) two

2. What?\n... Because.\n* three

3. It is.\n*a) True\nb) False

4. How many?\n= 2.5 +- 0.1

5. Why?\n____
"""


def output(*command, **more):
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True, **more).stdout


def accepted_by_moodle(pattern, typed):
    parts = [re.escape(part.replace(r"\*", "*")) for part in re.split(r"(?<!\\)\*", pattern)]
    return re.fullmatch(".*".join(parts), typed) is not None


@pytest.fixture
def gift(checkers, written):
    def read(pairs, **more):
        text = written(pairs, ".gift", **more).read_text("utf-8")
        return json.loads(output("node", "-e", GIFT_TO_JSON, input=text, cwd=checkers))

    return read


def test_gift_pegjs_reads_every_question_as_it_was_written(gift, pairs, shown):
    passage = "\n\n".join(pair.question for pair in pairs[:13])
    category, text, *questions = gift(pairs, title="Light / houses", passage=passage)
    assert (category["type"], category["title"]) == ("Category", "Light // houses")
    assert (text["type"], shown(text["stem"]["text"]).text) == ("Description", passage.replace("\n", ""))
    assert sum(question["type"] == "Short" for question in questions) >= 7
    for pair, question in zip(pairs, questions, strict=True):
        assert shown(question["stem"]["text"]).text == pair.question
        feedback = shown((question["globalFeedback"] or {"text": ""})["text"]).text
        assert feedback == pair.answer * (question["type"] == "Essay") + pair.sentence
        choices = [(one["text"]["text"], one["isCorrect"]) for one in question.get("choices", [])]
        if pair.distractors:
            assert [(shown(a).text, b) for a, b in choices] == [(one, one == pair.answer) for one in options(pair)]
        elif question["type"] != "Essay":
            assert all(accepted_by_moodle(one, typed) for (one, _), typed in zip(choices, pair.accepted, strict=True))


def test_gift_pegjs_finds_each_kinds_own_type(gift, kinds, shown):
    # It does not know Moodle's ordering type.
    del kinds["ordering"]
    read = dict(zip(kinds, gift(kinds.values())[1:], strict=True))
    types = ["MC", "Short", "Numerical", "Essay", "Short", "MC", "Numerical", "TF", "TF", "Matching", "Short"]
    assert [question["type"] for question in read.values()] == types
    assert (read["true"]["isTrue"], read["false"]["isTrue"], read["number"]["choices"]["number"]) == (True, False, 2.5)
    assert shown(read["gap"]["stem"]["text"]).text.split() == kinds["gap"].question.split()
    assert [one["text"]["text"] for one in read["gap"]["choices"]] == ["the lamp", "lamp"]
    matched = [(one["subquestion"]["text"], one["subanswer"]) for one in read["matching"]["matchPairs"]]
    assert matched == [(part.text, part.match) for part in kinds["matching"].parts]


def test_gift_pegjs_reads_awkward_pairs(gift, awkward, shown):
    wanted = [pair for pair in awkward if pair.type != "ordering"]
    for pair, question in zip(wanted, gift(wanted)[1:], strict=True):
        sides = [(one["subquestion"]["text"], one["subanswer"]) for one in question.get("matchPairs", [])]
        # Unlike Moodle, it leaves its own placeholders in a right side.
        sides = [(a, re.sub(r"&&(\d{3});", lambda found: chr(int(found[1])), b)) for a, b in sides]
        assert [(shown(a).text, shown(b).text) for a, b in sides] == [(one.text, one.match) for one in pair.parts]


@pytest.mark.skipif(not shutil.which("file"), reason="needs the file command, whose library Moodle asks")
@pytest.mark.parametrize("text", ["<table>", r"\begin", "<html>", "<a href=x>", r"\section", "#include <a.h>"])
def test_moodle_takes_a_gift_file_for_plain_text(written, pair, text):
    path = written([pair(text, text, sentence=text)], ".gift", title=text, passage=f"{text}\n\n{text}")
    assert output("file", "--brief", "--mime-type", path).strip() == "text/plain"


def test_moodle_xml_parser_reads_options_and_gaps(checkers, written, kinds):
    path = written(kinds.values(), ".xml", passage="The keepers lit the lamp.")
    read = json.loads(output(checkers / "python" / "bin" / "python", "-c", MOODLE_TO_JSON, path))
    [choice] = read["multichoice"]
    assert {one["answer"]: one["score_fraction"] for one in choice["options"]} == {"Ann": 100, "Bo": 0, "Cy": 0}
    gaps = [gap for question in read["cloze"] for gap in question["gaps"]]
    assert [(gap["sub_type"], {one["answer"]: one["score"] for one in gap["options"]}) for gap in gaps] == [
        ("SHORTANSWER", {"the lamp": 100, "lamp": 100}),
        ("NUMERICAL", {"1862:0": 100}),
    ]


def test_the_h5p_server_takes_the_package(checkers, written, kinds, tmp_path):
    def is_valid():
        return output("node", "-e", H5P_VALIDATOR, tmp_path / "h5p", cwd=checkers).strip() == "true"

    with ZipFile(written(kinds.values(), ".h5p", title="<b>" * 200, passage="A text.")) as archive:
        archive.extractall(tmp_path / "h5p")
    assert is_valid()
    (tmp_path / "h5p" / "h5p.json").write_text("{}")
    assert not is_valid()


def test_qti_is_valid_by_the_dtd_of_ims(checkers, written, pairs, kinds, awkward):
    etree = pytest.importorskip("lxml.etree", reason="needs lxml")
    with ZipFile(written([*pairs, *kinds.values(), *awkward], ".zip", passage="A text.")) as archive:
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


def test_qti_is_built_as_text2qti_builds_it(checkers, written, kinds, tmp_path):
    # It writes no gaps and no matching.
    pairs = [pair for pair in kinds.values() if pair.type != "gap" and not pair.parts]
    (tmp_path / "reference.txt").write_text(TEXT2QTI_QUIZ)
    output(checkers / "python" / "bin" / "text2qti", "reference.txt", env={"HOME": str(tmp_path)})
    ours, theirs = structure(written(pairs, ".zip", passage="A passage.")), structure(tmp_path / "reference.zip")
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
        others = "" if pair.distractors else "Also right: other"
        assert shown(card["back"]).text == front + pair.answer + others + pair.sentence


def test_anki_hides_a_gap_and_each_right_side(anki, written, kinds, awkward, shown):
    gaps = [pair for pair in awkward if pair.type == "gap" and not pair.distractors]
    cards = anki(written([*gaps, kinds["matching"]], ".apkg"))
    for pair, card in zip(gaps, cards, strict=False):
        assert shown(card["front"]).text == pair.question.replace("_____", "[...]")
        assert shown(card["back"]).text.startswith(pair.question.replace("_____", pair.answer))
    fronts = [shown(card["front"]).text for card in cards[len(gaps) :]]
    assert sorted(re.search(r"(\w\w|Ann) – \[", front)[1] for front in fronts) == ["Ann", "Bo", "Cy"]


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


@pytest.mark.skipif(
    not (shutil.which("soffice") and shutil.which("pdftotext")), reason="needs LibreOffice and pdftotext"
)
def test_libreoffice_numbers_the_questions_and_starts_a_page_for_the_key(written, kinds, tmp_path):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    output("soffice", "--headless", profile, "--convert-to", "pdf", written(kinds.values(), ".docx"))
    *questions, key, _ = output("pdftotext", "-layout", "quiz.pdf", "-").split("\f")
    assert re.search(r"12\. +What has a face", "".join(questions))
    assert key.strip().startswith("Answer key")
    assert re.search(r"12\. +clock", key)
