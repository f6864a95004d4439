"""Quizzes to files, a module a format."""
