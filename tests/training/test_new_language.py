"""The guide for a language that is new to the parser, with the real base model. The Italian is model-written."""

import subprocess
import sys
from pathlib import Path

import pytest

from quinductor_adapters.builtin import base_model
from quinductor_core import Generator, LanguagePack, QuinductorError

pytest.importorskip("huggingface_hub", reason="needs the author extra")
pytest.importorskip("safetensors", reason="needs the author extra")

ROWS = """\
context,question,answer
Anna Riva fondò la scuola.,Chi fondò la scuola?,Anna Riva
Il poeta lavorò a Firenze.,Dove lavorò il poeta?,a Firenze
La guerra finì nel 1918.,Quando finì la guerra?,nel 1918
"""
PAGE = """\
Il mulino del paese fu costruito nel 1780 sulla riva del fiume. I contadini portavano il grano con i carri.
L'acqua faceva girare una grande ruota di legno. La famiglia del mugnaio abitava nell'edificio accanto.
"""
WITHOUT_TORCH = "import sys; sys.modules['torch'] = None; from quinductor_core.cli.app import main; main()"


def test_a_page_gives_a_pack_its_pieces_without_torch(cli):
    try:
        base_model.fetch(base_model.BASE_ENCODER)
    except QuinductorError:
        pytest.skip("needs the base model from the Hugging Face hub")
    Path("rows.csv").write_text(ROWS, encoding="utf-8")
    Path("page.txt").write_text(PAGE, encoding="cp1252")
    assert "'builtin'" in cli("pack", "new", "it", "--name=Italian", "--examples=rows.csv", "--text=page.txt").out
    command = [sys.executable, "-c", WITHOUT_TORCH, "pack", "build", "quinductor-it"]
    built = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert "as of a relative of its languages" in built.stderr
    assert "weak trees" not in built.stderr
    assert "the object (thing), beside a plain verb, such as 'il grano'" in built.stdout
    generator = Generator(LanguagePack("quinductor-it/quinductor_it"))
    [pair] = generator.generate("Il pittore morì a Venezia.", answer="a Venezia")
    assert pair.question == "Dove morì il pittore?"
    assert [word.lemma for word in generator.parse("I contadini portavano il grano.")[0].words[1:3]] == [
        "contadino",
        "portare",
    ]


def test_the_download_is_announced_before_it_starts(cli, monkeypatch):
    def refuse(name):
        raise QuinductorError("No network.")

    monkeypatch.setattr(base_model, "is_at_hand", lambda name: False)
    monkeypatch.setattr(base_model, "fetch", refuse)
    Path("page.txt").write_text(PAGE, encoding="utf-8")
    assert cli("pack", "new", "it", "--text=page.txt").status == 0
    result = cli("pack", "build", "quinductor-it")
    assert result.status == 1
    assert 0 <= result.err.index("480 MB") < result.err.index("No network.")
    assert not Path("quinductor-it/quinductor_it/pieces.npz").exists()
