import json
import shutil
from importlib.util import find_spec
from math import exp
from pathlib import Path

import pytest

from quinductor_core import Generator
from quinductor_core.evaluation import meteor
from quinductor_core.evaluation.tokens import scoring_text, tokenisation
from quinductor_core.packs.lookup import pack_and_settings
from quinductor_core.parsing.text_parser import TextParser
from quinductor_core.plugins import registry

AS_JSON = ("--meteor", "off", "--format", "json")


def test_counts_follow_the_sentences_through_each_stage(cli, farm):
    result = json.loads(cli("evaluate", *farm, *AS_JSON).out)
    assert result["counts"] == {
        "questions": 8, "lost": {"the answer is not in the context": 1},
        "sentences": 5, "with_candidates": 4, "after_filters": 3, "asked": 2,
    }  # fmt: skip
    assert result["coverage"] == 0.4


def test_skipped_sentences_cost_only_in_the_scores_over_all(cli, farm):
    scores = json.loads(cli("evaluate", *farm, *AS_JSON).out)["scores"]
    # One question is exact and one shares no word; the five nearest references have 4 + 4 + 3 + 4 + 4 words.
    assert [scores[key]["bleu_1"] for key in scores] == pytest.approx([0.5, 0.5, 0.5 * exp(1 - 19 / 8)])
    assert [scores[key]["rouge_l"] for key in scores] == pytest.approx([0.5, 0.5, 0.2])
    assert (scores["asked"]["answer_exact_match"], scores["all"]["answer_f1"]) == (0.5, 0.2)


def test_written_files_give_the_papers_scores_again(cli, farm):
    generated = json.loads(cli("evaluate", *farm, *AS_JSON, "--write-files", "lines").out)
    assert {path.name: path.read_text() for path in Path("lines").iterdir()} == {
        "hypothesis.txt": "who painted the gate\nwho sold two goats\n",
        "reference_1.txt": "who painted the gate\nwhat did bo sell\n",
        "reference_2.txt": "what got a new coat of paint\n\n",
    }
    again = cli("evaluate", "--hypothesis", "lines/hypothesis.txt", *Path("lines").glob("ref*"), *AS_JSON)
    assert json.loads(again.out)["scores"] == {"papers": generated["scores"]["papers"]}


def test_the_signature_changes_with_the_data_and_the_model(cli, farm):
    before = json.loads(cli("evaluate", *farm, *AS_JSON).out)["signature"]
    assert (before["parser"].split()[0], before["tokenisation"]) == ("conllu", "udpipe+lower+nopunct")
    for name in ("farm.jsonl", "model/templates.txt"):
        Path(name).write_text(Path(name).read_text().replace("ho ", "hich "))
    after = json.loads(cli("evaluate", *farm, *AS_JSON).out)["signature"]
    assert {key for key in before if before[key] != after[key]} == {"data", "model"}


def test_text_shows_coverage_scores_and_signature(cli, farm):
    status, out, err = cli("evaluate", *farm, "--meteor", "off")
    rows = [line.split() for line in out.splitlines()]
    assert (status, err) == (0, "")
    assert ["Coverage", "40.0%"] in rows
    assert ["ROUGE-L", "0.5000", "0.5000", "0.2000"] in rows
    assert out.splitlines()[-1].startswith("Signature: language:en|data:farm.jsonl#")


def test_asking_nothing_is_a_result_with_a_reason(cli, farm):
    Path("model/guards.txt").write_text("n.iobj exists -> templates1")
    status, out, err = cli("evaluate", *farm, *AS_JSON)
    scores = json.loads(out)["scores"]
    assert (status, scores["papers"]["bleu_4"], scores["all"]["bleu_4"], scores["all"]["rouge_l"]) == (0, None, 0, 0)
    assert "No sentence got a question" in err


@pytest.mark.parametrize("method", registry().language("en").models)
def test_every_bundled_method_is_scored_on_the_question_that_it_generates(cli, method):
    text = "The harbour library was founded by Mira Holt in 1911."
    best = Generator("en", method=method).generate(text)[0]
    Path("one.jsonl").write_text(json.dumps({"context": text, "question": best.question, "answer": best.answer}))
    scores = json.loads(cli("evaluate", "one.jsonl", "--method", method, *AS_JSON).out)["scores"]["all"]
    assert (scores["rouge_l"], scores["answer_exact_match"]) == pytest.approx((1, 1))


@pytest.mark.parametrize(
    ("text", "tokens"), [("Who's  in\n“Ada's” barn?", "who s in ada s barn"), (" ", ""), ("?", "")]
)
def test_tokens(text, tokens):
    assert scoring_text(text, TextParser(*pack_and_settings("en"))) == tokens


@pytest.mark.parametrize(
    ("code", "text", "tokens", "steps"),
    [
        ("ru", "Где живёт Андре\u0301й Зимо\u0300в?", "где живёт андрей зимов", "udpipe+lower+nopunct+nomarks"),
        ("en", "Who runs the cafe\u0301?", "who runs the café", "udpipe+lower+nopunct"),
    ],
)
def test_only_the_marks_that_a_pack_hides_from_its_parser_are_not_scored(code, text, tokens, steps):
    if code not in [pack.code for pack in registry().languages()]:
        pytest.skip(f"The {code} pack is not installed.")
    text_parser = TextParser(*pack_and_settings(code))
    assert (scoring_text(text, text_parser), tokenisation(text_parser.pack)) == (tokens, steps)


def test_meteor_without_the_extra_is_left_out_unless_it_was_asked_for(cli, farm, monkeypatch):
    monkeypatch.setattr(meteor, "find_spec", lambda name: None)
    status, out, err = cli("evaluate", *farm, "--format", "json")
    assert (status, json.loads(out)["scores"]["papers"]["meteor"]) == (0, None)
    assert "[eval]" in err
    assert cli("evaluate", *farm, "--meteor", "other")[:2] == (1, "")


@pytest.mark.skipif(not (find_spec("pycocoevalcap") and shutil.which("java")), reason="needs the eval extra and Java")
def test_meteor_failures_name_their_cause(cli, farm, monkeypatch):
    status, _, err = cli("evaluate", *farm, "--meteor", "elvish")
    assert (status, "METEOR failed with the language 'elvish'" in err) == (1, True)
    monkeypatch.setenv("PATH", "")
    assert "METEOR needs Java" in cli("evaluate", *farm).err


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--hypothesis", "two.txt", "one.txt"], 1, "one.txt has 1 lines and two.txt has 2"),
        (["--hypothesis", "empty.txt", "one.txt"], 1, "holds no text"),
        (["--hypothesis", "one.txt", "one.txt", "--method", "paper"], 2, "Leave out --method"),
        (["absent.json"], 1, "Cannot read absent.json"),
        (["lost.csv"], 1, "the answer is not in the context (1)"),
        (["lost.csv", "--write-files", "."], 1, "new or empty folder"),
    ],
)
def test_bad_input(cli, arguments, status, message):
    files = {"empty.txt": "", "one.txt": "a\n", "two.txt": "a\nb\n", "lost.csv": "context,question,answer\nA b.,C?,d"}
    for name, text in files.items():
        Path(name).write_text(text)
    result = cli("evaluate", *arguments, "--meteor", "off")
    assert (result.status, result.out) == (status, "")
    assert message in result.err
