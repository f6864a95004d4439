"""Finds wrong options in a document. docs/quizzes.md says how."""
