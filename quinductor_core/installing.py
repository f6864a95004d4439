"""Install commands for messages. Nothing is on PyPI, so they point to where this copy came from."""

import json
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname


def _origin() -> tuple[str | None, Path | None]:
    """Give the git URL or the clone that core was installed from, as far as the installer recorded it."""
    try:
        record = json.loads(metadata.distribution("quinductor-core").read_text("direct_url.json") or "{}")
    except (metadata.PackageNotFoundError, ValueError):
        return None, None
    if "vcs_info" in record:
        return f"git+{record['url']}", None
    if "dir_info" in record:
        folder = Path(url2pathname(urlsplit(record["url"]).path))
        return None, folder if folder.is_dir() else None
    return None, None


def install_command(*, extra: str | None = None, pack: str | None = None) -> str:
    """Give the command that adds an extra or a language pack, naming core together with it."""
    extras = f"[{extra}]" if extra else ""
    url, clone = _origin()
    if url:
        parts = [f"quinductor-core{extras} @ {url}", f"quinductor-{pack} @ {url}#subdirectory=langpacks/{pack}"]
    elif clone:
        parts = [f"{clone}{extras}", str(clone / "langpacks" / str(pack))]
    else:
        parts = [f".{extras}", f"./langpacks/{pack}"]
    command = "pip install " + " ".join(f'"{part}"' for part in parts[: 2 if pack else 1])
    return command if url or clone else f"{command} (in a clone of Quinductor)"
