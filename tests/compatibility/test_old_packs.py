"""Packs that 0.2.0 built keep working, with their own code, manifests, grammars and models."""

import io
import json
import shutil
import subprocess
import tarfile
import tomllib
from importlib.util import find_spec

import pytest

from compatibility.earlier import COMMIT, RELEASED, installed, records
from quinductor_core import Generator, LanguagePack
from support import ROOT

KEPT = ("ar", "ja", "sco")
IN_HISTORY = ("de", "en", "es", "fi", "fr", "id", "ko", "ru", "sv", "te")
ASK = """
import json, sys
from quinductor_core import Generator
generator = Generator(sys.argv[1])
print(json.dumps(str(generator.pack.folder)))
for text, _, answer in json.load(sys.stdin):
    print(json.dumps([pair.question for pair in generator.generate(text, answer=answer)]))
"""


def examples_of(folder):
    return tomllib.loads((folder / "examples.toml").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return tmp_path_factory.mktemp("site")


@pytest.fixture(scope="module")
def python(site):
    return installed(site, *(RELEASED / "packs" / code for code in KEPT))


@pytest.mark.parametrize("code", KEPT)
def test_an_installed_pack_asks_what_it_asked(python, site, code):
    if code == "ja" and not (find_spec("fugashi") and find_spec("unidic_lite")):
        pytest.skip("needs fugashi and unidic-lite")
    expected = examples_of(site / f"quinductor_{code}")["expected"]
    folder, *asked = records(python("-c", ASK, code, text=json.dumps(expected)))
    assert folder == str(site / f"quinductor_{code}")
    assert [question for (_, question, _), made in zip(expected, asked, strict=True) if question not in made] == []


def test_a_source_folder_passes_its_checks_and_builds_again(cli, tmp_path):
    source = shutil.copytree(RELEASED / "packs" / "sco", tmp_path / "sco")
    for command in ("check", "build", "check"):
        result = cli("pack", command, source)
        assert result.status == 0, result.out + result.err


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    """The folder of the packs as they were released."""
    if not shutil.which("git"):
        pytest.skip("needs git")
    archive = subprocess.run(["git", "-C", ROOT, "archive", COMMIT, "langpacks"], capture_output=True)
    if archive.returncode:
        pytest.skip("needs a clone whose history has release 0.2.0")
    folder = tmp_path_factory.mktemp("history")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder / "langpacks"


@pytest.mark.parametrize("code", IN_HISTORY)
def test_a_released_packs_folder_asks_what_it_asked(history, code):
    pack = LanguagePack(history / code / f"quinductor_{code}")
    generator, examples = Generator(pack), examples_of(pack.folder)
    for text, question, answer in examples["expected"]:
        # In a lone sentence, a capital may or may not make the parser take the first word for a name.
        assert question.lower() in [pair.question.lower() for pair in generator.generate(text, answer=answer)]
    assert [text for text in examples["silent"] if generator.generate(text)] == []
    assert Generator(pack, method="paper").generate(examples["text"])
