"""Sentence splitting and tokens."""
