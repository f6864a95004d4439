"""Scores a parser with the official UD scorer, and prints a table of docs/builtin-parser.md.

    python benchmarks/parser_accuracy.py en=en_pud-ud-test.conllu.gz sv=sv_pud-ud-test.conllu.gz

The scorer is `udeval`, from the udtools package. It is under the GPL, so it runs as a separate program.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import conllu

from quinductor_adapters.builtin.network import WEIGHTS, Tagger, load_weights, pack_pieces
from quinductor_adapters.normalise import RawToken, build_tree
from quinductor_core.documents.decoding import read_text
from quinductor_core.plugins import registry

RAW_METRICS = ("Sentences", "Words", "UPOS", "UFeats", "Lemmas", "UAS", "LAS")
GOLD_METRICS = ("UPOS", "XPOS", "UFeats", "Lemmas", "UAS", "LAS")


def raw_text(treebank: str) -> str:
    """Join each document's sentences with spaces, and the documents with blank lines."""
    documents = re.split(r"^# newdoc.*$", treebank, flags=re.MULTILINE)
    paragraphs = (" ".join(re.findall(r"^# text = (.*)$", one, flags=re.MULTILINE)) for one in documents)
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def from_raw_text(language: str, treebank: str, options: list[str]) -> str:
    """Parse a treebank's text as a user would."""
    command = [sys.executable, "-m", "quinductor_core", "parse", "--lang", language, *options]
    return subprocess.run(
        command, input=raw_text(treebank), check=True, stdout=subprocess.PIPE, encoding="utf-8"
    ).stdout


def from_gold_tokens(language: str, treebank: str, weights: Path) -> str:
    """Annotate a treebank's own words with the built-in parser. This needs a pack only for its pieces."""
    packs = {pack.code: pack for pack in registry().languages()}
    annotator = Tagger(load_weights(weights), language, pack_pieces(packs[language]) if language in packs else None)
    sentences = conllu.parse(treebank)
    for sentence in sentences:
        rows = [row for row in sentence if isinstance(row["id"], int)]
        forms = [row["form"] for row in rows]
        tree = build_tree(" ".join(forms), [RawToken(word.form, [word]) for word in annotator.annotate(forms)])
        for row, word in zip(rows, tree.words, strict=True):
            row.update({name: getattr(word, name) or None for name in ("lemma", "upos", "xpos", "feats", "deprel")})
            row["head"] = word.head
    return "".join(sentence.serialize() for sentence in sentences)


def score(gold: str, system: str, udeval: str) -> dict[str, float]:
    """Give each metric's F1."""
    with tempfile.TemporaryDirectory() as scratch:
        files = [Path(scratch, "gold.conllu"), Path(scratch, "system.conllu")]
        for path, text in zip(files, (gold, system), strict=True):
            path.write_text(text, encoding="utf-8")
        table = subprocess.run([udeval, "-v", *files], check=True, stdout=subprocess.PIPE, text=True).stdout
    rows = [[cell.strip() for cell in line.split("|")] for line in table.splitlines() if "|" in line]
    return {row[0]: float(row[3]) for row in rows if row[0] in RAW_METRICS + GOLD_METRICS}


def main() -> None:
    """Print one row a treebank. Options that this script does not know go to `quinductor parse`."""
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    arguments.add_argument("treebanks", nargs="+", metavar="CODE=FILE")
    arguments.add_argument("--gold-tokens", nargs="?", type=Path, const=WEIGHTS, metavar="WEIGHTS")
    arguments.add_argument("--udeval", default="udeval", help="the scorer's command")
    given, options = arguments.parse_known_args()
    metrics = GOLD_METRICS if given.gold_tokens else RAW_METRICS
    print("| Language |", " | ".join(metrics), "|\n|" + "---|" * (len(metrics) + 1))
    for entry in given.treebanks:
        language, _, path = entry.partition("=")
        gold = read_text(Path(path))
        if given.gold_tokens:
            system = from_gold_tokens(language, gold, given.gold_tokens)
        else:
            system = from_raw_text(language, gold, options)
        figures = score(gold, system, given.udeval)
        print(f"| {language} |", " | ".join(f"{figures[name]:.1f}" for name in metrics), "|", flush=True)


if __name__ == "__main__":
    main()
