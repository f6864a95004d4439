"""Fingerprints of files, which tell whether something that was made from them is still good."""

import hashlib
import os
from collections.abc import Collection, Iterator
from pathlib import Path

# A larger file is known by its size and date, since a parser's folder may hold gigabytes.
MAX_READ_BYTES = 200_000_000


def _files(path: Path, without: Collection[Path]) -> Iterator[Path]:
    if path.is_file():
        yield path
    for folder, folders, files in os.walk(path):
        for names in (folders, files):
            kept = (name for name in names if not name.startswith((".", "__pycache__")))
            names[:] = sorted(name for name in kept if Path(folder, name) not in without)
        yield from (Path(folder, name) for name in files)


def _content(path: Path) -> str:
    try:
        status = path.stat()
        if status.st_size > MAX_READ_BYTES or not path.is_file():
            return f"{status.st_size} {status.st_mtime_ns}"
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return "unreadable"


def digest(*texts: str) -> str:
    """Give a short fingerprint of some texts, in their order."""
    total = hashlib.sha256()
    for text in texts:
        total.update(f"{len(text)}:{text}".encode("utf-8", "surrogatepass"))
    return total.hexdigest()[:32]


def files_digest(path: Path, without: Collection[Path] = ()) -> str:
    """Give a fingerprint of a file or a folder's files, wherever they lie. Hidden ones do not count."""
    return digest(*(f"{file.relative_to(path).as_posix()} {_content(file)}" for file in _files(path, without)))
