"""The `conllu` parser: annotated documents, and looking sentences up."""

import json
import subprocess
import sys

import pytest

from quinductor_adapters.parsers.lookup import Lookup
from quinductor_core import Generator, Tree
from quinductor_core.parsing.preprocessing import prepare
from support import ROOT, conllu, tree

OWLS = "Owls/NOUN/2/nsubj/owl hunt/VERB/0/root mice/NOUN/2/obj/mouse +./PUNCT/2/punct"
CAFE = "Zoë/PROPN/2/nsubj runs/VERB/0/root +,/PUNCT/2/punct İzmir/PROPN/3/obl ΟΔΟΣ/PROPN/4/flat +./PUNCT/2/punct"


@pytest.fixture
def owls(tmp_path):
    path = tmp_path / "owls.conllu"
    path.write_text(conllu(OWLS), encoding="utf-8")
    return path


def test_parse_piped_into_generate_equals_generate(cli):
    text = ROOT / "examples" / "lighthouse.txt"
    parsed = "".join(one.to_conllu() for one in Generator(method="paper").parse(text.read_text("utf-8")))
    flags = ["--method", "paper", "--format", "jsonl"]
    # Worth reads the paragraphs, which CoNLL-U does not keep.
    apart = {"source": None, "worth": None}

    def piped(trees):
        command = [sys.executable, "-m", "quinductor_core", "generate", "--parser", "conllu", *flags]
        run = subprocess.run(command, input=trees, capture_output=True, encoding="utf-8", check=True)
        return [json.loads(line) | apart for line in run.stdout.splitlines()]

    direct = [json.loads(line) | apart for line in cli("generate", text, *flags).out.splitlines()]
    assert direct
    assert piped(parsed) == direct
    records = piped(cli("parse", text).out)
    assert records
    for record in records:
        answer = text.read_text(encoding="utf-8")[record["answer_start"] : record["answer_end"]]
        assert answer.split() == record["answer"].split()


def test_another_tools_trees_are_normalised():
    document = conllu("Owls/NOUN/2/nsubj hunt/VERB/0/ROOT nights/NOUN/2/obl:tmod sleep/VERB/0/root")
    [read] = Generator("en", parser="conllu").parse("\ufeff\n# a comment\n" + document.replace("\n", "\r\n"))
    assert [(word.head, word.deprel) for word in read.words] == [
        (2, "nsubj"),
        (0, "root"),
        (2, "obl:unmarked"),
        (2, "parataxis"),
    ]


@pytest.mark.parametrize("text", ["Owls hunt mice.", "# Owls\n\nThey hunt mice.", "1 Owls owl NOUN"])
def test_plain_text_is_refused(cli, text_file, text):
    text_file.write_text(text)
    result = cli("generate", text_file, "--parser", "conllu")
    assert (result.status, result.out) == (1, "")
    assert "reads CoNLL-U, and this text is not" in result.err


def test_a_damaged_sentence_is_located(cli, owls):
    owls.write_text(conllu(OWLS) + "1\tOwls\towl\n")
    result = cli("generate", owls, "--parser", "conllu")
    assert result.status == 1
    assert "line 6" in result.err


def test_induction_without_a_file_of_trees_names_the_flag(cli, tmp_path):
    data = tmp_path / "data.jsonl"
    data.write_text(json.dumps({"context": "Owls hunt mice.", "question": "What do owls hunt?", "answer": "mice"}))
    result = cli("induce", data, "--lang", "en", "--parser", "conllu", "--output", "model")
    assert result.status == 2
    assert "--parser-model" in result.err


def test_a_missing_sentence_is_reported_and_the_rest_go_on(cli, owls, text_file):
    text_file.write_text("Owls hunt mice. Bats hunt moths.")
    result = cli("parse", text_file, "--parser", "conllu", "--parser-model", owls)
    assert [len(one.words) for one in Tree.from_conllu(result.out)] == [4, 1]
    assert "no tree for 1 of 2 sentences, such as 'Bats hunt moths.'" in result.err


def test_a_file_that_has_none_of_the_sentences_is_an_error(cli, owls, text_file):
    result = cli("parse", text_file, "--parser", "conllu", "--parser-model", owls)
    assert (result.status, result.out) == (1, "")
    assert f"{owls} has no tree for 1 of 1 sentences" in result.err


def test_lookup_ignores_case_and_spacing():
    found = Lookup([tree(OWLS)]).find("OWLS hunt mice .")
    assert [(word.form, word.lemma, word.start) for word in found.words] == [
        ("OWLS", "owl", 0),
        ("hunt", "hunt", 5),
        ("mice", "mouse", 10),
        (".", ".", 15),
    ]


def test_lookup_prefers_the_sentence_with_the_same_case():
    lookup = Lookup([tree("March/PROPN/0/root"), tree("march/VERB/0/root")])
    assert [lookup.find(text).root.upos for text in ("March", "march", "MARCH")] == ["PROPN", "VERB", "PROPN"]


def test_lookup_tells_a_question_from_a_statement():
    assert Lookup([tree(OWLS)]).find("Owls hunt mice?") is None


@pytest.mark.parametrize(
    ("steps", "heads"),
    [
        (["lowercase"], [2, 0, 2, 3, 4, 2]),
        (["remove_diacritics"], [2, 0, 2, 3, 4, 2]),
        (["remove_punctuation"], [2, 0, 2, 3]),
        (["lowercase", "remove_diacritics", "remove_punctuation"], [2, 0, 2, 3]),
    ],
)
def test_lookup_follows_any_preprocessing(steps, heads):
    stored = tree(CAFE)
    sentence = prepare(stored.text, steps).text
    found = Lookup([stored]).find(sentence)
    assert [word.head for word in found.words] == heads
    assert [word.form for word in found.words if word.upos != "PUNCT"] == sentence.strip(".").replace(",", "").split()
