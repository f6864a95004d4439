"""A folder for files that are moved out of it once they are whole."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Give a new, hidden folder in `parent`, and remove it afterwards.

    On Windows, the mode 700 that `tempfile` uses makes an access list with the owner alone. A file keeps that list
    when it is moved, so nobody else could read the result.
    """
    folder = parent / f".partial-{os.urandom(6).hex()}"
    folder.mkdir(0o777 if sys.platform == "win32" else 0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
