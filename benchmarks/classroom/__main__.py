"""Run as `python -m benchmarks.classroom`, from the repository's root."""

import sys

from .commands import main

sys.exit(main())
