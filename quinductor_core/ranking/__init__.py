"""Scores candidates, and chooses a quiz among them."""
