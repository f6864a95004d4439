import json
import subprocess
import sys

import pytest

from quinductor_core import Tree
from support import ROOT, conllu

EXAMPLE = ROOT / "examples" / "lighthouse.txt"
FIELDS = {
    "type",
    "worth",
    "accepted",
    "question",
    "answer",
    "sentence",
    "score",
    "language",
    "template",
    "source",
    "answer_start",
    "answer_end",
    "references",
}
DATA = (
    "context,question,answer\n"
    "Nora graduated in 2010.,When did Nora graduate?,in 2010\n"
    "Nora likes tea.,What does Nora like?,coffee\n"
)


def test_jsonl_has_the_contracts_fields_and_max_counts_per_document(cli):
    result = cli("generate", EXAMPLE, EXAMPLE, "--format", "jsonl", "--max", 2)
    records = [json.loads(line) for line in result.out.splitlines()]
    assert (result.status, result.err, len(records)) == (0, "", 4)
    assert records[:2] == records[2:]
    assert set(records[0]) == FIELDS
    assert records[0]["source"] == str(EXAMPLE)


def test_standard_input_with_an_ascii_locale_and_no_torch():
    script = (
        "import sys; from quinductor_core.cli.app import main\ntry: main()\nfinally: assert 'torch' not in sys.modules"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, "generate", "--answer", "1862"],
        input="Zoë Dunn designed the tower in 1862.".encode(),
        capture_output=True,
        env={"PYTHONIOENCODING": "ascii"},
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert "When did Zoë Dunn design the tower?\n   in 1862\n" in done.stdout.decode()


@pytest.mark.parametrize(("text", "reason"), [("", "holds no text"), ("Hello there!", "no sentence gave")])
def test_an_empty_result_says_why(cli, tmp_path, text, reason):
    (tmp_path / "a.txt").write_text(text)
    result = cli("generate", "a.txt")
    assert (result.status, result.out) == (0, "")
    assert reason in result.err


def test_other_files_go_on_after_a_bad_one(cli):
    result = cli("generate", "absent.txt", EXAMPLE)
    assert result.status == 1
    assert "Cannot read absent.txt" in result.err
    assert "?" in result.out


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["."], 1, "is a folder"),
        ([EXAMPLE, "--model", "absent"], 1, "is not a folder"),
        ([EXAMPLE, "--parser-model", "."], 1, "does not hold weights"),
        ([EXAMPLE, "--output", "absent/a.txt"], 1, "Cannot write"),
        ([EXAMPLE, "--method", "papr"], 2, "Did you mean 'paper'"),
        ([EXAMPLE, "--lang", "English"], 2, "Did you mean 'en'"),
        ([EXAMPLE, "--max", "0"], 2, "--max"),
        ([EXAMPLE, "--answer-span", "3-9"], 2, "START:END"),
        ([EXAMPLE, "--answer-span", "3:99999"], 1, "not in the text"),
    ],
)
def test_errors(cli, arguments, status, message):
    result = cli("generate", *arguments)
    assert (result.status, result.out) == (status, "")
    assert message in result.err


def test_output_is_replaced_only_by_a_run_that_ends(cli, tmp_path):
    output = tmp_path / "pairs.jsonl"
    output.write_text("earlier")
    assert cli("generate", "absent.txt", "--output", output).status == 1
    assert cli("generate", output, "--output", output).status == 2
    assert output.read_text() == "earlier"
    assert cli("generate", EXAMPLE, "--max", 1, "--output", output).status == 0
    assert set(json.loads(output.read_text())) == FIELDS


def test_parse_prints_conllu_with_offsets(cli):
    text = EXAMPLE.read_text(encoding="utf-8")
    trees = Tree.from_conllu(cli("parse", EXAMPLE, "--lang", "en").out)
    assert len(trees) == 15
    assert all(text[word.start : word.end] == word.form for tree in trees for word in tree.words)


@pytest.mark.parametrize("method", ["clause", "paper"])
def test_induce_then_generate(cli, tmp_path, method):
    (tmp_path / "data.csv").write_text(DATA)
    (tmp_path / "a.txt").write_text("Oskar retired in 1999.")
    induce = ["induce", "data.csv", "--lang", "en", "--output", "model", "--method", method]
    report = cli(*induce).out
    assert "Used 1 of 2 examples" in report
    assert "1 lost: the answer is not in the context" in report
    assert cli("generate", "a.txt", "--model", "model").out == "1. When did Oskar retire?\n   in 1999\n\n"
    assert "--overwrite" in cli(*induce).err
    assert cli(*induce, "--overwrite").status == 0
    assert "also in an excluded file" in cli(*induce, "--overwrite", "--exclude", "data.csv").err
    assert (tmp_path / "model" / "templates.txt").read_text().startswith("t1 (1): when did ")


def test_induce_leaves_a_folder_of_other_files_alone(cli, tmp_path):
    (tmp_path / "data.csv").write_text(DATA)
    result = cli("induce", "data.csv", "--output", ".", "--overwrite")
    assert (result.status, [path.name for path in tmp_path.iterdir()]) == (1, ["data.csv"])


def test_explain(cli):
    out = cli("explain", "The keepers rescued eleven sailors in 1903, but it would sink later.").out
    for part in [
        "obl 1903",
        "Kind=Year",
        "When did the keepers rescue eleven sailors?  in 1903",
        "fit of the question word",
        "Stopped by: n.",
        "Clause at 'sink' is left out: it is supposed",
    ]:
        assert part in out
    assert "n-grams" in cli("explain", "Oskar retired in 1999.", "--method", "paper").out
    assert "'He' has nothing to refer to" in cli("explain", "He retired in 1999.").out


def test_explain_shows_the_question_that_generate_gives(cli, tmp_path):
    words = "Oxygen/NOUN/2/nsubj/Oxygen feeds/VERB/0/root/feed/Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"
    (tmp_path / "tree.conllu").write_text(conllu(f"{words} fires/NOUN/2/obj/fire +./PUNCT/2/punct"))
    assert "What does oxygen feed?" in cli("generate", "tree.conllu", "--parser=conllu", "--answer=fires").out
    assert "What does oxygen feed?" in cli("explain", "tree.conllu", "--parser=conllu").out


def test_pack_list(cli):
    assert ["en", "English", "builtin", "clause", "(default),", "paper"] in map(
        str.split, cli("pack", "list").out.splitlines()
    )


def test_a_progress_bar_appears_on_a_terminal_once_work_is_long(capfd, monkeypatch):
    from quinductor_core.cli import console

    monkeypatch.setattr(console, "QUIET_SECONDS", -1)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    with console.progress_bar("book.txt") as progress:
        progress(1, 2)
    out, err = capfd.readouterr()
    assert (out, "book.txt" in err) == ("", True)


def test_a_quiz_from_plain_text_imports_nothing_that_it_does_not_use():
    script = "import sys; from quinductor_core.cli.app import main\ntry: main()\nfinally: print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script, "generate", "--types", "mixed", "--choices", "4"],
        input="Zoë Dunn barricaded the tower in 1862.".encode(),
        capture_output=True,
        check=True,
    )
    loaded = set(done.stdout.decode().split())
    assert {"barricade", "quinductor_core.analysis.word_list"} <= loaded
    readers = {f"quinductor_core.documents.formats.{name}" for name in ("html", "office", "pdf")}
    assert not loaded & {"loky", "simplemma", "urllib.request", *readers}
