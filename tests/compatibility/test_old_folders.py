"""Models, parser weights and a half-done run that 0.2.0 wrote."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest

from compatibility.earlier import RELEASED, records
from quinductor_core import Generator

RUN = "generate run/corpus.jsonl --lang en --model models/clause --max 1 --choices 3 --seed 5"


def test_the_released_files_are_as_they_were_written():
    digest = hashlib.sha256()
    for name in sorted(path.relative_to(RELEASED).as_posix() for path in RELEASED.rglob("*") if path.is_file()):
        if "__pycache__" not in name and ".ruff_cache" not in name:
            digest.update(name.encode() + (RELEASED / name).read_bytes())
    assert digest.hexdigest()[:16] == "4e8af99210849534"


@pytest.mark.parametrize("method", ["clause", "paper"])
def test_a_model_gives_the_pairs_and_scores_that_it_gave(method):
    generator = Generator(model=RELEASED / "models" / method)
    text = (RELEASED / "text.txt").read_text(encoding="utf-8")
    assert generator.generate(text)
    for record in records((RELEASED / "models" / f"{method}.jsonl").read_text(encoding="utf-8")):
        pairs = generator.generate(text, answer=(record["answer_start"], record["answer_end"]))
        [pair] = [pair for pair in pairs if (pair.question, pair.answer) == (record["question"], record["answer"])]
        assert pair.template == record["template"]
        assert pair.score == pytest.approx(record["score"], abs=0.05)


def test_parser_weights_give_the_tree_that_they_gave(cli):
    Path("text.txt").write_text("owls chased the hen.")
    result = cli("parse", "text.txt", "--lang", "en", "--parser-model", RELEASED / "weights")
    expected = (RELEASED / "weights.conllu").read_text(encoding="utf-8")
    now, before = ([line for line in text.splitlines() if "\t" in line] for text in (result.out, expected))
    assert now == before


@pytest.fixture
def folder(tmp_path):
    for name in ("run", "models"):
        shutil.copytree(RELEASED / name, tmp_path / name)
    return tmp_path / "run" / "questions"


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_killed_run_keeps_what_was_done_and_does_the_rest(cli, folder, jobs):
    before = {path.name: path.read_bytes() for path in folder.iterdir()}
    done = json.loads(before["run.json"])["documents"]
    result = cli(*RUN.split(), "--output", folder, "--jobs", jobs)
    # The status tells of the one record that could not be read before the kill.
    assert result.status == 1
    record = json.loads((folder / "run.json").read_text())
    assert (record["finished"], record["documents"], record["failures"]) == (True, 1060, 1), result.err

    corpus = Path("run/corpus.jsonl")
    corpus.write_text("".join(corpus.read_text().splitlines(keepends=True)[done:]))
    rest = cli(*RUN.split(), "--format", "jsonl").out
    assert len(records(rest)) == 1060 - done
    assert {path.name: path.read_bytes() for path in folder.glob("[!.]*") if path.name != "run.json"} == {
        "part-000000.jsonl": before["part-000000.jsonl"],
        "part-000001.jsonl": before["unfinished.part"] + rest.encode(),
        "failures.log": before["failures.log"],
    }


def test_a_killed_run_still_refuses_other_settings(cli, folder):
    result = cli(*RUN.replace("--seed 5", "--seed 6").split(), "--output", folder)
    assert result.status == 2
    assert "seed" in result.err
