"""How far the labels agree with a second labeller's, and with real teachers' judgements."""

import gzip
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from .. import sheets
from ..data import PublicData, Text
from ..labels import LABELS, LabelStore, Subject
from ..quizzes import Item, Quiz
from .candidates import Seen
from .sampling import TASK


def kappa(pairs: Sequence[tuple[object, object]]) -> float:
    """Give Cohen's kappa."""
    first, second = (Counter(side) for side in zip(*pairs, strict=True))
    chance = sum(count * second[label] for label, count in first.items()) / len(pairs) ** 2
    return (sum(a == b for a, b in pairs) / len(pairs) - chance) / (1 - chance)


def _row(name: str, pairs: Sequence[tuple[object, object]]) -> str:
    return f"| {name} | {len(pairs):,} | {sum(a == b for a, b in pairs) / len(pairs):.0%} | {kappa(pairs):.2f} |"


def _quiz_design(data: PublicData, split: str) -> Iterator[tuple[Seen, bool]]:
    """Give each question of the Quiz Design study, and whether its teacher accepted it."""
    texts: dict[str, Text] = {}
    with gzip.open(
        data.folder / "data" / "teaching" / f"en_quizdesign-{split}.jsonl.gz", "rt", encoding="utf-8"
    ) as file:
        for record in map(json.loads, file):
            text = texts.setdefault(record["context"], Text(f"en/quizdesign/{split}-{len(texts)}", record["context"]))
            for one in record["questions"]:
                item = Item("question", one["question"], record["answer"], (), 0, 0, 0)
                yield Seen(text, item, 0, True), one["accepted"]


def write_teachers_sheet(data: PublicData, folder: Path, keys: Path) -> Path:
    """Write a blind sheet of the held-out questions that teachers judged."""
    rubric, pages = data.rubric(), dict[Text, dict[Subject, Item]]()
    for one, _ in _quiz_design(data, "test"):
        pages.setdefault(one.text, {})[one.subject(rubric)] = one.item
    donors = [Quiz(one.text, (one.item,)) for one, _ in _quiz_design(data, "train")]
    listed = [
        sheets.Page(
            text,
            [sheets.Entry(item, subject, True) for subject, item in sorted(own.items(), key=lambda one: one[0].item)],
        )
        for text, own in pages.items()
    ]
    return sheets.write_sheet(listed, lambda language: donors, rubric, folder, keys, TASK)


def report(data: PublicData, first: LabelStore, second: LabelStore) -> str:
    """Give both tables."""
    twice = [(one.label, verdict.label) for key, verdict in second.labels.items() if (one := first.labels.get(key))]
    rubric = data.rubric()
    judged = [(first.verdict(one.subject(rubric)), accepted) for one, accepted in _quiz_design(data, "test")]
    taught = [(verdict.label, accepted) for verdict, accepted in judged if verdict]
    lines = [f"{len(first.labels):,} labels.", "", "| Agreement | Items | The same | Cohen's kappa |", "|---" * 4 + "|"]
    lines.append(_row("Two labellers, on the four labels", twice))
    lines.append(_row("Two labellers, on keep", [(a == "K", b == "K") for a, b in twice]))
    lines.append(_row("Two labellers, on faultless", [(a in "KT", b in "KT") for a, b in twice]))
    lines.append(_row("Keep, and a teacher's acceptance", [(label == "K", accepted) for label, accepted in taught]))
    lines.append(
        _row("Faultless, and a teacher's acceptance", [(label in "KT", accepted) for label, accepted in taught])
    )
    lines += ["", "| Label | Questions | Accepted by the teacher |", "|---" * 3 + "|"]
    for label, name in LABELS.items():
        own = [accepted for other, accepted in taught if other == label]
        lines.append(f"| {name.capitalize()} | {len(own)} | {sum(own) / max(1, len(own)):.0%} |")
    return "\n".join(lines)
