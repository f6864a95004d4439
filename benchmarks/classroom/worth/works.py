"""Which classroom texts are translations of one work, by the tables of their sources."""

import re
from collections.abc import Iterator

from quinductor_core.plugins import registry

from ..data import PublicData

_ROW = re.compile(r"\| tune/(\w+)-(\d+)(?: to (\d+))?[^|]*\| ([^|]+)\|[^|]*\| ([^|<]*)")
# These collections number their works alike in every language.
_NUMBERED = {"NTREX": r"\d+", "pb-source": r"(?:^|;)\D*(\d+)", "asp": r"(?:^|;)\D*(\d+)"}


def _rows(data: PublicData) -> Iterator[tuple[str, re.Match[str]]]:
    for path in sorted(data.classroom("tune").glob("SOURCES*.md")):
        for section in path.read_text(encoding="utf-8").split("\n## ")[1:]:
            for pack in registry().languages():
                if pack.name in section.partition("\n")[0]:
                    yield from ((pack.code, row) for row in _ROW.finditer(section))


def works(data: PublicData) -> dict[str, str]:
    """Name the work of each tune text that may have translations. A repository of manuals counts as one work."""
    found: dict[str, str] = {}
    for code, row in _rows(data):
        genre, first, last, repository, listed = row.groups()
        names = [f"{code}/tune/{genre}-{number:02}.txt" for number in range(int(first), int(last or first) + 1)]
        if collection := next((one for one in _NUMBERED if one in repository), None):
            numbers = re.findall(_NUMBERED[collection], listed)
            found |= {name: f"{collection} {number}" for name, number in zip(names, numbers, strict=False)}
        elif genre == "tech":
            found |= dict.fromkeys(names, repository.split()[0])
    return found
