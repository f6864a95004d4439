"""Parses each distinct sentence once, and serves the trees to later runs as the parser `stored`."""

import pickle
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import cache, partial
from pathlib import Path

from quinductor_core import Parser, ParserSetup, Tree, hookimpl
from quinductor_core.packs.lookup import pack_and_settings
from quinductor_core.parsing.text_parser import TextParser
from quinductor_core.plugins import registry

NAME = "stored"
BATCH = 200


class StoredParser(Parser):
    """Looks trees up in the database that `store` wrote."""

    def __init__(self, setup: ParserSetup) -> None:
        assert setup.model is not None
        self._database = sqlite3.connect(setup.model)

    def parse(self, sentences: Sequence[str]) -> list[Tree]:
        """Give the stored trees."""
        rows = (self._database.execute("SELECT tree FROM trees WHERE text = ?", (one,)).fetchone() for one in sentences)
        return [pickle.loads(row[0]) for row in rows]


class _Plugin:
    @hookimpl
    def register_parsers(self, register: Callable[..., None]) -> None:
        register(NAME, StoredParser)


@cache
def register_stored_parser() -> None:
    """Make the parser known in this process."""
    registry().add(NAME, _Plugin)


@cache
def _text_parser(language: str, parser: str | None) -> TextParser:
    return TextParser(*pack_and_settings(language, parser=parser))


def _parse(language: str, parser: str | None, texts: list[str]) -> tuple[str, list[bytes]]:
    text_parser = _text_parser(language, parser)
    return text_parser.signature, [pickle.dumps(tree) for tree in text_parser.parser.parse(texts)]


def store(texts: Iterable[str], language: str, parser: str | None, path: Path, pool: Executor) -> str:
    """Parse preprocessed texts into a new database, and give the parser's signature."""
    distinct = sorted(set(texts) - {""})
    batches = [distinct[first : first + BATCH] for first in range(0, len(distinct), BATCH)]
    signatures = set()
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE trees (text TEXT PRIMARY KEY, tree BLOB)")
        for batch, (signature, trees) in zip(
            batches, pool.map(partial(_parse, language, parser), batches), strict=True
        ):
            database.executemany("INSERT INTO trees VALUES (?, ?)", zip(batch, trees, strict=True))
            signatures.add(signature)
    return ", ".join(sorted(signatures))
