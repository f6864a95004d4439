"""Writes a file so that a failure leaves the old one as it was."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from quinductor_core.storage.scratch_folder import scratch_folder


@contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """Give a path to write to, which takes the place of `path` if the block ends well. A device is given as it is."""
    if path.exists() and not path.is_file():
        yield path
        return
    target = path.resolve()
    with scratch_folder(target.parent) as scratch:
        partial = scratch / target.name
        yield partial
        if target.exists():
            shutil.copymode(target, partial)
        os.replace(partial, target)
