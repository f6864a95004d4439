"""Draws resolved references from the classroom test texts for blind labelling, and counts their labels.

    python benchmarks/resolutions.py sheets DATA FOLDER CODE...
    python benchmarks/resolutions.py report DATA CODE...

Add the labellers' lines to resolutions.txt, beside this file. A key is a hash, so no word of the texts is kept.
"""

import hashlib
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from quinductor_core import Generator
from quinductor_core.analysis.sentence import base
from quinductor_core.trees.tree import source_text

LABELS = Path(__file__).with_suffix(".txt")
SAMPLED, SENTENCES_BEFORE = 100, 5
INSTRUCTIONS = """\
Each item has some text, and then a sentence with a word in [[ ]]. The word is a pronoun or, after "subject of", a verb
whose subject is left unsaid. A program claims that the pronoun or the subject means the phrase after MEANS. Its
case or ending does not matter.

Write one line for each item to {answers}: its key, and then R if the claim is right, or W if it is wrong or the word
refers to nothing. Use this sheet alone.
"""


class Subject(NamedTuple):
    """A third-person subject. `item` is what a labeller sees of it, and is empty if it is not resolved."""

    key: str
    item: str


def subjects(data: Path, code: str) -> Iterator[Subject]:
    """Give every subject that the grammar takes for a third-person reference."""
    generator = Generator(code)
    for path in sorted(data.glob(f"data/classroom/{code}/test/*.txt")):
        document = generator.analyse(path.read_text(encoding="utf-8"))
        assert document.grammar
        for place, sentence in enumerate(document.sentences):
            tree = sentence.tree
            for word in (one for one in tree.words if base(one) == "nsubj"):
                if not ((rule := document.grammar.reference_rule(tree, word)) and rule.to == "mention"):
                    continue
                if not ((referent := sentence.referents.get(word.id)) and (mention := referent.mention)):
                    yield Subject("", "")
                    continue
                shown = word if word.form else tree.words[word.head - 1]
                mark = f"[[{'' if word.form else 'subject of '}{shown.form}]]"
                marked = tree.text[: shown.start - tree.start] + mark + tree.text[shown.end - tree.start :]
                earlier = [mention.sentence, *document.sentences[max(0, place - SENTENCES_BEFORE) : place]]
                context = {one.tree.start: one.tree.text for one in earlier if one.tree.start < tree.start}
                meant = source_text(mention.sentence.tree, mention.words[0].start, mention.words[-1].end)
                key = hashlib.sha256(f"{code} {path.name} {shown.start} {meant}".encode()).hexdigest()[:8]
                yield Subject(key, f"{' '.join(context[at] for at in sorted(context))}\n{marked}\nMEANS {meant}")


def _sample(found: list[Subject]) -> list[Subject]:
    return sorted({one for one in found if one.key})[:SAMPLED]


def write_sheets(data: Path, folder: Path, codes: list[str]) -> None:
    """Write a sheet for each language."""
    folder.mkdir(parents=True, exist_ok=True)
    for code in codes:
        items = (f"{one.key}\n{one.item}" for one in _sample(list(subjects(data, code))))
        opening = INSTRUCTIONS.format(answers=(folder / f"{code}.answers.txt").resolve())
        (folder / f"{code}.txt").write_text("\n\n".join([opening, *items]) + "\n", encoding="utf-8")


def report(data: Path, codes: list[str]) -> None:
    """Print the table, or refuse if today's resolutions lack labels."""
    labels = dict(line.split() for line in LABELS.read_text(encoding="utf-8").splitlines() if not line.startswith("#"))
    print("| Language | Subjects | Resolved | Labelled | Precision |\n|---|---|---|---|---|")
    for code in codes:
        sample = _sample(found := list(subjects(data, code)))
        if lacking := sum(one.key not in labels for one in sample):
            sys.exit(f"{lacking} resolutions in '{code}' have no label. Run `sheets`, and add to {LABELS.name}.")
        resolved = sum(bool(one.key) for one in found) / max(1, len(found))
        right = sum(labels[one.key] == "R" for one in sample) / max(1, len(sample))
        print(f"| {code} | {len(found)} | {resolved:.0%} | {len(sample)} | {right:.0%} |")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["sheets", data, folder, *codes]:
            write_sheets(Path(data), Path(folder), codes)
        case ["report", data, *codes]:
            report(Path(data), codes)
        case _:
            sys.exit(__doc__)
