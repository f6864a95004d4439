"""Counts the words that the pack's segmenter knows, in the recipe's training data.

python langpacks/ar/word_counts.py DATA
"""

import re
import sys
from collections import Counter
from pathlib import Path

from quinductor_core.authoring.project import read_recipe
from quinductor_core.datasets.reading import read_examples
from quinductor_core.documents.decoding import read_text
from quinductor_core.trees.tree import Tree

HERE = Path(__file__).parent


def count(data: Path, treebanks: list[str]) -> Counter[str]:
    """Count words as they are written in the passages and questions, and as a treebank has split them."""
    recipe = read_recipe(HERE)
    unseen = {example.context for one in recipe.held_out for example in read_examples(data / one.file)}
    examples = [example for name in recipe.models["paper"].data for example in read_examples(data / name)]
    texts = [*({text for one in examples if one.context not in unseen for text in (one.context, one.question)})]
    texts += [
        word.form for name in treebanks for tree in Tree.from_conllu(read_text(data / name)) for word in tree.words
    ]
    return Counter(word for text in texts for word in re.findall("[ء-ي]{2,}", re.sub("[ـً-ْ]", "", text)))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    counts = count(Path(sys.argv[1]), read_recipe(HERE).models["paper"].treebanks)
    lines = "".join(f"{word} {number}\n" for word, number in sorted(counts.items()))
    (HERE / "quinductor_ar" / "words.txt").write_text(lines, encoding="utf-8", newline="\n")
