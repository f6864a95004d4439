"""What every parser must do, on the real library. A parser whose library is absent is skipped."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import pytest

from quinductor_core import Generator
from quinductor_core.config import Settings
from quinductor_core.parsing.text_parser import TextParser
from quinductor_core.plugins import registry
from quinductor_core.trees.tree import source_text

PLAIN = "The keeper painted the lamp yesterday."
SPELT = "The sailor doesn't clean the boat."
UNSPELT = "The baker is gonna mend the gate."
QUESTION = "Who painted the lamp yesterday?"
AWKWARD = {
    "astral": "The 😀 keeper painted 𝔘𝔫𝔦 the 𠮷 lamp 👩‍👩‍👧 yesterday.",
    "only astral": "😀",
    "compatibility forms": "The ﬁrst ½ cost ㈱ … ™ ｆｉｖｅ ´ m².",
    "other scripts": "Маяк 灯台 منارة 등대 దీపం stood there.",
    "markup": "<s> <UNK> <PAD> _ # 1-2 | </s> ▁ \ufffd",
    "only punctuation": "?!",
    "one letter": "a",
    "two sentences": f"{PLAIN} {SPELT}",
    "long token": f"The keeper painted {'lamp' * 600} yesterday.",
    "long unspaced": "灯台守は灯を塗った、" * 120,
    "long sentence": "The keeper painted the lamp yesterday, " * 90 + "the end.",
}
PARSERS = ("builtin", "conllu", "stanza", "trankit", "udpipe")


class Case(NamedTuple):
    name: str
    model: Path | None
    text_parser: TextParser

    @property
    def flags(self):
        return ["--parser", self.name, *(["--parser-model", str(self.model)] if self.model else [])]

    def parse(self, sentence):
        [tree] = self.text_parser.parser.parse([sentence])
        return tree


def _case(name, model):
    return Case(name, model, TextParser(registry().language("en"), Settings(parser=name, parser_model=model), ()))


@pytest.fixture(scope="module", params=PARSERS)
def case(request, tiny_model, tmp_path_factory):
    if request.param != "conllu":
        return _case(request.param, None if request.param == "builtin" else tiny_model(request.param))
    sentences = [PLAIN, SPELT, UNSPELT, QUESTION, *AWKWARD.values()]
    trees = _case("udpipe", tiny_model("udpipe")).text_parser.parser.parse(sentences)
    path = tmp_path_factory.mktemp("conllu") / "parsed.conllu"
    path.write_text("".join(tree.to_conllu() for tree in trees), encoding="utf-8")
    return _case("conllu", path)


def assert_sound(tree, sentence):
    """Tokens cover the text in order, and the annotation is plain UD. `Tree` itself refuses two roots or a cycle."""
    assert tree.text == sentence
    spans = list(dict.fromkeys((word.start, word.end) for word in tree.words))
    assert all(start < end for start, end in spans)
    assert spans == sorted(spans)
    assert "".join(sentence[start:end] for start, end in spans).replace(" ", "") == sentence.replace(" ", "")
    inside = {word for first, last in tree.multiword for word in range(first, last + 1)}
    for word in tree.words:
        assert word.id in inside or word.form == sentence[word.start : word.end]
        assert (word.deprel == "root") == (word.head == 0)
        assert word.lemma
        assert word.upos.isupper()
        assert "_" not in (word.feats, word.xpos)


def test_the_suite_covers_every_adapter():
    from quinductor_adapters.plugin import register_parsers

    names = []
    register_parsers(lambda name, make: names.append(name))
    assert sorted(names) == list(PARSERS)


def test_a_plain_sentence_gets_the_same_tree(case):
    tree = case.parse(PLAIN)
    assert_sound(tree, PLAIN)
    assert [(word.form, word.lemma, word.upos, word.head, word.deprel) for word in tree.words] == [
        ("The", "the", "DET", 2, "det"),
        ("keeper", "keeper", "NOUN", 3, "nsubj"),
        ("painted", "paint", "VERB", 0, "root"),
        ("the", "the", "DET", 5, "det"),
        ("lamp", "lamp", "NOUN", 3, "obj"),
        ("yesterday", "yesterday", "NOUN", 3, "obl:unmarked"),
        (".", ".", "PUNCT", 3, "punct"),
    ]
    assert "Tense=Past" in tree.root.features
    assert tree.words[-1].feats == ""


@pytest.mark.parametrize("text", ["", " ", "\n\n \t\n", "\u200b"])
def test_blank_text_has_no_trees(case, text):
    assert list(case.text_parser.parse(text)) == []


def test_an_empty_batch_has_no_trees(case):
    assert case.text_parser.parser.parse([]) == []


def test_words_that_spell_their_token_divide_its_span(case):
    tree = case.parse(SPELT)
    assert_sound(tree, SPELT)
    assert tree.multiword == ((3, 4),)
    assert [(word.form, word.start, word.end) for word in tree.words[2:4]] == [("does", 11, 15), ("n't", 15, 18)]


def test_words_that_do_not_spell_their_token_share_its_span(case):
    if case.name == "builtin":
        pytest.skip("the English pack has no such token")
    tree = case.parse(UNSPELT)
    assert_sound(tree, UNSPELT)
    assert tree.multiword == ((4, 5),)
    assert [(word.form, word.start, word.end) for word in tree.words[3:5]] == [("going", 13, 18), ("to", 13, 18)]


@pytest.mark.parametrize("kind", AWKWARD)
def test_awkward_text_gets_one_sound_tree(case, kind):
    tree = case.parse(AWKWARD[kind])
    assert_sound(tree, AWKWARD[kind])
    assert len(tree.words) > AWKWARD[kind].count(" ") / 2


def test_heads_stay_near_their_words_to_the_end_of_a_long_sentence(case):
    words = case.parse(AWKWARD["long sentence"]).words[-100:]
    assert sum(abs(word.head - word.id) < 150 for word in words) > 50


def test_spans_count_code_points_in_the_document(case):
    document = f"\n  😀\n\n{PLAIN.replace(' ', '  ', 1)}\r\n\r\n{SPELT}"
    trees = list(case.text_parser.parse(document))
    assert len(trees) == 3
    for tree in trees:
        for word in tree.words:
            assert document[word.start : word.end] == source_text(tree, word.start, word.end) == word.form


def test_a_batch_equals_one_by_one(case):
    sentences = [PLAIN, AWKWARD["astral"], SPELT, AWKWARD["long token"], "a", UNSPELT, PLAIN, QUESTION]
    assert case.text_parser.parser.parse(sentences) == [case.parse(sentence) for sentence in sentences]


def test_threads_can_share_a_parser(case):
    sentences = [PLAIN, SPELT, UNSPELT, QUESTION]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(case.parse, sentences)) == case.text_parser.parser.parse(sentences)


def test_the_command_prints_only_results(case, text_file):
    command = [sys.executable, "-m", "quinductor_core", "parse", text_file, *case.flags]
    run = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout == f"# newdoc id = {text_file}\n# sent_id = 1\n{case.parse(PLAIN).to_conllu()}"
    assert {path.name for path in text_file.parent.iterdir()} <= {text_file.name, "xdg-cache"}


def test_templates_induced_under_it_fire_under_the_builtin_parser(case, cli, tmp_path):
    data = tmp_path / "data.jsonl"
    data.write_text(json.dumps({"context": PLAIN, "question": QUESTION, "answer": "The keeper"}), encoding="utf-8")
    result = cli("induce", data, "--lang", "en", "--method", "paper", "--output", "model", *case.flags)
    assert result.status == 0, result.err
    assert json.loads(Path("model/model.json").read_text(encoding="utf-8"))["parser"] == case.text_parser.signature
    assert case.text_parser.signature.startswith(f"{case.name} ")
    pairs = Generator(model="model").generate("The keeper painted the door yesterday.")
    assert [(pair.question, pair.answer) for pair in pairs] == [("Who painted the door yesterday?", "The keeper")]


@pytest.mark.parametrize("wrong", ["empty folder", "text file"])
def test_a_wrong_model_is_named(case, cli, text_file, tmp_path, wrong):
    (tmp_path / "empty").mkdir()
    model = text_file if wrong == "text file" else tmp_path / "empty"
    result = cli("parse", text_file, "--parser", case.name, "--parser-model", model)
    assert (result.status, result.out) == (1, "")
    assert str(model) in result.err
    assert "Reinstall the plugin" not in result.err


def test_a_missing_gpu_is_reported(case, cli, text_file):
    result = cli("parse", text_file, *case.flags, "--device", "cuda:99")
    if case.name in ("stanza", "trankit"):
        assert (result.status, result.out) == (1, "")
        assert "'cuda:99' is not available" in result.err
    else:
        assert result.status == 0
        assert ("CPU only" in result.err) == (case.name != "conllu")
