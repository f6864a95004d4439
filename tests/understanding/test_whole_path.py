"""The shipped heads and the English pack, from text to records."""

import json
import shutil

import pytest

from quinductor_core import Generator, multiple_choice

TEXT = "Marta Lindqvist was born in Oban. She founded a school in 1891.\n"


@pytest.fixture(scope="module")
def english():
    return Generator("en")


def test_a_record_lists_its_references(cli, tmp_path):
    (tmp_path / "a.md").write_text(marked := TEXT.replace("Marta Lindqvist", "**Marta Lindqvist**"))
    [record] = map(json.loads, cli("generate", "a.md", "--answer", "in 1891", "--format", "jsonl").out.splitlines())
    [one] = record["references"]
    assert (record["question"], one["name"]) == ("When did Marta Lindqvist found a school?", "Marta Lindqvist")
    assert (marked[one["start"] : one["end"]], marked[one["referent_start"] : one["referent_end"]]) == (
        "She",
        one["name"],
    )


def test_a_given_answer_gets_the_questions_about_its_pronouns_too(english):
    questions = {pair.question for pair in english.generate(TEXT, answer="Marta Lindqvist")}
    assert questions == {"Who was born in Oban?", "Who founded a school in 1891?"}


def test_another_parser_gets_the_same_understanding(english):
    parsed = "".join(tree.to_conllu() for tree in english.parse(TEXT))
    assert "Guess" not in parsed
    own, other = english.generate(TEXT), Generator("en", parser="conllu").generate(parsed)
    assert any(pair.references for pair in own)
    assert [(pair.question, pair.score) for pair in other] == [(pair.question, pair.score) for pair in own]


def test_explain_shows_guesses_referents_and_speakers(cli):
    out = cli("explain", "--lang", "en", f'{TEXT} "The roof leaks," said the mayor.').out
    assert "Guess=Person" in out
    assert "'She' (pronoun) means: Marta Lindqvist. Confidence" in out
    assert "Speaker: mayor. Confidence 0.95" in out


def test_a_grammar_of_format_1_reads_each_sentence_alone(english, tmp_path):
    model = shutil.copytree(english.pack.models["clause"], tmp_path / "model")
    (model / "grammar.toml").write_text(
        (model / "grammar.toml").read_text("utf-8").replace("format = 2", "format = 1"), "utf-8"
    )
    document = Generator("en", model=model).analyse(TEXT)
    assert not any(one.referents or "Guess" in one.tree.to_conllu() for one in document.sentences)


def test_an_answer_from_another_sentence_gets_no_options(english):
    others = " ".join(f"{name} painted a wall." for name in ("Ivan Petrov", "Nora Blake", "Tom Reed", "Ada Moss"))
    pairs = multiple_choice(english, f"{TEXT}\n{others}", min_score=0)
    assert not any(pair.distractors for pair in pairs if pair.answer not in pair.sentence)
    assert any(pair.references for pair in pairs)
