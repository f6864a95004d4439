"""Keeps what the parser and the segmenter made of texts, so that inducing again need not ask them."""

import json
import logging
import sqlite3
import sys
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from quinductor_core import __version__, parsing
from quinductor_core.parsing.text_parser import TextParser
from quinductor_core.storage.digests import digest, files_digest

FOLDER = "parses"
UNUSED_SECONDS = 30 * 24 * 3600
# The parts of a pack that only questions are made from. Its author edits them between one build and the next.
_QUESTION_FILES = (
    "model",
    "words",
    "options",
    "worth.toml",
    "grammar.toml",
    "validity.json",
    "examples.toml",
    "survey.toml",
)
_QUESTION_FIELDS = {
    "full_forms",
    "joins",
    "experimental",
    "default_method",
    "stem_answers",
    "methods",
    "endings",
    "dotless_i",
}

log = logging.getLogger(__name__)


def _code_of(plugin: object) -> list[Path]:
    """Find the packages that define an object. A parser's own weights are there too."""
    modules = (sys.modules.get(kind.__module__.partition(".")[0]) for kind in type(plugin).__mro__)
    own = [module for module in modules if module and module.__name__ not in ("quinductor_core", "abc")]
    files = [Path(name) for module in own if (name := getattr(module, "__file__", None))]
    return [file.parent if file.stem == "__init__" else file for file in files]


def _key(text_parser: TextParser) -> str:
    """Give a fingerprint of all that a tree depends on, but for its text."""
    pack, model = text_parser.pack, text_parser.settings.parser_model
    places = [
        pack.folder,
        *map(Path, parsing.__path__),
        *_code_of(text_parser.parser),
        *_code_of(text_parser.segmenter),
    ]
    places += [pack.folder / name for name in (pack.manifest.parser.model, pack.manifest.segmenter.model) if name]
    places += [model] if model else []
    without = [pack.folder.resolve() / name for name in (*_QUESTION_FILES, "manifest.toml")]
    return digest(
        __version__,
        text_parser.signature,
        text_parser.settings.device,
        " ".join(text_parser.preprocessing),
        pack.manifest.model_dump_json(exclude=_QUESTION_FIELDS),
        *(files_digest(place, without) for place in dict.fromkeys(place.resolve() for place in places)),
    )


class ParseCache:
    """One text parser's results, by their kind and their text. Whatever is wrong with its file, nothing fails."""

    def __init__(self, text_parser: TextParser) -> None:
        self._path = text_parser.settings.cache_dir / FOLDER / f"{_key(text_parser)}.sqlite"
        self._usable = True
        with suppress(OSError):
            for file in self._path.parent.glob("*.sqlite"):
                if file == self._path:
                    file.touch()
                elif time.time() - file.stat().st_mtime > UNUSED_SECONDS:
                    file.unlink()

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._path)) as database, database:
            # A row carries its own checksum, so a power cut can only lose it.
            database.execute("PRAGMA synchronous = OFF")
            database.execute("CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, value BLOB)")
            yield database

    @contextmanager
    def _harmless(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
                with suppress(OSError):
                    self._path.unlink()
                    return
            self._usable = False
            log.warning(
                "Parses cannot be kept in %s: %s. Set QUINDUCTOR_CACHE_DIR to mend that.", self._path.parent, error
            )

    def found(self, kind: str, texts: Iterable[str]) -> dict[str, Any]:
        """Give the results that are kept, by text."""
        results = {}
        with self._harmless(), self._database() as database:
            for text in texts:
                key = digest(kind, text)
                for (packed,) in database.execute("SELECT value FROM results WHERE key = ?", [key]).fetchall():
                    with suppress(zlib.error, TypeError, ValueError):
                        own_key, value = json.loads(zlib.decompress(packed))
                        if own_key == key:
                            results[text] = value
        return results

    def keep(self, kind: str, results: Mapping[str, Any]) -> None:
        """Keep results that JSON can hold. None is not kept, so that a failure is met and reported again."""
        if self._usable:
            keyed = [(digest(kind, text), value) for text, value in results.items() if value is not None]
            rows = [(key, zlib.compress(json.dumps([key, value]).encode(), 1)) for key, value in keyed]
            with self._harmless(), self._database() as database:
                database.executemany("INSERT OR REPLACE INTO results VALUES (?, ?)", rows)
