"""Runs the commands."""

import sys

from .commands import main

sys.exit(main())
