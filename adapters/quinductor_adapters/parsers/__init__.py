"""Parsers that wrap another library, or read its output."""
