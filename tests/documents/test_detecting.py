import json

import pytest

from quinductor_core import Generator, QuinductorError, plugins
from quinductor_core.parsing import detection as detecting
from quinductor_core.parsing.detection import contradiction, detect_language, guess_language
from quinductor_core.plugins import registry
from support import ROOT, conllu

TEXTS = ROOT / "benchmarks" / "validity" / "texts"
SAMPLES = {path.name[:2]: path for path in TEXTS.glob("*-1.txt")}
SAMPLES |= {"en": ROOT / "examples" / "lighthouse.txt", "sv": ROOT / "examples" / "fyren.txt"}
PACKS = {pack.code: pack for pack in registry().languages() if pack.code in SAMPLES}
ITALIAN = "Il faro fu costruito nel 1862 da una giovane ingegnere. Gli operai portarono il granito da una cava vicina."


@pytest.mark.parametrize("code", PACKS)
def test_each_installed_language_is_detected(code):
    text = SAMPLES[code].read_text(encoding="utf-8")
    assert guess_language(text) == (PACKS[code], True)
    assert contradiction(text, PACKS[code]) is None
    assert code == "en" or contradiction(text, PACKS["en"]) == code


@pytest.mark.parametrize("text", ["Owls hunt mice.", "Gustav Vasa founded Helsingfors.", "Ann ran.", "", "1862"])
def test_a_few_english_words_stay_english(text):
    assert detect_language(text) == "en"


def test_an_unsure_guess_says_so(caplog):
    assert detect_language("Taxi") == "en"
    assert "The language of the text is unsure, and was taken to be English" in caplog.text


def test_a_pack_that_is_not_installed_is_named_with_its_command(monkeypatch):
    english = plugins.Registry()
    english.add("en", lambda: __import__("quinductor_en"))
    monkeypatch.setattr(detecting, "registry", lambda: english)
    with pytest.raises(QuinductorError, match=r"looks like 'sv'.*Swedish.*Run: quinductor pack install sv"):
        detect_language(SAMPLES["sv"].read_text(encoding="utf-8"))


def test_a_language_without_a_pack_fails_alone(cli, tmp_path):
    (tmp_path / "faro.txt").write_text(ITALIAN)
    result = cli("generate", "faro.txt", SAMPLES["en"], "--max", 1)
    assert (result.status, result.out.count("?")) == (1, 1)
    assert "faro.txt: The text looks like 'it'" in result.err


def test_a_stated_language_is_used_with_a_warning_if_the_text_contradicts_it(cli, tmp_path, monkeypatch):
    (tmp_path / "faro.txt").write_text(ITALIAN)
    flagged = cli("generate", "faro.txt", "--lang", "en")
    monkeypatch.setenv("QUINDUCTOR_LANG", "en")
    assert cli("generate", "faro.txt") == flagged
    assert flagged.status == 0
    assert "Warning: The text of faro.txt looks like 'it', but is read as English" in flagged.err


@pytest.mark.skipif("sv" not in PACKS, reason="needs the Swedish pack")
def test_each_document_gets_its_own_language_and_settings(cli, tmp_path):
    (tmp_path / "quinductor.toml").write_text("max = 1\n[languages.sv]\nmax = 2")
    result = cli("generate", SAMPLES["sv"], SAMPLES["en"], "--format", "jsonl")
    assert [json.loads(line)["language"] for line in result.out.splitlines()] == ["sv", "sv", "en"]
    assert result.err == ""


def test_conllu_is_detected_by_its_words():
    first, *others = ITALIAN.split()
    with pytest.raises(QuinductorError, match="looks like 'it'"):
        detect_language(conllu(" ".join([f"{first}/X/0/root", *(f"{word}/X/1/dep" for word in others)])))


def test_a_generator_with_no_language_is_english():
    assert Generator().pack.code == "en"
