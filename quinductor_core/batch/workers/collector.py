"""Python's collector of cycles, in a process that runs nothing but Quinductor."""

import atexit
import gc

# The new objects that set off a pass. Modules, models and a first short text make about 200,000, nearly all in use.
AT_FIRST, AFTERWARDS = 300_000, 50_000


def collect_seldom() -> None:
    """Spare a short run every pass of the collector, the one at exit included, and a long run most of them."""
    gc.set_threshold(AT_FIRST)
    # Older objects are then looked at as often as Python allows, or a corpus's finished documents would pile up.
    gc.callbacks.append(lambda phase, info: gc.set_threshold(AFTERWARDS, 0, 0))
    atexit.register(gc.freeze)
