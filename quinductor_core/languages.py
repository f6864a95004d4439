"""Languages whose pack is not installed: their names, and what to do about them."""

import re
from functools import cache
from pathlib import Path

from quinductor_core.installing import install_command
from quinductor_core.storage.schemas import read_table

_CATALOGUE = Path(__file__).with_name("catalogue.toml")


@cache
def _names() -> dict[str, str]:
    return read_table(_CATALOGUE.with_name("language_names.toml"))


def code_meant(given: str) -> str | None:
    """Give the code for a language's English name, or for a code that may name a region too."""
    base = re.split("[-_]", given)[0]
    named = (code for code, name in _names().items() if name.lower() == given)
    return next(named, base if re.fullmatch("[a-z]{2,3}", base) else None)


def has_own_distribution(code: str) -> bool:
    """Tell whether this release has a pack for a language, apart from core."""
    return code in read_table(_CATALOGUE)["separate"]


def no_pack_message(given: str) -> str:
    """Say that a language's pack is missing, and how to install it or else to make one."""
    code = code_meant(given)
    if code is None:
        return f"No pack for the language '{given}' is installed. Give a language's code."
    name = _names().get(code)
    if has_own_distribution(code):
        use = "" if code == given else f", whose code is '{code}',"
        return f"The {name or code} pack{use} is not installed. Run: {install_command(pack=code)}"
    return (
        f"No pack for the language '{given}'{f' ({name})' if name else ''} is installed, and this release of "
        "Quinductor has none. To make one, follow docs/new-language.md, or start with: "
        f"quinductor pack new {code}{f' --name {name}' if name else ''}"
    )
