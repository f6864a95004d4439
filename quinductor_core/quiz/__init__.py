"""Distractors and export formats."""
