"""Scores candidates, and chooses among them."""
