"""Registers the exporters."""
