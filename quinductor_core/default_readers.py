"""Registers the readers."""
