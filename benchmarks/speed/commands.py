"""Start-up, a quiz, memory and long documents, each in a process of its own."""

import sys
from collections.abc import Iterator, Sequence
from itertools import islice, product
from pathlib import Path
from statistics import median

from measuring import Cost, command, count_words, leading, passages, print_table

REPEATS = 5
QUIZ_WORDS, BOOK_WORDS, STORIES = 600, 100_000, 2_000
QUIZ = ("--max", 10, "--choices", 4)
MIXED = ("--types", "mixed", *QUIZ)
EXAMPLE = Path(__file__).parents[2] / "examples" / "lighthouse.txt"


def _typical(*calls: tuple[Path, Sequence[object]]) -> list[Cost]:
    """Give each call's median cost. They take turns, so that the machine's load falls on all alike."""
    runs = [[command(*arguments, python=python) for python, arguments in calls] for _ in range(REPEATS)]
    return [Cost(*map(median, zip(*own, strict=True))) for own in zip(*runs, strict=True)]


def _written(path: Path, paragraphs: Sequence[str]) -> Path:
    path.write_text("\n\n".join(paragraphs), encoding="utf-8")
    return path


def _short_rows(public: Path, scratch: Path, released: Path) -> Iterator[list[str]]:
    calls: dict[str, tuple[Sequence[object], Sequence[object]]] = {
        "`--help`": (["--help"], ["--help"]),
        f"`generate examples/{EXAMPLE.name}`": (["generate", EXAMPLE], ["generate", EXAMPLE]),
    }
    for code in ("en", "de", "ru", "ja"):
        whole = "\n\n".join(leading(passages(public, code), QUIZ_WORDS))
        text = _written(scratch / f"{code}.txt", [whole[: len(whole) * QUIZ_WORDS // count_words([whole])]])
        calls[f"A quiz, `{code}`"] = ["generate", text, *MIXED], ["generate", text, *QUIZ]
    for name, (now, then) in calls.items():
        own, old = _typical((Path(sys.executable), now), (released, then))
        yield [name, f"{own.cpu:.2f}", f"{own.cpu / old.cpu:.2f}", f"{own.megabytes:.0f}" * (len(now) > 1)]


def _crowd(stories: int) -> list[str]:
    """Write one paragraph in which each sentence has several mentions and candidates, and no two are the same."""
    names = map("".join, product("BDFGHKLMNPRST", "aeiou", ("ld", "rn", "st", "mb"), ("ley", "ton", "wick", "by") * 2))
    story = "Anna {0} built a mill in {0}ford in {1}. She sold its {2} wheels to the miners because they paid well."
    return [" ".join(story.format(name, 1500 + at % 499, at + 2) for at, name in enumerate(islice(names, stories)))]


def _long_rows(public: Path, scratch: Path) -> Iterator[list[str]]:
    [start] = _typical((Path(sys.executable), ["generate", EXAMPLE, *MIXED]))
    [plain_start] = _typical((Path(sys.executable), ["generate", EXAMPLE]))
    texts = passages(public, "en")
    book = leading(texts, BOOK_WORDS)
    # Every tenth passage, so that the short text is of the same sort as the long one.
    prose, crowd = (book[::10], book), (_crowd(STORIES // 10), _crowd(STORIES))
    runs = {
        f"{BOOK_WORDS:,} words": (prose, (), plain_start),
        f"{BOOK_WORDS:,} words, a mixed quiz": (prose, MIXED, start),
        f"{2 * STORIES:,} sentences in one paragraph, a mixed quiz": (crowd, MIXED, start),
    }
    for name, (own, options, fixed) in runs.items():
        tenth, whole = (command("generate", _written(scratch / "long.txt", one), *options) for one in own)
        size = sum(map(len, own[1])) / sum(map(len, own[0]))
        growth = (whole.cpu - fixed.cpu) / (tenth.cpu - fixed.cpu) * 10 / size
        yield [
            name,
            f"{whole.cpu:.1f}",
            f"{whole.cpu / tenth.cpu * 10 / size:.1f}",
            f"{growth:.1f}",
            f"{whole.megabytes:.0f}",
        ]


def report(public: Path, scratch: Path, released: Path) -> None:
    """Print what short commands take, beside an earlier release."""
    print_table(["Command", "Seconds", "Times 0.2.0's time", "Peak MB"], _short_rows(public, scratch, released))


def report_long(public: Path, scratch: Path) -> None:
    """Print what long documents take, beside a tenth of each."""
    header = ["One document of", "Seconds", "Times a tenth's time", "The same, less the start", "Peak MB"]
    print_table(header, _long_rows(public, scratch))
