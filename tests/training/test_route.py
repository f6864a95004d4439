"""The whole route from a treebank to ONNX weights, on a tiny random encoder."""

import json
from itertools import product

import numpy as np
import pytest
import sentencepiece

from quinductor_adapters.builtin.heads import KINDS, Heads
from quinductor_adapters.builtin.network import WEIGHTS, Tagger, Weights
from quinductor_core import LanguagePack
from quinductor_training.cli import main
from support import conllu

torch = pytest.importorskip("torch", reason="needs the train extra")
save_file = pytest.importorskip("safetensors.torch", reason="needs the train extra").save_file

NOUNS = ["cat", "dog", "hen", "owl", "rat", "cow"]
# That many pieces are all but those of "quiz jump", so the exported weights split a text as training did.
RECIPE = """name = "tiny"
encoder = "encoder"
layers = 1
pieces = 45
batch_words = 60
encoder_rate = 0.003
head_rate = 0.005
[languages.en]
treebanks = ["*.conllu"]
words = 500
"""


def write_encoder(folder, width=32):
    torch.manual_seed(0)
    folder.mkdir()
    with (folder / "sentencepiece.bpe.model").open("wb") as file:
        lines = iter([f"{noun}s chased the {noun} . quiz jump" for noun in NOUNS])
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=lines, model_writer=file, vocab_size=60, model_type="bpe", minloglevel=2
        )
    shapes = {"word": 61, "position": 512, "token_type": 2}
    weights = {f"embeddings.{name}_embeddings.weight": torch.randn(rows, width) for name, rows in shapes.items()}
    layer = "encoder.layer.0."
    for name in ("self.query", "self.key", "self.value", "output.dense"):
        weights[f"{layer}attention.{name}.weight"] = torch.randn(width, width) / 10
    for name in ("intermediate.dense", "output.dense"):
        weights[f"{layer}{name}.weight"] = torch.randn(width, width) / 10
    for name in ("embeddings.", f"{layer}attention.output.", f"{layer}output."):
        weights[f"{name}LayerNorm.weight"] = torch.ones(width)
    weights |= {name.replace(".weight", ".bias"): torch.zeros(width) for name in weights}
    save_file(weights, folder / "model.safetensors")
    config = {"hidden_size": width, "intermediate_size": width, "num_attention_heads": 2}
    (folder / "config.json").write_text(json.dumps(config))


def status(*arguments):
    with pytest.raises(SystemExit) as stopped:
        main(list(arguments))
    return stopped.value.code


@pytest.fixture
def project(tmp_path):
    write_encoder(tmp_path / "encoder")
    sentences = (
        f"{a}s/NOUN/2/nsubj/{a}/Number=Plur chased/VERB/0/root/chase the/DET/4/det {b}/NOUN/2/obj +./PUNCT/2/punct"
        for a, b in product(NOUNS, NOUNS)
    )
    (tmp_path / "tiny.conllu").write_text("".join(map(conllu, sentences)) * 2)
    (tmp_path / "recipe.toml").write_text(RECIPE)
    return tmp_path


def check_more_pieces(project):
    (project / "new.txt").write_text("quiz jump")
    assert status("pieces", "new.txt", "--weights", "weights", "--encoder", "encoder", "--output", "new.npz") == 0
    weights = Weights(project / "weights")
    shared, more = (Tagger(weights, "en", pieces) for pieces in (None, project / "new.npz"))
    assert (shared.vectors(["owls"]) == more.vectors(["owls"])).all()
    assert (shared.vectors(["quiz", "jump"]) != more.vectors(["quiz", "jump"])).any()


def check_heads(project):
    sentences = [["owls", "chased", "the", "hen", "."], ["owls", "chased", "the", "rat", "."]]
    clusters = [[[0, 0, 0, {"type": "animal"}], [1, 1, 1, {"zero": "nsubj"}]], [[0, 2, 3, {"type": "person"}]]]
    (project / "marked.jsonl").write_text(
        (json.dumps({"id": "a", "sentences": sentences, "clusters": clusters}) + "\n") * 9
    )
    (project / "heads.toml").write_text('passes = 60\n[[sets]]\nlanguage = "en"\nfiles = ["marked.jsonl"]\nwords = 100')
    assert status("heads", "heads.toml", "--data", ".", "--weights", "weights") == 0
    weights = Weights(project / "weights")
    summary = Heads(weights).summary(Tagger(weights, "en").vectors(sentences[0]))
    guesses = np.frombuffer(summary, np.int8).reshape(5, -1)[:, : len(KINDS)].argmax(1)
    assert (KINDS[guesses[0]], KINDS[guesses[3]]) == ("animal", "person")


def check_pruning(project, capfd):
    (project / "texts/en/tune").mkdir(parents=True)
    (project / "texts/en/tune/story-01.txt").write_text(
        "\n".join(f"{a}s chased the {b}." for a, b in product(NOUNS, NOUNS))
    )
    forms = ["owls", "chased", "the", "hen", "."]
    before = Tagger(Weights(project / "weights"), "en").read(forms)
    assert status("prune", "texts", "24", "24", "--weights", "weights") == 1
    assert "Give 1 widths" in capfd.readouterr().err
    assert status("prune", "texts", "24", "--weights", "weights") == 0
    after = Tagger(Weights(project / "weights"), "en").read(forms)
    assert after.words == before.words
    assert np.corrcoef(before.vectors.ravel(), after.vectors.ravel())[0, 1] > 0.98
    assert inner_width(project / "weights") == 24


def inner_width(folder):
    from quinductor_training.warm_start import read_parameters

    return len(read_parameters(Weights(folder))["encoder.layers.0.expand.bias"])


def test_the_graph_gives_what_the_network_does(project):
    from quinductor_training.run import Run

    assert status("train", "recipe.toml", "--data", ".", "--run", "run", "--minutes", "0.001") == 0
    run = Run(project / "run")
    network = run.new_network().eval()
    # Parts that start silent would hide a wrong step.
    for weight in network.parameters():
        weight.data += torch.randn_like(weight) / 20
    run.save({"network": network.state_dict()})
    assert status("export", "--data", ".", "--run", "run", "--output", "weights") == 0
    weights = Weights(project / "weights")
    inputs = Tagger(weights, "en").inputs(["owls", "chased", "the", "hen", "quiz", "cats", "jump", "."])
    given = dict(
        zip((one.name for one in weights.encoder.get_outputs()), weights.encoder.run(None, inputs), strict=True)
    )
    score = weights.edit_scores(range(len(weights.labels.edits)))
    given["edits"] = np.array([score(row) for row in given["edits"]])
    *batched, language = map(torch.from_numpy, inputs.values())
    wanted = network(*(one[None] for one in batched), language)
    for name in ("xpos", "edits", "arcs", "as_dependent", "as_head", "vectors"):
        exact = getattr(wanted, name)[0].detach().numpy()
        assert np.linalg.norm(given[name] - exact) < 0.06 * np.linalg.norm(exact), name


def check_a_warm_start(project, capfd):
    (project / "again.toml").write_text(f'start = "weights"\n{RECIPE}')
    assert status("train", "again.toml", "--data", ".", "--run", "again", "--minutes", "0.001") == 0
    assert "Development LAS: en 100.0" in capfd.readouterr().err


def check_tuning(project, cli):
    assert cli("pack", "new", "xx", "--parser", "udpipe", "--parser-model", "text.txt").status == 0
    shipped = (WEIGHTS / "encoder.onnx").stat()
    options = ["--weights", "weights", "--encoder", "encoder", "--minutes", "0.05"]
    assert status("tune", "quinductor-xx", "tiny.conllu", *options) == 0
    pack = LanguagePack("quinductor-xx/quinductor_xx")
    assert (pack.manifest.parser.name, pack.manifest.parser.model) == ("builtin", "weights")
    words = Tagger(Weights(pack.folder / "weights"), "xx").annotate(["owls", "chased", "the", "hen", "."])
    assert [(word.lemma, word.head) for word in words[:4]] == [("owl", 2), ("chase", 0), ("the", 4), ("hen", 2)]
    assert (WEIGHTS / "encoder.onnx").stat().st_mtime_ns == shipped.st_mtime_ns
    assert not list(project.glob("quinductor-xx/.*"))
    assert inner_width(pack.folder / "weights") == 24


def test_train_resume_export_and_parse(project, cli, capfd, monkeypatch):
    # A clock that moves a second a step makes the time budget a number of steps.
    clock = iter(range(10_000))
    monkeypatch.setattr("quinductor_training.train.monotonic", lambda: next(clock))
    train = ["train", "recipe.toml", "--data", ".", "--run", "run", "--minutes"]
    assert status(*train, "1") == 0
    assert status(*train, "2") == 0
    assert "Resuming after 1.0 minutes" in capfd.readouterr().err
    assert status("export", "--data", ".", "--run", "run", "--output", "weights") == 0
    assert sentencepiece.SentencePieceProcessor("weights/pieces.model").vocab_size() == 45
    assert b"site-packages" not in (project / "weights" / "encoder.onnx").read_bytes()

    (project / "text.txt").write_text("owls chased the hen.")
    rows = [line.split("\t") for line in cli("parse", "text.txt", "--parser-model", "weights").out.splitlines()[3:-1]]
    assert [(row[2], row[5], row[6], row[7]) for row in rows][:4] == [
        ("owl", "Number=Plur", "2", "nsubj"),
        ("chase", "_", "0", "root"),
        ("the", "_", "4", "det"),
        ("hen", "_", "2", "obj"),
    ]

    check_more_pieces(project)
    check_heads(project)
    check_pruning(project, capfd)
    check_a_warm_start(project, capfd)
    check_tuning(project, cli)

    (project / "recipe.toml").write_text(RECIPE.replace("500", "400"))
    assert status(*train, "3") == 1
    assert "another recipe" in capfd.readouterr().err


def test_a_tokenizer(project):
    from quinductor_adapters.udpipe_library import load_model, surface_tokens, tokenize

    assert status("tokenizer", "tiny.conllu", "--output", "tiny.udpipe", "--epochs", "1") == 0
    tokens = surface_tokens(sentence := tokenize(load_model(project / "tiny.udpipe"), "cats chased the dog."))
    assert [form for form, _ in tokens] == ["cats", "chased", "the", "dog", "."]
    assert not sentence.multiwordTokens


def test_missing_data_is_a_message(project, capfd):
    assert status("train", "recipe.toml", "--data", "encoder", "--run", "run") == 1
    assert "No file in encoder matches" in capfd.readouterr().err
