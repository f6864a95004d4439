"""Start-up, memory and the time of one long document, each in a process of its own."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from measuring import Cost, command, count_words, leading, passages, print_table

REPEATS = 5
BOOK_WORDS = (10_000, 100_000)
EXAMPLE = Path(__file__).parents[2] / "examples" / "lighthouse.txt"


def _typical(*arguments: object) -> Cost:
    return Cost(*map(median, zip(*(command(*arguments) for _ in range(REPEATS)), strict=True)))


def _rows(public: Path, scratch: Path) -> Iterator[list[str]]:
    yield ["`--help`", f"{_typical('--help').wall:.2f}", "", ""]
    start = _typical("generate", EXAMPLE)
    yield [f"`generate examples/{EXAMPLE.name}`", f"{start.wall:.2f}", "", f"{start.megabytes:.0f}"]
    texts = passages(public, "en")
    for words in BOOK_WORDS:
        book, path = leading(texts, words), scratch / "book.txt"
        path.write_text("\n\n".join(book), encoding="utf-8")
        cost = command("generate", path)
        rate = count_words(book) / (cost.cpu - start.cpu)
        yield [
            f"`generate`, one document of {words:,} words",
            f"{cost.wall:.1f}",
            f"{rate:,.0f}",
            f"{cost.megabytes:.0f}",
        ]


def report(public: Path, scratch: Path) -> None:
    """Print the table."""
    print_table(["Command", "Seconds on the clock", "Words/s after the start", "Peak MB"], _rows(public, scratch))
