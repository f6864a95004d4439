"""`induce` writes the same files whatever its workers and its cache do."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from quinductor_core import LanguagePack, induce
from quinductor_core.authoring import parses
from quinductor_core.packs.lookup import pack_and_settings
from quinductor_core.parsing.text_parser import TextParser
from support import ROOT


def write_data(examples, *more_names):
    names = [*(["Nora", "Oskar", "Zoë"][number % 3] for number in range(examples)), *more_names]
    rows = (
        f"{name} retired in {year}. It's over.,When did {name} retire?,in {year}\n"
        for year, name in enumerate(names, 1800)
    )
    Path("data.csv").write_text("context,question,answer\n" + "".join(rows), encoding="utf-8")


def files(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def cache_files():
    return list(Path(os.environ["QUINDUCTOR_CACHE_DIR"], "parses").iterdir())


@pytest.fixture
def induced(monkeypatch):
    """Induce into a new folder, and give its files with the sentences that this process parsed for them."""
    numbers, parsed, parse = count(), [], TextParser.parse_batch
    monkeypatch.setattr(TextParser, "parse_batch", lambda self, batch: parsed.extend(batch.texts) or parse(self, batch))

    def run(language="en", **options):
        parsed.clear()
        induce("data.csv", language, folder := f"model-{next(numbers)}", **options)
        return files(folder), list(parsed)

    write_data(6)
    return run


@pytest.mark.parametrize("method", ["clause", "paper"])
def test_workers_and_the_cache_change_nothing(induced, monkeypatch, method):
    write_data(80)
    expected, parsed = induced(method=method)
    assert len(parsed) == 83
    assert induced(method=method) == (expected, [])
    monkeypatch.setenv("QUINDUCTOR_CACHE_DIR", "another")
    monkeypatch.setattr(parses, "MANY_TEXTS", 10)
    assert induced(method=method, jobs=2) == (expected, [])
    assert induced(method=method) == (expected, [])


def test_only_new_sentences_are_parsed(induced):
    induced()
    write_data(6, "Ivan")
    assert induced()[1] == ["Ivan retired in 1806.", "When did Ivan retire?"]


def test_a_script_with_no_main_guard_can_have_workers():
    write_data(parses.MANY_TEXTS)
    Path("script.py").write_text("import quinductor_core as q\nprint(q.induce('data.csv', 'en', 'm', jobs=2).used)")
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == (f"{parses.MANY_TEXTS}\n", "")


def test_a_change_of_segmenter_or_weights_parses_again_and_one_of_grammar_does_not(induced):
    def append(name, text):
        with Path(name).open("a") as file:
            file.write(text)

    shutil.copytree(pack_and_settings("en")[0].folder, "pack")
    shutil.copytree(ROOT / "adapters/quinductor_adapters/builtin/weights", "weights")

    def parses_again():
        return bool(induced(LanguagePack("pack"), parser_model="weights")[1])

    assert parses_again()
    append("pack/grammar.toml", "# Edited\n")
    append("pack/model/clause/guards.txt", "\n")
    assert not parses_again()
    append("weights/labels.json", "\n")
    assert parses_again()
    shutil.copy(ROOT / "langpacks/sv/quinductor_sv/tokenizer.udpipe", "pack")
    assert parses_again()
    manifest = Path("pack/manifest.toml")
    manifest.write_text(manifest.read_text("utf-8").replace("abbreviations = [", 'abbreviations = ["Zz",', 1), "utf-8")
    assert parses_again()


def spoil_rows(path, value):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(f"UPDATE results SET value = {value}")


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b"junk" * 1000),
        lambda path: os.truncate(path, path.stat().st_size // 2),
        lambda path: spoil_rows(path, "substr(value, 1, 40)"),
        lambda path: spoil_rows(path, "'text'"),
        lambda path: spoil_rows(path, "(SELECT min(value) FROM results)"),
    ],
    ids=["junk", "cut off", "rows cut off", "rows of text", "rows mixed up"],
)
def test_a_damaged_cache_is_mended(induced, damage):
    expected = induced()[0]
    damage(*cache_files())
    again, parsed = induced()
    assert (again, bool(parsed)) == (expected, True)
    assert induced() == (expected, [])


def test_a_cache_that_cannot_be_written_is_only_warned_of(induced, cli, monkeypatch):
    monkeypatch.setenv("QUINDUCTOR_CACHE_DIR", "data.csv/cache")
    result = cli("induce", "data.csv", "--output", "model", "--jobs", 2)
    assert (result.status, result.err.count("Parses cannot be kept in data.csv")) == (0, 1)
    monkeypatch.setenv("QUINDUCTOR_CACHE_DIR", "cache")
    assert induced()[0] == files("model")


def test_a_file_that_is_long_unused_is_removed(induced):
    induced()
    [used] = cache_files()
    shutil.copy(used, unused := used.with_name("old.sqlite"))
    for path in (used, unused):
        os.utime(path, (0, 0))
    assert (induced()[1], cache_files()) == ([], [used])


def test_a_sentence_that_crashes_the_parser_is_reported_each_time(bench):
    write_data(3, "Unparsable")
    first, second = (bench.run("induce", "data.csv", "--parser", "trap", "--output", name) for name in "ab")
    assert (first.status, "The parser failed on 'Unparsable" in first.err) == (0, True)
    assert (second, files("b")) == (first, files("a"))
