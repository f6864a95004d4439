"""Counts the sentences of the classroom test texts that give a question at the default settings.

python benchmarks/reach.py DATA CODE...
"""

import sys
from collections import Counter
from pathlib import Path

from quinductor_core import Generator


def main(data: Path, codes: list[str]) -> None:
    """Print the share for all texts, each language and each genre. A sentence that stands twice counts once."""
    asked, sentences = Counter[str](), Counter[str]()
    for code in codes:
        generator = Generator(code)
        for path in sorted(data.glob(f"data/classroom/{code}/test/*.txt")):
            text = path.read_text(encoding="utf-8")
            document = generator.analyse(text)
            own = len({pair.sentence for pair in generator.generate(document)})
            for row in ("All", code, path.stem.partition("-")[0]):
                asked[row] += own
                sentences[row] += len({tree.text for tree in document.trees})
    print("| | Sentences | Asked about |\n|---|---|---|")
    for row in sorted(sentences, key=lambda row: (row != "All", row not in codes, row)):
        print(f"| {row} | {sentences[row]} | {asked[row] / sentences[row]:.0%} |")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2:])
