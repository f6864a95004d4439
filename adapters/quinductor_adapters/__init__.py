"""Parser and segmenter adapters. Each imports its library only when it is used.

The names in `__all__` are public, for packs to build on. Every submodule is private.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from quinductor_adapters.segmenters.simple import SimpleSegmenter
    from quinductor_adapters.segmenters.udpipe import UDPipeSegmenter

__all__ = ["SimpleSegmenter", "UDPipeSegmenter"]

# ONNX Runtime's official builds store a device id and send usage reports, unless this is set before they load.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

_HOMES = {"SimpleSegmenter": "segmenters.simple", "UDPipeSegmenter": "segmenters.udpipe"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
