"""The built-in parser: one small multilingual model, run with onnxruntime."""
