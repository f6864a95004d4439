"""The `.quiz` file, the passage in it, and `quinductor export`."""

import io
import json
import sys
from pathlib import Path

import pytest
from reportlab.pdfgen.canvas import Canvas

from quinductor_core import Generator, export, read_documents
from quinductor_core.exporters.quiz_file import read_quiz
from support import ROOT

EXAMPLE = ROOT / "examples" / "lighthouse.txt"
MARKDOWN = """# The Skerry Light

**Margaret** Dunn designed the [stone](stone.md) tower in 1862.[^1] She
brought granite from a quarry near *Oban*.

```py
print(1 < 2)
```

1. Trim the wick.
2. Wind the **clock**.

| Part | Weight |
|---|---|
| Lens | Two tons |
"""
PASSAGE = """The Skerry Light

Margaret Dunn designed the stone tower in 1862. She brought granite from a quarry near Oban.

print(1 < 2)

1. Trim the wick.
2. Wind the clock.

Part | Weight
Lens | Two tons"""


def stored(name="a.quiz"):
    return json.loads(Path(name).read_bytes())


def test_offsets_point_into_the_passage_of_several_documents(cli):
    Path("a.md").write_text(MARKDOWN)
    Path("b.html").write_text("<nav>Home</nav><p>The <b>keepers</b> rescued eleven sailors &amp; a cat in 1903.</p>")
    page = Canvas("c.pdf")
    page.drawString(72, 700, "Oskar Berg rebuilt the old harbour")
    page.drawString(72, 686, "wall in 1911.")
    page.save()
    assert cli("generate", "a.md", "b.html", "c.pdf", "--lang", "en", "--title", "Coast", "-o", "a.quiz").status == 0
    quiz = stored()
    passage, items = quiz.pop("passage"), quiz.pop("items")
    assert quiz == {"format": 1, "title": "Coast", "language": "en", "seed": 0}
    assert passage.split("\n\n* * *\n\n") == [
        PASSAGE,
        "The keepers rescued eleven sailors & a cat in 1903.",
        "Oskar Berg rebuilt the old harbour wall in 1911.",
    ]
    assert {item["source"] for item in items} == {"a.md", "b.html", "c.pdf"}
    assert [passage[item["answer_start"] : item["answer_end"]] for item in items] == [item["answer"] for item in items]
    references = [one for item in items for one in item["references"]]
    assert {(passage[r["start"] : r["end"]], passage[r["referent_start"] : r["referent_end"]]) for r in references} == {
        ("She", "Margaret Dunn")
    }


def test_python_gives_the_same_file_and_a_section_is_its_own_passage(cli):
    Path("a.md").write_text(f"{MARKDOWN}\n# The wreck\n\nA Norwegian ship struck the reef in 1903.\n")
    generator = Generator("en")
    analysed = generator.analyse(next(iter(read_documents("a.md"))))
    export(generator.generate(analysed), "a.quiz", passage=analysed)
    assert stored() == json.loads(cli("generate", "a.md", "--format", "quiz").out)
    section = json.loads(cli("generate", "a.md", "--section", "The wreck", "--lang", "en", "--format", "quiz").out)
    assert section["passage"] == "The wreck\n\nA Norwegian ship struck the reef in 1903."
    assert json.loads(cli("generate", "a.md", "--no-passage", "--format", "quiz").out)["passage"] == ""


def test_parsed_input_has_its_sentences_for_a_passage(cli):
    Path("a.txt").write_text("Ann built the barn in 1900.\nThe keepers rescued eleven sailors.")
    cli("parse", "a.txt", "--lang", "en", "-o", "a.conllu")
    cli("generate", "a.conllu", "--parser", "conllu", "--lang", "en", "-o", "a.quiz")
    passage, items = stored()["passage"], stored()["items"]
    assert passage == Path("a.txt").read_text()
    assert [passage[one["answer_start"] : one["answer_end"]] for one in items] == [one["answer"] for one in items] != []


def test_a_matching_item_is_read_back_as_it_was_made(cli):
    terms = ["Reef: a ridge of rock in the sea.", "Buoy: a float that marks a channel.", "Quay: a place to unload."]
    Path("a.txt").write_text("\n\n".join([*terms, "Pier: a walkway that is built over water."]))
    made = cli("generate", "a.txt", "--lang", "en", "--types", "matching", "--format", "jsonl").out
    Path("a.jsonl").write_text(made, "utf-8")
    assert cli("export", "a.jsonl", "--format", "jsonl").out == made != ""


def test_a_saved_quiz_exports_what_generate_writes(cli):
    making = ["generate", EXAMPLE, "--types", "mixed", "--max", 10, "--choices", 3, "--seed", 5]
    cli(*making, "-o", "a.quiz")
    for name in ("quiz", "gift", "html", "text"):
        assert cli("export", "a.quiz", "--format", name).out == cli(*making, "--format", name).out != ""
    bare = cli("export", "a.quiz", "--format", "html", "--no-passage", "--title", "Week 3").out
    assert ("Week 3" in bare, 'id="passage"' in bare) == (True, False)
    ordered = cli("export", "a.quiz", "--format", "jsonl", "--order", "text").out.splitlines()
    places = [stored()["passage"].index(json.loads(line)["sentence"][:30]) for line in ordered]
    assert places == sorted(places)


def test_the_first_releases_records_export(cli, monkeypatch):
    lines = (ROOT / "tests/compatibility/released/run/questions/part-000000.jsonl").read_bytes()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines)))
    assert cli("export", "-", "-o", "a.quiz")[::2] == (0, "")
    for line, item in zip(lines.splitlines(), stored()["items"], strict=True):
        assert json.loads(line).items() <= item.items()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_records_as_people_type_them(cli, encoding):
    typed = """{"question": "När tändes fyren på ön för första gången?", "answer": 1862, "distractors": "1863"}

    {"type": "truefalse", "language": "sv",
     "question": "Fyren är röd, och där bor många måsar.", "answer": false, "distracters": []}
    {"type": "ordering", "parts": ["first", "second", "third"]}"""
    Path("a.jsonl").write_bytes(typed.replace("\n", "\r\n").encode(encoding))
    result = cli("export", "a.jsonl")
    assert "1. När tändes fyren på ön" in result.out
    assert "2. Sant eller falskt? Fyren är röd" in result.out
    assert "3. Put these steps in the right order.\n   a) " in result.out
    assert "line 3: 'distracters' is ignored. Did you mean 'distractors'?" in result.err


def test_an_edit_leaves_nothing_stale():
    lit = {"question": "Who lit it?", "answer": "Bo", "sentence": "Ann and Bo lit it.", "accepted": ["Ann", "Annie"]}
    sides = [{"text": "Ann", "match": "sang"}, {"text": "Bo", "match": "slept"}]
    items = [lit | {"answer_end": 3}, {"type": "matching", "question": "Match.\n1. Cy", "answer": "Cy", "parts": sides}]
    quiz, page = read_quiz(json.dumps({"passage": "New.\n\nAnn and Bo lit it.", "items": items, "page": {"a": 1}}), "q")
    edited, matching = quiz.pairs
    assert (edited.accepted, edited.answer_start, edited.context, page) == ((), 14, lit["sentence"], {"a": 1})
    assert "no longer 'Ann'" in quiz.notes[0]
    assert (matching.question[:19], matching.answer) == ("Match.\n1. Ann\n2. Bo", "Ann – sang; Bo – slept")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"format": 2, "questions": []}', "Upgrade Quinductor"),
        ('{"format": 1,\n"items": [{"question": "Who?", "answer": "Ann"},]}', "line 2 column"),
        ('{"format": 1, "items": [{"question": "Who?"}]}', "item 1: answer: Field required"),
        ('{"question": "Who?", "answer": "Ann"}\n[1]', "line 2: it should be an object"),
        ('{"items": [{"question": "Who?", "answer": " "}]}', "Question 1 has no answer"),
        ('{"data": []}', "has no 'items'"),
        ("The keepers lit the lamp.", "use `quinductor generate`"),
        pytest.param("[" * 100_000, "not valid JSON", id="deep"),
        ("", "no items"),
    ],
)
def test_a_bad_file_is_named_and_nothing_is_lost(cli, content, message):
    Path("a.quiz").write_text(content)
    Path("a.gift").write_text("earlier")
    result = cli("export", "a.quiz", "-o", "a.gift")
    assert (result.status, message in result.err, Path("a.gift").read_text()) == (1, True, "earlier")


def test_endings_that_are_also_txt_and_a_quiz_that_would_be_overwritten(cli):
    Path("a.quiz").write_text('{"items": [{"question": "Who?", "answer": "Ann"}]}')
    for name, start in [("a.gift.txt", "$CATEGORY: a"), ("a.quizlet.txt", "Who?\tAnn"), ("a.txt", "1. Who?")]:
        assert (cli("export", "a.quiz", "-o", name).status, Path(name).read_text()[: len(start)]) == (0, start)
    assert cli("export", "a.quiz", "-o", "a.quiz").status == 2


def test_generate_says_where_it_gives_less_than_was_asked(cli):
    Path("a.txt").write_text("Margaret Dunn designed the tower in 1862.")
    Path("b.txt").write_text("Hello there!")
    few = cli("generate", "a.txt", "--max", 10).err
    assert ("no more are worth asking" in few, "--types mixed" in few) == (True, True)
    assert "--types" not in cli("generate", "a.txt", "--max", 10, "--types", "mixed").err
    assert cli("generate", "a.txt", "--max", 1).err == ""
    assert "--types mixed" in cli("generate", "b.txt", "--lang", "en").err
    flat = cli("generate", EXAMPLE, "--types", "gap,truefalse", "--format", "squad-lines")
    assert ({json.loads(line)["type"] for line in flat.out.splitlines()}, "stayed out" in flat.err) == ({"gap"}, True)
