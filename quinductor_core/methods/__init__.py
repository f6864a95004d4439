"""The ways of making questions. Each has a folder, with its induction, candidates and scoring."""
