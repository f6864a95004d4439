"""Fits the heads for kinds and antecedents to the vectors of finished weights."""
