"""Induces templates under one parser, uses them under another, and prints docs/parsers.md's table.

    python benchmarks/cross_parser.py --lang sv --udpipe sv_talbanken.udpipe \
        --train swequadmc-train.json.gz --test swequadmc-dev.json.gz swequadmc-test.json.gz
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

from quinductor_core import Generator, induce
from quinductor_core.datasets.locating import locate
from quinductor_core.datasets.reading import read_examples
from quinductor_core.packs.lookup import pack_and_settings
from quinductor_core.parsing.text_parser import TextParser

COLUMNS = ("Method", "Induced under", "Run under", "Sentences with a question", "Pairs", "Own parser's pairs found")


def held_out(paths: list[Path], language: str) -> list[str]:
    """Give the distinct sentences that hold the examples' answers."""
    examples = [example for path in paths for example in read_examples(path)]
    located = locate(examples, TextParser(*pack_and_settings(language)).sentence_spans, Counter())
    return list(dict.fromkeys(one.sentence for one in located))


def pairs(generator: Generator, sentences: list[str]) -> set[tuple[str, str, str]]:
    """Give every sentence, question and answer, with each sentence as a document of its own."""
    return {(sentence, pair.question, pair.answer) for sentence in sentences for pair in generator.generate(sentence)}


def main() -> None:
    """Print one row for each pair of parsers."""
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    arguments.add_argument("--lang", required=True)
    arguments.add_argument("--udpipe", required=True, type=Path, help="the UDPipe model")
    arguments.add_argument("--train", required=True, type=Path, nargs="+")
    arguments.add_argument("--test", required=True, type=Path, nargs="+")
    arguments.add_argument("--method", nargs="+", default=["paper"])
    given = arguments.parse_args()
    parsers: dict[str, Path | None] = {"builtin": None, "udpipe": given.udpipe}
    sentences = held_out(given.test, given.lang)
    print(f"{len(sentences)} sentences\n\n|", " | ".join(COLUMNS), "|\n|" + "---|" * len(COLUMNS))
    for method in given.method:
        for source, model in parsers.items():
            with tempfile.TemporaryDirectory() as folder:
                induce(
                    given.train, given.lang, folder, method=method, parser=source, parser_model=model,
                    exclude=given.test,
                )  # fmt: skip
                found = {
                    name: pairs(Generator(model=folder, parser=name, parser_model=path), sentences)
                    for name, path in parsers.items()
                }
            for name, own in found.items():
                covered = len({sentence for sentence, _, _ in own}) / len(sentences)
                shared = "" if name == source else f"{len(own & found[source]) / max(1, len(found[source])):.0%}"
                print(f"| {method} | {source} | {name} | {covered:.0%} | {len(own)} | {shared} |", flush=True)


if __name__ == "__main__":
    main()
