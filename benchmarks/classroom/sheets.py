"""Blind sheets for the items that lack a label, with spoilt controls among them, and each sheet's key."""

import json
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil
from pathlib import Path
from typing import NamedTuple

from .data import BenchmarkError, Text, fingerprint
from .labels import LabelStore, Subject, subjects
from .quizzes import Item, Quiz

SHEET_SIZE = 180
ITEMS_PER_CONTROL, MIN_CONTROLS = 12, 3
# No letter that is a label, or that looks like a digit.
IDS = [f"{letter}{number}" for letter in "abcdfghjmnpqrsuvwyz" for number in range(100, 1000)]
KINDS = {"gap": "gap-fill", "truefalse": "true or false"}
TASK = """\
# Your task

Judge the {count} items below that have an id, by the rubric above. Use this sheet alone, and open no other file.
Write your lines, one for every id, to this file:

{answers}

Every `E` and `X` needs a cause. Every item with options needs `mc+` or `mc-`, whatever its label. An item without an id
is there only because it comes earlier in the quiz: read it, and write no line for it.
"""


class Entry(NamedTuple):
    """An item on a sheet. One that is `asked` about and has no subject is a control."""

    item: Item
    subject: Subject | None
    asked: bool


@dataclass
class Page:
    """A text, and the entries below it."""

    text: Text
    entries: list[Entry]


class KeyEntry(NamedTuple):
    """What an id stands for. A control has no subject."""

    subject: Subject | None
    has_options: bool


def count(pages: Sequence[Page]) -> int:
    """Count the entries that need a line."""
    return sum(entry.asked for page in pages for entry in page.entries)


def unlabelled(quizzes: Sequence[Quiz], store: LabelStore, rubric: str) -> list[Page]:
    """Give each quiz that lacks a verdict, as far as its last item that does."""
    pages = []
    for quiz in quizzes:
        named = zip(quiz.items, subjects(quiz, rubric), strict=True)
        entries = [Entry(item, subject, store.verdict(subject) is None) for item, subject in named]
        while entries and not entries[-1].asked:
            entries.pop()
        if entries:
            pages.append(Page(quiz.text, entries))
    return pages


def share_out(pages: Sequence[Page], size: int) -> list[list[Page]]:
    """Fill sheets of at most `size` items. A language is split only if it is too big for one, and a quiz never."""
    parts: list[list[Page]] = []
    for _, own in groupby(pages, lambda page: page.text.language):
        parts.append([])
        for page in own:
            if parts[-1] and count([*parts[-1], page]) > size:
                parts.append([])
            parts[-1].append(page)
    sheets: list[list[Page]] = []
    for part in sorted(parts, key=count, reverse=True):
        if roomy := [sheet for sheet in sheets if count(sheet + part) <= size]:
            min(roomy, key=count).extend(part)
        else:
            sheets.append(part)
    return sheets


def _add_controls(pages: Sequence[Page], donors: Callable[[str], Sequence[Quiz]], chance: random.Random) -> None:
    """Put items of other texts into the quizzes, each at a random place.

    They read like any item, so only a labeller who knows the text can tell. One made from the quiz's own items would
    turn its source into a repeated point. Another genre and a long question rule out a chance fit.
    """
    wanted = max(MIN_CONTROLS, ceil(count(pages) / ITEMS_PER_CONTROL))
    shown = {entry.item.question for page in pages for entry in page.entries}
    for page in chance.choices(pages, [count([page]) for page in pages], k=wanted):
        others = [
            item for quiz in donors(page.text.language) if quiz.text.genre != page.text.genre for item in quiz.items
        ]
        if not others:
            raise BenchmarkError(f"{page.text.name} can get no control: no tune text of another genre gives an item.")
        unseen = [item for item in others if item.question not in shown] or others
        control = chance.choice(sorted(unseen, key=lambda item: len(item.question))[len(unseen) // 2 :])
        shown.add(control.question)
        page.entries.insert(chance.randint(0, len(page.entries)), Entry(control, None, True))


def _block(heading: str, item: Item, chance: random.Random) -> str:
    options = [item.answer, *item.distractors]
    chance.shuffle(options)
    lines = [f"{heading} ({KINDS.get(item.kind, item.kind)})", f"Q: {item.question}", f"A: {item.answer}"]
    lines += [f"Options: {' | '.join(options)}"] if item.distractors else []
    return "\n".join(" ".join(line.split()) for line in lines)


def answers_path(sheet: Path) -> Path:
    """Say where a sheet's labeller writes."""
    return sheet.with_suffix(".answers.txt")


def write_sheet(
    pages: Sequence[Page],
    donors: Callable[[str], Sequence[Quiz]],
    rubric: str,
    folder: Path,
    keys: Path,
    task: str = TASK,
) -> Path:
    """Add controls to the pages, and write them as a sheet in `folder`, with its key in `keys`."""
    _add_controls(pages, donors, random.Random(fingerprint([entry[1:] for page in pages for entry in page.entries])))
    # The name and the ids follow from all that is shown, so old answers never fit a new sheet.
    content = fingerprint([(entry.item.question, *entry[1:]) for page in pages for entry in page.entries])
    sheet = folder / f"{'-'.join(dict.fromkeys(page.text.language for page in pages))}-{content[:6]}.md"
    chance, key = random.Random(content), {}
    ids = iter(chance.sample(IDS, count(pages)))
    blocks = [rubric.strip(), task.format(count=count(pages), answers=answers_path(sheet)).strip()]
    for number, page in enumerate(pages, 1):
        blocks += [f"======== TEXT {number} of {len(pages)} ========", page.text.content.strip()]
        blocks.append(f"-------- QUIZ on text {number} --------")
        for entry in page.entries:
            name = next(ids) if entry.asked else "no id"
            blocks.append(_block(name, entry.item, chance))
            if entry.asked:
                key[name] = KeyEntry(entry.subject, bool(entry.item.distractors))
    for path, written in ((keys / f"{sheet.stem}.json", json.dumps(key)), (sheet, "\n\n".join(blocks))):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(written + "\n", encoding="utf-8")
    return sheet


def read_key(sheet: Path, keys: Path) -> dict[str, KeyEntry]:
    """Read what each id of a sheet stands for."""
    path = keys / f"{sheet.stem}.json"
    if not path.is_file():
        raise BenchmarkError(f"Its key is not in {keys}. Give the --cache with which the sheet was written.")
    stored = json.loads(path.read_text(encoding="utf-8"))
    return {name: KeyEntry(Subject(*own) if own else None, options) for name, (own, options) in stored.items()}
