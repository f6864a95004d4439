"""The files of release 0.2.0, and ways to use them as its users do."""

import json
import os
import subprocess
import sys
from pathlib import Path

RELEASED = Path(__file__).resolve().parent / "released"
COMMIT = "924b5417e2262993126bae84382fcb6e48bf0224"


def stored(name):
    return json.loads((RELEASED / name).read_text(encoding="utf-8"))


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def installed(site, *sources):
    """Install source folders into `site`, and give a function that runs Python with them ahead of all others."""
    options = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--target", site]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, *sources], check=True)

    def python(*arguments, text="", status=0, **variables):
        environment = os.environ | {"PYTHONPATH": str(site)} | variables
        done = subprocess.run(
            [sys.executable, *arguments], input=text, env=environment, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == status, done.stderr
        assert "broken" not in done.stderr
        return done.stdout

    return python
