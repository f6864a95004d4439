"""Parser and segmenter adapters. Each imports its library only when it is used."""

import os

# ONNX Runtime's official builds store a device id and send usage reports, unless this is set before they load.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
