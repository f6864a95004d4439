"""Trains, exports and measures the built-in parser. Needs the `train` extra."""
