"""Installs language packs, by running pip."""

import re
import subprocess
import sys
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from quinductor_core.errors import QuinductorError, UsageError
from quinductor_core.installing import CORE, Origin, as_typed, core_origin, install_command, installer
from quinductor_core.languages import code_meant, has_own_distribution, no_pack_message
from quinductor_core.packs.manifest import CODE


def pack_code(given: str, source: str | None) -> str:
    """Give the code that the user means. A source of their own may hold a pack that Quinductor does not know of."""
    given = given.strip().lower()
    code = given if source and re.fullmatch(CODE, given) else code_meant(given)
    if code is None:
        raise UsageError(
            f"'{given}' is not a language's code or name. Give one such as sv, and a folder or a URL with --from."
        )
    return code


def _arguments(code: str, source: str | None) -> list[str]:
    if source:
        if found := Origin.named(source).pack(code):
            return found
        raise QuinductorError(
            f"{source} holds no pack for '{code}'. "
            "Give --from a clone of Quinductor, its git URL, a pack's own folder, or a folder of wheels."
        )
    if not has_own_distribution(code):
        raise QuinductorError(no_pack_message(code))
    clones = [Origin(folder) for folder in (Path.cwd(), *Path.cwd().parents) if (folder / "quinductor_core").is_dir()]
    for origin in (core_origin(), *clones[:1]):
        if origin and (found := origin.pack(code)):
            return found
    raise QuinductorError(
        f"The '{code}' pack is not where Quinductor was installed from. Run this in a clone of Quinductor, "
        f"or name a clone or its git URL: {install_command(pack=code)} --from FOLDER_OR_URL"
    )


def pip_command(codes: Sequence[str], source: str | None) -> list[str]:
    """Give the command that installs packs and what they need, and leaves core as it is."""
    packs = [argument for code in codes for argument in _arguments(code, source)]
    start = installer()
    if start is None:
        raise QuinductorError(
            "This environment has no pip, and uv is not on the PATH. "
            f"Run this, and then try again: {as_typed([sys.executable, '-m', 'ensurepip'])}"
        )
    # Otherwise a pack that needs a later core would have pip take whatever an index holds under that name.
    return [*start, *packs, f"{CORE}=={metadata.version(CORE)}"]


def run_installer(command: Sequence[str], codes: Sequence[str]) -> None:
    """Run the command, with its output on standard error, and see in a new process that the packs load."""
    update = f"If the pack is newer than this Quinductor, update that first: {install_command()}"
    try:
        status = subprocess.run(command, stdout=sys.stderr).returncode
    except OSError as error:
        raise QuinductorError(f"Cannot run {command[0]}: {error.strerror}. Reinstall it.") from None
    if status:
        raise QuinductorError(
            "The installer failed, and says why above. It needs a connection, the right to write to this "
            f"environment and, for a URL, git. {update}"
        )
    listing = subprocess.run([sys.executable, "-P", "-m", "quinductor_core", "pack", "list"], stdout=subprocess.PIPE)
    loaded = {line.partition(" ")[0] for line in listing.stdout.decode(errors="replace").splitlines()}
    if broken := [code for code in codes if code not in loaded]:
        raise QuinductorError(f"The '{broken[0]}' pack was installed, but does not load. {update}")
