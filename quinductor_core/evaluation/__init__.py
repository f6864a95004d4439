"""Measures questions: automatic scores against a data set, and judges' ratings."""
