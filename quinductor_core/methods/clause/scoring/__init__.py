"""The clause method's ranker: a learned chance that a pair is valid."""
