"""The marked passages of the docs and the README that hold this benchmark's figures."""

import re
from pathlib import Path

from .data import BenchmarkError

MANUAL, README = Path("docs", "classroom.md"), Path("README.md")
_PASSAGE = re.compile(r"(<!-- begin: classroom (\S+) -->\n)(.*?)(<!-- end: classroom \2 -->)", re.DOTALL)


def passages(page: Path) -> dict[str, str]:
    """Read a page's marked passages, by variant."""
    return {found[2]: found[3].strip() for found in _PASSAGE.finditer(page.read_text(encoding="utf-8"))}


def rewrite(page: Path, variant: str, content: str) -> None:
    """Replace a variant's passage."""
    if variant not in passages(page):
        marks = " and ".join(f"<!-- {word}: classroom {variant} -->" for word in ("begin", "end"))
        raise BenchmarkError(f"{page} has no place for these figures. Add the lines {marks}.")
    text = _PASSAGE.sub(
        lambda found: f"{found[1]}\n{content}\n\n{found[4]}" if found[2] == variant else found[0],
        page.read_text(encoding="utf-8"),
    )
    page.write_text(text, encoding="utf-8")
