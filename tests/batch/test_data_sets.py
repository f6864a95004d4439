"""SQuAD and Parquet output, and Hugging Face's own library as their reader."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from quinductor_core import Generator, QuinductorError, export, hookimpl, plugins
from quinductor_core.analysis.passages import PASSAGE_CHARACTERS
from quinductor_core.batch import folder
from quinductor_core.datasets.reading import read_examples

GUIDE = """# The Skerry Light

**Margaret** Dunn designed the [stone](stone.md) tower in 1862.[^1] The builders
brought granite from a quarry near *Oban*.

## The wreck 🌊

A Norwegian ship struck the reef in 1903. The keepers rescued eleven sailors.
"""
FIRST = "Margaret Dunn designed the stone tower in 1862. The builders brought granite from a quarry near Oban."


@pytest.fixture(autouse=True)
def _guide():
    Path("docs").mkdir()
    Path("docs/guide.md").write_text(GUIDE, "utf-8")


@pytest.fixture
def flat(cli):
    def run(*arguments):
        result = cli("generate", *arguments, "--lang", "en", "--format", "squad-lines")
        assert result.status == 0, result.err
        return [json.loads(line) for line in result.out.splitlines()]

    return run


@pytest.fixture
def load(monkeypatch, tmp_path):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    datasets = pytest.importorskip("datasets", reason="needs Hugging Face's datasets")
    return lambda *given, **more: datasets.load_dataset(
        *given, cache_dir=str(tmp_path / "cache"), split="train", **more
    )


def exact(record):
    [text], [start] = record["answers"]["text"], record["answers"]["answer_start"]
    return record["context"][start : start + len(text)] == text


def test_offsets_are_exact_in_a_clean_context(flat):
    records = flat("docs")
    assert all(map(exact, records))
    assert {one["context"] for one in records} == {FIRST, GUIDE.splitlines()[-1]}


def test_an_id_outlasts_edits_elsewhere_and_tells_copies_apart(flat):
    def ids(records):
        return {one["question"]: one["id"] for one in records if one["context"] == FIRST}

    before = ids(flat("docs"))
    Path("docs/guide.md").write_text(GUIDE.replace("Light\n", "Light\n\nIt is white.\n"), "utf-8")
    assert before == ids(flat("./docs/guide.md")) != {}
    Path("docs/copy.md").write_text(GUIDE, "utf-8")
    records = flat("docs")
    assert len({one["id"] for one in records}) == len(records)


def test_a_text_without_line_breaks_is_not_copied_into_every_record(flat):
    Path("long.txt").write_text(" ".join(f"Margaret Dunn designed a tower in {1700 + n}." for n in range(120)))
    records = flat("long.txt", "--answer", "1819")
    assert [exact(one) and len(one["context"]) <= PASSAGE_CHARACTERS for one in records] == [True] * len(records) != []


def test_parsed_input_has_its_sentence_for_a_context(cli, flat):
    cli("parse", "docs", "-o", "trees.conllu")
    records = flat("trees.conllu", "--parser", "conllu")
    assert all(map(exact, records))
    assert "The keepers rescued eleven sailors." in {one["context"] for one in records}


def test_json_means_squad(cli, flat):
    assert cli("generate", "docs", "-o", "set.JSON").status == 0
    [article] = json.loads(Path("set.JSON").read_bytes())["data"]
    assert article["paragraphs"][0]["context"] == FIRST
    found = {(one.context, one.question, one.answers, one.answer_start) for one in read_examples(Path("set.JSON"))}
    wanted = [(one["context"], one["question"], *one["answers"].values()) for one in flat("docs")]
    assert found == {(context, question, (text,), start) for context, question, [text], [start] in wanted}


def test_an_edited_pair_is_located_or_refused():
    text = "It rained in 1862. Margaret Dunn designed a tower in 1862."
    [pair] = Generator("en").generate(text, answer=(50, 57), max_questions=1)
    export([replace(pair, answer="1862")], "set", format="squad-lines")
    assert json.loads(Path("set").read_bytes())["answers"] == {"text": ["1862"], "answer_start": [53]}
    with pytest.raises(QuinductorError, match="is not in its sentence"):
        export([replace(pair, answer="long ago")], "set.json")


@pytest.mark.parametrize("name", ["set.ods", "set.DOC", "set.jsonl.gz", "set.pdf", "set.arrow"])
def test_another_binary_ending_is_refused_with_the_formats(cli, name):
    result = cli("generate", "docs", "-o", name)
    assert (result.status, "squad (.json), squad-lines, parquet (.parquet)" in result.err) == (2, True)
    assert not Path(name).exists()


def test_parquet_names_its_extra_before_any_work(cli, monkeypatch):
    monkeypatch.setattr("quinductor_core.installing.find_spec", lambda name: None)
    result = cli("generate", "absent.txt", "-o", "set.parquet")
    assert (result.status, "[parquet]" in result.err, "absent" in result.err) == (1, True, False)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [("mine", ["-o", "set.json"]), ("squad-lines", ["-o", "set.json", "--format", "squad-lines"])],
)
def test_a_plugin_keeps_its_name_and_its_ending(cli, monkeypatch, name, arguments):
    class Mine:
        extensions, media_type = (".json",), "application/json"

        def write(self, quiz, stream):
            stream.write(b"mine")

    fresh = plugins.registry.__wrapped__()
    fresh.add("old", lambda: type("Old", (), {"register_exporters": hookimpl(lambda register: register(name, Mine()))}))
    for module in ("plugins", "exporters.export"):
        monkeypatch.setattr(f"quinductor_core.{module}.registry", lambda: fresh)
    assert cli("generate", "docs", *arguments)[::2] == (0, "")
    assert Path("set.json").read_text() == "mine"


def test_flat_shards_resume_and_keep_their_format(bench, cli):
    run = "generate", "in.jsonl", "--lang", "en", "--format", "squad-lines"
    bench.corpus(12)
    assert bench.run(*run, "-o", "out/", "--jobs", 2).status == 0
    bench.corpus(15)
    assert bench.run(*run, "-o", "out/").status == 0
    assert (len(bench.shards()), bench.joined()) == (2, cli(*run).out)
    other = cli(*run[:4], "-o", "out/")
    assert (other.status, "format was squad-lines" in other.err) == (2, True)


@pytest.mark.parametrize("form", ["jsonl", "squad-lines"])
def test_a_runs_folder_loads(cli, load, monkeypatch, form):
    """Its first shard is empty, the next has no distractors, only the last has a page, and a file has failed."""
    from reportlab.pdfgen.canvas import Canvas

    Path("docs/a.txt").write_text("Hello there!")
    Path("docs/b.txt").write_text("The keeper painted the lamp.")
    Path("docs/c.docx").write_bytes(b"PK damaged")
    page = Canvas("docs/z.pdf")
    page.drawString(72, 700, "Oskar Berg rebuilt the harbour wall in 1911.")
    page.save()
    monkeypatch.setattr(folder, "SHARD_DOCUMENTS", 1)
    cli("generate", "docs", "--lang", "en", "--choices", 3, "--format", form, "-o", "out/")
    assert Path("out/run.json").exists()
    assert Path("out/failures.log").exists()
    written = [
        json.loads(line) for path in sorted(Path("out").glob("*.jsonl")) for line in path.read_bytes().splitlines()
    ]
    assert written[-1]["source"].endswith("z.pdf")
    absent = {"page": None, "parts": None} if form == "jsonl" else {}
    assert load("out").to_list() == [absent | one for one in written]


def test_a_folder_of_every_kind_loads_with_every_field(cli, load, monkeypatch):
    glossary = ["Reef: a ridge of rock in the sea.", "Buoy: a float that marks a channel.", "Quay: a place to unload."]
    Path("docs/terms.txt").write_text("\n\n".join([*glossary, "Pier: a walkway that is built over water."]))
    Path("docs/story.txt").write_text("Margaret Dunn designed the tower in 1862. She brought granite from a quarry.")
    monkeypatch.setattr(folder, "SHARD_DOCUMENTS", 1)
    for name, types in [("pairs/", "matching"), ("all/", "question,gap,truefalse")]:
        assert cli("generate", "docs", "--lang", "en", "--types", types, "-o", name).status == 0
        shards = sorted(Path(name).glob("*.jsonl"))
        written = [json.loads(line) for path in shards for line in path.read_bytes().splitlines()]
        assert any(one.get("parts") or one["references"] for one in written)
        assert load(name).to_list() == [{"page": None, "parts": None} | one for one in written]


def test_parquet_and_single_files_load(cli, flat, load):
    for name in ("set.parquet", "set.json"):
        assert cli("generate", "docs", "-o", name).status == 0
    assert load("parquet", data_files="set.parquet").to_list() == flat("docs")
    assert load("json", data_files="set.json", field="data")[0]["source"].endswith("guide.md")
