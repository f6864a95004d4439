"""What the parsers from optional extras share: their import, their device and their downloads."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

from quinductor_core.errors import QuinductorError
from quinductor_core.installing import install_command

log = logging.getLogger(__name__)


def cause(error: BaseException) -> str:
    """Word a library's exception on one line."""
    return f"{type(error).__name__}: {' '.join(str(error).split())[:300]}".rstrip(".: ")


def import_extra(name: str) -> Any:
    """Import the library of the extra with the same name, or say how to install it."""
    try:
        # Trankit's import would otherwise silence every UserWarning in the process.
        with warnings.catch_warnings(action="ignore"):
            return import_module(name)
    except Exception as error:
        absent = isinstance(error, ModuleNotFoundError) and error.name == name
        problem = "is not installed" if absent else f"is installed but cannot be imported ({cause(error)})"
        raise QuinductorError(
            f"The {name} parser needs {name.title()}, which {problem}. Run: {install_command(extra=name)}"
        ) from error


def check_device(device: str) -> None:
    """Refuse a device that torch cannot use. The libraries would fall back to the CPU, or fail much later."""
    import torch

    kind, _, number = device.partition(":")
    if kind == "cuda" and int(number or 0) >= (count := torch.cuda.device_count()):
        problem = f"torch {torch.__version__} finds {count} CUDA devices"
    elif kind == "mps" and not torch.backends.mps.is_available():
        problem = f"torch {torch.__version__} finds no Apple GPU"
    else:
        return
    raise QuinductorError(f"The device '{device}' is not available: {problem}. Pass --device cpu.")


@contextmanager
def downloading(what: str, source: str, folder: Path, instead: str) -> Iterator[None]:
    """Announce a download. If it fails, say what was fetched from where, and what to do `instead` of trying again."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise QuinductorError(
            f"Cannot make the folder {folder} for {what}: {error.strerror}. Set QUINDUCTOR_CACHE_DIR to another place."
        ) from None
    log.warning("Downloading %s from %s into %s. This happens once.", what, source, folder)
    try:
        yield
    except QuinductorError:
        raise
    except Exception as error:  # The libraries let through the errors of requests, zipfile, json and the model hub.
        raise QuinductorError(
            f"Could not download {what} from {source} into {folder}. {cause(error)}.\n"
            f"Check the connection and try again, or {instead}. The default parser needs no download."
        ) from error
