"""Hypothesis and reference files, as nlg-eval takes them: line N of each belongs to segment N."""

from collections.abc import Sequence
from pathlib import Path

from quinductor_core.documents.decoding import read_text
from quinductor_core.errors import QuinductorError
from quinductor_core.evaluation.overlap import Segment, padded


def _lines(path: Path) -> list[str]:
    text = read_text(path)
    return [line.strip() for line in text.removesuffix("\n").split("\n")] if text else []


def read_segments(hypothesis: Path, references: Sequence[Path]) -> list[Segment]:
    """Read the files, keeping empty lines."""
    own, others = _lines(hypothesis), [_lines(path) for path in references]
    if not any(own):
        raise QuinductorError(f"{hypothesis} holds no text. Give a file with one question a line.")
    for path, lines in zip(references, others, strict=True):
        if len(lines) != len(own):
            raise QuinductorError(
                f"{path} has {len(lines)} lines and {hypothesis} has {len(own)}. "
                "Give each hypothesis one line in every reference file, empty if need be."
            )
    return [Segment(line, tuple(rest)) for line, *rest in zip(own, *others, strict=True)]


def check_folder(folder: Path) -> None:
    """Refuse a folder with files in it: a reference file left from another run would be scored with these."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise QuinductorError(f"{folder} is already in use. Give --write-files a new or empty folder.")


def write_segments(folder: Path, segments: Sequence[Segment]) -> None:
    """Write `hypothesis.txt`, and `reference_1.txt` onwards."""
    files = {"hypothesis.txt": [one.hypothesis for one in segments]}
    for number, column in enumerate(zip(*(one.references for one in padded(segments)), strict=True), 1):
        files[f"reference_{number}.txt"] = list(column)
    folder.mkdir(parents=True, exist_ok=True)
    for name, lines in files.items():
        (folder / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")
