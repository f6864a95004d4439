"""Says which release and models made a quiz."""

import hashlib
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import quinductor_core

from .data import BenchmarkError, fingerprint


def package_folder(name: str) -> Path:
    """Find the installed package `quinductor_NAME`."""
    spec = find_spec(f"quinductor_{name}")
    if spec is None or spec.origin is None:
        raise BenchmarkError(f"The '{name}' pack is not installed. Run `quinductor pack install {name}`.")
    return Path(spec.origin).parent


@cache
def _file_hashes(name: str) -> dict[str, str]:
    folder = package_folder(name)
    paths = sorted(path for path in folder.rglob("*") if path.is_file() and path.parent.name != "__pycache__")
    return {path.relative_to(folder).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest() for path in paths}


def _models(*names: str) -> str:
    return fingerprint(
        [{file: own for file, own in _file_hashes(name).items() if not file.endswith(".py")} for name in names]
    )


def signature(languages: Iterable[str]) -> str:
    """Name the release, and hash the parser's weights and the packs' models, for a published figure."""
    return f"version:{quinductor_core.__version__}|parser:{_models('adapters')}|packs:{_models(*sorted(languages))}"


def installation(language: str) -> str:
    """Hash all the code and models that a language's quizzes depend on, for the cache."""
    return fingerprint([_file_hashes(name) for name in ("core", "adapters", language)])
