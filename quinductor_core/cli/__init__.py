"""The command line: a thin shell over the Python API. Commands import what they need when they run."""
