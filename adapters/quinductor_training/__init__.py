"""Trains, exports and measures the built-in parser. Needs the `train` extra."""

import quinductor_adapters  # noqa: F401 - switches off ONNX Runtime's telemetry before export loads it
