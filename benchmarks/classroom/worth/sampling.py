"""Draws candidates for blind sheets."""

import json
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path

from .. import sheets
from ..data import fingerprint
from ..labels import Subject
from ..quizzes import Item, Quiz
from .candidates import Seen

A_SENTENCE = 4
TASK = (
    sheets.TASK.partition("Every `E`")[0]
    + """\
Every `E` and `X` needs a cause. The items below a text are alternatives, from which a quiz will be chosen later. So
judge each as if it were the only one: it is never trivial because another item makes the same point.
"""
)
STANDALONE = Path(__file__).with_name("standalone.md").read_text(encoding="utf-8")


def drawn(seen: Sequence[Seen], quotas: Mapping[str, int], weight: Callable[[Seen], float]) -> Iterator[Seen]:
    """Draw some of each kind from each text, with chances in proportion to their weights, and few from one sentence."""
    for text, own in groupby(seen, lambda one: one.text):
        chance, kinds, sentences = random.Random(text.name), Counter[str](), Counter[tuple[str, int]]()
        chosen = []
        for one in sorted(own, key=lambda one: chance.expovariate(1) / max(1e-9, weight(one))):
            kind = one.item.kind
            if kinds[kind] < quotas.get(kind, 0) and sentences[kind, one.sentence] < A_SENTENCE:
                kinds[kind] += 1
                sentences[kind, one.sentence] += 1
                chosen.append(one)
        chance.shuffle(chosen)
        yield from chosen


def write_sheets(
    chosen: Sequence[Seen], every: Sequence[Seen], rubric: str, size: int, folder: Path, keys: Path
) -> Iterator[Path]:
    """Write sheets that show each text with its candidates. The controls come from `every` candidate."""
    donors: dict[str, list[Quiz]] = defaultdict(list)
    for text, own in groupby(every, lambda one: one.text):
        donors[text.language].append(Quiz(text, tuple(one.item for one in own if one.item.kind != "truefalse")[::20]))
    pages = [
        sheets.Page(text, [sheets.Entry(one.item, one.subject(rubric), True) for one in own])
        for text, own in groupby(chosen, lambda one: one.text)
    ]
    for own_pages in sheets.share_out(pages, size):
        yield sheets.write_sheet(own_pages, donors.__getitem__, rubric, folder, keys, TASK)


def write_standalone_sheets(
    items: Sequence[tuple[Item, Subject]], size: int, folder: Path, keys: Path
) -> Iterator[Path]:
    """Write sheets of questions without their texts, shuffled so that none explains another."""
    mixed = random.Random(0).sample(list(items), len(items))
    count = -(-len(mixed) // size)
    for own in (mixed[number::count] for number in range(count)):
        sheet = folder / f"standalone-{fingerprint([subject for _, subject in own])[:6]}.md"
        ids = random.Random(sheet.name).sample(sheets.IDS, len(own))
        lines = [f"{name}  Q: {item.question}  A: {item.answer}" for name, (item, _) in zip(ids, own, strict=True)]
        task = f"Write your {len(own)} lines to {sheets.answers_path(sheet)}. Use this sheet alone."
        key = {name: sheets.KeyEntry(subject, False) for name, (_, subject) in zip(ids, own, strict=True)}
        for path, text in (
            (keys / f"{sheet.stem}.json", json.dumps(key)),
            (sheet, "\n".join([STANDALONE, task, *lines])),
        ):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text + "\n", encoding="utf-8")
        yield sheet
