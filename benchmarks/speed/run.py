"""Prints the single-process tables of docs/performance.md. It needs Linux, and takes about fifteen minutes."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import commands
import matching
import throughput


def main() -> None:
    """Measure each part that was asked for in a process of its own, on one thread."""
    parts = ["throughput", "commands", "long", "matching", "obliques"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("public", metavar="PUBLIC_DATA", type=Path)
    parser.add_argument("released", metavar="PYTHON", type=Path, help="a Python that has release 0.2.0 and its packs")
    parser.add_argument("--authors", metavar="PYTHON", type=Path, help="a Python 3.9 that has the authors' package")
    parser.add_argument("--only", choices=parts)
    given = parser.parse_args()
    os.environ |= {"OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
    if given.only is None:
        sys.exit(max(subprocess.call([sys.executable, *sys.argv, "--only", part]) != 0 for part in parts))
    with tempfile.TemporaryDirectory() as scratch:
        match given.only:
            case "throughput":
                throughput.report(given.public, given.released)
            case "matching":
                matching.report(given.public, Path(scratch), given.authors)
            case "commands":
                commands.report(given.public, Path(scratch), given.released)
            case "long":
                commands.report_long(given.public, Path(scratch))
            case "obliques":
                matching.report_obliques(given.public, Path(scratch))


if __name__ == "__main__":
    main()
