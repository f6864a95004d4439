"""Prints the three `wordnet_` lists that end grammar.toml: python wordnet_lists.py WORDNET_FOLDER DATA_FILE...

A word goes in a list if its commonest sense in WordNet 3.0 is a person or a named place, and the data has it.
Slang and slurs are left out, and so are words for people that can also mean a thing, such as "printer".
"""

import re
import sys
import textwrap
from collections import defaultdict
from pathlib import Path

from quinductor_core.datasets.reading import read_examples

PERSON_FILE, LOCATION_FILE = "18", "15"
# Animals, artefacts, body parts, communication, food, groups, plants and substances.
THING_FILES = {"05", "06", "08", "10", "13", "14", "20", "27"}
SLUR = re.compile("offensive|derogatory|disparaging")


def rows(path: Path) -> list[list[str]]:
    """Split a WordNet file's lines, leaving out its licence header."""
    return [line.split() for line in path.read_text(encoding="latin-1").splitlines() if not line.startswith(" ")]


def main(wordnet: Path, data: list[Path]) -> None:
    """Print the lists as TOML."""
    text = " ".join({example.context for path in data for example in read_examples(path)})
    seen = set(re.findall(r"[a-z]{3,}", text.lower()))
    senses = {
        row[0]: (row[1], "@i" in row, ";u" in row or bool(SLUR.search(" ".join(row))))
        for row in rows(wordnet / "data.noun")
    }
    names = {(PERSON_FILE, False): "person", (PERSON_FILE, True): "person_name", (LOCATION_FILE, True): "place_name"}
    lists = defaultdict(list)
    for row in rows(wordnet / "index.noun"):
        word, own = row[0], [senses[offset] for offset in row[-int(row[2]) :]]
        name = names.get(own[0][:2])
        doubtful = any(marked or (file in THING_FILES and name == "person") for file, _, marked in own)
        if name and not doubtful and {word, word + "s"} & seen:
            lists[name].append(word)
    for name, words in sorted(lists.items()):
        print(f'wordnet_{name} = """\n{textwrap.fill(" ".join(words), 120)}\n"""')


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]])
