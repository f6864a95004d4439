"""What the command line gives for the texts in `texts/`. Run this file to rewrite `outputs/`."""

import io
import json
import os
import runpy
import shutil
import sqlite3
import sys
import tempfile
from base64 import b64decode, b64encode
from contextlib import chdir, closing, redirect_stderr, redirect_stdout
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch
from zipfile import ZipFile

from quinductor_adapters.builtin.annotators import Guesses
from quinductor_core import Document
from quinductor_core.packs.lookup import pack_and_settings
from quinductor_core.parsing.text_parser import TextParser

HERE = Path(__file__).resolve().parent
OUTPUTS = HERE / "outputs"
CODES = sorted(path.stem for path in (HERE / "texts").iterdir())
SUMMARY_BYTES = 520
METHODS = ("clause", "paper")
EXPORTS = {"csv": "csv", "gift": "gift", "moodle": "xml", "html": "html", "qti": "qti.txt", "anki": "anki.txt"}
EXPORTED_CODES = ("en", "ar")
ANSWERS = {
    "ar": "عام 2019",
    "de": "Jedes Exemplar",
    "en": "2019",
    "es": "2019",
    "fi": "Anna Virtanen",
    "fr": "2019",
    "id": "Siti Rahma",
    "ja": "江戸時代",
    "ko": "2019",
    "ru": "Анна Сергеевна Петрова",
    "sv": "2019",
    "te": "2023",
}


def run(*arguments):
    """Give the bytes that a command prints, run here so that the sources' names are the same on every machine."""
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True) for _ in range(2))
    with chdir(HERE), redirect_stdout(out), redirect_stderr(err), patch("sys.argv", ["quinductor", *arguments]):
        try:
            runpy.run_module("quinductor_core", run_name="__main__")
        except SystemExit as stopped:
            if stopped.code:
                raise RuntimeError(f"quinductor {' '.join(arguments)}: {err.buffer.getvalue().decode()}") from None
    return out.buffer.getvalue()


def _deck(database):
    """Give an Anki collection's notes, cards, note types and decks, less the times and the ids made from them."""
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.deserialize(database)
        cards = "select guid, mid, tags, flds, did, due from notes join cards on nid = notes.id order by due"
        rows = connection.execute(cards).fetchall()
        tables = [json.loads(table) for table in connection.execute("select models, decks from col").fetchone()]
    named = [{**entry, "mod": None} for table in tables for entry in table.values()]
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in [*rows, *named])


def readable(exported):
    """Give an export as text: an archive by its members, and with carriage returns spelt out."""
    if not exported.startswith(b"PK"):
        return exported.decode().replace("\r", "␍")
    with ZipFile(io.BytesIO(exported)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    shown = {name: _deck(data) if name.endswith(".anki2") else data.decode() for name, data in members.items()}
    return "".join(f"==> {name} <==\n{text}\n" for name, text in shown.items())


def parsed_live(code):
    """Give the commands that run the built-in parser, by the file that stores each one's output."""
    text = ["--lang", code, f"texts/{code}.txt"]
    quizzes = {f"live-{method}.txt": ["generate", *text, "--method", method, "--choices", "4"] for method in METHODS}
    return {"trees.conllu": ["parse", *text], **quizzes}


def parsed_before(code):
    """Give the commands that take their trees from `trees.conllu`, and so give the same on every processor."""
    parser, trees = ["--lang", code, "--parser", "conllu"], f"outputs/{code}/trees.conllu"
    lookup = [*parser, "--parser-model", trees]
    generate = ["generate", *lookup, f"texts/{code}.txt"]
    jsonl = [*generate, "--format", "jsonl", "--choices", "4"]
    paragraphs = (HERE / "texts" / f"{code}.txt").read_text(encoding="utf-8").strip().split("\n\n")
    commands = {
        "clause.jsonl": [*jsonl, "--method", "clause", "--min-score", "0"],
        "paper.jsonl": [*jsonl, "--method", "paper", "--max", "8"],
        "mixed.jsonl": [*jsonl, "--types", "mixed", "--max", "6"],
        "from-conllu.txt": ["generate", *parser, trees, "--max", "3"],
        "answer.jsonl": [*jsonl, "--answer", ANSWERS[code]],
        "explain-clause.txt": ["explain", *lookup, "--method", "clause", paragraphs[-1]],
    }
    if code in ("en", "ja"):
        commands["explain-paper.txt"] = ["explain", *lookup, "--method", "paper", paragraphs[-1]]
    if code in EXPORTED_CODES:
        quiz = [*generate, "--choices", "4", "--types", "mixed", "--max", "5", "--seed", "7"]
        commands |= {f"quiz.{ending}": [*quiz, "--format", name] for name, ending in EXPORTS.items()}
    return commands


def live_vectors(code):
    """Give what the built-in encoder makes of each sentence on this processor."""
    text = (HERE / "texts" / f"{code}.txt").read_text(encoding="utf-8")
    _, trees = TextParser(*pack_and_settings(code)).read(Document(text))
    return {tree.text: b64encode(tree.vectors).decode() for tree in trees}


def stored_vectors(code):
    return json.loads((OUTPUTS / code / "vectors.json").read_text(encoding="utf-8"))


def output_of(command):
    """With stored trees, the annotators get stored vectors too."""
    if "conllu" not in command:
        return readable(run(*command))
    vectors, summary = stored_vectors(command[command.index("--lang") + 1]), Guesses._summary

    def from_the_store(self, tree):
        # A sentence that is left unparsed has other words than the parser saw.
        size = len(tree.words) * SUMMARY_BYTES
        return summary(self, replace(tree, vectors=b64decode(vectors[tree.text]).ljust(size, b"\1")[:size]))

    with patch.object(Guesses, "_summary", from_the_store):
        return readable(run(*command))


def rewrite():
    for name in [name for name in os.environ if name.startswith("QUINDUCTOR_")]:
        del os.environ[name]
    os.environ["SOURCE_DATE_EPOCH"] = "1790000000"  # As in the tests.
    shutil.rmtree(OUTPUTS, ignore_errors=True)
    with tempfile.TemporaryDirectory() as cache:
        os.environ["QUINDUCTOR_CACHE_DIR"] = cache
        for code in CODES:
            (OUTPUTS / code).mkdir(parents=True)
            vectors = json.dumps(live_vectors(code), ensure_ascii=False, indent=0)
            (OUTPUTS / code / "vectors.json").write_bytes(f"{vectors}\n".encode())
            for name, command in (parsed_live(code) | parsed_before(code)).items():
                (OUTPUTS / code / name).write_bytes(output_of(command).encode())
            print(code, file=sys.stderr)


if __name__ == "__main__":
    rewrite()
