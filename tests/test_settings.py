"""Where settings come from, and what a wrong one says."""

import re
from pathlib import Path

import pytest

from quinductor_core import Generator, QuinductorError, config
from quinductor_core.errors import UsageError
from support import ROOT, conllu

PAGE = (ROOT / "docs" / "settings.md").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def _no_variables(_own_settings, monkeypatch):
    monkeypatch.delenv("QUINDUCTOR_CACHE_DIR")


def write(text, name="quinductor.toml"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def settings(language=None, **arguments):
    return config.resolve(language, **arguments)[1]


def test_each_layer_overrides_the_one_below(monkeypatch):
    assert settings("sv").parser is None
    write('parser = "top"')
    assert settings("sv").parser == "top"
    write('parser = "top"\nmax = 3\n[languages.sv]\nparser = "table"')
    assert (settings("sv").parser, settings("sv").max, settings("en").parser) == ("table", 3, "top")
    monkeypatch.setenv("QUINDUCTOR_PARSER", "variable")
    assert settings("sv").parser == "variable"
    assert settings("sv", parser="flag").parser == "flag"
    monkeypatch.setenv("QUINDUCTOR_PARSER", "")
    assert settings("sv").parser == "table"


@pytest.mark.parametrize("way", ["file", "table", "variable", "flag"])
def test_every_way_of_choosing_a_parser_reaches_the_command(way, cli, monkeypatch):
    write(conllu("Owls/SYM/0/root"), "owls.conllu")
    write({"file": 'parser = "conllu"', "table": '[languages.en]\nparser = "conllu"'}.get(way, ""))
    monkeypatch.setenv("QUINDUCTOR_PARSER", "conllu" if way == "variable" else "")
    result = cli("parse", "owls.conllu", *(["--parser", "conllu"] if way == "flag" else []))
    assert "# text = Owls\n1\tOwls\towls\tSYM\t" in result.out


def test_the_language_in_the_file_picks_its_table(monkeypatch):
    write('lang = "sv"\n[languages.sv]\nmax = 2')
    assert (config.resolve()[0], settings().max) == ("sv", 2)
    monkeypatch.setenv("QUINDUCTOR_LANG", "EN")
    assert (config.resolve()[0], settings().max) == ("en", None)


def test_paths_count_from_the_file(monkeypatch, tmp_path):
    write('parser_model = "a.udpipe"\ncache_dir = "~/models"', "elsewhere/mine.toml")
    monkeypatch.setenv("QUINDUCTOR_CONFIG", "elsewhere/mine.toml")
    assert (settings().parser_model, settings().cache_dir) == (Path("elsewhere/a.udpipe"), Path.home() / "models")
    assert settings(parser_model="b.udpipe").parser_model == Path("b.udpipe")


def test_the_documented_file_keeps_each_model_with_its_parser():
    write(re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1])
    assert (settings("en").parser, settings("en").parser_model) == ("stanza", None)
    assert settings("sv", parser="udpipe").parser_model == Path("models/swedish.udpipe")
    assert settings("sv", parser="builtin").parser_model is None


def test_every_setting_is_documented_with_its_variable():
    rows = re.findall(r"^\| `(\w+)` \| `(\w+)` \|", PAGE, re.MULTILINE)
    assert rows == [(key, f"QUINDUCTOR_{key.upper()}") for key in ("lang", *config.Settings.model_fields)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('parsr = "stanza"', "quinductor.toml: unknown key 'parsr'. Did you mean 'parser'?"),
        ("[languages.sv]\nmin-score = 1", "languages.sv: unknown key 'min-score'. Did you mean 'min_score'?"),
        ("[language.sv]", "Did you mean 'languages'?"),
        ("[languages.Swedish]", "'Swedish' is not a language's code"),
        ('parser = "stansa"', "Unknown parser 'stansa'. Did you mean 'stanza'?"),
        ('ranker = "papr"', "Unknown ranker 'papr'. Did you mean 'paper'?"),
        ('device = "gpu"', "unknown device 'gpu'. Choose from: cpu, cuda, cuda:N, mps."),
        ('parser_package = "../gsd"', "parser_package: String should match"),
        ("max = 0", "max: Input should be greater than 0, not 0."),
        ("min_score = nan", "min_score: Input should be a finite number"),
        ("parser = 3", "parser: Input should be a valid string, not 3."),
    ],
)
def test_a_wrong_setting_is_explained(cli, text, message):
    write(text)
    write("Owls hunt mice.", "owls.txt")
    result = cli("generate", "owls.txt")
    assert (result.status, result.out) == (2, "")
    assert message in result.err


@pytest.mark.parametrize(
    ("name", "message"),
    [("QUINDUCTOR_PARSR", "Did you mean QUINDUCTOR_PARSER?"), ("QUINDUCTOR_MAX", "QUINDUCTOR_MAX: max: Input")],
)
def test_a_wrong_variable_is_named(monkeypatch, name, message):
    monkeypatch.setenv(name, "many")
    with pytest.raises(UsageError, match=re.escape(message)):
        Generator()


def test_another_programs_variable_is_left_alone(monkeypatch):
    monkeypatch.setenv("QUINDUCTOR_SERVICE_PORT", "80")
    assert settings() == config.Settings()


def test_a_file_that_cannot_be_read_is_named(monkeypatch):
    write("parser = stanza")
    with pytest.raises(QuinductorError, match=r"quinductor\.toml is not valid UTF-8 TOML.*line 1"):
        settings()
    monkeypatch.setenv("QUINDUCTOR_CONFIG", "absent.toml")
    with pytest.raises(QuinductorError, match=r"Cannot read absent\.toml"):
        settings()


def test_a_package_is_not_handed_to_another_parser():
    write('parser = "stanza"\nparser_package = "gsd"')
    assert (settings().parser_package, settings(parser="trankit").parser_package) == ("gsd", None)
