"""Quinductor's pack for the language 'sco'."""

from collections.abc import Callable
from pathlib import Path

from quinductor_core import LanguagePack, hookimpl


@hookimpl
def register_languages(register: Callable[[LanguagePack], None]) -> None:
    """Register this folder as a pack."""
    register(LanguagePack(Path(__file__).parent))
