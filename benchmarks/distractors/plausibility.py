"""Draws multiple-choice items from held-out documents for blind labelling, and reports on their labels.

    python benchmarks/distractors/plausibility.py draw PUBLIC_DATA SHEETS_FOLDER
    python benchmarks/distractors/plausibility.py report

`draw` also writes labels/items.json, which says what each item is. Keep that from the labeller, whose lines go into
labels/labels.txt. The pairs that labels/earlier.txt names were in an earlier draw, and are drawn last.
"""

import hashlib
import json
import re
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

sys.path.append(str(Path(__file__).parents[1] / "validity"))

from held_out import IN_DEPTH, documents, unseen_examples
from report import share

from quinductor_core import AnalysedDocument, Generator, Pair
from quinductor_core.items.choices import with_choices
from quinductor_core.items.distractors.finding import phrases

LABELS = Path(__file__).with_name("labels")
SIZE, CONTROLS, SEED = 100, 15, 1
NUMBERS, PHRASES, SPOILT = "with a date or number", "with no date or number", "spoilt"


def _digest(*texts: str) -> str:
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:8]


def _group(analysis: AnalysedDocument, pair: Pair) -> str:
    """Tell whether an answer has a number, in digits or in words."""
    numerals = (word for tree in analysis.trees for word in tree.words if word.upos == "NUM")
    starts = (analysis.source_span(word.start, word.end)[0] for word in numerals)
    counted = any(pair.answer_start <= start < pair.answer_end for start in starts)
    return NUMBERS if counted or re.search(r"\d", pair.answer) else PHRASES


class Item(NamedTuple):
    """A question about a text."""

    text: str
    pair: Pair
    group: str

    @property
    def key(self) -> str:
        """A name that tells nothing about where the item came from."""
        return _digest(self.pair.question, self.pair.answer, *self.pair.distractors)


def _sheet(items: list[Item]) -> str:
    blocks: dict[str, list[str]] = defaultdict(list)
    for item in items:
        shown = (item.pair.sentence, item.pair.question, item.pair.answer, *item.pair.distractors)
        blocks[item.text].append("\n".join([item.key, *map("{}: {}".format, "SQA123", shown)]))
    return "".join("\n\n".join(["=== TEXT", text, "=== ITEMS", *own]) + "\n\n" for text, own in blocks.items())


def _drawn(data: Path, language: str) -> tuple[list[Item], dict[str, str]]:
    """Give a language's shuffled items, and the shares of questions that get choices.

    A spoilt item is another question about one of the same texts, with any three of its phrases as options.
    """
    generator, chance, counts = Generator(language), Random(SEED), Counter[int]()
    items, spoilt = {}, []
    for text in documents(unseen_examples(data, language), language):
        analysis = generator.analyse(text)
        pairs = generator.generate(analysis)
        made = {choices: with_choices(analysis, pairs, choices) for choices in (3, 4)}
        counts.update({0: len(pairs)} | {n: sum(bool(pair.distractors) for pair in own) for n, own in made.items()})
        sentences = analysis.sentences
        pool = [
            phrase.text for sentence in sentences for phrase in phrases(sentence, 0, generator.pack.manifest.endings)
        ]
        for pair in made[4]:
            if pair.distractors:
                items[pair.question, pair.answer] = Item(text, pair, _group(analysis, pair))
            elif len(pool) >= 3:
                spoilt.append(Item(text, replace(pair, distractors=tuple(chance.sample(pool, 3))), SPOILT))
    earlier = set((LABELS / "earlier.txt").read_text(encoding="utf-8").split())
    order = sorted(chance.sample(list(items), len(items)), key=lambda asked: _digest(*asked) in earlier)
    drawn = [items[asked] for asked in order[:SIZE]]
    drawn += chance.sample([one for one in spoilt if any(one.text is item.text for item in drawn)], CONTROLS)
    chance.shuffle(drawn)
    shares = {
        f"Questions that get {n} choices": f"{counts[n]} of {counts[0]}, {counts[n] / counts[0]:.0%}" for n in made
    }
    numbered = sum(item.group == NUMBERS for item in items.values())
    again = sum(_digest(*asked) in earlier for asked in order[:SIZE])
    return drawn, shares | {
        f"Distinct items with 4 choices, {NUMBERS}": f"{numbered} of {len(items)}, {numbered / len(items):.0%}",
        "Drawn items whose pair was drawn before": str(again),
    }


def draw(data: Path, folder: Path) -> None:
    """Write a sheet for each language, and the key to them."""
    key: dict[str, Any] = {}
    for place in (folder, LABELS):
        place.mkdir(parents=True, exist_ok=True)
    for language in IN_DEPTH:
        items, shares = _drawn(data, language)
        (folder / f"choices-{language}.txt").write_text(_sheet(items), encoding="utf-8")
        key[language] = {"shares": shares, "items": {item.key: item.group for item in items}}
    (LABELS / "items.json").write_text(json.dumps(key, indent=0) + "\n", encoding="utf-8")


def _usable(label: str, weak: int = 1) -> bool:
    """Tell whether a pair is valid, no option is right too or ill formed, and at most so many are weak."""
    return re.fullmatch("V[PW]{3}", label) is not None and label.count("W") <= weak


def _figures(groups: dict[str, str], labels: dict[str, str]) -> dict[str, str]:
    if missing := [key for key in groups if not re.fullmatch("[VGSA][RFWP]{3}", labels.get(key, ""))]:
        sys.exit(f"{len(missing)} items have no well-formed line in labels/labels.txt, such as {missing[0]}.")
    own = {group: [labels[key] for key in groups if groups[key] == group] for group in (NUMBERS, PHRASES, SPOILT)}
    ours = own[NUMBERS] + own[PHRASES]
    valid = [label for label in ours if label[0] == "V"]
    return {
        "Usable, of all items": share([_usable(label) for label in ours], True),
        **{f"… {group}": share([_usable(label) for label in own[group]]) for group in (NUMBERS, PHRASES)},
        "Usable, of those with a valid pair": share([_usable(label) for label in valid], True),
        "Usable with no weak option, of all items": share([_usable(label, 0) for label in ours], True),
        "A second right option, of those with a valid pair": share(["R" in label for label in valid]),
        "Usable, of the spoilt items": share([_usable(label) for label in own[SPOILT]]),
    }


def report() -> None:
    """Print the table."""
    key = json.loads((LABELS / "items.json").read_text(encoding="utf-8"))
    lines = map(str.split, (LABELS / "labels.txt").read_text(encoding="utf-8").splitlines())
    labels = {words[0]: "".join(words[1:]) for words in lines if words}
    columns = [own["shares"] | _figures(own["items"], labels) for own in key.values()]
    print(f"| | {' | '.join(key)} |\n" + "|---" * (len(key) + 1) + "|")
    for row in columns[0]:
        print(f"| {row} | {' | '.join(column[row] for column in columns)} |")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["draw", public_data, sheets]:
            draw(Path(public_data), Path(sheets))
        case ["report"]:
            report()
        case _:
            sys.exit(__doc__)
