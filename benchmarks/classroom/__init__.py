"""Measures how many items of a quiz a teacher would keep. docs/classroom.md has the method."""
