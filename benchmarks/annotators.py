"""Scores the annotators against marked documents, and prints the tables of docs/understanding.md.

    python benchmarks/annotators.py DATA kinds|references [--split dev] [--lang CODE...]

The documents' own words are parsed, and then read with the pack's grammar as any text is.
"""

import argparse
import gzip
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from quinductor_adapters.builtin.annotators import shipped_heads
from quinductor_adapters.builtin.network import WEIGHTS, Tagger, load_weights
from quinductor_adapters.normalise import RawToken, build_tree
from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.insertion import is_implied
from quinductor_core.analysis.kinds import Kind, kind_of
from quinductor_core.analysis.sentence import Sentence, base
from quinductor_core.packs.lookup import pack_and_settings
from quinductor_core.pipeline import Pipeline
from quinductor_core.trees.tree import Word, moved, top_word

KINDS = {
    "en": ["coreference/en_gum-{}", "entities/en_uner-pud-{}"],
    **{code: [f"entities/{code}_uner-pud-{{}}"] for code in ("de", "ru", "sv")},
    "fi": ["entities/fi_turku-{}"],
    "id": ["entities/id_nerp-{}"],
    "ja": ["entities/ja_stockmark-{}"],
}
REFERENCES = {
    "en": ["coreference/en_gum-{}", "coreference/en_litbank-{}"],
    "de": ["coreference/de_potsdam-{}-noncommercial"],
    "es": ["coreference/es_ancora-{}"],
    "fr": ["coreference/fr_democrat-{}"],
    "id": ["coreference/id_indocoref-{}"],
    "ko": ["coreference/ko_koconovel-{}"],
    "ru": ["coreference/ru_rucoco-{}-noncommercial"],
}
MAX_WORDS = 20_000


class Marked(NamedTuple):
    """An analysed document, its marked phrases by cluster, and where each of the file's words starts."""

    document: AnalysedDocument
    clusters: list[list[Any]]
    starts: list[list[int]]

    def words(self, span: list[Any]) -> tuple[Sentence, list[Word]]:
        """Find a marked phrase. Its sentence may have gained words."""
        sentence, starts = self.document.sentences[span[0]], self.starts[span[0]]
        inside = (one for one in sentence.tree.words if starts[span[1]] <= one.start < starts[span[2] + 1])
        return sentence, [one for one in inside if not is_implied(one)]


@cache
def _tools(code: str) -> tuple[Pipeline, Tagger]:
    return Pipeline(*pack_and_settings(code, method="clause")), Tagger(load_weights(WEIGHTS.resolve()), code)


def marked_documents(path: Path, code: str) -> Iterator[Marked]:
    """Analyse a file's first documents, up to `MAX_WORDS`."""
    (pipeline, tagger), total = _tools(code), 0
    for line in gzip.decompress(path.read_bytes()).splitlines():
        given, trees, starts, offset = json.loads(line), [], [], 0
        for forms in given["sentences"]:
            reading = tagger.read(forms)
            tokens = [RawToken(word.form, [word]) for word in reading.words]
            tree, vectors = build_tree(" ".join(forms), tokens), shipped_heads().summary(reading.vectors)
            trees.append(type(tree)(tree.text, moved(tree, offset).words, (), offset, vectors))
            starts.append(list(accumulate((len(form) + 1 for form in forms), initial=offset)))
            offset, total = starts[-1][-1], total + len(forms)
        clusters = given.get("clusters") or [[span] for span in given.get("entities", [])]
        yield Marked(pipeline.analyser.analyse_trees(trees), clusters, starts)
        if total >= MAX_WORDS:
            break


def _details(span: list[Any]) -> dict[str, Any]:
    return span[3] if len(span) > 3 else {}


def count_kinds(marked: Marked) -> Iterator[str]:
    """Compare the kind of each marked noun phrase with its type, as a person or not."""
    for span in (span for cluster in marked.clusters for span in cluster if "type" in _details(span)):
        sentence, words = marked.words(span)
        if words and (head := top_word(sentence.tree, words)).upos not in ("PRON", "DET"):
            while base(head) == "flat" and head.head:
                head = sentence.tree.words[head.head - 1]
            found, right = kind_of(sentence.labels, head) in (Kind.PERSON, Kind.ROLE), span[3]["type"] == "person"
            yield from ["phrases", *["found"] * found, *["wanted"] * right, *["right"] * (found and right)]


def count_references(marked: Marked) -> Iterator[str]:
    """Check each third-person subject that is marked as referring. Its referent's mention must be in its cluster."""
    clusters: dict[tuple[int, bool], set[int]] = defaultdict(set)
    for number, cluster in enumerate(marked.clusters):
        for span in cluster if len(cluster) > 1 else ():
            sentence, words = marked.words(span)
            if words:
                clusters[top_word(sentence.tree, words).start, "zero" in _details(span)].add(number)
    grammar = marked.document.grammar
    assert grammar
    for sentence in marked.document.sentences:
        for word in (one for one in sentence.tree.words if base(one) == "nsubj"):
            rule, dropped = grammar.reference_rule(sentence.tree, word), is_implied(word)
            own = clusters.get((sentence.tree.words[word.head - 1].start if dropped else word.start, dropped))
            if not (rule and rule.to == "mention" and own):
                continue
            yield "wanted"
            if (referent := sentence.referents.get(word.id)) and (mention := referent.mention):
                others = (clusters.get((one.start, False), set()) for one in _heads(mention.sentence, mention.head))
                yield from ["found", *["right"] * any(own & other for other in others)]


def _heads(sentence: Sentence, head: Word) -> list[Word]:
    """Give the words that may head a marked phrase with this noun: an apposition is often marked with its name."""
    above = sentence.tree.parent(head) if base(head) in ("appos", "flat") else None
    return [head, *sentence.dependents(head, "flat"), *filter(None, [above])]


def main() -> None:
    """Print a row for each file."""
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    arguments.add_argument("data", type=Path)
    arguments.add_argument("measure", choices=("kinds", "references"))
    arguments.add_argument("--split", default="test")
    arguments.add_argument("--lang", nargs="+")
    given = arguments.parse_args()
    kinds = given.measure == "kinds"
    header = "Phrases | Persons | Precision | Recall | F1" if kinds else "Subjects | Resolved | Precision"
    print(f"| Documents | {header} |\n|{'---|' * (header.count('|') + 2)}")
    for code, names in (KINDS if kinds else REFERENCES).items():
        for name in names if code in (given.lang or [code]) else ():
            path = given.data / "data" / "meaning" / f"{name.format(given.split)}.jsonl.gz"
            if not path.exists():
                continue
            count = count_kinds if kinds else count_references
            tally = Counter(one for marked in marked_documents(path, code) for one in count(marked))
            right, found, wanted = tally["right"], max(1, tally["found"]), max(1, tally["wanted"])
            figures = [tally["wanted"], f"{tally['found'] / wanted:.0%}", f"{right / found:.0%}"]
            if kinds:
                shares = right / found, right / wanted, 2 * right / (found + wanted)
                figures = [tally["phrases"], tally["wanted"], *(f"{100 * share:.0f}" for share in shares)]
            print(f"| {Path(name).name.partition('-{')[0]} |", " | ".join(map(str, figures)), "|", flush=True)


if __name__ == "__main__":
    main()
