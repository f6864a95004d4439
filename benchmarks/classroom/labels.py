"""The stored labels. Each names what it judged by hashes and offsets, so that none of the data's words are kept."""

import csv
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from .data import fingerprint
from .quizzes import Quiz

LABELS = {"K": "keep", "T": "trivial", "E": "edit", "X": "discard"}
CAUSES = ("wh", "form", "cut", "vague", "answer", "fact", "minor")
GOOD_OPTIONS, BAD_OPTIONS = "mc+", "mc-"


class Subject(NamedTuple):
    """What was judged. `options` is empty for an item that has none."""

    text: str
    text_hash: str
    rubric: str
    start: str
    end: str
    item: str
    earlier: str
    options: str

    @property
    def label_key(self) -> tuple[str, ...]:
        """What a label depends on. It includes the earlier items, since to repeat one's point is trivial."""
        return self.text, self.text_hash, self.rubric, self.item, self.earlier

    @property
    def mark_key(self) -> tuple[str, ...]:
        """What the options' mark depends on. The rubric judges them apart."""
        return self.text, self.text_hash, self.rubric, self.item, self.options


class Verdict(NamedTuple):
    """A label, the cause of an `E` or `X`, and the options' mark if there are options."""

    label: str
    cause: str = ""
    mark: str = ""


def subjects(quiz: Quiz, rubric: str) -> list[Subject]:
    """Name each item of a quiz."""
    source = quiz.text.name, fingerprint(quiz.text.content), fingerprint(rubric)
    hashes = [fingerprint(item.kind, item.question, item.answer) for item in quiz.items]
    return [
        Subject(
            *source,
            start=str(item.start),
            end=str(item.end),
            item=hashes[place],
            earlier=fingerprint(sorted(hashes[:place])),
            options=fingerprint(sorted(item.distractors)) if item.distractors else "",
        )
        for place, item in enumerate(quiz.items)
    ]


class LabelStore:
    """A folder of `SPLIT/CODE.csv` files. The first label of a thing stands, so none can be drawn again for luck."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.labels: dict[tuple[str, ...], Verdict] = {}
        self._marks: dict[tuple[str, ...], str] = {}
        for path in sorted(folder.glob("*/*.csv")):
            with path.open(encoding="utf-8", newline="") as file:
                for row in csv.DictReader(file):
                    subject = Subject(*(row[name] for name in Subject._fields))
                    self._remember(subject, Verdict(*(row[name] for name in Verdict._fields)))

    def _remember(self, subject: Subject, verdict: Verdict) -> Verdict:
        first = self.labels.setdefault(subject.label_key, verdict)
        return first._replace(mark=self._marks.setdefault(subject.mark_key, verdict.mark))

    def verdict(self, subject: Subject) -> Verdict | None:
        """Give the verdict on an item, or None if its label or its options' mark is lacking."""
        first = self.labels.get(subject.label_key)
        mark = self._marks.get(subject.mark_key) if subject.options else ""
        return None if first is None or mark is None else first._replace(mark=mark)

    def add(self, judged: Iterable[tuple[Subject, Verdict]]) -> int:
        """Store the verdicts that are new, and count them."""
        rows: dict[Path, list[tuple[str, ...]]] = defaultdict(list)
        for subject, verdict in judged:
            if self.verdict(subject) is None:
                language, split, _ = subject.text.split("/")
                rows[self.folder / split / f"{language}.csv"].append((*subject, *self._remember(subject, verdict)))
        for path, own in rows.items():
            header = [] if path.exists() else [(*Subject._fields, *Verdict._fields)]
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("a", encoding="utf-8", newline="") as file:
                csv.writer(file, lineterminator="\n").writerows(header + own)
        return sum(map(len, rows.values()))
