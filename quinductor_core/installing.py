"""Commands that install a pack or an extra. Nothing is in a package index, so they point to where core came from."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from quinductor_core.errors import QuinductorError

CORE = "quinductor-core"


class Origin(NamedTuple):
    """Where Quinductor's files are: a folder, or the URL of a repository or of its archive."""

    place: Path | str
    editable: bool = False

    @classmethod
    def named(cls, given: str) -> "Origin":
        """Read a folder or a URL as a user types it, or as `git clone` takes it."""
        given = given.strip()
        if given.startswith("git@"):
            given = "ssh://" + given.replace(":", "/", 1)
        if "://" not in given:
            return cls(Path(os.path.expanduser(given)).absolute())
        url = given.partition("#")[0]
        return cls(url if url.startswith("git+") or url.endswith((".zip", ".tar.gz")) else f"git+{url}")

    def pack(self, code: str) -> list[str] | None:
        """Give pip's arguments for a pack. A folder is a clone, a pack's own or one of wheels, and may lack it."""
        if isinstance(self.place, str):
            return [f"quinductor-{code} @ {self.place}#subdirectory=langpacks/{code}"]
        package = f"quinductor_{code.replace('-', '_')}"
        for folder in (self.place / "langpacks" / code, self.place):
            if (folder / "pyproject.toml").is_file() and (folder / package).is_dir():
                return [*["-e"] * self.editable, str(folder)]
        wheel = max(self.place.glob(f"{package}-*.whl"), key=os.path.getmtime, default=None)
        return [str(wheel)] if wheel else None


def core_origin() -> Origin | None:
    """Give where core was installed from, as far as its installer recorded that. Of a wheel, give the folder."""
    try:
        record = json.loads(metadata.distribution(CORE).read_text("direct_url.json") or "{}")
        url = str(record["url"])
    except (metadata.PackageNotFoundError, ValueError, KeyError):
        return None
    if "vcs_info" in record:
        # A pack from a later commit may need a later core.
        # An older pip refuses a requirement whose URL has no host.
        url = url.replace("file:///", "file://localhost/", 1)
        return Origin(f"git+{url}@{record['vcs_info']['commit_id']}")
    if not url.startswith("file:"):
        return None if url.endswith(".whl") else Origin(url)
    # It brings in a whole HTTP client, and every command imports this module.
    from urllib.request import url2pathname

    path = Path(url2pathname(urlsplit(url).path))
    folder = path if "dir_info" in record else path.parent
    return Origin(folder, bool(record.get("dir_info", {}).get("editable"))) if folder.is_dir() else None


def installer() -> list[str] | None:
    """Give the start of a command that installs into this environment. One that uv made has no pip of its own."""
    if find_spec("pip"):
        return [sys.executable, "-m", "pip", "install"]
    if uv := shutil.which(os.environ.get("UV") or "uv"):
        return [uv, "pip", "install", "--python", sys.executable]
    return None


def as_typed(command: Sequence[str]) -> str:
    """Write a command as it would be typed in this system's shell."""
    return subprocess.list2cmdline(command) if os.name == "nt" else shlex.join(command)


def install_command(*, extra: str | None = None, pack: str | None = None) -> str:
    """Give the command that adds a language pack, or else an extra, for a message."""
    if pack:
        return f"quinductor pack install {pack}"
    start = "pip install" if find_spec("pip") or not installer() else "uv pip install"
    extras, origin = f"[{extra}]" if extra else "", core_origin()
    if origin and isinstance(origin.place, str):
        return f'{start} "{CORE}{extras} @ {origin.place}"'
    if origin and Path(origin.place, "quinductor_core").is_dir():
        return f'{start}{" -e" * origin.editable} "{origin.place}{extras}"'
    return f'{start} ".{extras}" (in a clone of Quinductor)'


def require_extra(extra: str, job: str, *modules: str) -> None:
    """Raise QuinductorError unless the modules that a job needs are installed. `extra` has them."""
    for module in modules:
        if find_spec(module) is None:
            raise QuinductorError(f"{job} needs {module}. Run: {install_command(extra=extra)}")
