"""Makes a quiz of each text with the command line, as a teacher would, and caches it."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .data import BenchmarkError, PublicData, Text, fingerprint
from .signature import installation

LENGTH = 10
OPTIONS = ("--max", str(LENGTH), "--choices", "4")
# Wrong years depend on the present one, and labels must outlast a new year. This is a day of 2026.
PRESENT = "1790000000"


@dataclass(frozen=True)
class Item:
    """One item of a quiz. `merit` is what ranked it: its record's `worth`, or else its `score`."""

    kind: str
    question: str
    answer: str
    distractors: tuple[str, ...]
    start: int
    end: int
    merit: float


@dataclass(frozen=True)
class Quiz:
    """A text and its items, in the order in which they are handed out. There may be none."""

    text: Text
    items: tuple[Item, ...]


def read_quizzes(records: str, texts: Sequence[Text]) -> list[Quiz]:
    """Share out the JSON Lines that `generate` printed among their texts."""
    items: dict[str, list[Item]] = {text.name: [] for text in texts}
    for record in map(json.loads, filter(None, records.split("\n"))):
        items[Path(record["source"]).as_posix()].append(
            Item(
                record.get("type", "question"),
                record["question"],
                record["answer"],
                tuple(record.get("distractors") or ()),
                record["answer_start"],
                record["answer_end"],
                record["score"] if record.get("worth") is None else record["worth"],
            )
        )
    return [Quiz(text, tuple(items[text.name])) for text in texts]


@dataclass(frozen=True)
class QuizMaker:
    """Runs `generate` with the `usual` options, and then its own."""

    data: PublicData
    cache: Path
    options: tuple[str, ...] = ()
    usual: tuple[str, ...] = OPTIONS

    def quizzes(self, texts: Sequence[Text]) -> list[Quiz]:
        """Give the quizzes of some texts of one language. Any change to code, models, options or texts remakes them."""
        language = texts[0].language
        arguments = [
            *(text.name for text in texts),
            "--lang",
            language,
            *self.usual,
            *self.options,
            "--format",
            "jsonl",
        ]
        key = fingerprint(installation(language), arguments, [text.content for text in texts])
        path = self.cache / "quizzes" / f"{language}-{key}.jsonl"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            unfinished = path.with_suffix(f".{os.getpid()}")
            unfinished.write_bytes(self._generate(arguments, self.data.classroom(texts[0].split)))
            unfinished.replace(path)
        return read_quizzes(path.read_text(encoding="utf-8"), texts)

    def _generate(self, arguments: list[str], folder: Path) -> bytes:
        # The user's own settings must not reach a measurement.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("QUINDUCTOR_")}
        environment["SOURCE_DATE_EPOCH"] = PRESENT
        command = [sys.executable, "-m", "quinductor_core", "generate", *arguments]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=False)
        if done.returncode:
            # In a file, since a message may quote a held-out text.
            log = self.cache / "generate.log"
            log.write_bytes(done.stderr)
            raise BenchmarkError(f"`quinductor generate` ended with status {done.returncode}. It says why in {log}.")
        return done.stdout
