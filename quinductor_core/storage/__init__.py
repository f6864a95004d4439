"""Stored files: reading them against a schema, replacing them safely, and their fingerprints."""
