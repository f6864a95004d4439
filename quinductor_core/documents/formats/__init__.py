"""The built-in readers. Each is imported when it first reads. `default_plugins/readers.py` has their extensions."""
