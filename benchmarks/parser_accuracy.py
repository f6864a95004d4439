"""Scores the built-in parser from raw text with the official UD scorer, and prints docs/builtin-parser.md's table.

    python benchmarks/parser_accuracy.py en=en_pud-ud-test.conllu.gz sv=sv_pud-ud-test.conllu.gz

The scorer is `udeval`, from the udtools package. It is under the GPL, so it runs as a separate program.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from quinductor_core.documents.decoding import read_text

METRICS = ("Sentences", "Words", "UPOS", "UFeats", "Lemmas", "UAS", "LAS")


def raw_text(treebank: str) -> str:
    """Join each document's sentences with spaces, and the documents with blank lines."""
    documents = re.split(r"^# newdoc.*$", treebank, flags=re.MULTILINE)
    paragraphs = (" ".join(re.findall(r"^# text = (.*)$", one, flags=re.MULTILINE)) for one in documents)
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def score(language: str, treebank: Path, udeval: str, options: list[str]) -> dict[str, str]:
    """Give each metric's F1."""
    with tempfile.TemporaryDirectory() as scratch:
        gold, text, system = (Path(scratch, name) for name in ("gold.conllu", "raw.txt", "system.conllu"))
        gold.write_text(read_text(treebank), encoding="utf-8")
        text.write_text(raw_text(read_text(treebank)), encoding="utf-8")
        parse = [sys.executable, "-m", "quinductor_core", "parse", text, "--lang", language, "--output", system]
        subprocess.run([*parse, *options], check=True)
        table = subprocess.run([udeval, "-v", gold, system], check=True, stdout=subprocess.PIPE, text=True).stdout
    rows = ([cell.strip() for cell in line.split("|")] for line in table.splitlines() if "|" in line)
    return {row[0]: row[3] for row in rows}


def main() -> None:
    """Print one row a treebank. Options that this script does not know go to `quinductor parse`."""
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    arguments.add_argument("treebanks", nargs="+", metavar="CODE=FILE")
    arguments.add_argument("--udeval", default="udeval", help="the scorer's command")
    given, options = arguments.parse_known_args()
    print("| Language |", " | ".join(METRICS), "|\n|" + "---|" * (len(METRICS) + 1))
    for entry in given.treebanks:
        language, _, path = entry.partition("=")
        figures = score(language, Path(path), given.udeval, options)
        print(f"| {language} |", " | ".join(f"{float(figures[name]):.1f}" for name in METRICS), "|")


if __name__ == "__main__":
    main()
