"""The paper's ranker and its two models."""
