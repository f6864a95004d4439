"""Python's collector of cycles, in a process that runs nothing but Quinductor."""

import atexit
import gc

NEW_OBJECTS = 50_000


def collect_seldom() -> None:
    """Spare the collector its passes over modules and models, which are never garbage, and the last one at exit."""
    # Every pass takes in the older objects too, or else a corpus's finished documents would pile up among them.
    gc.set_threshold(NEW_OBJECTS, 0, 0)
    atexit.register(gc.freeze)
